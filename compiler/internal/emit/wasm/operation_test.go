package wasm

// This file runs every operation at every type, and compares the results with ir.Evaluate.

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/lanewise/lanewise/ir"
)

// An operation is one instruction under test. The test function loads operand n from 16*n, and
// stores the result after the last possible operand.
type operation struct {
	op     ir.Op
	result *ir.Inst
	// operands are types, for values that are loaded, or else constants.
	operands []*ir.Inst
	// lane computes one lane of the result. It is nil for what ir.Evaluate defines.
	lane func(in [][]uint64, n int) uint64
}

const resultAddress = 3 * vectorBytes

var (
	narrowKinds  = []ir.Op{ir.I8, ir.I16}
	wideKinds    = []ir.Op{ir.I32, ir.I64}
	integerKinds = []ir.Op{ir.I8, ir.I16, ir.I32, ir.I64}
	floatKinds   = []ir.Op{ir.F32, ir.F64}
	numberKinds  = []ir.Op{ir.I8, ir.I16, ir.I32, ir.I64, ir.F32, ir.F64}
)

// A family is some operations, and the elements that they take as scalars and as lanes.
type family struct {
	ops            []ir.Op
	operands       int
	scalars, lanes []ir.Op
}

var families = []family{
	{[]ir.Op{ir.Add, ir.Sub, ir.Eq, ir.Ne}, 2, numberKinds, numberKinds},
	{[]ir.Op{ir.Mul}, 2, numberKinds, numberKinds[1:]},
	{[]ir.Op{ir.Neg, ir.Abs}, 1, numberKinds, numberKinds},
	{[]ir.Op{ir.Div, ir.Min, ir.Max, ir.Lt, ir.Le}, 2, floatKinds, floatKinds},
	{[]ir.Op{ir.Sqrt, ir.Floor, ir.Ceil, ir.Trunc, ir.Round}, 1, floatKinds, floatKinds},
	{[]ir.Op{ir.SDiv, ir.UDiv, ir.SRem, ir.URem, ir.Shl, ir.SShr, ir.UShr}, 2, integerKinds, nil},
	{[]ir.Op{ir.SMin, ir.UMin, ir.SMax, ir.UMax, ir.ULt, ir.ULe}, 2, integerKinds, integerKinds[:3]},
	{[]ir.Op{ir.SLt, ir.SLe, ir.And, ir.Or, ir.Xor}, 2, integerKinds, integerKinds},
	{[]ir.Op{ir.SMulHigh, ir.UMulHigh}, 2, wideKinds[:1], wideKinds[:1]},
	{[]ir.Op{ir.DotPairs}, 2, nil, wideKinds[:1]},
	{[]ir.Op{ir.SAddSat, ir.UAddSat, ir.SSubSat, ir.USubSat, ir.UAverage}, 2, narrowKinds, narrowKinds},
	{[]ir.Op{ir.PopCount, ir.Clz, ir.Ctz}, 1, wideKinds, nil},
	{[]ir.Op{ir.Not}, 1, append([]ir.Op{ir.Bool}, integerKinds...), integerKinds},
	{[]ir.Op{ir.And, ir.Or, ir.Xor, ir.Eq, ir.Ne}, 2, []ir.Op{ir.Bool}, nil},
	{[]ir.Op{ir.Eq, ir.ULt}, 2, []ir.Op{ir.Ptr}, nil},
}

// typesOf returns the scalar types, and the lanes types of 16 to 128 bits, with these elements.
func typesOf(m *ir.Module, scalars, lanes []ir.Op) (types []*ir.Inst) {
	for _, kind := range scalars {
		types = append(types, m.Type(kind))
	}
	for _, kind := range lanes {
		for count := 2; count*m.Type(kind).ByteSize() <= vectorBytes; count *= 2 {
			types = append(types, m.LanesType(m.Type(kind), count))
		}
	}
	return types
}

func arithmetic(m *ir.Module) (all []operation) {
	for _, f := range families {
		for _, op := range f.ops {
			for _, t := range typesOf(m, f.scalars, f.lanes) {
				result := t
				if op.IsComparison() && t.Op == ir.Lanes {
					result = t.WithElement(m.IntType(t.Width()))
				} else if op.IsComparison() {
					result = m.Type(ir.Bool)
				}
				all = append(all, operation{op, result, []*ir.Inst{t, t}[:f.operands], nil})
				if f.operands == 2 {
					all = append(all, operation{op, result, []*ir.Inst{t, m.Zero(t)}, nil},
						operation{op, result, []*ir.Inst{m.Int(t, -3), t}, nil})
				}
			}
		}
	}
	for _, t := range typesOf(m, integerKinds, integerKinds) {
		for op := ir.Shl; op <= ir.UShr; op++ {
			all = append(all, operation{op, t, []*ir.Inst{t, m.Type(ir.I32)}, nil}, operation{op, t, []*ir.Inst{t, m.Int32(67)}, nil})
		}
	}
	for _, t := range typesOf(m, numberKinds, numberKinds) {
		all = append(all, operation{ir.Select, t, []*ir.Inst{m.Type(ir.Bool), t, t}, nil})
	}
	return all
}

func conversions(m *ir.Module) (all []operation) {
	both := func(signed ir.Op, to, from *ir.Inst) {
		all = append(all, operation{signed, to, []*ir.Inst{from}, nil}, operation{signed + 1, to, []*ir.Inst{from}, nil})
	}
	types := typesOf(m, append([]ir.Op{ir.Bool}, numberKinds...), numberKinds)
	for _, from := range types {
		for _, to := range types {
			if from != to && from.ByteSize() == to.ByteSize() && !from.IsBool() && !to.IsBool() {
				all = append(all, operation{ir.Bitcast, to, []*ir.Inst{from}, bitcastLane(from, to)})
			}
			scalar := from.Op != ir.Lanes
			isWord := func(t *ir.Inst) bool { return t.Element().Op == ir.I32 || t.Op == ir.I64 }
			switch {
			case from == to || from.LaneCount() != to.LaneCount() || to.IsBool():
			case from.IsFloat() && to.IsFloat():
				all = append(all, operation{ir.FConvert, to, []*ir.Inst{from}, nil})
			case from.IsFloat() && isWord(to):
				both(ir.FToS, to, from)
			case to.IsFloat() && isWord(from):
				both(ir.SToF, to, from)
			case from.IsFloat() || to.IsFloat():
			case to.Width() == 2*from.Width() || scalar && to.Width() > from.Width():
				both(ir.SExt, to, from)
			case scalar:
				all = append(all, operation{ir.Narrow, to, []*ir.Inst{from}, nil})
			}
		}
	}
	return all
}

func bitcastLane(from, to *ir.Inst) func([][]uint64, int) uint64 {
	return func(in [][]uint64, n int) uint64 { return unpack(to, pack(from, in[0]))[n] }
}

func acrossLanes(m *ir.Module, random *rand.Rand) (all []operation) {
	for _, t := range typesOf(m, nil, numberKinds) {
		element, count := t.Element(), t.LaneCount()
		all = append(all, operation{ir.Splat, t, []*ir.Inst{element}, func(in [][]uint64, _ int) uint64 { return in[0][0] }})
		for _, lane := range []int{0, count - 1} {
			all = append(all,
				operation{ir.Extract, element, []*ir.Inst{t, m.Int32(lane + count)}, func(in [][]uint64, _ int) uint64 { return in[0][lane] }},
				operation{ir.Insert, t, []*ir.Inst{t, m.Int32(lane), element}, func(in [][]uint64, n int) uint64 {
					if n == lane {
						return in[2][0]
					}
					return in[0][n]
				}})
		}
		for _, result := range typesOf(m, nil, []ir.Op{element.Op}) {
			size := result.LaneCount()
			scattered := m.ConstLanes(result.WithElement(m.Type(ir.I32)), func(int) uint64 { return random.Uint64N(64) })
			for _, indices := range []*ir.Inst{scattered, m.Ramp(size, 0, 1), m.Ramp(size, count/2, 1), m.Ramp(size, count, 1), m.Ramp(size, 1, 2)} {
				all = append(all, operation{ir.Shuffle, result, []*ir.Inst{t, t, indices}, func(in [][]uint64, n int) uint64 {
					lane := int(indices.Lane(n)) % (2 * count)
					return in[lane/count][lane%count]
				}})
			}
		}
	}
	bytes := m.LanesType(m.Type(ir.I8), vectorBytes)
	return append(all, operation{ir.Swizzle, bytes, []*ir.Inst{bytes, bytes}, func(in [][]uint64, n int) uint64 {
		return append(in[0], 0)[min(in[1][n], vectorBytes)]
	}})
}

// define adds a function that runs o. With fenced, stores keep the loads from being folded into
// the operation; without, the result goes straight to memory.
func (o operation) define(m *ir.Module, name string, fenced bool) {
	b, params := newExport(m, name, m.Type(ir.I64), m.Type(ir.Ptr))
	var args []*ir.Inst
	for n, operand := range o.operands {
		address := b.Offset(params[0], m.Int32(n*vectorBytes))
		switch operand.Op {
		case ir.Const:
			args = append(args, operand)
		case ir.Bool:
			args = append(args, b.Compare(ir.Ne, b.Load(m.Type(ir.I8), address), m.Zero(m.Type(ir.I8))))
		default:
			args = append(args, b.Load(operand, address))
		}
	}
	out := b.Offset(params[0], m.Int32(resultAddress))
	if fenced {
		b.Store(out, m.Int32(0))
	}
	result, whole := b.Emit(o.op, o.result, args...), m.Zero(m.Type(ir.I64))
	if o.result.Op == ir.Bool {
		result = b.Convert(ir.ZExt, m.Type(ir.I8), result)
	}
	b.Store(out, result)
	if fenced && result.Type().IsInteger() && !result.HasLanes() {
		whole = b.Convert(ir.ZExt, m.Type(ir.I64), result) // shows any garbage above a narrow integer
	}
	b.Do(ir.Return, whole)
}

func pack(t *ir.Inst, lanes []uint64) (bytes []byte) {
	for _, lane := range lanes {
		bytes = append(bytes, binary.LittleEndian.AppendUint64(nil, lane)[:t.Element().ByteSize()]...)
	}
	return bytes
}

func unpack(t *ir.Inst, bytes []byte) []uint64 {
	lanes, size := make([]uint64, t.LaneCount()), t.Element().ByteSize()
	for n := range lanes {
		var word [8]byte
		copy(word[:size], bytes[n*size:])
		lanes[n] = binary.LittleEndian.Uint64(word[:])
	}
	return lanes
}

// sample returns the bits of an element, more often than not at some edge of its range.
func sample(random *rand.Rand, element *ir.Inst) uint64 {
	width := element.Width()
	edges := []uint64{0, 1, 2, 7, math.MaxUint64, math.MaxUint64 - 1, 1 << (width - 1), 1<<(width-1) - 1}
	if element.IsFloat() {
		edges = nil
		for _, x := range []float64{0, 0.5, 1, 2.5, 1 << 31, 1 << 32, 1 << 63, 1 << 64, math.Inf(1), math.NaN(), 100 * random.Float64()} {
			edges = append(edges, ir.FloatBits(element.Op, x), ir.FloatBits(element.Op, -x))
		}
	}
	if random.IntN(3) == 0 {
		return ir.Truncate(random.Uint64(), width)
	}
	return ir.Truncate(edges[random.IntN(len(edges))], width)
}

// inputs returns lanes for each operand, and the memory that holds them amid garbage.
func (o operation) inputs(random *rand.Rand) (in [][]uint64, memory []byte) {
	memory = make([]byte, resultAddress+vectorBytes)
	for n := range memory {
		memory[n] = byte(random.Uint32())
	}
	for n, operand := range o.operands {
		t := typeOf(operand)
		lanes := make([]uint64, t.LaneCount())
		for lane := range lanes {
			if lanes[lane] = sample(random, t.Element()); operand.Op == ir.Const {
				lanes[lane] = operand.Lane(lane)
			}
		}
		in = append(in, lanes)
		copy(memory[n*vectorBytes:], pack(t, lanes))
	}
	return in, memory
}

func typeOf(operand *ir.Inst) *ir.Inst {
	if operand.Op == ir.Const {
		return operand.Type()
	}
	return operand
}

func (o operation) expected(in [][]uint64, n int) (bits uint64, ok bool) {
	if o.lane != nil {
		return o.lane(in, n), true
	}
	var args [3]uint64
	for index, lanes := range in {
		args[index] = lanes[n%len(lanes)]
	}
	return ir.Evaluate(o.op, o.result.Element().Op, typeOf(o.operands[0]).Element().Op, args[0], args[1], args[2])
}

func sameValue(element *ir.Inst, a, b uint64) bool {
	return a == b || element.IsFloat() && math.IsNaN(ir.FloatValue(element.Op, a)) && math.IsNaN(ir.FloatValue(element.Op, b))
}

func TestOperationsMatchEvaluate(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 2)), newMaskedModule()
	all := append(append(arithmetic(m), conversions(m)...), acrossLanes(m, random)...)
	for n := range 2 * len(all) {
		all[n/2].define(m, strconv.Itoa(n), n%2 == 1)
	}
	instance := instantiate(t, build(t, m))
	for n := range 2 * len(all) {
		o, f := all[n/2], instance.ExportedFunction(strconv.Itoa(n))
		for range 60 {
			in, before := o.inputs(random)
			instance.Memory().Write(0, before)
			returned, err := f.Call(t.Context(), 0)
			after, _ := instance.Memory().Read(0, uint32(len(before)))
			if problem := o.check(in, returned, err, after[resultAddress:], before[resultAddress:]); problem != "" {
				t.Errorf("%s = %s %s of %x: %s", o.result, o.op, o.operands, in, problem)
				break
			}
		}
	}
}

func (o operation) check(in [][]uint64, returned []uint64, err error, stored, before []byte) string {
	if _, ok := o.expected(in, 0); !ok || err != nil {
		overflows := o.op == ir.SDiv && ir.SignExtend(in[1][0], o.result.Width()) == -1 && in[0][0] == 1<<(o.result.Width()-1)
		if ok == (err != nil) && !overflows {
			return fmt.Sprintf("got error %v", err)
		}
		return ""
	}
	for lane, got := range unpack(o.result, stored) {
		expected, _ := o.expected(in, lane)
		if !sameValue(o.result.Element(), got, expected) || returned[0] != 0 && returned[0] != expected {
			return fmt.Sprintf("lane %d is %x (returned as %x), want %x", lane, got, returned[0], expected)
		}
	}
	if size := max(4, o.result.ByteSize()); string(stored[size:]) != string(before[size:]) {
		return "the store wrote past its value"
	}
	return ""
}
