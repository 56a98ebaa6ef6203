// Package host runs a module that Lanewise compiled, on wazero, with no cgo.
//
//	instance, err := host.Load(module, host.Options{Stdout: os.Stdout})
//	defer instance.Close()
//	xs, err := host.Copy(instance, []float32{1, 2, 3})
//	_, err = instance.Call("scale", xs, 3, 0.5)
//	scaled, err := host.View[float32](instance, xs, 3)
//
// Compile makes a Module that can be instantiated many times, and a Pool shares instances among
// goroutines. A Slang program that supplies its own parameters is run with Start.
//
// A long call yields to Go's scheduler and garbage collector, and a context can cancel it.
//
// This package is promised API.
package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/lanewise/lanewise/host/internal/preempt"
)

// The errors that callers can tell apart with errors.Is.
var (
	// ErrMissingImport is from Load, for an extern "C" function that is not in Options.Imports.
	ErrMissingImport = errors.New("the program calls a function that is not defined")
	// ErrOutOfMemory is from Alloc. The instance can still be used.
	ErrOutOfMemory = errors.New("out of memory")

	// ErrConcurrentUse is from any call made while another goroutine is using the instance. That
	// call has no effect, and the instance can still be used.
	ErrConcurrentUse = errors.New("the instance is in use by another goroutine: use a Pool, or one instance for each goroutine")
	// ErrStaleView is from a call that is passed a View of a freed block or of a closed instance.
	// That call has no effect.
	ErrStaleView = errors.New("the view is stale")

	// ErrTrap, ErrStackOverflow and ErrAssertion say why a call did not return. The program may
	// have been halfway through changing its heap or stack, so later calls return ErrStopped.
	// The error starts with the source line if the module was built with Debug or TrapLines.
	ErrTrap          = errors.New("the program trapped")
	ErrStackOverflow = errors.New("the program overflowed its stack")
	ErrAssertion     = errors.New("the program failed an assert")
	ErrStopped       = errors.New("the instance has stopped and must be loaded again")

	errClosed = errors.New("it was closed")
)

// Options say what a module can reach. The zero value is ready to use.
type Options struct {
	// Stdout gets what the program prints, and Stderr the message of a failed assert. Nil discards.
	Stdout, Stderr io.Writer
	// Imports are the extern "C" functions that the program calls and does not define. Each is a
	// Go func whose parameters and result are Pointers, or integers or floats of 32 or 64 bits.
	Imports map[string]any
	// MemoryLimit is how many bytes the memory may grow to. Zero means WebAssembly's own 4 GiB.
	// The instance reserves that much address space, so that its memory never moves.
	MemoryLimit int64
	// Threads is how many threads share the work of a module that was built for them, the caller's
	// included. Zero means GOMAXPROCS. Tasks call Imports on any of them, and an import that a task
	// calls must not use the Instance.
	Threads int
}

// An Instance is a loaded module and its memory. One goroutine at a time may use it: see ErrConcurrentUse.
type Instance struct{ *instanceState }

type instanceState struct {
	// exclusive is the handle that RunExclusive passes on, and isBusy is set while that is in use.
	exclusive *Instance
	isBusy    atomic.Bool
	// id is 0 unless the module has imports, which may call back.
	id uint64

	module  api.Module
	exports map[string]*export
	memory  *linearMemory
	views   viewTracker
	scratch scratchBlock
	stderr  *recorder
	workers workers
	// resources is what Close closes.
	resources []api.Closer
	// interrupts has the global that interrupts each thread.
	interrupts    []api.MutableGlobal
	interruptOnce sync.Once

	callDepth int
	stopped   error
}

// Load compiles a module to machine code and makes an instance of it. The caller must Close it.
func Load(module []byte, options Options) (*Instance, error) {
	compiled, err := Compile(module, CompileOptions{})
	if err != nil {
		return nil, err
	}
	return compiled.Instantiate(options)
}

// Close releases the instance's memory and threads. No View may be used afterwards.
func (i *Instance) Close() error { return i.RunExclusive((*Instance).close) }

func (i *Instance) close() error {
	if i.stopped == errClosed {
		return nil
	}
	if i.callDepth > 0 {
		return errors.New("an import cannot close the instance that is calling it")
	}
	hasFailed := i.stopped != nil
	i.stopped = errClosed
	i.views.close()
	if i.workers.count > 0 && hasFailed {
		i.interrupt()
		go func() { _ = i.release() }() // a worker may be blocked in an import
		return nil
	}
	i.stopThreads(i.module)
	return i.release()
}

// release frees the modules and the memory once no worker uses them.
func (i *Instance) release() (err error) {
	i.workers.running.Wait()
	for _, resource := range slices.Backward(i.resources) {
		err = errors.Join(err, resource.Close(context.Background()))
	}
	return errors.Join(err, i.memory.release(i.views.wasUsed))
}

// checkRunning returns ErrStopped after Close or a failed call.
func (i *Instance) checkRunning() error {
	if i.stopped != nil {
		return fmt.Errorf("%w: %v", ErrStopped, i.stopped)
	}
	return nil
}

// addModule instantiates compiled with no name, so that instances in one runtime do not collide.
func (i *Instance) addModule(ctx context.Context, m *Module, compiled wazero.CompiledModule, config wazero.ModuleConfig) (api.Module, error) {
	module, err := m.runtime.InstantiateModule(ctx, compiled, config.WithName(""))
	if err != nil {
		return nil, err
	}
	i.resources = append(i.resources, module)
	if global, ok := module.ExportedGlobal(preempt.ExportInterrupt).(api.MutableGlobal); ok {
		i.interrupts = append(i.interrupts, global)
	}
	return module, nil
}
