package passes

// This file lists the passes that lead to a shading language. docs/gpu.md describes them.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/generics"
	"github.com/lanewise/lanewise/passes/gpu"
	"github.com/lanewise/lanewise/passes/rewrite"
)

var foldPass = Pass{"fold", "Folds constants, and values that are only put together to be taken apart.",
	gpu.FoldAndPrune, forGPU}

var propagatePrecisePass = Pass{"propagate-precise", "Marks the backward slice of each precise value, which a driver then may not contract.",
	gpu.PropagatePrecise, forGPU}

// A gpuEntry with a condition runs only for the targets whose capabilities satisfy it.
type gpuEntry struct {
	Pass
	condition func(*ir.Capabilities) bool
}

// gpuPipeline follows the CPU's pipeline up to LastGenericPass. It is a function so that a build
// without the GPU back ends does not link its passes.
func gpuPipeline() []gpuEntry {
	return []gpuEntry{
		{emptyArraysPass, nil},
		{removeVoidPass, nil},
		{Pass{"check-shader", "Rejects what only a CPU can do: recursion, and treating a resource as bytes.",
			gpu.CheckShader, forGPU}, nil},
		{Pass{"check-entry-attributes", "Warns about the attributes of entry points that the target cannot express.",
			gpu.CheckEntryAttributes, forGPU}, nil},
		{propagatePrecisePass, nil},
		{Pass{"select-operations", "Turns calls of the library into the GPU's own operations on buffers, textures, atomics and waves.",
			func(c *rewrite.Context) { gpu.SelectOperations(c); generics.GeneratePacking(c) }, forGPU}, nil},
		{Pass{"lower-pointers", "Turns pointers to the device's memory into 64-bit addresses, and expands the arithmetic on them.",
			gpu.LowerPointers, forGPU}, nil},
		{Pass{"lower-ray-tracing", "Gives each ray query and hit object a variable, and copies payloads through the storage that shaders share.",
			gpu.LowerRayTracing, forGPU}, func(c *ir.Capabilities) bool { return c.RayTracing }},
		{Pass{"legalize-records", "Turns tuples into structs, and removes the structs that have no fields.",
			gpu.LegalizeRecords, forGPU}, nil},
		{Pass{"lower-entry-points", "Turns the parameters and results of entry points into uniforms, locations and system values.",
			func(c *rewrite.Context) { gpu.LowerEntryPoints(c); gpu.AdjustPosition(c) }, forGPU}, nil},
		{Pass{"initialize-globals", "Keeps simple constants, and makes each entry point start by setting the other static variables.",
			gpu.InitializeGlobals, forGPU}, nil},
		{Pass{"specialize-resources", "Copies or inlines functions until each use of a resource or a pointer names the variable that it is from.",
			gpu.SpecializeResources, forGPU}, nil},
		{Pass{"inline-interface-accesses", "Inlines the functions that access a payload, for a target where that is a parameter of the entry point.",
			gpu.InlineInterfaceAccesses, forGPU}, func(c *ir.Capabilities) bool { return c.RayTracing && !c.VulkanInterface }},
		{Pass{"split-parameters", "Takes resources out of structs and parameter blocks, and gathers the ordinary data into uniform buffers.",
			gpu.SplitParameters, forGPU}, nil},
		{Pass{"lower-printing", "Turns strings into their hashes and, for WGSL, printing into records in a buffer.",
			gpu.LowerPrinting, forGPU}, nil},
		{foldPass, nil},
		{Pass{"resolve-offsets", "Unrolls loops and inlines functions until the offset of each sampling is a constant.",
			gpu.ResolveOffsets, forGPU}, nil},
		{Pass{"trace-inputs", "Finds the input that each call of an EvaluateAttribute function is to interpolate again.",
			gpu.TraceInputs, forGPU}, func(c *ir.Capabilities) bool { return c.InterpolationFunctions }},
		{Pass{"resolve-memory-qualifiers", "Decides which buffers, textures and groupshared variables are declared coherent or volatile.",
			gpu.ResolveMemoryQualifiers, forGPU}, nil},
		{Pass{"check-target", "Rejects the types and the uses of pointers that the target does not support.",
			gpu.CheckTarget, forGPU}, nil},
		{Pass{"flatten-buffers", "Turns each buffer that the target cannot declare into an array of words.",
			gpu.FlattenBuffers, forGPU}, nil},
		{Pass{"orient-matrices", "Turns each matrix that a buffer stores by column into its transpose, stored by row.",
			gpu.OrientMatrices, forGPU}, nil},
		{Pass{"legalize-vectors", "Turns vectors of one element into scalars, and the matrices that GPUs lack into arrays.",
			gpu.LegalizeVectors, forGPU}, nil},
		{Pass{"lay-out-buffers", "Gives each buffer a type that the target lays out by std140 or std430, as reflection says.",
			gpu.LayOutBuffers, forGPU}, nil},
		{foldPass, nil},
		{Pass{"unify-barriers", "Proves that all threads come to each barrier, in the way that WGSL demands.",
			gpu.UnifyBarriers, forGPU}, func(c *ir.Capabilities) bool { return c.UniformityAnalysis }},
		{Pass{"expand-remainder", "Corrects the floating-point remainder where the target's division rounds the quotient.",
			gpu.ExpandRemainder, forGPU}, func(c *ir.Capabilities) bool { return !c.ExactRemainder }},
		{Pass{"expand-double-math", "Implements the transcendental functions of doubles by range reduction and series.",
			gpu.ExpandDoubleMath, forGPU}, func(c *ir.Capabilities) bool { return c.Doubles && !c.DoubleTranscendentals }},
		{Pass{"legalize-operations", "Rewrites the operations that the target has only for some types.",
			gpu.LegalizeOperations, forGPU}, nil},
		{Pass{"type-atomics", "Gives the memory that is changed atomically a type that the target can change so.",
			gpu.TypeAtomics, forGPU}, nil},
		{Pass{"widen-integers", "Computes 8-bit and 16-bit integers in 32 bits.",
			gpu.WidenIntegers, forGPU}, func(c *ir.Capabilities) bool { return !c.NarrowIntegers }},
		{Pass{"pair-integers", "Computes a 64-bit integer as a pair of 32-bit words.",
			gpu.PairIntegers, forGPU}, func(c *ir.Capabilities) bool { return !c.WideIntegers }},
		{propagatePrecisePass, func(c *ir.Capabilities) bool { return c.Precise }},
		{Pass{"leave-ssa", "Turns block parameters back into variables, and declares each where all its uses can see it.",
			rewrite.EachFunc(gpu.LeaveSSA), forGPU}, nil},
		{Pass{"single-level-breaks", "Turns each jump out of several constructs into a flag and single-level breaks.",
			rewrite.EachFunc(gpu.SingleLevelBreaks), forGPU}, nil},
	}
}

// SharedPipeline returns the passes that Slang goes through before the paths to a CPU and a GPU part.
func SharedPipeline(optimize bool) []Step {
	list := Pipeline(true, optimize)
	return list[:1+slices.IndexFunc(list, func(step Step) bool { return step.Name == LastGenericPass })]
}

// GPUPipeline returns the passes that come after those, for a module whose bindings are decided.
func GPUPipeline(target ir.Target) (list []Step) {
	for _, step := range gpuPipeline() {
		if step.condition == nil || step.condition(target.Capabilities()) {
			list = append(list, Step{Pass: step.Pass})
		}
	}
	return list
}
