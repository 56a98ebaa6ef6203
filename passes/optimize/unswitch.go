package optimize

// The unswitch pass is loop unswitching. A branch on a loop-invariant condition moves out of its
// loop, which is copied so that each arm has a version with no test in it.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxUnswitchedSize bounds the instructions of one loop, and maxUnswitchedTotal those of a module's.
	maxUnswitchedSize  = 150
	maxUnswitchedTotal = 1500
)

func Unswitch(c *rewrite.Context) {
	budget := maxUnswitchedTotal
	for f := range c.Module.Funcs() {
		s := analysis.GetStructure(f)
		changed := false
		for _, loop := range rewrite.FindInnermostLoops(s) {
			size := rewrite.CountInstructions(s.BlocksIn(loop))
			if size > min(maxUnswitchedSize, budget) {
				continue
			}
			if branch := findInvariantBranch(s, loop); branch != nil {
				c.Remark(branch.Pos, "moved this loop-invariant branch out of its loop, which now has two versions")
				unswitchLoop(s, loop, branch)
				budget, changed = budget-size, true
			}
		}
		if changed {
			CleanUp(c, f)
		}
	}
}

// findInvariantBranch returns an If in loop, or a choice between vectors, whose condition is invariant.
func findInvariantBranch(s *analysis.Structure, loop *analysis.Construct) *ir.Inst {
	var found *ir.Inst
	for _, block := range s.BlocksIn(loop) {
		for inst := range block.Children() {
			if inst.Op == ir.Barrier || inst.Op == ir.Call && !analysis.IsPure(inst) {
				return nil // the call costs far more than the branch
			}
			if found != nil || inst.Op != ir.If && (inst.Op != ir.Select || !inst.HasLanes() || inst.Arg(0).HasLanes()) {
				continue
			}
			// A test for an empty mask is nearly always true, and would be wasted as the one that moves.
			condition := inst.Arg(getConditionIndex(inst))
			if condition.Op != ir.Any && condition.Parent() != nil && (!s.Contains(loop, condition.Parent()) || condition.Op.IsComparison() && isInvariant(s, loop, condition)) {
				found = inst
			}
		}
	}
	return found
}

// getConditionIndex returns which operand of an If or a Select is its condition.
func getConditionIndex(inst *ir.Inst) int {
	if inst.Op == ir.If {
		return 1
	}
	return 0
}

func unswitchLoop(s *analysis.Structure, loop *analysis.Construct, branch *ir.Inst) {
	entry, blocks, condition := loop.HeaderTerminator, s.BlocksIn(loop), branch.Arg(getConditionIndex(branch))
	if s.Contains(loop, condition.Parent()) {
		condition.MoveBefore(entry)
	}
	demoteLiveOut(s, loop)
	b, merge := ir.Before(entry), entry.Merge()
	arms := []*ir.Inst{b.NewBlock("then"), b.NewBlock("else")}
	b.Do(ir.If, merge, condition, arms[0], arms[1])
	for n, value := range []*ir.Inst{b.Ones(condition.Type()), b.Zero(condition.Type())} {
		copies := ir.Mapping{merge: rewrite.NewForwardingBlock(merge), condition: value}.CloneAll(append([]*ir.Inst{entry}, blocks...))
		arms[n].Append(copies[0])
		for _, block := range copies[1:] {
			merge.Parent().Append(block)
		}
	}
	entry.Delete()
	for _, block := range blocks {
		block.Delete()
	}
}
