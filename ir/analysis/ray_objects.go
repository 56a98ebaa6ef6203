package analysis

// This file inspects the uses of ray queries and hit objects.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/source"
)

// GetRayObjectClass returns ir.RayQuery or ir.HitObject if t is one or points to one, and otherwise 0.
func GetRayObjectClass(t *ir.Inst) ir.ResourceClass {
	for t.Op == ir.PointerTo {
		t = t.Arg(0)
	}
	if r, _ := ir.ResourceOf(t); r.Class == ir.RayQuery || r.Class == ir.HitObject {
		return r.Class
	}
	return 0
}

// ChooseReorderingVendor returns the suffix of the Vulkan extension that a module's hit objects use:
// "EXT", unless the options request "NV" or an operation exists only there.
func ChooseReorderingVendor(m *ir.Module, diags *source.Diagnostics) string {
	isNV := slices.ContainsFunc([]string{
		"spvShaderInvocationReorderNV", "spvShaderInvocationReorderMotionNV", "SPV_NV_shader_invocation_reorder", "GL_NV_shader_invocation_reorder",
	}, m.Options.HasCapability)
	var needsEXT *ir.Inst
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			kind := inst.IntrinsicKind()
			if !kind.Is(intrinsic.RayTracing) || inst.NumArgs() < 2 || GetRayObjectClass(inst.Arg(1).Type()) != ir.HitObject {
				continue
			}
			isNV = isNV || kind.IsOneOf(intrinsic.RecordHit, intrinsic.RecordMotionHit, intrinsic.RecordIndexedHit, intrinsic.RecordIndexedMotionHit,
				intrinsic.ClusterID, intrinsic.IsSphere, intrinsic.SpherePosition, intrinsic.SphereRadius, intrinsic.IsSweptSphere, intrinsic.SweptPositions, intrinsic.SweptRadii)
			if kind.IsOneOf(intrinsic.SetRecordIndex, intrinsic.RayFlags) || kind == intrinsic.RecordMiss && !inst.Arg(2).IsZero() {
				needsEXT = inst
			}
		}
	}
	if !isNV {
		return "EXT"
	}
	if needsEXT != nil {
		diags.Errorf(UserPos(needsEXT), "the operation %s on a HitObject needs EXT_shader_invocation_reorder, but a capability or another operation selects NV_shader_invocation_reorder", needsEXT.IntrinsicKind())
	}
	return "NV"
}

// CullsPrimitives reports whether the operands of a ray-tracing intrinsic have constant ray flags that
// skip triangles or boxes, which is a feature of its own on Vulkan. The flags follow the scene.
func CullsPrimitives(operands []*ir.Inst) bool {
	const cullingFlags = 0x100 | 0x200
	for n, operand := range operands {
		if r, _ := ir.ResourceOf(operand.Type()); r.Class == ir.AccelerationStructure {
			flags := operands[n+1]
			return flags.Op == ir.Const && flags.Type().IsUnsigned() && flags.Bits&cullingFlags != 0
		}
	}
	return false
}
