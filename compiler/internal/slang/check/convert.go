// This file converts values, and says what each conversion costs when overloads compete.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// The costs of implicit conversions. They add up over a conversion's steps and a call's arguments.
const (
	costToScalar        = 1
	costToVector        = 2
	costToMatrix        = 10
	costDereference     = 10
	costLiteral         = 23 // of an integer literal to a type that holds it
	costLiteralSign     = 32
	costToBase          = 50 // a struct's base, or an interface
	costBoolToInt       = 120
	costWiden           = 150
	costWrap            = 150 // in an Optional, or of nullptr
	costWidenToSigned   = 200
	costToUnsigned      = 250
	costToSigned        = 300
	costIntegerToFloat  = 400
	costIntegerToHalf   = 500
	costConstructor     = 500
	costConvertedLValue = 800
	costNarrow          = 900
	costExplicit        = 100_000 // and above: only a cast does it
)

// The library's interfaces that make a generic parameter a scalar.
const (
	scalarInterface  = "__BuiltinType"
	numberInterface  = "__BuiltinArithmeticType"
	logicalInterface = "__BuiltinLogicalType"
)

// isConstrainedTo reports whether constraints say that t conforms to one of the library's interfaces.
func (c *checker) isConstrainedTo(t *slang.Type, name string) bool {
	return isAbstract(t) && slices.ContainsFunc(c.abstractWitnesses(t), func(w *slang.Term) bool { return isLibraryType(w.Type, name) })
}

// isScalar reports whether t is a scalar, or is constrained to be one.
func (c *checker) isScalar(t *slang.Type) bool {
	return t.Kind == slang.Scalar || c.isConstrainedTo(t, scalarInterface)
}

// coerce converts x implicitly, or reports that it cannot be.
func (c *checker) coerce(x *operand, to *slang.Type) Expr {
	if x.kind == listOperand && c.failed == nil {
		return c.fromList(x, c.normal(to))
	}
	e, cost := c.convert(x, to)
	switch {
	case e != nil && cost < costExplicit:
		return e
	case e != nil:
		c.errorf(x.pos, "expected %s, found %s, which converts only with a cast", to, x)
	default:
		c.errorf(x.pos, "expected %s, found %s", to, x)
	}
	return c.zero(x.pos, c.u.Invalid)
}

// converts reports whether x converts implicitly.
func (c *checker) converts(x *operand, to *slang.Type) bool {
	e, cost := c.convert(x, to)
	return e != nil && cost < costExplicit
}

// cast converts x explicitly.
func (c *checker) cast(pos source.Pos, x *operand, to *slang.Type) *operand {
	switch to = c.normal(to); {
	case !x.isValid() || to == c.u.Invalid:
		return c.invalid(pos)
	case to == c.u.Void:
		return c.valueOf(c.sequence(c.zero(pos, to), c.evaluate(c.load(x))))
	case x.kind == listOperand:
		return c.valueOf(c.fromList(x, to))
	case x.isLiteral && x.constant == c.u.IntConstant(0) && c.zeroMeansDefault(x, to):
		return c.valueOf(c.defaultValue(pos, to))
	}
	return c.construct(pos, to, []*operand{x})
}

// zeroMeansDefault reports whether (T)0 is the old way to write "{}".
func (c *checker) zeroMeansDefault(zero *operand, t *slang.Type) bool {
	if t.Kind == slang.Struct && !entityOf(t).inLibrary() {
		return c.scope.module.version < syntax.NextVersion
	}
	return t.Kind == slang.Array || isAbstract(t) && !c.try(func() { c.construct(zero.pos, t, []*operand{zero}) })
}

// convert returns x as a value of another type, and what that costs; or nil. It reports nothing.
func (c *checker) convert(x *operand, to *slang.Type) (Expr, int) {
	to = c.normal(to)
	switch {
	case !x.isValid() || to == c.u.Invalid:
		return c.zero(x.pos, c.u.Invalid), 0
	case x.kind == listOperand:
		return c.tryList(x, to), 0
	case x.kind == noneOperand && isOptional(to), x.kind == nullOperand && to.Kind == slang.Pointer:
		return c.zero(x.pos, to), costWrap
	case x.kind == overloadsOperand:
		if f := c.functionValue(x); f != nil {
			return c.convert(f, to)
		}
	case x.kind == spreadOperand && to.IsPack():
		return c.convertPack(x, to)
	case x.isValue() && c.same(x.typ, to):
		return c.load(x), 0
	case x.isValue():
		return c.convertValue(x, to)
	}
	return nil, 0
}

func (c *checker) convertValue(x *operand, to *slang.Type) (Expr, int) {
	if e, cost := c.convertNumeric(x, to); e != nil {
		return e, cost
	}
	if e, cost := c.convertByConstraint(x, to); e != nil {
		return e, cost
	}
	if e := c.convertBindless(x, to); e != nil {
		return e, costDereference
	}
	if inner := c.unwrap(x); inner != nil {
		if e, cost := c.convert(inner, to); e != nil {
			return e, cost + costDereference
		}
	}
	switch from := x.typ; {
	case to.Kind == slang.Interface:
		return c.convertToInterface(x, to)
	case isOptional(to):
		return c.convertToOptional(x, to)
	case to.Kind == slang.Struct:
		return c.convertToStruct(x, to)
	case from.Kind == slang.Interface && isAbstract(to):
		if opened := c.open(x); c.same(opened.typ, to) {
			return c.load(opened), 0
		}
	case from.Kind == slang.Pointer || to.Kind == slang.Pointer:
		return c.convertPointer(x, to)
	case from.Kind == slang.Enum || to.Kind == slang.Enum:
		return c.convertEnum(x, to)
	case packOf(from) != nil && packOf(to) != nil && c.same(packOf(from), packOf(to)):
		return &Concat{valueAt(x.pos, to), []Expr{c.load(x)}}, 0
	}
	return nil, 0
}

// convertByConstraint uses the conversion that a "where To(From)" promises, if there is one.
func (c *checker) convertByConstraint(x *operand, to *slang.Type) (e Expr, cost int) {
	c.assumes(func(k constraint) bool {
		if k.kind != syntax.Conforms || !isConversion(k.bound) || !c.same(k.subject, x.typ) || !c.same(k.bound.Args[0], to) {
			return false
		}
		method := entityOf(k.bound).members[conversionMethod][0]
		c.header(method)
		call := c.createCall(x.pos, c.calleeFor(method, c.selfArguments(k.witness)))
		call.Arguments = []Argument{{Value: c.load(x)}}
		if e, cost = call, costExplicit; isLibraryType(k.bound, implicitlyConvertible) {
			cost = costConstructor
		}
		return true
	})
	return e, cost
}

// scalarCost returns the cost of converting one scalar to another. The literal may be nil.
func scalarCost(from, to *slang.Type, literal *slang.Term) int {
	a, b := from.Atomic, to.Atomic
	switch {
	case from == to:
		return 0
	case from.Kind != slang.Scalar:
		return costExplicit
	case to.Kind != slang.Scalar && literal != nil:
		return costIntegerToFloat
	case literal != nil && a.IsInteger() && b.IsInteger() && isRepresentable(b, literal):
		if a.IsSigned() == b.IsSigned() {
			return costLiteral
		}
		return costLiteralSign
	case a == types.Bool && b == types.Int32:
		return costBoolToInt
	case a.IsInteger() && b == types.Float16:
		return costIntegerToHalf
	case a.IsInteger() && b == types.Double:
		return costIntegerToFloat + 1
	case a.IsInteger() && b.IsFloat():
		return costIntegerToFloat
	case a == types.Bool || !b.IsInteger() && !b.IsFloat() || a.IsFloat() != b.IsFloat() || b.Bits() < a.Bits():
		return costNarrow
	case a.IsSigned() == b.IsSigned():
		return costWiden + b.Bits()/a.Bits()
	case a.IsSigned():
		return costToUnsigned + b.Bits()/a.Bits()
	case b.Bits() > a.Bits():
		return costWidenToSigned + b.Bits()/a.Bits()
	}
	return costToSigned
}

func isRepresentable(kind types.Kind, literal *slang.Term) bool {
	n, bits := int64(literal.Bits), kind.Bits()
	if kind.IsSigned() {
		return n>>(bits-1) == 0 || n>>(bits-1) == -1 && literal.Type.Atomic.IsSigned()
	}
	return n >= 0 && n>>bits == 0
}

// convertNumeric converts among scalars, vectors and matrices.
func (c *checker) convertNumeric(x *operand, to *slang.Type) (Expr, int) {
	from, pos := x.typ, x.pos
	a, b := from.Component(), to.Component()
	if !c.same(a, b) && (!c.isScalar(a) || !c.isScalar(b)) {
		return nil, 0
	}
	var literal *slang.Term
	if x.isLiteral {
		literal = x.constant
	}
	cost := scalarCost(a, b, literal)
	converted := func(e Expr) Expr {
		if c.same(a, b) {
			return e
		}
		return c.math(pos, c.u.WithComponent(e.Type(), b), ir.Convert, e)
	}
	switch {
	case c.same(c.u.WithComponent(from, b), to):
		return c.math(pos, to, ir.Convert, c.load(x)), cost
	case from == a && to.Kind == slang.Vector:
		return &Fill{valueAt(pos, to), converted(c.load(x))}, cost + costToVector
	case from == a:
		return &Fill{valueAt(pos, to), converted(c.load(x))}, cost + costToMatrix
	case from.Kind == slang.Vector && from.Args[1] == c.u.IntConstant(1):
		e, rest := c.convert(c.element(pos, x, c.constant(pos, c.u.IntConstant(0))), to)
		return e, rest + costToScalar
	}
	if reshaped := c.reshape(x, c.u.WithComponent(to, a)); reshaped != nil {
		return converted(reshaped), costExplicit
	}
	return nil, 0
}

// dimensions returns the rows and columns of a matrix, a vector as one row, or a scalar. They are
// 0 if they are not known.
func dimensions(t *slang.Type) (rows, columns int) {
	lengths := []int{1, 1}
	if t != t.Component() {
		for i, length := range slices.Backward(t.Args[1:]) {
			n, known := length.Int()
			if !known {
				return 0, 0
			}
			lengths[i+3-len(t.Args)] = n
		}
	}
	return lengths[0], lengths[1]
}

// reshape cuts a vector or matrix short, or makes one of the other with as many elements.
func (c *checker) reshape(x *operand, to *slang.Type) Expr {
	fromRows, fromColumns := dimensions(x.typ)
	rows, columns := dimensions(to)
	isCut := (x.typ.Kind == to.Kind || to == to.Component()) && rows <= fromRows && columns <= fromColumns
	if rows == 0 || fromRows == 0 || !isCut && (x.typ.Kind == to.Kind || rows*columns != fromRows*fromColumns) {
		return nil
	}
	before, scalars := c.scalarsOf(x)
	var kept []Expr
	for i, scalar := range scalars {
		if !isCut || i/fromColumns < rows && i%fromColumns < columns {
			kept = append(kept, c.load(scalar))
		}
	}
	return c.sequence(c.fromScalars(x.pos, to, kept), before...)
}

func (c *checker) convertEnum(x *operand, to *slang.Type) (Expr, int) {
	if !isCountable(x.typ) && !c.isScalar(x.typ) {
		return nil, 0
	}
	if to.Kind == slang.Enum {
		return c.math(x.pos, to, ir.Convert, c.load(x)), costExplicit
	}
	underlying := c.valueOf(c.math(x.pos, x.typ.Decl.(*Enum).Underlying, ir.Convert, c.load(x)))
	e, cost := c.convert(underlying, to)
	if c.isUnscoped(entityOf(x.typ)) || to == underlying.typ || to == c.u.Bool {
		return e, cost + costWiden
	}
	return e, costExplicit
}

func (c *checker) isUnscoped(enum *entity) bool {
	isOverridden := c.UnscopedEnums && !enum.inLibrary() && !enum.node.(*syntax.AggregateDecl).Scoped
	return isOverridden || enum.name == "" || enum.hasAttribute("UnscopedEnum")
}

func (c *checker) convertPointer(x *operand, to *slang.Type) (Expr, int) {
	from, wide := x.typ, c.u.Scalar(types.Uint64)
	cost := costExplicit
	switch {
	case from.Kind == to.Kind && c.same(from.Args[0], to.Args[0]) && (c.same(from.Args[1], to.Args[1]) || c.isNatural(from.Args[1]) && c.isNatural(to.Args[1])):
		cost = costToScalar
	case from.Kind == to.Kind && to.Args[0] == c.u.Void:
		cost = costWrap
	case from.Kind == to.Kind:
	case to == c.u.Bool:
		return c.math(x.pos, to, ir.Convert, c.math(x.pos, wide, ir.Convert, c.load(x))), costIntegerToFloat
	case from.Atomic.IsInteger() || to.Atomic.IsInteger():
		return c.math(x.pos, to, ir.Convert, c.math(x.pos, wide, ir.Convert, c.load(x))), cost
	default:
		return nil, 0
	}
	return c.math(x.pos, to, ir.Convert, c.load(x)), cost
}

// isNatural reports whether a pointer's layout is the natural one.
func (c *checker) isNatural(layout *slang.Type) bool {
	d, ok := layout.Decl.(*Struct)
	if !ok {
		return layout == c.u.Void
	}
	rule := d.Attribute("__layout_rule")
	return d.Attribute("__matrix_layout") == nil && (rule == nil || slices.Contains(rule.Arguments, any("natural")))
}

func (c *checker) convertToStruct(x *operand, to *slang.Type) (Expr, int) {
	if base, steps := c.upcast(x, to); base != nil {
		return c.load(base), steps * costToBase
	}
	implicit := slices.DeleteFunc(slices.Clone(c.members(to, constructorName)), func(r reference) bool {
		return !r.entity.hasAttribute("__implicit_conversion")
	})
	s := search{subject: to}
	if len(implicit) == 0 || c.activeSearches[s] {
		return nil, 0
	}
	c.activeSearches[s] = true
	defer delete(c.activeSearches, s)
	if best, _ := c.bestOf(implicit, nil, []*operand{x}); len(best) == 1 {
		return c.load(c.finishCall(x.pos, best[0], nil)), best[0].cost + getIntegerArgument(best[0].entity, "__implicit_conversion", costConstructor)
	}
	return nil, 0
}
