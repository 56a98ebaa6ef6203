package shading

// This file has the syntax of Metal, and its code template for each operation and intrinsic.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

var metalLanguage = language{
	newDialect:             newMetalDialect,
	operations:             &metalOperations,
	intrinsics:             &metalIntrinsics,
	getBuiltInName:         getMetalBuiltInName,
	keywords:               cppKeywords + metalKeywords,
	libraryNames:           metalLibraryNames,
	typeStems:              cppTypeStems,
	structEnd:              "};",
	fieldEnd:               ";",
	caseSeparator:          ": case ",
	floatFromBits:          "as_type<float>",
	functionQualifier:      "static ",
	noInlineAttribute:      "__attribute__((noinline)) ",
	hasConditionalOperator: true,
	reservesTypeNames:      true,
}

const (
	metalKeywords = `array bfloat constant device fragment kernel metal object_data ray_data sampler thread threadgroup
		threadgroup_imageblock vertex visible HALF_MAX HALF_MIN HALF_EPSILON MAXHALF M_PI_F M_PI_H M_PI_2_F M_PI_4_F M_1_PI_F M_2_PI_F
		M_E_F M_LN2_F M_LN10_F M_LOG2E_F M_LOG10E_F M_SQRT2_F M_SQRT1_2_F M_2_SQRTPI_F`

	// metalLibraryNames are in the namespace metal, and would be ambiguous at file scope.
	metalLibraryNames = `access address absdiff addsat atomic atomic_int atomic_uint atomic_float atomic_bool bias border_color coherent
		compare_func component coord copysign cospi depth2d depth2d_array depth2d_ms depth2d_ms_array depthcube depthcube_array
		distance_squared divide exp10 extract_bits fabs fast fdim fenced fmax fmax3 fmedian3 fmin fmin3 frexp gradient2d gradient3d
		gradientcube hadd ilogb imageblock insert_bits interpolant interpolation isfinite isinf isnan isnormal isordered isunordered
		ldexp length_squared level lod_clamp mad24 madhi madsat mag_filter matrix max3 max_anisotropy median3 mesh min3 min_filter
		min_lod_clamp mip_filter modf mul24 mulhi nextafter numeric_limits os_log os_log_default packed_vec powr quad_vote raytracing
		reverse_bits rhadd rotate round sign signbit sincos sinpi subsat tanpi texture1d texture1d_array texture2d texture2d_array
		texture2d_ms texture2d_ms_array texture3d texture_buffer texturecube texturecube_array topology uniform vec`
)

var metalBuiltIns = [...]string{
	ir.SVDispatchThreadID:       "thread_position_in_grid",
	ir.SVGroupThreadID:          "thread_position_in_threadgroup",
	ir.SVGroupID:                "threadgroup_position_in_grid",
	ir.SVWorkgroupCount:         "threadgroups_per_grid",
	ir.SVGroupIndex:             "thread_index_in_threadgroup",
	ir.SVPosition:               "position",
	ir.SVVertexID:               "vertex_id",
	ir.SVInstanceID:             "instance_id",
	ir.SVVulkanVertexID:         "vertex_id",
	ir.SVVulkanInstanceID:       "instance_id",
	ir.SVStartVertexLocation:    "base_vertex",
	ir.SVStartInstanceLocation:  "base_instance",
	ir.SVViewID:                 "amplification_id",
	ir.SVPointSize:              "point_size",
	ir.SVPointCoord:             "point_coord",
	ir.SVClipDistance:           "clip_distance",
	ir.SVRenderTargetArrayIndex: "render_target_array_index",
	ir.SVViewportArrayIndex:     "viewport_array_index",
	ir.SVPrimitiveID:            "primitive_id",
	ir.SVIsFrontFace:            "front_facing",
	ir.SVSampleIndex:            "sample_id",
	ir.SVCoverage:               "sample_mask",
	ir.SVDepth:                  "depth(any)",
	ir.SVDepthGreaterEqual:      "depth(greater)",
	ir.SVDepthLessEqual:         "depth(less)",
	ir.SVStencilRef:             "stencil",
	ir.SVBarycentrics:           "barycentric_coord",
}

func getMetalBuiltInName(b ir.BuiltIn) string {
	if output, _ := b.Value.FindBuiltIn(ir.VertexStage, true); int(b.Value) >= len(metalBuiltIns) || b.Value == ir.SVClipDistance && b != output {
		return ""
	}
	return metalBuiltIns[b.Value]
}

var metalOperations = operationTable{
	ir.Abs:      {asCall, "abs"},
	ir.MinNum:   {asCall, "min"},
	ir.MaxNum:   {asCall, "max"},
	ir.Sqrt:     {asCall, "sqrt"},
	ir.Floor:    {asCall, "floor"},
	ir.Ceil:     {asCall, "ceil"},
	ir.Trunc:    {asCall, "trunc"},
	ir.Sin:      {asCall, "sin"},
	ir.Cos:      {asCall, "cos"},
	ir.Tan:      {asCall, "tan"},
	ir.Asin:     {asCall, "asin"},
	ir.Acos:     {asCall, "acos"},
	ir.Atan:     {asCall, "atan"},
	ir.Atan2:    {asCall, "atan2"},
	ir.Sinh:     {asCall, "sinh"},
	ir.Cosh:     {asCall, "cosh"},
	ir.Tanh:     {asCall, "tanh"},
	ir.Asinh:    {asCall, "asinh"},
	ir.Acosh:    {asCall, "acosh"},
	ir.Atanh:    {asCall, "atanh"},
	ir.Exp:      {asCall, "exp"},
	ir.Exp2:     {asCall, "exp2"},
	ir.Log:      {asCall, "log"},
	ir.Log2:     {asCall, "log2"},
	ir.Log10:    {asCall, "log10"},
	ir.Pow:      {asCall, "pow"},
	ir.Fma:      {asCall, "fma"},
	ir.Round:    {asCall, "rint"},
	ir.Rem:      {asCall, "fmod"},
	ir.PopCount: {asCall, "popcount"},
	ir.Clz:      {asCall, "clz"},
	ir.Ctz:      {asCall, "ctz"},
	ir.Select:   {asExpression, "select($3, $2, $1)"},
}

var metalIntrinsics = intrinsicTable{
	intrinsic.Dot:         {asCall, "dot"},
	intrinsic.Cross:       {asCall, "cross"},
	intrinsic.Length:      {asCall, "length"},
	intrinsic.Distance:    {asCall, "distance"},
	intrinsic.Normalize:   {asCall, "normalize"},
	intrinsic.Reflect:     {asCall, "reflect"},
	intrinsic.Refract:     {asCall, "refract"},
	intrinsic.Faceforward: {asCall, "faceforward"},
	intrinsic.Lerp:        {asCall, "mix"},
	intrinsic.Clamp:       {asCall, "clamp"},
	intrinsic.Saturate:    {asCall, "saturate"},
	intrinsic.Step:        {asCall, "step"},
	intrinsic.Smoothstep:  {asCall, "smoothstep"},
	intrinsic.Frac:        {asCall, "fract"},
	intrinsic.Rsqrt:       {asCall, "rsqrt"},
	intrinsic.Mul:         {asCompoundExpression, "#2 * #1"},
	intrinsic.Transpose:   {asCall, "transpose"},
	intrinsic.Determinant: {asCall, "determinant"},
	intrinsic.Any:         {asCall, "any"},
	intrinsic.All:         {asCall, "all"},
	intrinsic.PackHalf:    {asExpression, "as_type<uint>(half2($1))"},
	intrinsic.UnpackHalf:  {asExpression, "float2(as_type<half2>($1))"},

	intrinsic.AtomicLoad:            {asExpression, "atomic_load_explicit(&#1, memory_order_relaxed)"},
	intrinsic.AtomicStore:           {asExpression, "atomic_store_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicAdd:             {asExpression, "atomic_fetch_add_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicSub:             {asExpression, "atomic_fetch_sub_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicMin:             {asExpression, "atomic_fetch_min_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicMax:             {asExpression, "atomic_fetch_max_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicAnd:             {asExpression, "atomic_fetch_and_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicOr:              {asExpression, "atomic_fetch_or_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicXor:             {asExpression, "atomic_fetch_xor_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicExchange:        {asExpression, "atomic_exchange_explicit(&#1, $2, memory_order_relaxed)"},
	intrinsic.AtomicCompareExchange: {asLoop, "do { $R = $2; } while (!atomic_compare_exchange_weak_explicit(&#1, &$R, $3, memory_order_relaxed, memory_order_relaxed) && $R == #2);"},

	intrinsic.Count:       {form: computed},
	intrinsic.UniformLoad: {form: unsupported},
	intrinsic.NonUniform:  {asExpression, "#1"},

	intrinsic.SyncGroup:   {asExpression, "threadgroup_barrier(mem_flags::mem_threadgroup)"},
	intrinsic.SyncDevice:  {asExpression, "threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_texture)"},
	intrinsic.SyncAll:     {asExpression, "threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device | mem_flags::mem_texture)"},
	intrinsic.FenceGroup:  {asExpression, "atomic_thread_fence(mem_flags::mem_threadgroup, memory_order_seq_cst, thread_scope_threadgroup)"},
	intrinsic.FenceDevice: {asExpression, "atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_texture, memory_order_seq_cst, thread_scope_device)"},
	intrinsic.FenceAll:    {asExpression, "atomic_thread_fence(mem_flags::mem_threadgroup | mem_flags::mem_device | mem_flags::mem_texture, memory_order_seq_cst, thread_scope_device)"},
	intrinsic.SyncWave:    {asExpression, "simdgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device | mem_flags::mem_texture)"},

	intrinsic.Discard:             {asCall, "discard_fragment"},
	intrinsic.IsHelperLane:        {asCall, "simd_is_helper_thread"},
	intrinsic.BeginOrder:          {form: computed},
	intrinsic.EndOrder:            {form: computed},
	intrinsic.InterpolateCentroid: {form: unsupported},
	intrinsic.InterpolateSample:   {form: unsupported},
	intrinsic.InterpolateOffset:   {form: unsupported},
	intrinsic.Wide:                {form: unsupported},

	intrinsic.Ddx:          {asCall, "dfdx"},
	intrinsic.DdxCoarse:    {asCall, "dfdx"},
	intrinsic.DdxFine:      {asCall, "dfdx"},
	intrinsic.Ddy:          {asCall, "dfdy"},
	intrinsic.DdyCoarse:    {asCall, "dfdy"},
	intrinsic.DdyFine:      {asCall, "dfdy"},
	intrinsic.Fwidth:       {asCall, "fwidth"},
	intrinsic.FwidthCoarse: {asCall, "fwidth"},
	intrinsic.FwidthFine:   {asCall, "fwidth"},

	intrinsic.LaneIndex:         {asExpression, "thread_index_in_simdgroup"},
	intrinsic.LaneCount:         {asExpression, "threads_per_simdgroup"},
	intrinsic.WaveIndex:         {asExpression, "simdgroup_index_in_threadgroup"},
	intrinsic.WaveCount:         {asExpression, "simdgroups_per_threadgroup"},
	intrinsic.WaveIsFirst:       {asCall, "simd_is_first"},
	intrinsic.WaveBallot:        {asExpression, "uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot($1))), 0u, 0u)"},
	intrinsic.WaveAny:           {asCall, "simd_any"},
	intrinsic.WaveAll:           {asCall, "simd_all"},
	intrinsic.ReadLane:          {asExpression, "simd_shuffle($1, ushort($2))"},
	intrinsic.ReadFirst:         {asCall, "simd_broadcast_first"},
	intrinsic.QuadRead:          {asExpression, "quad_shuffle($1, ushort($2))"},
	intrinsic.QuadSwapX:         {asExpression, "quad_shuffle_xor($1, 1)"},
	intrinsic.QuadSwapY:         {asExpression, "quad_shuffle_xor($1, 2)"},
	intrinsic.QuadSwapDiagonal:  {asExpression, "quad_shuffle_xor($1, 3)"},
	intrinsic.WaveSum:           {asCall, "simd_sum"},
	intrinsic.WaveProduct:       {asCall, "simd_product"},
	intrinsic.WaveMin:           {asCall, "simd_min"},
	intrinsic.WaveMax:           {asCall, "simd_max"},
	intrinsic.WaveAnd:           {asCall, "simd_and"},
	intrinsic.WaveOr:            {asCall, "simd_or"},
	intrinsic.WaveXor:           {asCall, "simd_xor"},
	intrinsic.WavePrefixSum:     {asCall, "simd_prefix_exclusive_sum"},
	intrinsic.WavePrefixProduct: {asCall, "simd_prefix_exclusive_product"},

	intrinsic.Print:                  {form: computed},
	intrinsic.PointerAt:              {form: computed},
	intrinsic.Sample:                 {form: computed},
	intrinsic.SampleBias:             {form: computed},
	intrinsic.SampleLevel:            {form: computed},
	intrinsic.SampleGrad:             {form: computed},
	intrinsic.SampleCompare:          {form: computed},
	intrinsic.SampleCompareLevel:     {form: computed},
	intrinsic.Gather:                 {form: computed},
	intrinsic.GatherCompare:          {form: computed},
	intrinsic.LevelOfDetail:          {form: computed},
	intrinsic.LevelOfDetailUnclamped: {form: computed},
	intrinsic.TexelLoad:              {form: computed},
	intrinsic.TexelStore:             {form: computed},
	intrinsic.TexelAddress:           {form: computed},
	intrinsic.TextureSize:            {form: computed},
	intrinsic.TextureLevels:          {form: computed},
	intrinsic.TextureSamples:         {form: computed},
	intrinsic.SubpassLoad:            {form: computed},
}
