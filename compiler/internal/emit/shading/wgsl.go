package shading

// This file has the code specific to WGSL.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

type wgsl struct{ *printer }

const (
	maxWGSLParameters   = 255
	maxWGSLSubgroupSize = 128
	maxWGSLThreads      = 1 << 14 // naga's limit, far above that of any device
	maxDawnVariableSize = 1 << 16
	// maxWGSLLength is that of an array that is listed; one that is a variable may be twice as long.
	maxWGSLLength = 1<<15 - 1
)

func (p wgsl) typeName(t *ir.Inst) string {
	switch t.Op {
	case ir.Vector:
		return fmt.Sprintf("vec%d%s", t.Length(), p.suffix(t.Arg(0)))
	case ir.Matrix:
		return fmt.Sprintf("mat%dx%d%s", t.Length(), t.Arg(2).Bits, p.suffix(t.Arg(0)))
	case ir.Array:
		return fmt.Sprintf("array<%s, %d>", p.formatType(t.Arg(0)), t.Length())
	case ir.OpenArray:
		return "array<" + p.formatType(t.Arg(0)) + ">"
	case ir.PointerTo:
		return "ptr<function, " + p.formatType(t.Arg(0)) + ">"
	case ir.F16:
		p.enableExtension("f16")
	}
	return t.Op.String()
}

func (p wgsl) suffix(scalar *ir.Inst) string {
	switch name := p.formatType(scalar); name {
	case "bool":
		return "<bool>"
	case "f16":
		return "h"
	default:
		return name[:1]
	}
}

func (p wgsl) declaration(t *ir.Inst, name string) string { return name + ": " + p.formatType(t) }

func (p wgsl) number(t *ir.Inst, digits string) string {
	return digits + when(t.Op == ir.U32 || t.Op == ir.F16, p.suffix(t))
}

func (p wgsl) global(g *ir.Inst) {
	name, t := p.names[g], g.Arg(0)
	set, index := ir.BindingOf(g)
	if !g.Has(ir.BoundAt) {
		p.checkArrayLength(t)
	}
	switch space := ir.SpaceOf(g); space {
	case ir.ConstantSpace:
		p.values[g] = expr{text: name, isSimple: true, isConstant: true}
		p.linef("const %s = %s;", p.declaration(t, name), p.initializer(g))
	case ir.SpecializationSpace:
		p.values[g] = expr{text: name, isSimple: true, isConstant: true} // as it is once a pipeline is created
		p.checkLimit("a constant's ID", getIntDecoration(g, ir.ConstantID), 1<<16-1)
		p.linef("@id(%d) override %s = %s;", getIntDecoration(g, ir.ConstantID), p.declaration(t, name), p.initializer(g))
	case ir.PrivateSpace, ir.GroupSpace:
		if space == ir.PrivateSpace {
			p.checkVariableSize(g)
		}
		p.linef("var<%s> %s;", cmp.Or(when(space == ir.GroupSpace, "workgroup"), "private"), p.declaration(t, name))
	case ir.ResourceSpace:
		p.linef("@group(%d) @binding(%d) var %s: %s;", set, index, name, p.resourceType(g))
	case ir.StorageSpace:
		p.linef("@group(%d) @binding(%d) var<storage, read%s> %s;", set, index, when(!g.Has(ir.ReadOnly), "_write"), p.declaration(t, name))
	case ir.InputSpace, ir.OutputSpace: // entryPoint declares these
	case ir.PayloadSpace: // select-operations has rejected the stages that have one
	case ir.NoSpace, ir.UniformSpace, ir.BlockSpace, ir.PushSpace:
		p.linef("@group(%d) @binding(%d) var<uniform> %s;", set, index, p.declaration(t, name))
	}
}

// checkArrayLength reports a variable with an array that only a buffer could store.
func (p *printer) checkArrayLength(t *ir.Inst) {
	if !p.language.hasWGSLLimits || p.checkedTypes[t] {
		return
	}
	if p.checkedTypes[t] = true; t.Op == ir.Array {
		p.checkLimit("the length of an array outside a buffer", t.Length(), 2*maxWGSLLength+1)
		p.checkArrayLength(t.Arg(0))
	}
	for member := range t.Children() {
		p.checkArrayLength(member.Arg(1))
	}
}

// checkVariableSize warns of a local or static variable with which Dawn creates no pipeline.
func (p *printer) checkVariableSize(v *ir.Inst) {
	if !p.language.hasWGSLLimits || v.Arg(0).Op != ir.Array && v.Arg(0).Op != ir.Struct {
		return
	}
	if size := p.layout.Of(v.Arg(0), analysis.Std430).Size; size > maxDawnVariableSize {
		p.diags.Warnf(analysis.UserPos(v), "this variable takes %d bytes, and Dawn (Chrome) allows %d; use a buffer", size, maxDawnVariableSize)
	}
}

func (p wgsl) resourceType(g *ir.Inst) string {
	r, _ := ir.ResourceOf(g.Arg(0))
	if r.Class == ir.Sampler {
		return "sampler" + when(r.Depth, "_comparison")
	}
	shape := when(r.Multisampled, "multisampled_") + strings.ToLower(r.Shape) + when(r.Array, "_array")
	switch isDepth := r.Depth || g.Has(ir.Depth); {
	case r.Shape == "Buffer" || r.Shape == "Subpass" || r.Array && (r.Shape == "1D" || r.Multisampled) || r.Writes && r.Multisampled || isDepth && r.Shape == "1D":
		return p.reportUnsupported("texture like this " + g.Arg(0).Name() + when(r.Shape == "Buffer", "; use a StructuredBuffer"))
	case isDepth:
		return "texture_depth_" + shape
	case !r.Writes:
		return "texture_" + shape + "<" + p.formatType(r.Sampled()) + ">"
	}
	return "texture_storage_" + shape + "<" + p.formatStorageArguments(g, r) + ">"
}

// formatStorageArguments returns the texel format and the access mode of a storage texture.
func (p wgsl) formatStorageArguments(g *ir.Inst, r ir.ResourceType) string {
	format, access := ir.FormatOf(g, r), "read_write"
	if g.Has(ir.WriteOnly) {
		access = "write"
	} else if g.Has(ir.ReadOnly) {
		access = "read"
	} else if _, channelCount := r.Channels(); channelCount == 2 && !g.Has(ir.Format) {
		format, _ = ir.FindFormat(strings.Replace(format.Name, "rg", "rgba", 1)) // no two-channel format can be read_write
	}
	switch feature, isSupported := format.FindStorageFeature(access == "read_write"); {
	case format.WGSL == "" || !isFormatCompatible(format, r):
		p.reportUnsupported("writable " + g.Arg(0).Name() + " of the format " + format.Name + `; name another, as in [format("rgba32f")]`)
	case !isSupported:
		p.diags.Errorf(g.Pos, "WebGPU cannot both read and write %q, whose format is %s; use a format such as r32f, rgba16f or rgba32f, or one texture for each", g.Name(), format.Name)
	case feature != "":
		p.requireFeature(feature)
	}
	return format.WGSL + ", " + access
}

func (p wgsl) entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst) {
	var params, outputs []line
	fields := namer{uses: map[string]int{}, keywords: p.keywords, typeStems: p.typeStems}
	for _, g := range variables {
		if ir.SpaceOf(g) == ir.InputSpace {
			p.values[g] = named(p.reserveName(g.Name()))
			params = append(params, line{p.attributes(g, stage) + p.declaration(g.Arg(0), p.values[g].text), 1, g.Pos})
			continue
		}
		name := fields.reserveName(g.Name())
		if p.result == "" {
			p.result = p.reserveName("outputs")
		}
		p.values[g] = named(p.result + "." + name)
		outputs = append(outputs, line{p.attributes(g, stage) + p.declaration(g.Arg(0), name) + ",", 1, g.Pos})
	}
	tail, output := ") {", ""
	if outputs != nil {
		output = p.reserveGlobalName(strings.ToUpper(p.names[f][:1]) + p.names[f][1:] + "Output")
		p.types = slices.Concat(p.types, []line{{}, {text: "struct " + output + " {"}}, outputs, []line{{text: "}"}})
		tail = ") -> " + output + " {"
	}
	var assignments []string
	for _, name := range p.declareWaveInputs(f) {
		param := p.reserveName(name + "_input")
		params, assignments = append(params, line{text: "@builtin(" + name + ") " + param + ": u32"}), append(assignments, name+" = "+param+";")
	}
	size := analysis.GroupSize(f)
	p.checkLimit("the number of threads in a group", min(size[0]*size[1], maxWGSLThreads+1)*size[2], maxWGSLThreads)
	p.line("@" + stage.String() + when(stage == ir.ComputeStage, fmt.Sprintf(" @workgroup_size(%d, %d, %d)", size[0], size[1], size[2])))
	p.parameterList("fn "+p.names[f]+"(", params, tail)
	for _, assignment := range assignments {
		p.line("    " + assignment)
	}
	if outputs != nil {
		p.line("    var " + p.result + ": " + output + ";")
	}
}

// declareWaveInputs declares variables for the wave built-ins that an entry point requires.
func (p wgsl) declareWaveInputs(f *ir.Inst) (names []string) {
	for _, inst := range analysis.ReachedFrom(f) {
		for _, name := range [...]string{"subgroup_invocation_id", "subgroup_size", "subgroup_id", "num_subgroups"} {
			if inst.Op == ir.Intrinsic && strings.Contains(p.language.intrinsics[inst.IntrinsicKind()].text, name) && !slices.Contains(names, name) {
				names = append(names, name)
				p.define("var<private> " + name + ": u32;")
			}
		}
	}
	return names
}

func (p wgsl) attributes(g *ir.Inst, stage ir.Stage) string {
	if !g.Has(ir.AtLocation) {
		name := getBuiltIn(g, stage).WGSL
		if name == "clip_distances" || name == "primitive_index" {
			p.enableExtension(name)
			p.checkLimit("the number of clip distances", analysis.PartCount(g.Arg(0)), 8)
		}
		return "@builtin(" + name + ") "
	}
	text, mode := fmt.Sprintf("@location(%d) ", getIntDecoration(g, ir.AtLocation)), ir.InterpolationOf(g)
	if index, ok := g.Decoration[int](ir.BlendIndex); ok {
		p.enableExtension("dual_source_blending")
		text += fmt.Sprintf("@blend_src(%d) ", index)
	}
	sampling := cmp.Or(when(mode&ir.PerSample != 0, "sample"), when(mode&ir.Centroid != 0, "centroid"))
	switch {
	case mode&ir.Flat != 0:
		return text + "@interpolate(flat) "
	case mode != 0:
		return text + "@interpolate(" + cmp.Or(when(mode&ir.NoPerspective != 0, "linear"), "perspective") + when(sampling != "", ", "+sampling) + ") "
	}
	return text
}

func (p wgsl) adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind := inst.IntrinsicKind()
	g, r, ok := findTexture(inst)
	if !ok {
		if kind == intrinsic.Count {
			p.queriedBuffers[ir.RootOf(inst.Arg(1))] = true
		}
		if kind.Is(intrinsic.ScreenDerivative) {
			p.require("diagnostic(off, derivative_uniformity);")
		}
		return entry
	}
	isDepth, layer := r.Depth || g.Has(ir.Depth), "."+"xyzw"[len(getAxisSwizzle(r))-1:][:1]
	texel, level := "#2", when(r.HasLevels(), ", $2")
	if r.Array {
		texel = "#2" + getAxisSwizzle(r) + ", #2" + layer
	}
	var call string
	switch kind {
	case intrinsic.TexelLoad:
		call = "textureLoad($1, " + texel + when(!r.Writes, ", $3") + ")"
	case intrinsic.TexelStore:
		return codeTemplate{asExpression, "textureStore($1, " + texel + ", $3)"}
	case intrinsic.TextureSize:
		return codeTemplate{asExpression, when(r.Array, "$T(") + "textureDimensions($1" + level + ")" + when(r.Array, ", textureNumLayers($1))")}
	case intrinsic.TextureLevels:
		if level == "" {
			return codeTemplate{asCompoundExpression, "1u"}
		}
		return codeTemplate{asCall, "textureNumLevels"}
	case intrinsic.TextureSamples:
		return codeTemplate{asCall, "textureNumSamples"}
	case intrinsic.TexelAddress:
		return p.rejectOperation("atomic operations on textures")
	case intrinsic.LevelOfDetail, intrinsic.LevelOfDetailUnclamped, intrinsic.SubpassLoad:
		return entry
	default:
		p.sampledTextures[g] = true
		call = p.sampling(inst, r, isDepth, cmp.Or(when(r.Array, "#3"+getAxisSwizzle(r)+", i32(round(#3"+layer+"))"), "$3"))
	}
	if isDepth && inst.Type().Op == ir.Vector && !kind.Is(intrinsic.Gathering) {
		return codeTemplate{asExpression, "vec4f(" + call + ", 0.0, 0.0, 1.0)"}
	}
	return codeTemplate{asExpression, call}
}

func (p wgsl) sampling(inst *ir.Inst, r ir.ResourceType, isDepth bool, coordinate string) string {
	kind, offset := inst.IntrinsicKind(), p.formatOffset(inst)
	call := func(function, more string) string {
		return "texture" + function + "$1, $2, " + coordinate + more + offset + ")"
	}
	if kind == intrinsic.Sample || kind == intrinsic.SampleBias || kind == intrinsic.SampleCompare {
		p.require("diagnostic(off, derivative_uniformity);")
	}
	switch {
	case kind == intrinsic.Gather:
		return call("Gather("+when(!isDepth, fmt.Sprint(inst.Arg(4).Bits, ", ")), "")
	case !r.Sampled().IsFloat():
		return p.reportUnsupported("sampling of a texture of integers")
	case r.Shape == "1D" && (offset != "" || kind != intrinsic.Sample && kind != intrinsic.SampleLevel), isDepth && (kind == intrinsic.SampleBias || kind == intrinsic.SampleGrad):
		return p.reportUnsupported("such sampling of a " + cmp.Or(when(isDepth, "depth"), "1D") + " texture")
	case kind == intrinsic.SampleCompareLevel && !inst.Arg(5).IsZero():
		return p.reportUnsupported("comparison at any mip level but 0")
	case kind == intrinsic.SampleLevel && isDepth:
		return call("SampleLevel(", ", i32($4)")
	}
	function := ""
	for word := range strings.SplitSeq(kind.String(), "_") {
		function += strings.ToUpper(word[:1]) + word[1:]
	}
	return call(function+"(", when(kind != intrinsic.Sample, ", $4")+when(kind == intrinsic.SampleGrad, ", $5"))
}

func newWGSLDialect(p *printer) dialect {
	p.features, p.sampledTextures, p.queriedBuffers = map[string]bool{}, map[*ir.Inst]bool{}, map[*ir.Inst]bool{}
	for format := range ir.ImageFormats() {
		p.extraKeywords += " " + format.WGSL
	}
	return wgsl{p}
}

func (wgsl) overrideOperation(ir.Op, *ir.Inst) (codeTemplate, bool) { return codeTemplate{}, false }

func (wgsl) getBitcastTemplate(_, _ *ir.Inst) codeTemplate {
	return codeTemplate{asExpression, "bitcast<$T>($1)"}
}

func (p wgsl) enableWaveExtensions(code string) {
	if strings.Contains(code, "subgroup") || strings.HasPrefix(code, "quad") {
		p.enableExtension("subgroups")
		p.require("diagnostic(off, subgroup_uniformity);")
	}
}
