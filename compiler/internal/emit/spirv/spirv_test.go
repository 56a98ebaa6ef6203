package spirv_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

const root = "../../../../"

// expectedErrors has, for each program of the corpus that SPIR-V cannot express, what its first error says.
var expectedErrors = map[string]string{
	"slang_library/resources.slang": "has no bytes",
}

func compile(text string) protocol.Result {
	return compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.SPIRV}})
}

// runTool runs one of the SPIR-V tools on some input, and returns its output.
func runTool(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	var messages bytes.Buffer
	command := exec.Command(name, append(args, "-")...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &messages
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, &messages)
	}
	return output
}

// canonicalize disassembles a module, and numbers its ids in the order that they are mentioned.
func canonicalize(t *testing.T, binary []byte) string {
	numbers := map[string]int{}
	text := string(runTool(t, binary, "spirv-dis", "--raw-id", "--no-header", "--no-indent"))
	return regexp.MustCompile(`"(\\.|[^"])*"|%\d+`).ReplaceAllStringFunc(text, func(id string) string {
		if id[0] == '"' {
			return id
		}
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return fmt.Sprint("%", numbers[id])
	})
}

// validate checks that the binary is valid, and that the listing says the same.
func validate(t *testing.T, result protocol.Result) {
	t.Helper()
	if !result.OK {
		t.Fatalf("%v %s", result.Diagnostics, result.Fault)
	}
	binary := result.Outputs.SPIRV
	runTool(t, binary, "spirv-val")
	runTool(t, binary, "spirv-val", "--target-env", "vulkan1.1")
	assembled := runTool(t, []byte(result.Outputs.SPIRVText), "spirv-as", "--target-env", "vulkan1.1", "-o", "-")
	if canonicalize(t, assembled) != canonicalize(t, binary) {
		t.Error("the listing assembles to another module")
	}
}

func TestCorpusIsValidOrRejected(t *testing.T) {
	read := func(path string) (string, bool) {
		text, err := os.ReadFile(path)
		return string(text), err == nil
	}
	for _, pattern := range []string{"wazero_test/testdata/*/*.slang", "playground/examples/*/*.slang", "bench/kernels/*.slang"} {
		paths, _ := filepath.Glob(root + pattern)
		if len(paths) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			text, _ := read(path)
			if !strings.Contains(text, "[shader(") && !strings.Contains(text, "[numthreads(") {
				continue // a module that another imports
			}
			name := filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				result := compiler.CompileFrom(protocol.Request{Main: filepath.ToSlash(path), Emit: []protocol.Kind{protocol.SPIRV}}, read)
				if expected, isRejected := expectedErrors[name]; isRejected {
					expectError(t, result, expected)
				} else {
					validate(t, result)
				}
			})
		}
	}
}

func expectError(t *testing.T, result protocol.Result, expected string) {
	t.Helper()
	for _, d := range result.Diagnostics {
		if d.Severity == protocol.Error && d.Line > 0 && !strings.HasPrefix(d.File, "library/") && strings.Contains(d.Message, expected) {
			return
		}
	}
	t.Errorf("got %v %s, expected an error with %q", result.Diagnostics, result.Fault, expected)
}

const (
	kernel   = `[shader("compute")] [numthreads(2, 2, 1)] void kernel(uint3 id : SV_DispatchThreadID) `
	fragment = `[shader("fragment")] float4 paint(float2 uv : UV) : SV_Target `
)

// Each line of expected is a pattern that some line of the listing must match to its end.
var listings = []struct{ name, source, expected string }{
	{"bindings", `
		struct Set { float gain; Texture2D map; SamplerState filter; }
		[[vk::binding(0)]] Sampler2D first; RWStructuredBuffer<float4> second; ParameterBlock<Set> set;
		layout(set = 3, binding = 7) Texture2D third;` +
		fragment + `{ return first.Sample(uv) + second[0] + set.gain * set.map.Sample(set.filter, uv) + third[0]; }`, `
		OpDecorate %first Binding 0
		OpDecorate %second Binding 1
		OpDecorate %set DescriptorSet 1
		OpDecorate %set_map Binding 1
		OpDecorate %set_filter Binding 2
		OpDecorate %third DescriptorSet 3
		OpDecorate %third Binding 7
		OpEntryPoint Fragment %paint "main" .*`},
	{"layouts", `
		struct Data { float a; float3 b; float c[2]; row_major float2x4 d; }
		struct Pushed { [[vk::offset(64)]] float e; float2 f; }
		ConstantBuffer<Data> block; RWStructuredBuffer<Data> list; [[vk::push_constant]] Pushed pushed;` +
		kernel + `{ list[0].c[id.x] = block.c[id.y] + pushed.f.x + block.d[1].w; }`, `
		OpMemberDecorate %Data_std140 2 Offset 32
		OpMemberDecorate %Data_std140 3 Offset 64
		OpMemberDecorate %Data_std430 2 Offset 28
		OpMemberDecorate %Data_std430 3 MatrixStride 16
		OpMemberDecorate %Pushed_std430 1 Offset 72
		OpDecorate %Data_std430_array ArrayStride 80`},
	{"named layouts", `
		struct Data { float a; float3 b; float c[2]; }
		StructuredBuffer<Data, Std140DataLayout> wide; RWStructuredBuffer<Data, ScalarDataLayout> tight;` +
		kernel + `{ tight[0] = wide[0]; }`, `
		OpDecorate %Data_std140_array ArrayStride 64
		OpMemberDecorate %Data_scalar\w* 1 Offset 4`},
	{"a handle in bytes", `ByteAddressBuffer bytes; SamplerState filter;` +
		fragment + `{ return bytes.Load<Texture2D.Handle>(4).Sample(filter, uv); }`, `OpDecorate %heap Binding 2`},
	{"specialization constants", `
		[SpecializationConstant] const float gain = 1.5; [[vk::constant_id(0)]] const bool isOn = true;
		static const float twice = gain * 2;` +
		fragment + `{ return isOn ? twice : 0; }`, `
		%gain = OpSpecConstant %float 1.5
		OpDecorate %gain SpecId 1
		%isOn = OpSpecConstantTrue %bool
		OpDecorate %isOn SpecId 0
		OpFMul %float %gain %float_2`},
	{"varyings", `
		struct In { noperspective centroid float2 a; [[vk::location(4)]] row_major float2x2 b; int c; }
		[shader("fragment")] float4 paint(In input, out float depth : SV_DepthLessEqual) : SV_Target2 {
			depth = input.a.x;
			return input.b[1].x + input.c;
		}`, `
		OpDecorate %a NoPerspective
		OpDecorate %a Centroid
		OpDecorate %c Location 6
		OpDecorate %c Flat
		OpDecorate %\w+ Location 2
		OpExecutionMode %paint DepthLess`},
	{"a matrix times a vector", `RWStructuredBuffer<row_major float4x4> m; RWStructuredBuffer<float4> v;` +
		kernel + `{ v[0] = mul(m[0], v[1]); }`, `OpVectorTimesMatrix .*`},
	{"derivatives in quads", `RWStructuredBuffer<float> v;` + kernel + `{ v[0] = ddx(v[id.x]); }`, `
		OpExecutionMode %kernel DerivativeGroupQuadsNV`},
	{"derivatives in a line", `RWStructuredBuffer<float> v;
		[DerivativeGroupLinear] [numthreads(4, 1, 1)] void kernel() { v[0] = ddy(v[1]); }`, `
		OpExecutionMode %kernel DerivativeGroupLinearNV`},
	{"sampling without derivatives", `Sampler2D map; [shader("vertex")] float4 place(float2 uv : UV) : SV_Position { return map.Sample(uv); }`, `
		OpImageSampleExplicitLod .* Lod %float_0`},
	{"image formats", `RWTexture2D<float4> any; [format("r16f")] RWTexture2D<float> named; RWTexture2D<int> counted;` +
		kernel + `{ any[id.xy] = named[id.xy]; InterlockedMin(counted[id.xy], -1); }`, `
		OpTypeImage %float 2D 0 0 0 2 Unknown
		OpTypeImage %float 2D 0 0 0 2 R16f
		OpTypeImage %int 2D 0 0 0 2 R32i
		OpAtomicSMin .*`},
	{"a non-uniform descriptor index", `Sampler2D maps[];` +
		fragment + `{ return maps[NonUniformResourceIndex(int(uv.x))].Sample(uv); }`, `
		OpCapability SampledImageArrayNonUniformIndexing
		OpDecorate %\d+ NonUniform`},
	{"offsets from a loop", `Sampler2D map;
		float4 tap(float2 uv, int2 offset) { return map.Sample(uv, offset); }` +
		fragment + `{ float4 sum = 0; for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) sum += tap(uv, int2(x, 3 * y)); return sum; }`, `
		OpConstantComposite %int2 %int_1 %int_n3`},
	{"descriptor handles", `uniform Texture2D.Handle map; uniform SamplerState.Handle filter;` + fragment + `{ return map.Sample(filter, uv); }`, `
		OpDecorate %heap DescriptorSet 1
		OpDecorate %heap Binding 2
		OpDecorate %heap_1 Binding 0`},
	{"a string that is chosen", kernel + `{ printf("%d is %s", id.x, id.x == 0 ? "none" : "some"); }`, `
		OpString "%d is none"
		OpString "%d is some"`},
	{"printing", kernel + `{ printf("%s: 100%% of %v2u\n", "50%", id.xy); }`, `OpString "50%%: 100%% of %v2u`},
	{"odd constants", `RWStructuredBuffer<float> f; RWStructuredBuffer<half> h; RWStructuredBuffer<int16_t> s; RWStructuredBuffer<double> d;` +
		kernel + `{ f[0] = -1.0 / 0; f[1] = 1e-40; h[0] = 0.1h; s[0] = -2; d[0] = 0.1l; }`, `
		OpConstant %float -0x1p\+128
		OpConstant %int16_t -2
		OpCapability StorageBuffer16BitAccess`},
	{"wide atomics in bytes", `RWByteAddressBuffer bytes;` + kernel + `{ bytes.InterlockedAdd64(8, bytes.Load(0)); }`, `
		OpDecorate %bytes Aliased
		OpDecorate %bytes_int64_t Binding 0
		OpAtomicIAdd %int64_t .*`},
	{"exchanging floats by their bits", `RWStructuredBuffer<float> v;` + kernel + `{ InterlockedCompareStoreFloatBitwise(v[0], 1, 2); }`, `
		OpAtomicCompareExchange %uint .* %uint_1073741824 %uint_1065353216`},
	{"rasterizer order", `RasterizerOrderedByteAddressBuffer bytes;` + fragment + `{ bytes.Store(0, uv); return 0; }`, `
		OpExecutionMode %paint PixelInterlockOrderedEXT
		OpDecorate %bytes Coherent
		OpBeginInvocationInterlockEXT\s.*OpFunctionCall.*\s*OpEndInvocationInterlockEXT`},
	{"an input at a sample", fragment + `{ return EvaluateAttributeAtSample(uv.y, 2); }`, `InterpolateAtSample %uv %int_2`},
	{"a function that stages share", `Sampler2D map; RWStructuredBuffer<float4> v; float4 tap() { return map.Sample(WaveGetLaneIndex()); }
		[shader("compute")] [numthreads(1, 1, 1)] void kernel() { v[0] = tap(); }` + fragment + `{ return tap(); }`, `
		OpImageSampleExplicitLod .*
		OpImageSampleImplicitLod .*`},
	{"a barrier for an ordered atomic", `RWStructuredBuffer<Atomic<uint>> a;` + kernel + `{ a[0].add(1, MemoryOrder.SeqCst); }`, `OpMemoryBarrier .*`},
}

func TestListings(t *testing.T) {
	for _, c := range listings {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			result := compile(c.source)
			for line := range strings.Lines(strings.TrimSpace(c.expected)) {
				if expected := strings.TrimSpace(line); !regexp.MustCompile(`(?m)` + expected + `$`).MatchString(result.Outputs.SPIRVText) {
					t.Errorf("no line matches %s in\n%s", expected, result.Outputs.SPIRVText)
				}
			}
			validate(t, result)
		})
	}
}

func TestDiagnostics(t *testing.T) {
	const v, texture = `RWStructuredBuffer<float> v; `, `Sampler2D map; `
	for source, expected := range map[string]string{
		v + `[numthreads(3, 2, 1)] void f() { v[0] = ddx(v[1]); }`:                  "groups of 2 by 2",
		`[DerivativeGroupQuad] [numthreads(4, 1, 1)] void f() {}`:                   "multiples of 2",
		`[DerivativeGroupLinear] [numthreads(3, 2, 1)] void f() {}`:                 "multiple of 4",
		`[shader("vertex")] float4 f(float x : X) : SV_Position { return ddx(x); }`: "needs a fragment shader",
		kernel + `{ discard; }`: "needs a fragment shader",
		fragment + `{ GroupMemoryBarrierWithGroupSync(); return 0; }`:                                     "needs a compute shader",
		`[shader("geometry")] void f(point float4 p[1], inout PointStream<float4> s) {}`:                  "needs the attribute [maxvertexcount]",
		`[shader("vertex")] float4 f(uint i : SV_GroupIndex) : SV_Position { return i; }`:                 "no input called SV_GROUPINDEX",
		`[shader("fragment")] void f(out float4 a : SV_Target, out float4 b : SV_Target0) {}`:             "has location 0 already",
		texture + fragment + `{ return map.Sample(uv, int2(uv)); }`:                                       "offset",
		`SubpassInput earlier;` + fragment + `{ return earlier.SubpassLoad(); }`:                          "input_attachment_index",
		`[format("r32ui")] RWTexture2D<float> t;` + kernel + `{ t[id.xy] = 1; }`:                          "does not match",
		`[format("purple")] RWTexture2D<float> t;` + kernel + `{ t[id.xy] = 1; }`:                         "not a texture format",
		`Sampler3D map;` + fragment + `{ return map.Gather(uv.xyy); }`:                                    "does not support the operation",
		`[[vk::constant_id(1)]] const int a = 0; [[vk::constant_id(1)]] const int b = 0;` + kernel + `{}`: "has the ID 1",
		fragment + `{ return EvaluateAttributeAtCentroid(uv.x + 1); }`:                                    "come unchanged",
		`uniform int** p;` + kernel + `{ int n = 0; *p = &n; }`:                                           "must lead to device memory",
	} {
		expectError(t, compile(source), expected)
	}
}

func TestLinesComeFromTheSource(t *testing.T) {
	text := "RWStructuredBuffer<float> v;\n" + kernel + "{\n    v[0] = sqrt(v[1]);\n}\n"
	result := compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: []protocol.Kind{protocol.SPIRV}, Origins: true})
	before, _, found := strings.Cut(result.Outputs.SPIRVText, " Sqrt ")
	if line := result.Origins[protocol.SPIRV].Of(strings.Count(before, "\n") + 1).Line; !found || line != 3 {
		t.Errorf("the square root comes from line %d", line)
	}
}
