package gpu

// The resolve-offsets pass makes the offset of each sampling a constant, as every target demands.
// One that is not yet may depend on a loop's index or on a parameter, so loops around it are
// unrolled and its function is inlined, for as long as either can be done.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxResolvedSize is the size in instructions of a module that is not made to grow further.
const maxResolvedSize = 100_000

func ResolveOffsets(c *rewrite.Context) {
	for again := true; again && c.Module.Size() < maxResolvedSize; {
		again = false
		for _, f := range analysis.NewCallGraph(c.Module).BottomUp {
			insts := slices.Collect(f.Insts())
			if n := slices.IndexFunc(insts, hasDynamicOffset); n >= 0 && (unrollAround(c, insts[n]) || inlineEverywhere(c, f)) {
				FoldAndPrune(c)
				again = true
				break
			}
		}
	}
}

func hasDynamicOffset(inst *ir.Inst) bool {
	if !inst.IntrinsicKind().Is(intrinsic.Sampling | intrinsic.Gathering) {
		return false
	}
	_, isConstant := ir.ConstantInts(inst.Arg(inst.NumArgs() - 1))
	return !isConstant
}

// unrollAround unrolls the outermost loop around a sampling that runs a known number of times.
func unrollAround(c *rewrite.Context, sampling *ir.Inst) bool {
	s := analysis.GetStructure(sampling.Func())
	for _, loop := range s.Constructs {
		if !loop.IsLoop() || !s.Contains(loop, sampling.Parent()) {
			continue
		}
		loop.HeaderTerminator.Decorate(ir.Unroll)
		if trips, ok := optimize.TripsToUnroll(s, loop); ok {
			c.Remark(loop.HeaderTerminator.Pos, "unrolled a loop of %d iterations, to make an offset constant", trips)
			optimize.Peel(s, loop, trips)
			return true
		}
	}
	return false
}

func inlineEverywhere(c *rewrite.Context, f *ir.Inst) bool {
	calls := f.Users()
	for _, call := range calls {
		c.Remark(call.Pos, "inlined %s, to make an offset constant", f.Name())
		rewrite.InlineCall(call)
	}
	return len(calls) > 0
}
