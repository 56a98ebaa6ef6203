package shading

// This file declares the interfaces of geometry, tessellation and mesh shaders in GLSL.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

// glslTopologies has the layout qualifier for a topology as an input, and as each stage's output.
var glslTopologies = [...]struct{ input, geometry, tessellation string }{
	ir.Points:                    {"points", "points", "point_mode"},
	ir.Lines:                     {"lines", "line_strip", ""},
	ir.Triangles:                 {"triangles", "triangle_strip", ""},
	ir.LinesAdjacency:            {input: "lines_adjacency"},
	ir.TrianglesAdjacency:        {input: "triangles_adjacency"},
	ir.Quads:                     {input: "quads"},
	ir.Isolines:                  {input: "isolines"},
	ir.ClockwiseTriangles:        {tessellation: "cw"},
	ir.CounterclockwiseTriangles: {tessellation: "ccw"},
}

var glslSpacings = [...]string{
	ir.IntegerSpacing: "equal_spacing", ir.PowerOfTwoSpacing: "equal_spacing",
	ir.FractionalEvenSpacing: "fractional_even_spacing", ir.FractionalOddSpacing: "fractional_odd_spacing",
}

var glslIndexArrays = [...]string{
	ir.Points: "gl_PrimitivePointIndicesEXT", ir.Lines: "gl_PrimitiveLineIndicesEXT", ir.Triangles: "gl_PrimitiveTriangleIndicesEXT",
}

// requireStageExtensions adds the directives for the stage of the module's entry point.
func (p glsl) requireStageExtensions() {
	for f := range p.module.Funcs() {
		if stage := ir.StageOf(f); ir.RayStages.Contains(stage) {
			p.requireExtension("GL_EXT_ray_tracing")
		} else if stage == ir.MeshStage || stage == ir.AmplificationStage {
			p.requireExtension("GL_EXT_mesh_shader")
		}
	}
}

// declareStageLayout prints the layout qualifiers for the primitives that an entry point reads and writes.
func (p glsl) declareStageLayout(f *ir.Inst) {
	printLayout := func(direction string, qualifiers ...string) {
		p.linef("layout(%s) %s;", strings.Join(slices.DeleteFunc(qualifiers, func(q string) bool { return q == "" }), ", "), direction)
	}
	input, output := glslTopologies[ir.TopologyOf(f, ir.InputTopology)].input, glslTopologies[ir.TopologyOf(f, ir.OutputTopology)]
	spacing, vertexCount := glslSpacings[ir.SpacingOf(f)], getIntDecoration(f, ir.OutputVertices)
	stage := ir.StageOf(f)
	if stage == ir.GeometryStage {
		p.checkLimit("the number of vertices that a geometry shader emits", vertexCount, 256)
		printLayout("in", input, when(f.Has(ir.Invocations), fmt.Sprint("invocations = ", getIntDecoration(f, ir.Invocations))))
		printLayout("out", output.geometry, fmt.Sprint("max_vertices = ", vertexCount))
	}
	if stage == ir.MeshStage {
		primitiveCount := getIntDecoration(f, ir.OutputPrimitives)
		p.checkLimit("the number of vertices or primitives of a mesh", max(vertexCount, primitiveCount), 256)
		printLayout("out", output.input, fmt.Sprint("max_vertices = ", vertexCount), fmt.Sprint("max_primitives = ", primitiveCount))
	}
	if stage == ir.DomainStage {
		printLayout("in", input, spacing, output.tessellation)
	}
	if stage == ir.HullStage {
		printLayout("out", fmt.Sprint("vertices = ", vertexCount))
		if !strings.HasPrefix("equal_spacing", spacing) || !strings.HasPrefix("ccw", output.tessellation) {
			p.diags.Warnf(f.Pos, "GLSL cannot express [partitioning] or [outputtopology] on the hull shader %q; repeat them on its domain shader", f.Name())
		}
	}
}

// locateArrayedBuiltIn returns the array that has a system value for each vertex or primitive, given its name.
func locateArrayedBuiltIn(g, entry *ir.Inst, name string) expr {
	array := "gl_out"
	switch role := ir.RoleOf(g); {
	case role == ir.IndicesRole:
		return named(glslIndexArrays[ir.TopologyOf(entry, ir.OutputTopology)])
	case ir.SpaceOf(g) == ir.InputSpace:
		array = "gl_in"
	case role == ir.VerticesRole:
		array = "gl_MeshVerticesEXT"
	case role == ir.PrimitivesRole:
		array = "gl_MeshPrimitivesEXT"
	}
	return expr{text: array, isSimple: true, elementField: "." + name}
}

// formatRate returns the qualifier for a variable that is per patch or per primitive, or "".
func formatRate(g *ir.Inst) string {
	role := ir.RoleOf(g)
	return when(role == ir.PatchConstantRole, "patch ") + when(role == ir.PrimitivesRole, "perprimitiveEXT ")
}

// formatStageDeclaration leaves the length of a patch to the pipeline.
func (p glsl) formatStageDeclaration(g *ir.Inst, name string) string {
	if role := ir.RoleOf(g); role == ir.InputPatchRole || role == ir.OutputPatchRole {
		return p.declaration(g.Arg(0).Arg(0), name+"[]")
	}
	return p.declaration(g.Arg(0), name)
}
