package rewrite

// This file recognizes induction variables and counted loops.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// FindInnermostLoops returns the loops that contain no other, from the last to the first.
func FindInnermostLoops(s *analysis.Structure) (loops []*analysis.Construct) {
	var next *analysis.Construct // the first loop after the current construct
	for _, c := range slices.Backward(s.Constructs) {
		if !c.IsLoop() {
			continue
		}
		if next == nil || !s.Contains(c, next.Arms[0][0]) {
			loops = append(loops, c)
		}
		next = c
	}
	return loops
}

// An Induction is a loop header's parameter to which each iteration adds Step.
type Induction struct {
	Param, Start, Step *ir.Inst
	// Entry is the Loop instruction, and Latch the Br back to the header.
	Entry, Latch *ir.Inst
}

// FindLoopJumps returns the two jumps to a loop header, or nil if block is not the header of a loop
// with a back edge.
func FindLoopJumps(block *ir.Inst) (entry, latch *ir.Inst) {
	count := 0
	for use := range block.Uses() {
		if count++; count > 2 || !use.IsJumpTarget() {
			return nil, nil
		}
		if use.User().Op == ir.Loop {
			entry = use.User()
		} else {
			latch = use.User()
		}
	}
	if entry == nil || latch == nil {
		return nil, nil
	}
	return entry, latch
}

// MatchInduction reports whether value is an induction variable. Step need not be loop-invariant.
func MatchInduction(value *ir.Inst) (Induction, bool) {
	if value.Op != ir.Param || value.Type().IsFloat() {
		return Induction{}, false
	}
	entry, latch := FindLoopJumps(value.Parent())
	if entry == nil {
		return Induction{}, false
	}
	index := slices.Index(value.Parent().Params(), value)
	next := latch.JumpArg(index)
	if !next.Op.IsOneOf(ir.Add, ir.Offset) || next.Arg(0) != value {
		return Induction{}, false
	}
	return Induction{value, entry.JumpArg(index), next.Arg(1), entry, latch}, true
}

// A CountedLoop starts each iteration by testing a scalar i32 induction variable, whose step is a
// positive constant, against a limit. It exits if the test fails.
type CountedLoop struct {
	Induction
	// Test is an SLt, SLe, ULt or ULe of Param and Limit.
	Test, Limit *ir.Inst
}

// MatchCountedLoop reports whether header is that of a counted loop. Limit need not be loop-invariant.
func MatchCountedLoop(header *ir.Inst) (CountedLoop, bool) {
	branch := header.Last()
	if branch == nil || branch.Op != ir.If {
		return CountedLoop{}, false
	}
	test, exit := branch.Condition(), branch.Arg(3).First()
	if !test.Op.IsOneOf(ir.SLt, ir.SLe, ir.ULt, ir.ULe) || test.Arg(0).Parent() != header || test.Arg(0).Type().Op != ir.I32 {
		return CountedLoop{}, false
	}
	counter, ok := MatchInduction(test.Arg(0))
	if !ok || counter.Step.Op != ir.Const || counter.Step.Signed() <= 0 || exit.Op != ir.Br || exit.Target() != counter.Entry.Merge() {
		return CountedLoop{}, false
	}
	return CountedLoop{counter, test, test.Arg(1)}, true
}

// IsInclusive reports whether the loop also runs with the counter equal to the limit.
func (l CountedLoop) IsInclusive() bool { return l.Test.Op == ir.SLe || l.Test.Op == ir.ULe }
