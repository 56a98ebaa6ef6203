// This file makes values of a type that is named: T(...), and the values that variables start with.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// construct checks T(args).
func (c *checker) construct(pos source.Pos, t *slang.Type, args []*operand) *operand {
	t = c.checkHasElements(pos, c.normal(t))
	if t == c.u.Invalid || !allValid(args) {
		return c.invalid(pos)
	}
	if len(args) == 1 && args[0].isValue() && c.same(args[0].typ, t) && !c.hasCopyConstructor(t) {
		return c.valueOf(c.load(args[0]))
	}
	if e := c.constructBuiltin(pos, t, args); e != nil {
		return c.valueOf(e)
	}
	constructors := c.members(t, constructorName)
	if best, _ := c.bestOf(constructors, nil, args); len(best) > 0 {
		return c.call(pos, c.refer(pos, constructors, nil), args)
	}
	if e := c.constructMemberwise(pos, t, args); e != nil {
		return c.valueOf(e)
	}
	switch {
	case len(constructors) > 0:
		overloads := c.refer(pos, constructors, nil)
		overloads.name = t.String()
		return c.call(pos, overloads, args)
	case len(args) == 1:
		return c.fail(pos, "cannot construct %s from %s", t, args[0])
	}
	return c.fail(pos, "cannot construct %s from (%s)", t, describeAll(args))
}

// hasCopyConstructor reports whether a struct has a constructor, other than the one being
// checked, that takes a value of its own type.
func (c *checker) hasCopyConstructor(t *slang.Type) bool {
	return t.Kind == slang.Struct && slices.ContainsFunc(entityOf(t).members[constructorName], func(e *entity) bool {
		return c.header(e) && len(e.parameters) == 1 && e.parameters[0].variable.Type == e.parent.typ && (c.body == nil || c.body.function != e.function)
	})
}

func hasConstructors(t *slang.Type) bool {
	return t.Kind == slang.Struct && len(entityOf(t).members[constructorName]) > 0
}

// constructBuiltin makes a value of a type that is no struct, or returns nil.
func (c *checker) constructBuiltin(pos source.Pos, t *slang.Type, args []*operand) Expr {
	switch {
	case t.Kind == slang.Struct || isAbstract(t) && !c.isScalar(t):
		return nil
	case t.Kind == slang.Tuple:
		if e, cost := c.convert(c.spread(pos, args), t.Args[0]); e != nil && cost < costExplicit {
			return &Concat{valueAt(pos, t), []Expr{e}}
		}
	case len(args) == 0 && t.Kind != slang.Interface:
		return c.defaultValue(pos, t)
	}
	if len(args) == 1 {
		if e, _ := c.convert(args[0], t); e != nil {
			return e
		}
	}
	switch t.Kind {
	case slang.Vector, slang.Matrix:
		return c.fromComponents(pos, t, args)
	case slang.Array, slang.OpenArray:
		e, _ := c.convert(&operand{kind: listOperand, pos: pos, typ: c.u.Void, elements: args}, t)
		return e
	}
	return nil
}

// constructMemberwise makes a struct or a value of a generic type with no constructor, or returns nil.
func (c *checker) constructMemberwise(pos source.Pos, t *slang.Type, args []*operand) Expr {
	if len(args) == 0 && !hasConstructors(t) && t.Kind != slang.Interface {
		return c.fieldDefaults(pos, t)
	}
	if t.Kind == slang.Struct && !hasConstructors(t) && !isOptional(t) {
		if e := c.memberwise(pos, t, args); e != nil {
			return e
		}
	}
	if len(args) == 1 && args[0].kind != listOperand {
		e, _ := c.convert(args[0], t)
		return e
	}
	if len(args) == 1 && isOptional(t) {
		e, _ := c.convertToOptional(args[0], t)
		return e
	}
	return nil
}

// fromComponents makes a vector or matrix from scalars and vectors that have as many elements in
// all, or returns nil.
func (c *checker) fromComponents(pos source.Pos, t *slang.Type, args []*operand) Expr {
	rows, columns := dimensions(t)
	var scalars []Expr
	for _, arg := range args {
		before, parts := []Stmt(nil), []*operand{arg}
		if arg.isValue() && arg.typ != arg.typ.Component() {
			before, parts = c.scalarsOf(arg)
		}
		for _, part := range parts {
			e, _ := c.convert(part, t.Args[0])
			if e == nil {
				return nil
			}
			scalars, before = append(scalars, c.sequence(e, before...)), nil
		}
	}
	if t.Kind == slang.Vector && columns == 4 && len(scalars) == 3 && len(args) == 2 && c.scope.module.version < 2026 {
		return c.fromRepeatedScalar(pos, t, args)
	}
	if rows == 0 || len(scalars) != rows*columns {
		return nil
	}
	return c.fromScalars(pos, t, scalars)
}

// fromRepeatedScalar makes float4(xy, z) as float4(xy, z, z), which Slang allows before 2026.
func (c *checker) fromRepeatedScalar(pos source.Pos, t *slang.Type, args []*operand) Expr {
	c.warnf(pos, "%s is constructed from 3 components, so the scalar is used twice; Slang 2026 does not allow this", t)
	half := c.u.VectorOf(t.Args[0], 2)
	return c.fromComponents(pos, t, []*operand{c.cast(pos, args[0], half), c.cast(pos, args[1], half)})
}

// scalarsOf returns the elements of a vector or matrix, row by row, and what must be run before
// they are read. There are none if its size is not known.
func (c *checker) scalarsOf(x *operand) ([]Stmt, []*operand) {
	rows, columns := dimensions(x.typ)
	keep, kept := c.temporary(c.load(x))
	at := func(of *operand, i int) *operand { return c.element(x.pos, of, c.constant(x.pos, c.u.IntConstant(i))) }
	var scalars []*operand
	for i := range rows * columns {
		row := kept
		if x.typ.Kind == slang.Matrix {
			row = at(kept, i/columns)
		}
		scalars = append(scalars, at(row, i%columns))
	}
	return []Stmt{keep}, scalars
}

func (c *checker) fromScalars(pos source.Pos, t *slang.Type, scalars []Expr) Expr {
	switch t.Kind {
	case slang.Vector:
		return &Make{valueAt(pos, t), scalars}
	case slang.Matrix:
		_, columns := dimensions(t)
		var rows []Expr
		for row := range slices.Chunk(scalars, columns) {
			rows = append(rows, &Make{valueAt(pos, c.elementType(t)), row})
		}
		return &Make{valueAt(pos, t), rows}
	}
	return scalars[0]
}

// A flatField is a field of a struct or of one of its bases.
type flatField struct {
	owner *slang.Type
	field *entity
}

func (c *checker) getFieldType(l flatField) *slang.Type {
	return c.substitute(l.field.typ, l.owner.Decl.(*Struct).Generics, l.owner.Args)
}

// listOwnFields returns the fields that a list or a constructor gives values to. Bit-fields are not
// among them: they start as zero.
func (c *checker) listOwnFields(t *slang.Type) []flatField {
	var flattenedFields []flatField
	for _, field := range c.fields(entityOf(t)) {
		if field.node.(*syntax.VarDecl).BitWidth == nil {
			flattenedFields = append(flattenedFields, flatField{t, field})
		}
	}
	return flattenedFields
}

func (c *checker) flattenedFields(t *slang.Type) []flatField {
	if base := c.baseStruct(t); base != nil {
		return append(c.flattenedFields(base), c.listOwnFields(t)...)
	}
	return c.listOwnFields(t)
}

func hasInitializer(field *entity) bool { return field.node.(*syntax.VarDecl).Value != nil }

// memberwise is the constructor of a struct that declares none. It takes the fields that are as
// visible as the struct, in order; those from the first with an initializer on may be left out. If the
// arguments do not fit, it returns nil.
func (c *checker) memberwise(pos source.Pos, t *slang.Type, args []*operand) Expr {
	all := c.flattenedFields(t)
	visible := slices.DeleteFunc(slices.Clone(all), func(l flatField) bool {
		return l.field.visibility < entityOf(t).visibility && hasInitializer(l.field)
	})
	for _, flattenedFields := range [][]flatField{visible, all} {
		if len(args) > len(flattenedFields) || len(args) < len(flattenedFields) && !slices.ContainsFunc(flattenedFields[:len(args)+1], func(l flatField) bool { return hasInitializer(l.field) }) {
			continue
		}
		var values []Expr
		for i, arg := range args {
			if e, cost := c.convert(arg, c.getFieldType(flattenedFields[i])); e != nil && cost < costExplicit && c.canAccess(flattenedFields[i].field) {
				values = append(values, e)
			}
		}
		if len(values) == len(args) {
			return c.withFields(pos, t, nil, flattenedFields, values)
		}
	}
	return nil
}

// withFields makes a struct that has the values given for the first of some fields, and the initial
// values of the rest. base is its base struct, or nil.
func (c *checker) withFields(pos source.Pos, t *slang.Type, base Expr, flattenedFields []flatField, values []Expr) Expr {
	d := t.Decl.(*Struct)
	if base == nil && len(values) == len(d.Fields) && !slices.ContainsFunc(flattenedFields, func(l flatField) bool { return l.owner != t }) {
		return &Make{valueAt(pos, t), values}
	}
	keep, made := c.temporary(c.fieldDefaults(pos, t))
	steps := []Stmt{keep}
	if base != nil {
		steps = append(steps, c.store(c.indexedLValue(pos, made.lvalue, base.Type(), 0), base))
	}
	for i, e := range values {
		owner, _ := c.upcast(made, flattenedFields[i].owner)
		steps = append(steps, c.store(c.fieldLValue(pos, owner.lvalue, flattenedFields[i].owner, flattenedFields[i].field), e))
	}
	return c.sequence(c.load(made), steps...)
}

// defaultConstructor returns the constructor of t that takes no arguments, or nil.
func (c *checker) defaultConstructor(t *slang.Type) *candidate {
	if !hasConstructors(t) && (!isAbstract(t) || c.isScalar(t)) {
		return nil
	}
	best, _ := c.bestOf(c.members(t, constructorName), nil, nil)
	if len(best) == 0 || c.body != nil && best[0].entity.function == c.body.function {
		return nil
	}
	return best[0]
}

// hasInitialValue reports whether a variable of type t starts with a value though it is given none.
func (c *checker) hasInitialValue(t *slang.Type) bool {
	switch {
	case t.Kind == slang.Array:
		return c.hasInitialValue(t.Args[0])
	case c.defaultConstructor(t) != nil:
		return true
	}
	return isOptional(t) || t.Kind == slang.Struct && c.defaults(entityOf(t)) != nil
}

// defaultValue returns what "{}" gives.
func (c *checker) defaultValue(pos source.Pos, t *slang.Type) Expr {
	if t.Kind == slang.Array && c.hasInitialValue(t) {
		return &Fill{valueAt(pos, t), c.defaultValue(pos, t.Args[0])}
	}
	if constructor := c.defaultConstructor(t); constructor != nil {
		return c.load(c.finishCall(pos, constructor, nil))
	}
	return c.fieldDefaults(pos, t)
}

// fieldDefaults returns a value whose fields, if it has any, have their initial values or else zero.
func (c *checker) fieldDefaults(pos source.Pos, t *slang.Type) Expr {
	if t.Kind == slang.Struct {
		if f := c.defaults(entityOf(t)); f != nil {
			return c.createCall(pos, c.calleeOf(f, t.Args))
		}
	}
	return c.zero(pos, t)
}

// defaults returns the function that makes a struct with the initial values of its fields, or nil
// if they are all zero.
func (c *checker) defaults(e *entity) *Function {
	a := e.aggregate
	if e.kind != structEntity {
		return nil
	}
	c.once(&a.defaulting, e.memberScope.child(), e.pos, func() {
		isInitialized := func(t *slang.Type) bool { return t != nil && !isOptional(t) && c.hasInitialValue(t) }
		fields := slices.DeleteFunc(c.fields(e), func(field *entity) bool { return !hasInitializer(field) && !isInitialized(field.typ) })
		base := c.baseOf(e)
		if len(fields) == 0 && !isInitialized(base) {
			return
		}
		f := &Function{Name: e.qualifiedName() + ".defaults", Pos: e.pos, Generics: c.scope.env.params, Result: e.typ}
		made := newVariable(e.pos, receiverName, e.typ)
		a.defaults, c.body = f, &body{function: f, made: made}
		c.declareLocal(made)
		this := c.variableLValue(e.pos, made)
		steps := []Stmt{&Declare{statement{e.pos}, made, c.zero(e.pos, e.typ)}}
		if isInitialized(base) {
			steps = append(steps, c.store(c.indexedLValue(e.pos, this, base, 0), c.defaultValue(e.pos, base)))
		}
		for _, field := range fields {
			if _, initial := c.initialValue(field.node.(*syntax.VarDecl), field.typ); initial != nil {
				steps = append(steps, c.store(c.fieldLValue(field.pos, this, e.typ, field), initial))
			}
		}
		f.Body = c.block(e.pos, append(steps, c.returnMade(e.pos))...)
	})
	return a.defaults
}
