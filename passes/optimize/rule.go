package optimize

// This file matches the rules of simplify.rules against instructions, and builds their results.

import "github.com/lanewise/lanewise/ir"

// A rule is one form of one line of simplify.rules.
type rule struct {
	modes mode
	// operandOps are the operations that the pattern requires of the operands, or ir.Invalid for any.
	operandOps [3]ir.Op
	text       string
	pattern    *term
	conditions []*term
	result     *term
}

// A mode is a kind of code that the simplifier works on.
type mode uint8

const (
	gangMode mode = 1 << iota
	// splitMode has no rule that could make an operation that WebAssembly lacks.
	splitMode
	// gpuMode is for typed code that will be printed, so it keeps the order of operands.
	gpuMode
)

// A term is a node of a pattern, a condition or a result.
type term struct {
	kind termKind
	// op is that of an operationTerm, ir.Const for a constant, and otherwise ir.Invalid.
	op ir.Op
	// variable indexes bindings.values, or is noVariable.
	variable int
	args     []*term

	number    float64 // of an integerTerm or a floatTerm
	isNegated bool    // of a condition
	condition func(s *simplifier, args ruleArgs) bool
	function  func(b *ir.Builder, args ruleArgs) *ir.Inst
}

type termKind uint8

const (
	valueTerm termKind = iota
	constantTerm
	splatConstantTerm
	integerTerm
	floatTerm
	operationTerm
	anyBinaryTerm
	conditionTerm
	functionTerm
)

const (
	noVariable   = -1
	rootVariable = 0
	maxVariables = 10
)

// ruleArgs are the arguments of a condition, a function or an operation. Unused ones are nil.
type ruleArgs [3]*ir.Inst

// bindings are what a pattern has matched.
type bindings struct {
	values   [maxVariables]*ir.Inst
	binaryOp ir.Op // what "?" stands for
}

// applyFirstRule returns the value that replaces inst, or nil if no rule applies.
func (s *simplifier) applyFirstRule(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	rules := loadRules()[inst.Op]
	if len(rules) == 0 {
		return nil
	}
	var actual [3]ir.Op
	for n := range inst.NumArgs() {
		actual[n] = inst.Arg(n).Op
	}
	for i := range rules {
		// Most rules fail this test, which is far cheaper than matching.
		allows := func(n int) bool { return rules[i].operandOps[n] == ir.Invalid || rules[i].operandOps[n] == actual[n] }
		if allows(0) && allows(1) && allows(2) && rules[i].modes&s.mode != 0 {
			if value := s.applyRule(&rules[i], b, inst); value != nil {
				return value
			}
		}
	}
	return nil
}

func (s *simplifier) applyRule(r *rule, b *ir.Builder, inst *ir.Inst) *ir.Inst {
	var bound bindings
	if !bound.match(r.pattern, inst) {
		return nil
	}
	for _, c := range r.conditions {
		if c.condition(s, bound.buildArgs(b, c)) == c.isNegated {
			return nil
		}
	}
	return bound.build(b, r.result)
}

func (bound *bindings) match(t *term, value *ir.Inst) bool {
	if !bound.matchNode(t, value) {
		return false
	}
	for n, operand := range t.args {
		if !bound.match(operand, value.Arg(n)) {
			return false
		}
	}
	if t.variable == noVariable {
		return true
	}
	if bound.values[t.variable] == nil {
		bound.values[t.variable] = value
	}
	return bound.values[t.variable] == value
}

func (bound *bindings) matchNode(t *term, value *ir.Inst) bool {
	switch t.kind {
	case constantTerm:
		return value.Op == ir.Const
	case splatConstantTerm:
		return value.IsSplatConst()
	case integerTerm:
		return value.IsInt(int(t.number))
	case floatTerm:
		return value.IsSplatConst() && value.Type().IsFloat() && value.Bits == ir.FloatBits(value.Type().Element().Op, t.number)
	case operationTerm:
		return value.Op == t.op
	case anyBinaryTerm:
		if bound.binaryOp == ir.Invalid && isSinkableBinary(value) {
			bound.binaryOp = value.Op
		}
		return value.Op == bound.binaryOp
	default:
		return true
	}
}

// isSinkableBinary leaves out the operations that trap, and those whose second operand is better uniform.
func isSinkableBinary(value *ir.Inst) bool {
	return value.NumArgs() == 2 && value.IsLanewise() && !value.Op.IsDivision() && !value.Op.IsShift() && value.Op != ir.Offset
}

func (bound *bindings) buildArgs(b *ir.Builder, t *term) (args ruleArgs) {
	for n, arg := range t.args {
		args[n] = bound.build(b, arg)
	}
	return args
}

func (bound *bindings) build(b *ir.Builder, t *term) *ir.Inst {
	rootType := bound.values[rootVariable].Type()
	args := bound.buildArgs(b, t)
	switch op := t.op; {
	case t.kind == valueTerm:
		return bound.values[t.variable]
	case t.kind == integerTerm:
		return b.Int(rootType, int(t.number))
	case t.kind == floatTerm:
		return b.Float(rootType, t.number)
	case t.kind == functionTerm:
		return t.function(b, args)
	case t.kind == anyBinaryTerm:
		return b.Emit(bound.binaryOp, rootType, args[0], args[1])
	case op == ir.Poison:
		return b.Poison(rootType)
	case op == ir.Select:
		return b.Select(args[0], args[1], args[2])
	case op.IsConversion() && args[0].Type() == rootType:
		return args[0]
	case op == ir.Splat:
		return b.Splat(rootType, args[0])
	case op.IsComparison() || op.IsConversion():
		return b.Emit(op, rootType, args[:len(t.args)]...)
	default:
		return b.Apply(op, args[:len(t.args)]...)
	}
}
