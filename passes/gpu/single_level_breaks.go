package gpu

// The single-level-breaks pass leaves only the jumps that C has: a break from the nearest loop or
// switch, and a continue of the nearest loop. A jump that goes further sets a flag and breaks, and
// the flag is tested after each construct on its way. A region becomes a switch with no cases.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxStepSize is the size of the largest step of a loop that is copied to each continue.
const maxStepSize = 24

func SingleLevelBreaks(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, construct := range s.Constructs {
		switch headerTerminator := construct.HeaderTerminator; {
		case headerTerminator.Op == ir.Region && isLoopBody(construct):
			copyStep(headerTerminator.Merge())
		case headerTerminator.Op == ir.Region:
			headerTerminator.Op = ir.Switch
			headerTerminator.SetArgs(headerTerminator.Merge(), c.Module.Int32(0), headerTerminator.Arg(1))
		case headerTerminator.Op == ir.If && slices.ContainsFunc(headerTerminator.Merge().Jumps(), func(jump *ir.Inst) bool { return s.Enclosing(jump.Parent()) != construct }):
			makeBreakable(headerTerminator)
		}
	}
	s = analysis.SortBlocks(f)
	b := &breakLowerer{c, map[*analysis.Construct]*ir.Inst{}, map[[2]*analysis.Construct]bool{}}
	for n, jump := range rewrite.MapSlice(s.Blocks, (*ir.Inst).Last) {
		if jump.Op == ir.Br && s.Leaves(jump) != nil {
			b.lowerJump(jump, s.Enclosing(s.Blocks[n]), s.Leaves(jump))
		}
	}
	analysis.SortBlocks(f)
}

// isLoopBody reports whether only a short step lies between the end of a region and its loop's next iteration.
func isLoopBody(region *analysis.Construct) bool {
	step := region.HeaderTerminator.Merge()
	return region.Parent.IsLoop() && region.Parent.Latch() == step.Last() && len(slices.Collect(step.Children())) <= maxStepSize
}

// copyStep moves what a block does to the jumps that lead there.
func copyStep(step *ir.Inst) {
	work := slices.Collect(step.Children())
	work = work[:len(work)-1]
	for _, jump := range step.Jumps() {
		for _, copied := range (ir.Mapping{}).CloneAll(work) {
			copied.MoveBefore(jump)
		}
	}
	for _, inst := range work {
		inst.Delete()
	}
}

// makeBreakable puts an if in a switch, which takes over its merge block.
func makeBreakable(branch *ir.Inst) {
	b := ir.AtEnd(branch.Parent())
	b.Pos = branch.Pos
	b.Do(ir.Switch, branch.Merge(), b.Int32(0), branch.SplitBefore("body"))
	branch.SetArg(0, b.NewBlock("endif"))
	ir.AtEnd(branch.Merge()).Do(ir.Unreachable)
}

type breakLowerer struct {
	*rewrite.Context
	flags map[*analysis.Construct]*ir.Inst
	// tested says that the flag for the second construct is tested after the first.
	tested map[[2]*analysis.Construct]bool
}

// findInterveningConstruct returns the construct that a jump must break out of first, or nil if the jump is legal.
func findInterveningConstruct(from, to *analysis.Construct) (nearest *analysis.Construct) {
	for c := from; c != to; c = c.Parent {
		if nearest == nil && (c.IsLoop() || c.HeaderTerminator.Op == ir.Switch) {
			nearest = c
		}
		if c.IsLoop() || nearest != nil && to.HeaderTerminator.Op != ir.Region { // a continue passes through a switch
			return nearest
		}
	}
	return nil
}

func (k *breakLowerer) lowerJump(jump *ir.Inst, from, to *analysis.Construct) {
	inner := findInterveningConstruct(from, to)
	if inner == nil {
		return
	}
	if k.flags[to] == nil {
		b := ir.Before(to.HeaderTerminator)
		k.flags[to] = b.Local(b.Type(ir.Bool), "leaving")
		b.Store(k.flags[to], b.Zero(b.Type(ir.Bool)))
	}
	k.Remark(jump.Pos, "this jump leaves more than one construct, and so sets a flag")
	b := ir.Before(jump)
	b.Store(k.flags[to], b.Ones(b.Type(ir.Bool)))
	for ; inner != nil; inner = findInterveningConstruct(inner.Parent, to) {
		merge := inner.HeaderTerminator.Merge()
		if jump.SetArg(0, merge); k.tested[[2]*analysis.Construct{inner, to}] {
			return
		}
		k.tested[[2]*analysis.Construct{inner, to}] = true
		rest := merge.First().SplitBefore("")
		b.SetBlock(merge)
		b.If(b.LoadVar(k.flags[to]), func() { jump = b.Br(to.HeaderTerminator.Merge()) }, nil)
		b.Br(rest)
	}
}
