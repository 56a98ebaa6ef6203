package ir

// Capabilities says what a target supports, as Lanewise writes it. The GPU passes emulate or report
// what it does not.
type Capabilities struct {
	// Types and arithmetic.

	Doubles               bool // 64-bit floats
	DoubleMath            bool // sqrt, rounding, remainder and the Math intrinsics on doubles
	DoubleTranscendentals bool // expand-double-math emulates them otherwise
	ExactRemainder        bool // of floats; expand-remainder corrects it otherwise
	NarrowIntegers        bool // 8- and 16-bit integers; widen-integers emulates them otherwise
	WideIntegers          bool // 64-bit integers; pair-integers emulates them otherwise
	Precise               bool // the precise modifier
	BoolVectorLogic       bool // And and Or on vectors of bools
	BoolVectorSelect      bool // Select between vectors of bools
	DynamicValueIndexing  bool // a run-time index into an array or matrix that is not in memory
	ZeroValues            bool // an expression for the zero value of any type
	ZeroedVariables       bool // private variables start as zero
	MissingReturn         bool // a function may end without returning its value, as in slangc
	Printf                bool // lower-printing writes records to a buffer otherwise

	// Memory.

	// NativeLayout, if set, is the rule by which the language lays out all its types, as C++ does.
	// It is the default for constant buffers, and BufferLayout is that for structured buffers and pointers.
	NativeLayout, BufferLayout string

	DevicePointers      bool // buffer device addresses
	PushConstants       bool // a block of them is not laid out as a constant buffer
	Direct3DLayout      bool // buffers follow Direct3D's packing rules, not std140 or std430
	LayoutDecorations   bool // types declare their offsets and strides, so a buffer needs types of its own
	Std140Alignment     bool // arrays and structs in constant buffers are aligned to 16 bytes implicitly
	VectorWordAccess    bool // load_words and store_words
	MemoryQualifiers    bool // coherent and volatile on writable resources
	VolatileGroupMemory bool // volatile on groupshared variables

	// Atomic operations.

	AtomicTypes    bool // they require memory of a type atomic<T>
	NonWordAtomics bool // they apply to floats, and to integers other than 32-bit ones
	MemoryOrders   bool // orders other than relaxed

	// Resources.

	ResourceArrays        bool // arrays of descriptors
	BufferArrays          bool // arrays of structured and byte-address buffers
	BlockArrays           bool // arrays of constant buffers
	EmbeddedDescriptors   bool // every descriptor is data in the block that declares it
	ArgumentBuffers       bool // those in a ParameterBlock are
	NativeHeaps           bool // SPV_EXT_descriptor_heap, and handles that are 64-bit addresses
	WideTexels            bool // textures of 64-bit integers
	DescriptorHeaps       bool // a DescriptorHandle selects a resource
	SharedBindings        bool // two resources of an entry point may have the same binding
	CombinedSamplers      bool // a texture and a sampler in one descriptor
	TypedTexels           bool // a texture read returns the declared element type, not four channels
	ScalarDepthTexels     bool // a depth texture read returns one float
	WritableMultisampling bool // writable multisampled textures
	DynamicGatherOffsets  bool // a gather offset may be a run-time value, or outside -8 to 7
	OrderedAccess         bool // rasterizer-ordered resources

	// Stages and their interfaces.

	Rasterization          bool // vertex and fragment shaders
	SPIRVDeclarations      bool // a text language can declare a function to be a SPIR-V instruction
	RayTracing             bool // the ray-tracing stages, ray queries and hit objects
	PrimitiveStages        bool // geometry, hull, domain, mesh and amplification shaders
	VulkanInterface        bool // system values and blend sources follow Vulkan's rules
	OptionalPosition       bool // a vertex shader without an SV_Position output
	ClipDistanceArray      bool // all clip distances are one array; they are numbered semantics otherwise
	LinearPosition         bool // the noperspective modifier on SV_Position
	MixedBlendSources      bool // the two sources of dual-source blending may differ in location and type
	WaveIndex              bool // wave_index and wave_count; lower-entry-points computes them otherwise
	PointSize              bool // SV_PointSize
	PerVertexInputs        bool // GetAttributeAtVertex
	InterpolationFunctions bool // the Interpolation intrinsics
	PositionSampling       bool // the sample and centroid modifiers on SV_Position and SV_Barycentrics
	ComputeDerivatives     bool // screen derivatives in compute shaders
	GraphicsFences         bool // memory barriers outside compute shaders
	VertexWaves            bool // wave operations in vertex shaders
	VertexWrites           bool // writable resources in vertex shaders
	EarlyDepthTest         bool // [earlydepthstencil]
	MaximalReconvergence   bool // [MaximallyReconverges]; HLSL specifies it for every shader
	QuadControl            bool // [QuadDerivatives] and [RequireFullQuads]
	RequiredWaveSize       bool // [WaveSize]
	UniformityAnalysis     bool // a barrier is rejected unless its control flow is provably uniform
	LinearDerivatives      bool // [DerivativeGroupLinear] on a thread group of several dimensions
	SharedWaveInputs       bool // entry points of different stages can share a function that reads the lane index
	MultipleEntryPoints    bool // in one output file
}
