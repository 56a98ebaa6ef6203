package lower

// This file lowers break, continue and return, which are jumps to the end of some construct.

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

type exits struct {
	breakTo, continueTo target
	// unmaskedBlocks lists those around the code being emitted, outermost first.
	unmaskedBlocks []*unmaskedBlock
}

type target struct {
	block *ir.Inst
	// depth is how many unmasked blocks are around the target.
	depth int
}

// An unmaskedBlock can only be left at its end, where the old mask comes back. A jump out of it
// goes there first, with a note of where it was bound for.
type unmaskedBlock struct {
	headerTerminator *ir.Inst
	// chosen is the variable that stores, for each lane, 1 plus an index into onward, or else 0.
	chosen        *ir.Inst
	continuations []func()
}

func (g *generator) targetAt(block *ir.Inst) target { return target{block, len(g.unmaskedBlocks)} }

// breakable emits body, in which break goes to done.
func (g *generator) breakable(done *ir.Inst, body func()) {
	outer := g.breakTo
	g.breakTo = g.targetAt(done)
	body()
	g.breakTo = outer
}

// loopBody emits the body of a loop, in which continue goes to the end.
func (g *generator) loopBody(body *check.Block) {
	outer := g.continueTo
	g.Region(ir.Region, "continue", func(end *ir.Inst) {
		g.continueTo = g.targetAt(end)
		g.block(body)
	})
	g.continueTo = outer
}

func (g *generator) jump(to target) { g.leave(to.depth, nil, func([]*ir.Inst) { g.Br(to.block) }) }

// leave gets out of unmasked blocks until depth of them remain, carrying values along, and then
// calls finish to emit the jump.
func (g *generator) leave(depth int, values []*ir.Inst, finish func(values []*ir.Inst)) {
	if len(g.unmaskedBlocks) == depth {
		finish(values)
		return
	}
	u := g.unmaskedBlocks[len(g.unmaskedBlocks)-1]
	outside, choiceType := ir.Before(u.headerTerminator), g.Varying(g.Type(ir.I32))
	if u.chosen == nil {
		u.chosen = outside.Var(choiceType, "exit")
		outside.Store(u.chosen, g.Zero(choiceType))
	}
	kept := mapScalars(scalarized(values...), func(_ int, x *ir.Inst) *ir.Inst {
		v := outside.Var(x.Type(), "result")
		g.Store(v, x)
		return v
	})
	u.continuations = append(u.continuations, func() {
		g.leave(depth, mapScalars(kept, func(_ int, v *ir.Inst) *ir.Inst { return g.LoadVar(v) }).scalars, finish)
	})
	g.Store(u.chosen, g.Int(choiceType, len(u.continuations)))
	g.Br(u.headerTerminator.Merge())
}

// unmasked emits body with a full mask.
func (g *generator) unmasked(body func()) {
	start, u := g.Block(), &unmaskedBlock{}
	g.unmaskedBlocks = append(g.unmaskedBlocks, u)
	g.Region(ir.Unmasked, "remask", func(*ir.Inst) {
		u.headerTerminator = start.Last()
		body()
	})
	g.unmaskedBlocks = g.unmaskedBlocks[:len(g.unmaskedBlocks)-1]
	for n, continuations := range u.continuations {
		chosen := g.LoadVar(u.chosen)
		g.If(g.Compare(ir.Eq, chosen, g.Int(chosen.Type(), n+1)), continuations, nil)
	}
}
