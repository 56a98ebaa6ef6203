// This file works out what constraints say about a type: what it conforms to, and what it equals.

package check

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// The facts about a type are those that follow from the constraints in force.
type facts struct {
	witnesses []*slang.Term // those of base interfaces too
	equal     *slang.Term   // what the type is rewritten to, if anything
}

var noFacts facts

func (c *checker) factsAbout(t *slang.Type) *facts {
	if !t.IsOpen() {
		return &noFacts
	}
	env := c.scope.env
	if known := env.facts[t]; known != nil {
		return known
	}
	before, f := c.provisionalResults, &facts{}
	for g := env; g != nil; g = g.outer {
		if g.pending != nil {
			c.resolveConstraints(g, rootParameterName(t))
			c.provisionalResults++
		}
		for _, k := range g.constraints {
			c.consider(f, t, k)
		}
	}
	c.addAssociatedFacts(f, t)
	c.addBranchFacts(f, t)
	if before == c.provisionalResults {
		if env.facts == nil {
			env.facts = map[*slang.Term]*facts{}
		}
		env.facts[t] = f
	}
	return f
}

func rootParameterName(t *slang.Term) string {
	switch {
	case t.Kind == slang.Parameter:
		return t.Decl.(*GenericParameter).Name
	case t.Kind == slang.Element:
		return rootParameterName(t.Args[0])
	case t.Kind == slang.Lookup && t.Args[0].Subject != nil:
		return rootParameterName(t.Args[0].Subject)
	}
	return "?"
}

// addAssociatedFacts adds what interfaces require of an associated type such as T.A.B: those that
// T.A conforms to, and those that T does.
func (c *checker) addAssociatedFacts(f *facts, t *slang.Type) {
	for inner := t; inner.Kind == slang.Lookup && !inner.IsWitness(); inner = c.u.SubjectOf(inner.Args[0]) {
		witness := inner.Args[0]
		if witness.Kind == slang.Opened && inner.Name == slang.ThisName {
			if inner == t {
				c.addWitnesses(f, witness)
			}
			return
		}
		for _, w := range append([]*slang.Term{witness}, c.factsAbout(c.u.SubjectOf(witness)).witnesses...) {
			for _, k := range c.requiredBy(w, "") {
				c.consider(f, t, k)
			}
		}
	}
}

// consider adds what a constraint says about t, if anything.
func (c *checker) consider(f *facts, t *slang.Type, k constraint) {
	erased, subject := c.u.Erase(t), c.u.Erase(k.subject)
	isElement := t.Kind == slang.Element && subject == erased.Args[0]
	switch {
	case k.kind == syntax.Conforms && subject == erased:
		c.addWitnesses(f, k.witness)
	case k.kind == syntax.Conforms && isElement:
		c.addWitnesses(f, c.u.Element(k.witness, t.Args[1]))
	case k.kind != syntax.Equals || f.equal != nil:
	case isElement && k.bound.IsPack():
		f.equal = c.u.Element(k.bound, t.Args[1])
	case isElement, subject == erased && t.IsPack() == k.bound.IsPack() && erased != c.u.Erase(k.bound):
		f.equal = k.bound
	}
}

// addWitnesses adds a witness, and those that it has for its interface's bases.
func (c *checker) addWitnesses(f *facts, w *slang.Term) {
	if !w.IsWitness() || w.IsPack() {
		return
	}
	for _, old := range f.witnesses {
		if c.u.Erase(old.Type) == c.u.Erase(w.Type) {
			return
		}
	}
	f.witnesses = append(f.witnesses, w)
	for _, k := range c.requiredBy(w, "This") {
		c.addWitnesses(f, k.witness)
	}
}

// selfArguments returns the outer arguments of a member of an interface, seen through a witness.
func (c *checker) selfArguments(w *slang.Term) []*slang.Term {
	return append(slices.Clip(w.Type.Args), c.u.SubjectOf(w), w)
}

// requiredBy returns the constraints that a witness proves: its bases for "This", and all for "".
func (c *checker) requiredBy(w *slang.Term, name string) []constraint {
	if !w.IsWitness() {
		return nil
	}
	e := entityOf(w.Type)
	g := e.aggregate.required
	c.resolveConstraints(g, name)
	var list []constraint
	for _, k := range g.constraints {
		if name == "" || k.kind == syntax.Conforms && k.subject == g.self.Subject {
			params, args := e.memberScope.env.params, c.selfArguments(w)
			k.subject, k.bound = c.substitute(k.subject, params, args), c.substitute(k.bound, params, args)
			k.witness = c.substitute(k.witness, params, args)
			list = append(list, k)
		}
	}
	return list
}

// normal returns a type with each part that a constraint makes equal to another replaced by that.
func (c *checker) normal(t *slang.Type) *slang.Type {
	if !t.IsOpen() {
		return t
	}
	if t.IsWitness() {
		return c.normalWitness(t)
	}
	env := c.scope.env
	if known := env.normalForms[t]; known != nil {
		return known
	}
	if c.depth >= maxDependencyDepth {
		return t
	}
	c.depth++
	before, result := c.provisionalResults, t
	if !isAbstract(t) {
		result = c.u.Rebuild(t, c.normal)
	} else if equal := c.factsAbout(t).equal; equal != nil {
		result = c.normal(equal)
	} else if t.Kind == slang.Lookup {
		result = c.normalLookup(t)
	}
	c.depth--
	if before == c.provisionalResults {
		if env.normalForms == nil {
			env.normalForms = map[*slang.Term]*slang.Term{}
		}
		env.normalForms[t] = result
	}
	return result
}

// normalWitness returns the witness of U for that of an associated type that is rewritten to U.
func (c *checker) normalWitness(w *slang.Term) *slang.Term {
	if w.Kind == slang.Lookup && w.Subject != nil && w.Subject.Kind == slang.Lookup {
		if subject := c.normal(w.Subject); subject != w.Subject {
			return cmp.Or(c.conform(subject, w.Type), w)
		}
	}
	return w
}

// normalLookup returns U.A for T.A, where T is rewritten to U.
func (c *checker) normalLookup(t *slang.Term) *slang.Term {
	witness := t.Args[0]
	if witness.Subject == nil || c.normal(witness.Subject) == witness.Subject {
		return t
	}
	if other := c.conform(c.normal(witness.Subject), witness.Type); other != nil && other != witness {
		return c.normal(c.u.Lookup(other, t.Name, t.Type, t.Subject))
	}
	return t
}

// same reports whether two terms are equal, given the constraints in force.
func (c *checker) same(a, b *slang.Term) bool {
	return a == b || c.u.Erase(c.normal(a)) == c.u.Erase(c.normal(b))
}

// abstractWitnesses returns what constraints say that t, or anything rewritten to t, conforms to.
func (c *checker) abstractWitnesses(t *slang.Type) []*slang.Term {
	witnesses := c.factsAbout(t).witnesses
	for g := c.scope.env; g != nil && isAbstract(t); g = g.outer {
		for _, k := range g.constraints {
			if k.kind == syntax.Equals && k.bound == t {
				witnesses = slices.Concat(witnesses, c.factsAbout(k.subject).witnesses)
			}
		}
	}
	return witnesses
}

// assumes reports whether any constraint in force satisfies match.
func (c *checker) assumes(match func(constraint) bool) bool {
	for g := c.scope.env; g != nil; g = g.outer {
		if slices.ContainsFunc(g.constraints, match) {
			return true
		}
	}
	return false
}
