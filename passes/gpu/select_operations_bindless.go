package gpu

// This file selects the operations on descriptor handles. A handle's first word is an index in a
// heap: an unbounded array of all the descriptors of one type.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A heapKey identifies a heap by the type of a pointer to its elements, and by its binding.
type heapKey struct {
	pointerType *ir.Inst
	binding     ir.Binding
}

// The values of the library's DescriptorKind.
const (
	textureDescriptor = 1 + iota
	combinedDescriptor
	constantBufferDescriptor
	storageBufferDescriptor
	samplerDescriptor
	accelerationStructureDescriptor
	uniformTexelBufferDescriptor
	storageTexelBufferDescriptor
)

// separateHeapBindings has the binding of each DescriptorKind under BindlessDescriptorOptions.None.
// A writable texture takes the one after textureDescriptor's.
var separateHeapBindings = [...]int{
	samplerDescriptor: 0, combinedDescriptor: 1, textureDescriptor: 2, uniformTexelBufferDescriptor: 4,
	storageTexelBufferDescriptor: 5, constantBufferDescriptor: 6, storageBufferDescriptor: 7, accelerationStructureDescriptor: 8,
}

func getDescriptorKind(r ir.ResourceType) int {
	switch {
	case r.Class == ir.Sampler:
		return samplerDescriptor
	case r.Class == ir.ConstantBlock:
		return constantBufferDescriptor
	case r.Class == ir.AccelerationStructure:
		return accelerationStructureDescriptor
	case r.Class != ir.Texture:
		return storageBufferDescriptor
	case r.Combined:
		return combinedDescriptor
	case r.Shape != "Buffer":
		return textureDescriptor
	case r.Writes:
		return storageTexelBufferDescriptor
	}
	return uniformTexelBufferDescriptor
}

// getDescriptorAccess returns a value of the library's DescriptorAccess.
func getDescriptorAccess(r ir.ResourceType) int {
	const unknown, read, readWrite, write, rasterizerOrdered = -1, 0, 1, 2, 3
	switch {
	case r.Class == ir.Sampler:
		return unknown
	case !r.Writes:
		return read
	case !r.Reads:
		return write
	case r.Ordered && r.Class == ir.Texture:
		return rasterizerOrdered
	}
	return readWrite
}

// selectBindlessOperation returns what replaces call, or nil if name is not an operation on descriptors.
func (s *selector) selectBindlessOperation(name string, call *ir.Inst) *ir.Inst {
	switch t := call.Type(); name {
	case "descriptor_kind":
		r, _ := ir.ResourceOf(call.Arg(1).Type().Arg(0))
		return s.Int(t, getDescriptorKind(r))
	case "descriptor_access":
		r, _ := ir.ResourceOf(call.Arg(1).Type().Arg(0))
		return s.Int(t, getDescriptorAccess(r))
	case "separate_heap_element":
		return s.emitHeapElement(call, call.Arg(1), true)
	case intrinsic.CastResource.String():
		return s.EmitIntrinsic(intrinsic.CastResource, t, call.Arg(1))
	}
	return nil
}

func (s *selector) emitHandleBits(handle *ir.Inst) *ir.Inst {
	return s.Emit(ir.Field, handleBits(s.Builder.Module), handle, s.Int32(0))
}

// getHeapMode returns the value of the decoration ir.Heap for resources like r, or "" for a bound array.
func getHeapMode(m *ir.Module, r ir.ResourceType) string {
	switch {
	case !m.Target.Capabilities().NativeHeaps:
		return ""
	case m.Options.HasCapability("spvDescriptorHeapEXT"):
		return "native"
	case r.Class == ir.AccelerationStructure, m.Options.HasCapability("spvBindlessTextureNV") && (r.Class == ir.Texture || r.Class == ir.Sampler):
		return "address"
	}
	return ""
}

// emitHeapElement returns the address of the descriptor that handle identifies, which replaces pointer.
func (s *selector) emitHeapElement(pointer, handle *ir.Inst, isSeparate bool) *ir.Inst {
	m, t := s.Builder.Module, pointer.Type()
	r, _ := ir.ResourceOf(t.Arg(0))
	mode := getHeapMode(m, r)
	binding, isBound := handle.Type().BindingAt("")
	switch {
	case !s.Target.Capabilities().DescriptorHeaps:
		return s.emitUnsupported(t, "%s; index an array of resources", describeUnsupported(s.Target, "descriptor heaps", "6.6"))
	case !isBound:
		return s.emitUnsupported(t, "a %s would need several descriptors, and a handle picks one", handle.Type().Name())
	case r.Class == ir.AccelerationStructure && mode == "":
		return s.emitUnsupported(t, "a %s is not supported for %s; construct the acceleration structure from its address", handle.Type().Name(), s.Target.Title())
	case isSeparate && r.Writes && getDescriptorKind(r) == textureDescriptor:
		binding.Index = separateHeapBindings[textureDescriptor] + 1
	case isSeparate:
		binding.Index = separateHeapBindings[getDescriptorKind(r)]
	}
	key := heapKey{t, binding}
	if s.heaps[key] == nil {
		heap := newSpaceGlobal(m, "heap", s.Compound(ir.OpenArray, t.Arg(0)), ir.UniformSpace)
		if heap.AddBinding("", binding); mode != "" {
			heap.DecorateWith(ir.Heap, mode)
		}
		s.heaps[key], heap.Pos = heap, analysis.UserPos(pointer)
	}
	bits, u32 := s.emitHandleBits(handle), s.Type(ir.U32)
	if mode == "address" || mode != "" && r.Combined { // the second word is needed too
		return s.Emit(ir.ElementAddress, t, s.heaps[key], s.Emit(ir.Reinterpret, s.Type(ir.U64), bits))
	}
	return s.Emit(ir.ElementAddress, t, s.heaps[key], s.EmitIntrinsic(intrinsic.NonUniform, u32, s.Emit(ir.Element, u32, bits, s.Int32(0))))
}

// redirectCast binds another global, of the type of cast, where the resource p is bound.
func (s *parameterSplitter) redirectCast(cast *ir.Inst, p parameterPath) {
	p.t, p.view = cast.Type(), cast.Type().Name()
	s.redirect(cast, p)
	cast.Delete()
}

// loadUnboundedArrays indexes the value of a variable that contains an unbounded array, in place of
// its address, so that the variable can be promoted.
func loadUnboundedArrays(f *ir.Inst) (changed bool) {
	for _, v := range rewrite.AllVars(f) {
		for _, address := range v.Users() {
			if v.Arg(0).Op == ir.OpenArray && address.Op == ir.ElementAddress && isResourceType(address.Type().Arg(0)) {
				for _, load := range address.Users() {
					if b := ir.Before(load); load.Op == ir.Load {
						load.Replace(b.Emit(ir.Element, load.Type(), b.LoadVar(v), address.Arg(1)))
						changed = true
					}
				}
			}
		}
	}
	return changed
}
