package gang

// This file gives a kernel its globals: parameters, first values, and a copy for each thread.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// copyParameters copies the parameter block to globals, where nothing can overwrite it while the
// threads run. It returns the globals made for the entry point's own parameters.
func (k *kernelMaker) copyParameters(b *ir.Builder, needs *rewrite.EntryNeeds, block *ir.Inst) map[*ir.Inst]*ir.Inst {
	uniforms := map[*ir.Inst]*ir.Inst{}
	parameters, _ := analysis.ParameterBlock(k.layout, needs.Entry)
	for _, p := range parameters {
		global := p.Inst
		if p.Inst.Op == ir.Param {
			global = rewrite.NewTypedGlobal(b.Module, p.Inst.Name(), p.Type)
			global.Decorate(ir.ReadOnly)
			if order, ok := p.Inst.Decoration[string](ir.MatrixLayout); ok {
				global.DecorateWith(ir.MatrixLayout, order)
			}
			uniforms[p.Inst] = global
		} else if !slices.Contains(needs.Globals, global) {
			continue
		}
		b.Do(ir.MemMove, b.Emit(ir.Convert, block.Type(), global), b.Offset(block, b.Int32(p.Offset)), b.Int32(k.layout.Size(p.Type)))
	}
	return uniforms
}

// storeGroupCounts adds to uniforms a global for each parameter of entry that is the size of the dispatch.
func (k *kernelMaker) storeGroupCounts(b *ir.Builder, entry *ir.Inst, counts []*ir.Inst, uniforms map[*ir.Inst]*ir.Inst) {
	for _, param := range entry.First().Params() {
		if semantic, _ := param.Decoration[string](ir.Semantic); ir.ParseSystemValue(semantic) == ir.SVWorkgroupCount {
			uniforms[param] = rewrite.NewTypedGlobal(b.Module, param.Name(), param.Type())
			b.Store(uniforms[param], k.systemValue(b, map[ir.SystemValue][]*ir.Inst{ir.SVWorkgroupCount: counts}, param, param.Type()))
		}
	}
}

// initializeGlobals emits code that gives their first values to the globals in a space.
func initializeGlobals(b *ir.Builder, n *rewrite.EntryNeeds, space ir.AddressSpace) {
	for _, global := range n.Globals {
		if in := ir.SpaceOf(global); in != space {
			continue
		}
		if global.NumArgs() > 1 {
			b.Store(global, b.Call(global.Arg(1)))
		} else if space == ir.PrivateSpace {
			b.Store(global, b.ZeroValue(global.Arg(0)))
		}
	}
}

// sizePrivateGlobals makes each thread's own globals arrays, with an element for every thread
// that can be under way at once, and answers the intrinsics that ask about the waves.
func (k *kernelMaker) sizePrivateGlobals(all []*rewrite.EntryNeeds) {
	m := k.Module
	threads := m.Lanes
	for _, needs := range all {
		if k.firstThread != nil {
			threads = max(threads, k.gangs(needs)*m.Lanes)
		}
	}
	first := func(b *ir.Builder) *ir.Inst {
		if k.firstThread == nil {
			return b.Int32(0)
		}
		return b.LoadVar(k.firstThread)
	}
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			b := ir.Before(inst)
			if inst.IntrinsicKind() == intrinsic.WaveIndex {
				inst.Replace(b.Emit(ir.Convert, inst.Type(), b.Apply(ir.UDiv, first(b), b.Int32(ir.WaveSize))))
				continue
			}
			if inst.IntrinsicKind() == intrinsic.WaveCount && k.gangCount != nil {
				inst.Replace(b.Emit(ir.Convert, inst.Type(), b.LoadVar(k.gangCount)))
				continue
			}
			for n, arg := range inst.Args() {
				if ir.SpaceOf(arg) == ir.PrivateSpace {
					inst.SetArg(n, b.Emit(ir.PointerAdd, arg.Type(), arg, b.Apply(ir.Add, first(b), laneIndex(b))))
				}
			}
		}
	}
	for global := range m.Root.Children() {
		if ir.SpaceOf(global) == ir.PrivateSpace {
			global.SetArg(0, m.Compound(ir.Array, global.Arg(0), m.Int32(threads)))
		}
	}
}
