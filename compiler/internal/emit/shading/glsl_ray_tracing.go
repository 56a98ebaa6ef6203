package shading

// This file has ray tracing in GLSL. A name that ends in * takes the suffix of the extension for hit objects.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// glslStageOperations has the function for each operation, whose arguments are the intrinsic's.
var glslStageOperations = [intrinsic.KindCount]string{
	intrinsic.AccelerationStructureAt: "accelerationStructureEXT",
	intrinsic.TraceRay:                "traceRayEXT",
	intrinsic.TraceMotionRay:          "traceRayMotionNV",
	intrinsic.CallShader:              "executeCallableEXT",
	intrinsic.ReportHit:               "reportIntersectionEXT",
	intrinsic.IgnoreHit:               "ignoreIntersectionEXT",
	intrinsic.AcceptHit:               "terminateRayEXT",

	intrinsic.QueryStart:            "rayQueryInitializeEXT",
	intrinsic.QueryProceed:          "rayQueryProceedEXT",
	intrinsic.QueryAbort:            "rayQueryTerminateEXT",
	intrinsic.QueryCommitTriangle:   "rayQueryConfirmIntersectionEXT",
	intrinsic.QueryCommitProcedural: "rayQueryGenerateIntersectionEXT",

	intrinsic.RecordTrace:            "hitObjectTraceRay*",
	intrinsic.RecordMotionTrace:      "hitObjectTraceRayMotion*",
	intrinsic.RecordHit:              "hitObjectRecordHit*",
	intrinsic.RecordMotionHit:        "hitObjectRecordHitMotion*",
	intrinsic.RecordIndexedHit:       "hitObjectRecordHitWithIndex*",
	intrinsic.RecordIndexedMotionHit: "hitObjectRecordHitWithIndexMotion*",
	intrinsic.RecordMiss:             "hitObjectRecordMiss*",
	intrinsic.RecordMotionMiss:       "hitObjectRecordMissMotion*",
	intrinsic.RecordEmpty:            "hitObjectRecordEmpty*",
	intrinsic.InvokeHit:              "hitObjectExecuteShader*",
	intrinsic.ReadAttributes:         "hitObjectGetAttributes*",
	intrinsic.SetRecordIndex:         "hitObjectSetShaderBindingTableRecordIndex*",
	intrinsic.ReorderByHit:           "reorderThread*",
	intrinsic.ReorderByHint:          "reorderThread*",

	intrinsic.EmitVertex:    "EmitVertex",
	intrinsic.EndPrimitive:  "EndPrimitive",
	intrinsic.SetMeshCounts: "SetMeshOutputsEXT",
	intrinsic.DispatchMesh:  "EmitMeshTasksEXT",
}

var glslRayProperties = rayPropertyTable{
	intrinsic.LaunchIndex:        {"gl_LaunchIDEXT", "", ""},
	intrinsic.LaunchSize:         {"gl_LaunchSizeEXT", "", ""},
	intrinsic.WorldRayOrigin:     {"gl_WorldRayOriginEXT", "rayQueryGetWorldRayOriginEXT", "hitObjectGetWorldRayOrigin*"},
	intrinsic.WorldRayDirection:  {"gl_WorldRayDirectionEXT", "rayQueryGetWorldRayDirectionEXT", "hitObjectGetWorldRayDirection*"},
	intrinsic.ObjectRayOrigin:    {"gl_ObjectRayOriginEXT", "rayQueryGetIntersectionObjectRayOriginEXT", "hitObjectGetObjectRayOrigin*"},
	intrinsic.ObjectRayDirection: {"gl_ObjectRayDirectionEXT", "rayQueryGetIntersectionObjectRayDirectionEXT", "hitObjectGetObjectRayDirection*"},
	intrinsic.RayTMin:            {"gl_RayTminEXT", "rayQueryGetRayTMinEXT", "hitObjectGetRayTMin*"},
	intrinsic.RayT:               {"gl_RayTmaxEXT", "rayQueryGetIntersectionTEXT", "hitObjectGetRayTMax*"},
	intrinsic.RayFlags:           {"gl_IncomingRayFlagsEXT", "rayQueryGetRayFlagsEXT", "hitObjectGetRayFlags*"},
	intrinsic.RayTime:            {"gl_CurrentRayTimeNV", "", "hitObjectGetCurrentTime*"},
	intrinsic.InstanceIndex:      {"gl_InstanceID", "rayQueryGetIntersectionInstanceIdEXT", "hitObjectGetInstanceId*"},
	intrinsic.InstanceID:         {"gl_InstanceCustomIndexEXT", "rayQueryGetIntersectionInstanceCustomIndexEXT", "hitObjectGetInstanceCustomIndex*"},
	intrinsic.GeometryIndex:      {"gl_GeometryIndexEXT", "rayQueryGetIntersectionGeometryIndexEXT", "hitObjectGetGeometryIndex*"},
	intrinsic.PrimitiveIndex:     {"gl_PrimitiveID", "rayQueryGetIntersectionPrimitiveIndexEXT", "hitObjectGetPrimitiveIndex*"},
	intrinsic.HitGroupOffset:     {"", "rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", ""},
	intrinsic.HitKind:            {"gl_HitKindEXT", "", "hitObjectGetHitKind*"},
	intrinsic.HitBarycentrics:    {"", "rayQueryGetIntersectionBarycentricsEXT", ""},
	intrinsic.IsFrontFace:        {"", "rayQueryGetIntersectionFrontFaceEXT", ""},
	intrinsic.ObjectToWorld:      {"gl_ObjectToWorldEXT", "rayQueryGetIntersectionObjectToWorldEXT", "hitObjectGetObjectToWorld*"},
	intrinsic.WorldToObject:      {"gl_WorldToObjectEXT", "rayQueryGetIntersectionWorldToObjectEXT", "hitObjectGetWorldToObject*"},
	intrinsic.TrianglePositions:  {"gl_HitTriangleVertexPositionsEXT", "rayQueryGetIntersectionTriangleVertexPositionsEXT", ""},
	intrinsic.ClusterID:          {"gl_ClusterIDNV", "rayQueryGetIntersectionClusterIdNV", "hitObjectGetClusterId*"},
	intrinsic.IsSphere:           {"gl_HitIsSphereNV", "rayQueryIsSphereHitNV", "hitObjectIsSphereHit*"},
	intrinsic.SpherePosition:     {"gl_HitSpherePositionNV", "rayQueryGetIntersectionSpherePositionNV", "hitObjectGetSpherePosition*"},
	intrinsic.SphereRadius:       {"gl_HitSphereRadiusNV", "rayQueryGetIntersectionSphereRadiusNV", "hitObjectGetSphereRadius*"},
	intrinsic.IsSweptSphere:      {"gl_HitIsLSSNV", "rayQueryIsLSSHitNV", "hitObjectIsLSSHit*"},
	intrinsic.SweptPositions:     {"gl_HitLSSPositionsNV", "rayQueryGetIntersectionLSSPositionsNV", "hitObjectGetLSSPositions*"},
	intrinsic.SweptRadii:         {"gl_HitLSSRadiiNV", "rayQueryGetIntersectionLSSRadiiNV", "hitObjectGetLSSRadii*"},
	intrinsic.SweptParameter:     {"", "rayQueryGetIntersectionLSSHitValueNV", ""},
	intrinsic.IntersectionType:   {"", "rayQueryGetIntersectionTypeEXT", ""},
	intrinsic.IsBoxOpaque:        {"", "rayQueryGetIntersectionCandidateAABBOpaqueEXT", ""},
	intrinsic.IsHit:              {"", "", "hitObjectIsHit*"},
	intrinsic.IsMiss:             {"", "", "hitObjectIsMiss*"},
	intrinsic.IsEmpty:            {"", "", "hitObjectIsEmpty*"},
	intrinsic.RecordIndex:        {"", "", "hitObjectGetShaderBindingTableRecordIndex*"},
	intrinsic.RecordAddress:      {"", "", "hitObjectGetShaderRecordBufferHandle*"},
}

// glslRayExtensions has the extension that a name needs if it contains a word.
var glslRayExtensions = [...]struct{ word, extension string }{
	{"Motion", "GL_NV_ray_tracing_motion_blur"}, {"Time", "GL_NV_ray_tracing_motion_blur"},
	{"VertexPositions", "GL_EXT_ray_tracing_position_fetch"}, {"Cluster", "GL_NV_cluster_acceleration_structure"},
	{"Sphere", "GL_NV_linear_swept_spheres"}, {"LSS", "GL_NV_linear_swept_spheres"}, {"rayQuery", "GL_EXT_ray_query"},
}

var glslPayloadQualifiers = [...]string{
	ir.RayPayloadRole: "rayPayloadEXT", ir.IncomingRayPayloadRole: "rayPayloadInEXT", ir.CallableDataRole: "callableDataEXT",
	ir.IncomingCallableDataRole: "callableDataInEXT", ir.HitAttributesRole: "hitAttributeEXT", ir.HitObjectAttributesRole: "hitObjectAttribute*",
}

// resolveRayName fills in the suffix of a name from the tables, and requires its extensions.
func (p glsl) resolveRayName(name string) string {
	for _, row := range glslRayExtensions {
		if strings.Contains(name, row.word) {
			p.requireExtension(row.extension)
		}
	}
	stem, isReordering := strings.CutSuffix(name, "*")
	if !isReordering {
		return name
	}
	if p.reorderingVendor == "" {
		p.reorderingVendor = analysis.ChooseReorderingVendor(p.module, p.diags)
	}
	p.requireExtension("GL_" + p.reorderingVendor + "_shader_invocation_reorder")
	return stem + p.reorderingVendor
}

func (p glsl) formatRayType(t *ir.Inst) string {
	if class := analysis.GetRayObjectClass(t); class == ir.RayQuery {
		return p.resolveRayName("rayQueryEXT")
	} else if class == ir.HitObject {
		return p.resolveRayName("hitObject*")
	}
	if !slices.ContainsFunc(slices.Collect(p.module.Funcs()), func(f *ir.Inst) bool { return ir.RayStages.Contains(ir.StageOf(f)) }) {
		p.requireExtension("GL_EXT_ray_query")
	}
	return "accelerationStructureEXT"
}

func (p glsl) declarePayload(g *ir.Inst) {
	role := ir.RoleOf(g)
	layout := "layout(location = " + strconv.Itoa(getIntDecoration(g, ir.AtLocation)) + ") "
	p.line(when(g.Has(ir.AtLocation) && role != ir.HitAttributesRole, layout) + p.resolveRayName(glslPayloadQualifiers[role]) + " " + p.declaration(g.Arg(0), p.names[g]) + ";")
}

func (p glsl) formatStageOperation(inst *ir.Inst, args []string) expr {
	kind, last := inst.IntrinsicKind(), inst.Arg(inst.NumArgs()-1)
	if kind.Is(intrinsic.RayProperty) {
		return p.formatRayProperty(inst, args)
	}
	name := p.resolveRayName(glslStageOperations[kind])
	switch {
	case kind == intrinsic.IgnoreHit || kind == intrinsic.AcceptHit:
		return expr{text: name}
	case kind == intrinsic.ReportHit, kind == intrinsic.DispatchMesh && len(args) > 3: // the last operand is implicit
		args = args[:len(args)-1]
	case ir.SpaceOf(last) == ir.PayloadSpace:
		args[len(args)-1] = strconv.Itoa(getIntDecoration(last, ir.AtLocation))
	case kind.IsOneOf(intrinsic.RecordMiss, intrinsic.RecordMotionMiss) && p.reorderingVendor == "NV": // it has no flags
		args = slices.Delete(args, 1, 2)
	case kind.IsOneOf(intrinsic.EmitVertex, intrinsic.EndPrimitive) && inst.Func().Has(ir.Stream):
		name, args = strings.NewReplacer("Emit", "EmitStream", "End", "EndStream").Replace(name), []string{strconv.FormatUint(last.Bits, 10)}
	case kind.IsOneOf(intrinsic.EmitVertex, intrinsic.EndPrimitive):
		args = nil
	}
	if analysis.CullsPrimitives(inst.Args()[1:]) {
		p.requireExtension("GL_EXT_ray_flags_primitive_culling")
		p.define("layout(primitive_culling);")
	}
	return formatCall(name, args...)
}

func (p glsl) formatRayProperty(inst *ir.Inst, args []string) expr {
	name := p.resolveRayName(glslRayProperties.findName(inst))
	e := formatCall(name, args...)
	switch t := inst.Type(); {
	case len(args) == 0:
		e = expr{text: name, isSimple: !inst.IntrinsicKind().HasEffect()}
	case t.Op == ir.Array: // the result is an out parameter
		e = expr{text: p.reserveLocalName(inst.Name()), isFinished: true}
		p.line(p.formatVariable(t, e.text) + ";")
		p.line(formatCall(name, append(args, e.text)...).text + ";")
	}
	if inst.IntrinsicKind().IsOneOf(intrinsic.InstanceIndex, intrinsic.InstanceID, intrinsic.GeometryIndex, intrinsic.PrimitiveIndex) {
		return formatCall("uint", e.text)
	}
	return e
}
