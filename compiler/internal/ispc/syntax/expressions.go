// This file parses expressions.

package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/types"
)

// expression = assignment { "," assignment }
func (p *parser) expression() Expr {
	first := p.assignment()
	if !p.Is(",") {
		return first
	}
	comma := &Comma{at: p.here(), Operands: []Expr{first}}
	for p.Accept(",") {
		comma.Operands = append(comma.Operands, p.assignment())
	}
	return comma
}

// assignment = conditional [ assignment-operator assignment ]
func (p *parser) assignment() Expr {
	left := p.conditional()
	if !preprocess.IsAssignment(p.Token.Text) {
		return left
	}
	p.Enter()
	defer p.Leave()
	op := p.Next()
	return &Assign{at: at{op.Pos}, Op: op.Text, Left: left, Right: p.assignment()}
}

// conditional = binary [ "?" expression ":" assignment ]
func (p *parser) conditional() Expr {
	condition := p.binary(1)
	if !p.Is("?") {
		return condition
	}
	p.Enter()
	defer p.Leave()
	e := &Conditional{at: at{p.Next().Pos}, Condition: condition}
	e.Then = p.expression()
	p.Expect(":")
	e.Else = p.assignment()
	return e
}

// binary = unary { binary-operator unary }
//
// It takes operators that bind at least as tightly as lowest. A long sum is a loop, not a recursion.
func (p *parser) binary(lowest int) Expr {
	left := p.unary()
	for preprocess.Precedence(p.Token.Text) >= lowest {
		op := p.Next()
		p.Enter()
		left = &Binary{at: at{op.Pos}, Op: op.Text, Left: left, Right: p.binary(preprocess.Precedence(op.Text) + 1)}
		p.Leave()
	}
	return left
}

// unary = prefix-operator unary | "(" type-name ")" unary | sizeof | new | delete | postfix
// sizeof = "sizeof" ( "(" type-name ")" | unary )
// delete = "delete" [ "[" "]" ] unary
func (p *parser) unary() Expr {
	p.Enter()
	defer p.Leave()
	here := p.here()
	if preprocess.IsPrefixOperator(p.Token.Text) {
		return &Unary{at: here, Op: p.Next().Text, Operand: p.unary()}
	}
	switch p.Token.Text {
	case "(":
		if p.startsType(1) {
			return &Cast{at: here, Type: p.parenthesizedType(), Operand: p.unary()}
		}
	case "sizeof":
		if p.Next(); p.Is("(") && p.startsType(1) {
			return &Sizeof{at: here, Type: p.parenthesizedType()}
		}
		return &Sizeof{at: here, Operand: p.unary()}
	case "uniform", "varying", "new":
		if !p.startsType(0) {
			return p.allocation()
		}
	case "delete":
		if p.Next(); p.Accept("[") {
			p.Expect("]")
		}
		return &Delete{at: here, Pointer: p.unary()}
	}
	return p.postfix(p.primary())
}

func (p *parser) parenthesizedType() *TypeName {
	p.Next()
	t := p.typeName()
	p.Expect(")")
	return t
}

// new = [ "uniform" | "varying" ] "new" specifiers pointers [ "[" expression "]" | "(" arguments ]
func (p *parser) allocation() Expr {
	e := &New{at: p.here(), Uniform: p.Is("uniform")}
	if !p.Is("new") {
		p.Next()
	}
	p.Next()
	e.Type = &TypeName{Specifiers: p.specifiers(), Declarator: &Declarator{Pos: e.pos, Derivations: p.pointers()}}
	switch here := p.here(); {
	case p.Accept("["):
		e.Count = p.expression()
		p.Expect("]")
	case p.Accept("("):
		e.Initializer = &List{at: here, Elements: p.listUpToParenthesis(p.initializer)}
	}
	return e
}

// postfix = primary { "[" expression "]" | "(" arguments | ( "." | "->" ) name | "++" | "--" }
func (p *parser) postfix(e Expr) Expr {
	for depth := p.Depth; ; p.Enter() {
		switch here, op := p.here(), p.Token.Text; op {
		case "[":
			p.Next()
			e = &Index{at: here, Base: e, Index: p.expression()}
			p.Expect("]")
		case "(":
			e = p.call(e)
		case ".", "->":
			p.Next()
			member := &Member{at: p.here(), Base: e, Arrow: op == "->"}
			member.Name = p.name()
			e = member
		case "++", "--":
			p.Next()
			e = &Unary{at: here, Op: op, Operand: e, Postfix: true}
		default:
			p.Depth = depth
			return e
		}
	}
}

func (p *parser) call(callee Expr) *Call {
	p.Expect("(")
	start := p.Index
	call := &Call{at: at{callee.Pos()}, Callee: callee, Arguments: p.arguments()}
	call.Tokens = p.Tokens[start:max(start, p.Index-1)]
	return call
}

// arguments = [ assignment { "," assignment } ] ")"
func (p *parser) arguments() []Expr { return p.listUpToParenthesis(p.assignment) }

func (p *parser) listUpToParenthesis(item func() Expr) []Expr {
	var list []Expr
	for more := !p.Is(")"); more; more = p.Accept(",") {
		list = append(list, item())
	}
	p.Expect(")")
	return list
}

// primary = name [ template-arguments ] | literal | "(" expression ")" | launch | "sync"
func (p *parser) primary() Expr {
	switch here := p.here(); {
	case p.Token.Kind == preprocess.Number:
		return p.number()
	case p.Token.Kind == preprocess.String:
		return &String{at: here, Text: p.Strings(parse.Unescape)}
	case p.Token.Kind == preprocess.Character:
		p.Fail(here.pos, "ISPC has no character constants")
	case p.Is("("):
		return p.parenthesized()
	case p.Accept("true"):
		return &Literal{at: here, Kind: types.Bool, Integer: 1}
	case p.Accept("false"):
		return &Literal{at: here, Kind: types.Bool}
	case p.Accept("NULL"):
		return &Literal{at: here, Kind: types.Pointer}
	case p.Accept("sync"):
		return &Sync{here}
	case p.Is("launch"):
		return p.launch()
	case p.isTypeName(p.Token):
		p.Fail(here.pos, "expected an expression, but %q is a type", p.Token.Text)
	case isName(p.Token):
		name := &Name{at: here, Name: p.nameOrOperator()}
		if name.Explicit = p.Is("<") && p.meaningOf(name.Name) == templateName; name.Explicit {
			name.TemplateArguments = p.templateArguments()
		}
		return name
	}
	p.Expected("an expression")
	return &Bad{p.here()}
}

// launch = "launch" [ "[" count { "," count } "]" | { "[" count "]" } ] postfix
func (p *parser) launch() Expr {
	p.Enter()
	defer p.Leave()
	e := &Launch{at: at{p.Next().Pos}}
	for p.Accept("[") {
		var counts []Expr
		for more := true; more; more = p.Accept(",") {
			counts = append(counts, p.assignment())
		}
		p.Expect("]")
		// Like an array's, the last pair of brackets moves fastest.
		if e.Counts = slices.Concat(counts, e.Counts); len(e.Counts) > 3 {
			p.Fail(e.pos, "a launch has at most three dimensions")
		}
	}
	if p.Is("<") {
		p.Fail(p.Token.Pos, `a launched call is written without "<" and ">"`)
	}
	call, ok := p.postfix(p.primary()).(*Call)
	if !ok {
		p.Expected(`"(" and the arguments of the task`)
		return &Bad{e.at}
	}
	e.Call = call
	return e
}
