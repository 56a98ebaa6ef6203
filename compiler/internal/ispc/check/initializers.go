// This file shapes initializers to the types that they fill.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// sizedByInitializer gives an array's unsized dimensions the lengths of its initializer's lists.
func (c *checker) sizedByInitializer(t *types.Type, d *syntax.Declarator) *types.Type {
	if _, unfinished := d.Initializer.(*syntax.Bad); unfinished && !t.IsComplete() {
		return invalid()
	}
	if _, isList := d.Initializer.(*syntax.List); isList && t.Kind == types.Array && t.Len == 0 {
		t = types.ArrayOf(t.Elem, types.Unsized) // ispc does not tell [0] from [], and programs rely on it
	}
	return c.sizedByLists(t, []syntax.Expr{d.Initializer})
}

// sizedByLists sizes t from all the initializers that an array of that type has.
func (c *checker) sizedByLists(t *types.Type, siblings []syntax.Expr) *types.Type {
	if t.Kind != types.Array || t.IsComplete() {
		return t
	}
	length := t.Len
	var inner []syntax.Expr
	for _, sibling := range siblings {
		list, ok := sibling.(*syntax.List)
		switch {
		case !ok:
			return t
		case length == types.Unsized:
			length = len(list.Elements)
		case t.Len == types.Unsized && length != len(list.Elements):
			c.errorf(list.Pos(), "this list has %d elements and an earlier one has %d, so the length of the array is ambiguous",
				len(list.Elements), length)
			return invalid()
		}
		inner = append(inner, list.Elements...)
	}
	elem := c.sizedByLists(t.Elem, inner)
	if isInvalid(elem) {
		return elem
	}
	return types.ArrayOf(elem, length)
}

// initializer returns the value that e gives to an object of type t.
func (c *checker) initializer(t *types.Type, e syntax.Expr, context string) Expr {
	list, isList := e.(*syntax.List)
	if !isList {
		return c.initialValue(t, c.operand(e), context)
	}
	switch t = t.AsNonConst(); {
	case isInvalid(t):
	case t.Kind == types.Reference:
		c.errorf(e.Pos(), "%q cannot be initialized from a list", t)
	case t.IsSOA():
		c.errorf(e.Pos(), "a list for the soa member %q is not supported", t)
	case t.Kind.IsScalar():
		return c.scalarList(t, list, context)
	default:
		return c.aggregateList(t, list, context)
	}
	return bad(e.Pos())
}

// initialValue passes x to something of type t: a variable, a parameter or a function's result.
func (c *checker) initialValue(t *types.Type, x operand, context string) Expr {
	switch {
	case isInvalid(t) || isInvalid(x.typ):
	case t.Kind == types.Reference:
		return c.bind(x, t.Elem, context)
	case t.Kind == types.Array:
		c.errorf(x.pos, "%s must be a list in braces, as %q is an array", context, t)
	case isBlock(x) && c.asArrays(x.typ).Struct == t.Struct:
		return c.load(c.blockAsArrays(x))
	default:
		return c.convert(c.loadAs(x, t), t, context)
	}
	return bad(x.pos)
}

// bind returns the address that a reference to target takes from x.
func (c *checker) bind(x operand, target *types.Type, context string) Expr {
	switch {
	case x.lvalue == nil && !target.Const:
		c.errorf(x.pos, "%s must be an lvalue, to bind %q to it", context, types.ReferenceTo(target))
	case x.lvalue != nil && x.lvalue.Varying() && !target.Const:
		c.errorf(x.pos, "%s has a different address in each lane, which a reference cannot store; use a pointer", context)
	case x.lvalue != nil && x.lvalue.Sliced() && !target.Const:
		c.errorf(x.pos, "%s lies in soa data, which a reference cannot refer to; use a pointer", context)
	case x.lvalue == nil || x.lvalue.Varying() || x.lvalue.Sliced():
		return addressOf(newTemporary(c.convert(c.load(x), target, context)))
	case !canRefer(target, x.lvalue.Type()):
		c.errorf(x.pos, "%s has type %q, which %q cannot refer to", context, x.typ, types.ReferenceTo(target))
	default:
		return referenceTo(x.lvalue)
	}
	return bad(x.pos)
}

// canRefer reports whether a reference to target can refer to an object of type t.
func canRefer(target, t *types.Type) bool {
	if target.Len == types.Unsized && t.Kind == types.Array {
		target, t = target.Elem, t.Elem
	}
	return types.EqualIgnoringConst(target, t) && (target.Const || !t.Const)
}

func (c *checker) scalarList(t *types.Type, list *syntax.List, context string) Expr {
	perLane := t.IsVarying() && t.Kind != types.Pointer
	switch count := len(list.Elements); {
	case count == 0:
		return zero(list.Pos(), t)
	case count == 1:
		return c.initializer(t, list.Elements[0], context)
	case !perLane:
		c.errorf(list.Pos(), "%s has %d values, but %q takes one", context, count, t)
		return bad(list.Pos())
	case count != c.Lanes:
		c.errorf(list.Pos(), "%s has %d values, but %q takes one, or one for each of the %d lanes", context, count, t, c.Lanes)
		return bad(list.Pos())
	}
	lanes := make([]Expr, c.Lanes)
	var known []uint64
	for i, element := range list.Elements {
		lanes[i] = c.initializer(t.AsUniform(), element, context)
		if k, ok := lanes[i].(*Const); ok {
			known = append(known, k.Bits[0])
		}
	}
	if len(known) == c.Lanes {
		return newConst(list.Pos(), t, known...)
	}
	return newList(&PerLane{valueAt(list.Pos(), t), lanes}, lanes)
}

func (c *checker) aggregateList(t *types.Type, list *syntax.List, context string) Expr {
	count, componentType := max(0, t.Len), func(int) *types.Type { return t.Elem }
	if t.Kind == types.Struct {
		count, componentType = len(t.Struct.Members), t.Member
	}
	if len(list.Elements) > count {
		c.errorf(list.Elements[count].Pos(), "%s has %d values, but %q takes at most %d", context, len(list.Elements), t, count)
		return bad(list.Pos())
	}
	var components []Expr
	for i, element := range list.Elements {
		// C's "{0}" clears anything, whatever its first component is.
		if literal, ok := element.(*syntax.Literal); ok && len(list.Elements) == 1 && literal.Kind == types.Int32 && literal.Integer == 0 {
			break
		}
		components = append(components, c.initializer(componentType(i), element, context))
	}
	for i := len(components); i < count && t.Kind != types.Array; i++ {
		components = append(components, zero(list.Pos(), stored(componentType(i))))
	}
	return newList(&Aggregate{valueAt(list.Pos(), t), components}, components)
}

// newList returns list, unless one of its components is invalid.
func newList(list Expr, components []Expr) Expr {
	if slices.ContainsFunc(components, func(e Expr) bool { return isInvalid(e.Type()) }) {
		return bad(list.Pos())
	}
	return list
}

func zero(pos source.Pos, t *types.Type) Expr {
	if t.Kind.IsScalar() && !t.IsSlice() {
		return newConst(pos, t, 0)
	}
	return &Zero{valueAt(pos, t)}
}
