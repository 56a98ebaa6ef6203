// This file checks assignments, and ++ and --.

package check

import (
	"cmp"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) assignExpr(n *syntax.Assign) *operand {
	pos := n.Pos()
	x, y := c.expr(n.X), c.expr(n.Y)
	if !x.isValid() || !y.isValid() {
		return c.invalid(pos)
	}
	if result := c.declaredAssignment(pos, n.Op+"=", x, y); result != nil {
		return result
	}
	if n.Op == "" {
		return c.assign(pos, x, y)
	}
	return c.update(pos, x, false, func(previous *operand) *operand { return c.binary(pos, n.Op, previous, y) })
}

// declaredAssignment returns the call of an overload of an operator such as += or ++, or nil if
// none fits.
func (c *checker) declaredAssignment(pos source.Pos, op string, args ...*operand) *operand {
	if name := "operator" + op; !c.operators[name] && (args[0].typ.Kind != slang.Struct || !entityOf(args[0].typ).inLibrary()) {
		return nil
	}
	k, receiver := c.declaredOperator(op, args, nil)
	if k == nil || c.body != nil && k.entity.function == c.body.function {
		return nil
	}
	return c.finishCall(pos, k, receiver)
}

// checkAssignable reports an operand that cannot be assigned.
func (c *checker) checkAssignable(pos source.Pos, x *operand) bool {
	if !x.isValue() && x.isValid() {
		c.errorf(pos, "%s cannot be assigned", x)
	} else if why := cmp.Or(x.whyReadOnly(), x.unassignable); why != "" && x.isValid() {
		c.errorf(pos, "cannot assign to %s: %s", x, why)
	}
	return x.kind == lvalueOperand && x.readOnly == ""
}

func (c *checker) assign(pos source.Pos, x, y *operand) *operand {
	if !c.checkAssignable(pos, x) {
		return c.invalid(pos)
	}
	return c.valueOf(&Assign{value: valueAt(pos, x.typ), LValue: x.lvalue, Value: c.coerce(y, x.typ)})
}

// update assigns x what change makes of its previous value.
func (c *checker) update(pos source.Pos, x *operand, yieldsPrevious bool, change func(previous *operand) *operand) *operand {
	if !c.checkAssignable(pos, x) {
		return c.invalid(pos)
	}
	c.checkReadable(x.lvalue)
	previous := newVariable(pos, "", x.typ)
	changed := change(c.lvalueOf(c.variableLValue(x.pos, previous), ""))
	if x.typ.Kind == slang.Enum && c.isUnscoped(entityOf(x.typ)) {
		changed = c.cast(pos, changed, x.typ)
	}
	return c.valueOf(&Assign{valueAt(pos, x.typ), x.lvalue, previous, c.coerce(changed, x.typ), yieldsPrevious})
}

// step checks ++ and --.
func (c *checker) step(n *syntax.Unary, x *operand) *operand {
	pos := n.Pos()
	if !x.isValid() {
		return x
	}
	c.isPostfix = n.Postfix
	result := c.declaredAssignment(pos, n.Op, x)
	c.isPostfix = false
	if result != nil {
		return result
	}
	return c.update(pos, x, n.Postfix, func(previous *operand) *operand {
		one := c.literal(pos, c.u.IntConstant(1))
		switch component := x.typ.Component(); {
		case c.isScalar(component) && component != c.u.Bool || isAbstract(component):
			one = c.cast(pos, one, component)
		case x.typ.Kind != slang.Pointer:
			return c.fail(pos, "%q cannot be applied to %s", n.Op, x)
		}
		return c.binary(pos, n.Op[:1], previous, one)
	})
}
