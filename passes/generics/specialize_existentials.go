package generics

// This file removes the interface values whose concrete type is known, from variables and from the
// parameters and results of functions. Such a value needs no payload, so its type may contain resources, or wrap
// another type that conforms to the same interface.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxResultDepth bounds the recursion over a chain of calls that each return an interface value.
	maxResultDepth = 32
	// maxMergedValues bounds the search for the types that reach one block parameter.
	maxMergedValues = 64
)

type existentials struct {
	templates map[*ir.Inst]*ir.Inst
	variants  map[variant]*ir.Inst
	// mayUnwrap has the variants in progress. It is false for one that has turned out to be recursive.
	mayUnwrap map[*ir.Inst]bool
	// resultWitnesses has the witness table for each variant that returns a concrete type.
	resultWitnesses map[*ir.Inst]*ir.Inst
	// isVisited has the blocks whose parameters unwrapBlockParams has decided.
	isVisited ir.Table[bool]
}

func newExistentials() existentials {
	return existentials{
		templates: map[*ir.Inst]*ir.Inst{}, variants: map[variant]*ir.Inst{},
		mayUnwrap: map[*ir.Inst]bool{}, resultWitnesses: map[*ir.Inst]*ir.Inst{},
	}
}

// promoteExistentials promotes the variables of interface type, which the promote pass leaves in
// memory inside a generic.
func (s *specializer) promoteExistentials(f *ir.Inst) {
	optimize.PromoteVars(f, slices.DeleteFunc(rewrite.AllVars(f), func(v *ir.Inst) bool {
		declaration := v.Arg(0)
		if declaration.Op == ir.Specialize && declaration.Arg(0).Op == ir.Generic {
			declaration = declaration.Arg(0).Last()
		}
		return declaration.Op != ir.Interface
	}))
}

// unwrapBlockParams gives a concrete type to each block parameter whose arguments all wrap that type.
func (s *specializer) unwrapBlockParams(block *ir.Inst) {
	for n, param := range block.Params() {
		table := s.findSoleWitness(param)
		if table == nil {
			continue
		}
		concrete := s.lookUp(table, ir.ThisKey)
		for _, jump := range block.Jumps() {
			args := jump.JumpArgs()
			if isKnownExistential(args[n]) {
				args[n] = args[n].Arg(0)
			} else { // this is folded when its turn comes
				args[n] = ir.Before(jump).Emit(ir.ExistentialValue, concrete, args[n])
			}
			jump.SetJumpArgs(args...)
		}
		wrapValue(ir.Before(block.BodyStart()), param, table, concrete)
	}
	s.isVisited.Set(block, true)
}

// findSoleWitness returns the witness table of all the interface values that reach param, or nil.
func (s *specializer) findSoleWitness(param *ir.Inst) (table *ir.Inst) {
	values := []*ir.Inst{param}
	for n := 0; n < len(values); n++ {
		var sources []*ir.Inst
		switch value := values[n]; {
		case n > maxMergedValues:
			return nil
		case isKnownExistential(value) && (table == nil || table == value.Arg(1)):
			table = value.Arg(1)
		case value.Op == ir.MakeExistential && value.Arg(1).Op == ir.ExistentialWitness: // after a mutating call
			sources = value.Arg(1).Args()
		case n > 0 && value.Op == ir.Param && s.isVisited.Get(value.Parent()):
			return nil // it stays an interface value, even if a branch to it has since been folded
		case value.Op == ir.Param && value.Parent() != value.Func().First() && value.Type().Width() == 0:
			index := slices.Index(value.Parent().Params(), value)
			sources = rewrite.MapSlice(value.Parent().Jumps(), func(jump *ir.Inst) *ir.Inst { return jump.JumpArg(index) })
		default:
			return nil
		}
		for _, source := range sources {
			if !slices.Contains(values, source) {
				values = append(values, source)
			}
		}
	}
	return table
}

// A variant names a copy of a function that takes a known type where the original takes any
// that conforms to an interface.
type variant struct {
	of *ir.Inst
	// witnesses is a Tuple with a witness table for each such parameter, and void for the others.
	witnesses *ir.Inst
}

// keepTemplate saves f as it is before specialization, if variants of it may be requested later.
func (s *specializer) keepTemplate(f *ir.Inst) {
	if slices.ContainsFunc(f.Type().Args(), func(t *ir.Inst) bool { return s.resolve(t).Op == ir.Interface }) {
		s.templates[f] = rewrite.CloneFunc(f, ir.Mapping{})
	}
}

func isKnownExistential(value *ir.Inst) bool {
	return value.Op == ir.MakeExistential && value.Arg(1).Op == ir.WitnessTable
}

// isDynamicWrapper reports whether value is an interface value of a generic type, such as
// Scaled<T>, whose argument is the concrete type of another interface value.
func isDynamicWrapper(value *ir.Inst) bool {
	return value.Op == ir.MakeExistential && value.Arg(1).Op == ir.Specialize && isDynamic(value.Arg(1))
}

// specializeForExistentials makes a call that wraps a value of a known type in an interface go to
// a variant of the callee that takes the value itself.
func (s *specializer) specializeForExistentials(call *ir.Inst) {
	m, callee, args := s.Module, analysis.Callee(call), call.Args()[1:]
	if n := slices.IndexFunc(args, isDynamicWrapper); n >= 0 {
		s.outline(call, args[n].Arg(1))
		return
	}
	returnsExistential := call.Type().Op == ir.Interface
	if callee == nil || callee.First() == nil || callee.Has(ir.HasRules) || !returnsExistential && !slices.ContainsFunc(args, isKnownExistential) {
		return
	}
	witnesses := slices.Repeat([]*ir.Inst{m.Type(ir.Void)}, len(args))
	for n, arg := range args {
		if isKnownExistential(arg) {
			witnesses[n] = arg.Arg(1)
			call.SetArg(n+1, arg.Arg(0))
		}
	}
	key := variant{callee, m.TupleType(witnesses...)}
	if s.variants[key] == nil {
		s.variants[key] = s.makeVariant(callee, witnesses)
	}
	if call.SetArg(0, s.variants[key]); returnsExistential {
		s.specializeResult(call)
	}
}

// specializeResult specializes the variant that call goes to at once, to learn whether all its
// results have one concrete type. If they do, the caller wraps the result in its place.
func (s *specializer) specializeResult(call *ir.Inst) {
	callee := call.Arg(0)
	if _, isReached := s.reached[callee]; !isReached && len(s.mayUnwrap) < maxResultDepth {
		generation, pos := s.generation, s.pos
		s.reached[callee], s.mayUnwrap[callee] = generation, true
		s.specializeFunc(callee)
		delete(s.mayUnwrap, callee)
		s.generation, s.pos = generation, pos
	} else if s.mayUnwrap[callee] {
		s.mayUnwrap[callee] = false
	}
	if table := s.resultWitnesses[callee]; table != nil {
		wrapValue(rewrite.BuilderAfter(call), call, table, callee.Type().ResultType())
	}
}

// wrapValue changes the type of value from an interface to concrete, and wraps it for its users.
func wrapValue(b *ir.Builder, value, table, concrete *ir.Inst) {
	wrapped := b.Emit(ir.MakeExistential, value.Type(), table, table)
	value.ReplaceUses(wrapped)
	wrapped.SetArg(0, value)
	value.SetType(concrete)
}

// unwrapResult makes f return a concrete type, if it always wraps the same one.
func (s *specializer) unwrapResult(f *ir.Inst) {
	if !s.mayUnwrap[f] {
		return
	}
	var returns []*ir.Inst
	for block := range f.Children() {
		if exit := block.Last(); exit.Op == ir.Return && exit.Arg(0).Op != ir.Poison {
			if returns = append(returns, exit); !isKnownExistential(exit.Arg(0)) || exit.Arg(0).Arg(1) != returns[0].Arg(0).Arg(1) {
				return
			}
		}
	}
	if len(returns) == 0 {
		return
	}
	table := returns[0].Arg(0).Arg(1)
	concrete := s.lookUp(table, ir.ThisKey)
	for block := range f.Children() {
		if exit := block.Last(); slices.Contains(returns, exit) {
			exit.SetArg(0, exit.Arg(0).Arg(0))
		} else if exit.Op == ir.Return {
			exit.SetArg(0, s.Module.Poison(concrete))
		}
	}
	s.resultWitnesses[f] = table
	f.SetType(s.Module.FuncType(concrete, f.Type().ParamTypes()...))
	s.Remark(f.Pos, "%s always returns %s, so its result needs no dynamic dispatch", f.Name(), rewrite.FormatType(concrete))
}

// linkExistentials links the conformance of each interface value that f still makes. Linking those
// that have been folded away would never end for a type that wraps any conforming type.
func (s *specializer) linkExistentials(f *ir.Inst) {
	for _, inst := range slices.Backward(slices.Collect(f.Insts())) {
		if inst.Op == ir.MakeExistential && !inst.IsUsed() {
			inst.Delete()
		}
	}
	for _, inst := range slices.Collect(f.Insts()) {
		if isKnownExistential(inst) {
			s.addConformance(inst.Arg(1))
		} else if inst.Op == ir.MakeExistential && isDynamic(inst.Arg(1)) {
			s.outline(inst, inst.Arg(1))
		}
	}
}

func (s *specializer) makeVariant(f *ir.Inst, witnesses []*ir.Inst) *ir.Inst {
	s.count++
	defer s.descend(s.generation)()
	template := f
	if s.templates[f] != nil {
		template = s.templates[f]
	}
	made := rewrite.CloneFunc(template, ir.Mapping{})
	s.generations[made] = s.generation
	params := made.First().Params()
	b := ir.Before(made.First().BodyStart())
	for n, param := range params {
		if table := witnesses[n]; table.Op == ir.WitnessTable {
			wrapValue(b, param, table, s.lookUp(table, ir.ThisKey))
			made.SetName(made.Name() + "<" + rewrite.FormatType(param.Type()) + ">")
		}
	}
	made.SetType(b.FuncType(made.Type().ResultType(), rewrite.MapSlice(params, (*ir.Inst).Type)...))
	if made.Name() != f.Name() {
		s.Remark(s.pos, "made %s, which needs no dynamic dispatch on that argument", made.Name())
	}
	return made
}
