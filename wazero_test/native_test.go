package wazero_test

// This file checks the two C++ targets over the corpus: CUDA with NVRTC, and Metal with clang and
// the stand-in for its library in testdata/native.

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// runProgram returns the standard output of a command that must succeed.
func runProgram(t *testing.T, input, program string, arguments ...string) []byte {
	t.Helper()
	var errors strings.Builder
	command := exec.Command(program, arguments...)
	command.Stdin, command.Stderr = strings.NewReader(input), &errors
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.5000s", program, err, errors.String())
	}
	return output
}

// compileCorpus returns the outputs of the programs that a target accepts, by name, and checks the
// errors of the others. Those with no entry point of the listed stages are left out.
func compileCorpus(t *testing.T, kind protocol.Kind, stages ...string) map[string]protocol.Outputs {
	outputs, corpus := map[string]protocol.Outputs{}, shaderCorpus(t)
	var rejections strings.Builder
	for _, name := range slices.Sorted(maps.Keys(corpus)) {
		request := corpus[name]
		for _, entry := range entryPointsOf(t, request) {
			if !slices.Contains(stages, entry.Stage) {
				continue
			}
			request.Emit, request.Entry, request.Stage = []protocol.Kind{kind}, entry.Name, entry.Stage
			result := compiler.Compile(request)
			if n := slices.IndexFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Error }); n >= 0 {
				fmt.Fprintf(&rejections, "%s, %s: %s\n", name, entry.Name, result.Diagnostics[n].Message)
				continue
			}
			must(t, getError(result))
			outputs[name+" "+entry.Name] = result.Outputs
		}
	}
	file := "testdata/native/" + string(kind) + "_errors.txt"
	if *updateErrors {
		must(t, os.WriteFile(file, []byte(rejections.String()), 0o644))
	}
	if expected, _ := os.ReadFile(file); rejections.String() != string(expected) {
		t.Errorf("the errors are not those in %s, which -update-errors rewrites:\n%s", file, &rejections)
	}
	return outputs
}

// compileWithNVRTC fails the test unless each source, by name, compiles to machine code.
func compileWithNVRTC(t *testing.T, sources map[string]string) {
	if runtime.GOOS != "linux" {
		t.Skip("NVRTC is only installed on Linux")
	}
	library, err := filepath.Abs("../.tools/cuda/lib")
	must(t, err)
	if _, err := os.Stat(library); err != nil {
		t.Fatalf("NVRTC is missing (./build.sh test installs it): %v", err)
	}
	directory := t.TempDir()
	var files []string
	for name, text := range sources {
		files = append(files, filepath.Join(directory, strings.ReplaceAll(name, "/", " ")+".cu"))
		must(t, os.WriteFile(files[len(files)-1], []byte(text), 0o644))
	}
	runProgram(t, "", "clang", "testdata/native/nvrtc.c", library+"/libnvrtc.so.13", "-Wl,-rpath,"+library, "-o", directory+"/nvrtc")
	runProgram(t, "", directory+"/nvrtc", files...)
}

func TestCUDACompiles(t *testing.T) {
	t.Parallel()
	sources := map[string]string{}
	for name, outputs := range compileCorpus(t, protocol.CUDA, "compute") {
		sources[name] = outputs.CUDA
	}
	compileWithNVRTC(t, sources)
}

func TestMetalCompiles(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for name, outputs := range compileCorpus(t, protocol.Metal, "compute", "vertex", "fragment") {
		text.WriteString(wrapMetal(fmt.Sprint("program", text.Len()), name, outputs.Metal))
	}
	runClang(t, "#include <metal_stdlib>\n"+text.String(), "-fsyntax-only")
}

type reflectedVariable struct {
	Name    string
	Binding struct {
		Kind                string
		Offset, Size, Index int
	}
	Type struct {
		Kind, Name    string
		UniformStride int
		Fields        []reflectedVariable
		ElementType   struct {
			Name          string
			UniformStride int
			Fields        []reflectedVariable
		}
	}
}

// assertOffsets returns a static_assert for the offset and the size of each field of a C++ struct.
func assertOffsets(structName string, fields []reflectedVariable) (text string) {
	for _, field := range fields {
		text += fmt.Sprintf("static_assert(__builtin_offsetof(%s, %s) == %d && sizeof(%[1]s::%[2]s) == %[4]d);\n", structName, field.Name, field.Binding.Offset, field.Binding.Size)
	}
	return text
}

func compileLayouts(t *testing.T, kind protocol.Kind) (protocol.Outputs, []reflectedVariable) {
	result := compiler.Compile(protocol.Request{Files: readFiles(t, "testdata/native/*.slang"), Main: "layouts.slang", Emit: []protocol.Kind{kind, protocol.Reflect}})
	must(t, getError(result))
	var reflection struct{ Parameters []reflectedVariable }
	must(t, json.Unmarshal([]byte(result.Outputs.Reflect), &reflection))
	return result.Outputs, reflection.Parameters
}

func listOffsets(variables []reflectedVariable) (offsets []int) {
	for _, v := range variables {
		offsets = append(offsets, v.Binding.Offset)
	}
	return offsets
}

func TestCUDAReflectionHasTheCompilersOffsets(t *testing.T) {
	t.Parallel()
	outputs, parameters := compileLayouts(t, protocol.CUDA)
	block := parameters[0].Type.ElementType
	if got, expected := fmt.Sprint(listOffsets(parameters), listOffsets(block.Fields)), "[0 8 24 32 40 48 64] [0 4 16 32 48 56 64 72 108 112 128 144 152 160 168]"; got != expected {
		t.Errorf("the offsets are %s, expected %s", got, expected)
	}
	// NVRTC has no offsetof, but folds the address of a member.
	const prologue = "#define __builtin_offsetof(T, member) __INTADDR__(&((T*)0)->member)\nusing namespace lanewise;\n"
	compileWithNVRTC(t, map[string]string{"layouts": outputs.CUDA + prologue + assertOffsets("Globals", parameters) + assertOffsets(block.Name, block.Fields)})
}

func TestMetalReflectionHasTheCompilersOffsetsAndIndices(t *testing.T) {
	t.Parallel()
	outputs, parameters := compileLayouts(t, protocol.Metal)
	block := parameters[0].Type.ElementType
	if got, expected := fmt.Sprint(listOffsets(block.Fields)), "[0 16 32 48 64 72 80 96 144 152 160 168 176 184 192]"; got != expected {
		t.Errorf("the offsets are %s, expected %s", got, expected)
	}
	tables := map[string]string{"constantBuffer": "buffer", "shaderResource": "texture", "samplerState": "sampler"}
	var bindings []string
	for _, p := range parameters[:len(parameters)-1] {
		bindings = append(bindings, fmt.Sprintf("%s [[%s(%d)]]", p.Name, tables[p.Binding.Kind], p.Binding.Index))
		if binding := bindings[len(bindings)-1]; !strings.Contains(outputs.Metal, binding) {
			t.Errorf("expected %q in\n%s", binding, outputs.Metal)
		}
	}
	const expected = "block [[buffer(1)]], output [[buffer(5)]], image [[texture(0)]], colors [[texture(3)]], linear [[sampler(0)]], packed [[buffer(2)]]"
	if got := strings.Join(bindings, ", "); got != expected {
		t.Errorf("the bindings are %s, expected %s", got, expected)
	}
	runClang(t, "#include <metal_stdlib>\n"+wrapMetal("program", "layouts", outputs.Metal+assertOffsets(block.Name, block.Fields)), "-fsyntax-only")
}
