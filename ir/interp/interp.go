// Package interp is the reference interpreter. It runs IR from any stage of the pipeline, and
// before the mask pass it runs a gang with masks of its own, so a test can name the first pass
// that changed what a program does. docs/ir.md has the rules.
//
// On its first call a function is translated into a list of steps: closures over numbered
// registers. Calls do not use Go's stack.
//
// It can also check each access to memory (check.go), tell a debugger what the lanes are doing
// (observe.go), and take memory back to an earlier moment (journal.go).
//
// This package is not promised API.
package interp

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// Options configure a Machine. The zero value is ready to use.
type Options struct {
	// Stdout and Stderr get what the program writes. Nil discards it.
	Stdout, Stderr io.Writer
	// StepLimit is about how many instructions one Call may run. Zero means no limit.
	StepLimit int64
	// MemoryLimit is how many bytes the memory may grow to. Zero means 1 GiB.
	MemoryLimit int64
	// Check, if set, is told of each access that is out of bounds and each use of a value that was
	// never set. The program goes on unless it returns true.
	Check func(Finding) (stop bool)
	// AllowsNullPage keeps Check from being told of accesses through null, which Slang makes on purpose.
	AllowsNullPage bool
	// Observer, if set, follows the program. It needs Check.
	Observer Observer
}

// A Trap is the error of a program that did something with no meaning, or ran past a limit.
type Trap struct {
	// Pos is the innermost position in the user's source that was running.
	Pos     source.Pos
	Message string
}

func (t *Trap) Error() string {
	if !t.Pos.IsValid() {
		return t.Message
	}
	return t.Pos.String() + ": " + t.Message
}

// An Exit is the error of a program that called proc_exit, as a failed assert does.
type Exit struct{ Code uint32 }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Code) }

// A Machine is one instance of a module. Its memory lasts from call to call.
type Machine struct {
	options  Options
	module   *ir.Module
	allLanes mask
	startErr error

	functions []*function        // a function's address is its index here, from 1
	addresses map[*ir.Inst]int64 // of functions and globals
	exports   map[string]*function

	memory       []byte
	heapBase     int64
	stackPointer int64

	top         *frame
	frameBudget int
	scratch     []uint64
	// waiting has the gangs that are at a barrier, by their first thread.
	waiting map[uint64]*waitingGang
	// checker is nil unless there is an Options.Check.
	*checker
}

// New returns an instance of m, which must pass analysis.Verify and must not change afterwards.
func New(m *ir.Module, options Options) *Machine {
	options.Stdout = cmp.Or(options.Stdout, io.Discard)
	options.Stderr = cmp.Or(options.Stderr, io.Discard)
	options.StepLimit = cmp.Or(options.StepLimit, math.MaxInt64)
	options.MemoryLimit = min(cmp.Or(options.MemoryLimit, 1<<30), 1<<32)
	vm := &Machine{
		options:   options,
		module:    m,
		allLanes:  1<<m.Lanes - 1,
		addresses: map[*ir.Inst]int64{},
		exports:   map[string]*function{},
	}
	for f := range m.Root.Children() {
		if f.Op != ir.Func {
			continue
		}
		fn := &function{source: f}
		vm.functions = append(vm.functions, fn)
		vm.addresses[f] = int64(len(vm.functions))
		if name, ok := f.Decoration[string](ir.Export); ok {
			vm.exports[name] = fn
		}
	}
	if vm.startErr = vm.layOutMemory(); options.Check != nil {
		vm.checker = newChecker(vm)
	}
	return vm
}

// Memory returns the machine's memory. A Call that grows it leaves the slice out of date.
func (vm *Machine) Memory() []byte { return vm.memory }

// Call runs an export with all lanes on. Arguments and results are bits, zero-extended, with one
// number for each lane. If the program traps or exits, the error is a *Trap or an *Exit.
func (vm *Machine) Call(export string, args ...uint64) (results []uint64, err error) {
	if vm.startErr != nil {
		return nil, vm.startErr
	}
	fn := vm.exports[export]
	if fn == nil {
		return nil, fmt.Errorf("the module does not export %q", export)
	}
	var widths []int
	for _, t := range fn.source.Type().ParamTypes() {
		for range t.LaneCount() {
			widths = append(widths, t.Width())
		}
	}
	if len(args) != len(widths) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", export, len(widths), len(args))
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Trap, *Exit:
			err = r.(error)
		default:
			panic(r)
		}
	}()
	vm.top, vm.stackPointer, vm.frameBudget = nil, stackTop, frameBudget
	vm.waiting = map[uint64]*waitingGang{}
	results = make([]uint64, words(fn.source.Type().ResultType()))
	params := vm.enter(fn, vm.allLanes, results)
	for n, arg := range args {
		params[n] = ir.Truncate(arg, widths[n])
	}
	if vm.checker != nil {
		vm.tagArguments(vm.top)
	}
	vm.run()
	return results, nil
}

func (vm *Machine) run() {
	for left := vm.options.StepLimit; vm.top != nil; left-- {
		f := vm.top
		f.current = &f.steps[f.next]
		f.next++
		if left <= 0 {
			vm.trap("the program ran for more than %d steps", vm.options.StepLimit)
		}
		f.current.run(f)
	}
}

// trap unwinds to Call.
func (vm *Machine) trap(format string, args ...any) {
	panic(&Trap{vm.Pos(), fmt.Sprintf(format, args...)})
}

// Pos returns the innermost position in the user's source that is running.
func (vm *Machine) Pos() (pos source.Pos) {
	for f := vm.top; f != nil && !pos.InProgram(); f = f.caller {
		if here := f.current.inst.Pos; here.IsValid() {
			pos = here
		}
	}
	return pos
}
