package autodiff

// This file makes the forward sweep's values available to the backward sweep. A value is computed again if
// that needs nothing stored. Otherwise it is kept in a variable, which for a value inside loops is
// an array with an element for each round. So the tape has a fixed size, as a GPU needs.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxTapeLength is how many rounds of loops, one inside another, a value can be kept for.
	maxTapeLength = 1 << 20
	// maxRecomputed is how long a chain of instructions is computed again.
	maxRecomputed = 6
)

type tape struct {
	// rewinding lists the loops that are being gone back through, outermost first.
	rewinding []rewinding
	// slots has the variable that keeps a value for each round of so many of those. That for the
	// first block of an arm keeps how far control came in the arm.
	slots    map[slot]*ir.Inst
	counters map[*analysis.Construct]*ir.Inst
	lengths  map[*analysis.Construct]int
	// slotDepths has the loop depth of each variable in slots.
	slotDepths map[*ir.Inst]int
	// mayOverrun has the loops whose tape length is only what [MaxIters] promises.
	mayOverrun map[*analysis.Construct]bool
	// ringIndices has the tape index of each of those in the backward sweep.
	ringIndices map[*analysis.Construct]*ir.Inst
	overrunFlag *ir.Inst
	// fetched has the values that the current block has got already.
	fetched ir.Mapping
}

type rewinding struct {
	loop            *analysis.Construct
	iteration, last *ir.Inst
}

type slot struct {
	value *ir.Inst
	depth int
}

func newTape() tape {
	return tape{
		slots: map[slot]*ir.Inst{}, counters: map[*analysis.Construct]*ir.Inst{}, lengths: map[*analysis.Construct]int{},
		slotDepths: map[*ir.Inst]int{}, mayOverrun: map[*analysis.Construct]bool{},
		ringIndices: map[*analysis.Construct]*ir.Inst{}, fetched: ir.Mapping{},
	}
}

// counter returns the parameter that numbers the rounds of a loop from 0.
func (s *backwardSweep) counter(loop *analysis.Construct) *ir.Inst {
	if s.counters[loop] == nil {
		iteration := loop.HeaderTerminator.Target().AddParam(s.Type(ir.I32), "round")
		loop.HeaderTerminator.AppendArgs(s.Int32(0))
		if latch := loop.Latch(); latch != nil {
			latch.AppendArgs(ir.Before(latch).Emit(ir.Add, iteration.Type(), iteration, s.Int32(1)))
		}
		s.counters[loop] = iteration
	}
	return s.counters[loop]
}

// depthOf returns how many of the loops that are being gone back through a block is in, and
// whether it is in no other.
func (s *backwardSweep) depthOf(block *ir.Inst) (depth int, isCurrent bool) {
	var innermost *analysis.Construct
	for ; depth < len(s.rewinding) && s.Contains(s.rewinding[depth].loop, block); depth++ {
		innermost = s.rewinding[depth].loop
	}
	return depth, innermost == rewrite.EnclosingLoop(s.Enclosing(block))
}

// primal returns what a value was at the point that the backward sweep has come to.
func (s *backwardSweep) primal(value *ir.Inst) *ir.Inst {
	if !value.IsOpen() || value.Parent() == s.f.First() {
		return value
	}
	if s.fetched[value] == nil {
		s.fetched[value] = s.fetch(value)
	}
	return s.fetched[value]
}

func (s *backwardSweep) fetch(value *ir.Inst) *ir.Inst {
	depth, isCurrent := s.depthOf(value.Parent())
	t := value.Type()
	if step := s.stepOf(value); step != nil && isCurrent {
		at := s.rewinding[depth-1]
		start := at.loop.HeaderTerminator.JumpArg(slices.Index(value.Parent().Params(), value))
		distance := s.Emit(ir.Mul, t, s.Emit(ir.Convert, t, at.iteration), s.primal(step.Arg(1)))
		return s.Emit(step.Op, t, s.primal(start), distance)
	}
	if isCurrent && (depth > 0 || !value.Op.IsTyped()) && s.isRecomputable(value, maxRecomputed) {
		return s.Emit(value.Op, t, rewrite.MapSlice(value.Args(), s.primal)...)
	}
	key := slot{value, depth}
	if s.slots[key] == nil {
		s.slots[key] = s.newSlot(t, value.Name(), depth)
		s.record(rewrite.BuilderAfter(value), s.slots[key], depth, value)
	}
	return s.Load(t, s.slotElement(s.Builder, s.slots[key], depth, false))
}

// stepOf returns the addition or subtraction that changes a loop's integer parameter by the same
// amount in each round, or nil.
func (s *backwardSweep) stepOf(param *ir.Inst) *ir.Inst {
	loop, t := s.Enclosing(param.Parent()), param.Type()
	if param.Op != ir.Param || !loop.IsLoop() || loop.HeaderTerminator.Target() != param.Parent() || loop.Latch() == nil || !t.IsInteger() && !t.IsUnsigned() {
		return nil
	}
	step := loop.Latch().JumpArg(slices.Index(param.Parent().Params(), param))
	if !step.Op.IsOneOf(ir.Add, ir.Sub) || step.Arg(0) != param || s.Contains(loop, step.Arg(1).Parent()) {
		return nil
	}
	return step
}

// isRecomputable reports whether a few instructions compute a value from what needs no array.
func (s *backwardSweep) isRecomputable(value *ir.Inst, budget int) bool {
	if budget == 0 || !analysis.IsPure(value) && (value.Op != ir.Load || !isImmutable(value.Arg(0))) {
		return false
	}
	return !slices.ContainsFunc(value.Args(), func(arg *ir.Inst) bool {
		if !arg.IsOpen() {
			return false
		}
		depth, isCurrent := s.depthOf(arg.Parent())
		return depth > 0 && (!isCurrent || s.stepOf(arg) == nil && !s.isRecomputable(arg, budget-1))
	})
}

// ran returns whether control came to block n of an arm, given that it came to the first. A jump
// past that block leaves the construct skipped, or one around it.
func (s *backwardSweep) ran(arm []*ir.Inst, n int, skipped *analysis.Construct) *ir.Inst {
	i32, boolean, depth := s.Type(ir.I32), s.Type(ir.Bool), len(s.rewinding)
	// A jump out of a loop can only be in its last round, so the others need no record.
	leavesLoop := depth > 0 && skipped.Depth <= s.rewinding[depth-1].loop.Depth
	if leavesLoop {
		depth--
	}
	key := slot{arm[0], depth}
	if s.slots[key] == nil {
		s.slots[key] = s.newSlot(i32, "progress", depth)
		s.record(ir.Before(arm[0].BodyStart()), s.slots[key], depth, s.Int32(0))
	}
	s.record(ir.Before(arm[n].BodyStart()), s.slots[key], depth, s.Int32(n))
	ran := s.Emit(ir.Ge, boolean, s.Load(i32, s.slotElement(s.Builder, s.slots[key], depth, false)), s.Int32(n))
	if leavesLoop {
		at := s.rewinding[depth]
		ran = s.Emit(ir.Or, boolean, s.Emit(ir.Ne, boolean, at.iteration, at.last), ran)
	}
	return ran
}

// newSlot returns a variable with a t for each round of the outermost loops.
func (s *backwardSweep) newSlot(t *ir.Inst, name string, depth int) *ir.Inst {
	element, total := t, 1
	for _, at := range slices.Backward(s.rewinding[:depth]) {
		length := s.lengthOf(at.loop)
		if total = min(total*length, maxTapeLength+1); total > maxTapeLength {
			s.reject(at.loop.HeaderTerminator, "bwd_diff would have to keep the values of more than %d rounds of this loop and those inside it", maxTapeLength)
		}
		t = s.Compound(ir.Array, t, s.Int32(length))
	}
	if depth > 0 && !s.Failed() {
		s.Remark(s.Pos, "keeps %d of %s for the backward sweep", total, rewrite.FormatType(element))
	}
	variable := ir.Before(s.f.First().Last()).Local(t, name)
	s.slotDepths[variable] = depth
	return variable
}

func (s *backwardSweep) lengthOf(loop *analysis.Construct) int {
	if length := s.lengths[loop]; length > 0 {
		return length
	}
	length, isCounted := maxIterations(s.Structure, loop)
	if s.lengths[loop] = length; length == 0 {
		s.reject(loop.HeaderTerminator, "bwd_diff needs to know how often this loop can repeat; put [MaxIters(n)] before it")
	}
	s.mayOverrun[loop] = length > 0 && !isCounted && loop.Latch() != nil
	return length
}

// record adds to the forward sweep a store of value in a slot.
func (s *backwardSweep) record(b *ir.Builder, slot *ir.Inst, depth int, value *ir.Inst) {
	b.Store(s.slotElement(b, slot, depth, true), value)
}

// slotElement returns the address of the current round's element of a slot, in either sweep.
func (s *backwardSweep) slotElement(b *ir.Builder, address *ir.Inst, depth int, isForward bool) *ir.Inst {
	for _, at := range s.rewinding[:depth] {
		address = b.Emit(ir.ElementAddress, b.PointerType(address.Type().Arg(0).ElementType()), address, s.tapeIndex(b, at, isForward))
		address.Decorate(ir.InBounds)
	}
	return address
}
