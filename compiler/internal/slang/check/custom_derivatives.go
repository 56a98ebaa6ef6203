// This file finds out how a function is differentiated: from its body, by a function that the
// program supplies, or not at all. What is supplied gets a wrapper that takes shadows, called a rule.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// ruleAttributes, by DerivativeKind, name what is supplied. With "Of" added, they are on that.
var ruleAttributes = [...]string{"ForwardDerivative", "BackwardDerivative", "PrimalSubstitute"}

// A Differentiation says how a function is differentiated.
type Differentiation struct {
	// IsOpaque says that the body gives no derivative. With IsConstant, that counts as zero.
	IsOpaque, IsConstant bool
	// NoDiff says which of the parameters, and last whether the result, have no shadows.
	NoDiff []bool
	// Rules, by DerivativeKind, may be nil. They have the function's own Generics.
	Rules [3]*Function
}

type description struct {
	Differentiation
	progress   progress
	substitute *entity
}

// A derivativeProvider is a function that says it is a derivative of another, or a substitute for it.
type derivativeProvider struct {
	entity    *entity
	attribute *syntax.Attribute
	kind      DerivativeKind
	progress  progress
}

// Differentiation describes a function. It returns nil if derivatives pass through all of it, as
// they do through most of the library, or if the program asks for none.
func (p *Program) Differentiation(f *Function) *Differentiation {
	c, e := p.checker, f.entity
	if !p.Differentiates {
		return nil
	}
	if e != nil && e.node != nil && e.kind == functionEntity && (!e.inLibrary() || len(f.Attributes) > 0) {
		return &c.describeDerivatives(e).Differentiation
	}
	if d := c.described[f]; d != nil {
		return &d.Differentiation
	}
	return nil
}

func (c *checker) setDescription(f *Function) *description {
	if c.described == nil {
		c.described = map[*Function]*description{}
	}
	if c.described[f] == nil {
		c.described[f] = &description{}
	}
	return c.described[f]
}

// recordDerivativeProvider is told of each declaration.
func (c *checker) recordDerivativeProvider(e *entity) {
	for _, a := range e.node.Head().Attributes {
		name, isOf := strings.CutSuffix(a.Name, "Of")
		if kind := slices.Index(ruleAttributes[:], name); isOf && kind >= 0 && e.kind == functionEntity {
			c.derivativeProviders = append(c.derivativeProviders, &derivativeProvider{entity: e, attribute: a, kind: DerivativeKind(kind)})
		}
	}
}

// isMarkedDifferentiable reports whether the body of a function is to be differentiated.
func isMarkedDifferentiable(e *entity) bool {
	return hasAnyAttribute(e, "Differentiable", "ForwardDifferentiable", "BackwardDifferentiable", "MaybeDifferentiable")
}

func (c *checker) isDifferentiable(e *entity, kind DerivativeKind) bool {
	if e.node == nil || e.inLibrary() || hasAnyAttribute(e, "Differentiable", "BackwardDifferentiable", "MaybeDifferentiable", "TreatAsDifferentiable") {
		return true
	}
	d := c.describeDerivatives(e)
	if d.substitute != nil {
		return c.describeDerivatives(d.substitute).substitute != nil || c.isDifferentiable(d.substitute, kind)
	}
	return d.Rules[kind] != nil || kind == Forward && isMarkedDifferentiable(e)
}

func (c *checker) describeDerivatives(e *entity) *description {
	d := c.setDescription(e.function)
	c.once(&d.progress, e.inner, e.pos, func() {
		for kind, name := range ruleAttributes {
			if a := e.node.Head().Attribute(name); a != nil {
				c.checkSuppliedRule(e, a, DerivativeKind(kind))
			}
		}
		for _, g := range c.derivativeProviders {
			if len(g.attribute.Arguments) != 1 || lastName(g.attribute.Arguments[0]) == e.name {
				c.attachDerivativeRule(g)
			}
		}
		isFromBody := isMarkedDifferentiable(e) || e.inLibrary()
		d.IsOpaque = !isFromBody
		d.IsConstant = hasAnyAttribute(e, "TreatAsDifferentiable") || !isFromBody && d.Rules[Backward] != nil
		d.NoDiff = withoutShadows(c.passings(e, c.calleeOf(e.function, nil)))
		if e.inLibrary() && d.Rules[Forward] == nil && d.Rules[Backward] == nil {
			clear(d.NoDiff)
		}
	})
	return d
}

// lastName returns the name of the function that an expression such as A.f<T> refers to.
func lastName(n syntax.Expr) string {
	if specialized, ok := n.(*syntax.Specialize); ok {
		n = specialized.X
	}
	name := dottedName(n)
	return name[strings.LastIndexByte(name, '.')+1:]
}

// namedFunction returns the overloads that an attribute names, or nil after an error.
func (c *checker) namedFunction(a *syntax.Attribute) *operand {
	if len(a.Arguments) != 1 {
		c.errorf(a.Pos(), "[%s] takes one function", a.Name)
		return nil
	}
	x := c.expr(a.Arguments[0])
	if x.kind == overloadsOperand {
		return x
	}
	if x.isValid() {
		c.errorf(x.pos, "[%s] takes a function, not %s", a.Name, x)
	}
	return nil
}

// checkSuppliedRule checks an attribute of e that names what is supplied for it.
func (c *checker) checkSuppliedRule(e *entity, a *syntax.Attribute, kind DerivativeKind) {
	supplied := c.namedFunction(a)
	if supplied != nil && !c.makeRule(e, a, kind, supplied, false) {
		c.reportMismatch(a, kind, e, supplied.name)
	}
}

// attachDerivativeRule finds the overload that a derivativeProvider is for.
func (c *checker) attachDerivativeRule(g *derivativeProvider) {
	e, a := g.entity, g.attribute
	if !c.header(e) {
		return
	}
	c.once(&g.progress, e.inner, e.pos, func() {
		primals := c.namedFunction(a)
		if primals == nil {
			return
		}
		for _, isExact := range []bool{true, false} {
			for _, r := range primals.references {
				if c.header(r.entity) && c.makeRule(c.implementation(r.entity), a, g.kind, c.seenFromPrimal(e, r.entity), isExact) {
					return
				}
			}
		}
		c.reportMismatch(a, g.kind, primals.references[0].entity, e.name)
	})
}

// seenFromPrimal returns the function e as the body of primal would name it.
func (c *checker) seenFromPrimal(e, primal *entity) *operand {
	found := []reference{{entity: e, outer: e.scope.env.terms()}}
	if owner := primal.owner(); owner != nil {
		c.within(context{scope: primal.inner}, func() {
			for _, r := range c.members(selfType(owner), e.name) {
				if r.entity == e {
					found[0] = r
				}
			}
		})
	}
	return c.refer(e.pos, found, nil)
}

func (c *checker) reportMismatch(a *syntax.Attribute, kind DerivativeKind, primal *entity, supplied string) {
	if primal.function == nil {
		return
	}
	expected := primal
	if kind != Substitute {
		isBound := false
		c.within(context{scope: primal.inner}, func() {
			isBound = hasReceiver(primal.function) && c.passings(primal, c.calleeOf(primal.function, nil))[0].how == asPrimal
		})
		expected = c.derivedFunction(derivation{primal, kind, isBound})
	}
	c.errorf(a.Pos(), "%q does not have the signature that [%s] requires: %s", supplied, a.Name, c.describe(reference{entity: expected}))
}

// makeRule gives e the rule that calls one of the overloads supplied, and reports whether any fits.
func (c *checker) makeRule(e *entity, a *syntax.Attribute, kind DerivativeKind, supplied *operand, isExact bool) bool {
	var own []*slang.Term
	if g := genericsOfCall(e); g != nil && supplied.generics == nil {
		own = g.writtenIn(g.terms())
	}
	for _, isBound := range []bool{true, false} {
		for _, generics := range [][]*slang.Term{own, supplied.generics} {
			callee := *supplied
			callee.generics = generics
			name := e.function.Name + "." + ruleAttributes[kind]
			f := &Function{Name: name, Pos: a.Pos(), Generics: e.function.Generics, Result: e.function.Result}
			r := &ruleWriter{checker: c, pos: a.Pos(), kind: kind, isBound: isBound, isExact: isExact}
			failed := isBound && !hasReceiver(e.function)
			if !failed {
				c.within(context{scope: e.inner.child(), body: &body{function: f}, failed: &failed}, func() { r.write(e, &callee) })
			}
			if !failed && r.called != nil {
				c.registerRule(e, a, kind, f, r.called)
				return true
			}
		}
	}
	return false
}

func (c *checker) registerRule(e *entity, a *syntax.Attribute, kind DerivativeKind, rule *Function, supplied *entity) {
	d, m := c.setDescription(e.function), e.scope.module
	switch from := supplied.scope.module; {
	case e.inInterface() && !hasDefault(e):
		c.errorf(a.Pos(), "%q is a requirement, so only the types that conform can give it a derivative", e.name)
	case supplied.inInterface() && !hasDefault(supplied):
		c.errorf(a.Pos(), "%q is a requirement, so it cannot be a derivative", supplied.name)
	case isInstruction(e.function):
		c.errorf(a.Pos(), "replacing the derivative of %q is not supported; call it from a function of your own", e.name)
	case d.Rules[kind] != nil:
		c.errorf(a.Pos(), "%q has a [%s] already", e.name, ruleAttributes[kind])
	case m.controlsAccess && e.visibility == public && from != m && m.sees[from] && !from.isLibrary && !slices.Contains(m.exportedImports, from):
		c.errorf(a.Pos(), "%q is public, so the module that has %q must be imported with __exported", e.name, supplied.name)
	}
	if d.Rules[kind] = rule; kind == Substitute {
		d.substitute = supplied
	}
}

// A ruleWriter writes the body of a rule.
type ruleWriter struct {
	wrapper
	// isBound says that what is supplied is a method with the same "this", and isExact that its
	// arguments need no conversion.
	isBound, isExact bool
	called           *entity
}

func (r *ruleWriter) write(e *entity, callee *operand) {
	f, passes := r.body.function, r.passings(e, r.calleeOf(e.function, nil))
	var args []*operand
	var shadows []*Variable
	for i, original := range e.function.Parameters {
		p, v := passes[i], r.parameter(original.Name, original.Type, original.Mode)
		f.Parameters = append(f.Parameters, v)
		var shadow *operand
		if p.how != asPrimal && r.kind != Substitute {
			shadows = append(shadows, r.parameter("d_"+v.Name, v.Type, r.shadowMode(p)))
			shadow = r.named(shadows[len(shadows)-1])
		}
		switch arg := r.argument(p, r.named(v), shadow); {
		case i == 0 && r.isBound && shadow == nil:
			callee.receiver = r.named(v)
		case arg != nil:
			args = append(args, arg)
		}
	}
	f.Parameters = append(f.Parameters, shadows...)
	r.writeResult(passes[len(passes)-1], callee, args)
}

func (r *ruleWriter) writeResult(result passing, callee *operand, args []*operand) {
	f := r.body.function
	var d *operand
	if result.how != asPrimal && r.kind != Substitute {
		f.Parameters = append(f.Parameters, r.parameter("d_result", result.typ, [...]Mode{Forward: Out, Backward: In}[r.kind]))
		d = r.named(f.Parameters[len(f.Parameters)-1])
	}
	if r.kind == Backward {
		if f.Result = r.u.Void; d != nil && result.how != asPointerPair {
			args = append(args, r.argument(result, nil, d))
		}
	}
	x := r.run(r.callSupplied(callee, args))
	if d != nil && r.kind == Forward {
		if differential := r.member(r.pos, x, "d"); result.how == asPointerPair {
			r.set(d, r.pointerShadow(differential, result.typ))
		} else {
			r.set(d, r.toShadow(result, differential))
		}
		x = r.member(r.pos, x, "p")
	}
	if !r.same(x.typ, f.Result) {
		r.called = nil
	}
	r.finish(x)
}

func (r *ruleWriter) callSupplied(callee *operand, args []*operand) *operand {
	x := r.call(r.pos, callee, args)
	if call, ok := x.expr.(*Call); ok && r.isBound == hasReceiver(call.Callee.Function) {
		params := call.Callee.Parameters
		if !r.isExact || len(params) >= len(args) && slices.EqualFunc(params[len(params)-len(args):], args, func(t *slang.Type, arg *operand) bool { return r.same(t, arg.typ) }) {
			r.called = call.Callee.Function.entity
		}
	}
	return x
}

// argument returns what the supplied function is given for a value and its shadow, if anything.
func (r *ruleWriter) argument(p passing, x, shadow *operand) *operand {
	switch {
	case shadow == nil && r.kind == Backward && p.mode == Out:
		return nil
	case shadow == nil:
		return x
	case p.how == inInterface || p.typ.IsPack():
		r.add(r.createUnsupportedValue(r.pos, "a custom derivative for a pack, or for a value of a differentiable interface, is not supported", r.u.Void))
		return shadow
	case p.how == asPointerPair:
		pair := r.libraryType(r.pos, "DifferentialPtrPair", p.typ)
		return r.construct(r.pos, pair, []*operand{x, r.pointerShadow(shadow, r.u.Lookup(r.conformToLibrary(p.typ, pointerInterface), differentialName, nil, nil))})
	case r.kind == Backward && p.mode == Out:
		if x != nil {
			r.afterwards(func() { r.set(shadow, r.valueOf(r.zero(r.pos, p.typ))) })
		}
		return r.fromShadow(p, shadow)
	}
	pair := r.local(r.pair(p, x, shadow))
	r.afterwards(func() {
		d := r.toShadow(p, r.member(r.pos, pair, "d"))
		switch {
		case r.kind == Backward:
			r.set(shadow, d)
		case p.isOutput():
			r.set(x, r.member(r.pos, pair, "p"))
			r.set(shadow, d)
		}
	})
	return pair
}
