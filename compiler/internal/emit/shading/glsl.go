package shading

// This file has the code specific to GLSL. It is the GLSL of Vulkan.

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

type glsl struct{ *printer }

func (p glsl) typeName(t *ir.Inst) string {
	if element, brackets := splitArrayType(t); brackets != "" {
		return p.formatType(element) + brackets
	}
	name, prefix := getScalarName(ir.ScalarOf(t))
	if len(prefix) > 1 {
		p.requireExtension("GL_EXT_shader_explicit_arithmetic_types")
	}
	switch t.Op {
	case ir.Vector:
		return fmt.Sprintf("%svec%d", prefix, t.Length())
	case ir.Matrix:
		return fmt.Sprintf("%smat%d%s", prefix, t.Length(), when(t.Arg(1).Bits != t.Arg(2).Bits, fmt.Sprint("x", t.Arg(2).Bits)))
	}
	return name
}

func (p glsl) declaration(t *ir.Inst, name string) string { return p.formatCDeclaration(t, name) }

func (p glsl) number(t *ir.Inst, digits string) string {
	switch name := p.formatType(t); t.Op {
	case ir.I32, ir.F32:
		return digits
	case ir.U32, ir.U64, ir.I64:
		return digits + when(t.IsUnsigned(), "u") + when(t.Width() == 64, "l")
	case ir.F64:
		return digits + "lf"
	default:
		return name + "(" + digits + ")"
	}
}

func (p glsl) global(g *ir.Inst) {
	name, space := p.names[g], ir.SpaceOf(g)
	t, descriptors := getDescriptorType(g)
	set, index := ir.BindingOf(g)
	layout := cmp.Or(when(space == ir.PushSpace, "push_constant"), fmt.Sprintf("set = %d, binding = %d", set, index))
	p.checkLimit("a set", set, 62)
	p.checkLimit("a binding", index, 1<<16-2)
	p.checkLimit("a constant's ID", getIntDecoration(g, ir.ConstantID), 2046)
	if descriptors == "[]" {
		p.requireExtension("GL_EXT_nonuniform_qualifier")
	}
	switch space {
	case ir.ConstantSpace:
		p.linef("const %s = %s;", p.declaration(t, name), p.initializer(g))
	case ir.SpecializationSpace:
		p.linef("layout(constant_id = %d) const %s = %s;", getIntDecoration(g, ir.ConstantID), p.declaration(t, name), p.initializer(g))
	case ir.PrivateSpace, ir.GroupSpace:
		p.line(cmp.Or(when(ir.RoleOf(g) == ir.TaskPayloadRole, "taskPayloadSharedEXT "), when(space == ir.GroupSpace, "shared ")) + p.declaration(t, name) + ";")
	case ir.PayloadSpace:
		p.declarePayload(g)
	case ir.ResourceSpace:
		p.resource(g, layout, name+descriptors)
	case ir.InputSpace, ir.OutputSpace: // entryPoint declares these
	case ir.NoSpace, ir.UniformSpace, ir.BlockSpace, ir.PushSpace, ir.StorageSpace:
		rule, kind, contents, instance := getStringDecoration(g, ir.LayoutRule), "uniform", name, ""
		if space == ir.StorageSpace {
			kind = formatMemoryQualifiers(g) + when(g.Has(ir.ReadOnly), "readonly ") + "buffer"
		} else if ir.RoleOf(g) == ir.ShaderRecordRole {
			layout, kind = "shaderRecordEXT", "buffer"
		}
		if descriptors != "" {
			contents, instance = "data", " "+name+descriptors
		}
		p.linef("layout(%s, %s) %s %s { %s; }%s;", rule, layout, kind, p.reserveName(name+"_block"), p.declaration(t, contents), instance)
	}
}

func formatMemoryQualifiers(g *ir.Inst) string {
	return when(g.Has(ir.Coherent), "coherent ") + when(g.Has(ir.Volatile), "volatile ")
}

// formatTextureType formats a texture, an image or a sampler, as kind says.
func formatTextureType(kind string, r ir.ResourceType, compares bool) string {
	_, prefix := getScalarName(r.Sampled())
	if r.Shape == "Subpass" {
		kind, r.Shape = "subpassInput", ""
	}
	return prefix + kind + r.Shape + when(r.Multisampled, "MS") + when(r.Array, "Array") + when(compares, "Shadow")
}

func (p glsl) resource(g *ir.Inst, layout, declarator string) {
	t, _ := getDescriptorType(g)
	r, _ := ir.ResourceOf(t)
	var kind string
	switch {
	case r.Class == ir.Sampler:
		kind = "sampler" + when(r.Depth, "Shadow")
	case r.Class == ir.AccelerationStructure:
		kind = p.formatRayType(t)
	case r.Writes:
		if format := ir.FormatOf(g, r); format.SPIRV != 0 && isFormatCompatible(format, r) {
			layout += ", " + format.Name
		} else {
			p.requireExtension("GL_EXT_shader_image_load_formatted")
		}
		kind = formatMemoryQualifiers(g) + cmp.Or(when(g.Has(ir.WriteOnly), "writeonly "), when(g.Has(ir.ReadOnly), "readonly ")) + formatTextureType("image", r, false)
	case r.Combined:
		kind = formatTextureType("sampler", r, g.Has(ir.Depth))
	default:
		kind = formatTextureType("texture", r, false)
		layout += when(r.Shape == "Subpass", ", input_attachment_index = "+strconv.Itoa(getIntDecoration(g, ir.InputAttachment)))
	}
	p.linef("layout(%s) uniform %s %s;", layout, kind, declarator)
}

var glslDepthLayouts = map[ir.SystemValue]string{ir.SVDepthGreaterEqual: "depth_greater", ir.SVDepthLessEqual: "depth_less"}

func (p glsl) entryPoint(f *ir.Inst, stage ir.Stage, variables []*ir.Inst) {
	for _, g := range variables {
		if p.pos = g.Pos; g.Has(ir.AtLocation) {
			p.declareStageVariable(g)
			continue
		}
		value := getBuiltIn(g, stage)
		p.checkLimit("the number of values in "+value.GLSL, analysis.PartCount(getElementType(g)), 8)
		if ir.InterpolationOf(g) == ir.NoPerspective {
			value.GLSL = "gl_BaryCoordNoPerspEXT"
		}
		if p.values[g] = named(value.GLSL); ir.RoleOf(g).IsArrayed() {
			p.values[g] = locateArrayedBuiltIn(g, f, value.GLSL)
		}
		if value.Extension != "" {
			p.requireExtension(value.Extension)
		}
		if layout := glslDepthLayouts[value.Value]; layout != "" {
			p.linef("layout(%s) out float gl_FragDepth;", layout)
		}
	}
	p.pos = f.Pos
	p.declareStageLayout(f)
	if size := analysis.GroupSize(f); ir.GroupStages.Contains(stage) {
		p.checkLimit("the width or height of a thread group", max(size[0], size[1]), 1024)
		p.checkLimit("the depth of a thread group", size[2], 64)
		p.linef("layout(local_size_x = %d, local_size_y = %d, local_size_z = %d) in;", size[0], size[1], size[2])
	}
	if group, ok := f.Decoration[string](ir.DerivativeGroup); ok {
		p.requireExtension("GL_NV_compute_shader_derivatives")
		p.line("layout(derivative_group_" + group + "NV) in;")
	}
	if f.Has(ir.EarlyDepth) {
		p.line("layout(early_fragment_tests) in;")
	}
	for _, mode := range [...]ir.DecorationKind{ir.QuadDerivatives, ir.FullQuads} {
		if f.Has(mode) {
			p.requireExtension("GL_EXT_shader_quad_control")
			p.line("layout(" + mode.String() + ") in;")
		}
	}
	if p.line(""); f.Has(ir.MaximalReconvergence) {
		p.requireExtension("GL_EXT_maximal_reconvergence")
		p.line("[[maximally_reconverges]]")
	}
	p.line("void main() {")
}

func (p glsl) declareStageVariable(g *ir.Inst) {
	direction := cmp.Or(when(ir.SpaceOf(g) == ir.OutputSpace, "out"), "in")
	p.values[g] = named(p.reserveName(direction + "_" + g.Name()))
	index, hasIndex := g.Decoration[int](ir.BlendIndex)
	words, stream := ir.InterpolationOf(g).String(), getIntDecoration(g, ir.Stream)
	if g.Has(ir.PerVertex) {
		p.requireExtension("GL_EXT_fragment_shader_barycentric")
		words = "pervertexEXT"
	}
	p.linef("layout(location = %d%s) %s %s;", getIntDecoration(g, ir.AtLocation), when(hasIndex, ", index = "+strconv.Itoa(index))+when(stream > 0, ", stream = "+strconv.Itoa(stream)),
		strings.TrimSpace(words+" "+formatRate(g)+direction), p.formatStageDeclaration(g, p.values[g].text))
}

func (p glsl) adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind := inst.IntrinsicKind()
	if g, r, ok := findTexture(inst); ok {
		return p.textureOperation(inst, g, r)
	}
	switch {
	case kind == intrinsic.Print:
		p.requireExtension("GL_EXT_debug_printf")
		return p.printCall("debugPrintfEXT", inst)
	case kind == intrinsic.PointerAt:
		return codeTemplate{asExpression, p.getReferenceType(inst.Type().Arg(0)) + "($1).value"}
	case kind == intrinsic.BeginOrder:
		p.requireExtension("GL_ARB_fragment_shader_interlock")
		p.define("layout(pixel_interlock_ordered) in;")
	case kind == intrinsic.NonUniform:
		p.requireExtension("GL_EXT_nonuniform_qualifier")
	case kind.Is(intrinsic.Atomic):
		return p.atomic(inst, entry)
	case !isArithmetic(kind) && !kind.Is(intrinsic.Interpolation) && inst.NumArgs() > 1: // it is across a wave
		if t := ir.ScalarOf(inst.Type()); t.Width() > 1 && t.Width() != 32 && t.Op != ir.F64 {
			p.requireExtension(fmt.Sprint("GL_EXT_shader_subgroup_extended_types_", cmp.Or(when(t.IsFloat(), "float"), "int"), t.Width()))
		}
	}
	return entry
}

// getReferenceType returns the type through which a scalar or a vector is reached at an address.
func (p glsl) getReferenceType(t *ir.Inst) string {
	if pointer := p.module.PointerType(t); p.names[pointer] == "" {
		p.names[pointer] = p.reserveGlobalName(p.formatType(t) + "_at")
		p.requireExtension("GL_EXT_buffer_reference")
		p.requireExtension("GL_EXT_scalar_block_layout")
		p.define(fmt.Sprintf("layout(buffer_reference, scalar, buffer_reference_align = %d) buffer %s { %s value; };",
			ir.ScalarOf(t).ByteSize(), p.names[pointer], p.formatType(t)))
	}
	return p.names[p.module.PointerType(t)]
}

func (p glsl) atomic(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind, t := inst.IntrinsicKind(), inst.Arg(1).Type().Arg(0)
	switch {
	case t.IsFloat() && kind == intrinsic.AtomicCompareExchange, !t.IsFloat() && t.Width() < 32:
		return p.rejectOperation(strings.ReplaceAll(kind.String(), "_", " ") + " for " + p.formatType(t))
	case t.Op == ir.F16 || t.IsFloat() && (kind == intrinsic.AtomicMin || kind == intrinsic.AtomicMax):
		p.requireExtension("GL_EXT_shader_atomic_float2")
	case t.IsFloat():
		p.requireExtension("GL_EXT_shader_atomic_float")
	case t.Width() == 64:
		p.requireExtension("GL_EXT_shader_atomic_int64")
	}
	if address := inst.Arg(1); address.IntrinsicKind() == intrinsic.TexelAddress {
		entry.text = "imageA" + entry.text[1:]
	}
	return entry
}

func (p glsl) textureOperation(inst, g *ir.Inst, r ir.ResourceType) codeTemplate {
	kind, hasLevels := inst.IntrinsicKind(), r.HasLevels()
	prefix := cmp.Or(when(r.Writes, "image"), "texture")
	if !r.Writes && !r.Combined && kind.Is(intrinsic.TexelAccess|intrinsic.SizeQuery) {
		p.requireExtension("GL_EXT_samplerless_texture_functions")
	}
	switch kind {
	case intrinsic.TexelLoad:
		return codeTemplate{asExpression, cmp.Or(when(r.Writes, "imageLoad"), "texelFetch") + "($1, $2" + when(hasLevels || r.Multisampled, ", $3") + ")"}
	case intrinsic.TexelStore:
		return codeTemplate{asExpression, "imageStore($1, $2, " + when(r.Multisampled, "$4, ") + "$3)"}
	case intrinsic.TexelAddress:
		return codeTemplate{asExpression, "$1, $2"}
	case intrinsic.SubpassLoad:
		return codeTemplate{asExpression, "subpassLoad($1" + when(r.Multisampled, ", $2") + ")"}
	case intrinsic.TextureSize:
		return codeTemplate{asExpression, "$T(" + prefix + "Size($1" + when(hasLevels, ", $2") + "))"}
	case intrinsic.TextureLevels:
		if !hasLevels {
			return codeTemplate{asCompoundExpression, "1u"}
		}
		return codeTemplate{asExpression, "uint(textureQueryLevels($1))"}
	case intrinsic.TextureSamples:
		return codeTemplate{asExpression, "uint(" + prefix + "Samples($1))"}
	}
	compares, pair := kind.Is(intrinsic.Comparing), "$1"
	if !r.Combined {
		pair = formatTextureType("sampler", r, compares) + "($1, $2)"
	} else if compares != g.Has(ir.Depth) && !kind.Is(intrinsic.LevelQuery) {
		return p.rejectOperation("combined sampler that both compares and samples")
	}
	if kind.Is(intrinsic.LevelQuery) {
		return codeTemplate{asExpression, "textureQueryLod(" + pair + ", #3" + when(r.Array, getAxisSwizzle(r)) + ")" + cmp.Or(when(kind == intrinsic.LevelOfDetail, ".x"), ".y")}
	}
	return p.sampling(inst, r, pair)
}

func (p glsl) sampling(inst *ir.Inst, r ir.ResourceType, pair string) codeTemplate {
	offset := p.formatOffset(inst)
	call := func(function, before, after string) codeTemplate {
		return codeTemplate{asExpression, "texture" + function + when(offset != "", "Offset") + "(" + pair + ", " + before + offset + after + ")"}
	}
	// A comparison takes its reference as one more coordinate, if the vector has at most four.
	length := len(getAxisSwizzle(r)) + len(when(r.Array, "+"))
	withReference := fmt.Sprintf("vec%d($3, %s$4)", max(length, 3), when(length == 2, "0.0, "))
	if length > 4 {
		withReference = "$3, $4"
	}
	switch kind := inst.IntrinsicKind(); {
	case kind == intrinsic.Sample:
		return call("", "$3", "")
	case kind == intrinsic.SampleBias:
		return call("", "$3", ", $4")
	case kind == intrinsic.SampleLevel:
		return call("Lod", "$3, $4", "")
	case kind == intrinsic.SampleGrad:
		return call("Grad", "$3, $4, $5", "")
	case kind == intrinsic.Gather:
		return call("Gather", "$3", fmt.Sprint(", ", inst.Arg(4).Bits))
	case kind == intrinsic.GatherCompare:
		return call("Gather", "$3, $4", "")
	case kind == intrinsic.SampleCompare:
		return call("", withReference, "")
	case length <= 3:
		return call("Lod", withReference+", $5", "")
	case length == 4 && inst.Arg(5).IsZero(): // no change from pixel to pixel means the first level
		return call("Grad", withReference+strings.Repeat(fmt.Sprintf(", vec%d(0.0)", len(getAxisSwizzle(r))-1), 2), "")
	}
	p.requireExtension("GL_EXT_texture_shadow_lod")
	return call("Lod", withReference+", $5", "")
}

func newGLSLDialect(p *printer) dialect {
	p.require("#version 460")
	glsl{p}.requireStageExtensions()
	return glsl{p}
}

var glslVectorComparisons = [ir.OpCount]string{
	ir.Eq: "equal", ir.Ne: "notEqual", ir.Lt: "lessThan", ir.Le: "lessThanEqual", ir.Gt: "greaterThan", ir.Ge: "greaterThanEqual",
}

func (glsl) overrideOperation(op ir.Op, t *ir.Inst) (codeTemplate, bool) {
	switch {
	case op == ir.Not && t.Op == ir.Vector && t.Arg(0).IsBool():
		return codeTemplate{asCall, "not"}, true
	case op == ir.Rem && ir.ScalarOf(t).IsInteger(): // % is undefined for negative operands
		return codeTemplate{asCompoundExpression, "#1 - #2 * (#1 / #2)"}, true
	case t.Op == ir.Vector && glslVectorComparisons[op] != "":
		return codeTemplate{asCall, glslVectorComparisons[op]}, true
	}
	return codeTemplate{}, false
}

func (p glsl) getBitcastTemplate(from, to *ir.Inst) codeTemplate {
	source, result := strings.TrimSuffix(p.formatType(from), "_t"), strings.TrimSuffix(p.formatType(to), "_t")
	return codeTemplate{asExpression, source + "BitsTo" + strings.ToUpper(result[:1]) + result[1:] + "($1)"}
}

func (p glsl) enableWaveExtensions(code string) {
	if strings.Contains(code, "ubgroup") {
		for feature := range strings.FieldsSeq("basic vote ballot shuffle arithmetic quad") {
			p.requireExtension("GL_KHR_shader_subgroup_" + feature)
		}
	}
}
