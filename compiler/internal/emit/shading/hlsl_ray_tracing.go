package shading

// This file has ray tracing in HLSL, which only DXC reads. Hit objects are those of Shader Model 6.9.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// hlslStageNames are those that the program's own names must not hide.
const hlslStageNames = ` dx RayDesc RayQuery RaytracingAccelerationStructure BuiltInTriangleIntersectionAttributes TraceRay CallShader
	ReportHit IgnoreHit AcceptHitAndEndSearch DispatchRaysIndex DispatchRaysDimensions WorldRayOrigin WorldRayDirection ObjectRayOrigin
	ObjectRayDirection RayTMin RayTCurrent RayFlags InstanceIndex InstanceID GeometryIndex PrimitiveIndex HitKind ObjectToWorld4x3
	WorldToObject4x3 SetMeshOutputCounts DispatchMesh`

// hlslStageOperations has the function for each operation. One that starts with a dot is a method of
// the first operand. If ray is not 0, the four operands from that index are one RayDesc.
var hlslStageOperations = [intrinsic.KindCount]*struct {
	name string
	ray  int
}{
	intrinsic.TraceRay:   {"TraceRay", 6},
	intrinsic.CallShader: {name: "CallShader"},
	intrinsic.ReportHit:  {name: "ReportHit"},
	intrinsic.IgnoreHit:  {name: "IgnoreHit"},
	intrinsic.AcceptHit:  {name: "AcceptHitAndEndSearch"},

	intrinsic.QueryStart:            {".TraceRayInline", 4},
	intrinsic.QueryProceed:          {name: ".Proceed"},
	intrinsic.QueryAbort:            {name: ".Abort"},
	intrinsic.QueryCommitTriangle:   {name: ".CommitNonOpaqueTriangleHit"},
	intrinsic.QueryCommitProcedural: {name: ".CommitProceduralPrimitiveHit"},

	intrinsic.RecordTrace:    {"dx::HitObject::TraceRay", 7},
	intrinsic.RecordMiss:     {"dx::HitObject::MakeMiss", 3},
	intrinsic.RecordEmpty:    {name: "dx::HitObject::MakeNop"},
	intrinsic.InvokeHit:      {name: "dx::HitObject::Invoke"},
	intrinsic.ReadAttributes: {name: ".GetAttributes"},
	intrinsic.SetRecordIndex: {name: ".SetShaderTableIndex"},
	intrinsic.ReorderByHit:   {name: "dx::MaybeReorderThread"},
	intrinsic.ReorderByHint:  {name: "dx::MaybeReorderThread"},

	intrinsic.SetMeshCounts: {name: "SetMeshOutputCounts"},
	intrinsic.DispatchMesh:  {name: "DispatchMesh"},
}

// In hlslRayProperties, a * stands for Candidate or Committed, and a | separates the names for the two.
var hlslRayProperties = rayPropertyTable{
	intrinsic.LaunchIndex:        {"DispatchRaysIndex", "", ""},
	intrinsic.LaunchSize:         {"DispatchRaysDimensions", "", ""},
	intrinsic.WorldRayOrigin:     {"WorldRayOrigin", "WorldRayOrigin", "GetWorldRayOrigin"},
	intrinsic.WorldRayDirection:  {"WorldRayDirection", "WorldRayDirection", "GetWorldRayDirection"},
	intrinsic.ObjectRayOrigin:    {"ObjectRayOrigin", "*ObjectRayOrigin", "GetObjectRayOrigin"},
	intrinsic.ObjectRayDirection: {"ObjectRayDirection", "*ObjectRayDirection", "GetObjectRayDirection"},
	intrinsic.RayTMin:            {"RayTMin", "RayTMin", "GetRayTMin"},
	intrinsic.RayT:               {"RayTCurrent", "*TriangleRayT|*RayT", "GetRayTCurrent"},
	intrinsic.RayFlags:           {"RayFlags", "RayFlags", "GetRayFlags"},
	intrinsic.InstanceIndex:      {"InstanceIndex", "*InstanceIndex", "GetInstanceIndex"},
	intrinsic.InstanceID:         {"InstanceID", "*InstanceID", "GetInstanceID"},
	intrinsic.GeometryIndex:      {"GeometryIndex", "*GeometryIndex", "GetGeometryIndex"},
	intrinsic.PrimitiveIndex:     {"PrimitiveIndex", "*PrimitiveIndex", "GetPrimitiveIndex"},
	intrinsic.HitGroupOffset:     {"", "*InstanceContributionToHitGroupIndex", ""},
	intrinsic.HitKind:            {"HitKind", "", "GetHitKind"},
	intrinsic.HitBarycentrics:    {"", "*TriangleBarycentrics", ""},
	intrinsic.IsFrontFace:        {"", "*TriangleFrontFace", ""},
	intrinsic.ObjectToWorld:      {"ObjectToWorld4x3", "*ObjectToWorld4x3", "GetObjectToWorld4x3"},
	intrinsic.WorldToObject:      {"WorldToObject4x3", "*WorldToObject4x3", "GetWorldToObject4x3"},
	intrinsic.IntersectionType:   {"", "*Type|*Status", ""},
	intrinsic.IsBoxOpaque:        {"", "CandidateProceduralPrimitiveNonOpaque", ""},
	intrinsic.IsHit:              {"", "", "IsHit"},
	intrinsic.IsMiss:             {"", "", "IsMiss"},
	intrinsic.IsEmpty:            {"", "", "IsNop"},
	intrinsic.RecordIndex:        {"", "", "GetShaderTableIndex"},
}

func (hlsl) formatRayType(t *ir.Inst) string {
	return when(analysis.GetRayObjectClass(t) == ir.HitObject, "dx::") + t.Name()
}

func (p hlsl) formatStageOperation(inst *ir.Inst, args []string) expr {
	kind := inst.IntrinsicKind()
	operation := hlslStageOperations[kind]
	switch {
	case kind.Is(intrinsic.RayProperty):
		return p.formatRayProperty(inst, args)
	case kind == intrinsic.EmitVertex:
		stream := p.streams[inst.Arg(1).Bits]
		return formatCall(stream.name+".Append", stream.vertex)
	case kind == intrinsic.EndPrimitive:
		return formatCall(p.streams[inst.Arg(1).Bits].name + ".RestartStrip")
	case operation == nil:
		return p.rejectStageOperation(inst)
	}
	if first := operation.ray; first > 0 {
		ray := p.reserveName("ray")
		p.linef("RayDesc %s = {%s};", ray, strings.Join(args[first:first+4], ", "))
		args = slices.Replace(args, first, first+4, ray)
	}
	switch {
	case operation.name[0] == '.':
		return formatCall(args[0]+operation.name, args[1:]...)
	case kind.Is(intrinsic.Constructing):
		return formatCall(args[0]+" = "+operation.name, args[1:]...)
	}
	return formatCall(operation.name, args...)
}

func (p hlsl) formatRayProperty(inst *ir.Inst, args []string) expr {
	name := hlslRayProperties.findName(inst)
	switch candidate, committed, _ := strings.Cut(name, "|"); {
	case name == "":
		return p.rejectStageOperation(inst)
	case len(args) == 0:
		return formatCall(name)
	case inst.IntrinsicKind() == intrinsic.IsBoxOpaque:
		return negate(formatCall(args[0] + "." + name))
	case len(args) == 1:
	case inst.Arg(2).IsZero():
		name = "Candidate" + candidate[1:]
	default:
		name = "Committed" + cmp.Or(committed, candidate)[1:]
	}
	return formatCall(args[0] + "." + name)
}
