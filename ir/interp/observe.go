package interp

// This file tells a debugger what a program with notes is doing: which calls are under way, which
// lanes are active, what blocks the others, and what is in memory.

import (
	"cmp"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

// An Observer follows a program.
type Observer interface {
	// Note returns what to do each time a note is reached, given its first value. For an IterationNote,
	// true skips to the TripEndNote.
	Note(note *ir.Inst) func(value []uint64) (skip bool)
	// Return is passed the Data of each Frame that has any, as its call ends.
	Return(data any)
	// Write comes before the word that Watch names is written, by a lane or, for -1, by the gang.
	Write(lane int)
}

// A Frame is a call that is under way. It is good until the program goes on.
type Frame struct{ *frame }

// Top returns the innermost call. After a trap that is the one that trapped.
func (vm *Machine) Top() Frame { return Frame{vm.top} }

// Exists reports whether f is a call at all, and not the caller of the outermost.
func (f Frame) Exists() bool { return f.frame != nil }

// Caller returns the call that made f.
func (f Frame) Caller() Frame { return Frame{f.caller} }

// Func returns the function that f runs.
func (f Frame) Func() *ir.Inst { return f.source }

// Active returns a bit for each lane that is on.
func (f Frame) Active() uint64 { return uint64(f.active) }

// Data is the observer's to use. It starts as nil.
func (f Frame) Data() *any { return &f.data }

// An InactiveReason says what some lanes are waiting for.
type InactiveReason struct {
	Lanes uint64
	// HeaderTerminator opened the construct that they wait in. It is nil for lanes that have returned.
	HeaderTerminator *ir.Inst
	// Jump took them to the construct's end. It is nil for lanes whose arm has yet to run.
	Jump *ir.Inst
}

// InactiveReason explains each inactive lane, by the innermost construct that blocks it.
func (f Frame) InactiveReason(allLanes uint64) (reasons []InactiveReason) {
	off := allLanes &^ uint64(f.active)
	add := func(reason InactiveReason) {
		if reason.Lanes &= off; reason.Lanes != 0 {
			reasons, off = append(reasons, reason), off&^reason.Lanes
		}
	}
	for call := f.frame; call != nil && off != 0; call = call.caller {
		for c := call.current.around; c != nil; c = c.parent {
			p := &call.progress[c.index]
			add(InactiveReason{Lanes: uint64(p.pending), HeaderTerminator: c.headerTerminator})
			for _, jump := range p.jumps {
				add(jump)
			}
		}
	}
	return reasons
}

// Watch names the 32-bit word whose writing the observer is told of.
func (vm *Machine) Watch(address uint32) { vm.watched = uint64(address) }

func (t *translator) note(i *ir.Inst) func(*frame) {
	if i.NoteKind() == ir.IterationEndNote {
		t.trips[i.NoteNumber()].step = len(t.steps)
	}
	end := &label{}
	if i.NoteKind() == ir.IterationNote {
		t.trips[i.NoteNumber()] = end
	}
	if t.vm.options.Observer == nil {
		return nil
	}
	observe := t.vm.options.Observer.Note(i)
	if observe == nil {
		return nil
	}
	var value register
	if i.NoteKind() == ir.VariableNote {
		value = t.register(t.viewFrom(i, i.NoteValue(0)))
	}
	return func(f *frame) {
		if observe(f.lanes(value)) {
			f.next = end.step
		}
	}
}

// Peek returns the number of 1, 2, 4 or 8 bytes at an address, and whether it has been given a value.
func (vm *Machine) Peek(address uint64, size int) (bits uint64, isSet bool) {
	if address+uint64(size) > uint64(len(vm.memory)) {
		return 0, false
	}
	return decode(vm.memory[address:][:size]), !vm.tagAt(address, uint64(size)).isUnset()
}

// Pointee names the object that the pointer at an address points into, if that is known, and says
// how many of its bytes come before and after that address.
func (vm *Machine) Pointee(address uint64) (name string, before, after int) {
	pointer, isSet := vm.Peek(address, wordSize)
	if !isSet {
		return "", 0, 0
	}
	o := vm.objects[cmp.Or(vm.tagAt(address, wordSize), vm.blocks[pointer]).index()]
	if pointer < o.start || pointer > o.start+o.size {
		return "", 0, 0
	}
	return strings.Trim(o.name, `"`), int(pointer - o.start), int(o.start + o.size - pointer)
}
