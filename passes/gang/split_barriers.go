package gang

// The split-barriers pass lets the gangs of a thread group take turns on one processor. It makes
// the function that runs a gang a state machine, which returns at each barrier and goes on from
// there when it is called again. What must last from one state to another is kept in a frame for
// each gang; by now that includes the masks, which are values like any other.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/types/layout"
)

func SplitBarriers(c *rewrite.Context) {
	m := c.Module
	calls := analysis.NewCallGraph(m)
	waits := map[*ir.Inst]bool{}
	reachesBarrier := func(inst *ir.Inst) bool { return inst.Op == ir.Barrier || waits[analysis.Callee(inst)] }
	for _, f := range calls.BottomUp {
		waiting := slices.DeleteFunc(slices.Collect(f.Insts()), func(inst *ir.Inst) bool { return !reachesBarrier(inst) })
		if len(waiting) == 0 {
			continue
		}
		if calls.Recursive[f] {
			c.Diagnostics.Errorf(waiting[0].Pos, "%s is recursive, so it cannot wait at a barrier", f.Name())
			return
		}
		for _, call := range slices.Backward(waiting) {
			if call.Op == ir.Call && !c.InlineOrReport(call, "reach a barrier") {
				return
			}
		}
		analysis.SortBlocks(f)
		if waits[f] = !f.Has(ir.Resumable); f.Has(ir.Resumable) {
			makeResumable(c, f)
			inlineIntoGroupLoop(f)
		}
	}
	// Any barrier that is left belongs to a group of one gang, which has nobody to wait for.
	for f := range m.Funcs() {
		f.Undecorate(ir.Resumable)
		for inst := range f.Insts() {
			if inst.Op == ir.Barrier {
				inst.Delete()
			}
		}
	}
}

// inlineIntoGroupLoop saves a call, and the building of f's constants, at every barrier of every gang.
func inlineIntoGroupLoop(f *ir.Inst) {
	if call := f.OnlyUser(); call != nil {
		caller := call.Func()
		rewrite.InlineCall(call)
		analysis.SortBlocks(caller)
	}
}

// A stateMachine is a function being cut into states. A state starts after a barrier, or where a
// construct that contains a barrier branches or merges; constructs with none stay intact inside states.
type stateMachine struct {
	*analysis.Structure
	b *ir.Builder
	// hasBarrier has the constructs with a barrier in them.
	hasBarrier map[*analysis.Construct]bool
	// starts has the first block of each state, and stateOf the state that each block is in.
	starts  []*ir.Inst
	stateOf map[*ir.Inst]int

	// state is the variable with the number of the next state, until a barrier saves that in the frame.
	state, frame *ir.Inst
	frameSize    int
}

// The frame starts with the number of the next state.
const stateSize = 4

func makeResumable(c *rewrite.Context, f *ir.Inst) {
	m, entry := c.Module, f.First()
	params := entry.Params()
	firstThread, resume := params[0], params[1]
	// The entry block keeps only the parameters, which are the same on every call.
	body := entry.BodyStart().SplitBefore("start")
	b := ir.AtEnd(entry)
	b.Pos = f.Pos
	b.Br(body)
	for _, inst := range slices.Backward(slices.Collect(f.Insts())) {
		if inst.Op == ir.Barrier {
			before := inst.Parent()
			ir.AtEnd(before).Br(inst.Next().SplitBefore("resume"))
		}
	}
	k := &stateMachine{Structure: analysis.SortBlocks(f), b: b, hasBarrier: map[*analysis.Construct]bool{}, stateOf: map[*ir.Inst]int{}, frameSize: stateSize}
	k.findStates()

	entry.Last().Delete()
	frames := rewrite.KeepToThread(m.NewGlobal(f.Name()+".frames", m.BytesType(0, 1)))
	scaled := b.Apply(ir.Mul, b.Apply(ir.UDiv, firstThread, b.Int32(m.Lanes)), firstThread)
	k.frame = b.Offset(frames, scaled)
	k.state = b.Var(b.Type(ir.I32), "state")
	b.Store(k.state, b.Select(resume, b.Load(b.Type(ir.I32), k.frame), b.Int32(0)))
	k.dispatch(f)

	gangs, _ := f.Decoration[int](ir.Resumable)
	size := layout.RoundUp(k.frameSize, rewrite.VectorBits/8)
	scaled.SetArg(1, b.Int32(size))
	frames.SetArg(0, m.BytesType(gangs*size, rewrite.VectorBits/8))
	c.Remark(f.Pos, "%d states; each of %d gangs keeps %d bytes across barriers", len(k.starts), gangs, size)
	optimize.PruneBlocks(f)
	optimize.PromoteVars(f, []*ir.Inst{k.state})
}

func endsInBarrier(block *ir.Inst) bool {
	before := block.Last().Prev()
	return before != nil && before.Op == ir.Barrier
}

func (k *stateMachine) findStates() {
	for _, block := range k.Blocks {
		for c := k.Enclosing(block); c != nil && endsInBarrier(block); c = c.Parent {
			k.hasBarrier[c] = true
		}
	}
	for n, block := range k.Blocks[1:] {
		previous, c := k.Blocks[n], k.Enclosing(block)
		startsArm := slices.ContainsFunc(c.Arms, func(arm []*ir.Inst) bool { return arm[0] == block })
		if n == 0 || endsInBarrier(previous) || k.hasBarrier[k.Ends(block)] || k.hasBarrier[c] && startsArm {
			k.starts = append(k.starts, block)
		}
		k.stateOf[block] = len(k.starts) - 1
	}
}

// slot reserves space in the frame, and returns a function that adds its address.
func (k *stateMachine) slot(storage *ir.Inst) func(b *ir.Builder) *ir.Inst {
	offset := layout.RoundUp(k.frameSize, min(storage.Alignment(), rewrite.VectorBits/8))
	k.frameSize = offset + storage.ByteSize()
	return func(b *ir.Builder) *ir.Inst { return b.Offset(k.frame, b.Int32(offset)) }
}

// dispatch builds the loop that runs one state after another.
func (k *stateMachine) dispatch(f *ir.Inst) {
	b := k.b
	k.moveToFrame()
	b.Loop(func(*ir.Inst) {
		next, finished := b.NewBlock("next"), b.NewBlock("finished")
		operands := []*ir.Inst{next, b.LoadVar(k.state), finished}
		for n, start := range k.starts {
			operands = append(operands, b.Int32(n), start)
		}
		ir.AtEnd(finished).Do(ir.Return, b.Zero(f.Type().ResultType()))
		for _, block := range k.Blocks[1:] {
			k.rewriteExit(block, next)
		}
		b.Do(ir.Switch, operands...)
		b.SetBlock(next)
	})
	b.Do(ir.Unreachable)
}

// moveToFrame puts in the frame the variables, and each value that one state has from another.
func (k *stateMachine) moveToFrame() {
	for _, start := range k.starts {
		jumps := start.Jumps()
		for n, param := range start.Params() {
			address := k.slot(param.Type())
			for _, jump := range jumps {
				b := ir.Before(jump)
				b.Store(address(b), jump.JumpArg(n))
			}
			b := ir.Before(start.BodyStart())
			param.ReplaceUses(b.Load(param.Type(), address(b)))
		}
		start.RemoveParams(func(*ir.Inst) bool { return true })
	}
	for _, block := range k.Blocks[1:] {
		for _, inst := range slices.Collect(block.Children()) {
			if inst.Op == ir.Var {
				inst.Replace(k.slot(inst.Arg(0))(k.b))
			} else {
				k.spillIfShared(inst)
			}
		}
	}
}

func (k *stateMachine) spillIfShared(inst *ir.Inst) {
	var address func(b *ir.Builder) *ir.Inst
	for _, use := range slices.Collect(inst.Uses()) {
		user := use.User()
		if k.stateOf[user.Parent()] == k.stateOf[inst.Parent()] {
			continue
		}
		if address == nil {
			address = k.slot(inst.Type())
			b := rewrite.BuilderAfter(inst)
			b.Store(address(b), inst)
		}
		b := ir.Before(user)
		user.SetArg(use.Index(), b.Load(inst.Type(), address(b)))
	}
}

// rewriteExit makes each way from block into another state continue the loop, or return.
func (k *stateMachine) rewriteExit(block, next *ir.Inst) {
	last := block.Last()
	b := ir.Before(last)
	setState := func(start *ir.Inst) { b.Store(k.state, b.Int32(k.stateOf[start])) }
	switch {
	case last.Op == ir.Return:
		b.Store(k.frame, b.Int32(len(k.starts)))
	case endsInBarrier(block):
		last.Prev().Delete()
		b.Store(k.frame, b.Int32(k.stateOf[last.Target()]))
		b.Do(ir.Return, b.Ones(b.Type(ir.Bool)))
		last.Delete()
	case rewrite.IsBranch(last) && k.hasBarrier[k.Opens(block)]:
		detours := ir.Mapping{last.Merge(): b.NewBlock("")}
		ir.AtEnd(detours[last.Merge()]).Do(ir.Unreachable)
		for _, arm := range last.Successors() {
			detours[arm] = b.NewBlock("")
			b.Arm(detours[arm], next, func() { setState(arm) })
		}
		last.SetArgs(rewrite.MapSlice(last.Args(), detours.Get)...)
	case k.hasBarrier[k.Opens(block)] || last.Op == ir.Br && k.starts[k.stateOf[last.Target()]] == last.Target():
		setState(last.Target())
		rewrite.ReplaceByJump(last, next)
	}
}
