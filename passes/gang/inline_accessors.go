package gang

// The inline-accessors pass runs even without optimization. A buffer's subscript checks its index
// and returns an address, and infer-uniformity can only turn that check into a mask if it is in the
// same function as the load or store. A library function with a run-time check is inlined too, so
// that the warning names the line of the call.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func InlineAccessors(c *rewrite.Context) {
	calls := analysis.NewCallGraph(c.Module)
	hasCheck := map[*ir.Inst]bool{}
	for _, f := range calls.BottomUp {
		changed := false
		for _, call := range slices.Backward(slices.Collect(f.Insts())) {
			callee := analysis.Callee(call)
			if callee != nil && callee.Has(ir.Library) && (isPointerResult(call.Type()) || hasCheck[callee]) && !calls.Recursive[callee] && !callee.Has(ir.Serial) {
				rewrite.InlineCall(call)
				changed = true
			}
		}
		if changed {
			optimize.SimplifyControl(f)
		}
		hasCheck[f] = c.Module.RuntimeChecks && hasLibraryCheck(f)
	}
	optimize.PruneSymbols(c.Module)
}

// isPointerResult reports whether a result is an address, alone or with its upper half.
func isPointerResult(t *ir.Inst) bool {
	components := t.Components()
	return len(components) > 0 && len(components) <= 2 && components[0].Op == ir.Ptr
}
