// This file finds the witness that a type conforms to an interface.

package check

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// conformances returns those that a type or extension declares, with those that follow from them.
func (c *checker) conformances(e *entity) []*Conformance {
	a := e.aggregate
	if a.conforming == finished || e.kind == interfaceEntity || !c.header(e) {
		return a.conformances
	}
	c.once(&a.conforming, e.inner, e.pos, func() {
		if e.kind == enumEntity && stdlib.Has(enumInterface) {
			c.addConformances(e, c.libraryType(e.pos, enumInterface), e.pos)
		}
		for i, n := range e.node.(*syntax.AggregateDecl).Bases {
			switch t := c.baseType(e, n); {
			case t.Kind == slang.Interface:
				c.addConformances(e, t, n.Pos())
			case t == c.u.Invalid || i == 0 && (e.kind == enumEntity || t == c.baseOf(e)):
			default:
				c.errorf(n.Pos(), "%s is not an interface; only a struct can inherit from anything else, and then from one struct, named first", t)
			}
		}
		if base := c.baseOf(e); base != nil {
			for _, inherited := range c.conformances(entityOf(base)) {
				c.addConformance(e, c.substitute(inherited.Interface, inherited.Generics, base.Args), e.pos)
			}
		}
	})
	return a.conformances
}

// enumInterface is what every enum conforms to.
const enumInterface = "__EnumType"

func (c *checker) addConformances(e *entity, iface *slang.Type, pos source.Pos) {
	for _, part := range c.conjuncts(iface) {
		for _, t := range c.withBases(part, e.typ) {
			c.addConformance(e, t, pos)
		}
	}
}

func (c *checker) addConformance(e *entity, iface *slang.Type, pos source.Pos) {
	a := e.aggregate
	if iface.Kind != slang.Interface || slices.ContainsFunc(a.conformances, func(old *Conformance) bool { return c.same(old.Interface, iface) }) {
		return
	}
	a.conformances = append(a.conformances, &Conformance{
		Name: e.typ.String() + " : " + iface.String(), Pos: pos, Generics: e.inner.env.params, entity: e,
		Type: e.typ, Interface: iface,
	})
}

// witnessFor returns the witness of a conformance, given its generic arguments.
func (c *checker) witnessFor(d *Conformance, args []*slang.Term) *slang.Term {
	return c.u.Declared(slang.Conformance, d, args, c.substitute(d.Interface, d.Generics, args), c.substitute(d.Type, d.Generics, args))
}

// conform returns the witness that t conforms to an interface, or nil.
func (c *checker) conform(t, iface *slang.Type) *slang.Term {
	if t.Kind == slang.Invalid || iface.Kind != slang.Interface {
		return c.u.Invalid
	}
	if t.IsPack() {
		return c.conformEach(t, iface)
	}
	if j := entityOf(iface).aggregate.conjunction; j != nil {
		return c.conformToAll(t, iface, j)
	}
	for w := range c.witnesses(t, entityOf(iface)) {
		if c.same(w.Type, iface) {
			return w
		}
	}
	if normal := c.normal(t); normal != t {
		return c.conform(normal, iface)
	}
	return c.conformByConversion(t, iface)
}

func (c *checker) conformEach(pack, iface *slang.Type) *slang.Term {
	if pack.Kind != slang.Pack && pack.Op != ir.Concat {
		w := c.conform(c.u.Element(pack, c.u.Index), iface)
		if w == nil {
			return nil
		}
		return c.u.Expand(c.u.Count(pack), w)
	}
	witnesses := make([]*slang.Term, len(pack.Args))
	for i, part := range pack.Args {
		if witnesses[i] = c.conform(part, iface); witnesses[i] == nil {
			return nil
		}
	}
	return c.u.Concat(witnesses...)
}

func (c *checker) conformToAll(t, iface *slang.Type, j *conjunction) *slang.Term {
	for _, w := range c.abstractWitnesses(t) {
		if c.same(w.Type, iface) {
			return w
		}
	}
	args := append(slices.Clip(iface.Args), t)
	for _, part := range c.conjuncts(iface) {
		w := c.conform(t, part)
		if w == nil {
			return nil
		}
		args = append(args, w)
	}
	return c.witnessFor(j.blanket.aggregate.conformances[0], args)
}

// conformByConversion makes up the conformance that proves a constraint "where T(U)".
func (c *checker) conformByConversion(t, iface *slang.Type) *slang.Term {
	isExplicit := isLibraryType(iface, explicitlyConvertible)
	if !isConversion(iface) {
		return nil
	}
	sample := c.valueOf(c.zero(source.Pos{}, t))
	if isExplicit && !c.try(func() { c.cast(sample.pos, sample, iface.Args[0]) }) || !isExplicit && !c.converts(sample, iface.Args[0]) {
		return nil
	}
	e := c.synthesizeType(extensionEntity, "", entityOf(iface).pos)
	e.typ = t
	c.addConformance(e, iface, e.pos)
	return c.witnessFor(e.aggregate.conformances[0], c.scope.env.terms())
}

// A search is for the witnesses that a type conforms to an interface.
type search struct {
	subject *slang.Type
	iface   *entity
}

// witnesses yields those that t has for any instance of an interface, the most specific first.
func (c *checker) witnesses(t *slang.Type, iface *entity) iter.Seq[*slang.Term] {
	return func(yield func(*slang.Term) bool) {
		for _, w := range c.abstractWitnesses(t) {
			if entityOf(w.Type) == iface && !yield(w) {
				return
			}
		}
		var fromLibrary []*stdlib.Extension
		if iface.inLibrary() {
			fromLibrary = stdlib.ExtensionsConformingTo(iface.name)
		}
		for w := range c.declaredWitnesses(t, search{t, iface}, fromLibrary, func(e *entity) bool { return e == iface }) {
			if !yield(w) {
				return
			}
		}
	}
}

// declaredWitnesses yields those that t has, by its declaration or an extension, for the interfaces
// that isRelevant accepts. A search that comes back to itself finds nothing in extensions.
func (c *checker) declaredWitnesses(t *slang.Type, s search, fromLibrary []*stdlib.Extension, isRelevant func(iface *entity) bool) iter.Seq[*slang.Term] {
	isRequested := func(d *Conformance) bool { return isRelevant(entityOf(d.Interface)) }
	return func(yield func(*slang.Term) bool) {
		yieldAll := func(e *entity, args []*slang.Term) bool {
			for _, d := range c.conformances(e) {
				if isRequested(d) && !yield(c.witnessFor(d, args)) {
					return false
				}
			}
			return true
		}
		if e := entityOf(t); e != nil && !yieldAll(e, t.Args) || c.activeSearches[s] || len(c.activeSearches) > maxSearches {
			return
		}
		for _, e := range c.extensionsOf(t, fromLibrary, hasBases) {
			if !slices.ContainsFunc(c.conformances(e), isRequested) {
				continue
			}
			c.activeSearches[s] = true
			args, applies := c.applyExtension(e, t)
			delete(c.activeSearches, s)
			if applies && !yieldAll(e, args) {
				return
			}
		}
	}
}

// maxSearches bounds the conformances that are sought at once, each for the sake of the last.
const maxSearches = 40

func hasBases(e *entity) bool { return len(e.node.(*syntax.AggregateDecl).Bases) > 0 }

// extensionsOf returns those that may extend t and are relevant, the most specific first.
func (c *checker) extensionsOf(t *slang.Type, fromLibrary []*stdlib.Extension, isRelevant func(*entity) bool) []*entity {
	var found []*entity
	add := func(e *entity) {
		if isRelevant(e) && c.header(e) && (e.typ.Kind == slang.Parameter || mayMatch(e.typ, t)) {
			found = append(found, e)
		}
	}
	for _, e := range c.extensions {
		add(e)
	}
	target := targetName(t)
	for _, x := range fromLibrary {
		if x.Target == "" || x.Target == target {
			add(c.libraryExtension(x))
		}
	}
	slices.SortStableFunc(found, func(a, b *entity) int { return cmp.Compare(generality(a), generality(b)) })
	return found
}

func (c *checker) libraryExtension(x *stdlib.Extension) *entity {
	if c.libraryExtensions[x] == nil {
		c.libraryExtensions[x] = c.newEntity(x.Parse(), c.library, nil)
	}
	return c.libraryExtensions[x]
}

func mayMatch(pattern, t *slang.Type) bool {
	return pattern.Kind == t.Kind && pattern.Decl == t.Decl && pattern.Atomic == t.Atomic
}

// generality is lower for an extension that applies to fewer types.
func generality(e *entity) int {
	const perParameter, blanket = 10, 100
	g := e.ownGenerics()
	if g == nil {
		return 0
	}
	result := max(1, perParameter*len(g.written)-len(g.constraints))
	if e.typ.Kind == slang.Parameter {
		result += blanket
	}
	return result
}

// targetName returns the word that the library's extensions of t start with.
func targetName(t *slang.Type) string {
	switch t.Kind {
	case slang.Scalar, slang.String:
		return t.String()
	case slang.Vector:
		return "vector"
	case slang.Matrix:
		return "matrix"
	case slang.Array, slang.OpenArray:
		return "Array"
	case slang.Pointer:
		return "Ptr"
	case slang.Tuple:
		return "Tuple"
	}
	if e := entityOf(t); e != nil {
		return e.name
	}
	return ""
}

// applyExtension returns the generic arguments with which an extension extends t, if there are any.
func (c *checker) applyExtension(e *entity, t *slang.Type) ([]*slang.Term, bool) {
	outer := e.scope.env.terms()
	g := e.ownGenerics()
	if g == nil {
		return outer, c.same(e.typ, t)
	}
	s := c.newInference(g, outer)
	s.unify(e.typ, t, exact)
	if s.solve() != "" {
		return nil, false
	}
	return s.args, c.same(c.substitute(e.typ, g.params, s.args), t)
}

// checkConformances checks that a type meets the requirements that it says it does.
func (c *checker) checkConformances(e *entity) {
	for _, d := range c.conformances(e) {
		own := c.witnessFor(d, e.inner.env.terms())
		var chosen *slang.Term
		c.within(context{scope: e.inner}, func() { chosen = c.conform(d.Type, d.Interface) })
		if chosen != own { // a base interface that the type conforms to already
			continue
		}
		if e.kind == enumEntity && entityOf(d.Interface).inLibrary() { // every enum has these, and few use them
			continue
		}
		if entityOf(d.Interface).hasAttribute("COM") { // its values have no payload
			c.errorf(e.pos, "%s cannot conform to the [COM] interface %s; only a class can", d.Type, d.Interface)
		}
		c.completeConformance(d)
		if len(d.Generics) == 0 {
			c.program.Conformances = append(c.program.Conformances, Linked{Witness: own, ID: -1})
		}
	}
}
