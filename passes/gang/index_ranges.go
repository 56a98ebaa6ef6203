package gang

// This file is a small range analysis, which removes the bounds checks of indices that are made of
// constants and the counters of loops.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

const (
	maxRangeDepth = 6
	// maxRangeValue is so small that no sum of two values overflows, whether its type is signed or not.
	maxRangeValue = 1<<30 - 1
)

// A valueRange is an interval within 0 and maxRangeValue, or else is not known.
type valueRange struct {
	low, high int64
	isKnown   bool
}

func newRange(low, high int64) valueRange {
	return valueRange{low, high, low >= 0 && high <= maxRangeValue && low <= high}
}

// markIndicesInBounds decorates the ElementAddress instructions of f that need no check.
func markIndicesInBounds(f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, block := range s.Blocks {
		for inst := range block.Children() {
			if inst.Op != ir.ElementAddress || inst.Arg(1).Op == ir.Const || inst.Arg(0).Type().Arg(0).Op == ir.OpenArray {
				continue
			}
			if r := getRange(s, inst.Arg(1), block, maxRangeDepth); r.isKnown && r.high < int64(inst.Arg(0).Type().Arg(0).Length()) {
				inst.Decorate(ir.InBounds)
			}
		}
	}
}

// getRange returns the range of a value, as it is used in block.
func getRange(s *analysis.Structure, value, block *ir.Inst, depth int) valueRange {
	switch t := value.Type(); {
	case depth == 0 || t.Op != ir.I32 && t.Op != ir.U32:
		return valueRange{}
	case value.Op == ir.Const:
		return newRange(int64(value.Bits), int64(value.Bits))
	case value.Op == ir.Param:
		return getCounterRange(s, value, block, depth-1)
	case !value.Op.IsTyped():
		return valueRange{}
	}
	op, x := value.Op, getRange(s, value.Arg(0), block, depth-1)
	if op == ir.Convert {
		return x
	}
	switch y := getRange(s, value.Arg(value.NumArgs()-1), block, depth-1); {
	case !y.isKnown:
	case op == ir.And:
		return newRange(0, y.high)
	case op == ir.Rem && y.low > 0 && (x.isKnown || value.Type().IsUnsigned()):
		return newRange(0, y.high-1)
	case !x.isKnown:
	case op == ir.Add:
		return newRange(x.low+y.low, x.high+y.high)
	case op == ir.Sub:
		return newRange(x.low-y.high, x.high-y.low)
	case op == ir.Mul:
		return newRange(x.low*y.low, x.high*y.high)
	}
	return valueRange{}
}

// getCounterRange handles the counter of a loop that starts by comparing it with an upper bound, and
// that only ever increases it.
func getCounterRange(s *analysis.Structure, counter, block *ir.Inst, depth int) valueRange {
	header := counter.Parent()
	loop, test := s.Enclosing(header), header.Last()
	if !loop.IsLoop() || loop.HeaderTerminator.Target() != header || loop.Latch() == nil || test.Op != ir.If ||
		s.Leaves(test.Arg(3).Last()) != loop || !s.Contains(loop, block) || s.Index(block) < s.Index(test.Merge()) {
		return valueRange{}
	}
	index := slices.Index(header.Params(), counter)
	condition, step := test.Condition(), loop.Latch().JumpArg(index)
	if !isAppliedTo(condition, counter, ir.Lt, ir.Le) || !isAppliedTo(step, counter, ir.Add) || !getRange(s, step.Arg(1), step.Parent(), depth).isKnown {
		return valueRange{}
	}
	start, limit := getRange(s, loop.HeaderTerminator.JumpArg(index), loop.HeaderTerminator.Parent(), depth), getRange(s, condition.Arg(1), header, depth)
	if condition.Op == ir.Lt {
		limit.high--
	}
	if !start.isKnown || !limit.isKnown {
		return valueRange{}
	}
	return newRange(start.low, limit.high)
}

// isAppliedTo reports whether inst is one of ops, with value as its first operand.
func isAppliedTo(inst, value *ir.Inst, ops ...ir.Op) bool {
	return inst.Op.IsOneOf(ops...) && inst.Arg(0) == value
}
