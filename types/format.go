// This file names types: for people, as they would write them, and for the linker.

package types

import (
	"fmt"
	"strconv"
	"strings"
)

var kindNames = [...]string{
	Invalid: "<invalid>", Void: "void", Bool: "bool",
	Int8: "int8", Uint8: "uint8", Int16: "int16", Uint16: "uint16",
	Int32: "int", Uint32: "uint", Int64: "int64", Uint64: "uint64",
	Float16: "float16", Float: "float", Double: "double",
	Enum: "enum", Pointer: "pointer", Array: "array", Vector: "vector",
	Struct: "struct", Reference: "reference", Function: "function",
}

// String returns an atomic kind's keyword, and for other kinds a noun.
func (k Kind) String() string { return kindNames[k] }

// String returns the qualifier that states v, which for Unbound is nothing.
func (v Variability) String() string {
	switch v {
	case Unbound:
		return ""
	case Uniform:
		return "uniform"
	case Varying:
		return "varying"
	}
	return fmt.Sprintf("soa<%d>", v.SOAWidth())
}

// String formats t as it would be written in a cast: "const uniform float * varying".
func (t *Type) String() string { return t.Declare("") }

// Declare formats a declaration of name with type t: "uniform int (* uniform name)[3]".
func (t *Type) Declare(name string) string {
	// A declarator is read inside out, so it grows around the name.
	declarator := name
	for {
		switch t.Kind {
		case Pointer:
			declarator = joinWords("*", t.qualifiers(), declarator)
		case Reference:
			declarator = "&" + declarator
		case Array:
			declarator += "[" + t.lengthText() + "]"
		case Function:
			declarator += t.Signature.parameterText()
			return joinWords(t.Signature.qualifiers(), t.Signature.Result.Declare(declarator))
		default:
			if strings.HasPrefix(declarator, "[") {
				return joinWords(t.qualifiers(), t.baseName()) + declarator
			}
			return joinWords(t.qualifiers(), t.baseName(), declarator)
		}
		if t.Kind != Array && (t.Elem.Kind == Array || t.Elem.Kind == Function) {
			declarator = "(" + declarator + ")"
		}
		t = t.Elem
	}
}

func (t *Type) lengthText() string {
	if t.Len == Unsized {
		return ""
	}
	return strconv.Itoa(t.Len)
}

func (t *Type) qualifiers() string {
	if t.Kind <= Void {
		return textIf(t.Const, "const")
	}
	return joinWords(textIf(t.Const, "const"), t.Variability.String())
}

func (t *Type) baseName() string {
	switch {
	case t.Kind == Vector:
		return fmt.Sprintf("%s<%d>", t.Elem.baseName(), t.Len)
	case t.Kind == Struct && t.Struct.Name != "":
		return t.Struct.Name
	case t.Kind == Enum && t.Enum.Name != "":
		return t.Enum.Name
	case t.Kind == Struct, t.Kind == Enum:
		return t.Kind.String() + " {...}"
	}
	return t.Kind.String()
}

func (s *Signature) qualifiers() string {
	return joinWords(textIf(s.Export, "export"), textIf(s.ExternC, `extern "C"`), textIf(s.Task, "task"), textIf(s.Unmasked, "unmasked"))
}

func (s *Signature) parameterText() string {
	parameters := make([]string, len(s.Parameters))
	for i, p := range s.Parameters {
		parameters[i] = p.Type.Declare(p.Name)
	}
	return "(" + strings.Join(parameters, ", ") + ")"
}

func textIf(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

// joinWords joins the strings that are not empty with spaces.
func joinWords(components ...string) string {
	text := ""
	for _, component := range components {
		text += textIf(text != "" && component != "", " ") + component
	}
	return text
}

// Mangle returns a code for t, of letters, digits and underscores. Unequal types have different
// codes, and no code is the start of another, so a list of types can be run together.
func (t *Type) Mangle() string { return string(t.appendMangled(nil)) }

var kindCodes = [...]byte{
	Invalid: 'z', Void: 'v', Bool: 'b', Int8: 'c', Uint8: 'C', Int16: 's', Uint16: 'S',
	Int32: 'i', Uint32: 'I', Int64: 'l', Uint64: 'L', Float16: 'h', Float: 'f', Double: 'd',
	Enum: 'E', Pointer: 'P', Array: 'A', Vector: 'W', Struct: 'T', Reference: 'R', Function: 'F',
}

func (t *Type) appendMangled(code []byte) []byte {
	switch t.Kind {
	case Array, Vector, Reference:
		code = append(code, kindCodes[t.Kind])
		return t.Elem.appendMangled(append(code, textIf(t.Kind != Reference, t.lengthText()+"_")...))
	case Function:
		return t.Signature.appendMangled(append(code, kindCodes[Function]))
	}
	code = append(code, textIf(t.Const, "k")...)
	switch {
	case t.IsUniform():
		code = append(code, 'u')
	case t.IsVarying():
		code = append(code, 'y')
	case t.IsSOA():
		code = fmt.Appendf(code, "o%d", t.Variability.SOAWidth())
	}
	code = append(code, kindCodes[t.Kind])
	switch t.Kind {
	case Pointer:
		return t.Elem.appendMangled(append(code, [...]string{Slice: "q", FrozenSlice: "Q"}[t.Slicing]...))
	case Struct:
		return fmt.Appendf(code, "%d_%s%d_", len(t.Struct.Name), t.Struct.Name, t.Struct.Serial)
	case Enum:
		return fmt.Appendf(code, "%d_%s%d_", len(t.Enum.Name), t.Enum.Name, t.Enum.Serial)
	}
	return code
}

func (s *Signature) appendMangled(code []byte) []byte {
	code = append(code, textIf(s.Task, "t")+textIf(s.Export, "e")+textIf(s.ExternC, "x")+textIf(s.Unmasked, "m")...)
	code = s.Result.appendMangled(code)
	for _, p := range s.Parameters {
		code = p.Type.appendMangled(code)
	}
	return append(code, '_')
}
