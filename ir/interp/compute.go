package interp

// This file runs the operations that only compute. They fill every lane, inactive or not.

import (
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

func (t *translator) lanewise(i *ir.Inst, result register) func(*frame) {
	args := t.operands(i, 0)
	op, to, from := i.Op, i.Type().Element().Op, i.Arg(0).Type().Element().Op
	if len(args) == 2 && i.Arg(0).Type().LaneCount() == i.Arg(1).Type().LaneCount() {
		if compute := shortcut(op, from, ir.Truncate(math.MaxUint64, i.Type().Width())); compute != nil {
			x, y := args[0], args[1]
			return func(f *frame) { compute(f.lanes(result), f.lanes(x), f.lanes(y)) }
		}
	}
	// A scalar among lanes, such as a shift's count, has a stride of 0.
	var start, stride [3]int
	for n, r := range args {
		start[n], stride[n] = r.start, min(r.end-r.start-1, 1)
	}
	vm := t.vm
	return func(f *frame) {
		w, lanes := f.words, f.lanes(result)
		for n := range lanes {
			bits, ok := ir.Evaluate(op, to, from, w[start[0]+n*stride[0]], w[start[1]+n*stride[1]], w[start[2]+n*stride[2]])
			if !ok && (!result.perLane || f.active.has(n)) {
				vm.trap("integer division by zero")
			}
			lanes[n] = bits
		}
	}
}

// shortcut returns a quicker way to what ir.Evaluate returns for the commonest operations, or nil.
// ones has every bit of the result set.
func shortcut(op, from ir.Op, ones uint64) func(result, x, y []uint64) {
	if from == ir.F32 {
		return floatShortcut(op)
	}
	isFloat := from == ir.F16 || from == ir.F64
	switch {
	case op == ir.And:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return a & b }) }
	case op == ir.Offset || op == ir.Add && !isFloat:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return (a + b) & ones }) }
	case op == ir.Mul && !isFloat:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return (a * b) & ones }) }
	}
	return nil
}

func floatShortcut(op ir.Op) func(result, x, y []uint64) {
	switch op {
	case ir.Add:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return bitsOf(f32(a) + f32(b)) }) }
	case ir.Sub:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return bitsOf(f32(a) - f32(b)) }) }
	case ir.Mul:
		return func(r, x, y []uint64) { zip(r, x, y, func(a, b uint64) uint64 { return bitsOf(f32(a) * f32(b)) }) }
	}
	return nil
}

func zip(result, x, y []uint64, combine func(a, b uint64) uint64) {
	for n := range result {
		result[n] = combine(x[n], y[n])
	}
}

func f32(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

func bitsOf(x float32) uint64 {
	if math.IsNaN(float64(x)) {
		return ir.FloatBits(ir.F32, math.NaN())
	}
	return uint64(math.Float32bits(x))
}

func (t *translator) bitcast(i *ir.Inst, result register) func(*frame) {
	x, fromSize, toSize := t.operand(i, 0), laneSize(i.Arg(0).Type()), laneSize(i.Type())
	if fromSize == toSize {
		return func(f *frame) { copy(f.lanes(result), f.lanes(x)) }
	}
	bytes := make([]byte, i.Type().ByteSize())
	return func(f *frame) {
		encodeLanes(bytes, f.lanes(x), fromSize)
		decodeLanes(f.lanes(result), bytes, toSize)
	}
}

func (t *translator) acrossLanes(i *ir.Inst, result register) func(*frame) {
	vm, args := t.vm, t.operands(i, 0)
	switch i.Op {
	case ir.Splat:
		return func(f *frame) { fill(f.lanes(result), func(int) uint64 { return f.scalar(args[0]) }) }
	case ir.Extract:
		return func(f *frame) {
			lanes := f.lanes(args[0])
			f.words[result.start] = lanes[f.scalar(args[1])%uint64(len(lanes))]
		}
	case ir.Insert:
		return func(f *frame) {
			lanes := f.lanes(result)
			copy(lanes, f.lanes(args[0]))
			lanes[f.scalar(args[1])%uint64(len(lanes))] = f.scalar(args[2])
		}
	case ir.Shuffle:
		return func(f *frame) { shuffle(f.lanes(result), f.collect(vm, args[:2]), f.lanes(args[2])) }
	case ir.Swizzle:
		return func(f *frame) { swizzle(f.lanes(result), f.lanes(args[0]), f.lanes(args[1])) }
	case ir.Any:
		return func(f *frame) { f.words[result.start] = boolBits(slices.Max(f.lanes(args[0])) != 0) }
	case ir.All:
		return func(f *frame) { f.words[result.start] = boolBits(slices.Min(f.lanes(args[0])) != 0) }
	case ir.Bitmask:
		width := i.Arg(0).Type().Width()
		return func(f *frame) { f.words[result.start] = topBits(f.lanes(args[0]), width) }
	case ir.ActiveMask:
		return func(f *frame) { fill(f.lanes(result), func(n int) uint64 { return boolBits(f.active.has(n)) }) }
	case ir.Field:
		field := t.components(args[0], i.Arg(0).Type())[i.Arg(1).Bits]
		return func(f *frame) { copy(f.lanes(result), f.lanes(field)) }
	}
	panic("interp: no step for " + i.Op.String())
}

func fill(lanes []uint64, lane func(n int) uint64) {
	for n := range lanes {
		lanes[n] = lane(n)
	}
}

func shuffle(result, table, indices []uint64) {
	fill(result, func(n int) uint64 { return table[indices[n]%uint64(len(table))] })
}

func swizzle(result, table, indices []uint64) {
	clear(result)
	for n, index := range indices {
		if index < uint64(len(table)) {
			result[n] = table[index]
		}
	}
}

// topBits packs the highest bit of each lane, the lanes being width bits wide.
func topBits(lanes []uint64, width int) (packed uint64) {
	for n, lane := range lanes {
		packed |= lane >> (width - 1) << n
	}
	return packed
}

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
