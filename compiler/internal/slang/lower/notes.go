package lower

// This file tells the debugger where statements start.

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

// noteStatement leaves out the statements that note their own parts, or do nothing yet.
func (g *generator) noteStatement(s check.Stmt) {
	kind := ir.StatementNote
	switch s.(type) {
	case *check.Block, *check.If, *check.Loop, *check.Catch, *check.Defer, *check.Diagnostic:
		return
	case *check.Break:
		kind = ir.BreakNote
	case *check.Continue:
		kind = ir.ContinueNote
	case *check.Return:
		kind = ir.ReturnNote
	case *check.Throw:
		kind = ir.ThrowNote
	}
	g.NoteStatement(kind, s.Pos())
}
