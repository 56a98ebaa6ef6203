package gpu

// This file converts SV_Position between the conventions of Direct3D and Vulkan,
// if the module's options request that.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// The components of SV_Position that are adjusted.
const (
	positionY = 1
	positionW = 3
)

// AdjustPosition is the last step of the lower-entry-points pass.
func AdjustPosition(c *rewrite.Context) {
	options := &c.Module.Options
	if !options.InvertY && !options.ReciprocalW {
		return
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		switch {
		case inst.Op == ir.Store && options.InvertY && isPositionAddress(inst.Arg(0), ir.OutputSpace):
			b := ir.Before(inst)
			inst.SetArg(1, adjustComponent(b, inst.Arg(0), inst.Arg(1), positionY, func(y *ir.Inst) *ir.Inst { return compute(b, ir.Neg, y) }))
		case inst.Op == ir.Load && options.ReciprocalW && isPositionAddress(inst.Arg(0), ir.InputSpace):
			if entry, _ := ir.RootOf(inst.Arg(0)).Decoration[ir.EntryKey](ir.OfEntry); entry.Stage == ir.FragmentStage {
				b := ir.Before(inst)
				inst.Replace(adjustComponent(b, inst.Arg(0), loadFrom(b, inst.Arg(0)), positionW, func(w *ir.Inst) *ir.Inst {
					return compute(b, ir.Div, b.Float(w.Type(), 1), w)
				}))
			}
		}
	}
}

func isPositionAddress(address *ir.Inst, space ir.AddressSpace) bool {
	global := ir.RootOf(address)
	semantic, _ := global.Decoration[string](ir.Semantic)
	return ir.SpaceOf(global) == space && !global.Has(ir.AtLocation) && ir.SystemValueOf(semantic) == ir.SVPosition
}

// adjustComponent applies adjust to one component of a position. value, which is at address, is the
// position or one of its components.
func adjustComponent(b *ir.Builder, address, value *ir.Inst, component int, adjust func(*ir.Inst) *ir.Inst) *ir.Inst {
	if t := value.Type(); t.Op != ir.Vector {
		index := address.Arg(1)
		return b.Emit(ir.Select, t, compareBy(b, ir.Eq, index, b.Int(index.Type(), component)), adjust(value), value)
	}
	return makeFrom(b, value.Type(), func(index int) *ir.Inst {
		if index == component {
			return adjust(rewrite.PartOf(b, value, index))
		}
		return rewrite.PartOf(b, value, index)
	})
}
