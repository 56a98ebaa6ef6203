package simd

// This file builds the run-time bounds of a footprint over a whole loop, by interval arithmetic.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An interval is the values from low, an i32, to low+span, modulo 2^32. span is an i64.
type interval struct{ low, span *ir.Inst }

const (
	maxIntervalDepth = 4
	// fullSpan is that of an interval with every value in it.
	fullSpan = 1 << 32
)

func (k *aliasChecker) widen(x *ir.Inst) *ir.Inst { return k.b.Convert(ir.ZExt, k.b.Type(ir.I64), x) }

// isOutside returns whether value is outside the interval.
func (k *aliasChecker) isOutside(value *ir.Inst, r interval) *ir.Inst {
	return k.b.Compare(ir.ULt, r.span, k.widen(k.b.Apply(ir.Sub, value, r.low)))
}

func (k *aliasChecker) boundFootprint(x footprint) (interval, bool) {
	terms := append([]rewrite.Term{{Value: k.Param, Scale: int32(x.counterScale)}}, x.irregular...)
	start := interval{rewrite.BuildSum(k.b, k.b.Int32(x.low), x.base), k.b.Int(k.b.Type(ir.I64), x.high-x.low-1)}
	return k.addTerms(start, terms, x.block, 0)
}

// addTerms adds to sum the intervals of terms, as they are used in block.
func (k *aliasChecker) addTerms(sum interval, terms []rewrite.Term, block *ir.Inst, depth int) (interval, bool) {
	for _, term := range terms {
		r, ok := k.boundTerm(term.Value, block, depth)
		if !ok {
			return sum, false
		}
		r = k.scaleInterval(r, k.b.Int32(int(term.Scale)))
		sum = interval{k.b.Apply(ir.Add, sum.low, r.low), k.b.Apply(ir.Add, sum.span, r.span)}
	}
	return sum, true
}

func (k *aliasChecker) scaleInterval(r interval, factor *ir.Inst) interval {
	b := k.b
	span := b.Apply(ir.UMin, r.span, b.Const(r.span.Type(), fullSpan))
	last := b.Apply(ir.Add, r.low, b.Convert(ir.Narrow, r.low.Type(), span))
	first := b.Select(b.Compare(ir.SLt, factor, b.Int32(0)), last, r.low)
	span = b.Apply(ir.Mul, span, k.widen(b.Apply(ir.Abs, factor)))
	return interval{b.Apply(ir.Mul, first, factor), b.Apply(ir.UMin, span, b.Const(span.Type(), fullSpan))}
}

func (k *aliasChecker) boundValue(value, block *ir.Inst, depth int) (interval, bool) {
	form := rewrite.Linearize(value, nil)
	return k.addTerms(interval{k.b.Int32(int(form.Constant)), k.b.Zero(k.b.Type(ir.I64))}, form.Terms, block, depth+1)
}

func (k *aliasChecker) boundTerm(value, block *ir.Inst, depth int) (interval, bool) {
	b := k.b
	between := func(low, high *ir.Inst) (interval, bool) {
		return interval{low, k.widen(b.Apply(ir.Sub, high, low))}, true
	}
	if !value.Type().IsInteger() || depth == maxIntervalDepth {
		return interval{}, false
	}
	if scalar := k.getInvariant(value); scalar != nil {
		return between(scalar, scalar)
	}
	if other, factor := k.splitProduct(value); factor != nil {
		if r, ok := k.boundValue(other, block, depth); ok {
			return k.scaleInterval(r, factor), true
		}
	}
	switch op := value.Op; {
	case op == ir.Param:
		if r, ok := k.boundCounter(value, block); ok {
			return r, true
		}
	case op.IsOneOf(ir.And, ir.UMin, ir.URem) && k.getInvariant(value.Arg(1)) != nil:
		return between(b.Int32(0), k.getInvariant(value.Arg(1)))
	case op == ir.SMin && value.Arg(0).Op == ir.SMax, op == ir.SMax && value.Arg(0).Op == ir.SMin:
		if x, y := k.getInvariant(value.Arg(1)), k.getInvariant(value.Arg(0).Arg(1)); x != nil && y != nil {
			return between(b.Apply(ir.SMin, x, y), b.Apply(ir.SMax, x, y))
		}
	}
	const maxStaticSpan = 1 << 24 // a check against more is nearly certain to fail
	if r := k.ranges.Get(value); r.Max-r.Min < maxStaticSpan {
		return between(b.Int32(int(r.Min)), b.Int32(int(r.Max)))
	}
	return interval{}, false
}

// boundCounter bounds the counter of a loop around block, if its start and limit are invariant.
func (k *aliasChecker) boundCounter(counter, block *ir.Inst) (interval, bool) {
	header, b := counter.Parent(), k.b
	loop, ok := rewrite.MatchCountedLoop(header)
	if !ok || loop.Param != counter || block == header || !k.Contains(k.Enclosing(header), block) || k.isInside(loop.Start) || k.isInside(loop.Limit) {
		return interval{}, false
	}
	span := b.Apply(ir.Sub, loop.Limit, loop.Start)
	if !loop.IsInclusive() {
		span = b.Apply(ir.Add, span, b.Int32(-1))
	}
	span = b.Apply(ir.Sub, span, b.Apply(ir.URem, span, loop.Step))
	return interval{loop.Start, k.widen(b.Select(b.Compare(loop.Test.Op, loop.Start, loop.Limit), span, b.Int32(0)))}, true
}
