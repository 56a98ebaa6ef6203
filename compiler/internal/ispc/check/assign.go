// This file checks the operators that store: "=", the compound assignments, "++" and "--".

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) assignment(e *syntax.Assign) operand {
	pos, target, x := e.Pos(), c.operand(e.Left), c.operand(e.Right)
	if anyInvalid(target, x) {
		return badOperand(pos)
	}
	if hasStruct(target, x) && (e.Op != "=" || c.overloads("=", target, x)) {
		return c.overloadedOperator(pos, e.Op, target, x)
	}
	if isBlock(target) && isBlock(x) && types.EqualIgnoringConst(target.typ, x.typ) {
		target = c.blockAsArrays(target)
	}
	t := c.assignedType(pos, target)
	switch {
	case isInvalid(t):
		return badOperand(pos)
	case e.Op == "=":
		v := c.initialValue(t, x, "the value assigned")
		return rvalue(&Assign{value: valueAt(pos, v.Type()), LValue: target.lvalue, Value: v})
	}
	op := Op(slices.Index(binarySymbols[:], strings.TrimSuffix(e.Op, "=")))
	// The right side comes first, so that the target is read after anything that it does.
	var values bindings
	right := values.bind(c.compoundOperand(e, op, t, c.load(x)))
	return rvalue(values.around(c.update(pos, target.lvalue, t, op, right)))
}

// compoundOperand converts the right side of a compound assignment. Unlike C, ISPC converts it to the
// target's type t before the arithmetic, and not the result afterwards.
func (c *checker) compoundOperand(e *syntax.Assign, op Op, t *types.Type, right Expr) Expr {
	from := right.Type()
	switch {
	case t.Kind == types.Pointer, (op == ShiftLeft || op == ShiftRight) && !from.Base().Kind.IsFloat():
		return right
	case t.Kind == types.Bool && op <= Remainder:
		t = t.WithBase(types.Int32)
	case t.Kind == types.Enum && from.Kind.IsInteger():
		t = t.WithBase(types.Uint32)
	case t.Kind.IsInteger() && from.Kind.IsFloat() && (op == Multiply || op == Divide):
		c.warnf(e.Pos(), "%q converts its right side to %s first, and so drops any fraction", e.Op, t.Kind)
	}
	return c.convert(right, t, "the right side of "+quote(e.Op))
}

// update stores the result of applying op to an lvalue's value, of type t, and right.
func (c *checker) update(pos source.Pos, p LValue, t *types.Type, op Op, right Expr) *Assign {
	previous := newBound(pos, t)
	result := c.binary(pos, op, previous, right)
	if t.Kind == types.Enum && canConvertVariability(result.Type(), t) {
		result = coerce(result, t)
	}
	result = c.convert(result, t, "the value assigned")
	return &Assign{value: valueAt(pos, result.Type()), LValue: p, Value: result, Previous: previous}
}

func (c *checker) increment(e *syntax.Unary, target operand) Expr {
	t := c.assignedType(e.Pos(), target)
	if t.Base().Kind == types.Bool {
		c.errorf(e.Pos(), "%q cannot be applied to %q", e.Op, t)
		return bad(e.Pos())
	}
	// The step is of the least general type that leaves the arithmetic in t.
	op, step := Add, uniform(types.Int8)
	if e.Op == "--" {
		op = Subtract
	}
	if t.Kind == types.Enum {
		step = uniform(types.Uint32)
	}
	assign := c.update(e.Pos(), target.lvalue, t, op, newConst(e.Pos(), step, 1))
	assign.YieldsPrevious = e.Postfix
	return assign
}

// assignedType returns the type of the values that x takes, or reports why it cannot be changed.
func (c *checker) assignedType(pos source.Pos, x operand) *types.Type {
	_, isTemporary := root(x.lvalue).(*Temporary)
	switch {
	case x.lvalue == nil && x.typ.Kind == types.Vector:
		c.errorf(pos, "cannot assign to an rvalue of type %q: only a whole short vector in memory, or one element of it, is an lvalue", x.typ)
	case x.lvalue == nil || isTemporary:
		c.errorf(pos, "cannot assign to an rvalue of type %q", x.typ)
	case x.typ.Kind == types.Array:
		c.errorf(pos, "an array cannot be assigned; assign the elements of %q", x.typ)
	case x.typ.Const:
		c.errorf(pos, "cannot assign to an lvalue of type %q", x.typ)
		if named, ok := root(x.lvalue).(*Named); ok {
			c.notef(named.Variable.Pos, "%q is declared here", named.Variable.Name)
		}
	default:
		member, isConst := x.typ.FindMember(func(m types.Member) bool { return stored(m.Type).Const })
		if !isConst {
			return c.loadedType(x.lvalue)
		}
		c.errorf(pos, "%q cannot be assigned, as its member %q is const", x.typ, member.Name)
		c.notef(member.Pos, "%q is declared here", member.Name)
	}
	return invalid()
}
