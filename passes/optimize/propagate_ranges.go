package optimize

// The propagate-ranges pass uses known bits and value ranges. It decides comparisons, removes masks
// and clamps that change nothing, and chooses the cheaper of an operation's signed and unsigned forms.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func PropagateRanges(c *rewrite.Context, f *ir.Inst) {
	var ranges rewrite.Ranges
	for inst := range f.Insts() {
		if !isRangeSensitive(inst) {
			continue
		}
		if value := foldByRange(&ranges, inst); value != nil {
			c.Remark(inst.Pos, "the ranges of its operands decide this %s", inst.Op)
			inst.Replace(value)
		} else if op := chooseSignedness(&ranges, inst); op != inst.Op {
			c.Remark(inst.Pos, "%s became %s, since no operand is negative", inst.Op, op)
			inst.Op = op
		}
	}
}

func isRangeSensitive(inst *ir.Inst) bool {
	op := inst.Op
	return (op.IsComparison() || op.IsDivision() || op.IsOneOf(ir.And, ir.SShr, ir.UShr, ir.Abs, ir.UToF, ir.SMin, ir.SMax, ir.UMin, ir.UMax)) &&
		inst.Arg(0).Type().IsInteger()
}

// foldByRange returns the constant or the operand that inst is equal to, or nil.
func foldByRange(ranges *rewrite.Ranges, inst *ir.Inst) *ir.Inst {
	m, op, first, last := inst.Module(), inst.Op, inst.Arg(0), inst.Arg(inst.NumArgs()-1)
	x, y := ranges.GetOperand(inst, 0), ranges.GetOperand(inst, inst.NumArgs()-1)
	if inst.Type().IsInteger() && !op.IsDivision() {
		if r := ranges.Get(inst); r.Min == r.Max {
			return m.Const(inst.Type(), uint64(r.Min))
		}
	}
	if op.IsOneOf(ir.ULt, ir.ULe, ir.UMin, ir.UMax, ir.URem) && (!x.IsNonNegative() || !y.IsNonNegative()) {
		return nil
	}
	isLess, isAtMost := op == ir.SLt || op == ir.ULt, op == ir.SLe || op == ir.ULe
	isMin, isMax, areDisjoint := op == ir.SMin || op == ir.UMin, op == ir.SMax || op == ir.UMax, x.Max < y.Min || y.Max < x.Min
	switch {
	case isLess && x.Max < y.Min, isAtMost && x.Max <= y.Min, op == ir.Ne && areDisjoint:
		return m.Ones(inst.Type())
	case isLess && x.Min >= y.Max, isAtMost && x.Min > y.Max, op == ir.Eq && areDisjoint:
		return m.Zero(inst.Type())
	case isMin && x.Max <= y.Min, isMax && x.Min >= y.Max, op == ir.Abs && x.IsNonNegative(), op == ir.URem && x.Max < y.Min,
		op == ir.And && last.IsSplatConst() && ^x.Zeros&^last.Bits == 0:
		return first
	case isMin && y.Max <= x.Min, isMax && y.Min >= x.Max:
		return last
	}
	return nil
}

// chooseSignedness returns the operation that gives inst's result most cheaply. x86 compares and
// converts only signed lanes, and an unsigned division needs no correction for the sign.
func chooseSignedness(ranges *rewrite.Ranges, inst *ir.Inst) ir.Op {
	op := inst.Op
	switch {
	case op == ir.SDiv:
		op = ir.UDiv
	case op == ir.SRem:
		op = ir.URem
	case op == ir.UToF:
		op = ir.SToF
	case op == ir.ULt && inst.HasLanes():
		op = ir.SLt
	case op == ir.ULe && inst.HasLanes():
		op = ir.SLe
	case op == ir.SShr && inst.HasLanes() && inst.Type().Width() == 64:
		op = ir.UShr
	}
	if op == inst.Op || op.IsDivision() && inst.HasLanes() || // lanes are divided as signed floats
		!ranges.Get(inst.Arg(0)).IsNonNegative() || !ranges.Get(inst.Arg(inst.NumArgs()-1)).IsNonNegative() {
		return inst.Op
	}
	return op
}
