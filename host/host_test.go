package host_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"log"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

func compile(text string) protocol.Result {
	return compiler.Compile(protocol.Request{
		Files: map[string]string{"main.ispc": text},
		Main:  "main.ispc",
		Emit:  []protocol.Kind{protocol.Wasm},
	})
}

func load(t *testing.T, text string, options host.Options) (*host.Instance, *protocol.RunPlan) {
	t.Helper()
	result := compile(text)
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	instance, err := host.Load(result.Outputs.Wasm, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = instance.Close() })
	return instance, result.Plan
}

func Example() {
	module := compile(`
		export void scale(uniform float xs[], uniform int count, uniform float factor) {
			foreach (i = 0 ... count) xs[i] *= factor;
		}`).Outputs.Wasm

	instance, err := host.Load(module, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = instance.Close() }()
	xs, err := host.Copy(instance, []float32{1, 2, 3})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := instance.Call("scale", xs, 3, 0.5); err != nil {
		log.Fatal(err)
	}
	fmt.Println(host.View[float32](instance, xs, 3))
	// Output: [0.5 1 1.5] <nil>
}

func TestArgumentsAndResults(t *testing.T) {
	instance, _ := load(t, `
		export uniform int negate(uniform int x, uniform bool really) { return really ? -x : x; }
		export uniform int64 square(uniform int64 x) { return x * x; }
		export uniform float half(uniform float x) { return x / 2; }
		export uniform double third(uniform double x) { return x / 3; }
		export void nothing() {}`, host.Options{})
	for _, c := range []struct {
		name     string
		args     []any
		expected any
		message  string
	}{
		{name: "absent", message: `exports no function "absent"`},
		{name: "half", message: "takes 1 arguments, not 0"},
		{name: "half", args: []any{"1"}, message: "argument 1, string(1), does not fit an f32"},
		{name: "half", args: []any{nil}, message: "does not fit"},
		{name: "negate", args: []any{1.5, true}, message: "does not fit an i32"},
		{name: "negate", args: []any{int64(1) << 32, true}, message: "does not fit an i32"},
		{name: "negate", args: []any{-4, true}, expected: int32(4)},
		{name: "negate", args: []any{uint8(4), false}, expected: int32(4)},
		{name: "square", args: []any{-1 << 20}, expected: int64(1 << 40)},
		{name: "half", args: []any{3}, expected: float32(1.5)},
		{name: "third", args: []any{1.0}, expected: 1.0 / 3},
		{name: "nothing"},
	} {
		got, err := instance.Call(c.name, c.args...)
		if got != c.expected || (err == nil) != (c.message == "") || !strings.Contains(fmt.Sprint(err), c.message) {
			t.Errorf("%s%v = %#v, %v; expected %#v, %q", c.name, c.args, got, err, c.expected, c.message)
		}
	}
}

func TestFailuresStopTheInstance(t *testing.T) {
	const program = `
		noinline uniform int bare(uniform int n) { return n == 0 ? 0 : bare(n + 1) * 3 ^ bare(n + 2); }
		noinline uniform int framed(uniform int n) {
			uniform int scratch[1000];
			scratch[n % 1000] = n;
			return n == 0 ? 0 : framed(n + 1) + scratch[n % 7];
		}
		export uniform int divide(uniform int n) { return 1 / (n - 1); }
		export uniform int stray(uniform int n) { return *(uniform int * uniform)(n << 30); }
		export void insist(uniform int n) { assert(n > 7); }
		export uniform int recurse(uniform int n) { return bare(n); }
		export uniform int recurse_in_memory(uniform int n) { return framed(n); }`
	for _, c := range []struct {
		name     string
		expected error
		text     string
	}{
		{"divide", host.ErrTrap, "divide by zero"},
		{"stray", host.ErrTrap, "out of bounds"},
		{"insist", host.ErrAssertion, "n > 7"},
		{"recurse", host.ErrStackOverflow, ""},
		{"recurse_in_memory", host.ErrStackOverflow, ""},
	} {
		instance, _ := load(t, program, host.Options{})
		if _, err := instance.Call(c.name, 1); !errors.Is(err, c.expected) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%s returned %v, expected %v with %q", c.name, err, c.expected, c.text)
		}
		if _, err := instance.Call("divide", 2); !errors.Is(err, host.ErrStopped) {
			t.Errorf("the call after %s returned %v", c.name, err)
		}
	}
}

func TestFreeRejectsInvalidPointers(t *testing.T) {
	for _, offset := range []host.Pointer{1, 64, 1 << 30} {
		instance, _ := load(t, "", host.Options{})
		p, err := instance.Alloc(256)
		if err != nil {
			t.Fatal(err)
		}
		if err := instance.Free(p + offset); !errors.Is(err, host.ErrTrap) || !strings.Contains(err.Error(), "never allocated") {
			t.Errorf("at offset %d of a block: got %v", offset, err)
		}
	}
}

func TestImports(t *testing.T) {
	const program = `
		extern "C" uniform int ask(uniform int n);
		export uniform int count(uniform int n) { return n == 0 ? 0 : ask(n - 1) + 1; }`
	module := compile(program).Outputs.Wasm
	if _, err := host.Load(module, host.Options{}); !errors.Is(err, host.ErrMissingImport) || !strings.Contains(err.Error(), "env.ask") {
		t.Errorf("a missing import returned %v", err)
	}
	for _, wrong := range []any{3, func(float64) {}} {
		if _, err := host.Load(module, host.Options{Imports: map[string]any{"ask": wrong}}); err == nil {
			t.Errorf("%T was taken as the import", wrong)
		}
	}
	var instance *host.Instance
	callBack := func(n int32) int32 {
		result, _ := instance.Call("count", n)
		return result.(int32)
	}
	instance, _ = load(t, program, host.Options{Imports: map[string]any{"ask": callBack}})
	if got, err := instance.Call("count", 5); got != int32(5) {
		t.Errorf("got %v, %v; expected 5", got, err)
	}
}

func TestMemoryLimit(t *testing.T) {
	instance, _ := load(t, "export void main() {}", host.Options{MemoryLimit: 4 << 20})
	for _, bytes := range []int{5 << 20, -1} {
		if _, err := instance.Alloc(bytes); !errors.Is(err, host.ErrOutOfMemory) {
			t.Errorf("Alloc(%d) returned %v", bytes, err)
		}
	}
	for range 3 {
		p, err := instance.Alloc(3 << 20)
		if err != nil || p%64 != 0 || instance.Free(p) != nil {
			t.Fatalf("Alloc returned %#x, %v", p, err)
		}
		for _, bad := range []struct {
			at    host.Pointer
			count int
		}{{p + 1, 1}, {p, -1}, {p, 1 << 20}, {p, 1 << 30}} {
			if _, err := host.View[float64](instance, bad.at, bad.count); err == nil {
				t.Errorf("View took %+v", bad)
			}
		}
	}
}

func TestPlan(t *testing.T) {
	var printed bytes.Buffer
	instance, plan := load(t, `
		export void main() { print("% and %\n", 1, 2); }
		export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[]) {
			foreach (y = 0 ... height, x = 0 ... width)
				if (x >= time) pixels[y * width + x] = 0xff000000 | (int)time << 16 | y << 8 | x;
		}`, host.Options{Stdout: &printed})
	if err := instance.RunMain(*plan); err != nil || printed.String() != "1 and 2\n" {
		t.Errorf("main printed %q, with error %v", printed.String(), err)
	}
	for _, time := range []uint8{0, 2} {
		rendered, err := instance.DrawImage(*plan, 11, 3, float32(time))
		if err != nil {
			t.Fatal(err)
		}
		if got := rendered.NRGBAAt(10, 2); got != (color.NRGBA{R: 10, G: 2, B: time, A: 255}) {
			t.Errorf("the last pixel is %v", got)
		}
		if got := rendered.NRGBAAt(1, 1); (got.A == 0) != (time == 2) {
			t.Errorf("at time %d, a pixel that only the first frame draws is %v", time, got)
		}
	}
	if _, err := instance.DrawImage(*plan, 0, 1, 0); err == nil {
		t.Error("an image of no width was drawn")
	}
}

func TestLoadRejectsOtherFiles(t *testing.T) {
	for _, module := range []string{"", "text", "\x00asm\x01\x00\x00\x00"} {
		if _, err := host.Load([]byte(module), host.Options{}); err == nil {
			t.Errorf("%q was loaded", module)
		}
	}
}
