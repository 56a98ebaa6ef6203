package analysis

// This file finds the instructions of per-thread code whose index may be out of bounds.

import "github.com/lanewise/lanewise/ir"

// IsBufferBoundsCheck reports whether inst is where a buffer's subscript selects between an address
// and null. Its condition is then "index < limit".
func IsBufferBoundsCheck(inst *ir.Inst) bool {
	return inst.Op == ir.Select && inst.Type().Op == ir.PointerTo && inst.Pos.InLibrary() && inst.Arg(0).Op == ir.Lt
}

// GetCheckedIndexType returns the array, vector or matrix type that the program indexes with inst,
// or nil if there is none or the index is known to be in bounds.
func GetCheckedIndexType(inst *ir.Inst) *ir.Inst {
	if inst.Op != ir.Element && inst.Op != ir.ElementAddress || !inst.Pos.InProgram() || inst.Has(ir.InBounds) {
		return nil
	}
	t, index := inst.Arg(0).Type(), inst.Arg(1)
	if inst.Op == ir.ElementAddress {
		t = t.Arg(0)
	}
	if t.Op == ir.OpenArray || index.Op == ir.Const && index.Bits < uint64(t.Length()) {
		return nil
	}
	return t
}
