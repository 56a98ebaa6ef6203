package optimize

// The flatten pass runs the arms of a short If unconditionally. The mask pass tests before each
// arm whether any lane takes it; for a few instructions, that test and a mispredicted branch cost
// more than they save.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// The most that the arms of a flattened If may cost together, in about one cycle a vector.
const (
	maxMaskedArmCost  = 24
	maxThreadArmCost  = 8 // in per-thread code, where the condition may or may not turn out to vary
	maxUniformArmCost = 2
)

func Flatten(_ *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, c := range slices.Backward(s.Constructs) {
		if c.HeaderTerminator.Op == ir.If && !c.HeaderTerminator.Has(ir.Coherent) {
			flattenIf(c.HeaderTerminator)
		}
	}
	JoinBlocks(analysis.SortBlocks(f))
}

// A speculatableArm is an arm with no branches in it.
type speculatableArm struct {
	insts []*ir.Inst
	exit  *ir.Inst
	cost  int
}

// findSpeculatableArm returns the arm that starts at block, if it can run when it was not going to.
// guard is a mask known to be empty then, or nil.
func findSpeculatableArm(block, merge, guard *ir.Inst) (speculatableArm, bool) {
	var arm speculatableArm
	for inst := block.First(); arm.cost <= maxMaskedArmCost; {
		switch {
		case inst.Op == ir.Br && inst.Target() == merge:
			arm.exit = inst
			return arm, true
		case inst.Op == ir.Br && inst.Target().OnlyUser() == inst:
			inst = inst.Target().First() // what is left of an inner If
			continue
		case inst.Op == ir.MaskedLoad && guard != nil && implies(inst.Arg(1), guard):
		case !analysis.CanSpeculate(inst):
			return arm, false
		}
		arm.insts = append(arm.insts, inst)
		arm.cost += getSpeculationCost(inst)
		inst = inst.Next()
	}
	return arm, false
}

func getSpeculationCost(inst *ir.Inst) int {
	switch {
	case inst.NeedsLowering():
		return maxMaskedArmCost
	case inst.Op == ir.Div || inst.Op == ir.Sqrt:
		return 16
	case inst.Op == ir.MaskedLoad:
		return 6
	case inst.Op.IsDivision(), inst.Op.IsShift() && inst.Arg(1).HasLanes():
		return 12
	case inst.Op == ir.Not || inst.Op == ir.Bitcast || inst.Op == ir.Splat:
		return 0
	}
	return 1
}

func flattenIf(branch *ir.Inst) {
	condition, merge := branch.Condition(), branch.Merge()
	var guard *ir.Inst
	limit := maxUniformArmCost
	if condition.Op == ir.Any {
		guard, limit = condition.Arg(0), maxMaskedArmCost
	} else if branch.Module().PerThread {
		limit = maxThreadArmCost
	}
	then, thenOK := findSpeculatableArm(branch.Arg(2), merge, guard)
	otherwise, otherwiseOK := findSpeculatableArm(branch.Arg(3), merge, nil)
	if !thenOK || !otherwiseOK || then.cost+otherwise.cost > limit {
		return
	}
	b := ir.Before(branch)
	for _, inst := range slices.Concat(then.insts, otherwise.insts) {
		b.Insert(inst)
	}
	known := evaluateWithEmptyMask(guard, then.insts)
	for n, param := range merge.Params() {
		value, skipped := then.exit.JumpArg(n), otherwise.exit.JumpArg(n)
		if known.Get(value) != skipped && skipped.Op != ir.Poison {
			value = b.Select(condition, value, skipped)
		}
		param.Replace(value)
	}
	then.exit.Op, otherwise.exit.Op = ir.Unreachable, ir.Unreachable
	then.exit.SetArgs()
	otherwise.exit.SetArgs()
	rewrite.ReplaceByJump(branch, merge)
}

// evaluateWithEmptyMask says what insts come to when no lane of guard is on. An arm that only blends
// its results in gives back the old values then, and needs no select around it.
func evaluateWithEmptyMask(guard *ir.Inst, insts []*ir.Inst) ir.Mapping {
	if guard == nil {
		return nil
	}
	m := guard.Module()
	known := ir.Mapping{guard: m.Zero(guard.Type())}
	if guard.Op == ir.Not {
		known[guard.Arg(0)] = m.Ones(guard.Type())
	}
	isEmpty := func(value *ir.Inst) bool { return known.Get(value).IsZero() }
	for _, inst := range insts {
		switch op := inst.Op; {
		case op == ir.Select && isEmpty(inst.Arg(0)):
			known[inst] = known.Get(inst.Arg(2))
		case op == ir.Select && known.Get(inst.Arg(0)).IsOnes():
			known[inst] = known.Get(inst.Arg(1))
		case (op == ir.Any || op == ir.SExt || op == ir.And) && slices.ContainsFunc(inst.Args(), isEmpty):
			known[inst] = m.Zero(inst.Type())
		case (op == ir.Or || op == ir.Add || op == ir.Sub) && !inst.Type().IsFloat() && isEmpty(inst.Arg(1)):
			known[inst] = known.Get(inst.Arg(0))
		case op == ir.Not && known.Get(inst.Arg(0)).IsOnes():
			known[inst] = m.Zero(inst.Type())
		case op == ir.Not && isEmpty(inst.Arg(0)):
			known[inst] = m.Ones(inst.Type())
		case op == ir.And && known.Get(inst.Arg(1)).IsOnes():
			known[inst] = known.Get(inst.Arg(0))
		case op == ir.And && known.Get(inst.Arg(0)).IsOnes(), op == ir.Or && isEmpty(inst.Arg(0)):
			known[inst] = known.Get(inst.Arg(1))
		}
	}
	return known
}
