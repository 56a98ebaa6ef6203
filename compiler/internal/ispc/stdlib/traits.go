// This file contains what a family of overloads can say about the type T it is instantiated for.

package stdlib

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	floats   = "float16 float double"
	signed   = "int8 int16 int32 int64"
	unsigned = "uint8 uint16 uint32 uint64"
	integers = signed + " " + unsigned
	numbers  = integers + " " + floats
)

var typeSets = map[string]string{
	"floats": floats, "signed": signed, "unsigned": unsigned,
	"integers": integers, "numbers": numbers, "atomics": "bool " + numbers,
}

// floatFormats gives each floating-point type's width, and how many of its bits are fraction.
var floatFormats = map[string]struct{ width, fraction int }{
	"float16": {16, 10}, "float": {32, 23}, "double": {64, 52},
}

// trait returns the ISPC text that a placeholder such as T_WIDTH stands for in a numeric type.
func trait(typeName, placeholder string) (string, bool) {
	format, isFloat := floatFormats[typeName]
	width := format.width
	if !isFloat {
		width, _ = strconv.Atoi(strings.TrimLeft(typeName, "uint"))
	}
	sign := uint64(1) << (width - 1)
	lowest, highest := sign, sign-1
	if isFloat {
		highest = sign - 1<<format.fraction
		lowest = sign | highest
	} else if typeName[0] == 'u' {
		lowest, highest = 0, sign|highest
	}
	bits := func(n uint64) string { return fmt.Sprintf("((uniform uint%d)%#xull)", width, n) }
	value := func(n uint64) string {
		if isFloat {
			return "__floatbits" + bits(n)
		}
		return "((uniform " + typeName + ")" + bits(n) + ")"
	}
	switch placeholder {
	case "T_WIDTH": // in bits
		return strconv.Itoa(width), true
	case "T_UNSIGNED": // the unsigned type of the same width
		return "uint" + strconv.Itoa(width), true
	case "T_SIGNED": // the signed type of the same width
		return "int" + strconv.Itoa(width), true
	case "T_SIGN": // the top bit, as a T_UNSIGNED
		return bits(sign), true
	case "T_LOWEST": // minus infinity for a float
		return value(lowest), true
	case "T_HIGHEST": // infinity for a float
		return value(highest), true
	case "T_FRACTION": // the number of bits below a float's exponent
		return strconv.Itoa(format.fraction), isFloat
	case "T_BIAS": // what a float's exponent field holds for 1.0
		return strconv.FormatUint(highest>>format.fraction/2, 10), isFloat
	case "T_NORMAL": // the smallest normal float
		return value(1 << format.fraction), isFloat
	case "T_NAN":
		return value(highest | 1<<format.fraction>>1), isFloat
	}
	return "", false
}
