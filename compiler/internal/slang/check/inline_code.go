// This file checks code in a target's own language. Its operands are checked for every target, and
// it is an error where an entry point reaches it on a target that cannot take it.

package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// An InlineCode is Text for the back end, which refers to Operands by their indices. The row of
// Kind in package intrinsic gives the form of Text. A type is passed as a Zero of it.
type InlineCode struct {
	value
	Kind     intrinsic.Kind
	Text     string
	Operands []Expr
}

// addOperand returns the index of x.
func (code *InlineCode) addOperand(x Expr) string {
	code.Operands = append(code.Operands, x)
	return strconv.Itoa(len(code.Operands) - 1)
}

// getInlineKind returns the kind of inline code that the target takes, or intrinsic.None for the CPU.
func (c *checker) getInlineKind() intrinsic.Kind {
	switch c.program.DependsOnTarget = true; {
	case c.Target == "":
		return intrinsic.None
	case ir.Target(c.Target).Info().IsBinary:
		return intrinsic.SPIRVAssembly
	}
	return intrinsic.InlineText
}

// requireInlineKind returns code, or else a value that reports keyword if it is reached.
func (c *checker) requireInlineKind(code *InlineCode, keyword string) *operand {
	if code.Kind == c.getInlineKind() {
		return c.valueOf(code)
	}
	target := "the CPU"
	if c.Target != "" {
		target = ir.Target(c.Target).Title()
	}
	message := fmt.Sprintf("%s cannot be compiled for %s; select it with a __target_switch", keyword, target)
	c.markUnsupported(message)
	if code.typ == c.u.Invalid {
		return c.invalid(code.pos)
	}
	return c.valueOf(c.sequence(c.load(c.createUnsupportedValue(code.pos, message, code.typ)), c.evaluateOperands(code)...))
}

// evaluateOperands keeps the uses of variables in code that is not compiled, for the flow analysis.
func (c *checker) evaluateOperands(code *InlineCode) (statements []Stmt) {
	for _, x := range code.Operands {
		statements = append(statements, c.evaluate(x))
	}
	return statements
}

func (c *checker) spirvAssembly(n *syntax.SPIRVAssembly) *operand {
	code := &InlineCode{value: valueAt(n.Pos(), c.u.Void), Kind: intrinsic.SPIRVAssembly}
	var lines []string
	for index, instruction := range n.Instructions {
		var words []string
		if instruction.Result != nil {
			words = append(words, c.formatAssemblyOperand(code, *instruction.Result), "=")
		}
		words = append(words, c.formatAssemblyOperand(code, instruction.Opcode))
		firstOperand := len(code.Operands)
		for _, operand := range instruction.Operands {
			words = append(words, c.formatAssemblyOperand(code, operand))
		}
		switch {
		case !slices.Contains(words, "result"):
		case index < len(n.Instructions)-1:
			c.errorf(instruction.Opcode.Pos(), `only the last instruction of a spirv_asm block can have "result"; end the block with OpCopyObject`)
		case len(instruction.Operands) == 0 || instruction.Operands[0].Text != "$$":
			c.errorf(instruction.Opcode.Pos(), `the instruction that defines "result" needs a Slang type, as in result:$$float`)
		case !slices.Contains(words, "void"):
			code.typ = code.Operands[firstOperand].Type()
		}
		lines = append(lines, strings.Join(words, " "))
	}
	code.Text = strings.Join(lines, "\n")
	return c.requireInlineKind(code, "spirv_asm")
}

// formatAssemblyOperand returns the text of an operand, and adds its Slang expression or type to code.
func (c *checker) formatAssemblyOperand(code *InlineCode, n syntax.AssemblyOperand) string {
	switch {
	case n.X == nil:
		return n.Text
	case n.IsType:
		return formatTypeOperand(code, n.Text, c.zero(n.Pos(), c.typeOf(n.X)), c.u.Void)
	case n.Text == "&":
		return n.Text + "#" + code.addOperand(c.load(c.addressOf(n.Pos(), c.asValue(c.expr(n.X)))))
	}
	return n.Text + "#" + code.addOperand(c.load(c.expr(n.X)))
}

// formatTypeOperand writes void by name, since no value of it reaches the back end.
func formatTypeOperand(code *InlineCode, prefix string, zero Expr, void *slang.Type) string {
	if zero.Type() == void {
		return "void"
	}
	return prefix + "#" + code.addOperand(zero)
}

// targetCode checks __intrinsic_asm, __requirePrelude or __requireTargetExtension.
func (c *checker) targetCode(n *syntax.TargetCode) Stmt {
	switch pos := n.Pos(); n.Keyword {
	case "__requirePrelude":
		return c.requirePrelude(pos, n.Text)
	case "__intrinsic_asm":
		if c.body.lambda != nil || c.body.made != nil || c.body.returnsLValue {
			return c.unsupported(pos, "__intrinsic_asm is not supported in a lambda, a constructor or a ref accessor")
		}
		code := c.newTextTemplate(pos, n.Text)
		for index, argument := range n.Arguments {
			x, placeholder := c.expr(argument), "$["+strconv.Itoa(index)+"]"
			if x.kind == typeOperand {
				code.Text = strings.ReplaceAll(code.Text, placeholder, "$T"+code.addOperand(c.zero(pos, x.typ)))
			} else {
				code.Text = strings.ReplaceAll(code.Text, placeholder, "$"+code.addOperand(c.load(x)))
			}
		}
		return c.returnInlineCode(pos, c.requireInlineKind(code, n.Keyword))
	}
	return c.requireExtension(n.Pos(), n.Text)
}

// returnInlineCode ends the current function with the result of x, which may be void.
func (c *checker) returnInlineCode(pos source.Pos, x *operand) Stmt {
	if c.body.function.Result == c.u.Void {
		return c.block(pos, c.evaluate(c.load(x)), &Return{statement{pos}, nil})
	}
	return c.returnOperand(pos, x)
}

// listParameterOperands returns the value of each parameter of the current function, or its address.
func (c *checker) listParameterOperands(pos source.Pos) (operands []Expr) {
	for _, parameter := range c.body.function.Parameters {
		x := c.lvalueOf(c.variableLValue(pos, parameter), "")
		if parameter.Mode != In {
			x = c.addressOf(pos, x)
		}
		operands = append(operands, c.load(x))
	}
	return operands
}

// newTextTemplate returns the code that replaces a call of the current function. A template that is
// only a name is a call with all the arguments, and one that is ".name" a call of a method.
func (c *checker) newTextTemplate(pos source.Pos, text string) *InlineCode {
	name, isMethod := strings.CutPrefix(text, ".")
	switch isName := name != "" && strings.TrimLeft(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_:") == "" && name[0] > '9'; {
	case text == ".operator[]":
		text = "$0[$1]"
	case isName && isMethod:
		text = "$0" + text + "($*1)"
	case isName:
		text += "($*0)"
	}
	return &InlineCode{valueAt(pos, c.body.function.Result), intrinsic.InlineText, text, c.listParameterOperands(pos)}
}

// requirePrelude adds text before the functions of a text target. Other targets have no use for it.
func (c *checker) requirePrelude(pos source.Pos, text string, types ...Expr) Stmt {
	if c.getInlineKind() != intrinsic.InlineText {
		return c.block(pos)
	}
	return c.evaluate(&InlineCode{valueAt(pos, c.u.Void), intrinsic.Prelude, text, types})
}

// requireExtension enables an extension, if the target has a directive for it.
func (c *checker) requireExtension(pos source.Pos, name string) Stmt {
	if c.program.DependsOnTarget = true; c.Target != "" {
		if format := ir.Target(c.Target).Info().FormatExtension; format != nil && format(name) != "" {
			return c.requirePrelude(pos, format(name))
		}
	}
	return c.block(pos)
}
