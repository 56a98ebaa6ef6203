// This file reads code in a target's own language: SPIR-V assembly, and templates of text.

package syntax

import (
	"strconv"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
)

type (
	// A SPIRVAssembly is a spirv_asm block.
	SPIRVAssembly struct {
		At
		Instructions []AssemblyInstruction
	}

	// An AssemblyInstruction has a Result if it is written as an assignment. The type in
	// "%x : TYPE = ..." is the first of Operands.
	AssemblyInstruction struct {
		Result   *AssemblyOperand
		Opcode   AssemblyOperand
		Operands []AssemblyOperand
	}

	// An AssemblyOperand is Text, which may refer to a Slang expression or type.
	AssemblyOperand struct {
		At
		// Text is an ID with its "%", a quoted string, or names and numbers joined by "|". If X is
		// set, it is the prefix instead: "$", "$$", "&", "!", "builtin(NAME)" or a name such as "__imageType".
		Text   string
		X      Expr
		IsType bool
	}

	// A TargetCode is a statement that starts with Keyword, such as __intrinsic_asm or __requirePrelude.
	TargetCode struct {
		At
		Keyword   string
		Text      string
		Arguments []Expr
	}
)

func (*SPIRVAssembly) expr() {}
func (*TargetCode) stmt()    {}

// spirv-asm = "spirv_asm" "{" [ instruction { ";" instruction } [ ";" ] ] "}"
func (p *parser) spirvAssembly() Expr {
	block, outer := &SPIRVAssembly{At: At{p.Next().Pos}}, p.inAngles
	p.inAngles = false
	for p.Expect("{"); !p.Is("}") && !p.AtEnd(); {
		if block.Instructions = append(block.Instructions, p.assemblyInstruction()); !p.Is("}") {
			p.Expect(";")
		}
	}
	p.Expect("}")
	p.inAngles = outer
	return block
}

// instruction = [ operand [ ":" operand ] "=" ] operand { operand }
func (p *parser) assemblyInstruction() AssemblyInstruction {
	instruction := AssemblyInstruction{Opcode: p.assemblyOperand()}
	if p.Is(":") || p.Is("=") {
		if instruction.Result = new(instruction.Opcode); p.Accept(":") {
			instruction.Operands = append(instruction.Operands, p.assemblyOperand())
		}
		p.Expect("=")
		instruction.Opcode = p.assemblyOperand()
	}
	for !p.Is(";") && !p.Is("}") && !p.AtEnd() {
		instruction.Operands = append(instruction.Operands, p.assemblyOperand())
	}
	return instruction
}

// operand = "%" ( name | integer ) | string | word { "|" word } | "$$" type | ( "$" | "&" | "!" ) postfix
// | "builtin" "(" name ":" [ "$$" ] type ")" | name "(" ( type | expression ) ")"
func (p *parser) assemblyOperand() AssemblyOperand {
	operand := AssemblyOperand{At: p.here()}
	switch name := p.Token.Text; {
	case p.Accept("%"):
		operand.Text = "%" + p.assemblyWord()
	case p.Token.Kind == preprocess.String:
		operand.Text = strconv.Quote(p.stringLiteral().Value)
	case p.acceptTypePrefix():
		operand.Text, operand.X, operand.IsType = "$$", p.assemblyType(), true
	case p.Is("$"), p.Is("&"), p.Is("!"):
		operand.Text, operand.X = p.Next().Text, p.postfix(p.primary())
	case p.Accept("builtin"):
		p.Expect("(")
		operand.Text = "builtin(" + p.name() + ")"
		p.Expect(":")
		p.acceptTypePrefix()
		operand.X, operand.IsType = p.typeExpr(), true
		p.Expect(")")
	case p.Accept("__sampledType"):
		p.Expect("(")
		operand.Text, operand.X, operand.IsType = name, p.typeExpr(), true
		p.Expect(")")
	case p.Accept("__imageType"), p.Accept("__sampledImageType"), p.Accept("__convertTexel"):
		operand.Text, operand.X = name, p.parenthesized()
	default:
		for operand.Text = p.assemblyWord(); p.Accept("|"); {
			operand.Text += "|" + p.assemblyWord()
		}
	}
	return operand
}

func (p *parser) acceptTypePrefix() bool {
	return p.Is("$") && p.Peek(1).Text == "$" && p.Accept("$") && p.Accept("$")
}

// assemblyType reads a type without the "&" of a conjunction, since that starts the next operand.
//
//	assembly-type = name { generic-arguments | member | index | "*" }
func (p *parser) assemblyType() Expr {
	for x := p.typeAtom(); ; {
		switch {
		case p.Is("<"):
			x = p.specialize(x)
		case p.Is("."), p.Is("::"):
			x = p.member(x)
		case p.Is("["):
			x = p.index(x)
		case p.Is("*"):
			x = &PointerType{At: At{p.Next().Pos}, Pointee: x}
		default:
			return x
		}
	}
}

// word = name | integer
func (p *parser) assemblyWord() string {
	if p.Token.Kind == preprocess.Number {
		if literal, isInteger := p.number().(*IntLiteral); isInteger && literal.Value < 1<<32 {
			return strconv.FormatUint(literal.Value, 10)
		}
		p.Fail(p.Tokens[p.Index-1].Pos, "a literal in spirv_asm must be an integer of at most 32 bits; write another constant as $(VALUE)")
	} else if p.Token.Kind != preprocess.Identifier {
		p.Expected("an operand of a SPIR-V instruction")
	}
	return p.Next().Text
}

// target-code = "__intrinsic_asm" string { "," generic-argument } | requirement "(" string ")"
func (p *parser) targetCode() Stmt {
	defer p.Semicolon()
	s := &TargetCode{At: p.here(), Keyword: p.Next().Text}
	if s.Keyword != "__intrinsic_asm" {
		p.Expect("(")
		defer p.Expect(")")
	}
	if p.Token.Kind != preprocess.String {
		p.Expected("a string")
		return s
	}
	for s.Text = p.stringLiteral().Value; s.Keyword == "__intrinsic_asm" && p.Accept(","); {
		s.Arguments = append(s.Arguments, p.genericArgument())
	}
	return s
}

// modifierArgument reads an argument of a modifier such as __target_intrinsic as text: a string's
// value, or else its tokens.
func (p *parser) modifierArgument() Expr {
	if p.Token.Kind == preprocess.String {
		return p.stringLiteral()
	}
	argument := &StringLiteral{At: p.here()}
	for !p.Is(",") && !p.Is(")") && !p.AtEnd() {
		start := p.Index
		if p.Is("(") {
			p.skipBrackets()
		} else {
			p.Next()
		}
		for _, token := range p.Tokens[start:p.Index] {
			argument.Value += token.Text
		}
	}
	return argument
}
