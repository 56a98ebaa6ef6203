package analysis

// This file says what an instruction may do in addition to producing a value, and which memory it may touch.

import "github.com/lanewise/lanewise/ir"

// HasEffect reports whether inst must run even if its value is unused. A load or a division that
// might trap does not count: a program that traps that way has no meaning to keep.
func HasEffect(inst *ir.Inst) bool {
	if inst.Op == ir.Intrinsic {
		return inst.IntrinsicKind().HasEffect()
	}
	return inst.Op.WritesMemory() && !isPureCall(inst) || inst.Op.IsTerminator()
}

func isPureCall(inst *ir.Inst) bool { return inst.Op == ir.Call && inst.Arg(0).Has(ir.Pure) }

// IsPure reports whether inst's value depends on its operands alone, and it does nothing else.
func IsPure(inst *ir.Inst) bool {
	return isPureCall(inst) || !HasEffect(inst) && !inst.Op.ReadsMemory() && inst.Op != ir.Var && inst.Op != ir.Param
}

// CanSpeculate reports whether inst may run where the program would not have run it.
func CanSpeculate(inst *ir.Inst) bool {
	switch {
	case inst.Op.IsDivision():
		divisor := inst.Arg(1)
		return divisor.IsSplatConst() && !divisor.IsZero() && !divisor.IsOnes()
	case inst.Op == ir.Load:
		return AccessOf(inst).InBounds()
	}
	return IsPure(inst) && inst.Op != ir.Call // even a pure one may divide by zero
}

// Root returns the pointer that address is an offset from, through any number of Offsets and
// Splats. It is a Var or a Global when the object is known.
func Root(address *ir.Inst) *ir.Inst {
	for address.Op == ir.Offset || address.Op == ir.Splat {
		address = address.Arg(0)
	}
	return address
}

// IsObject reports whether pointer is the address of a whole variable.
func IsObject(pointer *ir.Inst) bool { return pointer.Op == ir.Var || pointer.Op == ir.Global }

// An Access is the memory that an instruction reads or writes.
type Access struct {
	// Base is the address less its constant offsets.
	Base   *ir.Inst
	Offset int
	// Size is the bytes from Base+Offset, or 0 when the extent is unknown.
	Size int
}

// AccessOf returns the memory at the first operand of a scalar, masked or gathering load or store.
func AccessOf(inst *ir.Inst) Access {
	var a Access
	a.Base, a.Offset = WithoutConstantOffset(inst.Arg(0))
	switch inst.Op {
	case ir.Load, ir.MaskedLoad:
		a.Size = inst.Type().ByteSize()
	case ir.Store, ir.MaskedStore:
		a.Size = inst.Arg(1).Type().ByteSize()
	}
	return a
}

// WithoutConstantOffset takes from address the constant that is added to it in every lane.
func WithoutConstantOffset(address *ir.Inst) (base *ir.Inst, offset int) {
	for ; address.Op == ir.Offset && address.Arg(1).IsSplatConst(); address = address.Arg(0) {
		offset += int(address.Arg(1).Signed())
	}
	return address, offset
}

// InBounds reports whether a is known to lie within one variable.
func (a Access) InBounds() bool {
	return IsObject(a.Base) && a.Size > 0 && a.Offset >= 0 && a.Offset+a.Size <= a.Base.Arg(0).ByteSize()
}

// IsImmutable reports whether nothing can write to a.
func (a Access) IsImmutable() bool { return Root(a.Base).Has(ir.ReadOnly) }

// MayAlias reports whether a and b can have a byte in common.
func (a Access) MayAlias(b Access) bool {
	if a.Base == b.Base && a.Size > 0 && b.Size > 0 {
		return a.Offset < b.Offset+b.Size && b.Offset < a.Offset+a.Size
	}
	x, y := Root(a.Base), Root(b.Base)
	switch {
	case x == y:
		return true
	case IsObject(x) && IsObject(y), a.IsImmutable() != b.IsImmutable():
		return false
	}
	// What a function was passed cannot point at a variable that it has made since.
	isArgument := func(p *ir.Inst) bool { return p.Op == ir.Param && p.Parent().Prev() == nil }
	return (x.Op != ir.Var || !isArgument(y)) && (y.Op != ir.Var || !isArgument(x))
}

// Clobbers reports whether inst may write to a.
func Clobbers(inst *ir.Inst, a Access) bool {
	switch {
	case !inst.Op.WritesMemory() || isPureCall(inst) || a.IsImmutable() || inst.Op == ir.StackAlloc || inst.Op == ir.MemoryGrow:
		return false
	case inst.Op == ir.Call || inst.Op == ir.Barrier || inst.Op == ir.Intrinsic:
		return true
	}
	return AccessOf(inst).MayAlias(a)
}
