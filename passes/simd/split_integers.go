package simd

// This file builds from vector instructions the integer operations that WebAssembly has for
// scalars alone.

import (
	"math/bits"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// vectorDivision divides lanes of up to 32 bits as floats that hold them exactly. The quotient is
// then nearer to the true one than any integer that the true one is not, so truncating it is right.
func (s *splitter) vectorDivision(inst *ir.Inst) []*ir.Inst {
	t := inst.Type()
	if t.Width() > 32 || t.LaneCount() < 4 {
		return nil
	}
	extend, toFloat := ir.ZExt, ir.UToF
	if inst.Op == ir.SDiv || inst.Op == ir.SRem {
		extend, toFloat = ir.SExt, ir.SToF
	}
	x, y := s.resize(extend, s.getVectors(inst.Arg(0)), 32), s.resize(extend, s.getVectors(inst.Arg(1)), 32)
	y = s.trapIfZero(y)
	var result []*ir.Inst
	if f32, f64 := s.Type(ir.F32), s.Type(ir.F64); t.Width() < 32 {
		result = s.convert(ir.FToS, s.apply(ir.Div, s.convert(ir.SToF, x, f32), s.convert(ir.SToF, y, f32)), s.Type(ir.I32))
	} else {
		quotient := s.apply(ir.Trunc, s.apply(ir.Div, s.convert(toFloat, x, f64), s.convert(toFloat, y, f64)))
		// Adding this leaves an integer in the low bits.
		biased := s.apply(ir.Add, quotient, []*ir.Inst{s.Float(quotient[0].Type(), 3<<51)})
		result = s.resize(extend, s.convert(ir.Bitcast, biased, s.Type(ir.I64)), 32)
	}
	if inst.Op == ir.SRem || inst.Op == ir.URem {
		result = s.apply(ir.Sub, x, s.apply(ir.Mul, result, y))
	}
	return s.resize(extend, result, t.Width())
}

// trapIfZero returns divisors, by way of one scalar division that traps if any of them is zero.
func (s *splitter) trapIfZero(divisors []*ir.Inst) []*ir.Inst {
	least := divisors[0]
	for _, vector := range divisors[1:] {
		least = s.Apply(ir.UMin, least, vector)
	}
	anyZero := s.Any(s.compare(ir.Eq, least, s.Zero(least.Type())))
	one := s.Convert(ir.ZExt, s.Type(ir.I32), s.Apply(ir.Not, anyZero))
	nothing := s.Apply(ir.URem, one, one)
	return append([]*ir.Inst{s.Apply(ir.Shl, divisors[0], nothing)}, divisors[1:]...)
}

// buildPowersOfTwo returns 1<<count for four i32 lanes. Byte k of the result has bit count-8k, if that
// is between 0 and 7, and a swizzle gives zero for an index past its table.
func (s *splitter) buildPowersOfTwo(count *ir.Inst) *ir.Inst {
	bytes := s.LanesType(s.Type(ir.I8), rewrite.VectorBits/8)
	constant := func(lane func(n int) int) *ir.Inst {
		return s.ConstLanes(bytes, func(n int) uint64 { return uint64(lane(n)) })
	}
	low := s.Emit(ir.Bitcast, bytes, s.Apply(ir.And, count, s.Int(count.Type(), 31)))
	spread := s.Apply(ir.Swizzle, low, constant(func(n int) int { return n &^ 3 }))
	bit := s.Apply(ir.Sub, spread, constant(func(n int) int { return n % 4 * 8 }))
	return s.Emit(ir.Bitcast, count.Type(), s.Apply(ir.Swizzle, constant(func(n int) int { return 1 << n }), bit))
}

// shiftEachLane shifts i32 lanes, each by its own count, by multiplying.
func (s *splitter) shiftEachLane(op ir.Op, x, count *ir.Inst) *ir.Inst {
	switch op {
	case ir.Shl:
		return s.Apply(ir.Mul, x, s.buildPowersOfTwo(count))
	case ir.SShr:
		sign := s.Apply(ir.SShr, x, s.Int32(31))
		return s.Apply(ir.Xor, s.shiftEachLane(ir.UShr, s.Apply(ir.Xor, x, sign), count), sign)
	}
	// The upper half of x<<(32-count) is right for every count but 0, for which it is 0.
	scale := s.buildPowersOfTwo(s.Apply(ir.Neg, count))
	unshifted := s.Apply(ir.And, x, s.compare(ir.Eq, scale, s.Int(x.Type(), 1)))
	return s.Apply(ir.Or, s.Apply(ir.UMulHigh, x, scale), unshifted)
}

// shiftBytes shifts i8 lanes as i16 lanes, and clears the bits that have crossed between bytes.
// Engines do that too, but they build the mask again each time.
func (s *splitter) shiftBytes(op ir.Op, x *ir.Inst, count int) *ir.Inst {
	if x.Type().LaneCount() < 4 {
		return s.Apply(op, x, s.Int32(count))
	}
	kept := 0xff >> count
	if op == ir.Shl {
		kept = 0xff << count
	}
	pairs := s.Emit(ir.Bitcast, s.LanesType(s.Type(ir.I16), x.Type().LaneCount()/2), x)
	return s.Apply(ir.And, s.Emit(ir.Bitcast, x.Type(), s.Apply(op, pairs, s.Int32(count))), s.Int(x.Type(), kept))
}

// isByteRotation reports whether inst rotates each lane by a multiple of 8 bits.
func isByteRotation(inst *ir.Inst) bool {
	if inst.Op != ir.Or {
		return false
	}
	left, right := getShiftPair(inst)
	return left.Op == ir.Shl && right.Op == ir.UShr && left.Arg(0) == right.Arg(0) && left.Arg(1).IsSplatConst() && right.Arg(1).IsSplatConst() &&
		left.Arg(1).Bits%8 == 0 && left.Arg(1).Bits > 0 && right.Arg(1).Bits > 0 && left.Arg(1).Bits+right.Arg(1).Bits == uint64(inst.Type().Width())
}

func getShiftPair(rotation *ir.Inst) (left, right *ir.Inst) {
	if rotation.Arg(0).Op == ir.Shl {
		return rotation.Arg(0), rotation.Arg(1)
	}
	return rotation.Arg(1), rotation.Arg(0)
}

func (s *splitter) rotateBytes(rotation *ir.Inst) []*ir.Inst {
	left, _ := getShiftPair(rotation)
	size, distance := rotation.Type().Element().ByteSize(), int(left.Arg(1).Bits/8)
	return rewrite.MapSlice(s.getVectors(left.Arg(0)), func(x *ir.Inst) *ir.Inst {
		count := x.Type().ByteSize()
		bytes := s.Emit(ir.Bitcast, s.LanesType(s.Type(ir.I8), count), x)
		indices := s.ConstLanes(s.LanesType(s.Type(ir.I32), count), func(n int) uint64 { return uint64(n/size*size + (n+size-distance)%size) })
		return s.Emit(ir.Bitcast, x.Type(), s.Shuffle(bytes, bytes, indices))
	})
}

// countBits is PopCount, Clz or Ctz for four i32 lanes.
func (s *splitter) countBits(op ir.Op, x *ir.Inst) *ir.Inst {
	t := x.Type()
	switch op {
	case ir.Ctz:
		below := s.Apply(ir.And, s.Apply(ir.Add, x, s.Ones(t)), s.Apply(ir.Not, x))
		return s.Apply(ir.Sub, s.Int(t, 32), s.countBits(ir.Clz, below))
	case ir.Clz:
		// With the bit below the highest cleared, rounding cannot change the float's exponent.
		sparse := s.Apply(ir.And, x, s.Apply(ir.Not, s.Apply(ir.UShr, x, s.Int32(1))))
		exponent := s.Apply(ir.UShr, s.Emit(ir.Bitcast, t, s.Convert(ir.SToF, s.Type(ir.F32), sparse)), s.Int32(23))
		return s.Apply(ir.SMin, s.Apply(ir.SMax, s.Apply(ir.Sub, s.Int(t, 127+31), exponent), s.Zero(t)), s.Int(t, 32))
	}
	bytes := getByteVectorType(s.Module)
	table := s.ConstLanes(bytes, func(n int) uint64 { return uint64(bits.OnesCount(uint(n))) })
	countNibbles := func(x *ir.Inst) *ir.Inst {
		return s.Apply(ir.Swizzle, table, s.Emit(ir.Bitcast, bytes, s.Apply(ir.And, x, s.Int(t, 0x0f0f0f0f))))
	}
	counts := s.Emit(ir.Bitcast, t, s.Apply(ir.Add, countNibbles(x), countNibbles(s.Apply(ir.UShr, x, s.Int32(4)))))
	return s.Apply(ir.UShr, s.Apply(ir.Mul, counts, s.Int(t, 0x01010101)), s.Int32(24))
}
