package optimize

// The unroll pass fully unrolls a loop that runs a small, known number of times. What matters most
// is that its index becomes constant, which lets small arrays out of memory.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	maxTripCount = 32
	// maxUnrolledSize bounds the instructions in all the copies of a loop together. Long straight
	// code makes engines spill registers, so a loop that indexes no variable or lane has a lower bound.
	maxUnrolledSize        = 500
	maxDefaultUnrolledSize = 160
	// A loop that the source asks to have unrolled may have this many times more of both.
	requestedUnrollFactor = 16
	// maxUnrollDepth is the depth of the deepest nest of loops that is fully unrolled.
	maxUnrollDepth = 3
)

func Unroll(c *rewrite.Context, f *ir.Inst) {
	UnrollNests(f, func(s *analysis.Structure, loop *analysis.Construct) (int, bool) {
		tripCount, ok := TripsToUnroll(s, loop)
		if ok {
			c.Remark(loop.HeaderTerminator.Pos, "unrolled a loop of %d iterations", tripCount)
		}
		return tripCount, ok
	}, func() { CleanUp(c, f) })
}

// UnrollNests peels, from the inside out, each loop for which choose gives a trip count.
// cleanUp comes after each level, and may expose the trip count of the next.
func UnrollNests(f *ir.Inst, choose func(*analysis.Structure, *analysis.Construct) (tripCount int, ok bool), cleanUp func()) {
	for range maxUnrollDepth {
		s := analysis.GetStructure(f)
		changed := map[*analysis.Construct]bool{} // s is stale for these constructs
		for _, loop := range slices.Backward(s.Constructs) {
			if !changed[loop] && loop.IsLoop() {
				if tripCount, ok := choose(s, loop); ok {
					Peel(s, loop, tripCount)
					changed[loop] = true
				}
			}
			changed[loop.Parent] = changed[loop.Parent] || changed[loop]
		}
		if !changed[s.Body] {
			return
		}
		cleanUp()
	}
}

// TripsToUnroll returns the trip count of a loop, if that is known and small enough.
func TripsToUnroll(s *analysis.Structure, loop *analysis.Construct) (int, bool) {
	headerTerminator, latch := loop.HeaderTerminator, loop.Latch()
	header := headerTerminator.Target()
	test := header.Last()
	if latch == nil || test.Op != ir.If || headerTerminator.Has(ir.NoUnroll) {
		return 0, false
	}
	exitsWhen := slices.IndexFunc([]*ir.Inst{test.Arg(3), test.Arg(2)}, func(arm *ir.Inst) bool {
		return s.Leaves(arm.Last()) == loop
	})
	size, budget := 0, maxDefaultUnrolledSize
	for _, block := range s.BlocksIn(loop) {
		for inst := block.BodyStart(); inst != block.Last(); inst = inst.Next() {
			if size++; inst.Op == ir.Offset && analysis.IsObject(analysis.Root(inst)) || inst.Op == ir.Extract || inst.Op == ir.Shuffle {
				budget = maxUnrolledSize
			}
		}
	}
	factor := 1
	if headerTerminator.Has(ir.Unroll) {
		factor = requestedUnrollFactor
	}
	limit := min(factor*maxTripCount, factor*budget/max(size, 1))
	params, values := header.Params(), headerTerminator.JumpArgs()
	for tripCount := 0; exitsWhen >= 0 && tripCount <= limit; tripCount++ {
		known := ir.Mapping{}
		for n, param := range params {
			known[param] = values[n]
		}
		condition := evaluateWith(known, test.Condition(), 0)
		if condition == nil {
			break
		}
		if condition.Bits == uint64(exitsWhen) {
			return tripCount, true
		}
		values = rewrite.MapSlice(latch.JumpArgs(), func(arg *ir.Inst) *ir.Inst { return evaluateWith(known, arg, 0) })
	}
	return 0, false
}

// evaluateWith returns the constant that a short scalar expression has, given the known values.
func evaluateWith(known ir.Mapping, value *ir.Inst, depth int) *ir.Inst {
	const maxDepth = 4
	if mapped := known.Get(value); mapped == nil || mapped.Op == ir.Const {
		return mapped
	}
	if depth == maxDepth || !value.IsLanewise() && !value.Op.IsTyped() || value.HasLanes() {
		return nil
	}
	args := rewrite.MapSlice(value.Args(), func(arg *ir.Inst) *ir.Inst { return evaluateWith(known, arg, depth+1) })
	if slices.Contains(args, nil) {
		return nil
	}
	return foldOperation(value, args)
}

// foldOperation returns what the operation of value gives for constant args, or nil.
func foldOperation(value *ir.Inst, args []*ir.Inst) *ir.Inst {
	trial := value.Module().New(value.Op, value.Type(), args...)
	defer trial.Delete()
	if trial.NeedsLowering() {
		return rewrite.FoldTyped(trial)
	}
	return rewrite.FoldConstant(trial)
}

// Peel replaces a loop by a region that has tripCount+1 copies of its body, the last of which leaves
// at its test.
func Peel(s *analysis.Structure, loop *analysis.Construct, tripCount int) {
	headerTerminator, latch, blocks := loop.HeaderTerminator, loop.Latch(), s.BlocksIn(loop)
	demoteLiveOut(s, loop)
	b := ir.Before(headerTerminator)
	first := b.NewBlock("unrolled")
	b.Do(ir.Region, headerTerminator.Merge(), first)
	b.SetBlock(first)
	args := headerTerminator.JumpArgs()
	headerTerminator.Delete()
	for range tripCount + 1 {
		mapping := ir.Mapping{}
		copies := mapping.CloneAll(blocks)
		for _, block := range copies {
			first.Parent().Append(block)
		}
		b.Br(copies[0], args...)
		back := mapping[latch]
		args = back.JumpArgs()
		b.SetBlock(back.Parent())
		back.Delete()
	}
	b.Do(ir.Unreachable)
	for _, block := range blocks {
		block.Delete()
	}
}

// demoteLiveOut makes each value that a loop defines and later code uses go through a
// variable, so that it no longer matters which copy of the body defined it.
func demoteLiveOut(s *analysis.Structure, loop *analysis.Construct) {
	for _, block := range s.BlocksIn(loop) {
		for inst := range block.Children() {
			rewrite.DemoteIfLiveOut(s, inst, loop)
		}
	}
}
