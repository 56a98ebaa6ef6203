package wazero_test

// This file tests small shaders, each of which has one rule of a shading language as its subject.

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// TestShaderRules reads testdata/shader_rules.txt, whose header describes it.
func TestShaderRules(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("testdata/shader_rules.txt")
	must(t, err)
	var modules []wgslModule
	cudaSources := map[string]string{}
	for _, section := range strings.Split(string(file), "\n== ")[1:] {
		name, _, _ := strings.Cut(section, "\n")
		text, expectations, _ := strings.Cut(section[len(name):], "\n--\n")
		for line := range strings.Lines(strings.TrimSpace(expectations)) {
			targets, expected, _ := strings.Cut(strings.TrimSpace(line), ": ")
			for target := range strings.FieldsSeq(strings.Replace(targets, "all", "wgsl spirv glsl hlsl", 1)) {
				result := compileShader(text, protocol.Kind(target))
				actual := result.Outputs.WGSL + result.Outputs.SPIRVText + result.Outputs.GLSL + result.Outputs.HLSL + result.Outputs.Metal + result.Outputs.CUDA + result.Fault
				for _, d := range result.Diagnostics {
					actual += "\n" + string(d.Severity) + ": " + d.Message
				}
				if !strings.Contains(strings.Join(strings.Fields(actual), " "), expected) || result.OK == strings.HasPrefix(expected, "error: ") {
					t.Errorf("%s, %s: expected %q in\n%s", name, target, expected, actual)
				} else if result.OK && target == "wgsl" {
					modules = append(modules, newWGSLModule(name, result.Outputs))
				} else if result.OK && target == "spirv" {
					runValidator(t, name, string(result.Outputs.SPIRV), "spirv-val", "--target-env", "vulkan1.1", "-")
				} else if result.OK && target == "metal" {
					runClang(t, "#include <metal_stdlib>\n"+wrapMetal("program", name, result.Outputs.Metal), "-fsyntax-only")
				} else if result.OK && target == "cuda" {
					cudaSources[name] = result.Outputs.CUDA
				}
			}
		}
	}
	validateWGSL(t, modules)
	compileWithNVRTC(t, cudaSources)
}

func TestEntryAndStageSelectAShaderOverload(t *testing.T) {
	t.Parallel()
	const text = `float4 main(int unrelated) { return 7; }
		[shader("vertex")] float4 main(float3 p) : SV_Position { return float4(p, 1); }
		[shader("fragment")] float4 main(float2 uv) : SV_Target { return uv.xyxy; }`
	for stage, expected := range map[string]string{"vertex": "gl_Position = vec4(in_p, 1.0)", "fragment": "in_uv.xyxy", "pixel": "in_uv.xyxy"} {
		result := compiler.Compile(protocol.Request{
			Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.GLSL}, Entry: "main", Stage: stage,
		})
		if !strings.Contains(result.Outputs.GLSL, expected) {
			t.Errorf("%s: expected %q in\n%s%v", stage, expected, result.Outputs.GLSL, result.Diagnostics)
		}
	}
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"a.slang": "void main(uint3 id : SV_GroupID) {} void main() {}"},
		Main:  "a.slang", Emit: []protocol.Kind{protocol.GLSL}, Entry: "main", Stage: "compute",
	})
	if !slices.ContainsFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return strings.Contains(d.Message, `"main" is ambiguous`) }) {
		t.Errorf("unmarked overloads produced %v, expected an error", result.Diagnostics)
	}
}
