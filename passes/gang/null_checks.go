package gang

// This file finds the accesses that go through one of the program's own pointers, which may be null.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// nullableParams caches mayBeNull for the parameters of functions.
type nullableParams map[*ir.Inst]bool

// findNullablePointer returns the pointer that inst loads or stores through, or nil if none can be null.
func (cache nullableParams) findNullablePointer(inst *ir.Inst) *ir.Inst {
	if !inst.Op.IsOneOf(ir.Load, ir.Store) || !inst.Pos.InProgram() {
		return nil
	}
	if base := findBasePointer(inst.Arg(0)); cache.mayBeNull(base) {
		return base
	}
	return nil
}

func findBasePointer(address *ir.Inst) *ir.Inst {
	for rewrite.IsPartAddress(address) || address.Op == ir.PointerAdd {
		address = address.Arg(0)
	}
	return address
}

// mayBeNull is false for a variable or a buffer's element, also as an out or inout argument. Testing
// the address of a variable would keep it in memory.
func (cache nullableParams) mayBeNull(pointer *ir.Inst) bool {
	switch {
	case pointer.Type().Op != ir.PointerTo || analysis.IsObject(pointer) || pointer.Pos.InLibrary():
		return false
	case pointer.Op == ir.Call:
		return !pointer.Arg(0).Has(ir.Library)
	case pointer.Op != ir.Param || pointer.Parent() != pointer.Func().First():
		return true
	}
	if _, isKnown := cache[pointer]; !isKnown {
		cache[pointer] = false // a recursive call adds nothing
		index := slices.Index(pointer.Parent().Params(), pointer)
		cache[pointer] = slices.ContainsFunc(pointer.Func().Users(), func(call *ir.Inst) bool {
			return analysis.Callee(call) == pointer.Func() && cache.mayBeNull(findBasePointer(call.Arg(1+index)))
		})
	}
	return cache[pointer]
}
