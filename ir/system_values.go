package ir

// This file lists the shader inputs and outputs that the pipeline itself produces or consumes.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A SystemValue is what a semantic such as SV_Position stands for.
type SystemValue uint8

// The system values.
const (
	NoSystemValue SystemValue = iota
	SVDispatchThreadID
	SVGroupThreadID
	SVGroupID
	SVGroupIndex
	SVPosition
	SVVertexID
	SVInstanceID
	SVVulkanVertexID
	SVVulkanInstanceID
	SVStartVertexLocation
	SVStartInstanceLocation
	SVDrawIndex
	SVDeviceIndex
	SVViewID
	SVPointSize
	SVPointCoord
	SVClipDistance
	SVCullDistance
	SVRenderTargetArrayIndex
	SVViewportArrayIndex
	SVPrimitiveID
	SVIsFrontFace
	SVSampleIndex
	SVVulkanSamplePosition
	SVCoverage
	SVDepth
	SVDepthGreaterEqual
	SVDepthLessEqual
	SVStencilRef
	SVInnerCoverage
	SVBarycentrics
	SVShadingRate
	SVDomainLocation
	SVOutputControlPointID
	SVTessFactor
	SVInsideTessFactor
	SVGSInstanceID
	SVCullPrimitive
	SVFragSize
	SVFragInvocationCount
	SVWaveLaneIndex
	SVWaveLaneCount
	SVWaveIndex
	SVWorkgroupCount
	SVTarget // a color output, which has a location and no BuiltIn
)

var systemValueNames = [...]string{
	SVDispatchThreadID:       "SV_DispatchThreadID",
	SVGroupThreadID:          "SV_GroupThreadID",
	SVGroupID:                "SV_GroupID",
	SVGroupIndex:             "SV_GroupIndex",
	SVPosition:               "SV_Position",
	SVVertexID:               "SV_VertexID",
	SVInstanceID:             "SV_InstanceID",
	SVVulkanVertexID:         "SV_VulkanVertexID",
	SVVulkanInstanceID:       "SV_VulkanInstanceID",
	SVStartVertexLocation:    "SV_StartVertexLocation",
	SVStartInstanceLocation:  "SV_StartInstanceLocation",
	SVDrawIndex:              "SV_DrawIndex",
	SVDeviceIndex:            "SV_DeviceIndex",
	SVViewID:                 "SV_ViewID",
	SVPointSize:              "SV_PointSize",
	SVPointCoord:             "SV_PointCoord",
	SVClipDistance:           "SV_ClipDistance",
	SVCullDistance:           "SV_CullDistance",
	SVRenderTargetArrayIndex: "SV_RenderTargetArrayIndex",
	SVViewportArrayIndex:     "SV_ViewportArrayIndex",
	SVPrimitiveID:            "SV_PrimitiveID",
	SVIsFrontFace:            "SV_IsFrontFace",
	SVSampleIndex:            "SV_SampleIndex",
	SVVulkanSamplePosition:   "SV_VulkanSamplePosition",
	SVCoverage:               "SV_Coverage",
	SVDepth:                  "SV_Depth",
	SVDepthGreaterEqual:      "SV_DepthGreaterEqual",
	SVDepthLessEqual:         "SV_DepthLessEqual",
	SVStencilRef:             "SV_StencilRef",
	SVInnerCoverage:          "SV_InnerCoverage",
	SVBarycentrics:           "SV_Barycentrics",
	SVShadingRate:            "SV_ShadingRate",
	SVDomainLocation:         "SV_DomainLocation",
	SVOutputControlPointID:   "SV_OutputControlPointID",
	SVTessFactor:             "SV_TessFactor",
	SVInsideTessFactor:       "SV_InsideTessFactor",
	SVGSInstanceID:           "SV_GSInstanceID",
	SVCullPrimitive:          "SV_CullPrimitive",
	SVFragSize:               "SV_FragSize",
	SVFragInvocationCount:    "SV_FragInvocationCount",
	SVWaveLaneIndex:          "SV_WaveLaneIndex",
	SVWaveLaneCount:          "SV_WaveLaneCount",
	SVWaveIndex:              "SV_WaveIndex",
	SVWorkgroupCount:         "SV_WorkgroupCount",
	SVTarget:                 "SV_Target",
}

// String returns the semantic as Slang's manual capitalizes it.
func (v SystemValue) String() string { return systemValueNames[v] }

// Semantic returns the semantic in upper case, as a Semantic decoration stores it.
func (v SystemValue) Semantic() string { return strings.ToUpper(v.String()) }

// ParseSystemValue returns the system value with a case-insensitive name, or NoSystemValue.
func ParseSystemValue(name string) SystemValue {
	for value, candidate := range systemValueNames {
		if strings.EqualFold(candidate, name) {
			return SystemValue(value)
		}
	}
	return NoSystemValue
}

// SystemValueOf returns the system value of a semantic that may end with an index, or NoSystemValue.
func SystemValueOf(semantic string) SystemValue {
	name, _ := SplitSemantic(semantic)
	return ParseSystemValue(name)
}

// SplitSemantic separates a semantic such as TEXCOORD1 into its name and its index.
func SplitSemantic(semantic string) (name string, index int) {
	name = strings.TrimRight(semantic, "0123456789")
	index, _ = strconv.Atoi(semantic[len(name):])
	return name, index
}

// A BuiltIn is the targets' variable for a system value in some stages.
type BuiltIn struct {
	Value             SystemValue
	inputOf, outputOf StageSet
	scalar            Op
	// length is the number of components of a vector, or 0.
	length uint8
	// IsArray means that the variable has as many elements as the shader declares.
	IsArray bool
	// IsPerVertex means that a stage which has several vertices has an array of the variable.
	IsPerVertex bool
	// Intrinsic, if set, computes the value, and there is no variable.
	Intrinsic intrinsic.Kind
	// Base is the system value to subtract from this one in SPIR-V and GLSL, which count from there.
	Base SystemValue

	// SPIRV is the number of SPIR-V's BuiltIn enumerant.
	SPIRV int
	// GLSL, WGSL and HLSL are the variable's names. A name is empty if the target does not support it.
	GLSL, WGSL, HLSL string
	// Extension is the GLSL extension that the variable requires.
	Extension string
}

const (
	inGeometry = 1 << GeometryStage
	inHull     = 1 << HullStage
	inDomain   = 1 << DomainStage
	inMesh     = 1 << MeshStage
	inVertex   = 1 << VertexStage
	inFragment = 1 << FragmentStage

	readsVertices  = inHull | inDomain | inGeometry
	writesVertices = readsVertices | inVertex | inMesh
)

var builtIns = [...]BuiltIn{
	{Value: SVDispatchThreadID, inputOf: GroupStages, scalar: U32, length: 3,
		SPIRV: 28, GLSL: "gl_GlobalInvocationID", WGSL: "global_invocation_id", HLSL: "SV_DispatchThreadID"},
	{Value: SVGroupThreadID, inputOf: GroupStages, scalar: U32, length: 3,
		SPIRV: 27, GLSL: "gl_LocalInvocationID", WGSL: "local_invocation_id", HLSL: "SV_GroupThreadID"},
	{Value: SVGroupID, inputOf: GroupStages, scalar: U32, length: 3,
		SPIRV: 26, GLSL: "gl_WorkGroupID", WGSL: "workgroup_id", HLSL: "SV_GroupID"},
	{Value: SVWorkgroupCount, inputOf: GroupStages, scalar: U32, length: 3,
		SPIRV: 24, GLSL: "gl_NumWorkGroups", WGSL: "num_workgroups"},
	{Value: SVGroupIndex, inputOf: GroupStages, scalar: U32,
		SPIRV: 29, GLSL: "gl_LocalInvocationIndex", WGSL: "local_invocation_index", HLSL: "SV_GroupIndex"},
	{Value: SVPosition, inputOf: readsVertices, outputOf: writesVertices, scalar: F32, length: 4, IsPerVertex: true,
		SPIRV: 0, GLSL: "gl_Position", WGSL: "position", HLSL: "SV_Position"},
	{Value: SVPosition, inputOf: inFragment, scalar: F32, length: 4,
		SPIRV: 15, GLSL: "gl_FragCoord", WGSL: "position", HLSL: "SV_Position"},
	{Value: SVVertexID, inputOf: inVertex, scalar: U32, Base: SVStartVertexLocation,
		SPIRV: 42, GLSL: "gl_VertexIndex", WGSL: "vertex_index", HLSL: "SV_VertexID"},
	{Value: SVInstanceID, inputOf: inVertex, scalar: U32, Base: SVStartInstanceLocation,
		SPIRV: 43, GLSL: "gl_InstanceIndex", WGSL: "instance_index", HLSL: "SV_InstanceID"},
	{Value: SVVulkanVertexID, inputOf: inVertex, scalar: U32,
		SPIRV: 42, GLSL: "gl_VertexIndex", WGSL: "vertex_index", HLSL: "SV_VertexID"},
	{Value: SVVulkanInstanceID, inputOf: inVertex, scalar: U32,
		SPIRV: 43, GLSL: "gl_InstanceIndex", WGSL: "instance_index", HLSL: "SV_InstanceID"},
	{Value: SVStartVertexLocation, inputOf: inVertex, scalar: U32,
		SPIRV: 4424, GLSL: "gl_BaseVertex", HLSL: "SV_StartVertexLocation"},
	{Value: SVStartInstanceLocation, inputOf: inVertex, scalar: U32,
		SPIRV: 4425, GLSL: "gl_BaseInstance", HLSL: "SV_StartInstanceLocation"},
	{Value: SVDrawIndex, inputOf: inVertex | inMesh | 1<<AmplificationStage, scalar: U32,
		SPIRV: 4426, GLSL: "gl_DrawID"},
	{Value: SVDeviceIndex, inputOf: SupportedStages, scalar: U32,
		SPIRV: 4438, GLSL: "gl_DeviceIndex", Extension: "GL_EXT_device_group"},
	{Value: SVViewID, inputOf: writesVertices | inFragment, scalar: U32,
		SPIRV: 4440, GLSL: "gl_ViewIndex", HLSL: "SV_ViewID", Extension: "GL_EXT_multiview"},
	{Value: SVPointSize, inputOf: readsVertices, outputOf: writesVertices, scalar: F32, IsPerVertex: true,
		SPIRV: 1, GLSL: "gl_PointSize", HLSL: "PSIZE"},
	{Value: SVPointCoord, inputOf: inFragment, scalar: F32, length: 2,
		SPIRV: 16, GLSL: "gl_PointCoord"},
	{Value: SVClipDistance, inputOf: readsVertices, outputOf: writesVertices, scalar: F32, IsArray: true, IsPerVertex: true,
		SPIRV: 3, GLSL: "gl_ClipDistance", WGSL: "clip_distances", HLSL: "SV_ClipDistance"},
	{Value: SVClipDistance, inputOf: inFragment, scalar: F32, IsArray: true,
		SPIRV: 3, GLSL: "gl_ClipDistance", HLSL: "SV_ClipDistance"},
	{Value: SVCullDistance, inputOf: readsVertices | inFragment, outputOf: writesVertices, scalar: F32, IsArray: true, IsPerVertex: true,
		SPIRV: 4, GLSL: "gl_CullDistance", HLSL: "SV_CullDistance"},
	{Value: SVRenderTargetArrayIndex, inputOf: inFragment, outputOf: inVertex | inDomain | inGeometry | inMesh, scalar: U32,
		SPIRV: 9, GLSL: "gl_Layer", HLSL: "SV_RenderTargetArrayIndex", Extension: "GL_ARB_shader_viewport_layer_array"},
	{Value: SVViewportArrayIndex, inputOf: inFragment, outputOf: inVertex | inDomain | inGeometry | inMesh, scalar: U32,
		SPIRV: 10, GLSL: "gl_ViewportIndex", HLSL: "SV_ViewportArrayIndex", Extension: "GL_ARB_shader_viewport_layer_array"},
	{Value: SVPrimitiveID, inputOf: inGeometry, scalar: U32,
		SPIRV: 7, GLSL: "gl_PrimitiveIDIn", HLSL: "SV_PrimitiveID"},
	{Value: SVPrimitiveID, inputOf: inFragment | inHull | inDomain, outputOf: inGeometry | inMesh, scalar: U32,
		SPIRV: 7, GLSL: "gl_PrimitiveID", WGSL: "primitive_index", HLSL: "SV_PrimitiveID"},
	{Value: SVIsFrontFace, inputOf: inFragment, scalar: Bool,
		SPIRV: 17, GLSL: "gl_FrontFacing", WGSL: "front_facing", HLSL: "SV_IsFrontFace"},
	{Value: SVSampleIndex, inputOf: inFragment, scalar: U32,
		SPIRV: 18, GLSL: "gl_SampleID", WGSL: "sample_index", HLSL: "SV_SampleIndex"},
	{Value: SVVulkanSamplePosition, inputOf: inFragment, scalar: F32, length: 2,
		SPIRV: 19, GLSL: "gl_SamplePosition"},
	{Value: SVCoverage, inputOf: inFragment, scalar: U32, IsArray: true,
		SPIRV: 20, GLSL: "gl_SampleMaskIn", WGSL: "sample_mask", HLSL: "SV_Coverage"},
	{Value: SVCoverage, outputOf: inFragment, scalar: U32, IsArray: true,
		SPIRV: 20, GLSL: "gl_SampleMask", WGSL: "sample_mask", HLSL: "SV_Coverage"},
	{Value: SVDepth, outputOf: inFragment, scalar: F32,
		SPIRV: 22, GLSL: "gl_FragDepth", WGSL: "frag_depth", HLSL: "SV_Depth"},
	{Value: SVDepthGreaterEqual, outputOf: inFragment, scalar: F32,
		SPIRV: 22, GLSL: "gl_FragDepth", WGSL: "frag_depth", HLSL: "SV_DepthGreaterEqual"},
	{Value: SVDepthLessEqual, outputOf: inFragment, scalar: F32,
		SPIRV: 22, GLSL: "gl_FragDepth", WGSL: "frag_depth", HLSL: "SV_DepthLessEqual"},
	{Value: SVStencilRef, outputOf: inFragment, scalar: U32,
		SPIRV: 5014, GLSL: "gl_FragStencilRefARB", HLSL: "SV_StencilRef", Extension: "GL_ARB_shader_stencil_export"},
	{Value: SVInnerCoverage, inputOf: inFragment, scalar: Bool,
		SPIRV: 5264, GLSL: "gl_FragFullyCoveredNV", HLSL: "SV_InnerCoverage", Extension: "GL_NV_conservative_raster_underestimation"},
	{Value: SVBarycentrics, inputOf: inFragment, scalar: F32, length: 3,
		SPIRV: 5286, GLSL: "gl_BaryCoordEXT", HLSL: "SV_Barycentrics", Extension: "GL_EXT_fragment_shader_barycentric"},
	{Value: SVShadingRate, inputOf: inFragment, scalar: U32,
		SPIRV: 4444, GLSL: "gl_ShadingRateEXT", HLSL: "SV_ShadingRate", Extension: "GL_EXT_fragment_shading_rate"},
	{Value: SVShadingRate, outputOf: inVertex | inGeometry | inMesh, scalar: U32,
		SPIRV: 4432, GLSL: "gl_PrimitiveShadingRateEXT", HLSL: "SV_ShadingRate", Extension: "GL_EXT_fragment_shading_rate"},
	{Value: SVFragSize, inputOf: inFragment, scalar: I32, length: 2,
		SPIRV: 5292, GLSL: "gl_FragSizeEXT", Extension: "GL_EXT_fragment_invocation_density"},
	{Value: SVFragInvocationCount, inputOf: inFragment, scalar: I32,
		SPIRV: 5293, GLSL: "gl_FragInvocationCountEXT", Extension: "GL_EXT_fragment_invocation_density"},
	{Value: SVGSInstanceID, inputOf: inGeometry, scalar: U32,
		SPIRV: 8, GLSL: "gl_InvocationID", HLSL: "SV_GSInstanceID"},
	{Value: SVOutputControlPointID, inputOf: inHull, scalar: U32,
		SPIRV: 8, GLSL: "gl_InvocationID", HLSL: "SV_OutputControlPointID"},
	{Value: SVTessFactor, inputOf: inDomain, outputOf: inHull, scalar: F32, IsArray: true,
		SPIRV: 11, GLSL: "gl_TessLevelOuter", HLSL: "SV_TessFactor"},
	{Value: SVInsideTessFactor, inputOf: inDomain, outputOf: inHull, scalar: F32, IsArray: true,
		SPIRV: 12, GLSL: "gl_TessLevelInner", HLSL: "SV_InsideTessFactor"},
	{Value: SVDomainLocation, inputOf: inDomain, scalar: F32, length: 3,
		SPIRV: 13, GLSL: "gl_TessCoord", HLSL: "SV_DomainLocation"},
	{Value: SVCullPrimitive, outputOf: inMesh, scalar: Bool,
		SPIRV: 5299, GLSL: "gl_CullPrimitiveEXT", HLSL: "SV_CullPrimitive"},
	{Value: SVWaveLaneIndex, inputOf: SupportedStages, scalar: U32, Intrinsic: intrinsic.LaneIndex},
	{Value: SVWaveLaneCount, inputOf: SupportedStages, scalar: U32, Intrinsic: intrinsic.LaneCount},
	{Value: SVWaveIndex, inputOf: GroupStages, scalar: U32, Intrinsic: intrinsic.WaveIndex},
}

// FindBuiltIn returns the variable for v among the inputs or the outputs of a stage.
func (v SystemValue) FindBuiltIn(stage Stage, isOutput bool) (BuiltIn, bool) {
	for n := range builtIns {
		b := &builtIns[n]
		if b.Value == v && (isOutput && b.outputOf.Contains(stage) || !isOutput && b.inputOf.Contains(stage)) {
			return *b, true
		}
	}
	return BuiltIn{}, false
}

// BuiltInSemantics returns the semantic of each system value that has a variable.
func BuiltInSemantics() (semantics []string) {
	for _, b := range builtIns {
		if b.Intrinsic == intrinsic.None {
			semantics = append(semantics, b.Value.String())
		}
	}
	return slices.Compact(semantics)
}

// Type returns the type of the variable, or that of an element if IsArray is set.
func (b BuiltIn) Type(m *Module) *Inst {
	if b.length > 0 {
		return m.Compound(Vector, m.Type(b.scalar), m.Int32(int(b.length)))
	}
	return m.Type(b.scalar)
}
