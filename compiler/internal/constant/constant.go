// Package constant does the arithmetic of both checkers. It evaluates the IR's own operations, so a
// constant gets the value that running code would.
//
// A scalar is its bits, with zeros above them: int8 -1 is 0xff, true is 1, and floats of all three
// widths are in their own IEEE format.
package constant

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// ScalarType returns the IR's type for one lane of an atomic, an enum, a non-slice pointer or a reference.
func ScalarType(kind types.Kind) ir.Op {
	return [...]ir.Op{
		types.Bool: ir.Bool, types.Int8: ir.I8, types.Uint8: ir.I8, types.Int16: ir.I16, types.Uint16: ir.I16,
		types.Int32: ir.I32, types.Uint32: ir.I32, types.Int64: ir.I64, types.Uint64: ir.I64,
		types.Float16: ir.F16, types.Float: ir.F32, types.Double: ir.F64, types.Enum: ir.I32, types.Pointer: ir.Ptr,
		types.Reference: ir.Ptr, types.Void: ir.Void,
	}[kind]
}

// Instruction returns the operation that implements a typed one on scalars of that kind, or
// ir.Invalid, and whether it takes the operands the other way round.
func Instruction(op ir.Op, kind types.Kind) (operation ir.Op, swapped bool) {
	return op.Lower(kind.IsFloat(), kind.IsSigned())
}

// Apply evaluates a typed operation on one or two scalars of that kind. It reports false if there is
// no such operation, or if it divides an integer by zero.
func Apply(op ir.Op, kind types.Kind, a, b uint64) (bits uint64, ok bool) {
	operation, swapped := Instruction(op, kind)
	if operation == ir.Invalid {
		return 0, false
	}
	if swapped {
		a, b = b, a
	}
	result := ScalarType(kind)
	if operation.IsComparison() {
		result = ir.Bool
	}
	return ir.Evaluate(operation, result, ScalarType(kind), a, b, 0)
}

// Float returns the value of a scalar of a floating-point kind.
func Float(kind types.Kind, bits uint64) float64 { return ir.FloatValue(ScalarType(kind), bits) }

// FromFloat returns the scalar of a floating-point kind that is nearest to x.
func FromFloat(kind types.Kind, x float64) uint64 { return ir.FloatBits(ScalarType(kind), x) }

// Convert converts a scalar from one kind to another.
func Convert(from, to types.Kind, bits uint64) uint64 {
	operation := ir.ZExt // which also narrows, as the result is cut to its width
	switch {
	case from == to:
		return bits
	case to == types.Bool:
		operation = ir.Ne
	case from.IsFloat() && to.IsFloat():
		operation = ir.FConvert
	case from.IsFloat() && to.Bits() < 32:
		return Convert(types.Int32, to, Convert(from, types.Int32, bits))
	case from.IsFloat() && to.IsSigned():
		operation = ir.FToS
	case from.IsFloat():
		operation = ir.FToU
	case to.IsFloat() && from.IsSigned():
		operation = ir.SToF
	case to.IsFloat():
		operation = ir.UToF
	case from.IsSigned():
		operation = ir.SExt
	}
	result, _ := ir.Evaluate(operation, ScalarType(to), ScalarType(from), bits, 0, 0)
	return result
}
