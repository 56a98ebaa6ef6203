package spirv

// This file has the execution models and modes, the interface variables and the operations of each stage.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

var executionModels = [...]string{
	ir.ComputeStage: "GLCompute", ir.VertexStage: "Vertex", ir.FragmentStage: "Fragment", ir.GeometryStage: "Geometry",
	ir.HullStage: "TessellationControl", ir.DomainStage: "TessellationEvaluation", ir.MeshStage: "MeshEXT", ir.AmplificationStage: "TaskEXT",
	ir.RayGenerationStage: "RayGenerationKHR", ir.IntersectionStage: "IntersectionKHR", ir.AnyHitStage: "AnyHitKHR",
	ir.ClosestHitStage: "ClosestHitKHR", ir.MissStage: "MissKHR", ir.CallableStage: "CallableKHR",
}

// topologyModes has the execution modes for a topology as an input, and as each stage's output.
var topologyModes = [...]struct{ input, geometry, tessellation, mesh string }{
	ir.Points:                    {"InputPoints", "OutputPoints", "PointMode", "OutputPoints"},
	ir.Lines:                     {"InputLines", "OutputLineStrip", "", "OutputLinesEXT"},
	ir.Triangles:                 {"Triangles", "OutputTriangleStrip", "", "OutputTrianglesEXT"},
	ir.LinesAdjacency:            {input: "InputLinesAdjacency"},
	ir.TrianglesAdjacency:        {input: "InputTrianglesAdjacency"},
	ir.Quads:                     {input: "Quads"},
	ir.Isolines:                  {input: "Isolines"},
	ir.ClockwiseTriangles:        {tessellation: "VertexOrderCw"},
	ir.CounterclockwiseTriangles: {tessellation: "VertexOrderCcw"},
}

var spacingModes = [...]string{
	ir.IntegerSpacing: "SpacingEqual", ir.PowerOfTwoSpacing: "SpacingEqual",
	ir.FractionalEvenSpacing: "SpacingFractionalEven", ir.FractionalOddSpacing: "SpacingFractionalOdd",
}

// requireStage declares what the execution model of a stage needs.
func (e *emitter) requireStage(stage ir.Stage) {
	e.moduleStages |= 1 << stage
	e.require(termsOf("Model." + executionModels[stage])[0].needs)
	if ir.RayStages.Contains(stage) || stage == ir.MeshStage || stage == ir.AmplificationStage {
		e.minorVersion = max(e.minorVersion, 4)
	}
}

func (e *emitter) addStageModes(entry *ir.Inst) {
	stage, output := ir.StageOf(entry), topologyModes[ir.TopologyOf(entry, ir.OutputTopology)]
	modes := []string{topologyModes[ir.TopologyOf(entry, ir.InputTopology)].input, spacingModes[ir.SpacingOf(entry)]}
	modes = append(modes, map[ir.Stage]string{
		ir.FragmentStage: "OriginUpperLeft", ir.GeometryStage: output.geometry, ir.MeshStage: output.mesh,
		ir.HullStage: output.tessellation, ir.DomainStage: output.tessellation,
	}[stage])
	if stage == ir.GeometryStage {
		count, _ := entry.Decoration[int](ir.Invocations)
		e.addExecutionMode(entry, "Invocations", max(count, 1))
	}
	for _, mode := range modes {
		if mode != "" {
			e.addExecutionMode(entry, mode)
		}
	}
	if count, ok := entry.Decoration[int](ir.OutputVertices); ok {
		e.addExecutionMode(entry, "OutputVertices", count)
	}
	if count, ok := entry.Decoration[int](ir.OutputPrimitives); ok {
		e.addExecutionMode(entry, "OutputPrimitivesEXT", count)
	}
	if ir.GroupStages.Contains(stage) {
		e.addGroupSize(entry)
	}
}

// declareOutputs adds to the interface of the current entry point the outputs that it never writes,
// which the next stage may still declare.
func (e *emitter) declareOutputs() {
	for global := range e.ir.Root.Children() {
		if ir.SpaceOf(global) == ir.OutputSpace && ir.BelongsToEntry(global, e.current) {
			e.global(global)
		}
	}
}

var storageClassesByRole = [...]string{
	ir.TaskPayloadRole: "TaskPayloadWorkgroupEXT", ir.ShaderRecordRole: "ShaderRecordBufferKHR",
	ir.RayPayloadRole: "RayPayloadKHR", ir.IncomingRayPayloadRole: "IncomingRayPayloadKHR",
	ir.CallableDataRole: "CallableDataKHR", ir.IncomingCallableDataRole: "IncomingCallableDataKHR",
	ir.HitAttributesRole: "HitAttributeKHR", ir.HitObjectAttributesRole: "HitObjectAttribute",
}

// getStorageClass is classOf with the classes that a global's role selects.
func (e *emitter) getStorageClass(global *ir.Inst) string {
	switch role := ir.RoleOf(global); {
	case role == ir.HitObjectAttributesRole:
		return storageClassesByRole[role] + e.requireReordering()
	case storageClassesByRole[role] != "":
		return storageClassesByRole[role]
	}
	return classOf(global)
}

var indexBuiltIns = [...]string{ir.Points: "PrimitivePointIndicesEXT", ir.Lines: "PrimitiveLineIndicesEXT", ir.Triangles: "PrimitiveTriangleIndicesEXT"}

// decorateRate says whether an input or an output is per patch or per primitive, and names its stream.
func (e *emitter) decorateRate(variable *id, global *ir.Inst) {
	if role := ir.RoleOf(global); role == ir.PatchConstantRole {
		e.decorate(variable, "Patch")
	} else if role == ir.PrimitivesRole {
		e.decorate(variable, "PerPrimitiveEXT")
	}
	if stream, _ := global.Decoration[int](ir.Stream); stream > 0 {
		e.decorate(variable, "Stream", stream)
	}
}

// requireBuiltIn declares the capabilities that a BuiltIn needs only in some stages.
func (e *emitter) requireBuiltIn(name string, stage ir.Stage) {
	isTessellation := stage == ir.HullStage || stage == ir.DomainStage
	switch {
	case (name == "Layer" || name == "ViewportIndex") && (stage == ir.VertexStage || stage == ir.DomainStage):
		e.require("ShaderViewportIndexLayerEXT")
	case (name == "Layer" || name == "PrimitiveId") && stage == ir.FragmentStage:
		e.require("Geometry")
	case name == "PointSize" && stage == ir.GeometryStage:
		e.require("GeometryPointSize")
	case name == "PointSize" && isTessellation:
		e.require("TessellationPointSize")
	}
}

func (e *emitter) emitPrimitiveOperation(kind intrinsic.Kind, args []*ir.Inst) {
	switch isEmit := kind == intrinsic.EmitVertex; {
	case kind == intrinsic.SetMeshCounts:
		e.emitVoid("SetMeshOutputsEXT", e.each(args, e.value)...)
	case !e.current.Has(ir.Stream) && isEmit:
		e.emitVoid("EmitVertex")
	case !e.current.Has(ir.Stream):
		e.emitVoid("EndPrimitive")
	case isEmit:
		e.emitVoid("EmitStreamVertex", e.value(args[0]))
	default:
		e.emitVoid("EndStreamPrimitive", e.value(args[0]))
	}
}

// terminatingOperations has the instruction for each intrinsic that is a block's terminator in SPIR-V.
var terminatingOperations = [intrinsic.KindCount]string{
	intrinsic.Discard: "Kill", intrinsic.IgnoreHit: "IgnoreIntersectionKHR", intrinsic.AcceptHit: "TerminateRayKHR", intrinsic.DispatchMesh: "EmitMeshTasksEXT",
}
