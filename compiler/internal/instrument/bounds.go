package instrument

// This file adds bounds checks for the arrays that a host passes to an export. Each access caches a
// range of addresses that is known to be valid, and queries the host about any address outside it.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ranges"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
)

// Bounds describes a bounds-checking build. The module imports this function from "lanewise":
//
//	check_access(site, cache, base, address, size)
//
// site is an index in Sites, and base is the pointer that address was computed from. The host may
// store the start and the length of a valid range in the two 32-bit words at cache.
type Bounds struct {
	// Accesses has the estimated access ranges of each export.
	Accesses map[string][]ranges.Access `json:"accesses"`
	Sites    []Site                     `json:"sites"`
}

// A Site is an instruction that is checked. One in the library has the position of its call, if it has only one.
type Site struct {
	protocol.Place
	IsWrite bool `json:"isWrite"`
}

const cacheSize = 8

func (t *Instrumenter) addBoundsChecks() *Bounds {
	m, report := t.module, &Bounds{Accesses: map[string][]ranges.Access{}}
	for f := range m.Funcs() {
		if name, isExport := f.Decoration[string](ir.Export); isExport && !f.Has(ir.Library) {
			report.Accesses[name] = ranges.FindAccesses(f)
		}
	}
	accesses := t.find(func(i *ir.Inst) bool { return i.Op >= ir.Load && i.Op <= ir.MemSet })
	i32, ptr := m.Type(ir.I32), m.Type(ir.Ptr)
	caches, check := m.NewGlobal("bounds", m.BytesType(0, 1)), m.NewFunc("check_access", m.FuncType(m.Type(ir.Void), i32, ptr, ptr, i32, i32))
	check.DecorateWith(ir.Import, "lanewise.check_access")
	addCheck := func(access, pointer *ir.Inst, isWrite bool) {
		base, site := analysis.Root(pointer), len(report.Sites)
		if analysis.IsObject(base) {
			return
		}
		report.Sites = append(report.Sites, Site{IsWrite: isWrite})
		if positions := slices.Compact(userPositions(access)); len(positions) == 1 {
			report.Sites[site].Place = positions[0].Place()
		}
		ir.Expand(ir.Before(access).ActiveMask(), func(b *ir.Builder) *ir.Inst { // a placeholder at which to split the block
			cache := b.Offset(caches, b.Int32(site*cacheSize))
			addresses, size, mask := describeLanes(b, access, pointer)
			first := b.Apply(ir.Sub, addresses, b.Vary(b.Load(i32, cache)))
			last := b.Apply(ir.UMax, first, b.Apply(ir.Add, first, b.Vary(size)))
			isUncached := b.Compare(ir.ULt, b.Vary(b.Load(i32, b.Offset(cache, b.Int32(4)))), last)
			b.If(b.Apply(ir.And, mask, isUncached), func() {
				b.ForEachUnique(addresses, func(address *ir.Inst) {
					b.Call(check, b.Int32(site), cache, b.Extract(b.Vary(base), b.FirstActive(b.ActiveMask())), address, size)
				})
			}, nil)
			return nil
		})
	}
	// From the last instruction to the first, each split of a block has little to move.
	for _, access := range slices.Backward(accesses) {
		if addCheck(access, access.Arg(0), access.Op.WritesMemory()); access.Op == ir.MemMove {
			addCheck(access, access.Arg(1), false)
		}
	}
	caches.SetArg(0, m.BytesType(len(report.Sites)*cacheSize, cacheSize))
	t.sortBlocks()
	return report
}

// describeLanes returns each lane's address as an integer, the bytes per lane, and the lanes that take part.
func describeLanes(b *ir.Builder, access, pointer *ir.Inst) (addresses, size, mask *ir.Inst) {
	size, mask = access.Arg(access.NumArgs()-1), b.ActiveMask()
	if rewrite.IsAccess(access) {
		t := rewrite.AccessType(access)
		if size = b.Int32(t.Element().ByteSize()); t.Op == ir.Lanes && !pointer.HasLanes() {
			pointer = b.Offset(pointer, b.Ramp(b.Lanes, 0, t.Element().ByteSize()))
		}
		if access.Op >= ir.Gather {
			mask = rewrite.MaskOf(access)
		}
	}
	return b.Convert(ir.Bitcast, b.Type(ir.I32), b.Vary(pointer)), size, mask
}
