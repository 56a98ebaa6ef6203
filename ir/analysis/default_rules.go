package analysis

// This file selects the layout rule of a GPU's buffer whose type names none.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// GetBufferLayout returns the layout that m's options request, if they apply to target.
func GetBufferLayout(m *ir.Module, target ir.Target) protocol.BufferLayout {
	if target == "" || !target.Capabilities().VulkanInterface {
		return ""
	}
	return m.Options.BufferLayout
}

// GetDefaultRule returns the rule for the buffers of space, on any target but HLSL.
func GetDefaultRule(m *ir.Module, target ir.Target, space ir.AddressSpace) string {
	switch layout := GetBufferLayout(m, target); {
	case target != "" && target.Capabilities().NativeLayout != "":
		if space == ir.StorageSpace {
			return target.Capabilities().BufferLayout
		}
		return target.Capabilities().NativeLayout
	case layout == protocol.CLayout:
		return C
	case layout == protocol.Direct3DLayout && space != ir.StorageSpace:
		return D3D
	case layout == protocol.ScalarLayout || layout == protocol.Direct3DLayout:
		return Scalar
	case space == ir.BlockSpace:
		return Std140
	}
	return Std430
}

// HasScalarBlockLayout reports whether m's target may declare a member at any multiple of its scalar size.
func HasScalarBlockLayout(m *ir.Module) bool {
	return m.Target.Capabilities().LayoutDecorations && GetDefaultRule(m, m.Target, ir.BlockSpace) != Std140
}
