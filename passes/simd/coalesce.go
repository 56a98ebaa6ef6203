package simd

// The coalesce pass looks at the shape of each gather's and scatter's addresses. Lanes that are a
// known distance apart need only one address computed; if they are consecutive, one vector access
// does for all. WebAssembly has no gather or scatter, so nothing matters more for speed.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A shape says that a value with lanes is one scalar plus a constant for each lane.
type shape struct {
	base    *ir.Inst // an i32 or a pointer
	offsets *ir.Inst // a constant of i32 lanes
}

type coalescer struct {
	*rewrite.Context
	simplify func(*ir.Inst) *ir.Inst
	shapes   map[*ir.Inst]shape
	ranges   rewrite.Ranges
}

func Coalesce(c *rewrite.Context, f *ir.Inst) {
	k := &coalescer{Context: c, simplify: optimize.Simplifying(c), shapes: map[*ir.Inst]shape{}}
	s := analysis.GetStructure(f)
	for _, block := range s.Blocks {
		for inst := range block.Children() {
			switch {
			case inst.Op == ir.Gather || inst.Op == ir.Scatter:
				k.rewriteAccess(inst)
			case inst.Op == ir.Loop:
				k.findInductions(s.Opens(block))
			case inst.HasLanes() && inst.Type().Width() == 32 && !inst.Type().IsFloat():
				if found, ok := k.computeShape(inst); ok {
					k.shapes[inst] = found
				}
			}
		}
	}
}

func (k *coalescer) builder(before *ir.Inst) *ir.Builder {
	b := ir.Before(before)
	b.Simplify = k.simplify
	return b
}

func (k *coalescer) shapeOf(value *ir.Inst) (shape, bool) {
	m := k.Module
	if same := rewrite.ScalarOf(value); same != nil {
		return shape{same, m.Ramp(value.Type().LaneCount(), 0, 0)}, true
	}
	if value.Op == ir.Const && value.Type().IsInteger() {
		return shape{m.Int32(0), value}, true
	}
	found, ok := k.shapes[value]
	return found, ok
}

// computeShape finds the shape of inst from those of its operands. The scalar instructions that
// it adds are pruned later if no access comes to need them.
func (k *coalescer) computeShape(inst *ir.Inst) (shape, bool) {
	if !inst.IsLanewise() || inst.NumArgs() != 2 {
		return shape{}, false
	}
	x, ok := k.shapeOf(inst.Arg(0))
	if !ok {
		return shape{}, false
	}
	b, right := k.builder(inst), inst.Arg(1)
	switch inst.Op {
	case ir.Add, ir.Sub, ir.Offset:
		if y, ok := k.shapeOf(right); ok {
			combine := ir.Add
			if inst.Op == ir.Sub {
				combine = ir.Sub
			}
			return shape{b.Apply(inst.Op, x.base, y.base), b.Apply(combine, x.offsets, y.offsets)}, true
		}
	case ir.Mul, ir.Shl, ir.SShr, ir.UShr, ir.And:
		if right.IsSplatConst() && (inst.Op == ir.Mul || inst.Op == ir.Shl || k.isCarryFree(x)) {
			return shape{b.Apply(inst.Op, x.base, rewrite.ScalarOf(right)), b.Apply(inst.Op, x.offsets, right)}, true
		}
	}
	return shape{}, false
}

// isCarryFree reports whether s.base and s.offsets have no set bit in common. A shift or a mask then
// applies to each separately, as when an index into soa<8> data is split into a block and a slot.
func (k *coalescer) isCarryFree(s shape) bool {
	return ^k.ranges.Get(s.base).Zeros&^k.ranges.Get(s.offsets).Zeros == 0
}

// findInductions gives a shape to each parameter of a loop that starts with one and has the same
// amount added to all its lanes, as in "for (i = programIndex; i < n; i += programCount)".
func (k *coalescer) findInductions(loop *analysis.Construct) {
	headerTerminator, latch := loop.HeaderTerminator, loop.Latch()
	if latch == nil {
		return
	}
	for n, param := range headerTerminator.Target().Params() {
		next := latch.JumpArg(n)
		if !param.HasLanes() || param.Type().Width() != 32 || param.Type().IsFloat() ||
			next.Op != ir.Add && next.Op != ir.Offset || next.Arg(0) != param {
			continue
		}
		start, ok := k.shapeOf(headerTerminator.JumpArg(n))
		if step := rewrite.ScalarOf(next.Arg(1)); ok && step != nil {
			base := headerTerminator.Target().AddParam(start.base.Type(), param.Name())
			headerTerminator.AppendArgs(start.base)
			nextBase := ir.Before(latch).Apply(next.Op, base, step)
			latch.AppendArgs(nextBase)
			k.shapes[param] = shape{base, start.offsets}
		}
	}
}

func (k *coalescer) rewriteAccess(inst *ir.Inst) {
	t, lanes := rewrite.AccessType(inst), rewrite.MaskOf(inst)
	address, ok := k.shapeOf(inst.Arg(0))
	if !ok {
		k.Remark(inst.Pos, "%s: the lanes' addresses have no known relation to one another", inst.Op)
		return
	}
	b := k.builder(inst)
	first := b.Extract(address.offsets, b.Int32(0))
	start := b.Offset(address.base, first)
	offsets := b.Apply(ir.Sub, address.offsets, b.Splat(t, first))
	switch size := t.Element().ByteSize(); {
	case offsets == b.Ramp(t.LaneCount(), 0, size):
		op := ir.MaskedLoad
		if inst.Op == ir.Scatter {
			op = ir.MaskedStore
		}
		inst.Replace(b.Emit(op, inst.Type(), slices.Concat([]*ir.Inst{start}, inst.Args()[1:])...))
	case offsets.IsZero() && inst.Op == ir.Gather:
		inst.Replace(b.Splat(t, b.Load(t.Element(), b.Select(b.Any(lanes), start, b.Zero(start.Type())))))
	case !t.IsBool() && findRunLength(offsets, size)*size >= rewrite.VectorBits/8:
		splitAccess(b, inst, start, offsets, findRunLength(offsets, size))
	case lanes.IsOnes() && !t.IsBool() && permuteAccess(b, inst, start, offsets):
	default:
		k.Remark(inst.Pos, "%s: neighbouring lanes' addresses are %d bytes apart, not %d",
			inst.Op, int32(offsets.Lane(1)), size)
		inst.SetArg(0, ir.Before(inst).Offset(start, offsets))
	}
}

// permuteAccess replaces an unmasked access to all the elements of one vector, in any order, by a
// load or a store and a shuffle. A gather may repeat elements. It reports whether offsets allow that.
func permuteAccess(b *ir.Builder, inst, start, offsets *ir.Inst) bool {
	t := rewrite.AccessType(inst)
	size, laneOffsets := t.Element().ByteSize(), make([]int, t.LaneCount())
	for n := range laneOffsets {
		laneOffsets[n] = int(int32(offsets.Lane(n)))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(laneOffsets)))
	count := len(sorted)
	for n, offset := range sorted {
		if offset != sorted[0]+n*size {
			return false
		}
	}
	if count < 2 || count&(count-1) != 0 || inst.Op == ir.Scatter && count < t.LaneCount() {
		return false
	}
	address := b.Offset(start, b.Int32(sorted[0]))
	if inst.Op == ir.Scatter {
		inst.Replace(b.Store(address, shuffleLanes(b, count, func(n int) (*ir.Inst, int) { return inst.Arg(1), slices.Index(laneOffsets, sorted[n]) })))
	} else {
		elements := b.Load(b.LanesType(t.Element(), count), address)
		inst.Replace(shuffleLanes(b, t.LaneCount(), func(n int) (*ir.Inst, int) { return elements, slices.Index(sorted, laneOffsets[n]) }))
	}
	return true
}

// findRunLength returns the largest power of two for which each aligned group of that many lanes
// has consecutive offsets, size bytes apart.
func findRunLength(offsets *ir.Inst, size int) int {
	length := offsets.Type().LaneCount()
	for n := 1; n < offsets.Type().LaneCount(); n++ {
		if uint32(offsets.Lane(n)-offsets.Lane(n-1)) != uint32(size) {
			length = min(length, n&-n)
		}
	}
	return length
}

// splitAccess replaces a gather or scatter by one vector access for each run of lanes.
func splitAccess(b *ir.Builder, inst, start, offsets *ir.Inst, runLength int) {
	t := rewrite.AccessType(inst)
	var runs []*ir.Inst
	for first := 0; first < t.LaneCount(); first += runLength {
		slice := func(value *ir.Inst) *ir.Inst { return b.Shuffle(value, value, b.Ramp(runLength, first, 1)) }
		address, mask := b.Offset(start, b.Int32(int(int32(offsets.Lane(first))))), slice(rewrite.MaskOf(inst))
		if inst.Op == ir.Scatter {
			b.Do(ir.MaskedStore, address, slice(inst.Arg(1)), mask)
		} else {
			runs = append(runs, b.Emit(ir.MaskedLoad, b.LanesType(t.Element(), runLength), address, mask))
		}
	}
	if inst.Op == ir.Scatter {
		inst.Delete()
		return
	}
	inst.Replace(concatenate(b, runs))
}
