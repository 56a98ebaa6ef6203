package gang

// This file writes out a per-thread function for a gang, given what varies in it.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// wordSize is the size of the accesses for which the lanes' variables can be interleaved.
const wordSize = 4

type gangWriter struct {
	*uniformityInferrer
	*uniformity
	*ir.Builder
	values ir.Mapping
	// broadcasts has, for a uniform value that is varying somewhere later, the copy of it with lanes.
	broadcasts map[*ir.Inst]*ir.Inst
	// results has the results of each call.
	results     map[*ir.Inst][]*ir.Inst
	interleaved map[*ir.Inst]bool
	// deferred has what can only be done once every jump is written.
	deferred []func()
}

func withLanes(t *ir.Inst, varies bool) *ir.Inst {
	if m := t.Module(); varies && t.Op != ir.Void {
		return rewrite.ResultOf(m, rewrite.MapSlice(t.Components(), m.Varying))
	}
	return t
}

// declare returns the gang's function for a callPattern, whose body will be written in due course.
func (u *uniformityInferrer) declare(in *uniformity) *ir.Inst {
	if in.made == nil {
		t := in.f.Type()
		params := t.ParamTypes()
		for n := range params {
			params[n] = withLanes(params[n], in.pattern[n] == 'v')
		}
		in.made = rewrite.CopyMetadata(u.Module.NewFunc("", u.Module.FuncType(withLanes(t.ResultType(), in.resultVaries), params...)), in.f)
		in.made.Undecorate(ir.Serial)
		u.pending = append(u.pending, in)
	}
	return in.made
}

func (u *uniformityInferrer) emit(in *uniformity) {
	w := &gangWriter{
		uniformityInferrer: u, uniformity: in, Builder: ir.AtEnd(in.made), values: ir.Mapping{},
		broadcasts: map[*ir.Inst]*ir.Inst{}, results: map[*ir.Inst][]*ir.Inst{}, interleaved: map[*ir.Inst]bool{},
	}
	for block := range in.f.Children() {
		w.values[block] = in.made.NewBlock(block.Name())
		for _, param := range block.Params() {
			w.values[param] = w.values[block].AddParam(withLanes(param.Type(), in.varying[param]), param.Name())
		}
	}
	for block := range in.f.Children() {
		w.SetBlock(w.values[block])
		for inst := range block.Children() {
			w.Pos = inst.Pos
			if inst.Op != ir.Param {
				w.write(inst)
			}
			w.broadcastIfLiveOut(inst)
		}
	}
	for _, step := range w.deferred {
		step()
	}
	analysis.SortBlocks(in.made)
}

// broadcastIfLiveOut copies a uniform value to the lanes where it is made, if it is used outside the
// divergent construct around that. The mask pass then keeps each lane's last copy.
func (w *gangWriter) broadcastIfLiveOut(inst *ir.Inst) {
	if w.varying[inst] || inst.Type().Op == ir.Tuple ||
		!slices.ContainsFunc(inst.Users(), func(user *ir.Inst) bool { return w.variesAt(inst, user) }) {
		return
	}
	loop := w.Enclosing(inst.Parent())
	if inst.Op == ir.Param && loop.IsLoop() && loop.HeaderTerminator.Target() == inst.Parent() && loop.Latch() != nil {
		n := slices.Index(inst.Parent().Params(), inst)
		if next := loop.Latch().JumpArg(n); rewrite.WithConst(next, ir.Add) && next.Arg(0) == inst {
			w.broadcasts[inst] = w.addVaryingCounter(w.values[inst], n, next.Arg(1))
			return
		}
	}
	w.broadcasts[inst] = w.Emit(ir.Splat, w.Varying(inst.Type()), w.values[inst])
}

// addVaryingCounter adds a shadow with lanes to a counter, which is parameter n of its loop. Counting
// under a mask costs less than blending in a copy in each iteration.
func (w *gangWriter) addVaryingCounter(counter *ir.Inst, n int, step *ir.Inst) *ir.Inst {
	header := counter.Parent()
	shadow := header.AddParam(w.Varying(counter.Type()), counter.Name())
	w.deferred = append(w.deferred, func() {
		for _, jump := range header.Jumps() {
			if b := ir.Before(jump); jump.Op == ir.Loop {
				jump.AppendArgs(b.Vary(jump.JumpArg(n)))
			} else {
				jump.AppendArgs(b.Apply(ir.Add, shadow, b.Vary(step)))
			}
		}
	})
	return shadow
}

// at returns the gang's form of a value, as user sees it.
func (w *gangWriter) at(value, user *ir.Inst) *ir.Inst {
	if spread := w.broadcasts[value]; spread != nil && w.variesAt(value, user) {
		return spread
	}
	return w.values.Get(value)
}

// operands returns the gang's form of values, each with lanes if varies says so.
func (w *gangWriter) operands(values []*ir.Inst, user *ir.Inst, varies bool) []*ir.Inst {
	return rewrite.MapSlice(values, func(value *ir.Inst) *ir.Inst {
		if varies && value.Type() != nil {
			return w.Vary(w.at(value, user))
		}
		return w.at(value, user)
	})
}

func (w *gangWriter) write(inst *ir.Inst) {
	if inst.Op.IsTerminator() {
		w.writeTerminator(inst)
		return
	}
	w.values[inst] = w.compute(inst)
	rewrite.NameIfUnnamed(w.values[inst], inst.Name())
}

func (w *gangWriter) writeTerminator(inst *ir.Inst) {
	args := w.operands(inst.Args(), inst, inst.Op == ir.Return && w.resultVaries)
	switch {
	case inst.Op == ir.Br || inst.Op == ir.Loop:
		params := inst.Target().Params()
		for n, param := range params {
			at := len(args) - len(params) + n
			args[at] = w.Splat(w.values[param].Type(), args[at])
		}
	case rewrite.IsBranch(inst) && w.varying[inst]:
		w.Remark(inst.Pos, "lanes can go different ways here")
	}
	rewrite.CopyMetadata(w.Do(inst.Op, args...), inst)
}

func (w *gangWriter) compute(inst *ir.Inst) *ir.Inst {
	varies := w.varying[inst]
	switch op := inst.Op; {
	case op == ir.Var && varies:
		return w.allocateLaneSlots(inst)
	case op == ir.Offset:
		return w.offset(inst, w.at(inst.Arg(0), inst), inst)
	case op == ir.Load || op == ir.Store:
		return w.access(inst)
	case op == ir.Call:
		if w.results[inst] = w.call(inst); inst.Type().Op == ir.Tuple || len(w.results[inst]) == 0 {
			return nil
		}
		return w.results[inst][0]
	case op == ir.Field:
		return w.results[inst.Arg(0)][inst.Arg(1).Bits]
	case op == ir.Intrinsic:
		return w.intrinsic(inst)
	}
	args := w.operands(inst.Args(), inst, varies)
	// These operands are better left uniform if they are.
	if inst.Op == ir.Select {
		args[0] = w.at(inst.Arg(0), inst)
	} else if inst.Op.IsShift() {
		if args[1] = w.at(inst.Arg(1), inst); args[1].HasLanes() {
			args[1] = w.Resize(ir.ZExt, inst.Type(), args[1])
		}
	}
	return w.Emit(inst.Op, withLanes(inst.Type(), varies), args...)
}

// allocateLaneSlots makes a variable for each lane, and returns their addresses. Where it can, it puts the
// lanes' words side by side, so that the same element of each is one vector.
func (w *gangWriter) allocateLaneSlots(v *ir.Inst) *ir.Inst {
	storage := v.Arg(0)
	stride := storage.ByteSize()
	// An offset from a failed bounds check is scaled by the lanes too, and must stay in the null page.
	allowsBoundsChecks := storage.ByteSize()*w.Lanes <= ir.NullPageSize
	if w.interleaved[v] = isOnlyAccessedByWords(v, allowsBoundsChecks); w.interleaved[v] {
		stride = wordSize
	}
	slots := w.Var(w.BytesType(storage.ByteSize()*w.Lanes, max(storage.Alignment(), rewrite.VectorBits/8)), v.Name())
	return w.Offset(slots, w.Ramp(w.Lanes, 0, stride))
}

// isBoundsCheck reports whether address is a bounds check, which selects between an address and null.
func isBoundsCheck(address *ir.Inst) bool {
	return address.Op == ir.Select && isNullPage(address.Arg(2))
}

func isOnlyAccessedByWords(pointer *ir.Inst, allowsBoundsChecks bool) bool {
	for use := range pointer.Uses() {
		switch user := use.User(); {
		case (user.Op == ir.Offset || allowsBoundsChecks && isBoundsCheck(user)) && isOnlyAccessedByWords(user, allowsBoundsChecks):
		case (user.Op == ir.Load || user.Op == ir.Store) && use.Index() == 0 && rewrite.AccessType(user).ByteSize() == wordSize:
		default:
			return false
		}
	}
	return true
}

// offset applies the Offset inst to base, for user.
func (w *gangWriter) offset(inst, base, user *ir.Inst) *ir.Inst {
	bytes := w.at(inst.Arg(1), user)
	root := analysis.Root(inst)
	for isBoundsCheck(root) {
		root = analysis.Root(root.Arg(1))
	}
	if w.interleaved[root] {
		bytes = w.Apply(ir.Mul, bytes, w.Int(bytes.Type(), w.Lanes))
	}
	return w.Offset(base, bytes)
}

// stripBoundsChecks returns an address less the bounds checks that swap it for null, and the condition
// under which they all pass, or nil if it has none.
func (w *gangWriter) stripBoundsChecks(address, user *ir.Inst) (unchecked, inBounds *ir.Inst) {
	root := analysis.Root(address)
	if !isBoundsCheck(root) || w.Around(address.Parent()) != w.Around(user.Parent()) ||
		w.Around(root.Parent()) != w.Around(user.Parent()) {
		return w.at(address, user), nil
	}
	if address.Op == ir.Offset {
		unchecked, inBounds = w.stripBoundsChecks(address.Arg(0), user)
		return w.offset(address, unchecked, user), inBounds
	}
	unchecked, inner := w.stripBoundsChecks(address.Arg(1), user)
	if inBounds = w.at(address.Arg(0), user); inner != nil {
		inBounds = w.Apply(ir.And, w.Splat(inner.Type(), inBounds), w.Splat(inBounds.Type(), inner))
	}
	return unchecked, inBounds
}

// access writes a load or a store. Out of bounds, a load gives zero and a store does nothing.
// Having the check in the mask, and not in the address, lets that still be seen to be consecutive.
func (w *gangWriter) access(inst *ir.Inst) *ir.Inst {
	address, inBounds := w.stripBoundsChecks(inst.Arg(0), inst)
	t := withLanes(rewrite.AccessType(inst), w.varying[inst])
	if root := analysis.Root(inst.Arg(0)); isNullPage(root) || root.Op == ir.Const && root.Bits < ir.NullPageSize { // the optimizer has found that the check fails
		inBounds = w.Zero(w.Type(ir.Bool))
	}
	var result *ir.Inst
	if w.varying[inst] {
		lanes := w.ActiveMask()
		if inBounds != nil {
			lanes = w.Apply(ir.And, lanes, w.Vary(inBounds))
		}
		if inst.Op == ir.Store {
			value := inst.Arg(1)
			if isConditionalStore(inst) && w.varying[value.Arg(0)] { // a mask costs less than a gather
				lanes, value = w.Apply(ir.And, lanes, w.at(value.Arg(0), inst)), value.Arg(1)
			}
			return w.Do(ir.Scatter, w.Vary(address), w.Vary(w.at(value, inst)), lanes)
		}
		result = w.Emit(ir.Gather, t, w.Vary(address), lanes)
	} else {
		if inBounds != nil {
			address = w.Select(inBounds, address, getDiscardAddress(t))
		}
		if inst.Op == ir.Store {
			return w.Store(address, w.at(inst.Arg(1), inst))
		}
		result = w.Load(t, address)
	}
	if inBounds != nil {
		return w.Select(inBounds, result, w.Zero(t))
	}
	return result
}

// isConditionalStore reports whether a store's value is a choice between a new one and the old one.
func isConditionalStore(store *ir.Inst) bool {
	value := store.Arg(1)
	return value.Op == ir.Select && value == store.Prev() && value.Arg(2) == value.Prev() &&
		value.Arg(2).Op == ir.Load && value.Arg(2).Arg(0) == store.Arg(0)
}

func (w *gangWriter) call(inst *ir.Inst) []*ir.Inst {
	key := w.getCallPattern(inst)
	callee := w.declare(w.infer(key))
	args := w.operands(inst.Args()[1:], inst, false)
	if key.isSingleLane == w.isSingleLane {
		return rewrite.MapSlice(rewrite.ResultsOf(w.Builder, w.Call(callee, args...)), func(x *ir.Inst) *ir.Inst {
			if w.varying[inst] {
				return w.Vary(x)
			}
			return x
		})
	}
	kept := rewrite.MapSlice(inst.Type().Components(), func(t *ir.Inst) *ir.Inst { return w.Var(w.Varying(t), "result") })
	w.runPerLane(args, func(args []*ir.Inst) {
		for n, result := range rewrite.ResultsOf(w.Builder, w.Call(callee, args...)) {
			w.Store(kept[n], w.Vary(result))
		}
	})
	return rewrite.MapSlice(kept, w.LoadVar)
}

// runPerLane runs body for each active lane alone, with that lane's part of values.
func (w *gangWriter) runPerLane(values []*ir.Inst, body func(values []*ir.Inst)) {
	w.ForEachUnique(w.Ramp(w.Lanes, 0, 1), func(lane *ir.Inst) {
		body(rewrite.MapSlice(values, func(x *ir.Inst) *ir.Inst {
			if x.HasLanes() {
				return w.Extract(x, lane)
			}
			return x
		}))
	})
}

func (w *gangWriter) intrinsic(inst *ir.Inst) *ir.Inst {
	args := w.operands(inst.Args()[1:], inst, false)
	switch inst.IntrinsicKind() {
	case intrinsic.Note, intrinsic.PrintWarnings:
		w.EmitIntrinsic(inst.IntrinsicKind(), inst.Type(), args...)
	case intrinsic.LaneIndex:
		if w.isSingleLane {
			return w.FirstActive(w.ActiveMask())
		}
		return w.Ramp(w.Lanes, 0, 1)
	case intrinsic.Ballot:
		return w.Emit(ir.Bitmask, inst.Type(), w.Apply(ir.And, w.ActiveMask(), w.Vary(args[0])))
	case intrinsic.ReadLane:
		switch x, lane := args[0], args[1]; {
		case !x.HasLanes():
			return x
		case lane.HasLanes():
			return w.Shuffle(x, x, lane)
		default:
			return w.Extract(x, lane)
		}
	case intrinsic.Write:
		write := func(args []*ir.Inst) { w.EmitIntrinsic(intrinsic.Write, inst.Type(), args...) }
		if w.isSingleLane {
			write(args)
		} else {
			w.runPerLane(args, write)
		}
	default:
		w.Diagnostics.Errorf(inst.Pos, "the CPU has no intrinsic called %q", inst.Arg(0).Text())
	}
	return w.Poison(inst.Type())
}
