// This file rewrites terms: it puts arguments in for parameters, and works out packs.

package slang

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// Rebuild returns t with f applied to each term directly inside it, simplified.
func (u *Universe) Rebuild(t *Term, f func(*Term) *Term) *Term {
	if len(t.Args) == 0 && t.Kind != NoWitness && t.Kind != Constant {
		return t
	}
	changed := false
	apply := func(part *Term) *Term {
		if part == nil {
			return nil
		}
		result := f(part)
		changed = changed || result != part
		return result
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = apply(arg)
	}
	typ, subject := apply(t.Type), apply(t.Subject)
	switch {
	case !changed:
		return t
	case t.Kind == Lookup:
		return u.Lookup(args[0], t.Name, typ, subject)
	case t.Op != ir.Invalid:
		return u.Operate(t.Op, typ, args...)
	case t.Kind == Element:
		return u.Element(args[0], args[1])
	case t.Kind == Expand:
		return u.Expand(args[0], args[1])
	}
	return u.intern(Term{Kind: t.Kind, Decl: t.Decl, Name: t.Name, Args: args, Bits: t.Bits, Type: typ, Subject: subject})
}

// Substitute replaces each Parameter and Opened witness for which bind returns a term.
func (u *Universe) Substitute(t *Term, bind func(parameter *Term) *Term) *Term {
	if t == nil || !t.open {
		return t
	}
	return (&substitution{Universe: u, bind: bind}).apply(t)
}

type substitution struct {
	*Universe
	bind  func(*Term) *Term
	index *Term           // what Index stands for, if anything
	done  map[*Term]*Term // for deep terms alone, whose parts may be shared many times over
}

const shallow = 4

func (s *substitution) apply(t *Term) *Term {
	switch {
	case !t.open:
		return t
	case t.Kind == Parameter || t.Kind == Opened:
		if bound := s.bind(t); bound != nil {
			return bound
		}
		return t
	case t.Kind == Index && s.index != nil:
		return s.index
	case t.Kind == Expand:
		inner := substitution{Universe: s.Universe, bind: s.bind}
		return s.Expand(s.apply(t.Args[0]), inner.apply(t.Args[1]))
	case t.depth <= shallow:
		return s.Rebuild(t, s.apply)
	}
	if s.done == nil {
		s.done = map[*Term]*Term{}
	}
	if s.done[t] == nil {
		s.done[t] = s.Rebuild(t, s.apply)
	}
	return s.done[t]
}

// Erase returns t without what does not count when two types are compared: which of several
// witnesses proves a conformance, and the integer types of constants.
func (u *Universe) Erase(t *Term) *Term {
	if t.erased != nil {
		return t.erased
	}
	switch {
	case t.Kind == Opened:
		t.erased = t
	case t.IsWitness():
		t.erased = u.Declared(NoWitness, nil, nil, u.Erase(t.Type), u.Erase(u.SubjectOf(t)))
	case t.Kind == Operation && t.Op == ir.Convert:
		t.erased = u.Erase(t.Args[0])
	case t.Op.IsOneOf(ir.Add, ir.Sub, ir.Mul, ir.Neg):
		t.erased = u.polynomialOf(t).term(u)
	case t.Kind == Constant && t.Type.Kind == Scalar && t.Type.Atomic.IsInteger():
		t.erased = u.Constant(u.Int, t.Bits)
	default:
		t.erased = u.Rebuild(t, u.Erase)
	}
	return t.erased
}

// Parameter returns the term of a generic parameter; t and subject are as Term describes.
func (u *Universe) Parameter(decl Decl, t, subject *Term, isPack bool) *Term {
	parameter := Term{Kind: Parameter, Decl: decl, Type: t, Subject: subject}
	if isPack {
		parameter.Bits = 1
	}
	return u.intern(parameter)
}

// IsPack reports whether t stands for any number of types, constants or witnesses.
func (t *Term) IsPack() bool {
	return t.Kind == Pack || t.Kind == Expand || t.Kind == Parameter && t.Bits == 1 || t.Kind == Operation && t.Type == nil
}

// Count returns the number of elements in a pack, as an int.
func (u *Universe) Count(pack *Term) *Term {
	switch {
	case pack.Kind == Pack:
		return u.IntConstant(len(pack.Args))
	case pack.Kind == Expand:
		return pack.Args[0]
	case pack.IsWitness():
		return u.Count(pack.Subject)
	case pack.Op == ir.Slice:
		return u.Operate(ir.Sub, u.Int, pack.Args[2], pack.Args[1])
	case pack.Op == ir.Concat:
		sum := u.IntConstant(0)
		for _, part := range pack.Args {
			sum = u.Operate(ir.Add, u.Int, sum, u.Count(part))
		}
		return sum
	}
	return u.intern(Term{Kind: Operation, Op: ir.CountOf, Type: u.Int, Args: []*Term{pack}})
}

// Element returns one element of a pack.
func (u *Universe) Element(pack, index *Term) *Term {
	i, known := index.Int()
	switch {
	case pack.Kind == Pack && known && 0 <= i && i < len(pack.Args):
		return pack.Args[i]
	case pack.Kind == Expand:
		return u.at(pack.Args[1], index)
	case pack.Kind == Operation && pack.Op == ir.Slice:
		return u.Element(pack.Args[0], u.Operate(ir.Add, u.Int, index, pack.Args[1]))
	}
	element := Term{Kind: Element, Args: []*Term{pack, index}, Type: pack.Type}
	if pack.Subject != nil {
		element.Subject = u.Element(pack.Subject, index)
	} else if pack.Kind == Pack && len(pack.Args) > 0 && pack.Args[0].IsWitness() {
		subjects := make([]*Term, len(pack.Args))
		for i, witness := range pack.Args {
			subjects[i] = u.SubjectOf(witness)
		}
		element.Type, element.Subject = pack.Args[0].Type, u.Element(u.Make(Pack, subjects...), index)
	} else if pack.Kind == Pack && len(pack.Args) > 0 && pack.Args[0].IsValue() {
		element.Type = pack.Args[0].Type
	}
	return u.intern(element)
}

func (u *Universe) at(pattern, index *Term) *Term {
	return (&substitution{Universe: u, bind: func(*Term) *Term { return nil }, index: index}).apply(pattern)
}

// Expand returns the pack of a pattern with each Index below count.
func (u *Universe) Expand(count, pattern *Term) *Term {
	if n, known := count.Int(); known {
		elements := make([]*Term, max(0, n))
		for i := range elements {
			elements[i] = u.at(pattern, u.IntConstant(i))
		}
		return u.Make(Pack, elements...)
	}
	if pattern.Kind == Element && pattern.Args[1] == u.Index && u.Count(pattern.Args[0]) == count {
		return pattern.Args[0]
	}
	return u.Make(Expand, count, pattern)
}

// Concat returns one pack of all the parts, each of which is a pack or an element.
func (u *Universe) Concat(parts ...*Term) *Term {
	var packs, run []*Term
	for _, part := range parts {
		switch {
		case !part.IsPack():
			run = append(run, part)
		case part.Kind == Pack:
			run = append(run, part.Args...)
		case len(run) > 0:
			packs, run = append(packs, u.Make(Pack, run...), part), nil
		default:
			packs = append(packs, part)
		}
	}
	if len(run) > 0 || len(packs) == 0 {
		packs = append(packs, u.Make(Pack, run...))
	}
	if len(packs) == 1 {
		return packs[0]
	}
	return u.intern(Term{Kind: Operation, Op: ir.Concat, Args: packs})
}

// slice returns the elements of a pack from start up to end, or as many of those as there are.
func (u *Universe) slice(pack, start, end *Term) *Term {
	if pack.Kind == Pack && start.Kind == Constant && end.Kind == Constant {
		to := max(0, min(int(end.Bits), len(pack.Args)))
		return u.Make(Pack, slices.Clone(pack.Args[min(int(start.Bits), to):to])...)
	}
	return u.intern(Term{Kind: Operation, Op: ir.Slice, Args: []*Term{pack, start, end}})
}
