package autodiff

// This file is forward mode. Control flow stays as it is, and beside each active instruction goes
// one that computes its shadow.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type forwardSweep struct {
	*activity
	*ir.Builder
}

func differentiateForwards(a *activity) {
	s := forwardSweep{a, ir.AtEnd(a.f.First())}
	insts := slices.Collect(a.f.Insts())
	for _, inst := range insts {
		if inst.Op == ir.Param && a.active[inst] && !isFuncParam(inst) {
			a.shadows[inst] = inst.Parent().AddParam(inst.Type(), shadowName(inst))
		}
	}
	for _, inst := range insts {
		if inst.Op != ir.Param {
			s.SetBefore(inst)
			s.visit(inst)
		}
	}
}

// shadow returns that of any value.
func (s forwardSweep) shadow(value *ir.Inst) *ir.Inst {
	if s.active[value] {
		return s.shadows[value]
	}
	return s.ZeroValue(value.Type())
}

func (s forwardSweep) visit(inst *ir.Inst) {
	switch inst.Op {
	case ir.Br, ir.Loop:
		for n, param := range inst.Target().Params() {
			if s.active[param] {
				inst.AppendArgs(s.shadow(inst.JumpArg(n)))
			}
		}
	case ir.Return:
		if s.resultShadow != nil {
			s.Store(s.resultShadow, s.shadow(inst.Arg(0)))
		}
	case ir.Store:
		if s.active[inst.Arg(0)] {
			s.Store(s.shadow(inst.Arg(0)), s.shadow(inst.Arg(1)))
		}
	case ir.Call:
		s.call(inst)
	default:
		if s.active[inst] {
			s.before(inst.Next())
			s.shadows[inst] = s.compute(inst)
			rewrite.NameIfUnnamed(s.shadows[inst], shadowName(inst))
		}
	}
}

// before moves the builder, and keeps its source position.
func (s forwardSweep) before(next *ir.Inst) {
	pos := s.Pos
	s.SetBefore(next)
	s.Pos = pos
}

func itself(value *ir.Inst) *ir.Inst { return value }

func (s forwardSweep) compute(inst *ir.Inst) (shadow *ir.Inst) {
	t, args := inst.Type(), inst.Args()
	switch op := inst.Op; {
	case op == ir.Var:
		return zeroed(s.Builder, inst.Arg(0), "")
	case usesSlopes(inst):
		for n, operand := range args {
			if !s.active[operand] {
				continue
			}
			if term := scaleBySlope(s.Builder, inst, n, s.shadow(operand), itself); shadow == nil {
				shadow = term
			} else {
				shadow = s.Emit(ir.Add, t, shadow, term)
			}
		}
		return shadow
	}
	// The rest only move floats about, and so do the same to their shadows.
	for n, arg := range args {
		isSelector := n == 0 && inst.Op == ir.Select ||
			n == 1 && (inst.Op == ir.Field || inst.Op == ir.Element || rewrite.IsPartAddress(inst))
		if !isSelector {
			args[n] = s.shadow(arg)
		}
	}
	return s.Emit(inst.Op, t, args...)
}

func (s forwardSweep) call(call *ir.Inst) {
	for _, address := range s.overwritten(call) {
		setToZero(s.Builder, s.shadow(address))
	}
	if !s.derived[call] {
		return
	}
	callee, requested := s.calleeOf(call)
	for n, arg := range call.Args()[1:] {
		switch t := arg.Type(); {
		case !requested.has(n):
		case refersToMemory(t):
			call.AppendArgs(s.shadowValue(s.Builder, arg, itself))
		case t.Op == ir.PointerTo && !s.active[arg]:
			call.AppendArgs(zeroed(s.Builder, t.Arg(0), ""))
		default:
			call.AppendArgs(s.shadow(arg))
		}
	}
	call.SetArg(0, callee)
	if requested.hasResult() {
		result := s.Local(call.Type(), shadowName(call))
		call.AppendArgs(result)
		s.before(call.Next())
		s.shadows[call] = s.LoadVar(result)
	}
}
