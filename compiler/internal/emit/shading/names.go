package shading

// This file keeps the source's names, changed only as far as the language needs.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

const (
	commonKeywords = `asm bool break case cast catch class const const_cast continue default delete discard do
		dynamic_cast else enum explicit export extern external false filter for friend goto if inline interface namespace new
		noinline operator precise public reinterpret_cast resource return shared sizeof static static_cast struct switch
		template this throw true try typedef typename union using virtual volatile while `

	wgslKeywords = `NULL Self abstract active alias alignas alignof array as asm_fragment async atomic attribute auto await become
		binding_array co_await co_return co_yield coherent column_major common compile compile_fragment concept const_assert
		consteval constexpr constinit continuing crate debugger decltype demote demote_to_helper diagnostic enable extends
		fallthrough final finally fn from function fxgroup get groupshared highp impl implements import instanceof layout let loop lowp macro
		macro_rules match mediump meta mod module move mut mutable nil noexcept nointerpolation non_coherent noncoherent
		noperspective null nullptr of override package packoffset partition pass patch pixelfragment precision premerge priv private
		protected ptr pub read read_write readonly ref regardless register require requires restrict sampler sampler_comparison self set smooth snorm
		static_assert std storage subroutine super target thread_local trait type typeid typeof uniform unless unorm unsafe unsized use var
		varying wgsl where with workgroup write writeonly yield bitcast from_bits subgroup_size
		subgroup_invocation_id subgroup_id num_subgroups textureSample textureSampleBias textureSampleLevel textureSampleGrad
		textureSampleCompare textureSampleCompareLevel textureLoad textureStore textureGather textureGatherCompare textureDimensions
		textureNumLayers textureNumLevels textureNumSamples`

	cKeywords = `VULKAN centroid char double fixed float half in inout int long noperspective out packed sample sampler short
		uint uniform unsigned void `

	glslKeywords = `active atomic_uint attribute buffer coherent common demote devicecoherent flat highp input invariant layout length
		lowp main mediump nonprivate nonuniformEXT output partition patch precision queuefamilycoherent readonly restrict
		samplerShadow shadercallcoherent smooth subgroupcoherent subroutine superp terminateInvocation varying workgroupcoherent writeonly
		texture textureLod textureGrad textureOffset textureSize texelFetch imageLoad imageStore imageSize not equal
		notEqual lessThan lessThanEqual greaterThan greaterThanEqual mod modf fma inverse ldexp frexp isnan isinf sign radians degrees
		round outerProduct matrixCompMult bitfieldExtract bitfieldInsert bitfieldReverse packUnorm2x16 packSnorm2x16 packUnorm4x8
		packSnorm4x8 unpackUnorm2x16 unpackSnorm2x16 unpackUnorm4x8 unpackSnorm4x8 noise1 noise2 noise3 noise4 textureLodOffset textureGradOffset
		textureGather textureGatherOffset textureQueryLod textureQueryLevels textureSamples imageSamples subpassLoad debugPrintfEXT
		imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange
		imageAtomicCompSwap floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat subpassInput subpassInputMS
		isubpassInput usubpassInput isubpassInputMS usubpassInputMS pervertexEXT`

	hlslKeywords = `auto cbuffer column_major compile dword globallycoherent groupshared layout line lineadj linear matrix mutable
		nointerpolation NULL packoffset pass pixelshader point private protected register row_major sampler_state signed snorm
		stateblock string tbuffer technique texture triangle triangleadj unorm vector vertexshader vertices indices payload primitives
		Buffer RWBuffer ByteAddressBuffer RWByteAddressBuffer StructuredBuffer RWStructuredBuffer AppendStructuredBuffer
		ConsumeStructuredBuffer ConstantBuffer TextureBuffer SamplerState SamplerComparisonState InputPatch OutputPatch
		PointStream LineStream TriangleStream SubpassInput SubpassInputMS Texture asfloat asint asuint printf select and or
		asdouble double_bits join_words EvaluateAttributeAtCentroid
		BlendState DepthStencilState DepthStencilView RasterizerState RenderTargetView CompileShader ComputeShader DomainShader
		GeometryShader HullShader PixelShader VertexShader stateblock_state technique10 technique11`

	// typeStems are those that a size makes a type of.
	wgslTypeStems = "vec mat i u f"
	glslTypeStems = "vec ivec uvec bvec dvec hvec fvec mat dmat int uint float i u f"
	hlslTypeStems = "bool int uint half float double dword min"
	textureShapes = "1D 2D 3D Cube CUBE Buffer _1d _2d _3d _cube _depth_ _storage_ _multisampled"
)

type namer struct {
	names map[*ir.Inst]string
	// uses counts how often a name has been requested. A reserved one has been from the start.
	uses map[string]int
	// taken lists the names in the order they were reserved, so that a scope can free its own.
	taken       []string
	keywords    map[string]bool
	typeStems   []string
	temporaries int
}

func (p *printer) nameSymbols() {
	p.namer = namer{names: map[*ir.Inst]string{}, uses: map[string]int{}, keywords: map[string]bool{}}
	p.typeStems = strings.Fields(p.language.typeStems)
	for _, word := range strings.Fields(commonKeywords + p.language.keywords + p.extraKeywords) {
		p.keywords[word] = true
	}
	for _, word := range append(p.language.listBuiltInNames(), p.extraLibraryNames...) {
		p.uses[word] = 1
	}
	symbols := slices.Collect(p.module.Root.Children())
	for _, requested := range []func(*ir.Inst) bool{
		func(i *ir.Inst) bool { return i.Has(ir.Entry) },
		func(i *ir.Inst) bool { return i.Op == ir.Global && !isStageVariable(i) },
		func(i *ir.Inst) bool { return i.Op == ir.Struct && !i.Has(ir.Resource) },
		func(i *ir.Inst) bool { return i.Op == ir.Func && !ir.IsInitializer(i) && !i.Has(ir.Entry) },
	} {
		for _, symbol := range symbols {
			if requested(symbol) {
				p.names[symbol] = p.reserveName(symbol.Name())
			}
		}
	}
	for _, t := range symbols {
		fields := namer{uses: map[string]int{}, keywords: p.keywords, typeStems: p.typeStems}
		for member := t.First(); t.Op == ir.Struct && member != nil; member = member.Next() {
			if p.names[member] = fields.reserveName(member.Key()); p.language.reservesTypeNames && p.isTypeName(member.Key()) {
				p.names[member] = fields.reserveName(member.Key() + "_")
			}
		}
	}
}

// isTypeName reports whether a struct has the name, which HLSL would not take for a field's.
func (p *printer) isTypeName(name string) bool {
	return p.uses[name] > 0 && slices.ContainsFunc(slices.Collect(p.module.Root.Children()), func(t *ir.Inst) bool { return t.Op == ir.Struct && t.Name() == name })
}

// isIdentifierRune reports whether r is a letter or a digit in every language.
func isIdentifierRune(r rune) bool { return 'a' <= r|32 && r|32 <= 'z' || '0' <= r && r <= '9' }

// reserveName returns an unused name that is as close as possible to the requested one.
func (n *namer) reserveName(requested string) string {
	const maxLength = 100
	stem := strings.Join(strings.FieldsFunc(requested, func(r rune) bool { return !isIdentifierRune(r) }), "_")
	stem = strings.TrimSuffix(cmp.Or(stem[:min(len(stem), maxLength)], "value"), "_")
	if stem[0] <= '9' || strings.HasPrefix(strings.ToLower(stem), "gl_") {
		stem = "v" + stem
	}
	name := stem
	if n.keywords[stem] || n.isBuiltInType(stem) {
		name += "_"
	}
	for first := name; n.uses[name] > 0; n.uses[first]++ {
		name = stem + "_" + strconv.Itoa(n.uses[first])
	}
	n.uses[name], n.taken = 1, append(n.taken, name)
	return name
}

func (n *namer) isBuiltInType(name string) bool {
	if at := strings.IndexAny(name, "123468"); at > 0 && slices.Contains(n.typeStems, name[:at]) {
		rest := strings.TrimLeft(name[at:], "0123456789")
		return len(name[:at]) > 1 || len(name)-len(rest)-at > 1 || strings.HasPrefix(rest, "vec")
	}
	for _, kind := range [...]string{"sampler", "image", "exture"} {
		if before, shape, ok := strings.Cut(name, kind); ok && len(before) <= len("RWT") {
			return slices.ContainsFunc(strings.Fields(textureShapes), func(start string) bool { return strings.HasPrefix(shape, start) })
		}
	}
	return false
}

func (n *namer) reserveTemporary() string {
	n.temporaries++
	return n.reserveName("t" + strconv.Itoa(n.temporaries))
}

// scope returns the function that frees the names reserved from now on.
func (p *printer) scope() (end func()) {
	start := len(p.taken)
	if p.indent == 0 {
		p.temporaries = 0
	}
	return func() {
		for _, name := range p.taken[start:] {
			delete(p.uses, name)
		}
		p.taken = p.taken[:start]
	}
}

// releaseName frees a name before its scope ends.
func (n *namer) releaseName(name string) { delete(n.uses, name) }

// reserveGlobalName is reserveName for a name that outlives the scope.
func (n *namer) reserveGlobalName(requested string) string {
	name := n.reserveName(requested)
	n.taken = n.taken[:len(n.taken)-1]
	return name
}
