package wasm

// This file lets the accesses through one pointer share their address and their bounds check.
// wazero checks each access, unless it has checked one at a greater offset from the same value.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// A lowestAddress is the least address that a block accesses through some pointer. Every other
// access is at an offset from it that cannot wrap, however great.
type lowestAddress struct {
	offset int
	// needed reports that some access has an offset which the pointer itself cannot take.
	needed bool
	node   *node
}

func findLowestAddresses(block *ir.Inst) (lowest ir.Table[*lowestAddress]) {
	for inst := range block.Children() {
		if inst.Op != ir.Load && inst.Op != ir.Store {
			continue
		}
		a := analysis.AccessOf(inst)
		if lowest.Get(a.Base) == nil {
			lowest.Set(a.Base, &lowestAddress{offset: a.Offset})
		}
		l := lowest.Get(a.Base)
		l.offset, l.needed = min(l.offset, a.Offset), l.needed || a.Offset < 0 || a.Offset >= ir.NullPageSize || mayBeNegative(a.Base)
	}
	return lowest
}

// mayBeNegative reports whether pointer can be below 0 although a small offset from it is valid. C
// has data at low addresses, so in an object that is true of any pointer that the optimizer made.
func mayBeNegative(pointer *ir.Inst) bool {
	isArgument := pointer.Op == ir.Param && pointer.Parent().Prev() == nil
	return pointer.Module().Relocatable && !isArgument && pointer.Op != ir.Load && pointer.Op != ir.Call
}

// fromLowest returns address as an offset from the block's lowest, if that is called for.
func (s *selector) fromLowest(address *ir.Inst) (base *node, offset int64) {
	pointer, bytes := analysis.WithoutConstantOffset(address)
	l := s.lowest.Get(pointer)
	if l == nil || !l.needed || analysis.IsObject(pointer) || pointer.HasLanes() || bytes < l.offset || bytes-l.offset >= 1<<31 {
		return nil, 0
	}
	if l.node == nil {
		if l.node = s.value(pointer); l.offset != 0 {
			l.node = s.op(i32, "i32.add", l.node, s.int32(int64(l.offset)))
		}
	}
	return l.node, int64(bytes - l.offset)
}

// loadFarthestFirst moves, among the loads from one base with no write between them, the one that
// reaches farthest to the front.
func loadFarthestFirst(nodes []*node) []*node {
	type run struct {
		first, farthest *node
		epoch           int
	}
	reach := func(n *node) uint64 { return n.value + uint64(n.size) }
	runs, leaders, epoch := map[*node]*run{}, map[*node]*run{}, 0
	for _, n := range nodes {
		switch {
		case n.kind >= writes:
			epoch++
		case n.kind != reads || n.op.immediate != memoryAccess:
		case runs[n.args[0]] == nil || runs[n.args[0]].epoch != epoch:
			runs[n.args[0]] = &run{n, n, epoch}
		default:
			r := runs[n.args[0]]
			if leaders[r.first] = r; reach(n) > reach(r.farthest) {
				r.farthest = n
			}
		}
	}
	ordered := make([]*node, 0, len(nodes))
	for _, n := range nodes {
		if n.kind == reads && leaders[n] != nil {
			leaders[n].farthest.isPinned, leaders[n].farthest.isMoved = true, true
			ordered = append(ordered, leaders[n].farthest)
		}
		if !n.isMoved {
			ordered = append(ordered, n)
		}
	}
	return ordered
}
