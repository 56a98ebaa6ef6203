// This file defines operands: checked expressions that their user has yet to read, write or call.

package check

import (
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// An operand is a value, an lvalue, or the name of a function.
type operand struct {
	pos source.Pos
	// typ is as the program sees it: it may be const or an array, and is varying if the address is.
	typ *types.Type

	expr      Expr
	lvalue    LValue
	overloads *overloads

	isReference bool // the lvalue was named by a reference
}

func valueAt(pos source.Pos, t *types.Type) value { return value{typed{pos, t.AsNonConst()}} }

func bad(pos source.Pos) Expr { return &Zero{valueAt(pos, invalid())} }

func badOperand(pos source.Pos) operand { return rvalue(bad(pos)) }

func rvalue(e Expr) operand {
	x := operand{pos: e.Pos(), typ: e.Type(), expr: e}
	if _, ok := e.(*Const); ok {
		x.typ = x.typ.AsConst()
	}
	return x
}

func lvalue(p LValue) operand {
	x := operand{pos: p.Pos(), typ: p.Type(), lvalue: p}
	if x.typ.Kind != types.Array && (p.Varying() || p.Sliced()) {
		x.typ = x.typ.WithVariability(variabilityOf(p.Varying()))
	}
	return x
}

// referent returns what the pointer behind a reference refers to.
func referent(pointer Expr) operand {
	x := lvalue(newDereference(pointer.Pos(), pointer))
	x.isReference = true
	return x
}

// constant returns the value of x if it is known: see isConstant. Otherwise it returns nil.
func (x operand) constant() Expr {
	if named, ok := x.lvalue.(*Named); ok && named.Variable.constant != nil {
		return movedTo(named.Variable.constant, x.pos)
	}
	if x.expr != nil && isConstant(x.expr) {
		return x.expr
	}
	return nil
}

// valueType returns the type that loading x produces.
func (x operand) valueType() *types.Type {
	if x.typ.Kind == types.Array && x.lvalue != nil {
		return pointerInto(x.lvalue, x.typ.Elem)
	}
	return decayed(x.typ)
}

// decayed returns the type of a t that is passed by value.
func decayed(t *types.Type) *types.Type {
	switch t.Kind {
	case types.Array:
		return types.PointerTo(t.Elem, types.Uniform)
	case types.Function:
		return types.PointerTo(t, types.Uniform)
	}
	return t.AsNonConst()
}

// load returns the value of x. An array or a function becomes a pointer.
func (c *checker) load(x operand) Expr { return c.loadAs(x, invalid()) }

// loadAs is load, where the expected type may choose among a function's overloads.
func (c *checker) loadAs(x operand, expected *types.Type) Expr {
	switch known := x.constant(); {
	case known != nil:
		return known
	case x.expr != nil:
		return x.expr
	case x.overloads != nil:
		return c.functionAddress(x, expected)
	case x.typ.Kind == types.Array:
		return &AddressOf{valueAt(x.pos, x.valueType()), x.lvalue}
	}
	if named, ok := x.lvalue.(*Named); ok && named.Variable == c.initializing && !named.Variable.Global {
		c.warnf(x.pos, "%q is read in its own initializer, before it has a value", named.Variable.Name)
	}
	t := c.loadedType(x.lvalue)
	if t.Kind == types.Struct && x.lvalue.Varying() && isIndexed(x.lvalue) && !c.checkVaryingMembers(x.pos, t) {
		return bad(x.pos)
	}
	return &Load{valueAt(x.pos, t), x.lvalue}
}

// isIndexed reports whether p is anything but *pointer, through which ISPC lets any struct be read.
func isIndexed(p LValue) bool {
	d, ok := p.(*Dereference)
	if ok {
		_, stepped := d.Pointer.(*PointerAdd)
		return stepped
	}
	return true
}

// loadedType returns the type of the values that an lvalue gives and takes, if it can do so.
func (c *checker) loadedType(p LValue) *types.Type {
	t := lvalue(p).typ.AsNonConst()
	member, containsSOA := t.FindMember(func(m types.Member) bool { return stored(m.Type).IsSOA() })
	switch {
	case t.IsSOA():
		c.errorf(p.Pos(), "%q is a whole block of soa data, which is not a value; index an array of them or a pointer", t)
	case containsSOA:
		c.errorf(p.Pos(), "copying %q is not supported, as its member %q is soa; use a pointer", t, member.Name)
	case t.Kind != types.Struct:
		return t
	default:
		if _, ok := c.sizeOf(t, p.Pos(), "this use"); ok {
			return t
		}
	}
	return invalid()
}

// checkVaryingMembers checks that a varying t can store a different value in each lane.
func (c *checker) checkVaryingMembers(pos source.Pos, t *types.Type) bool {
	member, shared := t.FindMember(func(m types.Member) bool { return !isInvalid(m.Type) && stored(m.Type).IsUniform() })
	if shared {
		c.errorf(pos, "each lane has its own %q here, but a varying one stores only one %q",
			t.AsUnbound(), member.Type.Declare(member.Name))
		c.notef(member.Pos, "%q is declared here", member.Name)
	}
	return !shared
}

func (c *checker) functionAddress(x operand, expected *types.Type) Expr {
	set := *x.overloads
	var f *Function
	if expected.IsPointerTo(types.Function) {
		set.functions = c.candidates(&set, parameterTypes(expected.Elem.Signature))
		f = set.withType(expected.Elem)
	} else {
		set.functions = c.candidates(&set, nil)
	}
	if f == nil && len(set.functions) == 1 {
		f = set.functions[0]
	}
	if f != nil && f.Library && f.declared.syntax.Body == nil {
		c.errorf(x.pos, "%q is built into the compiler, and has no address", f.Name)
		return bad(x.pos)
	}
	if f == nil {
		c.errorf(x.pos, "the overload of %q is ambiguous without a function pointer type", set.name)
		c.noteCandidates(x.pos, "a candidate is", set.functions)
		return bad(x.pos)
	}
	c.use(f, x.pos)
	return &StaticAddress{value: valueAt(x.pos, decayed(f.Type)), Function: f}
}

// Building lvalues

func newDereference(pos source.Pos, pointer Expr) LValue {
	t := pointer.Type()
	return &Dereference{lvalueBase{typed{pos, t.Elem}, t.IsVarying(), t.IsSlice()}, pointer}
}

func newTemporary(e Expr) LValue { return &Temporary{lvalueBase{typed: typed{e.Pos(), e.Type()}}, e} }

// componentOf describes an lvalue of type t inside base.
func componentOf(base LValue, pos source.Pos, t *types.Type) lvalueBase {
	return lvalueBase{typed{pos, t}, base.Varying(), base.Sliced()}
}

// pointerInto returns the type of a pointer to an object of type t in p.
func pointerInto(p LValue, t *types.Type) *types.Type {
	if p.Sliced() {
		return types.FrozenSliceTo(t, variabilityOf(p.Varying()))
	}
	return types.PointerTo(t, variabilityOf(p.Varying()))
}

func addressOf(p LValue) Expr {
	if isInvalid(p.Type()) {
		return bad(p.Pos())
	}
	if d, ok := p.(*Dereference); ok && (p.Sliced() || !p.Type().IsSOA()) {
		return d.Pointer
	}
	return &AddressOf{valueAt(p.Pos(), pointerInto(p, p.Type())), p}
}

// referenceTo returns the pointer that refers to an lvalue which is neither varying nor sliced.
func referenceTo(p LValue) Expr {
	if !p.Type().IsSOA() {
		return addressOf(p)
	}
	return &AddressOf{valueAt(p.Pos(), stored(types.ReferenceTo(p.Type()))), p}
}

// root returns the lvalue that p is part of.
func root(p LValue) LValue {
	for {
		switch component := p.(type) {
		case *Member:
			p = component.Base
		case *Element:
			p = component.Base
		default:
			return p
		}
	}
}

// Using a value more than once

func newBound(pos source.Pos, t *types.Type) *Bound { return &Bound{valueAt(pos, t)} }

// bindings gathers the values of a Let.
type bindings struct {
	names  []*Bound
	values []Expr
}

// bind returns an expression that stands for the value of e, however often it is used.
func (b *bindings) bind(e Expr) Expr {
	if _, isBound := e.(*Bound); isBound || isConstant(e) || e.Type().Kind <= types.Void {
		return e
	}
	name := newBound(e.Pos(), e.Type())
	b.names, b.values = append(b.names, name), append(b.values, e)
	return name
}

// around returns body, preceded by the values bound.
func (b *bindings) around(body Expr) Expr {
	if len(b.names) == 0 {
		return body
	}
	return &Let{valueAt(body.Pos(), body.Type()), b.names, b.values, body}
}
