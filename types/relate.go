// This file relates two types: equality, and promotion to the more general.

package types

import (
	"fmt"
	"slices"
)

// Equal reports whether a and b are the same type.
func Equal(a, b *Type) bool { return equal(a, b, true) }

// EqualIgnoringConst reports whether a and b are the same type once const is dropped at every level.
func EqualIgnoringConst(a, b *Type) bool { return equal(a, b, false) }

func equal(a, b *Type, withConst bool) bool {
	for a != b {
		if a.Kind != b.Kind || a.Variability != b.Variability || withConst && a.Const != b.Const ||
			a.Slicing != b.Slicing || a.Len != b.Len || a.Struct != b.Struct || a.Enum != b.Enum {
			return false
		}
		if a.Kind == Function {
			return equalSignatures(a.Signature, b.Signature, withConst)
		}
		a, b = a.Elem, b.Elem
	}
	return true
}

func equalSignatures(a, b *Signature, withConst bool) bool {
	return a.Task == b.Task && a.Export == b.Export && a.ExternC == b.ExternC && a.Unmasked == b.Unmasked &&
		equal(a.Result, b.Result, withConst) &&
		slices.EqualFunc(a.Parameters, b.Parameters, func(p, q Parameter) bool { return equal(p.Type, q.Type, withConst) })
}

// MoreGeneral returns the type, never const, that values of types a and b are both promoted to.
// When there is none, the error names the context, such as `operator "+"`.
func MoreGeneral(a, b *Type, context string) (*Type, error) {
	if t := moreGeneral(a.Referent().AsNonConst(), b.Referent().AsNonConst()); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%s cannot convert %q and %q to a common type", context, a, b)
}

func moreGeneral(a, b *Type) *Type {
	if a.IsVarying() || b.IsVarying() {
		a, b = a.AsVarying(), b.AsVarying()
	}
	if a.Kind < b.Kind {
		a, b = b, a
	}
	switch {
	case Equal(a, b):
		return a
	case a.Variability != b.Variability:
		return nil
	case a.Kind.IsAtomic() && b.Kind.IsAtomic():
		return a
	case a.Kind == Enum && b.Kind == Bool:
		return a.WithBase(Uint32)
	case a.Kind == Enum && b.Kind.IsAtomic():
		return b
	case a.Kind == Pointer && b.Kind == Pointer:
		return moreGeneralPointer(a, b)
	case a.Kind == Vector && (b.Kind != Vector || b.Len == a.Len):
		if elem := moreGeneral(a.Elem, b.Base()); b.Kind != Array && elem != nil {
			return VectorOf(elem, a.Len)
		}
	}
	return nil
}

// moreGeneralPointer joins pointers to the same data, or any pointer with one to void.
func moreGeneralPointer(a, b *Type) *Type {
	if b.Elem.Kind == Void {
		a, b = b, a
	}
	if a.Slicing != b.Slicing || a.Elem.Kind != Void && !Equal(a.Elem.AsNonConst(), b.Elem.AsNonConst()) {
		return nil
	}
	joined := *a
	if b.Elem.Const {
		joined.Elem = a.Elem.AsConst()
	}
	return &joined
}
