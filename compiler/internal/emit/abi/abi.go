// Package abi describes a module's application binary interface: its exports and imports, and the
// layout of their data. Bindings are generated from it, whatever the source language.
package abi

import (
	"encoding/base64"
	"slices"

	"github.com/lanewise/lanewise/protocol"
)

// A Module is all that a binding needs to know.
type Module struct {
	// Name is an identifier.
	Name string
	Wasm []byte
	// Threads says that it was built for them.
	Threads bool
	// Exports and Imports are ISPC's functions, and Kernels are Slang's compute entry points.
	Exports, Imports []Function
	Kernels          []Kernel
	// Records and Enums are those that the rest refer to.
	Records []*Type
	Enums   []*Enum
}

// A Function is called by WebAssembly's C ABI.
type Function struct {
	Name string
	// Declaration is the function's declaration in the source language.
	Declaration string
	Parameters  []Value
	// Result has a nil Type if there is none.
	Result Value
}

// A Value is a parameter or a result. With no Word and not Indirect, it is empty and is not passed.
type Value struct {
	Name string
	Type *Type
	// Word is the WebAssembly type that is passed: "i32", "i64", "f32" or "f64".
	Word string
	// Indirect says that the word is the value's address. For a result, it is the first argument.
	Indirect bool
}

// WordType returns the scalar type that stores the bits of v's Word.
func (v Value) WordType() protocol.Scalar {
	if v.Word[0] == 'f' {
		return protocol.Scalar("float" + v.Word[1:])
	}
	return protocol.Scalar("uint" + v.Word[1:])
}

// A Kernel takes the address of its parameters, and the numbers of thread groups in x, y and z.
type Kernel struct {
	Name      string
	GroupSize [3]int
	// Parameters is a record, which is not among the module's.
	Parameters *Type
}

// A Kind is the shape of a Type.
type Kind int

// The kinds.
const (
	Number Kind = iota // a bool too
	Array
	Record
	Pointer   // the address of any number of elements
	Reference // the address of exactly one
	Buffer    // the address of elements, and their count
	Texture   // the address of a description of texels
)

// A Type is the layout of data in the module's memory.
type Type struct {
	Kind Kind
	Size int

	// Scalar is a number's type, or that of a texel's channels. A bool's Size is 1 in ISPC and 4 in Slang.
	Scalar protocol.Scalar
	Enum   *Enum

	// Elem is the element or pointee type, and is nil for bytes of no known type.
	// Stride is the bytes from one to the next.
	Elem   *Type
	Stride int
	// Len is an array's length, or the channels in a texel.
	Len int
	// Matrix marks the array of a matrix's rows or columns, and says which.
	Matrix protocol.MatrixLayout
	// ReadOnly says that the module does not write through the address.
	ReadOnly bool
	// CountOffset is where in a buffer its count is.
	CountOffset int

	// Name and Fields are for a record. Other records may have the same name.
	Name   string
	Fields []Field
}

// A Field is a member of a record, or a parameter of a kernel. It takes at least one byte.
type Field struct {
	Name   string
	Type   *Type
	Offset int
	// Unused marks a parameter that this kernel never reads.
	Unused bool
}

// An Enum names values of a uint32.
type Enum struct {
	Name   string
	Values []EnumValue
}

// An EnumValue is one of them.
type EnumValue struct {
	Name  string `json:"name"`
	Value uint32 `json:"value"`
}

// Innermost returns the innermost element type of an array, and any other type unchanged.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

func number(scalar protocol.Scalar, size int) *Type {
	return &Type{Kind: Number, Scalar: scalar, Size: size}
}

func (t *Type) addField(field Field) {
	if field.Type.Size > 0 {
		t.Fields = append(t.Fields, field)
	}
}

// WasmText returns the module in base64, in lines that each end with a newline.
func (m *Module) WasmText() string {
	const bytesPerLine = 90
	var text []byte
	for line := range slices.Chunk(m.Wasm, bytesPerLine) {
		text = append(base64.StdEncoding.AppendEncode(text, line), '\n')
	}
	return string(text)
}
