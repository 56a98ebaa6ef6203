package optimize

// The eliminate-dead-stores pass removes a store that nothing can read: one that a later store in
// its block overwrites, one of the value just loaded from there, and each store to a variable that
// is never read.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxPendingStores bounds the later stores that each access is compared with.
const maxPendingStores = 16

func EliminateDeadStores(c *rewrite.Context, f *ir.Inst) {
	var overwritten []analysis.Access
	var variables []*ir.Inst
	for block := range f.Children() {
		overwritten = overwritten[:0]
		for inst, previous := block.Last(), (*ir.Inst)(nil); inst != nil; inst = previous {
			previous = inst.Prev()
			switch op := inst.Op; {
			case op == ir.Var:
				variables = append(variables, inst)
			case op == ir.Store || op == ir.MaskedStore:
				access := analysis.AccessOf(inst)
				if slices.ContainsFunc(overwritten, func(later analysis.Access) bool { return covers(later, access) }) || storesOldValue(inst) {
					deleteStore(c, inst, "its value is overwritten, or is there already")
				} else if op == ir.Store {
					overwritten = append(overwritten[max(0, len(overwritten)-maxPendingStores):], access)
				}
			case rewrite.IsAccess(inst) && op.ReadsMemory():
				overwritten = slices.DeleteFunc(overwritten, analysis.AccessOf(inst).MayAlias)
			case op.ReadsMemory() && !analysis.IsPure(inst):
				overwritten = overwritten[:0]
			}
		}
	}
	for _, v := range variables {
		for _, store := range findStoresIfUnread(v) {
			deleteStore(c, store, "its variable is never read")
		}
	}
}

func covers(outer, inner analysis.Access) bool {
	return outer.Base == inner.Base && outer.Offset <= inner.Offset && inner.Offset+inner.Size <= outer.Offset+outer.Size
}

func storesOldValue(store *ir.Inst) bool {
	value := store.Arg(1)
	return value == store.Prev() && value.Op == ir.Load && value.Arg(0) == store.Arg(0) && !value.Type().IsBool()
}

// deleteStore keeps a store that check-pointers may have to report.
func deleteStore(c *rewrite.Context, store *ir.Inst, reason string) {
	if !c.Module.RuntimeChecks || analysis.AccessOf(store).InBounds() {
		c.Remark(store.Pos, "removed a %s: %s", store.Op, reason)
		store.Delete()
	}
}

// findStoresIfUnread returns the stores to a variable, or nil if it has any other use.
func findStoresIfUnread(variable *ir.Inst) (stores []*ir.Inst) {
	for pointers := []*ir.Inst{variable}; len(pointers) > 0; {
		for use := range rewrite.Pop(&pointers).Uses() {
			switch user := use.User(); {
			case user.Op == ir.Offset || user.Op == ir.Splat:
				pointers = append(pointers, user)
			case rewrite.IsAccess(user) && user.Op.WritesMemory() && use.Index() == 0:
				stores = append(stores, user)
			default:
				return nil
			}
		}
	}
	return stores
}
