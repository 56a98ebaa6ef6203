// This file has the queries on a single type.

package types

// IsAtomic reports whether k is bool or a number.
func (k Kind) IsAtomic() bool { return Bool <= k && k <= Double }

// IsFloat reports whether k is float16, float or double.
func (k Kind) IsFloat() bool { return k == Float16 || k == Float || k == Double }

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return k == Int8 || k == Int16 || k == Int32 || k == Int64 }

// IsUnsigned reports whether k is an unsigned integer, which an enum is.
func (k Kind) IsUnsigned() bool {
	return k == Uint8 || k == Uint16 || k == Uint32 || k == Uint64 || k == Enum
}

// IsInteger reports whether k is an integer or an enum. Bool is neither.
func (k Kind) IsInteger() bool { return k.IsSigned() || k.IsUnsigned() }

// IsScalar reports whether k is one value a lane: an atomic, an enum or a pointer.
func (k Kind) IsScalar() bool { return Bool <= k && k <= Pointer }

// Bits returns the width of an atomic or an enum. A bool has one bit.
func (k Kind) Bits() int {
	switch k {
	case Bool:
		return 1
	case Int8, Uint8:
		return 8
	case Int16, Uint16, Float16:
		return 16
	case Int32, Uint32, Float, Enum:
		return 32
	case Int64, Uint64, Double:
		return 64
	}
	return 0
}

// IsUniform reports whether t is uniform.
func (t *Type) IsUniform() bool { return t.Variability == Uniform }

// IsVarying reports whether t is varying.
func (t *Type) IsVarying() bool { return t.Variability == Varying }

// IsSOA reports whether t is soa<N>.
func (t *Type) IsSOA() bool { return t.Variability.SOAWidth() > 0 }

// IsSlice reports whether t is a slice pointer, frozen or not.
func (t *Type) IsSlice() bool { return t.Slicing != NotSliced }

// IsPointerTo reports whether t is a pointer to something of that kind.
func (t *Type) IsPointerTo(kind Kind) bool { return t.Kind == Pointer && t.Elem.Kind == kind }

// Base returns what an array or vector is made of in the end, and any other type unchanged.
func (t *Type) Base() *Type {
	for t.Kind == Array || t.Kind == Vector {
		t = t.Elem
	}
	return t
}

// Referent returns what a reference refers to, and any other type unchanged.
func (t *Type) Referent() *Type {
	if t.Kind == Reference {
		return t.Elem
	}
	return t
}

// IsComplete reports whether t has a size.
func (t *Type) IsComplete() bool {
	switch t.Kind {
	case Void, Function:
		return false
	case Array:
		return t.Len != Unsized && t.Elem.IsComplete()
	case Struct:
		return t.Struct.Defined
	}
	return true
}

// Member returns the type of member i in this form of a struct: the member follows the struct's
// variability unless it names its own, and is const if the struct is.
func (t *Type) Member(i int) *Type {
	member := t.Struct.Members[i].Type.Resolve(t.Variability)
	if t.Const {
		return member.AsConst()
	}
	return member
}

// FindMember returns the first member of a struct or array of structs, at any depth, whose
// declaration satisfies match.
func (t *Type) FindMember(match func(Member) bool) (Member, bool) {
	return findMember(t, match, map[*StructDecl]bool{})
}

func findMember(t *Type, match func(Member) bool, seen map[*StructDecl]bool) (Member, bool) {
	decl := t.Base().Struct
	if decl == nil || seen[decl] {
		return Member{}, false
	}
	seen[decl] = true
	for _, member := range decl.Members {
		if match(member) {
			return member, true
		}
		if inner, ok := findMember(member.Type, match, seen); ok {
			return inner, true
		}
	}
	return Member{}, false
}

// ExplainNoSOA returns the member, if any, that keeps t from becoming soa: a reference, or one that
// names its own variability.
func (t *Type) ExplainNoSOA() (Member, bool) {
	return t.FindMember(func(m Member) bool { return m.Type.Kind == Reference || m.Type.Variability != Unbound })
}
