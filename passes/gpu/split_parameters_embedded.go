package gpu

// This file serves the targets whose descriptors are data in memory: all of CUDA's, and those in a
// ParameterBlock on Metal. The block keeps a member for each descriptor. The resource is still a
// global, so that later passes can retype it: an unbound array of descriptors, indexed by the
// DescriptorAt of that member.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// contentsStep follows the path of an embedded block or unsized array, in the path of its contents.
const contentsStep = "*"

// getStoredType returns the type that p has in the buffer of its block, or nil if it takes no memory.
func (s *parameterSplitter) getStoredType(p parameterPath) *ir.Inst {
	if !p.isEmbedded {
		return s.getDataType(p.t)
	}
	key := bindingKey{parameter: p.declarations[0], path: p.path}
	if s.embeddedTypes[key] == nil {
		s.embeddedTypes[key] = s.embedDescriptors(p.t)
	}
	return s.embeddedTypes[key]
}

// embedDescriptors returns t with a descriptor for each resource. Each gets a type of its own,
// by which an emitter finds the global for it.
func (s *parameterSplitter) embedDescriptors(t *ir.Inst) *ir.Inst {
	m := s.Module
	switch r, isResource := ir.ResourceOf(t); {
	case isResource && getSecondSlot(m.Target, r) != "":
		pair := m.Declare(ir.Struct, nil, t.Name())
		pair.AddMember("resource", newDescriptorType(t, r))
		pair.AddMember(getSecondSlot(m.Target, r), newDescriptorType(t, r))
		return pair
	case isResource:
		return newDescriptorType(t, r)
	case !s.resources.in(t):
		return t
	case s.isEmbeddedArray(t):
		return newDescriptorType(t, ir.ResourceType{Class: ir.StructuredBuffer})
	case t.Op != ir.Struct:
		return m.Compound(t.Op, append([]*ir.Inst{s.embedDescriptors(t.Arg(0))}, t.Args()[1:]...)...)
	}
	stored := rewrite.CopyMetadata(m.Declare(ir.Struct, nil, ""), t)
	for member := range t.Children() {
		rewrite.CopyMetadata(stored.AddMember(member.Key(), s.embedDescriptors(member.Arg(1))), member)
	}
	return stored
}

// getSecondSlot returns the name of the second descriptor of a resource, or "" if it has one.
func getSecondSlot(target ir.Target, r ir.ResourceType) string {
	switch {
	case r.Counter:
		return "counter"
	case r.Combined && !target.Capabilities().CombinedSamplers:
		return "sampler"
	}
	return ""
}

func newDescriptorType(resource *ir.Inst, r ir.ResourceType) *ir.Inst {
	m := resource.Module()
	t := m.Declare(ir.Struct, nil, "Unused "+rewrite.FormatType(resource))
	t.DecorateWith(ir.Wrapper, ir.DescriptorWrapper)
	for n := range m.Target.GetDescriptorSize(r) / 8 {
		t.AddMember("word"+strconv.Itoa(n), m.Type(ir.U64))
	}
	return t
}

func isDescriptorType(t *ir.Inst) bool {
	reason, _ := t.Decoration[string](ir.Wrapper)
	return reason == ir.DescriptorWrapper
}

// isEmbeddedArray reports whether t is an unsized array that is stored as a buffer's descriptor is.
func (s *parameterSplitter) isEmbeddedArray(t *ir.Inst) bool {
	return t.Op == ir.OpenArray && s.Module.Target.Capabilities().EmbeddedDescriptors
}

// stepEmbedded is step, through the descriptor of an unsized array if p is one.
func (s *parameterSplitter) stepEmbedded(p parameterPath, index *ir.Inst) parameterPath {
	child := p.step(index)
	if p.isEmbedded && s.isEmbeddedArray(p.t) {
		child.path += contentsStep
		elements := s.Module.Compound(ir.OpenArray, s.getStoredType(child))
		child.data = func(b *ir.Builder) *ir.Inst {
			return addressIn(b, s.emitEmbeddedAddress(b, p, "", elements, ir.StorageSpace), index)
		}
	}
	return child
}

// getBlockContents returns the path of what the constant buffer or the parameter block p contains.
func (s *parameterSplitter) getBlockContents(p parameterPath, r ir.ResourceType) parameterPath {
	contents := p
	contents.t = r.Element
	if p.isEmbedded || r.Class == ir.ParameterBlock && s.Module.Target.Capabilities().ArgumentBuffers {
		contents.isEmbedded, contents.path = true, p.path+contentsStep
	}
	stored := s.getStoredType(contents)
	contents.data = func(b *ir.Builder) *ir.Inst { return s.emitBindingAddress(b, p, "", stored, ir.BlockSpace) }
	return contents
}

// emitEmbeddedAddress is emitBindingAddress for a descriptor that is in memory.
func (s *parameterSplitter) emitEmbeddedAddress(b *ir.Builder, p parameterPath, suffix string, t *ir.Inst, space ir.AddressSpace) *ir.Inst {
	descriptor, slot := p.data(b), strings.TrimPrefix(suffix, ".")
	if stored := descriptor.Type().Arg(0); !isDescriptorType(stored) {
		descriptor = addressIn(b, descriptor, b.Int32(min(len(slot), 1)))
	} else if slot != "" {
		s.Diagnostics.Errorf(p.declarations[len(p.declarations)-1].Pos, "in %s, %q has no descriptor for its %s", s.Module.Target.Title(), p.declarations[0].Name()+p.path, slot)
	}
	p.arrays = nil
	global := s.getBindingGlobal(bindingKey{p.declarations[0], p.path + suffix, p.view, 0}, p, b.Compound(ir.OpenArray, t), space)
	global.Decorate(ir.Descriptors)
	global.Undecorate(ir.BoundAt)
	return addressIn(b, global, b.EmitIntrinsic(intrinsic.DescriptorAt, b.Type(ir.U32), descriptor))
}
