package optimize

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// Each form of each rule is applied to random well-typed instances of its pattern, and the result
// must evaluate to the same bits.
func TestRulesAgreeWithEvaluator(t *testing.T) {
	const instanceCount, maxAttempts = 12, 200_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range loadRules() {
		for _, r := range rules {
			cpuModes := r.modes &^ gpuMode
			for _, mode := range []mode{cpuModes & -cpuModes, r.modes & gpuMode} {
				applied := 0
				for attempt := 0; mode != 0 && attempt < maxAttempts && applied < instanceCount; attempt++ {
					if checkInstance(t, &r, mode, random) {
						applied++
					}
				}
				if mode != 0 && applied < instanceCount {
					t.Errorf("a form of %s applied to only %d instances", r.text, applied)
				}
			}
		}
	}
}

func TestCommutedFormsAreGenerated(t *testing.T) {
	for _, isSwapped := range []bool{false, true} {
		m := ir.NewModule(4)
		i32 := m.Type(ir.I32)
		entry := m.NewFunc("f", m.FuncType(i32, i32, i32)).NewBody()
		b, x, y := ir.AtEnd(entry), entry.Params()[0], entry.Params()[1]
		sum := b.Apply(ir.Add, x, y)
		if isSwapped {
			sum.SetArgs(y, x)
		}
		b.Simplify = Simplifying(&rewrite.Context{Module: m})
		if difference := b.Apply(ir.Sub, sum, y); difference != x {
			t.Errorf("%s minus y is %s", sum, difference)
		}
	}
}

// An instance is a random expression that may match a pattern.
type instance struct {
	*ir.Builder
	random     *rand.Rand
	variables  [maxVariables]*ir.Inst
	binaryOp   ir.Op
	isFastMath bool
	isValid    bool
}

// checkInstance reports whether the rule applied.
func checkInstance(t *testing.T, r *rule, mode mode, random *rand.Rand) bool {
	m := ir.NewModule(4)
	m.PerThread = mode == gpuMode
	f := m.NewFunc("f", m.FuncType(m.Type(ir.Void)))
	in := &instance{Builder: ir.AtEnd(f.NewBody()), random: random, isFastMath: strings.Contains(r.text, "fastMath"), isValid: true}
	in.binaryOp = pick(random, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Min, ir.UMax, ir.Xor, ir.SLt, ir.Eq)
	resultType := in.pickElement()
	if !m.PerThread && random.IntN(3) > 0 {
		resultType = m.Varying(resultType)
	}
	root := in.generate(r.pattern, resultType)
	if !in.isValid {
		return false
	}
	in.Do(ir.Return)
	f.SetType(m.FuncType(m.Type(ir.Void), rewrite.MapSlice(f.First().Params(), (*ir.Inst).Type)...))
	if analysis.Verify(m) != nil {
		return false
	}
	s := &simplifier{Context: &rewrite.Context{Module: m, FastMath: in.isFastMath}, mode: mode}
	result := s.applyRule(r, ir.Before(root), root)
	if result == nil {
		return false
	}
	if err := analysis.Verify(m); err != nil || result.Type() != root.Type() {
		t.Fatalf("%s gave an ill-typed result: %v\n%s", r.text, err, m)
	}
	for range 8 {
		inputs := map[*ir.Inst]*ir.Inst{}
		for _, param := range f.First().Params() {
			inputs[param] = in.pickConstant(param.Type(), false)
		}
		for lane := range resultType.LaneCount() {
			expected, isDefined := evaluateLane(root, inputs, lane)
			actual, isActualDefined := evaluateLane(result, inputs, lane)
			if isDefined && (!isActualDefined || !in.isSameValue(resultType, expected, actual)) {
				t.Fatalf("%s gave %#x in lane %d, expected %#x, for %v in\n%s", r.text, actual, lane, expected, inputs, m)
			}
		}
	}
	return true
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (in *instance) pickElement() *ir.Inst {
	if in.PerThread {
		return in.Type(pick(in.random, ir.Bool, ir.I8, ir.U16, ir.I32, ir.U32, ir.I64, ir.U64, ir.F32, ir.F64))
	}
	return in.Type(pick(in.random, ir.Bool, ir.I8, ir.I16, ir.I32, ir.I32, ir.I64, ir.F32, ir.F64, ir.Ptr))
}

func (in *instance) pickConstant(t *ir.Inst, isSplat bool) *ir.Inst {
	pickBits := func(int) uint64 {
		power := in.random.IntN(t.Width())
		switch {
		case t.IsFloat() && in.isFastMath: // no rounding, so even these rules are exact
			return ir.FloatBits(t.Element().Op, math.Ldexp(pick(in.random, 1.0, -1), power%8-4))
		case t.IsFloat():
			return ir.FloatBits(t.Element().Op, pick(in.random, 0, math.Copysign(0, -1), 1, -4, 0x1p-140, math.Inf(1), math.NaN(), in.random.NormFloat64()))
		}
		return pick(in.random, 0, 1, math.MaxUint64, 1<<power, 1<<power-1, uint64(power), in.random.Uint64())
	}
	if isSplat {
		return in.Const(t, pickBits(0))
	}
	return in.ConstLanes(t, pickBits)
}

func (in *instance) generate(pattern *term, t *ir.Inst) *ir.Inst {
	if pattern.variable != noVariable && in.variables[pattern.variable] != nil {
		in.isValid = in.isValid && in.variables[pattern.variable].Type() == t
		return in.variables[pattern.variable]
	}
	var value *ir.Inst
	switch pattern.kind {
	case constantTerm, splatConstantTerm:
		value = in.pickConstant(t, pattern.kind == splatConstantTerm || in.random.IntN(3) == 0)
	case integerTerm:
		value = in.Int(t, int(pattern.number))
	case floatTerm:
		in.isValid = in.isValid && t.IsFloat()
		value = in.Const(t, ir.FloatBits(max(t.Element().Op, ir.F32), pattern.number))
	case operationTerm:
		value = in.generateOperation(pattern.op, pattern.args, t)
	case anyBinaryTerm:
		value = in.generateOperation(in.binaryOp, pattern.args, t)
	default:
		value = in.generateValue(t)
	}
	if pattern.variable != noVariable {
		in.variables[pattern.variable] = value
	}
	return value
}

// generateValue is mostly a parameter, and otherwise one of the shapes that conditions look for.
func (in *instance) generateValue(t *ir.Inst) *ir.Inst {
	anyValue, splatConstant := &term{variable: noVariable}, &term{kind: splatConstantTerm, variable: noVariable}
	switch choice := in.random.IntN(16); {
	case choice == 0 && t.Op == ir.Lanes:
		return in.generateOperation(ir.Splat, []*term{anyValue}, t)
	case choice == 1 && t.IsInteger():
		return in.generateOperation(pick(in.random, ir.SExt, ir.ZExt), []*term{anyValue}, t)
	case choice == 2 && t.IsInteger():
		return in.generateOperation(pick(in.random, ir.And, ir.UShr), []*term{anyValue, splatConstant}, t)
	case choice == 3 && t.IsBool():
		masked := &term{kind: operationTerm, op: ir.And, variable: noVariable, args: []*term{anyValue, splatConstant}}
		return in.generateOperation(ir.Eq, []*term{masked, {kind: integerTerm, variable: noVariable}}, t)
	case choice == 4:
		return in.pickConstant(t, true)
	}
	return in.Block().AddParam(t, "")
}

func (in *instance) generateOperation(op ir.Op, operands []*term, t *ir.Inst) *ir.Inst {
	types := []*ir.Inst{t, t, t}
	switch i32 := in.Type(ir.I32); {
	case op == ir.Poison:
		return in.Poison(t)
	case op == ir.And && t.IsFloat():
		in.isValid = false // the verifier accepts it in per-thread code, but it has no value
	case op == ir.Splat:
		types[0] = t.Element()
	case op == ir.Select:
		types[0] = pick(in.random, in.Type(ir.Bool), t.WithElement(in.Type(ir.Bool)))
	case op == ir.Offset:
		types[1] = t.WithElement(i32)
	case op.IsShift():
		types[1] = pick(in.random, t, i32)
	case op.IsComparison() || op.IsConversion():
		types = slices.Repeat([]*ir.Inst{t.WithElement(in.pickElement())}, 2)
	}
	args := make([]*ir.Inst, len(operands))
	for n, operand := range operands {
		args[n] = in.generate(operand, types[n])
	}
	return in.Emit(op, t, args...)
}

func evaluateLane(value *ir.Inst, inputs map[*ir.Inst]*ir.Inst, lane int) (bits uint64, isDefined bool) {
	switch value.Op {
	case ir.Poison:
		return 0, false
	case ir.Const:
		return value.Lane(lane), true
	case ir.Param:
		return inputs[value].Lane(lane), true
	case ir.Splat:
		return evaluateLane(value.Arg(0), inputs, lane)
	case ir.Select:
		condition, _ := evaluateLane(value.Arg(0), inputs, lane)
		return evaluateLane(value.Arg(2-int(condition)), inputs, lane)
	}
	var args [3]uint64
	for n, arg := range value.Args() {
		if args[n], isDefined = evaluateLane(arg, inputs, lane); !isDefined {
			return 0, false
		}
	}
	if m := value.Module(); value.NeedsLowering() {
		constants := value.Args()
		for n, arg := range constants {
			constants[n] = m.Const(arg.Type(), args[n])
		}
		scratch := m.New(value.Op, value.Type(), constants...)
		defer scratch.Delete()
		if folded := rewrite.FoldTyped(scratch); folded != nil {
			return folded.Bits, true
		}
		return 0, false // such as the And of floats
	}
	return ir.Evaluate(value.Op, value.Type().Element().Op, value.Arg(0).Type().Element().Op, args[0], args[1], args[2])
}

// isSameValue takes any NaN for another and, under fast math, either zero for the other.
func (in *instance) isSameValue(t *ir.Inst, expected, actual uint64) bool {
	if !t.IsFloat() || expected == actual {
		return expected == actual
	}
	x, y := ir.FloatValue(t.Element().Op, expected), ir.FloatValue(t.Element().Op, actual)
	return math.IsNaN(x) && math.IsNaN(y) || in.isFastMath && x == y
}
