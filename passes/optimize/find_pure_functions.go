package optimize

// The find-pure-functions pass marks the functions that only compute a result, as most of the math
// library does. A call of one is then like an addition: it can be shared or dropped, and what is
// known of memory still holds after it.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func FindPureFunctions(c *rewrite.Context) {
	for _, f := range analysis.NewCallGraph(c.Module).BottomUp {
		if isPureFunc(f) {
			f.Decorate(ir.Pure)
		}
	}
}

// isPureFunc is false of a recursive function, which is not yet marked when its own call is seen.
func isPureFunc(f *ir.Inst) bool {
	for inst := range f.Insts() {
		switch op := inst.Op; {
		case op == ir.Unreachable, op == ir.Loop && !f.Has(ir.Library):
			return false // it may never return
		case rewrite.IsAccess(inst):
			if root := analysis.Root(inst.Arg(0)); root.Op != ir.Var && (op.WritesMemory() || !root.Has(ir.ReadOnly)) {
				return false
			}
		case !analysis.IsPure(inst) && !op.IsTerminator() && op != ir.Param && op != ir.Var:
			return false
		}
	}
	return true
}
