package lower

// This file restructures goto. A goto notes which label it seeks and starts the function's body
// again. While a label is sought, statements that do not hold it are skipped, and branches take
// the way that leads to it; at the label, the search ends.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

// A labelRange is the labels numbered from first up to, but not including, end.
type labelRange struct{ first, end int }

func (r labelRange) isEmpty() bool { return r.first == r.end }

// A labelIndex numbers a function's labels from 1 in source order.
type labelIndex struct {
	inside map[check.Stmt]labelRange
	next   int
	// sought is the variable that stores the number of the label being sought, or 0.
	targetLabel *ir.Inst
	restart     target
}

func (x *labelIndex) within(s check.Stmt) labelRange {
	if x == nil {
		return labelRange{}
	}
	return x.inside[s]
}

func innerStatements(s check.Stmt) []check.Stmt {
	var inner []check.Stmt
	switch s := s.(type) {
	case *check.Block:
		return s.Statements
	case *check.Loop:
		inner = append(inner, s.Body)
	case *check.Unmasked:
		inner = append(inner, s.Body)
	case *check.If:
		for _, arm := range s.Arms {
			inner = append(inner, arm.Body)
		}
		if s.Else != nil {
			inner = append(inner, s.Else)
		}
	case *check.Switch:
		for _, c := range s.Cases {
			inner = append(inner, c.Body)
		}
	}
	return inner
}

// findTargets collects the labels that the gotos in s name.
func findTargets(s check.Stmt, targets map[check.Stmt]bool) {
	if jump, ok := s.(*check.Goto); ok {
		targets[jump.Label] = true
	}
	for _, inner := range innerStatements(s) {
		findTargets(inner, targets)
	}
}

// indexLabels numbers the targets in s. The variables of a block that holds one must outlive a
// restart, so their storage is made now.
func (g *generator) indexLabels(s check.Stmt, targets map[check.Stmt]bool) {
	x := g.labels
	first := x.next
	if targets[s] {
		x.next++
	}
	for _, inner := range innerStatements(s) {
		g.indexLabels(inner, targets)
	}
	if first == x.next {
		return
	}
	x.inside[s] = labelRange{first, x.next}
	g.hoist(innerStatements(s))
	if s, ok := s.(*check.Switch); ok {
		for _, c := range s.Cases {
			if x.within(c.Body).isEmpty() {
				g.hoist(c.Body.Statements)
			}
		}
	}
}

func (g *generator) bodyWithLabels(body *check.Block) {
	targets := map[check.Stmt]bool{}
	findTargets(body, targets)
	g.labels = &labelIndex{inside: map[check.Stmt]labelRange{}, next: 1, targetLabel: g.Var(g.Type(ir.I32), "label")}
	g.indexLabels(body, targets)
	g.Store(g.labels.targetLabel, g.Int32(0))
	g.Loop(func(done *ir.Inst) {
		g.Region(ir.Region, "goto", func(restart *ir.Inst) {
			g.labels.restart = g.targetAt(restart)
			if g.block(body); !g.Terminated() {
				g.Br(done)
			}
		})
	})
}

func (g *generator) gotoStmt(s *check.Goto) {
	g.Store(g.labels.targetLabel, g.Int32(g.labels.within(s.Label).first))
	g.jump(g.labels.restart)
}

func (g *generator) isTargetIn(r labelRange) *ir.Inst {
	return g.Compare(ir.ULt, g.Apply(ir.Sub, g.LoadVar(g.labels.targetLabel), g.Int32(r.first)), g.Int32(r.end-r.first))
}

func (g *generator) hasNoTarget() *ir.Inst { return g.isTargetIn(labelRange{0, 1}) }

func (g *generator) statementsWithLabels(list []check.Stmt) {
	for len(list) > 0 {
		s, labels := list[0], g.labels.within(list[0])
		count := 1
		switch _, isLabel := s.(*check.Label); {
		case labels.isEmpty():
			count = slices.IndexFunc(list, func(s check.Stmt) bool { return !g.labels.within(s).isEmpty() })
			if count < 0 {
				count = len(list)
			}
			g.If(g.hasNoTarget(), func() { g.statements(list[:count]) }, nil)
		case isLabel:
			g.If(g.isTargetIn(labels), func() { g.Store(g.labels.targetLabel, g.Int32(0)) }, nil)
		default:
			g.If(g.Apply(ir.Or, g.hasNoTarget(), g.isTargetIn(labels)), func() { g.stmt(s) }, nil)
		}
		list = list[count:]
	}
}

// evaluateOrDispatch evaluates what s branches on or, while a label in s is sought, the way to it.
func (g *generator) evaluateOrDispatch(s check.Stmt, e check.Expr, dispatch func() *ir.Inst) *ir.Inst {
	if g.labels.within(s).isEmpty() {
		return g.scalar(e)
	}
	return g.choose(g.hasNoTarget(), func() value { return g.expr(e) }, func() value {
		return scalarized(g.Splat(g.scalarType(e.Type()), dispatch()))
	}).scalars[0]
}

// selectTargetCase returns a value that selects the case of s that contains the label being sought.
func (g *generator) selectTargetCase(s *check.Switch) *ir.Inst {
	t := g.scalarType(s.Value.Type()).Element()
	taken := map[uint64]bool{}
	for _, c := range s.Cases {
		for _, bits := range c.Values {
			taken[bits] = true
		}
	}
	var unmatched uint64
	for taken[unmatched] {
		unmatched++
	}
	selector := g.Const(t, unmatched)
	for _, c := range s.Cases {
		if labels := g.labels.within(c.Body); !labels.isEmpty() && len(c.Values) > 0 {
			selector = g.Select(g.isTargetIn(labels), g.Const(t, c.Values[0]), selector)
		}
	}
	return selector
}
