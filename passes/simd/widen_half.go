package simd

// The widen-half pass removes f16, which WebAssembly lacks. A half is carried as its 16 bits, and
// each operation on it widens to f32, computes, and rounds back through the library.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const halfSignBit = 0x8000

func WidenHalf(c *rewrite.Context) {
	m := c.Module
	half := m.Type(ir.F16)
	if !half.IsUsed() {
		return
	}
	for _, f := range slices.Collect(m.Funcs()) {
		for inst := range f.Insts() {
			if inst.IsLanewise() && inst.Op != ir.Select && inst.Op != ir.Bitcast && (isHalf(inst) || isHalf(inst.Arg(0))) {
				inst.Replace(computeInFloat(c, inst))
			}
		}
	}
	// What is left only moves bits about. Interning carries this into every type and constant.
	half.ReplaceUses(m.Type(ir.I16))
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			if inst.Op == ir.Bitcast && inst.Type() == inst.Arg(0).Type() {
				inst.Replace(inst.Arg(0))
			}
		}
	}
}

func isHalf(value *ir.Inst) bool { return value.Type().Element().Op == ir.F16 }

func computeInFloat(c *rewrite.Context, inst *ir.Inst) *ir.Inst {
	b := ir.Before(inst)
	f32, half, i16 := b.Type(ir.F32), b.Type(ir.F16), b.Type(ir.I16)
	call := func(name string, x *ir.Inst) *ir.Inst { return b.Call(c.Library(name, x.Type()), x) }
	widen := func(x *ir.Inst) *ir.Inst {
		switch {
		case !isHalf(x):
			return x
		case x.Op == ir.Const:
			return b.ConstLanes(x.Type().WithElement(f32), func(n int) uint64 { return ir.FloatBits(ir.F32, ir.FloatValue(ir.F16, x.Lane(n))) })
		}
		return call("__half_to_float", b.Convert(ir.Bitcast, i16, x))
	}
	var bits *ir.Inst
	switch x := inst.Arg(0); {
	case inst.Op == ir.Neg:
		bits = b.Apply(ir.Xor, b.Convert(ir.Bitcast, i16, x), b.Int(x.Type().WithElement(i16), halfSignBit))
	case inst.Op == ir.Abs:
		bits = b.Apply(ir.And, b.Convert(ir.Bitcast, i16, x), b.Int(x.Type().WithElement(i16), halfSignBit-1))
	case !isHalf(inst) && inst.Op == ir.FConvert:
		return b.Convert(ir.FConvert, inst.Type().Element(), widen(x))
	case !isHalf(inst):
		return b.Emit(inst.Op, inst.Type(), rewrite.MapSlice(inst.Args(), widen)...)
	case inst.Op == ir.FConvert && x.Type().Element() == f32:
		bits = call("__float_to_half", x)
	case inst.Op == ir.FConvert:
		bits = call("__double_to_half", x)
	default:
		bits = call("__float_to_half", b.Emit(inst.Op, inst.Type().WithElement(f32), rewrite.MapSlice(inst.Args(), widen)...))
	}
	return b.Convert(ir.Bitcast, half, bits)
}
