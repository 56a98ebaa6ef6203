package gpu

// The expand-remainder pass makes the floating-point remainder exact. Drivers compute it as
// x - y * trunc(x / y), where a quotient that rounds up to an integer gives about 0 instead of
// about y, as for 0.77 % 0.11.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// ExpandRemainder is the expand-remainder pass.
func ExpandRemainder(c *rewrite.Context) {
	functions := map[*ir.Inst]*ir.Inst{}
	var expand func(inst *ir.Inst) *ir.Inst
	expand = func(inst *ir.Inst) *ir.Inst {
		if inst.Op != ir.Rem || !rewrite.ScalarIn(inst.Type()).IsFloat() {
			return nil
		}
		b, t := ir.Before(inst), inst.Type()
		if t.Op == ir.Vector {
			b.Simplify = expand
			return applyByElement(b, inst)
		}
		if t.Op == ir.F16 {
			t = b.Type(ir.F32)
		}
		if functions[t] == nil {
			functions[t] = defineRemainder(t)
		}
		return convertTo(b, inst.Type(), b.Call(functions[t], convertTo(b, t, inst.Arg(0)), convertTo(b, t, inst.Arg(1))))
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		if value := expand(inst); value != nil {
			inst.Replace(value)
		}
	}
}

// defineRemainder returns a function that is exact while the error of a division changes the
// quotient by at most 1: for floats, below 2^22.
func defineRemainder(t *ir.Inst) *ir.Inst {
	m := t.Module()
	f := m.NewFunc("remainder_"+rewrite.FormatType(t), m.FuncType(t, t, t))
	b := ir.AtEnd(f.NewBody())
	x, y := b.Block().Params()[0], b.Block().Params()[1]
	dividend, divisor := compute(b, ir.Abs, x), compute(b, ir.Abs, y)
	quotient := compute(b, ir.Trunc, compute(b, ir.Div, dividend, divisor))
	x.SetName("x")
	y.SetName("y")
	dividend.SetName("dividend")
	divisor.SetName("divisor")
	quotient.SetName("quotient")
	rest := subtractProduct(b, dividend, quotient, divisor)
	rest = b.Select(compareBy(b, ir.Lt, rest, b.Zero(t)), compute(b, ir.Add, rest, divisor), rest)
	rest = b.Select(compareBy(b, ir.Lt, rest, divisor), rest, compute(b, ir.Sub, rest, divisor))
	rest = b.Select(compareBy(b, ir.Lt, x, b.Zero(t)), compute(b, ir.Neg, rest), rest)
	b.Do(ir.Return, b.Select(compareBy(b, ir.Lt, dividend, divisor), x, rest))
	return f
}

// subtractProduct returns x - y * z without rounding the product. A driver need not fuse an fma of
// floats, so each factor is split into two halves of 12 bits, whose products are exact.
func subtractProduct(b *ir.Builder, x, y, z *ir.Inst) *ir.Inst {
	if x.Type().Op == ir.F64 {
		return compute(b, ir.Fma, compute(b, ir.Neg, y), z, x)
	}
	split := func(factor *ir.Inst) [2]*ir.Inst {
		high := fromBits(b, factor.Type(), compute(b, ir.And, toBits(b, factor), b.Const(b.Type(ir.U32), 0xFFFFF000)))
		low := compute(b, ir.Sub, factor, high)
		high.SetName(factor.Name() + "_high")
		low.SetName(factor.Name() + "_low")
		return [2]*ir.Inst{high, low}
	}
	halvesOfZ := split(z)
	for _, first := range split(y) {
		for _, second := range halvesOfZ {
			x = compute(b, ir.Sub, x, compute(b, ir.Mul, first, second))
		}
	}
	return x
}
