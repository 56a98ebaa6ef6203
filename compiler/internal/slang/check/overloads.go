// This file chooses among the functions or subscripts that share a name.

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

// A candidate is one overload, matched against the arguments of a call.
type candidate struct {
	reference
	generics []*slang.Term
	// operands and arguments have one entry for each parameter, up to the first that is left out.
	operands  []*operand
	arguments []Argument
	cost      int

	problem    string     // why it does not fit, if it does not
	problemPos source.Pos // of the mismatched argument, if it is one
}

// resolve returns the best overload, or reports why there is none and returns nil.
func (c *checker) resolve(pos source.Pos, overloads *operand, args []*operand) *candidate {
	best, rejected := c.bestOf(overloads.references, overloads.generics, args)
	name := overloads.name
	if name == syntax.SubscriptName {
		name = "[]"
	}
	switch {
	case len(best) == 1:
		if c.checkAccess(pos, best[0].entity) {
			return best[0]
		}
	case len(best) > 1:
		c.errorf(pos, "this call of %q with (%s) is ambiguous", name, describeAll(args))
		for _, k := range best {
			c.notef(k.entity.pos, "a candidate is %s", c.describe(k.reference))
		}
	case slices.ContainsFunc(rejected, func(k *candidate) bool { return k.problem == "" }):
		for _, k := range rejected {
			c.isHeaderSupported(k.entity)
		}
	case len(rejected) == 1:
		k := rejected[0]
		c.errorf(cmp.Or(k.problemPos, pos), "%q cannot be called with (%s): %s", name, describeAll(args), k.problem)
		c.notef(k.entity.pos, "it is declared as %s", c.describe(k.reference))
	default:
		c.errorf(pos, "no overload of %q takes (%s)", name, describeAll(args))
		c.noteRejected(pos, rejected)
	}
	return nil
}

func (c *checker) noteRejected(pos source.Pos, rejected []*candidate) {
	const enough = 8
	for _, k := range rejected[:min(len(rejected), enough)] {
		if at := k.entity.pos; k.problem != "" && at.InLibrary() {
			c.notef(pos, "not %s: %s", c.describe(k.reference), k.problem)
		} else if k.problem != "" {
			c.notef(at, "not %s: %s", c.describe(k.reference), k.problem)
		}
	}
}

// bestOf returns the overloads that fit and that no other beats, and those that do not fit. One
// of the latter has no problem if its declaration has an error.
func (c *checker) bestOf(overloads []reference, generics []*slang.Term, args []*operand) (best, rejected []*candidate) {
	for _, r := range overloads {
		k, fits := c.match(r, generics, args)
		if !fits {
			rejected = append(rejected, k)
			continue
		}
		isBeaten := false
		best = slices.DeleteFunc(best, func(other *candidate) bool {
			order := c.compare(k, other)
			isBeaten = isBeaten || order > 0
			return order < 0
		})
		if !isBeaten {
			best = append(best, k)
		}
	}
	return best, rejected
}

// match works out how an overload would take some arguments, and reports whether it can.
func (c *checker) match(r reference, written []*slang.Term, args []*operand) (*candidate, bool) {
	e := r.entity
	k := &candidate{reference: r, generics: r.outer}
	if !c.header(e) || c.causes[&e.header] != nil && slices.ContainsFunc(e.parameters, func(p *parameter) bool { return p.variable.Type == c.u.Invalid }) {
		return k, false
	}
	if k.operands = c.distribute(r, args); k.operands == nil {
		k.problem = arity(e)
		return k, false
	}
	if g := e.ownGenerics(); g != nil {
		k.problem = c.inferFromArguments(k, g, written)
	} else if len(written) > 0 {
		k.problem = "it is not generic"
	}
	for i := 0; i < len(k.operands) && k.problem == ""; i++ {
		p, x := e.parameters[i].variable, k.operands[i]
		t := c.substitute(p.Type, e.inner.env.params, k.generics)
		arg, cost, ok := c.pass(x, t, p.Mode)
		if !ok {
			k.problem, k.problemPos = fmt.Sprintf("the parameter %q expects %s, found %s", p.Name, t, x), x.pos
		}
		k.arguments, k.cost = append(k.arguments, arg), k.cost+cost
	}
	return k, k.problem == ""
}

func requiredCount(e *entity) int {
	n := len(e.parameters)
	for n > 0 && e.parameters[n-1].initial != nil {
		n--
	}
	return n
}

func arity(e *entity) string {
	switch least, most := requiredCount(e), len(e.parameters); {
	case slices.ContainsFunc(e.parameters, func(p *parameter) bool { return p.variable.Type.IsPack() }):
		return "that is the wrong number of arguments"
	case least < most:
		return fmt.Sprintf("it takes from %d to %d arguments", least, most)
	case most == 1:
		return "it takes 1 argument"
	default:
		return fmt.Sprintf("it takes %d arguments", most)
	}
}

// distribute returns the argument for each parameter, or nil if there are too few or too many.
// Packs of unknown length share equally what the other parameters leave.
func (c *checker) distribute(r reference, args []*operand) []*operand {
	const shared = -1
	params := r.entity.parameters
	counts, remaining, packs := make([]int, len(params)), len(args), 0
	for i, p := range params {
		counts[i] = 1
		if p.variable.Type.IsPack() {
			if t := c.seenFrom(r, p.variable.Type); t.Kind == slang.Pack {
				counts[i] = len(t.Args)
			} else {
				counts[i], packs = shared, packs+1
				continue
			}
		}
		remaining -= counts[i]
	}
	operands := make([]*operand, 0, len(params))
	for i, p := range params {
		n := counts[i]
		if n == shared {
			n = max(0, remaining) / packs
		}
		if n > len(args) {
			break
		}
		if p.variable.Type.IsPack() {
			operands = append(operands, c.spread(r.entity.pos, args[:n]))
		} else {
			operands = append(operands, args[0])
		}
		args = args[n:]
	}
	if len(args) > 0 || len(operands) < requiredCount(r.entity) {
		return nil
	}
	return operands
}

func (c *checker) inferFromArguments(k *candidate, g *generics, written []*slang.Term) string {
	s := c.newInference(g, k.outer)
	if problem := s.setExplicitArguments(written); problem != "" {
		return problem
	}
	for i, x := range k.operands {
		p := k.entity.parameters[i].variable
		if x.kind == overloadsOperand {
			x = cmp.Or(c.functionValue(x), x)
		}
		if s.isConstrained(p.Type) {
			x = c.openAll(s.unwrappedUnlessConforms(x, p.Type))
		} else if p.Type.Decl != x.typ.Decl && p.Type.Kind != slang.Parameter {
			x = c.unwrapped(x)
		}
		k.operands[i] = x
		if x.isValue() && p.Mode == In {
			s.unify(p.Type, x.typ, joinable)
		} else if x.isValue() {
			s.unify(p.Type, x.typ, exact)
		} else if x.kind == listOperand && len(x.elements) > 0 && p.Type.Kind == slang.Array && x.elements[0].isValue() {
			s.unify(p.Type, c.u.Make(slang.Array, x.elements[0].typ, c.u.IntConstant(len(x.elements))), joinable)
		}
	}
	k.generics = s.args
	return s.solve()
}

// isConstrained reports whether t is a parameter that is to be inferred, and must conform to something.
func (s *inference) isConstrained(t *slang.Type) bool {
	i := s.slotOf(t)
	return i >= 0 && s.priority[i] != explicit && slices.ContainsFunc(s.g.constraints, func(k constraint) bool {
		return k.kind == syntax.Conforms && k.subject == t
	})
}

// unwrappedUnlessConforms returns what a constant buffer holds, unless the buffer itself will do for
// the parameter t.
func (s *inference) unwrappedUnlessConforms(x *operand, t *slang.Type) *operand {
	inner := s.unwrap(x)
	if inner != nil && slices.ContainsFunc(s.g.constraints, func(k constraint) bool {
		return k.kind == syntax.Conforms && k.subject == t && (k.bound.IsOpen() || s.conform(x.typ, k.bound) == nil)
	}) {
		return inner
	}
	return x
}

// pass returns x as the argument for a parameter, and what that costs. It does not check that a
// lvalue can be assigned, which is no reason to choose another overload.
func (c *checker) pass(x *operand, t *slang.Type, mode Mode) (Argument, int, bool) {
	if mode == In {
		e, cost := c.convert(x, t)
		return Argument{Value: e}, cost, e != nil && cost < costExplicit
	}
	if x.kind == spreadOperand {
		p := &PackLValue{lvalue: lvalueAt(x.pos, t)}
		for _, element := range x.elements {
			if !element.isValue() {
				return Argument{}, 0, false
			}
			p.Elements = append(p.Elements, c.asLValue(element))
		}
		return Argument{LValue: p}, 0, c.same(x.typ, t)
	}
	if p, ok := x.lvalue.(*AccessorLValue); ok && mode == Ref && p.findRef != nil {
		x = c.lvalueOf(&AccessorLValue{lvalue: p.lvalue, Receiver: p.Receiver, Indices: p.Indices, Ref: p.findRef()}, x.readOnly)
	}
	if x.isValue() {
		if base, steps := c.upcast(x, t); base != nil && base.kind == lvalueOperand {
			return Argument{LValue: base.lvalue}, steps * costToBase, true
		}
		if x.kind == lvalueOperand && mode != ConstRef && mode != Ref && c.isScalar(t.Component()) && c.isScalar(x.typ.Component()) &&
			c.same(c.u.WithComponent(x.typ, t.Component()), t) && (mode == Out || !t.Component().Atomic.IsFloat() && !x.typ.Component().Atomic.IsFloat()) {
			return Argument{LValue: &ConvertedLValue{lvalueAt(x.pos, t), x.lvalue}}, costConvertedLValue, true
		}
	}
	e, cost := c.convert(x, t)
	if e == nil || cost >= costExplicit || x.kind == lvalueOperand && mode != ConstRef {
		return Argument{}, 0, false
	}
	return Argument{LValue: c.asLValue(c.valueOf(e))}, cost, true
}

// compare is negative if a is the better of two overloads that fit, and positive if b is.
func (c *checker) compare(a, b *candidate) int {
	flag := func(b bool) int {
		if b {
			return 1
		}
		return 0
	}
	isGeneric := func(k *candidate) int { return flag(k.entity.ownGenerics() != nil) }
	countOmitted := func(k *candidate) int { return len(k.entity.parameters) - len(k.operands) }
	if order := cmp.Or(
		flag(!c.canAccess(a.entity))-flag(!c.canAccess(b.entity)),
		a.cost-b.cost,
		getIntegerArgument(b.entity, "OverloadRank", 0)-getIntegerArgument(a.entity, "OverloadRank", 0),
		flag(a.entity.inLibrary())-flag(b.entity.inLibrary()),
		a.distance/baseDistance-b.distance/baseDistance,
		isGeneric(a)-isGeneric(b),
		countOmitted(a)-countOmitted(b),
	); order != 0 {
		return order
	}
	if isGeneric(a) == 1 {
		if order := flag(c.accepts(a, b)) - flag(c.accepts(b, a)); order != 0 {
			return order
		}
	}
	if order := a.distance - b.distance; order != 0 {
		return order
	}
	if x, y := a.entity.owner(), b.entity.owner(); x != y && x != nil && y != nil && x.kind == extensionEntity && y.kind == extensionEntity {
		if order := flag(c.covers(x, y)) - flag(c.covers(y, x)); order != 0 {
			return order
		}
	}
	if a.entity.inLibrary() || a.entity.inInterface() && a.entity.owner() != b.entity.owner() || c.implementation(a.entity) == c.implementation(b.entity) ||
		!hasBody(a.entity) && c.sameSignature(a.entity, b.entity) {
		return 1 // as good as the same function: the earlier stays
	}
	return 0
}

// getIntegerArgument returns the argument of a function's attribute, or fallback if it has none.
func getIntegerArgument(e *entity, attribute string, fallback int) int {
	if e.function != nil {
		if a := e.function.Attribute(attribute); a != nil && len(a.Arguments) == 1 {
			if term, ok := a.Arguments[0].(*slang.Term); ok {
				return int(term.Bits)
			}
		}
	}
	return fallback
}

// accepts reports whether a generic overload takes whatever another does, and so is no more specific.
func (c *checker) accepts(general, specific *candidate) (result bool) {
	c.within(context{scope: specific.entity.inner, failed: new(bool)}, func() {
		var samples []*operand
		for _, p := range specific.entity.parameters[:len(specific.operands)] {
			samples = append(samples, c.lvalueOf(c.asLValue(c.valueOf(&Zero{valueAt(p.variable.Pos, c.seenFrom(specific.reference, p.variable.Type))})), ""))
		}
		k, fits := c.match(general.reference, nil, samples)
		if g := specific.entity.ownGenerics(); !fits {
			k, fits = c.match(general.reference, g.writtenIn(g.terms()), samples)
		}
		result = fits && k.cost == 0
	})
	return result
}

// covers reports whether an extension applies to whatever another does.
func (c *checker) covers(general, specific *entity) (result bool) {
	c.within(context{scope: specific.inner}, func() { _, result = c.applyExtension(general, specific.typ) })
	return result
}

// describe formats a function's signature, or another member's name.
func (c *checker) describe(r reference) string {
	e := r.entity
	if e.isAccessor() {
		return fmt.Sprintf("the %q of %s", e.name, c.describe(reference{entity: e.parent, outer: r.outer}))
	}
	if !e.overloads() {
		return fmt.Sprintf("%s %s", c.seenFrom(r, e.typ), e.name)
	}
	var words []string
	for _, p := range e.parameters {
		words = append(words, modeWords[p.variable.Mode]+c.seenFrom(r, p.variable.Type).String())
	}
	name := e.name
	if g := e.ownGenerics(); g != nil && len(g.written) > 0 {
		name += "<" + slang.Join(g.writtenIn(g.terms())) + ">"
	}
	text := name + "(" + strings.Join(words, ", ") + ")"
	switch {
	case e.kind == propertyEntity || e.name == constructorName:
		return text
	case e.isStatic && e.owner() != nil:
		return fmt.Sprintf("static %s %s", c.seenFrom(r, e.function.Result), text)
	}
	return fmt.Sprintf("%s %s", c.seenFrom(r, e.function.Result), text)
}
