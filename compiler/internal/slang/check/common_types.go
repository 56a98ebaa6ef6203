// This file finds the type in which two operands meet.

package check

import "github.com/lanewise/lanewise/types/slang"

// commonType returns the type that both operands convert to, or nil.
func (c *checker) commonType(x, y *operand) *slang.Type {
	if x.isValue() && y.isValue() {
		if t := c.commonNumeric(x.typ, y.typ); t != nil {
			return t
		}
	}
	switch {
	case x.isValue() && c.converts(y, x.typ):
		return x.typ
	case y.isValue() && c.converts(x, y.typ):
		return y.typ
	case x.isValue() && y.kind == noneOperand:
		return c.optionalOf(x.pos, x.typ)
	case y.isValue() && x.kind == noneOperand:
		return c.optionalOf(y.pos, y.typ)
	}
	return nil
}

// commonNumeric returns the type in which two scalars, vectors or matrices are combined, or nil.
func (c *checker) commonNumeric(x, y *slang.Type) *slang.Type {
	if x == y && x.Kind == slang.Scalar {
		return x
	}
	component, shape := c.commonScalar(x.Component(), y.Component()), c.commonShape(x, y)
	if component == nil || shape == nil {
		return nil
	}
	return c.u.WithComponent(shape, component)
}

// commonShape returns whichever of two types has the shape that the other is spread to, or nil.
func (c *checker) commonShape(x, y *slang.Type) *slang.Type {
	isSingle := func(t *slang.Type) bool { return t.Kind == slang.Vector && t.Args[1] == c.u.IntConstant(1) }
	switch {
	case y == y.Component() || c.same(c.u.WithComponent(x, c.u.Void), c.u.WithComponent(y, c.u.Void)):
		return x
	case x == x.Component() || isSingle(x):
		return y
	case isSingle(y):
		return x
	}
	return nil
}

// commonScalar prefers a generic scalar to a known one, a float to an integer, the wider to the
// narrower and unsigned to signed.
func (c *checker) commonScalar(x, y *slang.Type) *slang.Type {
	rank := func(t *slang.Type) int {
		switch kind := t.Atomic; {
		case t.Kind != slang.Scalar:
			return 1000
		case kind.IsFloat():
			return 100 + kind.Bits()
		case kind.IsUnsigned():
			return 1 + kind.Bits()
		}
		return t.Atomic.Bits()
	}
	switch {
	case !c.isScalar(x) || !c.isScalar(y) || isAbstract(x) && isAbstract(y) && !c.same(x, y):
		return nil
	case rank(y) > rank(x):
		return y
	}
	return x
}
