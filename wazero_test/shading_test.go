package wazero_test

// This file checks WGSL, GLSL and HLSL with their validators, and runs WGSL on a software GPU.

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/protocol"
)

const errorsFile = "testdata/shader_errors.txt"

var updateErrors = flag.Bool("update-errors", false, "rewrite "+errorsFile)

type dawnJob struct {
	Code string   `json:"code"`
	Run  *dawnRun `json:"run"`
}

type dawnRun struct {
	Entry   string       `json:"entry"`
	Groups  int          `json:"groups"`
	Buffers []dawnBuffer `json:"buffers"`
}

type dawnBuffer struct {
	protocol.ShaderBinding
	Data []byte `json:"data"`
}

type dawnResult struct {
	Error   string
	Buffers [][]byte
}

// shaderCorpus returns a request for each Slang program of the project, by its path.
func shaderCorpus(t *testing.T) map[string]protocol.Request {
	corpus := map[string]protocol.Request{}
	directories, _ := filepath.Glob("../playground/examples/*")
	tests, _ := filepath.Glob("testdata/slang*")
	for _, directory := range slices.Concat(tests, directories) {
		if programs, _ := filepath.Glob(directory + "/*.slang"); programs == nil {
			continue
		}
		files := readFiles(t, directory+"/*.slang*")
		for name, text := range files {
			if strings.HasSuffix(name, ".slang") && (strings.Contains(text, "[shader(") || strings.Contains(text, "expect.slangh")) {
				corpus[filepath.Base(directory)+"/"+name] = protocol.Request{Files: files, Main: name}
			}
		}
	}
	return corpus
}

type entryPoint struct{ Name, Stage string }

func entryPointsOf(t *testing.T, request protocol.Request) []entryPoint {
	request.Emit = []protocol.Kind{protocol.Reflect, protocol.SPIRV}
	var reflection struct{ EntryPoints []entryPoint }
	result := compiler.Compile(request)
	if !result.OK {
		request.Emit = request.Emit[:1]
		result = compiler.Compile(request)
	}
	must(t, getError(result))
	must(t, json.Unmarshal([]byte(result.Outputs.Reflect), &reflection))
	return reflection.EntryPoints
}

// TestShadersAreValid also checks the list of those that are rejected.
func TestShadersAreValid(t *testing.T) {
	t.Parallel()
	var rejections []string
	var modules []wgslModule
	for name, request := range shaderCorpus(t) {
		build := func(kind protocol.Kind, entry string) *protocol.Outputs {
			request.Emit, request.Entry = []protocol.Kind{kind}, entry
			result := compiler.Compile(request)
			if n := slices.IndexFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Error }); n >= 0 {
				if result.Diagnostics[n].Line == 0 {
					t.Errorf("%s: an error has no line: %v", name, result.Diagnostics[n])
				}
				rejections = append(rejections, fmt.Sprintf("%s, %s: %s\n", name, kind, result.Diagnostics[n].Message))
				return nil
			}
			must(t, getError(result))
			return &result.Outputs
		}
		if outputs := build(protocol.WGSL, ""); outputs != nil {
			modules = append(modules, newWGSLModule(name, *outputs))
		}
		for _, entry := range entryPointsOf(t, protocol.Request{Files: request.Files, Main: request.Main}) {
			if outputs := build(protocol.GLSL, entry.Name); outputs != nil {
				validateWithGlslang(t, name, outputs.GLSL, entry.Stage)
			}
			if outputs := build(protocol.HLSL, entry.Name); outputs != nil {
				validateWithGlslang(t, name, outputs.HLSL, entry.Stage, "-D", "-e", entry.Name)
			}
		}
	}
	validateWGSL(t, modules)
	slices.Sort(rejections)
	got := strings.Join(slices.Compact(rejections), "")
	if *updateErrors {
		must(t, os.WriteFile(errorsFile, []byte(got), 0o644))
	}
	if expected, _ := os.ReadFile(errorsFile); got != string(expected) {
		t.Errorf("the errors are not those in %s, which -update-errors rewrites:\n%s", errorsFile, got)
	}
}

func validateWithGlslang(t *testing.T, name, text, stage string, flags ...string) {
	t.Helper()
	runValidator(t, name, text, "glslangValidator", append([]string{"--stdin", "-V", "--target-env", "vulkan1.2", "-S", stage[:4], "-o", os.DevNull}, flags...)...)
}

func runValidator(t *testing.T, name, input, program string, arguments ...string) {
	t.Helper()
	command := exec.Command(program, arguments...)
	command.Stdin = strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%s: %s %v: %v\n%s", name, program, arguments, err, output)
	}
}

// runOnGPU runs programs on Chromium's software GPU, and returns each one's buffers by name.
func runOnGPU(t *testing.T, groups int, requests []protocol.Request, contents func(program int, buffer string) []byte) (buffers []map[string][]uint32) {
	drivers, _ := filepath.Glob("/usr/lib*/chromium*/vk_swiftshader_icd.json")
	if runtime.GOOS != "linux" {
		t.Skip("SwiftShader is only looked for on Linux")
	} else if drivers == nil {
		t.Fatal("there is no SwiftShader beside Chromium (./build.sh test installs it)")
	}
	// Chromium also has a Vulkan loader, which the system may lack.
	environment := []string{"VK_ICD_FILENAMES=" + drivers[0], "LD_LIBRARY_PATH=" + filepath.Dir(drivers[0])}
	var jobs []dawnJob
	for n, request := range requests {
		request.Emit = []protocol.Kind{protocol.WGSL}
		result := compiler.Compile(request)
		must(t, getError(result))
		run := &dawnRun{Entry: result.Outputs.WebGPU.EntryPoints[0].Function, Groups: groups}
		for _, binding := range result.Outputs.WebGPU.Bindings {
			run.Buffers = append(run.Buffers, dawnBuffer{binding, contents(n, binding.Name)})
		}
		jobs = append(jobs, dawnJob{result.Outputs.WGSL, run})
	}
	for n, response := range runNodeScript[dawnResult](t, "dawn.mjs", jobs, environment...) {
		if response.Error != "" {
			t.Fatalf("%s: %s", requests[n].Main, response.Error)
		}
		buffers = append(buffers, map[string][]uint32{})
		for m, data := range response.Buffers {
			words := make([]uint32, len(data)/4)
			must(t, binary.Read(bytes.NewReader(data), binary.LittleEndian, words))
			buffers[n][jobs[n].Run.Buffers[m].Name] = words
		}
	}
	return buffers
}

// getInitialContents sets each word of a buffer to its index as a float, so that a program can tell
// where it has read from. A buffer for results is cleared.
func getInitialContents(_ int, name string) (data []byte) {
	for n := range 1024 {
		if name == "results" || name == "printed" || strings.HasPrefix(name, "cleared") {
			n = 0
		}
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(n)))
	}
	return data
}

// TestWGSLComputes runs the programs that check their own values: see testdata/slang/expect.slangh.
func TestWGSLComputes(t *testing.T) {
	t.Parallel()
	var requests []protocol.Request
	for name, request := range shaderCorpus(t) {
		if !strings.Contains(request.Files["expect.slangh"], "results") || strings.Count(request.Files[request.Main], "TEST_INPUT") > 1 {
			continue // it needs more of its host
		}
		request.Run, request.Emit = strings.HasPrefix(name, "slang/"), []protocol.Kind{protocol.WGSL}
		// TestShadersAreValid checks which are rejected. SwiftShader has no halves.
		if result := compiler.Compile(request); result.OK && !strings.Contains(result.Outputs.WGSL, "enable f16") {
			requests = append(requests, request)
		}
	}
	for n, buffers := range runOnGPU(t, 2, requests, getInitialContents) {
		for thread, counter := range slices.Collect(slices.Chunk(buffers["results"][:2*38], 2)) {
			if counter[0] == 0 || counter[1] != 0 {
				t.Errorf("%s: thread %d met %d expectations, and failed the one on line %d", requests[n].Main, thread, counter[0], counter[1])
				break
			}
		}
	}
}

func TestRandomProgramsMatchOnTheGPU(t *testing.T) {
	t.Parallel()
	var programs []*generate.Program
	var requests []protocol.Request
	for seed := range *randomPrograms {
		p, name := generate.Shader(seed), fmt.Sprint(seed, ".slang")
		programs, requests = append(programs, p), append(requests, protocol.Request{Files: map[string]string{name: p.Text}, Main: name})
	}
	const enoughGroups = 3
	contents := func(n int, name string) []byte { return generate.Buffer(programs[n].Memory, name) }
	for n, buffers := range runOnGPU(t, enoughGroups, requests, contents) {
		memory := bytes.Clone(programs[n].Memory)
		for name, words := range buffers {
			_, err := binary.Encode(generate.Buffer(memory, name), binary.LittleEndian, words)
			must(t, err)
		}
		if difference := programs[n].Difference(memory); difference != "" {
			t.Errorf("seed %d: %s\n%s", n, difference, programs[n].Text)
		}
	}
}
