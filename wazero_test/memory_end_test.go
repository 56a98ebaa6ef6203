package wazero_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// The inactive lanes of a tail have addresses past the end of memory, and must not trap.
func TestTailAtTheEndOfMemory(t *testing.T) {
	const text = `
		export uniform uint32 lastWords(uniform int count) { return __memory_size() * 65536 - 4 * count; }
		export void fill(uniform int values[], uniform int count) {
			foreach (i = 0 ... count) values[i] = i;
			foreach (i = 0 ... count) if (values[i] != 1) values[i] += 10;
		}`
	for _, lanes := range []int{4, 8, 16} {
		result := compile(protocol.Request{Files: map[string]string{"main.ispc": text}, Main: "main.ispc", Lanes: lanes})
		instance := instantiate(t, result, host.Options{})
		_, err := instance.Alloc(1 << 16) // so that the last words are not the module's own
		must(t, err)
		expected := []int32{10, 1, 12, 13, 14}
		address, err := instance.Call("lastWords", len(expected))
		must(t, err)
		values := host.Pointer(address.(int32))
		_, err = instance.Call("fill", values, len(expected))
		must(t, err)
		if got, err := host.View[int32](instance, values, len(expected)); err != nil || !slices.Equal(got, expected) {
			t.Errorf("%d lanes: got %v, %v", lanes, got, err)
		}
	}
}

// An active lane past the end of memory traps, even when the other lanes' memory exists.
func TestTailPastTheEndOfMemory(t *testing.T) {
	const text = `export void overrun(uniform int count, uniform bool stores) {
		uniform int * uniform values = (uniform int * uniform)(__memory_size() * 65536 - 4 * (count - 1));
		if (stores) { foreach (i = 0 ... count) values[i] = 1; } else { foreach (i = 0 ... count) values[i - 64] = values[i]; }
	}`
	for _, threads := range []bool{false, true} {
		result := compile(protocol.Request{Files: map[string]string{"main.ispc": text}, Main: "main.ispc", Threads: threads})
		must(t, getError(result))
		for _, stores := range []bool{false, true} {
			instance, _ := loadOnThreads(t, result, 1)
			if _, err := instance.Call("overrun", 5, stores); !errors.Is(err, host.ErrTrap) {
				t.Errorf("threads %t, stores %t: got %v", threads, stores, err)
			}
		}
	}
}
