// This file resolves an editor's queries from an Info: what a word means, and what else is valid there.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A resolver fills in the resolution of one word.
type resolver struct {
	*checker
	*editor.Resolution
	word editor.Word
}

// Resolve adds to resolution what was recorded for word. The last entry counts, so in a template
// that is an instance, if there is one.
func (info *Info) Resolve(word editor.Word, resolution *editor.Resolution) {
	r := &resolver{info.checker, resolution, word}
	r.resolveScope(r.context)
	for _, e := range info.entries {
		if _, isCall := e.fact.(callFact); e.pos == word.Pos && (isCall || e.name == word.Text) {
			r.within(e.restoreContext(), func() { r.resolveFact(e.fact) })
		}
	}
}

// restoreContext returns the context of e, with copies of the scopes as they were at that time.
func (e *entry) restoreContext() context {
	restored := e.context
	link := &restored.scope
	for _, count := range e.symbolCounts {
		*link = (*link).copyPrefix(count)
		link = &(*link).parent
	}
	return restored
}

// copyPrefix returns s as it was when its symbolCount was count.
func (s *scope) copyPrefix(count int) *scope {
	prefix := &scope{parent: s.parent, tags: s.tags, symbols: map[string]*symbol{}}
	for name, meaning := range s.symbols {
		for meaning != nil && meaning.index > count {
			meaning = meaning.replaced
		}
		if meaning != nil {
			copied := *meaning
			copied.pending = meaning.endIndex > count
			prefix.symbols[name] = &copied
		}
	}
	return prefix
}

func (r *resolver) resolveFact(fact any) {
	switch f := fact.(type) {
	case useFact:
		r.resolveSymbol(f.symbol)
	case definitionFact:
		r.Declares = true
		r.resolveSymbol(f.symbol)
	case fieldFact:
		r.resolveScope(r.context)
		r.Declares, r.Meaning = true, func() editor.Symbol {
			m, t := f.structure.Struct.Members[f.index], f.structure.AsUniform()
			s := r.describeValue(protocol.MemberSymbol, m.Name, m.Type, m.Pos)
			s.Note("at offset %d in a %s", r.layout.Of(t).Offsets[f.index], t)
			return s
		}
	case callFact:
		r.resolveCall(f)
	case selectionFact:
		r.resolveSelection(f)
	}
}

func (r *resolver) resolveSymbol(s *symbol) {
	if r.resolveScope(r.context); s == nil {
		return
	}
	name := r.word.Text
	r.Meaning = func() editor.Symbol { return r.describe(name, s) }
	if s.isCallable() && !r.Declares {
		r.Overloads = func() ([]editor.Symbol, int) { return describeOverloads(r.overloadsOf(name, s)), 0 }
	}
}

// resolveScope offers the names that are declared in a context.
func (r *resolver) resolveScope(where context) {
	r.Names = func() (names []editor.Symbol) {
		r.context = where
		for s := r.scope; s != nil; s = s.parent {
			for name, meaning := range s.symbols {
				if meaning.pending {
					meaning = r.lookup(name)
				}
				if s != r.library || !stdlib.Has(name) {
					names = append(names, r.describe(name, meaning))
				}
			}
		}
		return append(names, stdlib.Symbols()...)
	}
}

// resolveCall finds the overload that a call means, or is most likely to once it is finished.
func (r *resolver) resolveCall(call callFact) {
	if t := call.callee.typ; t.IsPointerTo(types.Function) {
		s := describeSignature(r.word.Text, t.Elem, source.Pos{})
		r.Overloads = func() ([]editor.Symbol, int) { return []editor.Symbol{s}, 0 }
	}
	candidates := call.callee.overloads
	if candidates == nil {
		return
	}
	set := *candidates
	best := editor.FindBest(len(set.functions), func(i int) int { return scoreOverload(set.functions[i], call.arguments) })
	if !anyInvalid(call.arguments...) {
		if chosen, _ := r.bestOverloads(candidates, call.arguments); len(chosen) == 1 {
			if best = slices.Index(set.functions, chosen[0]); best < 0 { // an instance of a template
				best, set.functions = 0, slices.Concat(chosen, set.functions)
			}
		}
	}
	if len(set.functions)+len(set.templates) == 0 {
		return
	}
	r.Overloads = func() ([]editor.Symbol, int) { return describeOverloads(&set), best }
	r.Meaning = func() editor.Symbol {
		s := describeOverloads(&set)[best]
		s.NoteOverloads(len(candidates.functions) + len(set.templates))
		return s
	}
}

// scoreOverload is higher the more a function's parameters resemble the arguments that there are so far.
func scoreOverload(f *Function, arguments []operand) (score int) {
	parameters := f.signature().Parameters
	if len(arguments) > len(parameters) {
		return -1
	}
	for i, x := range arguments {
		argument, parameter := x.valueType(), parameters[i].Type.Referent()
		if argument.Kind == parameter.Kind && (argument.Elem == nil || argument.Elem.Kind == parameter.Elem.Kind) {
			score += 4
		}
		if !isInvalid(argument) && argument.Variability == parameter.Variability {
			score += 2
		}
	}
	if len(parameters) > 0 && parameters[0].Type.Kind == types.Float { // with nothing to go by, the usual one
		score++
	}
	return score
}

func (r *resolver) resolveSelection(selection selectionFact) {
	e, base := selection.node, selection.base
	t := base.typ
	if t.Kind == types.Pointer {
		t = r.dereference(e.Pos(), r.load(base)).typ
	}
	swizzle := func(name string) editor.Symbol {
		if len(name) == 1 {
			return r.describeValue(protocol.SwizzleSymbol, name, t.Elem, source.Pos{})
		}
		return r.describeValue(protocol.SwizzleSymbol, name, types.VectorOf(t.Elem, len(name)), source.Pos{})
	}
	var members []editor.Symbol
	switch t.Kind {
	case types.Struct:
		for i, m := range t.Struct.Members {
			s := r.describeValue(protocol.MemberSymbol, m.Name, t.Member(i), m.Pos)
			if members = append(members, s); m.Name == e.Name {
				r.Meaning = func() editor.Symbol { return s }
			}
		}
	case types.Vector:
		for _, name := range r.word.ListSwizzles(t.Len) {
			members = append(members, swizzle(name))
		}
		if !isInvalid(r.swizzle(e, rvalue(newBound(e.Pos(), t))).typ) {
			r.Meaning = func() editor.Symbol { return swizzle(e.Name) }
		}
	}
	r.Members = func() []editor.Symbol { return members }
}
