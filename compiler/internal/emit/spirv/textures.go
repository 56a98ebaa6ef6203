package spirv

// This file declares the types of textures, and writes what is done with them.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

func boolToInt(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (e *emitter) resourceType(g *ir.Inst) *id {
	switch r, _ := ir.ResourceOf(ir.DescriptorOf(g)); {
	case r.Class == ir.Sampler:
		return e.declareOnce(declarations, "sampler", "TypeSampler", nil)
	case r.Class == ir.AccelerationStructure:
		return e.typeOf(ir.DescriptorOf(g))
	case r.Combined:
		return e.sampledType(g)
	}
	return e.imageType(g)
}

func (e *emitter) sampledType(g *ir.Inst) *id {
	image := e.imageType(g)
	return e.declareOnce(declarations, "sampled_"+image.name, "TypeSampledImage", nil, image)
}

// formatOf returns the format of a texture. As in slangc, the host may bind any unless the program
// names one, or needs one for atomic operations.
func formatOf(g *ir.Inst, r ir.ResourceType) string {
	if !r.Writes || !g.Has(ir.Format) && !isAtomic(g) {
		return "Unknown"
	}
	return nameOf("Format", ir.FormatOf(g, r).SPIRV)
}

func isAtomic(texture *ir.Inst) bool {
	return slices.ContainsFunc(texture.Users(), func(user *ir.Inst) bool {
		if user.Op == ir.Intrinsic {
			return user.IntrinsicKind() == intrinsic.TexelAddress
		}
		return isAtomic(user)
	})
}

func (e *emitter) imageType(g *ir.Inst) *id {
	r, _ := ir.ResourceOf(ir.DescriptorOf(g))
	dimension, use, sampled := r.Shape, "Sampled", 1
	if r.Writes || r.Shape == "Subpass" {
		use, sampled = "Image", 2
	}
	switch {
	case r.Shape == "Subpass":
		dimension = "SubpassData"
	case r.Shape == "1D" || r.Shape == "Buffer":
		e.require(use + r.Shape)
	case r.Shape == "Cube" && r.Array:
		e.require("SampledCubeArray")
	case r.Writes && r.Multisampled:
		if e.require("StorageImageMultisample"); r.Array {
			e.require("ImageMSArray")
		}
	}
	if r.Sampled().Width() == 64 {
		e.require("Int64ImageEXT")
	}
	return e.declareOnce(declarations, "image"+r.Shape, "TypeImage", nil, e.typeOf(r.Sampled()), "Dim."+dimension,
		boolToInt(r.Depth || g.Has(ir.Depth)), boolToInt(r.Array), boolToInt(r.Multisampled), sampled, "Format."+formatOf(g, r))
}

// descriptorKind returns Vulkan's word for the kind of descriptor that a global is.
func descriptorKind(g *ir.Inst) string {
	r, _ := ir.ResourceOf(ir.DescriptorOf(g))
	switch class := classOf(g); {
	case class == "StorageBuffer":
		return class
	case class == "Uniform":
		return "UniformBuffer"
	case r.Shape == "Subpass":
		return "InputAttachment"
	case r.Shape == "Buffer":
		return [...]string{"UniformTexelBuffer", "StorageTexelBuffer"}[boolToInt(r.Writes)]
	}
	return [...]string{"SampledImage", "StorageImage"}[boolToInt(r.Writes)]
}

// A texture is a resource that has been loaded from its global.
type texture struct {
	ir.ResourceType
	global       *ir.Inst
	id           *id
	isNonUniform bool
}

func (e *emitter) loadResource(load *ir.Inst) texture {
	g, indices := splitAccessChain(load.Arg(0))
	r, _ := ir.ResourceOf(load.Type())
	if g.Has(ir.Heap) {
		return texture{r, g, e.loadFromHeap(g, indices[0], r), false}
	}
	p := e.addressInGlobal(g, e.resourceType(g), indices)
	return e.derive(texture{r, g, nil, p.isNonUniform}, "Load", e.resourceType(g), p.id)
}

// derive makes another form of a texture, which is non-uniform if x is.
func (e *emitter) derive(x texture, op string, t *id, operands ...operand) texture {
	if x.id = e.emitAs(op, t, operands...); x.isNonUniform {
		e.decorate(x.id, "NonUniform")
	}
	return x
}

func (e *emitter) texelAddress(t *ir.Inst, args []*ir.Inst) pointer {
	g, indices := splitAccessChain(args[0].Arg(0))
	r, _ := ir.ResourceOf(args[0].Type())
	if !strings.HasPrefix(formatOf(g, r), "R"+strconv.Itoa(t.Width())) || t != r.Sampled() {
		e.errorf("in SPIR-V, an atomic operation on a texture needs texels of one number of 32 or 64 bits")
	}
	p := e.addressInGlobal(g, e.resourceType(g), indices)
	if g.Has(ir.Heap) {
		return pointer{id: e.emitAs("UntypedImageTexelPointerEXT", e.untypedPointerTo("Image"), e.resourceType(g), p.id, e.value(args[1]), e.word(0)), class: "Image"}
	}
	texel := e.derive(texture{isNonUniform: p.isNonUniform}, "ImageTexelPointer", e.pointerTo("Image", e.typeOf(t)), p.id, e.value(args[1]), e.word(0))
	return pointer{id: texel.id, class: "Image"}
}

func (e *emitter) emitTextureOperation(kind intrinsic.Kind, t *ir.Inst, args []*ir.Inst) *id {
	x := e.loadResource(args[0])
	if kind.Is(intrinsic.Sampling | intrinsic.Gathering | intrinsic.LevelQuery) {
		if !x.Combined {
			sampler := e.loadResource(args[1])
			x.isNonUniform = x.isNonUniform || sampler.isNonUniform
			x = e.derive(x, "SampledImage", e.sampledType(x.global), x.id, sampler.id)
		}
		return e.sample(kind, t, x.id, args[2:])
	}
	if x.Combined {
		x = e.derive(x, "Image", e.imageType(x.global), x.id)
	}
	return e.emitImageAccess(kind, t, x, e.each(args[1:], e.value))
}

// sample writes an operation that has a sampler. Its arguments start with the coordinate.
func (e *emitter) sample(kind intrinsic.Kind, t *ir.Inst, sampled *id, args []*ir.Inst) *id {
	operands := []operand{sampled, e.value(args[0])}
	if kind.Is(intrinsic.LevelQuery) {
		both := e.emit("ImageQueryLod", e.ir.Compound(ir.Vector, t, e.ir.Int32(2)), operands...)
		return e.emit("CompositeExtract", t, both, boolToInt(kind == intrinsic.LevelOfDetailUnclamped))
	}
	offset, extras, compares := args[len(args)-1], e.each(args[1:len(args)-1], e.value), kind.Is(intrinsic.Comparing)
	isGather, depth := kind.Is(intrinsic.Gathering), [...]string{"", "Dref"}[boolToInt(compares)]
	if compares || isGather { // the reference or the channel
		operands, extras = append(operands, extras[0]), extras[1:]
	}
	op, mask := "ImageSample"+depth+"ImplicitLod", []string{}
	switch kind {
	case intrinsic.SampleBias:
		mask = append(mask, "Bias")
	case intrinsic.SampleLevel, intrinsic.SampleCompareLevel:
		op, mask = "ImageSample"+depth+"ExplicitLod", append(mask, "Lod")
	case intrinsic.SampleGrad:
		op, mask = "ImageSampleExplicitLod", append(mask, "Grad")
	}
	if isGather {
		op = "Image" + depth + "Gather"
	}
	switch components, isConstant := ir.ConstantInts(offset); {
	case ir.IsZeroOffset(offset):
	case isConstant:
		mask, extras = append(mask, "ConstOffset"), append(extras, e.offset(offset.Type(), components))
	case isGather:
		mask, extras = append(mask, "Offset"), append(extras, e.value(offset))
	default:
		e.errorf("the offset of a sampling must be known when the program is compiled")
	}
	if len(mask) > 0 {
		operands = append(append(operands, "Operands."+strings.Join(mask, "|")), extras...)
	}
	return e.emit(op, t, operands...)
}

func (e *emitter) offset(t *ir.Inst, components []int) *id {
	constants := make([]operand, len(components))
	for n, component := range components {
		constants[n] = e.value(e.ir.Int32(component))
	}
	if len(constants) == 1 {
		return constants[0].(*id)
	}
	return e.declareOnce(declarations, "", "ConstantComposite", e.typeOf(t), constants...)
}

// emitImageAccess writes an operation that has no sampler.
func (e *emitter) emitImageAccess(kind intrinsic.Kind, t *ir.Inst, x texture, values []operand) *id {
	hasLevels := x.HasLevels()
	if x.Writes && formatOf(x.global, x.ResourceType) == "Unknown" && kind.Is(intrinsic.TexelAccess) {
		e.require("StorageImage" + [...]string{"Read", "Write"}[boolToInt(kind == intrinsic.TexelStore)] + "WithoutFormat")
	}
	switch {
	case kind == intrinsic.TexelStore:
		if x.Multisampled {
			values = slices.Insert(values, 2, "Operands.Sample")
		}
		e.emitVoid("ImageWrite", append([]operand{x.id}, values...)...)
		return nil
	case kind == intrinsic.TextureSize && hasLevels:
		return e.emit("ImageQuerySizeLod", t, x.id, values[0])
	case kind == intrinsic.TextureSize:
		return e.emit("ImageQuerySize", t, x.id)
	case kind == intrinsic.TextureLevels && hasLevels:
		return e.emit("ImageQueryLevels", t, x.id)
	case kind == intrinsic.TextureLevels:
		return e.word(1)
	case kind == intrinsic.TextureSamples:
		return e.emit("ImageQuerySamples", t, x.id)
	case kind == intrinsic.SubpassLoad:
		values = slices.Insert(values, 0, operand(e.offset(e.ir.Compound(ir.Vector, e.ir.Type(ir.I32), e.ir.Int32(2)), []int{0, 0})))
	}
	operands := []operand{x.id, values[0]}
	if x.Multisampled {
		operands = append(operands, "Operands.Sample", values[1])
	} else if hasLevels {
		operands = append(operands, "Operands.Lod", values[1])
	}
	return e.emit([...]string{"ImageFetch", "ImageRead"}[boolToInt(x.Writes || x.Shape == "Subpass")], t, operands...)
}
