package optimize

// The version-bounds-checks pass is loop versioning for range checks. One test before a loop shows
// that the indices of all its iterations are in bounds, and selects a copy that has no checks, and
// so no masks. The original loop remains for a thread group that reaches the end of a buffer.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxVersionedSize bounds the instructions of one loop, and maxVersionedTotal those of a module's.
	maxVersionedSize  = 200
	maxVersionedTotal = 1500
	// indexOffsetWidth bounds the bits in the variable part of an index, and in its scale.
	indexOffsetWidth = 20
)

// A boundsCheck compares an index with a loop-invariant limit. In every lane and iteration, the
// index is the sum of the invariant terms in base and an offset from low to high.
type boundsCheck struct {
	compare, limit *ir.Inst
	base           []rewrite.Term
	low, high      int64
}

func VersionBoundsChecks(c *rewrite.Context) {
	budget := maxVersionedTotal
	for f := range c.Module.Funcs() {
		s := analysis.GetStructure(f)
		changed := false
		for _, loop := range rewrite.FindInnermostLoops(s) {
			size := rewrite.CountInstructions(s.BlocksIn(loop))
			if size > min(maxVersionedSize, budget) || !loop.HeaderTerminator.Has(ir.Unordered) {
				continue
			}
			hoistBufferLengths(s, loop)
			if checks := findBoundsChecks(s, loop); len(checks) > 0 {
				c.Remark(checks[0].compare.Pos, "moved %d bounds checks out of their loop, which now has two versions", len(checks))
				removeCounterMasks(s, loop)
				versionLoop(s, loop, checks)
				budget, changed = budget-size, true
			}
		}
		if changed {
			CleanUp(c, f)
		}
	}
}

// hoistBufferLengths first moves the addresses of the fields of globals, which HoistLoop leaves.
func hoistBufferLengths(s *analysis.Structure, loop *analysis.Construct) {
	for _, block := range s.BlocksIn(loop) {
		for inst := range block.Children() {
			if inst.Op == ir.Offset && inst.Arg(0).Op == ir.Global && inst.Arg(1).Op == ir.Const {
				inst.MoveBefore(loop.HeaderTerminator)
			}
		}
	}
	HoistLoop(s, loop)
}

func findBoundsChecks(s *analysis.Structure, loop *analysis.Construct) (checks []boundsCheck) {
	var ranges rewrite.Ranges
	isInvariantScalar := func(value *ir.Inst) bool { return !value.HasLanes() && !s.Contains(loop, value.Parent()) }
	for _, block := range s.BlocksIn(loop) {
		for inst := range block.Children() {
			if inst.Op == ir.Barrier {
				return nil
			}
			if check, ok := matchBoundsCheck(inst, &ranges, isInvariantScalar); ok {
				checks = append(checks, check)
			}
		}
	}
	return checks
}

func matchBoundsCheck(compare *ir.Inst, ranges *rewrite.Ranges, isInvariantScalar func(*ir.Inst) bool) (check boundsCheck, ok bool) {
	if !compare.Op.IsOneOf(ir.ULt, ir.SLt) || !compare.HasLanes() || compare.Arg(0).Type().Element().Op != ir.I32 {
		return check, false
	}
	switch limit := compare.Arg(1); {
	case limit.IsSplatConst():
		check.limit = ir.Before(compare).Int32(int(int32(limit.Bits)))
	case limit.Op == ir.Splat && isInvariantScalar(limit.Arg(0)):
		check.limit = limit.Arg(0)
	default:
		return check, false
	}
	index := rewrite.Linearize(compare.Arg(0), isInvariantScalar)
	check.compare, check.low, check.high = compare, int64(index.Constant), int64(index.Constant)
	for _, term := range index.Terms {
		if isInvariantScalar(term.Value) {
			check.base = append(check.base, term)
			continue
		}
		r, scale := ranges.Get(term.Value), int64(term.Scale)
		if !r.FitsSigned(indexOffsetWidth) || max(scale, -scale) >= 1<<indexOffsetWidth {
			return check, false
		}
		check.low, check.high = check.low+min(scale*r.Min, scale*r.Max), check.high+max(scale*r.Min, scale*r.Max)
	}
	// With no base, the result is the same in every thread group, so this is no test for a buffer's end.
	return check, len(check.base) > 0 && check.high-check.low < 1<<indexOffsetWidth
}

// removeCounterMasks replaces "counter & mask" by the counter, if the loop's test keeps that within
// the mask. The mask has bounded the index so far, but would hide its stride from later passes.
func removeCounterMasks(s *analysis.Structure, loop *analysis.Construct) {
	counted, ok := rewrite.MatchCountedLoop(loop.HeaderTerminator.Target())
	if !ok || !counted.Start.IsZero() || counted.Limit.Op != ir.Const || counted.IsInclusive() {
		return
	}
	mask := counted.Limit.Signed() - 1
	if mask < 0 || mask&(mask+1) != 0 {
		return
	}
	for _, block := range s.BlocksIn(loop)[1:] {
		for inst := range block.Children() {
			if inst.Op == ir.And && inst.Arg(0) == counted.Param && inst.Arg(1).IsInt(int(mask)) {
				inst.Replace(counted.Param)
			}
		}
	}
}

func versionLoop(s *analysis.Structure, loop *analysis.Construct, checks []boundsCheck) {
	b := ir.Before(loop.HeaderTerminator)
	areInBounds := b.Ones(b.Type(ir.Bool))
	for _, check := range checks {
		// If first is below the limit, their difference is exact, so no index in the range wraps.
		first := rewrite.BuildSum(b, b.Int32(int(int32(check.low))), check.base)
		fits := b.Compare(ir.ULt, b.Int32(int(check.high-check.low)), b.Apply(ir.Sub, check.limit, first))
		areInBounds = b.Apply(ir.And, areInBounds, b.Apply(ir.And, b.Compare(check.compare.Op, first, check.limit), fits))
	}
	var choice *ir.Inst
	for _, check := range checks {
		b, compare := ir.Before(check.compare), check.compare
		choice = b.Emit(ir.Select, compare.Type(), areInBounds, b.Ones(compare.Type()), b.Compare(compare.Op, compare.Arg(0), compare.Arg(1)))
		compare.Replace(choice)
	}
	unswitchLoop(s, loop, choice)
}
