package generics

// This file specializes for witnesses that come out of interface values at run time.
//
// Whatever an instruction does with such a witness, it does one of a known list of things: one for
// each type that conforms. So the instruction becomes a new requirement of the interface, which
// each conformance satisfies with its own specialization, and is replaced by a call of that. Types
// that mention the witness are left saying only that they belong to some conformance.

import (
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type dynamics struct {
	// tables and requirements list, for each interface, the conformances that its values may contain
	// and what is required of them at run time.
	tables       map[*ir.Inst][]*ir.Inst
	requirements map[*ir.Inst][]requirement
	needed       map[*ir.Inst]bool // the members of tables that satisfy those
}

type requirement struct {
	key string
	// meaning is an expression in which the AnyWitness of the interface stands for the conformance.
	meaning *ir.Inst
}

func newDynamics() dynamics {
	return dynamics{
		tables: map[*ir.Inst][]*ir.Inst{}, requirements: map[*ir.Inst][]requirement{}, needed: map[*ir.Inst]bool{},
	}
}

// addConformance notes that a value of table's interface may contain table's type.
func (s *specializer) addConformance(table *ir.Inst) {
	table.SetType(s.resolve(table.Type()))
	of := table.Type().Arg(0)
	if s.Failed() || slices.Contains(s.tables[of], table) {
		return
	}
	s.reached[table] = s.generation
	s.tables[of] = append(s.tables[of], table)
	s.satisfy(table, requirement{ir.ThisKey, s.Module.Lookup(s.Module.Compound(ir.AnyWitness, of), ir.ThisKey)})
	for _, r := range s.requirements[of] {
		s.satisfy(table, r)
	}
}

// require makes sure that each conformance to an interface has an entry for what meaning says,
// and returns its key.
func (s *specializer) require(of, meaning *ir.Inst, hint string) string {
	known := s.requirements[of]
	if n := slices.IndexFunc(known, func(r requirement) bool { return r.meaning == meaning }); n >= 0 {
		return known[n].key
	}
	r := requirement{hint + "#" + strconv.Itoa(len(known)), meaning}
	if meaning.Op == ir.Lookup && meaning.Arg(0).Op == ir.AnyWitness {
		r.key = meaning.Key()
	}
	s.requirements[of] = append(known, r)
	for _, table := range s.tables[of] {
		s.satisfy(table, r)
	}
	return r.key
}

func (s *specializer) satisfy(table *ir.Inst, r requirement) {
	generation, pos := s.generation, s.pos
	s.pending = append(s.pending, func() {
		s.generation, s.pos = generation, pos
		value := s.resolve(substitute(r.meaning, s.Module.Compound(ir.AnyWitness, table.Type().Arg(0)), table))
		member := table.FindMember(r.key)
		if member == nil {
			member = table.AddMember(r.key, value)
		}
		member.SetArg(1, value)
		// A witness is only a step on the way to a type or a function, which gets its own entry.
		if s.needed[member] = value.Op != ir.WitnessTable && value.Op != ir.Generic && value.Op != ir.Specialize; s.needed[member] {
			s.reach(value)
		}
	})
}

// substitute returns the expression x with to in place of from.
func substitute(x, from, to *ir.Inst) *ir.Inst {
	switch {
	case x == from:
		return to
	case !x.Op.IsInterned() || x.NumArgs() == 0:
		return x
	}
	return x.Rebuild(func(part *ir.Inst) *ir.Inst { return substitute(part, from, to) })
}

// lookUpInAny gives a chain of lookups that starts from an AnyWitness the form of a single one.
func (s *specializer) lookUpInAny(x *ir.Inst) *ir.Inst {
	root := x
	for root.Op != ir.AnyWitness {
		root = root.Arg(0)
	}
	// Requirements are satisfied in the order they were made, so the earlier steps will be there.
	return s.Module.Lookup(root, s.require(root.Arg(0), x, "type"))
}

// dynamicWitnesses appends the run-time witnesses that the expression x mentions.
func dynamicWitnesses(found []*ir.Inst, x *ir.Inst) []*ir.Inst {
	switch {
	case !x.IsOpen() || slices.Contains(found, x):
	case x.Op.IsInterned():
		found = dynamicWitnesses(found, x.Type())
		for _, part := range x.Args() {
			found = dynamicWitnesses(found, part)
		}
	case x.Type().Op == ir.WitnessType:
		found = append(found, x)
	}
	return found
}

// isDynamic reports whether x is a function, witness or constant that depends on a run-time witness.
func isDynamic(x *ir.Inst) bool {
	return x.IsOpen() && (x.Op == ir.Specialize || x.Op == ir.Lookup || x.Op == ir.ConstExpr)
}

// dispatchIfDynamic moves what inst does with a run-time witness into the conformances.
func (s *specializer) dispatchIfDynamic(inst *ir.Inst) {
	if inst.Op == ir.Var {
		return // its operand is a type
	}
	for n, arg := range inst.Args() {
		if arg.Op == ir.ConstExpr && isDynamic(arg) {
			value := ir.Before(inst).Emit(ir.Convert, arg.Type(), arg)
			inst.SetArg(n, value)
			s.outline(value, arg)
		}
	}
	switch {
	case inst.Op != ir.Call || !isDynamic(inst.Arg(0)):
	case inst.Arg(0).Op == ir.Lookup && !inst.Arg(0).Arg(0).Op.IsInterned():
		of, key := inst.Arg(0).Arg(0).Type().Arg(0), inst.Arg(0).Key()
		s.require(of, s.Module.Lookup(s.Module.Compound(ir.AnyWitness, of), key), key)
	default:
		s.outline(inst, inst.Arg(0))
	}
}

// outline turns inst into the call of a new requirement that does what inst did. That is generic
// in the first witness that dynamic mentions; any others become its parameters.
func (s *specializer) outline(inst, dynamic *ir.Inst) {
	m := s.Module
	witnesses := dynamicWitnesses(nil, dynamic)
	var inputs, wrappers, operands []*ir.Inst
	for _, arg := range inst.Args() {
		if inst.Op != ir.Call || !isDynamicWrapper(arg) {
			operands = append(operands, arg)
		} else if !slices.Contains(wrappers, arg) { // it is made inside, where its type is known
			wrappers, operands = append(wrappers, arg), append(operands, arg.Arg(0))
			witnesses = dynamicWitnesses(witnesses, arg.Arg(1))
		}
	}
	if len(wrappers) > 0 && inst.Arg(0).Op.IsInterned() {
		witnesses = dynamicWitnesses(witnesses, inst.Arg(0))
	}
	for _, arg := range operands {
		witnesses = dynamicWitnesses(witnesses, arg.Type())
		if !arg.Op.IsInterned() && arg.IsOpen() && !slices.Contains(inputs, arg) {
			inputs = append(inputs, arg)
		}
	}
	witnesses = dynamicWitnesses(witnesses, inst.Type())
	inputs = slices.Concat(witnesses[1:], inputs)
	witness, of := witnesses[0], witnesses[0].Type().Arg(0)

	generic := m.Declare(ir.Generic, nil, describeDynamic(inst, dynamic))
	mapping := ir.Mapping{witness: generic.AddGenericParam(witness.Type(), "witness")}
	f := m.NewFunc(generic.Name(), nil)
	f.Pos = inst.Pos
	generic.Append(f)
	b := ir.AtEnd(f.NewBlock("entry"))
	b.Pos = inst.Pos
	for _, input := range inputs {
		mapping[input] = b.Block().AddParam(mapping.Get(input.Type()), input.Name())
	}
	for _, wrapper := range wrappers {
		b.Insert(mapping.Clone(wrapper))
	}
	result := mapping.Clone(inst)
	b.Insert(result)
	if result.Type().Op == ir.Void {
		b.Do(ir.Return)
	} else {
		b.Do(ir.Return, result)
	}
	f.SetType(m.FuncType(result.Type(), rewrite.MapSlice(b.Block().Params(), (*ir.Inst).Type)...))

	key := s.require(of, m.Compound(ir.Specialize, generic, m.Compound(ir.AnyWitness, of)), generic.Name())
	inst.Op = ir.Call
	inst.SetArgs(append([]*ir.Inst{m.Lookup(witness, key)}, inputs...)...)
}

// describeDynamic returns a name for the requirement that inst becomes.
func describeDynamic(inst, dynamic *ir.Inst) string {
	for dynamic.Op == ir.Specialize {
		dynamic = dynamic.Arg(0)
	}
	switch {
	case inst.Op == ir.MakeExistential:
		return "as " + rewrite.FormatType(inst.Type())
	case dynamic.Op == ir.Generic:
		return dynamic.Name()
	case dynamic.Op == ir.ConstExpr:
		return dynamic.AppliedOp().String()
	}
	return dynamic.Key()
}

// eraseWitnesses makes the types in f stop mentioning its run-time witnesses.
func (s *specializer) eraseWitnesses(f *ir.Inst) {
	m, erased := s.Module, ir.Mapping{}
	for inst := range f.Insts() {
		if inst.Type().Op == ir.WitnessType {
			erased[inst] = m.Compound(ir.AnyWitness, inst.Type().Arg(0))
		}
	}
	erase := func(t *ir.Inst) *ir.Inst { return s.resolve(erased.Get(t)) }
	f.SetType(erase(f.Type()))
	for inst := range f.Insts() {
		inst.SetType(erase(inst.Type()))
		for n, arg := range inst.Args() {
			if inst.Op == ir.Var || arg.Op == ir.Poison || arg.Op == ir.ZeroValue {
				inst.SetArg(n, erase(arg))
			}
		}
	}
}
