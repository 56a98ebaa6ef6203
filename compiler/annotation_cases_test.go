package compiler_test

// This file has a case for each modifier and built-in attribute. A program may start with the module
// "imported" and a line of four dashes.

const (
	valuesBuffer = "RWStructuredBuffer<float> values;\n"
	computeEntry = "\n[numthreads(4, 4, 1)] void main(uint i : SV_GroupIndex) "
	fragmentHead = `[shader("fragment")] float4 main`

	onEntry           = valuesBuffer + "@" + computeEntry + "{ values[i] = 1; }"
	onWaveEntry       = valuesBuffer + "@" + computeEntry + "{ values[i] = WaveActiveSum(values[i]); }"
	onDerivativeEntry = valuesBuffer + "@" + computeEntry + "{ values[i] = ddx(values[i]); }"
	onFragmentEntry   = "@ " + fragmentHead + "(float4 color : COLOR) : SV_Target { return ddx(color); }"
	onFunction        = valuesBuffer + "@ float twice(float x) { return x * x + 2; }" + computeEntry + "{ values[i] = twice(values[i]); }"
	onParameter       = valuesBuffer + "void bump(@ float x) { x = 5; }" + computeEntry + "{ bump(values[i]); }"
	onMethod          = valuesBuffer + "struct S { float x; @ void reset() { x = 0; } }" + computeEntry + "{ S s = {1}; s.reset(); values[i] = s.x; }"
	onStruct          = valuesBuffer + "@ struct S { float x; }" + computeEntry + "{ S s = {1}; values[i] = s.x; }"
	onBuffer          = "@ " + valuesBuffer + computeEntry + "{ values[i] += values[0]; }"
	onImage           = "@ RWTexture2D<float4> image;" + computeEntry + "{ image[uint2(i, 0)] = 1; }"
	onTexel           = "RWTexture2D<@ float4> image;" + computeEntry + "{ image[uint2(i, 0)] = 1; }"
	onBlock           = valuesBuffer + "struct S { float x; } @ ConstantBuffer<S> block;" + computeEntry + "{ values[i] = block.x; }"
	onConstant        = valuesBuffer + "@ const float scale = 2;" + computeEntry + "{ values[i] = scale; }"
	onMatrix          = valuesBuffer + "struct S { @ m; } StructuredBuffer<S> items;" + computeEntry + "{ values[i] = items[0].m[0][1]; }"
	onLocal           = valuesBuffer + computeEntry + "{ @ float x = values[0] * values[1] + values[2]; values[i] = x; }"
	onLoop            = valuesBuffer + computeEntry + "{ @ for (int n = 0; n < int(values[0]); n++) values[n] = 1; }"
	onIf              = valuesBuffer + computeEntry + "{ @ if (values[0] > 1) values[i] = 1; }"
	onSwitch          = valuesBuffer + computeEntry + "{ @ switch (i) { case 1: values[0] = 1; break; case 2: values[1] = 3; break; } }"
	onInput           = fragmentHead + "(@ float4 color : COLOR) : SV_Target { return color; }"

	differentiateSquare = computeEntry + "{ values[i] = fwd_diff(square)(diffPair(values[i], 1.0)).d; }"
	backpropagateSquare = computeEntry + "{ var x = diffPair(values[i]); bwd_diff(square)(x, 1.0); values[i] = x.d; }"
	square              = " float square(float x) { return x * x; }\n"
	forwardRule         = " DifferentialPair<float> rule(DifferentialPair<float> x) { return diffPair(x.p, 7.0); }\n"
	backwardRule        = " void rule(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 7.0); }\n"
	substitute          = " [Differentiable] float rule(float x) { return 7 * x; }\n"

	dynamicShape = valuesBuffer + `@ interface IShape { float area(); }
		struct A : IShape { float x, y; float area() { return x * y; } }
		struct B : IShape { float area() { return 2; } }` + computeEntry +
		"{ IShape shape = B(); if (i > 0) shape = A(values[0], values[1]); values[i] = shape.area(); }"
)

var annotationCases = []annotationCase{
	// Storage and parameter modes.
	{annotations: "static;groupshared", program: valuesBuffer + "@ float total;" + computeEntry + "{ total = 1; values[i] = total; }", all: isRequired},
	{annotations: "const;constexpr", program: valuesBuffer + computeEntry + "{ @ float x = 1; x = 2; }", all: rejects("is a constant")},
	{annotations: "uniform", program: onInput, all: changesOutput},
	{annotations: "uniform", program: "struct S { @ float4 color; }" + fragmentHead + "(S s) : SV_Target { return s.color; }", all: rejects("uniform field")},
	{annotations: "in;dynamic_uniform;dyn", program: onParameter},
	{annotations: "out;inout;__ref", program: onParameter, all: changesOutput},
	{annotations: "groupshared", program: valuesBuffer + "groupshared float total; void set(@ float x) { x = 5; }" + computeEntry + "{ set(total); values[i] = total; }", all: changesOutput},
	{annotations: "__constref", program: onParameter, all: rejects("is a constant")},
	{annotations: "in", program: "@ float4 color;" + fragmentHead + "() : SV_Target { return color; }", all: changesOutput, glsl: emits("in vec4 in_color")},
	{annotations: "out", program: `@ float4 color : SV_Target; [shader("fragment")] void main() { color = 1; }`, all: isRequired},
	{annotations: "__global", program: valuesBuffer + "@ static float total;" + computeEntry + "{ values[i] = total++; }", all: rejects("__global")},
	{annotations: "shared;readonly;writeonly;restrict;__extern_cpp", program: onBuffer},

	// Visibility and linkage.
	{annotations: "public", program: "module imported; @ float one() { return 1; }\n----\n" + valuesBuffer + computeEntry + "{ values[i] = one(); }", all: isRequired},
	{annotations: "internal", baseline: "public", program: "@ float one() { return 1; }\n----\n" + valuesBuffer + computeEntry + "{ values[i] = one(); }", all: rejects("one")},
	{annotations: "private", program: valuesBuffer + "struct S { @ static float one() { return 1; } }" + computeEntry + "{ values[i] = S.one(); }", all: rejects("one")},
	{annotations: "__exported", program: "@ import inner;\n----\n" + valuesBuffer + computeEntry + "{ values[i] = innerValue(); }", all: isRequired},
	{annotations: "extern", program: "import exports; @ static const float scale;\n" + valuesBuffer + computeEntry + "{ values[i] = scale; }", all: isRequired},
	{annotations: "export", program: "public extern static const float scale; public float get() { return scale; }\n----\n@ static const float scale = 3;" + valuesBuffer + computeEntry + "{ values[i] = get(); }", all: isRequired},
	{annotations: "override", program: "interface I { int f() { return 1; } } struct S : I { @ int f() { return 2; } }" + computeEntry + "{}", all: isRequired},
	{annotations: "__prefix", baseline: "__postfix", program: "struct S {} @ void operator++(inout S s) {}" + computeEntry + "{ S s; ++s; }", all: isRequired},
	{annotations: "__postfix", baseline: "__prefix", program: "struct S {} @ void operator++(inout S s) {}" + computeEntry + "{ S s; s++; }", all: isRequired},

	// Layout and formats.
	{annotations: "row_major float2x2;matrix<float, 2, 2, 1>;matrix<float, 2, 2, kRowMajorMatrixLayout>", baseline: "column_major float2x2", program: onMatrix, all: changesOutput},
	{annotations: "column_major float2x2;matrix<float, 2, 2, 2>", baseline: "row_major float2x2", program: onMatrix, all: changesOutput},
	{annotations: "shapes.Rows<float>", baseline: "column_major float2x2", program: "namespace shapes { typealias Rows<T> = row_major matrix<T, 2, 2>; }" + onMatrix, all: changesOutput},
	{annotations: `unorm`, program: onTexel, spirv: emits("Rgba8"), glsl: emits("rgba8)"), hlsl: emits("<unorm float4>"), wgsl: emits("rgba8unorm")},
	{annotations: `snorm`, program: onTexel, spirv: emits("Rgba8Snorm"), glsl: emits("rgba8_snorm"), hlsl: emits("<snorm float4>"), wgsl: emits("rgba8snorm")},
	{annotations: `[format("rgba16f")];[vk::image_format("rgba16f")];layout(rgba16f)`, program: onImage, spirv: emits("Rgba16f"), glsl: emits("rgba16f"), wgsl: emits("rgba16float")},
	{
		annotations: "[vk::offset(32)];layout(offset = 32)", program: valuesBuffer + "struct S { @ float x; } ConstantBuffer<S> block;" + computeEntry + "{ values[i] = block.x; }",
		all: changesOutput, cpu: noEffect, spirv: emits("Offset 32"),
	},
	{
		annotations: "[vk::offset(32)]", program: valuesBuffer + "struct S { @ float x; } StructuredBuffer<S, ScalarDataLayout> items;" + computeEntry + "{ values[i] = items[1].x; }",
		all: changesOutput, hlsl: emits("S_natural"), // HLSL's structured buffers have only one layout
	},
	{
		annotations: "[vk::offset(32)]", program: "struct S { @ float x; } uniform S* item;" + computeEntry + "{ item.x = 1; }",
		all: isAlwaysRejected, cpu: noEffect, spirv: rejects("through this pointer"), glsl: rejects("through this pointer"),
	},
	{
		annotations: ": packoffset(c2.y)", program: valuesBuffer + "cbuffer Block { float x @; }" + computeEntry + "{ values[i] = x; }",
		all: changesOutput, cpu: noEffect, spirv: emits("Offset 36"),
	},
	{
		annotations: ": packoffset(c0.y)", program: valuesBuffer + "cbuffer Block { float4 all : packoffset(c0); float y @; }" + computeEntry + "{ values[i] = y + all.x; }",
		cpu: noEffect, spirv: emits("OpTypeVector %uint 4"), glsl: emits("Block[0].y"), hlsl: emits("[0].y"), wgsl: emits("Block[0].y"),
	},
	{
		annotations: ": packoffset(c0.y)", program: valuesBuffer + "cbuffer Block { float2 pair @; }" + computeEntry + "{ values[i] = pair.y; }",
		cpu: noEffect, spirv: emits("Offset 4"), glsl: emits("Block[0].z"), hlsl: emits("padding"), wgsl: emits("Block[0].z"),
	},
	{
		annotations: "[vk::offset(2)]", program: valuesBuffer + "struct S { @ float x; } ConstantBuffer<S> block;" + computeEntry + "{ values[i] = block.x; }",
		all: rejects("not a multiple of its scalar size"), cpu: noEffect,
	},
	{annotations: "layout(std140);layout(std430);layout(scalar)", program: onBlock, all: warns("name the layout in the type")},

	// Bindings.
	{
		annotations: "[vk::binding(3, 2)];[gl::binding(3, 2)];layout(binding = 3, set = 2)", program: onBuffer,
		spirv: emits("Binding 3"), glsl: emits("set = 2, binding = 3"), wgsl: emits("@group(2) @binding(3)"),
	},
	{annotations: "layout(set = 2)", program: onBuffer, spirv: emits("DescriptorSet 2"), glsl: emits("set = 2"), wgsl: emits("@group(2)")},
	{annotations: "[vk::binding(3)]", program: valuesBuffer + "@ uniform float x;" + computeEntry + "{ values[i] = x; }", all: warns("ordinary data"), cpu: noEffect},
	{annotations: "[vk::binding(3)];[vk::push_constant]", program: onInput, all: warns("varying parameter")},
	{annotations: "[vk::location(3)]", program: fragmentHead + "(@ uniform float4 color) : SV_Target { return color; }", all: warns("uniform parameter")},
	{
		annotations: ": register(u3, space2)", program: "RWStructuredBuffer<float> values @;" + computeEntry + "{ values[i] = 1; }",
		spirv: emits("Binding 3"), glsl: emits("set = 2, binding = 3"), hlsl: emits("register(u3, space2)"), wgsl: emits("@group(2) @binding(3)"),
	},
	{annotations: ": register(t0)", program: "RWStructuredBuffer<float> values @;" + computeEntry + "{ values[i] = 1; }", hlsl: warns("takes no t register")},
	{annotations: "[vk::push_constant];[push_constant];layout(push_constant)", program: onBlock, spirv: emits("PushConstant"), glsl: emits("push_constant")},
	{
		annotations: "[vk::constant_id(0)];[SpecializationConstant];[vk::specialization_constant];layout(constant_id = 0)", program: onConstant,
		spirv: emits("SpecId 0"), glsl: emits("constant_id = 0"), hlsl: emits("constant_id(0)"), wgsl: emits("@id(0) override"),
	},
	{
		annotations: "[vk::input_attachment_index(2)]", baseline: "[vk::input_attachment_index(1)]", program: "@ SubpassInput<float4> color;" + fragmentHead + "() : SV_Target { return color.SubpassLoad(); }",
		spirv: emits("InputAttachmentIndex 2"), glsl: emits("input_attachment_index = 2"), hlsl: emits("input_attachment_index(2)"), wgsl: isAlwaysRejected,
	},
	{annotations: "[vk::shader_record];[shader_record];layout(shaderRecordEXT);layout(shaderRecordNV)", program: onBlock,
		spirv: rejects("needs a ray-tracing shader"), glsl: rejects("needs a ray-tracing shader")},

	// Inputs and outputs.
	{annotations: "[vk::location(3)];layout(location = 3)", program: onInput, spirv: emits("Location 3"), glsl: emits("location = 3"), wgsl: emits("@location(3)")},
	{
		annotations: "[vk::index(1)] [vk::location(0)]", program: `[shader("fragment")] void main(out float4 a : SV_Target0, @ out float4 b : SV_Target1) { a = 1; b = 2; }`,
		spirv: emits("Index 1"), glsl: emits("index = 1"), wgsl: emits("@blend_src(1)"),
	},
	{annotations: "linear", program: onInput},
	{annotations: "nointerpolation", program: onInput, spirv: emits("Flat"), glsl: emits("flat"), hlsl: emits("nointerpolation"), wgsl: emits("(flat)")},
	{annotations: "noperspective", program: onInput, all: emits("noperspective"), spirv: emits("NoPerspective"), wgsl: emits("(linear)")},
	{annotations: "centroid", program: onInput, all: emits("centroid"), spirv: emits("Centroid")},
	{annotations: "sample", program: onInput, all: emits("sample"), spirv: emits("%color Sample")},
	{annotations: "pervertex", program: onInput, spirv: emits("PerVertexKHR"), glsl: emits("pervertexEXT in vec4 in_color[3]"), hlsl: emits("nointerpolation"), wgsl: emits("(flat)")},
	{
		annotations: "pervertex", program: fragmentHead + "(@ float4 colors[3] : COLOR) : SV_Target { return colors[1]; }",
		spirv: emits("%colors_1 PerVertexKHR"), glsl: emits("in_colors_1[0]"), hlsl: emits("nointerpolation"), wgsl: emits("(flat)"),
	},
	{
		annotations: "GetAttributeAtVertex(color, 2)", baseline: "color", program: fragmentHead + "(nointerpolation float4 color : COLOR) : SV_Target { return @; }",
		all: rejects(""), spirv: emits("PerVertexKHR"), glsl: emits("in_color[2]"),
	},
	{
		annotations: "nointerpolation", program: `[shader("vertex")] @ float main(out float4 p : SV_Position) : DEPTH { p = 1; return 2; }`,
		spirv: emits("Flat"), glsl: emits("flat"), hlsl: emits("nointerpolation"), wgsl: emits("(flat)"),
	},
	{
		annotations: "noperspective", program: fragmentHead + "(@ float3 weights : SV_Barycentrics) : SV_Target { return weights.xyzz; }",
		spirv: emits("BaryCoordNoPerspKHR"), glsl: emits("gl_BaryCoordNoPerspEXT"), hlsl: emits("noperspective"), wgsl: isAlwaysRejected,
	},
	{
		annotations: "sample", program: fragmentHead + "(@ float4 p : SV_Position) : SV_Target { return p; }",
		all: warns("cannot apply"), spirv: emits("%p Sample"), hlsl: emits("sample"),
	},
	{annotations: "point;line;triangle;lineadj;triangleadj;vertices;indices;primitives;payload", program: onInput, all: warns("no effect on a parameter of the fragment shader")},
	{
		annotations: ": SV_GroupThreadID", program: valuesBuffer + "static uint3 thread @;" + computeEntry + "{ values[i] = thread.x; }",
		cpu: changesOutput, spirv: emits("LocalInvocationId"), glsl: emits("gl_LocalInvocationID"), hlsl: emits("SV_GroupThreadID"), wgsl: emits("local_invocation_id"),
	},
	{annotations: ": SV_Target", program: "static float4 color @;" + fragmentHead + "() : SV_Target { color = 1; return color; }", all: warns("has no input SV_TARGET")},
	{
		annotations: ": SV_GroupIndex", program: valuesBuffer + "static uint thread @; static uint next = thread + 1;" + computeEntry + "{ values[i] = next; }",
		all: rejects("initializer of a global"),
	},

	// Memory and arithmetic.
	{annotations: "globallycoherent;coherent", program: onBuffer, spirv: emits("Coherent"), glsl: emits("coherent"), hlsl: emits("globallycoherent"), wgsl: warns("coherent")},
	{annotations: "volatile", program: onBuffer, spirv: emits("Volatile"), glsl: emits("volatile"), hlsl: emits("globallycoherent"), wgsl: warns("volatile")},
	{annotations: "volatile", program: onImage, spirv: emits("Volatile"), glsl: emits("volatile"), hlsl: emits("globallycoherent"), wgsl: warns("volatile")},
	{
		annotations: "volatile", program: "struct S { @ uint flag; } RWStructuredBuffer<S> items;" + computeEntry + "{ items[i].flag = 1; }",
		spirv: emits("Volatile"), glsl: emits("volatile"), hlsl: emits("globallycoherent"), wgsl: warns("volatile"),
	},
	{
		annotations: "volatile", program: valuesBuffer + "@ groupshared float total;" + computeEntry + "{ total = 1; values[i] = total; }",
		all: warns("volatile"), cpu: noEffect, spirv: emits("Volatile"),
	},
	{annotations: "volatile;[vk::aliased_pointer];[vk::restrict_pointer];[disable_array_flattening]", program: onLocal},
	{annotations: "volatile;globallycoherent", program: onBlock},
	{annotations: "precise", program: onLocal, spirv: emits("NoContraction"), glsl: emits("precise float"), hlsl: emits("precise float"), wgsl: warns("precise")},
	{annotations: "precise", program: onFunction, spirv: emits("NoContraction"), glsl: emits("precise float"), hlsl: emits("precise float"), wgsl: warns("precise")},

	// Entry points.
	{annotations: `[shader("compute")]`, program: valuesBuffer + "@ void main() { values[0] = 1; }", all: isRequired, cpu: changesOutput},
	{annotations: "[numthreads(8, 1, 1)];[NumThreads(8)]", program: valuesBuffer + `@ [shader("compute")] void main(uint i : SV_GroupIndex) { values[i] = 1; }`, all: changesOutput},
	{annotations: "[numthreads(8, 1, 1)];[WaveSize(32)];[DerivativeGroupQuad]", program: onFragmentEntry, all: warns("no effect on the fragment shader")},
	{annotations: "[WaveSize(64)]", program: onEntry, hlsl: emits("[WaveSize(64)]")},
	{annotations: "[WaveSize(32)]", program: onWaveEntry, all: warns("subgroup size"), cpu: noEffect, hlsl: emits("[WaveSize(32)]")},
	{annotations: "[WaveSize(64)]", program: onWaveEntry, all: warns("subgroup size"), cpu: rejects("32 lanes"), hlsl: emits("[WaveSize(64)]")},
	{annotations: "[DerivativeGroupQuad]", baseline: "[DerivativeGroupLinear]", program: onDerivativeEntry, cpu: isAlwaysRejected, wgsl: isAlwaysRejected, spirv: emits("DerivativeGroupQuads"), glsl: emits("derivative_group_quads")},
	{annotations: "[DerivativeGroupLinear]", program: onDerivativeEntry, cpu: isAlwaysRejected, wgsl: isAlwaysRejected, spirv: emits("DerivativeGroupLinear"), glsl: emits("derivative_group_linear"), hlsl: warns("one-dimensional")},
	{annotations: "[MaximallyReconverges]", program: onWaveEntry, spirv: emits("MaximallyReconvergesKHR"), glsl: emits("[[maximally_reconverges]]"), wgsl: warns("cannot express")},
	{annotations: "[earlydepthstencil]", program: onFragmentEntry, spirv: emits("EarlyFragmentTests"), glsl: emits("early_fragment_tests"), hlsl: emits("[earlydepthstencil]"), wgsl: warns("cannot express")},
	{annotations: "[QuadDerivatives]", program: onFragmentEntry, all: warns("cannot express"), spirv: emits("QuadDerivativesKHR"), glsl: emits("layout(quad_derivatives) in;")},
	{annotations: "[RequireFullQuads]", program: onFragmentEntry, all: warns("cannot express"), spirv: emits("RequireFullQuadsKHR"), glsl: emits("layout(full_quads) in;")},
	{
		annotations: `[earlydepthstencil];[maxvertexcount(3)];[instance(2)];[domain("tri")];[maxtessfactor(4.0)];[outputcontrolpoints(3)];[outputtopology("point")];[partitioning("integer")];[patchconstantfunc("f")]`,
		program:     onEntry, all: warns("no effect on the compute shader"),
	},

	// Control flow.
	{annotations: "[unroll];[unroll(4)];[ForceUnroll]", program: onLoop, spirv: emits("Unroll"), glsl: emits("[[unroll]] for"), hlsl: emits("[unroll] for")},
	{annotations: "[loop]", program: onLoop, spirv: emits("DontUnroll"), glsl: emits("[[dont_unroll]] for"), hlsl: emits("[loop] for")},
	{annotations: "[fastopt]", program: onLoop, hlsl: emits("[fastopt] for")},
	{annotations: "[allow_uav_condition]", program: onLoop, hlsl: emits("[allow_uav_condition] for")},
	{annotations: "[branch]", program: onIf, spirv: emits("DontFlatten"), glsl: emits("[[dont_flatten]] if"), hlsl: emits("[branch] if")},
	{annotations: "[flatten]", program: onIf, spirv: emits(" Flatten"), glsl: emits("[[flatten]] if"), hlsl: emits("[flatten] if")},
	{
		annotations: "[branch]", program: valuesBuffer + computeEntry + "{ if (i == 3) values[0] = 2; else @ if (i > 7) values[i] = 1; }",
		spirv: emits("DontFlatten"), glsl: emits("else [[dont_flatten]] if"), hlsl: emits("else [branch] if"),
	},
	{annotations: "[branch]", program: onSwitch, spirv: emits("DontFlatten"), glsl: emits("[[dont_flatten]] switch"), hlsl: emits("[branch] switch")},
	{annotations: "[forcecase]", program: onSwitch, hlsl: emits("[forcecase] switch")},
	{annotations: "[call]", program: onSwitch, hlsl: emits("[call] switch")},

	// Functions and types.
	{annotations: "[noinline]", program: onFunction, cpu: changesOutput, spirv: emits("DontInline"), hlsl: emits("[noinline]")},
	{annotations: `__target_intrinsic(hlsl, "sqrt")`, program: onFunction, hlsl: emits("sqrt(")},
	{annotations: "[vk::spirv_instruction(127)]", program: onFunction, spirv: emits("OpFNegate"), glsl: emits("spirv_instruction(id = 127)")},
	{annotations: "__intrinsic_op(neg)", program: onFunction, all: changesOutput},
	{annotations: "__implicit_conversion(5)", program: "struct S { @ __init(int2 x) {} } void f(S s) {}" + computeEntry + "{ f(int2(i)); }", all: isRequired},
	{annotations: "__glsl_extension(GL_EXT_x)", program: onFunction, glsl: emits("#extension GL_EXT_x")},
	{annotations: "__spirv_version(1.4)", program: onFunction, spirv: emits("Version: 1.4")},
	{annotations: "[ForceInline]", program: onFunction, spirv: emits(" Inline")},
	{
		annotations: `inline;[__unsafeForceInlineEarly];[noRefInline];[PreferRecompute];[PreferCheckpoint];[__readNone];[__NoSideEffect];[NonUniformReturn];` +
			`[require(spirv)];[allow("30081")];[__AlwaysFoldIntoUseSiteAttribute];[CudaKernel];[CudaHost];[CudaDeviceExport];[CUDAKernel];[CUDAHost];` +
			`[CUDADeviceExport];[TorchEntryPoint];[AutoPyBindCUDA];[__requiresNVAPI];[spv_target_env_1_3];__glsl_version(450)`,
		program: onFunction,
	},
	{
		annotations: `__specialized_for_target(glsl);[DllImport("a")];[DllExport];[__extern];` +
			`[HasTrivialForwardDerivative];[Shader64BitIndexing];[NoSuchAttribute];[__serial];layout(local_size_x = 4)`,
		program: onFunction, all: warns("is ignored"),
	},
	{annotations: `[deprecated("use square")]`, program: onFunction, all: warns("use square")},
	{annotations: `[RemovedSince(2018, "use square")]`, program: onFunction, all: rejects("use square")},
	{annotations: "[NoDiscard]", program: "@ int f() { return 1; }" + computeEntry + "{ f(); }", all: rejects("must be used")},
	{
		annotations: "[OverloadRank(1)]", all: isRequired,
		program: "interface A {} interface B {} struct S : A, B {} @ void f<T : A>(T x) {} void f<T : B>(T x) {}" + computeEntry + "{ f(S()); }",
	},
	{annotations: "[mutating];[__ref]", program: onMethod, all: isRequired},
	{annotations: "[constref]", baseline: "[mutating]", program: onMethod, all: rejects("[mutating]")},
	{annotations: "[nonmutating]", program: valuesBuffer + "struct S { property float x { get { return 1; } @ set { values[0] = newValue; } } }" + computeEntry + "{ let s = S(); s.x = 2; }", all: isRequired},
	{annotations: `[sealed];[open];[PyExport("S")];[raypayload];[RequirePrelude(cpp, "")]`, program: onStruct},
	{annotations: "[ExperimentalModule]", program: "@ module a;" + valuesBuffer + computeEntry + "{ values[i] = 1; }"},
	{annotations: "[Flags]", program: valuesBuffer + "@ enum E { A, B, C }" + computeEntry + "{ values[i] = int(E.C); }", all: changesOutput},
	{annotations: "[UnscopedEnum]", program: valuesBuffer + "@ enum E { A, B }" + computeEntry + "{ values[i] = int(B); }", all: isRequired},
	{annotations: "[__AttributeUsage(_AttributeTargets.Struct)]", program: "@ struct TagAttribute {} [Tag] void f() {}" + computeEntry + "{}", all: rejects("cannot be applied to this kind")},
	{annotations: "[anyValueSize(4)]", program: dynamicShape, all: rejects("A")},
	{annotations: "[Specialize]", program: dynamicShape, all: rejects("IShape")},
	{annotations: `[COM("0")]`, program: dynamicShape, all: rejects("only a class")},
	{
		annotations: "[__NonCopyableType]", all: rejects("A"),
		program: valuesBuffer + "interface I { float get(); } @ struct A : I { float x; float get() { return x; } } struct B : I { float get() { return 2; } }" +
			computeEntry + "{ I value = B(); if (i > 0) value = A(1); values[i] = value.get(); }",
	},

	// Automatic differentiation.
	{annotations: "[Differentiable];[ForwardDifferentiable];[TreatAsDifferentiable]", program: valuesBuffer + "@" + square + differentiateSquare, all: isRequired},
	{annotations: "[BackwardDifferentiable]", program: valuesBuffer + "@" + square + backpropagateSquare, all: isRequired},
	{annotations: "[ForwardDerivative(rule)]", program: valuesBuffer + "@" + square + forwardRule + differentiateSquare, all: isRequired},
	{annotations: "[ForwardDerivativeOf(square)]", program: valuesBuffer + square + "@" + forwardRule + differentiateSquare, all: isRequired},
	{annotations: "[BackwardDerivative(rule)]", program: valuesBuffer + "@" + square + backwardRule + backpropagateSquare, all: isRequired},
	{annotations: "[BackwardDerivativeOf(square)]", program: valuesBuffer + square + "@" + backwardRule + backpropagateSquare, all: isRequired},
	{annotations: "[PrimalSubstitute(rule)]", program: valuesBuffer + "@ [Differentiable]" + square + substitute + differentiateSquare, all: changesOutput},
	{annotations: "[PrimalSubstituteOf(square)]", program: valuesBuffer + "[Differentiable]" + square + "@" + substitute + differentiateSquare, all: changesOutput},
	{annotations: "no_diff", program: valuesBuffer + "[Differentiable] float f(float x, @ float y) { return x * y; }" + computeEntry + "{ values[i] = fwd_diff(f)(diffPair(1.0, 1.0), 2.0).d; }", all: isRequired},
	{
		annotations: "[MaxIters(8)]", all: isRequired,
		program: valuesBuffer + "[Differentiable] float square(float x) { @ while (x < 9) x *= x; return x; }" + differentiateSquare,
	},
	{
		annotations: "[MaybeDifferentiable]", all: isRequired,
		program: "interface I { @ float f(float x); } float g<T : I>(T t) { return fwd_diff(T.f)(t, diffPair(1.0, 1.0)).d; }" + computeEntry + "{}",
	},
	{
		annotations: "[NoDiffThis]", all: changesOutput,
		program: valuesBuffer + `struct S : IDifferentiable { float x; @ [Differentiable] float get(float y) { return x * y; } }
			[Differentiable] float square(float x) { S s = {x}; return s.get(x); }` + differentiateSquare,
	},
	{
		annotations: "[DerivativeMember(Differential.missing)]", all: rejects("has no field"),
		program: "struct S : IDifferentiable { typealias Differential = S; @ float x; }" + computeEntry + "{}",
	},
}

// isAlwaysRejected is the outcome on a target that lacks what the annotation is about.
func isAlwaysRejected(annotated, baseline slangBuild) string {
	if annotated.errors == "" || baseline.errors == "" {
		return "expected an error, also in the baseline"
	}
	return ""
}
