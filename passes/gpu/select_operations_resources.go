package gpu

// This file selects the operations on buffers and textures.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/protocol"
)

// rewriteResourceField rewrites the one use of a resource's fields that is outside the library: following
// the pointer in a block. It returns nil if inst has nothing to do with resources.
func (s *selector) rewriteResourceField(inst *ir.Inst) *ir.Inst {
	t := inst.Type()
	if inst.Op != ir.Make {
		t = inst.Arg(0).Type()
	}
	if inst.Op == ir.FieldAddress {
		t = t.Arg(0)
	}
	r, ok := ir.ResourceOf(t)
	isLoaded := !slices.ContainsFunc(inst.Users(), func(user *ir.Inst) bool { return user.Op != ir.Load })
	switch isBlock := r.Class == ir.ConstantBlock || r.Class == ir.ParameterBlock || r.Class == ir.Handle; {
	case !ok:
		return nil
	case r.Class == ir.Handle && inst.Op == ir.Make && inst.Arg(0).Op == ir.Convert && isPointer(inst.Arg(0)): // it is being unpacked
		return s.Emit(ir.Make, t, s.Emit(ir.Reinterpret, handleBits(s.Builder.Module), inst.Arg(0).Arg(0)))
	case isBlock && inst.Op == ir.Field:
		return s.dereference(inst, inst.Arg(0))
	case isBlock && inst.Op == ir.FieldAddress && isLoaded:
		for _, load := range inst.Users() {
			s.SetBefore(load)
			load.Replace(s.dereference(load, s.Load(t, inst.Arg(0))))
		}
		return s.Poison(inst.Type())
	}
	return s.emitUnsupported(inst.Type(), "on a GPU, a %s is not data: it cannot be made from bytes, or kept in an interface's value", t.Name())
}

func handleBits(m *ir.Module) *ir.Inst { return vectorOf(m.Type(ir.U32), 2) }

// dereference returns what stands for the pointer in a block or a handle.
func (s *selector) dereference(pointer, container *ir.Inst) *ir.Inst {
	t := pointer.Type()
	if r, _ := ir.ResourceOf(container.Type()); r.Class != ir.Handle {
		return s.EmitIntrinsic(intrinsic.Contents, t, container)
	}
	if packing := pointer.OnlyUser(); packing != nil && packing.Op == ir.Convert {
		packing.Replace(s.Emit(ir.Reinterpret, packing.Type(), s.emitHandleBits(container)))
		return s.Poison(t)
	}
	return s.emitHeapElement(pointer, container, false)
}

func (s *selector) elementOf(buffer, index *ir.Inst) *ir.Inst {
	r, _ := ir.ResourceOf(buffer.Type())
	contents := s.EmitIntrinsic(intrinsic.Contents, s.Compound(ir.PointerTo, s.Compound(ir.OpenArray, r.Element), r.Layout), buffer)
	return s.Emit(ir.ElementAddress, s.Compound(ir.PointerTo, r.Element, r.Layout), contents, index)
}

func (s *selector) selectBufferOperation(name string, r ir.ResourceType, call *ir.Inst) *ir.Inst {
	t, buffer := call.Type(), call.Arg(1)
	switch name {
	case "element":
		return s.elementOf(buffer, call.Arg(2))
	case "load":
		return s.Load(t, s.elementOf(buffer, call.Arg(2)))
	case "bytes":
		for _, user := range call.Users() {
			s.SetBefore(user)
			s.expandByteAccess(user, call)
		}
		return s.Poison(t)
	case "stride":
		element := s.layout.Pointee(s.Compound(ir.PointerTo, r.Element, r.Layout))
		if element.Rule == analysis.Natural && !s.Target.Capabilities().Direct3DLayout {
			element.Rule = analysis.GetDefaultRule(s.Builder.Module, s.Target, ir.StorageSpace)
		}
		return s.Int(t, s.layout.Stride(element))
	}
	result := s.EmitIntrinsic(intrinsic.Parse(name), t, buffer)
	if r.Class == ir.ByteBuffer {
		return compute(s.Builder, ir.Mul, result, s.Int(t, 4))
	}
	return result
}

// expandByteAccess expands a load, a store or an atomic operation at an address in a byte-address
// buffer, which on a GPU is an array of words. For Vulkan, it may be one of 64-bit integers too.
func (s *selector) expandByteAccess(user, address *ir.Inst) {
	stored, buffer, start := s.layout.Pointee(address.Type()), address.Arg(1), address.Arg(2)
	if analysis.GetBufferLayout(s.Builder.Module, s.Target) == protocol.GLLayout {
		stored.Rule = analysis.Std430
	}
	switch t := stored.Type; {
	case s.layout.Size(t) > maxScalarizedSize:
		user.Replace(s.emitUnsupported(user.Type(), "a byte-address buffer on a GPU moves at most %d bytes at once", maxScalarizedSize))
	case user.Op == ir.Load || user.Op == ir.Store || t.Width() < 64:
		if user.Op == ir.Call { // its own turn is yet to come
			name, _ := user.Arg(0).Decoration[string](ir.Operation)
			user.Op = ir.Intrinsic
			user.SetArg(0, s.IntrinsicName(intrinsic.Parse(name)))
		}
		word := func(_ *ir.Builder, index *ir.Inst) *ir.Inst { return s.elementOf(buffer, index) }
		wordAccess{s.Builder, s.layout, start, word, s.Target.Capabilities().VectorWordAccess}.replace(user, stored)
	case s.Target.Capabilities().NonWordAtomics:
		view := s.EmitIntrinsic(intrinsic.Contents, s.PointerType(s.Compound(ir.OpenArray, t)), buffer)
		replaceOperand(user, address, addressIn(s.Builder, view, compute(s.Builder, ir.ShiftRight, start, unsigned(s.Builder, 3))))
	default:
		user.Replace(s.emitUnsupported(user.Type(), "%s", describeUnsupported(s.Target, wideAtomics, "6.6")))
	}
}

func (s *selector) selectTextureOperation(kind intrinsic.Kind, r ir.ResourceType, t *ir.Inst, args []*ir.Inst) *ir.Inst {
	scalar, _ := r.Channels()
	i32, isGather := s.Type(ir.I32), kind.Is(intrinsic.Gathering)
	// What the target's own call returns for a texel.
	texel := vectorOf(r.Sampled(), 4)
	if s.Target.Capabilities().TypedTexels && !isGather {
		texel = r.Element
	} else if s.Target.Capabilities().ScalarDepthTexels && r.Depth && !isGather {
		texel = s.Type(ir.F32)
	}
	switch isSampling := kind.Is(intrinsic.Sampling) || isGather; {
	case scalar.Width() == 0 || scalar.IsBool() || scalar.Width() == 64 && (scalar.IsFloat() || isSampling || !s.Target.Capabilities().WideTexels):
		return s.emitUnsupported(t, "a %s is not supported on a GPU: its texels must be numbers of up to 32 bits, or vectors of them", args[0].Type().Name())
	case isGather && r.Shape != "2D" && r.Shape != "Cube", kind.Is(intrinsic.Comparing) && (r.Shape == "3D" || !scalar.IsFloat()):
		return s.emitUnsupported(t, "a %s does not support the operation %s", args[0].Type().Name(), kind)
	case r.Writes && r.Multisampled && !s.Target.Capabilities().WritableMultisampling:
		return s.emitUnsupported(t, "%s", describeUnsupported(s.Target, "writable multisampled textures", "6.7"))
	case isSampling && r.Shape == "Cube":
		args[len(args)-1] = s.Int32(0)
	case kind.Is(intrinsic.TexelAccess), kind == intrinsic.TextureSize:
		for n := 1; n < len(args) && (n == 1 || kind == intrinsic.TexelLoad); n++ {
			args[n] = convertTo(s.Builder, i32, args[n])
		}
	}
	switch kind {
	case intrinsic.TexelLoad:
		return reshape(s.Builder, s.EmitIntrinsic(kind, texel, append(args, s.Int32(0))[:3]...), t)
	case intrinsic.TexelStore:
		args[2] = reshape(s.Builder, args[2], texel)
	case intrinsic.Sample, intrinsic.SampleBias, intrinsic.SampleLevel, intrinsic.SampleGrad, intrinsic.Gather, intrinsic.SubpassLoad:
		return reshape(s.Builder, s.EmitIntrinsic(kind, texel, args...), t)
	}
	return s.EmitIntrinsic(kind, t, args...)
}
