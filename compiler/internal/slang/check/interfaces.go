// This file checks interfaces: their bases, their requirements, and conjunctions of them.

package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// interfaceHeader declares This and its witness, and notes the constraints that are to be checked.
func (c *checker) interfaceHeader(e *entity, d *Interface) {
	e.typ = c.u.Named(slang.Interface, d, e.inner.env.terms())
	env := e.inner.env.extend()
	d.This = c.addParameter(env, "This", e.pos, nil, nil, false)
	d.Self = c.addParameter(env, "This : "+e.name, e.pos, e.typ, d.This.Term, false)
	env.constraints = []constraint{{pos: e.pos, subject: d.This.Term, bound: e.typ, witness: d.Self.Term}}
	e.memberScope.env = env
	g := &generics{self: d.Self.Term, scope: e.memberScope}
	e.aggregate.decl, e.aggregate.required = d, g
	if e.node == nil {
		return
	}
	require := func(n *syntax.Constraint) { g.pending = append(g.pending, &pendingConstraint{Constraint: n}) }
	requireAll := func(name string, bounds []syntax.Expr) {
		for _, bound := range bounds {
			at := syntax.At{Position: bound.Pos()}
			require(&syntax.Constraint{At: at, Subject: &syntax.Name{At: at, Name: name}, Bound: bound})
		}
	}
	n := e.node.(*syntax.AggregateDecl)
	requireAll("This", n.Bases)
	for _, member := range n.Members {
		switch m := member.(type) {
		case *syntax.ConstraintDecl:
			require(m.Constraint)
		case *syntax.AssociatedType:
			requireAll(m.Name, m.Bounds)
			if m.Generic != nil {
				for _, k := range m.Generic.Constraints {
					require(k)
				}
			}
		}
	}
}

// withBases returns an interface and all that it inherits from, as conformed to by subject.
func (c *checker) withBases(iface, subject *slang.Type) []*slang.Type {
	var f facts
	c.addWitnesses(&f, c.u.Declared(slang.NoWitness, nil, nil, iface, subject))
	var all []*slang.Type
	for _, w := range f.witnesses {
		all = append(all, w.Type)
	}
	return all
}

// inherits reports whether an interface is base, or inherits from it.
func (c *checker) inherits(iface *slang.Type, base slang.Decl) bool {
	if iface.Decl == base {
		return true
	}
	return slices.ContainsFunc(c.withBases(iface, iface), func(t *slang.Type) bool { return t.Decl == base })
}

// requirements lists what an interface requires: its types first, as the rest mention them.
func (c *checker) requirements(e *entity) []*Requirement {
	d := e.aggregate.decl.(*Interface)
	c.once(&e.definition, e.memberScope, e.pos, func() {
		for _, member := range e.memberList {
			if member.kind == associatedEntity {
				d.Requirements = append(d.Requirements, &Requirement{Key: member.name, Term: c.u.Lookup(d.Self.Term, member.name, nil, nil)})
			}
		}
		c.resolveConstraints(e.aggregate.required, "")
		for _, k := range e.aggregate.required.constraints {
			if k.kind == syntax.Conforms {
				d.Requirements = append(d.Requirements, &Requirement{Key: k.witness.Name, Term: k.witness})
			}
		}
		for _, member := range e.memberList {
			if c.header(member) {
				d.Requirements = append(d.Requirements, c.requirementsOf(member, d)...)
			}
		}
	})
	return d.Requirements
}

func (c *checker) requirementsOf(member *entity, d *Interface) []*Requirement {
	var list []*Requirement
	switch member.kind {
	case functionEntity:
		list = append(list, &Requirement{Key: requirementKey(member), Function: member.function})
	case propertyEntity:
		for _, accessor := range member.memberList {
			if c.header(accessor) {
				list = append(list, &Requirement{Key: requirementKey(accessor), Function: accessor.function})
			}
		}
	case variableEntity:
		if member.function != nil {
			return []*Requirement{{Key: member.name, Function: member.function}}
		}
		list = append(list, &Requirement{Key: member.name, Term: c.u.Lookup(d.Self.Term, member.name, member.typ, nil)})
	case fieldEntity:
		c.errorf(member.pos, "an interface cannot have a field; make %q a property", member.name)
	case structEntity, enumEntity, interfaceEntity:
		c.errorf(member.pos, "the type %q cannot be defined inside an interface", member.name)
	}
	return list
}

// requirementKey returns a member's name, numbered if it is an overload.
func requirementKey(member *entity) string {
	key := member.name
	if i := slices.Index(member.parent.members[member.name], member); i > 0 {
		key += "#" + strconv.Itoa(i+1)
	}
	if member.parent.kind == propertyEntity {
		return requirementKey(member.parent) + "." + key
	}
	return key
}

// A conjunction is the interface "A & B". Whatever conforms to all its parts conforms to it.
type conjunction struct {
	entity *entity
	parts  []*slang.Type // in terms of the entity's generic parameters
	// blanket is the extension that says so.
	blanket *entity
}

// conjuncts returns the parts of a conjunction, and any other interface alone.
func (c *checker) conjuncts(iface *slang.Type) []*slang.Type {
	j := entityOf(iface).aggregate.conjunction
	if j == nil {
		return []*slang.Type{iface}
	}
	var parts []*slang.Type
	for _, part := range j.parts {
		parts = append(parts, c.substitute(part, j.entity.inner.env.params, iface.Args))
	}
	return parts
}

// conjoin returns the interface "a & b".
func (c *checker) conjoin(pos source.Pos, a, b *slang.Type) *slang.Type {
	for _, t := range []*slang.Type{a, b} {
		if t.Kind != slang.Interface {
			return c.fail(pos, "only interfaces can be joined with \"&\", and %s is not one", t).typ
		}
	}
	parts := c.conjuncts(a)
	for _, part := range c.conjuncts(b) {
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 1 {
		return a
	}
	slices.SortStableFunc(parts, func(x, y *slang.Type) int { return cmp.Compare(x.String(), y.String()) })
	key := c.u.Make(slang.Pack, parts...)
	if c.conjunctions[key] == nil {
		home := c.scope
		if !key.IsOpen() {
			home = c.library
		}
		c.within(context{scope: home}, func() { c.conjunctions[key] = c.newConjunction(pos, parts) })
	}
	return c.conjunctions[key].entity.typ
}

func (c *checker) newConjunction(pos source.Pos, parts []*slang.Type) *conjunction {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.String()
	}
	e := c.synthesizeType(interfaceEntity, strings.Join(names, " & "), pos)
	j := &conjunction{entity: e, parts: parts}
	e.aggregate.conjunction = j
	d := &Interface{Name: e.name, Pos: pos, Generics: c.scope.env.params, entity: e}
	c.interfaceHeader(e, d)

	c.openScope()
	c.scope.env = c.scope.env.extend()
	subject := c.addParameter(c.scope.env, "T", pos, nil, nil, false).Term
	for _, part := range parts {
		c.addWitness(e.aggregate.required, constraint{pos: pos, subject: d.This.Term, bound: part})
		c.addWitness(c.scope.env, constraint{pos: pos, subject: subject, bound: part})
	}
	j.blanket = c.synthesizeType(extensionEntity, "", pos)
	j.blanket.typ, j.blanket.scope = subject, c.scope.parent
	c.addConformance(j.blanket, e.typ, pos)
	return j
}

// synthesizeType returns a type or extension with no members, inside the current generic parameters.
func (c *checker) synthesizeType(kind entityKind, name string, pos source.Pos) *entity {
	e := &entity{
		kind: kind, name: name, pos: pos, scope: c.scope, inner: c.scope, visibility: public, header: finished,
		aggregate: &aggregate{bases: finished, conforming: finished, defaulting: finished},
	}
	c.declareMembers(e, nil)
	return e
}

// convertibleTo returns the interface behind the constraint "where T(U)", which any U that converts
// to T conforms to.
func (c *checker) convertibleTo(pos source.Pos, to *slang.Type, isImplicit bool) *slang.Type {
	if isImplicit {
		return c.libraryType(pos, implicitlyConvertible, to)
	}
	return c.libraryType(pos, explicitlyConvertible, to)
}

// The library's interfaces for "where T(U)". Each requires one method, which does the conversion.
const (
	implicitlyConvertible = "__IImplicitlyConvertible"
	explicitlyConvertible = "__IExplicitlyConvertible"
	conversionMethod      = "__convert"
)

func isConversion(iface *slang.Type) bool {
	return isLibraryType(iface, implicitlyConvertible) || isLibraryType(iface, explicitlyConvertible)
}
