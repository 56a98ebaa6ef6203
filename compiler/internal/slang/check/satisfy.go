// This file finds what meets each requirement of an interface. For a method, it checks a function
// with just the required signature that calls the type's member of that name. So whatever could be
// called that way will do: a field for a property, or a generic or inherited method for a plain one.

package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// conforming is how far a Conformance has been checked.
type conforming struct {
	progress progress
	terms    map[string]*requiredTerm
}

// A requiredTerm is an associated type, a witness or a constant.
type requiredTerm struct {
	progress progress
	term     *slang.Term
}

// conformanceMember is the Member function of the universe of terms.
func (c *checker) conformanceMember(w *slang.Term, key string) *slang.Term {
	d := w.Decl.(*Conformance)
	if d.terms == nil {
		d.terms = map[string]*requiredTerm{}
	}
	found := d.terms[key]
	if found == nil {
		found = &requiredTerm{}
		d.terms[key] = found
	}
	if !c.once(&found.progress, d.entity.memberScope, d.Pos, func() { found.term = c.satisfyTerm(d, key) }) || c.depth >= maxDependencyDepth {
		return nil
	}
	c.depth++
	defer func() { c.depth-- }()
	return c.substitute(found.term, d.Generics, w.Args)
}

// getRequirement returns a member of d's interface, as d's type sees it.
func (c *checker) getRequirement(d *Conformance, member *entity) reference {
	return reference{entity: member, outer: c.selfArguments(c.witnessFor(d, d.entity.inner.env.terms())), owner: d.Type}
}

func (c *checker) satisfyTerm(d *Conformance, key string) *slang.Term {
	iface := entityOf(d.Interface)
	if members := iface.members[key]; len(members) > 0 {
		if members[0].kind == associatedEntity {
			return c.satisfyType(d, members[0])
		}
		return c.satisfyConstant(d, members[0])
	}
	params, args := iface.memberScope.env.params, c.getRequirement(d, nil).outer
	for _, k := range iface.aggregate.required.constraints {
		if k.kind != syntax.Conforms || k.witness.Name != key {
			continue
		}
		subject, bound := c.substitute(k.subject, params, args), c.substitute(k.bound, params, args)
		if w := c.conform(subject, bound); w != nil {
			return w
		}
		if k.isOptional {
			return c.u.Declared(slang.NoWitness, nil, nil, bound, subject)
		}
		c.reportUnsatisfied(d, k.pos, "%s must conform to %s, and here it is %s", strings.TrimPrefix(k.subject.String(), "This."), bound, subject)
	}
	return c.u.Invalid
}

// reportUnsatisfied reports a requirement, declared at pos, that a type does not meet.
func (c *checker) reportUnsatisfied(d *Conformance, pos source.Pos, format string, args ...any) {
	c.errorf(d.Pos, "%s does not conform to %s: %s", d.Type, d.Interface, fmt.Sprintf(format, args...))
	c.notef(pos, "the requirement is here")
}

// candidatesFor returns the members of d's type that might meet a requirement.
func (c *checker) candidatesFor(d *Conformance, name string) []reference {
	if own := d.entity.members[name]; len(own) > 0 && !own[0].overloads() {
		return c.lookupIn(d.entity.memberScope, name)
	}
	return c.findMembers(d.Type, name, func(r reference) bool {
		return r.witness().Kind != slang.Conformance || hasDefault(r.entity) && r.entity.owner() != entityOf(d.Interface)
	})
}

func (c *checker) satisfyType(d *Conformance, required *entity) *slang.Type {
	if found := c.candidatesFor(d, required.name); len(found) > 0 && found[0].entity.isType() {
		return c.asType(c.refer(d.Pos, found[:1], nil))
	}
	if initial := required.node.(*syntax.AssociatedType).Default; initial != nil {
		var t *slang.Type
		c.within(context{scope: required.scope}, func() { t = c.typeOf(initial) })
		return c.seenFrom(c.getRequirement(d, required), t)
	}
	for _, r := range c.lookup(required.name, d.entity.inner, true) {
		if r.entity.kind == parameterEntity { // "struct S<A> : I" meets "associatedtype A"
			return r.entity.constant
		}
	}
	switch {
	case d.Type.Kind == slang.Enum && entityOf(d.Interface).inLibrary():
		return d.Type.Decl.(*Enum).Underlying
	case isLibraryType(d.Interface, differentiableInterface):
		return c.synthesizeDifferential(d)
	}
	c.reportUnsatisfied(d, required.pos, "it has no type %q", required.name)
	return c.u.Invalid
}

func (c *checker) satisfyConstant(d *Conformance, required *entity) *slang.Term {
	r := c.getRequirement(d, required)
	if !c.header(required) {
		return c.u.Invalid
	}
	expected := c.seenFrom(r, required.typ)
	found := c.candidatesFor(d, required.name)
	if len(found) == 0 {
		if c.defineVariable(required) && required.constant != nil {
			return c.seenFrom(r, required.constant)
		}
	} else if found[0].entity.kind != fieldEntity {
		x := c.refer(d.Pos, found[:1], nil)
		if !x.isValid() || x.constant != nil && c.same(x.typ, expected) {
			return cmp.Or(x.constant, c.u.Invalid)
		}
	}
	c.reportUnsatisfied(d, required.pos, "it has no static constant %q of type %s", required.name, expected)
	return c.u.Invalid
}

// completeConformance finds what meets each requirement.
func (c *checker) completeConformance(d *Conformance) {
	c.once(&d.progress, d.entity.memberScope, d.Pos, func() {
		own, before := c.witnessFor(d, d.entity.inner.env.terms()), c.diags.ErrorCount()
		if own.Kind == slang.Invalid {
			return
		}
		hasTypes := true
		for _, r := range c.requirements(entityOf(d.Interface)) {
			entry := Entry{Key: r.Key}
			if r.Function == nil {
				entry.Term = cmp.Or(c.conformanceMember(own, r.Key), c.u.Invalid)
				hasTypes = hasTypes && entry.Term != c.u.Invalid
			} else if hasTypes {
				entry.Function = c.satisfyFunction(d, c.getRequirement(d, r.Function.entity))
				recordImplementation(r.Function, entry.Function)
			}
			d.Entries = append(d.Entries, entry)
		}
		for _, k := range c.requiredBy(own, "") {
			if k.kind == syntax.Equals && before == c.diags.ErrorCount() && !c.same(k.subject, k.bound) {
				c.reportUnsatisfied(d, k.pos, "%s must be the same as %s", k.subject, k.bound)
			}
		}
	})
}

// hasDefault reports whether a member of an interface has a body for types that lack it.
func hasDefault(e *entity) bool {
	n, ok := e.node.(*syntax.FuncDecl)
	return ok && n.Body != nil || slices.ContainsFunc(e.memberList, hasDefault)
}

// memberName returns the name of what a function is or belongs to.
func memberName(e *entity) string {
	if e.isAccessor() {
		return e.parent.name
	}
	return e.name
}

func (c *checker) satisfyFunction(d *Conformance, required reference) *Callee {
	e := required.entity
	found := c.candidatesFor(d, memberName(e))
	a := adaptation{checker: c, conformance: d, required: required, found: found, pos: d.Pos}
	if len(found) > 0 {
		a.pos = found[0].entity.pos
	}
	if len(found) > 0 || !hasDefault(e) {
		for _, a.passesGenerics = range []bool{true, false} {
			var adapter *Function
			if c.try(func() { adapter = a.function(a.use) }) {
				return c.withoutAdapter(d, adapter)
			}
		}
	}
	switch {
	case hasDefault(e):
		return c.calleeOf(e.function, required.outer)
	case len(found) == 0 && isLibraryType(d.Interface, differentiableInterface):
		return c.withoutAdapter(d, a.function(a.synthesizeDifferentiable))
	}
	if len(found) == 1 && found[0].entity.parent == d.entity && found[0].entity.kind == functionEntity {
		c.errorf(found[0].entity.pos, "%s does not conform to %s: this method does not match the requirement %s", d.Type, d.Interface, c.describe(required))
		c.notef(e.pos, "the requirement is here")
		return nil
	}
	c.reportUnsatisfied(d, e.pos, "no member matches the requirement %s", c.describe(required))
	for _, r := range found {
		c.notef(r.entity.pos, "this member has the required name, but another signature")
	}
	return nil
}

// An adaptation makes a function that has a requirement's signature, and uses a member of the type.
type adaptation struct {
	*checker
	conformance *Conformance
	required    reference
	found       []reference // the members that have the requirement's name
	pos         source.Pos
	// passesGenerics says whether a generic method's arguments are passed on, or inferred.
	passesGenerics bool

	// What the function is given.
	generics []*slang.Term
	receiver *operand
	args     []*operand
}

// function returns the function that returns what result does.
func (a *adaptation) function(result func() *operand) *Function {
	e := a.required.entity
	f := &Function{Name: a.conformance.Type.String() + "." + requirementKey(e), Pos: a.pos}
	a.within(context{scope: a.scope.child(), body: &body{function: f}, failed: a.failed}, func() {
		args := a.required.outer
		a.generics = nil
		if g := genericsOfCall(e); g != nil {
			a.scope.env, args = a.cloneGenerics(g, args)
			if a.passesGenerics {
				a.generics = g.writtenIn(args)
			}
		}
		signature := a.calleeOf(e.function, args)
		f.Generics, f.Result, f.Throws = a.scope.env.params, signature.Result, signature.Throws
		a.addParameters(f, signature)
		f.Body = a.block(a.pos, a.returnOperand(a.pos, result()))
	})
	return f
}

func (a *adaptation) addParameters(f *Function, signature *Callee) {
	a.receiver, a.args = nil, nil
	for i, p := range signature.Function.Parameters {
		v := &Variable{Name: p.Name, Pos: a.pos, Type: signature.Parameters[i], Mode: p.Mode}
		f.Parameters = append(f.Parameters, v)
		switch x := a.lvalueOf(a.variableLValue(a.pos, v), ""); {
		case p.Name == receiverName:
			if a.receiver = x; p.Mode == In || p.Mode == ConstRef {
				x.readOnly = "the requirement is not [mutating]"
			}
		case x.typ.Kind == slang.Pack:
			a.args = append(a.args, a.packElements(x)...)
		default:
			a.args = append(a.args, x)
		}
	}
}

func (a *adaptation) foundMember() *operand {
	if len(a.found) == 0 {
		return a.fail(a.pos, "%s has no member %q", a.conformance.Type, a.required.entity.name)
	}
	return a.refer(a.pos, a.found, a.receiver)
}

// use does with the member what the requirement stands for.
func (a *adaptation) use() *operand {
	switch e := a.required.entity; {
	case e.name == conversionMethod && e.inLibrary():
		return a.cast(a.pos, a.receiver, a.conformance.Interface.Args[0])
	case e.name == constructorName:
		return a.construct(a.pos, a.conformance.Type, a.args)
	case e.kind == variableEntity:
		return a.foundMember()
	case !e.isAccessor():
		callee := a.foundMember()
		callee.generics = a.generics
		return a.call(a.pos, callee, a.args)
	case e.name == "set":
		last := len(a.args) - 1
		return a.assign(a.pos, a.accessed(a.args[:last]), a.args[last])
	case e.name == "ref":
		return a.addressOf(a.pos, a.accessed(a.args))
	}
	return a.accessed(a.args)
}

// accessed returns the field, property or element that a required accessor is about.
func (a *adaptation) accessed(indices []*operand) *operand {
	switch {
	case a.required.entity.parent.name != syntax.SubscriptName:
		return a.foundMember()
	case a.receiver != nil && isIndexable(a.receiver.typ) && len(indices) == 1:
		return a.index(a.pos, a.receiver, indices)
	}
	return a.subscript(a.pos, a.foundMember(), indices)
}

// returnOperand returns x from a function that the checker makes up.
func (c *checker) returnOperand(pos source.Pos, x *operand) Stmt {
	if result := c.body.function.Result; result != c.u.Void {
		return &Return{statement{pos}, c.coerce(x, result)}
	}
	return &Evaluate{statement{pos}, c.load(x)}
}

// withoutAdapter returns the function that an adapter calls, if it only passes everything on.
func (c *checker) withoutAdapter(d *Conformance, adapter *Function) *Callee {
	own := d.entity.inner.env.terms()
	adapted := c.calleeOf(adapter, own)
	var result Expr
	switch s := adapter.Body.Statements[0].(type) {
	case *Return:
		result = s.Value
	case *Evaluate:
		result = s.Value
	}
	call, ok := result.(*Call)
	if !ok || call.Callee.Witness != nil || call.Callee.Result != adapter.Result || call.Callee.Throws != adapter.Throws ||
		len(adapter.Generics) != len(own) || !slices.Equal(call.Callee.Parameters, adapted.Parameters) || isInstruction(call.Callee.Function) {
		return adapted
	}
	for i, arg := range call.Arguments {
		lvalue := arg.LValue
		if load, ok := arg.Value.(*Load); ok {
			lvalue = load.LValue
		}
		v, ok := lvalue.(*VariableLValue)
		if !ok || v.Variable != adapter.Parameters[i] || v.Variable.Mode != call.Callee.Function.Parameters[i].Mode {
			return adapted
		}
	}
	return call.Callee
}
