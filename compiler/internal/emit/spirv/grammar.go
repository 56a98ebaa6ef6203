package spirv

// This file has the numbers that SPIR-V's specification gives to the names that the emitter uses.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/internal/lazy"
)

// grammar lists, for each kind of word, NAME=NUMBER and after a plus what using it needs: a
// capability or an extension.
const grammar = `
Op: Name=5 MemberName=6 String=7 Extension=10 ExtInstImport=11 ExtInst=12 MemoryModel=14 EntryPoint=15 ExecutionMode=16 Capability=17
	TypeVoid=19 TypeBool=20 TypeInt=21 TypeFloat=22 TypeVector=23 TypeMatrix=24 TypeImage=25 TypeSampler=26 TypeSampledImage=27 TypeArray=28
	TypeRuntimeArray=29 TypeStruct=30 TypePointer=32 TypeFunction=33 ConstantTrue=41 ConstantFalse=42 Constant=43 ConstantComposite=44 ConstantNull=46
	SpecConstantTrue=48 SpecConstantFalse=49 SpecConstant=50 Function=54 FunctionParameter=55 FunctionEnd=56 FunctionCall=57 Variable=59
	ImageTexelPointer=60 Load=61 Store=62 AccessChain=65 ArrayLength=68 Decorate=71 MemberDecorate=72 VectorExtractDynamic=77 VectorShuffle=79
	CompositeConstruct=80 CompositeExtract=81 CopyObject=83 Transpose=84 SampledImage=86 ImageSampleImplicitLod=87 ImageSampleExplicitLod=88
	ImageSampleDrefImplicitLod=89 ImageSampleDrefExplicitLod=90 ImageFetch=95 ImageGather=96 ImageDrefGather=97 ImageRead=98 ImageWrite=99 Image=100
	ImageQuerySizeLod=103+ImageQuery ImageQuerySize=104+ImageQuery ImageQueryLod=105+ImageQuery ImageQueryLevels=106+ImageQuery
	ImageQuerySamples=107+ImageQuery ConvertFToU=109 ConvertFToS=110 ConvertSToF=111 ConvertUToF=112 UConvert=113 SConvert=114 FConvert=115
	ConvertUToPtr=120 Bitcast=124 SNegate=126 FNegate=127 IAdd=128 FAdd=129 ISub=130 FSub=131 IMul=132 FMul=133 UDiv=134 SDiv=135 FDiv=136 UMod=137
	SRem=138 FRem=140 VectorTimesMatrix=144 MatrixTimesVector=145 MatrixTimesMatrix=146 Dot=148 Any=154 All=155 LogicalEqual=164 LogicalNotEqual=165
	LogicalOr=166 LogicalAnd=167 LogicalNot=168 Select=169 IEqual=170 INotEqual=171 UGreaterThan=172 SGreaterThan=173 UGreaterThanEqual=174
	SGreaterThanEqual=175 ULessThan=176 SLessThan=177 ULessThanEqual=178 SLessThanEqual=179 FOrdEqual=180 FUnordNotEqual=183 FOrdLessThan=184
	FOrdGreaterThan=186 FOrdLessThanEqual=188 FOrdGreaterThanEqual=190 ShiftRightLogical=194 ShiftRightArithmetic=195 ShiftLeftLogical=196 BitwiseOr=197
	BitwiseXor=198 BitwiseAnd=199 Not=200 BitCount=205 DPdx=207 DPdy=208 Fwidth=209 DPdxFine=210+DerivativeControl DPdyFine=211+DerivativeControl
	FwidthFine=212+DerivativeControl DPdxCoarse=213+DerivativeControl DPdyCoarse=214+DerivativeControl FwidthCoarse=215+DerivativeControl
	ControlBarrier=224 MemoryBarrier=225 AtomicLoad=227 AtomicStore=228 AtomicExchange=229 AtomicCompareExchange=230 AtomicIAdd=234 AtomicISub=235
	AtomicSMin=236 AtomicUMin=237 AtomicSMax=238 AtomicUMax=239 AtomicAnd=240 AtomicOr=241 AtomicXor=242 LoopMerge=246 SelectionMerge=247 Label=248
	Branch=249 BranchConditional=250 Switch=251 Kill=252 Return=253 ReturnValue=254 Unreachable=255 GroupNonUniformElect=333+GroupNonUniform
	GroupNonUniformAll=334+GroupNonUniformVote GroupNonUniformAny=335+GroupNonUniformVote GroupNonUniformBroadcastFirst=338+GroupNonUniformBallot
	GroupNonUniformBallot=339+GroupNonUniformBallot GroupNonUniformShuffle=345+GroupNonUniformShuffle GroupNonUniformIAdd=349+GroupNonUniformArithmetic
	GroupNonUniformFAdd=350+GroupNonUniformArithmetic GroupNonUniformIMul=351+GroupNonUniformArithmetic GroupNonUniformFMul=352+GroupNonUniformArithmetic
	GroupNonUniformSMin=353+GroupNonUniformArithmetic GroupNonUniformUMin=354+GroupNonUniformArithmetic GroupNonUniformFMin=355+GroupNonUniformArithmetic
	GroupNonUniformSMax=356+GroupNonUniformArithmetic GroupNonUniformUMax=357+GroupNonUniformArithmetic GroupNonUniformFMax=358+GroupNonUniformArithmetic
	GroupNonUniformBitwiseAnd=359+GroupNonUniformArithmetic GroupNonUniformBitwiseOr=360+GroupNonUniformArithmetic
	GroupNonUniformBitwiseXor=361+GroupNonUniformArithmetic GroupNonUniformQuadSwap=366+GroupNonUniformQuad AtomicFMinEXT=5614 AtomicFMaxEXT=5615
	AtomicFAddEXT=6035 BeginInvocationInterlockEXT=5364 EndInvocationInterlockEXT=5365
GLSL: RoundEven=2 Trunc=3 FAbs=4 SAbs=5 Floor=8 Ceil=9 Fract=10 Sin=13 Cos=14 Tan=15 Asin=16 Acos=17 Atan=18 Sinh=19 Cosh=20 Tanh=21 Asinh=22 Acosh=23
	Atanh=24 Atan2=25 Pow=26 Exp=27 Log=28 Exp2=29 Log2=30 Sqrt=31 InverseSqrt=32 Determinant=33 FMin=37 UMin=38 SMin=39 FMax=40 UMax=41 SMax=42 FClamp=43
	UClamp=44 SClamp=45 FMix=46 Step=48 SmoothStep=49 Fma=50 PackHalf2x16=58 UnpackHalf2x16=62 Length=66 Distance=67 Cross=68 Normalize=69 FaceForward=70
	Reflect=71 Refract=72 FindILsb=73 FindUMsb=75 InterpolateAtCentroid=76+InterpolationFunction InterpolateAtSample=77+InterpolationFunction
	InterpolateAtOffset=78+InterpolationFunction
Model: Vertex=0 Fragment=4 GLCompute=5
Addressing: Logical=0 PhysicalStorageBuffer64=5348+PhysicalStorageBufferAddresses
Memory: GLSL450=1
Mode: OriginUpperLeft=7 EarlyFragmentTests=9 DepthReplacing=12 DepthGreater=14 DepthLess=15 LocalSize=17 LocalSizeId=38 DenormPreserve=4459+DenormPreserve DenormFlushToZero=4460+DenormFlushToZero StencilRefReplacingEXT=5027+StencilExportEXT
	DerivativeGroupQuadsNV=5289+ComputeDerivativeGroupQuadsNV DerivativeGroupLinearNV=5290+ComputeDerivativeGroupLinearNV
	PixelInterlockOrderedEXT=5366+FragmentShaderPixelInterlockEXT MaximallyReconvergesKHR=6023+SPV_KHR_maximal_reconvergence
	QuadDerivativesKHR=5088+QuadControlKHR RequireFullQuadsKHR=5089+QuadControlKHR
Storage: UniformConstant=0 Input=1 Uniform=2 Output=3 Workgroup=4 Private=6 Function=7 PushConstant=9 Image=11 StorageBuffer=12
	PhysicalStorageBuffer=5349+PhysicalStorageBufferAddresses
Dim: 1D=0 2D=1 3D=2 Cube=3 Buffer=5 SubpassData=6+InputAttachment
Format: Unknown=0 Rgba32f=1 Rgba16f=2 R32f=3 Rgba8=4 Rgba8Snorm=5 Rg32f=6+StorageImageExtendedFormats Rg16f=7+StorageImageExtendedFormats
	R11fG11fB10f=8+StorageImageExtendedFormats R16f=9+StorageImageExtendedFormats Rgba16=10+StorageImageExtendedFormats
	Rgb10A2=11+StorageImageExtendedFormats Rg16=12+StorageImageExtendedFormats Rg8=13+StorageImageExtendedFormats R16=14+StorageImageExtendedFormats
	R8=15+StorageImageExtendedFormats Rgba16Snorm=16+StorageImageExtendedFormats Rg16Snorm=17+StorageImageExtendedFormats
	Rg8Snorm=18+StorageImageExtendedFormats R16Snorm=19+StorageImageExtendedFormats R8Snorm=20+StorageImageExtendedFormats Rgba32i=21 Rgba16i=22 Rgba8i=23
	R32i=24 Rg32i=25+StorageImageExtendedFormats Rg16i=26+StorageImageExtendedFormats Rg8i=27+StorageImageExtendedFormats
	R16i=28+StorageImageExtendedFormats R8i=29+StorageImageExtendedFormats Rgba32ui=30 Rgba16ui=31 Rgba8ui=32 R32ui=33
	Rgb10a2ui=34+StorageImageExtendedFormats Rg32ui=35+StorageImageExtendedFormats Rg16ui=36+StorageImageExtendedFormats
	Rg8ui=37+StorageImageExtendedFormats R16ui=38+StorageImageExtendedFormats R8ui=39+StorageImageExtendedFormats R64ui=40 R64i=41
Operands: Bias=1 Lod=2 Grad=4 ConstOffset=8 Offset=16+ImageGatherExtended Sample=64
Decoration: SpecId=1 Block=2 ColMajor=5 ArrayStride=6 MatrixStride=7 BuiltIn=11 NoPerspective=13 Flat=14 Centroid=16 Sample=17+SampleRateShading
	Coherent=23 NonWritable=24 NonReadable=25 Location=30 Index=32 Binding=33 DescriptorSet=34 Offset=35 InputAttachmentIndex=43+InputAttachment
	Aliased=20 Volatile=21 NoContraction=42 PerVertexKHR=5285+FragmentBarycentricKHR NonUniform=5300+ShaderNonUniform
BuiltIn: Position=0 PointSize=1 ClipDistance=3+ClipDistance CullDistance=4+CullDistance PrimitiveId=7 Layer=9 ViewportIndex=10+MultiViewport
	FragCoord=15 PointCoord=16 FrontFacing=17 SampleId=18+SampleRateShading SamplePosition=19+SampleRateShading SampleMask=20 FragDepth=22
	HelperInvocation=23 NumWorkgroups=24 WorkgroupId=26 LocalInvocationId=27 GlobalInvocationId=28 LocalInvocationIndex=29 SubgroupSize=36+GroupNonUniform
	NumSubgroups=38+GroupNonUniform SubgroupId=40+GroupNonUniform SubgroupLocalInvocationId=41+GroupNonUniform VertexIndex=42 InstanceIndex=43
	BaseVertex=4424+DrawParameters BaseInstance=4425+DrawParameters DrawIndex=4426+DrawParameters PrimitiveShadingRateKHR=4432+FragmentShadingRateKHR
	DeviceIndex=4438+DeviceGroup ViewIndex=4440+MultiView ShadingRateKHR=4444+FragmentShadingRateKHR FragStencilRefEXT=5014+StencilExportEXT
	FullyCoveredEXT=5264+FragmentFullyCoveredEXT BaryCoordKHR=5286+FragmentBarycentricKHR BaryCoordNoPerspKHR=5287+FragmentBarycentricKHR
Control: None=0 Inline=1 DontInline=2
Selection: None=0 Flatten=1 DontFlatten=2
Loop: None=0 Unroll=1 DontUnroll=2
Access: Aligned=2
Group: Reduce=0 ExclusiveScan=2
Capability: Shader=1 DenormPreserve=4464+SPV_KHR_float_controls DenormFlushToZero=4465+SPV_KHR_float_controls
	Geometry=2 Float16=9 Float64=10 Int64=11 Int64Atomics=12 Int16=22 ImageGatherExtended=25 ClipDistance=32 CullDistance=33
	StorageImageMultisample=27 ImageMSArray=48 InterpolationFunction=52 FragmentShaderPixelInterlockEXT=5378+SPV_EXT_fragment_shader_interlock
	SampleRateShading=35 Int8=39 InputAttachment=40 Sampled1D=43 Image1D=44 SampledCubeArray=45 SampledBuffer=46 ImageBuffer=47
	StorageImageExtendedFormats=49 ImageQuery=50 DerivativeControl=51 StorageImageReadWithoutFormat=55 StorageImageWriteWithoutFormat=56 MultiViewport=57
	GroupNonUniform=61 GroupNonUniformVote=62 GroupNonUniformArithmetic=63 GroupNonUniformBallot=64 GroupNonUniformShuffle=65 GroupNonUniformQuad=68
	FragmentShadingRateKHR=4422+SPV_KHR_fragment_shading_rate DrawParameters=4427 StorageBuffer16BitAccess=4433 UniformAndStorageBuffer16BitAccess=4434
	StoragePushConstant16=4435 StorageInputOutput16=4436 DeviceGroup=4437 MultiView=4439 StorageBuffer8BitAccess=4448+SPV_KHR_8bit_storage
	UniformAndStorageBuffer8BitAccess=4449+SPV_KHR_8bit_storage StoragePushConstant8=4450+SPV_KHR_8bit_storage
	StencilExportEXT=5013+SPV_EXT_shader_stencil_export ShaderViewportIndexLayerEXT=5254+SPV_EXT_shader_viewport_index_layer
	FragmentFullyCoveredEXT=5265+SPV_EXT_fragment_fully_covered FragmentBarycentricKHR=5284+SPV_KHR_fragment_shader_barycentric
	ComputeDerivativeGroupQuadsNV=5288+SPV_NV_compute_shader_derivatives ShaderNonUniform=5301+SPV_EXT_descriptor_indexing
	RuntimeDescriptorArray=5302+SPV_EXT_descriptor_indexing UniformBufferArrayNonUniformIndexing=5306 SampledImageArrayNonUniformIndexing=5307
	StorageBufferArrayNonUniformIndexing=5308 StorageImageArrayNonUniformIndexing=5309 InputAttachmentArrayNonUniformIndexing=5310
	UniformTexelBufferArrayNonUniformIndexing=5311 StorageTexelBufferArrayNonUniformIndexing=5312
	PhysicalStorageBufferAddresses=5347+SPV_KHR_physical_storage_buffer ComputeDerivativeGroupLinearNV=5350+SPV_NV_compute_shader_derivatives
	QuadControlKHR=5087+SPV_KHR_quad_control AtomicFloat32MinMaxEXT=5612+SPV_EXT_shader_atomic_float_min_max AtomicFloat64MinMaxEXT=5613+SPV_EXT_shader_atomic_float_min_max
	AtomicFloat16MinMaxEXT=5616+SPV_EXT_shader_atomic_float_min_max AtomicFloat32AddEXT=6033+SPV_EXT_shader_atomic_float_add
	AtomicFloat64AddEXT=6034+SPV_EXT_shader_atomic_float_add AtomicFloat16AddEXT=6095+SPV_EXT_shader_atomic_float16_add`

// A term is one opcode or enumerant.
type term struct {
	number uint32
	needs  string
}

var cachedTerms lazy.Value[map[string]term]

// terms has each by KIND.NAME, and never changes once it is built.
func terms() map[string]term { return cachedTerms.Get(buildTerms) }

func buildTerms() map[string]term {
	all, kind := map[string]term{}, ""
	for word := range strings.FieldsSeq(grammar + stageGrammar) {
		name, rest, isTerm := strings.Cut(word, "=")
		digits, needs, _ := strings.Cut(rest, "+")
		if number, _ := strconv.Atoi(digits); isTerm {
			all[kind+"."+name] = term{uint32(number), needs}
		} else {
			kind = strings.TrimSuffix(word, ":")
		}
	}
	return all
}

// termsOf looks up KIND.NAME, or KIND.NAME|NAME for a mask.
func termsOf(word string) (list []term) {
	kind, names, _ := strings.Cut(word, ".")
	for name := range strings.SplitSeq(names, "|") {
		found, ok := terms()[kind+"."+name]
		if !ok {
			found, ok = findUnlistedTerm(kind, name)
		}
		if !ok {
			panic("spirv: the grammar has no term " + word)
		}
		list = append(list, found)
	}
	return list
}

// nameOf returns the enumerant of a kind that has a number.
func nameOf(kind string, number int) string {
	for _, table := range [...]string{grammar, stageGrammar} {
		_, rest, _ := strings.Cut(table, "\n"+kind+":")
		for word := range strings.FieldsSeq(rest) {
			name, _, _ := strings.Cut(word, "=")
			if found, ok := terms()[kind+"."+name]; ok && found.number == uint32(number) {
				return name
			}
		}
	}
	return ""
}
