package javascript_test

// These tests check TypeScript programs against a binding's declarations, and then run them in Node.

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// createDirectory returns a directory of ES modules.
func createDirectory(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	files["package.json"] = `{"type": "module"}`
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func run(t *testing.T, dir, program string, args ...string) string {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

func tsc(t *testing.T, dir string, args ...string) {
	modules, err := filepath.Abs("../../../../node_modules")
	if _, missing := os.Stat(modules); err != nil || missing != nil {
		t.Skip("TypeScript is not installed; ./build.sh test installs it")
	}
	run(t, dir, filepath.Join(modules, ".bin/tsc"), append(args, "--strict", "--target", "es2022", "--module", "nodenext",
		"--typeRoots", filepath.Join(modules, "@types"))...)
}

func TestCalls(t *testing.T) {
	for source, printed := range map[string]string{"kernels.ispc": "hello 8\nno newline\n", "shaders.slang": ""} {
		t.Run(source, func(t *testing.T) {
			result := compiler.Compile(protocol.Request{
				Files: map[string]string{source: read(t, "../abi/testdata/"+source)}, Main: source,
				Emit: []protocol.Kind{protocol.JS, protocol.DTS},
			})
			if !result.OK {
				t.Fatal(result.Diagnostics, result.Fault)
			}
			stem, _, _ := strings.Cut(source, ".")
			dir := createDirectory(t, map[string]string{
				stem + ".js": result.Outputs.JS, stem + ".d.ts": result.Outputs.DTS, "test.ts": read(t, "testdata/"+stem+"_test.ts"),
			})
			tsc(t, dir, "test.ts", "--types", "node")
			if got := run(t, dir, "node", "test.js"); got != printed {
				t.Errorf("the console has %q, not %q", got, printed)
			}
		})
	}
}

// The runtime is checked with a browser's types alone, so it cannot come to depend on Node.
func TestRuntimeIsStrictlyTyped(t *testing.T) {
	var runtime strings.Builder
	paths, _ := filepath.Glob("runtime/*.js")
	for _, path := range paths {
		runtime.WriteString(read(t, path))
	}
	dir := createDirectory(t, map[string]string{"runtime.js": runtime.String()})
	tsc(t, dir, "runtime.js", "--checkJs", "--noEmit", "--lib", "esnext,dom")
}

func TestNamesThatEveryObjectHas(t *testing.T) {
	result := compiler.Compile(protocol.Request{Main: "k.ispc", Emit: []protocol.Kind{protocol.JS}, Files: map[string]string{"k.ispc": `
		struct S { int constructor[1], toString; };
		extern "C" uniform int valueOf();
		export uniform S f(uniform S s) { s.constructor[0] += s.toString + valueOf(); return s; }`}})
	dir := createDirectory(t, map[string]string{"k.js": result.Outputs.JS, "test.js": `import { load } from "./k.js";
		await load({ imports: {} }).catch((error) => console.log(error.message));
		console.log(JSON.stringify((await load({ imports: { valueOf: () => 7 } })).f({})));`})
	const expected = "imports.valueOf must be a function, not undefined\n" + `{"constructor":[7],"toString":0}` + "\n"
	if got := run(t, dir, "node", "test.js"); got != expected {
		t.Errorf("the console has %q", got)
	}
}

func TestSamplesOfEarlierRelease(t *testing.T) {
	files := map[string]string{"test.js": read(t, "testdata/release_samples.js")}
	for name, source := range map[string]string{"saxpy.js": "saxpy.ispc", "scale.js": "scale.slang", "threaded.js": "saxpy.ispc"} {
		files[name] = compiler.Compile(protocol.Request{
			Files: map[string]string{source: read(t, "../golang/testdata/release/"+source)}, Main: source,
			Emit: []protocol.Kind{protocol.JS}, Threads: name == "threaded.js",
		}).Outputs.JS
	}
	run(t, createDirectory(t, files), "node", "test.js")
}
