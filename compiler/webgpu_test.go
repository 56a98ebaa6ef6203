package compiler_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func compileFor(t *testing.T, device protocol.Device, text string) protocol.Result {
	t.Helper()
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.Wasm}, Run: true, RunOn: device,
	})
	if !result.OK || len(result.Diagnostics) > 0 {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	return result
}

func TestOnlyOneDeviceIsCompiledFor(t *testing.T) {
	const program = `struct Item { int id; float3 at; ELEMENT last; }
//TEST_INPUT: ubuffer(count=2):name=items
RWStructuredBuffer<Item> items;
[numthreads(1, 1, 1)] void computeMain() { items[0].last = items[1].at.x; }`
	plain := strings.Replace(program, "ELEMENT", "float", 1)

	result := compileFor(t, protocol.OnWebGPU, plain)
	buffer := result.Plan.WebGPU.Supplies[0].Buffer
	if want := []protocol.Copy{{Size: 4}, {From: 4, To: 16, Size: 16}}; buffer.Stride != 32 || !slices.Equal(buffer.Copies, want) {
		t.Errorf("an item is repacked by %+v", buffer)
	}
	if result.Outputs.Wasm != nil || result.Outputs.WGSL == "" {
		t.Error("for WebGPU, the output is not WGSL alone")
	}
	if result = compileFor(t, protocol.OnCPU, plain); result.Outputs.Wasm == nil || result.Outputs.WGSL != "" || result.Plan.WebGPU != nil {
		t.Error("for the CPU, the output is not WebAssembly alone")
	}

	for reason, text := range map[string]string{
		"double":         strings.Replace(program, "ELEMENT", "double", 1),
		"type double":    strings.Replace(plain, "items[0]", `printf("%f", 0.5l); items[0]`, 1),
		"items is empty": strings.Replace(plain, "ubuffer(count=2):name=items", "set items = []", 1),
	} {
		result = compileFor(t, protocol.OnWebGPU, text)
		if plan := result.Plan; plan.WebGPU != nil || result.Outputs.Wasm == nil || !strings.Contains(plan.NoWebGPU.Message, reason) {
			t.Errorf("it did not fall back for %q: %+v", reason, plan.NoWebGPU)
		}
	}
}

func TestGraphicsShadersAreOnlyListed(t *testing.T) {
	result := compileFor(t, protocol.OnCPU, `[shader("fragment")] float4 shade() : SV_Target { return 1; }`)
	if result.Outputs.Wasm != nil || !slices.Equal(result.EntryPoints, []protocol.EntryPoint{{Name: "shade", Stage: "fragment"}}) {
		t.Errorf("%d bytes of WebAssembly, for %v", len(result.Outputs.Wasm), result.EntryPoints)
	}
}

func TestThePlanNamesDeviceFeatures(t *testing.T) {
	const filtered = "//TEST_INPUT: Texture2D(size=4, content=one):name=map\nTexture2D map;\n//TEST_INPUT: Sampler:name=filter\nSamplerState filter;\n"
	const writable = "//TEST_INPUT: RWTexture2D(format=RGBA32Float, size=4, content=one):name=image\n"
	for _, c := range []struct{ declarations, statement, expected string }{
		{"", "output[0] = 1;", ""},
		{"", "output[0] = WaveActiveSum(half(output[1].x));", "shader-f16 subgroups"},
		{writable + "RWTexture2D<float4> image;", "image[0] = 1;", ""},
		{writable + "RWTexture2D<float4> image;", "image[0] += 1;", "texture-formats-tier2"},
		{writable + `[format("rg16f")] RWTexture2D<float4> image;`, "image[0] = 1;", "texture-formats-tier1"},
		{strings.Replace(filtered, "size", "format=RGBA32Float, size", 1), "output[0] = map[0];", ""},
		{strings.Replace(filtered, "size", "format=RGBA32Float, size", 1), "output[0] = map.SampleLevel(filter, 0, 0);", "float32-filterable"},
	} {
		plan := compileFor(t, protocol.OnWebGPU, c.declarations+"\n//TEST_INPUT: ubuffer(count=2):name=output\nRWStructuredBuffer<float4> output;\n"+
			"[numthreads(1, 1, 1)] void computeMain() { "+c.statement+" }").Plan
		if plan.WebGPU == nil || strings.Join(plan.WebGPU.Features, " ") != c.expected {
			t.Errorf("%s: the plan is %+v (%v), expected the features %q", c.statement, plan.WebGPU, plan.NoWebGPU, c.expected)
		}
	}
}

func TestWGSLWarnsOfLimitsAboveTheDefault(t *testing.T) {
	const kernel = "RWStructuredBuffer<float> output; [numthreads(1, 1, 1)] void main() "
	for text, expected := range map[string]string{
		"[numthreads(16, 16, 1)] void main() {}":                                               "",
		"[numthreads(16, 16, 2)] void main() {}":                                               "maxComputeInvocationsPerWorkgroup is at least 512; the default is 256",
		"[[vk::binding(0, 4)]] " + kernel + "{ output[0] = 1; }":                               "maxBindGroups is at least 5",
		kernel + "{ float4 rows[5000]; rows[int(output[0])] = 1; output[1] = rows[3].x; }":     "takes 80000 bytes, and Dawn (Chrome) allows 65536",
		"groupshared float3 tile[1025]; " + kernel + "{ tile[0] = 1; output[0] = tile[1].x; }": "maxComputeWorkgroupStorageSize is at least 16400",
		"Texture2D<float> maps[17]; " + kernel + "{ output[0] = maps[int(output[1])][0]; }":    "maxSampledTexturesPerShaderStage is at least 17",
		`[shader("fragment")] float main([[vk::location(16)]] float x) { return x; }`:          "maxInterStageShaderVariables is at least 17",
	} {
		result := compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.WGSL}})
		index := slices.IndexFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Warning })
		if !result.OK || (index < 0) != (expected == "") || index >= 0 && !strings.Contains(result.Diagnostics[index].Message, expected) {
			t.Errorf("%s: the diagnostics are %v, expected %q", text, result.Diagnostics, expected)
		}
	}
}

func TestPaddingNeverChangesAnElementCount(t *testing.T) {
	for _, c := range []struct {
		element, values, statement string
		runsOnGPU                  bool
	}{
		{"uint8_t", "[1, 2, 3, 4, 5]", "items.GetDimensions(count, stride);", false},
		{"half", "[1, 2, 3]", "items.GetDimensions(count, stride);", false},
		{"uint8_t", "[1, 2, 3, 4]", "items.GetDimensions(count, stride);", true},
		{"uint8_t", "[1, 2, 3, 4, 5]", "", true},
	} {
		plan := compileFor(t, protocol.OnWebGPU, "//TEST_INPUT: set items = "+c.values+"\nRWStructuredBuffer<"+c.element+"> items;\n"+
			"[numthreads(1, 1, 1)] void computeMain() { uint count = 0, stride = 0; "+c.statement+" items[0] = "+c.element+"(count); }").Plan
		if (plan.WebGPU != nil) != c.runsOnGPU {
			t.Errorf("%+v: the reason not to use WebGPU is %v", c, plan.NoWebGPU)
		}
	}
}
