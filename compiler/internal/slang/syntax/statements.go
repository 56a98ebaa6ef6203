// This file reads statements.

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// block = "{" { statement } "}"
func (p *parser) block() *Block {
	b := &Block{At: p.here()}
	defer p.scope()()
	p.Expect("{")
	p.UpTo("}", func() {
		s := p.statement()
		if _, declares := s.(*DeclStmt); declares || p.Keeps() {
			b.Stmts = append(b.Stmts, s)
		}
	})
	b.End = p.Token.Pos
	p.Expect("}")
	return b
}

// statement = { attributes } ( block | ";" | if | loop | do | switch | case | jump | "defer" statement
// | name ":" statement | simple-statement )
func (p *parser) statement() Stmt {
	p.Enter()
	defer p.Leave()
	var attributes []*Attribute
	for p.Is("[") {
		attributes = append(attributes, p.attributes()...)
	}
	s := p.attributedStatement(attributes)
	switch s.(type) {
	case *If, *Loop, *Switch, *DeclStmt:
	default:
		for _, a := range attributes {
			p.Diags.Warnf(a.Pos(), "%s has no effect on this statement", a)
		}
	}
	return s
}

// attributedStatement reads the statement that follows attributes, and attaches them if it can have any.
func (p *parser) attributedStatement(attributes []*Attribute) Stmt {
	at := p.here()
	switch p.Token.Text {
	case "{":
		return p.block()
	case ";":
		return &Block{At: at, End: p.Next().Pos}
	case "if":
		return p.ifChain(attributes)
	case "for", "while":
		return p.loop(attributes)
	case "do":
		return p.do(attributes)
	case "$for":
		return p.compileTimeFor()
	case "switch":
		p.Next()
		return &Switch{At: at, Attributes: attributes, Value: p.parenthesized(), Body: p.block()}
	case "__intrinsic_asm", "__requirePrelude", "__requireTargetExtension", "__requireGLSLExtension":
		return p.targetCode()
	case "__target_switch", "__stage_switch":
		return p.targetSwitch()
	case "case", "default":
		return p.caseLabel()
	case "break", "continue", "discard", "return", "throw":
		defer p.Semicolon()
		return p.jump()
	case "defer":
		p.Next()
		return &Defer{At: at, Body: p.statement()}
	}
	if isName(p.Token) && p.Peek(1).Text == ":" {
		label := p.Next().Text
		p.Next()
		return &Labeled{At: at, Label: label, Body: p.statement()}
	}
	return p.simpleStatement(attributes)
}

// simple-statement = declaration | expression ";"
func (p *parser) simpleStatement(attributes []*Attribute) Stmt {
	at := p.here()
	if !p.startsDeclaration() {
		defer p.Semicolon()
		return &ExprStmt{At: at, X: p.expression()}
	}
	h := p.header()
	h.Attributes = append(attributes, h.Attributes...)
	return &DeclStmt{At: at, Decls: p.kept(p.declaration(h))}
}

func (p *parser) startsDeclaration() bool {
	switch {
	case p.Failed:
		return false
	case p.Is("no_diff"):
		end := p.pastType(p.Index + 1)
		return end != none && isName(p.tokenAt(end)) || p.isModifierAt(p.Index+1)
	case p.isWordOperator():
		return false
	}
	return p.keyword() != "" || p.Is("__generic") || p.Is("functype") || p.isModifierAt(p.Index) || p.startsVariable()
}

// parenthesized = "(" expression ")"
func (p *parser) parenthesized() Expr {
	p.Expect("(")
	defer p.Expect(")")
	return p.expression()
}

// if = arm { "else" arm } [ "else" statement ]
// arm = "if" "(" [ "let" name "=" ] expression ")" statement
func (p *parser) ifChain(attributes []*Attribute) Stmt {
	s := &If{At: p.here(), Attributes: attributes}
	for p.Is("if") {
		arm := &IfArm{At: At{p.Next().Pos}}
		p.Expect("(")
		if p.keyword() == "let" {
			p.Next()
			arm.Binding = p.nameExpr()
			p.Expect("=")
		}
		arm.Condition = p.expression()
		p.Expect(")")
		arm.Then = p.statement()
		s.Arms = append(s.Arms, arm)
		if !p.Accept("else") {
			return s
		}
	}
	s.Else = p.statement()
	return s
}

// loop = ( "while" parenthesized | "for" "(" ( ";" | simple-statement ) [ expression ] ";" [ expression ] ")" ) statement
func (p *parser) loop(attributes []*Attribute) Stmt {
	s := &Loop{At: p.here(), Attributes: attributes}
	if p.Next().Text == "while" {
		s.Condition, s.Body = p.parenthesized(), p.statement()
		return s
	}
	p.Expect("(")
	if !p.Accept(";") {
		s.Init = p.simpleStatement(nil)
	}
	if !p.Is(";") {
		s.Condition = p.expression()
	}
	p.Expect(";")
	if !p.Is(")") {
		s.Step = p.expression()
	}
	p.Expect(")")
	s.Body = p.statement()
	return s
}

// do = "do" statement ( "while" parenthesized ";" | catch { catch } )
// catch = "catch" [ "(" parameter ")" ] statement
func (p *parser) do(attributes []*Attribute) Stmt {
	at := At{p.Next().Pos}
	body := p.statement()
	if !p.Is("catch") {
		p.Expect("while")
		defer p.Semicolon()
		return &Loop{At: at, Attributes: attributes, Body: body, Condition: p.parenthesized(), TestLast: true}
	}
	s := &DoCatch{At: at, Body: body}
	for p.Is("catch") {
		c := &Catch{At: At{p.Next().Pos}}
		if p.Accept("(") {
			c.Param = p.parameter()
			p.Expect(")")
		}
		c.Body = p.statement()
		s.Catches = append(s.Catches, c)
	}
	return s
}

// compile-time-for = "$for" "(" name "in" "Range" "(" [ expression "," ] expression ")" ")" statement
func (p *parser) compileTimeFor() Stmt {
	s := &CompileTimeFor{At: At{p.Next().Pos}}
	p.Expect("(")
	s.Variable = p.nameExpr()
	p.Expect("in")
	p.Expect("Range")
	p.Expect("(")
	if s.End = p.assignment(); p.Accept(",") {
		s.Start = s.End
		s.End = p.assignment()
	}
	p.Expect(")")
	p.Expect(")")
	s.Body = p.statement()
	return s
}

// case = ( "case" expression | "default" ) ":"
func (p *parser) caseLabel() Stmt {
	s := &Case{At: p.here()}
	if p.Next().Text == "case" {
		s.Value = p.conditional()
	}
	p.Expect(":")
	return s
}

// jump = "break" [ name ] | "continue" | "discard" | "return" [ expression ] | "throw" expression
func (p *parser) jump() Stmt {
	at := p.here()
	switch keyword := p.Next().Text; {
	case keyword == "break" && p.Token.Kind == preprocess.Identifier:
		return &Break{At: at, Label: p.name()}
	case keyword == "break":
		return &Break{At: at}
	case keyword == "continue":
		return &Continue{at}
	case keyword == "discard":
		return &Discard{at}
	case keyword == "throw":
		return &Throw{At: at, Value: p.expression()}
	case p.Is(";"):
		return &Return{At: at}
	}
	return &Return{At: at, Value: p.expression()}
}

// target-switch = ( "__target_switch" | "__stage_switch" ) "{" { case { case } { statement } } "}"
func (p *parser) targetSwitch() Stmt {
	s := &TargetSwitch{At: p.here(), IsByStage: p.Next().Text == "__stage_switch"}
	var arm *TargetCase
	for _, stmt := range p.block().Stmts {
		label, isLabel := stmt.(*Case)
		switch {
		case isLabel:
			if arm == nil || len(arm.Stmts) > 0 {
				arm = &TargetCase{At: label.At}
				s.Cases = append(s.Cases, arm)
			}
			if name, isName := label.Value.(*Name); isName {
				arm.Labels = append(arm.Labels, name)
			} else if label.Value == nil {
				arm.Labels = append(arm.Labels, &Name{At: label.At})
			} else {
				p.Diags.Errorf(label.Value.Pos(), "the label of a __target_switch must be the name of a target, such as spirv")
			}
		case arm == nil:
			p.Diags.Errorf(stmt.Pos(), "a statement in a __target_switch must follow \"case\" or \"default\"")
		default:
			arm.Stmts = append(arm.Stmts, stmt)
		}
	}
	return s
}

// FindCase returns the case that has label, or nil. The label of the default case is "".
func (s *TargetSwitch) FindCase(label string) *TargetCase {
	for _, arm := range s.Cases {
		if slices.ContainsFunc(arm.Labels, func(name *Name) bool { return name.Name == label }) {
			return arm
		}
	}
	return nil
}
