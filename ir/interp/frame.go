package interp

// This file has the state of one call, and how calls begin and end.

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// A mask has a bit for each lane of the gang.
type mask uint64

func (m mask) has(lane int) bool { return m>>lane&1 != 0 }

func (m mask) first() int { return bits.TrailingZeros64(uint64(m)) }

// A register is the location of a value in a frame: one word for each lane.
type register struct {
	start, end int
	// perLane says that word n belongs to lane n of the gang, and so obeys the implicit mask.
	perLane bool
}

// words returns the size of a register for the type t.
func words(t *ir.Inst) int {
	count := 0
	for _, component := range t.Components() {
		count += component.LaneCount()
	}
	return count
}

// A step carries out one instruction.
type step struct {
	run  func(*frame)
	inst *ir.Inst
	// around is the innermost construct that the instruction is in.
	around *construct
}

// A function has all but its source filled in by translate.
type function struct {
	source         *ir.Inst
	steps          []step
	firstWords     []uint64 // a new frame's registers, constants included
	firstTags      []uint64 // and their tags
	params, result register
	constructs     int
	varBytes       int64
	varAlignment   int64
	free           []*frame // from calls that have returned
}

type frame struct {
	*function
	words    []uint64
	progress []progress // of each construct
	active   mask
	current  *step
	next     int
	vars     int64 // the address of the variables

	caller      *frame
	callerStack int64
	resultTo    []uint64

	// shadow, in a machine that checks, has a tag for each word. A copy is made in both frames alike.
	shadow *frame
	data   any // the observer's
}

func (f *frame) lanes(r register) []uint64 { return f.words[r.start:r.end] }

func (f *frame) scalar(r register) uint64 { return f.words[r.start] }

// blend writes a register. If it is per lane, only the lanes in written change.
func (f *frame) blend(to register, from []uint64, written mask) {
	lanes := f.lanes(to)
	for n := range lanes {
		if !to.perLane || written.has(n) {
			lanes[n] = from[n]
		}
	}
}

const (
	// frameBudget is how many words the calls in progress may occupy, which ends runaway recursion.
	frameBudget   = 1 << 24
	frameOverhead = 128
)

func (fn *function) frameCost() int { return frameOverhead + len(fn.firstWords) + 3*fn.constructs }

// enter starts a call, and returns the words for its arguments.
func (vm *Machine) enter(fn *function, active mask, resultTo []uint64) []uint64 {
	if fn.steps == nil {
		vm.translate(fn)
	}
	if vm.frameBudget -= fn.frameCost(); vm.frameBudget < 0 {
		vm.trap("stack overflow")
	}
	var f *frame
	if last := len(fn.free) - 1; last >= 0 {
		f, fn.free = fn.free[last], fn.free[:last]
	} else {
		f = &frame{function: fn, words: slices.Clone(fn.firstWords), progress: make([]progress, fn.constructs)}
		if vm.checker != nil {
			f.shadow = &frame{words: slices.Clone(fn.firstTags)}
		}
	}
	f.data = nil
	f.caller, f.callerStack, f.resultTo = vm.top, vm.stackPointer, resultTo
	f.active, f.next, f.current = active, 0, &fn.steps[0]
	f.progress[0] = progress{entered: active}
	vm.top = f
	f.vars = vm.push(fn.varBytes, fn.varAlignment)
	return f.lanes(fn.params)
}

// leave ends the innermost call.
func (vm *Machine) leave() {
	f := vm.top
	copy(f.resultTo, f.lanes(f.result))
	if f.shadow != nil {
		copy(f.shadow.resultTo, f.shadow.lanes(f.result))
	}
	if f.data != nil {
		vm.options.Observer.Return(f.data)
	}
	vm.top, vm.stackPointer = f.caller, f.callerStack
	vm.frameBudget += f.frameCost()
	f.free = append(f.free, f)
}

func (t *translator) call(i *ir.Inst, result register) func(*frame) {
	vm, address, args := t.vm, t.operand(i, 0), t.operands(i, 1)
	var argTypes []*ir.Inst
	for _, arg := range i.Args()[1:] {
		argTypes = append(argTypes, arg.Type())
	}
	signature := vm.module.FuncType(i.Type(), argTypes...)
	resumable := i.Arg(0).Has(ir.Resumable)
	return func(f *frame) {
		index := f.scalar(address) - 1
		if index >= uint64(len(vm.functions)) || vm.functions[index].source.Type() != signature {
			vm.trap("call through a pointer that is not to a function of type %s", signature)
		}
		callee := vm.functions[index]
		switch {
		case callee.source.First() == nil:
			vm.callImport(callee.source, f.collect(vm, args), f.lanes(result))
		case resumable && f.scalar(args[1]) != 0:
			vm.resumeGang(f.scalar(args[0]), f.lanes(result))
		default:
			copy(vm.enter(callee, f.active, f.lanes(result)), f.collect(vm, args))
			if f.shadow != nil {
				vm.passTags(f, args, result)
			}
		}
	}
}

// collect returns a copy of some registers' words, good until the next collect.
func (f *frame) collect(vm *Machine, registers []register) []uint64 {
	vm.scratch = vm.scratch[:0]
	for _, r := range registers {
		vm.scratch = append(vm.scratch, f.lanes(r)...)
	}
	return vm.scratch
}
