package ir

// This file evaluates lanewise operations by the fold functions of opTable. Constant folding and
// the interpreter both use it.

import "math"

// Evaluate computes one lane of a lanewise operation. The result has the scalar type to, and the
// first operand the scalar type from; operands that the operation does not take are ignored. It reports
// false if the operation traps.
func Evaluate(op, to, from Op, a, b, c uint64) (result uint64, ok bool) {
	info, v := &opTable[op], lane{a: a, b: b, c: c, width: from.width(), to: to, from: from}
	switch {
	case op.IsDivision() && b == 0:
		return 0, false
	case info.foldFloat != nil && v.isFloat(): // float64 has enough extra bits that rounding twice is exact
		result = FloatBits(from, info.foldFloat(v.floatA(), v.floatB()))
	default:
		result = info.fold(v)
	}
	return Truncate(result, to.width()), true
}

// A lane has the bits of one lane of an operation's operands.
type lane struct {
	a, b, c  uint64
	width    int // of from
	to, from Op
}

func (v lane) isFloat() bool      { return F16 <= v.from && v.from <= F64 }
func (v lane) floatA() float64    { return FloatValue(v.from, v.a) }
func (v lane) floatB() float64    { return FloatValue(v.from, v.b) }
func (v lane) signedA() int64     { return SignExtend(v.a, v.width) }
func (v lane) signedB() int64     { return SignExtend(v.b, v.width) }
func (v lane) signBit() uint64    { return 1 << (v.width - 1) }
func (v lane) shiftCount() uint64 { return v.b % uint64(v.width) }

func (v lane) isEqual() bool {
	if v.isFloat() {
		return v.floatA() == v.floatB()
	}
	return v.a == v.b
}

// saturate clamps n to the range of a narrow signed integer.
func (v lane) saturate(n int64) uint64 {
	limit := int64(v.signBit())
	return uint64(max(min(n, limit-1), -limit))
}

func choose(condition bool, ifTrue, ifFalse uint64) uint64 {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func toMask(condition bool) uint64 { return choose(condition, math.MaxUint64, 0) }

func keepBits(v lane) uint64 { return v.a }

func foldNeg(v lane) uint64 { return choose(v.isFloat(), v.a^v.signBit(), -v.a) }

func foldAbs(v lane) uint64 {
	return choose(v.isFloat(), v.a&^v.signBit(), uint64(max(v.signedA(), -v.signedA())))
}

func convertToFloat[T int64 | uint64](to Op, n T) uint64 {
	if to == F32 { // through float64, a 64-bit integer would be rounded twice
		return FloatBits(to, float64(float32(n)))
	}
	return FloatBits(to, float64(n))
}

func saturateSigned(x float64, width int) uint64 {
	limit := math.Ldexp(1, width-1)
	switch {
	case math.IsNaN(x):
		return 0
	case x >= limit:
		return 1<<(width-1) - 1
	case x <= -limit:
		return 1 << (width - 1)
	}
	return uint64(int64(x))
}

func saturateUnsigned(x float64, width int) uint64 {
	switch {
	case math.IsNaN(x) || x <= 0:
		return 0
	case x >= math.Ldexp(1, width):
		return math.MaxUint64
	}
	return uint64(x)
}
