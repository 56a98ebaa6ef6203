// This file resolves editor queries from an Info: what a word means, and what else is valid there.

package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// A resolver fills in the resolution of one word. Each function that it leaves there first puts the
// checker back in the context of the word.
type resolver struct {
	*checker
	*editor.Resolution
	word editor.Word
}

// Resolve adds to resolution what was recorded for word. A later entry replaces an earlier one.
func (info *Info) Resolve(word editor.Word, resolution *editor.Resolution) {
	info.preprocessed.Resolve(word, resolution)
	r := &resolver{info.checker, resolution, word}
	r.resolveScope(context{scope: info.main.scope}, nil)
	for i, e := range info.entries {
		if f, isAttribute := e.fact.(attributeFact); isAttribute {
			r.resolveAttribute(e.context, e.pos, f.found)
		} else if f, isCall := e.fact.(callFact); isCall && e.pos == word.Pos {
			r.resolveCall(e.context, f.callee, f.arguments)
		} else if word.Matches(e.pos, e.name) {
			r.resolveWord(e, info.entries[i:])
		}
	}
}

func (r *resolver) resolveWord(e infoEntry, later []infoEntry) {
	switch r.context = e.context; f := e.fact.(type) {
	case nameFact:
		r.resolveScope(e.context, later)
		if t := r.builtinType(e.name); t != nil {
			r.Meaning = func() editor.Symbol { return r.describeBuiltin(e.name, t) }
		} else if receiver := r.receiverEntity(); receiver != nil && e.name == receiverName {
			r.resolveReferences(e.context, []reference{{entity: receiver}})
		}
	case useFact:
		r.resolveReferences(e.context, f.found)
	case definitionFact:
		if f.entity.kind != bufferFieldEntity {
			r.Declares = true
			r.resolveReferences(e.context, []reference{{entity: f.entity}})
		}
	case selectionFact:
		r.resolveSelection(e.context, f.base)
	}
}

// resolveScope offers the names in scope, except for the locals that later entries define.
func (r *resolver) resolveScope(where context, later []infoEntry) {
	r.Names = func() (names []editor.Symbol) {
		r.context = where
		isLater := map[*entity]bool{}
		for _, e := range later {
			if definition, ok := e.fact.(definitionFact); ok {
				isLater[definition.entity] = true
			}
		}
		for s := where.scope; s != nil && s.namespace == nil && s != r.library; s = s.parent {
			for _, entities := range s.names {
				if !isLater[entities[0]] {
					names = append(names, r.symbolOf(reference{entity: entities[0]}))
				}
			}
		}
		for s := where.scope; s != r.library; s = s.parent {
			for _, name := range r.namesIn(s) {
				if found := r.lookupIn(s, name); len(found) > 0 && r.canAccess(found[0].entity) {
					names = append(names, r.symbolOf(found[0]))
				}
			}
		}
		return slices.Concat(names, stdlib.Symbols(), builtinTypeSymbols())
	}
}

// namesIn returns the names, other than those of locals, that a scope may give a meaning.
func (c *checker) namesIn(s *scope) (names []string) {
	if s.showsMembers && s.owner.typ != nil {
		return c.memberNames(selfType(s.owner))
	}
	usings := s.usings
	if s.namespace != nil {
		names, usings = appendNames(names, s.namespace), slices.Concat(usings, s.namespace.usings)
	}
	for _, namespace := range c.usedNamespaces(usings) {
		names = appendNames(names, namespace)
	}
	return names
}

func appendNames(names []string, e *entity) []string {
	for name := range e.members {
		names = append(names, name)
	}
	return names
}

// memberNames returns all that might be members of a type. A lookup of each tells which are.
func (c *checker) memberNames(t *slang.Type) []string {
	names := stdlib.MemberNames()
	for owner := t; owner != nil && entityOf(owner) != nil; owner = c.baseStruct(owner) {
		names = appendNames(names, entityOf(owner))
	}
	for _, w := range c.abstractWitnesses(t) {
		if w.IsWitness() {
			names = appendNames(names, entityOf(w.Type))
		}
	}
	for _, m := range c.loaded {
		for _, e := range m.entities {
			if e.kind == extensionEntity || e.kind == interfaceEntity {
				names = appendNames(names, e)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r *resolver) resolveReferences(where context, found []reference) {
	r.Meaning = func() editor.Symbol {
		r.context = where
		s := r.symbolOf(found[0])
		if found[0].entity.overloads() {
			s.NoteOverloads(len(found))
		}
		return s
	}
}

// resolveAttribute describes the struct that declares the attribute at pos, if the word is its name.
func (r *resolver) resolveAttribute(where context, pos source.Pos, found []reference) {
	if between, ok := r.word.GetTextSince(pos); !ok || strings.ContainsAny(between, "(,]") || len(found) == 0 {
		return
	}
	e := found[0].entity
	r.Overloads = func() ([]editor.Symbol, int) {
		r.context = where
		s := editor.New(protocol.TypeSymbol, e.name, "", e.pos)
		if r.header(e) && e.kind == structEntity {
			s = editor.Callable(r.word.Text, r.word.Text, r.describeMemberwiseConstructors(e.typ)[0].Parameters, e.pos)
		}
		return []editor.Symbol{s}, 0
	}
	r.Meaning = func() editor.Symbol {
		all, _ := r.Overloads()
		return all[0]
	}
}

// resolveCall finds the overload that a call means, or is most likely to once it is finished.
func (r *resolver) resolveCall(where context, callee *operand, args []*operand) {
	if !callee.isValid() || callee.kind == overloadsOperand && callee.name != r.word.Text { // the checker adds calls too
		return
	}
	r.Overloads = func() (all []editor.Symbol, best int) {
		r.context = where
		overloads, others := r.listCallees(callee)
		for _, overload := range overloads {
			all = append(all, r.symbolOf(overload))
		}
		best = editor.FindBest(len(overloads), func(i int) int { return r.scoreOverload(overloads[i], args) })
		if allValid(args) {
			if chosen, _ := r.bestOf(overloads, callee.generics, args); len(chosen) == 1 {
				best = slices.IndexFunc(overloads, func(overload reference) bool { return overload.entity == chosen[0].entity })
				all[best] = r.functionSymbol(chosen[0].entity, chosen[0].generics)
			}
		}
		return append(all, others...), best
	}
	if callee.kind == overloadsOperand {
		r.Meaning = func() editor.Symbol {
			all, best := r.Overloads()
			all[best].NoteOverloads(len(all))
			return all[best]
		}
	}
}

// listCallees returns the declarations that a callee may mean, and the constructors that have none.
func (c *checker) listCallees(callee *operand) ([]reference, []editor.Symbol) {
	t := callee.typ
	switch {
	case callee.kind == overloadsOperand:
		return callee.references, nil
	case callee.isValue():
		return c.members(c.open(callee).typ, callOperator), nil
	case callee.kind == genericOperand && callee.references != nil && c.header(callee.references[0].entity):
		t = callee.references[0].entity.typ
	}
	if t = c.normal(t); hasConstructors(t) {
		return c.members(t, constructorName), nil
	}
	return nil, c.describeMemberwiseConstructors(t)
}

// scoreOverload is higher the more a function's parameters resemble the arguments that there are so far.
func (c *checker) scoreOverload(r reference, args []*operand) (score int) {
	if !c.header(r.entity) || len(args) > len(r.entity.parameters) {
		return -1
	}
	for i, x := range args {
		switch parameter := c.seenFrom(r, r.entity.parameters[i].variable.Type); {
		case !x.isValue():
		case parameter == x.typ:
			score += 2
		case parameter.Kind == x.typ.Kind:
			score++
		}
	}
	return score
}

// resolveSelection describes the members of x, which comes before a dot.
func (r *resolver) resolveSelection(where context, x *operand) {
	if !x.isValid() {
		return
	}
	if x.isValue() {
		if s, ok := r.swizzleSymbol(x, r.word.Text); ok {
			r.Meaning = func() editor.Symbol { return s }
		}
	}
	r.Members = func() (members []editor.Symbol) {
		r.context = where
		switch x.kind {
		case namespaceOperand:
			for _, entities := range x.references[0].entity.members {
				if found := r.visible(entities); len(found) > 0 {
					members = append(members, r.symbolOf(found[0]))
				}
			}
		case typeOperand, genericOperand:
			members = r.memberSymbols(r.normal(r.asType(x)), true)
		default:
			for inner := r.asValue(x); inner != nil && inner.isValid(); inner = r.dereference(inner) {
				members = slices.Concat(members, r.swizzleSymbols(inner, r.word), r.memberSymbols(r.open(inner).typ, false))
			}
		}
		return members
	}
}

// memberSymbols describes the members of a type, or else those of its values.
func (c *checker) memberSymbols(t *slang.Type, ofType bool) (members []editor.Symbol) {
	for _, name := range c.memberNames(t) {
		for _, r := range c.members(t, name) {
			if e := r.entity; c.canAccess(e) && ofType == (e.isStatic || e.isType() || e.kind == caseEntity) {
				members = append(members, c.symbolOf(r))
				break
			}
		}
	}
	return members
}

func (c *checker) swizzleSymbols(x *operand, word editor.Word) (swizzles []editor.Symbol) {
	var names []string
	switch t := x.typ; {
	case t.Kind == slang.Vector:
		length, isKnown := t.Args[1].Int()
		if !isKnown {
			length = 4
		}
		names = word.ListSwizzles(length)
	case t.Kind == slang.Matrix:
		for i := range 16 {
			names = append(names, fmt.Sprintf("_m%d%d", i/4, i%4))
		}
	case packOf(t) != nil:
		for i := range packOf(t).Args {
			names = append(names, fmt.Sprintf("_%d", i))
		}
	}
	for _, name := range names {
		if s, ok := c.swizzleSymbol(x, name); ok {
			swizzles = append(swizzles, s)
		}
	}
	return swizzles
}

func (c *checker) swizzleSymbol(x *operand, name string) (editor.Symbol, bool) {
	part := c.swizzle(x.pos, x, name)
	if part == nil || !part.isValid() {
		return editor.Symbol{}, false
	}
	return c.valueSymbol(protocol.SwizzleSymbol, name, part.typ, source.Pos{}), true
}
