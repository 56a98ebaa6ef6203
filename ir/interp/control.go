package interp

// This file runs control flow. A branch splits the active lanes among its arms, which run one
// after another; lanes that jump to a merge block wait there until the construct has nothing left
// to run. A scalar branch is just the case where all lanes are uniform.

import (
	"cmp"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A construct is what the steps need to know of an analysis.Construct.
type construct struct {
	index            int // in frame.progress; the function's body is 0
	parent           *construct
	headerTerminator *ir.Inst
	merge            *label
	unmasked         bool
	arms             []*label
	// choose returns the first arm that any of the lanes takes, and those that take it.
	choose func(f *frame, lanes mask) (arm int, taking mask)
}

// progress says where the lanes are in one run of a construct.
type progress struct {
	entered mask
	pending mask // whose arm has yet to run
	waiting mask // at the merge block
	// jumps says how the waiting lanes got there, if there is an observer.
	jumps []InactiveReason
}

func (t *translator) plan(c *analysis.Construct) *construct {
	if t.plans[c] != nil {
		return t.plans[c]
	}
	plan := &construct{}
	if c.HeaderTerminator != nil {
		plan.parent, plan.merge = t.plan(c.Parent), t.labels[c.HeaderTerminator.Merge()]
		plan.headerTerminator, plan.unmasked = c.HeaderTerminator, c.HeaderTerminator.Op == ir.Unmasked
	}
	for _, arm := range c.Arms {
		plan.arms = append(plan.arms, t.labels[arm[0]])
	}
	plan.index, t.plans[c] = t.constructs, plan
	t.constructs++
	return plan
}

func (t *translator) terminator(i *ir.Inst) func(*frame) {
	vm, around := t.vm, t.structure.Enclosing(i.Parent())
	here := t.plan(around)
	switch {
	case i.Op.OpensConstruct():
		return t.open(i, t.plan(t.structure.Opens(i.Parent())))
	case i.Op == ir.Unreachable:
		message, _ := i.Decoration[string](ir.TrapMessage)
		return func(*frame) { vm.trap("%s", cmp.Or(message, "unreachable code was reached")) }
	case t.structure.Leaves(i) != nil:
		pass, left := t.passValues(i), t.plan(t.structure.Leaves(i))
		return func(f *frame) {
			p := &f.progress[left.index]
			pass(f, ^p.waiting)
			p.waiting |= f.active
			if vm.options.Observer != nil && p.waiting != p.entered {
				p.jumps = append(p.jumps, InactiveReason{uint64(f.active), left.headerTerminator, i})
			}
			if p.waiting == p.entered && !left.unmasked {
				vm.resume(f, left) // no lane is anywhere in the constructs between
			} else {
				vm.resume(f, here)
			}
		}
	}
	pass, target := t.passValues(i), t.labels[i.Target()]
	isBackEdge := around.IsLoop() && around.Latch() == i
	return func(f *frame) {
		written := vm.allLanes
		if isBackEdge {
			written = f.active | ^f.progress[here.index].entered
		}
		pass(f, written)
		f.next = target.step
	}
}

func (t *translator) open(i *ir.Inst, c *construct) func(*frame) {
	vm := t.vm
	pass := func(*frame, mask) {}
	switch i.Op {
	case ir.If:
		c.choose = t.chooseByCondition(i)
	case ir.Switch:
		c.choose = t.chooseByCase(i)
	case ir.Loop:
		pass = t.passValues(i)
	}
	return func(f *frame) {
		p := &f.progress[c.index]
		*p = progress{entered: f.active, jumps: p.jumps[:0]}
		if c.choose != nil {
			p.pending = f.active
			vm.resume(f, c)
			return
		}
		if c.unmasked {
			f.active = vm.allLanes
		}
		pass(f, vm.allLanes)
		f.next = c.arms[0].step
	}
}

// resume finds what runs next when no arm of c is running: another arm, or the merge block, or
// if no lane waits there either, the same in the construct around it.
func (vm *Machine) resume(f *frame, c *construct) {
	for ; c.parent != nil; c = c.parent {
		switch p := &f.progress[c.index]; {
		case p.pending != 0:
			arm, taking := c.choose(f, p.pending)
			p.pending &^= taking
			f.active, f.next = taking, c.arms[arm].step
			return
		case p.waiting != 0:
			f.active, f.next = p.waiting&p.entered, c.merge.step
			return
		}
	}
	vm.leave()
}

// passValues returns a function that passes the values of a Br, Loop or Return to some lanes.
func (t *translator) passValues(i *ir.Inst) func(f *frame, written mask) {
	var to []register
	if i.Op == ir.Return {
		to = t.components(t.result, t.source.Type().ResultType())
	} else {
		for _, param := range i.Target().Params() {
			to = append(to, t.register(view{value: param}))
		}
	}
	vm, from := t.vm, t.operands(i, i.NumArgs()-len(to))
	return func(f *frame, written mask) {
		for ; f != nil && len(to) > 0; f = f.shadow {
			values := f.collect(vm, from) // a loop may pass its parameters to one another
			for _, r := range to {
				f.blend(r, values, written)
				values = values[r.end-r.start:]
			}
		}
	}
}

func (t *translator) chooseByCondition(i *ir.Inst) func(*frame, mask) (int, mask) {
	condition := t.operand(i, 1)
	return func(f *frame, lanes mask) (int, mask) {
		taking := lanes * mask(f.scalar(condition))
		if condition.perLane {
			taking = lanes & mask(topBits(f.lanes(condition), 1))
		}
		if taking != 0 {
			return 0, taking
		}
		return 1, lanes
	}
}

func (t *translator) chooseByCase(i *ir.Inst) func(*frame, mask) (int, mask) {
	value, armFor := t.operand(i, 1), caseTable(i)
	return func(f *frame, lanes mask) (first int, taking mask) {
		if !value.perLane {
			return armFor[f.scalar(value)], lanes
		}
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := lanes.first()
			if arm := armFor[f.lanes(value)[lane]]; taking == 0 || arm < first {
				first, taking = arm, 1<<lane
			} else if arm == first {
				taking |= 1 << lane
			}
		}
		return first, taking
	}
}

// caseTable returns the number of the arm for each case's value. The default arm is number 0.
func caseTable(i *ir.Inst) map[uint64]int {
	numbers, table := map[*ir.Inst]int{}, map[uint64]int{}
	for n, arm := range i.Successors() {
		numbers[arm] = n
	}
	_, cases := i.Cases()
	for _, c := range cases {
		table[c.Value.Bits] = numbers[c.Arm]
	}
	return table
}
