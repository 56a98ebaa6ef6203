package analysis

// This file classifies the varying parameters of geometry, tessellation, mesh and ray-tracing shaders.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A StageParameter says how a varying parameter passes through the pipeline.
type StageParameter struct {
	Role ir.Role
	// Element is the type of one vertex or primitive if Role is arrayed or a stream, and otherwise that
	// of the parameter's value. It is nil if the parameter's type does not suit its role.
	Element *ir.Inst
	// Length is the number of elements if Role is arrayed.
	Length int
}

// ClassifyParameter describes a parameter of a stage's entry point, or of its patch constant function.
func ClassifyParameter(stage ir.Stage, param *ir.Inst) StageParameter {
	t, isOutput := GetValueType(param), param.Type().Op == ir.PointerTo && !param.Has(ir.ByReference)
	role, isVertexArray := ir.RoleOf(t), t.Op == ir.Array && !isOutput
	switch isPatch := role == ir.InputPatchRole || role == ir.OutputPatchRole; {
	case stage == ir.CallableStage && isOutput:
		role = ir.IncomingCallableDataRole
	case ir.RayStages.Contains(stage) && isOutput:
		role = ir.IncomingRayPayloadRole
	case ir.RayStages.Contains(stage):
		role = ir.HitAttributesRole
	case stage == ir.GeometryStage && (role == ir.StreamRole || isPatch), isPatch && (stage == ir.HullStage || stage == ir.DomainStage):
	case stage == ir.GeometryStage && (isVertexArray || param.Has(ir.InputTopology)):
		role = ir.VerticesRole
	case stage == ir.DomainStage && !isOutput, stage == ir.HullStage && isOutput && param.Func().Has(ir.PatchFunction):
		role = ir.PatchConstantRole
	case stage == ir.MeshStage && param.Has(ir.InterfaceRole):
		role = ir.RoleOf(param)
	case stage != ir.MeshStage || isPatch || role == ir.StreamRole:
		role = ir.NoRole
	}
	if !role.IsArrayed() && role != ir.StreamRole {
		return StageParameter{Role: role, Element: t}
	}
	if t.Has(ir.InterfaceRole) {
		t = t.Last().Arg(1)
	}
	switch {
	case role == ir.StreamRole:
		return StageParameter{Role: role, Element: t}
	case t.Op == ir.Array:
		return StageParameter{role, t.Arg(0), t.Length()}
	}
	return StageParameter{Role: role}
}

// GetValueType returns the type of a parameter or, if that is a pointer, of its pointee.
func GetValueType(param *ir.Inst) *ir.Inst {
	if t := param.Type(); t.Op == ir.PointerTo {
		return t.Arg(0)
	}
	return param.Type()
}

// FindPatchFunction returns the patch constant function of a hull shader, or nil.
func FindPatchFunction(entry *ir.Inst) *ir.Inst {
	for inst := range entry.Insts() {
		if inst.IntrinsicKind() == intrinsic.PatchConstants {
			return inst.Arg(1)
		}
	}
	return nil
}
