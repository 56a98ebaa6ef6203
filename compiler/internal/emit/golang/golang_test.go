package golang_test

// These tests put a binding in a module of its own, with tests from testdata, and run those.

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readFile(path string) string { return string(must(os.ReadFile(path))) }

func generateBinding(t *testing.T, name, text, packageName string) string {
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{name: text}, Main: name, Emit: []protocol.Kind{protocol.Go}, GoPackage: packageName,
	})
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	if formatted, err := format.Source([]byte(result.Outputs.Go)); string(formatted) != result.Outputs.Go {
		t.Errorf("gofmt would change the binding of %s (%v)", name, err)
	}
	return result.Outputs.Go
}

func TestCalls(t *testing.T) {
	root := must(filepath.Abs("../../../.."))
	for _, source := range []string{"kernels.ispc", "shaders.slang"} {
		t.Run(source, func(t *testing.T) {
			stem, _, _ := strings.Cut(source, ".")
			dir := t.TempDir()
			for name, text := range map[string]string{
				"go.mod":            "module example.com/user\ngo 1.26\n",
				"generated.go":      generateBinding(t, source, readFile("../abi/testdata/"+source), ""),
				"generated_test.go": readFile("testdata/" + stem + "_test.go"),
			} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for _, args := range [][]string{{"work", "init", ".", root}, {"test"}} {
				command := exec.CommandContext(t.Context(), "go", args...)
				command.Dir, command.Env = dir, append(os.Environ(), "GOFLAGS=")
				if out, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%v\n%s", err, out)
				}
			}
		})
	}
}

func TestNames(t *testing.T) {
	for _, c := range []struct{ file, packageName, expectedPackage, expectedLoad string }{
		{"dir/Fast-Blur.ispc", "", "fastblur", "Load"},
		{"blur.ispc", "main", "main", "LoadBlur"},
		{"main.ispc", "", "kernels", "Load"},
		{"3 é.ispc", "", "x3", "Load"},
	} {
		text := generateBinding(t, c.file, "struct Unused {}; export void f(uniform Unused u) {}", c.packageName)
		if !strings.Contains(text, "\npackage "+c.expectedPackage+"\n") || !strings.Contains(text, "\nfunc "+c.expectedLoad+"(") {
			t.Errorf("%+v gives\n%.600s", c, text)
		}
	}
}
