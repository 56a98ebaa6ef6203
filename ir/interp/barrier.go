package interp

// This file lets the gangs of a thread group take turns before split-barriers has run. A gang that
// comes to a barrier is put aside with its frames and its part of the stack.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

type waitingGang struct {
	top          *frame
	stackPointer int64
	stack        []byte
	tags         []tag
}

// waitAtBarrier returns true from the Resumable function. With none, there is nobody to wait for.
func (vm *Machine) waitAtBarrier(top *frame) {
	gang := top
	for gang != nil && !gang.source.Has(ir.Resumable) {
		gang = gang.caller
	}
	if gang == nil {
		return
	}
	from, to := vm.stackPointer&^(wordSize-1), (gang.callerStack+wordSize-1)&^(wordSize-1)
	w := &waitingGang{top: top, stackPointer: vm.stackPointer, stack: slices.Clone(vm.memory[from:to])}
	if vm.checker != nil {
		w.tags = slices.Clone(vm.tags[from/wordSize : to/wordSize])
	}
	vm.waiting[gang.words[gang.params.start]] = w
	fill(gang.resultTo, func(int) uint64 { return 1 })
	vm.top, vm.stackPointer = gang.caller, gang.callerStack
}

// resumeGang replaces a call of the Resumable function. A gang that has ended returns false.
func (vm *Machine) resumeGang(firstThread uint64, result []uint64) {
	clear(result)
	w := vm.waiting[firstThread]
	if w == nil {
		return
	}
	delete(vm.waiting, firstThread)
	from := w.stackPointer &^ (wordSize - 1)
	if vm.checker != nil {
		vm.setTags(uint64(from), uint64(len(w.stack)), 0)
		copy(vm.tags[from/wordSize:], w.tags)
	}
	copy(vm.memory[from:], w.stack)
	vm.top, vm.stackPointer = w.top, w.stackPointer
}
