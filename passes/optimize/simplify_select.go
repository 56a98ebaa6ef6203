package optimize

// This file has the rewrites of selects that are more than a rule.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// flipSign negates the lanes of the float x where condition is true.
func flipSign(b *ir.Builder, x, condition *ir.Inst) *ir.Inst {
	width := x.Type().Width()
	bits := b.Convert(ir.Bitcast, b.IntType(width), x)
	sign := b.Const(bits.Type(), 1<<(width-1))
	test, whenSet := condition, false
	if test.Op == ir.Not {
		test, whenSet = test.Arg(0), true
	}
	if test.Op != ir.Eq || !test.Arg(1).IsZero() || test.Arg(0).Type() != bits.Type() ||
		!rewrite.WithConst(test.Arg(0), ir.And) || !isPowerOfTwo(test.Arg(0).Arg(1)) {
		return b.Convert(ir.Bitcast, x.Type().Element(), b.Apply(ir.Xor, bits, b.Select(condition, sign, b.Zero(sign.Type()))))
	}
	// The condition is one bit of an integer, which can be shifted to where the sign is.
	moved := b.Apply(ir.Shl, test.Arg(0).Arg(0), b.Int32(width-1-rewrite.Log2(test.Arg(0).Arg(1))))
	if !whenSet {
		moved = b.Apply(ir.Not, moved)
	}
	return b.Convert(ir.Bitcast, x.Type().Element(), b.Apply(ir.Xor, bits, b.Apply(ir.And, moved, sign)))
}

func areComplements(x, y *ir.Inst) bool {
	return x.Op == ir.Not && x.Arg(0) == y || y.Op == ir.Not && y.Arg(0) == x
}

// implies reports whether each bit that is set in x is known to be set in y.
func implies(x, y *ir.Inst) bool {
	return x == y || x.Op == ir.And && (x.Arg(0) == y || x.Arg(1) == y) || y.Op == ir.Or && (y.Arg(0) == x || y.Arg(1) == x)
}

// areComplementaryMasks reports whether x and y are one mask with a condition and with its opposite.
func areComplementaryMasks(x, y *ir.Inst) bool {
	return x.Op == ir.And && y.Op == ir.And && x.Arg(0) == y.Arg(0) && areComplements(x.Arg(1), y.Arg(1))
}

// bypassBlends changes value, which matters only in the lanes of mask, to bypass the blends
// that those lanes have no part in. An else arm then need not wait for the arm before it.
func bypassBlends(value, mask *ir.Inst, depth int) {
	const maxDepth = 4
	if depth == maxDepth || value.OnlyUser() == nil || !value.IsLanewise() || value.Op.IsDivision() {
		return
	}
	for n := range value.NumArgs() {
		switch arg := value.Arg(n); {
		case !arg.HasLanes():
		case arg.Op == ir.Select && (areComplements(mask, arg.Arg(0)) || areComplementaryMasks(mask, arg.Arg(0))):
			value.SetArg(n, arg.Arg(2))
		case arg.Op == ir.Select && implies(mask, arg.Arg(0)):
			value.SetArg(n, arg.Arg(1))
		default:
			bypassBlends(arg, mask, depth+1)
		}
	}
}
