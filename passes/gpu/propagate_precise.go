package gpu

// The propagate-precise pass decorates the backward slice of each precise value: the instructions
// that contribute to it, through variables and calls. It runs before legalization, while the
// declarations exist, and again afterwards, for the instructions that legalization has added.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/source"
)

type preciseSlice struct {
	visited  map[*ir.Inst]bool
	worklist []*ir.Inst
}

// PropagatePrecise is the propagate-precise pass.
func PropagatePrecise(c *rewrite.Context) {
	s := &preciseSlice{visited: map[*ir.Inst]bool{}}
	for _, inst := range slices.AppendSeq(rewrite.AllInsts(c.Module), c.Module.Root.Children()) {
		s.addRoots(inst)
	}
	if len(s.worklist) > 0 && !c.Module.Target.Capabilities().Precise {
		c.Diagnostics.WarnWithIDf(source.UnsupportedPreciseMath, analysis.UserPos(s.worklist[0]), "%s cannot express the modifier \"precise\"; the driver may fuse or reassociate this computation", c.Module.Target.Title())
		return
	}
	for len(s.worklist) > 0 {
		inst := rewrite.Pop(&s.worklist)
		if s.addContributors(inst); inst.IsElementwise() || inst.Op == ir.Intrinsic || inst.Op == ir.Call {
			inst.Decorate(ir.Precise)
		}
	}
}

func (s *preciseSlice) add(values ...*ir.Inst) {
	for _, value := range values {
		if !s.visited[value] && !value.Op.IsInterned() {
			s.visited[value], s.worklist = true, append(s.worklist, value)
		}
	}
}

// addRoots adds inst if it is precise, and any value that it puts in a precise field.
func (s *preciseSlice) addRoots(inst *ir.Inst) {
	switch {
	case inst.Has(ir.Precise), isPreciseByOption(inst):
		s.add(inst)
	case inst.Op == ir.FieldAddress:
		if t := inst.Arg(0).Type().Arg(0); t.Op == ir.Struct && slices.Collect(t.Children())[inst.Arg(1).Bits].Has(ir.Precise) {
			s.addStoredValues(inst)
		}
	case inst.Op == ir.Make && inst.Type().Op == ir.Struct:
		for index, member := range slices.Collect(inst.Type().Children()) {
			if member.Has(ir.Precise) {
				s.add(inst.Arg(index))
			}
		}
	}
}

// addStoredValues adds what is stored at address or inside it, here or by a callee.
func (s *preciseSlice) addStoredValues(address *ir.Inst) {
	for use := range address.Uses() {
		switch user := use.User(); {
		case user.Op == ir.Store && use.Index() == 0:
			s.add(user.Arg(1))
		case rewrite.IsPartAddress(user):
			s.addStoredValues(user)
		case analysis.Callee(user) != nil && use.Index() > 0:
			s.add(analysis.Callee(user).First().Params()[use.Index()-1])
		}
	}
}

func (s *preciseSlice) addContributors(inst *ir.Inst) {
	switch {
	case inst.Op == ir.Func:
		for exit := range inst.Insts() {
			if exit.Op == ir.Return {
				s.add(exit.Args()...)
			}
		}
	case inst.Op == ir.Global:
		if ir.SpaceOf(inst) != ir.UniformSpace && !isBufferGlobal(inst) {
			s.add(inst.Args()[1:]...) // its initializer
			s.addStoredValues(inst)
		}
	case inst.Op == ir.Var:
		s.addStoredValues(inst)
	case isBlockParam(inst):
		s.add(incomingValues(inst)...)
	case inst.Op == ir.Param:
		index := slices.Index(inst.Parent().Params(), inst)
		for _, call := range inst.Func().Users() {
			if analysis.Callee(call) == inst.Func() {
				s.add(call.Arg(index + 1))
			}
		}
		if isPointer(inst) {
			s.addStoredValues(inst)
		}
	case analysis.Callee(inst) != nil && analysis.Callee(inst).Has(ir.Operation):
		s.add(inst.Args()[1:]...) // select-operations replaces the call, and the body is not used
	default:
		s.add(inst.Args()...)
	}
}

// isPreciseByOption reports whether inst is floating-point arithmetic in a module with PreciseMath.
func isPreciseByOption(inst *ir.Inst) bool {
	m := inst.Module()
	return m.Options.PreciseMath && m.Target.Capabilities().Precise && (inst.IsElementwise() || inst.IntrinsicKind().Is(intrinsic.Math)) && ir.ScalarOf(inst.Type()).IsFloat()
}
