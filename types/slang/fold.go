// This file makes constants, and simplifies the operations on them.

package slang

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// An Enumeration is the Decl of an Enum.
type Enumeration interface {
	// Representation returns the scalar type that represents the enum's values.
	Representation() *Type
}

// Representation returns the scalar kind of a scalar or an enum, and otherwise types.Invalid.
func (t *Term) Representation() types.Kind {
	if t.Kind == Enum {
		return t.Decl.(Enumeration).Representation().Atomic
	}
	return t.Atomic
}

// Integer returns the constant of an integer, bool or enum type that has the low bits of n.
func (u *Universe) Integer(t *Type, n uint64) *Term {
	kind := t.Representation()
	unusedBitCount := 64 - kind.Bits()
	switch {
	case kind == types.Bool:
		return u.Constant(t, min(n, 1))
	case kind.IsSigned():
		return u.Constant(t, uint64(int64(n<<unusedBitCount)>>unusedBitCount))
	}
	return u.Constant(t, n<<unusedBitCount>>unusedBitCount)
}

// Operate returns the result, of type t, of one of the IR's constant expressions: a Constant if it
// can be worked out, and otherwise an Operation.
func (u *Universe) Operate(op ir.Op, t *Type, args ...*Term) *Term {
	if result := u.simplify(op, t, args); result != nil {
		return result
	}
	return u.intern(Term{Kind: Operation, Op: op, Type: t, Args: args})
}

func (u *Universe) simplify(op ir.Op, t *Type, args []*Term) *Term {
	x, y := args[0], args[len(args)-1]
	switch {
	case op == ir.Concat:
		return u.Concat(args...)
	case op == ir.Slice:
		return u.slice(x, args[1], y)
	case op == ir.CountOf && x.IsPack():
		return u.Count(x)
	case op == ir.SameType && (x == y || !x.open && !y.open && x.Kind != y.Kind):
		return u.BoolConstant(x == y)
	case op == ir.HasWitness && (x.Kind == Conformance || x.Kind == NoWitness):
		return u.BoolConstant(x.Kind == Conformance)
	case (op == ir.SizeOf || op == ir.AlignOf) && x.Kind == Scalar && x != u.Bool:
		return u.Integer(t, uint64(x.Atomic.Bits()/8))
	case op == ir.Convert && x.Type == t:
		return x
	case x.Kind != Constant:
		return nil
	case op == ir.Select && x.Bits != 0:
		return args[1]
	case op == ir.Select:
		return y
	case y.Kind != Constant || t.Representation() == types.Invalid || x.Type.Representation() == types.Invalid:
		return nil
	}
	return u.Fold(op, t, x, y)
}
