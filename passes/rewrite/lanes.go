package rewrite

// This file looks into the lanes of a value.

import "github.com/lanewise/lanewise/ir"

// VectorBits is the width of a WebAssembly vector.
const VectorBits = 128

// ScalarOf returns the scalar that is in every lane of value, or nil if that is not known.
// A scalar is its own.
func ScalarOf(value *ir.Inst) *ir.Inst {
	switch {
	case !value.HasLanes():
		return value
	case value.Op == ir.Splat:
		return value.Arg(0)
	case value.IsSplatConst():
		return value.Module().Const(value.Type().Element(), value.Bits)
	}
	return nil
}

// IsUniform reports whether ScalarOf has a result for value.
func IsUniform(value *ir.Inst) bool {
	return !value.HasLanes() || value.Op == ir.Splat || value.IsSplatConst()
}

// ScalarArgs returns ScalarOf each operand of inst, or nil if one has none.
func ScalarArgs(inst *ir.Inst) []*ir.Inst {
	for n := range inst.NumArgs() {
		if !IsUniform(inst.Arg(n)) {
			return nil
		}
	}
	return MapSlice(inst.Args(), ScalarOf)
}

// LaneNumber returns which lane of x a constant names.
func LaneNumber(x, lane *ir.Inst) int { return int(lane.Bits % uint64(x.Type().LaneCount())) }

func IsConstShuffle(x *ir.Inst) bool { return x.Op == ir.Shuffle && x.Arg(2).Op == ir.Const }

// ShuffleSource returns the operand, and its lane, that lane n of a constant shuffle comes from.
func ShuffleSource(shuffle *ir.Inst, n int) (*ir.Inst, int) {
	count := shuffle.Arg(0).Type().LaneCount()
	index := int(shuffle.Arg(2).Lane(n) % uint64(2*count))
	return shuffle.Arg(index / count), index % count
}
