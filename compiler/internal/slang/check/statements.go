// This file checks statements, but for those that jump.

package check

import (
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// stmt returns nil for a statement that leaves nothing to run.
func (c *checker) stmt(node syntax.Stmt) Stmt {
	pos := node.Pos()
	switch n := node.(type) {
	case *syntax.Block:
		return c.blockStmt(n)
	case *syntax.ExprStmt:
		return c.evaluate(c.checkDiscarded(n.X))
	case *syntax.If:
		return c.ifStmt(n)
	case *syntax.Loop:
		return c.loop(n, "")
	case *syntax.Switch:
		return c.switchStmt(n, "")
	case *syntax.TargetSwitch:
		return c.targetSwitch(n, "")
	case *syntax.CompileTimeFor:
		return c.unrolledLoop(n)
	case *syntax.Labeled:
		return c.labeled(n)
	case *syntax.Break:
		return c.breakStmt(n)
	case *syntax.Continue:
		return c.continueStmt(pos)
	case *syntax.Return:
		return c.returnStmt(n)
	case *syntax.Discard:
		return &Discard{statement{pos}}
	case *syntax.Defer:
		return c.deferStmt(n)
	case *syntax.Throw:
		return c.throwStmt(n)
	case *syntax.DoCatch:
		return c.doCatch(n)
	case *syntax.Case:
		c.errorf(pos, "a case must be directly inside a switch")
	case *syntax.TargetCode:
		return c.targetCode(n)
	}
	return nil
}

// appendStmt checks a statement, whose declarations go in the current scope.
func (c *checker) appendStmt(list []Stmt, node syntax.Stmt) []Stmt {
	n, declares := node.(*syntax.DeclStmt)
	if !declares {
		if s := c.stmt(node); s != nil {
			list = append(list, s)
		}
		return list
	}
	for _, declaration := range n.Decls {
		if s := c.localDeclaration(declaration); s != nil {
			list = append(list, s)
		}
	}
	return list
}

func (c *checker) localDeclaration(node syntax.Decl) Stmt {
	switch n := node.(type) {
	case *syntax.VarDecl:
		return c.localVariable(n)
	case *syntax.Using:
		c.checkAnnotations(n, onNamespace)
		c.scope.usings = append(c.scope.usings, &using{target: n.Target, scope: c.scope})
	default:
		c.localEntity(node)
	}
	return nil
}

// localEntity checks a type or a function that is declared inside a function.
func (c *checker) localEntity(node syntax.Decl) {
	isAllowed := false
	switch n := node.(type) {
	case *syntax.FuncDecl, *syntax.TypeAlias:
		isAllowed = true
	case *syntax.AggregateDecl:
		isAllowed = n.Kind != syntax.CBuffer && n.Kind != syntax.Extension
	}
	if !isAllowed {
		c.errorf(node.Pos(), "%s cannot be declared inside a function", describeDeclaration(node))
		return
	}
	e := c.newEntity(node, c.scope, nil)
	if alias, ok := node.(*syntax.TypeAlias); ok && alias.Generic == nil { // it may mention a local
		e.header, e.inner, e.typ = finished, c.scope, c.typeOf(alias.Type)
	}
	c.declare(e)
	c.checkEntity(e)
}

// describeDeclaration names a declaration for a message that says where it cannot be.
func describeDeclaration(node syntax.Decl) string {
	switch n := node.(type) {
	case *syntax.Using:
		return `"using"`
	case *syntax.ConstraintDecl:
		return "a __constraint"
	case *syntax.AggregateDecl:
		if n.Kind == syntax.Extension {
			return "an extension"
		}
	}
	return strconv.Quote(node.Head().Name)
}

func (c *checker) blockStmt(n *syntax.Block) *Block {
	c.openScope()
	defer c.closeScope()
	b := c.block(n.Pos())
	for _, node := range n.Stmts {
		b.Statements = c.appendStmt(b.Statements, node)
	}
	return b
}

// nested checks the body of another statement, in a scope of its own.
func (c *checker) nested(node syntax.Stmt) *Block {
	if n, ok := node.(*syntax.Block); ok {
		return c.blockStmt(n)
	}
	return c.blockStmt(&syntax.Block{Position: node.Pos(), Stmts: []syntax.Stmt{node}})
}

func (c *checker) ifStmt(n *syntax.If) Stmt {
	s := &If{statement: statement{n.Pos()}, Attributes: c.statementAttributes(n.Attributes, onIf)}
	var before []Stmt
	tested := c.scope.tested
	for _, arm := range n.Arms {
		c.scope.tested = tested
		x := c.expr(arm.Condition)
		if arm.Binding == nil {
			s.Arms = append(s.Arms, Arm{c.condition(x), c.nested(arm.Then)})
			continue
		}
		keep, bound := c.bindingArm(arm, x)
		before, s.Arms = append(before, keep), append(s.Arms, bound)
	}
	c.scope.tested = tested
	if n.Else != nil {
		s.Else = c.nested(n.Else)
	}
	if before == nil {
		return s
	}
	return c.block(n.Pos(), append(before, s)...)
}

// bindingArm checks "if (let name = x)". It also returns the declaration of where x is kept.
func (c *checker) bindingArm(n *syntax.IfArm, x *operand) (Stmt, Arm) {
	pos := n.Binding.Pos()
	if x = c.asValue(x); isLibraryType(x.typ, "Conditional") {
		x = c.call(pos, c.member(pos, x, "get"), nil)
	}
	if x.isValid() && !isOptional(x.typ) {
		x = c.fail(x.pos, "\"if (let ...)\" takes an Optional, not %s", x)
	}
	owner := newVariable(pos, "", x.typ)
	kept := c.lvalueOf(c.variableLValue(pos, owner), "")
	condition := c.sequence(c.load(c.member(pos, kept, "hasValue")), c.store(c.variableLValue(pos, owner), c.load(x)))
	contents := c.load(c.member(pos, kept, "value"))
	v := newVariable(pos, n.Binding.Name, contents.Type())
	c.openScope()
	defer c.closeScope()
	c.declareLocal(v).readOnly = whyConstant(v.Name)
	return &Declare{statement{pos}, owner, nil}, Arm{condition, c.block(pos, &Declare{statement{pos}, v, contents}, c.nested(n.Then))}
}

func (c *checker) loop(n *syntax.Loop, label string) Stmt {
	c.openScope()
	defer c.closeScope()
	var before []Stmt
	if n.Init != nil {
		before = c.appendStmt(nil, n.Init)
	}
	s := &Loop{statement: statement{n.Pos()}, TestsLast: n.TestLast, Attributes: c.statementAttributes(n.Attributes, onLoop), MaxIters: c.loopBound(n)}
	if n.Condition != nil {
		s.Condition = c.condition(c.expr(n.Condition))
	}
	if n.Step != nil {
		s.Step = c.checkDiscarded(n.Step)
	}
	c.inside(s, label, func() { s.Body = c.nested(n.Body) })
	return c.block(n.Pos(), append(before, s)...)
}

// unrolledLoop checks the body of a $for once for each value of its variable.
func (c *checker) unrolledLoop(n *syntax.CompileTimeFor) Stmt {
	start := 0
	if n.Start != nil {
		start, _ = c.knownInt(n.Start)
	}
	end, _ := c.knownInt(n.End)
	b := c.block(n.Pos())
	for i := start; i < end; i++ {
		if c.unrolled++; c.unrolled > maxUnrolled {
			c.errorf(n.Pos(), "the $for loops of a program can have at most %d iterations in total", maxUnrolled)
			break
		}
		c.openScope()
		e := c.declareLocal(newVariable(n.Variable.Pos(), n.Variable.Name, c.u.Int))
		e.constant, e.readOnly = c.u.IntConstant(i), whyConstant(e.name)
		b.Statements = append(b.Statements, c.nested(n.Body))
		c.closeScope()
	}
	return b
}

func (c *checker) switchStmt(n *syntax.Switch, label string) Stmt {
	x := c.asValue(c.expr(n.Value))
	switch {
	case x.typ.Representation() == types.Bool && x.typ.Kind != slang.Enum || isAbstract(x.typ) && c.isInteger(x.typ):
		x = c.cast(x.pos, x, c.u.Int)
	case x.isValid() && !x.typ.Atomic.IsInteger() && x.typ.Kind != slang.Enum:
		x = c.fail(x.pos, "a switch takes an integer or an enum, not %s", x)
	}
	s := &Switch{statement: statement{n.Pos()}, Value: c.load(x), Attributes: c.statementAttributes(n.Attributes, onSwitch)}
	c.openScope()
	defer c.closeScope()
	seen := map[*slang.Term]source.Pos{}
	c.inside(s, label, func() {
		followsLabel := false
		for _, node := range n.Body.Stmts {
			caseNode, isLabel := node.(*syntax.Case)
			if isLabel && !followsLabel || s.Cases == nil {
				s.Cases = append(s.Cases, Case{Body: c.block(node.Pos())})
			}
			current := &s.Cases[len(s.Cases)-1]
			if followsLabel = isLabel; isLabel {
				c.addLabel(current, caseNode, x.typ, seen)
			} else {
				current.Body.Statements = c.appendStmt(current.Body.Statements, node)
			}
		}
	})
	return s
}

// addLabel adds a label to a case. Those seen so far are by value, with nil for the default.
func (c *checker) addLabel(current *Case, n *syntax.Case, t *slang.Type, seen map[*slang.Term]source.Pos) {
	var term *slang.Term
	if n.Value != nil {
		x := c.expr(n.Value)
		if x.isValue() && isCountable(x.typ) && (x.typ.Kind == slang.Enum) != (t.Kind == slang.Enum) {
			x = c.cast(x.pos, x, t)
		}
		if term = c.constantOf(x, t); term == c.u.Invalid {
			return
		}
		current.Values = append(current.Values, term)
	}
	current.IsDefault = current.IsDefault || term == nil
	if earlier, ok := seen[term]; ok {
		if term == nil {
			c.errorf(n.Pos(), "this switch already has a default label")
		} else {
			c.errorf(n.Pos(), "this switch already has the label %s", term)
		}
		c.notef(earlier, "the earlier one is here")
	}
	seen[term] = n.Pos()
}
