package wazero_test

// This file runs Metal and CUDA kernels on the CPU, by compiling them as C++ with testdata/native/dispatch.h.

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/protocol"
)

var (
	metalSwizzle          = regexp.MustCompile(`\.[xyzw]{2,4}\b`)
	metalGroupVariable    = regexp.MustCompile(`(?m)^    threadgroup ([^&\n]*;)$`)
	metalFunctionConstant = regexp.MustCompile(` \[\[function_constant\(\d+\)\]\]`)
	metalKernel           = regexp.MustCompile(`(?s)\[\[kernel]].*?\nvoid (\w+)\((.*?)\) \{\n`)
	waveOperation         = regexp.MustCompile(`get_lane_index|__activemask|simd_|_simdgroup`)
	cudaKernel            = regexp.MustCompile(`__launch_bounds__\(\d+\) (\w+)`)
	groupSize             = regexp.MustCompile(`of (\d+) x (\d+) x (\d+) threads`)
	metalParameter        = regexp.MustCompile(`(\w+) \[\[(\w+)`)
)

// wrapMetal puts a Metal file in a namespace, and rewrites the three constructs that C++ cannot imitate.
func wrapMetal(namespace, fileName, code string) string {
	code = metalSwizzle.ReplaceAllStringFunc(code, func(swizzle string) string {
		return ".swizzle<" + strings.NewReplacer("x", "0,", "y", "1,", "z", "2,", "w", "3,").Replace(swizzle[1:])[:2*len(swizzle)-3] + ">()"
	})
	code = metalFunctionConstant.ReplaceAllString(metalGroupVariable.ReplaceAllString(code, "static $1"), "{}")
	return fmt.Sprintf("namespace %s {\n#line 1 %q\n%s}\n", namespace, fileName, code)
}

func runClang(t *testing.T, source string, flags ...string) {
	t.Helper()
	runProgram(t, source, "clang++", append([]string{"-x", "c++", "-std=c++20", "-Wno-unknown-attributes", "-Werror=format", "-Itestdata/native", "-"}, flags...)...)
}

// A kernelLauncher returns a kernel as C++ in a namespace, the names of its buffers, and the statements
// that call it for the thread t. They find the buffers in that order in the array b.
type kernelLauncher func(t *testing.T, namespace string, outputs protocol.Outputs, getSize func(buffer string) int) (code string, buffers []string, call string)

var nativeTargets = map[protocol.Kind]struct {
	header string
	launch kernelLauncher
}{protocol.Metal: {"dispatch.h", launchMetal}, protocol.CUDA: {"cuda_builtins.h", launchCUDA}}

func launchMetal(_ *testing.T, namespace string, outputs protocol.Outputs, _ func(string) int) (code string, buffers []string, call string) {
	kernel := metalKernel.FindStringSubmatch(outputs.Metal)
	var arguments []string
	for _, parameter := range metalParameter.FindAllStringSubmatch(kernel[2], -1) {
		if parameter[2] == "buffer" {
			arguments, buffers = append(arguments, fmt.Sprintf("b[%d]", len(buffers))), append(buffers, parameter[1])
		} else {
			arguments = append(arguments, "t."+parameter[2])
		}
	}
	return wrapMetal(namespace, namespace, outputs.Metal), buffers, namespace + "::" + kernel[1] + "(" + strings.Join(arguments, ", ") + ");"
}

// launchCUDA fills SLANG_globalParams at the offsets in the reflection, as a host does.
func launchCUDA(t *testing.T, namespace string, outputs protocol.Outputs, getSize func(string) int) (code string, buffers []string, call string) {
	var reflection struct{ Parameters []reflectedVariable }
	must(t, json.Unmarshal([]byte(outputs.Reflect), &reflection))
	for _, p := range reflection.Parameters {
		stride := cmp.Or(p.Type.UniformStride, 1)
		if p.Type.Kind == "array" {
			stride = p.Type.ElementType.UniformStride
		}
		for offset := 0; offset < p.Binding.Size; offset += 16 {
			call += fmt.Sprintf("{ ulong descriptor[] = {ulong(b[%d].data), %d}; memcpy((char*)&%s::lanewise::SLANG_globalParams + %d, descriptor, %d); }",
				len(buffers), getSize(p.Name)/stride, namespace, p.Binding.Offset+offset, min(16, p.Binding.Size))
		}
		buffers = append(buffers, p.Name)
	}
	code = strings.NewReplacer(`extern "C"`, `extern "C++"`,
		`asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x))`, "bits = convert_to_half(x)",
		`asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits))`, "x = convert_from_half(bits)").Replace(outputs.CUDA)
	return fmt.Sprintf("namespace %s {\n%s}\n", namespace, code), buffers, call + namespace + "::lanewise::" + cudaKernel.FindStringSubmatch(code)[1] + "();"
}

// runKernels runs kernels whose parameters are all buffers, and returns each one's buffers by name.
func runKernels(t *testing.T, kind protocol.Kind, groupCount int, kernels []protocol.Outputs, getContents func(kernel int, buffer string) []byte) (buffers []map[string][]byte) {
	var source, main strings.Builder
	var input []byte
	var names [][]string
	for n, outputs := range kernels {
		code, bufferNames, call := nativeTargets[kind].launch(t, fmt.Sprint("kernel", n), outputs, func(name string) int { return len(getContents(n, name)) })
		names, buffers = append(names, bufferNames), append(buffers, map[string][]byte{})
		var addresses []string
		for _, name := range bufferNames {
			addresses, buffers[n][name] = append(addresses, fmt.Sprintf("{memory + %d}", len(input))), getContents(n, name)
			input = append(input, padToAlignment(buffers[n][name])...)
		}
		source.WriteString(code)
		fmt.Fprintf(&main, "{ Buffer bound[] = {%s}; dispatch([](Thread& t, Buffer* b) { %s }, bound, uint3(%d, 1, 1), uint3(%s)); }\n",
			strings.Join(addresses, ", "), call, groupCount, strings.Join(groupSize.FindStringSubmatch(code)[1:], ", "))
	}
	program := t.TempDir() + "/kernels"
	runClang(t, fmt.Sprintf(`#include <stdio.h>
		#include %q
		%s
		alignas(64) char memory[%d];
		int main() { using namespace harness; fread(memory, sizeof memory, 1, stdin); %s fwrite(memory, sizeof memory, 1, stdout); }`,
		nativeTargets[kind].header, &source, len(input), &main), "-o", program)
	output := runProgram(t, string(input), program)
	for n := range kernels {
		for _, name := range names[n] {
			buffers[n][name], output = output[:len(buffers[n][name])], output[len(padToAlignment(buffers[n][name])):]
		}
	}
	return buffers
}

func padToAlignment(data []byte) []byte { return slices.Concat(data, make([]byte, -len(data)&63)) }

func forEachNativeTarget(t *testing.T, test func(t *testing.T, kind protocol.Kind)) {
	for kind := range nativeTargets {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

// TestMetalAndCUDACompute runs the programs that check their own values: see testdata/slang/expect.slangh.
func TestMetalAndCUDACompute(t *testing.T) {
	t.Parallel()
	corpus := shaderCorpus(t)
	corpus["native/buffers.slang"] = protocol.Request{Files: readFiles(t, "testdata/native/*.slang"), Main: "buffers.slang"}
	corpus["native/buffers.slang"].Files["expect.slangh"] = corpus["slang_gpu/sharing.slang"].Files["expect.slangh"]
	delete(corpus, "slang_gpu/layouts.slang") // these two expect std140 and WebGPU's bindings
	delete(corpus, "slang_gpu/resources.slang")
	forEachNativeTarget(t, func(t *testing.T, kind protocol.Kind) {
		var names []string
		var kernels []protocol.Outputs
		for _, name := range slices.Sorted(maps.Keys(corpus)) {
			request := corpus[name]
			if !strings.Contains(request.Files["expect.slangh"], "results") || strings.Count(request.Files[request.Main], "TEST_INPUT") > 1 {
				continue // it needs more of its host
			}
			request.Run, request.Emit = strings.HasPrefix(name, "slang/"), []protocol.Kind{kind, protocol.Reflect}
			// compileCorpus checks which are rejected. The coroutines do not form waves.
			if result := compiler.Compile(request); result.OK && !waveOperation.MatchString(result.Outputs.CUDA+result.Outputs.Metal) {
				names, kernels = append(names, name), append(kernels, result.Outputs)
			}
		}
		if !slices.Contains(names, "native/buffers.slang") {
			t.Error("native/buffers.slang does not compile")
		}
		for n, buffers := range runKernels(t, kind, 2, kernels, getInitialContents) {
			for thread := range 38 {
				tally := buffers["results"][8*thread:]
				if metCount, failedLine := binary.LittleEndian.Uint32(tally), binary.LittleEndian.Uint32(tally[4:]); metCount == 0 || failedLine != 0 {
					t.Errorf("%s: thread %d met %d expectations, and failed the one on line %d", names[n], thread, metCount, failedLine)
					break
				}
			}
		}
	})
}

func TestRandomProgramsAgreeOnMetalAndCUDA(t *testing.T) {
	t.Parallel()
	forEachNativeTarget(t, func(t *testing.T, kind protocol.Kind) {
		var programs []*generate.Program
		var kernels []protocol.Outputs
		for seed := range *randomPrograms {
			programs = append(programs, generate.Shader(seed))
			result := compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": programs[seed].Text}, Main: "a.slang", Emit: []protocol.Kind{kind, protocol.Reflect}})
			must(t, getError(result))
			kernels = append(kernels, result.Outputs)
		}
		const enoughGroups = 3
		getContents := func(seed int, name string) []byte { return generate.Buffer(programs[seed].Memory, name) }
		for seed, buffers := range runKernels(t, kind, enoughGroups, kernels, getContents) {
			memory := bytes.Clone(programs[seed].Memory)
			for name, data := range buffers {
				copy(generate.Buffer(memory, name), data)
			}
			if difference := programs[seed].Difference(memory); difference != "" {
				t.Errorf("seed %d: %s\n%s", seed, difference, programs[seed].Text)
			}
		}
	})
}
