package rewrite

// This file has queries on types.

import (
	"strconv"

	"github.com/lanewise/lanewise/ir"
)

// MaxObjectSize is the size in bytes of the largest variable.
const MaxObjectSize = 1 << 30

func IsVoid(t *ir.Inst) bool { return t != nil && t.Op == ir.Void }

// IsScalar reports whether a per-thread type is a number, a bool or a pointer.
func IsScalar(t *ir.Inst) bool { return t.Width() > 0 || t.Op == ir.PointerTo }

func IsArrayType(t *ir.Inst) bool { return t.Op == ir.Array || t.Op == ir.OpenArray }

func IsRecord(t *ir.Inst) bool { return t.Op == ir.Struct || t.Op == ir.Tuple }

// ScalarIn returns the scalar type that a vector or matrix is made of, or else t.
func ScalarIn(t *ir.Inst) *ir.Inst {
	if t.Op == ir.Vector || t.Op == ir.Matrix {
		return t.Arg(0)
	}
	return t
}

// PartType returns the type of field, element or row n of the type t.
func PartType(t *ir.Inst, n int) *ir.Inst {
	if IsRecord(t) {
		return t.FieldTypes()[n]
	}
	return t.ElementType()
}

// SignlessScalarType returns the signless type for a per-thread scalar.
func SignlessScalarType(t *ir.Inst) *ir.Inst {
	switch {
	case t.IsUnsigned():
		return t.Module().IntType(t.Width())
	case t.Op == ir.PointerTo:
		return t.Module().Type(ir.Ptr)
	}
	return t
}

// AsWords returns the array of words that an AnyValue is, or else t.
func AsWords(t *ir.Inst) *ir.Inst {
	if t.Op != ir.AnyValue {
		return t
	}
	m := t.Module()
	return m.Compound(ir.Array, m.Type(ir.U32), m.Int32(int(t.Arg(0).Bits/4)))
}

// ResultOf returns the type that stands for a list of results.
func ResultOf(m *ir.Module, types []*ir.Inst) *ir.Inst {
	switch len(types) {
	case 0:
		return m.Type(ir.Void)
	case 1:
		return types[0]
	}
	return m.TupleType(types...)
}

// SignatureOf returns the type of function that a call expects.
func SignatureOf(call *ir.Inst) *ir.Inst {
	return call.Module().FuncType(call.Type(), MapSlice(call.Args()[1:], (*ir.Inst).Type)...)
}

// AccessType returns the type of the value that a load or store of any kind moves.
func AccessType(inst *ir.Inst) *ir.Inst {
	if inst.Op.WritesMemory() {
		return inst.Arg(1).Type()
	}
	return inst.Type()
}

// EachContainedType visits t and each type that a value of t has inside it, with the fields that lead there,
// until visit returns false. It does not follow pointers, or look inside interface values.
func EachContainedType(t *ir.Inst, visit func(t *ir.Inst, field string) bool) {
	seen := map[*ir.Inst]bool{}
	var walk func(t *ir.Inst, field string) bool
	walk = func(t *ir.Inst, field string) bool {
		if seen[t] {
			return true
		}
		seen[t] = true
		continues := visit(t, field)
		switch t.Op {
		case ir.Struct:
			for member := range t.Children() {
				continues = continues && walk(member.Arg(1), field+"."+member.Key())
			}
		case ir.Tuple:
			for n, element := range t.Args() {
				continues = continues && walk(element, field+"._"+strconv.Itoa(n))
			}
		case ir.Array, ir.OpenArray:
			continues = continues && walk(t.Arg(0), field+"[]")
		}
		return continues
	}
	walk(t, "")
}

// FindContainedType returns the first type that EachContainedType visits and that matches, or nil.
func FindContainedType(t *ir.Inst, matches func(*ir.Inst) bool) (found *ir.Inst) {
	EachContainedType(t, func(held *ir.Inst, _ string) bool {
		if matches(held) {
			found = held
		}
		return found == nil
	})
	return found
}
