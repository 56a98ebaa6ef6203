package intrinsic

// This file defines every intrinsic, in one row each: its name, operand count and flags. After
// adding a row, run "go generate ./ir/...". A comment lists the operands, also for the rows below it.

//go:generate go run ../internal/opgen table.go kind_gen.go intrinsic Kind KindCount

var table = [KindCount]row{
	None: {"", 0, effect},

	// Those that a CPU has. The GPU passes remove those that a GPU does not have.

	Barrier:       {"barrier", 0, effect},                       // waits for the rest of the thread group
	Ballot:        {"ballot", 1, effect},                        // bool: a u32 with a bit for each active lane where it is true
	String:        {"string", 1, endsInString},                  // the address of its bytes and then a zero, as a pointer<u8>; on a GPU, its StringHash
	Write:         {"write", 2, effect},                         // pointer<u8>, u32 length: prints the bytes, from a Serial function
	StaticAssert:  {"static_assert", 2, effect | endsInString},  // bool, message: an error if it stays in reachable code and is false
	Require:       {"require", 1, effect},                       // bool: the CPU traps if it is false, with any TrapMessage, and a GPU continues
	MissingReturn: {"missing_return", 1, effect | endsInString}, // the function of that name is about to return no value
	WarnUnless:    {"warn_unless", 2, effect | endsInString},    // bool, message: a run-time check, which records that warning if it fails
	PrintWarnings: {"print_warnings", 2, effect},                // ptr, i32 size: prints the new warnings in that table
	Unsupported:   {"unsupported", 1, effect | endsInString},    // message: an error if it stays in reachable code
	Note:          {"note", 2, variadic | effect},               // NoteKind, number, values...: see ir/note.go

	// What differs between the entry points of a module. The resolve-constants pass consumes these.

	EntryStage:     {"entry_stage", 0, Declarative},      // the ir.Stage, as an i32
	EntryGroupSize: {"entry_group_size", 0, Declarative}, // the NumThreads, as a vector

	// Sizes that SPIR-V computes from specialization constants. They are at the start of an entry point.

	SpecializedGroupSize: {"specialized_group_size", 2, effect | Declarative}, // axis, size
	SpecializedLength:    {"specialized_length", 3, effect | Declarative},     // groupshared array, dimension, length

	// Inline target code: operands, and then text that refers to them by index.

	SPIRVAssembly: {"spirv_assembly", 1, variadic | effect | endsInString | Inline}, // an instruction on each line, as in "result = OpIAdd $$#0 $#1 %x"
	InlineText:    {"inline_text", 1, variadic | effect | endsInString | Inline},    // the template of an __intrinsic_asm, as in "f($0, $T1(1))"
	Prelude:       {"prelude", 1, variadic | effect | endsInString | Inline},        // text before the functions; a template if it has operands

	// Differentiation: see ir/derivatives.go. The differentiate pass consumes these.

	ForwardDerivative:  {"forward_derivative", 1, variadic | effect | Differentiation}, // function, arguments...: calls its derivative
	BackwardDerivative: {"backward_derivative", 1, variadic | effect | Differentiation},
	ForwardRule:        {"forward_rule", 1, variadic | effect | Differentiation}, // the derivative of the enclosing function
	BackwardRule:       {"backward_rule", 1, variadic | effect | Differentiation},
	Substitute:         {"substitute", 1, variadic | effect | Differentiation}, // a function to differentiate instead of the enclosing one
	MaxIters:           {"max_iters", 1, variadic | effect | Differentiation},  // the maximum trip count of the Loop that follows

	// Waves. A CPU has lane_index, wave_index, wave_count and read_lane, with waves of ir.WaveSize lanes.

	LaneIndex:         {"lane_index", 0, Wave},
	LaneCount:         {"lane_count", 0, Wave},
	WaveIndex:         {"wave_index", 0, Wave},
	WaveCount:         {"wave_count", 0, Wave},
	WaveIsFirst:       {"wave_is_first", 0, Wave},
	ReadLane:          {"read_lane", 2, Wave}, // value, u32 lane
	QuadRead:          {"quad_read", 2, Wave},
	ReadFirst:         {"read_first", 1, Wave},
	QuadSwapX:         {"quad_swap_x", 1, Wave},
	QuadSwapY:         {"quad_swap_y", 1, Wave},
	QuadSwapDiagonal:  {"quad_swap_diagonal", 1, Wave},
	WaveBallot:        {"wave_ballot", 1, Wave},
	WaveAny:           {"wave_any", 1, Wave},
	WaveAll:           {"wave_all", 1, Wave},
	WaveSum:           {"wave_sum", 1, Wave},
	WaveProduct:       {"wave_product", 1, Wave},
	WaveMin:           {"wave_min", 1, Wave},
	WaveMax:           {"wave_max", 1, Wave},
	WaveAnd:           {"wave_and", 1, Wave},
	WaveOr:            {"wave_or", 1, Wave},
	WaveXor:           {"wave_xor", 1, Wave},
	WavePrefixSum:     {"wave_prefix_sum", 1, Wave},
	WavePrefixProduct: {"wave_prefix_product", 1, Wave},

	// The rest are a GPU's, and the select-operations pass makes most of them. Those with no comment
	// take the operands of the library function that they implement.

	Contents:     {"contents", 1, 0}, // buffer: a pointer to its elements
	Count:        {"count", 1, 0},    // buffer
	Counter:      {"counter", 1, 0},
	CastResource: {"cast_resource", 1, 0}, // resource: the same descriptor as another type
	PointerAt:    {"pointer_at", 1, 0},    // u64 address in the device's memory: for a load, a store or an atomic operation
	DescriptorAt: {"descriptor_at", 1, 0}, // pointer to a descriptor in a block: the index of its resource in an unbound array
	NonUniform:   {"non_uniform", 1, 0},
	UniformLoad:  {"uniform_load", 1, effect},     // groupshared pointer: a load between two syncs, for WGSL
	Print:        {"print", 0, variadic | effect}, // digits of an exponent, format, scalars or vectors...
	Wide:         {"wide", 1, 0},                  // a pair of words: a 64-bit integer, for HLSL to print
	LoadWords:    {"load_words", 1, effect},       // address of the first word in a byte-address buffer: a vector of u32
	StoreWords:   {"store_words", 2, effect},      // address, vector
	PackHalf:     {"pack_half", 1, 0},
	UnpackHalf:   {"unpack_half", 1, 0},

	AtomicLoad:            {"atomic_load", 1, Atomic},                      // pointer
	AtomicCompareExchange: {"atomic_compare_exchange", 3, effect | Atomic}, // pointer, expected, value
	AtomicStore:           {"atomic_store", 2, effect | Atomic},            // pointer, value
	AtomicExchange:        {"atomic_exchange", 2, effect | Atomic},
	AtomicAdd:             {"atomic_add", 2, effect | Atomic},
	AtomicSub:             {"atomic_sub", 2, effect | Atomic},
	AtomicMin:             {"atomic_min", 2, effect | Atomic},
	AtomicMax:             {"atomic_max", 2, effect | Atomic},
	AtomicAnd:             {"atomic_and", 2, effect | Atomic},
	AtomicOr:              {"atomic_or", 2, effect | Atomic},
	AtomicXor:             {"atomic_xor", 2, effect | Atomic},

	// Both order accesses to memory. A sync also waits for the other threads.

	SyncGroup:   {"sync_group", 0, effect | Sync},
	SyncDevice:  {"sync_device", 0, effect | Sync},
	SyncAll:     {"sync_all", 0, effect | Sync},
	SyncWave:    {"sync_wave", 0, effect | Sync},
	FenceGroup:  {"fence_group", 0, effect | Fence},
	FenceDevice: {"fence_device", 0, effect | Fence},
	FenceAll:    {"fence_all", 0, effect | Fence},

	// Textures. The last component of a coordinate is the layer, an offset is a constant, and a combined
	// sampler is its own sampler. The result has four channels, or in HLSL the texel type.

	Sample:                 {"sample", 4, Sampling},      // texture, sampler, coordinate, offset
	SampleBias:             {"sample_bias", 5, Sampling}, // texture, sampler, coordinate, bias or level, offset
	SampleLevel:            {"sample_level", 5, Sampling},
	SampleGrad:             {"sample_grad", 6, Sampling},                      // texture, sampler, coordinate, ddx, ddy, offset
	SampleCompare:          {"sample_compare", 5, Sampling | Comparing},       // texture, sampler, coordinate, reference, offset
	SampleCompareLevel:     {"sample_compare_level", 6, Sampling | Comparing}, // texture, sampler, coordinate, reference, level, offset
	Gather:                 {"gather", 5, Gathering},                          // texture, sampler, coordinate, channel, offset
	GatherCompare:          {"gather_compare", 5, Gathering | Comparing},      // texture, sampler, coordinate, reference, offset
	LevelOfDetail:          {"level_of_detail", 3, LevelQuery},                // texture, sampler, coordinate
	LevelOfDetailUnclamped: {"level_of_detail_unclamped", 3, LevelQuery},
	TexelLoad:              {"texel_load", 3, TexelAccess},                      // texture, coordinate, level or sample
	TexelStore:             {"texel_store", 0, variadic | effect | TexelAccess}, // texture, coordinate, value, [sample]
	TexelAddress:           {"texel_address", 2, TexelAccess},                   // texture, coordinate: for an atomic operation
	TextureSize:            {"texture_size", 2, SizeQuery},                      // texture, level: the axes, then the layers
	TextureLevels:          {"texture_levels", 1, SizeQuery},
	TextureSamples:         {"texture_samples", 1, SizeQuery},
	SubpassLoad:            {"subpass_load", 2, 0}, // input, sample

	// Fragment shaders.

	Discard:             {"discard", 0, effect}, // the code after it still runs, but has no effect
	IsHelperLane:        {"is_helper_lane", 0, 0},
	RequestOrder:        {"request_order", 0, effect | Declarative}, // select-operations puts the entry point between the next two
	BeginOrder:          {"begin_order", 0, effect},                 // the code between the two runs in primitive order
	EndOrder:            {"end_order", 0, effect},
	InterpolateCentroid: {"interpolate_centroid", 1, Interpolation}, // input
	InterpolateSample:   {"interpolate_sample", 2, Interpolation},   // input, sample
	InterpolateOffset:   {"interpolate_offset", 2, Interpolation},   // input, offset in pixels
	InterpolateVertex:   {"interpolate_vertex", 2, Interpolation},   // input, vertex: trace-inputs turns it into a load
	Ddx:                 {"ddx", 1, ScreenDerivative},
	Ddy:                 {"ddy", 1, ScreenDerivative},
	Fwidth:              {"fwidth", 1, ScreenDerivative},
	DdxCoarse:           {"ddx_coarse", 1, ScreenDerivative},
	DdyCoarse:           {"ddy_coarse", 1, ScreenDerivative},
	FwidthCoarse:        {"fwidth_coarse", 1, ScreenDerivative},
	DdxFine:             {"ddx_fine", 1, ScreenDerivative},
	DdyFine:             {"ddy_fine", 1, ScreenDerivative},
	FwidthFine:          {"fwidth_fine", 1, ScreenDerivative},

	Length:      {"length", 1, Math},
	Normalize:   {"normalize", 1, Math},
	Saturate:    {"saturate", 1, Math},
	Frac:        {"frac", 1, Math},
	Rsqrt:       {"rsqrt", 1, Math},
	Transpose:   {"transpose", 1, Math},
	Determinant: {"determinant", 1, Math},
	Any:         {"any", 1, Math},
	All:         {"all", 1, Math},
	Dot:         {"dot", 2, Math},
	Cross:       {"cross", 2, Math},
	Distance:    {"distance", 2, Math},
	Reflect:     {"reflect", 2, Math},
	Step:        {"step", 2, Math},
	Mul:         {"mul", 2, Math},
	Refract:     {"refract", 3, Math},
	Faceforward: {"faceforward", 3, Math},
	Lerp:        {"lerp", 3, Math},
	Clamp:       {"clamp", 3, Math},
	Smoothstep:  {"smoothstep", 3, Math},

	// Ray tracing. A ray is four operands: origin, minimum t, direction and maximum t. A payload is
	// a pointer, and so is a ray query or a hit object after lower-ray-tracing.

	AccelerationStructureAt: {"acceleration_structure_at", 1, RayTracing},  // u64 address
	TraceRay:                {"trace_ray", 11, effect | RayTracing},        // scene, flags, instance mask, hit group offset and stride, miss index, ray, payload
	TraceMotionRay:          {"trace_motion_ray", 12, effect | RayTracing}, // the same, with a time after the ray
	CallShader:              {"call_shader", 2, effect | RayTracing},       // index, payload
	ReportHit:               {"report_hit", 3, effect | RayTracing},        // t, hit kind, payload of attributes
	IgnoreHit:               {"ignore_hit", 0, effect | RayTracing | Terminating},
	AcceptHit:               {"accept_hit", 0, effect | RayTracing | Terminating},

	QueryStart:            {"query_start", 8, effect | RayTracing | Constructing}, // query, scene, flags, instance mask, ray
	QueryCommitProcedural: {"query_commit_procedural", 2, effect | RayTracing},    // query, t
	QueryCommitTriangle:   {"query_commit_triangle", 1, effect | RayTracing},      // query
	QueryProceed:          {"query_proceed", 1, effect | RayTracing},
	QueryAbort:            {"query_abort", 1, effect | RayTracing},

	RecordTrace:            {"record_trace", 12, effect | RayTracing | Constructing}, // hit object, and the operands of trace_ray
	RecordMotionTrace:      {"record_motion_trace", 13, effect | RayTracing | Constructing},
	RecordHit:              {"record_hit", 13, effect | RayTracing | Constructing}, // hit object, scene, instance, primitive, geometry, hit kind, hit group offset and stride, ray, payload
	RecordMotionHit:        {"record_motion_hit", 14, effect | RayTracing | Constructing},
	RecordIndexedHit:       {"record_indexed_hit", 12, effect | RayTracing | Constructing}, // the same, with one hit group index
	RecordIndexedMotionHit: {"record_indexed_motion_hit", 13, effect | RayTracing | Constructing},
	RecordMiss:             {"record_miss", 7, effect | RayTracing | Constructing}, // hit object, flags, miss index, ray
	RecordMotionMiss:       {"record_motion_miss", 8, effect | RayTracing | Constructing},
	RecordEmpty:            {"record_empty", 1, effect | RayTracing | Constructing}, // hit object
	InvokeHit:              {"invoke_hit", 2, effect | RayTracing},                  // hit object, payload
	ReadAttributes:         {"read_attributes", 2, effect | RayTracing},
	SetRecordIndex:         {"set_record_index", 2, effect | RayTracing},          // hit object, index
	ReorderByHit:           {"reorder_by_hit", 1, variadic | effect | RayTracing}, // hit object, [hint, bit count]
	ReorderByHint:          {"reorder_by_hint", 2, effect | RayTracing},           // hint, bit count

	// No operands; or a hit object; or a ray query and, for a property of a hit, whether that is the committed one.
	// Traversal changes these without a store, so they count as effects, which no pass merges or reorders.

	LaunchIndex:        {"launch_index", 0, RayTracing | RayProperty},
	LaunchSize:         {"launch_size", 0, RayTracing | RayProperty},
	WorldRayOrigin:     {"world_ray_origin", 0, variadic | effect | RayTracing | RayProperty},
	WorldRayDirection:  {"world_ray_direction", 0, variadic | effect | RayTracing | RayProperty},
	ObjectRayOrigin:    {"object_ray_origin", 0, variadic | effect | RayTracing | RayProperty},
	ObjectRayDirection: {"object_ray_direction", 0, variadic | effect | RayTracing | RayProperty},
	RayTMin:            {"ray_t_min", 0, variadic | effect | RayTracing | RayProperty},
	RayT:               {"ray_t", 0, variadic | effect | RayTracing | RayProperty},
	RayFlags:           {"ray_flags", 0, variadic | effect | RayTracing | RayProperty},
	RayTime:            {"ray_time", 0, variadic | effect | RayTracing | RayProperty},
	InstanceIndex:      {"instance_index", 0, variadic | effect | RayTracing | RayProperty},
	InstanceID:         {"instance_id", 0, variadic | effect | RayTracing | RayProperty},
	GeometryIndex:      {"geometry_index", 0, variadic | effect | RayTracing | RayProperty},
	PrimitiveIndex:     {"primitive_index", 0, variadic | effect | RayTracing | RayProperty},
	HitGroupOffset:     {"hit_group_offset", 0, variadic | effect | RayTracing | RayProperty},
	HitKind:            {"hit_kind", 0, variadic | effect | RayTracing | RayProperty},
	HitBarycentrics:    {"hit_barycentrics", 0, variadic | effect | RayTracing | RayProperty},
	IsFrontFace:        {"is_front_face", 0, variadic | effect | RayTracing | RayProperty},
	ObjectToWorld:      {"object_to_world", 0, variadic | effect | RayTracing | RayProperty},
	WorldToObject:      {"world_to_object", 0, variadic | effect | RayTracing | RayProperty},
	TrianglePositions:  {"triangle_positions", 0, variadic | effect | RayTracing | RayProperty},
	ClusterID:          {"cluster_id", 0, variadic | effect | RayTracing | RayProperty},
	IsSphere:           {"is_sphere", 0, variadic | effect | RayTracing | RayProperty},
	SpherePosition:     {"sphere_position", 0, variadic | effect | RayTracing | RayProperty},
	SphereRadius:       {"sphere_radius", 0, variadic | effect | RayTracing | RayProperty},
	IsSweptSphere:      {"is_swept_sphere", 0, variadic | effect | RayTracing | RayProperty},
	SweptPositions:     {"swept_positions", 0, variadic | effect | RayTracing | RayProperty},
	SweptRadii:         {"swept_radii", 0, variadic | effect | RayTracing | RayProperty},
	SweptParameter:     {"swept_parameter", 0, variadic | effect | RayTracing | RayProperty},
	IntersectionType:   {"intersection_type", 0, variadic | effect | RayTracing | RayProperty},
	IsBoxOpaque:        {"is_box_opaque", 0, variadic | effect | RayTracing | RayProperty},
	IsHit:              {"is_hit", 0, variadic | effect | RayTracing | RayProperty},
	IsMiss:             {"is_miss", 0, variadic | effect | RayTracing | RayProperty},
	IsEmpty:            {"is_empty", 0, variadic | effect | RayTracing | RayProperty},
	RecordIndex:        {"record_index", 0, variadic | effect | RayTracing | RayProperty},
	RecordAddress:      {"record_address", 0, variadic | effect | RayTracing | RayProperty},

	// Geometry, tessellation and mesh shaders.

	EmitVertex:     {"emit_vertex", 1, variadic | effect | Assembling},                 // stream, vertex; after lower-entry-points, the index of the stream
	EndPrimitive:   {"end_primitive", 1, effect | Assembling},                          // stream, or its index
	ControlPoint:   {"control_point", 2, Assembling},                                   // patch, index: lower-entry-points turns it into loads
	PatchConstants: {"patch_constants", 1, effect | Assembling},                        // the patch constant function of the enclosing hull shader
	SetMeshCounts:  {"set_mesh_counts", 2, effect | Assembling},                        // vertices, primitives
	DispatchMesh:   {"dispatch_mesh", 3, variadic | effect | Assembling | Terminating}, // x, y, z, [payload]
}
