// This file supplies what a type leaves out of IDifferentiable: its Differential, dzero and dadd,
// and the conversions to and from its shadow.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// A differentiableField is one of a struct's that has a derivative.
type differentiableField struct {
	*Variable
	index             int
	typ, differential *slang.Type
	node              syntax.Decl // nil for a base
}

// fieldNode returns the declaration of a field, or nil.
func fieldNode(d *Struct, field *Variable) syntax.Decl {
	if found := d.entity.members[field.Name]; len(found) > 0 && found[0].variable == field {
		return found[0].node
	}
	return nil
}

func (c *checker) differentiableFields(t *slang.Type) (list []differentiableField) {
	d, ok := t.Decl.(*Struct)
	if !ok {
		return nil
	}
	c.fields(d.entity)
	for i, field := range d.Fields {
		typ, node := c.substitute(field.Type, d.Generics, t.Args), fieldNode(d, field)
		if node != nil && saysNoDiff(node) {
			continue
		}
		if w := c.conformToLibrary(typ, differentiableInterface); w != nil {
			list = append(list, differentiableField{field, i, typ, c.normal(c.u.Lookup(w, differentialName, nil, nil)), node})
		}
	}
	return list
}

// FieldsWithoutDerivatives says which fields of a struct have none, and whether the struct is an
// IDifferentiablePtrType. It returns nothing if the program asks for no derivative.
func (p *Program) FieldsWithoutDerivatives(d *Struct) (isNoDiff []bool, isPointer bool) {
	c, e := p.checker, d.entity
	if !p.Differentiates || e.node == nil || e.inLibrary() {
		return nil, false
	}
	var how pairing
	c.within(context{scope: e.inner}, func() { how = c.pairingOf(e.typ) })
	// An extension may make only some instances of a generic struct differentiable.
	isDifferentiable := how == asPair || slices.ContainsFunc(c.extensions, func(x *entity) bool {
		return x.typ != nil && x.typ.Decl == d && slices.ContainsFunc(c.conformances(x), func(k *Conformance) bool { return isLibraryType(k.Interface, differentiableInterface) })
	})
	for _, field := range d.Fields {
		node := fieldNode(d, field)
		isNoDiff = append(isNoDiff, !isDifferentiable || node != nil && saysNoDiff(node))
	}
	return isNoDiff, how == asPointerPair
}

// synthesizeDifferential returns the type itself if all of it is its own derivative, and otherwise
// a struct with the derivatives of those fields that have any.
func (c *checker) synthesizeDifferential(d *Conformance) *slang.Type {
	fields := c.differentiableFields(d.Type)
	original, isStruct := d.Type.Decl.(*Struct)
	if !isStruct || len(fields) == len(original.Fields) && !slices.ContainsFunc(fields, func(f differentiableField) bool { return !c.same(f.typ, f.differential) }) {
		return d.Type
	}
	at := syntax.At{Position: original.Pos}
	node := &syntax.AggregateDecl{At: at, Name: differentialName, Modifiers: syntax.Public, HasBody: true}
	var base *slang.Type
	if len(fields) > 0 && fields[0].node == nil && fields[0].differential.Kind == slang.Struct {
		base, fields = fields[0].differential, fields[1:]
	}
	for _, field := range fields {
		node.Members = append(node.Members, &syntax.VarDecl{Position: field.Pos, Name: field.Name, Modifiers: syntax.Public})
	}
	e := c.newEntity(node, d.entity.memberScope, d.entity)
	if !c.header(e) {
		return c.u.Invalid
	}
	for i, member := range e.memberList {
		member.header, member.inner, member.typ = finished, member.scope, fields[i].differential
		member.variable = newVariable(member.pos, member.name, member.typ)
	}
	e.aggregate.base, e.aggregate.bases, e.aggregate.conforming = base, finished, finished
	c.addConformance(e, d.Interface, e.pos)
	return e.typ
}

// counterpart returns the index of the field of a Differential that is the derivative of a field, or -1.
func (c *checker) counterpart(d *Conformance, field differentiableField, differential *slang.Type) int {
	name, nodes := field.Name, []syntax.Decl{field.node}
	if extension, ok := d.entity.node.(*syntax.AggregateDecl); ok {
		nodes = append(nodes, extension.Members...) // it may declare the field again, as extern
	}
	for _, node := range nodes {
		if node != nil && node.Head().Name == field.Name {
			if a := node.Head().Attribute("DerivativeMember"); a != nil && len(a.Arguments) == 1 {
				name = lastName(a.Arguments[0])
			}
		}
	}
	other, ok := differential.Decl.(*Struct)
	if !ok {
		return -1
	}
	c.fields(other.entity)
	return slices.IndexFunc(other.Fields, func(v *Variable) bool {
		return v.Name == name && c.same(c.substitute(v.Type, other.Generics, differential.Args), field.differential)
	})
}

// synthesizeDifferentiable returns the body of a method of IDifferentiable, which works field by field.
func (a *adaptation) synthesizeDifferentiable() *operand {
	d, name := a.conformance, a.required.entity.name
	differential := a.normal(a.conformanceMember(a.required.witness(), differentialName))
	if d.Type.Kind != slang.Struct {
		if len(a.args) == 1 && a.same(differential, d.Type) {
			return a.args[0]
		}
		return a.createUnsupportedValue(a.pos, "only a struct can leave out the members of IDifferentiable", a.body.function.Result)
	}
	w := &wrapper{checker: a.checker, pos: a.pos}
	result := w.zeroLocal(a.body.function.Result)
	for _, field := range a.differentiableFields(d.Type) {
		index := a.counterpart(d, field, differential)
		if index < 0 {
			if name == toShadowMethod {
				a.errorf(field.Pos, "%s has no field of type %s for the derivative of %q; name one with [DerivativeMember], or mark this no_diff", differential, field.differential, field.Name)
			}
			continue
		}
		own := func(x *operand) *operand {
			return a.projectLValue(x, a.indexedLValue(a.pos, x.lvalue, field.typ, field.index))
		}
		derived := func(x *operand) *operand {
			return a.projectLValue(x, a.indexedLValue(a.pos, x.lvalue, field.differential, index))
		}
		from, to := derived, derived
		switch name {
		case toShadowMethod:
			to = own
		case fromShadowMethod:
			from = own
		}
		var args []*operand
		for _, arg := range a.args {
			args = append(args, from(arg))
		}
		witness := a.conformToLibrary(field.typ, differentiableInterface)
		method := reference{entity: a.required.entity, outer: a.selfArguments(witness), owner: field.typ}
		w.set(to(result), a.call(a.pos, a.refer(a.pos, []reference{method}, nil), args))
	}
	return a.valueOf(a.sequence(a.load(result), w.statements...))
}
