package host_test

import (
	"errors"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
)

const incrementProgram = `export void increment(uniform int value[]) { value[0]++; }`

func callIncrement(instance *host.Instance, values []int32) error {
	call := bind.NewCall(instance)
	bind.PutSlice(call.Argument(), values, bind.ReadWrite)
	return call.Run("increment")
}

func TestViewSurvivesGrowth(t *testing.T) {
	instance, _ := load(t, incrementProgram, host.Options{})
	p := must(host.Copy(instance, []int32{1}))
	view := must(host.View[int32](instance, p, 1))
	must(instance.Alloc(256 << 20))
	view[0] = 10
	must(instance.Call("increment", p))
	if err := callIncrement(instance, view); err != nil || view[0] != 12 {
		t.Errorf("got %d, %v; expected 12", view[0], err)
	}
}

func TestStaleViewIsAnError(t *testing.T) {
	instance, _ := load(t, incrementProgram, host.Options{})
	other, _ := load(t, incrementProgram, host.Options{})
	p := must(host.Copy(instance, []int32{1, 2}))
	view := must(host.View[int32](instance, p, 2))
	if err := errors.Join(callIncrement(other, view), instance.Free(p)); err != nil {
		t.Fatal(err)
	}
	if err := callIncrement(instance, view[1:]); !errors.Is(err, host.ErrStaleView) {
		t.Errorf("a view of a freed block returned %v", err)
	}
	view = must(host.View[int32](instance, must(host.Copy(instance, []int32{1, 2})), 2))
	if err := errors.Join(callIncrement(instance, view), instance.Close()); err != nil {
		t.Fatalf("a view of a reused block returned %v", err)
	}
	newer, _ := load(t, incrementProgram, host.Options{})
	if _, copyErr := host.Copy(newer, view); !errors.Is(copyErr, host.ErrStaleView) || !errors.Is(callIncrement(newer, view), host.ErrStaleView) {
		t.Errorf("a view of a closed instance returned %v", copyErr)
	}
	if _, err := host.View[int32](instance, p, 1); !errors.Is(err, host.ErrStopped) || instance.Memory() != nil {
		t.Errorf("View after Close returned %v", err)
	}
}
