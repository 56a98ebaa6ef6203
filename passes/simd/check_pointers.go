package simd

// The check-pointers pass makes an access trap if it goes through a null pointer, or leaves the
// variable that its address is derived from. WebAssembly catches neither: both addresses exist.
//
// It runs after the optimizer, so the checks cannot change how the program is vectorized, and
// before expand, which sends inactive lanes to the null page.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A pointerUse is one address operand of an instruction that reads or writes memory.
type pointerUse struct {
	inst, address, root *ir.Inst
	isWrite             bool
	// mask has the lanes that access memory. It is nil for an instruction with no mask.
	mask *ir.Inst
	// checkBefore is inst or, if the check is hoisted, a loop. executes says whether inst will then run.
	checkBefore, executes *ir.Inst
}

func newPointerUse(inst *ir.Inst, operand int) pointerUse {
	m, address := inst.Module(), inst.Arg(operand)
	use := pointerUse{
		inst: inst, address: address, root: analysis.Root(address), isWrite: operand == 0 && inst.Op.WritesMemory(),
		checkBefore: inst, executes: m.Ones(m.Type(ir.Bool)),
	}
	if rewrite.IsAccess(inst) && inst.Op != ir.Load && inst.Op != ir.Store {
		use.mask = rewrite.MaskOf(inst)
	}
	return use
}

func (u pointerUse) verb() string {
	if u.isWrite {
		return "write"
	}
	return "read"
}

func CheckPointers(c *rewrite.Context, f *ir.Inst) {
	// From the last use to the first, each split of a block has little to move.
	for _, use := range slices.Backward(findUncheckedUses(f)) {
		b := ir.AtEnd(use.checkBefore.Parent())
		b.Pos, b.Simplify = use.inst.Pos, optimize.Simplifying(c)
		rest := use.checkBefore.SplitBefore("checked")
		if analysis.IsObject(use.root) {
			checkBounds(b, use)
		} else {
			checkNull(b, use)
		}
		b.Br(rest)
	}
	analysis.SortBlocks(f)
}

// findUncheckedUses returns the uses that are not known to be valid. A pointer that has splitArguments a
// null check is valid, under the same mask, in all the code that the check dominates.
func findUncheckedUses(f *ir.Inst) (uses []pointerUse) {
	structure := analysis.GetStructure(f)
	dominators := analysis.GetDominators(structure)
	checkedIn := map[[2]*ir.Inst]*ir.Inst{} // the block of the last check of each root and mask
	hasCall := map[*ir.Inst]bool{}
	add := func(use pointerUse) {
		block := use.inst.Parent()
		isChecked := func(mask *ir.Inst) bool {
			earlier := checkedIn[[2]*ir.Inst{use.root, mask}]
			return earlier != nil && dominators.Dominates(earlier, block)
		}
		switch {
		case analysis.IsObject(use.root):
			if !use.root.Pos.InLibrary() && !analysis.AccessOf(use.inst).InBounds() {
				uses = append(uses, use)
			}
		case isChecked(nil), isChecked(use.mask):
		case rewrite.IsAccess(use.inst):
			checkedIn[[2]*ir.Inst{use.root, use.mask}] = block
			uses = append(uses, hoistCheck(structure, use, hasCall))
		default:
			uses = append(uses, use) // this proves nothing, as a copy of zero bytes may have a null pointer
		}
	}
	for _, block := range structure.Blocks {
		for inst := range block.Children() {
			hasCall[block] = hasCall[block] || inst.Op == ir.Call
			if inst.Op == ir.MemMove {
				add(newPointerUse(inst, 1))
			}
			if rewrite.IsAccess(inst) || inst.Op == ir.MemMove || inst.Op == ir.MemSet {
				add(newPointerUse(inst, 0))
			}
		}
	}
	return uses
}

// extent returns the address or addresses that u accesses, as integers, and the bytes at each.
func (u pointerUse) extent(b *ir.Builder) (addresses, size *ir.Inst) {
	if !rewrite.IsAccess(u.inst) {
		return toInteger(b, u.address), u.inst.Arg(2)
	}
	t, addresses := rewrite.AccessType(u.inst), u.address
	if u.mask == nil {
		return toInteger(b, addresses), b.Int32(t.ByteSize())
	}
	if !addresses.HasLanes() {
		addresses = b.Offset(addresses, b.Ramp(t.LaneCount(), 0, t.Element().ByteSize()))
	}
	return toInteger(b, addresses), b.Int32(t.Element().ByteSize())
}

func toInteger(b *ir.Builder, pointer *ir.Inst) *ir.Inst {
	return b.Convert(ir.Bitcast, b.Type(ir.I32), pointer)
}

// testActiveLanes returns whether condition is true in a lane in which u accesses memory.
func (u pointerUse) testActiveLanes(b *ir.Builder, condition *ir.Inst) *ir.Inst {
	if !condition.HasLanes() {
		return condition
	}
	return b.Any(b.Apply(ir.And, condition, u.mask))
}

func checkBounds(b *ir.Builder, use pointerUse) {
	variable := use.root
	addresses, size := use.extent(b)
	length := b.Int32(variable.Arg(0).ByteSize())
	offsets := b.Apply(ir.Sub, addresses, b.Splat(addresses.Type(), toInteger(b, variable)))
	pastEnd := b.Compare(ir.ULt, b.Splat(offsets.Type(), b.Apply(ir.Sub, length, size)), offsets)
	outside := b.Apply(ir.Or, pastEnd, b.Splat(offsets.Type(), b.Compare(ir.ULt, length, size)))
	name := "a temporary"
	if variable.Name() != "" {
		name = fmt.Sprintf("%q", variable.Name())
	}
	b.TrapIf(use.testActiveLanes(b, outside), fmt.Sprintf("out-of-bounds %s of %s, which has %d bytes", use.verb(), name, length.Bits))
}

// checkNull traps if the root is 0 or the address is in the null page. Any other root in the null
// page may be a valid pointer with a bias, as in "a - 1".
func checkNull(b *ir.Builder, use pointerUse) {
	root := toInteger(b, use.root)
	lastInvalid := b.Int(root.Type(), ir.NullPageSize-1)
	check := func() {
		addresses, size := use.extent(b)
		limit := b.Select(b.Compare(ir.Eq, root, b.Zero(root.Type())), b.Ones(root.Type()), lastInvalid)
		isNull := use.testActiveLanes(b, b.Compare(ir.ULe, addresses, b.Splat(addresses.Type(), limit)))
		isAccessed := b.Apply(ir.And, use.executes, b.Compare(ir.Ne, size, b.Int32(0)))
		b.TrapIf(b.Apply(ir.And, isNull, isAccessed), use.verb()+" through a null pointer")
	}
	if use.mask != nil && !root.HasLanes() {
		b.If(b.Compare(ir.ULe, root, lastInvalid), check, nil) // one scalar test spares the vector ones
	} else {
		check()
	}
}
