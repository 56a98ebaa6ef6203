package gang

// A failed bounds check selects an address in the null page. In an object file C has data there, so
// this file gives the module a null page of its own.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// nullPageName cannot be the name of a program's variable.
const nullPageName = "null.page"

// newNullPage returns the address that a failed bounds check selects.
func newNullPage(m *ir.Module) *ir.Inst {
	if !m.Relocatable {
		return m.Zero(m.Type(ir.Ptr))
	}
	return m.NewGlobal(nullPageName, m.BytesType(ir.NullPageSize, 16))
}

func isNullPage(pointer *ir.Inst) bool {
	return pointer.IsZero() || pointer.Op == ir.Global && pointer.Name() == nullPageName
}

// redirectBoundsChecks makes the library's bounds checks, which select null, select nullPage.
func redirectBoundsChecks(nullPage *ir.Inst) {
	if nullPage.IsZero() {
		return
	}
	for _, inst := range rewrite.AllInsts(nullPage.Module()) {
		if inst.Type().Op == ir.Ptr && inst.Pos.InLibrary() && isBoundsCheck(inst) {
			inst.SetArg(2, nullPage)
		}
	}
}

// getDiscardAddress returns where a store of type t goes if its bounds check fails.
func getDiscardAddress(t *ir.Inst) *ir.Inst {
	m := t.Module()
	if m.Relocatable {
		return m.NewGlobal("discarded", t)
	}
	return m.Zero(m.Type(ir.Ptr))
}
