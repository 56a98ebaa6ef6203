// This file checks unary, binary and conditional operators.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// binarySymbols formats the binary operators, in the order of Op.
var binarySymbols = [...]string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="}

// chainLength is how many operators of a chain such as a+b+c+... may nest in the tree. A longer
// chain is cut into runs, which a Let holds side by side.
const chainLength = 16

func hasStruct(operands ...operand) bool {
	return slices.ContainsFunc(operands, func(x operand) bool { return x.typ.Kind == types.Struct })
}

// operatorOverloads returns the program's overloads of an operator, or nil.
func (c *checker) operatorOverloads(symbol string) *overloads {
	if s := c.lookup("operator" + symbol); s != nil && s.isCallable() {
		return c.overloadsOf("operator"+symbol, s)
	}
	return nil
}

// overloads reports whether the program has an overload of an operator that takes these operands.
func (c *checker) overloads(symbol string, operands ...operand) bool {
	set := c.operatorOverloads(symbol)
	if set == nil {
		return false
	}
	best, _ := c.bestOverloads(set, operands)
	return len(best) > 0
}

// overloadedOperator applies an operator to operands of which one is a struct.
func (c *checker) overloadedOperator(pos source.Pos, symbol string, operands ...operand) operand {
	if set := c.operatorOverloads(symbol); set != nil {
		return c.callOverloaded(pos, set, operands)
	}
	c.errorf(pos, "a struct needs an overload of %q, and there is no operator%s(%s)", symbol, symbol, formatTypes(operands))
	return badOperand(pos)
}

func (c *checker) unary(e *syntax.Unary) operand {
	pos, x := e.Pos(), c.operand(e.Operand)
	switch {
	case isInvalid(x.typ):
		return x
	case e.Op == "&":
		return c.address(pos, x)
	case e.Op == "*":
		return c.dereference(pos, c.load(x))
	case hasStruct(x) && e.Postfix:
		return c.overloadedOperator(pos, e.Op, x, rvalue(newConst(pos, uniform(types.Int32), 0)))
	case hasStruct(x) && e.Op == "+" && !c.overloads("+", x):
		return rvalue(c.load(x)) // as in ispc, where unary plus is nothing at all
	case hasStruct(x):
		return c.overloadedOperator(pos, e.Op, x)
	case e.Op == "++" || e.Op == "--":
		return rvalue(c.increment(e, x))
	}
	v := c.load(x)
	switch kind := v.Type().Base().Kind; {
	case kind == types.Invalid:
	case e.Op == "!" && kind.IsScalar():
		return rvalue(newUnary(pos, Complement, withKind(v, types.Bool)))
	case e.Op == "~" && (kind.IsInteger() || kind == types.Bool):
		return rvalue(newUnary(pos, Complement, v))
	case e.Op == "-" && (kind.IsInteger() || kind.IsFloat()):
		return rvalue(newUnary(pos, Negate, v))
	case e.Op == "+" && (kind.IsInteger() || kind.IsFloat()):
		return rvalue(v)
	default:
		c.errorf(pos, "%q cannot be applied to %q", e.Op, v.Type())
	}
	return badOperand(pos)
}

// binaryChain checks e and the operators down its left side in a loop, as there may be thousands.
func (c *checker) binaryChain(e *syntax.Binary) operand {
	var chain []*syntax.Binary
	for link, ok := e, true; ok; link, ok = link.Left.(*syntax.Binary) {
		chain = append(chain, link)
	}
	slices.Reverse(chain)
	var runs bindings
	x := c.operand(chain[0].Left)
	for i, link := range chain {
		if i%chainLength == chainLength-1 {
			x = cutChain(x, &runs)
		}
		x = c.binaryOperands(link, x, c.operand(link.Right))
	}
	if x.lvalue != nil { // an overload has returned a reference
		return referent(runs.around(referenceTo(x.lvalue)))
	}
	return rvalue(runs.around(x.expr))
}

func cutChain(x operand, runs *bindings) operand {
	if x.lvalue != nil {
		return referent(runs.bind(referenceTo(x.lvalue)))
	}
	return rvalue(runs.bind(x.expr))
}

func (c *checker) binaryOperands(e *syntax.Binary, x, y operand) operand {
	switch {
	case anyInvalid(x, y):
		return badOperand(e.Pos())
	case hasStruct(x, y):
		return c.overloadedOperator(e.Pos(), e.Op, x, y)
	}
	left, right := c.loadAs(x, y.valueType()), c.loadAs(y, x.valueType())
	if e.Op == "&&" || e.Op == "||" {
		return rvalue(c.logical(e, left, right))
	}
	return rvalue(c.binary(e.Pos(), Op(slices.Index(binarySymbols[:], e.Op)), left, right))
}

func (c *checker) binary(pos source.Pos, op Op, left, right Expr) Expr {
	a, b := left.Type().Base().Kind, right.Type().Base().Kind
	var result Expr
	switch {
	case a == types.Invalid || b == types.Invalid:
		return bad(pos)
	case a == types.Pointer || b == types.Pointer:
		result = c.pointerBinary(pos, op, left, right)
	case !a.IsScalar() || !b.IsScalar():
	case (a.IsFloat() || b.IsFloat()) && Remainder <= op && op <= Xor:
	case op == ShiftLeft || op == ShiftRight:
		result = shift(pos, op, left, right)
	case a == types.Bool && b == types.Bool && op <= Remainder:
	default:
		result = c.arithmetic(pos, op, left, right)
	}
	if result == nil {
		c.errorf(pos, "%q cannot be applied to %q and %q", binarySymbols[op], left.Type(), right.Type())
		return bad(pos)
	}
	return result
}

// promote converts two values to the more general of their types.
func (c *checker) promote(pos source.Pos, left, right Expr, context string) (Expr, Expr) {
	a, b := left.Type(), right.Type()
	switch {
	case isInvalid(a) || isInvalid(b):
		return bad(pos), bad(pos)
	case a.Kind == types.Pointer && isNull(right):
		right = zero(right.Pos(), a.WithVariability(b.Variability))
	case b.Kind == types.Pointer && isNull(left):
		left = zero(left.Pos(), b.WithVariability(a.Variability))
	case a.Kind == types.Enum && b.Kind == types.Enum && a.Enum != b.Enum:
		left = withKind(left, types.Uint32)
	}
	t, err := types.MoreGeneral(left.Type(), right.Type(), context)
	if err != nil {
		c.errorf(pos, "%v", err)
		return bad(pos), bad(pos)
	}
	return coerce(left, t), coerce(right, t)
}

func (c *checker) arithmetic(pos source.Pos, op Op, left, right Expr) Expr {
	left, right = c.promote(pos, left, right, quote(binarySymbols[op]))
	t := left.Type()
	switch k, isConst := right.(*Const); {
	case isInvalid(t):
		return left
	case t.IsSlice():
		left, right = withKind(left, types.Uint64), withKind(right, types.Uint64)
	case t.Base().Kind == types.Bool && op >= Less:
		left, right = withKind(left, types.Uint8), withKind(right, types.Uint8)
	case isConst && (op == Divide || op == Remainder) && t.Kind.IsInteger() && slices.Max(k.Bits) == 0:
		c.warnf(pos, "integer division by zero")
	}
	return newBinary(pos, op, left, right)
}

// shift produces the left operand's kind, whatever the count's. It returns nil if the two do not fit.
func shift(pos source.Pos, op Op, left, count Expr) Expr {
	t, by := left.Type(), count.Type()
	if by.Kind == types.Vector && t.Kind != types.Vector {
		t = by.WithBase(t.Kind).WithVariability(t.Variability)
	}
	if by.IsVarying() {
		t = t.AsVarying()
	}
	switch {
	case t.Base().Kind == types.Bool, by.Kind == types.Vector && (by.Len != t.Len || t.Elem.Kind == types.Enum):
		return nil
	case t.Kind == types.Vector:
		return newBinary(pos, op, coerce(left, t), coerce(count, t))
	}
	return newBinary(pos, op, coerce(left, t), coerce(count, t.WithVariability(by.Variability)))
}

// pointerBinary applies an operator to operands of which one is a pointer. It returns nil if it cannot.
func (c *checker) pointerBinary(pos source.Pos, op Op, left, right Expr) Expr {
	if op == Add && right.Type().Kind == types.Pointer {
		left, right = right, left
	}
	a, b := left.Type(), right.Type()
	switch {
	case op.IsComparison():
		return c.arithmetic(pos, op, left, right)
	case op != Add && op != Subtract, a.Kind != types.Pointer:
		return nil
	case b.Kind.IsInteger() || b.Kind.IsFloat() || b.Kind == types.Bool: // as in ispc, a float is truncated
		count := withKind(right, types.Int32)
		if op == Subtract {
			count = newUnary(pos, Negate, count)
		}
		return c.pointerAdd(pos, left, count)
	case op == Subtract && b.Kind == types.Pointer && a.Slicing == b.Slicing && types.EqualIgnoringConst(a.Elem, b.Elem):
		if _, ok := c.sizeOf(a.Elem, pos, "pointer arithmetic"); !ok {
			return bad(pos)
		}
		t := a.WithVariability(variabilityOf(a.IsVarying() || b.IsVarying()))
		return &PointerDifference{valueAt(pos, t.WithBase(types.Int32)), coerce(left, t), coerce(right, t)}
	}
	return nil
}

func (c *checker) pointerAdd(pos source.Pos, pointer, count Expr) Expr {
	t := pointer.Type()
	if isInvalid(t) {
		return pointer
	}
	if _, ok := c.sizeOf(t.Elem, pos, "pointer arithmetic"); !ok {
		return bad(pos)
	}
	if count.Type().IsVarying() {
		t = t.AsVarying()
	}
	return &PointerAdd{valueAt(pos, t), pointer, count}
}

func (c *checker) logical(e *syntax.Binary, left, right Expr) Expr {
	pos, op := e.Pos(), And
	if e.Op == "||" {
		op = Or
	}
	if left.Type().Kind == types.Vector || right.Type().Kind == types.Vector {
		return c.binary(pos, op, c.elementTruth(left), c.elementTruth(right))
	}
	left, right = c.truth(left, "an operand of "+quote(e.Op)), c.truth(right, "an operand of "+quote(e.Op))
	if isInvalid(left.Type()) || isInvalid(right.Type()) {
		return bad(pos)
	}
	if left.Type().IsVarying() {
		right = coerce(right, left.Type())
	}
	if isConstant(left) && isConstant(right) {
		return newBinary(pos, op, coerce(left, right.Type()), right)
	}
	return &Logical{valueAt(pos, right.Type()), op, left, right}
}

// elementTruth converts a scalar to a bool, and a vector to a vector of bools.
func (c *checker) elementTruth(e Expr) Expr {
	if e.Type().Kind == types.Vector {
		return withKind(e, types.Bool)
	}
	return c.truth(e, "a condition")
}

func (c *checker) conditional(e *syntax.Conditional) Expr {
	pos, condition := e.Pos(), c.elementTruth(c.value(e.Condition))
	yes, no := c.promote(pos, c.value(e.Then), c.value(e.Else), `"?:"`)
	test, t := condition.Type(), yes.Type()
	if isInvalid(test) || isInvalid(t) {
		return bad(pos)
	}
	if test.IsVarying() {
		if t = t.AsVarying(); !c.checkVaryingMembers(pos, t) {
			return bad(pos)
		}
	}
	if test.Kind == types.Vector {
		if t.Kind.IsAtomic() {
			t = types.VectorOf(t, test.Len)
		}
		if t.Kind != types.Vector || t.Len != test.Len {
			c.errorf(pos, "%q cannot choose between values of type %q", test, t)
			return bad(pos)
		}
	}
	return newConditional(pos, condition, coerce(yes, t), coerce(no, t))
}
