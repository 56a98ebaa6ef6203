package host_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/lanewise/lanewise/host"
)

const counterProgram = `
	extern "C" uniform int getStep();
	uniform int count;
	export uniform int advance(uniform int divisor) { return count += getStep() / divisor; }`

func instantiateCounter(module *host.Module, step int32) (*host.Instance, error) {
	return module.Instantiate(host.Options{Imports: map[string]any{"getStep": func() int32 { return step }}})
}

func TestInstancesOfOneModuleAreIndependent(t *testing.T) {
	module := must(host.Compile(compile(counterProgram).Outputs.Wasm, host.CompileOptions{}))
	first, second := must(instantiateCounter(module, 1)), must(instantiateCounter(module, 10))
	must(first.Call("advance", 1))
	must(second.Call("advance", 1))
	if count := must(first.Call("advance", 1)); count != int32(2) || first.Close() != nil {
		t.Errorf("the first instance counted %v", count)
	}
	if count := must(second.Call("advance", 1)); count != int32(20) || second.Close() != nil {
		t.Errorf("the second instance counted %v", count)
	}
	if _, err := module.Instantiate(host.Options{MemoryLimit: 1}); !errors.Is(err, host.ErrOutOfMemory) {
		t.Errorf("a limit below the initial size returned %v", err)
	}
}

func TestPool(t *testing.T) {
	module := must(host.Compile(compile(counterProgram).Outputs.Wasm, host.CompileOptions{}))
	var loadCount atomic.Int32
	pool := host.NewPool(2, func() (*host.Instance, error) {
		loadCount.Add(1)
		return instantiateCounter(module, 1)
	})
	advance := func(ctx context.Context, divisor int) error {
		return pool.Do(ctx, func(instance *host.Instance) error {
			_, err := instance.Call("advance", divisor)
			return err
		})
	}
	if err := advance(t.Context(), 0); !errors.Is(err, host.ErrTrap) {
		t.Errorf("dividing by zero returned %v", err)
	}
	var goroutines sync.WaitGroup
	for range 8 {
		goroutines.Go(func() {
			for range 200 {
				if err := advance(t.Context(), 1); err != nil {
					t.Error(err)
				}
			}
		})
	}
	if goroutines.Wait(); loadCount.Load() > 3 {
		t.Errorf("a pool of 2 with one trap loaded %d instances", loadCount.Load())
	}

	var inUse *host.Instance
	err := pool.Do(t.Context(), func(*host.Instance) error {
		return pool.Do(t.Context(), func(instance *host.Instance) error {
			ctx, cancel := context.WithCancel(t.Context())
			go cancel()
			if err := advance(ctx, 1); err != context.Canceled {
				t.Errorf("waiting for a full pool returned %v", err)
			}
			inUse = instance
			return pool.Close()
		})
	})
	if _, callErr := inUse.Call("advance", 1); err != nil || !errors.Is(callErr, host.ErrStopped) {
		t.Errorf("Close returned %v, and a call of an instance that was in use %v", err, callErr)
	}
	if err := advance(t.Context(), 1); err != host.ErrPoolClosed {
		t.Errorf("Do after Close returned %v", err)
	}
}
