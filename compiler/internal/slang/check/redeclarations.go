// This file matches the declarations of one function: a prototype or an extern with its definition.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

func hasBody(e *entity) bool {
	n, ok := e.node.(*syntax.FuncDecl)
	return !ok || n.Body != nil
}

// siblings returns the declarations beside e that share its name, e among them.
func siblings(e *entity) []*entity {
	if e.parent != nil {
		return e.parent.members[e.name]
	}
	return e.scope.names[e.name]
}

// sameSignature reports whether two declarations are of one function.
func (c *checker) sameSignature(a, b *entity) bool {
	if b.kind != functionEntity || !c.header(a) || !c.header(b) || a.modifiers()&(syntax.Prefix|syntax.Postfix) != b.modifiers()&(syntax.Prefix|syntax.Postfix) {
		return false
	}
	f, g := a.function, b.function
	if len(f.Parameters) != len(g.Parameters) || len(f.Generics) != len(g.Generics) || len(a.inner.env.constraints) != len(b.inner.env.constraints) {
		return false
	}
	same := func(x, y *slang.Term) bool {
		return x == nil && y == nil || x != nil && y != nil && c.u.Erase(x) == c.u.Erase(c.substitute(y, g.Generics, a.inner.env.terms()))
	}
	return slices.EqualFunc(f.Generics, g.Generics, func(p, q *GenericParameter) bool {
		return p.IsPack == q.IsPack && same(p.Term.Type, q.Term.Type) && same(p.Term.Subject, q.Term.Subject)
	}) && slices.EqualFunc(a.inner.env.constraints, b.inner.env.constraints, func(p, q constraint) bool {
		return same(p.subject, q.subject) && same(p.bound, q.bound)
	}) && slices.EqualFunc(f.Parameters, g.Parameters, func(p, q *Variable) bool {
		return same(p.Type, q.Type) && (p.Name == receiverName || (p.Mode == In) == (q.Mode == In))
	})
}

func (c *checker) checkRedefinition(e *entity) {
	for _, other := range siblings(e) {
		if other == e {
			return
		}
		if other.scope.module != e.scope.module || !c.sameSignature(e, other) {
			continue
		}
		result := c.substitute(other.function.Result, other.function.Generics, e.inner.env.terms())
		switch {
		case c.u.Erase(result) != c.u.Erase(e.function.Result):
			c.errorf(e.pos, "%q is already declared with these parameters and another result", e.name)
		case hasBody(e) && hasBody(other) && !other.modifiers().Has(syntax.Extern):
			c.errorf(e.pos, "%q is already defined with these parameters", e.name)
		default:
			continue
		}
		c.notef(other.pos, "the earlier declaration is here")
		return
	}
}

// implementation returns the declaration that has the body of the function e, or else e.
func (c *checker) implementation(e *entity) *entity {
	if e.inLibrary() || e.inInterface() || hasBody(e) && !e.modifiers().Has(syntax.Extern) {
		return e
	}
	for _, other := range slices.Concat(c.exports[e.name], siblings(e)) {
		if hasBody(other) && c.sameSignature(e, other) {
			return other
		}
	}
	return e
}
