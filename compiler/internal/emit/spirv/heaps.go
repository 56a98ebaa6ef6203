package spirv

// This file accesses the descriptors that have no binding: those in the heaps of
// SPV_EXT_descriptor_heap, and those whose handles are 64-bit addresses.

import (
	"cmp"

	"github.com/lanewise/lanewise/ir"
)

// addressSize is the bytes of a handle that is an address.
const addressSize = 8

func getHeapMode(g *ir.Inst) string {
	mode, _ := g.Decoration[string](ir.Heap)
	return mode
}

func (e *emitter) untypedPointerTo(class string) *id {
	return e.declareOnce(declarations, "untyped_"+class, "TypeUntypedPointerKHR", nil, "Storage."+class)
}

// getHeapVariable returns the variable with the built-in name, ResourceHeapEXT or SamplerHeapEXT.
func (e *emitter) getHeapVariable(name string) *id {
	if e.shared[name] == nil {
		e.minorVersion = max(e.minorVersion, 4)
		e.require("DescriptorHeapEXT")
		e.shared[name] = e.add(declarations, "UntypedVariableKHR", e.untypedPointerTo("UniformConstant"), e.named(name), "Storage.UniformConstant")
		e.decorate(e.shared[name], "BuiltIn", "BuiltIn."+name)
	}
	e.use(e.shared[name])
	return e.shared[name]
}

func (e *emitter) getDescriptorSize(descriptorType *id) *id {
	return e.declareOnce(declarations, "size_"+descriptorType.name, "ConstantSizeOfEXT", e.typeOf(e.ir.Type(ir.U32)), descriptorType)
}

func (e *emitter) getBufferDescriptorType(class string) *id {
	return e.declareOnce(declarations, "buffer_"+class, "TypeBufferEXT", nil, "Storage."+class)
}

// getUnifiedStride returns the larger of the sizes of an image's and a buffer's descriptor.
func (e *emitter) getUnifiedStride() *id {
	image := e.declareOnce(declarations, "image2D", "TypeImage", nil, e.typeOf(e.ir.Type(ir.F32)), "Dim.2D", 0, 0, 0, 1, "Format.Unknown")
	imageSize, bufferSize := e.getDescriptorSize(image), e.getDescriptorSize(e.getBufferDescriptorType("StorageBuffer"))
	isImageLarger := e.declareOnce(declarations, "", "SpecConstantOp", e.typeOf(e.ir.Type(ir.Bool)), "Op.UGreaterThan", imageSize, bufferSize)
	return e.declareOnce(declarations, "heap_stride", "SpecConstantOp", e.typeOf(e.ir.Type(ir.U32)), "Op.Select", isImageLarger, imageSize, bufferSize)
}

// emitHeapPointer returns an untyped pointer to the descriptor at index. defaultStride is 0 for its size.
func (e *emitter) emitHeapPointer(descriptorType, index *id, isSampler bool, defaultStride int) *id {
	heap, stride := "ResourceHeapEXT", e.ir.Options.ResourceHeapStride
	if isSampler {
		heap, stride = "SamplerHeapEXT", e.ir.Options.SamplerHeapStride
	}
	variable, key := e.getHeapVariable(heap), "heap of "+descriptorType.name
	if e.shared[key] == nil {
		var strideID *id // it must be declared before the array
		switch stride = cmp.Or(stride, defaultStride); {
		case stride > 0:
		case e.ir.Options.UnifiedHeapStride && !isSampler:
			strideID = e.getUnifiedStride()
		default:
			strideID = e.getDescriptorSize(descriptorType)
		}
		e.shared[key] = e.add(declarations, "TypeRuntimeArray", nil, e.newID(descriptorType.name+"_heap"), descriptorType)
		if strideID == nil {
			e.decorate(e.shared[key], "ArrayStride", stride)
		} else {
			e.add(annotations, "DecorateId", nil, nil, e.shared[key], "Decoration.ArrayStrideIdEXT", strideID)
		}
	}
	return e.emitAs("UntypedAccessChainKHR", e.untypedPointerTo("UniformConstant"), e.shared[key], variable, index)
}

// addressInHeap is addressInGlobal for a heap. The first index selects the descriptor.
func (e *emitter) addressInHeap(g *ir.Inst, pointee *id, indices []*ir.Inst) pointer {
	class, t := e.getStorageClass(g), ir.DescriptorOf(g)
	r, _ := ir.ResourceOf(t)
	switch {
	case getHeapMode(g) != "native" || r.Combined:
		e.errorf("the %s that this handle identifies has no address, which an atomic operation needs", t.Name())
		return pointer{id: e.word(0), class: class}
	case ruleOf(g) == "":
		return pointer{id: e.emitHeapPointer(pointee, e.value(indices[0]), r.Class == ir.Sampler, 0), class: class}
	}
	e.requireStorage(class, t, map[*ir.Inst]bool{})
	descriptor := e.emitHeapPointer(e.getBufferDescriptorType(class), e.value(indices[0]), false, 0)
	buffer := e.emitAs("BufferPointerEXT", e.pointerTo(class, e.block(t, ruleOf(g))), descriptor)
	if g.Has(ir.Coherent) {
		e.decorate(buffer, "Coherent")
	}
	return e.emitAccessChain(pointer{id: buffer, class: class}, pointee, e.each(indices[1:], e.value))
}

// loadFromHeap returns the texture, the sampler or the acceleration structure at index in the heap g.
func (e *emitter) loadFromHeap(g, index *ir.Inst, r ir.ResourceType) *id {
	t, handle, u32 := e.resourceType(g), e.value(index), e.ir.Type(ir.U32)
	isNative := getHeapMode(g) == "native"
	switch {
	case r.Class == ir.AccelerationStructure:
		if u64 := e.typeOf(e.ir.Type(ir.U64)); isNative {
			handle = e.emitAs("Load", u64, e.emitHeapPointer(u64, handle, false, addressSize))
		}
		return e.emitAs("ConvertUToAccelerationStructureKHR", t, handle)
	case isNative && r.Combined:
		words := e.emit("Bitcast", e.ir.Compound(ir.Vector, u32, e.ir.Int32(2)), handle)
		imageType, samplerType := e.imageType(g), e.declareOnce(declarations, "sampler", "TypeSampler", nil)
		image := e.emitAs("Load", imageType, e.emitHeapPointer(imageType, e.emit("CompositeExtract", u32, words, 0), false, 0))
		sampler := e.emitAs("Load", samplerType, e.emitHeapPointer(samplerType, e.emit("CompositeExtract", u32, words, 1), true, 0))
		return e.emitAs("SampledImage", t, image, sampler)
	case isNative:
		return e.emitAs("Load", t, e.emitHeapPointer(t, handle, r.Class == ir.Sampler, 0))
	case r.Class == ir.Sampler:
		return e.emitAs("ConvertUToSamplerNV", t, handle)
	case r.Combined:
		return e.emitAs("ConvertUToSampledImageNV", t, handle)
	}
	return e.emitAs("ConvertUToImageNV", t, handle)
}

// addHandleAddressingMode follows the memory model, if a handle is converted to a texture or a sampler.
func (e *emitter) addHandleAddressingMode() {
	if e.required["BindlessTextureNV"] {
		e.add(imports, "SamplerImageAddressingModeNV", nil, nil, 8*addressSize)
	}
}
