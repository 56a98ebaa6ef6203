package lower

// This file tells the debugger where statements start and which arrays are indexed.

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

// noteStatement leaves out the statements that note their own parts: conditions, steps and tiles.
func (g *generator) noteStatement(s check.Stmt) {
	kind := ir.StatementNote
	switch s.(type) {
	case *check.Block, *check.If, *check.Loop, *check.Foreach, *check.Label:
		return
	case *check.ForeachActive, *check.ForeachUnique:
		kind = ir.UniqueNote
	case *check.Break:
		kind = ir.BreakNote
	case *check.Continue:
		kind = ir.ContinueNote
	case *check.Return:
		kind = ir.ReturnNote
	}
	g.NoteStatement(kind, s.Pos())
}

// noteIndex passes over an array of one element, which C programs use for a tail of any length.
// The element's address tells an access from "&a[n]", which is allowed.
func (g *generator) noteIndex(array lvalue, index *ir.Inst, element lvalue) {
	if g.RequiresNotes() && array.typ.Len > 1 && !array.typ.Elem.IsSOA() {
		g.Note(ir.IndexNote, array.typ.Len, index, element.address)
	}
}
