package lower

// This file lowers statements, apart from the foreach family and goto.

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

func (g *generator) block(b *check.Block) {
	defer g.NoteScope()()
	if g.labels.within(b).isEmpty() {
		g.statements(b.Statements)
	} else {
		g.statementsWithLabels(b.Statements)
	}
	g.NoteStatement(ir.EndNote, b.End)
}

func (g *generator) statements(list []check.Stmt) {
	for _, s := range list {
		if g.Terminated() {
			return
		}
		g.stmt(s)
	}
}

func (g *generator) stmt(s check.Stmt) {
	defer g.At(s.Pos())()
	g.noteStatement(s)
	switch s := s.(type) {
	case *check.Block:
		g.block(s)
	case *check.Declare:
		if !s.Variable.Outlives {
			g.declare(s.Variable)
		}
		if s.Initial != nil {
			g.initialize(lvalue{typ: s.Variable.Type, address: g.variables[s.Variable]}, s.Initial)
		}
	case *check.Evaluate:
		g.discard(s.Expr)
	case *check.If:
		g.ifChain(s)
	case *check.Loop:
		g.loop(s)
	case *check.Switch:
		g.switchStmt(s)
	case *check.Foreach:
		g.foreach(s)
	case *check.ForeachActive:
		g.foreachActive(s)
	case *check.ForeachUnique:
		g.foreachUnique(s)
	case *check.Unmasked:
		for _, v := range s.Outliving {
			g.declare(v)
		}
		g.unmasked(func() { g.block(s.Body) })
	case *check.Break:
		g.jump(g.breakTo)
	case *check.Continue:
		g.jump(g.continueTo)
	case *check.Return:
		var v value
		if s.Value != nil {
			v = g.expr(s.Value)
		}
		g.emitReturn(v)
	case *check.Label: // only one that no goto names gets here
	case *check.Goto:
		g.gotoStmt(s)
	default:
		panic(fmt.Sprintf("lower: unknown statement %T", s))
	}
}

func (g *generator) declare(v *check.Variable) lvalue {
	if !g.hoisted[v] {
		defer g.At(v.Pos)()
		g.variables[v] = g.Var(g.storageType(v), v.Name)
		g.describeLocal(g.variables[v], v)
		g.NoteVariable(v.Name, g.variables[v])
	}
	return lvalue{typ: v.Type, address: g.variables[v]}
}

// hoist makes the storage for the variables that statements declare, here and now.
func (g *generator) hoist(statements []check.Stmt) {
	for _, s := range statements {
		for _, v := range declaredBy(s) {
			g.hoisted[v] = false
			g.declare(v)
			g.hoisted[v] = true
		}
	}
}

// declaredBy returns the variables that s brings into the scope around it.
func declaredBy(s check.Stmt) []*check.Variable {
	switch s := s.(type) {
	case *check.Declare:
		if !s.Variable.Outlives {
			return []*check.Variable{s.Variable}
		}
	case *check.Unmasked:
		return s.Outliving
	}
	return nil
}

func (g *generator) ifChain(s *check.If) {
	guards := make([]ir.Guard, len(s.Arms))
	for n, arm := range s.Arms {
		guards[n] = ir.Guard{Pos: arm.Pos, Coherent: arm.Coherent, Body: func() { g.block(arm.Body) }}
		guards[n].Condition = func() *ir.Inst {
			return g.evaluateOrDispatch(s, arm.Condition, func() *ir.Inst { return g.isTargetIn(g.labels.within(arm.Body)) })
		}
	}
	g.IfChain(guards, func() {
		if s.Else != nil {
			g.block(s.Else)
		}
	})
}

func (g *generator) loop(s *check.Loop) {
	loop := g.Loop(func(done *ir.Inst) {
		test := func() {
			if s.Condition != nil {
				g.NoteStatement(ir.StatementNote, s.Condition.Pos())
				g.BrUnless(g.evaluateOrDispatch(s, s.Condition, func() *ir.Inst { return g.Ones(g.Type(ir.Bool)) }), done)
			}
		}
		if !s.TestLast {
			test()
		}
		g.breakable(done, func() { g.loopBody(s.Body) })
		if s.Step != nil {
			g.NoteStatement(ir.StatementNote, s.Step.Pos())
			g.discard(s.Step)
		}
		if s.TestLast {
			test()
		}
	})
	decorateUnroll(loop, s.Unroll)
}

func decorateUnroll(loop *ir.Inst, pragma check.Unroll) {
	switch {
	case pragma == 1: // "nounroll" too
		loop.Decorate(ir.NoUnroll)
	case pragma != 0:
		loop.Decorate(ir.Unroll)
	}
}

func (g *generator) switchStmt(s *check.Switch) {
	defer g.NoteScope()()
	hasLabels := !g.labels.within(s).isEmpty()
	if !hasLabels {
		for _, c := range s.Cases {
			g.hoist(c.Body.Statements)
		}
	}
	selector := g.evaluateOrDispatch(s, s.Value, func() *ir.Inst { return g.selectTargetCase(s) })
	clauses := make([]ir.Clause, len(s.Cases))
	for n, c := range s.Cases {
		clauses[n] = ir.Clause{Default: c.Default, FallsThrough: hasLabels || canFallThrough(c.Body)}
		clauses[n].Body = func(done *ir.Inst) { g.breakable(done, func() { g.block(c.Body) }) }
		for _, bits := range c.Values {
			clauses[n].Values = append(clauses[n].Values, g.Const(selector.Type().Element(), bits))
		}
	}
	g.Switch(selector, clauses)
}

// canFallThrough reports false if s visibly ends in a jump.
func canFallThrough(s check.Stmt) bool {
	switch s := s.(type) {
	case *check.Break, *check.Continue, *check.Return:
		return false
	case *check.Block:
		return len(s.Statements) == 0 || canFallThrough(s.Statements[len(s.Statements)-1])
	}
	return true
}
