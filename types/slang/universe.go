// This file makes terms, in their simplest forms.

package slang

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// A Universe interns the terms of one compilation.
type Universe struct {
	// Member returns the type, witness or constant of that name in a Conformance, or nil if it is
	// not known yet.
	Member func(conformance *Term, name string) *Term
	// Fold returns the result, of type t, of an operation on scalar Constants, or nil if it has none.
	// With one operand, y is x.
	Fold func(op ir.Op, t *Type, x, y *Term) *Term

	// The terms that are used most often.
	Invalid, Void, String, Bool, Int, Uint, Float, Index *Term

	terms map[identity]*Term
}

type identity struct {
	kind         Kind
	atomic       types.Kind
	op           ir.Op
	decl         Decl
	name, args   string
	bits         uint64
	typ, subject *Term
}

// NewUniverse returns a Universe that has only the basic terms. The caller sets Member and Fold.
func NewUniverse() *Universe {
	u := &Universe{terms: map[identity]*Term{}}
	u.Invalid, u.Void, u.String = u.Make(Invalid), u.Make(Void), u.Make(String)
	u.Bool, u.Int = u.Scalar(types.Bool), u.Scalar(types.Int32)
	u.Uint, u.Float = u.Scalar(types.Uint32), u.Scalar(types.Float)
	u.Index = u.intern(Term{Kind: Index, Type: u.Int})
	return u
}

func (u *Universe) intern(t Term) *Term {
	args := make([]byte, 0, 32)
	for _, arg := range t.Args {
		if arg.Kind == Invalid {
			return arg
		}
		args = binary.LittleEndian.AppendUint32(args, arg.serial)
	}
	id := identity{t.Kind, t.Atomic, t.Op, t.Decl, t.Name, string(args), t.Bits, t.Type, t.Subject}
	if found := u.terms[id]; found != nil {
		return found
	}
	made := &Term{
		Kind: t.Kind, Atomic: t.Atomic, Args: slices.Clone(t.Args), Decl: t.Decl, Name: t.Name, Op: t.Op,
		Bits: t.Bits, Type: t.Type, Subject: t.Subject, serial: uint32(len(u.terms)),
	}
	made.open = t.Kind == Parameter || t.Kind == Opened || t.Kind == Index || t.Kind == Lookup ||
		t.Type != nil && t.Type.open || t.Subject != nil && t.Subject.open
	for _, arg := range t.Args {
		made.open = made.open || arg.open
		made.depth = max(made.depth, arg.depth+1)
	}
	u.terms[id] = made
	return made
}

// Make returns the term of a kind that has only Args. If one is Invalid, so is the result.
func (u *Universe) Make(kind Kind, args ...*Term) *Term {
	return u.intern(Term{Kind: kind, Args: args})
}

// Scalar returns the type of an atomic kind.
func (u *Universe) Scalar(kind types.Kind) *Type { return u.intern(Term{Kind: Scalar, Atomic: kind}) }

// VectorOf returns the type of vectors of a known length.
func (u *Universe) VectorOf(element *Type, length int) *Type {
	return u.Make(Vector, element, u.IntConstant(length))
}

// PointerTo returns the type of pointers to data in natural layout.
func (u *Universe) PointerTo(pointee *Type) *Type { return u.Make(Pointer, pointee, u.Void) }

// QualifiedPointerTo returns the type of pointers with a layout and an access.
func (u *Universe) QualifiedPointerTo(pointee, layout *Type, access Access) *Type {
	return u.intern(Term{Kind: Pointer, Args: []*Term{pointee, layout}, Bits: uint64(access)})
}

// WithComponent returns a vector or matrix like t, of other elements. Any other t gives component.
func (u *Universe) WithComponent(t, component *Type) *Type {
	if t.Kind != Vector && t.Kind != Matrix {
		return component
	}
	return u.Make(t.Kind, append([]*Term{component}, t.Args[1:]...)...)
}

// Named returns a Struct, Enum or Interface type.
func (u *Universe) Named(kind Kind, decl Decl, args []*Term) *Type {
	return u.intern(Term{Kind: kind, Decl: decl, Args: args})
}

// Declared returns a Conformance, Opened, NoWitness or Parameter.
func (u *Universe) Declared(kind Kind, decl Decl, args []*Term, t, subject *Term) *Term {
	return u.intern(Term{Kind: kind, Decl: decl, Args: args, Type: t, Subject: subject})
}

// Reopened returns the Opened witness of a new variable that is a copy of another's. Erase makes
// the two the same.
func (u *Universe) Reopened(original *Term, variable Decl) *Term {
	copied := u.Declared(Opened, variable, nil, original.Type, nil)
	copied.erased = original
	return copied
}

// Lookup returns a member of a witness. If that is itself a witness or a constant, t and subject
// are its Type and Subject.
func (u *Universe) Lookup(witness *Term, name string, t, subject *Term) *Term {
	if witness.Kind == Conformance {
		if member := u.Member(witness, name); member != nil {
			return member
		}
	}
	return u.intern(Term{Kind: Lookup, Args: []*Term{witness}, Name: name, Type: t, Subject: subject})
}

// SubjectOf returns the type that a witness is about.
func (u *Universe) SubjectOf(witness *Term) *Type {
	if witness.Kind == Opened {
		return u.Lookup(witness, ThisName, nil, nil)
	}
	if witness.Subject == nil {
		return u.Invalid
	}
	return witness.Subject
}

// Constant returns a scalar, enum or null pointer. Bits must be in the form that Term describes.
func (u *Universe) Constant(t *Type, bits uint64) *Term {
	return u.intern(Term{Kind: Constant, Type: t, Bits: bits})
}

// IntConstant returns an int.
func (u *Universe) IntConstant(n int) *Term { return u.Constant(u.Int, uint64(int32(n))) }

// BoolConstant returns true or false.
func (u *Universe) BoolConstant(b bool) *Term {
	if b {
		return u.Constant(u.Bool, 1)
	}
	return u.Constant(u.Bool, 0)
}

// Float returns the value of a floating-point Constant.
func (t *Term) Float() float64 { return math.Float64frombits(t.Bits) }
