// This file has what is special about soa data: initializing it, and taking slice pointers apart.

package check

import (
	"github.com/lanewise/lanewise/types"
)

// asArrays returns the uniform type that a soa type is laid out as, and initialized as: in place
// of each scalar, it has an array with an element for each slot.
func (c *checker) asArrays(t *types.Type) *types.Type {
	switch {
	case !t.IsSOA(), t.Kind == types.Reference:
		return t
	case t.Kind == types.Array, t.Kind == types.Vector:
		return types.ArrayOf(c.asArrays(t.Elem), t.Len)
	case t.Kind != types.Struct:
		return types.ArrayOf(t.AsUniform(), t.Variability.SOAWidth())
	}
	form := t.AsNonConst().Mangle()
	if c.soaArrays[form] == nil {
		decl := *t.Struct
		decl.Serial, decl.Members = c.serial(decl.Name), nil
		for i, member := range t.Struct.Members {
			member.Type = c.asArrays(t.AsNonConst().Member(i))
			decl.Members = append(decl.Members, member)
		}
		c.soaArrays[form] = types.StructOf(&decl, types.Uniform)
	}
	return c.soaArrays[form]
}

// isBlock reports whether x is the whole of one soa struct, and not a slot of it.
func isBlock(x operand) bool { return x.lvalue != nil && x.typ.IsSOA() && x.typ.Kind == types.Struct }

// blockAsArrays returns a block as its asArrays type, which is how it is copied.
func (c *checker) blockAsArrays(block operand) operand {
	t := c.asArrays(block.typ)
	if block.typ.Const {
		t = t.AsConst()
	}
	return lvalue(newDereference(block.pos, coerce(referenceTo(block.lvalue), types.PointerTo(t, types.Uniform))))
}

// declareSOA creates a local of soa type, and then fills it with a value of its asArrays type.
func declareSOA(v *Variable, initial Expr) []Stmt {
	named := &Named{lvalueBase{typed: typed{v.Pos, v.Type}}, v}
	pointer := coerce(referenceTo(named), types.PointerTo(initial.Type(), types.Uniform))
	fill := &Assign{value: valueAt(v.Pos, initial.Type()), LValue: newDereference(v.Pos, pointer), Value: initial}
	return []Stmt{&Declare{statement{v.Pos}, v, nil}, &Evaluate{statement{v.Pos}, fill}}
}

// blockAddress returns, as a uint32, the address in a pointer, leaving out any slot.
func blockAddress(pointer Expr) Expr {
	if pointer.Type().IsSlice() {
		both := withKind(pointer, types.Uint64)
		pointer = newBinary(both.Pos(), ShiftRight, both, newConst(both.Pos(), uniform(types.Uint64), 32))
	}
	return withKind(pointer, types.Uint32)
}

// slotAddress returns, as a uint32, where the scalar that a slice points to lies.
func (c *checker) slotAddress(slice Expr) Expr {
	var values bindings
	slice = values.bind(slice)
	pos, slot := slice.Pos(), withKind(withKind(slice, types.Uint64), types.Uint32)
	size := newConst(pos, slot.Type(), uint64(c.layout.Size(slice.Type().Elem.AsUniform())))
	return values.around(newBinary(pos, Add, blockAddress(slice), newBinary(pos, Multiply, slot, size)))
}
