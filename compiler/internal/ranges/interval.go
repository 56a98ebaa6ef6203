package ranges

// This file is the abstract domain: what is known about one integer or pointer.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// An interval has inclusive bounds. Those of a pointer are byte offsets from its base, which is an
// argument's pointer or a local variable. Intervals are never modified once they are shared.
type interval struct {
	pointer   string
	local     *ir.Inst
	low, high Polynomial
	// dimensions lists the indices that were scaled and added to make the value.
	dimensions []Dimension
	// step is the constant by which a uniform counter advances. In a loop such as
	// "for (i = 0; i < n; i += 4)", i + 3 is assumed to be below n too: i has a slack of 4.
	step, slack float64
}

func newExact(p Polynomial) *interval { return &interval{low: p, high: p} }

func (v *interval) isExact() bool {
	difference := v.high.add(v.low, -1)
	return difference != nil && len(difference) == 0
}

func (v *interval) isConstant() bool { return v.isExact() && v.low.isConstant() }

// getDimensions treats a value that was not built from indices as one index.
func (v *interval) getDimensions() []Dimension {
	if v.dimensions != nil || v.high == nil || v.isExact() {
		return v.dimensions
	}
	return []Dimension{{v.high.add(newConstant(1), 1), newConstant(1)}}
}

func (v *interval) add(w *interval) *interval {
	const maxDimensions = 8
	sum := *v
	sum.low, sum.high = v.low.add(w.low, 1), v.high.add(w.high, 1)
	sum.step, sum.slack = max(v.step, w.step), max(v.slack, w.slack)
	if w.high.isConstant() && w.high[""] >= 0 && w.high[""] < v.slack {
		sum.high, sum.step, sum.slack = v.high, 0, 0
	}
	sum.dimensions = slices.Concat(v.getDimensions(), w.getDimensions())
	sum.dimensions = sum.dimensions[:min(len(sum.dimensions), maxDimensions)]
	return &sum
}

// multiply assumes that symbols are not negative.
func (v *interval) multiply(w *interval) *interval {
	if v.isExact() {
		v, w = w, v
	}
	product := &interval{low: v.low.multiply(w.low), high: v.high.multiply(w.high)}
	if !w.isExact() {
		if v.low.estimate() < 0 || w.low.estimate() < 0 {
			return &interval{}
		}
		return product
	}
	factor := w.low
	if factor.estimate() < 0 {
		product.low, product.high, factor = product.high, product.low, factor.multiply(newConstant(-1))
	}
	for _, d := range v.getDimensions() {
		product.dimensions = append(product.dimensions, Dimension{d.Count, d.Stride.multiply(factor)})
	}
	return product
}

// intersect returns v within two bounds, either of which may be unknown.
func (v *interval) intersect(low, high Polynomial) *interval {
	result := *v
	if v.low == nil || v.low.isBelow(low) {
		result.low = low
	}
	if high != nil && (v.high == nil || !v.high.isBelow(high)) {
		result.high, result.dimensions, result.slack = high, nil, v.step
	}
	return &result
}

// union returns an interval that contains two with the same base.
func (v *interval) union(w *interval) *interval {
	if w.high == nil || v.high.isBelow(w.high) {
		v, w = w, v
	}
	result := *v
	if w.low == nil || w.low.isBelow(v.low) {
		result.low = w.low
	}
	return &result
}

// evaluateArithmetic returns the interval of a binary operation on x and y.
func evaluateArithmetic(op ir.Op, x, y *interval) *interval {
	scale := func(v *interval, c float64) *interval { return v.multiply(newExact(newConstant(c))) }
	switch constant := y.low[""]; {
	case op == ir.Add || op == ir.Offset:
		return x.add(y)
	case op == ir.Sub:
		return x.add(scale(y, -1))
	case op == ir.Mul:
		return x.multiply(y)
	case op == ir.SMin || op == ir.UMin:
		return &interval{low: x.union(y).low, high: x.intersect(nil, y.high).high}
	case op == ir.SMax || op == ir.UMax:
		return &interval{low: x.intersect(y.low, nil).low, high: x.union(y).high}
	case op == ir.SRem || op == ir.URem:
		return &interval{low: Polynomial{}, high: y.high.add(newConstant(1), -1)}
	case op == ir.And && y.isConstant() && constant < 0: // rounds down to a multiple
		return &interval{pointer: x.pointer, low: x.low.add(y.low, 1), high: x.high, step: -constant}
	case op == ir.And:
		return &interval{low: Polynomial{}, high: y.high}
	case !y.isConstant() || constant <= 0:
	case op == ir.Shl:
		return scale(x, float64(int64(1)<<(int(constant)%32)))
	case op == ir.SShr || op == ir.UShr:
		constant = float64(int64(1) << (int(constant) % 32))
		fallthrough
	case op == ir.SDiv || op == ir.UDiv:
		return &interval{low: Polynomial{}.add(x.low, 1/constant), high: Polynomial{}.add(x.high, 1/constant)}
	}
	return &interval{}
}
