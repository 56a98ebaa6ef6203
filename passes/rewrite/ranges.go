package rewrite

// This file is the analysis of known bits and value ranges, for signless integers.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A Range is what is known of every lane of an integer.
type Range struct {
	// Min and Max are inclusive signed bounds.
	Min, Max int64
	// Zeros has the bits that are known to be clear. Those above the integer's width are set.
	Zeros uint64
}

// newRange returns the range of an integer of the given width, with Zeros and the bounds refined by
// one another. Bounds that do not fit the width mean that the value may wrap.
func newRange(width int, low, high int64, zeros uint64) Range {
	greatest := int64(uint64(1)<<(width-1) - 1)
	if low < -greatest-1 || high > greatest {
		low, high = -greatest-1, greatest
	}
	zeros |= ^ir.Truncate(math.MaxUint64, width)
	if zeros>>(width-1)&1 != 0 {
		low, high = max(low, 0), min(high, int64(^zeros))
	}
	if low >= 0 {
		zeros |= math.MaxUint64 << bits.Len64(uint64(high))
	}
	alignment := min(bits.TrailingZeros64(^zeros), width-1)
	return Range{low, max(low, high>>alignment<<alignment), zeros}
}

func newUnknownRange(width int, zeros uint64) Range {
	return newRange(width, math.MinInt64, math.MaxInt64, zeros)
}

func (r Range) TrailingZeros() int { return bits.TrailingZeros64(^r.Zeros) }

func (r Range) IsNonNegative() bool { return r.Min >= 0 }

// FitsSigned reports whether the value is the sign extension of its low width bits.
func (r Range) FitsSigned(width int) bool { return r.Min >= -1<<(width-1) && r.Max < 1<<(width-1) }

// FitsUnsigned reports whether the value is the zero extension of its low width bits.
func (r Range) FitsUnsigned(width int) bool { return r.Min >= 0 && r.Max < 1<<width }

func (r Range) union(other Range) Range {
	return Range{min(r.Min, other.Min), max(r.Max, other.Max), r.Zeros & other.Zeros}
}

// Ranges computes ranges on demand, and caches them. The zero value is ready to use.
type Ranges struct {
	cache ir.Table[Range]
	depth int
}

// maxRangeDepth bounds the recursion of one query. Queries in source order find most operands cached.
const maxRangeDepth = 12

// Get returns the range of an integer.
func (a *Ranges) Get(value *ir.Inst) Range {
	width := value.Type().Width()
	if value.Op == ir.Const {
		return getConstantRange(value)
	}
	if cached := a.cache.Get(value); cached != (Range{}) {
		return cached
	}
	if a.depth == maxRangeDepth {
		return newUnknownRange(width, 0)
	}
	a.depth++
	r := a.compute(value, width)
	a.depth--
	a.cache.Set(value, r)
	return r
}

// GetOperand returns the range of an operand of user. In the body of a counted loop, that of the
// counter leaves out the value with which the loop exits.
func (a *Ranges) GetOperand(user *ir.Inst, index int) Range {
	value := user.Arg(index)
	r := a.Get(value)
	if value.Op != ir.Param || user.Parent() == value.Parent() || !r.IsNonNegative() || r.Max == math.MaxInt32 {
		return r
	}
	loop, ok := MatchCountedLoop(value.Parent())
	if !ok || loop.Param != value || loop.IsInclusive() || loop.Limit.Op != ir.Const || loop.Limit.Signed() <= r.Min {
		return r
	}
	if s := analysis.GetStructure(user.Func()); s.Contains(s.Enclosing(value.Parent()), user.Parent()) && user.Parent() != value.Parent().Last().Arg(3) {
		return newRange(32, r.Min, min(r.Max, loop.Limit.Signed()-1), r.Zeros)
	}
	return r
}

func getConstantRange(c *ir.Inst) Range {
	r := Range{math.MaxInt64, math.MinInt64, math.MaxUint64}
	for n := range c.Type().LaneCount() {
		lane := ir.SignExtend(c.Lane(n), c.Type().Width())
		if r = r.union(Range{lane, lane, ^c.Lane(n)}); c.IsSplatConst() {
			break
		}
	}
	return r
}

func (a *Ranges) compute(value *ir.Inst, width int) Range {
	switch op := value.Op; {
	case op == ir.Param:
		return a.computeParam(value, width)
	case op == ir.Splat || op == ir.Extract:
		return a.GetOperand(value, 0)
	case op == ir.Shuffle:
		return a.Get(value.Arg(0)).union(a.Get(value.Arg(1)))
	case op == ir.Select:
		return a.Get(value.Arg(1)).union(a.Get(value.Arg(2)))
	case op.IsComparison():
		return newRange(width, -1, 0, 0)
	case op == ir.Bitmask:
		return newRange(width, 0, 1<<value.Arg(0).Type().LaneCount()-1, 0)
	case op.CountsBits():
		return newRange(width, 0, int64(width), 0)
	case op == ir.SExt || op == ir.ZExt || op == ir.Narrow:
		return a.computeResize(value, width)
	case op == ir.Neg || op == ir.Abs || op == ir.Not:
		return computeUnary(op, width, a.Get(value.Arg(0)))
	case op.IsShift() && value.Arg(1).IsSplatConst():
		return computeShift(op, width, a.GetOperand(value, 0), int(value.Arg(1).Bits%uint64(width)))
	case value.IsLanewise() && value.NumArgs() == 2 && !op.IsShift():
		return computeBinary(op, width, a.GetOperand(value, 0), a.GetOperand(value, 1))
	}
	return newUnknownRange(width, 0)
}

func (a *Ranges) computeResize(value *ir.Inst, width int) Range {
	from, x := value.Arg(0).Type().Width(), Range{Min: -1}
	if from > 1 {
		x = a.Get(value.Arg(0))
	}
	switch {
	case value.Op == ir.ZExt && !x.IsNonNegative():
		return newRange(width, 0, 1<<from-1, x.Zeros)
	case value.Op == ir.SExt:
		return newRange(width, x.Min, x.Max, ir.Truncate(x.Zeros, from))
	}
	return newRange(width, x.Min, x.Max, x.Zeros)
}

func computeUnary(op ir.Op, width int, x Range) Range {
	switch {
	case op == ir.Not:
		return newRange(width, ^x.Max, ^x.Min, 0)
	case x.Min == math.MinInt64:
		return newUnknownRange(width, 0)
	case op == ir.Neg:
		return newRange(width, -x.Max, -x.Min, 0)
	}
	return newRange(width, 0, max(x.Max, -x.Min), 0)
}

func computeShift(op ir.Op, width int, x Range, count int) Range {
	switch {
	case count == 0:
		return x
	case op == ir.Shl:
		zeros := x.Zeros<<count | (1<<count - 1)
		if !x.FitsSigned(64 - count) {
			return newUnknownRange(width, zeros)
		}
		return newRange(width, x.Min<<count, x.Max<<count, zeros)
	case x.IsNonNegative():
		return newRange(width, x.Min>>count, x.Max>>count, ^(^x.Zeros >> count))
	case op == ir.SShr:
		return newRange(width, x.Min>>count, x.Max>>count, 0)
	}
	return newUnknownRange(width, ^(^x.Zeros >> count))
}

func computeBinary(op ir.Op, width int, x, y Range) Range {
	const safeWidth = 33 // the sums and products of such integers are computed here without overflow
	isSmall, areNonNegative := x.FitsSigned(safeWidth) && y.FitsSigned(safeWidth), x.IsNonNegative() && y.IsNonNegative()
	low, high, zeros := int64(math.MinInt64), int64(math.MaxInt64), uint64(0)
	switch {
	case op == ir.Add || op == ir.Sub:
		if zeros = 1<<min(x.TrailingZeros(), y.TrailingZeros()) - 1; isSmall && op == ir.Add {
			low, high = x.Min+y.Min, x.Max+y.Max
		} else if isSmall {
			low, high = x.Min-y.Max, x.Max-y.Min
		}
	case op == ir.Mul:
		if zeros = 1<<(x.TrailingZeros()+y.TrailingZeros()) - 1; x.FitsSigned(32) && y.FitsSigned(32) {
			corners := []int64{x.Min * y.Min, x.Min * y.Max, x.Max * y.Min, x.Max * y.Max}
			low, high = slices.Min(corners), slices.Max(corners)
		}
	case op.IsOneOf(ir.And, ir.Or, ir.Xor) && x.FitsSigned(1) && y.FitsSigned(1): // masks
		low, high = -1, 0
	case op == ir.And:
		zeros = x.Zeros | y.Zeros
	case op == ir.Or || op == ir.Xor:
		zeros = x.Zeros & y.Zeros
	case op == ir.SMin || op == ir.UMin && areNonNegative:
		low, high = min(x.Min, y.Min), min(x.Max, y.Max)
	case op == ir.SMax || op == ir.UMax && areNonNegative:
		low, high = max(x.Min, y.Min), max(x.Max, y.Max)
	case op == ir.UMin && y.IsNonNegative():
		low, high = 0, y.Max
	case (op == ir.URem || op == ir.SRem && x.IsNonNegative()) && y.Min > 0:
		low, high = 0, y.Max-1
	case (op == ir.SDiv || op == ir.UDiv) && x.IsNonNegative() && y.Min > 0:
		low, high = x.Min/y.Max, x.Max/y.Min
	case op == ir.UMulHigh && x.IsNonNegative():
		low, high = 0, x.Max
	}
	return newRange(width, low, high, zeros)
}

// maxMergedJumps bounds the arguments whose ranges are merged for one parameter.
const maxMergedJumps = 8

func (a *Ranges) computeParam(param *ir.Inst, width int) Range {
	block := param.Parent()
	if induction, ok := MatchInduction(param); ok {
		return a.computeInduction(induction, width)
	}
	jumps := block.Jumps()
	if len(jumps) == 0 || len(jumps) > maxMergedJumps || slices.ContainsFunc(jumps, func(jump *ir.Inst) bool { return jump.Op == ir.Loop }) {
		return newUnknownRange(width, 0)
	}
	index := slices.Index(block.Params(), param)
	r := a.Get(jumps[0].JumpArg(index))
	for _, jump := range jumps[1:] {
		r = r.union(a.Get(jump.JumpArg(index)))
	}
	return r
}

// computeInduction returns a range that includes the value with which the loop exits.
func (a *Ranges) computeInduction(induction Induction, width int) Range {
	a.cache.Set(induction.Param, newUnknownRange(width, 0)) // the step and the limit may depend on it
	start := a.Get(induction.Start)
	alignment := min(start.TrailingZeros(), a.Get(induction.Step).TrailingZeros(), width-1)
	zeros := uint64(1)<<alignment - 1
	loop, ok := MatchCountedLoop(induction.Param.Parent())
	if !ok || loop.Param != induction.Param {
		return newUnknownRange(width, zeros)
	}
	limit := a.Get(loop.Limit)
	if (loop.Test.Op == ir.ULt || loop.Test.Op == ir.ULe) && (!start.IsNonNegative() || !limit.IsNonNegative()) {
		return newUnknownRange(width, zeros)
	}
	if !loop.IsInclusive() {
		limit.Max--
	}
	return newRange(width, start.Min, max(start.Max, limit.Max>>alignment<<alignment+loop.Step.Signed()), zeros)
}
