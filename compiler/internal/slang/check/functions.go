// This file checks the signatures and bodies of functions, constructors and accessors.

package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

const (
	constructorName = "__init"
	receiverName    = "this"
)

// A parameter is one that is written in a signature.
type parameter struct {
	variable *Variable
	node     *syntax.VarDecl
	initial  syntax.Expr // its default, if it has one

	progress progress
	constant *slang.Term // the default, if that is a constant or a generic argument
	computed *Function   // or else what computes it
}

// A body is the function being checked.
type body struct {
	function *Function
	// made is what a constructor is making.
	made *Variable
	// returnsLValue marks a ref accessor, or a function that returns Ref<T>.
	returnsLValue bool
	lambda        *lambda
	jumps
}

func hasReceiver(f *Function) bool {
	return len(f.Parameters) > 0 && f.Parameters[0].Name == receiverName
}

// isInstruction reports whether a call of a library function is one instruction of the IR.
func isInstruction(f *Function) bool {
	return f.Attribute("__math") != nil || f.Attribute("__intrinsic") != nil || f.Attribute("__op") != nil
}

// genericsOfCall returns the generic parameters that a call of a function or accessor supplies, or nil.
func genericsOfCall(e *entity) *generics {
	if e.isAccessor() {
		return e.parent.ownGenerics()
	}
	return e.ownGenerics()
}

func modeOf(modifiers syntax.Modifiers) Mode {
	switch {
	case modifiers.Has(syntax.Ref):
		return Ref
	case modifiers.Has(syntax.ConstRef):
		return ConstRef
	case modifiers.Has(syntax.GroupShared): // a copy would not be shared
		return Ref
	case modifiers.Has(syntax.Out) && modifiers.Has(syntax.In):
		return InOut
	case modifiers.Has(syntax.Out):
		return Out
	}
	return In
}

func receiverMode(e *entity) Mode {
	switch {
	case e.hasAttribute("__ref"):
		return Ref
	case e.hasAttribute("constref"):
		return ConstRef
	case e.hasAttribute("nonmutating"):
		return In
	case e.isAccessor() && e.name == "ref":
		return ConstRef
	case e.hasAttribute("mutating") || e.isAccessor() && e.name == "set":
		return InOut
	}
	return In
}

func (c *checker) declareParameters(e *entity, nodes []*syntax.VarDecl) {
	for _, n := range nodes {
		t := c.u.Invalid
		mode := modeOf(n.Modifiers)
		if referred := c.referredType(n.Type); referred != nil {
			t, mode = c.typeOf(referred), Ref
		} else if n.Type != nil {
			t = c.typeOf(n.Type)
		} else {
			c.errorf(n.Pos(), "the parameter %q needs a type", n.Name)
		}
		if t.Kind == slang.OpenArray && !n.Modifiers.Has(syntax.Uniform) && e.kind == functionEntity {
			t = c.u.Make(slang.Array, t.Args[0], c.hiddenLength(e, n))
		}
		v := c.declaredVariable(n, t)
		v.Mode = mode
		passMeshParameterByReference(v, n.Modifiers)
		if n.Modifiers.Has(syntax.Uniform) {
			v.Storage = Uniform
		}
		c.recordParameter(v)
		e.parameters = append(e.parameters, &parameter{variable: v, node: n, initial: n.Value})
	}
}

// hiddenLength makes a function generic over the length of an array that it takes as "T a[]".
func (c *checker) hiddenLength(e *entity, n *syntax.VarDecl) *slang.Term {
	if e.inner == e.scope {
		c.openScope()
		c.scope.env = c.scope.env.extend()
		e.inner = c.scope
	}
	return c.addParameter(e.inner.env, "countof("+n.Name+")", n.Pos(), c.u.Int, nil, false).Term
}

func (c *checker) propertyHeader(e *entity) {
	n := e.node.(*syntax.PropertyDecl)
	e.memberScope.parent, e.memberScope.env = e.inner, e.inner.env
	e.memberScope.owner, e.memberScope.showsMembers = e.scope.owner, false
	c.declareParameters(e, n.Params)
	e.typ = c.u.Invalid
	if n.Type != nil {
		e.typ = c.typeOf(n.Type)
	}
}

func (c *checker) functionHeader(e *entity) {
	n := e.node.(*syntax.FuncDecl)
	f := &Function{Result: c.u.Void, Semantic: strings.ToUpper(n.Semantic)}
	switch {
	case n.Kind == syntax.Accessor:
		c.accessorSignature(e, f)
	case n.Kind == syntax.Constructor && e.owner() == nil:
		c.errorf(e.pos, "a constructor must be inside a type")
	case n.Kind == syntax.Constructor:
		e.isStatic, f.Result = true, selfType(e.owner())
	case c.referredType(n.Result) != nil:
		f.Result, e.returnsLValue = c.u.PointerTo(c.typeOf(c.referredType(n.Result))), true
	case n.Result != nil:
		f.Result = c.checkHasElements(e.pos, c.typeOf(n.Result))
	}
	if n.Kind != syntax.Accessor {
		c.declareParameters(e, n.Params)
	}
	if n.Throws != nil {
		f.Throws = c.typeOf(n.Throws)
	}
	if owner := e.owner(); owner != nil && !e.isStatic {
		f.Parameters = []*Variable{{Name: receiverName, Pos: e.pos, Type: selfType(owner), Mode: receiverMode(e)}}
	}
	for _, p := range e.parameters {
		f.Parameters = append(f.Parameters, p.variable)
	}
	f.Declaration = c.declaration(e)
	f.Attributes = append(f.Attributes, c.pipelineAttributes(&n.Header)...)
	e.function = f
}

// referredType returns the T of a type that is written Ref<T>, and otherwise nil.
func (c *checker) referredType(result syntax.Expr) syntax.Expr {
	if n, ok := result.(*syntax.Specialize); ok && dottedName(n.X) == "Ref" && len(n.Arguments) > 0 && len(c.lookup("Ref", c.scope, true)) == 0 {
		return n.Arguments[0]
	}
	return nil
}

func (c *checker) accessorSignature(e *entity, f *Function) {
	property, n := e.parent, e.node.(*syntax.FuncDecl)
	e.isStatic = property.isStatic
	for _, p := range property.parameters {
		own := *p.variable
		e.parameters = append(e.parameters, &parameter{variable: &own, node: p.node})
	}
	switch e.name {
	case "get":
		f.Result = property.typ
	case "ref":
		f.Result, e.returnsLValue = c.u.PointerTo(property.typ), true
	case "set":
		newValue := newVariable(e.pos, "newValue", property.typ)
		if len(n.Params) > 0 {
			newValue.Name = n.Params[0].Name
			if written := n.Params[0].Type; newValue.Name == "" { // "set(v)" reads as a type with no name
				newValue.Name = dottedName(written)
			} else if written != nil && !c.same(c.typeOf(written), property.typ) {
				c.errorf(written.Pos(), "a setter takes a value of its property's type, %s", property.typ)
			}
		}
		e.parameters = append(e.parameters, &parameter{variable: newValue})
	}
	if limit := len(e.parameters) - len(property.parameters); len(n.Params) > limit {
		c.errorf(n.Params[limit].Pos(), "%q cannot have this parameter", e.name)
	}
}

// defineFunction checks a function's body, and reports whether that is done.
func (c *checker) defineFunction(e *entity) bool {
	n, ok := e.node.(*syntax.FuncDecl)
	return ok && c.header(e) && c.once(&e.definition, e.inner.child(), e.pos, func() {
		for _, p := range e.parameters {
			if p.initial != nil && !e.inLibrary() {
				c.isolate(func() { c.checkDefault(e, p) })
			}
		}
		f := e.function
		c.body = &body{function: f, returnsLValue: e.returnsLValue}
		before, after := c.listRequirements(f), []Stmt(nil)
		if s := c.defineByModifier(e); s != nil {
			f.Body = c.block(e.pos, append(before, s)...)
			return
		}
		if n.Body == nil {
			if !e.inInterface() && !isInstruction(f) && c.implementation(e) == e {
				missing := c.createUnsupportedValue(e.pos, fmt.Sprintf("%q is called, but has no body", e.qualifiedName()), f.Result)
				f.Body = c.block(e.pos, c.returnOperand(e.pos, missing))
			}
			return
		}
		if n.Kind == syntax.Constructor && e.owner() != nil {
			before = append(before, c.startConstructor(e)...)
			after = []Stmt{c.returnMade(n.Body.End)}
		}
		bodyCount := len(c.bodies)
		c.declareSignature(e)
		written := c.blockStmt(n.Body)
		written.End = n.Body.End
		f.Body = c.block(n.Body.Pos(), slices.Concat(before, []Stmt{written}, after)...)
		c.recordBody()
		if c.cause != nil {
			f.Body, c.bodies, c.cause = c.block(e.pos, c.cause), c.bodies[:bodyCount], nil
		}
	})
}

// isMutating reports whether a setter needs a mutable receiver. One that only writes through a buffer
// or a pointer in its receiver does not, so a mutating call can write back through it on a constant.
func (c *checker) isMutating(setter *entity) bool {
	n := setter.node.(*syntax.FuncDecl)
	if setter.inInterface() || n.Body == nil || setter.hasAttribute("mutating") {
		return true
	}
	isFinished := c.onceIsolated(&setter.mutationCheck, setter.inner.child(), setter.pos, func() {
		c.body = &body{function: setter.function}
		setter.mutatesReceiver = !c.try(func() {
			c.declareSignature(setter)
			c.receiverEntity().readOnly = "it is immutable"
			c.blockStmt(n.Body)
		})
	})
	return !isFinished || setter.mutatesReceiver
}

// declareSignature puts a function's parameters in scope.
func (c *checker) declareSignature(e *entity) {
	if f := e.function; hasReceiver(f) {
		receiver := c.declareLocal(f.Parameters[0])
		if mode := f.Parameters[0].Mode; mode == In || mode == ConstRef && !c.body.returnsLValue {
			receiver.readOnly = "\"this\" can only be changed in a method marked [mutating]"
		}
	}
	for _, p := range e.parameters {
		if local := c.declareLocal(p.variable); p.variable.Mode == ConstRef || p.node != nil && isConstant(p.node) {
			local.readOnly = whyConstant(local.name)
		}
	}
}

// startConstructor declares "this", with the initial values of its fields.
func (c *checker) startConstructor(e *entity) []Stmt {
	t := e.function.Result
	c.body.made = newVariable(e.pos, receiverName, t)
	c.declareLocal(c.body.made)
	return []Stmt{&Declare{statement{e.pos}, c.body.made, c.fieldDefaults(e.pos, t)}}
}

func (c *checker) returnMade(pos source.Pos) Stmt {
	return &Return{statement{pos}, c.read(c.variableLValue(pos, c.body.made))}
}

// checkDefault checks a parameter's default value, as a function of its own.
func (c *checker) checkDefault(e *entity, p *parameter) bool {
	pos := p.initial.Pos()
	return c.once(&p.progress, e.inner, pos, func() {
		f := &Function{
			Name: e.qualifiedName() + "." + p.variable.Name, Pos: pos, Generics: e.inner.env.params,
			Result: p.variable.Type,
		}
		c.body = &body{function: f}
		initial := c.coerce(c.expr(p.initial), f.Result)
		f.Body, p.computed = c.block(pos, &Return{statement{pos}, initial}), f
		if known, ok := initial.(*Const); ok {
			p.constant = known.Value
		}
	})
}

// defaultArgument returns a parameter's default value, given the function's generic arguments.
func (c *checker) defaultArgument(pos source.Pos, e *entity, p *parameter, args []*slang.Term) *operand {
	switch {
	case !c.checkDefault(e, p):
		return c.fail(pos, "the default value of %q is defined in terms of itself", p.variable.Name)
	case p.constant != nil:
		return c.constant(pos, c.substitute(p.constant, p.computed.Generics, args))
	}
	return c.valueOf(c.createCall(pos, c.calleeOf(p.computed, args)))
}
