// This file converts values from one type to another, implicitly and by casts.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/types"
)

// isNumber reports whether t converts freely to any atomic type.
func isNumber(t *types.Type) bool { return t.Kind.IsAtomic() || t.Kind == types.Enum }

// isNull reports whether e, which may be nil, is NULL or a constant integer 0.
func isNull(e Expr) bool {
	k, ok := e.(*Const)
	return ok && len(k.Bits) == 1 && k.Bits[0] == 0 &&
		(k.typ.IsPointerTo(types.Void) || k.typ.Kind.IsInteger() && k.typ.Kind != types.Enum)
}

// canConvertVariability reports whether from's variability can become to's.
func canConvertVariability(from, to *types.Type) bool {
	return from.Variability == to.Variability || from.IsUniform() && to.IsVarying()
}

// convertible reports whether every value of one type converts to another without a cast.
func convertible(from, to *types.Type) bool {
	if !canConvertVariability(from, to) {
		return false
	}
	switch to.Kind {
	case types.Bool:
		return from.Kind.IsScalar()
	case types.Enum, types.Struct:
		return from.Kind == to.Kind && from.Enum == to.Enum && from.Struct == to.Struct
	case types.Vector:
		return isNumber(from) || from.Kind == types.Vector && from.Len == to.Len
	case types.Pointer:
		return from.Kind == types.Pointer && from.Slicing == to.Slicing &&
			(to.Elem.Kind == types.Void || types.EqualIgnoringConst(from.Elem, to.Elem))
	}
	return to.Kind.IsAtomic() && isNumber(from)
}

// castable reports whether a cast does what no implicit conversion would.
func castable(from, to *types.Type) bool {
	switch {
	case !canConvertVariability(from, to):
		return false
	case from.IsSlice():
		return to.IsSlice() && from.Elem.Variability == to.Elem.Variability
	case from.Kind == types.Pointer:
		return to.Kind == types.Pointer || to.Kind.IsInteger()
	case to.Kind == types.Pointer:
		return from.Kind.IsInteger()
	}
	return to.Kind == types.Enum && isNumber(from)
}

func dropsConst(from, to *types.Type) bool {
	return from.Kind == types.Pointer && to.Kind == types.Pointer && from.Elem.Const && !to.Elem.Const
}

// convert converts e implicitly. The context, such as `the initializer of "x"`, says what e is.
func (c *checker) convert(e Expr, to *types.Type, context string) Expr {
	from := e.Type()
	switch to = to.AsNonConst(); {
	case isInvalid(from) || isInvalid(to):
	case to.Kind == types.Pointer && isNull(e) && canConvertVariability(from, to):
		return zero(e.Pos(), to)
	case convertible(from, to):
		if dropsConst(from, to) {
			c.warnf(e.Pos(), "%s discards const in the conversion from %q to %q", context, from, to)
		}
		return coerce(e, to)
	default:
		c.errorf(e.Pos(), "%s must be %q, but is %q%s", context, to, from, conversionHint(from, to))
	}
	return bad(e.Pos())
}

func conversionHint(from, to *types.Type) string {
	switch {
	case from.IsVarying() && to.IsUniform() && convertible(from.AsUniform(), to):
		return "; a varying value cannot become uniform"
	case from.Kind == types.Pointer && to.Kind == types.Pointer && types.EqualIgnoringConst(from.Elem.AsUniform(), to.Elem.AsUniform()):
		return "; they point to data of different variability"
	case castable(from, to):
		return "; the conversion requires a cast"
	}
	return ""
}

// coerce builds a conversion that is known to be allowed. It converts before it broadcasts, so
// that the work is done once and not in each lane.
func coerce(e Expr, to *types.Type) Expr {
	from := e.Type()
	switch {
	case isInvalid(from) || types.Equal(from, to.AsNonConst()):
		return e
	case to.Kind == types.Vector && from.Kind != types.Vector:
		var values bindings
		element := values.bind(coerce(e, to.Elem))
		return values.around(newVector(e, to, func(int) Expr { return element }))
	case to.Kind == types.Vector && isConstant(e):
		return newVector(e, to, func(i int) Expr { return coerce(extract(e.Pos(), e, i), to.Elem) })
	case from.IsSlice() && to.Kind == types.Bool:
		e = withKind(e, types.Uint64)
	case to.IsSlice() && from.Kind != types.Pointer:
		e = coerce(e, types.PointerTo(uniform(types.Void), from.Variability))
	}
	if k, ok := e.(*Const); ok && !to.IsSlice() {
		return convertConst(k, to)
	}
	if converted := to.WithVariability(from.Variability).AsNonConst(); !types.Equal(e.Type(), converted) {
		e = &Convert{valueAt(e.Pos(), converted), e}
	}
	if from.Variability != to.Variability {
		e = &Broadcast{valueAt(e.Pos(), to), e}
	}
	return e
}

// withKind converts a scalar, or each element of a vector, to an atomic kind.
func withKind(e Expr, kind types.Kind) Expr { return coerce(e, e.Type().WithBase(kind)) }

// newVector builds a vector of type t, at the position of e.
func newVector(e Expr, t *types.Type, element func(i int) Expr) Expr {
	elements := make([]Expr, t.Len)
	for i := range elements {
		elements[i] = element(i)
	}
	return &Aggregate{valueAt(e.Pos(), t), elements}
}

// condition checks an expression that is tested, and returns it as a bool.
func (c *checker) condition(e syntax.Expr) Expr { return c.truth(c.value(e), "a condition") }

func (c *checker) truth(e Expr, context string) Expr {
	return c.convert(e, types.Basic(types.Bool, e.Type().Variability), context)
}

func (c *checker) cast(e *syntax.Cast) operand {
	to, x := c.typeName(e.Type), c.operand(e.Operand)
	switch {
	case isInvalid(to) || isInvalid(x.typ):
		return badOperand(e.Pos())
	case to.Kind == types.Void:
		return rvalue(effects(e.Pos(), c.discard(x)))
	case to.Kind == types.Reference:
		return c.castToReference(x, to.Resolve(x.typ.Variability))
	}
	v := c.loadAs(x, to)
	// Unlike a declaration, a cast that states no variability keeps its operand's.
	from := v.Type()
	switch to = to.Resolve(from.Variability).AsNonConst(); {
	case isInvalid(from):
	case convertible(from, to) || castable(from, to):
		return rvalue(coerce(v, to))
	case from.IsSlice() && from.Elem.Kind.IsScalar() && canConvertVariability(from, to) && (to.Kind.IsInteger() || to.Kind == types.Pointer):
		return rvalue(coerce(c.slotAddress(v), to))
	default:
		c.errorf(e.Pos(), "cannot cast %q to %q%s", from, to, conversionHint(from, to))
	}
	return badOperand(e.Pos())
}

// castToReference reads the memory of x as another type.
func (c *checker) castToReference(x operand, to *types.Type) operand {
	if x.lvalue == nil || x.lvalue.Varying() || x.lvalue.Sliced() {
		c.errorf(x.pos, "only an lvalue with a uniform address can be cast to %q", to)
		return badOperand(x.pos)
	}
	return referent(coerce(referenceTo(x.lvalue), stored(to)))
}
