package optimize

// This file simplifies control flow, and keeps it structured.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// FoldBranch turns a branch whose way is known into a region around that arm.
func FoldBranch(branch *ir.Inst) {
	if !rewrite.IsBranch(branch) {
		return
	}
	condition := branch.Condition()
	if condition.Op != ir.Const && condition.Op != ir.Poison {
		return
	}
	taken := findTakenArm(branch, condition)
	branch.Op = ir.Region
	branch.SetArgs(branch.Merge(), taken)
}

// findTakenArm returns the arm of an If or a Switch that a constant condition selects.
func findTakenArm(branch, condition *ir.Inst) *ir.Inst {
	if branch.Op == ir.Switch {
		_, cases := branch.Cases()
		if n := slices.IndexFunc(cases, func(c ir.Case) bool { return c.Value.Bits == condition.Bits }); n >= 0 {
			return cases[n].Arm
		}
	} else if condition.Bits == 0 {
		return branch.Arg(3)
	}
	return branch.Arg(2)
}

// invertNegatedBranch swaps the arms of an If on a Not, which removes the negation.
func invertNegatedBranch(branch *ir.Inst) {
	if branch.Op == ir.If && branch.Condition().Op == ir.Not {
		branch.SetArgs(branch.Merge(), branch.Condition().Arg(0), branch.Arg(3), branch.Arg(2))
	}
}

// SimplifyControl removes constructs that have no purpose left, and joins blocks that follow one
// another. It reports whether that may have exposed more to simplify.
func SimplifyControl(f *ir.Inst) (changed bool) {
	s := PruneBlocks(f)
	dissolved := map[*analysis.Construct]bool{}
	for _, c := range slices.Backward(s.Constructs) {
		headerTerminator := c.HeaderTerminator
		if c.IsLoop() && c.Latch() == nil {
			changed = changed || headerTerminator.Target().First().Op == ir.Param
			inlineParams(headerTerminator)
			headerTerminator.Op = ir.Region
		}
		switch {
		case headerTerminator.Op == ir.Region && hasNoEarlyExit(s, c, dissolved):
			dissolved[c] = true
			rewrite.ReplaceByJump(headerTerminator, headerTerminator.Target())
		case headerTerminator.Op == ir.If && !headerTerminator.Condition().HasLanes() && hasIdenticalArms(headerTerminator):
			dissolved[c], changed = true, true
			arms := headerTerminator.Successors()
			rewrite.ReplaceByJump(headerTerminator, arms[0])
			arms[1].Last().Delete()
			ir.AtEnd(arms[1]).Do(ir.Unreachable)
		}
	}
	if len(dissolved) > 0 {
		s = analysis.SortBlocks(f)
	}
	JoinBlocks(s)
	return changed
}

// hasNoEarlyExit reports whether nothing breaks out of the region c from an inner construct.
func hasNoEarlyExit(s *analysis.Structure, c *analysis.Construct, dissolved map[*analysis.Construct]bool) bool {
	for _, jump := range c.HeaderTerminator.Merge().Jumps() {
		for inner := s.Enclosing(jump.Parent()); inner != c; inner = inner.Parent {
			if !dissolved[inner] {
				return false
			}
		}
	}
	return true
}

// hasIdenticalArms reports whether both arms of an If only make one and the same jump.
func hasIdenticalArms(branch *ir.Inst) bool {
	then, otherwise := branch.Arg(2).First(), branch.Arg(3).First()
	return then.Op == ir.Br && otherwise.Op == ir.Br && slices.Equal(then.Args(), otherwise.Args())
}

// inlineParams replaces the parameters of a block by the arguments of the only jump to it.
func inlineParams(jump *ir.Inst) {
	for n, param := range jump.Target().Params() {
		param.Replace(jump.JumpArg(n))
	}
	jump.SetJumpArgs()
}

// JoinBlocks appends to each block those that can only be reached by falling off its end.
func JoinBlocks(s *analysis.Structure) {
	for _, block := range s.Blocks {
		for block.Parent() != nil && block.Last().Op == ir.Br {
			jump, next := block.Last(), block.Last().Target()
			if next.OnlyUser() != jump {
				break
			}
			inlineParams(jump)
			jump.Delete()
			for inst := range next.Children() {
				block.Append(inst)
			}
			next.Delete()
		}
	}
}
