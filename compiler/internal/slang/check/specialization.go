// This file deals with specialization constants, whose values a GPU's host may replace.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

// IsSpecializable reports whether a variable is a specialization constant.
func (v *Variable) IsSpecializable() bool {
	return v.Attribute("SpecializationConstant") != nil || v.Attribute("vk_constant_id") != nil || v.Attribute("vk_specialization_constant") != nil
}

// evaluateConstant returns an operand as a constant, or nil if it is not one. Where the compiler must know a
// value, as for an array's length, the specialization constants in it are fixed at their defaults.
func (c *checker) evaluateConstant(x *operand) *slang.Term {
	if x.constant != nil || x.kind != valueOperand && x.kind != lvalueOperand {
		return x.constant
	}
	e := x.expr
	if x.kind == lvalueOperand {
		e = c.read(x.lvalue)
	}
	var used []*Variable
	budget := maxTermDepth
	known, ok := c.withDefaults(e, &used, &budget).(*Const)
	if !ok {
		return nil
	}
	for _, v := range used {
		v.FixedAt = x.pos
	}
	return known.Value
}

// A SpecializedSize is a group size or an array length that depends on specialization constants.
type SpecializedSize struct {
	// Value has only integer arithmetic, literals and loads of Constants.
	Value     Expr
	Constants []*Variable
}

// evaluateSize is evaluateConstant for a size that SPIR-V can leave to specialization constants. If it
// depends on any, the result has their defaults, and they are not fixed.
func (c *checker) evaluateSize(x *operand) (*slang.Term, *SpecializedSize) {
	if x.constant == nil && (x.kind == valueOperand || x.kind == lvalueOperand) {
		size, budget := &SpecializedSize{}, maxTermDepth
		if size.Value = inlineDefinitions(c.load(x), &size.Constants, &budget); size.Value != nil && len(size.Constants) > 0 {
			c.program.DependsOnTarget, budget = true, maxTermDepth
			if known, ok := c.withDefaults(size.Value, new([]*Variable), &budget).(*Const); ok && c.Target == "spirv" {
				return known.Value, size
			}
		}
	}
	return c.evaluateConstant(x), nil
}

// inlineDefinitions returns e in the form of a SpecializedSize's value, or nil if it has no such form.
func inlineDefinitions(e Expr, constants *[]*Variable, budget *int) Expr {
	if e == nil || e.Type().Atomic != types.Int32 && e.Type().Atomic != types.Uint32 {
		return nil
	}
	switch e := e.(type) {
	case *Const:
		if e.Value.Kind == slang.Constant {
			return e
		}
	case *Load:
		if p, ok := e.LValue.(*VariableLValue); ok && len(p.Arguments) == 0 && *budget > 0 {
			if *budget--; !p.Variable.IsSpecializable() {
				return inlineDefinitions(p.Variable.definition, constants, budget)
			}
			*constants = append(*constants, p.Variable)
			return e
		}
	case *Math:
		if !e.Op.IsOneOf(ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Rem, ir.Neg, ir.And, ir.Or, ir.Xor, ir.Not, ir.ShiftLeft, ir.ShiftRight, ir.Convert) {
			return nil
		}
		inlined := &Math{e.value, e.Op, make([]Expr, len(e.Operands))}
		for index, operand := range e.Operands {
			if inlined.Operands[index] = inlineDefinitions(operand, constants, budget); inlined.Operands[index] == nil {
				return nil
			}
		}
		return inlined
	}
	return nil
}

// evaluateSharedType is typeOf for a groupshared variable. It also returns an entry for each array length,
// outermost first, which is nil unless the length is specialized.
func (c *checker) evaluateSharedType(n syntax.Expr) (*slang.Type, []*SpecializedSize) {
	array, isArray := n.(*syntax.Index)
	if !isArray || len(array.Arguments) != 1 {
		return c.typeOf(n), nil
	}
	element, innerLengths := c.evaluateSharedType(array.X)
	x := c.expr(array.Arguments[0])
	length, size := c.evaluateSize(x)
	if length == nil {
		length = c.asTerm(x)
	}
	return c.arrayOf(array.Arguments[0].Pos(), element, length), append([]*SpecializedSize{size}, innerLengths...)
}

// withDefaults folds e as far as it can, looking into no more constants than a budget allows.
func (c *checker) withDefaults(e Expr, used *[]*Variable, budget *int) Expr {
	switch e := e.(type) {
	case *Load:
		if p, ok := e.LValue.(*VariableLValue); ok && p.Variable.definition != nil && len(p.Arguments) == 0 && *budget > 0 {
			*used, *budget = append(*used, p.Variable), *budget-1
			return c.withDefaults(p.Variable.definition, used, budget)
		}
	case *Conditional:
		if condition, ok := c.withDefaults(e.Condition, used, budget).(*Const); ok && condition.Value.Kind == slang.Constant {
			return c.withDefaults([...]Expr{e.Else, e.Then}[condition.Value.Bits&1], used, budget)
		}
	case *Math:
		operands := make([]Expr, len(e.Operands))
		for n, operand := range e.Operands {
			operands[n] = c.withDefaults(operand, used, budget)
		}
		return c.math(e.Pos(), e.Type(), e.Op, operands...)
	}
	return e
}
