package optimize

// The rotate pass is loop rotation. It moves the test of an innermost counted loop from its top to
// its bottom, and guards the loop with a copy of it. An iteration then takes one jump instead of
// two, and the body is certain to run once the loop is entered, so that hoist can move loads out of it.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Rotate(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	rotatable := slices.DeleteFunc(rewrite.FindInnermostLoops(s), func(loop *analysis.Construct) bool { return !canRotate(s, loop) })
	for _, loop := range rotatable {
		passLiveOutToMerge(s, loop)
	}
	for _, loop := range rotatable {
		c.Remark(loop.HeaderTerminator.Pos, "moved the loop's test to its end")
		rotateLoop(loop.HeaderTerminator, loop.Latch())
	}
	if len(rotatable) > 0 {
		JoinBlocks(analysis.SortBlocks(f))
	}
}

// canRotate requires a header that only compares and branches, to the loop's one exit.
func canRotate(s *analysis.Structure, loop *analysis.Construct) bool {
	header := loop.HeaderTerminator.Target()
	counted, ok := rewrite.MatchCountedLoop(header)
	if !ok {
		return false
	}
	branch := header.Last()
	stay := branch.Arg(2).First()
	return header.BodyStart() == counted.Test && counted.Test.Next() == branch && counted.Test.OnlyUser() != nil && !s.Contains(loop, counted.Limit.Parent()) &&
		stay.Op == ir.Br && stay.Target() == branch.Merge() && stay.NumArgs() == 1 && countExits(s, loop) == 1
}

func countExits(s *analysis.Structure, loop *analysis.Construct) (count int) {
	for _, block := range s.BlocksIn(loop) {
		if last := block.Last(); last.Op == ir.Br && !s.Contains(loop, last.Target()) {
			count++
		}
	}
	return count
}

// passLiveOutToMerge makes the code after a loop read the header's parameters from the merge block.
func passLiveOutToMerge(s *analysis.Structure, loop *analysis.Construct) {
	header, merge := loop.HeaderTerminator.Target(), loop.HeaderTerminator.Merge()
	for _, param := range header.Params() {
		if outside := rewrite.UsesOutside(s, param, loop); len(outside) > 0 {
			result := merge.AddParam(param.Type(), param.Name())
			for _, use := range outside {
				use.User().SetArg(use.Index(), result)
			}
			merge.Jumps()[0].AppendArgs(param)
		}
	}
}

func rotateLoop(entry, latch *ir.Inst) {
	header, merge := entry.Target(), entry.Merge()
	branch := header.Last()
	test, exit := branch.Condition(), branch.Arg(3).First()
	// testBefore puts a copy of the test before jump, which goes to target instead if it fails.
	testBefore := func(jump, target *ir.Inst) {
		values := ir.Mapping{}
		for n, param := range header.Params() {
			values[param] = jump.JumpArg(n)
		}
		b := ir.AtEnd(jump.Parent())
		jump.Detach()
		b.Pos = test.Pos
		b.If(b.Compare(test.Op, values.Get(test.Arg(0)), test.Arg(1)), nil, func() { b.Br(target, rewrite.MapSlice(exit.JumpArgs(), values.Get)...) })
		b.Insert(jump)
	}
	b := ir.AtEnd(entry.Parent())
	b.Pos = entry.Pos
	b.Do(ir.Region, merge, entry.SplitBefore("guard"))
	finished := rewrite.NewForwardingBlock(merge)
	entry.SetArg(0, finished)
	testBefore(entry, merge)
	testBefore(latch, finished)
	rewrite.ReplaceByJump(branch, branch.Arg(2))
	test.Delete()
}
