// This file turns a lambda into a struct that contains copies of what it captures, and has an
// operator() and a conformance to IFunc.
//
// The struct is generic in the concrete type of each interface value that it captures. A lambda that
// captures an IFunc would otherwise both conform to that interface and contain it, and have no size.

package check

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

const functionInterface = "IFunc"

// A lambda is one whose body is being checked.
type lambda struct {
	outer    *body
	captures *Struct
	this     *Variable
	captured map[*entity]LValue
	values   []Expr // of the fields, where the lambda is written
	prologue []Stmt
	// parameters has the generic parameter for each Opened witness, and for its type.
	parameters map[*slang.Term]*slang.Term
}

// captureLocal returns where a local is for the function b, which captures it if need be; or nil.
func (c *checker) captureLocal(b *body, e *entity, pos source.Pos) LValue {
	if b == e.body {
		return c.variableLValue(pos, e.variable)
	}
	if b == nil || b.lambda == nil {
		return nil
	}
	l := b.lambda
	if l.captured[e] == nil {
		outer := c.captureLocal(l.outer, e, pos)
		if outer == nil {
			return nil
		}
		if outer.Type().Kind == slang.Interface {
			l.captured[e] = c.captureExistential(l, e.name, outer)
		} else {
			l.captured[e] = c.capture(l, e.name, c.read(outer))
		}
	}
	if field, ok := l.captured[e].(*FieldLValue); ok {
		return &FieldLValue{lvalueAt(pos, field.typ), field.Base, field.Index}
	}
	return c.variableLValue(pos, l.captured[e].(*VariableLValue).Variable)
}

// captureExistential captures the concrete value, and returns a variable that wraps it again. Only a
// variable opens to the same type each time.
func (c *checker) captureExistential(l *lambda, name string, outer LValue) LValue {
	opened := c.open(c.lvalueOf(outer, "")).lvalue.(*OpenedLValue)
	var value Expr
	if witness := l.parameters[opened.Witness]; witness != nil {
		value = &MakeExistential{valueAt(outer.Pos(), outer.Type()), c.read(c.capture(l, name, c.read(opened))), witness}
	} else {
		value = c.read(c.capture(l, name, c.read(outer)))
	}
	declaration, variable := c.temporary(value)
	l.prologue = append(l.prologue, declaration)
	return variable.lvalue
}

// replaceOpened returns t with the lambda's generic parameters in place of the opened terms.
func (c *checker) replaceOpened(l *lambda, t *slang.Term) *slang.Term {
	if parameter := l.parameters[t]; parameter != nil || !dependsOnOpened(t) {
		return cmp.Or(parameter, t)
	}
	return c.u.Rebuild(t, func(nested *slang.Term) *slang.Term { return c.replaceOpened(l, nested) })
}

// declareOpenedParameters opens a scope with a generic type and witness for each Opened witness in
// capturedTypes. It returns the arguments for all the generic parameters of that scope.
func (c *checker) declareOpenedParameters(l *lambda, pos source.Pos, capturedTypes []*slang.Type) []*slang.Term {
	arguments := c.scope.env.terms()
	c.openScope()
	env := c.scope.env.extend()
	for _, t := range capturedTypes {
		t.Mentions(func(witness *slang.Term) bool {
			if witness.Kind == slang.Opened && l.parameters[witness] == nil && !dependsOnOpened(witness.Type) {
				subject := c.addParameter(env, "Captured", pos, nil, nil, false).Term
				c.addWitness(env, constraint{pos: pos, subject: subject, bound: witness.Type})
				l.parameters[c.u.SubjectOf(witness)], l.parameters[witness] = subject, env.params[len(env.params)-1].Term
				arguments, c.scope.env = append(arguments, c.u.SubjectOf(witness), witness), env
			}
			return false
		})
	}
	return arguments
}

// listCapturedTypes returns the concrete types of the locals that a lambda names.
func (c *checker) listCapturedTypes(n *syntax.Lambda) (capturedTypes []*slang.Type) {
	for _, name := range n.Names {
		found := c.lookup(name, c.scope, false)
		if len(found) == 0 || found[0].entity.kind != localEntity || slices.ContainsFunc(n.Params, func(p *syntax.VarDecl) bool { return p.Name == name }) {
			continue
		}
		if e := found[0].entity; e.variable.Type.Kind == slang.Interface || dependsOnOpened(e.variable.Type) {
			if variable := c.captureLocal(c.body, e, n.Pos()); variable != nil {
				capturedTypes = append(capturedTypes, c.open(c.lvalueOf(variable, "")).typ)
			}
		}
	}
	return capturedTypes
}

// capture gives a lambda one more field, and returns it.
func (c *checker) capture(l *lambda, name string, e Expr) LValue {
	t := c.replaceOpened(l, e.Type())
	c.checkNotOpened(e.Pos(), t, "a lambda cannot capture")
	l.captures.Fields = append(l.captures.Fields, newVariable(e.Pos(), name, t))
	l.values = append(l.values, e)
	return c.indexedLValue(e.Pos(), c.variableLValue(e.Pos(), l.this), t, len(l.values)-1)
}

// makeLambda returns a lambda whose body the function given checks. That sets the result type,
// unless it is void.
func (c *checker) makeLambda(pos source.Pos, parameters []*Variable, capturedTypes []*slang.Type, checkBody func() *Block) *operand {
	l := &lambda{outer: c.body, captured: map[*entity]LValue{}, parameters: map[*slang.Term]*slang.Term{}}
	arguments := c.declareOpenedParameters(l, pos, capturedTypes)
	defer c.closeScope()
	c.lambdas++
	e := c.synthesizeType(structEntity, "lambda"+strconv.Itoa(c.lambdas), pos)
	d := &Struct{Name: e.name, Pos: pos, Generics: c.scope.env.params, entity: e}
	e.aggregate.decl, e.typ, e.definition = d, c.u.Named(slang.Struct, d, c.scope.env.terms()), finished

	this := newVariable(pos, receiverName, e.typ)
	f := &Function{Name: e.name + "." + callOperator, Pos: pos, Generics: d.Generics, Parameters: append([]*Variable{this}, parameters...)}
	method := &entity{
		kind: functionEntity, name: callOperator, pos: pos, scope: e.memberScope, inner: e.memberScope, parent: e,
		visibility: public, header: finished, definition: finished, function: f,
	}
	e.members[callOperator] = []*entity{method}

	l.captures, l.this = d, this
	c.within(context{scope: c.scope.child(), body: &body{function: f, lambda: l}, failed: c.failed, trial: c.trial}, func() { f.Body = checkBody() })
	f.Result, f.Body.Statements = cmp.Or(f.Result, c.u.Void), append(l.prologue, f.Body.Statements...)
	signature := []*slang.Term{f.Result}
	for _, p := range parameters {
		method.parameters, signature = append(method.parameters, &parameter{variable: p}), append(signature, p.Type)
	}
	iface := c.libraryType(pos, functionInterface, signature...)
	if iface == c.u.Invalid || !c.checkNotOpened(pos, c.u.Make(slang.Pack, signature...), "a lambda cannot take or return") {
		return c.invalid(pos)
	}
	c.addConformances(e, iface, pos)
	return c.valueOf(&Make{valueAt(pos, c.substitute(e.typ, d.Generics, arguments)), l.values})
}

func (c *checker) lambdaExpr(n *syntax.Lambda) *operand {
	signature := &entity{}
	c.declareParameters(signature, n.Params)
	var parameters []*Variable
	for _, p := range signature.parameters {
		c.checkAnnotations(p.node, onParameter)
		parameters = append(parameters, p.variable)
	}
	return c.makeLambda(n.Pos(), parameters, c.listCapturedTypes(n), func() *Block {
		for _, p := range parameters {
			c.declareLocal(p)
		}
		c.recordBody()
		return c.blockStmt(n.Body)
	})
}

// forwardingLambda returns a lambda that passes its arguments on to what callee returns, and
// converts the result.
func (c *checker) forwardingLambda(pos source.Pos, parameterTypes []*slang.Type, result *slang.Type, capturedTypes []*slang.Type, callee func() *operand) (made *operand) {
	var parameters []*Variable
	var args []*operand
	for _, t := range parameterTypes {
		p := newVariable(pos, "", t)
		parameters, args = append(parameters, p), append(args, c.lvalueOf(c.variableLValue(pos, p), ""))
	}
	if !c.try(func() {
		made = c.makeLambda(pos, parameters, capturedTypes, func() *Block {
			c.body.function.Result = result
			return c.block(pos, c.returnOperand(pos, c.call(pos, callee(), args)))
		})
	}) {
		return nil
	}
	return made
}

// functionValue returns a function that is named but not called as a lambda that calls it. If it
// is overloaded or its generic arguments are missing, it returns nil.
func (c *checker) functionValue(x *operand) *operand {
	r := x.references[0]
	e := r.entity
	if len(x.references) > 1 && x.references[1].distance == r.distance || x.receiver != nil || e.kind != functionEntity || !c.header(e) || hasReceiver(e.function) {
		return nil
	}
	args := r.outer
	if g := e.ownGenerics(); g != nil {
		s := c.newInference(g, r.outer)
		if s.solveExplicit(x.generics) != "" {
			return nil
		}
		args = s.args
	}
	callee := c.calleeOf(e.function, args)
	return c.forwardingLambda(x.pos, callee.Parameters, callee.Result, nil, func() *operand { return x })
}

// convertLambdaResult returns a lambda that does what x does and converts its result to that of an IFunc;
// or nil, if x is not a lambda with the same parameters.
func (c *checker) convertLambdaResult(x *operand, iface *slang.Type) *operand {
	if x.typ.Kind != slang.Struct || entityOf(x.typ).node != nil || iface.Args[1].Kind != slang.Pack {
		return nil
	}
	for w := range c.witnesses(x.typ, entityOf(iface)) {
		if c.same(w.Type.Args[1], iface.Args[1]) {
			return c.forwardingLambda(x.pos, iface.Args[1].Args, iface.Args[0], []*slang.Type{x.typ}, func() *operand {
				return c.lvalueOf(c.capture(c.body.lambda, "function", c.load(x)), "")
			})
		}
	}
	return nil
}
