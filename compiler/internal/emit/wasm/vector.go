package wasm

// This file selects operations on lanes. A type of less than 128 bits is the low part of a v128
// whose other bytes are garbage.

import (
	"strconv"

	"github.com/lanewise/lanewise/ir"
)

// shape returns how instruction names format the lanes type of v.
func (s *selector) shape(v *ir.Inst) string {
	s.valueType(v.Type()) // reports a type that does not fit
	return shapeOf(v.Type().Element().Op)
}

func (s *selector) vector(inst *ir.Inst) *node {
	if shorter := s.relaxed(inst); shorter != nil {
		return shorter
	}
	x := inst.Arg(0)
	switch inst.Op {
	case ir.Splat:
		return s.splat(x)
	case ir.Extract:
		return s.extract(inst, "_u")
	case ir.Insert:
		return s.insert(inst)
	case ir.Shuffle:
		return s.shuffle(inst)
	case ir.Bitcast:
		return s.bitcast(inst)
	case ir.Any, ir.All, ir.Bitmask:
		return s.reduce(inst)
	case ir.Select:
		if !x.HasLanes() {
			return s.choose(inst)
		}
		return s.blend(s.value(x), s.value(inst.Arg(1)), s.value(inst.Arg(2)))
	case ir.And:
		return s.and(x, inst.Arg(1))
	case ir.Or, ir.Xor, ir.Not:
		return s.direct(pure, inst, s.value)
	case ir.Min, ir.Max: // pmin and pmax give their first operand when the comparison fails
		return s.op(v128, s.shape(x)+"."+mnemonics[inst.Op], s.value(inst.Arg(1)), s.value(x))
	case ir.Shl, ir.SShr, ir.UShr:
		return s.op(v128, s.shape(x)+"."+mnemonics[inst.Op], s.value(x), s.shiftCount(inst.Arg(1)))
	case ir.Mul:
		return s.multiply(inst)
	case ir.SMulHigh, ir.UMulHigh:
		return s.multiplyHigh(inst)
	case ir.SExt, ir.ZExt:
		return s.extend(inst)
	case ir.SToF, ir.UToF, ir.FToS, ir.FToU, ir.FConvert:
		return s.convertLanes(inst)
	}
	s.valueType(inst.Type()) // reports a comparison that still gives bools
	return s.op(v128, s.shape(x)+"."+mnemonics[inst.Op], s.operands(inst.Args())...)
}

// blend expands v128.bitselect, which would need a basic block of its own (see wazero.go).
// x86 has no such instruction, so its engines emit these same three.
func (s *selector) blend(mask, on, off *node) *node {
	return s.op(v128, "v128.or", s.op(v128, "v128.and", on, mask), s.op(v128, "v128.andnot", off, mask))
}

func (s *selector) shiftCount(count *ir.Inst) *node {
	switch {
	case count.IsSplatConst():
		return s.int32(int64(count.Bits))
	case count.HasLanes():
		return s.unsupported()
	}
	return s.value(count)
}

func (s *selector) and(x, y *ir.Inst) *node {
	if x.Op == ir.Not {
		x, y = y, x
	}
	if y.Op == ir.Not {
		return s.op(v128, "v128.andnot", s.value(x), s.value(y.Arg(0)))
	}
	return s.op(v128, "v128.and", s.value(x), s.value(y))
}

func (s *selector) reduce(inst *ir.Inst) *node {
	mask := inst.Arg(0)
	switch {
	case mask.Type().ByteSize() != vectorBytes:
		return s.unsupported()
	case inst.Op == ir.Any:
		return s.op(i32, "v128.any_true", s.value(mask))
	case inst.Op == ir.All:
		return s.op(i32, s.shape(mask)+".all_true", s.value(mask))
	}
	return s.op(i32, s.shape(mask)+".bitmask", s.value(mask))
}

func (s *selector) splat(x *ir.Inst) *node {
	if s.canFold(x) {
		return s.access(reads, v128, "v128.load"+bitCount(x)+"_splat", x.Arg(0), x.Type())
	}
	return s.op(v128, shapeOf(x.Type().Op)+".splat", s.lowBits(x))
}

// bitCount formats the size of v, as the names of loads and stores have it.
func bitCount(v *ir.Inst) string { return strconv.Itoa(8 * v.Type().ByteSize()) }

// laneOf returns the lane that an Extract or Insert names.
func (s *selector) laneOf(inst *ir.Inst) uint8 {
	lane := inst.Arg(1)
	if lane.Op != ir.Const && lane.Op != ir.Poison {
		s.unsupported()
	}
	return uint8(lane.Bits % uint64(inst.Arg(0).Type().LaneCount()))
}

// extract selects an Extract. sign says how to extend a narrow integer.
func (s *selector) extract(inst *ir.Inst, sign string) *node {
	return s.extractLane(inst.Type(), inst.Arg(0), s.laneOf(inst), sign)
}

func (s *selector) extractLane(element, vector *ir.Inst, lane uint8, sign string) *node {
	if !isNarrow(element) {
		sign = ""
	}
	n := s.op(s.valueType(element), shapeOf(element.Op)+".extract_lane"+sign, s.value(vector))
	n.lane = lane
	return n
}

func (s *selector) insert(inst *ir.Inst) *node {
	vector, lane, x := inst.Arg(0), s.laneOf(inst), inst.Arg(2)
	var n *node
	switch {
	case vector.Op == ir.Poison && lane == 0 && s.canFold(x):
		return s.loadLow(x)
	case vector.Op == ir.Poison:
		return s.splat(x)
	case s.canFold(x):
		n = s.access(reads, v128, "v128.load"+bitCount(x)+"_lane", x.Arg(0), x.Type(), s.value(vector))
	default:
		n = s.op(v128, s.shape(inst)+".replace_lane", s.value(vector), s.lowBits(x))
	}
	n.lane = lane
	return n
}

func (s *selector) bitcast(inst *ir.Inst) *node {
	x := inst.Arg(0)
	switch {
	case !x.HasLanes():
		return s.splat(x)
	case !inst.HasLanes():
		return s.extractLane(inst.Type(), x, 0, "_u")
	}
	return s.value(x)
}

// findHalf returns a vector that has the lanes of x as one of its halves, and the name of that half.
func findHalf(x *ir.Inst) (full *ir.Inst, half string) {
	if x.Op == ir.Shuffle && x.Arg(2).Op == ir.Const {
		bytes := shuffledBytes(x)
		if first := bytes[0]; first%vectorBytes == vectorBytes/2 && isConsecutive(bytes) {
			return x.Arg(int(first / vectorBytes)), "high"
		}
	}
	return x, "low"
}

func (s *selector) extend(inst *ir.Inst) *node {
	x, sign := inst.Arg(0), signSuffix(inst.Op)
	if t := x.Type(); s.canFold(x) && t.ByteSize() == vectorBytes/2 {
		lanes := strconv.Itoa(t.Width()) + "x" + strconv.Itoa(t.LaneCount())
		s.valueType(inst.Type()) // reports an extension that more than doubles
		return s.access(reads, v128, "v128.load"+lanes+sign, x.Arg(0), t)
	}
	full, half := findHalf(x)
	return s.op(v128, s.shape(inst)+".extend_"+half+"_"+s.shape(x)+sign, s.value(full))
}

func (s *selector) multiply(inst *ir.Inst) *node {
	x, y := inst.Arg(0), inst.Arg(1)
	if (x.Op == ir.SExt || x.Op == ir.ZExt) && (inst.Type().Width() == 64 || !s.canFold(x.Arg(0))) {
		left, half := findHalf(x.Arg(0))
		if right := findNarrowFactor(x.Op, y, half); right != nil {
			return s.op(v128, s.shape(inst)+".extmul_"+half+"_"+s.shape(left)+signSuffix(x.Op), s.value(left), s.value(right))
		}
	}
	return s.op(v128, s.shape(inst)+".mul", s.value(x), s.value(y))
}

// findNarrowFactor returns a vector, one half of which gives y by the extension op, or nil. It
// narrows only a 64-bit constant, since multiplying other lanes takes one instruction as it is.
func findNarrowFactor(op ir.Op, y *ir.Inst, half string) *ir.Inst {
	if y.Op == op {
		if narrow, otherHalf := findHalf(y.Arg(0)); otherHalf == half {
			return narrow
		}
	}
	fits := op == ir.ZExt && y.Bits == ir.Truncate(y.Bits, 32) || op == ir.SExt && int64(y.Bits) == ir.SignExtend(y.Bits, 32)
	if m := y.Module(); y.IsSplatConst() && y.Type().Width() == 64 && fits {
		return m.Const(m.LanesType(m.Type(ir.I32), 4), y.Bits)
	}
	return nil
}

// multiplyHigh makes the four 64-bit products and keeps the upper half of each.
func (s *selector) multiplyHigh(inst *ir.Inst) *node {
	x, y, from := s.value(inst.Arg(0)), s.value(inst.Arg(1)), s.shape(inst)+signSuffix(inst.Op)
	low, high := s.op(v128, "i64x2.extmul_low_"+from, x, y), s.op(v128, "i64x2.extmul_high_"+from, x, y)
	return s.shuffleBytes(low, high, everyOther(4, 1))
}

func (s *selector) convertLanes(inst *ir.Inst) *node {
	x := inst.Arg(0)
	from, sign := s.shape(x), signSuffix(inst.Op)
	widens, narrows := inst.Type().Width() > x.Type().Width(), inst.Type().Width() < x.Type().Width()
	var name string
	switch {
	case inst.Op == ir.FConvert && widens:
		name = "promote_low_" + from
	case inst.Op == ir.FConvert:
		name = "demote_" + from + "_zero"
	case inst.Type().IsFloat() && widens:
		name = "convert_low_" + from + sign
	case inst.Type().IsFloat():
		name = "convert_" + from + sign
	case narrows:
		name = "trunc_sat_" + from + sign + "_zero"
	default:
		name = "trunc_sat_" + from + sign
	}
	return s.op(v128, s.shape(inst)+"."+name, s.value(x))
}
