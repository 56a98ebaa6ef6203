package shading

// This file keeps WGSL from evaluating an operation on constants or overrides. It rejects overflows,
// infinities and reversed bounds there, even in code that never runs.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// hideConstants replaces, with a runtime value, an operand that would have inst evaluated early.
func (p *printer) hideConstants(inst *ir.Inst, operands []*ir.Inst) {
	if !p.language.evaluatesConstants || len(operands) == 0 {
		return
	}
	isConstant := func(x *ir.Inst) bool { return x.Op.IsInterned() || p.values[x].isConstant }
	kind, hidden := inst.IntrinsicKind(), 0
	switch {
	case kind == intrinsic.ReadLane && (operands[1].Op != ir.Const || operands[1].Bits >= maxWGSLSubgroupSize):
		hidden = 1
	case inst.Op == ir.Intrinsic && !isArithmetic(kind):
		return
	case kind == intrinsic.Clamp && isConstant(operands[1]) && isConstant(operands[2]) && !isBelow(operands[1], operands[2]),
		inst.Op.IsOneOf(ir.Div, ir.Rem, ir.ShiftLeft, ir.ShiftRight) && isConstant(operands[1]) && !isLiteral(operands[1]):
		hidden = 1
	case kind == intrinsic.Smoothstep && isConstant(operands[1]) && !isBelow(operands[0], operands[1]):
	case slices.ContainsFunc(operands, func(x *ir.Inst) bool { return !isConstant(x) }):
		return
	}
	if x := operands[hidden]; isConstant(x) {
		operands[hidden] = p.module.New(ir.Param, x.Type()) // it only stands for the name
		p.values[operands[hidden]] = p.bind(p.take(x), x.Type(), "")
	}
}

// isLiteral reports whether x is a number, or a vector filled with one.
func isLiteral(x *ir.Inst) bool {
	return x.Op == ir.Const || x.Op == ir.Fill && x.Arg(0).Op == ir.Const
}

func isBelow(low, high *ir.Inst) bool {
	number := func(x *ir.Inst) float64 {
		if x.Op == ir.Fill {
			x = x.Arg(0)
		}
		if t := x.Type(); t.IsFloat() {
			return ir.FloatValue(t.Op, x.Bits)
		} else if t.IsUnsigned() {
			return float64(x.Bits)
		}
		return float64(x.Signed())
	}
	return isLiteral(low) && isLiteral(high) && number(low) < number(high)
}
