// This file learns the arguments of a generic from those that are written, and from the types of
// values. solve.go finds the rest.

package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/slang"
)

// A priority ranks the sources from which a generic argument is inferred.
type priority uint8

const (
	unknown  priority = iota
	guessed           // anything else replaces it
	joinable          // it gives way to a type that it converts to
	exact
	explicit
)

// An inference is the arguments of one use of a generic, as far as they are known.
type inference struct {
	*checker
	g        *generics
	args     []*slang.Term // for all of g's parameters; nil where unknown
	priority []priority
	found    int // how many are known
	// elements has, while one element of an expansion is matched, that element of each pack.
	elements map[int]*slang.Term
}

func (c *checker) newInference(g *generics, outer []*slang.Term) *inference {
	s := &inference{checker: c, g: g, args: make([]*slang.Term, len(g.params)), priority: make([]priority, len(g.params))}
	copy(s.args[:g.first], outer)
	return s
}

// slotOf returns the index of t if it is one of the parameters being inferred, and otherwise -1.
func (s *inference) slotOf(t *slang.Term) int {
	if p, ok := t.Decl.(*GenericParameter); ok && s.g.first <= p.index && p.index < len(s.args) && s.g.params[p.index] == p {
		return p.index
	}
	return -1
}

func (s *inference) applyArguments(t *slang.Term) *slang.Term {
	return s.substitute(t, s.g.params, s.args)
}

func (s *inference) isKnown(t *slang.Term) bool {
	return !t.IsOpen() || !t.Mentions(func(part *slang.Term) bool {
		i := s.slotOf(part)
		return i >= 0 && s.args[i] == nil
	})
}

func (s *inference) set(i int, t *slang.Term, f priority) {
	if s.args[i] == nil {
		s.found++
	}
	s.args[i], s.priority[i] = t, f
}

// setExplicitArguments takes the arguments that are written, and returns what is wrong with them, if anything.
func (s *inference) setExplicitArguments(written []*slang.Term) string {
	params := s.g.params[s.g.first : s.g.first+len(s.g.written)]
	packs := 0
	for _, p := range params {
		if p.IsPack {
			packs++
		}
	}
	if remaining := len(written) - (len(params) - packs); packs > 1 && remaining > 0 && remaining%packs != 0 {
		return fmt.Sprintf("%d arguments cannot be shared equally among %d packs", remaining, packs)
	}
	for i, p := range params {
		if len(written) == 0 {
			break
		}
		n := 1
		if p.IsPack {
			n, packs = max(0, len(written)-(len(params)-i-packs))/packs, packs-1
		}
		parts := slices.Clone(written[:n])
		for j, part := range parts {
			if problem := s.checkKind(p, part); problem != "" {
				return problem
			}
			parts[j] = s.fit(p, part)
		}
		if written = written[n:]; p.IsPack {
			s.set(p.index, s.u.Concat(parts...), explicit)
		} else {
			s.set(p.index, parts[0], explicit)
		}
	}
	if len(written) > 0 {
		return fmt.Sprintf("it takes at most %d", len(params))
	}
	return ""
}

func (s *inference) checkKind(p *GenericParameter, arg *slang.Term) string {
	switch {
	case arg.IsPack() && !p.IsPack:
		return fmt.Sprintf("%s is not a pack", p.Name)
	case arg.IsPack() || arg == s.u.Invalid:
	case !p.Term.IsValue() && arg.IsValue():
		return fmt.Sprintf("%s must be a type, not %s", p.Name, arg)
	case p.Term.IsValue() && (!arg.IsValue() || arg.Type.Atomic.IsFloat() || !s.converts(s.constant(p.Pos, arg), s.applyArguments(p.Term.Type))):
		return fmt.Sprintf("%s must be a constant of type %s, not %s", p.Name, s.applyArguments(p.Term.Type), arg)
	}
	return ""
}

// fit converts a constant to the type of its parameter.
func (s *inference) fit(p *GenericParameter, arg *slang.Term) *slang.Term {
	if !p.Term.IsValue() || !arg.IsValue() || arg.IsPack() {
		return arg
	}
	return s.u.Operate(ir.Convert, s.applyArguments(p.Term.Type), arg)
}

func (s *inference) bind(i int, actual *slang.Term, f priority) {
	p, old := s.g.params[i], s.args[i]
	switch {
	case actual == s.u.Invalid || p.IsPack != actual.IsPack() || !p.IsPack && p.Term.IsValue() != actual.IsValue():
	case f > s.priority[i]:
		s.set(i, s.fit(p, actual), f)
	case f == joinable && s.priority[i] == joinable && !s.same(old, actual):
		sample := func(t *slang.Type) *operand { return s.valueOf(&Zero{valueAt(p.Pos, t)}) }
		s.set(i, cmp.Or(s.commonType(sample(old), sample(actual)), old), joinable)
	}
}

// unify learns what it can from the fact that actual is to be used as pattern. A mismatch is not its
// concern: that shows when the arguments are put in.
func (s *inference) unify(pattern, actual *slang.Term, f priority) {
	if !pattern.IsOpen() || pattern.IsWitness() {
		return
	}
	if i := s.slotOf(pattern); i >= 0 {
		s.bind(i, actual, f)
		return
	}
	switch pattern.Kind {
	case slang.Vector, slang.Matrix:
		s.unifyShaped(pattern, actual, f)
	case slang.Struct, slang.Enum, slang.Interface:
		s.unifyNamed(pattern, actual, f)
	case slang.Element:
		if i := s.slotOf(pattern.Args[0]); i >= 0 && s.elements != nil {
			s.elements[i] = actual
		}
	case slang.Expand:
		s.unifyExpansion(pattern, actual, f)
	case slang.Operation:
		s.unifyOperation(pattern, actual)
	case slang.Pack:
		if actual.Kind == slang.Pack {
			s.unifyAll(pattern.Args, actual.Args, f)
		}
	case slang.Array, slang.OpenArray, slang.Pointer, slang.Tuple:
		if s.unifyUnbounded(pattern, actual); actual.Kind == pattern.Kind {
			s.unifyAll(pattern.Args, actual.Args, exact)
		}
	}
}

func (s *inference) unifyAll(patterns, actuals []*slang.Term, f priority) {
	for i := range min(len(patterns), len(actuals)) {
		s.unify(patterns[i], actuals[i], f)
	}
}

func (s *inference) unifyShaped(pattern, actual *slang.Term, f priority) {
	switch {
	case actual.Kind == pattern.Kind:
		s.unify(pattern.Args[0], actual.Args[0], f)
		for i, length := range actual.Args[1:] {
			if length == s.u.IntConstant(1) && f == joinable {
				s.unify(pattern.Args[i+1], length, guessed)
			} else {
				s.unify(pattern.Args[i+1], length, exact)
			}
		}
	case f == joinable && s.isScalar(actual):
		s.unify(pattern.Args[0], actual, f)
		if pattern.Kind == slang.Vector {
			s.unify(pattern.Args[1], s.u.IntConstant(1), guessed)
		}
	}
}

func (s *inference) unifyNamed(pattern, actual *slang.Term, f priority) {
	for t := actual; t != nil; t = s.baseStruct(t) {
		if t.Decl == pattern.Decl {
			s.unifyAll(pattern.Args, t.Args, exact)
			return
		}
	}
	switch {
	case f != joinable:
	case isOptional(pattern):
		s.unify(pattern.Args[0], actual, f)
	case pattern.Kind == slang.Interface && actual.Kind == slang.Interface:
		for _, base := range s.withBases(actual, actual) {
			if base.Decl == pattern.Decl {
				s.unifyAll(pattern.Args, base.Args, exact)
			}
		}
	case pattern.Kind == slang.Interface:
		s.unifyWithConformance(pattern, actual)
	}
}

// unifyWithConformance learns the arguments of an interface from a type that conforms to it. It
// reports whether the type does.
func (s *inference) unifyWithConformance(iface, t *slang.Type) bool {
	for w := range s.witnesses(t, entityOf(iface)) {
		for i, arg := range iface.Args {
			if arg.Kind == slang.Vector {
				s.unify(arg, w.Type.Args[i], joinable)
			} else {
				s.unify(arg, w.Type.Args[i], exact)
			}
		}
		return true
	}
	return false
}

func (s *inference) unifyExpansion(pattern, actual *slang.Term, f priority) {
	if !actual.IsPack() || s.elements != nil {
		return
	}
	items := actual.Args
	if actual.Kind != slang.Pack {
		items = []*slang.Term{s.u.Element(actual, s.u.Index)}
	}
	packs := make([][]*slang.Term, len(s.args))
	for _, item := range items {
		s.elements = map[int]*slang.Term{}
		s.unify(pattern.Args[1], item, f)
		for i, element := range s.elements {
			packs[i] = append(packs[i], element)
		}
	}
	s.elements = nil
	for i, elements := range packs {
		if len(elements) > 0 && actual.Kind == slang.Pack {
			s.bind(i, s.u.Make(slang.Pack, elements...), exact)
		} else if len(elements) > 0 {
			s.bind(i, s.u.Expand(s.u.Count(actual), elements[0]), exact)
		}
	}
}

// unifyOperation solves for N in a conversion of N, in N+k and in N-k, and splits a joined pack.
func (s *inference) unifyOperation(pattern, actual *slang.Term) {
	x, y := pattern.Args[0], pattern.Args[len(pattern.Args)-1]
	switch {
	case pattern.Op == ir.Concat && actual.Kind == slang.Pack:
		s.unifyParts(pattern.Args, actual.Args)
	case pattern.Op == ir.Concat && actual.Op == ir.Concat:
		s.unifyAll(pattern.Args, actual.Args, exact)
	case !actual.IsValue():
	case pattern.Op == ir.Convert:
		s.unify(x, actual, exact)
	case pattern.Op == ir.Add && y.Kind == slang.Constant:
		s.unify(x, s.u.Operate(ir.Sub, actual.Type, actual, y), guessed)
	case pattern.Op == ir.Sub && y.Kind == slang.Constant:
		s.unify(x, s.u.Operate(ir.Add, actual.Type, actual, y), guessed)
	}
}

// unifyParts matches joined packs. Those of unknown length share equally what the others leave.
func (s *inference) unifyParts(parts, elements []*slang.Term) {
	remaining, open := len(elements), 0
	for _, part := range parts {
		if part.Kind == slang.Pack {
			remaining -= len(part.Args)
		} else {
			open++
		}
	}
	if remaining < 0 {
		return
	}
	for _, part := range parts {
		n := remaining / open
		if part.Kind == slang.Pack {
			n = len(part.Args)
		}
		s.unify(part, s.u.Make(slang.Pack, elements[:n]...), exact)
		elements = elements[n:]
	}
}
