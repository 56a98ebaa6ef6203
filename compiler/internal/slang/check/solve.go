// This file finishes an inference: it finds the arguments that only constraints or defaults tell,
// and the witnesses for the constraints.

package check

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// solveExplicit is solve for a use where only the arguments that are written tell anything.
func (s *inference) solveExplicit(written []*slang.Term) string {
	if problem := s.setExplicitArguments(written); problem != "" {
		return problem
	}
	return s.solve()
}

// solve finds the arguments that are still unknown, and checks the constraints. It returns what is
// wrong, if anything.
func (s *inference) solve() string {
	for i := s.g.first; i < len(s.args); i++ {
		if s.priority[i] == joinable {
			s.promote(i)
		}
	}
	waiting := s.g.constraints
	for {
		before := s.found
		var later []constraint
		for _, k := range waiting {
			isDone, problem := s.apply(k)
			if problem != "" {
				return problem
			}
			if !isDone {
				later = append(later, k)
			}
		}
		if waiting = later; s.found == before && !s.useDefault() {
			break
		}
	}
	if i := slices.Index(s.args, nil); i >= 0 {
		return fmt.Sprintf("cannot infer %s", s.g.params[i].Name)
	}
	return ""
}

// promote changes an inferred number that does not meet its constraints to the nearest that does,
// so that sin(1) is sin(1.0).
func (s *inference) promote(i int) {
	t := s.args[i]
	meets := func(t *slang.Type) bool {
		return !slices.ContainsFunc(s.g.constraints, func(k constraint) bool {
			return k.kind == syntax.Conforms && !k.isOptional && k.subject == s.g.params[i].Term && !k.bound.IsOpen() && s.conform(t, k.bound) == nil
		})
	}
	if t.Kind == slang.Enum && s.isUnscoped(entityOf(t)) && !meets(t) {
		t = t.Decl.(*Enum).Underlying
		s.args[i] = t
	}
	if t.Component().Kind != slang.Scalar || meets(t) {
		return
	}
	best := costNarrow + 1
	for _, other := range []*slang.Type{s.u.Int, s.u.Uint, s.u.Float} {
		if cost := scalarCost(t.Component(), other, nil); cost < best && !t.Component().Atomic.IsFloat() && meets(s.u.WithComponent(t, other)) {
			s.args[i], best = s.u.WithComponent(t, other), cost
		}
	}
}

// useDefault gives the first unknown parameter that has one its default. A pack's is to be empty.
func (s *inference) useDefault() bool {
	for i, e := range s.g.written {
		p, written := s.g.params[s.g.first+i], e.parameters[0]
		switch {
		case s.args[p.index] != nil:
		case p.IsPack:
			s.set(p.index, s.u.Make(slang.Pack), exact)
			return true
		case written.initial != nil && s.once(&written.progress, e.scope, e.pos, func() { written.constant = s.termOf(written.initial) }):
			s.set(p.index, s.fit(p, s.applyArguments(written.constant)), exact)
			return true
		case p.isErased:
			s.set(p.index, s.fit(p, s.u.IntConstant(0)), exact)
			return true
		}
	}
	return false
}

// apply learns from a constraint, and checks it if enough is known.
func (s *inference) apply(k constraint) (isDone bool, problem string) {
	if k.kind == syntax.Equals && !s.isKnown(k.subject) && s.isKnown(k.bound) {
		s.unify(k.subject, s.applyArguments(k.bound), exact)
	}
	if !s.isKnown(k.subject) {
		return false, ""
	}
	subject := s.applyArguments(k.subject)
	if k.bound != nil && !s.isKnown(k.bound) {
		switch {
		case k.kind == syntax.Equals:
			s.unify(k.bound, subject, exact)
		case k.kind == syntax.Conforms && !s.unifyWithConformance(k.bound, subject) && !k.isOptional && !isConversion(k.bound):
			return true, fmt.Sprintf("%s does not conform to %s", subject, k.bound)
		}
		if !s.isKnown(k.bound) {
			return false, ""
		}
	}
	return true, s.check(k, subject, s.applyArguments(k.bound))
}

func (s *inference) check(k constraint, subject, bound *slang.Term) string {
	switch k.kind {
	case syntax.Conforms:
		w := s.conform(subject, bound)
		switch {
		case w != nil:
		case k.isOptional:
			w = s.u.Declared(slang.NoWitness, nil, nil, bound, subject)
		case isConversion(bound):
			return fmt.Sprintf("%s does not convert to %s", subject, bound.Args[0])
		case subject.Kind == slang.Interface:
			return fmt.Sprintf("%s must be one type that conforms to %s, and %s is an interface", k.subject, bound, subject)
		default:
			return fmt.Sprintf("%s does not conform to %s", subject, bound)
		}
		s.set(s.slotOf(k.witness), w, exact)
	case syntax.Equals:
		if subject.IsPack() && !bound.IsPack() {
			bound = s.u.Expand(s.u.Count(subject), bound)
			subject = s.u.Expand(s.u.Count(subject), s.normal(s.u.Element(subject, s.u.Index)))
		}
		if !k.isOptional && !s.same(subject, bound) {
			return fmt.Sprintf("%s must be %s, and is %s", k.subject, bound, subject)
		}
	case syntax.NonEmpty:
		if !s.isNonEmpty(subject) {
			return fmt.Sprintf("%s must not be empty", k.subject)
		}
	case syntax.CountEquals:
		if !s.hasCount(subject, bound) {
			return fmt.Sprintf("%s must have %s elements, and has %s", k.subject, bound, s.u.Count(subject))
		}
	}
	return ""
}
