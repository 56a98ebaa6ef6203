// This file formats terms as a program would write them.

package slang

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

var scalarNames = [...]string{
	types.Bool: "bool", types.Int8: "int8_t", types.Uint8: "uint8_t", types.Int16: "int16_t",
	types.Uint16: "uint16_t", types.Int32: "int", types.Uint32: "uint", types.Int64: "int64_t",
	types.Uint64: "uint64_t", types.Float16: "half", types.Float: "float", types.Double: "double",
}

// BinaryOps has the operation for each binary operator.
var BinaryOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div, "%": ir.Rem, "&": ir.And, "|": ir.Or, "^": ir.Xor,
	"<<": ir.ShiftLeft, ">>": ir.ShiftRight, "==": ir.Eq, "!=": ir.Ne, "<": ir.Lt, "<=": ir.Le, ">": ir.Gt, ">=": ir.Ge,
}

// Terms share their parts, so that a small one can have a huge text form.
const maxFormatDepth = 10

// String returns the term as a message formats it.
func (t *Term) String() string {
	if t.depth > maxFormatDepth && len(t.Args) > 1 {
		if t.Decl != nil {
			return t.Decl.FormatType(nil) + "<...>"
		}
		return "..."
	}
	switch t.Kind {
	case Void:
		return "void"
	case Scalar:
		return scalarNames[t.Atomic]
	case String:
		return "String"
	case Vector, Matrix:
		return t.formatShaped()
	case Array, OpenArray:
		return t.formatArray()
	case Pointer:
		return fmt.Sprintf([...]string{ReadWrite: "%s*", Read: "Ptr<%s, Access.Read>", Immutable: "ImmutablePtr<%s>"}[min(t.Bits, uint64(Immutable))], t.Args[0])
	case Tuple:
		return "Tuple<" + t.Args[0].String() + ">"
	case Struct, Enum, Interface, Parameter:
		return t.Decl.FormatType(t.Args)
	case Conformance, NoWitness:
		return t.Subject.String() + " : " + t.Type.String()
	case Opened:
		return t.Type.String()
	case Constant:
		return t.formatConstant()
	case Operation:
		return t.formatOperation()
	case Pack:
		return Join(t.Args)
	case Expand:
		return "expand " + t.Args[1].String()
	case Element:
		return "each " + t.Args[0].String()
	case Lookup:
		if owner := t.Args[0].Subject; owner != nil {
			return owner.String() + "." + t.Name
		}
		return t.Args[0].String() + "." + t.Name
	}
	return "?"
}

// Join formats terms with commas between them.
func Join(terms []*Term) string {
	var words []string
	for _, t := range terms {
		if word := t.String(); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", ")
}

func (t *Term) formatShaped() string {
	short := t.Args[0].Kind == Scalar && !t.open
	switch {
	case short && t.Kind == Vector:
		return fmt.Sprintf("%s%s", t.Args[0], t.Args[1])
	case short:
		return fmt.Sprintf("%s%sx%s", t.Args[0], t.Args[1], t.Args[2])
	case t.Kind == Vector:
		return "vector<" + Join(t.Args) + ">"
	}
	return "matrix<" + Join(t.Args) + ">"
}

func (t *Term) formatArray() string {
	lengths := ""
	for ; t.Kind == Array || t.Kind == OpenArray; t = t.Args[0] {
		lengths += "[" + Join(t.Args[1:]) + "]"
	}
	return t.String() + lengths
}

func (t *Term) formatConstant() string {
	switch kind := t.Type.Atomic; {
	case kind == types.Bool:
		return strconv.FormatBool(t.Bits != 0)
	case kind.IsFloat():
		return strconv.FormatFloat(t.Float(), 'g', -1, max(32, kind.Bits()))
	case kind.IsUnsigned():
		return strconv.FormatUint(t.Bits, 10)
	}
	return strconv.FormatInt(int64(t.Bits), 10)
}

func (t *Term) formatOperation() string {
	for sign, op := range BinaryOps {
		if op == t.Op {
			return fmt.Sprintf("(%s %s %s)", t.Args[0], sign, t.Args[1])
		}
	}
	if t.Op == ir.Convert {
		return t.Args[0].String()
	}
	return cmp.Or(t.Name, t.Op.String()) + "(" + Join(t.Args) + ")"
}
