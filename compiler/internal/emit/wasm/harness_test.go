package wasm

// This file builds modules for the tests, checks them with wabt when it is installed, and runs them.

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	var diags source.Diagnostics
	m := ir.Parse(source.NewFile("test.lir", "module lanes 4 masked\n"+text), &diags)
	if m == nil {
		t.Fatal(diags.List())
	}
	return m
}

func build(t *testing.T, m *ir.Module) *Module {
	t.Helper()
	for f := range m.Funcs() {
		analysis.SortBlocks(f)
	}
	if err := analysis.Verify(m); err != nil {
		t.Fatal(err)
	}
	built, err := Build(m, nil)
	if err != nil {
		t.Fatal(err)
	}
	checkWithWabt(t, built)
	return built
}

// checkWithWabt has wat2wasm validate the text, and requires it to give the same bytes.
func checkWithWabt(t *testing.T, m *Module) {
	t.Helper()
	if _, err := exec.LookPath("wat2wasm"); err != nil {
		return
	}
	assembled := filepath.Join(t.TempDir(), "module.wasm")
	command := exec.Command("wat2wasm", "-", "-o", assembled)
	command.Stdin = bytes.NewBufferString(m.Listing().String())
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("wat2wasm: %v\n%.2000s", err, output)
	}
	if !bytes.Equal(must(os.ReadFile(assembled)), m.Binary()) {
		t.Fatal("the text assembles to other bytes than the binary's")
	}
}

// instantiate loads m, with the import env.twice.
func instantiate(t *testing.T, m *Module) api.Module {
	t.Helper()
	runtime := wazero.NewRuntime(t.Context())
	t.Cleanup(func() { _ = runtime.Close(t.Context()) })
	must(runtime.NewHostModuleBuilder("env").NewFunctionBuilder().
		WithFunc(func(x int32) int32 { return 2 * x }).Export("twice").Instantiate(t.Context()))
	instance, err := runtime.Instantiate(t.Context(), m.Binary())
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

// newExport adds an exported function, and returns a builder for its entry and its parameters.
func newExport(m *ir.Module, name string, result *ir.Inst, params ...*ir.Inst) (*ir.Builder, []*ir.Inst) {
	f := m.NewFunc(name, m.FuncType(result, params...))
	f.DecorateWith(ir.Export, name)
	entry := f.NewBody()
	return ir.AtEnd(entry), entry.Params()
}

func newMaskedModule() *ir.Module {
	m := ir.NewModule(4)
	m.Masked = true
	return m
}
