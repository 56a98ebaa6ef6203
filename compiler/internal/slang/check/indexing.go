// This file checks "x[i]".

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// indexExpr checks x[...], which is an array type if x is a type.
func (c *checker) indexExpr(n *syntax.Index, x *operand) *operand {
	pos := n.Pos()
	if x.kind != typeOperand && x.kind != genericOperand {
		return c.index(pos, x, c.arguments(n.Arguments))
	}
	switch element := c.asType(x); len(n.Arguments) {
	case 0:
		return c.typeOperand(pos, c.u.Make(slang.OpenArray, element))
	case 1:
		return c.typeOperand(pos, c.arrayOf(n.Arguments[0].Pos(), element, c.termOf(n.Arguments[0])))
	}
	return c.fail(pos, "an array has one length; write [2][3] for an array of arrays")
}

func isIndexable(t *slang.Type) bool {
	return slang.Vector <= t.Kind && t.Kind <= slang.Pointer
}

// elementType returns what indexing an array, vector, matrix or pointer gives.
func (c *checker) elementType(t *slang.Type) *slang.Type {
	if t.Kind == slang.Matrix {
		return c.u.Make(slang.Vector, t.Args[0], t.Args[2])
	}
	return t.Args[0]
}

func (c *checker) index(pos source.Pos, x *operand, indices []*operand) *operand {
	x = c.unwrapped(c.asValue(x))
	if !x.isValid() || !allValid(indices) {
		return c.invalid(pos)
	}
	if isIndexable(x.typ) && len(indices) == 1 && c.isIndex(indices[0]) {
		return c.element(pos, x, indices[0])
	}
	if pack := packOf(x.typ); pack != nil && len(indices) == 1 {
		return c.tupleElement(pos, x, pack, c.constantOf(indices[0], c.u.Int))
	}
	x = c.open(x)
	if found := c.members(x.typ, syntax.SubscriptName); len(found) > 0 && (!isIndexable(x.typ) || !found[0].entity.inInterface()) {
		return c.subscript(pos, c.refer(pos, found, x), indices)
	}
	if isIndexable(x.typ) {
		return c.fail(pos, "%s takes one integer as an index, not (%s)", x.typ, describeAll(indices))
	}
	return c.fail(pos, "%s cannot be indexed", x)
}

func (c *checker) isIndex(x *operand) bool {
	return x.isValue() && (x.typ.Kind == slang.Enum || c.isScalar(x.typ) || c.converts(x, c.u.Int))
}

func (c *checker) element(pos source.Pos, x, index *operand) *operand {
	i := c.load(index)
	if index.typ != c.u.Uint || x.typ.Kind == slang.Pointer {
		i = c.load(c.cast(index.pos, index, c.u.Int))
	}
	if x.typ.Kind == slang.Pointer {
		return c.pointee(pos, &PointerAdd{valueAt(pos, x.typ), c.load(x), i}, "")
	}
	n := -1
	if known, ok := i.(*Const); ok && known.Value.Kind == slang.Constant && x.typ.Kind != slang.OpenArray {
		n, _ = known.Value.Int()
		if length, isKnown := x.typ.Args[1].Int(); isKnown && length > 0 && (n < 0 || n >= length) {
			return c.fail(index.pos, "%s has no element %d", x.typ, n)
		}
	}
	return c.projectConstant(x, &ElementLValue{lvalueAt(pos, c.elementType(x.typ)), c.asLValue(x), i}, n)
}

// subscript chooses among the subscripts of a type.
func (c *checker) subscript(pos source.Pos, overloads *operand, indices []*operand) *operand {
	if !overloads.isValid() {
		return overloads
	}
	best := c.resolve(pos, overloads, indices)
	if best == nil {
		return c.invalid(pos)
	}
	var values []Expr
	for _, arg := range c.finishArguments(pos, best) {
		if arg.Value == nil {
			return c.fail(pos, "a subscript can only have \"in\" parameters")
		}
		values = append(values, arg.Value)
	}
	return c.property(pos, best.reference, best.generics, overloads.receiver, values)
}
