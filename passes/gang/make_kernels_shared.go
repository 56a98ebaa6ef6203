package gang

// This file has what make-kernels adds in a build for threads. The share-work pass finishes the job.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// isolateThreads gives each thread its own copy of what belongs to one group, and
// has atomic loads and stores wait their turn like the other atomics.
func isolateThreads(m *ir.Module) {
	for symbol := range m.Root.Children() {
		if space := ir.SpaceOf(symbol); space == ir.GroupSpace || space == ir.PrivateSpace {
			rewrite.KeepToThread(symbol)
		} else if isAtomic(symbol) {
			symbol.Decorate(ir.Serial)
		} else if symbol.Has(ir.Serial) {
			symbol.DecorateWith(ir.Operation, "print") // for share-work to find, since it is never inlined
		}
	}
}

// makeRow returns the Spread function of a kernel.
func makeRow(kernel *ir.Inst, runGroup func(b *ir.Builder, group [3]*ir.Inst)) *ir.Inst {
	m := kernel.Module()
	i32 := m.Type(ir.I32)
	row := m.NewFunc(kernel.Name()+".groups", m.FuncType(m.Type(ir.Void), i32, i32, i32, i32))
	row.Decorate(ir.Spread)
	row.Decorate(ir.NoInline)
	b := ir.AtEnd(row.NewBody())
	row.Pos, b.Pos = kernel.Pos, kernel.Pos
	params := b.Block().Params()
	b.CountedLoop(params[0], params[1], b.Int32(1), func(x *ir.Inst) { runGroup(b, [3]*ir.Inst{x, params[2], params[3]}) })
	b.Do(ir.Return)
	analysis.SortBlocks(row)
	optimize.PromoteVars(row, rewrite.AllVars(row))
	return row
}
