package simd

// This file builds a value out of the lanes of any number of others.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A laneSource says which lane of which value goes into lane n. The values all have one type.
type laneSource func(n int) (value *ir.Inst, lane int)

// shuffleLanes returns count lanes. A shuffle takes two sources, so each further pair is merged in after.
func shuffleLanes(b *ir.Builder, count int, from laneSource) *ir.Inst {
	used := findSources(count, from)
	indices := func(index func(n int) int) *ir.Inst {
		return b.ConstLanes(b.LanesType(b.Type(ir.I32), count), func(n int) uint64 { return uint64(index(n)) })
	}
	var picked *ir.Inst
	for first := 0; first < len(used); first += 2 {
		x, y := used[first], used[min(first+1, len(used)-1)]
		pair := b.Shuffle(x, y, indices(func(n int) int {
			value, lane := from(n)
			if value == y && x != y {
				lane += x.Type().LaneCount()
			}
			return lane
		}))
		if picked != nil {
			pair = b.Shuffle(picked, pair, indices(func(n int) int {
				if value, _ := from(n); value == x || value == y {
					return count + n
				}
				return n
			}))
		}
		picked = pair
	}
	return picked
}

func findSources(count int, from laneSource) (used []*ir.Inst) {
	for n := range count {
		if value, _ := from(n); !slices.Contains(used, value) {
			used = append(used, value)
		}
	}
	return used
}

// shuffleWords is shuffleLanes for four lanes from three or four vectors of four. It uses only shuffles
// that take two lanes from each source, which x86 does in one instruction, and so that the four
// results of a transposition share half of theirs.
func shuffleWords(b *ir.Builder, from laneSource) *ir.Inst {
	shuffle := func(x, y *ir.Inst, lanes ...int) *ir.Inst {
		return b.Shuffle(x, y, b.ConstLanes(b.LanesType(b.Type(ir.I32), 4), func(n int) uint64 { return uint64(n/2*4 + lanes[n]) }))
	}
	half := func(n int) (*ir.Inst, int, int) {
		x, i := from(n)
		y, j := from(n + 1)
		if x == y {
			return x, i, j
		}
		return shuffle(x, y, i&^1, i|1, j&^1, j|1), i % 2, 2 + j%2
	}
	low, i, j := half(0)
	high, k, l := half(2)
	return shuffle(low, high, i, j, k, l)
}

// traceLane follows lane n of value back through the constant shuffles that serve nothing else.
func traceLane(shuffle *ir.Inst, n int) (*ir.Inst, int) {
	const maxDepth = 8
	value, lane := rewrite.ShuffleSource(shuffle, n)
	for depth := 0; depth < maxDepth && rewrite.IsConstShuffle(value) && value.OnlyUser() != nil; depth++ {
		value, lane = rewrite.ShuffleSource(value, lane)
	}
	return value, lane
}

// concatenate returns the lanes of values, which are a power of two of one type, side by side.
func concatenate(b *ir.Builder, values []*ir.Inst) *ir.Inst {
	for len(values) > 1 {
		values = append(values[2:], b.Shuffle(values[0], values[1], b.Ramp(2*values[0].Type().LaneCount(), 0, 1)))
	}
	return values[0]
}
