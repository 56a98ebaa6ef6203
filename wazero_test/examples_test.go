package wazero_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/lanewise/lanewise/playground/examples"
	"github.com/lanewise/lanewise/protocol"
)

// TestExamples has the wasip1 build of the compiler, itself in wazero, compile every example.
func TestExamples(t *testing.T) {
	t.Parallel()
	all := examples.All()
	var requests []protocol.Request
	for _, example := range all {
		requests = append(requests, protocol.Request{Files: example.Files, Main: example.Main, Run: true, Emit: []protocol.Kind{protocol.Wasm}})
	}
	for n, result := range compileInWazero(t, requests) {
		t.Run(all[n].Name, func(t *testing.T) {
			if !bytes.Equal(result.Outputs.Wasm, compile(requests[n]).Outputs.Wasm) {
				t.Error("the module is not the one that the native compiler makes")
			}
			got := runWasm(result)
			if got.printed == "" && len(slices.Compact(slices.Sorted(slices.Values(got.pixels)))) < 8 {
				t.Error("the example shows next to nothing")
			}
			if len(result.Diagnostics) > 0 {
				t.Fatal(result.Diagnostics)
			}
			if result.Plan.Compute == nil {
				requireSame(t, requests[n], got, reference(t, requests[n]))
				return
			}
			// Slang cannot be interpreted before its passes, so one unoptimized lane is the reference.
			baseline := requests[n]
			baseline.Lanes, baseline.Optimize = 1, protocol.O0
			if expected := runWasm(compile(baseline)); !got.matches(expected) {
				t.Errorf("by default:\n%s\nwith one lane, unoptimized:\n%s", got, expected)
			}
		})
	}
}

func compileInWazero(t *testing.T, requests []protocol.Request) []protocol.Result {
	var input, output, stderr bytes.Buffer
	for _, request := range requests {
		must(t, json.NewEncoder(&input).Encode(request))
	}
	runtime := cachingRuntime(t)
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	config := wazero.NewModuleConfig().WithStdin(&input).WithStdout(&output).WithStderr(&stderr)
	if _, err := runtime.InstantiateWithConfig(t.Context(), buildCompiler(t), config); err != nil {
		t.Fatalf("%v\n%s", err, stderr.String())
	}
	results, decoder := make([]protocol.Result, len(requests)), json.NewDecoder(&output)
	for n := range results {
		must(t, decoder.Decode(&results[n]))
	}
	return results
}

func buildCompiler(t *testing.T) []byte {
	path := filepath.Join(t.TempDir(), "lanewise.wasm")
	// With no version stamp, a commit that leaves the compiler alone leaves the cache good.
	build := exec.Command("go", "build", "-buildvcs=false", "-trimpath", "-ldflags=-s -w", "-o", path, "../wasm/wasip1")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	module, err := os.ReadFile(path)
	must(t, err)
	return module
}

// cachingRuntime keeps machine code between runs, since wazero takes many seconds over the compiler.
func cachingRuntime(t *testing.T) wazero.Runtime {
	cache, err := wazero.NewCompilationCacheWithDir(filepath.Join("..", "dist", "wazero-cache"))
	must(t, err)
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfig().WithCompilationCache(cache))
	t.Cleanup(func() { must(t, runtime.Close(t.Context())) })
	return runtime
}
