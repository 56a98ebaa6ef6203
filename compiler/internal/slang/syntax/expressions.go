// This file reads expressions and types.

package syntax

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

// expression = assignment { "," assignment }
func (p *parser) expression() Expr {
	x := p.assignment()
	for p.Is(",") {
		x = &Binary{At: At{p.Next().Pos}, Op: ",", X: x, Y: p.assignment()}
	}
	return x
}

// assignment = conditional [ assignment-operator assignment ]
func (p *parser) assignment() Expr {
	x := p.conditional()
	if !preprocess.IsAssignment(p.Token.Text) || p.inAngles {
		return x
	}
	p.Enter()
	defer p.Leave()
	op := p.Next()
	return &Assign{At: At{op.Pos}, Op: strings.TrimSuffix(op.Text, "="), X: x, Y: p.assignment()}
}

// conditional = binary [ "?" expression ":" assignment ]
func (p *parser) conditional() Expr {
	x := p.operators()
	if !p.Is("?") {
		return x
	}
	p.Enter()
	defer p.Leave()
	c := &Conditional{At: At{p.Next().Pos}, Condition: x, Then: p.expression()}
	p.Expect(":")
	c.Else = p.assignment()
	return c
}

// precedence returns how tightly a binary operator binds, or 0 for any other token.
func precedence(op string) int {
	if isTypeTest(op) {
		return preprocess.RelationalPrecedence
	}
	return preprocess.Precedence(op)
}

// binary = unary { operator unary | ( "is" | "as" ) type }, for the operators that bind at least that tightly
func (p *parser) binary(lowest int) Expr {
	x := p.unary()
	for {
		level := precedence(p.Token.Text)
		if level < lowest || p.inAngles && p.Token.Text[0] == '>' {
			return x
		}
		op := p.Next()
		b := &Binary{At: At{op.Pos}, Op: op.Text, X: x}
		if isTypeTest(op.Text) {
			b.Y = p.postfixType()
		} else {
			b.Y = p.binary(level + 1)
		}
		x = b
	}
}

// isWordOperator reports whether the current word is a prefix operator here, and not a name.
func (p *parser) isWordOperator() bool {
	switch next := p.Peek(1); p.Token.Text {
	case "try", "no_diff", "each", "expand":
		return next.Kind != preprocess.Punctuation && !isTypeTest(next.Text) || next.Text == "(" || p.Is("no_diff")
	case "new":
		return isName(next)
	}
	return false
}

// unary = prefix-operator unary | "expand" assignment | "(" type ")" unary | lambda | postfix
func (p *parser) unary() Expr {
	p.Enter()
	defer p.Leave()
	at := p.here()
	switch {
	case p.Is("-") && p.Peek(1).Kind == preprocess.Number:
		p.Next()
		return p.negated(at)
	case p.Is("expand") && p.isWordOperator():
		return &Unary{At: at, Op: p.Next().Text, X: p.assignment()}
	case preprocess.IsPrefixOperator(p.Token.Text), p.isWordOperator():
		return &Unary{At: at, Op: p.Next().Text, X: p.unary()}
	case p.Is("(") && p.startsLambda():
		return p.lambda()
	case p.Is("(") && p.startsCast():
		p.Next()
		t := p.typeExpr()
		p.Expect(")")
		return &Cast{At: at, Type: t, X: p.unary()}
	}
	return p.postfix(p.primary())
}

// lambda = parameters "=>" ( block | assignment )
func (p *parser) lambda() Expr {
	defer p.scope()()
	l := &Lambda{At: p.here(), Params: p.parameters()}
	p.Expect("=")
	p.Expect(">")
	start := p.Index
	if at := p.here(); p.Is("{") {
		l.Body = p.block()
	} else {
		l.Body = &Block{At: at, Stmts: []Stmt{&Return{At: at, Value: p.assignment()}}, End: at.Position}
	}
	for i := start; i < p.Index; i++ {
		if isName(p.tokenAt(i)) && p.textAt(i-1) != "." {
			l.Names = append(l.Names, p.textAt(i))
		}
	}
	return l
}

// postfix = primary { "(" arguments ")" | index | member | generic-arguments | "++" | "--" | "*" }
func (p *parser) postfix(x Expr) Expr {
	switch at := p.here(); {
	case p.Accept("("):
		x = &Call{At: at, Callee: x, Arguments: list(p, ")", p.assignment)}
	case p.Is("["):
		x = p.index(x)
	case p.Is("."), p.Is("::"), p.Is("->"):
		x = p.member(x)
	case p.Is("<") && p.startsGenericArguments(x):
		x = p.specialize(x)
	case p.Is("++"), p.Is("--"):
		x = &Unary{At: at, Op: p.Next().Text, X: x, Postfix: true}
	case p.Is("*") && p.endsPointerType(p.Index):
		x = &PointerType{At: At{p.Next().Pos}, Pointee: x}
	default:
		return x
	}
	p.Enter()
	defer p.Leave()
	return p.postfix(x)
}

// index = "[" arguments "]"
func (p *parser) index(x Expr) Expr {
	return &Index{At: At{p.Next().Pos}, X: x, Arguments: list(p, "]", p.assignment)}
}

// member = ( "." | "::" | "->" ) function-name
func (p *parser) member(x Expr) Expr {
	return &Member{X: x, Op: p.Next().Text, At: p.here(), Name: p.functionName()}
}

// generic-arguments = "<" [ generic-argument { "," generic-argument } ] ">"
func (p *parser) specialize(x Expr) Expr {
	p.Next()
	s, outer := &Specialize{At: At{x.Pos()}, X: x}, p.inAngles
	p.inAngles = true
	if !strings.HasPrefix(p.Token.Text, ">") {
		s.Arguments = separated(p, p.genericArgument)
	}
	p.inAngles = outer
	p.CloseAngle()
	return s
}

// generic-argument = type | conditional
func (p *parser) genericArgument() Expr {
	if p.isModifierAt(p.Index) || p.Is("unsigned") {
		return p.typeExpr()
	}
	return p.conditional()
}

// primary = literal | [ "::" ] name | "(" expression ")" | tuple | "{" arguments "}" | function-type
func (p *parser) primary() Expr {
	at := p.here()
	switch p.Token.Kind {
	case preprocess.Number:
		return p.number()
	case preprocess.String:
		return p.stringLiteral()
	case preprocess.Character:
		return p.character()
	}
	switch {
	case p.Is("true"), p.Is("false"):
		return &BoolLiteral{At: at, Value: p.Next().Text == "true"}
	case !p.isVariable("none") && p.Accept("none"):
		return &None{at}
	case p.Accept("nullptr"):
		return &NullPtr{at}
	case p.Is("("):
		return p.parenOrTuple()
	case p.Accept("{"):
		return &InitList{At: at, Elements: list(p, "}", p.assignment)}
	case p.Is("spirv_asm"):
		return p.spirvAssembly()
	case p.isOperatorName():
		return &Name{At: at, Name: p.functionName()}
	case p.Is("::"), isName(p.Token):
		return p.typeAtom()
	}
	p.Expected("an expression")
	return &Bad{at}
}

// tuple = "(" arguments ")", which before Slang 2026 is the comma operator
func (p *parser) parenOrTuple() Expr {
	at := At{p.Next().Pos}
	if p.version < 2026 && p.Is(")") {
		p.Expected("an expression")
	}
	elements := list(p, ")", p.assignment)
	if len(elements) == 0 || len(elements) > 1 && p.version >= 2026 {
		return &Tuple{At: at, Elements: elements}
	}
	x := elements[0]
	for _, y := range elements[1:] {
		x = &Binary{At: At{y.Pos()}, Op: ",", X: x, Y: y}
	}
	return &Paren{At: at, X: x}
}

// type = { modifier } postfix-type { "&" postfix-type } | ( "each" | "expand" ) type
func (p *parser) typeExpr() Expr {
	p.Enter()
	defer p.Leave()
	at := p.here()
	if (p.Is("each") || p.Is("expand")) && p.isWordOperator() {
		return &Unary{At: at, Op: p.Next().Text, X: p.typeExpr()}
	}
	var modifiers Modifiers
	for p.modifier(&modifiers) {
	}
	t := p.postfixType()
	for p.Is("&") {
		p.Enter()
		defer p.Leave()
		t = &Binary{At: At{p.Next().Pos}, Op: "&", X: t, Y: p.postfixType()}
	}
	if modifiers != 0 {
		return &ModifiedType{At: at, Modifiers: modifiers, Type: t}
	}
	return t
}

// postfix-type = type-atom { generic-arguments | member | index | "*" }
func (p *parser) postfixType() Expr {
	t := p.typeAtom()
	if name, ok := t.(*Name); ok && strings.HasPrefix(name.Name, "__") && p.Is("(") { // as in __first(T)
		t = &Call{At: At{p.Next().Pos}, Callee: t, Arguments: list(p, ")", p.assignment)}
	}
	for {
		switch {
		case p.Is("<"):
			t = p.specialize(t)
		case p.Is("."), p.Is("::"):
			t = p.member(t)
		case p.Is("["):
			t = p.index(t)
		case p.Is("*"):
			t = &PointerType{At: At{p.Next().Pos}, Pointee: t}
		default:
			return t
		}
		p.Enter()
		defer p.Leave()
	}
}

// type-atom = [ "::" ] name | "unsigned" [ "int" ] | tuple | "functype" "(" types ")" "->" type
func (p *parser) typeAtom() Expr {
	at := p.here()
	switch {
	case p.Is("("):
		return p.parenOrTuple()
	case p.Accept("unsigned"):
		if p.isIntTypeAt(p.Index) {
			return &Name{At: at, Name: "u" + p.Next().Text}
		}
		return &Name{At: at, Name: "uint"}
	case p.Accept("functype"):
		p.Expect("(")
		f := &FuncType{At: at, Params: list(p, ")", p.typeExpr)}
		p.Expect("->")
		f.Result = p.typeExpr()
		return f
	case !p.Is("::") && !isName(p.Token):
		p.Expected("a type")
	}
	return &Name{Global: p.Accept("::"), At: p.here(), Name: p.name()}
}
