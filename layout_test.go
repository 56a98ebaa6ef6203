// Package lanewise_test holds the rules about which packages may import which.
package lanewise_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/lanewise/lanewise/"

// layers lists directories. A package imports only from its own and those before it.
var layers = []string{"internal", "protocol", "source", "types", "ir", "compileflags", "types/slang", "passes", "compiler", "host", "debugger", "wasm", "playground", "cmd", "difftest", "wazero_test", "bench"}

// list returns, for each package that a pattern matches on a system, the paths in one of its fields.
func list(t *testing.T, goos, field, pattern string) map[string][]string {
	t.Helper()
	command := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, pattern)
	if goos != "" {
		command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH=wasm")
	}
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go list %s: %v", pattern, err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

// layerOf returns the index of the innermost layer that contains a package, or -1.
func layerOf(path string) int {
	for index, layer := range slices.Backward(layers) {
		if strings.HasPrefix(path+"/", module+layer+"/") {
			return index
		}
	}
	return -1
}

func TestImportsGoOneWay(t *testing.T) {
	for path, imports := range list(t, "", "Imports", "./...") {
		if strings.HasPrefix(path, module) && layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range imports {
			if strings.HasPrefix(imported, module) && layerOf(imported) > layerOf(path) {
				t.Errorf("%s imports %s, which comes after it", path, imported)
			}
		}
	}
}

func TestTheCompilerIsDownloadedOnce(t *testing.T) {
	for pattern, goos := range map[string]string{"./host": "", "./playground/page": "js", "./playground/worker": "js", "./wasm/flags": "js"} {
		for path, dependencies := range list(t, goos, "Deps", pattern) {
			if slices.Contains(dependencies, module+"compiler") {
				t.Errorf("%s depends on the compiler", path)
			}
		}
	}
}

func TestTheCompilerStaysLight(t *testing.T) {
	for _, dependency := range list(t, "js", "Deps", "./wasm/js")[module+"wasm/js"] {
		host, _, _ := strings.Cut(dependency, "/")
		isOutside := strings.Contains(host, ".") && !strings.HasPrefix(dependency, module)
		if isOutside || slices.Contains([]string{"net/http", "text/template", "regexp"}, dependency) {
			t.Errorf("the compiler depends on %s", dependency)
		}
	}
}

func TestBackEndsNeverSeeSyntax(t *testing.T) {
	for path, dependencies := range list(t, "", "Deps", "./compiler/internal/emit/...") {
		for _, dependency := range dependencies {
			if strings.HasPrefix(dependency, module) && strings.HasSuffix(dependency, "/syntax") {
				t.Errorf("%s depends on %s", path, dependency)
			}
		}
	}
}
