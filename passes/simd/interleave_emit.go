package simd

// This file writes the interleaved copy of a loop. A lanewise operation becomes one on wider lanes.
// Any other instruction is repeated for each gang, and shuffles convert between the two forms.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type interleaver struct {
	*gangLoop
	b *ir.Builder
	// shared has the copy of each block and sharedValue. Any other value is in wide or in perGang.
	shared, wide ir.Table[*ir.Inst]
	perGang      ir.Table[[]*ir.Inst]
	// carried has the instructions of kind carriedValue, which run for one gang after another.
	carried []*ir.Inst
}

func (l *gangLoop) emit(c *rewrite.Context) {
	w := &interleaver{gangLoop: l, b: ir.Before(l.Entry)}
	b, header, f := w.b, l.blocks[0], l.Entry.Func()
	b.Simplify = optimize.Simplifying(c)
	count := b.Apply(ir.And, b.Apply(ir.Sub, l.Limit, l.Start), b.Int32(-l.factor*int(l.Step.Bits)))
	end := b.Apply(ir.Add, l.Start, b.Select(b.Apply(ir.And, l.isSafe, b.Compare(l.Test.Op, l.Start, l.Limit)), count, b.Int32(0)))
	b.Simplify = nil

	for _, block := range l.blocks {
		w.shared.Set(block, f.NewBlock(block.Name()))
		if block != header {
			w.copyParams(block)
		}
	}
	params := rewrite.MapSlice(header.Params(), func(param *ir.Inst) *ir.Inst { return w.shared.Get(header).AddParam(param.Type(), param.Name()) })
	counterIndex := slices.Index(header.Params(), l.Param)
	b.SetBlock(l.Entry.Parent())
	remainder := l.Entry.SplitBefore("remainder")
	b.Do(ir.Loop, slices.Concat([]*ir.Inst{remainder, w.shared.Get(header)}, l.Entry.JumpArgs())...)
	l.Entry.SetJumpArgs(slices.Replace(slices.Clone(params), counterIndex, counterIndex+1, end)...)

	b.SetBlock(w.shared.Get(header))
	counters := make([]*ir.Inst, l.factor)
	for gang := range counters {
		counters[gang] = b.Apply(ir.Add, params[counterIndex], b.Int32(gang*int(l.Step.Bits)))
	}
	w.perGang.Set(l.Param, counters)
	branch := header.Last()
	b.Do(ir.If, w.shared.Get(branch.Merge()), b.Compare(l.Test.Op, params[counterIndex], end), w.shared.Get(branch.Arg(2)), w.shared.Get(branch.Arg(3)))
	for _, block := range l.blocks[1:] {
		b.SetBlock(w.shared.Get(block))
		for inst := block.BodyStart(); inst != nil; inst = inst.Next() {
			switch b.Pos = inst.Pos; {
			case inst == branch.Arg(3).First():
				b.Br(remainder)
			case inst == l.Latch:
				w.writeLatch(params, counterIndex)
			case inst.Op.IsTerminator():
				w.writeTerminator(inst)
			default:
				w.write(inst)
			}
		}
	}
	if end == l.Limit {
		branch.SetArg(1, b.Zero(l.Test.Type())) // no gang remains
	}
}

func (w *interleaver) widenType(t *ir.Inst) *ir.Inst {
	return w.b.LanesType(t.Element(), w.factor*t.LaneCount())
}

func (w *interleaver) copyParams(block *ir.Inst) {
	for _, param := range block.Params() {
		add := func(t *ir.Inst) *ir.Inst { return w.shared.Get(block).AddParam(t, param.Name()) }
		switch {
		case w.kinds.Get(param) == sharedValue:
			w.shared.Set(param, add(param.Type()))
		case param.HasLanes():
			w.wide.Set(param, add(w.widenType(param.Type())))
		default:
			w.perGang.Set(param, rewrite.MapSlice(slices.Repeat([]*ir.Inst{param.Type()}, w.factor), add))
		}
	}
}

// getShared returns the copy of a block or a sharedValue. What is outside the loop is its own copy.
func (w *interleaver) getShared(value *ir.Inst) *ir.Inst {
	if copied := w.shared.Get(value); copied != nil {
		return copied
	}
	return value
}

// getForGang returns one gang's copy of value.
func (w *interleaver) getForGang(value *ir.Inst, gang int) *ir.Inst {
	if copies := w.perGang.Get(value); copies != nil {
		return copies[gang]
	}
	if wide := w.wide.Get(value); wide != nil {
		count := value.Type().LaneCount()
		return w.b.Shuffle(wide, wide, w.b.Ramp(count, gang*count, 1))
	}
	return w.getShared(value)
}

// getWide returns the concatenation of the gangs' copies of a value with lanes.
func (w *interleaver) getWide(value *ir.Inst) *ir.Inst {
	b, t := w.b, w.widenType(value.Type())
	switch {
	case w.wide.Get(value) != nil:
		return w.wide.Get(value)
	case value.Op == ir.Poison:
		return b.Poison(t)
	case value.Op == ir.Const:
		return b.ConstLanes(t, func(n int) uint64 { return value.Lane(n % value.Type().LaneCount()) })
	case value.Op == ir.Splat && w.kinds.Get(value) == sharedValue:
		return b.Splat(t, w.getShared(value.Arg(0)))
	}
	copies := make([]*ir.Inst, w.factor)
	for gang := range copies {
		copies[gang] = w.getForGang(value, gang)
	}
	return concatenate(b, copies)
}

// getStep returns the constant by which a 32-bit scalar grows from one gang to the next.
func (w *interleaver) getStep(value *ir.Inst) (step int, isKnown bool) {
	if value.Type().Op != ir.I32 && value.Type().Op != ir.Ptr {
		return 0, false
	}
	for _, term := range rewrite.Linearize(value, func(x *ir.Inst) bool { return w.kinds.Get(x) == sharedValue }).Terms {
		if term.Value == w.Param {
			step = int(term.Scale) * int(w.Step.Bits)
		} else if w.kinds.Get(term.Value) != sharedValue {
			return 0, false
		}
	}
	return step, true
}

func (w *interleaver) emitCopy(inst, t *ir.Inst, getOperand func(*ir.Inst) *ir.Inst) *ir.Inst {
	return rewrite.CopyMetadata(w.b.Emit(inst.Op, t, rewrite.MapSlice(inst.Args(), getOperand)...), inst)
}

func (w *interleaver) write(inst *ir.Inst) {
	switch kind := w.kinds.Get(inst); {
	case kind == sharedValue:
		w.shared.Set(inst, w.emitCopy(inst, inst.Type(), w.getShared))
	case kind == carriedValue:
		w.carried = append(w.carried, inst)
	case !w.writeWide(inst):
		copies := make([]*ir.Inst, w.factor)
		for gang := range copies {
			copies[gang] = w.emitCopy(inst, inst.Type(), func(arg *ir.Inst) *ir.Inst { return w.getForGang(arg, gang) })
		}
		w.perGang.Set(inst, copies)
	}
}

// writeWide reports whether one instruction on wider lanes can do inst for all the gangs.
func (w *interleaver) writeWide(inst *ir.Inst) bool {
	t := inst.Type()
	if t.Op == ir.Lanes {
		t = w.widenType(t)
	}
	switch op := inst.Op; {
	case op == ir.Splat:
		step, isKnown := w.getStep(inst.Arg(0))
		if !isKnown {
			return false
		}
		offsets := w.b.ConstLanes(t.WithElement(w.b.Type(ir.I32)), func(n int) uint64 { return uint64(n / inst.Type().LaneCount() * step) })
		add := ir.Add
		if t.Element().Op == ir.Ptr {
			add = ir.Offset
		}
		w.wide.Set(inst, w.b.Apply(add, w.b.Splat(t, w.getForGang(inst.Arg(0), 0)), offsets))
		return true
	case op == ir.Gather || op == ir.Scatter:
	case rewrite.IsAccess(inst):
		accessed := rewrite.AccessType(inst)
		if step, _ := w.getStep(inst.Arg(0)); accessed.Op != ir.Lanes || step != accessed.ByteSize() {
			return false
		}
	case t.Op != ir.Lanes || !inst.IsLanewise() && op != ir.Bitcast || op == ir.Bitcast && !inst.Arg(0).HasLanes() ||
		slices.ContainsFunc(inst.Args(), func(arg *ir.Inst) bool { return !arg.HasLanes() && w.kinds.Get(arg) != sharedValue }):
		return false
	}
	w.wide.Set(inst, w.emitCopy(inst, t, func(arg *ir.Inst) *ir.Inst {
		if arg.HasLanes() {
			return w.getWide(arg)
		}
		return w.getForGang(arg, 0)
	}))
	return true
}

// widenTest returns a condition that is true if it is for any of the gangs.
func (w *interleaver) widenTest(condition *ir.Inst) *ir.Inst {
	switch {
	case w.kinds.Get(condition) == sharedValue:
		return w.getShared(condition)
	case condition.Op == ir.Any:
		return w.b.Any(w.getWide(condition.Arg(0)))
	}
	return w.emitCopy(condition, condition.Type(), w.widenTest)
}

func (w *interleaver) writeTerminator(inst *ir.Inst) {
	if inst.Op != ir.Br && inst.Op != ir.Loop {
		w.emitCopy(inst, inst.Type(), w.widenTest) // its other operands are blocks and constants
		return
	}
	params := inst.Target().Params()
	args := rewrite.MapSlice(inst.Args()[:inst.NumArgs()-len(params)], w.getShared)
	for n, param := range params {
		switch arg := inst.JumpArg(n); {
		case w.kinds.Get(param) == sharedValue:
			args = append(args, w.getShared(arg))
		case param.HasLanes():
			args = append(args, w.getWide(arg))
		default:
			for gang := range w.factor {
				args = append(args, w.getForGang(arg, gang))
			}
		}
	}
	rewrite.CopyMetadata(w.b.Do(inst.Op, args...), inst)
}

// writeLatch updates the loop-carried values for each gang in turn, so that sums keep their order.
func (w *interleaver) writeLatch(params []*ir.Inst, counterIndex int) {
	values := params
	for gang := range w.factor {
		for n, param := range w.blocks[0].Params() {
			if n != counterIndex {
				w.shared.Set(param, values[n])
			}
		}
		getOperand := func(arg *ir.Inst) *ir.Inst { return w.getForGang(arg, gang) }
		for _, inst := range w.carried {
			w.shared.Set(inst, w.emitCopy(inst, inst.Type(), getOperand))
		}
		values = rewrite.MapSlice(w.Latch.JumpArgs(), getOperand)
	}
	w.b.Br(w.shared.Get(w.blocks[0]), values...)
}
