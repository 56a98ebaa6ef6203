package ir

// This file reads the constant operands of a GPU's intrinsics.

import "slices"

// ConstantInts returns the components of an integer, or a vector of them, if they are constants.
func ConstantInts(value *Inst) (components []int, ok bool) {
	count := 1
	if value.Type().Op == Vector {
		count = value.Type().Length()
	}
	switch value.Op {
	case Const:
		return []int{int(value.Signed())}, true
	case ZeroValue, Poison:
		return make([]int, count), true
	case Convert:
		if operand := value.Arg(0); operand.Op != Convert {
			components, ok = ConstantInts(operand)
			return components, ok && !ScalarOf(operand.Type()).IsFloat()
		}
	case Fill, Make:
		for _, part := range value.Args() {
			if part.Op != Const {
				return nil, false
			}
			components = append(components, int(part.Signed()))
		}
		return slices.Repeat(components, count/len(components)), true
	}
	return nil, false
}

// IsZeroOffset reports whether the offset of a texture operation is known to move nothing.
func IsZeroOffset(offset *Inst) bool {
	components, ok := ConstantInts(offset)
	return ok && !slices.ContainsFunc(components, func(n int) bool { return n != 0 })
}

// StringHash returns what getStringHash does. On a GPU it stands for the string.
func StringHash(text string) uint32 {
	hash := uint32(0)
	for _, c := range []byte(text) {
		hash = hash*65599 + uint32(int8(c))
	}
	return hash
}
