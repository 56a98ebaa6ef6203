package generate

// This file has the numeric types, and their values as the closures hold them: an integer is
// extended to 64 bits, and a float is the bits of a float64.

import (
	"fmt"
	"math"
	"strconv"
)

type number struct {
	ispc, slang     string
	bits            int
	signed, isFloat bool
}

var (
	i8  = &number{"int8", "int8_t", 8, true, false}
	i16 = &number{"int16", "int16_t", 16, true, false}
	i32 = &number{"int", "int", 32, true, false}
	i64 = &number{"int64", "int64_t", 64, true, false}
	u8  = &number{"uint8", "uint8_t", 8, false, false}
	u16 = &number{"uint16", "uint16_t", 16, false, false}
	u32 = &number{"uint", "uint", 32, false, false}
	u64 = &number{"uint64", "uint64_t", 64, false, false}
	f16 = &number{"float16", "half", 16, true, true}
	f32 = &number{"float", "float", 32, true, true}
	f64 = &number{"double", "double", 64, true, true}

	unsigned = map[int]*number{8: u8, 16: u16, 32: u32, 64: u64}
)

// parameterName is what a generic function calls its type.
const parameterName = "T"

func (t *number) isParameter() bool { return t.ispc == parameterName }

// among returns one of the types, or another if the program cannot have that.
func (g *generator) among(types ...*number) *number {
	switch t := pick(g, types...); {
	case g.forGPU && t.signed:
		return i32
	case g.forGPU:
		return u32
	case g.Portable && t == f16:
		return f32
	default:
		return t
	}
}

func (g *generator) anyNumber() *number {
	return g.among(i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, f64)
}

func (g *generator) name(t *number) string { return g.either(t.ispc, t.slang) }

func (g *generator) cast(t *number, text string) string {
	return g.either("(("+t.ispc+")"+text+")", t.slang+"("+text+")")
}

func float(value uint64) float64 { return math.Float64frombits(value) }

func (t *number) wrap(value uint64) uint64 {
	if unusedBits := 64 - t.bits; t.signed {
		return uint64(int64(value<<unusedBits) >> unusedBits)
	}
	return value & (1<<t.bits - 1)
}

func (t *number) round(x float64) uint64 {
	switch t.bits {
	case 16:
		_, exponent := math.Frexp(x)
		unit := math.Ldexp(1, max(exponent, -13)-11)
		if x = math.RoundToEven(x/unit) * unit; math.Abs(x) > 65504 {
			x *= math.Inf(1)
		}
	case 32:
		x = float64(float32(x))
	}
	return math.Float64bits(x)
}

// convert returns a value of another type as a t. A float must be in an integer's range.
func (t *number) convert(from *number, value uint64) uint64 {
	switch {
	case from.isFloat && t.isFloat:
		return t.round(float(value))
	case from.isFloat:
		return t.wrap(uint64(int64(float(value))))
	case !t.isFloat:
		return t.wrap(value)
	case from.signed && t.bits == 64:
		return t.round(float64(int64(value)))
	case from.signed:
		return t.round(float64(float32(int64(value))))
	case t.bits == 64:
		return t.round(float64(value))
	}
	return t.round(float64(float32(value)))
}

func (t *number) less(x, y uint64) bool {
	switch {
	case t.isFloat:
		return float(x) < float(y)
	case t.signed:
		return int64(x) < int64(y)
	}
	return x < y
}

func (t *number) equal(x, y uint64) bool {
	if t.isFloat {
		return float(x) == float(y)
	}
	return x == y
}

func (t *number) compare(op string, x, y uint64) bool {
	switch op {
	case "==", "!=":
		return t.equal(x, y) == (op == "==")
	case ">", ">=":
		x, y = y, x
	}
	return t.less(x, y) || len(op) == 2 && t.equal(x, y)
}

func (t *number) apply(op string, x, y uint64) uint64 {
	switch {
	case t.isFloat:
		return t.round(arithmetic(op, float(x), float(y)))
	case t.signed:
		return t.wrap(uint64(integerArithmetic(op, int64(x), int64(y))))
	}
	return t.wrap(integerArithmetic(op, x, y))
}

func arithmetic[T int64 | uint64 | float64](op string, x, y T) T {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	}
	return x / y
}

func integerArithmetic[T int64 | uint64](op string, x, y T) T {
	switch op {
	case "%":
		return x % y
	case "&":
		return x & y
	case "|":
		return x | y
	case "^":
		return x ^ y
	case "<<":
		return x << y
	case ">>":
		return x >> y
	}
	return arithmetic(op, x, y)
}

// sample favours the values at which rules and instructions have their edges.
func (g *generator) sample(t *number) uint64 {
	if t.isFloat {
		return t.round(pick(g, 0, 1, -1, 2, 0.5, float64(g.IntN(64)-32)/4, float64(g.IntN(4096)-2048)/16, float64(g.IntN(2048))))
	}
	power := uint64(1) << g.IntN(t.bits)
	return t.wrap(pick(g, 0, 1, math.MaxUint64, g.Uint64N(8), g.Uint64N(300), power, power-1, -power, 1<<(t.bits-1), g.Uint64(), g.Uint64()))
}

func (g *generator) literal(t *number, value uint64) expression {
	text := fmt.Sprintf("%#xull", value)
	switch {
	case t.isFloat:
		text = strconv.FormatFloat(float(value), 'f', 4, 64) + "f"
	case int64(value) > math.MinInt32 && int64(value) <= math.MaxInt32 && (t.signed || int64(value) >= 0):
		text = fmt.Sprint(int64(value))
	case t.bits <= 32:
		text = fmt.Sprintf("%#xu", uint32(value))
	}
	if t != f32 && (t != i32 || value == t.wrap(1<<31)) {
		text = g.cast(t, text)
	}
	return expression{text, func(*frame) uint64 { return value }}
}

// whole returns a small whole number of any type.
func (g *generator) whole(t *number, n int) expression {
	return g.literal(t, t.convert(i64, uint64(n)))
}
