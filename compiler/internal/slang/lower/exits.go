package lower

// This file lowers break, continue, return and throw, each of which first runs a copy of the
// deferred blocks that it leaves behind.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

// maxDeferredCopies bounds the growth of a function in which deferred blocks nest.
const maxDeferredCopies = 10_000

type exits struct {
	targets map[jumpKey]target
	// deferred lists the blocks that are waiting to run, outermost first.
	deferred       []*check.Block
	deferredCopies int
}

// A jumpKey names the end of a loop or a switch, the end of a loop's iteration, or a catch's handler.
type jumpKey struct {
	statement  check.Stmt
	isContinue bool
}

type target struct {
	block *ir.Inst
	// depth is how many deferred blocks are still waiting at the target.
	depth int
}

func (g *generator) setTarget(key jumpKey, block *ir.Inst) {
	g.targets[key] = target{block, len(g.deferred)}
}

func (g *generator) jump(key jumpKey) {
	to := g.targets[key]
	g.runDeferred(to.depth)
	g.Br(to.block)
}

// runDeferred emits the deferred blocks, last first, until depth of them are left.
func (g *generator) runDeferred(depth int) {
	waiting := g.deferred
	for n := len(waiting) - 1; n >= depth && !g.failed(); n-- {
		if g.deferredCopies++; g.deferredCopies > maxDeferredCopies {
			g.diags.Errorf(waiting[n].Pos(), "this function has more than %d ways of running a \"defer\"", maxDeferredCopies)
		}
		g.deferred = slices.Clip(waiting[:n])
		g.block(waiting[n])
	}
	g.deferred = waiting
}

func (g *generator) returnStmt(s *check.Return) {
	result := g.voidValue()
	if s.Value != nil {
		result = g.expr(s.Value)
	}
	g.runDeferred(0)
	g.emitReturn(result)
}

// emitReturn returns from the function without an error.
func (g *generator) emitReturn(result *ir.Inst) {
	switch d := g.declaration; {
	case d.Throws != nil:
		g.returnOutcome(g.Zero(g.Type(ir.Bool)), result, g.Poison(g.term(d.Throws)))
	case g.term(d.Result).Op == ir.Void:
		g.Do(ir.Return)
	default:
		g.Do(ir.Return, result)
	}
}

func (g *generator) returnOutcome(failed, result, thrown *ir.Inst) {
	g.Do(ir.Return, g.Emit(ir.Make, g.outcomeType(g.declaration.Result, g.declaration.Throws), failed, result, thrown))
}

func (g *generator) throw(thrown *ir.Inst, handler *check.Catch) {
	if handler == nil {
		g.runDeferred(0)
		g.returnOutcome(g.Ones(g.Type(ir.Bool)), g.Poison(g.term(g.declaration.Result)), thrown)
		return
	}
	if handler.Error != nil {
		g.Store(g.address(handler.Error), thrown)
	}
	g.jump(jumpKey{statement: handler})
}

// catch puts the body in two regions. Leaving the inner one leads to the handler, and the end of
// the body leaves both.
func (g *generator) catch(s *check.Catch) {
	if s.Error != nil {
		g.declareLocal(s.Error)
	}
	g.Region(ir.Region, "endcatch", func(end *ir.Inst) {
		g.Region(ir.Region, "catch", func(caught *ir.Inst) {
			g.setTarget(jumpKey{statement: s}, caught)
			g.Arm(g.Block(), end, func() { g.block(s.Body) })
		})
		g.block(s.Handling)
	})
}
