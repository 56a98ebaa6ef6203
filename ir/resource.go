package ir

// This file tells what a resource type is from its decoration, and lists the formats of images.

import (
	"iter"
	"math"
	"strconv"
	"strings"
)

// A ResourceClass is a family of resources that the same operations work on.
type ResourceClass uint8

// The classes.
const (
	ConstantBlock ResourceClass = iota + 1
	ParameterBlock
	StructuredBuffer
	ByteBuffer
	Texture // texel buffers and subpass inputs too
	Sampler
	Handle // a DescriptorHandle
	AccelerationStructure
	// These two are not bound. A shader makes them, and a GPU cannot copy them.
	RayQuery
	HitObject
)

// DataField names the member of a block or a buffer that points to its contents.
const DataField = "__data"

// A ResourceType describes a Struct with a Resource decoration.
type ResourceType struct {
	Class         ResourceClass
	Reads, Writes bool
	// Counter says that it is an append or a consume buffer.
	Counter bool
	// Ordered says that a pixel's primitives use it in the order in which they were drawn.
	Ordered bool
	// Shape is a texture's: "1D", "2D", "3D", "Cube", "Buffer" or "Subpass".
	Shape               string
	Array, Multisampled bool
	// Combined says that a texture has its sampler built in.
	Combined bool
	// Depth says that a texture is made for comparisons, or that a sampler makes them.
	Depth bool
	// Element is what a block holds, an element of a buffer, or a texel.
	Element *Inst
	// Layout is that of the pointers into a block or a buffer.
	Layout *Inst
}

// ResourceOf describes t, if it is a resource.
func ResourceOf(t *Inst) (r ResourceType, ok bool) {
	kind, ok := t.Decoration[string](Resource)
	if !ok {
		return r, false
	}
	take := func(word string) bool {
		before, after, found := strings.Cut(kind, word)
		kind = before + after
		return found
	}
	r.Counter = take("Append") || take("Consume")
	r.Ordered = take("RasterizerOrdered")
	r.Writes, r.Reads = r.Counter || r.Ordered || take("RW"), true
	if data := t.FindMember(DataField); data != nil && data.Arg(1).Op == PointerTo {
		r.Element, r.Layout = data.Arg(1).Arg(0), data.Arg(1).Arg(1)
	}
	switch kind {
	case "ConstantBuffer":
		r.Class = ConstantBlock
	case "ParameterBlock":
		r.Class = ParameterBlock
	case "StructuredBuffer":
		r.Class = StructuredBuffer
	case "ByteAddressBuffer":
		r.Class, r.Element = ByteBuffer, t.module.Type(U32)
	case "SamplerState", "SamplerComparisonState":
		r.Class, r.Depth = Sampler, take("Comparison")
	case "DynamicResource": // like a sampler, it is a descriptor with no contents
		r.Class = Sampler
	case "DescriptorHandle":
		r.Class = Handle
	case "RaytracingAccelerationStructure":
		r.Class = AccelerationStructure
	case "RayQuery":
		r.Class = RayQuery
	case "HitObject":
		r.Class = HitObject
	default:
		if take("WTexture") {
			r.Reads, r.Writes = false, true
		}
		r.Combined, r.Depth = take("Sampler"), take("Depth") || take("Shadow")
		r.Array, r.Multisampled = take("Array"), take("MS")
		_ = take("Texture") || take("Input")
		if r.Class, r.Shape = Texture, kind; r.Element == nil {
			r.Element = texelType(t)
		}
	}
	return r, true
}

// texelType reads a name such as "Texture2D<float4>", as no field of a texture has the texel's type.
func texelType(texture *Inst) *Inst {
	m, op := texture.module, F32
	_, texel, _ := strings.Cut(texture.Name(), "<")
	texel, _, _ = strings.Cut(strings.TrimRight(texel, ">"), ",")
	for n, name := range strings.Fields("half double int uint int8_t uint8_t int16_t uint16_t int64_t uint64_t") {
		if strings.HasPrefix(texel, name) {
			op = [...]Op{F16, F64, I32, U32, I8, U8, I16, U16, I64, U64}[n]
		}
	}
	if length, err := strconv.Atoi(texel[max(len(texel)-1, 0):]); err == nil {
		return m.Compound(Vector, m.Type(op), m.Int32(length))
	}
	return m.Type(op)
}

// Channels returns the scalar type of a texture's texels, and how many of those each has.
func (r ResourceType) Channels() (scalar *Inst, count int) {
	if r.Element.Op == Vector {
		return r.Element.Arg(0), r.Element.Length()
	}
	return r.Element, 1
}

// HasLevels reports whether a texture has mip levels.
func (r ResourceType) HasLevels() bool {
	return !r.Writes && !r.Multisampled && r.Shape != "Buffer" && r.Shape != "Subpass"
}

// Sampled returns the scalar type that a GPU reads from a texture: f32, or an integer of 32 or 64 bits.
func (r ResourceType) Sampled() *Inst {
	switch scalar, _ := r.Channels(); {
	case scalar.IsFloat():
		return scalar.module.Type(F32)
	case scalar.Width() == 64:
		return scalar
	case scalar.IsUnsigned():
		return scalar.module.Type(U32)
	default:
		return scalar.module.Type(I32)
	}
}

// An ImageFormat is how the texels of a writable texture are stored.
type ImageFormat struct {
	// Name is GLSL's. The unknown format has none in WGSL.
	Name, WGSL string
	SPIRV      int
}

// imageFormats are in the order of SPIR-V's numbers.
const imageFormats = `unknown: rgba32f:rgba32float rgba16f:rgba16float r32f:r32float rgba8:rgba8unorm rgba8_snorm:rgba8snorm
	rg32f:rg32float rg16f:rg16float r11f_g11f_b10f:rg11b10ufloat r16f:r16float rgba16:rgba16unorm rgb10_a2:rgb10a2unorm rg16:rg16unorm
	rg8:rg8unorm r16:r16unorm r8:r8unorm rgba16_snorm:rgba16snorm rg16_snorm:rg16snorm rg8_snorm:rg8snorm r16_snorm:r16snorm r8_snorm:r8snorm
	rgba32i:rgba32sint rgba16i:rgba16sint rgba8i:rgba8sint r32i:r32sint rg32i:rg32sint rg16i:rg16sint rg8i:rg8sint r16i:r16sint r8i:r8sint
	rgba32ui:rgba32uint rgba16ui:rgba16uint rgba8ui:rgba8uint r32ui:r32uint rgb10_a2ui:rgb10a2uint rg32ui:rg32uint rg16ui:rg16uint
	rg8ui:rg8uint r16ui:r16uint r8ui:r8uint r64ui: r64i:`

// FindStorageFeature returns the optional feature, if any, that WebGPU requires for a storage texture
// of this format. isSupported is false if no feature allows it to be both read and written.
func (f ImageFormat) FindStorageFeature(isReadWrite bool) (feature string, isSupported bool) {
	const tier2Formats = " r8 r8i r8ui r16f r16i r16ui rgba8 rgba8i rgba8ui rgba16f rgba16i rgba16ui rgba32f rgba32i rgba32ui "
	switch {
	case isReadWrite && !strings.HasPrefix(f.Name, "r32"):
		return "texture-formats-tier2", strings.Contains(tier2Formats, " "+f.Name+" ")
	case !strings.Contains(f.Name, "32") && !strings.HasPrefix(f.Name, "rgba"), f.Name == "rgba16", f.Name == "rgba16_snorm":
		return "texture-formats-tier1", true
	}
	return "", true
}

// ImageFormats yields every format.
func ImageFormats() iter.Seq[ImageFormat] {
	return func(yield func(ImageFormat) bool) {
		for n, names := range strings.Fields(imageFormats) {
			if glsl, wgsl, _ := strings.Cut(names, ":"); !yield(ImageFormat{glsl, wgsl, n}) {
				return
			}
		}
	}
}

// FindFormat returns the format that GLSL or WGSL has a name for. Vulkan spells them with no underscores.
func FindFormat(name string) (ImageFormat, bool) {
	bare := func(name string) string {
		return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "f_", ""), "_", "")
	}
	for format := range ImageFormats() {
		if name != "" && (bare(name) == bare(format.Name) || bare(name) == format.WGSL) {
			return format, true
		}
	}
	return ImageFormat{Name: "unknown"}, false
}

// FormatOf returns the format that a texture's declaration names, or else that of its texel type.
func FormatOf(declaration *Inst, r ResourceType) ImageFormat {
	name, named := declaration.Decoration[string](Format)
	if !named {
		scalar, count := r.Channels()
		suffix := "i"
		if scalar.IsFloat() {
			suffix = "f"
		} else if scalar.IsUnsigned() {
			suffix = "ui"
		}
		name = "rgba"[:min(count+count/3, 4)] + strconv.Itoa(scalar.Width()) + suffix
	}
	format, _ := FindFormat(name)
	return format
}

// UnboundedLength makes an Array an OpenArray. It specializes a function that is generic over an
// array's length for an unbounded array of resources.
const UnboundedLength = math.MinInt32
