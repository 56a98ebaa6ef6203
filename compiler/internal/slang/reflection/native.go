package reflection

// This file has the binding rules of Metal and CUDA, where a descriptor may be data in memory.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/layout"
)

const descriptorAlignment = 8

// adaptSlots turns the slots of the resource t into bytes, or moves them to Metal's argument tables.
func (d *describer) adaptSlots(t *typeInfo, r ir.ResourceType) {
	isBlock := r.Class == ir.ConstantBlock || r.Class == ir.ParameterBlock
	switch {
	case d.embedsDescriptors:
		count := len(t.own)
		if isBlock {
			count = 1 // even if it is empty
		}
		t.own, t.usage = nil, usage{bytes: layout.Layout{Size: int64(count * d.target.GetDescriptorSize(r)), Align: descriptorAlignment}}
	case !d.hasArgumentTables || isBlock:
	case r.Shape == "Subpass": // it is a color input
		t.own, t.usage.slots = []slot{{register: descriptor}}, slots{}
	default:
		own := t.own
		t.own, t.usage.slots = nil, slots{}
		for _, each := range own {
			if each.register != samplerRegister && r.Class == ir.Texture {
				each.register = textureRegister
			} else if each.register != samplerRegister {
				each.register = constantRegister
			}
			d.addSlot(t, each.suffix, each.register)
		}
	}
}

// adaptExplicitStart applies register(t1) or register(u1) to Metal's table of buffers, unless the
// parameter takes a texture slot that it names.
func (d *describer) adaptExplicitStart(m *member) {
	if !d.hasArgumentTables || m.at.space < 0 {
		return
	}
	if m.at.space = 0; m.Type.usage.slots[textureRegister] == 0 {
		m.at.slots[constantRegister] = max(m.at.slots[constantRegister], m.at.slots[textureRegister])
	}
	m.at.slots[constantRegister] = max(m.at.slots[constantRegister], m.at.slots[writableRegister])
}
