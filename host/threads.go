package host

// This file runs the worker goroutines of a module that was built for threads. Each has its own
// instance, over one shared memory. The module distributes the work itself.

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/tetratelabs/wazero/api"

	"github.com/lanewise/lanewise/protocol"
)

// workers are the threads other than the caller's.
type workers struct {
	count   int
	started atomic.Bool
	running sync.WaitGroup
	// failure explains the first trap on any of them.
	failure atomic.Pointer[error]
}

// Threads returns how many threads share the work of a call, the caller's included.
func (i *Instance) Threads() int { return i.workers.count + 1 }

// encodeSharedMemoryModule returns a module that only defines and exports a shared memory.
func encodeSharedMemoryModule() []byte {
	memory := binary.AppendUvarint([]byte{1, 3, 1}, maxPages) // one, shared, from 1 page
	export := fmt.Appendf(nil, "\x01%c%s\x02\x00", len(protocol.ExportMemory), protocol.ExportMemory)
	return fmt.Appendf(nil, "\x00asm\x01\x00\x00\x00\x05%c%s\x07%c%s", len(memory), memory, len(export), export)
}

// startWorkers starts fewer than requested if their stacks do not fit in the memory.
func (i *Instance) startWorkers(threadCount int, newThreadModule func() (api.Module, error)) error {
	for range cmp.Or(threadCount, runtime.GOMAXPROCS(0)) - 1 {
		threadBlock, err := i.CallWords(protocol.ExportNewThread, 1)
		if err != nil || uint32(threadBlock) == 0 {
			return err
		}
		module, err := newThreadModule()
		if err != nil {
			return fmt.Errorf("cannot start a thread: %w", err)
		}
		i.workers.count++
		i.workers.started.Store(true)
		i.workers.running.Go(func() {
			if _, err := module.ExportedFunction(protocol.ExportWork).Call(context.Background(), threadBlock); err != nil {
				i.workers.failure.CompareAndSwap(nil, new(explainTrap(module, err)))
				i.stopThreads(module)
			}
		})
	}
	return nil
}

func (i *Instance) stopThreads(module api.Module) {
	if i.workers.started.Load() {
		// This fails only after an assert, which has stopped them itself. It has no loop, so it
		// cannot be interrupted.
		_, _ = module.ExportedFunction(protocol.ExportStop).Call(context.Background())
	}
}
