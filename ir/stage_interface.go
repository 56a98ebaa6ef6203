package ir

// This file describes the interfaces of geometry, tessellation, mesh and ray-tracing shaders.

import "slices"

// A Role says what a parameter, a library type or a global is to its pipeline.
type Role uint8

// The roles.
const (
	NoRole Role = iota

	// Each of these is an array, whose element has the locations and system values.
	VerticesRole // the input of a geometry shader, an output of a mesh shader, or any per-vertex global
	IndicesRole
	PrimitivesRole
	InputPatchRole
	OutputPatchRole

	StreamRole        // the output of a geometry shader
	PatchConstantRole // a global that a hull shader passes to a domain shader once for each patch
	TaskPayloadRole   // the groupshared memory that an amplification shader passes to mesh shaders
	ShaderRecordRole  // push constants that are in the shader binding table

	// These are in PayloadSpace.
	RayPayloadRole
	IncomingRayPayloadRole
	CallableDataRole
	IncomingCallableDataRole
	HitAttributesRole
	HitObjectAttributesRole
)

var roleNames = [...]string{
	VerticesRole: "vertices", IndicesRole: "indices", PrimitivesRole: "primitives", InputPatchRole: "input_patch",
	OutputPatchRole: "output_patch", StreamRole: "stream", PatchConstantRole: "patch_constant", TaskPayloadRole: "payload",
	ShaderRecordRole: "shader_record", RayPayloadRole: "ray_payload", IncomingRayPayloadRole: "incoming_ray_payload",
	CallableDataRole: "callable_data", IncomingCallableDataRole: "incoming_callable_data",
	HitAttributesRole: "hit_attributes", HitObjectAttributesRole: "hit_object_attributes",
}

// String returns the value of an InterfaceRole decoration.
func (r Role) String() string { return roleNames[r] }

// IsArrayed reports whether the role has an element for each vertex or primitive.
func (r Role) IsArrayed() bool { return VerticesRole <= r && r <= OutputPatchRole }

// RoleOf returns the role that i is decorated with, or NoRole.
func RoleOf(i *Inst) Role {
	name, _ := i.Decoration[string](InterfaceRole)
	return Role(slices.Index(roleNames[:], name))
}

// SetRole decorates i with a role.
func (i *Inst) SetRole(role Role) { i.DecorateWith(InterfaceRole, role.String()) }

// A Topology is a kind of primitive, or a tessellation domain.
type Topology uint8

// The topologies.
const (
	NoTopology Topology = iota
	Points
	Lines
	Triangles
	LinesAdjacency
	TrianglesAdjacency
	Quads
	Isolines
	ClockwiseTriangles
	CounterclockwiseTriangles
)

var topologyNames = [...]string{
	Points: "point", Lines: "line", Triangles: "triangle", LinesAdjacency: "lineadj", TrianglesAdjacency: "triangleadj",
	Quads: "quad", Isolines: "isoline", ClockwiseTriangles: "triangle_cw", CounterclockwiseTriangles: "triangle_ccw",
}

// String returns HLSL's keyword, which is the value of an InputTopology or OutputTopology decoration.
func (t Topology) String() string { return topologyNames[t] }

// VertexCount returns the number of vertices of a primitive from Points to TrianglesAdjacency.
func (t Topology) VertexCount() int {
	return [len(topologyNames)]int{Points: 1, Lines: 2, Triangles: 3, LinesAdjacency: 4, TrianglesAdjacency: 6}[t]
}

// TopologyOf returns the value of an InputTopology or OutputTopology decoration, or NoTopology.
func TopologyOf(i *Inst, kind DecorationKind) Topology {
	name, _ := i.Decoration[string](kind)
	return Topology(slices.Index(topologyNames[:], name))
}

// A Spacing says how the tessellator divides an edge.
type Spacing uint8

// The spacings. A tessellator treats PowerOfTwoSpacing as IntegerSpacing.
const (
	NoSpacing Spacing = iota
	IntegerSpacing
	PowerOfTwoSpacing
	FractionalEvenSpacing
	FractionalOddSpacing
)

var spacingNames = [...]string{"", "integer", "pow2", "fractional_even", "fractional_odd"}

// String returns HLSL's keyword, which is the value of a Partitioning decoration.
func (s Spacing) String() string { return spacingNames[s] }

// SpacingOf returns the Partitioning of an entry point, or NoSpacing.
func SpacingOf(entry *Inst) Spacing {
	name, _ := entry.Decoration[string](Partitioning)
	return Spacing(slices.Index(spacingNames[:], name))
}
