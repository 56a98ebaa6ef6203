// This file checks fwd_diff(f) and bwd_diff(f). Each overload of f gets a made-up function with the
// derivative's signature, so that overloads and generic arguments are chosen as in any call. Its
// body turns DifferentialPairs into the shadows that the IR works with (see ir/derivatives.go), and
// asks for the derivative of a function that only calls f.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// A DerivativeKind is a mode of differentiation, or a third thing that a function can be given.
type DerivativeKind uint8

// The kinds.
const (
	Forward DerivativeKind = iota
	Backward
	Substitute
)

var derivativeOperators = [...]string{"fwd_diff", "bwd_diff"}

type (
	// Derive calls a derivative of Primal, with the arguments that ir/derivatives.go describes.
	Derive struct {
		value
		Kind      DerivativeKind
		Primal    *Callee
		Arguments []Expr
	}

	// Detach is Operand, with none of the calls in it differentiated.
	Detach struct {
		value
		Operand Expr
	}
)

// derivatives is what the checker knows about differentiation.
type derivatives struct {
	derived   map[derivation]*entity
	described map[*Function]*description
	// derivativeProviders are the functions with an attribute such as [ForwardDerivativeOf].
	derivativeProviders []*derivativeProvider
}

// A derivation names a made-up function.
type derivation struct {
	of   *entity
	kind DerivativeKind
	// isBound says that "this" stays the receiver. Otherwise it becomes the first parameter.
	isBound bool
}

// derivativeOf checks fwd_diff(x) or bwd_diff(x), which may also be written x.fwd_diff or x.bwd_diff.
func (c *checker) derivativeOf(pos source.Pos, name string, x *operand) *operand {
	name = strings.TrimPrefix(name, "__")
	kind := DerivativeKind(slices.Index(derivativeOperators[:], name))
	if x.isValue() && len(c.members(c.open(x).typ, callOperator)) > 0 {
		x = c.member(x.pos, x, callOperator)
	}
	if !x.isValid() {
		return x
	}
	if x.kind != overloadsOperand || x.name == syntax.SubscriptName {
		return c.fail(x.pos, "%s takes a function, not %s", name, x)
	}
	c.program.Differentiates = true
	result := *x
	result.name, result.references = name+"("+x.name+")", nil
	isDifferentiable := false
	for _, r := range x.references {
		e := r.entity
		if !c.header(e) || !c.canAccess(e) {
			continue
		}
		e = c.implementation(e)
		isDifferentiable = isDifferentiable || c.isDifferentiable(e, kind)
		for _, isBound := range []bool{false, true} {
			if !isBound || hasReceiver(e.function) {
				r.entity = c.derivedFunction(derivation{e, kind, isBound})
				result.references = append(result.references, r)
			}
		}
	}
	first := x.references[0].entity
	if !isDifferentiable {
		if c.requireHeader(first, pos) && c.checkAccess(x.pos, first) {
			c.errorf(x.pos, "%s", notDifferentiable(first, kind))
			c.notef(first.pos, "it is declared here")
		}
		return c.invalid(pos)
	}
	return &result
}

func notDifferentiable(e *entity, kind DerivativeKind) string {
	return derivativeOperators[kind] + " needs " + e.name + " to be [Differentiable], or to have a [" + ruleAttributes[kind] + "]"
}

func (c *checker) derivedFunction(key derivation) *entity {
	if c.derived[key] == nil {
		e := key.of
		made := &entity{
			kind: functionEntity, name: derivativeOperators[key.kind] + "(" + e.name + ")", pos: e.pos, scope: e.scope, inner: e.inner,
			visibility: public, header: finished, definition: finished,
		}
		c.within(context{scope: e.inner.child()}, func() { c.defineDerived(made, key) })
		if c.derived == nil {
			c.derived = map[derivation]*entity{}
		}
		c.derived[key] = made
	}
	return c.derived[key]
}

// restrictToFloats gives the derivative of a library function on any numbers, such as max, generic
// parameters of its own that are floats. It returns what the function's have become.
func (c *checker) restrictToFloats(e, made *entity) []*slang.Term {
	g := e.ownGenerics()
	if g == nil || !e.inLibrary() || len(g.constraints) == 0 || !isLibraryType(g.constraints[0].bound, numberInterface) {
		return e.inner.env.terms()
	}
	c.scope = e.scope.child()
	own, args := c.cloneGenerics(g, e.scope.env.terms())
	own.written, own.scope = g.written, c.scope
	c.scope.env, made.inner = own, c.scope
	c.addWitness(own, constraint{pos: e.pos, subject: own.constraints[0].subject, bound: c.libraryType(e.pos, "__BuiltinFloatingPointType")})
	return args
}

func (c *checker) defineDerived(made *entity, key derivation) {
	e, pos := key.of, key.of.pos
	primal := c.calleeFor(e, c.restrictToFloats(e, made))
	f := &Function{Name: derivativeOperators[key.kind] + "(" + e.function.Name + ")", Pos: pos, Generics: c.scope.env.params, entity: made}
	made.function, c.body = f, &body{function: f}
	passes, problem := c.visiblePassings(key, primal)
	w := &wrapper{checker: c, pos: pos, kind: key.kind}
	var args, shadows []Expr
	for i, original := range e.function.Parameters {
		var argument *operand
		if v := w.derivedParameter(passes[i], original); v != nil {
			f.Parameters, argument = append(f.Parameters, v), w.named(v)
			if i == 0 && key.isBound {
				v.Name = receiverName
			} else {
				made.parameters = append(made.parameters, defaultedLike(e, i, v))
			}
		}
		arg, shadow := w.unpair(passes[i], argument)
		if args = append(args, arg); shadow != nil {
			shadows = append(shadows, shadow)
		}
	}
	derive := &Derive{valueAt(pos, c.u.Void), key.kind, c.createForwarder(primal, passes), append(args, shadows...)}
	w.finishDerived(made, derive, passes[len(passes)-1])
	if problem != "" {
		f.Body = c.block(pos, c.returnOperand(pos, c.createUnsupportedValue(pos, problem, f.Result)))
	}
}

// visiblePassings returns the passings that a derivative's signature shows, and why it cannot be
// called, if it cannot.
func (c *checker) visiblePassings(key derivation, primal *Callee) (passes []passing, problem string) {
	passes = c.passings(key.of, primal)
	for i, p := range passes {
		if p.how == inInterface || p.how == asPointerPair && p.mode != In || i == 0 && key.isBound {
			passes[i].how = asPrimal
		} else if p.how != asPrimal && p.typ.IsPack() && (p.mode != In || p.how != asPair) {
			passes[i].how, problem = asPrimal, "differentiating a function that assigns a pack is not supported"
		}
	}
	if primal.Throws != nil || key.of.returnsLValue {
		problem = "differentiating a function that throws, or returns a reference, is not supported"
	}
	if !c.isDifferentiable(key.of, key.kind) {
		problem = notDifferentiable(key.of, key.kind)
	}
	return passes, problem
}

// defaultedLike returns v as a written parameter, which keeps the default value of parameter i of e
// if its type is the same.
func defaultedLike(e *entity, i int, v *Variable) *parameter {
	p := &parameter{variable: v}
	if i -= len(e.function.Parameters) - len(e.parameters); i >= 0 && e.parameters[i].variable.Type == v.Type {
		p.initial = e.parameters[i].initial
	}
	return p
}

// createForwarder returns a function that only calls callee, and has shadows just where passes says.
func (c *checker) createForwarder(callee *Callee, passes []passing) *Callee {
	pos := callee.Function.Pos
	f := &Function{Name: callee.Function.Name, Pos: pos, Generics: c.scope.env.params, Result: callee.Result}
	call := &Call{value: valueAt(pos, callee.Result), Callee: callee}
	for i, p := range callee.Function.Parameters {
		v := &Variable{Name: p.Name, Pos: pos, Type: callee.Parameters[i], Mode: p.Mode}
		argument := Argument{LValue: c.variableLValue(pos, v)}
		if p.Mode == In {
			argument = Argument{Value: c.read(argument.LValue)}
		}
		f.Parameters, call.Arguments = append(f.Parameters, v), append(call.Arguments, argument)
	}
	if f.Body = c.block(pos, &Return{statement{pos}, call}); f.Result == c.u.Void {
		f.Body = c.block(pos, c.evaluate(call))
	}
	c.setDescription(f).NoDiff = withoutShadows(passes)
	c.noteCall(callee.Function)
	return c.calleeOf(f, c.scope.env.terms())
}

// unpair returns the argument and the shadow, if any, for what a derivative is given. That is nil
// for a parameter that the derivative lacks.
func (w *wrapper) unpair(p passing, argument *operand) (arg, shadow Expr) {
	switch {
	case p.how == asPrimal && w.kind == Backward && p.mode == Out:
		return w.pass(w.zeroLocal(p.typ), p.mode), nil
	case p.how == asPrimal && w.kind == Backward && p.mode == InOut:
		return w.pass(w.local(argument), p.mode), nil
	case p.how == asPrimal:
		return w.pass(argument, p.mode), nil
	case p.how == asPointerPair:
		return w.load(w.member(w.pos, argument, "p")), w.load(w.pointerShadow(w.member(w.pos, argument, "d"), p.typ))
	case p.typ.IsPack():
		return w.unpairPack(p, argument)
	}
	primal, d := w.zeroLocal(p.typ), w.zeroLocal(p.typ)
	if p.mode != Out {
		w.set(primal, w.member(w.pos, argument, "p"))
	}
	switch {
	case w.kind == Backward && p.mode == Out:
		w.set(d, w.toShadow(p, argument))
	case p.mode == InOut || w.kind == Forward && p.mode != Out:
		w.set(d, w.toShadow(p, w.member(w.pos, argument, "d")))
	}
	switch {
	case w.kind == Forward && p.isOutput():
		w.afterwards(func() { w.set(argument, w.pair(p, primal, d)) })
	case w.kind == Backward && p.mode != Out:
		w.afterwards(func() { w.set(argument, w.pair(p, w.member(w.pos, argument, "p"), d)) })
	}
	return w.pass(primal, p.mode), w.pass(d, w.shadowMode(p))
}

// unpairPack is unpair for a pack, which the library takes apart as a tuple.
func (w *wrapper) unpairPack(p passing, argument *operand) (arg, shadow Expr) {
	as := func(t *slang.Type, x *operand) *operand {
		return w.valueOf(&Concat{valueAt(w.pos, t), []Expr{w.load(x)}})
	}
	arg = w.load(as(p.typ, w.libraryCall(w.pos, "__primalsOf", p.typ, argument)))
	if w.kind == Forward {
		return arg, w.load(as(p.typ, w.libraryCall(w.pos, "__shadowsOf", p.typ, argument)))
	}
	d := w.zeroLocal(p.typ)
	w.afterwards(func() {
		w.add(w.libraryCall(w.pos, "__updateAll", p.typ, as(w.u.Make(slang.Tuple, p.typ), d), argument))
	})
	return arg, w.pass(d, InOut)
}

// finishDerived deals with the result, and gives a derivative its body.
func (w *wrapper) finishDerived(made *entity, derive *Derive, result passing) {
	f := made.function
	var d *operand
	switch {
	case result.how == asPrimal:
	case w.kind == Forward:
		d = w.zeroLocal(result.typ)
		derive.Arguments = append(derive.Arguments, w.pass(d, Out))
	default:
		v := w.parameter("dResult", w.differentialType(result), In)
		f.Parameters, made.parameters = append(f.Parameters, v), append(made.parameters, &parameter{variable: v})
		derive.Arguments = append(derive.Arguments, w.load(w.toShadow(result, w.named(v))))
	}
	if w.kind == Forward {
		derive.typ = result.typ
	}
	x := w.run(w.valueOf(derive))
	if d != nil {
		x = w.pair(result, x, d)
	}
	f.Result = x.typ
	w.finish(x)
}

// detached checks "no_diff x".
func (c *checker) detached(pos source.Pos, x *operand) *operand {
	if !x.isValue() || x.constant != nil || x.typ.IsPack() {
		return x
	}
	e := c.load(x)
	if x = c.valueOf(&Detach{valueAt(pos, e.Type()), e}); x.typ == c.u.Void || dependsOnOpened(x.typ) {
		return x
	}
	return c.libraryCall(pos, "detach", x.typ, x)
}

// detachIntoInterface returns the value that goes into an interface, whose derivative is lost there unless
// the interface is differentiable.
func (c *checker) detachIntoInterface(iface *slang.Type, x *operand) Expr {
	if c.inDifferentiableBody() && c.pairingOf(iface) == asPrimal && c.pairingOf(x.typ) == asPair && !dependsOnOpened(x.typ) {
		x = c.libraryCall(x.pos, "detach", x.typ, x)
	}
	return c.load(x)
}

// applyRequirementNoDiff returns the result of a call of e. If that is a differentiable requirement, derivatives
// pass only where its own signature has them, whatever the types turn out to be.
func (c *checker) applyRequirementNoDiff(e *entity, call *Call) *operand {
	if !e.inInterface() || !isMarkedDifferentiable(e) || !c.inDifferentiableBody() {
		return c.valueOf(call)
	}
	noDiff := c.describeDerivatives(e).NoDiff
	stop := func(i int, x *operand) *operand {
		if noDiff[i] && !x.typ.IsPack() && !dependsOnOpened(x.typ) && c.pairingOf(x.typ) == asPair {
			return c.libraryCall(x.pos, "detach", x.typ, x)
		}
		return x
	}
	for i, arg := range call.Arguments {
		if arg.Value != nil {
			call.Arguments[i].Value = c.load(stop(i, c.valueOf(arg.Value)))
		}
	}
	return stop(len(noDiff)-1, c.valueOf(call))
}
