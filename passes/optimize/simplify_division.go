package optimize

// This file replaces integer division by a constant with shifts and multiplications.

import (
	"math/bits"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// divideByConstant returns nil where the division is better left as it is.
func divideByConstant(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	x, divisor := inst.Arg(0), inst.Arg(1)
	signed := inst.Op == ir.SDiv || inst.Op == ir.SRem
	isRemainder := inst.Op == ir.SRem || inst.Op == ir.URem
	if divisor.IsZero() || signed && divisor.Signed() < 0 {
		return nil
	}
	if signed && isNonNegative(x) {
		signed = false
	}
	var quotient *ir.Inst
	switch t := x.Type(); {
	case divisor.IsInt(1):
		quotient = x
	case isPowerOfTwo(divisor) && !signed && isRemainder:
		return b.Apply(ir.And, x, b.Const(t, divisor.Bits-1))
	case isPowerOfTwo(divisor) && !signed:
		quotient = b.Apply(ir.UShr, x, b.Int32(rewrite.Log2(divisor)))
	case isPowerOfTwo(divisor):
		// A negative number needs divisor-1 added for the shift to round towards zero.
		bias := b.Apply(ir.UShr, b.Apply(ir.SShr, x, b.Int32(t.Width()-1)), b.Int32(t.Width()-rewrite.Log2(divisor)))
		quotient = b.Apply(ir.SShr, b.Apply(ir.Add, x, bias), b.Int32(rewrite.Log2(divisor)))
	case !x.HasLanes() || t.Width() == 64:
		return nil
	default:
		extend := ir.ZExt
		if signed {
			extend = ir.SExt
		}
		wide := divideByMultiplying(b, b.Resize(extend, b.Type(ir.I32), x), divisor.Bits, signed)
		quotient = b.Resize(extend, t.Element(), wide)
	}
	if isRemainder {
		return b.Apply(ir.Sub, x, b.Apply(ir.Mul, quotient, divisor))
	}
	return quotient
}

// divideByMultiplying divides 32-bit lanes by a constant that is no power of two, using the
// fixed-point reciprocal of Granlund and Montgomery.
func divideByMultiplying(b *ir.Builder, x *ir.Inst, divisor uint64, signed bool) *ir.Inst {
	t, length := x.Type(), bits.Len64(divisor)
	shift := b.Int32(length - 1)
	if signed {
		high := b.Apply(ir.SMulHigh, x, b.Const(t, 1<<(31+length)/divisor+1))
		floor := b.Apply(ir.SShr, b.Apply(ir.Add, high, x), shift)
		return b.Apply(ir.Add, floor, b.Apply(ir.UShr, x, b.Int32(31)))
	}
	high := b.Apply(ir.UMulHigh, x, b.Const(t, (1<<length-divisor)<<32/divisor+1))
	half := b.Apply(ir.UShr, b.Apply(ir.Sub, x, high), b.Int32(1))
	return b.Apply(ir.UShr, b.Apply(ir.Add, half, high), shift)
}

// isNonNegative reports whether the top bit of an integer is known to be clear.
func isNonNegative(x *ir.Inst) bool {
	switch x.Op {
	case ir.ZExt:
		return true
	case ir.UShr:
		return x.Arg(1).IsSplatConst() && x.Arg(1).Bits%uint64(x.Type().Width()) != 0
	case ir.And:
		return x.Arg(1).IsSplatConst() && x.Arg(1).Signed() >= 0
	}
	return false
}
