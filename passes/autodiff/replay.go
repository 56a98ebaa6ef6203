package autodiff

// This file refills the tape of a loop: it runs a copy of the loop nest again, from its start up to
// the iteration that the backward sweep needs next. The copy is a program slice, with only what
// control flow and the tape depend on, so side effects still happen once.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxReplaySize bounds the instructions in all replays, as each loop of a nest copies the whole nest.
const maxReplaySize = 100_000

type replay struct {
	*backwardSweep
	// loop is the one whose tape is refilled, and nest the outermost loop around it.
	loop, nest *analysis.Construct
	isInSlice  map[*ir.Inst]bool
	// inputs lists the values from outside the nest that the slice uses.
	inputs []*ir.Inst
	// needsCopy has the variables and pointer parameters that may have changed since the nest began.
	needsCopy map[*ir.Inst]bool
	mapping   ir.Mapping
}

// planReplay returns the replay for the innermost loop of the backward sweep, or nil if running it
// again might yield other values.
func (s *backwardSweep) planReplay() *replay {
	r := &replay{
		backwardSweep: s, loop: s.rewinding[len(s.rewinding)-1].loop, nest: s.rewinding[0].loop,
		isInSlice: map[*ir.Inst]bool{}, needsCopy: map[*ir.Inst]bool{}, mapping: ir.Mapping{},
	}
	if s.replaySize > maxReplaySize || s.Failed() {
		return nil
	}
	pending := r.nest.HeaderTerminator.JumpArgs()
	for _, block := range s.BlocksIn(r.nest) {
		for inst := range block.Children() {
			if s.replaySize++; r.isSliceRoot(inst) {
				pending = append(pending, inst)
			}
		}
	}
	for len(pending) > 0 {
		inst := rewrite.Pop(&pending)
		if r.isInSlice[inst] || !inst.IsOpen() || inst.Op == ir.Block {
			continue
		}
		if r.isInSlice[inst] = true; s.Contains(r.nest, inst.Parent()) {
			if !r.isRepeatable(inst) {
				return nil
			}
			pending = append(pending, inst.Args()...)
		} else if r.inputs = append(r.inputs, inst); isAddress(inst) && isLocal(inst) && !r.planCopy(ir.RootOf(inst)) {
			return nil
		}
	}
	return r
}

// isSliceRoot reports whether the replay needs inst even if nothing uses its result.
func (r *replay) isSliceRoot(inst *ir.Inst) bool {
	for n, arg := range inst.Args() {
		if !isAddress(arg) || !isLocal(arg) || r.accessBy(inst, n)&isWritten == 0 {
			continue
		}
		depth, isTape := r.slotDepths[ir.RootOf(arg)]
		return !isTape || depth >= len(r.rewinding) && r.Contains(r.loop, inst.Parent())
	}
	return inst.Op.IsTerminator() || inst.Op == ir.Param
}

// isRepeatable reports whether inst has no side effect, and reads no memory that the function changes.
func (r *replay) isRepeatable(inst *ir.Inst) bool {
	how := r.getOutsideAccess(inst)
	if how != isRead || r.writtenMemory == nil {
		return how&isWritten == 0
	}
	var read []string
	if callee := analysis.Callee(inst); callee != nil {
		read = r.findAccessedMemory(callee, isRead)
	}
	return findConflict(r.appendAccessedMemory(read, inst, isRead), r.writtenMemory) == ""
}

// planCopy decides whether the replay needs its own copy of a variable or of what a parameter points
// to. It reports false if a copy is needed and would not be equivalent.
func (r *replay) planCopy(root *ir.Inst) bool {
	_, isTape := r.slotDepths[root]
	if _, isPlanned := r.needsCopy[root]; isTape || isPlanned {
		return true
	}
	var how access
	for addresses := []*ir.Inst{root}; len(addresses) > 0; {
		for use := range rewrite.Pop(&addresses).Uses() {
			user := use.User()
			if rewrite.IsPartAddress(user) {
				addresses = append(addresses, user)
			}
			if how |= r.accessBy(user, use.Index()) & escapes; !r.Has(user.Parent()) || r.Index(user.Parent()) > r.Index(r.nest.HeaderTerminator.Parent()) {
				how |= r.accessBy(user, use.Index())
			}
		}
	}
	if r.needsCopy[root] = how&isWritten != 0; !r.needsCopy[root] {
		return how&escapes == 0 || root.Op != ir.Var
	}
	return how&escapes == 0 && isCopyable(root.Type())
}

// emit adds the replay, which stops after the iteration before the backward sweep's current one.
func (r *replay) emit() {
	for _, input := range r.inputs {
		r.restoreInput(input)
	}
	blocks, done := r.BlocksIn(r.nest), r.NewBlock("replayed")
	for _, block := range blocks {
		for inst := range block.Children() {
			if r.isInSlice[inst] {
				r.size-- // maxReplaySize bounds these
			} else {
				r.mapping[inst] = nil
			}
		}
	}
	for n, clone := range r.mapping.CloneAll(blocks) {
		r.f.Append(clone)
		if left := r.Leaves(blocks[n].Last()); left != nil && left.Depth <= r.nest.Depth {
			clone.Last().SetArgs(done) // the replay stops before any jump out of the nest
		}
	}
	args := rewrite.MapSlice(r.nest.HeaderTerminator.Args()[1:], r.mapping.Get)
	rewrite.CopyMetadata(r.Do(ir.Loop, append([]*ir.Inst{done}, args...)...), r.nest.HeaderTerminator)
	r.emitStop(done)
	r.SetBlock(done)
}

// restoreInput returns the value that an input had when the nest began.
func (r *replay) restoreInput(input *ir.Inst) *ir.Inst {
	switch {
	case r.mapping[input] != nil:
	case !r.needsCopy[ir.RootOf(input)]:
		r.mapping[input] = r.primal(input)
	case rewrite.IsPartAddress(input):
		r.mapping[input] = r.Emit(input.Op, input.Type(), r.restoreInput(input.Arg(0)), r.primal(input.Arg(1)))
	default:
		t := input.Type().Arg(0)
		if r.mapping[input] = r.Local(t, input.Name()); !r.Contains(r.nest, r.declaredIn[input]) {
			r.Store(r.mapping[input], r.primal(ir.Before(r.nest.HeaderTerminator).Load(t, input)))
		}
	}
	return r.mapping[input]
}

// emitStop adds the jump to done, at the end of an iteration of the loop's copy.
func (r *replay) emitStop(done *ir.Inst) {
	latch, boolean := r.mapping[r.loop.Latch()], r.Type(ir.Bool)
	r.SetBlock(latch.Parent())
	rest := latch.SplitBefore("")
	nextIteration := latch.Arg(latch.NumArgs() - 1) // the counter is the loop's last parameter
	isDone := r.Emit(ir.Eq, boolean, nextIteration, r.rewinding[len(r.rewinding)-1].iteration)
	for _, outer := range r.rewinding[:len(r.rewinding)-1] {
		isDone = r.Emit(ir.And, boolean, isDone, r.Emit(ir.Eq, boolean, r.mapping[r.counter(outer.loop)], outer.iteration))
	}
	r.If(isDone, func() { r.Br(done) }, nil)
	r.Br(rest)
}
