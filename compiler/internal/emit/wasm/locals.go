package wasm

// This file gives locals to values, in one scan over the scheduled code. Control flow is
// structured, so a value is live from its first mention to its last, or to the end of any loop
// that it was set before and is mentioned in.

import (
	"cmp"
	"slices"
)

// maxNamedLocals is how many locals a function gets before values of different names share them.
// Until then a local's name in the text format is true of every value that it holds.
const maxNamedLocals = 100

// A liveRange is the steps through which a value needs its local.
type liveRange struct {
	seen        bool
	first, last int32
	// outlives is the outermost loop that the value must last through.
	outlives *loopRange
	slot     *slot
}

type loopRange struct {
	label       *label
	first, last int32
}

// A slot is a local. Its index is assigned last, when the locals are sorted by type.
type slot struct {
	local
	index int
	owner *node
}

// allocateLocals gives a slot to every value that a step gets or sets, and returns the locals.
func allocateLocals(params []*node, steps []step) []local {
	values := findLiveRanges(params, steps)
	byEnd := slices.Clone(values)
	slices.SortStableFunc(byEnd, func(a, b *node) int { return cmp.Compare(a.last, b.last) })
	var slots []*slot
	free := map[local][]*slot{}
	for _, v := range values {
		for ; byEnd[0].last < v.first; byEnd = byEnd[1:] {
			if ended := byEnd[0]; ended.slot.owner == ended {
				free[ended.slot.local] = append(free[ended.slot.local], ended.slot)
			}
		}
		required := local{v.name, v.typ}
		if len(slots) >= maxNamedLocals && len(free[required]) == 0 {
			required.name = ""
		}
		if source := copiedFrom(v, steps); source != nil && source.slot.local == required {
			v.slot = source.slot
		} else if available := free[required]; len(available) > 0 {
			v.slot, free[required] = available[len(available)-1], available[:len(available)-1]
		} else {
			v.slot = &slot{local: required}
			slots = append(slots, v.slot)
		}
		v.slot.owner = v
	}
	slices.SortStableFunc(slots[len(params):], func(a, b *slot) int { return cmp.Compare(b.typ, a.typ) })
	locals := make([]local, len(slots))
	for n, slot := range slots {
		slot.index, locals[n] = n, slot.local
	}
	return locals
}

// copiedFrom returns the value that v starts as a copy of, if that is the other's last use.
// When the two share a local, the copy vanishes.
func copiedFrom(v *node, steps []step) *node {
	if v.first < 0 {
		return nil
	}
	if source := steps[v.first].partner; source != nil && source.last == v.first {
		return source
	}
	return nil
}

// findLiveRanges returns the values that need a local, in the order that they start.
func findLiveRanges(params []*node, steps []step) []*node {
	var values []*node
	var loops []*loopRange
	mention := func(v *node, at int32) {
		if !v.seen {
			v.seen, v.first, values = true, at, append(values, v)
		}
		v.last = at
		n, _ := slices.BinarySearchFunc(loops, v.first, func(l *loopRange, at int32) int { return cmp.Compare(l.first, at) })
		if n < len(loops) {
			v.outlives = loops[n]
		}
	}
	for _, param := range params {
		mention(param, -1)
	}
	for n, st := range steps {
		at := int32(n)
		switch {
		case st.action == set && st.partner != nil:
			mention(st.partner, at)
			mention(st.node, at)
		case st.action == get, st.action == set, st.action == tee:
			mention(st.node, at)
		case st.action == drop:
		case st.node.op.name == "loop":
			loops = append(loops, &loopRange{label: st.node.labels[0], first: at})
		case st.node.op.immediate == closesBlock && len(loops) > 0 && loops[len(loops)-1].label == st.node.labels[0]:
			loops[len(loops)-1].last, loops = at, loops[:len(loops)-1]
		}
	}
	for _, v := range values {
		if v.outlives != nil {
			v.last = max(v.last, v.outlives.last)
		}
	}
	return values
}
