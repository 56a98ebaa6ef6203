package gpu

// The widen-integers pass computes 8-bit and 16-bit integers in 32 bits, for the targets that have
// no others. A value is kept extended, and cut back to its width after whatever could overflow that.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func isNarrowInteger(t *ir.Inst) bool { return !t.IsFloat() && (t.Width() == 8 || t.Width() == 16) }

func WidenIntegers(c *rewrite.Context) {
	m := c.Module
	for _, constant := range m.Interned(ir.Const) {
		if t := constant.Type(); constant.IsUsed() && isNarrowInteger(t) && t.IsInteger() {
			constant.ReplaceUses(m.Int32(int(constant.Signed())))
		}
	}
	for _, inst := range rewrite.AllInsts(m) {
		switch t := rewrite.ScalarIn(inst.Type()); {
		case inst.Op == ir.Reinterpret && t.Width() == 16:
			c.Remark(inst.Pos, "the bits of a half go through a pair of them")
			inst.Replace(reinterpretHalf(ir.Before(inst), inst))
		case isNarrowInteger(t) && (inst.Op == ir.Intrinsic || inst.Op.IsOneOf(ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Neg, ir.Abs, ir.Not, ir.ShiftLeft, ir.Convert)):
			c.Remark(inst.Pos, "%s is computed in 32 bits", rewrite.FormatType(t))
			users := inst.Users()
			truncated := truncateToWidth(rewrite.BuilderAfter(inst), inst, t)
			for _, user := range users {
				replaceOperand(user, inst, truncated)
			}
			truncated.SetName(inst.Name())
			inst.SetName("")
		}
	}
	for _, t := range slices.Concat(m.Interned(ir.I8), m.Interned(ir.I16), m.Interned(ir.U8), m.Interned(ir.U16)) {
		t.ReplaceUses(wordFor(t))
	}
}

func truncateToWidth(b *ir.Builder, x, narrow *ir.Inst) *ir.Inst {
	u32 := b.Type(ir.U32)
	if narrow.IsUnsigned() {
		return compute(b, ir.And, x, broadcast(b, x.Type(), b.Int(u32, 1<<narrow.Width()-1)))
	}
	shiftCount := broadcast(b, x.Type(), b.Int(u32, 32-narrow.Width()))
	return compute(b, ir.ShiftRight, compute(b, ir.ShiftLeft, x, shiftCount), shiftCount)
}

func reinterpretHalf(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	x, t, u32, f32 := inst.Arg(0), inst.Type(), b.Type(ir.U32), b.Type(ir.F32)
	pair := b.Compound(ir.Vector, f32, b.Int32(2))
	if t.IsFloat() {
		return convertTo(b, t, rewrite.PartOf(b, b.EmitIntrinsic(intrinsic.UnpackHalf, pair, convertTo(b, u32, x)), 0))
	}
	bits := b.EmitIntrinsic(intrinsic.PackHalf, u32, b.Emit(ir.Make, pair, convertTo(b, f32, x), b.Zero(f32)))
	return truncateToWidth(b, convertTo(b, wordFor(t), bits), t)
}
