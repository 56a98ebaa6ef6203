package reflection_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func compile(text string, targets ...protocol.Kind) protocol.Result {
	return compiler.Compile(protocol.Request{Files: map[string]string{"a.slang": text}, Main: "a.slang", Emit: append(targets, protocol.Reflect)})
}

// getPath walks a path of keys and indices. In a list, a name picks the element that has it.
func getPath(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		value = object[step]
		for n, element := range list {
			if strconv.Itoa(n) == step || getPath(element, "name") == step {
				value = element
			}
		}
	}
	return value
}

// expectReflection checks lines of the form PATH JSON, whose objects have their keys in order.
func expectReflection(t *testing.T, text, facts string, targets ...protocol.Kind) {
	t.Helper()
	result := compile(text, targets...)
	var document any
	if err := json.Unmarshal([]byte(result.Outputs.Reflect), &document); err != nil {
		t.Fatalf("%v: %v %s", err, result.Diagnostics, result.Fault)
	}
	for line := range strings.Lines(strings.TrimSpace(facts)) {
		path, expected, _ := strings.Cut(strings.TrimSpace(line), " ")
		if actual, _ := json.Marshal(getPath(document, path)); string(actual) != expected {
			t.Errorf("%s is %s, expected %s", path, actual, expected)
		}
	}
}

const emptyKernel = `[shader("compute")] [numthreads(1, 1, 1)] void kernel() {}`

func TestBindings(t *testing.T) {
	expectReflection(t, `
		struct Material { float4 tint; Texture2D<float2> maps[8]; SamplerState sampler; }
		uniform float gain;
		AppendStructuredBuffer<int> list;
		[[vk::binding(2)]] RWTexture3D<uint> volume;
		[[vk::binding(5, 1)]] ByteAddressBuffer bytes;
		ParameterBlock<Material> material;
		ConstantBuffer<Material> inlined;
		[[vk::push_constant]] ConstantBuffer<float2> pushed;
		[[vk::constant_id(4)]] uniform int quality;
		cbuffer Legacy : register(b3, space4) { float level; }
		[shader("compute")] [numthreads(8, 4, 2)]
		void kernel(uint3 id: SV_DispatchThreadID, uniform float3 shift, uniform RWStructuredBuffer<float> own) {}`, `
		globalConstantBuffer {"index":0,"kind":"descriptorTableSlot"}
		parameters.gain.binding {"elementStride":0,"kind":"uniform","offset":0,"size":4}
		parameters.list.binding {"count":2,"index":3,"kind":"descriptorTableSlot"}
		parameters.list.type.access "append"
		parameters.volume.binding {"index":2,"kind":"descriptorTableSlot"}
		parameters.volume.type.baseShape "texture3D"
		parameters.volume.type.resultType {"kind":"scalar","scalarType":"uint32"}
		parameters.bytes.binding {"index":5,"kind":"descriptorTableSlot","space":1}
		parameters.material.binding {"index":2,"kind":"subElementRegisterSpace"}
		parameters.material.type.elementType.sizes.1 {"alignment":16,"kind":"uniform","value":16}
		parameters.material.type.elementType.fields.maps.type.elementType.resultType.elementCount 2
		parameters.material.type.elementType.fields.sampler.binding {"index":1,"kind":"descriptorTableSlot"}
		parameters.inlined.binding {"count":3,"index":5,"kind":"descriptorTableSlot"}
		parameters.Legacy.binding {"index":3,"kind":"descriptorTableSlot","space":4}
		parameters.pushed.binding {"index":0,"kind":"pushConstantBuffer"}
		parameters.quality.binding {"index":4,"kind":"specializationConstant"}
		entryPoints.kernel.threadGroupSize [8,4,2]
		entryPoints.kernel.parameters.id.semanticName "SV_DISPATCHTHREADID"
		entryPoints.kernel.parameters.shift.binding {"elementStride":4,"kind":"uniform","offset":0,"size":12}
		entryPoints.kernel.parameters.own.binding {"index":1,"kind":"descriptorTableSlot"}`)
}

func TestEachTargetHasItsOwnBindings(t *testing.T) {
	const text = `
		struct Data { float a; float3 b; float c[2]; float d; }
		Sampler2D combined; Texture2D four[4]; SamplerState filter; RWStructuredBuffer<float4> sums : register(u1);
		[[vk::push_constant]] ConstantBuffer<Data> pushed;
		[numthreads(1, 1, 1)] void kernel() { sums[0] = combined.SampleLevel(pushed.d, 0) + four[1].SampleLevel(filter, 0, 0); }`
	expectReflection(t, text, `
		target "spirv"
		parameters.four.binding {"index":2,"kind":"descriptorTableSlot"}
		parameters.filter.binding.index 3
		parameters.pushed.type.elementType.fields.d.binding.offset 36`)
	expectReflection(t, text, `
		parameters.combined.binding {"count":2,"index":2,"kind":"descriptorTableSlot"}
		parameters.four.binding {"count":4,"index":4,"kind":"descriptorTableSlot"}
		parameters.pushed.binding {"index":8,"kind":"descriptorTableSlot"}
		parameters.pushed.type.elementType.fields.d.binding.offset 64`, protocol.WGSL)
	expectReflection(t, text, `
		parameters.combined.bindings [{"index":0,"kind":"shaderResource"},{"index":0,"kind":"samplerState"}]
		parameters.four.binding {"count":4,"index":1,"kind":"shaderResource"}
		parameters.filter.binding {"index":1,"kind":"samplerState"}
		parameters.sums.binding {"index":1,"kind":"unorderedAccess"}
		parameters.pushed.binding {"index":0,"kind":"constantBuffer"}
		parameters.pushed.type.elementType.fields.b.binding.offset 4
		parameters.pushed.type.elementType.fields.d.binding.offset 36`, protocol.HLSL)
}

func TestCombinedSamplerAvoidsExplicitBindingsInWGSL(t *testing.T) {
	expectReflection(t, `[[vk::binding(1)]] Sampler2D a; [[vk::binding(2)]] Sampler2D b;`+emptyKernel, `
		parameters.a.bindings.1.index 0
		parameters.b.bindings [{"index":2,"kind":"descriptorTableSlot"},{"index":3,"kind":"descriptorTableSlot"}]`, protocol.WGSL)
}

func TestLocationsAndSpecializationConstants(t *testing.T) {
	expectReflection(t, `
		[SpecializationConstant] let first = 1; [[vk::constant_id(0)]] const int second = 2;
		struct Out { float4 at : SV_Position; [[vk::location(3)]] double4 wide; float narrow; }
		[shader("vertex")] Out place(float3 position, uniform float scale, float2 uv) { return {}; }`, `
		parameters.first.binding {"index":1,"kind":"specializationConstant"}
		entryPoints.place.parameters.uv.binding {"index":1,"kind":"varyingInput"}
		entryPoints.place.parameters.scale.binding.kind "uniform"
		entryPoints.place.result.binding {"count":3,"index":3,"kind":"varyingOutput"}
		entryPoints.place.result.type.fields.narrow.binding.index 2`)
}

func TestLayouts(t *testing.T) {
	expectReflection(t, `
		struct S { float a; float3 b; float c[2]; float2x3 d; row_major float2x3 e; }
		ConstantBuffer<S> block; StructuredBuffer<S> buffer; StructuredBuffer<S, ScalarDataLayout> packed;`+emptyKernel, `
		matrixLayout "column"
		parameters.block.type.elementType.fields.b.binding {"elementStride":4,"kind":"uniform","offset":16,"size":12}
		parameters.block.type.elementType.fields.b.cpu {"offset":4,"size":12}
		parameters.block.type.elementType.fields.c.type.uniformStride 16
		parameters.block.type.elementType.fields.d.binding {"elementStride":0,"kind":"uniform","offset":64,"size":48}
		parameters.block.type.elementType.fields.e.binding {"elementStride":0,"kind":"uniform","offset":112,"size":32}
		parameters.block.type.elementType.fields.e.type.matrixLayout "row"
		parameters.buffer.type.resultType.fields.d.binding {"elementStride":0,"kind":"uniform","offset":40,"size":24}
		parameters.buffer.type.uniformStride 96
		parameters.buffer.type.cpu.stride 72
		parameters.buffer.type.cpu.fields.__count {"name":"__count","offset":8,"size":4}
		parameters.buffer.cpu {"offset":8,"size":16}
		parameters.packed.type.uniformStride 72
		entryPoints.kernel.cpu.size 40`)
}

func TestAttributesInterfacesAndStages(t *testing.T) {
	expectReflection(t, `
		[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { int low; float high; String unit; }
		interface IShape { float area(); }
		struct Dot : IShape { float area() { return 0; } }
		struct Box : IShape { float2 size; float area() { return size.x * size.y; } }
		[Range(-1, 2.5, "m\"")] uniform IShape shape;
		struct Vertex { float4 at: SV_Position; float2x2 frame: FRAME; float2 uv: UV; }
		[shader("fragment")] float4 paint(Vertex v): SV_Target { return shape.area(); }`, `
		parameters.shape.userAttribs [{"arguments":[-1,2.5,"m\""],"name":"Range"}]
		parameters.shape.type.kind "Interface"
		interfaces.IShape.anyValueSize 8
		interfaces.IShape.conformances.1 {"id":1,"size":8,"type":"Box"}
		entryPoints.paint.stage "fragment"
		entryPoints.paint.parameters.v.type.fields.uv.binding {"index":2,"kind":"varyingInput"}
		entryPoints.paint.result.binding {"index":0,"kind":"varyingOutput"}`)
}

func TestOversizedReflectionIsRejected(t *testing.T) {
	text := "struct S0 { int a; }\n"
	for n := range 12 {
		text += fmt.Sprintf("struct S%d { S%d a, b; }\n", n+1, n)
	}
	result := compile(text + "ConstantBuffer<S12> first, second;\n" + emptyKernel)
	if len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, "the reflection would") {
		t.Errorf("got %v %s", result.Diagnostics, result.Fault)
	}
}

func TestSlangcKeys(t *testing.T) {
	expectReflection(t, `
		cbuffer Frame { float2 jitter; Texture2D<uint2> ids; }
		shared Texture2D unused;
		ParameterBlock<float4> tint;
		struct Inner { float2 first, second; }
		struct Inputs { Inner inner : UV2; sample float depth : DEPTH; }
		[shader("fragment")] float4 paint(Inputs inputs) : SV_Target1 { return ids[uint2(jitter)].x; }`, `
		version "1.1"
		bindlessSpaceIndex 2
		globalScope.kind "none"
		globalScope.parameters.unused.shared true
		parameters.Frame.type.elementType.name null
		parameters.Frame.type.elementType.fields.ids.format "rg32ui"
		parameters.Frame.type.containerVarLayout {"binding":{"index":0,"kind":"descriptorTableSlot"}}
		parameters.Frame.type.elementVarLayout.bindings.0 {"index":1,"kind":"descriptorTableSlot"}
		parameters.tint.type.containerVarLayout.bindings.1 {"index":0,"kind":"subElementRegisterSpace"}
		entryPoints.paint.usesAnySampleRateInput true
		entryPoints.paint.bindings.Frame.binding.used 1
		entryPoints.paint.bindings.unused.binding.used 0
		entryPoints.paint.scope.parameters.inputs.stage "fragment"
		entryPoints.paint.parameters.inputs.type.sizes [{"kind":"varyingInput","value":3}]
		entryPoints.paint.parameters.inputs.type.fields.inner.type.fields.second.semanticName "UV"
		entryPoints.paint.parameters.inputs.type.fields.inner.type.fields.second.semanticIndex 3
		entryPoints.paint.result.semanticIndex 1`)
}
