package ir

// This file builds whole constructs. Each takes its arms as functions, ends an arm that does not
// end itself, and leaves the builder in the merge block. The builder must be at the end of a block.

// Terminated reports whether the block that b adds to has its terminator.
func (b *Builder) Terminated() bool {
	last := b.block.Last()
	return last != nil && last.Op.IsTerminator()
}

// Arm fills the arm that starts at first, and jumps from its end to next.
func (b *Builder) Arm(first, next *Inst, body func()) {
	b.SetBlock(first)
	if body != nil {
		body()
	}
	if !b.Terminated() {
		b.Br(next)
	}
}

// If adds a two-way branch. Either arm may be nil.
func (b *Builder) If(condition *Inst, then, otherwise func()) *Inst {
	thenBlock, elseBlock, merge := b.NewBlock("then"), b.NewBlock("else"), b.NewBlock("endif")
	branch := b.Do(If, merge, condition, thenBlock, elseBlock)
	b.Arm(thenBlock, merge, then)
	b.Arm(elseBlock, merge, otherwise)
	b.SetBlock(merge)
	return branch
}

// Region adds a Region or Unmasked construct, whose body may jump to its merge block.
func (b *Builder) Region(op Op, mergeName string, body func(merge *Inst)) {
	first, merge := b.NewBlock("body"), b.NewBlock(mergeName)
	b.Do(op, merge, first)
	b.Arm(first, merge, func() { body(merge) })
	b.SetBlock(merge)
}

// Loop adds a loop that repeats body until it jumps to the merge block.
func (b *Builder) Loop(body func(merge *Inst)) *Inst {
	header, merge := b.NewBlock("loop"), b.NewBlock("break")
	loop := b.Do(Loop, merge, header)
	b.Arm(header, header, func() { body(merge) })
	b.SetBlock(merge)
	return loop
}

// BrUnless adds a jump to target for when condition is false.
func (b *Builder) BrUnless(condition, target *Inst) *Inst {
	return b.If(condition, nil, func() { b.Br(target) })
}

// CountedLoop adds a loop whose index goes up from start by step while it is less than end.
// All three are scalar i32s, and end+step must not overflow.
func (b *Builder) CountedLoop(start, end, step *Inst, body func(index *Inst)) *Inst {
	header, merge := b.NewBlock("loop"), b.NewBlock("break")
	loop := b.Do(Loop, merge, header, start)
	index := header.AddParam(start.Type(), "")
	b.SetBlock(header)
	b.BrUnless(b.Compare(SLt, index, end), merge)
	body(index)
	if !b.Terminated() {
		b.Br(header, b.Apply(Add, index, step))
	}
	b.SetBlock(merge)
	return loop
}

// ForEachUnique adds a loop that runs body once for each distinct value among the active lanes
// of key, an integer or pointer, with only the lanes that have that value on.
func (b *Builder) ForEachUnique(key *Inst, body func(value *Inst)) {
	i32 := b.Type(I32)
	pending, index := b.Var(i32, "pending"), b.Var(i32, "lane")
	active := b.Emit(Bitmask, i32, b.ActiveMask())
	b.Store(pending, active)
	b.Store(index, b.Apply(Ctz, active))
	b.Loop(func(done *Inst) {
		lanes, lane := b.LoadVar(pending), b.LoadVar(index)
		value, isLaneIndex := lane, key == b.Ramp(b.Lanes, 0, 1)
		if !isLaneIndex {
			value = b.Extract(key, lane)
		}
		chosen := b.Compare(Eq, key, b.Vary(value))
		b.If(chosen, func() { body(value) }, nil)
		var others *Inst
		if isLaneIndex {
			others = b.Apply(Add, lanes, b.Int32(-1))
		} else {
			others = b.Apply(Not, b.Emit(Bitmask, i32, chosen))
		}
		rest := b.Apply(And, lanes, others)
		b.Store(pending, rest)
		b.BrUnless(b.Compare(Ne, rest, b.Int32(0)), done)
		takeLowest := func() { b.Store(index, b.Apply(Ctz, rest)) }
		if isLaneIndex {
			takeLowest()
			return
		}
		// Where the keys differ, predicting this branch spares an iteration the wait for the last one's comparison.
		next := b.Apply(Add, lane, b.Int32(1))
		isNextPending := b.Compare(Ne, b.Apply(And, b.Apply(UShr, rest, next), b.Int32(1)), b.Int32(0))
		b.If(isNextPending, func() { b.Store(index, next) }, takeLowest).Decorate(Coherent)
	})
}

// Expand replaces inst by code that may branch. build is passed a builder at the end of a block,
// and returns inst's new value, or nil if it has none.
func Expand(inst *Inst, build func(b *Builder) *Inst) {
	b := AtEnd(inst.parent)
	b.Pos = inst.Pos
	rest := inst.SplitBefore("")
	value := build(b)
	b.Br(rest)
	if value != nil {
		inst.Replace(value)
	} else {
		inst.Delete()
	}
}
