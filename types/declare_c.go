// This file declares types in C and C++, so that they lie in memory as they do in ISPC.

package types

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A CStyle contains the choices that a C declaration depends on.
type CStyle struct {
	// Lanes is the gang size.
	Lanes int
	// References keeps references as C++ has them. Otherwise they become pointers.
	References bool
	// SeveralWidths formats a pointer to varying data "void *", which is true at every gang size.
	SeveralWidths bool
	// Tag names a struct, an enum or a uniform short vector. CTag returns the usual name.
	Tag func(*Type) string
}

// C has no float16 on wasm32, so it gets the bits.
var cNames = [...]string{
	Void: "void", Bool: "bool", Int8: "int8_t", Uint8: "uint8_t", Int16: "int16_t", Uint16: "uint16_t",
	Int32: "int32_t", Uint32: "uint32_t", Int64: "int64_t", Uint64: "uint64_t",
	Float16: "uint16_t", Float: "float", Double: "double",
}

// CTag returns the tag of this form of a struct whose uniform form has the tag name, or that of
// a short vector. A varying struct's has the gang size, so that several sizes can meet in one program.
func (t *Type) CTag(name string, lanes int) string {
	switch {
	case t.Kind == Vector && t.Elem.Kind == Float16:
		return fmt.Sprintf("float16_t%d", t.Len)
	case t.Kind == Vector:
		return fmt.Sprintf("%s%d", cNames[t.Elem.Kind], t.Len)
	case t.Kind == Struct && t.IsVarying():
		return fmt.Sprintf("v%d_varying_%s", lanes, name)
	case t.Kind == Struct && t.IsSOA():
		return fmt.Sprintf("%s_SOA%d", name, t.Variability.SOAWidth())
	}
	return name
}

// AsCArray returns the array that t is to a language with no lanes, or nil if it is not one.
// A slice pointer is two words: its address and its slot.
func (t *Type) AsCArray(lanes int) *Type {
	switch {
	case t.Kind == Array:
		return t
	case t.IsSlice():
		return ArrayOf(basic(Uint32, t.Variability, t.Const), 2)
	case !t.IsVarying() && !t.IsSOA():
		return nil
	case t.Kind == Vector:
		return ArrayOf(t.Elem, t.Len)
	case !t.Kind.IsScalar():
		return nil
	case t.IsSOA():
		lanes = t.Variability.SOAWidth()
	}
	return ArrayOf(t.AsUniform(), lanes)
}

// DeclareC formats a declaration of name with type t: "const float (*name)[8]".
func (t *Type) DeclareC(name string, style CStyle) string {
	declarator := name
	for {
		switch array := t.AsCArray(style.Lanes); {
		case array != nil:
			if strings.HasPrefix(declarator, "*") || strings.HasPrefix(declarator, "&") {
				declarator = "(" + declarator + ")"
			}
			declarator, t = declarator+"["+array.lengthText()+"]", array.Elem
		case t.Kind != Pointer && t.Kind != Reference:
			return joinWords(textIf(t.Const, "const"), t.cBaseName(style), declarator)
		case t.Elem.HasCSignature():
			declarator, t = "("+t.cStar(declarator)+")("+t.Elem.Signature.cParameters(style)+")", t.Elem.Signature.Result.WithoutTopLevelConst()
		case t.Elem.Kind == Function || t.Elem.IsVarying() && style.SeveralWidths:
			declarator, t = t.cStar(declarator), basic(Void, Uniform, t.Elem.Const)
		case t.Kind == Reference && style.References:
			declarator, t = "&"+declarator, t.Elem
		default:
			declarator, t = t.cStar(declarator), t.Elem
		}
	}
}

// HasCSignature reports whether t is a function type that C can declare: one with no value that is
// passed as an array.
func (t *Type) HasCSignature() bool {
	if t.Kind != Function || t.Signature.Task {
		return false
	}
	isArray := func(p Parameter) bool { return p.Type.Kind != Reference && p.Type.AsCArray(1) != nil }
	return !isArray(Parameter{Type: t.Signature.Result}) && !slices.ContainsFunc(t.Signature.Parameters, isArray)
}

func (s *Signature) cParameters(style CStyle) string {
	parameters := make([]string, len(s.Parameters))
	for n, p := range s.Parameters {
		parameters[n] = p.Type.WithoutTopLevelConst().DeclareC("", style)
	}
	return cmp.Or(strings.Join(parameters, ", "), "void")
}

// WithoutTopLevelConst is AsNonConst, except that a reference keeps the const of its referent.
func (t *Type) WithoutTopLevelConst() *Type {
	if t.Kind == Reference {
		return t
	}
	return t.AsNonConst()
}

func (t *Type) cStar(declarator string) string {
	return "*" + joinWords(textIf(t.Const && t.Kind == Pointer, "const"), declarator)
}

func (t *Type) cBaseName(style CStyle) string {
	switch t.Kind {
	case Enum:
		return "enum " + style.Tag(t)
	case Struct, Vector:
		return "struct " + style.Tag(t)
	}
	return cNames[t.Kind]
}
