package shading

// This file has the code specific to HLSL. It keeps to what both DXC and glslang read.

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

type hlsl struct{ *printer }

// doubleBits returns the two words of a double. For glslang it must compute them, and every NaN is the same.
const doubleBits = `uint2 double_bits(double x) {
    uint2 words;
#ifndef GL_core_profile
    asuint(x, words.x, words.y);
#else // glslang, which lacks that
    uint top = asuint(float(x)), exponent = 1023u;
    double size = abs(x);
    if ((top & 0x7fffffffu) > 0x7f800000u) return uint2(0u, 0x7ff80000u);
    for (; size >= 2.0L && exponent < 2047u; exponent++) size *= 0.5L;
    for (; size < 1.0L && exponent > 1u; exponent--) size *= 2.0L;
    size = exponent == 2047u ? 1048576.0L : size * 1048576.0L;
    words.x = uint((size - double(uint(size))) * 4294967296.0L);
    words.y = (top & 0x80000000u) + ((exponent - 1u) << 20) + uint(size);
#endif
    return words;
}`

// defineGlslangMacro defines a macro for a name that glslang does not support.
func (p hlsl) defineGlslangMacro(macro string) {
	p.define("#ifdef GL_core_profile // glslang\n#define " + macro + "\n#endif")
}

func (p hlsl) typeName(t *ir.Inst) string {
	name, _ := getScalarName(ir.ScalarOf(t))
	if ir.ScalarOf(t).Op == ir.F16 {
		p.require("// A half takes 16 bits only if this is compiled with -enable-16bit-types.")
		name = "half"
	}
	switch t.Op {
	case ir.Vector:
		return fmt.Sprint(name, t.Length())
	case ir.Matrix:
		return fmt.Sprintf("%s%dx%d", name, t.Length(), t.Arg(2).Bits)
	case ir.Array: // a function can only return one by a name
		if p.names[t] == "" {
			element, brackets := splitArrayType(t)
			p.names[t] = p.reserveGlobalName(p.formatType(element) + "_array" + brackets)
			p.define("typedef " + p.declaration(t, p.names[t]) + ";")
		}
		return p.names[t]
	}
	return name
}

func (p hlsl) declaration(t *ir.Inst, name string) string { return p.formatCDeclaration(t, name) }

func (p hlsl) number(t *ir.Inst, digits string) string {
	if t.Op == ir.F16 {
		return p.formatType(t) + "(" + digits + ")"
	}
	return digits + when(t.Op == ir.U32, "u") + when(t.Op == ir.F64, "L")
}

func (p hlsl) global(g *ir.Inst) {
	name, space := p.names[g], ir.SpaceOf(g)
	t, descriptors := getDescriptorType(g)
	writes := when(!g.Has(ir.ReadOnly), "RW")
	var kind, register string
	switch space {
	case ir.ConstantSpace:
		p.linef("static const %s = %s;", p.declaration(t, name), p.initializer(g))
		return
	case ir.SpecializationSpace:
		p.linef("[[vk::constant_id(%d)]] const %s = %s;", getIntDecoration(g, ir.ConstantID), p.declaration(t, name), p.initializer(g))
		return
	case ir.PrivateSpace, ir.GroupSpace:
		if !g.Has(ir.OfEntry) { // a mesh shader's payload is a parameter
			p.line(cmp.Or(when(space == ir.GroupSpace, "groupshared"), "static") + " " + p.declaration(t, name) + ";")
		}
		return
	case ir.ResourceSpace:
		kind, register = p.resourceType(g, t)
	case ir.StorageSpace:
		if descriptors != "" {
			p.diags.Warnf(g.Pos, "DXC reads this array of buffers, but glslang does not")
		}
		if t.Op == ir.OpenArray {
			t = t.Arg(0)
		} else if descriptors == "" { // a counter
			p.values[g] = named(name + "[0]")
		}
		kind = writes + cmp.Or(when(isByteBuffer(g), "ByteAddressBuffer"), "StructuredBuffer<"+p.formatType(t)+">")
		register = cmp.Or(when(writes != "", "u"), "t")
	case ir.InputSpace, ir.OutputSpace, ir.PayloadSpace: // entryPoint declares these
		return
	case ir.NoSpace, ir.UniformSpace, ir.BlockSpace, ir.PushSpace:
		if kind, register = "ConstantBuffer<"+p.formatType(t)+">", "b"; descriptors == "" {
			p.linef("cbuffer %s : %s { %s; };", p.reserveName(name+"_block"), formatRegister(g, register), p.declaration(t, name))
			return
		}
	}
	p.linef("%s%s %s%s : %s;", when(g.Has(ir.Coherent), "globallycoherent "), kind, name, descriptors, formatRegister(g, register))
}

func formatRegister(g *ir.Inst, letter string) string {
	set, index := ir.BindingOf(g)
	return fmt.Sprintf("register(%s%d%s)", letter, index, when(set > 0, fmt.Sprint(", space", set)))
}

func (p hlsl) resourceType(g, t *ir.Inst) (kind, register string) {
	r, _ := ir.ResourceOf(t)
	switch {
	case r.Class == ir.Sampler:
		return "Sampler" + when(r.Depth, "Comparison") + "State", "s"
	case r.Class == ir.AccelerationStructure:
		return p.formatRayType(t), "t"
	case r.Shape == "Subpass":
		kind = "[[vk::input_attachment_index(" + strconv.Itoa(getIntDecoration(g, ir.InputAttachment)) + ")]] SubpassInput"
	default:
		kind = when(r.Writes, "RW") + when(r.Shape != "Buffer", "Texture") + r.Shape
	}
	scalar, channels := r.Channels()
	if !scalar.IsFloat() {
		scalar = r.Sampled()
	}
	texel := p.formatType(scalar) + when(channels > 1, fmt.Sprint(channels))
	if r.Writes {
		texel = p.formatNormalization(g) + texel
	}
	return kind + when(r.Multisampled, "MS") + when(r.Array, "Array") + "<" + texel + ">", cmp.Or(when(r.Writes, "u"), "t")
}

func (p hlsl) adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind := inst.IntrinsicKind()
	if _, r, ok := findTexture(inst); ok {
		return p.textureOperation(inst, r)
	}
	switch {
	case kind == intrinsic.Print:
		return p.printCall("printf", inst)
	case kind.IsOneOf(intrinsic.Mul, intrinsic.Transpose, intrinsic.Determinant) && ir.ScalarOf(inst.Type()).Op == ir.F16:
		return p.widenHalfMatrices(inst, entry)
	case kind == intrinsic.NonUniform:
		p.defineGlslangMacro("NonUniformResourceIndex(index) (index)")
	case kind == intrinsic.Wide: // the little that glslang reads of 64-bit integers is enough for this
		p.define("uint64_t join_words(uint2 words) {\n    uint64_t low = words.x, high = words.y;\n    return (high << 32) | low;\n}")
	case kind == intrinsic.InterpolateCentroid:
		p.defineGlslangMacro("EvaluateAttributeCentroid EvaluateAttributeAtCentroid")
	case kind == intrinsic.Count && isByteBuffer(ir.RootOf(inst.Arg(1))):
		return codeTemplate{asStatements, "#1.GetDimensions($R); $R /= 4;"}
	case kind == intrinsic.LoadWords:
		return codeTemplate{asExpression, fmt.Sprintf("%s.Load%d($1)", p.values[inst.Arg(1)].byteBuffer, inst.Type().Length())}
	case kind == intrinsic.StoreWords:
		return codeTemplate{asStatements, fmt.Sprintf("%s.Store%d($1, $2);", p.values[inst.Arg(1)].byteBuffer, inst.Arg(2).Type().Length())}
	case !kind.Is(intrinsic.Atomic):
	case inst.Arg(1).Type().Arg(0).IsFloat():
		return p.rejectOperation("atomic operations on a texture of floats")
	case p.values[inst.Arg(1)].byteBuffer != "":
		entry.text = strings.Replace(entry.text, "Interlocked", p.values[inst.Arg(1)].byteBuffer+".Interlocked", 1)
	}
	return entry
}

// widenHalfMatrices computes a matrix function in floats, as glslang has none for 16-bit types.
func (p hlsl) widenHalfMatrices(inst *ir.Inst, entry codeTemplate) codeTemplate {
	var args []string
	for n, operand := range inst.Args()[1:] {
		args = append(args, fmt.Sprintf("(%s)#%d", strings.Replace(p.formatType(operand.Type()), "half", "float", 1), n+1))
	}
	return codeTemplate{asCompoundExpression, "($T)" + entry.text + "(" + strings.Join(args, ", ") + ")"}
}

func (p hlsl) textureOperation(inst *ir.Inst, r ir.ResourceType) codeTemplate {
	kind := inst.IntrinsicKind()
	method := func(name, more string) codeTemplate {
		return codeTemplate{asExpression, "#1." + name + "($2, $3" + more + p.formatOffset(inst) + ")"}
	}
	switch kind {
	case intrinsic.TexelLoad:
		if r.HasLevels() {
			return codeTemplate{asExpression, fmt.Sprintf("#1.Load(int%d($2, $3))", max(analysis.PartCount(inst.Arg(2).Type()), 1)+1)}
		}
		return codeTemplate{asExpression, cmp.Or(when(r.Multisampled, "#1.Load($2, $3)"), "#1[$2]")}
	case intrinsic.TexelStore:
		return codeTemplate{asStatements, "#1[$2] = $3;"}
	case intrinsic.TexelAddress:
		return codeTemplate{asExpression, "#1[$2]"}
	case intrinsic.SubpassLoad:
		return codeTemplate{asExpression, "#1.SubpassLoad(" + when(r.Multisampled, "$2") + ")"}
	case intrinsic.TextureSize, intrinsic.TextureLevels, intrinsic.TextureSamples:
		return getDimensionsTemplate(kind, r)
	case intrinsic.LevelOfDetail, intrinsic.LevelOfDetailUnclamped:
		return codeTemplate{asExpression, "#1.CalculateLevelOfDetail" + when(kind != intrinsic.LevelOfDetail, "Unclamped") + "($2, #3" + when(r.Array, getAxisSwizzle(r)) + ")"}
	case intrinsic.Sample:
		return method("Sample", "")
	case intrinsic.SampleBias:
		return method("SampleBias", ", $4")
	case intrinsic.SampleLevel:
		return method("SampleLevel", ", $4")
	case intrinsic.SampleGrad:
		return method("SampleGrad", ", $4, $5")
	case intrinsic.SampleCompare:
		return method("SampleCmp", ", $4")
	case intrinsic.Gather:
		return method("Gather"+[...]string{"Red", "Green", "Blue", "Alpha"}[inst.Arg(4).Bits&3], "")
	case intrinsic.GatherCompare:
		return method("GatherCmp", ", $4")
	}
	if !inst.Arg(5).IsZero() {
		return p.rejectOperation("comparison at any mip level but 0 before Shader Model 6.7, which glslang cannot read")
	}
	return method("SampleCmpLevelZero", ", $4")
}

// getDimensionsTemplate returns the template that queries one of the results of GetDimensions.
func getDimensionsTemplate(kind intrinsic.Kind, r ir.ResourceType) codeTemplate {
	hasLevels := r.HasLevels()
	count := len(getAxisSwizzle(r)) - 1 + len(when(r.Array, "+"))
	switch r.Shape {
	case "Cube":
		count--
	case "Buffer":
		count = 1
	}
	size := strings.Join([]string{"$S.x", "$S.y", "$S.z"}[:count], ", ")
	level := cmp.Or(when(kind == intrinsic.TextureSize, "$2, "), "0, ")
	call := "uint4 $S = (uint4)1; #1.GetDimensions(" + when(hasLevels, level) + size + when(hasLevels || r.Multisampled, ", $S.w") + "); $R = $S."
	return codeTemplate{asStatements, call + cmp.Or(when(kind == intrinsic.TextureSize, "xyz"[:count]), "w") + ";"}
}

func newHLSLDialect(p *printer) dialect {
	p.interfaceStructs = map[string]string{}
	return hlsl{p}
}

func (hlsl) overrideOperation(op ir.Op, t *ir.Inst) (codeTemplate, bool) {
	return codeTemplate{asCall, "fma"}, op == ir.Fma && ir.ScalarOf(t).Op == ir.F64 // fma takes only doubles
}

func (p hlsl) getBitcastTemplate(from, to *ir.Inst) codeTemplate {
	switch {
	case to.Op == ir.F64:
		return codeTemplate{asExpression, "asdouble(#1.x, #1.y)"}
	case from.Op == ir.F64:
		p.define(doubleBits)
		return codeTemplate{asCall, "double_bits"}
	}
	return codeTemplate{asExpression, "as$T($1)"}
}

func (hlsl) enableWaveExtensions(string) {}
