package interp

// This file keeps, for an observer, what each write to memory replaced. Swapping the entries back
// in, newest first, restores the memory of an earlier moment; swapping them again restores the present.

import "encoding/binary"

// journalLimit is how many words are kept. When it is reached, the older half is forgotten.
const journalLimit = 1 << 21

// A Moment is a count of the words written since the machine started.
type Moment int64

type journal struct {
	entries []journalEntry
	first   Moment // that of entries[0]
	undone  int    // how many entries, from the last, are swapped
}

type journalEntry struct {
	word, bits uint32
	tag        tag
}

func (c *checker) record(word uint64) {
	if len(c.entries) == journalLimit {
		c.entries = c.entries[:copy(c.entries, c.entries[journalLimit/2:])]
		c.first += journalLimit / 2
	}
	c.entries = append(c.entries, journalEntry{uint32(word), binary.LittleEndian.Uint32(c.vm.memory[word*wordSize:]), c.tags[word]})
}

// Moments returns the earliest moment that Travel can reach, and the present.
func (vm *Machine) Moments() (earliest, present Moment) {
	return vm.first, vm.first + Moment(len(vm.entries))
}

// Travel restores to memory the contents that it had at a moment. The program may only go on from the present.
func (vm *Machine) Travel(to Moment) {
	undoCount := len(vm.entries) - int(to-vm.first)
	for ; vm.undone < undoCount; vm.undone++ {
		vm.swap(&vm.entries[len(vm.entries)-1-vm.undone])
	}
	for ; vm.undone > undoCount; vm.undone-- {
		vm.swap(&vm.entries[len(vm.entries)-vm.undone])
	}
}

func (vm *Machine) swap(e *journalEntry) {
	bytes := vm.memory[uint64(e.word)*wordSize:]
	bits := binary.LittleEndian.Uint32(bytes)
	binary.LittleEndian.PutUint32(bytes, e.bits)
	e.bits, e.tag, vm.tags[e.word] = bits, vm.tags[e.word], e.tag
}
