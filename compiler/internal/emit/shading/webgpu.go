package shading

// This file describes a WGSL module to its host: the bindings, and the features and limits that it
// requires of a device.

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

// enableExtension adds an enable directive, and requires the device feature of that extension.
func (p *printer) enableExtension(name string) {
	p.require("enable " + name + ";")
	p.features[when(name == "f16", "shader-")+strings.ReplaceAll(name, "_", "-")] = true
}

// requireFeature requires a device feature that has no enable directive. The text only mentions it,
// because a requires directive is optional and naga rejects those that it does not know.
func (p *printer) requireFeature(name string) {
	p.require(`// Requires the WebGPU feature "` + name + `".`)
	p.features[name] = true
}

func (p wgsl) describeLayout() *protocol.WebGPULayout {
	l := &protocol.WebGPULayout{Bindings: []protocol.ShaderBinding{}}
	bound := slices.DeleteFunc(p.listGlobals(), func(g *ir.Inst) bool { return !g.Has(ir.BoundAt) })
	for n, g := range bound {
		l.Bindings = append(l.Bindings, p.describeBinding(g))
		if table, ok := g.Decoration[string](ir.Prints); ok && json.Unmarshal([]byte(table), &l.Prints) == nil {
			l.Prints.Binding = n
		}
	}
	for f := range p.module.Funcs() {
		if !f.Has(ir.Entry) {
			continue
		}
		entry := protocol.ShaderEntry{Name: f.Name(), Function: p.names[f], Stage: ir.StageOf(f).String(), Bindings: []int{}}
		used := map[*ir.Inst]bool{}
		for _, inst := range analysis.ReachedFrom(f) {
			for _, operand := range inst.Args() {
				used[operand] = true
			}
		}
		var bindings []protocol.ShaderBinding
		for n, g := range bound {
			if used[g] {
				entry.Bindings, bindings = append(entry.Bindings, n), append(bindings, l.Bindings[n])
			}
		}
		p.checkDeviceLimits(f, bindings, used)
		l.EntryPoints = append(l.EntryPoints, entry)
	}
	l.Features = slices.Sorted(maps.Keys(p.features))
	return l
}

func (p wgsl) describeBinding(g *ir.Inst) protocol.ShaderBinding {
	b := protocol.ShaderBinding{Name: g.Name(), LengthQueried: p.queriedBuffers[g]}
	b.Group, b.Binding = ir.BindingOf(g)
	p.pos = g.Pos
	switch ir.SpaceOf(g) {
	case ir.ResourceSpace:
		b.Type, b.Sampled = p.resourceType(g), p.sampledTextures[g]
	case ir.StorageSpace:
		b.Buffer, b.Type = when(g.Has(ir.ReadOnly), "read-only-")+"storage", p.formatType(g.Arg(0))
	case ir.NoSpace, ir.UniformSpace, ir.BlockSpace, ir.PushSpace:
		b.Buffer, b.Type = "uniform", p.formatType(g.Arg(0))
	case ir.ConstantSpace, ir.GroupSpace, ir.PrivateSpace, ir.SpecializationSpace, ir.InputSpace, ir.OutputSpace, ir.PayloadSpace: // these have no binding
	}
	return b
}

// defaultLimits are those of a WebGPU device whose host does not request higher ones.
var defaultLimits = map[string]int{
	"maxBindGroups": 4, "maxBindingsPerBindGroup": 1000, "maxUniformBufferBindingSize": 65536,
	"maxUniformBuffersPerShaderStage": 12, "maxStorageBuffersPerShaderStage": 8, "maxSamplersPerShaderStage": 16,
	"maxSampledTexturesPerShaderStage": 16, "maxStorageTexturesPerShaderStage": 4,
	"maxVertexAttributes": 16, "maxInterStageShaderVariables": 16, "maxColorAttachments": 8,
	"maxComputeWorkgroupStorageSize": 16384, "maxComputeInvocationsPerWorkgroup": 256,
	"maxComputeWorkgroupSizeX": 256, "maxComputeWorkgroupSizeY": 256, "maxComputeWorkgroupSizeZ": 64,
}

// checkDeviceLimits warns of each default limit under which an entry point's pipeline cannot be created.
func (p wgsl) checkDeviceLimits(f *ir.Inst, bindings []protocol.ShaderBinding, used map[*ir.Inst]bool) {
	required, stage := map[string]int{}, ir.StageOf(f)
	raise := func(limit string, value int) { required[limit] = max(required[limit], value) }
	for _, b := range bindings {
		raise("maxBindGroups", b.Group+1)
		raise("maxBindingsPerBindGroup", b.Binding+1)
		required["max"+classifyBinding(b)+"PerShaderStage"]++
	}
	for _, g := range p.listGlobals() {
		isOutput := ir.SpaceOf(g) == ir.OutputSpace
		switch locationCount := getIntDecoration(g, ir.AtLocation) + 1; {
		case isStageVariable(g) && (!g.Has(ir.AtLocation) || !ir.BelongsToEntry(g, f)):
		case isStageVariable(g) && isOutput == (stage == ir.VertexStage):
			raise("maxInterStageShaderVariables", locationCount)
		case isStageVariable(g) && isOutput:
			raise("maxColorAttachments", locationCount)
		case isStageVariable(g):
			raise("maxVertexAttributes", locationCount)
		case used[g] && ir.SpaceOf(g) == ir.GroupSpace:
			required["maxComputeWorkgroupStorageSize"] += int(p.layout.Of(g.Arg(0), analysis.Std430).Size+15) &^ 15
		case used[g] && ir.SpaceOf(g) == ir.BlockSpace:
			raise("maxUniformBufferBindingSize", int(p.layout.Of(g.Arg(0), analysis.Std140).Size))
		}
	}
	if size := analysis.GroupSize(f); stage == ir.ComputeStage {
		raise("maxComputeInvocationsPerWorkgroup", size[0]*size[1]*size[2])
		for axis, count := range size {
			raise("maxComputeWorkgroupSize"+"XYZ"[axis:axis+1], count)
		}
	}
	for _, limit := range slices.Sorted(maps.Keys(required)) {
		if required[limit] > defaultLimits[limit] {
			p.diags.Warnf(f.Pos, "%q requires a WebGPU device whose %s is at least %d; the default is %d", f.Name(), limit, required[limit], defaultLimits[limit])
		}
	}
}

// classifyBinding returns the part of a limit's name that says which bindings it counts.
func classifyBinding(b protocol.ShaderBinding) string {
	switch {
	case b.Buffer == "uniform":
		return "UniformBuffers"
	case b.Buffer != "":
		return "StorageBuffers"
	case strings.HasPrefix(b.Type, "sampler"):
		return "Samplers"
	case strings.HasPrefix(b.Type, "texture_storage"):
		return "StorageTextures"
	}
	return "SampledTextures"
}
