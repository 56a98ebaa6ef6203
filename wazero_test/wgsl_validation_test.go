package wazero_test

// This file validates WGSL with naga and with Dawn's pipelines, and tests the rules that those enforce.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/difftest/generate"
	"github.com/lanewise/lanewise/protocol"
)

// runNodeScript passes jobs to a script in testdata as JSON, and decodes its result for each.
func runNodeScript[Result, Job any](t *testing.T, script string, jobs []Job, environment ...string) (results []Result) {
	t.Helper()
	input, err := json.Marshal(jobs)
	must(t, err)
	var stderr bytes.Buffer
	node := exec.Command("node", "testdata/"+script)
	node.Stdin, node.Stderr, node.Env = bytes.NewReader(input), &stderr, append(os.Environ(), environment...)
	output, err := node.Output()
	if err != nil || json.Unmarshal(output, &results) != nil || len(results) != len(jobs) {
		t.Fatalf("%s failed (./build.sh installs its packages): %v\n%s", script, err, &stderr)
	}
	return results
}

type wgslModule struct {
	name string
	Code string `json:"code"`
	*protocol.WebGPULayout
}

type wgslErrors struct{ Naga, Dawn string }

func newWGSLModule(name string, outputs protocol.Outputs) wgslModule {
	return wgslModule{name, outputs.WGSL, outputs.WebGPU}
}

func validateWGSL(t *testing.T, modules []wgslModule) {
	t.Helper()
	for index, errors := range runNodeScript[wgslErrors](t, "validate_wgsl.ts", modules) {
		if errors != (wgslErrors{}) {
			t.Errorf("%s is invalid\nnaga: %s\nDawn: %s", modules[index].name, errors.Naga, errors.Dawn)
		}
	}
}

func compileShader(text string, target protocol.Kind) protocol.Result {
	return compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{target}})
}

func TestWGSLValidatorsRejectInvalidCode(t *testing.T) {
	t.Parallel()
	newModule := func(stage, code string) wgslModule {
		return wgslModule{"", code, &protocol.WebGPULayout{EntryPoints: []protocol.ShaderEntry{{Function: "main", Stage: stage}}}}
	}
	const texture = "@group(0) @binding(0) var image: texture_storage_2d<rg32float, read_write>;\n"
	results := runNodeScript[wgslErrors](t, "validate_wgsl.ts", []wgslModule{
		newModule("compute", "struct S { a: f32, b: array<f32, 2> }\n@group(0) @binding(0) var<uniform> s: S;\n@compute @workgroup_size(1)\nfn main() { _ = s.a; }"),
		newModule("compute", texture+"@compute @workgroup_size(1)\nfn main() { _ = image; }"),
		newModule("vertex", "@group(4) @binding(0) var image: texture_2d<f32>;\n@vertex\nfn main() -> @builtin(position) vec4f { _ = image; return vec4f(); }"),
		newModule("fragment", texture+"@fragment\nfn main() { _ = image; }"),
	})
	if results[0].Naga == "" {
		t.Error("naga accepted an unaligned array in a uniform buffer")
	}
	for _, result := range results[1:] {
		if !strings.Contains(result.Dawn, "Pipeline") {
			t.Errorf("Dawn reported %q, expected an error from creating a pipeline", result.Dawn)
		}
	}
}

func TestRandomProgramsAreValidWGSL(t *testing.T) {
	t.Parallel()
	var modules []wgslModule
	for seed := range *randomPrograms {
		result := compileShader(generate.Shader(seed).Text, protocol.WGSL)
		must(t, getError(result))
		modules = append(modules, newWGSLModule(fmt.Sprint("seed ", seed), result.Outputs))
	}
	validateWGSL(t, modules)
}

func TestWGSLStorageTexturesHaveValidPipelinesOrAnError(t *testing.T) {
	t.Parallel()
	var modules []wgslModule
	var rejected []string
	for format := range strings.FieldsSeq(`r8 rg8 rgba8 r8_snorm rgba8_snorm r16 rgba16 rgba16_snorm r16f rg16f rgba16f r32f rg32f rgba32f
		r11f_g11f_b10f rgb10_a2 r8i rg8i rgba8i r16i rgba16i r32i rg32i rgba32i r8ui rgba8ui r16ui rg16ui rgba16ui r32ui rgba32ui rgb10_a2ui`) {
		texel := "float4"
		if strings.HasSuffix(format, "ui") {
			texel = "uint4"
		} else if strings.HasSuffix(format, "i") {
			texel = "int4"
		}
		for _, statement := range []string{"output[0] = image[0];", "image[0] = 1;", "image[0] += 1;"} {
			text := fmt.Sprintf(`[format("%s")] RWTexture2D<%s> image; RWStructuredBuffer<%[2]s> output;
				[numthreads(1, 1, 1)] void main() { %s }`, format, texel, statement)
			if result := compileShader(text, protocol.WGSL); result.OK {
				modules = append(modules, newWGSLModule(text, result.Outputs))
			} else if strings.Contains(result.Diagnostics[0].Message, `cannot both read and write "image"`) {
				rejected = append(rejected, format)
			}
		}
	}
	expected := strings.Fields("rg8 r8_snorm rgba8_snorm r16 rgba16 rgba16_snorm rg16f rg32f r11f_g11f_b10f rgb10_a2 rg8i rg32i rg16ui rgb10_a2ui")
	if !slices.Equal(rejected, expected) || len(modules)+len(rejected) != 3*32 {
		t.Errorf("%d programs compiled and %v were rejected, expected %v", len(modules), rejected, expected)
	}
	validateWGSL(t, modules)
}
