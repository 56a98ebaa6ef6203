package gpu

// The orient-matrices pass leaves every matrix in memory stored by row. One that a buffer holds by
// column is the same bytes as its transpose, so that is its new type. Where such a matrix is only
// multiplied, fold then swaps the operands in place of transposing.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func OrientMatrices(c *rewrite.Context) {
	m, known := c.Module, map[analysis.Stored]*storage{}
	var plan func(s analysis.Stored) *storage
	plan = func(s analysis.Stored) *storage {
		switch t := s.Type; {
		case known[s] != nil:
		case t.Op == ir.Matrix && s.ColumnMajor:
			known[s] = &storage{value: t, stored: m.Compound(ir.Matrix, t.Arg(0), t.Arg(2), t.Arg(1)), isTransposed: true}
		case rewrite.IsArrayType(t):
			known[s] = aggregateStorage(t, []*storage{plan(analysis.Stored{Type: t.Arg(0), ColumnMajor: s.ColumnMajor})}, "")
		default:
			var members []*storage
			for member := range t.Children() {
				members = append(members, plan(analysis.Stored{Type: member.Arg(1), ColumnMajor: s.ColumnMajor}.As(member)))
			}
			known[s] = aggregateStorage(t, members, "_by_column")
		}
		return known[s]
	}
	for _, global := range globalsOf(m) {
		if isBufferGlobal(global) {
			s := plan(analysis.Stored{Type: global.Arg(0), ColumnMajor: m.ColumnMajor}.As(global))
			if retype(global, s); !s.isDirect {
				c.Remark(global.Pos, "%s holds matrices by column, and so as their transposes", global.Name())
			}
		}
	}
	for symbol := range m.Root.Children() {
		symbol.Undecorate(ir.MatrixLayout)
		for member := range symbol.Children() {
			member.Undecorate(ir.MatrixLayout)
		}
	}
	m.ColumnMajor = false
	sortAllBlocks(m)
}
