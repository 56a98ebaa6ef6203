package rewrite

// This file computes the values of instructions on constants.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// FoldConstant returns the value of a lanewise instruction whose operands are all constants.
func FoldConstant(inst *ir.Inst) *ir.Inst {
	if !inst.IsLanewise() {
		return nil
	}
	splat := true
	for n := range inst.NumArgs() {
		if inst.Arg(n).Op != ir.Const {
			return nil
		}
		splat = splat && inst.Arg(n).IsSplatConst()
	}
	m, t, defined := inst.Module(), inst.Type(), true
	lane := func(lane int) uint64 {
		var args [3]uint64
		for n := range inst.NumArgs() {
			args[n] = inst.Arg(n).Lane(lane)
		}
		bits, ok := ir.Evaluate(inst.Op, t.Element().Op, inst.Arg(0).Type().Element().Op, args[0], args[1], args[2])
		defined = defined && ok
		return bits
	}
	var value *ir.Inst
	if splat {
		value = m.Const(t, lane(0))
	} else {
		value = m.ConstLanes(t, lane)
	}
	if !defined {
		return nil
	}
	return value
}

// FoldTyped returns the value of a typed operation or a ConstExpr on scalar constants, or nil.
func FoldTyped(inst *ir.Inst) *ir.Inst {
	op := inst.AppliedOp()
	if !op.IsTyped() || inst.Arg(0).Op != ir.Const {
		return nil
	}
	m, operands := inst.Module(), inst.Args()
	if inst.Type() == nil || !IsScalar(inst.Type()) ||
		slices.ContainsFunc(operands, func(operand *ir.Inst) bool { return operand.Op != ir.Const }) {
		return nil
	}
	scratch := m.New(ir.Block, nil)
	defer scratch.Delete()
	b := ir.AtEnd(scratch)
	b.Simplify = FoldConstant
	args := MapSlice(operands, func(c *ir.Inst) *ir.Inst { return m.Const(SignlessScalarType(c.Type()), c.Bits) })
	value := LowerScalar(b, op, inst.Type(), MapSlice(operands, (*ir.Inst).Type), args)
	if value.Op != ir.Const || inst.Type().Op == ir.PointerTo {
		return nil
	}
	return m.Const(inst.Type(), value.Bits)
}

// EvaluateConstExpr returns the value of a ConstExpr on resolved operands, or x if it has none yet.
// The size of a type that contains an interface value has to wait until sizes are known.
func EvaluateConstExpr(x *ir.Inst, sizesKnown bool) *ir.Inst {
	m, args := x.Module(), x.Args()
	truth := func(isTrue bool) *ir.Inst {
		if isTrue {
			return m.Ones(x.Type())
		}
		return m.Zero(x.Type())
	}
	switch op := x.AppliedOp(); op {
	case ir.SameType:
		return truth(args[0] == args[1])
	case ir.HasWitness:
		return truth(args[0].Op != ir.Poison)
	case ir.CountOf:
		return m.Int(x.Type(), analysis.PartCount(args[0]))
	case ir.Concat:
		return m.TupleType(slices.Concat(MapSlice(args, (*ir.Inst).Args)...)...)
	case ir.Slice:
		end := min(int(args[2].Bits), args[0].NumArgs())
		return m.TupleType(args[0].Args()[min(int(args[1].Bits), end):end]...)
	case ir.SizeOf, ir.AlignOf:
		if !sizesKnown && FindContainedType(args[0], isOfUnknownSize) != nil {
			return x
		}
		l := analysis.NewLayout(m)
		stored := l.Pointee(m.Compound(ir.PointerTo, args[0], args[len(args)-1]))
		if op == ir.AlignOf {
			return m.Int(x.Type(), int(l.OfStored(stored).Align))
		}
		return m.Int(x.Type(), l.SizeOf(stored))
	}
	if value := FoldTyped(x); value != nil {
		return value
	}
	return x
}

func isOfUnknownSize(t *ir.Inst) bool { return t.Op == ir.Interface || t.Op == ir.Lookup }

// EvaluateLate evaluates a ConstExpr that had to wait for the sizes of interfaces.
func EvaluateLate(x *ir.Inst) *ir.Inst {
	if x.Op != ir.ConstExpr {
		return x
	}
	return EvaluateConstExpr(x.Rebuild(EvaluateLate), true)
}
