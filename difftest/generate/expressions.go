package generate

// This file makes expressions, which have no side effects and a meaning for all operands.

import (
	"fmt"
	"math"
)

// An expression's text can be an operand as it stands. A condition's value is 0 or 1.
type expression struct {
	text  string
	value func(*frame) uint64
}

func condition(text string, holds func(*frame) bool) expression {
	return expression{"(" + text + ")", func(f *frame) uint64 {
		if holds(f) {
			return 1
		}
		return 0
	}}
}

func (e expression) holds(f *frame) bool { return e.value(f) != 0 }

func (e expression) mapped(text string, change func(uint64) uint64) expression {
	return expression{text, func(f *frame) uint64 { return change(e.value(f)) }}
}

func (g *generator) someType(s scope) *number {
	if s.parameter != nil && !s.uniform && g.oneIn(2) {
		return s.parameter
	}
	if g.oneIn(10) {
		return g.anyNumber()
	}
	return pick(g, g.palette...)
}

func (g *generator) expression(s scope, t *number, depth int) expression {
	return shrinkable(g, func() (expression, []expression) {
		simpler := []expression{g.whole(t, 1)}
		operand := func() expression {
			inner := s
			inner.uniform = s.uniform || !t.isParameter() && g.oneIn(6)
			simpler = append(simpler, g.expression(inner, t, depth-1-g.IntN(2)))
			return simpler[len(simpler)-1]
		}
		var e expression
		switch kind := g.IntN(12); {
		case depth <= 0:
			e = g.leaf(s, t)
		case kind == 0:
			from := g.someType(s)
			e = g.convert(t, from, g.expression(s, from, depth-1))
		case kind == 1 && !t.isParameter() && g.oneIn(4):
			test := g.condition(s, depth-1)
			e = test.mapped(g.cast(t, test.text), func(v uint64) uint64 { return t.convert(u32, v) })
		case kind == 1:
			e = choose(g.condition(s, depth-1), operand(), operand())
		case kind < 4:
			e = g.idiom(s, t, operand)
		case t.isFloat:
			e = g.floatOperation(t, operand)
		default:
			e = g.integerOperation(s, t, operand)
		}
		return e, simpler
	})
}

func (g *generator) leaf(s scope, t *number) expression {
	if g.oneIn(5) {
		return g.literal(t, g.sample(t))
	}
	return g.load(s, t)
}

func (g *generator) load(s scope, t *number) expression {
	p := g.lvalue(s, t, false)
	return g.convert(t, p.number, p.read())
}

func (g *generator) binary(t *number, op string, x, y expression) expression {
	text := "(" + x.text + " " + op + " " + y.text + ")"
	if mayOverflow := op == "+" || op == "-" || op == "*" || op == "<<"; mayOverflow && t.signed && !t.isFloat && !g.Slang {
		text = g.cast(t, "("+g.cast(unsigned[t.bits], x.text)+" "+op+" "+g.cast(unsigned[t.bits], y.text)+")")
	}
	return expression{text, func(f *frame) uint64 { return t.apply(op, x.value(f), y.value(f)) }}
}

func compare(t *number, op string, x, y expression) expression {
	return condition(x.text+" "+op+" "+y.text, func(f *frame) bool { return t.compare(op, x.value(f), y.value(f)) })
}

func choose(test, x, y expression) expression {
	return expression{fmt.Sprintf("(%s ? %s : %s)", test.text, x.text, y.text), func(f *frame) uint64 {
		if test.holds(f) {
			return x.value(f)
		}
		return y.value(f)
	}}
}

func (g *generator) negate(t *number, x expression) expression {
	if !t.isFloat || g.Portable { // ispc 1.17 negates a float by subtracting it from zero
		return g.binary(t, "-", g.whole(t, 0), x)
	}
	return x.mapped("(- "+x.text+")", func(v uint64) uint64 { return v ^ 1<<63 })
}

func floatCall(t *number, name string, x expression) expression {
	function := map[string]func(float64) float64{"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "sqrt": math.Sqrt, "round": math.RoundToEven}[name]
	return x.mapped(name+"("+x.text+")", func(v uint64) uint64 { return t.round(function(float(v))) })
}

func (g *generator) convert(to, from *number, x expression) expression {
	switch {
	case to == from:
		return x
	case to.isFloat && to.bits == 16 && from.bits == 64:
		return g.convert(to, f32, g.convert(f32, from, x)) // it is not said whether this rounds once or twice
	case from.isFloat && !to.isFloat:
		size := floatCall(from, "abs", x)
		if !to.signed {
			x = size
		}
		limit := g.literal(from, from.round(math.Ldexp(1, min(to.bits-1, from.bits-1))))
		x = choose(compare(from, "<", size, limit), x, g.whole(from, 3))
	}
	return x.mapped(g.cast(to, x.text), func(v uint64) uint64 { return to.convert(from, v) })
}

func (g *generator) floatOperation(t *number, operand func() expression) expression {
	switch g.IntN(8) {
	case 0:
		return floatCall(t, pick(g, "abs", "floor", "ceil", "round"), operand())
	case 1:
		return pick(g, g.negate, func(t *number, x expression) expression { return floatCall(t, "sqrt", floatCall(t, "abs", x)) })(t, operand())
	}
	return g.binary(t, pick(g, "+", "+", "-", "-", "*", "*", "/"), operand(), operand())
}

func (g *generator) integerOperation(s scope, t *number, operand func() expression) expression {
	x := operand()
	switch g.IntN(10) {
	case 0:
		return g.binary(t, pick(g, "<<", ">>"), x, g.binary(t, "&", operand(), g.whole(t, t.bits-1)))
	case 1:
		return g.binary(t, pick(g, "<<", ">>"), x, g.whole(t, g.IntN(t.bits)))
	case 2:
		return g.division(s, t, x, operand)
	case 3:
		return g.extreme(t, pick(g, "min", "max"), x, operand())
	case 4:
		if g.oneIn(2) {
			return g.negate(t, x)
		}
		return x.mapped("(~"+x.text+")", func(v uint64) uint64 { return t.wrap(^v) })
	}
	return g.binary(t, pick(g, "+", "+", "-", "*", "&", "|", "^"), x, operand())
}

func (g *generator) extreme(t *number, name string, x, y expression) expression {
	e := choose(compare(t, map[string]string{"min": "<", "max": ">"}[name], x, y), x, y)
	return expression{fmt.Sprintf("%s(%s, %s)", name, x.text, y.text), e.value}
}

// division never divides by 0 or -1, though idle lanes may.
func (g *generator) division(s scope, t *number, x expression, operand func() expression) expression {
	op := pick(g, "/", "%")
	if constant := g.sample(t); constant+1 > 1 && g.oneIn(2) {
		return g.binary(t, op, x, g.literal(t, constant))
	}
	if !g.Portable && g.oneIn(2) {
		y := g.load(s, t) // a constant zero would be an error
		return choose(compare(t, ">", y, g.whole(t, 0)), g.binary(t, op, x, y), x)
	}
	return g.binary(t, op, x, g.binary(t, "|", g.binary(t, "&", operand(), g.whole(t, ^2)), g.whole(t, 1)))
}

// idiom makes the shapes that the optimizer has rules for. They repeat an operand, which chance
// alone seldom does.
func (g *generator) idiom(s scope, t *number, operand func() expression) expression {
	x, op := operand(), pick(g, "+", "-", "*")
	either := func(test, x, y expression) expression {
		if g.oneIn(2) {
			x, y = y, x
		}
		return choose(test, x, y)
	}
	switch kind := g.IntN(8); {
	case kind == 0:
		y := operand()
		return either(compare(t, pick(g, "<", "<=", ">", ">="), x, y), x, y)
	case kind == 1:
		return either(g.condition(s, 0), g.negate(t, x), x)
	case (kind == 5 || kind == 6) && t.isFloat: // a sign that one bit of an integer sets
		bits, y := unsigned[t.bits], g.load(s, t)
		bit := g.binary(bits, "&", g.load(s, bits), g.whole(bits, 1<<g.IntN(4)))
		return either(compare(bits, pick(g, "==", "!="), bit, g.whole(bits, 0)), g.negate(t, y), y)
	case kind == 2:
		return either(g.condition(s, 0), g.binary(t, op, x, operand()), pick(g, x, g.binary(t, op, x, operand())))
	case kind == 3:
		return either(g.condition(s, 0), g.binary(t, op, operand(), x), g.binary(t, op, operand(), x))
	case kind == 4:
		return either(g.condition(s, 0), x, g.whole(t, pick(g, 0, -1)))
	case kind == 5 && !t.isFloat && t.bits < 64:
		return g.narrowed(s, t)
	case kind == 6 && !t.isFloat && t.bits < 64 && !g.forGPU:
		wide := map[bool][]*number{false: {u16, u32, u64}, true: {i16, i32, i64}}[t.signed][t.bits/16]
		product := g.binary(wide, op, g.convert(wide, t, x), g.convert(wide, t, operand()))
		return g.convert(t, wide, g.binary(wide, ">>", product, g.whole(wide, pick(g, 1, t.bits-1, t.bits))))
	}
	if !t.isFloat {
		op = pick(g, op, "&", "|", "^")
	}
	return g.binary(t, pick(g, op, "+", "-"), g.binary(t, op, x, g.literal(t, g.sample(t))), pick(g, x, g.literal(t, g.sample(t))))
}

// narrowed clamps a wider integer to t's range, or nearly so, and converts it.
func (g *generator) narrowed(s scope, t *number) expression {
	wide := g.among(i16, i32, i32, u32)
	low, high := g.whole(wide, pick(g, 0, 0, 0, -1, 1)), g.whole(wide, 1<<min(t.bits, 16)-pick(g, 1, 1, 1, 0, 2))
	x := g.expression(s, wide, 1)
	return g.convert(t, wide, pick(g, g.extreme(wide, "min", g.extreme(wide, "max", x, low), high), g.extreme(wide, "max", g.extreme(wide, "min", x, high), low)))
}

func (g *generator) condition(s scope, depth int) expression {
	return shrinkable(g, func() (expression, []expression) {
		s.uniform = s.uniform || g.oneIn(8)
		switch kind := g.IntN(8); {
		case depth > 0 && kind < 2:
			x, y := g.condition(s, depth-1), g.condition(s, depth-1)
			return logical(pick(g, "&&", "||"), x, y), []expression{x, y}
		case depth > 0 && kind == 2:
			x := g.condition(s, depth-1)
			return condition("!"+x.text, func(f *frame) bool { return !x.holds(f) }), []expression{x}
		}
		if flags := s.those(func(v *variable) bool { return v.shape == flag }); len(flags) > 0 && !s.uniform && g.oneIn(3) {
			v := pick(g, flags...)
			return condition(v.name, func(f *frame) bool { return f.cells[v.cell] != 0 }), nil
		}
		t := g.someType(s)
		x := g.expression(s, t, depth)
		if !t.isFloat && g.oneIn(2) {
			return compare(t, pick(g, "==", "!=", ">"), g.binary(t, "&", x, g.whole(t, pick(g, 1, 2, 3, 4, 6))), g.whole(t, 0)), nil
		}
		return compare(t, pick(g, "<", "<", ">", ">", "<=", ">=", "==", "!="), x, g.expression(s, t, 0)), nil
	})
}

func logical(op string, x, y expression) expression {
	return condition(x.text+" "+op+" "+y.text, func(f *frame) bool {
		if first := x.holds(f); first == (op == "||") {
			return first
		}
		return y.holds(f)
	})
}

// index returns an int from 0 to mask.
func (g *generator) index(s scope, mask int) expression {
	return shrinkable(g, func() (expression, []expression) {
		constant := g.whole(i32, g.IntN(mask+1))
		if s.inIndex || g.oneIn(3) {
			return constant, nil
		}
		s.inIndex, s.uniform = true, s.uniform || g.oneIn(4)
		return g.binary(i32, "&", g.leaf(s, i32), g.whole(i32, mask)), []expression{constant}
	})
}

// digest returns a uint that depends on all of x, but not on which NaN it is.
func (g *generator) digest(t *number, x expression) expression {
	switch {
	case t.isFloat && t.bits == 64:
		bits := expression{g.either("intbits(", "bit_cast<uint64_t>(") + x.text + ")", x.value}
		return choose(compare(t, "==", x, x), g.digest(u64, bits), g.whole(u32, 7))
	case t.isFloat:
		x = g.convert(f32, t, x)
		bits := x.mapped(g.either("intbits(", "asuint(")+x.text+")", func(v uint64) uint64 { return uint64(math.Float32bits(float32(float(v)))) })
		return choose(compare(f32, "==", x, x), bits, g.whole(u32, 7))
	case t.bits == 64:
		x = g.binary(t, "+", x, g.binary(t, ">>", x, g.whole(t, 32)))
	}
	return g.convert(u32, t, x)
}
