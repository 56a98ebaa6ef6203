// This file lists the built-in attributes, and the sites at which each attribute and modifier applies.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/internal/lazy"
	"github.com/lanewise/lanewise/ir"
)

// A site is a kind of declaration, statement or type that can be annotated. Values are bit sets.
type site uint32

const (
	onShaderParameter site = 1 << iota
	onVaryingGlobal        // a global that is declared in or out
	onStaticVariable
	onField
	onParameter
	onLocal
	onFunction
	onProperty
	onStruct
	onInterface
	onEnum
	onEnumCase
	onExtension
	onTypeAlias
	onModule
	onNamespace
	onType
	onLoop
	onIf
	onSwitch

	onGlobal      = onShaderParameter | onVaryingGlobal | onStaticVariable
	onVariable    = onGlobal | onField | onParameter | onLocal
	onCallable    = onFunction | onProperty
	onAggregate   = onStruct | onInterface | onEnum | onExtension
	onNamed       = onGlobal | onField | onCallable | onAggregate | onEnumCase | onTypeAlias | onModule | onNamespace
	onDeclaration = onNamed | onParameter | onLocal
	onValue       = onVariable | onCallable // what has a type
	onBinding     = onShaderParameter | onParameter
	onResource    = onBinding | onField
	onVarying     = onVaryingGlobal | onField | onParameter | onFunction
)

// siteNames is indexed by the number of a site's bit.
var siteNames = [...]string{
	"a global shader parameter", "a global input or output", "a static variable or a constant", "a field", "a parameter",
	"a local variable", "a function", "a property", "a struct", "an interface", "an enum", "an enum case", "an extension",
	"a type alias", "a module declaration", "a namespace or using declaration", "a type", "a loop", "an if statement", "a switch",
}

const primitiveModifiers = topologyModifiers | meshOutputModifiers | syntax.Payload

// modifierSites has the sites at which each modifier applies. One that is missing applies nowhere.
var modifierSites = [...]struct {
	modifiers syntax.Modifiers
	sites     site
}{
	{syntax.Public | syntax.Internal | syntax.Private | syntax.Extern | syntax.Export | syntax.ExternCpp, onNamed},
	{syntax.Static, onStaticVariable | onLocal | onCallable | onAggregate | onTypeAlias},
	{syntax.Const | syntax.Constexpr, onValue | onType},
	{syntax.Uniform, onResource},
	{syntax.GroupShared, onStaticVariable | onParameter},
	{syntax.In | syntax.Out | topologyModifiers, onVaryingGlobal | onParameter},
	{syntax.Ref | syntax.ConstRef | primitiveModifiers, onParameter},
	{syntax.Exported, onModule},
	{syntax.Inline | syntax.Override, onCallable},
	{syntax.Prefix | syntax.Postfix, onFunction},
	{syntax.RowMajor | syntax.ColumnMajor | syntax.UNorm | syntax.SNorm, onValue | onType},
	{syntax.NoDiff, onValue&^onLocal | onType},
	{syntax.Dyn, onVariable | onInterface},
	{syntax.Flat | syntax.NoPerspective | syntax.Centroid | syntax.PerSample | syntax.Linear | syntax.PerVertex, onVarying},
	{syntax.Coherent, onResource | onStaticVariable},
	{syntax.Volatile, onVariable},
	{syntax.Precise, onVariable&^onShaderParameter | onFunction},
	// These assert something that no output depends on.
	{syntax.ReadOnly | syntax.WriteOnly | syntax.Restrict | syntax.DynamicUniform, onVariable},
	{syntax.EffectShared, onShaderParameter},
	{syntax.ActualGlobal, onStaticVariable},
}

// An attributeGroup describes built-in attributes that follow the same rules.
type attributeGroup struct {
	names string // separated by spaces, with "_" in place of "::"
	sites site
	// maxIntegers, if not 0, requires from 1 to that many arguments, all non-negative integer constants.
	maxIntegers int
	// stages lists the stages whose entry points the attribute configures. Such a name is case-insensitive.
	stages ir.StageSet
	// ignoredBecause is the reason for a warning, if the attribute is ignored on every target.
	ignoredBecause string
}

var attributeGroups = [...]attributeGroup{
	// Entry points.
	{names: "shader", sites: onFunction, stages: ir.SupportedStages},
	{names: "MaximallyReconverges", sites: onFunction, stages: ir.SupportedStages},
	{names: "numthreads", sites: onFunction, stages: ir.GroupStages},
	{names: "WaveSize DerivativeGroupQuad DerivativeGroupLinear", sites: onFunction, stages: 1 << ir.ComputeStage},
	{names: "earlydepthstencil QuadDerivatives RequireFullQuads", sites: onFunction, stages: 1 << ir.FragmentStage},
	{names: "maxvertexcount instance", sites: onFunction, stages: 1 << ir.GeometryStage},
	{names: "maxtessfactor outputcontrolpoints patchconstantfunc", sites: onFunction, stages: 1 << ir.HullStage},
	{names: "domain partitioning", sites: onFunction, stages: tessellationStages},
	{names: "outputtopology", sites: onFunction, stages: tessellationStages | 1<<ir.MeshStage},

	// Bindings and layout.
	{names: "vk_binding gl_binding", sites: onBinding, maxIntegers: 2},
	{names: "vk_set", sites: onBinding, maxIntegers: 1},
	{names: "vk_push_constant push_constant vk_shader_record shader_record vk_shaderRecordEXT vk_shaderRecordNV", sites: onBinding},
	{names: "vk_input_attachment_index", sites: onResource, maxIntegers: 1},
	{names: "format vk_image_format", sites: onResource},
	{names: "vk_offset", sites: onField | onShaderParameter, maxIntegers: 1},
	{names: "vk_location vk_index", sites: onVarying, maxIntegers: 1},
	{names: "vk_constant_id", sites: onShaderParameter | onStaticVariable, maxIntegers: 1},
	{names: "SpecializationConstant vk_specialization_constant", sites: onShaderParameter | onStaticVariable},

	// Language semantics.
	{names: "mutating nonmutating constref __ref NoDiscard OverloadRank __implicit_conversion", sites: onFunction},
	{names: "deprecated RemovedSince", sites: onDeclaration},
	{names: "Flags UnscopedEnum", sites: onEnum},
	{names: "anyValueSize Specialize COM", sites: onInterface},
	{names: "__AttributeUsage __NonCopyableType", sites: onStruct},
	{names: "Differentiable ForwardDifferentiable BackwardDifferentiable MaybeDifferentiable NoDiffThis", sites: onCallable},
	{names: "TreatAsDifferentiable", sites: onCallable | onInterface},
	{names: "ForwardDerivative BackwardDerivative PrimalSubstitute ForwardDerivativeOf BackwardDerivativeOf PrimalSubstituteOf", sites: onFunction},
	{names: "DerivativeMember", sites: onField},
	{names: "MaxIters", sites: onLoop},

	// Optimization hints, which reach the targets that can express them.
	{names: "unroll ForceUnroll loop fastopt allow_uav_condition", sites: onLoop},
	{names: "branch flatten", sites: onIf | onSwitch},
	{names: "forcecase call", sites: onSwitch},
	{names: "ForceInline noinline", sites: onCallable},

	// Hints that no target expresses, and assertions that no output depends on.
	{names: "__unsafeForceInlineEarly noRefInline PreferRecompute PreferCheckpoint __readNone __NoSideEffect NonUniformReturn", sites: onCallable},
	{names: "require allow __AlwaysFoldIntoUseSiteAttribute", sites: onDeclaration},
	{names: "vk_aliased_pointer vk_restrict_pointer disable_array_flattening", sites: onVariable},
	{names: "sealed open", sites: onAggregate},
	{names: "ExperimentalModule", sites: onModule},
	// These only affect targets, stages and target code that are rejected.
	{names: "CudaKernel CudaHost CudaDeviceExport CUDAKernel CUDAHost CUDADeviceExport TorchEntryPoint AutoPyBindCUDA", sites: onFunction},
	{names: "PyExport raypayload RequirePrelude", sites: onAggregate},
	{names: "__glsl_extension __glsl_version __spirv_version __requiresNVAPI spv_target_env_1_3", sites: onDeclaration},

	{names: "__target_intrinsic __intrinsic_op vk_spirv_instruction", sites: onFunction},
	{names: "__specialized_for_target", ignoredBecause: "the Slang definition is used on every target"},
	{names: "DllImport DllExport", ignoredBecause: "a module exports only its entry points, and imports no functions"},
	{names: "__extern", ignoredBecause: "use the extern modifier"},
	{names: "HasTrivialForwardDerivative", ignoredBecause: "use [TreatAsDifferentiable]"},
	{names: "Shader64BitIndexing", ignoredBecause: "buffer indices have 32 bits"},
	{names: "vk_std140 vk_std430 vk_scalar", ignoredBecause: "name the layout in the type, as in ConstantBuffer<T, Std430DataLayout>"},
}

var cachedAttributeIndex lazy.Value[map[string]*attributeGroup]

// attributeIndex has each group under its names, which are in lower case if they are case-insensitive.
func attributeIndex() map[string]*attributeGroup {
	return cachedAttributeIndex.Get(buildAttributeIndex)
}

func buildAttributeIndex() map[string]*attributeGroup {
	index := map[string]*attributeGroup{}
	for i := range attributeGroups {
		group := &attributeGroups[i]
		for name := range strings.FieldsSeq(group.names) {
			if group.stages != 0 {
				name = strings.ToLower(name)
			}
			index[name] = group
		}
	}
	return index
}

// findAttributeGroup returns nil if name is not a built-in attribute.
func findAttributeGroup(name string) *attributeGroup {
	if group := attributeIndex()[strings.ToLower(name)]; group != nil && group.stages != 0 {
		return group
	}
	return attributeIndex()[name]
}

// AttributeNames returns the names of the built-in attributes, with "_" in place of "::".
func AttributeNames() (names []string) {
	for _, group := range attributeGroups {
		names = append(names, strings.Fields(group.names)...)
	}
	return names
}
