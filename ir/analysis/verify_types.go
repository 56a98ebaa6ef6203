package analysis

// This file checks the types of each operation's operands and result, as op_table.go defines them.

import (
	"math"

	"github.com/lanewise/lanewise/ir"
)

func isScalarType(t *ir.Inst) bool { return ir.Bool <= t.Op && t.Op <= ir.Ptr }

// isValueType reports whether t is a scalar or lanes type.
func isValueType(t *ir.Inst) bool { return isScalarType(t) || t.Op == ir.Lanes }

func isStorageType(t *ir.Inst) bool { return isValueType(t) || t.Op == ir.Bytes }

func isResultType(t *ir.Inst) bool { return isValueType(t) || t.Op == ir.Void || t.Op == ir.Tuple }

// isCount reports whether i is a scalar i32 constant that is not negative.
func isCount(i *ir.Inst) bool {
	return i.Op == ir.Const && i.Type().Op == ir.I32 && i.Bits <= math.MaxInt32
}

func isPowerOfTwo(n uint64) bool { return n != 0 && n&(n-1) == 0 }

// isWellFormed reports whether an interned instruction has the right kinds of operands.
func isWellFormed(i *ir.Inst) bool {
	switch i.Op {
	case ir.Lanes:
		return isScalarType(i.Element()) && isPowerOfTwo(i.Bits)
	case ir.Bytes:
		return isCount(i.Arg(0)) && isCount(i.Arg(1)) && isPowerOfTwo(i.Arg(1).Bits)
	case ir.Tuple:
		return all(i.Args(), isValueType)
	case ir.FuncType:
		return isResultType(i.ResultType()) && all(i.ParamTypes(), isValueType)
	case ir.Const:
		return isValueType(i.Type()) && (i.Text() == "" || len(i.Text()) == 8*i.Type().LaneCount())
	case ir.Poison:
		return isValueType(i.Type()) || i.Type().Op == ir.Tuple
	case ir.FuncAddress:
		return i.Arg(0).Op == ir.Func
	}
	return i.Op <= ir.Ptr || i.Op == ir.String
}

// operand returns the type of operand n, which must be a scalar or lanes value.
func (v *verifier) operand(n int) *ir.Inst {
	t := v.at.Arg(n).Type()
	if t == nil || !isValueType(t) {
		v.fail("operand %d is not a scalar or lanes value", n+1)
	}
	return t
}

func (v *verifier) operandIs(n int, expected *ir.Inst) {
	if t := v.operand(n); t != expected {
		v.fail("operand %d is %s, but must be %s", n+1, t, expected)
	}
}

func (v *verifier) lanesOperand(n int) *ir.Inst {
	t := v.operand(n)
	if t.Op != ir.Lanes {
		v.fail("operand %d is %s, but must have lanes", n+1, t)
	}
	return t
}

// maskOperand checks that operand n is a mask for the lanes of t. Only the split pass, which
// comes after the mask pass, makes masks of integers.
func (v *verifier) maskOperand(n int, t *ir.Inst) {
	mask := v.lanesOperand(n)
	isMask := mask.IsBool() || v.m.Masked && mask.IsInteger()
	if !isMask || !sameLanes(mask, t) {
		v.fail("operand %d is %s, which is not a mask for %s", n+1, mask, t)
	}
}

func sameLanes(a, b *ir.Inst) bool {
	return (a.Op == ir.Lanes) == (b.Op == ir.Lanes) && a.LaneCount() == b.LaneCount()
}

// operandsAre checks the operands from first to the last.
func (v *verifier) operandsAre(first int, types ...*ir.Inst) {
	if count := v.at.NumArgs() - first; count != len(types) {
		v.fail("%s passes %d values, but must pass %d", v.at.Op, count, len(types))
	}
	for n, t := range types {
		v.operandIs(first+n, t)
	}
}

func (v *verifier) types(i *ir.Inst) {
	var result *ir.Inst
	switch {
	case i.Op == ir.Param:
		v.require(isValueType(i.Type()), "a parameter needs a scalar or lanes type")
		return
	case i.Op == ir.Barrier:
		result = v.m.Type(ir.Void)
	case i.Op == ir.Intrinsic && !v.m.Masked: // it waits for link-library
		v.require(i.NumArgs() > 0 && i.Arg(0).Op == ir.String && isResultType(i.Type()), "it needs a name and a plain type")
		for n := 1; n < i.NumArgs() && !i.IsNote(); n++ {
			v.operand(n)
		}
		return
	case i.Op.IsInLibrary() && !v.m.Masked:
		result = v.lanewise(i)
	case i.Op.IsPerThread() || i.Op.IsInLibrary() || i.Op == ir.Intrinsic:
		v.fail("only a per-thread module can have %s", i.Op)
	case i.Op.IsTerminator():
		v.terminator(i)
		result = v.m.Type(ir.Void)
	case i.Op == ir.Call:
		result = v.call(i)
	case i.Op >= ir.Var:
		result = v.memory(i)
	case i.Op >= ir.Select:
		result = v.acrossLanes(i)
	default:
		result = v.lanewise(i)
	}
	if i.Type() != result {
		v.fail("the result is %s, but must be %s", i.Type(), result)
	}
}

// Each method from here on checks an instruction's operands and returns its right type.
func (v *verifier) lanewise(i *ir.Inst) *ir.Inst {
	t, result := v.operand(0), i.Type()
	if !i.Op.Accepts(t) {
		v.fail("%s does not apply to %s", i.Op, t)
	}
	switch {
	case i.Op.IsConversion():
		if !canConvert(i.Op, t, result) {
			v.fail("%s cannot convert %s to %s", i.Op, t, result)
		}
		return result
	case i.Op == ir.Offset:
		v.operandIs(1, t.WithElement(v.m.Type(ir.I32)))
	case i.Op.IsShift() && v.operand(1).Op == ir.I32:
	default:
		for n := 1; n < i.NumArgs(); n++ {
			v.operandIs(n, t)
		}
	}
	switch {
	case !i.Op.IsComparison():
		return t
	case v.m.Masked && t.Op == ir.Lanes && result.IsInteger():
		return t.WithElement(result.Element())
	}
	return t.WithElement(v.m.Type(ir.Bool))
}

func canConvert(op ir.Op, from, to *ir.Inst) bool {
	if op == ir.Bitcast {
		return op.Accepts(to) && from.ByteSize() == to.ByteSize()
	}
	if !sameLanes(from, to) {
		return false
	}
	switch op {
	case ir.SExt, ir.ZExt:
		return ir.Integers.Has(to) && to.Width() > from.Width()
	case ir.Narrow:
		return ir.Integers.Has(to) && to.Width() < from.Width()
	case ir.FToS, ir.FToU:
		return ir.WideIntegers.Has(to)
	}
	return ir.Floats.Has(to) && to != from
}

func (v *verifier) acrossLanes(i *ir.Inst) *ir.Inst {
	i32 := v.m.Type(ir.I32)
	switch i.Op {
	case ir.Select:
		t := v.operand(1)
		if v.operand(0).Op != ir.Bool {
			v.maskOperand(0, t)
		}
		v.operandIs(2, t)
		return t
	case ir.Splat:
		v.require(i.HasLanes(), "splat gives lanes")
		v.operandIs(0, i.Type().Element())
		return i.Type()
	case ir.Extract:
		v.operandIs(1, i32)
		return v.lanesOperand(0).Element()
	case ir.Insert:
		v.operandsAre(1, i32, v.lanesOperand(0).Element())
		return v.operand(0)
	case ir.Shuffle:
		t, indices := v.lanesOperand(0), v.lanesOperand(2)
		v.operandIs(1, t)
		v.require(indices.IsInteger(), "the indices of a shuffle are integers")
		return indices.WithElement(t.Element())
	case ir.Swizzle:
		t := v.m.LanesType(v.m.Type(ir.I8), 16)
		v.operandsAre(0, t, t)
		return t
	case ir.Any, ir.All:
		v.maskOperand(0, v.operand(0))
		return v.m.Type(ir.Bool)
	case ir.Bitmask:
		v.maskOperand(0, v.operand(0))
		v.require(v.operand(0).LaneCount() <= i32.Width(), "the mask has more lanes than an i32 has bits")
		return i32
	case ir.ActiveMask:
		v.require(!v.m.Masked, "a masked module has no implicit mask")
		return v.m.MaskType()
	}
	return v.field(i)
}

func (v *verifier) field(i *ir.Inst) *ir.Inst {
	tuple, index := i.Arg(0).Type(), i.Arg(1)
	v.require(tuple != nil && tuple.Op == ir.Tuple, "operand 1 is not a tuple")
	v.require(isCount(index) && int(index.Bits) < tuple.NumArgs(), "operand 2 is not the number of one of the tuple's fields")
	return tuple.Arg(int(index.Bits))
}

func (v *verifier) memory(i *ir.Inst) *ir.Inst {
	void, i32, ptr := v.m.Type(ir.Void), v.m.Type(ir.I32), v.m.Type(ir.Ptr)
	switch i.Op {
	case ir.Var:
		v.require(isStorageType(i.Arg(0)), "a var needs a scalar, lanes or bytes type")
		return ptr
	case ir.Offset:
		return v.lanewise(i)
	case ir.Load, ir.Gather, ir.MaskedLoad:
		v.require(isValueType(i.Type()), "only a scalar or lanes value can be loaded")
		v.access(i, i.Type())
		return i.Type()
	case ir.Store, ir.Scatter, ir.MaskedStore:
		v.access(i, v.operand(1))
		return void
	case ir.MemMove:
		v.operandsAre(0, ptr, ptr, i32)
		return void
	case ir.MemSet:
		v.operandsAre(0, ptr, v.m.Type(ir.I8), i32)
		return void
	case ir.StackAlloc:
		v.operandIs(0, i32)
		return ptr
	case ir.MemoryGrow:
		v.operandIs(0, i32)
	}
	return i32
}

// access checks the address and the mask of an instruction that loads or stores a t.
func (v *verifier) access(i, t *ir.Inst) {
	addressType := v.m.Type(ir.Ptr)
	if i.Op == ir.Gather || i.Op == ir.Scatter {
		addressType = t.WithElement(addressType)
	}
	v.operandIs(0, addressType)
	if i.Op != ir.Load && i.Op != ir.Store {
		v.maskOperand(i.NumArgs()-1, t)
	}
	if i.Op == ir.Store && t.Op == ir.Lanes && !v.m.Masked {
		v.require(t.LaneCount() == v.m.Lanes, "a store under the implicit mask needs the gang's lanes")
	}
}

func (v *verifier) call(i *ir.Inst) *ir.Inst {
	if callee := i.Arg(0); callee.Op == ir.Func {
		v.require(v.m.Masked || !callee.Has(ir.Export), "an export cannot be called from inside the module")
		v.operandsAre(1, callee.Type().ParamTypes()...)
		return callee.Type().ResultType()
	}
	v.operandIs(0, v.m.Type(ir.Ptr))
	for n := range i.NumArgs() {
		v.operand(n)
	}
	v.require(isResultType(i.Type()), "no function returns this type")
	return i.Type()
}

func (v *verifier) terminator(i *ir.Inst) {
	switch i.Op {
	case ir.If:
		v.require(v.condition().IsBool(), "the condition of an if is a bool")
	case ir.Switch:
		v.cases(i)
	case ir.Loop:
		v.operandsAre(2, paramTypes(i.Target())...)
	case ir.Br:
		v.operandsAre(1, paramTypes(i.Target())...)
	case ir.Return:
		v.operandsAre(0, i.Func().Type().ResultType().Components()...)
	case ir.Unmasked:
		v.require(!v.m.Masked, "a masked module has no implicit mask")
	}
}

// condition returns the type of what an If or Switch branches on.
func (v *verifier) condition() *ir.Inst {
	t := v.operand(1)
	if t.Op == ir.Lanes {
		v.require(!v.m.Masked, "a masked module cannot branch on lanes")
		v.require(t.LaneCount() == v.m.Lanes, "a branch on lanes needs the gang's lanes")
	}
	return t
}

func (v *verifier) cases(i *ir.Inst) {
	t := v.condition()
	v.require(t.IsInteger(), "a switch is on an integer")
	seen := map[uint64]bool{}
	_, cases := i.Cases()
	for _, c := range cases {
		v.require(c.Value.IsSplatConst() && c.Value.Type().Element() == t.Element(), "a case is a constant of the switch's integer type")
		v.require(!seen[c.Value.Bits], "two cases have the same value")
		seen[c.Value.Bits] = true
	}
}

func paramTypes(block *ir.Inst) []*ir.Inst {
	types := block.Params()
	for n, param := range types {
		types[n] = param.Type()
	}
	return types
}
