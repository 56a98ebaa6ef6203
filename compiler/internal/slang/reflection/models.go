package reflection

// This file has the rules of each ir.BindingModel.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

type bindingRules struct {
	// blockLayout and bufferLayout are the default layout rules of constant buffers and structured buffers.
	blockLayout, bufferLayout string

	hasRegisters         bool // resources are counted by kind, and only register(...) binds them explicitly
	hasPushConstants     bool
	hasCombinedSamplers  bool // one slot for a texture and its sampler
	hasDescriptorArrays  bool // one slot for an array of resources, however long
	hasDescriptorHeaps   bool // a set that descriptor handles index
	separatesOpenArrays  bool // an unsized array would take every later register, so it gets spaces of its own
	ignoresBufferLayouts bool // the layout argument of a structured buffer has no effect
	hasArgumentTables    bool // all buffers are one kind of slot, and all textures another; there are no spaces
	// embedsDescriptors reports that descriptors are ordinary data. It is set within an argument buffer too.
	embedsDescriptors bool
}

var bindingModels = [...]bindingRules{
	ir.VulkanBindings: {
		blockLayout: analysis.Std140, bufferLayout: analysis.Std430,
		hasPushConstants: true, hasCombinedSamplers: true, hasDescriptorArrays: true, hasDescriptorHeaps: true,
	},
	ir.WebGPUBindings: {blockLayout: analysis.Std140, bufferLayout: analysis.Std430},
	ir.Direct3DBindings: {
		blockLayout: analysis.D3D, bufferLayout: analysis.Natural,
		hasRegisters: true, separatesOpenArrays: true, ignoresBufferLayouts: true,
	},
	ir.MetalBindings: {blockLayout: analysis.Metal, bufferLayout: analysis.C, hasRegisters: true, hasArgumentTables: true},
	ir.CUDABindings:  {blockLayout: analysis.CUDA, bufferLayout: analysis.CUDA, hasCombinedSamplers: true, embedsDescriptors: true},
}

// splitsSampler reports whether t is a combined sampler that takes two slots of the same kind.
func (r *bindingRules) splitsSampler(t *typeInfo) bool {
	return t.Combined && !r.hasCombinedSamplers && !r.hasRegisters
}
