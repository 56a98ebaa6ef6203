package preempt_test

// Package host's tests cover yielding, and every end-to-end test runs rewritten code.

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host/internal/preempt"
	"github.com/lanewise/lanewise/protocol"
)

func TestCorruptModulesDoNotPanic(t *testing.T) {
	module := compiler.Compile(protocol.Request{Main: "k.ispc", Emit: []protocol.Kind{protocol.Wasm}, TrapLines: true, Files: map[string]string{"k.ispc": `
		extern "C" void f();
		export void g(uniform float a[], uniform int n) { foreach (i = 0 ... n) a[i] *= 2; if (n) g(a, n - 1); f(); }`}}).Outputs.Wasm
	if _, err := preempt.AddYieldPoints(module[:len(module)-1]); err == nil {
		t.Error("a truncated module was accepted")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		corrupt := bytes.Clone(module)
		corrupt[random.IntN(len(corrupt))] = byte(random.Uint32())
		_, _ = preempt.AddYieldPoints(corrupt)
	}
}

// Other compilers emit loops that have results, and Lanewise does not.
func TestLoopWithResult(t *testing.T) {
	const body = "\x00\x03\x7f" + // no locals; loop (result i32)
		"\x20\x00\x41\x01\x6b\x22\x00\x0d\x00" + // br_if 0 (local.tee 0 (local 0 - 1))
		"\x41\x2a\x0b\x0b" // i32.const 42; end; end
	const module = "\x00asm\x01\x00\x00\x00" + "\x01\x06\x01\x60\x01\x7f\x01\x7f" + "\x03\x02\x01\x00" + "\x05\x03\x01\x00\x01" +
		"\x07\x05\x01\x01f\x00\x00" + "\x0a\x12\x01\x10" + body
	rewritten, err := preempt.AddYieldPoints([]byte(module))
	if err != nil {
		t.Fatal(err)
	}
	instance, err := wazero.NewRuntime(t.Context()).Instantiate(t.Context(), rewritten)
	if err != nil {
		t.Fatal(err)
	}
	if results, err := instance.ExportedFunction("f").Call(t.Context(), 1<<20); err != nil || results[0] != 42 {
		t.Errorf("got %v, %v; expected 42", results, err)
	}
}
