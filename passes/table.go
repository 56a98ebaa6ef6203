// Package passes transforms IR, from what a front end gives to what a back end takes.
//
// Each pass is a file in one of the directories below, or a few that share a prefix, and one row of
// the table in this file.
//
// This package is not promised API.
package passes

import (
	"slices"

	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/passes/autodiff"
	"github.com/lanewise/lanewise/passes/gang"
	"github.com/lanewise/lanewise/passes/generics"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/passes/simd"
)

// A Pass is one transformation of a module.
type Pass struct {
	Name    string
	Summary string

	run   func(*rewrite.Context)
	stage stage
}

// A Step is a pass at one position in a pipeline.
type Step struct {
	Pass
	// Optional says that the result is correct without it.
	Optional bool
}

// A stage is the kind of module that a pass can work on.
type stage uint8

const (
	anyStage stage = iota
	perThread
	beforeMask
	afterMask
	// noImplicitMask is either per-thread or masked: code in which an assignment means just that.
	noImplicitMask
	// forGPU is per-thread code that has a Target.
	forGPU
)

// The passes for per-thread code.
var (
	deduplicateGenericsPass = Pass{"deduplicate-generics", "Keeps one of generic functions that are the same, and unwraps those that ignore their parameters.",
		generics.DeduplicateGenerics, perThread}
	specializePass = Pass{"specialize", "Copies each generic for the arguments it is used with, and resolves calls through known witnesses.",
		generics.Specialize, perThread}
	anyValueSizePass = Pass{SizingPass, "Gives each interface's values the size of the largest type that conforms to it.",
		generics.InferAnyValueSize, perThread}
	wrapWitnessesPass = Pass{"wrap-witnesses", "Wraps each method that is called dynamically, to unpack its arguments and pack its results.",
		generics.WrapWitnesses, perThread}
	dispatchPass = Pass{"generate-dispatch", "Turns each dynamic call into a switch over the conforming types.",
		generics.GenerateDispatch, perThread}
	lowerGenericTypesPass = Pass{"lower-generic-types", "Turns interface values into tags and a payload, and associated types into AnyValues.",
		generics.LowerGenericTypes, perThread}
	differentiatePass = Pass{"differentiate", "Writes the derivatives that fwd_diff and bwd_diff request.",
		autodiff.Differentiate, perThread}
	resolveConstantsPass = Pass{"resolve-constants", "Inlines the functions that need their entry point's stage or group size, or a constant argument for a static_assert.",
		generics.ResolveConstants, perThread}
	packingPass = Pass{LastGenericPass, "Writes the functions that pack values into words and unpack them.",
		generics.GeneratePacking, perThread}
	emptyArraysPass = Pass{"legalize-empty-arrays", "Turns arrays of length zero into void, and accesses to them into poison.",
		generics.LegalizeEmptyArrays, perThread}
	removeVoidPass = Pass{"remove-void", "Removes fields, parameters and arguments of type void.",
		generics.RemoveVoid, perThread}
	tablesPass = Pass{"make-tables", "Turns constant arrays and structs into read-only data.",
		gang.MakeTables, perThread}
	kernelsPass = Pass{"make-kernels", "Exports, for each entry point, a function that runs a whole dispatch a gang at a time.",
		gang.MakeKernels, perThread}
	scalarizePass = Pass{"scalarize", "Takes vectors, structs and arrays apart into scalars and byte addresses.",
		gang.Scalarize, perThread}
	accessorsPass = Pass{"inline-accessors", "Inlines the library's functions that return addresses, so that each access can see its bounds check.",
		gang.InlineAccessors, perThread}
	uniformityPass = Pass{"infer-uniformity", "Finds the values that can differ between threads, and gives lanes to those.",
		gang.InferUniformity, perThread}
	shareWorkPass = Pass{"share-work", "In a build for threads, hands each dispatch to the task runner and makes atomics real.",
		gang.ShareWork, beforeMask}
	linkLibraryPass = Pass{"link-library", "Links the SIMD math library's bodies for the math intrinsics.",
		gang.LinkLibrary, beforeMask}
	barriersPass = Pass{"split-barriers", "Makes a kernel with barriers a state machine, so that its gangs can take turns.",
		gang.SplitBarriers, afterMask}
)

// ResolvesTypes reports whether the pass finds out what generic or associated types stand for.
func (p Pass) ResolvesTypes() bool {
	return buildconfig.HasSlang && slices.Contains([]string{specializePass.Name, wrapWitnessesPass.Name, dispatchPass.Name, lowerGenericTypesPass.Name}, p.Name)
}

// SizingPass names the pass that makes a remark on each interface as it sizes it.
const SizingPass = "infer-any-value-size"

// LastGenericPass names the pass after which a per-thread module has only concrete types.
const LastGenericPass = "generate-packing"

// The passes for both languages.
var (
	prunePass = Pass{"prune", "Dead-code elimination: removes functions, globals, blocks and values that nothing needs.",
		optimize.Prune, anyStage}
	widenHalfPass = Pass{"widen-half", "Computes float16 as float, rounding after each operation.",
		simd.WidenHalf, beforeMask}
	uniformVariablesPass = Pass{"uniform-variables", "Finds varying variables whose lanes are always equal, and makes them uniform.",
		simd.UniformVariables, beforeMask}
	maskPass = Pass{"mask", "Turns branches that lanes disagree on into execution masks.",
		simd.Mask, beforeMask}
	promotePass = Pass{"promote", "Scalar replacement and SSA construction: moves variables, and the elements of structs and arrays, from memory into SSA values.",
		rewrite.EachFunc(optimize.Promote), noImplicitMask}
	simplifyPass = Pass{"simplify", "Peephole optimization: folds constants and branches, and applies algebraic identities.",
		rewrite.EachFunc(optimize.Simplify), noImplicitMask}
	inlinePass = Pass{"inline", "Copies small or singly called functions into their callers.",
		optimize.Inline, noImplicitMask}
	allOnPass = Pass{"specialize-all-on", "Gives a function that is called with a full mask a copy without a mask.",
		simd.SpecializeAllOn, afterMask}
	pureFunctionsPass = Pass{"find-pure-functions", "Marks the functions whose calls can be shared, or dropped when unused.",
		optimize.FindPureFunctions, afterMask}
	unrollPass = Pass{"unroll", "Full loop unrolling, for loops that run a small, known number of times.",
		rewrite.EachFunc(optimize.Unroll), noImplicitMask}
	coalescePass = Pass{"coalesce", "Turns gathers and scatters of consecutive addresses into vector loads and stores.",
		rewrite.EachFunc(simd.Coalesce), afterMask}
	combineAccessesPass = Pass{"combine-accesses", "Turns gathers and scatters of neighbouring fields into wider accesses and shuffles.",
		rewrite.EachFunc(simd.CombineAccesses), afterMask}
	flattenPass = Pass{"flatten", "If-conversion: runs short arms of a branch unconditionally, and selects the results.",
		rewrite.EachFunc(optimize.Flatten), noImplicitMask}
	numberValuesPass = Pass{"number-values", "Global value numbering: reuses values that were computed or loaded already.",
		rewrite.EachFunc(optimize.NumberValues), afterMask}
	hoistPass = Pass{"hoist", "Loop-invariant code motion: moves work that is the same in every iteration out of its loop.",
		rewrite.EachFunc(optimize.Hoist), afterMask}
	constantsPass = Pass{"propagate-constants", "Sparse conditional constant propagation: finds the values that only unreachable code would change.",
		rewrite.EachFunc(optimize.PropagateConstants), afterMask}
	rangesPass = Pass{"propagate-ranges", "Known bits and value ranges: decides comparisons, and removes masks and clamps that change nothing.",
		rewrite.EachFunc(optimize.PropagateRanges), afterMask}
	conditionsPass = Pass{"fold-conditions", "Folds dominated conditions: those that an earlier branch has decided.",
		rewrite.EachFunc(optimize.FoldConditions), afterMask}
	deadStoresPass = Pass{"eliminate-dead-stores", "Dead-store elimination: removes the stores that nothing can read.",
		rewrite.EachFunc(optimize.EliminateDeadStores), afterMask}
	versionChecksPass = Pass{"version-bounds-checks", "Loop versioning: tests a loop's whole range of indices before it, and runs a copy with no bounds checks.",
		optimize.VersionBoundsChecks, afterMask}
	unswitchPass = Pass{"unswitch", "Loop unswitching: moves an invariant branch out of its loop, and copies the loop into each arm.",
		optimize.Unswitch, afterMask}
	reassociatePass = Pass{"reassociate", "Reassociation: regroups integer sums so that their invariant terms are added before the loop.",
		rewrite.EachFunc(optimize.Reassociate), afterMask}
	strengthPass = Pass{"reduce-strength", "Strength reduction: replaces the multiplication of a loop's counter by an addition in each iteration.",
		rewrite.EachFunc(optimize.ReduceStrength), afterMask}
	rotatePass = Pass{"rotate", "Loop rotation: moves a loop's test from its start to its end.",
		rewrite.EachFunc(optimize.Rotate), afterMask}
	narrowPass = Pass{"narrow-integers", "Bit-width reduction: computes in narrow lanes what was widened from them, and finds dot products.",
		rewrite.EachFunc(simd.NarrowIntegers), afterMask}
	interleavePass = Pass{"interleave", "Unroll-and-jam: runs consecutive gangs of a loop as one wider gang, where that is safe and pays.",
		simd.Interleave, afterMask}
	contiguousPass = Pass{"speculate-contiguous", "Versions each gather and scatter whose lanes are usually consecutive, on a run-time test of that.",
		rewrite.EachFunc(simd.SpeculateContiguous), afterMask}
	swizzlePass = Pass{"swizzle-tables", "Turns gathers from small tables, and shuffles by variable indices, into byte swizzles.",
		rewrite.EachFunc(simd.SwizzleTables), afterMask}
	checkPointersPass = Pass{"check-pointers", "Makes accesses through null pointers, and out of a variable's bounds, trap.",
		rewrite.EachFunc(simd.CheckPointers), afterMask}
	expandPass = Pass{"expand", "Expands the masked memory accesses and variable shuffles that WebAssembly does not support.",
		simd.Expand, afterMask}
	splitPass = Pass{"split", "Splits each gang-wide value into as many 128-bit vectors as it needs.",
		simd.Split, afterMask}
	tidyPass = Pass{"tidy", "Simplifies what splitting left, keeping to the operations that WebAssembly has.",
		rewrite.EachFunc(optimize.Tidy), afterMask}
)

type stepFlags uint8

const (
	// optional steps are left out when not optimizing.
	optional stepFlags = 1 << iota
	// perThreadOnly steps are left out for a module that was never per-thread.
	perThreadOnly
	// checkedOnly steps are only in CheckedPipeline.
	checkedOnly
)

type pipelineEntry struct {
	Pass
	flags stepFlags
}

// perThreadPipeline lists in order the passes that make per-thread code a gang's. It is a function
// so that a build without Slang does not link them.
func perThreadPipeline() []pipelineEntry {
	return []pipelineEntry{
		{promotePass, 0}, // lets specialize see which type went into an interface value
		{deduplicateGenericsPass, optional},
		{specializePass, 0},
		{anyValueSizePass, 0},
		{wrapWitnessesPass, 0},
		{dispatchPass, 0},
		{lowerGenericTypesPass, 0},
		{differentiatePass, 0}, // types are concrete by now, and a payload is not yet just words
		{resolveConstantsPass, 0},
		{packingPass, 0},
		{emptyArraysPass, 0},
		{removeVoidPass, 0},
		{tablesPass, 0},
		{kernelsPass, 0},
		{scalarizePass, 0},
		{accessorsPass, 0},
		{promotePass, 0}, // a variable left in memory counts as varying
		{simplifyPass, optional},
		{inlinePass, optional},
		{unrollPass, optional},
		{flattenPass, optional},
		{uniformityPass, 0},
		{shareWorkPass, 0},
		{linkLibraryPass, 0},
	}
}

// gangPipeline lists in order the passes that take a gang's code to WebAssembly.
var gangPipeline = []pipelineEntry{
	{widenHalfPass, 0},
	{uniformVariablesPass, optional},
	{maskPass, 0}, // before ISPC's promotion: only an assignment to memory still says what to blend
	{promotePass, optional},
	{simplifyPass, optional},
	{inlinePass, optional},
	{allOnPass, optional},
	{pureFunctionsPass, optional},
	{unrollPass, optional},
	{constantsPass, optional},
	{rangesPass, optional},
	{coalescePass, optional}, // after inlining and unrolling, which show the shapes of addresses
	{promotePass, optional},  // coalescing frees arrays that were indexed by programIndex
	{simplifyPass, optional},
	{numberValuesPass, optional},
	{conditionsPass, optional},
	{flattenPass, optional},
	{deadStoresPass, optional},
	{narrowPass, optional},
	{versionChecksPass, perThreadOnly | optional},
	{unswitchPass, optional},
	{interleavePass, optional},
	{combineAccessesPass, optional}, // after number-values, which shows that two fields have one base
	{contiguousPass, optional},
	{simplifyPass, optional},
	{barriersPass, perThreadOnly}, // late, so that only values that are really needed cross a barrier
	{checkPointersPass, checkedOnly},
	{swizzlePass, optional},
	{expandPass, 0},
	{splitPass, 0},
	{tidyPass, optional},
	{rotatePass, optional}, // late, since the other passes look for a test at the start of a loop
	{hoistPass, optional},
	{strengthPass, optional},
	{reassociatePass, optional},
	{numberValuesPass, optional},
	{prunePass, 0},
}

// Pipeline returns the passes that take a front end's IR to the WebAssembly back end. isPerThread
// says whether that IR is, or was, per-thread.
func Pipeline(isPerThread, optimize bool) []Step {
	if isPerThread {
		return selectSteps(perThreadOnly, optimize)
	}
	return selectSteps(0, optimize)
}

// CheckedPipeline is ISPC's pipeline with run-time checks. Slang's has none of its own, since an
// access outside a Slang buffer is defined, and goes to the null page.
func CheckedPipeline(optimize bool) []Step { return selectSteps(checkedOnly, optimize) }

// selectSteps returns the steps that have no flags but those enabled.
func selectSteps(enabled stepFlags, optimize bool) (list []Step) {
	if optimize {
		enabled |= optional
	}
	entries := []pipelineEntry{{prunePass, 0}}
	if buildconfig.HasSlang && enabled&perThreadOnly != 0 {
		entries = append(entries, perThreadPipeline()...)
	}
	for _, step := range append(entries, gangPipeline...) {
		if step.flags&^enabled == 0 {
			list = append(list, Step{step.Pass, step.flags&optional != 0})
		}
	}
	return list
}

// All returns each pass once, in the order in which they first run.
func All() (list []Pass) {
	add := func(pass Pass) {
		if !slices.ContainsFunc(list, func(p Pass) bool { return p.Name == pass.Name }) {
			list = append(list, pass)
		}
	}
	for _, step := range selectSteps(perThreadOnly|checkedOnly, true) {
		add(step.Pass)
	}
	if buildconfig.HasGPU {
		for _, step := range gpuPipeline() {
			add(step.Pass)
		}
	}
	return list
}

// Lookup returns the pass with the given name.
func Lookup(name string) (Pass, bool) {
	for _, pass := range All() {
		if pass.Name == name {
			return pass, true
		}
	}
	return Pass{}, false
}
