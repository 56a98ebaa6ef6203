package wasm

// This file is the instruction scheduler. Engines compile instructions in the order that they come,
// so the order decides both how many vector registers are live and how much the processor can overlap.
//
// Each long span of straight-line code gets one of two orders. Breadth-first hides the most latency.
// Depth-first needs fewer registers, and is chosen if the processor can still overlap enough of it.

import (
	"slices"
	"strings"
)

const (
	// minScheduledVectors is how many vector instructions a span must have to be worth scheduling.
	// Outside loops it takes more.
	minScheduledVectors = 16
	// vectorRegisters is how many x86-64 has, less those that V8 keeps as temporaries.
	vectorRegisters = 14
	// maxResidentInvariants is how many loop invariants are given a register. Reloading the rest is cheap.
	maxResidentInvariants = 3
	// issueWidth is how many vector instructions start in one cycle.
	issueWidth = 4
	// windowSize is how many vector instructions a processor can have waiting for their operands.
	windowSize = 40
	// maxSlowdownPercent is how much estimated time it is worth to need fewer registers.
	maxSlowdownPercent = 25
)

// A task is a node of the span being scheduled.
type task struct {
	*node
	// operands are the tasks whose values it uses, and predecessors those and the accesses that it must follow.
	operands, predecessors, successors []*task
	// isInput marks a value from before the span, and isLiveOut one that is needed after it.
	isInput, isLiveOut bool
	// unscheduledUsers and unscheduledPredecessors count down while an order is built.
	unscheduledUsers, unscheduledPredecessors int
	isScheduled                               bool
	// storage spares most tasks an allocation for each of those lists.
	storage [3][3]*task
	// doneAt is the issue slot at which its result is estimated to be ready.
	doneAt int
}

// scheduleSpans reorders the nodes between each two transfers of control.
func scheduleSpans(nodes []*node) []*node {
	var loopStarts []int32
	var loops []*label
	for n, current := range nodes {
		current.index = int32(n + 1)
		for _, arg := range current.args {
			arg.lastUse = current.index
		}
		for _, v := range current.sets {
			v.index = current.index
		}
	}
	start, vectorCount := 0, 0
	for n, current := range nodes {
		if current.kind < transfers && current.op != nil {
			if current.typ == v128 {
				vectorCount++
			}
			continue
		}
		if vectorCount >= minScheduledVectors && (len(loops) > 0 || vectorCount >= 2*windowSize) {
			newSpanScheduler(nodes[start:n], append([]int32{0}, loopStarts...)[len(loops)]).reorder(nodes[start:n])
		}
		start, vectorCount = n+1, 0
		switch {
		case current.op == nil:
		case current.op.name == "loop":
			loops, loopStarts = append(loops, current.labels[0]), append(loopStarts, current.index)
		case current.op.immediate == closesBlock && len(loops) > 0 && loops[len(loops)-1] == current.labels[0]:
			loops, loopStarts = loops[:len(loops)-1], loopStarts[:len(loops)-1]
		}
	}
	return nodes
}

type spanScheduler struct {
	tasks                  []*task
	inputCount, invariants int
	order                  []*task
	// isEager says to schedule a task that frees a register as soon as it is ready.
	isEager bool
	// live is how many vectors are live at the end of order, and peak the most at any point in it.
	live, peak int
}

// newSpanScheduler builds the dependence graph. loopStart is the index of the innermost loop around
// the span, or 0.
func newSpanScheduler(nodes []*node, loopStart int32) *spanScheduler {
	s, storage := &spanScheduler{tasks: make([]*task, 0, len(nodes))}, make([]task, len(nodes))
	first, last := nodes[0].index, nodes[len(nodes)-1].index
	inputs := map[*node]*task{}
	var lastWrite *task
	var loads []*task
	for n, current := range nodes {
		t := &storage[n]
		t.node, t.isLiveOut = current, current.lastUse > last
		t.operands, t.predecessors, t.successors = t.storage[0][:0], t.storage[1][:0], t.storage[2][:0]
		for _, arg := range current.args {
			var operand *task
			switch {
			case first <= arg.index && arg.index < current.index:
				operand = &storage[arg.index-first] // for a call's result, the call
			case arg.typ != v128 || arg.kind == literal:
				continue
			case inputs[arg] == nil:
				isInvariant := arg.kind != variable && arg.index < loopStart
				inputs[arg] = &task{node: arg, isInput: true, isScheduled: true, isLiveOut: isInvariant || arg.lastUse > last}
				if isInvariant {
					s.invariants++
				} else {
					s.inputCount++
				}
				fallthrough
			default:
				operand = inputs[arg]
			}
			if !slices.Contains(t.operands, operand) {
				t.operands = append(t.operands, operand)
				if operand.successors = append(operand.successors, t); !operand.isInput {
					t.predecessors = append(t.predecessors, operand)
				}
			}
		}
		if current.kind >= reads && lastWrite != nil {
			t.follow(lastWrite)
		}
		if current.kind == reads {
			loads = append(loads, t)
		}
		if current.kind == writes {
			for _, load := range loads {
				t.follow(load)
			}
			lastWrite, loads = t, loads[:0]
		}
		s.tasks = append(s.tasks, t)
	}
	return s
}

func (t *task) follow(access *task) {
	if !slices.Contains(t.operands, access) {
		t.predecessors, access.successors = append(t.predecessors, access), append(access.successors, t)
	}
}

// reset forgets the order that was built last.
func (s *spanScheduler) reset(isEager bool) {
	s.order, s.isEager = make([]*task, 0, len(s.tasks)), isEager
	s.live = s.inputCount + min(s.invariants, maxResidentInvariants)
	s.peak = s.live
	for _, t := range s.tasks {
		t.isScheduled, t.unscheduledPredecessors = false, len(t.predecessors)
		for _, operand := range t.operands {
			operand.unscheduledUsers++
		}
	}
}

// getPressureChange returns by how many vectors the live set grows if t comes next.
func (t *task) getPressureChange() (change int) {
	if t.typ == v128 {
		change++
	}
	for _, operand := range t.operands {
		if operand.typ == v128 && operand.unscheduledUsers == 1 && !operand.isLiveOut {
			change--
		}
	}
	return change
}

func (t *task) markScheduled() {
	t.isScheduled = true
	for _, operand := range t.operands {
		operand.unscheduledUsers--
	}
	for _, successor := range t.successors {
		successor.unscheduledPredecessors--
	}
}

// isLazy reports whether t is best done just before its first user. The processor starts a load, or
// scalar work, long before it comes to the vector instructions around it.
func (t *task) isLazy() bool {
	return t.kind != writes && !slices.ContainsFunc(t.args, func(arg *node) bool { return arg.typ == v128 })
}

func (s *spanScheduler) reorder(nodes []*node) {
	s.orderBreadthFirst()
	order, cycles := s.order, s.estimateCycles()
	if peak := s.peak; peak > vectorRegisters {
		s.orderDepthFirst()
		if s.peak < peak && (s.peak <= vectorRegisters && len(nodes) < 2*windowSize || 100*s.estimateCycles() <= (100+maxSlowdownPercent)*cycles) {
			order = s.order
		}
	}
	for n, t := range order {
		nodes[n], t.isPinned = t.node, t.typ == v128
	}
}

// orderBreadthFirst keeps the order of the source, in which the vectors of a gang take turns.
func (s *spanScheduler) orderBreadthFirst() {
	s.reset(false)
	for _, t := range s.tasks {
		if !t.isLazy() {
			s.visit(t)
		}
	}
	for _, t := range s.tasks {
		s.visit(t)
	}
}

// orderDepthFirst finishes each result before it starts the next.
func (s *spanScheduler) orderDepthFirst() {
	s.reset(true)
	var stores []*task
	flushStores := func() {
		// The values come first, since the first store must also wait for every load before it.
		for _, store := range stores {
			for _, operand := range store.operands {
				if operand.typ == v128 {
					s.visit(operand)
				}
			}
		}
		for _, store := range stores {
			s.visit(store)
		}
		stores = stores[:0]
	}
	for _, t := range s.tasks {
		if t.kind == writes {
			stores = append(stores, t)
		}
		if t.kind == reads {
			flushStores()
		}
	}
	flushStores()
	for _, t := range slices.Backward(s.tasks) {
		if len(t.successors) == 0 {
			s.visit(t)
		}
	}
}

// visit appends root to the order, after all that it depends on. A chain may be too long to recurse on.
func (s *spanScheduler) visit(root *task) {
	for stack := []*task{root}; len(stack) > 0; {
		t := stack[len(stack)-1]
		if t.isScheduled || t.unscheduledPredecessors == 0 {
			stack = stack[:len(stack)-1]
			s.appendWithDependents(t)
			continue
		}
		for _, isLazy := range []bool{true, false} {
			for _, predecessor := range slices.Backward(t.predecessors) {
				if !predecessor.isScheduled && predecessor.isLazy() == isLazy {
					stack = append(stack, predecessor)
				}
			}
		}
	}
}

// appendWithDependents appends first, and then each task that this makes ready and that frees a register.
func (s *spanScheduler) appendWithDependents(first *task) {
	for pending := []*task{first}; len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; t.isScheduled {
			continue
		}
		s.order, s.live = append(s.order, t), s.live+t.getPressureChange()
		s.peak = max(s.peak, s.live)
		t.markScheduled()
		if !s.isEager {
			return
		}
		enqueueIfFreeing := func(user *task) {
			if !user.isScheduled && user.unscheduledPredecessors == 0 && !user.isLazy() && user.getPressureChange() <= 0 && (user.typ == v128 || user.kind == writes) {
				pending = append(pending, user)
			}
		}
		for _, operand := range t.operands {
			if operand.unscheduledUsers == 1 {
				for _, user := range operand.successors {
					enqueueIfFreeing(user)
				}
			}
		}
		for _, user := range t.successors {
			enqueueIfFreeing(user)
		}
	}
}

// estimateCycles returns how long the order takes on a processor that starts each vector instruction
// when its operands are ready, but looks only windowSize instructions ahead.
func (s *spanScheduler) estimateCycles() int {
	var starts []int // in issue slots
	dispatch, end := 0, 0
	for _, t := range s.order {
		if t.doneAt = 0; t.isLazy() {
			continue
		}
		if dispatch++; len(starts) >= windowSize {
			dispatch = max(dispatch, starts[len(starts)-windowSize])
		}
		start := dispatch
		for _, operand := range t.operands {
			start = max(start, operand.doneAt)
		}
		t.doneAt = start + issueWidth*getLatency(t.op)
		starts, end = append(starts, start), max(end, t.doneAt)
	}
	return end / issueWidth
}

// getLatency returns about how many cycles an instruction on vectors takes.
func getLatency(op *opcode) int {
	shape, name, _ := strings.Cut(op.name, ".")
	switch {
	case name == "div" || name == "sqrt":
		return 12
	case strings.HasPrefix(name, "trunc_sat") || strings.HasPrefix(name, "extmul") || strings.HasPrefix(name, "extract"):
		return 6
	case name == "mul" || name == "dot_i16x8_s" || strings.HasPrefix(shape, "f") && name != "abs" && name != "neg":
		return 3
	}
	return 1
}
