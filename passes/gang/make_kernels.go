package gang

// The make-kernels pass does for the CPU what a GPU's hardware does: for each compute entry point
// it exports a function that walks over the thread groups of a dispatch, and over the threads of
// each group a gang at a time.

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxGroupThreads is how many threads one group may have.
const maxGroupThreads = 1 << 16

func MakeKernels(c *rewrite.Context) {
	m := c.Module
	var entries []*ir.Inst
	for f := range m.Funcs() {
		switch stage, isEntry := f.Decoration[ir.Stage](ir.Entry); {
		case stage == ir.ComputeStage:
			checkWaveSize(c, f)
			entries = append(entries, f)
		case isEntry:
			c.Diagnostics.Warnf(f.Pos, "%s is left out of the module: only compute shaders run on the CPU, and this is a %s shader", f.Name(), stage)
		}
		if !isKernel(f) {
			f.Undecorate(ir.Export)
		}
	}
	needs := rewrite.MapSlice(entries, rewrite.FindNeeds)
	for _, n := range needs {
		if n.Waves {
			m.Lanes = ir.WaveSize
			c.Remark(n.Entry.Pos, "%s uses waves, so a gang has %d lanes", n.Entry.Name(), m.Lanes)
		}
	}
	k := &kernelMaker{Context: c, layout: analysis.NewLayout(m)}
	if slices.ContainsFunc(needs, func(n *rewrite.EntryNeeds) bool { return n.Waves || k.waits(n) }) {
		k.firstThread, k.gangCount = rewrite.KeepToThread(rewrite.NewTypedGlobal(m, "first_thread", m.Type(ir.I32))), rewrite.NewTypedGlobal(m, "gangs", m.Type(ir.I32))
	}
	for _, n := range needs {
		k.makeKernel(n)
	}
	k.sizePrivateGlobals(needs)
	if m.Shared {
		isolateThreads(m)
	}
	for symbol := range m.Root.Children() {
		symbol.Undecorate(ir.Entry)
		symbol.Undecorate(ir.TypeRecord)
		if space := ir.SpaceOf(symbol); space == ir.UniformSpace || space == ir.ConstantSpace {
			symbol.Decorate(ir.ReadOnly) // as far as any thread can tell
		}
		if symbol.Has(ir.Space) {
			symbol.Undecorate(ir.Space)
			symbol.SetArgs(symbol.Arg(0))
		} else if symbol.Op == ir.WitnessTable {
			symbol.Delete()
		}
	}
	optimize.PruneSymbols(m)
}

// isKernel reports whether f is an export that this pass made.
func isKernel(f *ir.Inst) bool { return f.Has(ir.Export) && f.Has(ir.NumThreads) }

func getGroupSize(n *rewrite.EntryNeeds) int {
	size := analysis.GroupSize(n.Entry)
	return min(size[0], maxGroupThreads+1) * min(size[1], maxGroupThreads+1) * min(size[2], maxGroupThreads+1)
}

type kernelMaker struct {
	*rewrite.Context
	layout *analysis.Layout
	// firstThread is the global that holds the number, in its group, of the running gang's first
	// thread, and gangCount that for the gangs in the group. They are nil if nothing needs them.
	firstThread, gangCount *ir.Inst
}

func (k *kernelMaker) makeKernel(needs *rewrite.EntryNeeds) {
	m, entry := k.Module, needs.Entry
	if getGroupSize(needs) > maxGroupThreads {
		k.Diagnostics.Errorf(entry.Pos, "a thread group may have at most %d threads", maxGroupThreads)
		return
	}
	i32 := m.Type(ir.I32)
	kernel := m.NewFunc(entry.Name(), m.FuncType(m.Type(ir.Void), m.Type(ir.Ptr), i32, i32, i32))
	kernel.DecorateWith(ir.Export, entry.Name())
	kernel.DecorateWith(ir.NumThreads, analysis.GroupSize(entry))
	b := ir.AtEnd(kernel.NewBody())
	kernel.Pos, b.Pos = entry.Pos, entry.Pos
	params := b.Block().Params()
	if k.firstThread != nil {
		b.Store(k.firstThread, b.Int32(0))
		b.Store(k.gangCount, b.Int32(k.gangs(needs)))
	}
	uniforms := k.copyParameters(b, needs, params[0])
	k.storeGroupCounts(b, entry, params[1:], uniforms)
	initializeGlobals(b, needs, ir.ConstantSpace)
	gang := k.makeGang(needs, uniforms)
	var group [3]*ir.Inst
	var nest func(axis int)
	nest = func(axis int) {
		if axis < 0 && k.waits(needs) {
			b.Call(k.makeGroup(needs, gang), group[:]...)
			return
		}
		if axis < 0 {
			k.runGroup(b, needs, gang, group)
			return
		}
		b.CountedLoop(b.Int32(0), params[1+axis], b.Int32(1), func(index *ir.Inst) {
			group[axis] = index
			nest(axis - 1)
		})
	}
	if m.Shared {
		row := makeRow(kernel, func(b *ir.Builder, group [3]*ir.Inst) { k.runGroup(b, needs, gang, group) })
		b.Call(row, b.Int32(0), params[1], params[2], params[3])
	} else {
		nest(len(group) - 1)
	}
	b.Do(ir.Return)
	analysis.SortBlocks(kernel)
	optimize.PromoteVars(kernel, rewrite.AllVars(kernel)) // they are the gang's, and must not get a slot for each lane
}

// waits reports whether the gangs of a group must wait for one another.
func (k *kernelMaker) waits(needs *rewrite.EntryNeeds) bool {
	return needs.Barriers && k.gangs(needs) > 1
}

func (k *kernelMaker) gangs(needs *rewrite.EntryNeeds) int {
	return (getGroupSize(needs) + k.Module.Lanes - 1) / k.Module.Lanes
}

// makeGroup returns a function that runs one group. split-barriers inlines the gang into it, and not
// into the kernel, because V8 switches to optimized code only when a function is called again.
func (k *kernelMaker) makeGroup(needs *rewrite.EntryNeeds, gang *ir.Inst) *ir.Inst {
	m := k.Module
	i32 := m.Type(ir.I32)
	f := m.NewFunc(needs.Entry.Name()+".group", m.FuncType(m.Type(ir.Void), i32, i32, i32))
	f.Decorate(ir.NoInline)
	b := ir.AtEnd(f.NewBody())
	f.Pos, b.Pos = needs.Entry.Pos, needs.Entry.Pos
	k.runGroup(b, needs, gang, [3]*ir.Inst(b.Block().Params()))
	b.Do(ir.Return)
	analysis.SortBlocks(f)
	optimize.PromoteVars(f, rewrite.AllVars(f))
	return f
}

// runGroup runs each gang in turn. If they have barriers, it does so until none is left waiting.
func (k *kernelMaker) runGroup(b *ir.Builder, needs *rewrite.EntryNeeds, gang *ir.Inst, group [3]*ir.Inst) {
	initializeGlobals(b, needs, ir.GroupSpace)
	boolType := b.Type(ir.Bool)
	resume := b.Local(boolType, "resume")
	b.Store(resume, b.Zero(boolType))
	b.Loop(func(done *ir.Inst) {
		waiting := b.Local(boolType, "waiting")
		b.Store(waiting, b.Zero(boolType))
		loop := b.CountedLoop(b.Int32(0), b.Int32(getGroupSize(needs)), b.Int32(b.Lanes), func(first *ir.Inst) {
			if k.firstThread != nil {
				b.Store(k.firstThread, first)
			}
			stopped := b.Call(gang, first, b.LoadVar(resume), group[0], group[1], group[2])
			b.Store(waiting, b.Apply(ir.Or, b.LoadVar(waiting), stopped))
		})
		if getGroupSize(needs) > b.Lanes {
			loop.Decorate(ir.NoUnroll)
			if !needs.Serial { // an atomic operation becomes a load and a store, which must stay together
				loop.Decorate(ir.Unordered)
			}
		}
		b.BrUnless(b.LoadVar(waiting), done)
		b.Store(resume, b.Ones(boolType))
	})
}

// makeGang returns the function that runs one gang. It takes the number of the gang's first
// thread, whether to resume from a barrier, and the group; it returns whether it stopped at a barrier.
func (k *kernelMaker) makeGang(needs *rewrite.EntryNeeds, uniforms map[*ir.Inst]*ir.Inst) *ir.Inst {
	m, entry := k.Module, needs.Entry
	i32, boolType := m.Type(ir.I32), m.Type(ir.Bool)
	gang := m.NewFunc(entry.Name()+".gang", m.FuncType(boolType, i32, boolType, i32, i32, i32))
	if k.waits(needs) {
		gang.DecorateWith(ir.Resumable, k.gangs(needs))
		gang.Decorate(ir.NoInline)
	}
	b := ir.AtEnd(gang.NewBody())
	gang.Pos, b.Pos = entry.Pos, entry.Pos
	params := b.Block().Params()
	first := params[0]
	if k.waits(needs) {
		// This changes nothing, but shows the optimizer which bits are clear, as inlining otherwise would.
		first = b.Apply(ir.And, first, b.Int32((1<<bits.Len(uint(getGroupSize(needs)-1))-1)&-m.Lanes))
	}
	values := newSystemValues(b, analysis.GroupSize(entry), first, params[2:])
	run := func() {
		initializeGlobals(b, needs, ir.PrivateSpace)
		b.Call(entry, rewrite.MapSlice(entry.First().Params(), func(param *ir.Inst) *ir.Inst {
			if global := uniforms[param]; global != nil {
				return b.LoadVar(global)
			}
			return k.systemValue(b, values, param, param.Type())
		})...)
	}
	if getGroupSize(needs)%m.Lanes == 0 {
		run()
	} else {
		b.If(b.Compare(ir.SLt, values[ir.SVGroupIndex][0], b.Int32(getGroupSize(needs))), run, nil)
	}
	b.Do(ir.Return, b.Zero(boolType))
	analysis.SortBlocks(gang)
	return gang
}
