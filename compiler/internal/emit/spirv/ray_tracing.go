package spirv

// This file writes ray-tracing operations: those of the pipeline, of ray queries and of hit objects.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// rayOperations has the instruction for each operation, whose operands are those of the intrinsic.
// The name of one on a hit object lacks its vendor suffix, unless only one extension has it.
var rayOperations = [intrinsic.KindCount]string{
	intrinsic.TraceRay:       "TraceRayKHR",
	intrinsic.TraceMotionRay: "TraceRayMotionNV",
	intrinsic.CallShader:     "ExecuteCallableKHR",
	intrinsic.ReportHit:      "ReportIntersectionKHR",

	intrinsic.QueryStart:            "RayQueryInitializeKHR",
	intrinsic.QueryProceed:          "RayQueryProceedKHR",
	intrinsic.QueryAbort:            "RayQueryTerminateKHR",
	intrinsic.QueryCommitTriangle:   "RayQueryConfirmIntersectionKHR",
	intrinsic.QueryCommitProcedural: "RayQueryGenerateIntersectionKHR",

	intrinsic.RecordTrace:            "HitObjectTraceRay",
	intrinsic.RecordMotionTrace:      "HitObjectTraceRayMotion",
	intrinsic.RecordHit:              "HitObjectRecordHitNV",
	intrinsic.RecordMotionHit:        "HitObjectRecordHitMotionNV",
	intrinsic.RecordIndexedHit:       "HitObjectRecordHitWithIndexNV",
	intrinsic.RecordIndexedMotionHit: "HitObjectRecordHitWithIndexMotionNV",
	intrinsic.RecordMiss:             "HitObjectRecordMiss",
	intrinsic.RecordMotionMiss:       "HitObjectRecordMissMotion",
	intrinsic.RecordEmpty:            "HitObjectRecordEmpty",
	intrinsic.InvokeHit:              "HitObjectExecuteShader",
	intrinsic.ReadAttributes:         "HitObjectGetAttributes",
	intrinsic.SetRecordIndex:         "HitObjectSetShaderBindingTableRecordIndexEXT",
	intrinsic.ReorderByHit:           "ReorderThreadWithHitObject",
	intrinsic.ReorderByHint:          "ReorderThreadWithHint",
}

// rayProperties has, for each property, its BuiltIn and its instructions after "RayQuery" and "HitObject".
var rayProperties = [intrinsic.KindCount]*struct{ builtIn, query, hitObject string }{
	intrinsic.LaunchIndex:        {"LaunchIdKHR", "", ""},
	intrinsic.LaunchSize:         {"LaunchSizeKHR", "", ""},
	intrinsic.WorldRayOrigin:     {"WorldRayOriginKHR", "GetWorldRayOriginKHR", "GetWorldRayOrigin"},
	intrinsic.WorldRayDirection:  {"WorldRayDirectionKHR", "GetWorldRayDirectionKHR", "GetWorldRayDirection"},
	intrinsic.ObjectRayOrigin:    {"ObjectRayOriginKHR", "GetIntersectionObjectRayOriginKHR", "GetObjectRayOrigin"},
	intrinsic.ObjectRayDirection: {"ObjectRayDirectionKHR", "GetIntersectionObjectRayDirectionKHR", "GetObjectRayDirection"},
	intrinsic.RayTMin:            {"RayTminKHR", "GetRayTMinKHR", "GetRayTMin"},
	intrinsic.RayT:               {"RayTmaxKHR", "GetIntersectionTKHR", "GetRayTMax"},
	intrinsic.RayFlags:           {"IncomingRayFlagsKHR", "GetRayFlagsKHR", "GetRayFlagsEXT"},
	intrinsic.RayTime:            {"CurrentRayTimeNV", "", "GetCurrentTime"},
	intrinsic.InstanceIndex:      {"InstanceId", "GetIntersectionInstanceIdKHR", "GetInstanceId"},
	intrinsic.InstanceID:         {"InstanceCustomIndexKHR", "GetIntersectionInstanceCustomIndexKHR", "GetInstanceCustomIndex"},
	intrinsic.GeometryIndex:      {"RayGeometryIndexKHR", "GetIntersectionGeometryIndexKHR", "GetGeometryIndex"},
	intrinsic.PrimitiveIndex:     {"PrimitiveId", "GetIntersectionPrimitiveIndexKHR", "GetPrimitiveIndex"},
	intrinsic.HitGroupOffset:     {"", "GetIntersectionInstanceShaderBindingTableRecordOffsetKHR", ""},
	intrinsic.HitKind:            {"HitKindKHR", "", "GetHitKind"},
	intrinsic.HitBarycentrics:    {"", "GetIntersectionBarycentricsKHR", ""},
	intrinsic.IsFrontFace:        {"", "GetIntersectionFrontFaceKHR", ""},
	intrinsic.ObjectToWorld:      {"ObjectToWorldKHR", "GetIntersectionObjectToWorldKHR", "GetObjectToWorld"},
	intrinsic.WorldToObject:      {"WorldToObjectKHR", "GetIntersectionWorldToObjectKHR", "GetWorldToObject"},
	intrinsic.TrianglePositions:  {"HitTriangleVertexPositionsKHR", "GetIntersectionTriangleVertexPositionsKHR", ""},
	intrinsic.ClusterID:          {"ClusterIDNV", "GetIntersectionClusterIdNV", "GetClusterIdNV"},
	intrinsic.IsSphere:           {"HitIsSphereNV", "IsSphereHitNV", "IsSphereHitNV"},
	intrinsic.SpherePosition:     {"HitSpherePositionNV", "GetIntersectionSpherePositionNV", "GetSpherePositionNV"},
	intrinsic.SphereRadius:       {"HitSphereRadiusNV", "GetIntersectionSphereRadiusNV", "GetSphereRadiusNV"},
	intrinsic.IsSweptSphere:      {"HitIsLSSNV", "IsLSSHitNV", "IsLSSHitNV"},
	intrinsic.SweptPositions:     {"HitLSSPositionsNV", "GetIntersectionLSSPositionsNV", "GetLSSPositionsNV"},
	intrinsic.SweptRadii:         {"HitLSSRadiiNV", "GetIntersectionLSSRadiiNV", "GetLSSRadiiNV"},
	intrinsic.SweptParameter:     {"", "GetIntersectionLSSHitValueNV", ""},
	intrinsic.IntersectionType:   {"", "GetIntersectionTypeKHR", ""},
	intrinsic.IsBoxOpaque:        {"", "GetIntersectionCandidateAABBOpaqueKHR", ""},
	intrinsic.IsHit:              {"", "", "IsHit"},
	intrinsic.IsMiss:             {"", "", "IsMiss"},
	intrinsic.IsEmpty:            {"", "", "IsEmpty"},
	intrinsic.RecordIndex:        {"", "", "GetShaderBindingTableRecordIndex"},
	intrinsic.RecordAddress:      {"", "", "GetShaderRecordBufferHandle"},
}

func (e *emitter) emitRayOperation(kind intrinsic.Kind, t *ir.Inst, args []*ir.Inst) *id {
	op := rayOperations[kind]
	var committed []operand
	switch property := rayProperties[kind]; {
	case property == nil:
	case len(args) == 0:
		return e.loadBuiltIn(property.builtIn, t)
	case analysis.GetRayObjectClass(args[0].Type()) == ir.HitObject:
		op = "HitObject" + property.hitObject
	case len(args) == 1:
		op = "RayQuery" + property.query
	default:
		op, committed, args = "RayQuery"+property.query, []operand{e.word(int(args[1].Bits & 1))}, args[:1]
	}
	if strings.HasPrefix(op, "HitObject") || strings.HasPrefix(op, "Reorder") {
		op = strings.TrimSuffix(strings.TrimSuffix(op, "NV"), "EXT") + e.requireReordering()
	}
	if strings.Contains(op, "Motion") || kind == intrinsic.RayTime {
		e.require("RayTracingMotionBlurNV")
	}
	switch {
	case kind == intrinsic.ReportHit: // the attributes are implicit
		args = args[:2]
	case kind.IsOneOf(intrinsic.RecordMiss, intrinsic.RecordMotionMiss) && e.reorderingVendor == "NV": // it has no flags
		args = slices.Delete(args, 1, 2)
	}
	if analysis.CullsPrimitives(args) {
		e.require("RayTraversalPrimitiveCullingKHR")
	}
	operands := append(e.each(args, e.emitRayOperand), committed...)
	if t.Op == ir.Void {
		e.emitVoid(op, operands...)
		return nil
	}
	return e.emit(op, t, operands...)
}

func (e *emitter) emitRayOperand(arg *ir.Inst) *id {
	switch {
	case arg.Type().Op == ir.PointerTo:
		return e.address(arg).id
	case arg.IntrinsicKind() == intrinsic.AccelerationStructureAt:
		return e.emit("ConvertUToAccelerationStructureKHR", arg.Type(), e.value(arg.Arg(1)))
	case arg.Type().Has(ir.Resource):
		return e.loadResource(arg).id
	}
	return e.value(arg)
}

// requireReordering declares the extension for hit objects, and returns its vendor suffix.
func (e *emitter) requireReordering() string {
	if e.reorderingVendor == "" {
		e.reorderingVendor = analysis.ChooseReorderingVendor(e.ir, e.diags)
	}
	e.require("ShaderInvocationReorder" + e.reorderingVendor)
	e.minorVersion = max(e.minorVersion, 5)
	return e.reorderingVendor
}

// declareRayType returns the type of an acceleration structure, a ray query or a hit object, or else nil.
func (e *emitter) declareRayType(t *ir.Inst) *id {
	r, _ := ir.ResourceOf(t)
	if r.Class == ir.AccelerationStructure {
		if !e.required["RayTracingKHR"] {
			e.require("RayQueryKHR")
		}
		return e.declareOnce(declarations, "acceleration_structure", "TypeAccelerationStructureKHR", nil)
	}
	if r.Class == ir.RayQuery {
		e.minorVersion = max(e.minorVersion, 4)
		return e.declareOnce(declarations, "ray_query", "TypeRayQueryKHR", nil)
	}
	if r.Class == ir.HitObject {
		return e.declareOnce(declarations, "hit_object", "TypeHitObject"+e.requireReordering(), nil)
	}
	return nil
}

// isVolatileBuiltIn reports whether a built-in variable can change while a shader of the module runs:
// reporting a hit shortens the ray, and tracing one may move the thread to another wave.
func (e *emitter) isVolatileBuiltIn(name string) bool {
	return name == "RayTmaxKHR" && e.moduleStages.Contains(ir.IntersectionStage) || strings.HasPrefix(name, "Subgroup") && e.moduleStages&ir.RayStages != 0
}
