package autodiff

// This file is backward mode. The function first runs as it is, keeping on a tape what will be
// needed (tape.go). Then the same constructs are gone through from last to first, and
// each instruction adds its share to the shadows of its operands (adjoints.go).
//
// A jump out of a construct cannot be run backwards. Instead, what it skips is put under a test of
// whether that ran.

import (
	"maps"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type backwardSweep struct {
	*activity
	*ir.Builder
	*analysis.Structure
	tape
	// adjoints has the variable in which the shadow of each value is summed. For a variable, that
	// is its shadow itself.
	adjoints ir.Mapping
	// starts has the block where going back through the current arm of each construct began.
	starts map[*analysis.Construct]*ir.Inst
	// isBusy contains the blocks that have anything to do with derivatives.
	isBusy map[*ir.Inst]bool
	// declaredIn has the block that each variable was in before it was moved to the entry block.
	declaredIn ir.Mapping
	// writtenMemory lists the non-local memory that the forward sweep changes, if it has loops.
	writtenMemory []string
}

func differentiateBackwards(a *activity) {
	f, entry := a.f, a.f.First()
	body, exit := entry.BodyStart().SplitBefore("forward"), f.NewBlock("backward")
	rewrite.ReturnsToJumps(f, exit, resultValues(a.requested.of.Type().ResultType()))
	b := ir.AtEnd(entry)
	b.Pos = f.Pos
	declaredIn := ir.Mapping{}
	for _, v := range rewrite.AllVars(f) {
		declaredIn[v] = v.Parent()
		b.Insert(v) // so that its address is good in both sweeps
	}
	b.Do(ir.Region, exit, body)
	b.SetBlock(exit)
	placeholder := b.Do(ir.Return)

	s := &backwardSweep{
		activity: a, Builder: b, Structure: analysis.SortBlocks(f), tape: newTape(), adjoints: ir.Mapping{},
		starts: map[*analysis.Construct]*ir.Inst{}, isBusy: map[*ir.Inst]bool{}, declaredIn: declaredIn,
	}
	if a.behaviourOf(a.requested.of).outside&isWritten != 0 && slices.ContainsFunc(s.Constructs, (*analysis.Construct).IsLoop) {
		s.writtenMemory = a.findAccessedMemory(f, isWritten)
	}
	placeholder.Delete()
	s.starts[s.Body] = exit
	maps.Copy(s.adjoints, a.shadows)
	if a.resultShadow != nil {
		result := exit.First()
		a.active[result], s.adjoints[result] = a.carries(result.Type()), b.Local(result.Type(), "")
		b.Store(s.adjoints[result], a.resultShadow)
	}
	for _, block := range s.Blocks[1 : len(s.Blocks)-1] {
		s.isBusy[block] = slices.ContainsFunc(slices.Collect(block.Children()), s.matters)
	}
	s.construct(s.Opens(entry))
	b.Do(ir.Return)
	// Promoting what is kept will pass each part along each jump that returns, and perhaps along
	// each one out of a long chain of arms.
	jumps := len(exit.Jumps())
	for _, block := range s.Blocks {
		jumps = max(jumps, len(block.Jumps())/8)
	}
	a.grow(len(s.slots)*jumps, f)
	if a.requested.isRequested {
		// Nothing comes after the one call, whose own derivative runs it as far as that is needed.
		for inst := range f.Insts() {
			if a.derived[inst] {
				inst.Replace(b.Poison(inst.Type()))
			}
		}
	}
}

// matters reports whether going back through inst may do anything.
func (s *backwardSweep) matters(inst *ir.Inst) bool {
	switch inst.Op {
	case ir.Br, ir.Loop:
		return slices.ContainsFunc(inst.Target().Params(), func(p *ir.Inst) bool { return s.active[p] })
	case ir.Store:
		return s.active[inst.Arg(0)]
	case ir.Call:
		return s.derived[inst] || len(s.overwritten(inst)) > 0
	}
	return s.active[inst] && inst.Op != ir.Param && !rewrite.IsPartAddress(inst)
}

func (s *backwardSweep) anyBusy(blocks []*ir.Inst) bool {
	return slices.ContainsFunc(blocks, func(block *ir.Inst) bool { return s.isBusy[block] })
}

// construct goes back through the arm of c that ran.
func (s *backwardSweep) construct(c *analysis.Construct) {
	if !s.anyBusy(s.BlocksIn(c)) {
		return
	}
	headerTerminator := c.HeaderTerminator
	s.Pos = headerTerminator.Pos
	clear(s.fetched)
	switch headerTerminator.Op {
	case ir.If:
		s.If(s.primal(headerTerminator.Condition()), func() { s.arm(c, 0) }, func() { s.arm(c, 1) })
	case ir.Switch:
		arms, merge := ir.Mapping{}, s.NewBlock("endswitch")
		for _, arm := range headerTerminator.Successors() {
			arms[arm] = s.NewBlock(arm.Name())
		}
		s.Do(ir.Switch, append([]*ir.Inst{merge, s.primal(headerTerminator.Condition())}, rewrite.MapSlice(headerTerminator.Args()[2:], arms.Get)...)...)
		for n, arm := range headerTerminator.Successors() {
			s.Arm(arms[arm], merge, func() { s.arm(c, n) })
		}
		s.SetBlock(merge)
	case ir.Loop:
		s.loop(c)
	default:
		s.arm(c, 0)
	}
}

// loop goes through the rounds of a loop from the last, which is the one that left it, to the first.
func (s *backwardSweep) loop(c *analysis.Construct) {
	i32, header, merge := s.Type(ir.I32), s.NewBlock("rewind"), s.NewBlock("rewound")
	last := s.primal(s.counter(c))
	headerTerminator := s.Do(ir.Loop, merge, header, last)
	if c.HeaderTerminator.Has(ir.Unroll) {
		headerTerminator.Decorate(ir.Unroll)
	}
	iteration := header.AddParam(i32, "round")
	s.SetBlock(header)
	s.BrUnless(s.Emit(ir.Ge, s.Type(ir.Bool), iteration, s.Int32(0)), merge)
	current := rewinding{c, iteration, last}
	s.rewinding = append(s.rewinding, current)
	s.arm(c, 0)
	s.Pos = c.HeaderTerminator.Pos
	next, isUnrecoverable := []*ir.Inst{s.Emit(ir.Sub, i32, iteration, s.Int32(1))}, false
	if s.mayOverrun[c] {
		next = append(next, nil)
		next[1], isUnrecoverable = s.refillTape(current)
	}
	rewrite.Pop(&s.rewinding)
	s.Br(header, next...)
	if s.SetBlock(merge); isUnrecoverable {
		s.invalidateInputs(c)
	}
}

// arm goes back through an arm of c that was entered. It is cut into ranges, each of which ends
// at a construct that may jump past the rest.
func (s *backwardSweep) arm(c *analysis.Construct, n int) {
	blocks := c.Arms[n]
	s.starts[c] = s.Block()
	// skips has, for each block, the innermost construct that a jump past it may go to the end of.
	skips, begins := make([]*analysis.Construct, len(blocks)), []int{0}
	for i := 1; i < len(blocks); i++ {
		skips[i] = skips[i-1]
		if left := s.leftFrom(s.Opens(blocks[i-1])); left != nil {
			if begins = append(begins, i); skips[i] == nil || left.Depth > skips[i].Depth {
				skips[i] = left
			}
		}
	}
	for _, begin := range slices.Backward(begins) {
		span := blocks[begin:]
		blocks = blocks[:begin]
		goBack := func() {
			for _, block := range slices.Backward(span) {
				if inner := s.Opens(block); inner != nil {
					s.construct(inner)
				}
				s.block(block)
			}
		}
		if begin == 0 {
			goBack()
		} else if s.anyBusy(span) || slices.ContainsFunc(span, s.opensBusy) {
			s.If(s.ran(c.Arms[n], begin, skips[begin]), goBack, nil)
		}
	}
}

func (s *backwardSweep) opensBusy(block *ir.Inst) bool {
	return s.Opens(block) != nil && s.anyBusy(s.BlocksIn(s.Opens(block)))
}

// leftFrom returns the innermost construct around c that a jump in c leaves, or nil.
func (s *backwardSweep) leftFrom(c *analysis.Construct) (innermost *analysis.Construct) {
	if c == nil {
		return nil
	}
	for _, block := range s.BlocksIn(c) {
		if left := s.Leaves(block.Last()); left != nil && left.Depth < c.Depth && (innermost == nil || left.Depth > innermost.Depth) {
			innermost = left
		}
	}
	return innermost
}
