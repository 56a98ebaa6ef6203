// This file defines the functions whose modifiers replace their bodies: __target_intrinsic,
// [[vk::spirv_instruction]] and __intrinsic_op.

package check

import (
	"cmp"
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

// getText returns argument index of a, or "" if that is not text.
func (a *Attribute) getText(index int) (text string) {
	if index < len(a.Arguments) {
		text, _ = a.Arguments[index].(string)
	}
	return text
}

// listRequirements returns the statements for the modifiers that request an extension or a version.
func (c *checker) listRequirements(f *Function) (statements []Stmt) {
	for _, a := range f.Attributes {
		switch {
		case a.Name == "__glsl_extension":
			statements = append(statements, c.requireExtension(a.Pos, a.getText(0)))
		case a.Name == "__spirv_version" && c.getInlineKind() == intrinsic.SPIRVAssembly:
			text := "__version " + strconv.Quote(a.getText(0))
			statements = append(statements, c.evaluate(&InlineCode{valueAt(a.Pos, c.u.Void), intrinsic.SPIRVAssembly, text, nil}))
		}
	}
	return statements
}

// defineByModifier returns the body that a modifier of the current function gives it on the target, or nil.
func (c *checker) defineByModifier(e *entity) Stmt {
	if e.node.(*syntax.FuncDecl).Kind == syntax.Constructor || e.returnsLValue {
		return nil
	}
	for _, a := range e.function.Attributes {
		switch {
		case a.Name == "__intrinsic_op":
			return c.returnInlineCode(e.pos, c.intrinsicOperation(&a))
		case a.Name == "vk_spirv_instruction":
			if s := c.spirvInstruction(&a); s != nil {
				return s
			}
		case a.Name == "__target_intrinsic" && c.getInlineKind() == intrinsic.InlineText && slices.Contains(getTargetLabels(c.Target), a.getText(0)):
			return c.returnInlineCode(e.pos, c.valueOf(c.newTextTemplate(e.pos, cmp.Or(a.getText(1), e.name))))
		}
	}
	return nil
}

// spirvInstruction returns the body for [[vk::spirv_instruction(opcode, set)]] in SPIR-V or GLSL, or nil.
func (c *checker) spirvInstruction(a *Attribute) Stmt {
	opcode, isKnown := 0, false
	if len(a.Arguments) > 0 {
		if term, isTerm := a.Arguments[0].(*slang.Term); isTerm {
			opcode, isKnown = term.Int()
		}
	}
	pos, set := c.body.function.Pos, a.getText(1)
	switch {
	case !isKnown || opcode < 0:
		c.errorf(a.Pos, "[vk::spirv_instruction] takes an opcode, and optionally the name of an extended instruction set")
		return nil
	case c.Target != "" && ir.Target(c.Target).Capabilities().SPIRVDeclarations:
		return c.declareGLSLInstruction(pos, opcode, set)
	case c.getInlineKind() != intrinsic.SPIRVAssembly:
		return nil
	}
	code := &InlineCode{value: valueAt(pos, c.body.function.Result), Kind: intrinsic.SPIRVAssembly, Text: strconv.Itoa(opcode)}
	resultType := formatTypeOperand(code, "$$", c.zero(pos, code.typ), c.u.Void)
	if set != "" {
		code.Text = fmt.Sprintf("%%set = OpExtInstImport %q\nOpExtInst %s result %%set %d", set, resultType, opcode)
	} else if code.typ != c.u.Void {
		code.Text += " " + resultType + " result"
	}
	for _, x := range c.listParameterOperands(pos) {
		code.Text += " $#" + code.addOperand(x)
	}
	return c.returnInlineCode(pos, c.valueOf(code))
}

// declareGLSLInstruction declares the current function with GL_EXT_spirv_intrinsics, and calls that.
func (c *checker) declareGLSLInstruction(pos source.Pos, opcode int, set string) Stmt {
	f, declaration := c.body.function, &InlineCode{}
	name, qualifiers, result := "spirv_instruction_"+strconv.Itoa(opcode), "", "void"
	if set != "" {
		name += "_" + strconv.FormatUint(uint64(ir.StringHash(set)), 16)
		qualifiers = fmt.Sprintf("set = %q, ", set)
	}
	if strings.HasPrefix(set, "NonSemantic.") {
		qualifiers = `extensions = ["SPV_KHR_non_semantic_info"], ` + qualifiers
	}
	if f.Result != c.u.Void {
		result = "$T" + declaration.addOperand(c.zero(pos, f.Result))
	}
	var parameters []string
	for index, parameter := range f.Parameters {
		if parameters = append(parameters, "$T"+declaration.addOperand(c.zero(pos, parameter.Type))); parameter.Mode != In {
			parameters[index] = "spirv_by_reference " + parameters[index]
		}
	}
	text := fmt.Sprintf("spirv_instruction(%sid = %d) %s %s(%s);", qualifiers, opcode, result, name, strings.Join(parameters, ", "))
	return c.block(pos, c.requireExtension(pos, "GL_EXT_spirv_intrinsics"), c.requirePrelude(pos, text, declaration.Operands...),
		c.returnInlineCode(pos, c.valueOf(c.newTextTemplate(pos, name))))
}

// intrinsicOperations has the operation for each of slangc's instructions that __intrinsic_op may name.
var intrinsicOperations = [...]struct {
	names string
	op    ir.Op
}{
	{"add", ir.Add}, {"sub", ir.Sub}, {"mul", ir.Mul}, {"div", ir.Div}, {"irem frem", ir.Rem}, {"neg", ir.Neg},
	{"cmpEQ", ir.Eq}, {"cmpNE", ir.Ne}, {"cmpLT", ir.Lt}, {"cmpLE", ir.Le}, {"cmpGT", ir.Gt}, {"cmpGE", ir.Ge},
	{"and logicalAnd", ir.And}, {"or logicalOr", ir.Or}, {"xor", ir.Xor}, {"not bitnot", ir.Not},
	{"shl", ir.ShiftLeft}, {"shr", ir.ShiftRight},
}

// intrinsicOperation returns the result of the instruction that a names, on the current function's parameters.
func (c *checker) intrinsicOperation(a *Attribute) *operand {
	f, name := c.body.function, a.getText(0)
	operands := c.listParameterOperands(f.Pos)
	if len(operands) == 1 && (name == "0" || name == "nop") && c.same(operands[0].Type(), f.Result) {
		return c.valueOf(operands[0])
	}
	if len(operands) == 1 && (name == "bitCast" || name == "reinterpret") {
		return c.valueOf(&Reinterpret{valueAt(f.Pos, f.Result), operands[0]})
	}
	for _, row := range intrinsicOperations {
		if slices.Contains(strings.Fields(row.names), name) && c.acceptsOperands(row.op, operands, f.Result) {
			return c.valueOf(c.math(f.Pos, f.Result, row.op, operands...))
		}
	}
	return c.createUnsupportedValue(f.Pos, fmt.Sprintf("__intrinsic_op(%s) is not supported with the signature of %q", name, f.Name), f.Result)
}

// acceptsOperands reports whether op applies to operands, which must be of one numeric type, and has that result.
func (c *checker) acceptsOperands(op ir.Op, operands []Expr, result *slang.Type) bool {
	if isUnary := op == ir.Neg || op == ir.Not; isUnary && len(operands) != 1 || !isUnary && len(operands) != 2 {
		return false
	}
	t := operands[0].Type()
	isLogical := op.IsOneOf(ir.And, ir.Or, ir.Xor, ir.Not) && t.Component() == c.u.Bool
	switch {
	case !c.same(t, operands[len(operands)-1].Type()) || t.Component() == t && !c.isScalar(t):
		return false
	case op.IsOneOf(ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge):
		return c.same(result, c.u.WithComponent(t, c.u.Bool))
	case op.IsOneOf(ir.And, ir.Or, ir.Xor, ir.Not, ir.ShiftLeft, ir.ShiftRight) && !isLogical && !c.isInteger(t.Component()):
		return false
	}
	return c.same(result, t)
}
