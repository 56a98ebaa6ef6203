package gang

// This file lowers typed arithmetic to one signless operation for each element.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func (s *scalarizer) lowerTyped(inst *ir.Inst) []*ir.Inst {
	operands := inst.Args()
	switch {
	case inst.Op == ir.Select:
		return s.choose(operands[0], operands[1], operands[2])
	case inst.Op == ir.Convert && rewrite.SignlessScalarType(operands[0].Type()) == rewrite.SignlessScalarType(inst.Type()):
		return append(slices.Clone(s.valueOf(operands[0])), s.Int32(0))[:len(s.loweredTypes(inst.Type()))]
	case operands[0].Type().Op == ir.PointerTo || inst.Type().Op == ir.PointerTo:
		return s.lowerPointerOperation(inst)
	}
	types := rewrite.MapSlice(operands, func(operand *ir.Inst) *ir.Inst { return rewrite.ScalarIn(operand.Type()) })
	return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst {
		return rewrite.LowerScalar(s.Builder, inst.Op, rewrite.ScalarIn(inst.Type()), types, args)
	}, rewrite.MapSlice(operands, s.valueOf)...)
}

// lowerPointerOperation converts or compares pointers. They convert as u64s, and compare by address.
func (s *scalarizer) lowerPointerOperation(inst *ir.Inst) []*ir.Inst {
	operands, to := inst.Args(), inst.Type()
	i32, i64, u64 := s.Type(ir.I32), s.Type(ir.I64), s.Type(ir.U64)
	x := s.valueOf(operands[0])
	switch {
	case to.Op == ir.PointerTo:
		bits := rewrite.ConvertScalar(s.Builder, x[0], operands[0].Type(), u64)
		return []*ir.Inst{rewrite.ConvertScalar(s.Builder, bits, u64, to), s.Convert(ir.Narrow, i32, s.Apply(ir.UShr, bits, s.Int32(32)))}
	case inst.Op == ir.Convert && to.Width() == 64:
		high := s.Apply(ir.Shl, s.Convert(ir.ZExt, i64, x[1]), s.Int32(32))
		return []*ir.Inst{rewrite.ConvertScalar(s.Builder, s.Apply(ir.Or, rewrite.ConvertScalar(s.Builder, x[0], u64, u64), high), u64, to)}
	}
	addresses := rewrite.MapSlice(operands, func(operand *ir.Inst) *ir.Inst { return s.valueOf(operand)[0] })
	return []*ir.Inst{rewrite.LowerScalar(s.Builder, inst.Op, to, rewrite.MapSlice(operands, (*ir.Inst).Type), addresses)}
}
