package wasm

// This file selects the instructions of relaxed SIMD, for a module that may use them.

import "github.com/lanewise/lanewise/ir"

// relaxed returns a shorter form of inst, or nil. A lane select gives the same result as a blend
// on every engine, since each lane of a mask is all ones or all zeros.
func (s *selector) relaxed(inst *ir.Inst) *node {
	m := inst.Module()
	switch {
	case !m.Relaxed:
	case inst.Op == ir.Select && inst.Arg(0).HasLanes():
		return s.op(v128, s.shape(inst.Arg(0))+".relaxed_laneselect", s.value(inst.Arg(1)), s.value(inst.Arg(2)), s.value(inst.Arg(0)))
	case !m.Fused || !inst.Type().IsFloat():
	case inst.Op == ir.Add && isLoneProduct(inst.Arg(0)):
		return s.fuse(".relaxed_madd", inst.Arg(0), inst.Arg(1))
	case inst.Op == ir.Add && isLoneProduct(inst.Arg(1)):
		return s.fuse(".relaxed_madd", inst.Arg(1), inst.Arg(0))
	case inst.Op == ir.Sub && isLoneProduct(inst.Arg(1)):
		return s.fuse(".relaxed_nmadd", inst.Arg(1), inst.Arg(0))
	}
	return nil
}

func isLoneProduct(x *ir.Inst) bool { return x.Op == ir.Mul && x.OnlyUser() != nil }

func (s *selector) fuse(name string, product, addend *ir.Inst) *node {
	return s.op(v128, s.shape(product)+name, s.value(product.Arg(0)), s.value(product.Arg(1)), s.value(addend))
}
