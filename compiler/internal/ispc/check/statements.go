// This file checks blocks, conditions and loops.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) block(b *syntax.Block) *Block {
	c.openScope()
	defer c.closeScope()
	block := &Block{statement: statement{b.Pos()}}
	for _, s := range b.Statements {
		c.addStatement(block, s)
	}
	return block
}

// addStatement checks s and adds what comes of it, if anything, to block.
func (c *checker) addStatement(block *Block, s syntax.Stmt) {
	if d, ok := s.(*syntax.Declaration); ok {
		block.Statements = append(block.Statements, c.declaration(d)...)
	} else if checked := c.statement(s); checked != nil {
		block.Statements = append(block.Statements, checked)
	}
}

func (c *checker) statement(s syntax.Stmt) Stmt {
	switch s := s.(type) {
	case *syntax.Block:
		return c.block(s)
	case *syntax.ExprStmt:
		return &Evaluate{statement{s.Pos()}, c.discard(c.operand(s.Expr))}
	case *syntax.If:
		return c.ifChain(s)
	case *syntax.Loop:
		return c.loop(s)
	case *syntax.Foreach:
		return c.foreach(s)
	case *syntax.Switch:
		return c.switchStatement(s)
	case *syntax.UnmaskedBlock:
		return c.unmaskedBlock(s)
	case *syntax.Case:
		c.strayCase(s)
	case *syntax.Break:
		c.jumpOut(s.Pos(), "break")
		return &Break{statement{s.Pos()}}
	case *syntax.Continue:
		c.jumpOut(s.Pos(), "continue")
		return &Continue{statement{s.Pos()}}
	case *syntax.Return:
		return c.returnStatement(s)
	case *syntax.Label:
		return c.label(s)
	case *syntax.Goto:
		return c.gotoStatement(s)
	}
	return nil
}

// unmaskedBlock leaves the block's locals visible after it. ispc gives it no scope of its own, and
// programs rely on that.
func (c *checker) unmaskedBlock(s *syntax.UnmaskedBlock) Stmt {
	checked := &Unmasked{statement: statement{s.Pos()}, Body: c.block(s.Body)}
	for _, inner := range checked.Body.Statements {
		if d, ok := inner.(*Declare); ok {
			if old := c.scope.symbols[d.Variable.Name]; old == nil || old.unmaskedIn != nil {
				c.scope.set(d.Variable.Name, &symbol{pos: d.Variable.Pos, variable: d.Variable, unmaskedIn: checked})
			}
		}
	}
	return checked
}

func (c *checker) ifChain(s *syntax.If) Stmt {
	checked := &If{statement: statement{s.Pos()}}
	varying := false // once one test is varying, so is the way to every later arm
	for _, arm := range s.Arms {
		condition := c.condition(arm.Condition)
		varying = varying || condition.Type().IsVarying()
		checked.Arms = append(checked.Arms, Arm{arm.Pos, condition, c.controlled(inIf, varying, arm.Body), arm.Coherent})
	}
	if s.Else != nil {
		checked.Else = c.controlled(inIf, varying, s.Else)
	}
	return checked
}

func (c *checker) loop(s *syntax.Loop) Stmt {
	c.openScope()
	defer c.closeScope()
	outer := &Block{statement: statement{s.Pos()}}
	if s.Init != nil {
		c.addStatement(outer, s.Init)
	}
	loop := &Loop{statement: outer.statement, TestLast: s.TestLast, Unroll: Unroll(s.Unroll)}
	if s.Condition != nil {
		loop.Condition = c.condition(s.Condition)
	}
	if s.Step != nil {
		loop.Step = c.discard(c.operand(s.Step))
	}
	loop.Body = c.controlled(inLoop, loop.Condition != nil && loop.Condition.Type().IsVarying(), s.Body)
	if len(outer.Statements) == 0 {
		return loop
	}
	outer.Statements = append(outer.Statements, loop)
	return outer
}

func (c *checker) foreach(s *syntax.Foreach) Stmt {
	c.openScope()
	defer c.closeScope()
	at, first := statement{s.Pos()}, s.Ranges[0]
	if s.Unroll != 0 && first.End == nil {
		c.warnf(s.Pos(), "ignoring the unroll pragma, which does not apply to %q", s.Keyword)
	}
	switch s.Keyword {
	case "foreach_active":
		lane := c.declareLocal(first.Name, first.Pos, uniform(types.Int64).AsConst())
		return &ForeachActive{at, lane, c.controlled(inLaneLoop, true, s.Body)}
	case "foreach_unique":
		values := c.uniqueValues(first.Start)
		v := c.declareLocal(first.Name, first.Pos, values.Type().AsUniform().AsConst())
		return &ForeachUnique{at, v, values, c.controlled(inLaneLoop, true, s.Body)}
	}
	if c.body.region.innermost(inForeach) != nil {
		c.errorf(s.Pos(), "%q cannot be nested in another foreach; give one foreach several ranges", s.Keyword)
	}
	checked := &Foreach{statement: at, Tiled: s.Keyword == "foreach_tiled", Unroll: Unroll(s.Unroll)}
	for _, r := range s.Ranges {
		checked.Dimensions = append(checked.Dimensions, Dimension{
			Start: c.convert(c.value(r.Start), uniform(types.Int32), "the start of a range"),
			End:   c.convert(c.value(r.End), uniform(types.Int32), "the end of a range"),
		})
	}
	for i, r := range s.Ranges {
		checked.Dimensions[i].Index = c.declareLocal(r.Name, r.Pos, types.Basic(types.Int32, types.Varying).AsConst())
	}
	if len(s.Ranges) > parse.MaxNesting {
		c.errorf(s.Pos(), "a foreach has at most %d ranges", parse.MaxNesting)
	}
	checked.Body = c.controlled(inForeach, true, s.Body)
	return checked
}

func (c *checker) uniqueValues(e syntax.Expr) Expr {
	values := c.value(e)
	t := values.Type()
	if t.Kind.IsScalar() && !t.IsSlice() {
		return coerce(values, t.AsVarying())
	}
	if !isInvalid(t) {
		c.errorf(e.Pos(), "foreach_unique takes a number, a bool, an enum or a plain pointer, not %q", t)
	}
	return bad(e.Pos())
}

func (c *checker) switchStatement(s *syntax.Switch) Stmt {
	v := c.value(s.Value)
	kind := v.Type().Kind
	if !kind.IsInteger() || kind.Bits() < 32 || kind == types.Enum {
		kind = types.Int32
	}
	checked := &Switch{statement: statement{s.Pos()}}
	checked.Value = c.convert(v, types.Basic(kind, v.Type().Variability), "the value of a switch")
	c.openScope()
	defer c.closeScope()
	c.enter(inSwitch, v.Type().IsVarying())
	defer c.leave()
	c.addCases(checked, s.Body, kind, map[string]source.Pos{})
	return checked
}

// addCases adds the statements of a switch's body, or of a block in it that has labels of its own.
func (c *checker) addCases(checked *Switch, body *syntax.Block, kind types.Kind, seen map[string]source.Pos) {
	for _, inner := range body.Statements {
		if block, ok := inner.(*syntax.Block); ok && hasCaseLabel(block) {
			c.openScope()
			c.addCases(checked, block, kind, seen)
			c.closeScope()
			continue
		}
		label, isLabel := inner.(*syntax.Case)
		// A label joins the labels just before it, and otherwise starts a case.
		if n := len(checked.Cases); n == 0 || isLabel && len(checked.Cases[n-1].Body.Statements) > 0 {
			checked.Cases = append(checked.Cases, Case{Pos: inner.Pos(), Body: &Block{statement: statement{inner.Pos()}}})
		}
		if last := &checked.Cases[len(checked.Cases)-1]; isLabel {
			c.caseLabel(last, label, kind, seen)
		} else {
			c.addStatement(last.Body, inner)
		}
	}
}

func hasCaseLabel(s syntax.Stmt) bool {
	if block, ok := s.(*syntax.Block); ok {
		return slices.ContainsFunc(block.Statements, hasCaseLabel)
	}
	_, isLabel := s.(*syntax.Case)
	return isLabel
}

func (c *checker) caseLabel(into *Case, label *syntax.Case, kind types.Kind, seen map[string]source.Pos) {
	name := "default"
	if label.Value == nil {
		into.Default = true
	} else if k, ok := c.integerConstant(label.Value, "a case"); ok {
		k = convertConst(k, uniform(kind))
		into.Values, name = append(into.Values, k.Bits[0]), "case "+k.format()
	} else {
		return
	}
	if earlier, ok := seen[name]; ok {
		c.errorf(label.Pos(), "this switch already has %q", name)
		c.notef(earlier, "the earlier occurrence is here")
	}
	seen[name] = label.Pos()
}

func (c *checker) strayCase(s *syntax.Case) {
	if c.body.region.innermost(inSwitch) == nil {
		c.errorf(s.Pos(), `"case" and "default" belong in a switch`)
	} else {
		c.errorf(s.Pos(), "a case inside a loop or a conditional of its switch is not supported")
	}
}

func (c *checker) returnStatement(s *syntax.Return) Stmt {
	f, checked := c.body.function, &Return{statement: statement{s.Pos()}}
	result := f.signature().Result
	if c.body.region.innermost(inForeach|inLaneLoop) != nil {
		c.errorf(s.Pos(), `"return" cannot leave a foreach`)
	}
	switch {
	case s.Value == nil && result.Kind > types.Void:
		c.errorf(s.Pos(), "%q must return %q", f.Name, result)
	case s.Value == nil:
	case result.Kind != types.Void:
		checked.Value = c.initialValue(result, c.operand(s.Value), "the value returned")
	default:
		v := c.value(s.Value)
		if v.Type().Kind > types.Void {
			c.errorf(s.Value.Pos(), "%q returns void, not %q", f.Name, v.Type())
		}
		return &Block{statement: checked.statement, Statements: []Stmt{&Evaluate{checked.statement, v}, checked}}
	}
	return checked
}
