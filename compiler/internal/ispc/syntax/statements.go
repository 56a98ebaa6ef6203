// This file parses statements.

package syntax

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// block = "{" { label | statement } "}"
func (p *parser) block() *Block {
	block := &Block{at: p.here()}
	p.Expect("{")
	p.openScope()
	defer p.closeScope()
	p.UpTo("}", func() {
		s := p.label()
		if s == nil {
			s = p.statement()
		}
		if _, declares := s.(*Declaration); s != nil && (declares || p.Keeps()) {
			block.Statements = append(block.Statements, s)
		}
	})
	block.End = p.Token.Pos
	p.Expect("}")
	return block
}

// body = { label } statement
//
// The statement that another controls is a scope of its own, even without braces.
func (p *parser) body() *Block {
	if p.Is("{") {
		return p.block()
	}
	block := &Block{at: p.here()}
	p.openScope()
	defer p.closeScope()
	for label := p.label(); label != nil; label = p.label() {
		block.Statements = append(block.Statements, label)
	}
	if s := p.statement(); s != nil {
		block.Statements = append(block.Statements, s)
	}
	return block
}

// label = ( name | "case" conditional | "default" ) ":"
func (p *parser) label() Stmt {
	var label Stmt
	switch here := p.here(); {
	case p.Accept("case"):
		label = &Case{at: here, Value: p.conditional()}
	case p.Accept("default"):
		label = &Case{at: here}
	case p.Peek(1).Text == ":" && isName(p.Token):
		label = &Label{at: here, Name: p.name()}
	default:
		return nil
	}
	p.Expect(":")
	return label
}

// statement = block | "unmasked" block | if | loop | foreach | switch | jump | pragma | simple
//
// It returns nil for an empty statement.
func (p *parser) statement() Stmt {
	p.Enter()
	defer p.Leave()
	if p.Token.Kind == preprocess.Pragma {
		return p.unrolledLoop()
	}
	switch here := p.here(); p.Token.Text {
	case "{":
		return p.block()
	case "unmasked":
		if p.Peek(1).Text == "{" {
			p.Next()
			return &UnmaskedBlock{at: here, Body: p.block()}
		}
	case "if", "cif":
		return p.ifChain()
	case "for", "cfor", "while", "cwhile", "do", "cdo":
		return p.loop()
	case "foreach", "foreach_tiled", "foreach_active", "foreach_unique":
		return p.foreach()
	case "switch":
		p.Next()
		return &Switch{at: here, Value: p.parenthesized(), Body: p.body()}
	case "break", "continue", "return", "goto":
		return p.jump()
	}
	return p.simpleStatement()
}

// simple = declaration | [ expression ] ";"
func (p *parser) simpleStatement() Stmt {
	switch here := p.here(); {
	case p.Accept(";"):
	case p.startsType(0), p.startsUnknownType():
		if d := p.declaration(nil); d != nil {
			return d
		}
	default:
		s := &ExprStmt{at: here, Expr: p.expression()}
		p.Semicolon()
		return s
	}
	return nil
}

func (p *parser) parenthesized() Expr {
	p.Expect("(")
	e := p.expression()
	p.Expect(")")
	return e
}

// if = arm { "else" arm } [ "else" body ]
// arm = ( "if" | "cif" ) "(" expression ")" body
func (p *parser) ifChain() Stmt {
	s := &If{at: p.here()}
	for {
		keyword := p.Next()
		s.Arms = append(s.Arms, Arm{Pos: keyword.Pos, Coherent: keyword.Text == "cif", Condition: p.parenthesized(), Body: p.body()})
		if !p.Accept("else") {
			return s
		}
		if !p.Is("if") && !p.Is("cif") {
			s.Else = p.body()
			return s
		}
	}
}

// loop = "for" "(" simple [ expression ] ";" [ expression ] ")" body
// or "while" "(" expression ")" body, or "do" body "while" "(" expression ")" ";".
//
// A "c" before the first keyword is a hint that the lanes agree, which changes nothing here.
func (p *parser) loop() Stmt {
	s := &Loop{at: p.here()}
	keyword := strings.TrimPrefix(p.Next().Text, "c")
	p.openScope()
	defer p.closeScope()
	switch keyword {
	case "for":
		p.Expect("(")
		s.Init = p.simpleStatement()
		s.Condition = p.expressionUpTo(";")
		s.Step = p.expressionUpTo(")")
		s.Body = p.body()
	case "while":
		s.Condition = p.parenthesized()
		s.Body = p.body()
	default:
		s.TestLast = true
		s.Body = p.body()
		p.Expect("while")
		s.Condition = p.parenthesized()
		p.Semicolon()
	}
	return s
}

// expressionUpTo reads an optional expression and the token that ends it.
func (p *parser) expressionUpTo(end string) Expr {
	var e Expr
	if !p.Is(end) {
		e = p.expression()
	}
	p.Expect(end)
	return e
}

// foreach = ( "foreach" | "foreach_tiled" ) "(" range { "," range } ")" body
// or "foreach_unique" "(" name "in" expression ")" body, or "foreach_active" "(" name ")" body.
// range = name "=" assignment "..." assignment
func (p *parser) foreach() Stmt {
	s := &Foreach{at: p.here()}
	s.Keyword = p.Next().Text
	p.openScope()
	defer p.closeScope()
	p.Expect("(")
	for more := true; more; {
		r := Range{Pos: p.Token.Pos}
		r.Name = p.name()
		switch more = false; s.Keyword {
		case "foreach_unique":
			p.Expect("in")
			r.Start = p.expression()
		case "foreach", "foreach_tiled":
			p.Expect("=")
			r.Start = p.assignment()
			p.Expect("...")
			r.End = p.assignment()
			more = p.Accept(",")
		}
		p.declare(r.Name, ordinaryName)
		s.Ranges = append(s.Ranges, r)
	}
	p.Expect(")")
	s.Body = p.body()
	return s
}

// jump = ( "break" | "continue" | "goto" name | "return" [ expression ] ) ";"
func (p *parser) jump() Stmt {
	var s Stmt
	switch here := p.here(); p.Next().Text {
	case "break":
		s = &Break{here}
	case "continue":
		s = &Continue{here}
	case "goto":
		s = &Goto{at: here, Label: p.name()}
	default:
		result := &Return{at: here}
		if !p.Is(";") {
			result.Value = p.expression()
		}
		s = result
	}
	p.Semicolon()
	return s
}
