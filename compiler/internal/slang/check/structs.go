// This file checks structs and enums: their bases, fields and cases.

package check

import (
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) aggregateHeader(e *entity) {
	n := e.node.(*syntax.AggregateDecl)
	e.memberScope.parent, e.memberScope.env = e.inner, e.inner.env
	switch e.kind {
	case structEntity:
		if n.Kind == syntax.Class {
			c.deferError(e.pos, "classes are not supported; use a struct")
		}
		e.aggregate.decl = &Struct{Declaration: c.declaration(e)}
		e.typ = c.u.Named(slang.Struct, e.aggregate.decl, e.inner.env.terms())
	case enumEntity:
		e.aggregate.decl = &Enum{Declaration: c.declaration(e), Underlying: c.underlyingType(n)}
		e.typ = c.u.Named(slang.Enum, e.aggregate.decl, e.inner.env.terms())
	case interfaceEntity:
		c.interfaceHeader(e, &Interface{Declaration: c.declaration(e)})
	case extensionEntity:
		e.typ = c.typeOf(n.Target)
		if e.typ.Kind == slang.Interface {
			e.typ = c.fail(e.pos, "an interface cannot be extended; write \"extension<T : %s> T\" to extend the types that conform to it", e.typ).typ
		}
		for _, member := range e.memberList {
			if member.kind == fieldEntity {
				c.errorf(member.pos, "an extension cannot add a field, such as %q", member.name)
			}
		}
	}
}

// baseType returns one of the types after the colon of a declaration. It may mention This.
func (c *checker) baseType(e *entity, n syntax.Expr) (t *slang.Type) {
	s := e.inner.child()
	s.owner = e
	c.within(context{scope: s}, func() { t = c.typeOf(n) })
	return t
}

// baseOf returns the struct that a struct inherits from, or nil.
func (c *checker) baseOf(e *entity) *slang.Type {
	a := e.aggregate
	if e.kind != structEntity || a.bases == finished || !hasBases(e) {
		return a.base
	}
	c.once(&a.bases, e.inner, e.pos, func() {
		n := e.node.(*syntax.AggregateDecl).Bases[0]
		t := c.baseType(e, n)
		if t.Kind != slang.Struct {
			return
		}
		for base := t; base != nil; base = c.baseOf(entityOf(base)) {
			if entityOf(base) == e {
				c.errorf(n.Pos(), "%s inherits from itself", e.typ)
				return
			}
		}
		a.base = t
	})
	return a.base
}

// baseStruct returns the struct that t inherits from, or nil.
func (c *checker) baseStruct(t *slang.Type) *slang.Type {
	if t.Kind != slang.Struct {
		return nil
	}
	return c.substitute(c.baseOf(entityOf(t)), t.Decl.(*Struct).Generics, t.Args)
}

// A slot is where a field is kept. For a global generic parameter, index is its number.
type slot struct {
	index         int
	offset, width int // of a bit-field, whose width is not 0
}

// fields lays out a struct, and returns the fields that are written in it.
func (c *checker) fields(e *entity) []*entity {
	written := slices.DeleteFunc(slices.Clone(e.memberList), func(m *entity) bool { return m.kind != fieldEntity || !c.header(m) })
	c.once(&e.definition, e.memberScope, e.pos, func() {
		for _, field := range written {
			c.isHeaderSupported(field)
		}
		d := e.aggregate.decl.(*Struct)
		if base := c.baseOf(e); base != nil {
			d.Fields = append(d.Fields, newVariable(e.pos, "base", base))
		}
		var run bitRun
		for _, field := range written {
			if width := field.node.(*syntax.VarDecl).BitWidth; width != nil {
				c.addBitField(d, &run, field, width)
				continue
			}
			run, field.slot.index = bitRun{}, len(d.Fields)
			d.Fields = append(d.Fields, field.variable)
		}
	})
	return written
}

// A bitRun is the bit-fields that share the last field of a struct.
type bitRun struct {
	backing    *Variable
	used, size int
}

var unsignedKinds = map[int]types.Kind{8: types.Uint8, 16: types.Uint16, 32: types.Uint32, 64: types.Uint64}

// addBitField puts a bit-field after those before it if it fits, in an integer as wide as the
// widest of their types. A width of 0 ends the run.
func (c *checker) addBitField(d *Struct, run *bitRun, field *entity, n syntax.Expr) {
	kind := field.typ.Representation()
	size := max(8, kind.Bits())
	width, _ := c.knownInt(n)
	switch {
	case !kind.IsInteger() && kind != types.Bool:
		c.errorf(field.pos, "a bit-field must be an integer, not %s", field.typ)
	case width < 0 || width > size:
		c.errorf(field.pos, "a bit-field of type %s cannot have %d bits", field.typ, width)
	}
	if width == 0 {
		*run, field.slot.index = bitRun{}, -1
		return
	}
	if run.backing == nil || run.used+width > max(size, run.size) {
		*run = bitRun{backing: &Variable{Name: "bits" + strconv.Itoa(len(d.Fields)), Pos: field.pos}}
		d.Fields = append(d.Fields, run.backing)
	}
	field.slot = slot{index: len(d.Fields) - 1, offset: run.used, width: width}
	run.used, run.size = run.used+width, max(size, run.size)
	run.backing.Type = c.u.Scalar(unsignedKinds[run.size])
}

// fieldLValue returns a field of the struct at base, whose type is t.
func (c *checker) fieldLValue(pos source.Pos, base LValue, t *slang.Type, field *entity) LValue {
	d := t.Decl.(*Struct)
	if d.entity.definition != finished {
		c.fields(d.entity)
	}
	typ := c.substitute(field.typ, d.Generics, t.Args)
	if field.slot.index < 0 || field.slot.index >= len(d.Fields) {
		return c.asLValue(c.valueOf(c.zero(pos, typ)))
	}
	if field.slot.width == 0 {
		return c.indexedLValue(pos, base, typ, field.slot.index)
	}
	backing := c.indexedLValue(pos, base, d.Fields[field.slot.index].Type, field.slot.index)
	return &BitsLValue{lvalueAt(pos, typ), backing, field.slot.offset, field.slot.width}
}

// indexedLValue returns a field or an element of a tuple, of type t, by its number.
func (c *checker) indexedLValue(pos source.Pos, base LValue, t *slang.Type, index int) LValue {
	return &FieldLValue{lvalueAt(pos, t), base, c.u.IntConstant(index)}
}

func (c *checker) checkStruct(e *entity) {
	c.fields(e)
	d := e.aggregate.decl.(*Struct)
	e.aggregate.isChecked = true
	for _, field := range d.Fields {
		if c.containsStruct(field.Type, d, map[*slang.Type]bool{}, 0) {
			c.errorf(e.pos, "%s contains itself, through its field %q; only a pointer to it can be a field", e.typ, field.Name)
			return
		}
		if c.dependsOnSize(field.Type, d) {
			c.errorf(field.Pos, "the size of %s depends on itself, through the type of its field %q", e.typ, field.Name)
			return
		}
	}
	if len(d.Generics) == 0 && c.findTypeCause(e.typ) == nil {
		c.program.Structs = append(c.program.Structs, d)
	}
}

// dependsOnSize reports whether the layout of t depends on the sizeof or alignof of the struct d.
func (c *checker) dependsOnSize(t *slang.Type, d *Struct) bool {
	isQuery := func(term *slang.Term) bool {
		return term.Kind == slang.Operation && (term.Op == ir.SizeOf || term.Op == ir.AlignOf)
	}
	// Each query that the layout depends on leads to the layout of its operand.
	getDependencies := func(term *slang.Term) []*slang.Term {
		if term.Kind == slang.Operation || term.Kind == slang.Array {
			return term.Args
		}
		return c.getFieldTypes(term)
	}
	isOwner := func(term *slang.Term) bool { return term.Kind == slang.Struct && term.Decl == d }
	return findNestedType(t, getDependencies, func(term *slang.Term) bool {
		return isQuery(term) && findNestedType(term, getDependencies, isOwner) != nil
	}) != nil
}

// containsStruct reports whether a value of type t has a struct d in it.
func (c *checker) containsStruct(t *slang.Type, d *Struct, seen map[*slang.Type]bool, depth int) bool {
	if seen[t] || depth > maxTermDepth/2 || len(seen) > maxTypesVisited {
		return false
	}
	seen[t] = true
	inside := func(part *slang.Type) bool { return c.containsStruct(part, d, seen, depth+1) }
	switch t.Kind {
	case slang.Array, slang.OpenArray, slang.Tuple:
		return inside(t.Args[0])
	case slang.Pack:
		return slices.ContainsFunc(t.Args, inside)
	case slang.Struct:
		s := t.Decl.(*Struct)
		// A cycle is reported once, at the struct that closes it.
		if len(t.Args) == 0 && (s.entity.inLibrary() || s.entity.node != nil && !s.entity.aggregate.isChecked) {
			return false
		}
		c.fields(s.entity)
		return s == d || slices.ContainsFunc(s.Fields, func(f *Variable) bool { return inside(c.substitute(f.Type, s.Generics, t.Args)) })
	}
	return false
}

func (c *checker) underlyingType(n *syntax.AggregateDecl) *slang.Type {
	if len(n.Bases) == 0 {
		return c.u.Int
	}
	switch t := c.typeOf(n.Bases[0]); {
	case t.Kind == slang.Scalar && !t.Atomic.IsFloat():
		return t
	case t.Kind != slang.Interface && t != c.u.Invalid:
		c.errorf(n.Bases[0].Pos(), "the underlying type of an enum must be an integer or a bool, not %s", t)
	}
	return c.u.Int
}

// caseValue returns the constant that a case of an enum stands for, where pos uses it.
func (c *checker) caseValue(e *entity, pos source.Pos) *slang.Term {
	if e.definition == finished {
		c.propagate(c.causes[&e.definition])
		return e.constant
	}
	if !c.header(e) || e.parent.kind != enumEntity {
		return c.u.Invalid
	}
	// A case with no value follows the one before it. Going forwards keeps a long run from recursing.
	cases := e.parent.memberList
	end := slices.Index(cases, e)
	start := end
	for start > 0 && (cases[start].kind != caseEntity || cases[start].definition != finished && cases[start].node.(*syntax.EnumCase).Value == nil) {
		start--
	}
	var previous *slang.Term
	var previousCause *Diagnostic
	for _, next := range cases[start : end+1] {
		if next.kind != caseEntity {
			continue
		}
		if !c.once(&next.definition, next.scope, next.pos, func() {
			c.propagate(previousCause)
			next.constant = c.nextCase(next, previous)
		}) {
			return c.reportCycle(pos, e).typ
		}
		previous, previousCause = next.constant, c.causes[&next.definition]
	}
	return e.constant
}

func (c *checker) nextCase(e *entity, previous *slang.Term) *slang.Term {
	t := e.parent.typ
	underlying := t.Decl.(*Enum).Underlying
	isFlags, one := e.parent.hasAttribute("Flags"), c.u.Integer(underlying, 1)
	var result *slang.Term
	switch n := e.node.(*syntax.EnumCase); {
	case n.Value != nil:
		c.isInCase = true
		result = c.constantOf(c.expr(n.Value), underlying)
	case previous == c.u.Invalid:
		return previous
	case previous == nil && !isFlags:
		result = c.u.Integer(underlying, 0)
	case previous == nil || isFlags && previous.Kind == slang.Constant && previous.Bits == 0:
		result = one
	case isFlags:
		result = c.u.Operate(ir.ShiftLeft, underlying, c.u.Operate(ir.Convert, underlying, previous), one)
	default:
		result = c.u.Operate(ir.Add, underlying, c.u.Operate(ir.Convert, underlying, previous), one)
	}
	return c.u.Operate(ir.Convert, t, result)
}
