package gpu

// The inline-interface-accesses pass is for HLSL, where an incoming payload is a parameter of the
// entry point, and so is not in scope in other functions.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// InlineInterfaceAccesses is the inline-interface-accesses pass.
func InlineInterfaceAccesses(c *rewrite.Context) {
	inlineCallers(c, "access a payload", func(inst *ir.Inst) bool {
		return slices.ContainsFunc(inst.Args(), func(arg *ir.Inst) bool { return arg.Has(ir.OfEntry) && arg.Has(ir.InterfaceRole) })
	})
}

// inlineCallers inlines functions until each instruction that matches is in a function that has no callers.
func inlineCallers(c *rewrite.Context, reason string, matches func(inst *ir.Inst) bool) {
	changed := false
	for _, f := range analysis.NewCallGraph(c.Module).BottomUp {
		if !slices.ContainsFunc(slices.Collect(f.Insts()), matches) {
			continue
		}
		analysis.SortBlocks(f)
		for _, call := range f.Users() {
			if call.Op == ir.Call {
				c.Remark(call.Pos, "inlined %s, like all calls that %s", f.Name(), reason)
				changed = c.InlineOrReport(call, reason) || changed
			}
		}
	}
	if changed {
		optimize.PruneSymbols(c.Module)
	}
}
