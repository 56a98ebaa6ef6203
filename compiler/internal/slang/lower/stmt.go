package lower

// This file lowers statements, apart from those that jump.

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/types/slang"
)

func (g *generator) block(b *check.Block) {
	if b == nil {
		return
	}
	defer g.NoteScope()()
	defer g.noteBlock(b)()
	depth := len(g.deferred)
	g.nested(func() {
		for _, s := range b.Statements {
			if g.forgetMutableWitnesses(); !g.Terminated() {
				g.stmt(s)
			}
		}
		if !g.Terminated() {
			g.runDeferred(depth)
			g.NoteStatement(ir.EndNote, b.End)
		}
	})
	g.deferred = g.deferred[:depth]
}

func (g *generator) stmt(s check.Stmt) {
	defer g.At(s.Pos())()
	g.noteStatement(s)
	switch s := s.(type) {
	case *check.Block:
		g.block(s)
	case *check.Declare:
		if s.Value == nil {
			g.declareLocal(s.Variable)
		} else {
			g.define(s.Variable, g.expr(s.Value))
		}
	case *check.Evaluate:
		g.expr(s.Value)
	case *check.If:
		g.ifChain(s)
	case *check.Loop:
		g.loop(s)
	case *check.Switch:
		g.switchStmt(s)
	case *check.Break:
		g.jump(jumpKey{s.Target, false})
	case *check.Continue:
		g.jump(jumpKey{s.Target, true})
	case *check.Return:
		g.returnStmt(s)
	case *check.Discard:
		g.EmitIntrinsic(intrinsic.Discard, g.Type(ir.Void))
	case *check.Diagnostic:
		g.diagnostic(s)
	case *check.Defer:
		g.deferred = append(g.deferred, s.Body)
	case *check.Throw:
		g.throw(g.expr(s.Value), s.Handler)
	case *check.Catch:
		g.catch(s)
	default:
		panic(fmt.Sprintf("lower: unknown statement %T", s))
	}
}

// diagnostic leaves an error to the passes, which know the target and drop what is not reached.
func (g *generator) diagnostic(s *check.Diagnostic) {
	switch {
	case len(g.program.EntryPoints) == 0:
	case s.IsWarning:
		g.diags.Warnf(s.Pos(), "%s", s.Message)
	default:
		g.EmitIntrinsic(intrinsic.Unsupported, g.Type(ir.Void), g.StringConst(s.Message))
	}
}

func (g *generator) define(v *check.Variable, value *ir.Inst) { g.Store(g.declareLocal(v), value) }

func (g *generator) ifChain(s *check.If) {
	guards := make([]ir.Guard, len(s.Arms))
	for n, arm := range s.Arms {
		guards[n] = ir.Guard{
			Pos:       arm.Condition.Pos(),
			Condition: func() *ir.Inst { return g.expr(arm.Condition) },
			Body:      func() { g.block(arm.Body) },
		}
	}
	guards[0].Hint = getBranchHint(s.Attributes)
	g.nested(func() { g.IfChain(guards, func() { g.block(s.Else) }) })
}

// getBranchHint returns the value of the ir.BranchHint that an if or a switch asks for, or "".
func getBranchHint(attributes []check.Attribute) string {
	if len(attributes) == 0 {
		return ""
	}
	return attributes[0].Name
}

var loopDecorations = map[string]ir.Decoration{
	"unroll": {Kind: ir.Unroll}, "ForceUnroll": {Kind: ir.Unroll}, "loop": {Kind: ir.NoUnroll},
	"fastopt": {Kind: ir.LoopHint, Value: "fastopt"}, "allow_uav_condition": {Kind: ir.LoopHint, Value: "allow_uav_condition"},
}

func (g *generator) loop(s *check.Loop) {
	g.nested(func() {
		g.boundLoop(s)
		loop := g.Loop(func(done *ir.Inst) { g.emitIteration(s, done) })
		for _, attribute := range s.Attributes {
			if decoration, known := loopDecorations[attribute.Name]; known {
				loop.DecorateWith(decoration.Kind, decoration.Value)
			}
		}
	})
}

// emitIteration emits the condition, body and step of a loop.
func (g *generator) emitIteration(s *check.Loop, done *ir.Inst) {
	g.forgetMutableWitnesses()
	if s.Condition != nil && !s.TestsLast {
		g.NoteStatement(ir.StatementNote, s.Condition.Pos())
		g.BrUnless(g.expr(s.Condition), done)
	}
	g.setTarget(jumpKey{s, false}, done)
	g.Region(ir.Region, "continue", func(end *ir.Inst) {
		g.setTarget(jumpKey{s, true}, end)
		g.block(s.Body)
	})
	if s.Step != nil {
		g.NoteStatement(ir.StatementNote, s.Step.Pos())
		g.expr(s.Step)
	}
	if s.Condition != nil && s.TestsLast {
		g.NoteStatement(ir.StatementNote, s.Condition.Pos())
		g.BrUnless(g.expr(s.Condition), done)
	}
}

func (g *generator) switchStmt(s *check.Switch) {
	defer g.NoteScope()()
	selector, label := g.expr(s.Value), g.term
	if selector.Type().IsBool() {
		selector, label = g.math(g.Type(ir.I32), ir.Convert, selector), g.count
	}
	clauses := make([]ir.Clause, len(s.Cases))
	for n, c := range s.Cases {
		g.hoist(c.Body)
		clauses[n] = ir.Clause{Default: c.IsDefault, FallsThrough: canFallThrough(c.Body)}
		for _, value := range c.Values {
			clauses[n].Values = append(clauses[n].Values, label(value))
		}
		clauses[n].Body = func(done *ir.Inst) {
			g.setTarget(jumpKey{s, false}, done)
			g.block(c.Body)
		}
	}
	if branch, hint := g.Switch(selector, clauses), getBranchHint(s.Attributes); hint != "" {
		branch.DecorateWith(ir.BranchHint, hint)
	}
}

// hoist makes the storage for the variables that a block declares, here and now. One whose type
// comes from an interface-typed value has to wait for that value.
func (g *generator) hoist(b *check.Block) {
	isOpened := func(t *slang.Term) bool { return t.Kind == slang.Opened }
	for _, s := range b.Statements {
		if d, ok := s.(*check.Declare); ok && !d.Variable.Type.Mentions(isOpened) {
			g.hoisted[d.Variable] = false
			g.declareLocal(d.Variable)
			g.hoisted[d.Variable] = true
		}
	}
}

// canFallThrough reports false if s syntactically ends in a jump.
func canFallThrough(s check.Stmt) bool {
	switch s := s.(type) {
	case *check.Break, *check.Continue, *check.Return, *check.Throw:
		return false
	case *check.Block:
		return len(s.Statements) == 0 || canFallThrough(s.Statements[len(s.Statements)-1])
	}
	return true
}
