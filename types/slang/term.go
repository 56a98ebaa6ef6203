// Package slang describes the types that Slang programs are written in, and the other things that
// a generic can be given: constants, packs, and witnesses that a type conforms to an interface.
// All four are Terms. The package knows nothing of syntax or of the IR.
//
// This package is not promised API.
package slang

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// A Kind is the shape of a Term.
type Kind uint8

// The kinds. Each comment gives the Args.
const (
	// Invalid stands for something that has had an error reported.
	Invalid Kind = iota

	// Types.

	Void
	Scalar // of the kind Atomic
	String
	Vector    // element, length
	Matrix    // element, rows, columns
	Array     // element, length
	OpenArray // element
	Pointer   // pointee, layout: Void for the natural one. Bits is its Access
	Tuple     // a pack of types
	Struct    // an argument for each generic parameter of Decl; the next three are alike
	Enum
	Interface // as the type of a value, any value that conforms

	// Witnesses. Type is the interface, and Subject the type that conforms.

	Conformance
	Opened    // that of the interface-typed value in the variable Decl; it has no Subject
	NoWitness // for an optional constraint that is not met

	// Constants of type Type.

	Constant  // Bits
	Operation // operands...: Op is what the constant expression applies; a polynomial has a Name in its place

	// Packs. As the type of a value, a pack of types is the same as the Tuple of it.

	Pack   // elements...
	Expand // count, pattern: the pack of the pattern with each Index below count
	Index  // the int that the nearest Expand is at

	// These may be types, witnesses, constants or packs.

	Parameter // the generic parameter Decl
	Lookup    // witness: its member Name
	Element   // pack, index
)

// An Access says what a pointer is declared to be used for. It only tells overloads apart.
type Access uint8

// The values of the library's enum Access.
const (
	ReadWrite Access = iota
	Read
	Immutable
)

// ThisName is the member of an Opened witness that is the value's own type.
const ThisName = "This"

// A Decl is a declaration that a Term refers to. The checker knows what is in it.
type Decl interface {
	// FormatType returns what a message calls the declaration, given its generic arguments.
	FormatType(args []*Term) string
}

// A Term is immutable and interned by a Universe: two that are built alike are the same pointer.
type Term struct {
	Kind   Kind
	Atomic types.Kind
	Args   []*Term
	Decl   Decl
	Name   string
	Op     ir.Op
	// Bits is an integer or a bool extended to 64 bits, or the float64 form of a float.
	Bits uint64
	// Type is the type of a constant or the interface of a witness, and nil for a type. A pack that
	// is a Parameter has that of its elements.
	Type *Term
	// Subject is the type that a witness is about; for a pack of witnesses, the pack of types.
	Subject *Term

	serial uint32
	depth  int
	open   bool
	erased *Term
}

// A Type is a Term that is a type.
type Type = Term

// IsOpen reports whether t mentions anything that is not known until it is specialized or run.
func (t *Term) IsOpen() bool { return t.open }

// Depth returns how deeply terms are nested in t.
func (t *Term) Depth() int { return t.depth }

// IsWitness reports whether t is a witness, or a Parameter that is a pack of them.
func (t *Term) IsWitness() bool { return t.Type != nil && t.Type.Kind == Interface }

// IsValue reports whether t is a constant, known or not, or a Parameter that is a pack of them.
func (t *Term) IsValue() bool { return t.Type != nil && t.Type.Kind != Interface }

// Is reports whether t is the scalar type of that kind.
func (t *Term) Is(kind types.Kind) bool { return t.Kind == Scalar && t.Atomic == kind }

// Component returns the element type of a vector or matrix, and any other type itself.
func (t *Term) Component() *Type {
	if t.Kind == Vector || t.Kind == Matrix {
		return t.Args[0]
	}
	return t
}

// Int returns the value of an integer or bool Constant, and whether t is a Constant.
func (t *Term) Int() (int, bool) { return int(t.Bits), t.Kind == Constant }

// Mentions reports whether t or any term inside it satisfies match.
func (t *Term) Mentions(match func(*Term) bool) bool {
	return t.mentions(match, map[*Term]bool{})
}

func (t *Term) mentions(match func(*Term) bool, seen map[*Term]bool) bool {
	if match(t) {
		return true
	}
	if len(t.Args) == 0 || seen[t] {
		return false
	}
	seen[t] = true
	for _, arg := range t.Args {
		if arg.mentions(match, seen) {
			return true
		}
	}
	return false
}
