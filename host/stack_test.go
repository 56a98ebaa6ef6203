package host_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/host"
)

func TestAStackOverflowOverwritesNothing(t *testing.T) {
	const program = `
		uniform int table[4] = { 1, 2, 3, 4 };
		export uniform int * uniform globals() { return table; }
		noinline void fill(uniform int8 * uniform bytes, uniform int count) { memset(bytes, 0x55, count); }
		export void frames(uniform int n) { uniform int8 a[300000]; fill(a, 300000); if (n) frames(n + 1); fill(a, 1); }
		export void rounds(uniform int n) { while (n) fill((uniform int8 * uniform)alloca(100000), 100000); }
		export void at_once(uniform int n) { fill((uniform int8 * uniform)alloca(n << 31), 1 << 24); }`
	for _, name := range []string{"frames", "rounds", "at_once"} {
		instance, _ := load(t, program, host.Options{})
		globals, err := instance.CallWords("globals")
		if _, failed := host.Copy(instance, []int32{5, 6, 7}); err != nil || failed != nil {
			t.Fatal(err, failed)
		}
		outside := func() []byte { return slices.Concat(instance.Memory()[:1<<16], instance.Memory()[globals:]) }
		before := outside()
		if _, err := instance.Call(name, 1); !errors.Is(err, host.ErrStackOverflow) || !bytes.Equal(outside(), before) {
			t.Errorf("%s returned %v, or wrote outside the stack", name, err)
		}
	}
}

func TestNewReturnsNullWhenOutOfMemory(t *testing.T) {
	instance, _ := load(t, `export uniform int count() {
		uniform int n = 0;
		while (uniform new uniform int8[1 << 20] != NULL) n++;
		return n;
	}`, host.Options{MemoryLimit: 16 << 20})
	if n, err := instance.CallWords("count"); err != nil || n < 4 || n > 15 {
		t.Errorf("got %d blocks of 1 MiB in 16 MiB, and %v", n, err)
	}
}
