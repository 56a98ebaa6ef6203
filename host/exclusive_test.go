package host_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
)

func TestSecondGoroutineGetsAnErrorButAnImportMayCallBack(t *testing.T) {
	var instance *host.Instance
	instance, _ = load(t, `
		extern "C" uniform int callback();
		export uniform int outer() { return callback() + 1; }
		export uniform int inner() { return 41; }`, host.Options{Imports: map[string]any{"callback": func() int32 {
		var other sync.WaitGroup
		other.Go(func() {
			_, callErr := instance.Call("inner")
			_, copyErr := host.Copy(instance, []int32{1})
			for _, err := range []error{callErr, copyErr, bind.NewCall(instance).Run("inner"), instance.Close()} {
				if !errors.Is(err, host.ErrConcurrentUse) {
					t.Errorf("another goroutine got %v", err)
				}
			}
		})
		other.Wait()
		result, err := instance.CallWords("inner")
		if err != nil {
			t.Error(err)
		}
		return int32(result)
	}}})
	for range 2 {
		if result, err := instance.Call("outer"); result != int32(42) {
			t.Errorf("got %v, %v", result, err)
		}
	}
}

func TestRacingCallsAreRightOrRejected(t *testing.T) {
	instance, _ := load(t, `export void increment(uniform int values[], uniform int count) { foreach (i = 0 ... count) values[i]++; }`, host.Options{})
	var goroutines sync.WaitGroup
	for range 4 {
		goroutines.Go(func() {
			for count := 1; count < 1<<18; count += count/16 + 1 { // the memory keeps growing
				values, call := make([]int32, count), bind.NewCall(instance)
				bind.PutSlice(call.Argument(), values, bind.ReadWrite)
				bind.Put(call.Argument(), int32(count))
				err, expected := call.Run("increment"), int32(1)
				if errors.Is(err, host.ErrConcurrentUse) {
					expected = 0
				}
				if slices.Min(values) != expected || slices.Max(values) != expected {
					t.Errorf("%d values are not all %d after the error %v", count, expected, err)
				}
			}
		})
	}
	goroutines.Wait()
}

func TestImportCannotUseInstanceOfAnotherGoroutine(t *testing.T) {
	const program = `
		extern "C" void callback();
		export void outer() { callback(); }
		export void inner() {}`
	entered, resume := make(chan struct{}), make(chan struct{})
	busy, _ := load(t, program, host.Options{Imports: map[string]any{"callback": func() { close(entered); <-resume }}})
	var first *host.Instance
	second, _ := load(t, program, host.Options{Imports: map[string]any{"callback": func() {
		if _, err := busy.Call("inner"); !errors.Is(err, host.ErrConcurrentUse) {
			t.Errorf("calling another goroutine's instance returned %v", err)
		}
		if _, err := first.Call("inner"); err != nil {
			t.Errorf("calling an instance further up this goroutine's stack returned %v", err)
		}
		if first.Close() == nil {
			t.Error("an import closed a running instance")
		}
	}}})
	var secondErr error
	first, _ = load(t, program, host.Options{Imports: map[string]any{"callback": func() { _, secondErr = second.Call("outer") }}})

	var other sync.WaitGroup
	other.Go(func() { _, _ = busy.Call("outer") })
	<-entered
	if _, err := first.Call("outer"); err != nil || secondErr != nil {
		t.Error(err, secondErr)
	}
	close(resume)
	other.Wait()
}
