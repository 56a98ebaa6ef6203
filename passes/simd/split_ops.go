package simd

// This file splits computation. It knows which operations WebAssembly has for which vectors; the
// rest are built from others or, failing that, done one lane at a time.

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func (s *splitter) splitLanewise(inst *ir.Inst) []*ir.Inst {
	if inst.Type().LaneCount() > 1 {
		if vectors := s.vectorize(inst); vectors != nil {
			return vectors
		}
	}
	return s.assemble(inst.Type(), func(n int) *ir.Inst {
		return s.Emit(inst.Op, inst.Type().Element(), rewrite.MapSlice(inst.Args(), func(arg *ir.Inst) *ir.Inst { return s.lane(arg, n) })...)
	})
}

func (s *splitter) apply(op ir.Op, operands ...[]*ir.Inst) []*ir.Inst {
	return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst { return s.Apply(op, args...) }, operands...)
}

// operands returns the vectors of values of one type. Masks are brought to one width.
func (s *splitter) operands(values ...*ir.Inst) [][]*ir.Inst {
	if !values[0].Type().IsBool() {
		return rewrite.MapSlice(values, s.getVectors)
	}
	width := s.chooseMaskWidth(values...)
	return rewrite.MapSlice(values, func(mask *ir.Inst) []*ir.Inst { return s.getMaskVectors(mask, width) })
}

// vectorize returns the vectors of a lanewise instruction, or nil if vectors cannot do it.
func (s *splitter) vectorize(inst *ir.Inst) []*ir.Inst {
	op, width := inst.Op, inst.Type().Width()
	switch {
	case op.IsDivision():
		return s.vectorDivision(inst)
	case op.CountsBits() && inst.Type().ByteSize() >= vectorBytes && width == 32:
		return rewrite.MapSlice(s.getVectors(inst.Arg(0)), func(x *ir.Inst) *ir.Inst { return s.countBits(op, x) })
	case op.CountsBits():
		return nil
	case isByteRotation(inst):
		return s.rotateBytes(inst)
	case op.IsShift():
		return s.vectorShift(inst)
	case op.IsConversion():
		return s.vectorConversion(inst)
	case op == ir.Select:
		arms, condition := s.operands(inst.Arg(1), inst.Arg(2)), s.getVectors(inst.Arg(0))
		if inst.Arg(0).HasLanes() {
			condition = s.getMaskVectors(inst.Arg(0), arms[0][0].Type().Width())
		}
		if inst.Arg(0).HasLanes() && hasInverseSelect(inst) {
			return rewrite.Zip(s.selectByXor, condition, arms[0], arms[1])
		}
		return rewrite.Zip(s.selectVector, condition, arms[0], arms[1])
	}
	args := s.operands(inst.Args()...)
	switch {
	case op.IsComparison():
		return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst { return s.compare(op, args[0], args[1]) }, args...)
	case op == ir.Offset:
		return s.apply(ir.Add, args...)
	case op == ir.Mul && width == 32 && inst.Type().IsInteger() && inst.Arg(1).IsSplatConst() && bits.OnesCount64(inst.Arg(1).Bits-1) == 1:
		return s.apply(ir.Add, s.apply(ir.Shl, args[0], []*ir.Inst{s.Int32(bits.TrailingZeros64(inst.Arg(1).Bits - 1))}), args[0])
	case op == ir.Mul && width == 8:
		return s.resize(ir.ZExt, s.apply(op, s.resize(ir.ZExt, args[0], 16), s.resize(ir.ZExt, args[1], 16)), 8)
	case ir.SMin <= op && op <= ir.UMax && width == 64:
		return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst { return s.buildMinMax(op, args[0], args[1]) }, args...)
	}
	return s.apply(op, args...)
}

// selectVector selects between vectors, given the condition and the two.
func (s *splitter) selectVector(args ...*ir.Inst) *ir.Inst {
	condition, x, y := args[0], args[1], args[2]
	switch {
	case !condition.HasLanes():
		return s.Select(condition, x, y)
	case condition.Op == ir.Const && x.Type().Width() > 8 && !x.IsZero() && !y.IsZero():
		count := x.Type().LaneCount()
		return s.Shuffle(x, y, s.ConstLanes(s.LanesType(s.Type(ir.I32), count), func(n int) uint64 { return uint64(n) + uint64(count)&^condition.Lane(n) }))
	case x.Op == ir.Const && y.Op == ir.Const && !x.IsZero() && !y.IsZero():
		return s.selectByXor(args...)
	case !x.IsZero() && !y.IsZero():
		return s.Select(condition, x, y)
	}
	// A blend is three instructions on most processors, and one against zero needs only an and.
	if x.IsZero() {
		condition, x = s.Apply(ir.Not, condition), y
	}
	kept := s.Apply(ir.And, s.Convert(ir.Bitcast, condition.Type().Element(), x), condition)
	return s.Convert(ir.Bitcast, x.Type().Element(), kept)
}

// selectByXor is selectVector for when the bits in which the two differ are known or shared.
func (s *splitter) selectByXor(args ...*ir.Inst) *ir.Inst {
	condition := args[0]
	x, y := s.Convert(ir.Bitcast, condition.Type().Element(), args[1]), s.Convert(ir.Bitcast, condition.Type().Element(), args[2])
	return s.Convert(ir.Bitcast, args[1].Type().Element(), s.Apply(ir.Xor, s.Apply(ir.And, s.Apply(ir.Xor, x, y), condition), y))
}

// hasInverseSelect reports whether another select makes the opposite choice, as in a conditional swap.
func hasInverseSelect(choice *ir.Inst) bool {
	const maxUsers = 16
	seen := 0
	for use := range choice.Arg(0).Uses() {
		if other := use.User(); other.Op == ir.Select && other.Arg(1) == choice.Arg(2) && other.Arg(2) == choice.Arg(1) {
			return true
		}
		if seen++; seen == maxUsers {
			break
		}
	}
	return false
}

func (s *splitter) compare(op ir.Op, x, y *ir.Inst) *ir.Inst {
	t := x.Type()
	if op == ir.ULt || op == ir.ULe && t.Width() == 64 {
		// Flipping the top bits turns the unsigned order into the signed one, which x86 has.
		top := s.Const(t, 1<<(t.Width()-1))
		op, x, y = op-ir.ULt+ir.SLt, s.Apply(ir.Xor, x, top), s.Apply(ir.Xor, y, top)
	}
	return s.Emit(op, t.WithElement(s.IntType(t.Width())), x, y)
}

func (s *splitter) buildMinMax(op ir.Op, x, y *ir.Inst) *ir.Inst {
	order := ir.SLt
	if op == ir.UMin || op == ir.UMax {
		order = ir.ULt
	}
	if op == ir.SMin || op == ir.UMin {
		return s.Select(s.compare(order, x, y), x, y)
	}
	return s.Select(s.compare(order, x, y), y, x)
}

func (s *splitter) vectorShift(inst *ir.Inst) []*ir.Inst {
	x, count := s.getVectors(inst.Arg(0)), inst.Arg(1)
	if count.IsInt(1) && inst.Op == ir.Shl {
		return s.apply(ir.Add, x, x) // processors have more adders than shifters
	}
	if count.IsSplatConst() && inst.Op != ir.SShr && inst.Type().Width() == 8 {
		return rewrite.MapSlice(x, func(bytes *ir.Inst) *ir.Inst { return s.shiftBytes(inst.Op, bytes, int(count.Bits%8)) })
	}
	if same := rewrite.ScalarOf(count); same != nil {
		return s.apply(inst.Op, x, []*ir.Inst{s.Resize(ir.ZExt, s.Type(ir.I32), same)})
	}
	if width := inst.Type().Width(); inst.Op == ir.Shl && count.Op == ir.Const && width > 8 {
		factors := s.ConstLanes(inst.Type(), func(n int) uint64 { return 1 << (count.Lane(n) % uint64(width)) })
		return s.apply(ir.Mul, x, s.getVectors(factors))
	}
	if x[0].Type() == s.LanesType(s.Type(ir.I32), 4) {
		return rewrite.Zip(func(args ...*ir.Inst) *ir.Inst { return s.shiftEachLane(inst.Op, args[0], args[1]) }, x, s.getVectors(count))
	}
	return nil
}

func (s *splitter) vectorConversion(inst *ir.Inst) []*ir.Inst {
	x, to := inst.Arg(0), s.getVectorTypes(inst.Type())[0]
	switch op := inst.Op; {
	case x.Type().IsBool() && op == ir.ZExt:
		return s.apply(ir.Neg, s.getMaskVectors(x, to.Width()))
	case x.Type().IsBool():
		return s.getMaskVectors(x, to.Width())
	case op == ir.SExt || op == ir.ZExt || op == ir.Narrow:
		return s.resize(op, s.getVectors(x), to.Width())
	case (op == ir.SToF || op == ir.UToF) && x.Type().Width() == 64, (op == ir.FToS || op == ir.FToU) && to.Width() == 64:
		return nil
	}
	return s.convert(inst.Op, s.getVectors(x), to.Element())
}

// splitAcrossLanes handles the operations that are not lanewise.
func (s *splitter) splitAcrossLanes(inst *ir.Inst) []*ir.Inst {
	x, t := inst.Arg(0), inst.Type()
	switch inst.Op {
	case ir.Splat:
		types := s.getVectorTypes(t)
		return slices.Repeat([]*ir.Inst{s.Splat(types[0], s.asElementOf(types[0], x))}, len(types))
	case ir.Extract:
		return []*ir.Inst{s.lane(x, rewrite.LaneNumber(x, inst.Arg(1)))}
	case ir.Insert:
		if t.LaneCount() == 1 {
			return []*ir.Inst{inst.Arg(2)}
		}
		vectors := slices.Clone(s.getVectors(x))
		vector := vectors[0].Type()
		n, count := rewrite.LaneNumber(x, inst.Arg(1)), vector.LaneCount()
		vectors[n/count] = s.Apply(ir.Insert, vectors[n/count], s.Int32(n%count), s.asElementOf(vector, inst.Arg(2)))
		return vectors
	case ir.Shuffle:
		return s.splitShuffle(inst)
	case ir.Swizzle:
		return s.apply(ir.Swizzle, s.getVectors(x), s.getVectors(inst.Arg(1)))
	case ir.Bitcast:
		types := s.getVectorTypes(t)
		return rewrite.MapSlice(s.getVectors(x), func(vector *ir.Inst) *ir.Inst { return s.Emit(ir.Bitcast, types[0], vector) })
	case ir.Any, ir.All, ir.Bitmask:
		return []*ir.Inst{s.testMask(inst.Op, t, x)}
	}
	panic("simd: split met " + inst.Op.String() + ", which expand removes")
}

func (s *splitter) testMask(op ir.Op, t, mask *ir.Inst) *ir.Inst {
	count := mask.Type().LaneCount()
	if count == 1 {
		return s.Convert(ir.ZExt, t, s.getVectors(mask)[0])
	}
	vectors := s.getVectors(mask)
	if mask.Type().IsBool() {
		// The tests look at all 128 bits, so the lanes must fill it.
		vectors = s.getMaskVectors(mask, max(s.chooseMaskWidth(mask), rewrite.VectorBits/count))
	}
	if op == ir.Bitmask {
		bits := s.Emit(op, t, vectors[0])
		for n, vector := range vectors[1:] {
			shift := s.Int32((n + 1) * vector.Type().LaneCount())
			bits = s.Apply(ir.Or, bits, s.Apply(ir.Shl, s.Emit(op, t, vector), shift))
		}
		return bits
	}
	combine, combined := ir.Or, vectors[0]
	if op == ir.All {
		combine = ir.And
	}
	for _, vector := range vectors[1:] {
		combined = s.Apply(combine, combined, vector)
	}
	return s.Emit(op, t, combined)
}
