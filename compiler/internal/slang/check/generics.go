// This file checks generic parameters and their constraints, and puts arguments in for them.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// A generics is the generic parameters in force somewhere, and what is known about them.
type generics struct {
	outer *generics
	// params are the outer ones, then those that are written here, then a witness for each constraint.
	params []*GenericParameter
	first  int // the index of the first that is not outer
	// written has the entities of those that are written here.
	written     []*entity
	constraints []constraint

	// A constraint may need what a later one says, so each is checked when first asked about.
	pending []*pendingConstraint
	scope   *scope
	// self is set for what an interface requires. Its witnesses are members of self, not parameters.
	self *slang.Term

	identity    []*slang.Term
	facts       map[*slang.Term]*facts
	normalForms map[*slang.Term]*slang.Term
	members     map[memberKey][]reference
}

// A constraint is a requirement on generic arguments.
type constraint struct {
	kind           syntax.ConstraintKind
	pos            source.Pos
	subject, bound *slang.Term
	witness        *slang.Term // of one that is syntax.Conforms
	isOptional     bool
}

type pendingConstraint struct {
	*syntax.Constraint
	progress progress
}

// extend returns a generics with no parameters of its own yet.
func (g *generics) extend() *generics {
	return &generics{outer: g, params: slices.Clip(g.params), first: len(g.params)}
}

// terms returns the arguments that leave each parameter as it is.
func (g *generics) terms() []*slang.Term {
	for _, p := range g.params[len(g.identity):] {
		g.identity = append(g.identity, p.Term)
	}
	return slices.Clip(g.identity)
}

// writtenIn picks, from arguments for all the parameters, those for the ones that are written here.
func (g *generics) writtenIn(args []*slang.Term) []*slang.Term {
	return args[g.first : g.first+len(g.written)]
}

// addParameter gives g one more parameter; t and subject are as slang.Term describes.
func (c *checker) addParameter(g *generics, name string, pos source.Pos, t, subject *slang.Term, isPack bool) *GenericParameter {
	p := &GenericParameter{Name: name, Pos: pos, IsPack: isPack, index: len(g.params)}
	p.Term = c.u.Parameter(p, t, subject, isPack)
	g.params = append(g.params, p)
	return p
}

// ownGenerics returns the generic parameters that an entity declares itself, or nil.
func (e *entity) ownGenerics() *generics {
	if e.inner == nil || e.inner.env == e.scope.env || len(e.inner.env.params) == e.inner.env.first && len(e.inner.env.constraints) == 0 {
		return nil
	}
	return e.inner.env
}

// declareGenerics returns the scope in which an entity's own generic parameters are declared.
func (c *checker) declareGenerics(e *entity) *scope {
	written := e.node.Head().Generic
	if written == nil || e.kind == associatedEntity {
		return e.scope
	}
	c.openScope()
	g := e.scope.env.extend()
	c.scope.env, g.scope = g, c.scope
	for _, n := range written.Params {
		c.declareGenericParameter(g, n)
	}
	for _, n := range written.Constraints {
		g.pending = append(g.pending, &pendingConstraint{Constraint: n})
	}
	c.resolveConstraints(g, "")
	return c.scope
}

func (c *checker) declareGenericParameter(g *generics, n *syntax.GenericParam) {
	var t *slang.Type
	if n.IsValue {
		t = c.u.Int
		if n.Type != nil {
			t = c.typeOf(n.Type)
		}
		if kind := t.Representation(); !kind.IsInteger() && kind != types.Bool && !t.IsOpen() {
			if t != c.u.Invalid {
				c.errorf(n.Pos(), "a generic value must be an integer, a bool or an enum, not %s", t)
			}
			t = c.u.Int
		}
	}
	p := c.addParameter(g, n.Name, n.Pos(), t, nil, n.IsPack)
	e := &entity{kind: parameterEntity, name: n.Name, pos: n.Pos(), scope: c.scope, constant: p.Term, header: finished}
	e.parameters = []*parameter{{initial: n.Default}}
	g.written = append(g.written, e)
	c.declare(e)
}

// resolveConstraints checks the constraints of g whose subjects start with a name, or all of them for "".
func (c *checker) resolveConstraints(g *generics, name string) {
	done := true
	for _, p := range g.pending {
		if name == "" || rootName(p.Subject) == name {
			c.once(&p.progress, g.scope, p.Pos(), func() { c.addConstraint(g, p.Constraint) })
		}
		done = done && p.progress == finished
	}
	if done {
		g.pending = nil
	} else if name != "This" {
		c.provisionalResults++
	}
}

func rootName(n syntax.Expr) string {
	switch n := n.(type) {
	case *syntax.Name:
		return n.Name
	case *syntax.Member:
		if root := rootName(n.X); root != "This" {
			return root
		}
		return n.Name
	case *syntax.Unary:
		return rootName(n.X)
	}
	return ""
}

func (c *checker) addConstraint(g *generics, n *syntax.Constraint) {
	k := constraint{kind: n.Kind, pos: n.Pos(), isOptional: n.Optional}
	subject := n.Subject
	if each, ok := subject.(*syntax.Unary); ok && each.Op == "each" {
		subject = each.X
	}
	k.subject = c.termOf(subject)
	if n.Bound != nil {
		k.bound = c.termOf(n.Bound)
	}
	switch {
	case k.subject == c.u.Invalid || k.bound == c.u.Invalid:
	case k.kind == syntax.Conforms:
		c.addConformanceConstraint(g, k, n.Bound.Pos())
	case k.kind == syntax.Converts:
		k.kind, k.bound = syntax.Conforms, c.convertibleTo(k.pos, k.bound, n.Implicit)
		c.addWitness(g, k)
	case k.kind == syntax.Equals:
		c.addEquality(g, k)
	case !k.subject.IsPack():
		c.errorf(k.pos, "%s is not a pack", k.subject)
	default:
		g.constraints = append(g.constraints, k)
	}
}

func (c *checker) addConformanceConstraint(g *generics, k constraint, boundPos source.Pos) {
	if k.bound.Kind != slang.Interface {
		c.errorf(boundPos, "%s is not an interface, so nothing can conform to it", k.bound)
		return
	}
	if g.self != nil && k.subject == g.self.Subject && c.inherits(k.bound, g.self.Type.Decl) {
		c.errorf(boundPos, "%s inherits from itself", g.self.Type)
		return
	}
	for _, part := range c.conjuncts(k.bound) {
		k.bound = part
		c.addWitness(g, k)
	}
}

// addWitness adds a conformance constraint, and what proves it.
func (c *checker) addWitness(g *generics, k constraint) {
	name := k.subject.String() + " : " + k.bound.String()
	if g.self == nil {
		k.witness = c.addParameter(g, name, k.pos, k.bound, k.subject, k.subject.IsPack()).Term
	} else {
		k.witness = c.u.Lookup(g.self, name, k.bound, k.subject)
	}
	if g.self == nil || !slices.ContainsFunc(g.constraints, func(old constraint) bool { return old.witness == k.witness }) {
		g.constraints = append(g.constraints, k)
	}
}

// addEquality adds a constraint by which its subject is rewritten to its bound.
func (c *checker) addEquality(g *generics, k constraint) {
	if g.self == nil {
		k.subject, k.bound = c.normal(k.subject), c.normal(k.bound)
	}
	contains := func(outer, inner *slang.Term) bool {
		return outer.Mentions(func(t *slang.Term) bool { return t == inner || t.Subject == inner })
	}
	if !isAbstract(k.subject) || isAbstract(k.bound) && contains(k.bound, k.subject) {
		k.subject, k.bound = k.bound, k.subject
	}
	if k.subject != k.bound {
		g.constraints = append(g.constraints, k)
	}
}

// isAbstract reports whether nothing is known of a type but what constraints say.
func isAbstract(t *slang.Type) bool {
	return t.Kind == slang.Parameter || t.Kind == slang.Lookup || t.Kind == slang.Element
}

// substitute puts arguments in for the first of the parameters.
func (c *checker) substitute(t *slang.Term, params []*GenericParameter, args []*slang.Term) *slang.Term {
	if len(args) == 0 {
		return t
	}
	result := c.u.Substitute(t, func(term *slang.Term) *slang.Term {
		if p, ok := term.Decl.(*GenericParameter); ok && 0 <= p.index && p.index < min(len(args), len(params)) && params[p.index] == p {
			return args[p.index]
		}
		return nil
	})
	if result != nil && result.Depth() > maxTermDepth {
		c.diags.Errorf(params[0].Pos, "the arguments of this generic are nested more than %d deep", maxTermDepth)
		return c.u.Invalid
	}
	return result
}

// seenFrom returns a term of a member's declaration, with the reference's arguments put in.
func (c *checker) seenFrom(r reference, t *slang.Term) *slang.Term {
	return c.substitute(t, r.entity.scope.env.params, r.outer)
}

// cloneGenerics returns a copy of the own parameters of g, inside the current ones and with
// arguments in place of those outside g. It also returns what each of g's parameters has become.
func (c *checker) cloneGenerics(g *generics, outer []*slang.Term) (*generics, []*slang.Term) {
	clone, args := c.scope.env.extend(), slices.Clone(outer)
	put := func(t *slang.Term) *slang.Term { return c.substitute(t, g.params, args) }
	for _, p := range g.params[g.first:] {
		args = append(args, c.addParameter(clone, p.Name, p.Pos, put(p.Term.Type), put(p.Term.Subject), p.IsPack).Term)
	}
	for _, k := range g.constraints {
		k.subject, k.bound, k.witness = put(k.subject), put(k.bound), put(k.witness)
		if k.kind == syntax.Equals && !isAbstract(k.subject) { // only an abstract type can be rewritten
			k.subject, k.bound = k.bound, k.subject
		}
		clone.constraints = append(clone.constraints, k)
	}
	return clone, args
}
