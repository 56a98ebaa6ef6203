package gang

// This file computes the values that tell a thread which one it is.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func laneIndex(b *ir.Builder) *ir.Inst { return b.EmitIntrinsic(intrinsic.LaneIndex, b.Type(ir.I32)) }

// newSystemValues computes the components of each value that a thread can ask the system for.
func newSystemValues(b *ir.Builder, size [3]int, first *ir.Inst, group []*ir.Inst) map[ir.SystemValue][]*ir.Inst {
	lane := laneIndex(b)
	index := b.Apply(ir.Add, first, lane)
	// Where gangs never straddle rows, only x differs between lanes, and it is consecutive.
	start, along := index, b.Int32(0)
	if size[0]%b.Lanes == 0 || size[1]*size[2] == 1 {
		start, along = first, lane
	}
	row := b.Apply(ir.UDiv, start, b.Int32(size[0]))
	local := []*ir.Inst{
		b.Apply(ir.Add, b.Apply(ir.URem, start, b.Int32(size[0])), along),
		b.Apply(ir.URem, row, b.Int32(size[1])),
		b.Apply(ir.UDiv, row, b.Int32(size[1])),
	}
	global := make([]*ir.Inst, len(local))
	for axis := range local {
		if size[axis] == 1 {
			local[axis] = b.Int32(0)
		}
		global[axis] = b.Apply(ir.Add, b.Apply(ir.Mul, group[axis], b.Int32(size[axis])), local[axis])
	}
	return map[ir.SystemValue][]*ir.Inst{
		ir.SVGroupIndex: {index}, ir.SVGroupID: group, ir.SVGroupThreadID: local, ir.SVDispatchThreadID: global,
		ir.SVWaveLaneIndex: {lane}, ir.SVWaveLaneCount: {b.Int32(b.Lanes)}, ir.SVWaveIndex: {b.Apply(ir.UDiv, first, b.Int32(b.Lanes))},
	}
}

// systemValue returns what goes in a parameter or member, of type t, that has semantics.
func (k *kernelMaker) systemValue(b *ir.Builder, values map[ir.SystemValue][]*ir.Inst, declaration, t *ir.Inst) *ir.Inst {
	semantic, named := declaration.Decoration[string](ir.Semantic)
	components := values[ir.ParseSystemValue(semantic)]
	convert := func(to *ir.Inst, n int) *ir.Inst {
		return b.Emit(ir.Convert, to, components[min(n, len(components)-1)])
	}
	switch {
	case t.Op == ir.Struct && !named:
		return b.Emit(ir.Make, t, rewrite.MapSlice(slices.Collect(t.Children()), func(member *ir.Inst) *ir.Inst {
			return k.systemValue(b, values, member, member.Arg(1))
		})...)
	case !named:
		k.Diagnostics.Errorf(declaration.Pos, "this field of an entry point's parameter needs a semantic, as the others have")
	case components == nil:
		k.Diagnostics.Errorf(declaration.Pos, "a compute shader has no input called %s", semantic)
	case t.Width() > 0:
		return convert(t, 0)
	case t.Op == ir.Vector && t.Length() <= len(components):
		components := make([]*ir.Inst, t.Length())
		for n := range components {
			components[n] = convert(t.Arg(0), n)
		}
		return b.Emit(ir.Make, t, components...)
	default:
		k.Diagnostics.Errorf(declaration.Pos, "%s cannot be given as %s", semantic, rewrite.FormatType(t))
	}
	return b.Poison(t)
}
