package gpu

// This file lists the stages that have each ray-tracing, geometry and mesh operation.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	tracingStages      ir.StageSet = 1<<ir.RayGenerationStage | 1<<ir.ClosestHitStage | 1<<ir.MissStage
	hitStages          ir.StageSet = 1<<ir.AnyHitStage | 1<<ir.ClosestHitStage
	intersectionStages             = hitStages | 1<<ir.IntersectionStage
)

// getAllowedStages returns the stages in which a call of kind with these arguments may run.
func getAllowedStages(kind intrinsic.Kind, args []*ir.Inst) ir.StageSet {
	switch {
	case kind.IsOneOf(intrinsic.ReorderByHit, intrinsic.ReorderByHint):
		return 1 << ir.RayGenerationStage
	case kind.IsOneOf(intrinsic.TraceRay, intrinsic.TraceMotionRay), len(args) > 0 && analysis.GetRayObjectClass(args[0].Type()) == ir.HitObject:
		return tracingStages
	case kind == intrinsic.CallShader:
		return tracingStages | 1<<ir.CallableStage
	case kind == intrinsic.ReportHit:
		return 1 << ir.IntersectionStage
	case kind.IsOneOf(intrinsic.IgnoreHit, intrinsic.AcceptHit):
		return 1 << ir.AnyHitStage
	case kind.IsOneOf(intrinsic.EmitVertex, intrinsic.EndPrimitive):
		return 1 << ir.GeometryStage
	case kind == intrinsic.SetMeshCounts:
		return 1 << ir.MeshStage
	case kind == intrinsic.DispatchMesh:
		return 1 << ir.AmplificationStage
	case !kind.Is(intrinsic.RayProperty) || len(args) > 0:
		return ir.SupportedStages
	case kind.IsOneOf(intrinsic.LaunchIndex, intrinsic.LaunchSize):
		return ir.RayStages
	case kind.IsOneOf(intrinsic.WorldRayOrigin, intrinsic.WorldRayDirection, intrinsic.RayTMin, intrinsic.RayT, intrinsic.RayFlags, intrinsic.RayTime):
		return intersectionStages | 1<<ir.MissStage
	case kind.IsOneOf(intrinsic.ObjectRayOrigin, intrinsic.ObjectRayDirection, intrinsic.ObjectToWorld, intrinsic.WorldToObject,
		intrinsic.InstanceIndex, intrinsic.InstanceID, intrinsic.GeometryIndex, intrinsic.PrimitiveIndex):
		return intersectionStages
	}
	return hitStages
}

// checkStageOperation reports an intrinsic that entry reaches, if its stage does not have that.
func checkStageOperation(c *rewrite.Context, entry, inst *ir.Inst) {
	allowed := getAllowedStages(inst.IntrinsicKind(), inst.Args()[1:])
	if stage := ir.StageOf(entry); !allowed.Contains(stage) {
		var names []string
		for other := range ir.NodeStage {
			if allowed.Contains(other) {
				names = append(names, other.String())
			}
		}
		c.Diagnostics.Errorf(analysis.UserPos(inst), "the %s shader %q cannot use the operation %s, which is for these stages: %s",
			stage, entry.Name(), inst.IntrinsicKind(), strings.Join(names, ", "))
	}
}

// isStageSupported reports whether target has shaders of a stage.
func isStageSupported(target ir.Target, stage ir.Stage) bool {
	switch {
	case stage == ir.ComputeStage:
		return true
	case stage == ir.VertexStage || stage == ir.FragmentStage:
		return target.Capabilities().Rasterization
	case ir.RayStages.Contains(stage):
		return target.Capabilities().RayTracing
	}
	return ir.SupportedStages.Contains(stage) && target.Capabilities().PrimitiveStages
}

// checkRayGlobals checks the shader record and the hit attributes among the globals that entry uses.
func checkRayGlobals(c *rewrite.Context, entry *ir.Inst, globals []*ir.Inst) {
	var record, attributes *ir.Inst
	for _, global := range globals {
		switch role, stage := ir.RoleOf(global), ir.StageOf(entry); {
		case role == ir.ShaderRecordRole && !ir.RayStages.Contains(stage):
			c.Diagnostics.Errorf(global.Pos, "the shader record %q needs a ray-tracing shader, and %q is a %s shader", global.Name(), entry.Name(), stage)
		case role == ir.ShaderRecordRole && record != nil:
			c.Diagnostics.Errorf(global.Pos, "%q uses the shader records %q and %q, and may have only one; its uniform parameters count as one", entry.Name(), record.Name(), global.Name())
		case role == ir.ShaderRecordRole:
			record = global
		case role == ir.HitAttributesRole && attributes != nil:
			c.Diagnostics.Errorf(global.Pos, "on Vulkan, %q must report hit attributes of one type, not both %s and %s",
				entry.Name(), rewrite.FormatType(attributes.Arg(0)), rewrite.FormatType(global.Arg(0)))
		case role == ir.HitAttributesRole:
			attributes = global
		}
	}
}
