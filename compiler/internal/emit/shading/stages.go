package shading

// This file has what GLSL and HLSL share about ray-tracing, mesh, geometry and tessellation shaders.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A stageDialect is the dialect of a target with the capabilities RayTracing and PrimitiveStages.
type stageDialect interface {
	// formatRayType formats an acceleration structure, a ray query or a hit object.
	formatRayType(t *ir.Inst) string
	// formatStageOperation formats an intrinsic that is RayTracing or Assembling, given its operands.
	formatStageOperation(inst *ir.Inst, args []string) expr
}

// A rayPropertyTable has the names that read each property: of the current ray, of a ray query and of
// a hit object. A name is empty if the language has none.
type rayPropertyTable [intrinsic.KindCount]*struct{ current, query, hitObject string }

// findName returns the name for a property intrinsic.
func (table *rayPropertyTable) findName(inst *ir.Inst) string {
	switch row := table[inst.IntrinsicKind()]; {
	case row == nil:
		return ""
	case inst.NumArgs() == 1:
		return row.current
	case analysis.GetRayObjectClass(inst.Arg(1).Type()) == ir.RayQuery:
		return row.query
	default:
		return row.hitObject
	}
}

func (p *printer) stageOperation(inst *ir.Inst) expr {
	kind := inst.IntrinsicKind()
	if kind == intrinsic.PatchConstants || kind.Is(intrinsic.RayProperty) && !inst.IsUsed() {
		return expr{}
	}
	args := make([]string, inst.NumArgs()-1)
	for n, arg := range inst.Args()[1:] {
		args[n] = p.operand(arg).text
	}
	return p.dialect.(stageDialect).formatStageOperation(inst, args)
}

func formatCall(name string, args ...string) expr {
	return expr{text: name + "(" + strings.Join(args, ", ") + ")"}
}

// rejectStageOperation reports that the language does not have inst.
func (p *printer) rejectStageOperation(inst *ir.Inst) expr {
	return named(p.reportUnsupported("ray-tracing operation " + inst.IntrinsicKind().String()))
}

// getElementType returns the type of a stage variable, without the dimension for its vertices or primitives.
func getElementType(g *ir.Inst) *ir.Inst {
	if ir.RoleOf(g).IsArrayed() {
		return g.Arg(0).Arg(0)
	}
	return g.Arg(0)
}
