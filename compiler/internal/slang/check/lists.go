// This file checks lists in braces. As in C, inner braces may be left out, and so may the last values.

package check

import (
	"cmp"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// fromList makes a value of type t. If that is an array of no stated length, the list gives it one.
func (c *checker) fromList(list *operand, t *slang.Type) Expr {
	pos, elements := list.pos, list.elements
	switch {
	case t == c.u.Invalid:
		return c.zero(pos, t)
	case len(elements) == 0 && t.Kind != slang.OpenArray:
		c.checkHasDefault(pos, t)
		return c.defaultValue(pos, t)
	case len(elements) == 1 && elements[0].isValue() && c.same(elements[0].typ, t):
		return c.load(elements[0])
	case len(elements) == 1 && !isAggregate(t) && c.converts(elements[0], t):
		return c.coerce(elements[0], t)
	}
	var made *operand
	if t.Kind != slang.Array && t.Kind != slang.OpenArray && (t.Kind != slang.Matrix || len(elements) > 1) &&
		c.try(func() { made = c.construct(pos, t, elements) }) {
		return c.load(made)
	}
	if !isAggregate(t) {
		return c.load(c.construct(pos, t, elements))
	}
	r := &listReader{checker: c, pos: pos, rest: elements}
	e := r.aggregate(t)
	if len(r.rest) > 0 && e.Type() != c.u.Invalid {
		c.errorf(r.rest[0].pos, "the initializer list has too many values for %s", t)
	}
	return e
}

// tryList is fromList with no errors: it returns nil instead.
func (c *checker) tryList(list *operand, t *slang.Type) Expr {
	e, isTried := list.tried[t]
	if isTried {
		return e
	}
	if !c.try(func() { e = c.fromList(list, t) }) {
		e = nil
	}
	if list.tried == nil {
		list.tried = map[*slang.Type]Expr{}
	}
	list.tried[t] = e
	return e
}

// isAggregate reports whether a list gives the parts of a type one by one. A struct that has a
// constructor with parameters, or fields that differ in visibility, must be constructed.
func isAggregate(t *slang.Type) bool {
	if t.Kind != slang.Struct {
		return slang.Vector <= t.Kind && t.Kind <= slang.OpenArray || t.Kind == slang.Tuple && t.Args[0].Kind == slang.Pack
	}
	e := entityOf(t)
	var first *entity
	for _, member := range e.memberList {
		if n, ok := member.node.(*syntax.FuncDecl); ok && n.Kind == syntax.Constructor && len(n.Params) > 0 {
			return false
		}
		if member.kind == fieldEntity {
			if first = cmp.Or(first, member); member.visibility != first.visibility {
				return false
			}
		}
	}
	return !e.inLibrary()
}

type listReader struct {
	*checker
	pos   source.Pos
	rest  []*operand
	depth int
}

// next makes a value from the next element if that will do, and otherwise from the next few.
func (r *listReader) next(t *slang.Type) Expr {
	t = r.normal(t)
	if len(r.rest) == 0 {
		return r.defaultValue(r.pos, t)
	}
	x := r.rest[0]
	if isAggregate(t) && x.kind != listOperand && (r.isScalar(x.typ) || !r.converts(x, t)) && r.depth < maxTermDepth {
		r.depth++
		defer func() { r.depth-- }()
		return r.aggregate(t)
	}
	r.rest = r.rest[1:]
	return r.coerce(x, t)
}

func (r *listReader) aggregate(t *slang.Type) Expr {
	var parts []Expr
	switch t.Kind {
	case slang.Struct:
		return r.structure(t)
	case slang.Tuple:
		for _, element := range t.Args[0].Args {
			parts = append(parts, r.next(element))
		}
		return &Make{valueAt(r.pos, t), parts}
	case slang.OpenArray:
		parts, element := r.elements(t.Args[0], len(r.rest))
		return &Make{valueAt(r.pos, r.u.Make(slang.Array, element, r.u.IntConstant(len(parts)))), parts}
	}
	length, known := t.Args[1].Int()
	if !known {
		r.errorf(r.pos, "the length of %s is not known here, so its list must be empty", t)
		return r.zero(r.pos, r.u.Invalid)
	}
	parts, element := r.elements(r.elementType(t), length)
	if t.Kind == slang.Array {
		t = r.u.Make(slang.Array, element, t.Args[1])
	}
	return r.padded(t, element, parts, length)
}

// elements reads at most limit values. It also returns their type, which the first may complete.
func (r *listReader) elements(element *slang.Type, limit int) ([]Expr, *slang.Type) {
	var parts []Expr
	for len(r.rest) > 0 && len(parts) < limit {
		parts = append(parts, r.next(element))
		if needsInference(element) {
			element = parts[0].Type()
		}
	}
	return parts, element
}

// padded makes an array, vector or matrix whose first elements are given.
func (r *listReader) padded(t, element *slang.Type, parts []Expr, length int) Expr {
	// A whole list can become constant data. Only one that is mostly left out is stored part by part.
	const maxOmittedPerValue = 16
	if length-len(parts) <= maxOmittedPerValue*max(1, len(parts)) {
		for len(parts) < length {
			parts = append(parts, r.defaultValue(r.pos, element))
		}
		return &Make{valueAt(r.pos, t), parts}
	}
	keep, made := r.temporary(r.defaultValue(r.pos, t))
	steps := []Stmt{keep}
	for i, part := range parts {
		steps = append(steps, r.store(&ElementLValue{lvalueAt(r.pos, element), made.lvalue, r.known(r.pos, r.u.IntConstant(i))}, part))
	}
	return r.sequence(r.load(made), steps...)
}

func (r *listReader) structure(t *slang.Type) Expr {
	var base Expr
	if baseType := r.baseStruct(t); baseType != nil {
		base = r.next(baseType)
	}
	fields := r.listOwnFields(t)
	var values []Expr
	for _, l := range fields {
		if len(r.rest) > 0 && r.checkAccess(r.rest[0].pos, l.field) {
			values = append(values, r.next(r.getFieldType(l)))
		}
	}
	return r.withFields(r.pos, t, base, fields, values)
}
