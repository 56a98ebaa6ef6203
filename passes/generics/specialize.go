package generics

// The specialize pass makes a copy of each generic for each list of arguments that the program
// reaches it with, and replaces each lookup in a known witness table by what it finds. After it
// there are no generics. What is left polymorphic comes only from opening interface values.
//
// This file resolves constant expressions. specialize_body.go works through functions,
// specialize_existentials.go through interface values of known types, and specialize_dynamic.go
// through witnesses that are not known until run time.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/source"
)

const (
	// maxGeneration is how long a chain of specializations may be, each made for the one before.
	maxGeneration = 200
	// maxSpecializations is how many there may be in all.
	maxSpecializations = 50000
	// maxNameLength cuts short the names of deeply nested specializations.
	maxNameLength = 120
)

type specializer struct {
	*rewrite.Context
	resolved, instances map[*ir.Inst]*ir.Inst
	// reached contains the declarations that the program needs, with their generations.
	reached map[*ir.Inst]int
	// generations has that number for each function made, whether or not it is reached.
	generations map[*ir.Inst]int
	generation  int
	count       int
	recordDepth int
	// polymorphic contains the declarations that were specialized for an AnyWitness.
	polymorphic map[*ir.Inst]bool
	pending     []func()
	pos         source.Pos // of what is being resolved

	dynamics
	existentials
}

func Specialize(c *rewrite.Context) {
	s := &specializer{
		Context: c, resolved: map[*ir.Inst]*ir.Inst{}, instances: map[*ir.Inst]*ir.Inst{}, reached: map[*ir.Inst]int{},
		generations: map[*ir.Inst]int{}, polymorphic: map[*ir.Inst]bool{}, dynamics: newDynamics(), existentials: newExistentials(),
	}
	for _, symbol := range slices.Collect(c.Module.Root.Children()) {
		s.pos = symbol.Pos
		switch {
		case symbol.Op == ir.WitnessTable:
			if made := s.resolve(symbol.Type()).Arg(0); symbol.Has(ir.Conformance) || !made.Has(ir.Library) {
				s.addConformance(symbol)
			}
		case rewrite.IsRoot(symbol):
			s.reach(symbol)
		}
	}
	for n := 0; n < len(s.pending) && !s.Failed(); n++ {
		s.pending[n]()
	}
	if !s.Failed() {
		s.dropUnreached()
		checkRecordLimits(c)
	}
}

// reach notes that the program needs a declaration, and resolves what that mentions.
func (s *specializer) reach(symbol *ir.Inst) {
	if _, done := s.reached[symbol]; done || symbol.Parent() != s.Module.Root {
		return
	}
	s.reached[symbol] = s.generation
	switch symbol.Op {
	case ir.Func:
		s.pending = append(s.pending, func() { s.specializeFunc(symbol) })
	case ir.Global:
		s.resolveOperands(symbol)
	case ir.Struct:
		s.resolveMembers(symbol)
	}
}

func (s *specializer) resolveMembers(record *ir.Inst) {
	if s.recordDepth > maxRecordDepth { // a longer chain of structs would overflow a browser's stack
		s.pending = append(s.pending, func() { s.resolveMembers(record) })
		return
	}
	s.recordDepth++
	for member := range record.Children() {
		member.SetArg(1, s.resolve(member.Arg(1)))
	}
	s.recordDepth--
}

func (s *specializer) resolveOperands(inst *ir.Inst) {
	inst.SetType(s.resolve(inst.Type()))
	for n := range inst.NumArgs() {
		inst.SetArg(n, s.resolve(inst.Arg(n)))
		s.reach(inst.Arg(n))
	}
}

// resolve returns x with all done that can be done while compiling. It reaches the types that x
// mentions, but not functions: a call may yet be pointed at a better one.
func (s *specializer) resolve(x *ir.Inst) *ir.Inst {
	switch {
	case x == nil || s.Failed():
		return x
	case x.Op == ir.Struct || x.Op == ir.Interface:
		s.reach(x)
		return x
	case !x.Op.IsInterned() || x.NumArgs() == 0 && (x.Type() == nil || x.Type().Width() > 0):
		return x
	}
	if done := s.resolved[x]; done != nil {
		return done
	}
	var result *ir.Inst
	if x.Op == ir.PackExpand {
		result = s.expandPack(x)
	} else if element := s.selectElement(x); element != nil {
		result = s.resolve(element)
	} else {
		result = s.reduce(x.Rebuild(s.resolve))
	}
	if !x.IsOpen() {
		s.resolved[x] = result
	}
	return result
}

// selectElement returns the operand that a PackElement of a Tuple selects, or nil. The others must not
// be resolved, since a __packBranch relies on that to end a recursion.
func (s *specializer) selectElement(x *ir.Inst) *ir.Inst {
	if x.Op != ir.PackElement || x.Arg(0).Op != ir.Tuple {
		return nil
	}
	if index := s.resolve(x.Arg(1)); index.Op == ir.Const && index.Bits < uint64(x.Arg(0).NumArgs()) {
		return x.Arg(0).Arg(int(index.Bits))
	}
	return nil
}

// reduce takes one step on an expression whose operands are resolved.
func (s *specializer) reduce(x *ir.Inst) *ir.Inst {
	m := s.Module
	if x.IsOpen() || s.Failed() {
		return x
	}
	switch x.Op {
	case ir.Specialize, ir.Lookup:
		switch base := x.Arg(0); {
		case base.Op == ir.Specialize && x.Op == ir.Specialize:
			return s.reduce(m.Compound(ir.Specialize, slices.Concat(base.Args(), x.Args()[1:])...))
		case base.Op == ir.Generic && x.NumArgs()-1 < len(base.GenericParams()):
			return x // a generic method of a generic type, which has its type's arguments so far
		case base.Op == ir.Generic:
			return s.instantiate(x)
		case base.Op == ir.WitnessTable:
			return s.lookUp(base, x.Key())
		case base.Op == ir.AnyWitness || base.Op == ir.Lookup:
			return s.lookUpInAny(x)
		}
		return m.Poison(m.Type(ir.Void)) // in a missing witness, and so in code that cannot run
	case ir.PackElement:
		if pack, index := x.Arg(0), x.Arg(1); pack.Op == ir.Tuple && index.Op == ir.Const && index.Bits < uint64(pack.NumArgs()) {
			return pack.Arg(int(index.Bits))
		}
		s.Diagnostics.Errorf(s.pos, "the pack %s has no element %s", rewrite.FormatType(x.Arg(0)), rewrite.FormatType(x.Arg(1)))
	case ir.ConstExpr:
		return rewrite.EvaluateConstExpr(x, false)
	case ir.ZeroValue:
		return m.ZeroValue(x.Type())
	case ir.Array, ir.Vector, ir.Matrix:
		return s.checkExtents(x)
	}
	return x
}

// checkExtents gives the lengths of a type one form, so that equal types are identical.
func (s *specializer) checkExtents(t *ir.Inst) *ir.Inst {
	args := t.Args()
	for n, extent := range args[1:] {
		switch {
		case extent.Op != ir.Const:
			s.Diagnostics.Errorf(s.pos, "the length of an array or vector cannot depend on the type inside an interface value")
			return t
		case extent.Signed() < 0 || extent.Signed() > rewrite.MaxObjectSize:
			s.Diagnostics.Errorf(s.pos, "an array or vector cannot have the length %d", extent.Signed())
			return t
		}
		args[n+1] = s.Module.Int32(int(extent.Bits))
	}
	return s.Module.Compound(t.Op, args...)
}

func (s *specializer) lookUp(table *ir.Inst, key string) *ir.Inst {
	member := table.FindMember(key)
	if member == nil {
		s.Diagnostics.Errorf(s.pos, "%s has no member %q", table.Name(), key)
		return table
	}
	defer s.descend(s.generation)()
	return s.resolve(member.Arg(1))
}

// descend moves on to the generation after the one given, until the result is called.
func (s *specializer) descend(from int) (restore func()) {
	old := s.generation
	if s.generation = from + 1; s.generation > maxGeneration || s.count > maxSpecializations {
		s.Diagnostics.Errorf(s.pos, "specializing generics here does not end: the limits are %d deep and %d in all", maxGeneration, maxSpecializations)
	}
	return func() { s.generation = old }
}

func (s *specializer) expandPack(x *ir.Inst) *ir.Inst {
	m, count := s.Module, s.resolve(x.Arg(0))
	if count.Op != ir.Const {
		return x
	}
	elements := make([]*ir.Inst, count.Bits)
	for n := range elements {
		elements[n] = s.resolve(withPackIndex(x.Arg(1), m.Int32(n)))
	}
	return m.TupleType(elements...)
}

// withPackIndex puts index in place of each PackIndex that no inner PackExpand binds.
func withPackIndex(pattern, index *ir.Inst) *ir.Inst {
	switch {
	case pattern.Op == ir.PackIndex:
		return index
	case pattern.Op == ir.PackExpand:
		return pattern.Module().Compound(ir.PackExpand, withPackIndex(pattern.Arg(0), index), pattern.Arg(1))
	case !pattern.Op.IsInterned() || !pattern.IsOpen():
		return pattern
	}
	return pattern.Rebuild(func(part *ir.Inst) *ir.Inst { return withPackIndex(part, index) })
}

// instantiate makes the copy of a generic that a Specialize stands for.
func (s *specializer) instantiate(x *ir.Inst) *ir.Inst {
	generic, args := x.Arg(0), x.Args()[1:]
	// A type is the same type however its arguments were shown to conform.
	key := x
	if kind := generic.Last().Op; kind == ir.Struct || kind == ir.Interface {
		key = s.Module.Compound(ir.Specialize, slices.DeleteFunc(x.Args(), isWitness)...)
	}
	if made := s.instances[key]; made != nil {
		return made
	}
	s.count++
	defer s.descend(s.generation)()
	mapping := ir.Mapping{}
	var argumentNames []string
	for n, param := range generic.GenericParams() {
		mapping[param] = args[n]
		if param.Type().Op != ir.WitnessType && !isWitness(args[n]) {
			argumentNames = append(argumentNames, rewrite.FormatType(args[n]))
		}
	}
	made := mapping.Clone(generic.Last())
	made.MoveBefore(generic)
	if made.SetName(generic.Name()); len(argumentNames) > 0 {
		made.SetName(made.Name() + "<" + strings.Join(argumentNames, ", ") + ">")
	}
	if len(made.Name()) > maxNameLength {
		made.SetName(strings.ToValidUTF8(made.Name()[:maxNameLength], "") + "...")
	}
	s.instances[key], s.generations[made] = made, s.generation
	s.polymorphic[made] = slices.ContainsFunc(args, s.isPolymorphic)
	if made.Op != ir.WitnessTable {
		s.Remark(made.Pos, "made %s", made.Name())
	}
	return s.resolve(made)
}

// isWitness reports whether x is a witness table, or a pack of them.
func isWitness(x *ir.Inst) bool {
	return x.Op == ir.WitnessTable || x.Op == ir.Tuple && x.NumArgs() > 0 && isWitness(x.Arg(0))
}

func (s *specializer) isPolymorphic(x *ir.Inst) bool {
	return x.Op == ir.AnyWitness || s.polymorphic[x] || x.Op.IsInterned() && slices.ContainsFunc(x.Args(), s.isPolymorphic)
}

// dropUnreached deletes the generics, and all else that turned out not to be needed.
func (s *specializer) dropUnreached() {
	for symbol := range s.Module.Root.Children() {
		if _, ok := s.reached[symbol]; !ok {
			symbol.Delete()
			continue
		}
		if symbol.Op == ir.WitnessTable || symbol.Op == ir.Interface {
			for member := range symbol.Children() {
				if !s.needed[member] {
					member.Delete()
				}
			}
		}
	}
}
