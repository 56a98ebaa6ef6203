package ir

// This file converts between a float type's bits and Go's float64, which represents each of them exactly.

import "math"

// FloatValue returns the number that bits stand for in the float type kind.
func FloatValue(kind Op, bits uint64) float64 {
	switch kind {
	case F16:
		return halfValue(uint16(bits))
	case F32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// FloatBits returns the bits of the number nearest to x in the float type kind. Every NaN yields
// the same bits, since the machine that runs the compiler must not show in its output.
func FloatBits(kind Op, x float64) uint64 {
	if math.IsNaN(x) {
		x = math.Float64frombits(0x7ff8 << 48)
	}
	switch {
	case kind == F16:
		return uint64(halfBits(x))
	case kind == F32 && math.IsNaN(x):
		return 0x7fc00000
	case kind == F32:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfNaN      = 0x7e00
)

func halfValue(bits uint16) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	var x float64
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent < 31:
		x = math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		x = math.Inf(1)
	default:
		return math.NaN()
	}
	if bits&halfSign != 0 {
		return -x
	}
	return x
}

func halfBits(x float64) uint16 {
	sign := uint16(math.Float64bits(x)>>48) & halfSign
	x = math.Abs(x)
	switch {
	case math.IsNaN(x):
		return halfNaN
	case x >= 65520:
		return sign | halfInfinity
	}
	exponent := -14 // that of denormals
	if x >= 0x1p-14 {
		exponent = math.Ilogb(x)
	}
	// The significand's leading bit, and a carry out of its rounding, add to the exponent field.
	significand := uint16(math.RoundToEven(math.Ldexp(x, 10-exponent)))
	return sign | (uint16(exponent+14)<<10 + significand)
}
