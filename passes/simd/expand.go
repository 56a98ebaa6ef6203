package simd

// The expand pass expands, still a gang at a time, what WebAssembly has no instruction for.
// After it, every gather and scatter has all lanes active, and every lane number is a constant.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	wasmPageShift = 16
	sinkSize      = 256
)

func Expand(c *rewrite.Context) {
	e := &expander{}
	for f := range c.Module.Funcs() {
		e.expand(f)
	}
}

type expander struct {
	// sink is where inactive lanes store if threads would contend for the null page, or C has data there.
	sink *ir.Inst
}

func (e *expander) expand(f *ir.Inst) {
	for inst := range f.Insts() {
		if rewrite.IsAccess(inst) && rewrite.AccessType(inst).IsBool() {
			storeBoolsAsBytes(inst)
		}
	}
	spillPoints := findSpillPoints(f)
	if f.Module().OwnsMemory() {
		stageTails(f)
	}
	// From the last instruction to the first, each split of a block has little to move.
	for _, inst := range slices.Backward(slices.Collect(f.Insts())) {
		b := ir.Before(inst)
		switch op := inst.Op; {
		case op == ir.MaskedStore && !b.OwnsMemory():
			e.expandSharedStore(inst)
		case op == ir.MaskedLoad || op == ir.MaskedStore:
			e.expandMaskedAccess(inst)
		case op == ir.Gather || op == ir.Scatter:
			e.redirectInactiveLanes(inst)
		case op == ir.Extract && inst.Arg(1).Op != ir.Const:
			inst.Replace(readLanes(b, spillPoints.Get(inst), inst.Arg(1), inst.Arg(0)))
		case op == ir.Shuffle && inst.Arg(2).Op != ir.Const:
			inst.Replace(readLanes(b, nil, inst.Arg(2), inst.Arg(0), inst.Arg(1)))
		case op == ir.Insert && inst.Arg(1).Op != ir.Const:
			t := inst.Type()
			lane := b.Apply(ir.And, inst.Arg(1), b.Int32(t.LaneCount()-1))
			chosen := b.Compare(ir.Eq, b.Ramp(t.LaneCount(), 0, 1), b.Splat(t, lane))
			inst.Replace(b.Select(chosen, b.Splat(t, inst.Arg(2)), inst.Arg(0)))
		}
	}
	analysis.SortBlocks(f)
}

// storeBoolsAsBytes makes a load or store of bools one of a byte for each.
func storeBoolsAsBytes(inst *ir.Inst) {
	b, i8 := ir.Before(inst), inst.Module().Type(ir.I8)
	if inst.Op.WritesMemory() {
		inst.SetArg(1, b.Convert(ir.ZExt, i8, inst.Arg(1)))
		return
	}
	bytes := b.Emit(inst.Op, inst.Type().WithElement(i8), inst.Args()...)
	inst.Replace(b.Compare(ir.Ne, bytes, b.Zero(bytes.Type())))
}

// expandMaskedAccess uses the whole vector's memory wherever that exists, which is everywhere but
// at the very end. A store writes the inactive lanes' old contents back.
func (e *expander) expandMaskedAccess(inst *ir.Inst) {
	t, address, lanes := rewrite.AccessType(inst), inst.Arg(0), rewrite.MaskOf(inst)
	ir.Expand(inst, func(b *ir.Builder) *ir.Inst {
		exists := b.Compare(ir.ULe, address, buildLastAddress(b, t))
		if inst.Op == ir.MaskedStore {
			b.If(exists, func() { blend(b, address, inst) }, func() { e.scatter(b, inst) })
			return nil
		}
		return b.Choose(exists, func() []*ir.Inst { return []*ir.Inst{b.Load(t, address)} }, func() []*ir.Inst {
			return []*ir.Inst{e.redirectInactiveLanes(b.Emit(ir.Gather, t, buildLaneAddresses(b, inst), lanes))}
		})[0]
	})
}

// buildLastAddress returns the highest address at which a value of type t fits in memory.
func buildLastAddress(b *ir.Builder, t *ir.Inst) *ir.Inst {
	end := b.Apply(ir.Shl, b.Emit(ir.MemorySize, b.Type(ir.I32)), b.Int32(wasmPageShift))
	return b.Convert(ir.Bitcast, b.Type(ir.Ptr), b.Apply(ir.Sub, end, b.Int32(t.ByteSize())))
}

func (e *expander) scatter(b *ir.Builder, store *ir.Inst) {
	e.redirectInactiveLanes(b.Do(ir.Scatter, buildLaneAddresses(b, store), store.Arg(1), store.Arg(2)))
}

// expandSharedStore leaves inactive lanes' memory alone, since another thread may be writing there,
// unless the whole vector turns out to lie in a variable of this thread's own.
func (e *expander) expandSharedStore(store *ir.Inst) {
	address, value, lanes := store.Arg(0), store.Arg(1), store.Arg(2)
	root, size := analysis.Root(address), value.Type().ByteSize()
	ir.Expand(store, func(b *ir.Builder) *ir.Inst {
		scatter := func() { e.scatter(b, store) }
		if i32 := b.Type(ir.I32); ir.MayRewrite(root) && root.Arg(0).ByteSize() >= size {
			offset := b.Apply(ir.Sub, b.Convert(ir.Bitcast, i32, address), b.Convert(ir.Bitcast, i32, root))
			b.If(b.Compare(ir.ULe, offset, b.Int32(root.Arg(0).ByteSize()-size)), func() { blend(b, address, store) }, scatter)
		} else {
			b.If(b.Emit(ir.All, b.Type(ir.Bool), lanes), func() { b.Store(address, value) }, scatter)
		}
		return nil
	})
}

// blend does a masked store at an address where the whole vector exists.
func blend(b *ir.Builder, address, store *ir.Inst) {
	value := store.Arg(1)
	b.Store(address, b.Select(store.Arg(2), value, b.Load(value.Type(), address)))
}

func buildLaneAddresses(b *ir.Builder, access *ir.Inst) *ir.Inst {
	t := rewrite.AccessType(access)
	return b.Offset(access.Arg(0), b.Ramp(t.LaneCount(), 0, t.Element().ByteSize()))
}

// redirectInactiveLanes sends the inactive lanes of a gather or scatter to the null page, where they have
// no effect. That is cheaper than a branch for each lane.
func (e *expander) redirectInactiveLanes(inst *ir.Inst) *ir.Inst {
	maskIndex := inst.NumArgs() - 1
	lanes, b := inst.Arg(maskIndex), ir.Before(inst)
	if lanes.IsOnes() {
		return inst
	}
	// The offset goes on afterwards, so that the members of one struct share the rest.
	base, offset := withoutSmallOffset(inst.Arg(0))
	target := b.Zero(base.Type())
	if inst.Op == ir.Scatter && !b.OwnsMemory() {
		if e.sink == nil {
			e.sink = rewrite.KeepToThread(b.NewGlobal("idle_lanes", b.BytesType(sinkSize+8, 8)))
		}
		if target = b.Splat(base.Type(), e.sink); offset > sinkSize {
			base, offset = inst.Arg(0), 0
		}
	}
	inst.SetArg(0, b.Offset(b.Select(lanes, base, target), b.Int32(offset)))
	inst.SetArg(maskIndex, b.Ones(lanes.Type()))
	return inst
}

// withoutSmallOffset takes from an address a constant that a load or store can add for itself.
func withoutSmallOffset(address *ir.Inst) (base *ir.Inst, offset int) {
	if address.Op == ir.Offset && address.Arg(1).IsSplatConst() && address.Arg(1).Bits < ir.NullPageSize/2 {
		return address.Arg(0), int(address.Arg(1).Bits)
	}
	return address, 0
}

// findSpillPoints returns, for each Extract by a variable index from a loop-invariant value, its loop.
func findSpillPoints(f *ir.Inst) (points ir.Table[*ir.Inst]) {
	s := analysis.GetStructure(f)
	for inst := range f.Insts() {
		if inst.Op != ir.Extract || inst.Arg(1).Op == ir.Const || inst.Arg(0).Type().IsBool() {
			continue
		}
		if loop := rewrite.EnclosingLoop(s.Enclosing(inst.Parent())); loop != nil && !s.Contains(loop, inst.Arg(0).Parent()) {
			points.Set(inst, loop.HeaderTerminator)
		}
	}
	return points
}

// readLanes picks lanes out of sources by numbers known only at run time, by way of memory. It
// stores the sources before spillPoint, or with b if that is nil.
func readLanes(b *ir.Builder, spillPoint, numbers *ir.Inst, sources ...*ir.Inst) *ir.Inst {
	t := sources[0].Type()
	if t.IsBool() {
		bytes := readLanes(b, nil, numbers, rewrite.MapSlice(sources, func(x *ir.Inst) *ir.Inst { return b.Convert(ir.ZExt, b.Type(ir.I8), x) })...)
		return b.Compare(ir.Ne, bytes, b.Zero(bytes.Type()))
	}
	sources = slices.Compact(sources)
	spiller := b
	if spillPoint != nil {
		spiller = ir.Before(spillPoint)
	}
	table := spiller.Var(b.BytesType(len(sources)*t.ByteSize(), t.Element().ByteSize()), "lanes")
	for n, source := range sources {
		spiller.Store(spiller.Offset(table, b.Int32(n*t.ByteSize())), source)
	}
	numbers = b.Apply(ir.And, numbers, b.Int(numbers.Type(), len(sources)*t.LaneCount()-1))
	address := b.Offset(table, b.Apply(ir.Shl, numbers, b.Int32(rewrite.Log2(b.Int32(t.Element().ByteSize())))))
	if !numbers.HasLanes() {
		return b.Load(t.Element(), address)
	}
	return b.Emit(ir.Gather, numbers.Type().WithElement(t.Element()), address, b.Ones(numbers.Type().WithElement(b.Type(ir.Bool))))
}
