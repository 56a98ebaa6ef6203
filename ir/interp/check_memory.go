package interp

// This file checks accesses against the bounds of their objects, and moves tags through memory.

import (
	"fmt"

	"github.com/lanewise/lanewise/ir"
)

// bytesIn returns which bytes of a word lie in a range of memory.
func bytesIn(word, address, size uint64) tag {
	start := word * wordSize
	from, to := max(address, start)-start, min(address+size, start+wordSize)-start
	return 1<<to - 1<<from
}

// tagAt returns the tag of the value in a range of memory.
func (c *checker) tagAt(address, size uint64) tag {
	for word := address / wordSize; word*wordSize < address+size; word++ {
		if t := c.tags[word]; t&bytesIn(word, address, size) != 0 {
			return t | allUnset
		}
	}
	if t := c.tags[address/wordSize]; size == wordSize && address%wordSize == 0 {
		return t
	}
	return 0
}

// setTags comes before every write to memory.
func (c *checker) setTags(address, size uint64, t tag) {
	if address < ir.NullPageSize || size == 0 {
		return
	}
	for word := address / wordSize; word*wordSize < address+size; word++ {
		if c.vm.options.Observer != nil {
			c.record(word)
		}
		old, written := c.tags[word], bytesIn(word, address, size)
		switch {
		case t.isUnset():
			c.tags[word] = t&^allUnset | old&allUnset | written
		case old&allUnset&^written != 0:
			c.tags[word] = old &^ written
		case written == allUnset && size == wordSize:
			c.tags[word] = t
		default:
			c.tags[word] = 0
		}
	}
}

func (c *checker) write(address, size uint64, t tag, lane int) {
	if c.watched != 0 && address < c.watched+wordSize && c.watched < address+size {
		c.vm.options.Observer.Write(lane)
	}
	c.setTags(address, size, t)
}

// violation says what is wrong with an access through a pointer with a tag, or returns "".
func (c *checker) violation(pointer tag, address, size uint64) string {
	switch {
	case c.inAllocator || size == 0:
	case pointer != 0 && !pointer.isUnset():
		o := &c.objects[pointer.index()]
		if o.freed {
			return o.name + " has been deleted"
		}
		if address < o.start || address+size > o.start+o.size {
			return fmt.Sprintf("%d bytes at offset %d of %s, which has %d", size, int32(address-o.start), o.name, o.size)
		}
	case address < ir.NullPageSize && !c.vm.options.AllowsNullPage:
		return "the pointer is null"
	}
	if !c.exists(address, size) {
		return fmt.Sprintf("there is no memory at address %#x", address)
	}
	return ""
}

func (c *checker) exists(address, size uint64) bool { return address+size <= uint64(len(c.vm.memory)) }

// An access is a load or store of any kind.
type access struct {
	*checker
	address, value register
	size           uint64 // of one lane
	isStore        bool
	isPointer      bool
	// ofAggregate marks a store that is one part of copying a struct or an array.
	ofAggregate bool
}

func (t *translator) checkAccess(i *ir.Inst, result register) func(*frame) {
	a, typ := &access{checker: t.vm.checker, address: t.operand(i, 0), value: result}, i.Type()
	if i.Op.WritesMemory() {
		a.isStore, a.value, a.ofAggregate, typ = true, t.operand(i, 1), t.copiesAggregate(i), i.Arg(1).Type()
	}
	a.size, a.isPointer = uint64(laneSize(typ)), typ.Element().Op == ir.Ptr
	lanes := func(*frame) mask { return ^mask(0) }
	switch {
	case i.Op == ir.Store && a.value.perLane:
		lanes = t.writtenLanes(i)
	case i.Op != ir.Load && i.Op != ir.Store:
		on := t.operand(i, i.NumArgs()-1)
		lanes = func(f *frame) (m mask) {
			for n, isOn := range f.lanes(on) {
				m |= mask(boolBits(isOn != 0)) << n
			}
			return m
		}
	}
	return func(f *frame) { a.check(f, lanes(f)) }
}

// copiesAggregate tells such a store by the company that it keeps: the other parts' stores, or the
// loop over the elements, are at the same position.
func (t *translator) copiesAggregate(store *ir.Inst) bool {
	for _, next := range []func(*ir.Inst) *ir.Inst{(*ir.Inst).Prev, (*ir.Inst).Next} {
		for i := next(store); i != nil && i.Pos == store.Pos; i = next(i) {
			if i.Op == store.Op {
				return true
			}
		}
	}
	return t.around.headerTerminator != nil && t.around.headerTerminator.Op == ir.Loop && t.around.headerTerminator.Pos == store.Pos
}

func (a *access) check(f *frame, lanes mask) {
	a.needSet(f, a.address, lanes, "decides an address")
	addresses, pointers, tags := f.lanes(a.address), f.shadow.lanes(a.address), f.shadow.lanes(a.value)
	var violatingLanes, leaked mask
	var violation string
	var unset tag
	for n := range tags {
		if !lanes.has(n) {
			if !a.isStore {
				tags[n] = 0
			}
			continue
		}
		pointer := tag(at(pointers, n))
		if wrong := a.violation(pointer, a.addressOfLane(addresses, n), a.size); wrong != "" {
			if violatingLanes == 0 {
				violation = wrong
			}
			violatingLanes |= 1 << n
		}
		if a.isStore && a.leaks(pointer, tag(tags[n])) {
			leaked, unset = leaked|1<<n, tag(tags[n])
		}
	}
	if !a.value.perLane {
		violatingLanes, leaked = 0, 0
	}
	if violation != "" && a.isStore {
		a.reportBounds("write", violatingLanes, violation, false)
	} else if violation != "" {
		a.reportBounds("read", violatingLanes, violation, false)
	}
	if unset != 0 {
		a.reportUnset(unset, leaked, "is written to the program's output")
	}
	a.moveTags(addresses, tags, lanes)
}

// addressOfLane takes an address for each lane, or else one from which the lanes are consecutive.
func (a *access) addressOfLane(addresses []uint64, n int) uint64 {
	if len(addresses) == 1 {
		return addresses[0] + uint64(n)*a.size
	}
	return addresses[n]
}

// leaks reports whether storing a value leaves the host with something that was never set.
func (a *access) leaks(pointer, value tag) bool {
	return value.isUnset() && !pointer.isUnset() && a.objects[pointer.index()].hosts &&
		(!a.ofAggregate || a.origins[value.index()].use.IsValid())
}

func (a *access) moveTags(addresses, tags []uint64, lanes mask) {
	for n := range tags {
		address, lane := a.addressOfLane(addresses, n), n
		if !a.value.perLane {
			lane = -1
		}
		switch {
		case !lanes.has(n) || !a.exists(address, a.size):
		case a.isStore:
			a.write(address, a.size, tag(tags[n]), lane)
		default:
			if tags[n] = uint64(a.tagAt(address, a.size)); tags[n] == 0 && a.isPointer {
				tags[n] = uint64(a.blocks[decode(a.vm.memory[address:][:wordSize])]) // the host may have put it there
			}
		}
	}
}

// checkBytes returns the step for a MemMove or a MemSet.
func (t *translator) checkBytes(i *ir.Inst) func(*frame) {
	c, args := t.vm.checker, t.operands(i, 0)
	inBounds := func(f *frame, what string, pointer register) bool {
		c.needSet(f, pointer, 0, "decides an address")
		if violation := c.violation(tag(f.shadow.scalar(pointer)), f.scalar(pointer), f.scalar(args[2])); violation != "" {
			c.reportBounds(what, 0, violation, false)
		}
		return c.exists(f.scalar(pointer), f.scalar(args[2]))
	}
	return func(f *frame) {
		to, from, size := f.scalar(args[0]), f.scalar(args[1]), f.scalar(args[2])
		switch {
		case !inBounds(f, "write", args[0]):
		case i.Op == ir.MemSet:
			c.write(to, size, 0, -1)
		case inBounds(f, "read", args[1]):
			c.copyTags(to, from, size)
		}
	}
}

func (c *checker) copyTags(to, from, size uint64) {
	step := uint64(1)
	if (to|from|size)%wordSize == 0 {
		step = wordSize
	}
	for done := uint64(0); done < size; done += step {
		offset := done
		if to > from { // backwards, since the two may overlap
			offset = size - step - done
		}
		whole := c.tags[(from+offset)/wordSize]
		if c.write(to+offset, step, c.tagAt(from+offset, step), -1); step == wordSize && to >= ir.NullPageSize {
			c.tags[(to+offset)/wordSize] = whole // which keeps apart the bytes that are set
		}
	}
}

// checkIndex returns the step for a note of an index, or nil for any other.
func (t *translator) checkIndex(i *ir.Inst) func(*frame) {
	isBuffer := i.NoteKind() == ir.BufferNote
	if !isBuffer && i.NoteKind() != ir.IndexNote {
		return nil
	}
	c, width := t.vm.checker, i.NoteValue(0).Type().Width()
	index, limit := t.register(t.viewFrom(i, i.NoteValue(0))), t.register(view{value: i.Arg(2)})
	format := "index %d of an array of %d"
	if isBuffer {
		limit, format = t.register(t.viewFrom(i, i.NoteValue(1))), "index %d of a buffer of %d; a read gives zero, and a write is dropped"
	}
	return func(f *frame) {
		var lanes mask
		for left := f.active; left != 0; left &= left - 1 {
			if n := left.first(); at(f.lanes(index), n) >= at(f.lanes(limit), n) {
				lanes |= 1 << n
			}
		}
		if lanes == 0 {
			return
		}
		violation := fmt.Sprintf(format, ir.SignExtend(at(f.lanes(index), lanes.first()), width), at(f.lanes(limit), lanes.first()))
		if c.needSet(f, index, lanes, "decides an address"); !index.perLane {
			lanes = 0
		}
		c.reportBounds("access", lanes, violation, isBuffer)
	}
}
