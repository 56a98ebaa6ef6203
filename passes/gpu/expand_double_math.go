package gpu

// The expand-double-math pass implements the transcendental functions of doubles, which shading
// languages have only for floats, and the square root, which HLSL lacks too. Each becomes a function
// with no branches that reduces its argument to a short interval and sums a series there.

import (
	"math"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A doubleBuilder adds arithmetic on doubles. An operand is an instruction, a float64 or an int.
type doubleBuilder struct {
	*ir.Builder
	functions map[string]*ir.Inst
}

// ExpandDoubleMath is the expand-double-math pass.
func ExpandDoubleMath(c *rewrite.Context) {
	functions := map[string]*ir.Inst{}
	var expand func(inst *ir.Inst) *ir.Inst
	expand = func(inst *ir.Inst) *ir.Inst {
		if !isMissingForDouble(c.Module.Target, inst.Op) || rewrite.ScalarIn(inst.Type()).Op != ir.F64 {
			return nil
		}
		b := ir.Before(inst)
		if inst.Type().Op != ir.F64 {
			b.Simplify = expand
			return applyByElement(b, inst)
		}
		return doubleBuilder{b, functions}.call(inst.Op, inst.Args()...)
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		if value := expand(inst); value != nil {
			inst.Replace(value)
		}
	}
}

// needsDoubleMathEmulation reports whether target has doubles, but only basic arithmetic on them.
func needsDoubleMathEmulation(target ir.Target) bool {
	return target.Capabilities().Doubles && !target.Capabilities().DoubleMath
}

func isMissingForDouble(target ir.Target, op ir.Op) bool {
	return op == ir.Sqrt && needsDoubleMathEmulation(target) || op.IsInLibrary() && !op.IsOneOf(ir.Rem, ir.Fma)
}

// call adds a call of the function that implements op.
func (d doubleBuilder) call(op ir.Op, args ...*ir.Inst) *ir.Inst {
	if op == ir.Sqrt && !needsDoubleMathEmulation(d.Target) {
		return compute(d.Builder, op, args...)
	}
	return d.callFunction(op.String(), func(d doubleBuilder, x, y *ir.Inst) *ir.Inst { return d.buildBody(op, x, y) }, args...)
}

// callFunction adds a call of the function with a name, and defines that function on its first use.
func (d doubleBuilder) callFunction(name string, build func(d doubleBuilder, x, y *ir.Inst) *ir.Inst, args ...*ir.Inst) *ir.Inst {
	if d.functions[name] == nil {
		f := d.NewFunc(name+"_double", d.FuncType(args[0].Type(), rewrite.MapSlice(args, (*ir.Inst).Type)...))
		body := doubleBuilder{ir.AtEnd(f.NewBody()), d.functions}
		params := body.Block().Params()
		for n, param := range params {
			param.SetName("xy"[n : n+1])
		}
		body.Do(ir.Return, build(body, params[0], params[len(params)-1]))
		d.functions[name] = f
	}
	return d.Call(d.functions[name], args...)
}

// scale returns x * 2^exponent, in two steps so that neither factor overflows.
func (d doubleBuilder) scale(x, exponent *ir.Inst) *ir.Inst {
	return d.callFunction("scale", func(d doubleBuilder, x, y *ir.Inst) *ir.Inst {
		half := d.apply(ir.Floor, d.mul(y, 0.5))
		return d.mul(d.mul(x, d.raiseTwo(half)), d.raiseTwo(d.sub(y, half)))
	}, x, exponent)
}

// extractExponent returns the e for which |x| / 2^e is between 1/√2 and √2.
func (d doubleBuilder) extractExponent(x *ir.Inst) *ir.Inst {
	return d.callFunction("exponent", func(d doubleBuilder, x, _ *ir.Inst) *ir.Inst {
		magnitude := d.apply(ir.Abs, x)
		isSmall := d.less(magnitude, 1)
		bits := toBits(d.Builder, d.mul(d.mul(magnitude, d.choose(isSmall, 0x1p54, 1)), math.Sqrt2))
		biased := convertTo(d.Builder, d.Type(ir.U32), compute(d.Builder, ir.ShiftRight, bits, unsigned(d.Builder, 52)))
		return d.sub(convertTo(d.Builder, x.Type(), biased), d.choose(isSmall, 1023+54, 1023))
	}, x)
}

// buildBody computes a function of x, or of x and y.
func (d doubleBuilder) buildBody(op ir.Op, x, y *ir.Inst) *ir.Inst {
	switch op {
	case ir.Sqrt: // two steps of Newton's method from the root of a float
		half := d.apply(ir.Floor, d.mul(d.extractExponent(x), 0.5))
		mantissa := d.scale(x, d.mul(half, -2))
		root := convertTo(d.Builder, x.Type(), d.apply(ir.Sqrt, convertTo(d.Builder, d.Type(ir.F32), mantissa)))
		for range 2 {
			root = d.mul(d.add(root, d.div(mantissa, root)), 0.5)
		}
		return d.choose(d.apply(ir.Or, d.equal(x, 0), d.less(math.MaxFloat64, x)), x, d.scale(root, half))
	case ir.Exp, ir.Exp2:
		return d.buildExponential(op, x)
	case ir.Log, ir.Log2, ir.Log10:
		return d.buildLogarithm(op, x)
	case ir.Pow:
		magnitude := d.call(ir.Exp2, d.mul(y, d.call(ir.Log2, d.apply(ir.Abs, x))))
		signed := d.choose(d.equal(d.apply(ir.Floor, y), y), d.negateIf(d.isOdd(y), magnitude), math.NaN())
		return d.choose(d.apply(ir.Or, d.equal(y, 0), d.equal(x, 1)), 1, d.choose(d.less(x, 0), signed, magnitude))
	case ir.Sinh, ir.Cosh, ir.Tanh, ir.Asinh, ir.Acosh, ir.Atanh:
		return d.buildHyperbolic(op, x)
	}
	return d.buildTrigonometric(op, x, y)
}

func (d doubleBuilder) buildExponential(op ir.Op, x *ir.Inst) *ir.Inst {
	const ln2High = 0x1.62e42fp-1 // short enough for its product with the exponent to be exact
	var exponent, reduced *ir.Inst
	if x = d.clamp(x, 1200); op == ir.Exp {
		exponent = d.round(d.mul(x, math.Log2E))
		reduced = d.sub(d.sub(x, d.mul(exponent, ln2High)), d.mul(exponent, math.Ln2-ln2High))
	} else {
		exponent = d.round(x)
		reduced = d.mul(d.sub(x, exponent), math.Ln2)
	}
	return d.scale(d.sumSeries(reduced, 14, invertFactorial), exponent)
}

func (d doubleBuilder) buildLogarithm(op ir.Op, x *ir.Inst) *ir.Inst {
	ofTwo, ofE := math.Ln2, 1.0
	switch op {
	case ir.Log2:
		ofTwo, ofE = 1, math.Log2E
	case ir.Log10:
		ofTwo, ofE = math.Ln2/math.Ln10, math.Log10E
	}
	exponent := d.extractExponent(x)
	mantissa := d.scale(x, d.apply(ir.Neg, exponent))
	// ln m = 2 atanh((m - 1) / (m + 1))
	result := d.add(d.mul(exponent, ofTwo), d.mul(d.sumInverseTangent(d.div(d.sub(mantissa, 1), d.add(mantissa, 1)), 1), 2*ofE))
	return d.choose(d.less(0, x), d.choose(d.less(math.MaxFloat64, x), x, result), d.choose(d.equal(x, 0), math.Inf(-1), math.NaN()))
}

func (d doubleBuilder) buildHyperbolic(op ir.Op, x *ir.Inst) *ir.Inst {
	magnitude := func() *ir.Inst { return d.apply(ir.Abs, x) }
	// invertLarge returns ln(a + sqrt(a * a + sign)), without squaring a to infinity.
	invertLarge := func(a *ir.Inst, sign int) *ir.Inst {
		return d.add(d.call(ir.Log, a), d.call(ir.Log, d.add(1, d.call(ir.Sqrt, d.add(1, d.div(sign, d.mul(a, a)))))))
	}
	switch op {
	case ir.Tanh:
		clamped := d.clamp(x, 20)
		return d.div(d.call(ir.Sinh, clamped), d.call(ir.Cosh, clamped))
	case ir.Asinh:
		small := d.call(ir.Atanh, d.div(x, d.call(ir.Sqrt, d.add(1, d.mul(x, x)))))
		return d.choose(d.less(magnitude(), 0.5), small, d.negateIf(d.less(x, 0), invertLarge(magnitude(), 1)))
	case ir.Acosh:
		small := d.call(ir.Asinh, d.mul(d.call(ir.Sqrt, d.sub(x, 1)), d.call(ir.Sqrt, d.add(x, 1))))
		return d.choose(d.less(x, 2), small, invertLarge(x, -1))
	case ir.Atanh:
		return d.choose(d.less(magnitude(), 0.25), d.sumInverseTangent(x, 1), d.mul(d.call(ir.Log, d.div(d.add(1, x), d.sub(1, x))), 0.5))
	}
	root := d.call(ir.Exp, d.mul(magnitude(), 0.5)) // e^|x| overflows before half of it does
	large, small := d.mul(d.mul(root, 0.5), root), d.div(0.5, d.mul(root, root))
	if op == ir.Cosh {
		return d.add(large, small)
	}
	return d.choose(d.less(magnitude(), 1), d.mul(x, d.sumFactorialSeries(d.mul(x, x), 1)), d.negateIf(d.less(x, 0), d.sub(large, small)))
}

func (d doubleBuilder) buildTrigonometric(op ir.Op, x, y *ir.Inst) *ir.Inst {
	switch op {
	case ir.Tan:
		return d.div(d.call(ir.Sin, x), d.call(ir.Cos, x))
	case ir.Asin, ir.Acos:
		other := d.call(ir.Sqrt, d.mul(d.sub(1, x), d.add(1, x)))
		if op == ir.Acos {
			x, other = other, x
		}
		return d.call(ir.Atan2, x, other)
	case ir.Atan:
		return d.call(ir.Atan2, x, d.toValue(1))
	case ir.Atan2:
		rise, run := d.apply(ir.Abs, x), d.apply(ir.Abs, y)
		isSteep := d.less(run, rise)
		slope := d.choose(d.equal(rise, run), d.choose(d.equal(rise, 0), 0, 1), d.choose(isSteep, d.div(run, rise), d.div(rise, run)))
		// atan t = π/6 + atan((√3 t - 1) / (√3 + t))
		isShifted, root3 := d.less(2-math.Sqrt(3), slope), math.Sqrt(3)
		reduced := d.choose(isShifted, d.div(d.sub(d.mul(slope, root3), 1), d.add(slope, root3)), slope)
		angle := d.add(d.sumInverseTangent(reduced, -1), d.choose(isShifted, math.Pi/6, 0))
		angle = d.choose(isSteep, d.sub(math.Pi/2, angle), angle)
		return d.negateIf(d.hasSignBit(x), d.choose(d.hasSignBit(y), d.sub(math.Pi, angle), angle))
	}
	// Cody and Waite's reduction: the first two terms of π/2 are short, so their multiples are exact.
	const high, middle = 0x1.921fb4p0, 0x1.4442dp-24
	quadrant, reduced := d.round(d.mul(x, 2/math.Pi)), x
	for _, term := range [...]float64{high, middle, math.Pi/2 - high - middle} {
		reduced = d.sub(reduced, d.mul(quadrant, term))
	}
	if reduced = d.clamp(reduced, 1); op == ir.Cos {
		quadrant = d.add(quadrant, 1)
	}
	negatedSquare := d.apply(ir.Neg, d.mul(reduced, reduced))
	result := d.choose(d.isOdd(quadrant), d.sumFactorialSeries(negatedSquare, 0), d.mul(reduced, d.sumFactorialSeries(negatedSquare, 1)))
	return d.negateIf(d.isOdd(d.apply(ir.Floor, d.mul(quadrant, 0.5))), result)
}
