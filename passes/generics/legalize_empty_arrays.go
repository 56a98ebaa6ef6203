package generics

// The legalize-empty-arrays pass removes arrays of length zero, which generic code makes easily
// and no target has. Such an array has no element to read or write, so whatever would do that
// is undefined: it gives poison, or is dropped.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func LegalizeEmptyArrays(c *rewrite.Context) {
	m := c.Module
	pending := rewrite.AllInsts(m) // but not those of generics: an array may be empty in only some specializations
	slices.Reverse(pending)
	for len(pending) > 0 {
		inst := rewrite.Pop(&pending)
		switch {
		case inst.Parent() == nil:
		case isWriteToEmptyArray(inst):
			c.Remark(inst.Pos, "dropped a write to an array of length zero")
			inst.Delete()
		case isUndefined(inst):
			pending = append(pending, inst.Users()...)
			inst.Replace(m.Poison(inst.Type()))
		case isEmptyArray(inst.Type()) && inst.IsUsed():
			pending = append(pending, inst.Users()...)
			inst.ReplaceUses(m.Poison(inst.Type())) // a parameter or a call, which stays
		}
	}
	// Types go last, so that the rules above could still see them.
	for _, t := range slices.DeleteFunc(m.Interned(ir.Array), func(t *ir.Inst) bool { return !isEmptyArray(t) || t.IsOpen() }) {
		for _, user := range t.Users() {
			if user.Op == ir.Member {
				c.Remark(user.Pos, "%s.%s has no elements, and becomes void", user.Parent().Name(), user.Key())
			}
		}
		t.ReplaceUses(m.Type(ir.Void))
	}
}

// isEmptyArray reports whether t is an array of length zero, or an array of those.
func isEmptyArray(t *ir.Inst) bool {
	return t.Op == ir.Array && (t.Arg(1).IsZero() || t.Arg(0).Op == ir.Void || isEmptyArray(t.Arg(0)))
}

func pointsToEmptyArray(t *ir.Inst) bool { return t.Op == ir.PointerTo && isEmptyArray(t.Arg(0)) }

// hasNoElements reports whether base is, or points to, something with no parts to access.
func hasNoElements(base *ir.Inst) bool {
	return base.Op == ir.Poison || isEmptyArray(base.Type()) || pointsToEmptyArray(base.Type())
}

// hasPoisonTarget reports whether inst is an atomic or an image operation with no target.
func hasPoisonTarget(inst *ir.Inst) bool {
	if inst.Op != ir.Call || inst.NumArgs() < 2 {
		return false
	}
	return inst.Arg(0).Has(ir.Operation) && inst.Arg(1).Op == ir.Poison
}

func isWriteToEmptyArray(inst *ir.Inst) bool {
	return inst.Op == ir.Store && hasNoElements(inst.Arg(0)) || hasPoisonTarget(inst) && inst.Type().Op == ir.Void
}

func isUndefined(inst *ir.Inst) bool {
	switch inst.Op {
	case ir.Make, ir.Fill, ir.Select:
		return isEmptyArray(inst.Type())
	case ir.Field, ir.Element, ir.Load:
		return hasNoElements(inst.Arg(0)) || isEmptyArray(inst.Type())
	case ir.FieldAddress, ir.ElementAddress:
		return hasNoElements(inst.Arg(0)) || pointsToEmptyArray(inst.Type())
	}
	return hasPoisonTarget(inst)
}
