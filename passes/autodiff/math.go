package autodiff

// This file has the derivatives of typed arithmetic. Each works element by element, so the same product serves
// both modes: forwards it takes an operand's shadow to the result's, and backwards the other way.

import (
	"math"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// slopes has, for each operand of an operation, d times the slope of the result y in that operand.
// The operands are a and b, and the formulas are in postfix. What is not here has no slope.
//
// At a corner, min and max take half of each side, abs and pow are flat, and sqrt is as at 1e-7.
const slopes = `
add: d, d
sub: d, d neg
mul: d b mul, d a mul
fma: d b mul, d a mul, d
div: d b div, d y mul b div neg
rem: d, d a b div trunc mul neg
neg: d neg
abs: a 0 gt d a 0 lt d neg 0 select select
min_num: a b lt d a b eq d 0.5 mul 0 select select, b a lt d a b eq d 0.5 mul 0 select select
max_num: a b gt d a b eq d 0.5 mul 0 select select, b a gt d a b eq d 0.5 mul 0 select select
select: , a d 0 select, a 0 d select
sqrt: d 0.5 mul y 0 eq 0.000316227766 y select div
sin: d a cos mul
cos: d a sin mul neg
tan: d 1 y y mul add mul
asin: d 1 a a mul sub sqrt div
acos: d 1 a a mul sub sqrt div neg
atan: d 1 a a mul add div
atan2: d b mul a a mul b b mul add div, d a mul a a mul b b mul add div neg
sinh: d a cosh mul
cosh: d a sinh mul
tanh: d 1 y y mul sub mul
asinh: d a a mul 1 add sqrt div
acosh: d a a mul 1 sub sqrt div
atanh: d 1 a a mul sub div
exp: d y mul
exp2: d y mul 0.6931471805599453 mul
log: d a div
log2: d a 0.6931471805599453 mul div
log10: d a 2.302585092994046 mul div
pow: a 0 eq b 1 lt and 0 d b mul a b 1 sub pow mul select, d y mul a 0 gt a 1 select log mul
`

// usesSlopes reports whether the derivative of inst comes from slopes. A Convert, and a Select of
// aggregates or pointers, apply to the derivatives as they do to the operands.
func usesSlopes(inst *ir.Inst) bool {
	return inst.Op.IsTyped() && inst.Op != ir.Convert && (inst.Op != ir.Select || rewrite.ScalarIn(inst.Type()).IsFloat())
}

// slopeOf returns the formula for operand n of an operation, or "".
func slopeOf(op ir.Op, n int) string {
	_, rest, _ := strings.Cut(slopes, "\n"+op.String()+":")
	line, _, _ := strings.Cut(rest, "\n")
	if formulas := strings.Split(line, ","); n < len(formulas) {
		return strings.TrimSpace(formulas[n])
	}
	return ""
}

// scaleBySlope adds the product of d and the slope of inst in its operand n. primal returns an
// operand, or the result, as it is at that point.
func scaleBySlope(b *ir.Builder, inst *ir.Inst, n int, d *ir.Inst, primal func(*ir.Inst) *ir.Inst) *ir.Inst {
	t := inst.Type()
	var stack []*ir.Inst
	apply := func(result *ir.Inst, op ir.Op, count int) *ir.Inst {
		args := stack[len(stack)-count:]
		stack = stack[:len(stack)-count]
		return b.Emit(op, result, args...)
	}
	for word := range strings.FieldsSeq(slopeOf(inst.Op, n)) {
		var value *ir.Inst
		switch word {
		case "d":
			value = d
		case "y":
			value = primal(inst)
		case "a", "b":
			value = primal(inst.Arg(int(word[0] - 'a')))
		case "select":
			value = apply(t, ir.ParseOp(word), 3)
		case "add", "sub", "mul", "div", "pow":
			value = apply(t, ir.ParseOp(word), 2)
		case "eq", "lt", "gt", "and":
			value = apply(boolsLike(t), ir.ParseOp(word), 2)
		default:
			if number, err := strconv.ParseFloat(word, 64); err != nil {
				value = apply(t, ir.ParseOp(word), 1)
			} else if value = b.Float(rewrite.ScalarIn(t), number); t != value.Type() {
				value = b.Emit(ir.Fill, t, value)
			}
		}
		stack = append(stack, value)
	}
	if hasFiniteSlope(inst, n) {
		return stack[0]
	}
	return keepZero(b, d, stack[0])
}

// hasFiniteSlope reports whether the slope of inst in its operand n is finite for all operands.
func hasFiniteSlope(inst *ir.Inst, n int) bool {
	switch op := inst.Op; op {
	case ir.Add, ir.Sub, ir.Neg, ir.Abs, ir.MinNum, ir.MaxNum, ir.Select:
		return true
	case ir.Mul, ir.Div:
		other := inst.Arg(1 - n)
		if other.Op == ir.Fill {
			other = other.Arg(0)
		}
		if other.Op == ir.Const {
			factor := ir.FloatValue(other.Type().Op, other.Bits)
			return math.Abs(factor) <= math.MaxFloat64 && (op == ir.Mul || n == 0 && factor != 0)
		}
	}
	return false
}

// keepZero returns the product of d and a slope, but zero where d is zero and the slope is infinite
// or NaN. A product that is zero already is kept, since its own derivative may not be zero.
func keepZero(b *ir.Builder, d, product *ir.Inst) *ir.Inst {
	t := d.Type()
	bools, zero := boolsLike(t), b.ZeroValue(t)
	isValid := b.Emit(ir.Or, bools, b.Emit(ir.Ne, bools, d, zero), b.Emit(ir.Eq, bools, product, zero))
	return b.Emit(ir.Select, t, isValid, product, zero)
}

// boolsLike returns the type of a comparison of scalars, vectors or matrices of type t.
func boolsLike(t *ir.Inst) *ir.Inst {
	m := t.Module()
	if t == rewrite.ScalarIn(t) {
		return m.Type(ir.Bool)
	}
	return m.Compound(t.Op, append([]*ir.Inst{m.Type(ir.Bool)}, t.Args()[1:]...)...)
}
