// This file derives one type from another. Every conversion is idempotent.

package types

// WithVariability returns t with variability v. It changes a pointer itself, not what it points to.
func (t *Type) WithVariability(v Variability) *Type { return t.qualified(v, t.Const) }

// AsUniform returns the uniform form of t.
func (t *Type) AsUniform() *Type { return t.WithVariability(Uniform) }

// AsVarying returns the varying form of t.
func (t *Type) AsVarying() *Type { return t.WithVariability(Varying) }

// AsUnbound returns t with its variability undecided.
func (t *Type) AsUnbound() *Type { return t.WithVariability(Unbound) }

// AsSOA returns the soa<width> form of t. ExplainNoSOA says whether a struct may take it.
func (t *Type) AsSOA(width int) *Type { return t.WithVariability(SOA(width)) }

// AsConst returns the const form of t.
func (t *Type) AsConst() *Type { return t.qualified(t.Variability, true) }

// AsNonConst returns t without const.
func (t *Type) AsNonConst() *Type { return t.qualified(t.Variability, false) }

// Resolve returns t with variability v if it is unbound, and otherwise t.
func (t *Type) Resolve(v Variability) *Type {
	if t.Variability != Unbound {
		return t
	}
	return t.WithVariability(v)
}

func (t *Type) qualified(v Variability, isConst bool) *Type {
	switch {
	case t.Variability == v && t.Const == isConst, t.Kind == Function:
		return t
	case t.Kind <= Double:
		return basic(t.Kind, v, isConst)
	case t.Kind == Array, t.Kind == Vector, t.Kind == Reference:
		return wrapElement(t.Kind, t.Elem.qualified(v, isConst), t.Len)
	}
	changed := *t
	changed.Variability, changed.Const = v, isConst
	return &changed
}

// WithBase returns t with the atomic kind given in place of its Base: float<3> becomes bool<3>.
func (t *Type) WithBase(kind Kind) *Type {
	if t.Kind == Array || t.Kind == Vector {
		return wrapElement(t.Kind, t.Elem.WithBase(kind), t.Len)
	}
	return basic(kind, t.Variability, t.Const)
}

// AsUnsigned returns the unsigned form of an integer type, or of an array or vector of one.
// It returns any other type unchanged.
func (t *Type) AsUnsigned() *Type {
	if kind := t.Base().Kind; kind.IsSigned() {
		return t.WithBase(kind + 1) // each unsigned kind follows its signed one
	}
	return t
}
