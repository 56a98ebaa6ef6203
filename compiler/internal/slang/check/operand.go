// This file defines what checking an expression gives, and makes the simplest nodes of the tree.

package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

type operandKind uint8

const (
	invalidOperand operandKind = iota
	valueOperand
	lvalueOperand
	spreadOperand // a pack whose elements are known one by one
	typeOperand
	genericOperand // a generic type that has not been given its arguments
	namespaceOperand
	overloadsOperand
	// These three take their type from where they are used.
	listOperand
	noneOperand
	nullOperand
)

// An operand is a checked expression.
type operand struct {
	kind operandKind
	pos  source.Pos
	typ  *slang.Type // of a value, in its normal form; or the type itself; or void

	expr     Expr
	lvalue   LValue
	readOnly string // why the lvalue cannot be assigned, if it cannot
	// unassignable is why an assignment operator is an error, although a mutating call is not.
	unassignable string
	constant     *slang.Term // the value, if it is known by the time generics are specialized
	contents     *Make       // what a constant array, vector or struct was made from
	isLiteral    bool
	elements     []*operand
	// tried has what a list has become as each type, or nil, so that nested ones are not tried over and over.
	tried map[*slang.Type]Expr

	name       string
	references []reference
	receiver   *operand      // of overloads, if it is written
	generics   []*slang.Term // the generic arguments of overloads that are written
}

func (x *operand) isValid() bool { return x.kind != invalidOperand }

func (x *operand) isValue() bool { return valueOperand <= x.kind && x.kind <= spreadOperand }

func allValid(operands []*operand) bool {
	return !slices.ContainsFunc(operands, func(x *operand) bool { return !x.isValid() })
}

// String describes the operand in a message.
func (x *operand) String() string {
	switch x.kind {
	case typeOperand:
		return "the type " + x.typ.String()
	case genericOperand:
		return fmt.Sprintf("the generic type %q", x.name)
	case namespaceOperand:
		return fmt.Sprintf("the namespace %q", x.name)
	case overloadsOperand:
		return fmt.Sprintf("the function %q", x.name)
	case listOperand:
		return "a list in braces"
	case noneOperand:
		return "none"
	case nullOperand:
		return "nullptr"
	}
	return "a value of type " + x.typ.String()
}

// describeAll formats the types of some arguments.
func describeAll(operands []*operand) string {
	words := make([]string, len(operands))
	for i, x := range operands {
		words[i] = strings.TrimPrefix(x.String(), "a value of type ")
	}
	return strings.Join(words, ", ")
}

func valueAt(pos source.Pos, t *slang.Type) value   { return value{typed{pos, t}} }
func lvalueAt(pos source.Pos, t *slang.Type) lvalue { return lvalue{typed{pos, t}} }

func (c *checker) invalid(pos source.Pos) *operand { return &operand{pos: pos, typ: c.u.Invalid} }

func (c *checker) valueOf(e Expr) *operand {
	if e.Type() == c.u.Invalid {
		return c.invalid(e.Pos())
	}
	x := &operand{kind: valueOperand, pos: e.Pos(), typ: c.normal(e.Type()), expr: e}
	if known, ok := e.(*Const); ok {
		x.constant = known.Value
	}
	return x
}

func (c *checker) lvalueOf(p LValue, readOnly string) *operand {
	if p.Type() == c.u.Invalid {
		return c.invalid(p.Pos())
	}
	return &operand{kind: lvalueOperand, pos: p.Pos(), typ: c.normal(p.Type()), lvalue: p, readOnly: readOnly}
}

// projectLValue returns a part of x, which can be assigned if x can.
func (c *checker) projectLValue(x *operand, p LValue) *operand { return c.lvalueOf(p, x.whyReadOnly()) }

// projectConstant is projectLValue for element or field i, which is a constant if x was made with one there.
func (c *checker) projectConstant(x *operand, p LValue, i int) *operand {
	part := c.projectLValue(x, p)
	if x.contents == nil || i < 0 || i >= len(x.contents.Elements) {
		return part
	}
	switch e := x.contents.Elements[i].(type) {
	case *Const:
		part.constant = e.Value
	case *Make:
		part.contents = e
	}
	return part
}

func (x *operand) whyReadOnly() string {
	if x.kind != lvalueOperand && x.readOnly == "" {
		return "it is a temporary value (an rvalue)"
	}
	return x.readOnly
}

func (c *checker) typeOperand(pos source.Pos, t *slang.Type) *operand {
	if t == c.u.Invalid {
		return c.invalid(pos)
	}
	if t.Depth() > maxTermDepth {
		return c.fail(pos, "this type is nested more than %d deep", maxTermDepth)
	}
	return &operand{kind: typeOperand, pos: pos, typ: t}
}

// constant returns the operand of a constant, or of a pack of them.
func (c *checker) constant(pos source.Pos, term *slang.Term) *operand {
	switch {
	case term == c.u.Invalid:
		return c.invalid(pos)
	case term.IsPack():
		return c.constantPack(pos, term)
	}
	return c.valueOf(c.known(pos, term))
}

func (c *checker) known(pos source.Pos, term *slang.Term) Expr {
	return &Const{valueAt(pos, cmp.Or(term.Type, c.u.Invalid)), term}
}

func (c *checker) zero(pos source.Pos, t *slang.Type) Expr {
	if isCountable(t) {
		return c.known(pos, c.u.Constant(t, 0))
	}
	return &Zero{valueAt(pos, t)}
}

func (c *checker) read(p LValue) Expr { return &Load{valueAt(p.Pos(), p.Type()), p} }

// load returns the value of an operand.
func (c *checker) load(x *operand) Expr {
	switch x.kind {
	case valueOperand:
		return x.expr
	case lvalueOperand:
		if x.constant != nil && !x.constant.IsPack() {
			return c.known(x.pos, x.constant)
		}
		c.checkReadable(x.lvalue)
		return c.read(x.lvalue)
	case spreadOperand:
		return c.joinPack(x)
	case overloadsOperand:
		if f := c.functionValue(x); f != nil {
			return c.load(f)
		}
		c.errorf(x.pos, "%s must be called", x)
	case listOperand, noneOperand, nullOperand:
		c.errorf(x.pos, "cannot infer the type of %s", x)
	case typeOperand, genericOperand, namespaceOperand:
		c.errorf(x.pos, "expected a value, found %s", x)
	}
	return c.zero(x.pos, c.u.Invalid)
}

// checkReadable reports a property or subscript that can only be assigned.
func (c *checker) checkReadable(p LValue) {
	if a, ok := p.(*AccessorLValue); ok && a.Get == nil && a.Ref == nil {
		c.errorf(p.Pos(), "a property or subscript of type %s has no \"get\" accessor, so it cannot be read", p.Type())
	}
}

// asValue returns x if it is a value, and otherwise makes it one or reports it.
func (c *checker) asValue(x *operand) *operand {
	if x.isValue() {
		return x
	}
	return c.valueOf(c.load(x))
}

// asLValue returns where an operand is, so that its parts can be named.
func (c *checker) asLValue(x *operand) LValue {
	if x.kind == lvalueOperand {
		c.checkReadable(x.lvalue)
		return x.lvalue
	}
	e := c.load(x)
	return &Temporary{lvalueAt(x.pos, e.Type()), e}
}

func (c *checker) sequence(result Expr, before ...Stmt) Expr {
	if len(before) == 0 {
		return result
	}
	return &Sequence{valueAt(result.Pos(), result.Type()), before, result}
}

func (c *checker) block(pos source.Pos, statements ...Stmt) *Block {
	return &Block{statement: statement{pos}, Statements: statements}
}

func (c *checker) evaluate(e Expr) Stmt { return &Evaluate{statement{e.Pos()}, e} }

func (c *checker) store(p LValue, e Expr) Stmt {
	return c.evaluate(&Assign{value: valueAt(e.Pos(), p.Type()), LValue: p, Value: e})
}
