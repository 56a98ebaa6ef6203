package spirv

// This file writes the control masks, execution modes and decorations that attributes request.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

func getSelectionControl(branch *ir.Inst) string {
	switch hint, _ := branch.Decoration[string](ir.BranchHint); hint {
	case "flatten":
		return "Selection.Flatten"
	case "branch":
		return "Selection.DontFlatten"
	}
	return "Selection.None"
}

func getFunctionControl(f *ir.Inst) string {
	switch {
	case f.Has(ir.Entry):
	case f.Has(ir.NoInline):
		return "Control.DontInline"
	case f.Has(ir.Inline):
		return "Control.Inline"
	}
	return "Control.None"
}

// flagModes has the execution mode for each decoration of an entry point that has no value.
var flagModes = [...]struct {
	decoration ir.DecorationKind
	mode       string
}{
	{ir.EarlyDepth, "EarlyFragmentTests"}, {ir.MaximalReconvergence, "MaximallyReconvergesKHR"},
	{ir.QuadDerivatives, "QuadDerivativesKHR"}, {ir.FullQuads, "RequireFullQuadsKHR"},
}

var contractibleOps = []string{"FAdd", "FSub", "FMul", "FDiv", "FRem", "FNegate", "Dot", "VectorTimesMatrix", "MatrixTimesVector", "MatrixTimesMatrix"}

// forbidContraction decorates the arithmetic among the instructions of functions from index start on.
func (e *emitter) forbidContraction(start int) {
	for _, emitted := range e.sections[functions][start:] {
		if slices.Contains(contractibleOps, emitted.op) {
			e.decorate(emitted.result, "NoContraction")
		}
	}
}
