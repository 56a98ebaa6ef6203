package runplan

// This file says what to bind, on WebGPU, in place of each of the plan's regions.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// maxBound is past the number of resources that any device lets a shader have.
const maxBound = 1024

// BindingSources are what a plan has for each binding that the program's parameters were given.
type BindingSources struct {
	*planner
	bound map[ir.Binding]*protocol.Supply
	// unsupportedReason, if set, is why the plan is not for WebGPU.
	unsupportedReason string
	// filtersFloat32 is set if a texture of 32-bit floats is used with a sampler.
	filtersFloat32 bool
}

// FindBindingSources makes the same plan as Make, for a module that has its bindings for WGSL but is otherwise
// as Make had it.
func FindBindingSources(m *shader.Module, directives *testinput.Directives, entryNamed bool) *BindingSources {
	s := &BindingSources{planner: newPlanner(m, &source.Diagnostics{}), bound: map[ir.Binding]*protocol.Supply{}}
	s.make(directives, entryNamed)
	used, uniformBuffers := shader.UsedBy(m.EntryPoints()), map[ir.Binding]*record{}
	for _, parameter := range s.parameters {
		declaration := parameter.declaration
		uniformData := s.repack(parameter.Stored, analysis.Std140)
		if own, ok := declaration.BindingAt(""); ok && uniformData.Size > 0 {
			s.bound[own] = newBufferSource(parameter.at, uniformData)
		} else if at, ok := declaration.BindingAt(ir.DefaultBufferPath); ok {
			if uniformBuffers[at] == nil {
				uniformBuffers[at] = &record{}
			}
			uniformBuffers[at].add(uniformData, parameter.at.Offset, declaration)
		}
		if used[declaration] {
			s.walk(declaration, parameter.slot, "", 0)
			if declaration.Has(ir.ConstantID) {
				s.unsupportedReason = "the specialization constant " + declaration.Name() + " has no default"
			}
		}
	}
	for at, gathered := range uniformBuffers {
		s.bound[at] = newBufferSource(protocol.Location{Region: parameterRegion}, gathered.packing(analysis.Std140))
	}
	return s
}

// walk notes the resources in a part of a parameter, which is the nth of the arrays that it is in.
func (s *BindingSources) walk(declaration *ir.Inst, part slot, path string, n int) {
	bind := func(suffix string, addResourceRegion *protocol.Supply) {
		if at, ok := declaration.BindingAt(path + suffix); ok {
			at.Index += n
			s.bound[at] = addResourceRegion
		}
	}
	region, isSupplied := s.regions[part.at]
	switch class := shader.ClassOf(part.Type); {
	case !s.ContainsResource(part.Type) || n >= maxBound:
	case class == shader.Sampler:
		nearest, filter := s.field(part, shader.NearestField).at, "linear"
		if data := s.plan.Regions[nearest.Region].Data; nearest.Offset < len(data) && data[nearest.Offset] != 0 {
			filter = "nearest"
		}
		bind("", &protocol.Supply{Filter: filter})
	case class == shader.NotResource && part.Type.Op == ir.Struct:
		for index, member := range slices.Collect(part.Type.Children()) {
			s.walk(declaration, s.getComponent(part, index), path+"."+member.Key(), n)
		}
	case class == shader.NotResource:
		count := analysis.PartCount(part.Type)
		for index := range min(count, maxBound) {
			s.walk(declaration, s.getComponent(part, index), path, n*count+index)
		}
	case !isSupplied:
	case class == shader.Block:
		contents := s.getContents(part)
		bind("", newBufferSource(contents.at, s.repackAs(contents.Stored, analysis.Std140)))
		s.walk(declaration, contents, path, n)
	case class == shader.Buffer:
		element, _ := s.element(part)
		bind("", newBufferSource(protocol.Location{Region: region}, s.repackAs(element, analysis.Std430)))
		if part.Type.FindMember(shader.CounterField) != nil {
			bind(".counter", newBufferSource(protocol.Location{Region: s.regions[s.field(part, shader.CounterField).at]}, newIdentityPacking(wordSize, wordSize)))
		}
	default:
		texture := s.textures[region]
		bind("", &protocol.Supply{Region: region, Texture: &texture})
		bind(".sampler", &protocol.Supply{Filter: "linear"})
	}
}

// For returns the plan for a shader's bindings, or the reason why WebGPU cannot run it.
func (s *BindingSources) For(layout *protocol.WebGPULayout) (plan *protocol.WebGPUPlan, unsupportedReason string) {
	plan = &protocol.WebGPUPlan{Supplies: make([]*protocol.Supply, len(layout.Bindings)), Features: slices.Clone(layout.Features)}
	for _, entry := range layout.EntryPoints {
		isRun := entry.Stage == ir.ComputeStage.String() && slices.ContainsFunc(s.plan.Dispatches, func(d protocol.Dispatch) bool { return d.Export == entry.Name })
		for _, n := range entry.Bindings {
			if isRun && plan.Supplies[n] == nil && (layout.Prints == nil || n != layout.Prints.Binding) {
				plan.Supplies[n] = s.getBindingSource(layout.Bindings[n])
			}
		}
	}
	if s.unsupportedReason != "" {
		return nil, s.unsupportedReason
	}
	if s.filtersFloat32 {
		plan.Features = append(plan.Features, "float32-filterable")
	}
	return plan, ""
}

func (s *BindingSources) getBindingSource(binding protocol.ShaderBinding) *protocol.Supply {
	addResourceRegion := s.bound[ir.Binding{Set: binding.Group, Index: binding.Binding}]
	switch {
	case addResourceRegion == nil || addResourceRegion.Buffer != nil && s.plan.Regions[addResourceRegion.Region].Extent[0] == 0 && s.plan.Regions[addResourceRegion.Region].Source == "":
		s.unsupportedReason = binding.Name + " is empty, and WebGPU cannot bind an empty resource"
	case addResourceRegion.Buffer != nil && len(addResourceRegion.Buffer.Copies) > maxCopies:
		s.unsupportedReason = binding.Name + " has too many parts that a GPU lays out in another way"
	case binding.LengthQueried && s.mayPadWithElements(addResourceRegion):
		s.unsupportedReason = "WebGPU pads " + binding.Name + " to a multiple of 4 bytes, which would change the count that GetDimensions returns"
	case strings.Contains(binding.Type, "multisampled"):
		s.unsupportedReason = "WebGPU cannot fill the multisampled texture " + binding.Name
	case addResourceRegion.Texture != nil:
		chooseFormat(addResourceRegion.Texture, binding.Type)
		format := addResourceRegion.Texture.Format
		if strings.Contains(format, "b10") {
			s.unsupportedReason = "the texels of " + binding.Name + " cannot be converted to the packed format " + format
		}
		s.filtersFloat32 = s.filtersFloat32 || binding.Sampled && strings.HasSuffix(format, "32float")
	}
	return addResourceRegion
}

// mayPadWithElements reports whether rounding a buffer's size up to whole words may add an element.
func (s *BindingSources) mayPadWithElements(addResourceRegion *protocol.Supply) bool {
	region, stride := s.plan.Regions[addResourceRegion.Region], addResourceRegion.Buffer.Stride
	if region.Source != "" {
		return stride < wordSize
	}
	return -(region.Extent[0]*stride)&(wordSize-1) >= stride
}

// chooseFormat suits a texture to a type such as texture_cube<f32> or texture_storage_2d<r32uint, read>.
func chooseFormat(texture *protocol.TextureSupply, wgslType string) {
	kind, argument, _ := strings.Cut(strings.TrimPrefix(wgslType, "texture_"), "<")
	kind, isStorage := strings.CutPrefix(kind, "storage_")
	kind, isDepth := strings.CutPrefix(kind, "depth_")
	texture.View = strings.Replace(kind, "_", "-", 1)
	texture.Format = "rgba"[:min(texture.Channels+texture.Channels/3, 4)] + strconv.Itoa(8*texture.Scalar.Size())
	switch {
	case isStorage:
		texture.Format, _, _ = strings.Cut(argument, ",")
	case isDepth:
		texture.Format = "depth16unorm"
	case texture.Scalar == protocol.Uint8:
		texture.Format += "unorm"
	case argument == "u32>":
		texture.Format += "uint"
	case argument == "i32>":
		texture.Format += "sint"
	default:
		texture.Format += "float"
	}
}
