package gpu

// This file has the arithmetic that expand-double-math writes its functions with.

import "github.com/lanewise/lanewise/ir"

func (d doubleBuilder) toValue(operand any) *ir.Inst {
	switch x := operand.(type) {
	case int:
		return d.Float(d.Type(ir.F64), float64(x))
	case float64:
		return d.Float(d.Type(ir.F64), x)
	}
	return operand.(*ir.Inst)
}

func (d doubleBuilder) apply(op ir.Op, operands ...any) *ir.Inst {
	values := make([]*ir.Inst, len(operands))
	for n, operand := range operands {
		values[n] = d.toValue(operand)
	}
	if op == ir.Lt || op == ir.Eq {
		return compareBy(d.Builder, op, values[0], values[1])
	}
	return compute(d.Builder, op, values...)
}

func (d doubleBuilder) add(x, y any) *ir.Inst   { return d.apply(ir.Add, x, y) }
func (d doubleBuilder) sub(x, y any) *ir.Inst   { return d.apply(ir.Sub, x, y) }
func (d doubleBuilder) mul(x, y any) *ir.Inst   { return d.apply(ir.Mul, x, y) }
func (d doubleBuilder) div(x, y any) *ir.Inst   { return d.apply(ir.Div, x, y) }
func (d doubleBuilder) less(x, y any) *ir.Inst  { return d.apply(ir.Lt, x, y) }
func (d doubleBuilder) equal(x, y any) *ir.Inst { return d.apply(ir.Eq, x, y) }

func (d doubleBuilder) choose(condition *ir.Inst, ifTrue, ifFalse any) *ir.Inst {
	return d.Select(condition, d.toValue(ifTrue), d.toValue(ifFalse))
}

func (d doubleBuilder) negateIf(condition, x *ir.Inst) *ir.Inst {
	return d.choose(condition, d.apply(ir.Neg, x), x)
}

// clamp limits the magnitude of x. Unlike a GPU's min and max, it keeps a NaN.
func (d doubleBuilder) clamp(x *ir.Inst, limit int) *ir.Inst {
	return d.choose(d.less(limit, x), limit, d.choose(d.less(x, -limit), -limit, x))
}

func (d doubleBuilder) round(x *ir.Inst) *ir.Inst { return d.apply(ir.Floor, d.add(x, 0.5)) }

// isOdd tests an x that is an integer.
func (d doubleBuilder) isOdd(x *ir.Inst) *ir.Inst {
	half := d.mul(x, 0.5)
	return d.less(d.apply(ir.Floor, half), half)
}

func (d doubleBuilder) hasSignBit(x *ir.Inst) *ir.Inst {
	return d.less(d.Const(d.Type(ir.U64), 1<<63-1), toBits(d.Builder, x))
}

// raiseTwo returns 2^exponent, for an integer from -1022 to 1023.
func (d doubleBuilder) raiseTwo(exponent *ir.Inst) *ir.Inst {
	biased := convertTo(d.Builder, d.Type(ir.U64), convertTo(d.Builder, d.Type(ir.U32), d.add(exponent, 1023)))
	return fromBits(d.Builder, exponent.Type(), compute(d.Builder, ir.ShiftLeft, biased, unsigned(d.Builder, 52)))
}

// sumSeries evaluates the sum of coefficient(n) * x^n by Horner's rule.
func (d doubleBuilder) sumSeries(x *ir.Inst, termCount int, coefficient func(n int) float64) *ir.Inst {
	sum := d.toValue(coefficient(termCount - 1))
	for n := termCount - 2; n >= 0; n-- {
		sum = d.add(d.mul(sum, x), coefficient(n))
	}
	return sum
}

// sumFactorialSeries evaluates the sum of x^n / (2n + offset)!, for |x| of at most 1.
func (d doubleBuilder) sumFactorialSeries(x *ir.Inst, offset int) *ir.Inst {
	return d.sumSeries(x, 9, func(n int) float64 { return invertFactorial(2*n + offset) })
}

// sumInverseTangent returns atanh x if sign is 1, and atan x if it is -1, for |x| of at most 0.27.
func (d doubleBuilder) sumInverseTangent(x *ir.Inst, sign int) *ir.Inst {
	return d.mul(x, d.sumSeries(d.mul(d.mul(x, sign), x), 14, func(n int) float64 { return 1 / float64(2*n+1) }))
}

func invertFactorial(n int) float64 {
	factorial := 1.0
	for ; n > 1; n-- {
		factorial *= float64(n)
	}
	return 1 / factorial
}
