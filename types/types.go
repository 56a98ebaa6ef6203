// Package types describes the types that programs are written in: their kinds and variability,
// how they convert, and how they are formatted. It knows nothing of syntax or of the IR.
//
// This package is not promised API.
package types

import (
	"slices"

	"github.com/lanewise/lanewise/source"
)

// A Kind is the shape of a type.
type Kind uint8

// The kinds. Those from Bool to Double are the atomic ones, in ISPC's order of promotion.
const (
	// Invalid is the type of something that has had an error reported.
	Invalid Kind = iota
	Void
	Bool
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Float16 // where ispc and its tests rank it; the manual has it below Int32
	Float
	Int64
	Uint64
	Double
	Enum
	Pointer
	Array
	Vector
	Struct
	Reference
	Function
)

// A Variability says how many copies of a value a gang has. A positive one is a soa width.
type Variability int32

// The variabilities other than soa<N>.
const (
	// Unbound is not yet decided: it comes from where the type is used.
	Unbound Variability = 0
	Uniform Variability = -1
	Varying Variability = -2
)

// SOA returns the variability soa<width>.
func SOA(width int) Variability { return Variability(width) }

// SOAWidth returns N for soa<N>, and otherwise 0.
func (v Variability) SOAWidth() int { return max(0, int(v)) }

// A Slicing says what a pointer into soa data holds.
type Slicing uint8

const (
	// NotSliced is an address and nothing else.
	NotSliced Slicing = iota
	// Slice is the address of a soa<N> block and a slot in it, from 0 to N-1. Adding to it steps
	// through the slots, and then on to the next block.
	Slice
	// FrozenSlice points at part of a slot. Adding to it steps by whole blocks and keeps the slot.
	FrozenSlice
)

// Unsized is the length of an array that does not state one.
const Unsized = -1

// A Type is immutable: make one with the functions here, and compare two with Equal.
type Type struct {
	Kind Kind
	// An array, a vector and a reference have the Variability and Const of their Elem.
	// Void and functions are always uniform.
	Variability Variability
	Const       bool
	Slicing     Slicing // of a pointer

	Elem *Type // of a pointer, array, vector or reference
	Len  int   // of an array or vector

	Struct    *StructDecl
	Enum      *EnumDecl
	Signature *Signature
}

// A StructDecl is what the uniform, varying and soa forms of one struct share. It is filled in
// once, when the struct is defined.
type StructDecl struct {
	Name string // empty for an anonymous struct
	// Serial tells apart the declarations of one file that have the same Name.
	Serial  int
	Pos     source.Pos
	Defined bool // false for a struct that is only declared
	// Members are as declared, so most are unbound. Type.Member returns those of an instance.
	Members []Member
	Align   int // from the aligned attribute, or 0
}

// A Member is a field of a struct.
type Member struct {
	Name string
	Type *Type
	Pos  source.Pos
}

// MemberIndex returns the index of the member with that name, or -1.
func (d *StructDecl) MemberIndex(name string) int {
	return slices.IndexFunc(d.Members, func(m Member) bool { return m.Name == name })
}

// An EnumDecl is what the forms of one enum share. Its values are held as uint32.
type EnumDecl struct {
	Name        string // empty for an anonymous enum
	Serial      int    // as in StructDecl
	Pos         source.Pos
	Enumerators []Enumerator
}

// An Enumerator is a named value of an enum.
type Enumerator struct {
	Name  string
	Value uint32
	Pos   source.Pos
}

// A Signature says how a function is called.
type Signature struct {
	Result     *Type
	Parameters []Parameter

	Task, Export, ExternC, Unmasked bool
}

// A Parameter is one input of a function. Only its Type tells signatures apart.
type Parameter struct {
	Name string
	Type *Type
	Pos  source.Pos
	// Default is the checker's expression for an argument that a call omits, or nil.
	Default any
}

// basics contains the commonest types, so that making one allocates nothing.
var basics = func() (table [Double + 1][3][2]Type) {
	for kind := range table {
		for v := range 3 {
			table[kind][v][0] = Type{Kind: Kind(kind), Variability: Variability(-v)}
			table[kind][v][1] = Type{Kind: Kind(kind), Variability: Variability(-v), Const: true}
		}
	}
	return table
}()

// Basic returns an atomic type, void, or the invalid type.
func Basic(kind Kind, v Variability) *Type { return basic(kind, v, false) }

func basic(kind Kind, v Variability, isConst bool) *Type {
	if kind <= Void {
		v = Uniform
	}
	switch {
	case v.SOAWidth() > 0:
		return &Type{Kind: kind, Variability: v, Const: isConst}
	case isConst:
		return &basics[kind][-v][1]
	}
	return &basics[kind][-v][0]
}

// EnumOf returns a form of an enum.
func EnumOf(decl *EnumDecl, v Variability) *Type {
	return &Type{Kind: Enum, Variability: v, Enum: decl}
}

// StructOf returns a form of a struct.
func StructOf(decl *StructDecl, v Variability) *Type {
	return &Type{Kind: Struct, Variability: v, Struct: decl}
}

// PointerTo returns a pointer to elem, which is a slice if elem is a soa block.
func PointerTo(elem *Type, v Variability) *Type {
	t := &Type{Kind: Pointer, Variability: v, Elem: elem}
	if elem.IsSOA() && elem.Kind != Array {
		t.Slicing = Slice
	}
	return t
}

// FrozenSliceTo returns a pointer to part of one slot of soa data.
func FrozenSliceTo(elem *Type, v Variability) *Type {
	return &Type{Kind: Pointer, Variability: v, Elem: elem, Slicing: FrozenSlice}
}

// ArrayOf returns an array of length elements. The length may be Unsized.
func ArrayOf(elem *Type, length int) *Type { return wrapElement(Array, elem, length) }

// VectorOf returns a short vector of length atomic elements.
func VectorOf(elem *Type, length int) *Type { return wrapElement(Vector, elem, length) }

// ReferenceTo returns a reference to elem.
func ReferenceTo(elem *Type) *Type { return wrapElement(Reference, elem, 0) }

func wrapElement(kind Kind, elem *Type, length int) *Type {
	return &Type{Kind: kind, Variability: elem.Variability, Const: elem.Const, Elem: elem, Len: length}
}

// FunctionOf returns the type of functions with that signature.
func FunctionOf(signature *Signature) *Type {
	return &Type{Kind: Function, Variability: Uniform, Signature: signature}
}
