// This file builds operations, and works them out at once when their operands are constants.

package check

import (
	"math"

	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// math returns one of the IR's operations, or its result if that is a constant.
func (c *checker) math(pos source.Pos, t *slang.Type, op ir.Op, operands ...Expr) Expr {
	terms, hasFloat := make([]*slang.Term, len(operands)), t.Atomic.IsFloat()
	for i, e := range operands {
		known, ok := e.(*Const)
		if !ok || known.Value.Depth() > maxTermDepth/2 || !isCountable(t) || !isCountable(e.Type()) {
			return &Math{valueAt(pos, t), op, operands}
		}
		terms[i], hasFloat = known.Value, hasFloat || e.Type().Atomic.IsFloat()
	}
	if result := c.u.Operate(op, t, terms...); result.Kind == slang.Constant || !hasFloat {
		return c.known(pos, result)
	}
	return &Math{valueAt(pos, t), op, operands}
}

// isCountable reports whether constants of a type can be computed with.
func isCountable(t *slang.Type) bool { return t.Representation() != types.Invalid }

// fold is the Fold function of the universe of terms.
func (c *checker) fold(op ir.Op, t *slang.Type, x, y *slang.Term) *slang.Term {
	kind := x.Type.Representation()
	switch {
	case op == ir.Convert:
		return c.fromBits(t, constant.Convert(kind, t.Representation(), bitsOf(kind, x)))
	case op == ir.Rem && kind.IsFloat(): // which is no instruction, but a function of the library
		return c.real(t, math.Mod(x.Float(), y.Float()))
	case op.IsShift() && y.Bits >= uint64(kind.Bits()):
		// A constant count is not taken modulo the width: every bit is shifted out.
		if op == ir.ShiftRight && kind.IsSigned() && int64(x.Bits) < 0 {
			return c.u.Integer(t, math.MaxUint64)
		}
		return c.u.Integer(t, 0)
	}
	if bits, ok := constant.Apply(op, kind, bitsOf(kind, x), bitsOf(kind, y)); ok {
		return c.fromBits(t, bits)
	}
	return nil
}

// real returns the constant of a floating-point type that is nearest to x.
func (c *checker) real(t *slang.Type, x float64) *slang.Term {
	return c.fromBits(t, constant.FromFloat(t.Atomic, x))
}

// bitsOf returns a Constant of that kind in the form that package constant takes.
func bitsOf(kind types.Kind, k *slang.Term) uint64 {
	if kind.IsFloat() {
		return constant.FromFloat(kind, k.Float())
	}
	return ir.Truncate(k.Bits, kind.Bits())
}

// fromBits undoes bitsOf.
func (c *checker) fromBits(t *slang.Type, bits uint64) *slang.Term {
	if t.Atomic.IsFloat() {
		return c.u.Constant(t, math.Float64bits(constant.Float(t.Atomic, bits)))
	}
	return c.u.Integer(t, bits)
}
