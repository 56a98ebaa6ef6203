package rewrite

// This file names per-thread types in diagnostics, remarks and the names of specializations.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

var scalarNames = map[ir.Op]string{
	ir.Void: "void", ir.Bool: "bool", ir.F16: "half", ir.F32: "float", ir.F64: "double",
	ir.I8: "int8_t", ir.I16: "int16_t", ir.I32: "int", ir.I64: "int64_t",
	ir.U8: "uint8_t", ir.U16: "uint16_t", ir.U32: "uint", ir.U64: "uint64_t",
}

// FormatType writes a per-thread type or constant as the source would.
func FormatType(x *ir.Inst) string {
	switch x.Op {
	case ir.Const:
		return strconv.FormatInt(x.Signed(), 10)
	case ir.Vector:
		return FormatType(x.Arg(0)) + FormatType(x.Arg(1))
	case ir.Matrix:
		return FormatType(x.Arg(0)) + FormatType(x.Arg(1)) + "x" + FormatType(x.Arg(2))
	case ir.Array:
		return FormatType(x.Arg(0)) + "[" + FormatType(x.Arg(1)) + "]"
	case ir.OpenArray:
		return FormatType(x.Arg(0)) + "[]"
	case ir.PointerTo:
		return FormatType(x.Arg(0)) + "*"
	case ir.Tuple:
		return "(" + strings.Join(MapSlice(x.Args(), FormatType), ", ") + ")"
	case ir.AnyValue:
		return "AnyValue<" + FormatType(x.Arg(0)) + ">"
	case ir.AnyWitness:
		return FormatType(x.Arg(0))
	case ir.Lookup:
		return FormatType(x.Arg(0)) + "." + x.Key()
	}
	if text, ok := scalarNames[x.Op]; ok {
		return text
	}
	if x.Name() != "" {
		return x.Name()
	}
	return x.Op.String()
}
