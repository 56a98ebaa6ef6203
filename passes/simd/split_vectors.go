package simd

// This file rearranges the vectors of a split value: into and out of single lanes, into vectors of
// another length, and into lanes of another width.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// lane returns lane n of value as a scalar of its own element type.
func (s *splitter) lane(value *ir.Inst, n int) *ir.Inst {
	if same := rewrite.ScalarOf(value); same != nil {
		return same
	}
	element := value.Type().Element()
	if value.Op == ir.Const {
		return s.Const(element, value.Lane(n))
	}
	vectors := s.getVectors(value)
	if !vectors[0].HasLanes() {
		return vectors[0]
	}
	count := vectors[0].Type().LaneCount()
	x := s.Extract(vectors[n/count], s.Int32(n%count))
	if element.Op == ir.Bool {
		return s.Compare(ir.Ne, x, s.Zero(x.Type()))
	}
	return s.Convert(ir.Bitcast, element, x)
}

// asElementOf converts a scalar to the form that it has in a lane of the type vector.
func (s *splitter) asElementOf(vector, x *ir.Inst) *ir.Inst {
	if x.Type().IsBool() {
		return s.Convert(ir.SExt, vector.Element(), x)
	}
	return s.Convert(ir.Bitcast, vector.Element(), x)
}

// assemble returns the vectors of a value of type t whose lane n is lane(n).
func (s *splitter) assemble(t *ir.Inst, lane func(n int) *ir.Inst) []*ir.Inst {
	if t.LaneCount() == 1 {
		return []*ir.Inst{lane(0)}
	}
	vectors := s.getVectorTypes(t)
	for p, getVectorType := range vectors {
		vectors[p] = s.Poison(getVectorType)
		for n := range getVectorType.LaneCount() {
			x := s.asElementOf(getVectorType, lane(p*getVectorType.LaneCount()+n))
			vectors[p] = s.Apply(ir.Insert, vectors[p], s.Int32(n), x)
		}
	}
	return vectors
}

func countLanes(vectors []*ir.Inst) int { return len(vectors) * vectors[0].Type().LaneCount() }

// regroup returns the same lanes in vectors of count lanes each.
func (s *splitter) regroup(vectors []*ir.Inst, count int) []*ir.Inst {
	current := vectors[0].Type().LaneCount()
	if current == count {
		return vectors
	}
	return s.pick(vectors, countLanes(vectors), count, func(n int) int { return n })
}

// pick returns total lanes, in vectors of count lanes each. Lane n is lane from(n) of sources.
func (s *splitter) pick(sources []*ir.Inst, total, count int, from func(n int) int) []*ir.Inst {
	vectors, width := make([]*ir.Inst, total/count), sources[0].Type().LaneCount()
	for p := range vectors {
		vectors[p] = s.shuffleVector(count, func(n int) (*ir.Inst, int) {
			at := from(p*count + n)
			return sources[at/width], at % width
		})
	}
	return vectors
}

func (s *splitter) shuffleVector(count int, from laneSource) *ir.Inst {
	if used := findSources(count, from); count == 4 && len(used) > 2 && used[0].Type().LaneCount() == count {
		return shuffleWords(s.Builder, from)
	}
	return shuffleLanes(s.Builder, count, from)
}

// splitShuffle takes each lane straight from the vector where it starts, past any shuffles between.
func (s *splitter) splitShuffle(inst *ir.Inst) []*ir.Inst {
	t := inst.Type()
	from := func(n int) (*ir.Inst, int) { return traceLane(inst, n) }
	values := findSources(t.LaneCount(), from)
	if slices.ContainsFunc(values, func(value *ir.Inst) bool { return value.Type() != values[0].Type() }) {
		from = func(n int) (*ir.Inst, int) { return rewrite.ShuffleSource(inst, n) }
		values = inst.Args()[:2]
	}
	if t.LaneCount() == 1 || values[0].Type().LaneCount() == 1 {
		return s.assemble(t, func(n int) *ir.Inst { return s.lane(from(n)) })
	}
	sources := slices.Concat(s.operands(values...)...)
	return s.pick(sources, t.LaneCount(), s.getVectorType(sources[0].Type().Element(), t.LaneCount()).LaneCount(), func(n int) int {
		value, lane := from(n)
		return slices.Index(values, value)*value.Type().LaneCount() + lane
	})
}

// resize changes the width of integer lanes, one doubling or halving at a time.
func (s *splitter) resize(extend ir.Op, vectors []*ir.Inst, width int) []*ir.Inst {
	total := countLanes(vectors)
	for current := vectors[0].Type().Width(); current != width; current = vectors[0].Type().Width() {
		if current < width {
			vectors = s.convert(extend, vectors, s.IntType(2*current))
			continue
		}
		narrow := s.IntType(current / 2)
		halves := rewrite.MapSlice(vectors, func(vector *ir.Inst) *ir.Inst {
			return s.Emit(ir.Bitcast, s.LanesType(narrow, 2*vector.Type().LaneCount()), vector)
		})
		vectors = s.pick(halves, total, s.getVectorType(narrow, total).LaneCount(), func(n int) int { return 2 * n })
	}
	return vectors
}

// convert applies a conversion that WebAssembly has, to as many lanes at a time as fit both types.
func (s *splitter) convert(op ir.Op, vectors []*ir.Inst, element *ir.Inst) []*ir.Inst {
	count := s.getVectorType(element, countLanes(vectors)).LaneCount()
	vectors = s.regroup(vectors, min(count, vectors[0].Type().LaneCount()))
	return s.regroup(rewrite.MapSlice(vectors, func(vector *ir.Inst) *ir.Inst { return s.Convert(op, element, vector) }), count)
}

// getMaskVectors returns the vectors of a mask, with lanes of the given width.
func (s *splitter) getMaskVectors(mask *ir.Inst, width int) []*ir.Inst {
	if mask.Op.IsInterned() {
		return s.splitConstant(mask, s.getVectorTypes(mask.Type().WithElement(s.IntType(width))))
	}
	vectors := s.vectors.Get(mask)
	// Repeating each lane takes one instruction, where extending the high half of a vector takes two.
	for count := countLanes(vectors); vectors[0].Type().Width() < width; {
		wider := s.getVectorType(s.IntType(2*vectors[0].Type().Width()), count)
		vectors = rewrite.MapSlice(s.pick(vectors, 2*count, 2*wider.LaneCount(), func(n int) int { return n / 2 }), func(x *ir.Inst) *ir.Inst {
			return s.Emit(ir.Bitcast, wider, x)
		})
	}
	return s.resize(ir.SExt, vectors, width)
}

// chooseMaskWidth returns a width at which masks can meet, preferring one that they have already.
func (s *splitter) chooseMaskWidth(masks ...*ir.Inst) int {
	width := 0
	for _, mask := range masks {
		if vectors := s.vectors.Get(mask); vectors != nil && (width == 0 || vectors[0].Type().Width() < width) {
			width = vectors[0].Type().Width()
		}
	}
	if width == 0 {
		return maskBits
	}
	return width
}
