// This file checks operators: those that are built in, and calls of those that are declared.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

func isComparison(op string) bool {
	return op == "==" || op == "!=" || op == "<" || op == "<=" || op == ">" || op == ">="
}

func isBitwise(op string) bool { return op == "&" || op == "|" || op == "^" }

// longestChain is how many operators may be nested before their result is put in a temporary.
const longestChain = 32

// chain checks a binary operator and, in a loop, all those to the left of it.
func (c *checker) chain(last *syntax.Binary) *operand {
	links := []*syntax.Binary{last}
	for next, ok := last.X.(*syntax.Binary); ok; next, ok = next.X.(*syntax.Binary) {
		links = append(links, next)
	}
	x := c.expr(links[len(links)-1].X)
	var before []Stmt
	for i, n := range slices.Backward(links) {
		switch n.Op {
		case ",":
			before, x = append(before, c.evaluate(c.load(x))), c.expr(n.Y)
		case "is", "as":
			x = c.typeTest(n.Pos(), n.Op, x, c.typeOf(n.Y))
		default:
			x = c.binary(n.Pos(), n.Op, x, c.expr(n.Y))
			c.checkNoDiscard(n, x)
		}
		if i%longestChain == longestChain-1 && x.kind == valueOperand && x.constant == nil && x.typ != c.u.Void {
			keep, kept := c.temporary(x.expr)
			before, x = append(before, keep), kept
		}
	}
	if before == nil {
		return x
	}
	return c.valueOf(c.sequence(c.load(x), before...))
}

func (c *checker) binary(pos source.Pos, op string, x, y *operand) *operand {
	switch {
	case !x.isValid() || !y.isValid():
		return c.invalid(pos)
	case x.kind == typeOperand && op == "&" && !y.isValue():
		return c.typeOperand(pos, c.conjoin(pos, x.typ, c.asType(y)))
	case y.kind == noneOperand && (op == "==" || op == "!="):
		return c.compareWithNone(pos, op, x)
	case x.kind == noneOperand && (op == "==" || op == "!="):
		return c.compareWithNone(pos, op, y)
	}
	x, y = c.unwrapped(x), c.unwrapped(y)
	return c.operator(pos, op, []*operand{x, y}, func() Expr { return c.builtinBinary(pos, op, x, y) })
}

// operator prefers the program's own overload if that fits exactly, then the built-in operator,
// and then any overload.
func (c *checker) operator(pos source.Pos, op string, args []*operand, builtin func() Expr) *operand {
	if c.operators["operator"+op] {
		if k, receiver := c.declaredOperator(op, args, nil); k != nil && k.cost == 0 && !k.entity.inLibrary() && !takesAnyType(k.entity) {
			return c.finishCall(pos, k, receiver)
		}
	}
	if e := builtin(); e != nil {
		return c.valueOf(e)
	}
	var rejected []*candidate
	if k, receiver := c.declaredOperator(op, args, &rejected); k != nil && c.checkAccess(pos, k.entity) {
		return c.finishCall(pos, k, receiver)
	}
	c.errorf(pos, "%q cannot be applied to (%s)", op, describeAll(args))
	c.noteRejected(pos, slices.DeleteFunc(rejected, func(k *candidate) bool { return k.entity.inLibrary() }))
	return c.invalid(pos)
}

// takesAnyType reports whether an operator is less specific than any that is built in.
func takesAnyType(e *entity) bool {
	return !slices.ContainsFunc(e.function.Parameters, func(p *Variable) bool { return p.Type.Kind != slang.Parameter })
}

// declaredOperator returns the best overload of an operator, and its receiver if it is a method. It
// looks in scope and in the types of the operands. Those that do not fit are added to rejected.
func (c *checker) declaredOperator(op string, args []*operand, rejected *[]*candidate) (*candidate, *operand) {
	name := "operator" + op
	takesReceiver := func(r reference) bool { return r.entity.owner() != nil && !r.entity.isStatic }
	functions := slices.DeleteFunc(c.lookup(name, c.scope, false), takesReceiver)
	receiver := c.open(args[0])
	var methods []reference
	for i, x := range []*operand{receiver, args[len(args)-1]} {
		if !x.isValue() {
			continue
		}
		for _, r := range slices.Concat(c.members(x.typ, name), c.operatorsBeside(x.typ, name)) {
			if takesReceiver(r) && i == 0 {
				methods = append(methods, r)
			} else if !takesReceiver(r) && !slices.ContainsFunc(functions, func(old reference) bool { return old.entity == r.entity }) {
				functions = append(functions, r)
			}
		}
	}
	excluded := syntax.Postfix
	if c.isPostfix {
		excluded = syntax.Prefix
	}
	functions = slices.DeleteFunc(functions, func(r reference) bool { return r.entity.modifiers().Has(excluded) })
	bestFunctions, unfit := c.bestOf(functions, nil, args)
	bestMethods, unfitMethods := c.bestOf(methods, nil, args[1:])
	if rejected != nil {
		*rejected = append(unfit, unfitMethods...)
	}
	switch {
	case len(bestMethods) > 0 && (len(bestFunctions) == 0 || bestMethods[0].cost <= bestFunctions[0].cost):
		return bestMethods[0], receiver
	case len(bestFunctions) == 1:
		return bestFunctions[0], nil
	}
	return nil, nil
}

// operatorsBeside returns the overloads of an operator in the namespace that declares a type.
func (c *checker) operatorsBeside(t *slang.Type, name string) []reference {
	if e := entityOf(t); e != nil && e.parent != nil && e.parent.kind == namespaceEntity {
		return c.visible(e.parent.members[name])
	}
	return nil
}

// isInteger reports whether the bitwise operators apply to a scalar.
func (c *checker) isInteger(t *slang.Type) bool {
	return t.Atomic.IsInteger() || t == c.u.Bool || c.isConstrainedTo(t, logicalInterface)
}

// asNumber returns the number that an enum stands for, and any other operand as it is.
func (c *checker) asNumber(x *operand) *operand {
	if x.isValue() && x.typ.Kind == slang.Enum {
		return c.cast(x.pos, x, x.typ.Decl.(*Enum).Underlying)
	}
	return x
}

// builtinBinary returns a built-in operator, or nil if there is none for these operands.
func (c *checker) builtinBinary(pos source.Pos, op string, x, y *operand) Expr {
	operation := slang.BinaryOps[op]
	switch {
	case x.typ.Kind == slang.Pointer || y.typ.Kind == slang.Pointer:
		return c.pointerBinary(pos, op, x, y)
	case !x.isValue() || !y.isValue():
		return nil
	case op == "&&" || op == "||":
		return c.logical(pos, op, x, y)
	case x.typ.Kind == slang.Enum && c.same(x.typ, y.typ) && isComparison(op):
		return c.math(pos, c.u.Bool, operation, c.load(x), c.load(y))
	case x.typ.Kind == slang.Enum && c.same(x.typ, y.typ) && isBitwise(op):
		return c.math(pos, x.typ, operation, c.load(x), c.load(y))
	}
	x, y = c.asNumber(x), c.asNumber(y)
	if op == "<<" || op == ">>" {
		return c.shift(pos, operation, x, y)
	}
	t := c.commonNumeric(x.typ, y.typ)
	switch {
	case t == nil || isBitwise(op) && !c.isInteger(t.Component()):
		return nil
	case t.Component() == c.u.Bool && !isBitwise(op) && op != "==" && op != "!=":
		t = c.u.WithComponent(t, c.u.Int)
	case isAbstract(t.Component()) && !isComparison(op) && !isBitwise(op) && !c.isConstrainedTo(t.Component(), numberInterface):
		return nil
	}
	left, right := c.coerce(x, t), c.coerce(y, t)
	if isComparison(op) {
		return c.math(pos, c.u.WithComponent(t, c.u.Bool), operation, left, right)
	}
	if (op == "/" || op == "%") && t.Atomic.IsInteger() && x.constant != nil && y.constant != nil && y.constant == c.u.Constant(y.typ, 0) {
		c.errorf(pos, "division by zero")
	}
	return c.math(pos, t, operation, left, right)
}

// shift keeps the type of what is shifted.
func (c *checker) shift(pos source.Pos, operation ir.Op, x, y *operand) Expr {
	shape := c.commonShape(x.typ, y.typ)
	if shape == nil || !c.isInteger(x.typ.Component()) || !c.isInteger(y.typ.Component()) {
		return nil
	}
	shaped := func(x *operand) Expr {
		if x.typ.Component() == c.u.Bool {
			return c.coerce(x, c.u.WithComponent(shape, c.u.Int))
		}
		return c.coerce(x, c.u.WithComponent(shape, x.typ.Component()))
	}
	left := shaped(x)
	return c.math(pos, left.Type(), operation, left, shaped(y))
}

// logical is && or ||. On scalars the right side is evaluated only if it is needed.
func (c *checker) logical(pos source.Pos, op string, x, y *operand) Expr {
	isTestable := func(x *operand) bool {
		return c.isScalar(x.typ.Component()) || x.typ.Kind == slang.Enum || x.typ.Kind == slang.Pointer
	}
	shape := c.commonShape(x.typ, y.typ)
	if shape == nil || !isTestable(x) || !isTestable(y) {
		return nil
	}
	t := c.u.WithComponent(shape, c.u.Bool)
	left, right := c.load(c.cast(x.pos, x, t)), c.load(c.cast(y.pos, y, t))
	switch {
	case t != c.u.Bool || c.DisableShortCircuit && !pos.InLibrary():
		return c.math(pos, t, slang.BinaryOps[op[:1]], left, right)
	case op == "&&":
		return c.choose(pos, t, left, right, c.zero(pos, t))
	}
	return c.choose(pos, t, left, c.known(pos, c.u.BoolConstant(true)), right)
}

func (c *checker) pointerBinary(pos source.Pos, op string, x, y *operand) Expr {
	if op == "&&" || op == "||" {
		return c.logical(pos, op, x, y)
	}
	if t := c.commonType(x, y); t != nil && t.Kind == slang.Pointer && isComparison(op) {
		address := func(x *operand) Expr { return c.math(pos, c.u.Scalar(types.Uint64), ir.Convert, c.coerce(x, t)) }
		return c.math(pos, c.u.Bool, slang.BinaryOps[op], address(x), address(y))
	}
	if op == "+" && y.typ.Kind == slang.Pointer {
		x, y = y, x
	}
	if op != "+" && op != "-" || !x.isValue() || !y.isValue() || !c.isInteger(y.typ) {
		return nil
	}
	count := c.load(c.cast(pos, y, c.u.Int))
	if op == "-" {
		count = c.math(pos, c.u.Int, ir.Neg, count)
	}
	return &PointerAdd{valueAt(pos, x.typ), c.load(x), count}
}

func (c *checker) unaryExpr(n *syntax.Unary) *operand {
	switch n.Op {
	case "expand":
		return c.expandExpr(n)
	case "each":
		return c.eachExpr(n)
	case "no_diff":
		return c.detached(n.Pos(), c.expr(n.X))
	case "new":
		return c.deferError(n.Pos(), "\"new\" is not supported, as classes are not")
	case "++", "--":
		return c.step(n, c.expr(n.X))
	case "try":
		if _, ok := n.X.(*syntax.Call); !ok {
			return c.fail(n.Pos(), "only a call can follow \"try\"")
		}
		c.tried = n.X
		return c.expr(n.X)
	}
	return c.unary(n.Pos(), n.Op, c.expr(n.X))
}

func (c *checker) unary(pos source.Pos, op string, x *operand) *operand {
	if x = c.asValue(x); !x.isValid() {
		return x
	}
	if op == "&" {
		return c.addressOf(pos, x)
	}
	if inner := c.dereference(x); inner != nil && op == "*" {
		return inner
	}
	x = c.unwrapped(x)
	result := c.operator(pos, op, []*operand{x}, func() Expr { return c.builtinUnary(pos, op, x) })
	result.isLiteral = x.isLiteral && result.constant != nil && op != "!"
	return result
}

func (c *checker) builtinUnary(pos source.Pos, op string, x *operand) Expr {
	if x.typ.Kind == slang.Enum && op == "~" {
		return c.math(pos, x.typ, ir.Not, c.load(x))
	}
	if op == "!" && (x.typ.Kind == slang.Enum || x.typ.Kind == slang.Pointer || c.isScalar(x.typ.Component())) {
		t := c.u.WithComponent(x.typ, c.u.Bool)
		return c.math(pos, t, ir.Not, c.load(c.cast(pos, x, t)))
	}
	x = c.asNumber(x)
	t := x.typ
	if t.Component() == c.u.Bool {
		t = c.u.WithComponent(t, c.u.Int)
	}
	switch {
	case !c.isScalar(t.Component()):
	case op == "+":
		return c.coerce(x, t)
	case op == "-":
		return c.math(pos, t, ir.Neg, c.coerce(x, t))
	case op == "~" && c.isInteger(t.Component()):
		return c.math(pos, t, ir.Not, c.coerce(x, t))
	}
	return nil
}
