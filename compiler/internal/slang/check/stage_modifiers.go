// This file reads the parameter modifiers of geometry and mesh shaders.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
)

const (
	topologyModifiers   = syntax.Point | syntax.Line | syntax.Triangle | syntax.LineAdjacency | syntax.TriangleAdjacency
	meshOutputModifiers = syntax.Vertices | syntax.Indices | syntax.Primitives
)

// getInterfaceAttributes returns the attributes that lowering receives for a primitive modifier.
func getInterfaceAttributes(h *syntax.Header) (list []Attribute) {
	for _, keyword := range (h.Modifiers & topologyModifiers).Keywords() {
		list = append(list, Attribute{Name: "__input_topology", Pos: h.Pos(), Arguments: []any{keyword}})
	}
	for _, keyword := range (h.Modifiers & (meshOutputModifiers | syntax.Payload)).Keywords() {
		list = append(list, Attribute{Name: "__role", Pos: h.Pos(), Arguments: []any{keyword}})
	}
	return list
}

// getIgnoredModifiers returns the primitive modifiers that have no effect on the parameters of a stage.
func getIgnoredModifiers(stage ir.Stage) syntax.Modifiers {
	if stage == ir.GeometryStage {
		return primitiveModifiers &^ topologyModifiers
	}
	if stage == ir.MeshStage {
		return topologyModifiers
	}
	return primitiveModifiers
}

// passMeshParameterByReference prevents copies of a mesh shader's payload, and of its outputs, which
// the threads of a group write together.
func passMeshParameterByReference(v *Variable, modifiers syntax.Modifiers) {
	isOutput := modifiers.Has(meshOutputModifiers) && v.Mode != In
	if s, ok := v.Type.Decl.(*Struct); ok && s.Pos.InLibrary() {
		isOutput = isOutput || slices.Contains([]string{"OutputVertices", "OutputIndices", "OutputPrimitives"}, s.Name)
	}
	if isOutput {
		v.Mode, v.NeedsAddress = InOut, true
	} else if modifiers.Has(syntax.Payload) && v.Mode == In {
		v.Mode = ConstRef
	}
}
