package gpu

// This file does the arithmetic of 64-bit integers with words, much as one does it on paper.

import "github.com/lanewise/lanewise/ir"

// buildArithmetic computes an operation whose result is a t. If it has one operand, y is x.
func (p pairBuilder) buildArithmetic(op ir.Op, t, x, y *ir.Inst) *ir.Inst {
	switch op {
	case ir.Add:
		low := p.do(op, p.low(x), p.low(y))
		carry := p.as(ir.U32, p.test(ir.Lt, low, p.low(x)))
		return p.join(t, low, p.do(op, p.do(op, p.high(x), p.high(y)), carry))
	case ir.Sub:
		borrow := p.as(ir.U32, p.test(ir.Lt, p.low(x), p.low(y)))
		return p.join(t, p.do(op, p.low(x), p.low(y)), p.do(op, p.do(op, p.high(x), p.high(y)), borrow))
	case ir.Mul:
		crossed := p.do(ir.Add, p.do(op, p.low(x), p.high(y)), p.do(op, p.high(x), p.low(y)))
		return p.join(t, p.do(op, p.low(x), p.low(y)), p.do(ir.Add, p.productHigh(p.low(x), p.low(y)), crossed))
	case ir.Rem:
		return p.do(ir.Sub, x, p.do(ir.Mul, p.do(ir.Div, x, y), y))
	case ir.Lt:
		return p.Select(p.test(ir.Eq, p.high(x), p.high(y)), p.test(op, p.low(x), p.low(y)), p.test(op, p.top(x), p.top(y)))
	case ir.MinNum:
		return p.Select(p.test(ir.Lt, x, y), x, y)
	case ir.MaxNum:
		return p.Select(p.test(ir.Lt, x, y), y, x)
	case ir.Abs:
		return p.negatedIf(p.isNegative(x), x)
	case ir.ShiftLeft:
		return p.shift(op, x, y)
	}
	switch {
	case t.IsInteger() || x.Type().IsInteger():
		return p.buildSigned(op, t, x, y)
	case op == ir.ShiftRight:
		return p.shift(op, x, y)
	case op == ir.Div:
		return p.divide(x, y)
	case t.IsFloat():
		return p.toFloat(t, x)
	}
	return p.fromFloat(t, x)
}

// buildSigned does a right shift, a division or a conversion by way of the unsigned one.
func (p pairBuilder) buildSigned(op ir.Op, t, x, y *ir.Inst) *ir.Inst {
	magnitude := func(x *ir.Inst) *ir.Inst { return p.as(ir.U64, p.do(ir.Abs, x)) }
	switch op {
	case ir.ShiftRight: // the complement of a negative number has zeros to shift in
		fill := p.do(op, p.top(x), p.number(31))
		signs := p.join(t, fill, fill)
		return p.do(ir.Xor, p.as(t.Op, p.do(op, p.as(ir.U64, p.do(ir.Xor, x, signs)), y)), signs)
	case ir.Div:
		return p.negatedIf(p.test(ir.Ne, p.isNegative(x), p.isNegative(y)), p.as(t.Op, p.do(op, magnitude(x), magnitude(y))))
	}
	return p.negatedIf(p.isNegative(x), p.as(t.Op, magnitude(x)))
}

func (p pairBuilder) isNegative(x *ir.Inst) *ir.Inst {
	if !x.Type().IsFloat() {
		x = p.top(x)
	}
	return p.test(ir.Lt, x, p.Zero(x.Type()))
}

func (p pairBuilder) negatedIf(condition, x *ir.Inst) *ir.Inst {
	return p.Select(condition, p.do(ir.Neg, x), x)
}

// productHigh returns the upper word of the product of two, from the products of their halves.
func (p pairBuilder) productHigh(x, y *ir.Inst) *ir.Inst {
	lower := func(word *ir.Inst) *ir.Inst { return p.do(ir.And, word, p.number(0xFFFF)) }
	upper := func(word *ir.Inst) *ir.Inst { return p.do(ir.ShiftRight, word, p.number(16)) }
	x0, x1, y0, y1 := lower(x), upper(x), lower(y), upper(y)
	first := p.do(ir.Add, p.do(ir.Mul, x1, y0), upper(p.do(ir.Mul, x0, y0)))
	second := p.do(ir.Add, p.do(ir.Mul, x0, y1), lower(first))
	return p.do(ir.Add, p.do(ir.Add, p.do(ir.Mul, x1, y1), upper(first)), upper(second))
}

// shift moves in zeros. The bits leave one word, near, for the other, far.
func (p pairBuilder) shift(op ir.Op, x, count *ir.Inst) *ir.Inst {
	near, far, back := p.low(x), p.high(x), ir.ShiftRight
	if op == ir.ShiftRight {
		near, far, back = far, near, ir.ShiftLeft
	}
	within, isShort := p.do(ir.And, count, p.number(31)), p.test(ir.Eq, p.do(ir.And, count, p.number(32)), p.number(0))
	moved := p.do(op, near, within)
	crossing := p.do(back, p.do(back, near, p.number(1)), p.do(ir.Sub, p.number(31), within)) // no word shifts by 32 at once
	near, far = p.Select(isShort, moved, p.number(0)), p.Select(isShort, p.do(ir.Or, p.do(op, far, within), crossing), moved)
	if op == ir.ShiftRight {
		near, far = far, near
	}
	return p.join(x.Type(), near, far)
}

// divide is long division. As each bit of x leaves for the remainder, one of the quotient comes in.
func (p pairBuilder) divide(x, y *ir.Inst) *ir.Inst {
	t, one := x.Type(), p.number(1)
	p.If(p.test(ir.Eq, p.do(ir.Or, p.high(x), p.high(y)), p.number(0)), func() {
		p.Do(ir.Return, p.as(t.Op, p.do(ir.Div, p.low(x), p.low(y))))
	}, nil)
	bits, remainder := p.Local(t, "bits"), p.Local(t, "remainder")
	p.Store(bits, x)
	p.Store(remainder, p.Zero(t))
	p.CountedLoop(p.Int32(0), p.Int32(64), p.Int32(1), func(*ir.Inst) {
		old := p.LoadVar(bits)
		brought := p.do(ir.Or, p.do(ir.ShiftLeft, p.LoadVar(remainder), one), p.do(ir.ShiftRight, old, p.number(63)))
		fits := p.test(ir.Ge, brought, y)
		p.Store(remainder, p.Select(fits, p.do(ir.Sub, brought, y), brought))
		p.Store(bits, p.do(ir.Or, p.do(ir.ShiftLeft, old, one), p.as(t.Op, fits)))
	})
	return p.LoadVar(bits)
}

// toFloat rounds only once. For a float it keeps the top 32 bits, and in the last of those whether
// any below were set.
func (p pairBuilder) toFloat(t, x *ir.Inst) *ir.Inst {
	if t.Op == ir.F64 {
		return p.do(ir.Add, p.do(ir.Mul, p.as(t.Op, p.high(x)), p.Float(t, 1<<32)), p.as(t.Op, p.low(x)))
	}
	const bias, fractionBits = 127, 23
	dropped := p.do(ir.Sub, p.number(32), p.do(ir.Clz, p.high(x)))
	kept := p.do(ir.ShiftRight, x, dropped)
	rounded := p.do(ir.Or, p.low(kept), p.as(ir.U32, p.test(ir.Ne, p.do(ir.ShiftLeft, kept, dropped), x)))
	scale := p.Emit(ir.Reinterpret, p.Type(ir.F32), p.do(ir.ShiftLeft, p.do(ir.Add, dropped, p.number(bias)), p.number(fractionBits)))
	return p.as(t.Op, p.do(ir.Mul, p.as(ir.F32, rounded), scale))
}

func (p pairBuilder) fromFloat(t, x *ir.Inst) *ir.Inst {
	if x.Type().Op == ir.F16 {
		return p.as(t.Op, p.as(ir.U32, x))
	}
	unit := p.Float(x.Type(), 1<<32)
	high := p.as(ir.U32, p.do(ir.Mul, x, p.Float(x.Type(), 1.0/(1<<32))))
	return p.join(t, p.do(ir.Sub, x, p.do(ir.Mul, p.as(x.Type().Op, high), unit)), high)
}
