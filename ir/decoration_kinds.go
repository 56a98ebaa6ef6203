package ir

// This file defines each kind of decoration: a constant, and a row of decorationTable.

// A DecorationKind identifies what a Decoration states.
type DecorationKind uint8

// The decorations.
const (
	// Export, on a function, gives the name that the module exports it under. It starts with all
	// lanes on, and nothing in the module calls it.
	Export DecorationKind = iota
	// Import, on a function with no blocks or on a global, gives its origin as MODULE.NAME.
	Import
	// Kept marks a function or a type that stays although nothing needs it, so that it can be seen.
	Kept
	// Library marks a function from a standard library.
	Library
	// Inline and NoInline, on a function, overrule the inliner's own judgement.
	Inline
	NoInline
	// Pure marks a function whose result depends on its arguments alone, and that does nothing else.
	Pure
	// ReadOnly marks a global that keeps its first contents.
	ReadOnly
	// Unroll, on a loop, asks for it to be unrolled if it can be; NoUnroll forbids that.
	Unroll
	NoUnroll
	// LaneIndependent, on a loop, says that no lane's results depend on which lanes share its gang.
	LaneIndependent
	// Unordered, on the loop over a group's gangs, says that their accesses to buffers have no order.
	Unordered
	// Coherent, on a branch or a loop, says that the lanes are expected to agree. On a resource, it
	// says that thread groups see one another's writes.
	Coherent
	// Described, on a function, a global or a Var, is the index of its symbol in the front end's
	// debugging information.
	Described

	// The decorations of per-thread code.

	// Entry, on a function, makes it an entry point and is its Stage.
	Entry
	// NumThreads, on an entry point, is the size of its thread groups.
	NumThreads
	// Semantic, on an entry point's parameter or a Member, names the value that the system puts
	// there, in upper case. A parameter with none in it is supplied by the host.
	Semantic
	// Space, on a global, is its AddressSpace. A global's second operand,
	// if it has one, is a function that takes nothing and returns its first value.
	Space
	// MatrixLayout, on a Member, a global or a Struct with a LayoutRule, is "row" or "column" for the matrices in it.
	MatrixLayout
	// LayoutRule, on a Struct, makes it name a rule for PointerTo: one of those in package analysis, such as "std430".
	LayoutRule
	// Resource, on a Struct, names the kind of resource that it is, such as "RWStructuredBuffer".
	// Its fields are how the CPU holds one; on a GPU it is opaque.
	Resource
	// Operation, on a function, names what it does to a resource or an atomic: the thing that its
	// first argument is or points to. Its body is how the CPU does that.
	Operation
	// Serial, on a function, makes threads call it one after another, never side by side.
	Serial
	// Resumable marks the function that runs one gang of a group with barriers, and gives the
	// number of gangs. Its first two parameters are its first thread and whether to resume.
	Resumable
	// AnyValueSize, on an Interface, is the size in bytes of the payload of its values.
	AnyValueSize
	// StaticOnly marks an Interface that may only be called through once its type is known.
	StaticOnly
	// ByReference marks a parameter that is the address of its argument, never of a copy.
	ByReference
	// InBounds marks an ElementAddress whose index needs no bounds check.
	InBounds
	// COM marks an Interface whose values are pointers to objects. Its value is the GUID, or empty.
	COM
	// Conformance, on a WitnessTable, keeps it for the host to use. Its value is its ID, if chosen.
	Conformance
	// Existential marks the Struct that an Interface has become: type tag, witness tag and payload.
	Existential
	// TypeRecord marks the global that describes a type at run time, and names the type.
	TypeRecord
	// Unpackable marks a Struct that an interface value cannot hold on any target, and says what it is.
	Unpackable
	// SourceAttribute is an Attribute. In the text form the attribute's name follows the kind's.
	SourceAttribute

	// TrapMessage, on an Unreachable, describes the error that reaching it means.
	TrapMessage

	// The decorations of a Shared module.

	// ThreadLocal marks a global that each thread has its own copy of. It starts as zeros.
	ThreadLocal
	// Launches marks a function whose variables may be in use on other threads while it runs.
	Launches
	// Spread marks a function that runs the thread groups from one x up to another, at some y and z.
	// Until share-work has run, a call of it with 0, X, Y and Z stands for a whole dispatch.
	Spread

	// The decorations of a Relocatable module.

	// Symbol is the name by which other object files refer to a function or a global. No pass may
	// remove it or change its signature.
	Symbol
	// Weak marks an Export or a Symbol that another object file may define too.
	Weak
	// Callback marks a function that has a C signature, and is only called through a pointer.
	Callback

	// The decorations of differentiation.

	// NoDiff says that no derivative passes through an instruction, a parameter, a Member or a Struct.
	// On a function it makes the need for one an error, unless its value is NoDiffOnPurpose.
	NoDiff
	// NoDiffResult marks a function whose result has no derivative.
	NoDiffResult
	// HasRules marks a function that names a rule or a substitute, and so must keep its signature.
	HasRules
	// DifferentiablePointer marks a Struct that refers to memory. Its shadow refers to the
	// derivative of that memory, and is passed in by value in both modes.
	DifferentiablePointer

	// The decorations of shader parameters.

	// Bindings, on a uniform global or parameter, has the Binding of each of its resources.
	Bindings
	// Locations, on a varying parameter or an entry point, has the location of each input and output.
	Locations
	// ConstantID makes a global a specialization constant, and gives its ID once that is chosen.
	ConstantID
	// ParameterIndex gives a specialization constant's index among the program's parameters. The
	// order of the module's globals does not, as that is the order of their initialization.
	ParameterIndex
	// Fixed marks a specialization constant whose default was needed to compile the program.
	Fixed
	// Output marks an entry point's parameter that is only written.
	Output
	// Interpolation, on a stage input or output, is its InterpolationMode.
	Interpolation
	// Format names the ImageFormat of a texture.
	Format
	// InputAttachment is the index of a subpass input.
	InputAttachment
	// BlendIndex says which of the two sources of dual-source blending an output is.
	BlendIndex
	// MemberOffset, on a Member, is where it lies under a GPU's layout rules.
	MemberOffset
	// EarlyDepth marks a fragment shader that runs after the depth and stencil tests.
	EarlyDepth
	// DerivativeGroup, on a compute shader, says which threads are neighbors: "quads" or "linear".
	DerivativeGroup

	// The decorations of the stages in stage_interface.go.

	// InterfaceRole, on a parameter, a library Struct or a global, is the name of its Role.
	InterfaceRole
	// InputTopology, on an entry point or a geometry shader's parameter, names a Topology: a primitive or a domain.
	InputTopology
	// OutputTopology, on an entry point or a stream's Struct, names a Topology.
	OutputTopology
	// Partitioning, on a hull or a domain shader, names a Spacing.
	Partitioning
	// MaxTessFactor, on a hull shader, is the upper bound of its tessellation factors, as a decimal literal.
	MaxTessFactor
	// OutputVertices and OutputPrimitives, on an entry point, are the maximum counts that it outputs.
	OutputVertices
	OutputPrimitives
	// Invocations, on a geometry shader, is how many times it runs for each primitive.
	Invocations
	// PatchFunction marks the function that computes the patch constants of a hull shader.
	PatchFunction
	// Stream, on an output of a geometry shader, is the index of its stream. On a shader with several, it is their count.
	Stream

	// The qualifiers and hints.

	// Precise marks a value whose computation may be neither contracted nor reassociated. On a
	// variable, a Member or a pointer parameter it applies to the stored values, and on a function
	// to the results.
	Precise
	// Volatile marks memory whose accesses may be neither cached nor combined.
	Volatile
	// PerVertex marks an input of a fragment shader that has a value for each vertex of the primitive.
	PerVertex
	// RequiredWaveSize, on an entry point, is the number of lanes that it requires a wave to have.
	RequiredWaveSize
	// MaximalReconvergence marks an entry point whose threads must reconverge after each construct.
	MaximalReconvergence
	// QuadDerivatives marks a fragment shader whose derivatives need uniform control flow only within a quad.
	QuadDerivatives
	// FullQuads marks a fragment shader that needs helper threads to complete each quad.
	FullQuads
	// BranchHint, on an If or a Switch, is "branch" or "flatten"; on a Switch it may also be "forcecase" or "call".
	BranchHint
	// LoopHint, on a Loop, is "fastopt" or "allow_uav_condition".
	LoopHint

	// The decorations that legalization adds.

	// BoundAt, on a global, is the Binding of its descriptor.
	BoundAt
	// OfEntry, on a global, gives the EntryKey of the entry point that it was a parameter or a result of.
	OfEntry
	// AtLocation, on an input or an output, gives its location.
	AtLocation
	// Descriptors marks a global whose outermost array is one of descriptors.
	Descriptors
	// Heap marks an array of descriptors that has no binding. With "native" it is the resource heap or
	// the sampler heap of SPV_EXT_descriptor_heap, and with "address" its index is a 64-bit handle.
	Heap
	// Aliased marks each of the buffers that share a binding, to see its bytes as different types.
	Aliased
	// WriteOnly marks a writable texture that is never read, and Depth one whose texels are compared.
	WriteOnly
	Depth
	// Wrapper marks a Struct that only holds its one field, for the reason that its value gives.
	Wrapper
	// Aligned marks a Member that WGSL must put at a multiple of this many bytes.
	Aligned
	// Prints, on the buffer that WGSL prints to, describes its records as JSON.
	Prints

	// MaxIterations, on a loop, stores the operand of its MaxIters intrinsic during differentiation.
	MaxIterations

	decorationKindCount
)

var decorationTable = [decorationKindCount]struct {
	// name is the kind's name in the text form.
	name      string
	valueType ValueType
	// isOptional allows the value to be absent.
	isOptional bool
	// keywords, if not nil, are the only valid values of a StringValue.
	keywords []string
}{
	Export:                {name: "export", valueType: StringValue},
	Import:                {name: "import", valueType: StringValue},
	Kept:                  {name: "kept"},
	Library:               {name: "library"},
	Inline:                {name: "inline"},
	NoInline:              {name: "noinline"},
	Pure:                  {name: "pure"},
	ReadOnly:              {name: "readonly"},
	Unroll:                {name: "unroll"},
	NoUnroll:              {name: "nounroll"},
	LaneIndependent:       {name: "lane_independent"},
	Unordered:             {name: "unordered"},
	Coherent:              {name: "coherent"},
	Described:             {name: "described", valueType: IntValue},
	Entry:                 {name: "entry", valueType: StageValue},
	NumThreads:            {name: "numthreads", valueType: GroupSizeValue},
	Semantic:              {name: "semantic", valueType: StringValue},
	Space:                 {name: "space", valueType: SpaceValue},
	MatrixLayout:          {name: "matrix_layout", valueType: StringValue, keywords: []string{"row", "column"}},
	LayoutRule:            {name: "layout_rule", valueType: StringValue, keywords: []string{"natural", "packed", "scalar", "c", "std140", "std430", "d3d", "cuda", "metal"}},
	Resource:              {name: "resource", valueType: StringValue},
	Operation:             {name: "operation", valueType: StringValue},
	Serial:                {name: "serial"},
	Resumable:             {name: "resumable", valueType: IntValue},
	AnyValueSize:          {name: "any_value_size", valueType: IntValue, isOptional: true},
	StaticOnly:            {name: "static_only"},
	ByReference:           {name: "by_reference"},
	InBounds:              {name: "in_bounds"},
	COM:                   {name: "com", valueType: StringValue},
	Conformance:           {name: "conformance", valueType: IntValue, isOptional: true},
	Existential:           {name: "existential", valueType: StringValue},
	TypeRecord:            {name: "type_record", valueType: StringValue},
	Unpackable:            {name: "unpackable", valueType: StringValue},
	SourceAttribute:       {name: "attribute.", valueType: AttributeValue},
	TrapMessage:           {name: "message", valueType: StringValue},
	ThreadLocal:           {name: "thread_local"},
	Launches:              {name: "launches"},
	Spread:                {name: "spread"},
	Symbol:                {name: "symbol", valueType: StringValue},
	Weak:                  {name: "weak"},
	Callback:              {name: "callback"},
	NoDiff:                {name: "no_diff", valueType: StringValue, isOptional: true, keywords: []string{NoDiffOnPurpose}},
	NoDiffResult:          {name: "no_diff_result"},
	HasRules:              {name: "has_rules"},
	DifferentiablePointer: {name: "differentiable_pointer"},
	Bindings:              {name: "bindings", valueType: BindingListValue},
	Locations:             {name: "locations", valueType: LocationListValue},
	ConstantID:            {name: "constant_id", valueType: IntValue, isOptional: true},
	ParameterIndex:        {name: "parameter_index", valueType: IntValue},
	Fixed:                 {name: "fixed"},
	Output:                {name: "output"},
	Interpolation:         {name: "interpolation", valueType: InterpolationValue},
	Format:                {name: "format", valueType: StringValue},
	InputAttachment:       {name: "input_attachment", valueType: IntValue, isOptional: true},
	BlendIndex:            {name: "blend_index", valueType: IntValue, isOptional: true},
	MemberOffset:          {name: "offset", valueType: IntValue, isOptional: true},
	EarlyDepth:            {name: "early_depth"},
	DerivativeGroup:       {name: "derivative_group", valueType: StringValue, keywords: []string{"quads", "linear"}},
	InterfaceRole:         {name: "role", valueType: StringValue, keywords: roleNames[1:]},
	InputTopology:         {name: "input_topology", valueType: StringValue, keywords: topologyNames[1:]},
	OutputTopology:        {name: "output_topology", valueType: StringValue, keywords: topologyNames[1:]},
	Partitioning:          {name: "partitioning", valueType: StringValue, keywords: spacingNames[1:]},
	MaxTessFactor:         {name: "max_tess_factor", valueType: StringValue},
	OutputVertices:        {name: "output_vertices", valueType: IntValue},
	OutputPrimitives:      {name: "output_primitives", valueType: IntValue},
	Invocations:           {name: "invocations", valueType: IntValue},
	PatchFunction:         {name: "patch_function"},
	Stream:                {name: "stream", valueType: IntValue},
	Precise:               {name: "precise"},
	Volatile:              {name: "volatile"},
	PerVertex:             {name: "per_vertex"},
	RequiredWaveSize:      {name: "wave_size", valueType: IntValue},
	MaximalReconvergence:  {name: "maximal_reconvergence"},
	QuadDerivatives:       {name: "quad_derivatives"},
	FullQuads:             {name: "full_quads"},
	BranchHint:            {name: "branch_hint", valueType: StringValue, keywords: []string{"branch", "flatten", "forcecase", "call"}},
	LoopHint:              {name: "loop_hint", valueType: StringValue, keywords: []string{"fastopt", "allow_uav_condition"}},
	BoundAt:               {name: "binding", valueType: BindingValue},
	OfEntry:               {name: "of_entry", valueType: EntryValue},
	AtLocation:            {name: "location", valueType: IntValue},
	Descriptors:           {name: "descriptors"},
	Heap:                  {name: "heap", valueType: StringValue, keywords: []string{"native", "address"}},
	Aliased:               {name: "aliased"},
	WriteOnly:             {name: "writeonly"},
	Depth:                 {name: "depth"},
	Wrapper:               {name: "wrapper", valueType: StringValue},
	Aligned:               {name: "aligned", valueType: IntValue},
	Prints:                {name: "prints", valueType: StringValue},
	MaxIterations:         {name: "max_iters", valueType: IntValue},
}

// String returns the kind's name in the text form.
func (kind DecorationKind) String() string { return decorationTable[kind].name }

// ValueType returns the type of the kind's values.
func (kind DecorationKind) ValueType() ValueType { return decorationTable[kind].valueType }
