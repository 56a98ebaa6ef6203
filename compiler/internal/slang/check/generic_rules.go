// This file checks that lists of generic parameters, and their constraints, are well formed.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) checkGenericParameters(e *entity) {
	g, written := e.ownGenerics(), e.node.Head().Generic
	if g == nil || written == nil {
		return
	}
	for i, n := range written.Params {
		switch {
		case n.IsValue && n.Type == nil:
			c.errorf(n.Pos(), "the generic value %q needs a type, as in \"let %s : int\"", n.Name, n.Name)
		case i > 0 && written.Params[i-1].IsPack && !n.IsPack:
			c.errorf(n.Pos(), "%q must come before the pack %q", n.Name, written.Params[i-1].Name)
		case e.kind != extensionEntity:
		case n.Default != nil:
			c.errorf(n.Pos(), "%q is inferred from the type that is extended, so it cannot have a default", n.Name)
		case e.typ != c.u.Invalid && !canBeInferred(g.written[i].constant, e.typ, g):
			c.errorf(n.Pos(), "the extended type %s does not determine the generic parameter %q", e.typ, n.Name)
		}
	}
	for _, k := range g.constraints {
		c.checkConstraint(g, k)
	}
}

// mentionsParameter reports whether t has a generic parameter in it, or one of its associated types.
func mentionsParameter(t, param *slang.Term) bool {
	return t != nil && t.Mentions(func(part *slang.Term) bool { return part == param || part.Subject == param })
}

// canBeInferred reports whether a parameter follows from a type, or from a constraint on another.
func canBeInferred(param *slang.Term, from *slang.Type, g *generics) bool {
	return param.Decl.(*GenericParameter).isErased || mentionsParameter(from, param) || slices.ContainsFunc(g.constraints, func(k constraint) bool {
		return mentionsParameter(k.bound, param) || k.kind == syntax.Equals && mentionsParameter(k.subject, param)
	})
}

func (c *checker) checkConstraint(g *generics, k constraint) {
	switch {
	case k.kind == syntax.Equals && k.bound.Kind == slang.Interface:
		c.errorf(k.pos, "%s is an interface, which a type can conform to but not equal; write \":\" in place of \"==\"", k.bound)
	case k.kind != syntax.Conforms || isConversion(k.bound):
	case !k.subject.IsOpen():
		c.errorf(k.pos, "%s does not depend on a generic parameter, so it cannot be constrained", k.subject)
	default:
		c.checkNoForwardReference(g, k)
	}
}

// checkNoForwardReference checks a constraint that is written with its parameter, as in "<T : I<U>>".
func (c *checker) checkNoForwardReference(g *generics, k constraint) {
	i := slices.IndexFunc(g.written, func(p *entity) bool { return p.constant == k.subject && p.pos == k.pos })
	for _, later := range g.written[i+1:] {
		if i >= 0 && mentionsParameter(k.bound, later.constant) {
			c.errorf(k.pos, "the constraint on %s mentions %q, which must then be declared before it", k.subject, later.name)
		}
	}
}
