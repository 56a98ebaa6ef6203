// Package objects_test links object files with C and C++, by clang and wasm-ld, and runs the result.
package objects_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// A project is a temporary directory of objects and their headers.
type project struct {
	*testing.T
	directory string
	objects   []string
}

func newProject(t *testing.T) *project {
	t.Helper()
	for _, program := range []string{"clang", "wasm-ld", "wasm-validate"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
			t.Skipf("%s is not installed; ./build.sh test installs it", program)
		}
	}
	return &project{T: t, directory: t.TempDir()}
}

func (p *project) writeFile(name, contents string) string {
	p.Helper()
	path := filepath.Join(p.directory, name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		p.Fatal(err)
	}
	return path
}

// addObject compiles request.Main, which is in request.Files or on disk, to STEM.o and STEM.h.
func (p *project) addObject(request protocol.Request) {
	p.Helper()
	request.Emit = []protocol.Kind{protocol.Object, protocol.Header}
	result := compiler.CompileWith(request, compiler.FileSystem{Read: func(path string) (string, bool) {
		text, err := os.ReadFile(path)
		return string(text), err == nil
	}})
	if !result.OK {
		p.Fatal(result.Diagnostics, result.Fault)
	}
	stem := strings.TrimSuffix(filepath.Base(request.Main), filepath.Ext(request.Main))
	p.writeFile(stem+".h", result.Outputs.Header)
	p.objects = append(p.objects, p.writeFile(stem+".o", string(result.Outputs.Object)))
}

func (p *project) addSource(name, text string, request protocol.Request) {
	p.Helper()
	request.Main, request.Files = name, map[string]string{name: text}
	p.addObject(request)
}

// addDirectory compiles each ISPC and Slang file of a directory in testdata, and returns its C driver.
func (p *project) addDirectory(name string, request protocol.Request) string {
	p.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", name, "*.[is][sl][pa][cn]*"))
	for _, request.Main = range paths {
		p.addObject(request)
	}
	return filepath.Join("testdata", name, "main.c")
}

func (p *project) runTool(name string, args ...string) string {
	p.Helper()
	output, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}

// link compiles a driver as language, "c" or "c++", and returns the path of the linked program.
func (p *project) link(driver, language string, lanes int, flags ...string) string {
	p.Helper()
	program := filepath.Join(p.directory, "main.wasm")
	args := []string{"--target=wasm32-wasi", "-Wl,--fatal-warnings", "-DLANES=" + strconv.Itoa(lanes), "-I", p.directory, "-o", program}
	args = slices.Concat(args, flags, []string{"-x", language, driver, "-x", "none"}, p.objects)
	p.runTool(map[string]string{"c": "clang", "c++": "clang++"}[language], args...)
	return program
}

// run returns what a linked program prints to both streams, and the error that ends it.
func (p *project) run(program string, args ...string) (string, error) {
	p.Helper()
	binary, err := os.ReadFile(program)
	if err != nil {
		p.Fatal(err)
	}
	features := api.CoreFeaturesV2 | experimental.CoreFeaturesThreads
	runtime := wazero.NewRuntimeWithConfig(p.Context(), wazero.NewRuntimeConfigInterpreter().WithCoreFeatures(features))
	defer func() { _ = runtime.Close(p.Context()) }()
	wasi_snapshot_preview1.MustInstantiate(p.Context(), runtime)
	var output strings.Builder
	config := wazero.NewModuleConfig().WithStdout(&output).WithStderr(&output).WithSysNanotime().WithArgs(append([]string{"main"}, args...)...)
	_, err = runtime.InstantiateWithConfig(p.Context(), binary, config)
	return output.String(), err
}

func (p *project) expectOutput(program, expected string) {
	p.Helper()
	if output, err := p.run(program); err != nil || output != expected {
		p.Errorf("printed %q with error %v, expected %q", output, err, expected)
	}
}
