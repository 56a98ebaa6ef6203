package interp

// This file turns a function into steps, and assigns each value its register.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

type translator struct {
	*function
	vm        *Machine
	structure *analysis.Structure
	registers map[view]register
	labels    map[*ir.Inst]*label
	plans     map[*analysis.Construct]*construct
	varsTaken int64                 // by the arms around the instruction in hand
	varMasks  map[*ir.Inst]register // the lanes that were on when each Var ran
	around    *construct            // the instruction in hand
	trips     map[int]*label        // where an iteration of each noted loop ends
}

// A view is a value as seen from after a loop, or with a nil loop the value itself. The two differ
// because each lane leaves a loop with the value from its own last iteration.
type view struct {
	value *ir.Inst
	after *analysis.Construct
}

// A label is where a block starts among the steps.
type label struct{ step int }

func (vm *Machine) translate(fn *function) {
	t := &translator{
		function:  fn,
		vm:        vm,
		structure: analysis.GetStructure(fn.source),
		registers: map[view]register{},
		labels:    map[*ir.Inst]*label{},
		plans:     map[*analysis.Construct]*construct{},
		varMasks:  map[*ir.Inst]register{},
		trips:     map[int]*label{},
	}
	for _, block := range t.structure.Blocks {
		t.labels[block] = &label{}
	}
	for _, param := range fn.source.First().Params() {
		fn.params.end = t.register(view{value: param}).end
	}
	fn.result = t.allocate(fn.source.Type().ResultType())
	fn.varAlignment = 1
	t.construct(t.structure.Body)
	if vm.checker != nil {
		t.tagConstants()
	}
}

func (t *translator) construct(c *analysis.Construct) {
	varsOutside := t.varsTaken
	for _, arm := range c.Arms {
		for _, block := range arm {
			t.labels[block].step, t.around = len(t.steps), t.plan(c)
			for i := range block.Children() {
				t.instruction(i)
			}
			if inner := t.structure.Opens(block); inner != nil {
				t.construct(inner)
			}
		}
		t.varsTaken = varsOutside
	}
}

// emit adds a step, if there is one.
func (t *translator) emit(i *ir.Inst, run func(*frame)) {
	if run != nil {
		t.steps = append(t.steps, step{run, i, t.around})
	}
}

func (t *translator) instruction(i *ir.Inst) {
	result, checks := t.register(view{value: i}), t.vm.checker != nil
	if checks {
		t.emit(i, t.checkBefore(i, result))
	}
	switch {
	case i.Op == ir.Param:
	case i.Op.IsTerminator():
		t.emit(i, t.terminator(i))
	case i.IsNote():
		t.emit(i, t.note(i))
	case i.Op == ir.Barrier:
		t.emit(i, t.vm.waitAtBarrier)
	case i.Op == ir.Call:
		t.emit(i, t.call(i, result))
	case i.Op == ir.Bitcast:
		t.emit(i, t.bitcast(i, result))
	case i.IsLanewise():
		t.emit(i, t.lanewise(i, result))
	case i.Op < ir.Var:
		t.emit(i, t.acrossLanes(i, result))
	default:
		t.emit(i, t.memory(i, result))
	}
	if checks {
		t.emit(i, t.checkAfter(i, result))
	}
	for use := range i.Uses() {
		v := t.viewFrom(use.User(), i)
		if _, made := t.registers[v]; !made {
			t.emit(i, t.keepForLater(v))
		}
	}
}

// viewFrom returns the view that user has of value.
func (t *translator) viewFrom(user, value *ir.Inst) view {
	v := view{value: value}
	if t.vm.module.Masked || value.Func() == nil || !value.HasLanes() && value.Type().Op != ir.Tuple {
		return v
	}
	for c := t.structure.Enclosing(value.Parent()); !t.structure.Contains(c, user.Parent()); c = c.Parent {
		if c.IsLoop() {
			v.after = c
		}
	}
	return v
}

// keepForLater returns the step that updates a view from after a loop. Lanes that have left the
// loop keep what they had.
func (t *translator) keepForLater(v view) func(*frame) {
	from := t.components(t.register(view{value: v.value}), v.value.Type())
	to := t.components(t.register(v), v.value.Type())
	loop := t.plan(v.after).index
	return func(f *frame) {
		for written := f.active | ^f.progress[loop].entered; f != nil; f = f.shadow {
			for n := range to {
				f.blend(to[n], f.lanes(from[n]), written)
			}
		}
	}
}

func (t *translator) operand(i *ir.Inst, n int) register { return t.register(t.viewFrom(i, i.Arg(n))) }

// operands returns the registers of the operands from first to the last.
func (t *translator) operands(i *ir.Inst, first int) []register {
	var registers []register
	for n := first; n < i.NumArgs(); n++ {
		registers = append(registers, t.operand(i, n))
	}
	return registers
}

func (t *translator) register(v view) register {
	r, made := t.registers[v]
	if made {
		return r
	}
	r = t.allocate(v.value.Type())
	t.registers[v] = r
	switch lanes := t.firstWords[r.start:r.end]; v.value.Op {
	case ir.Const:
		for n := range lanes {
			lanes[n] = v.value.Lane(n)
		}
	case ir.Func, ir.Global, ir.FuncAddress:
		lanes[0] = t.vm.addressOf(v.value)
	}
	return r
}

func (t *translator) allocate(typ *ir.Inst) register {
	start := len(t.firstWords)
	t.firstWords = append(t.firstWords, make([]uint64, words(typ))...)
	return t.registerAt(start, typ)
}

func (t *translator) registerAt(start int, typ *ir.Inst) register {
	m := t.vm.module
	return register{start, start + words(typ), !m.Masked && typ.Op == ir.Lanes && typ.LaneCount() == m.Lanes}
}

// components divides a register among the values that a result type stands for.
func (t *translator) components(r register, typ *ir.Inst) []register {
	var parts []register
	for _, component := range typ.Components() {
		parts = append(parts, t.registerAt(r.start, component))
		r.start += words(component)
	}
	return parts
}
