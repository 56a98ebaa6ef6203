package rewrite

// This file lowers typed operations, which depend on the signs of their types, to signless ones.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// LowerScalar emits a typed operation on signless scalars, whose per-thread types are given. One
// that needs the math library stays as it is.
func LowerScalar(b *ir.Builder, typed ir.Op, result *ir.Inst, types, args []*ir.Inst) *ir.Inst {
	t, i32 := types[0], b.Type(ir.I32)
	switch op, isSwapped := typed.Lower(t.IsFloat(), t.IsInteger()); {
	case typed == ir.Convert:
		return ConvertScalar(b, args[0], t, result)
	case typed == ir.Select:
		return b.Select(args[0], args[1], args[2])
	case typed == ir.Fma && !t.IsFloat():
		return b.Apply(ir.Add, b.Apply(ir.Mul, args[0], args[1]), args[2])
	case op == ir.Invalid && !t.IsFloat(): // such as the floor of an integer
		return args[0]
	case op == ir.Invalid:
		return b.Emit(typed, t, args...)
	case t.IsBool() && !op.Accepts(t):
		// Bools count as 0 and 1.
		wide := MapSlice(args, func(x *ir.Inst) *ir.Inst { return b.Resize(ir.ZExt, i32, x) })
		value := LowerScalar(b, typed, i32, slices.Repeat([]*ir.Inst{i32}, len(args)), wide)
		return ConvertScalar(b, value, value.Type(), result)
	case isSwapped:
		return b.Compare(op, args[1], args[0])
	case op.IsComparison():
		return b.Compare(op, args[0], args[1])
	case op == ir.Min || op == ir.Max:
		return buildMinMaxNum(b, op, args[0], args[1])
	case op.IsShift() && args[1].Op == ir.Const && args[1].Bits >= uint64(t.Width()):
		// A constant count is not taken modulo the width: every bit is shifted out.
		return b.Apply(op, b.Apply(op, args[0], b.Int32(t.Width()-1)), b.Int32(1))
	case op.IsShift():
		return b.Apply(op, args[0], b.Resize(ir.ZExt, i32, args[1]))
	case op.IsDivision():
		return divideSafely(b, op, args[0], args[1])
	case op.CountsBits():
		return b.Resize(ir.ZExt, SignlessScalarType(result), countBits(b, op, args[0]))
	default:
		return b.Apply(op, args...)
	}
}

// buildMinMaxNum is a Min or Max that gives the other operand where one is NaN. The lanewise operation
// gives its second.
func buildMinMaxNum(b *ir.Builder, op ir.Op, x, y *ir.Inst) *ir.Inst {
	if x.Op == ir.Const {
		x, y = y, x // so that the test folds away
	}
	return b.Select(b.Compare(ir.Eq, y, y), b.Apply(op, x, y), x)
}

// divideSafely never traps: where a division would, it divides by one.
func divideSafely(b *ir.Builder, op ir.Op, x, y *ir.Inst) *ir.Inst {
	t := x.Type()
	if y.Op == ir.Const && !y.IsZero() && !y.IsOnes() {
		return b.Apply(op, x, y)
	}
	traps := b.Compare(ir.Eq, y, b.Zero(t))
	if op == ir.SDiv {
		overflows := b.Apply(ir.And, b.Compare(ir.Eq, y, b.Ones(t)), b.Compare(ir.Eq, x, b.Const(t, 1<<(t.Width()-1))))
		traps = b.Apply(ir.Or, traps, overflows)
	}
	return b.Apply(op, x, b.Select(traps, b.Int(t, 1), y))
}

func countBits(b *ir.Builder, op ir.Op, x *ir.Inst) *ir.Inst {
	width := x.Type().Width()
	if width >= 32 {
		return b.Apply(op, x)
	}
	count := b.Apply(op, b.Convert(ir.ZExt, b.Type(ir.I32), x))
	if op == ir.Clz {
		return b.Apply(ir.Sub, count, b.Int32(32-width))
	}
	return b.Apply(ir.UMin, count, b.Int32(width))
}

// ConvertScalar converts the signless scalar x between two per-thread types.
func ConvertScalar(b *ir.Builder, x, from, to *ir.Inst) *ir.Inst {
	return b.ConvertNumber(x, from.IsInteger(), SignlessScalarType(to), to.IsInteger())
}
