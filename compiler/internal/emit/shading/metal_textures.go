package shading

// This file has Metal's texture types and their methods.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

func isDepthTexture(g *ir.Inst, r ir.ResourceType) bool { return r.Depth || g.Has(ir.Depth) }

func (p metal) formatResourceType(g *ir.Inst) string {
	r, _ := ir.ResourceOf(ir.DescriptorOf(g))
	switch {
	case r.Class == ir.Sampler:
		return "sampler"
	case r.Shape == "Subpass" && g.Has(ir.Descriptors):
		return p.reportUnsupported("subpass inputs in an array or a ParameterBlock")
	case r.Shape == "Subpass":
		return p.formatType(r.Sampled()) + "4"
	case isDepthTexture(g, r) && r.Shape == "1D":
		return p.reportUnsupported("one-dimensional depth textures")
	}
	shape := cmp.Or(when(r.Shape == "Buffer", "_buffer"), strings.ToLower(r.Shape)) + when(r.Multisampled, "_ms") + when(r.Array, "_array")
	access := ""
	switch {
	case r.Writes && g.Has(ir.WriteOnly):
		access = ", access::write"
	case r.Writes && !g.Has(ir.ReadOnly):
		access = ", access::read_write"
	case !r.HasLevels():
		access = ", access::read"
	}
	return cmp.Or(when(isDepthTexture(g, r), "depth"), "texture") + shape + "<" + p.formatType(r.Sampled()) + access + ">"
}

// formatTexelCoordinate returns the template of the arguments that select a texel.
func formatTexelCoordinate(r ir.ResourceType) string {
	axes, layer := splitCoordinate("#2", r)
	coordinate := "uint" + when(len(axes) > 1, fmt.Sprint(len(axes))) + "(" + cmp.Or(when(r.Array, "#2"+getAxisSwizzle(r)), "$2") + ")"
	return coordinate + when(r.Array, ", uint("+layer+")")
}

func (p metal) getTextureTemplate(inst, g *ir.Inst, r ir.ResourceType) codeTemplate {
	kind, hasLevels := inst.IntrinsicKind(), r.HasLevels() && r.Shape != "1D"
	var call string
	switch kind {
	case intrinsic.SubpassLoad:
		if r.Multisampled {
			p.diags.Warnf(p.userPos(), "Metal reads %q at the sample that is being shaded, and ignores this sample index", g.Name())
		}
		return codeTemplate{asExpression, "$1"}
	case intrinsic.TexelLoad:
		texture := "#1"
		if r.Writes && !g.Has(ir.ReadOnly) {
			p.define("// A thread sees its own writes to a texture only after a fence.\ntemplate <typename T> T fenced(T texture) { texture.fence(); return texture; }")
			texture = "fenced($1)"
		}
		call = texture + ".read(" + formatTexelCoordinate(r) + when(hasLevels || r.Multisampled, ", uint($3)") + ")"
	case intrinsic.TexelStore:
		return codeTemplate{asExpression, "#1.write($3, " + formatTexelCoordinate(r) + ")"}
	case intrinsic.TexelAddress: // getTexelAtomicTemplate puts a method between the two
		return codeTemplate{asExpression, "#1\n" + formatTexelCoordinate(r)}
	case intrinsic.TextureSize:
		return getMetalSizeTemplate(inst.Type(), r, when(hasLevels, "$2"))
	case intrinsic.TextureLevels:
		return codeTemplate{asExpression, cmp.Or(when(hasLevels, "#1.get_num_mip_levels()"), "1u")}
	case intrinsic.TextureSamples:
		return codeTemplate{asExpression, "#1.get_num_samples()"}
	case intrinsic.LevelOfDetail, intrinsic.LevelOfDetailUnclamped:
		if !hasLevels {
			return p.rejectOperation("mip levels in one-dimensional textures")
		}
		return codeTemplate{asExpression, "#1.calculate_" + when(kind != intrinsic.LevelOfDetail, "un") + "clamped_lod($2, #3" + when(r.Array, getAxisSwizzle(r)) + ")"}
	default:
		call = p.formatSampling(inst, r, isDepthTexture(g, r))
	}
	if isDepthTexture(g, r) && inst.Type().Op == ir.Vector && !kind.Is(intrinsic.Gathering) {
		call = "float4(" + call + ", 0.0f, 0.0f, 1.0f)"
	}
	return codeTemplate{asExpression, call}
}

func getMetalSizeTemplate(result *ir.Inst, r ir.ResourceType, level string) codeTemplate {
	count := 1
	if result.Op == ir.Vector {
		count = result.Length()
	}
	queries := []string{"#1.get_width(" + level + ")", "#1.get_height(" + level + ")", "#1.get_depth(" + level + ")"}[:count]
	if r.Array {
		queries[count-1] = "#1.get_array_size()"
	}
	return codeTemplate{asExpression, "$T(" + strings.Join(queries, ", ") + ")"}
}

func (p metal) formatSampling(inst *ir.Inst, r ir.ResourceType, isDepth bool) string {
	kind, offset := inst.IntrinsicKind(), p.formatOffset(inst)
	_, layer := splitCoordinate("#3", r)
	args := "$2, " + cmp.Or(when(r.Array, "#3"+getAxisSwizzle(r)+", uint(max(rint("+layer+"), 0.0f))"), "$3") + when(kind.Is(intrinsic.Comparing), ", $4")
	switch {
	case r.Shape == "1D" && offset != "":
		return p.reportUnsupported("offsets for sampling a one-dimensional texture")
	case r.Shape == "1D": // it has one mip level
	case kind == intrinsic.SampleBias:
		args += ", bias($4)"
	case kind == intrinsic.SampleLevel:
		args += ", level($4)"
	case kind == intrinsic.SampleCompareLevel:
		args += ", level($5)"
	case kind == intrinsic.SampleGrad:
		args += ", gradient" + strings.ToLower(r.Shape) + "($4, $5)"
	case kind == intrinsic.Gather && !isDepth:
		offset = cmp.Or(offset, when(r.Shape != "Cube", ", int2(0)")) + ", component::" + "xyzw"[inst.Arg(4).Bits&3:][:1]
	}
	return "#1." + cmp.Or(when(kind.Is(intrinsic.Gathering), "gather"), "sample") + when(kind.Is(intrinsic.Comparing), "_compare") + "(" + args + offset + ")"
}

// getTexelAtomicTemplate calls the method of a texture that corresponds to an atomic function.
func (p metal) getTexelAtomicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	texture, coordinate, _ := strings.Cut(p.values[inst.Arg(1)].text, "\n")
	texel := p.formatType(inst.Arg(1).Type().Arg(0)) + "4"
	kind := inst.IntrinsicKind()
	if kind == intrinsic.AtomicCompareExchange {
		call := fmt.Sprintf("%s.atomic_compare_exchange_weak(%s, &$S, %s($3))", texture, coordinate, texel)
		return codeTemplate{asLoop, fmt.Sprintf("%s $S; do { $S = %[1]s($2); } while (!%s && $S.x == #2); $R = $S.x;", texel, call)}
	}
	method, _, _ := strings.Cut(entry.text, "_explicit")
	call := texture + "." + method + "(" + coordinate + when(kind != intrinsic.AtomicLoad, ", "+texel+"($2)") + ")"
	return codeTemplate{asExpression, call + when(kind != intrinsic.AtomicStore, ".x")}
}
