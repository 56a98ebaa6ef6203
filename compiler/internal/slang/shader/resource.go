package shader

// This file tells the library's resource structs apart.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

// A Class is a family of resources that have the same fields.
type Class uint8

// The classes.
const (
	NotResource Class = iota // not a resource
	Block                    // ConstantBuffer and ParameterBlock
	Handle                   // DescriptorHandle, which on a GPU is ordinary data too
	Buffer                   // any with elements or bytes
	Texture
	Sampler
	AccelerationStructure
)

// The fields of the library's resources.
const (
	DataField       = "__data"
	CountField      = "__count"
	CounterField    = "__counter"
	DescriptorField = "__descriptor"
	NearestField    = "__nearest"
)

// ClassOf returns the class of a type.
func ClassOf(t *ir.Inst) Class {
	switch kind, isResource := t.Decoration[string](ir.Resource); {
	case !isResource:
		return NotResource
	case kind == "DescriptorHandle":
		return Handle
	case kind == "RaytracingAccelerationStructure":
		return AccelerationStructure
	case t.FindMember(CountField) != nil:
		return Buffer
	case t.FindMember(DescriptorField) != nil:
		return Texture
	case t.FindMember(DataField) != nil:
		return Block
	}
	return Sampler
}

// KindOf returns the name of a resource's type without its arguments, such as "RWTexture2D".
func KindOf(t *ir.Inst) string {
	kind, _ := t.Decoration[string](ir.Resource)
	return kind
}

// ContainsResource reports whether t is a resource that a GPU binds, or has one as a field or element.
func (m *Module) ContainsResource(t *ir.Inst) bool {
	contains, known := m.resources[t]
	if !known {
		switch class := ClassOf(t); {
		case class != NotResource:
			contains = class != Handle
		case t.Op == ir.Struct || t.Op == ir.Tuple:
			contains = slices.ContainsFunc(t.FieldTypes(), m.ContainsResource)
		case t.Op == ir.Array || t.Op == ir.OpenArray:
			contains = m.ContainsResource(t.Arg(0))
		}
		m.resources[t] = contains
	}
	return contains
}

// Contents returns what a Block or a Handle stands for, or one element of a Buffer.
func (m *Module) Contents(resource analysis.Stored) analysis.Stored {
	return m.Layout.Pointee(resource.Type.FindMember(DataField).Arg(1))
}

// IsBytes reports whether t is a byte-address buffer.
func IsBytes(t *ir.Inst) bool { return strings.HasSuffix(KindOf(t), "ByteAddressBuffer") }

// Shape returns the shape of a texture type, such as "2D" or "Cube", and whether it is an array.
func Shape(t *ir.Inst) (shape string, isArray bool) {
	r, _ := ir.ResourceOf(t)
	return r.Shape, r.Array
}

// Texel returns what a program reads from a texture type.
func Texel(t *ir.Inst) (scalar protocol.Scalar, channels int) {
	r, _ := ir.ResourceOf(t)
	channel, channels := r.Channels()
	if channel.Op != ir.F16 {
		channel = r.Sampled()
	}
	return ScalarOf(channel), channels
}
