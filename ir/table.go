package ir

// This file has the side tables in which passes keep facts about instructions. Passes make and
// drop thousands of them, and Go's maps spend most of that time hashing and growing.

// A Table is a map from the instructions of one module. The zero Table is empty.
type Table[V any] struct {
	// slots is open-addressed by id. Its length is a power of two, and it is at most half full.
	slots []tableSlot[V]
	count int
}

type tableSlot[V any] struct {
	id    uint32
	value V
}

// find returns the slot that contains id, or else the empty one where it belongs.
func (t *Table[V]) find(id uint32) *tableSlot[V] {
	const golden = 0x9e3779b1 // spreads runs of ids evenly
	for at := int(uint64(id*golden) * uint64(len(t.slots)) >> 32); ; at = (at + 1) & (len(t.slots) - 1) {
		if slot := &t.slots[at]; slot.id == id || slot.id == 0 {
			return slot
		}
	}
}

// Get returns the value for i, or the zero value. i may be nil.
func (t *Table[V]) Get(i *Inst) (value V) {
	if i == nil || t.count == 0 {
		return value
	}
	return t.find(i.id).value
}

// Set stores the value for i.
func (t *Table[V]) Set(i *Inst, value V) {
	if 2*t.count >= len(t.slots) {
		t.Reserve(2*t.count + 8)
	}
	slot := t.find(i.id)
	if slot.id == 0 {
		t.count++
	}
	slot.id, slot.value = i.id, value
}

// Reserve ensures capacity for count entries in all.
func (t *Table[V]) Reserve(count int) {
	old, size := t.slots, max(len(t.slots), 4)
	for size < 2*count {
		size *= 2
	}
	t.slots = make([]tableSlot[V], size)
	for _, slot := range old {
		if slot.id != 0 {
			*t.find(slot.id) = slot
		}
	}
}

// Marks is a set that is kept in the instructions themselves, and so costs nothing to make. An
// instruction is in one such set at a time: adding it to another takes it out of this one.
type Marks uint32

// NewMarks returns an empty set.
func (m *Module) NewMarks() Marks {
	m.marks++
	return m.marks
}

// Add puts i in the set, and reports whether it is new there.
func (s Marks) Add(i *Inst) bool {
	isNew := i.mark != s
	i.mark = s
	return isNew
}

// Has reports whether i is in the set.
func (s Marks) Has(i *Inst) bool { return i.mark == s }
