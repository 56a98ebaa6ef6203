// This file checks globals, static members, fields and locals.

package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// newVariable returns one that is not written in the program, or that has only a name and a type.
func newVariable(pos source.Pos, name string, t *slang.Type) *Variable {
	return &Variable{Name: name, Pos: pos, Type: t}
}

func (c *checker) declaredVariable(n *syntax.VarDecl, t *slang.Type) *Variable {
	v := &Variable{
		Name: n.Name, Pos: n.Pos(), Attributes: c.attributes(n.Attributes),
		Type: c.checkHasElements(n.Pos(), t), Semantic: strings.ToUpper(n.Semantic),
	}
	if v.MatrixLayout = orderIn(n.Modifiers); v.MatrixLayout == "" && containsMatrices(t) {
		v.MatrixLayout = c.matrixOrder(n.Type)
	}
	v.Attributes = append(v.Attributes, c.pipelineAttributes(&n.Header)...)
	c.inferNormalizedFormat(v, n)
	if t == c.u.Void {
		v.Type = c.fail(n.Pos(), "%q cannot be void", n.Name).typ
	}
	return v
}

func isConstant(n *syntax.VarDecl) bool {
	return n.IsLet || n.Modifiers.Has(syntax.Const|syntax.Constexpr)
}

// whyConstant says why a constant cannot be assigned.
func whyConstant(name string) string { return fmt.Sprintf("%q is a constant", name) }

func (c *checker) variableHeader(e *entity) {
	n := e.node.(*syntax.VarDecl)
	var lengths []*SpecializedSize
	if n.Type != nil && storageOf(n) == Shared {
		e.typ, lengths = c.evaluateSharedType(n.Type)
	} else if n.Type != nil {
		e.typ = c.typeOf(n.Type)
	}
	var initial Expr
	if needsInference(e.typ) && (n.Value != nil || e.typ == nil) {
		e.definition, initial = finished, c.checkInitializer(e)
	}
	e.variable = c.declaredVariable(n, e.typ)
	e.typ, e.variable.Lengths = e.variable.Type, lengths
	e.remember(initial)
	c.checkNotOpened(e.pos, e.typ, "a global or a field cannot be")
	if isConstant(n) {
		e.readOnly = whyConstant(e.name)
	}
	switch {
	case e.kind == fieldEntity:
		if n.Modifiers.Has(syntax.Uniform) {
			e.variable.Attributes = append(e.variable.Attributes, Attribute{Name: "__uniform", Pos: e.pos})
		}
	case e.inInterface():
		c.staticRequirement(e)
	default:
		e.variable.Name, e.variable.Generics, e.variable.Storage = e.qualifiedName(), c.scope.env.params, storageOf(n)
		if n.Modifiers.Has(syntax.EffectShared) {
			e.variable.Attributes = append(e.variable.Attributes, Attribute{Name: "__shared", Pos: e.pos})
		}
		if isVaryingGlobal(n) {
			e.variable.IsVarying, e.variable.Mode = true, modeOf(n.Modifiers&(syntax.In|syntax.Out))
		} else if isStaticInput(n) {
			e.variable.IsVarying, e.variable.IsStaticInput = true, true
		}
		if e.variable.IsSpecializable() && n.Value != nil {
			e.variable.Storage, e.readOnly = ReadOnly, fmt.Sprintf("%q is a specialization constant", e.name)
		}
		if e.variable.Storage == Uniform {
			e.readOnly = fmt.Sprintf("%q is a shader parameter; only a static global can be changed", e.name)
		} else {
			e.variable.Initializer = e.initializer
		}
	}
}

// staticRequirement makes a static member of an interface a function, unless it is a plain constant.
func (c *checker) staticRequirement(e *entity) {
	if kind := e.typ.Representation(); kind == types.Invalid || kind.IsFloat() {
		e.function = &Function{Declaration: c.declaration(e), Result: e.typ}
	}
}

func storageOf(n *syntax.VarDecl) Storage {
	switch {
	case n.Modifiers.Has(syntax.GroupShared):
		return Shared
	case isConstant(n) && (n.Modifiers.Has(syntax.Static) || n.Value != nil && !n.Modifiers.Has(syntax.Uniform)):
		return ReadOnly
	case n.Modifiers.Has(syntax.Static) || isVaryingGlobal(n):
		return Private
	}
	return Uniform
}

// needsInference reports whether a declared type, which may be nil, leaves anything to the initializer.
func needsInference(t *slang.Type) bool {
	for t != nil && t.Kind == slang.Array {
		t = t.Args[0]
	}
	return t == nil || t.Kind == slang.OpenArray
}

// defineVariable checks the initializer of a global, static member or field, and reports whether
// that is done.
func (c *checker) defineVariable(e *entity) bool {
	return c.header(e) && c.once(&e.definition, e.scope, e.pos, func() {
		n := e.node.(*syntax.VarDecl)
		switch {
		case e.kind == fieldEntity:
			c.defaults(e.parent)
		case n.Value != nil || e.variable.Storage == Private && c.hasInitialValue(e.typ):
			e.remember(c.checkInitializer(e))
			if e.variable.Storage != Uniform {
				e.variable.Initializer = e.initializer
			}
		case e.variable.Storage == ReadOnly && !n.Modifiers.Has(syntax.Extern):
			c.errorf(e.pos, "the constant %q needs a value", e.name)
		}
	})
}

// checkInitializer returns the first value of a variable that is not local, and infers its type.
func (c *checker) checkInitializer(e *entity) (initial Expr) {
	f := &Function{}
	c.body = &body{function: f}
	e.typ, initial = c.initialValue(e.node.(*syntax.VarDecl), e.typ)
	if c.body = nil; initial != nil {
		c.setInitializer(e, initial)
		e.initializer.dependencies = f.dependencies
	}
	return initial
}

// setInitializer makes the function that gives a variable its first value.
func (c *checker) setInitializer(e *entity, initial Expr) {
	e.initializer = &Function{
		Name: e.qualifiedName() + ".init", Pos: e.pos, Generics: c.scope.env.params,
		Result: e.typ, Body: c.block(e.pos, &Return{statement{e.pos}, initial}),
	}
}

// remember keeps what is known of the value of a constant. It does nothing for another global or a field.
func (e *entity) remember(initial Expr) {
	if e.kind == fieldEntity || e.kind == variableEntity && storageOf(e.node.(*syntax.VarDecl)) != ReadOnly {
		return
	}
	if e.variable.definition = initial; e.variable.IsSpecializable() {
		return
	}
	switch initial := initial.(type) {
	case *Const:
		e.constant = initial.Value
	case *Make:
		e.contents = initial
	}
}

// initialValue returns a variable's type, given the one declared if any, and its first value if any.
func (c *checker) initialValue(n *syntax.VarDecl, declared *slang.Type) (*slang.Type, Expr) {
	switch {
	case n.Value == nil && declared == nil:
		return c.fail(n.Pos(), "%q needs a type or a value", n.Name).typ, nil
	case n.Value == nil && (c.hasInitialValue(declared) || c.ZeroInitialize && !n.Pos().InLibrary()):
		return declared, c.defaultValue(n.Pos(), declared)
	case n.Value == nil:
		return declared, nil
	}
	x := c.expr(n.Value)
	if declared == nil {
		initial := c.load(x)
		return initial.Type(), initial
	}
	if declared.Kind == slang.OpenArray && x.isValue() && x.typ.Kind == slang.Array {
		declared = c.u.Make(slang.Array, declared.Args[0], x.typ.Args[1])
	}
	initial := c.coerce(x, declared)
	if needsInference(declared) {
		return initial.Type(), initial
	}
	return declared, initial
}

// global returns a global or a static member.
func (c *checker) global(pos source.Pos, r reference) *operand {
	if definition := c.definitionOf(r.entity); definition != r.entity {
		r = reference{entity: definition}
	}
	e := r.entity
	if !c.requireHeader(e, pos) {
		return c.invalid(pos)
	}
	if e.inInterface() {
		return c.requiredConstant(pos, r)
	}
	c.noteGlobal(e)
	switch isDefined := c.defineVariable(e); {
	case !isDefined && e.variable.Storage == ReadOnly:
		return c.reportCycle(pos, e)
	case c.causes[&e.definition] != nil:
		return c.invalid(pos)
	case e.constant != nil:
		x := c.constant(pos, c.seenFrom(r, e.constant))
		x.readOnly = e.readOnly
		return x
	case e.variable.Storage == ReadOnly && e.initializer == nil && e.modifiers().Has(syntax.Extern):
		return c.deferError(pos, "no module exports a value for %q", e.name)
	case len(r.outer) > 0 && e.variable.Storage == ReadOnly && e.initializer != nil:
		return c.valueOf(c.createCall(pos, c.calleeOf(e.initializer, r.outer)))
	}
	x := c.lvalueOf(&VariableLValue{lvalueAt(pos, c.seenFrom(r, e.typ)), e.variable, r.outer}, e.readOnly)
	x.contents = e.contents
	return x
}

func (c *checker) requiredConstant(pos source.Pos, r reference) *operand {
	e, witness := r.entity, r.witness()
	if e.function != nil {
		return c.valueOf(c.createCall(pos, c.calleeFor(e, r.outer)))
	}
	return c.constant(pos, c.u.Lookup(witness, e.name, c.seenFrom(r, e.typ), nil))
}

// localVariable checks the declaration of a variable in a function.
func (c *checker) localVariable(n *syntax.VarDecl) Stmt {
	c.checkModifiers(n)
	c.checkNotShared(n)
	if n.Modifiers.Has(syntax.Static|syntax.GroupShared) && (!isConstant(n) || len(c.scope.env.params) == 0) {
		return c.staticLocal(n)
	}
	c.checkAnnotations(n, onLocal)
	var declared *slang.Type
	if n.Type != nil {
		declared = c.typeOf(n.Type)
	}
	t, initial := c.initialValue(n, declared)
	if declared == nil && t == c.u.Void { // "let x = f();" is a plain call if f returns nothing
		return c.evaluate(initial)
	}
	if t.Kind == slang.OpenArray {
		t = c.fail(n.Pos(), "the array %q needs a length", n.Name).typ
	}
	t, initial = c.pinOpenedType(n.Pos(), t, initial)
	v := c.declaredVariable(n, t)
	e := c.declareLocal(v)
	if isConstant(n) {
		e.readOnly = whyConstant(n.Name)
		e.remember(initial)
	}
	return &Declare{statement{n.Pos()}, v, initial}
}

// staticLocal checks a local that outlasts its function. Unless it starts as a constant, it gets
// its first value when control first comes to it.
func (c *checker) staticLocal(n *syntax.VarDecl) Stmt {
	pos, e := n.Pos(), c.newEntity(n, c.scope, nil)
	defer c.declare(e)
	c.checkAnnotations(n, onStaticVariable)
	var t *slang.Type
	var initial Expr
	if n.Value != nil {
		if n.Type != nil {
			t = c.typeOf(n.Type)
		}
		t, initial = c.initialValue(n, t)
	}
	if initial == nil || !c.checkNotOpened(pos, t, "a static variable cannot be") {
		c.defineVariable(e)
		return nil
	}
	static := func(v *Variable) LValue {
		v.Generics, v.Storage = c.scope.env.params, Private
		return &VariableLValue{lvalueAt(pos, v.Type), v, c.scope.env.terms()}
	}
	e.header, e.definition, e.typ, e.variable = finished, finished, t, c.declaredVariable(n, t)
	if isConstant(n) {
		e.readOnly = whyConstant(n.Name)
	}
	if isMadeOfConstants(initial) {
		c.setInitializer(e, initial)
		e.remember(initial)
		e.variable.Generics, e.variable.Storage, e.variable.Initializer = c.scope.env.params, storageOf(n), e.initializer
		return nil
	}
	isSet := static(newVariable(pos, n.Name+".isSet", c.u.Bool))
	set := c.block(pos, c.store(static(e.variable), initial), c.store(isSet, c.known(pos, c.u.BoolConstant(true))))
	return &If{statement: statement{pos}, Arms: []Arm{{c.math(pos, c.u.Bool, ir.Not, c.read(isSet)), set}}}
}

func isMadeOfConstants(e Expr) bool {
	switch e := e.(type) {
	case *Const, *Zero, *Text:
		return true
	case *Fill:
		return isMadeOfConstants(e.Element)
	case *Make:
		return !slices.ContainsFunc(e.Elements, func(part Expr) bool { return !isMadeOfConstants(part) })
	}
	return false
}

func (c *checker) declareLocal(v *Variable) *entity {
	e := &entity{kind: localEntity, name: v.Name, pos: v.Pos, scope: c.scope, variable: v, body: c.body, header: finished}
	c.declare(e)
	return e
}

// local returns a local variable or a parameter, which a lambda may have to capture.
func (c *checker) local(pos source.Pos, e *entity) *operand {
	if e.constant != nil {
		x := c.constant(pos, e.constant)
		x.readOnly = e.readOnly
		return x
	}
	switch p := c.captureLocal(c.body, e, pos); {
	case p == nil:
		return c.fail(pos, "%q belongs to an enclosing function, and cannot be used here", e.name)
	case e.body != c.body:
		return c.lvalueOf(p, fmt.Sprintf("a lambda has only a copy of %q", e.name))
	default:
		x := c.lvalueOf(p, e.readOnly)
		x.contents = e.contents
		return x
	}
}

// temporary returns a statement that keeps a value in a new local, and that local.
func (c *checker) temporary(initial Expr) (Stmt, *operand) {
	pos := initial.Pos()
	v := newVariable(pos, "", initial.Type())
	return &Declare{statement{pos}, v, initial}, c.lvalueOf(c.variableLValue(pos, v), "")
}

func (c *checker) variableLValue(pos source.Pos, v *Variable) LValue {
	return &VariableLValue{lvalueAt(pos, v.Type), v, nil}
}
