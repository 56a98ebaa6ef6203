package wasm

// This file selects the shuffles that halve the width of lanes. WebAssembly narrows only with
// saturation, which makes a clamp just before it needless, and otherwise needs the lanes in range.

import (
	"bytes"

	"github.com/lanewise/lanewise/ir"
)

// matchNarrowing returns the two vectors, and the width of the lanes, for a shuffle that keeps the low
// half of each lane. The width is 0 for any other value.
func matchNarrowing(value *ir.Inst) (x, y *ir.Inst, width int) {
	if value.Op != ir.Shuffle || value.Arg(2).Op != ir.Const {
		return nil, nil, 0
	}
	x, y, indices := resolveShuffle(value)
	for size := 1; size <= 2; size++ {
		if len(indices) >= 2*size && bytes.HasPrefix(everyOther(size, 0), indices) {
			return x, y, 8 * size
		}
	}
	return nil, nil, 0
}

// selectNarrowing returns the node for such a shuffle, or else nil.
func (s *selector) selectNarrowing(shuffle *ir.Inst) *node {
	x, y, width := matchNarrowing(shuffle)
	if width == 0 {
		return nil
	}
	low, high := int64(0), int64(1)<<width-1
	if !s.isWithin(x, 2*width, low, high) && s.isWithin(x, 2*width, -high/2-1, high/2) && s.isWithin(y, 2*width, -high/2-1, high/2) {
		low, high = -high/2-1, high/2
	}
	return s.narrowWithSaturation(x, y, width, low < 0, func(v *ir.Inst) *node {
		if s.isWithin(v, 2*width, low, high) {
			return s.stripClamps(v, 2*width, low, high)
		}
		m := v.Module()
		return s.op(v128, "v128.and", s.value(v), s.value(m.Int(m.LanesType(m.IntType(2*width), 4*vectorBytes/width), int(high))))
	})
}

func (s *selector) narrowWithSaturation(x, y *ir.Inst, width int, isSigned bool, prepare func(*ir.Inst) *node) *node {
	name := "i8x16.narrow_i16x8"
	if width == 16 {
		name = "i16x8.narrow_i32x4"
	}
	sign := "_u"
	if isSigned {
		sign = "_s"
	}
	first := prepare(x)
	if x == y {
		return s.op(v128, name+sign, first, first)
	}
	return s.op(v128, name+sign, first, prepare(y))
}

// getLanesOfWidth returns the integer lanes of the given width that x is a bitcast of, or nil.
func getLanesOfWidth(x *ir.Inst, width int) *ir.Inst {
	if x.Op == ir.Bitcast && x.Arg(0).HasLanes() && x.Arg(0).Type().IsInteger() && x.Arg(0).Type().Width() == width {
		return x.Arg(0)
	}
	return nil
}

// isWithin reports whether x, as lanes of the given width, is known to be from low to high.
func (s *selector) isWithin(x *ir.Inst, width int, low, high int64) bool {
	if x = getLanesOfWidth(x, width); x == nil {
		return false
	}
	if first, second, narrowed := matchNarrowing(x); narrowed == width {
		return s.isWithin(first, 2*width, low, high) && s.isWithin(second, 2*width, low, high)
	}
	r := s.ranges.Get(x)
	return low <= r.Min && r.Max <= high
}

// stripClamps returns lanes that saturate to those of x, which are from low to high.
func (s *selector) stripClamps(x *ir.Inst, width int, low, high int64) *node {
	x = getLanesOfWidth(x, width)
	if first, second, narrowed := matchNarrowing(x); narrowed == width {
		return s.narrowWithSaturation(first, second, width, true, func(v *ir.Inst) *node { return s.stripClamps(v, 2*width, low, high) })
	}
	for x.Op == ir.SMax && x.Arg(1).IsInt(int(low)) || x.Op == ir.SMin && x.Arg(1).IsInt(int(high)) {
		x = x.Arg(0)
	}
	return s.value(x)
}
