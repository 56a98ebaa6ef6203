package ir

// This file has the columns of the operation table, and the queries that read them.

import (
	"slices"
	"sync"
)

// An Op says what an instruction does. op_table.go defines each one.
//
// Integers have no sign: the operations do. Arithmetic, comparisons and conversions work alike on
// scalars and, lane by lane, on lanes types. Until the mask pass has run, code executes under an
// implicit mask, and branches may be on lanes.
//
// The operations marked "per-thread" are those of Slang, which describes one thread and knows
// nothing of lanes or bytes. Passes rewrite them into the others.
type Op uint8

// An opInfo is one row of opTable.
type opInfo struct {
	name  string
	arity int // the operand count, or the minimum if the operation is variadic
	flags opFlags
	// accepts has the element types that the first operand can have in signless code.
	accepts TypeSet
	// lowered is for a typed operation that is not its own signless form.
	lowered variants
	// fold computes one lane. foldFloat, if it is set, takes precedence for float operands.
	fold      func(v lane) uint64
	foldFloat func(x, y float64) float64
}

type variants struct{ signed, unsigned, float Op }

type opFlags uint16

const (
	interned opFlags = 1 << iota
	variadic
	commutative
	lanewise   // result lane n depends on lane n of the operands alone
	reads      // its result depends on memory
	writes     // it changes memory, or may do anything
	division   // it traps if its second operand is zero
	shift      // its second operand is a count, of a type of its own
	comparison // its result is a bool for each element
	conversion // its result has any element type
	bitCount   // when it is typed, its result has any integer type
	typed      // see IsTyped
	swapped    // its lowered form takes the operands in reverse order
	library    // the math library implements it
	perThread  // only a per-thread module can contain it
	constOnly  // only a ConstExpr can apply it
)

// A TypeSet is a set of signless scalar types.
type TypeSet uint16

// The sets that operations accept.
const (
	Bools          TypeSet = 1 << Bool
	NarrowIntegers TypeSet = 1<<I8 | 1<<I16
	WideIntegers   TypeSet = 1<<I32 | 1<<I64
	Integers               = NarrowIntegers | WideIntegers
	Floats         TypeSet = 1<<F16 | 1<<F32 | 1<<F64
	Numbers                = Integers | Floats
	Pointers       TypeSet = 1 << Ptr
)

// Has reports whether t is a scalar type in the set, or lanes of one.
func (s TypeSet) Has(t *Inst) bool { return t != nil && s&(1<<t.Element().Op) != 0 }

func (op Op) has(flags opFlags) bool { return opTable[op].flags&flags != 0 }

// String returns the operation's name in the text form.
func (op Op) String() string { return opTable[op].name }

// ParseOp returns the operation with a name in the text form, or Invalid.
func ParseOp(name string) Op { return opsByName()[name] }

var opsByName = sync.OnceValue(func() map[string]Op {
	ops := make(map[string]Op, OpCount)
	for op := range OpCount {
		ops[op.String()] = op
	}
	return ops
})

// IsInterned reports whether equal instructions of this kind are identical. They have no parent.
func (op Op) IsInterned() bool { return op.has(interned) }

// IsExecutable reports whether op belongs in the body of a block.
func (op Op) IsExecutable() bool { return Member < op && op < OpCount }

// Takes reports whether op can have that many operands.
func (op Op) Takes(count int) bool {
	return count == opTable[op].arity || count > opTable[op].arity && op.has(variadic)
}

// IsType reports whether the instruction is a type.
func (op Op) IsType() bool { return Void <= op && op <= AnyType }

// IsDefinition reports whether op belongs at the top level of a module.
func (op Op) IsDefinition() bool {
	return op == Func || op == Global || op == Generic || Struct <= op && op <= WitnessTable
}

// IsCommutative reports whether the two operands can be swapped.
func (op Op) IsCommutative() bool { return op.has(commutative) }

// IsDivision reports whether op is an integer division or remainder that can trap.
func (op Op) IsDivision() bool { return op.has(division) }

// IsShift reports whether op is a shift.
func (op Op) IsShift() bool { return op.has(shift) }

// IsComparison reports whether op is a comparison.
func (op Op) IsComparison() bool { return op.has(comparison) }

// IsConversion reports whether op is a conversion.
func (op Op) IsConversion() bool { return op.has(conversion) }

// ReadsMemory reports whether the result depends on more than the operands.
func (op Op) ReadsMemory() bool { return op.has(reads) }

// WritesMemory reports whether op may change memory or have some other effect.
func (op Op) WritesMemory() bool { return op.has(writes) }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return If <= op && op <= Unreachable }

// OpensConstruct reports whether op is a terminator with a merge block.
func (op Op) OpensConstruct() bool { return If <= op && op <= Each }

// IsOneOf reports whether op is among ops.
func (op Op) IsOneOf(ops ...Op) bool { return slices.Contains(ops, op) }

// Accepts reports whether t can be the type of op's first operand in signless code.
func (op Op) Accepts(t *Inst) bool { return opTable[op].accepts.Has(t) }

// CountsBits reports whether op is PopCount, Clz or Ctz.
func (op Op) CountsBits() bool { return op.has(bitCount) }

// IsInLibrary reports whether the link-library pass implements op for floats.
func (op Op) IsInLibrary() bool { return op.has(library) }

// IsPerThread reports whether only a per-thread module can contain op.
func (op Op) IsPerThread() bool { return op.has(perThread) }

// IsConstOnly reports whether only a ConstExpr can apply op.
func (op Op) IsConstOnly() bool { return op.has(constOnly) }

// IsTyped reports whether op is arithmetic that applies to per-thread types: to scalars, or to each
// element of vectors or matrices of one shape. The element type says whether it is signed, and a
// bool counts as 0 or 1. On the types that op accepts, the typed and signless meanings are the same.
func (op Op) IsTyped() bool { return op.has(typed) }

// Lower returns the lanewise operation that implements a typed one for a class of scalars, or
// Invalid if there is none, and whether that takes the operands in reverse order.
func (op Op) Lower(isFloat, isSigned bool) (lowered Op, isSwapped bool) {
	info := &opTable[op]
	v := info.lowered
	if v == (variants{}) && op.has(lanewise) {
		if info.accepts&Integers != 0 {
			v.signed, v.unsigned = op, op
		}
		if info.accepts&Floats != 0 {
			v.float = op
		}
	}
	switch {
	case isFloat:
		return v.float, op.has(swapped)
	case isSigned:
		return v.signed, op.has(swapped)
	}
	return v.unsigned, op.has(swapped)
}

// IsElementwise reports whether i is a typed operation on each element of its operands. A Select
// with a scalar condition is not: it chooses between two values of any type.
func (i *Inst) IsElementwise() bool {
	return i.Op.IsTyped() && (i.Op != Select || i.NeedsLowering())
}

// NeedsLowering reports whether i is a typed operation that is not also a valid lanewise one.
func (i *Inst) NeedsLowering() bool {
	if !i.Op.IsTyped() {
		return false
	}
	t := i.Arg(0).Type()
	return !i.Op.has(lanewise) || !i.Op.Accepts(t) || i.Op.CountsBits() && i.Type() != t
}

// IsLanewise reports whether each lane of i depends on that lane of its operands alone, as Evaluate defines.
func (i *Inst) IsLanewise() bool {
	if i.Op == Bitcast {
		return i.Type().LaneCount() == i.Arg(0).Type().LaneCount()
	}
	return i.Op.has(lanewise) && (!i.module.PerThread || !i.NeedsLowering())
}
