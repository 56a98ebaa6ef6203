package abi

// This file describes a Slang program, from the same IR as its reflection.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
)

type slangDescriber struct {
	*shader.Module
	records map[analysis.Stored]*Type
	// listed are the keys of records, in the order they were met.
	listed []analysis.Stored
}

// DescribeSlang adds the compute entry points of a program to m.
func DescribeSlang(m *Module, program *shader.Module) {
	d := &slangDescriber{Module: program, records: map[analysis.Stored]*Type{}}
	for _, entry := range program.EntryPoints() {
		if ir.StageOf(entry) == ir.ComputeStage {
			m.Kernels = append(m.Kernels, d.kernel(entry))
		}
	}
	// A record is filled in only now, since a chain of pointers can be of any length.
	for n := 0; n < len(d.listed); n++ {
		m.Records = append(m.Records, d.fill(d.listed[n]))
	}
}

func (d *slangDescriber) kernel(entry *ir.Inst) Kernel {
	parameters, size := analysis.ParameterBlock(d.Layout, entry)
	block, used := &Type{Kind: Record, Name: entry.Name(), Size: size}, shader.UsedBy([]*ir.Inst{entry})
	for _, p := range parameters {
		block.addField(Field{Name: p.Inst.Name(), Type: d.describe(p.Stored), Offset: p.Offset, Unused: !used[p.Inst]})
	}
	return Kernel{Name: entry.Name(), GroupSize: analysis.GroupSize(entry), Parameters: block}
}

func (d *slangDescriber) describe(s analysis.Stored) *Type {
	s.Type = shader.WithoutAtomic(s.Type)
	switch class := shader.ClassOf(s.Type); {
	case class == shader.Block, class == shader.Handle:
		return d.address(Reference, d.Size(s), d.Contents(s), true)
	case class == shader.Buffer && s.Type.FindMember(shader.CounterField) == nil:
		return d.buffer(s)
	case class == shader.Texture:
		return d.texture(s)
	}
	switch s.Type.Op {
	case ir.Struct, ir.Tuple:
		return d.record(s)
	case ir.PointerTo:
		return d.address(Pointer, d.Size(s), d.Layout.Pointee(s.Type), false)
	case ir.Matrix:
		matrix := d.describe(s.AsArray())
		if matrix.Matrix = protocol.RowMajor; s.ColumnMajor {
			matrix.Matrix = protocol.ColumnMajor
		}
		return matrix
	case ir.Vector, ir.Array:
		element, stride := d.Layout.Element(s)
		return &Type{Kind: Array, Size: d.Size(s), Elem: d.describe(element), Stride: stride, Len: analysis.PartCount(s.Type)}
	}
	if scalar := shader.ScalarOf(s.Type); scalar != "" {
		return number(scalar, d.Size(s))
	}
	// What is left is the payload of an interface's value, or has size 0.
	return &Type{Kind: Array, Size: d.Size(s), Elem: number(protocol.Uint32, 4), Stride: 4, Len: d.Size(s) / 4}
}

func (d *slangDescriber) address(kind Kind, size int, target analysis.Stored, readOnly bool) *Type {
	address := &Type{Kind: kind, Size: size, Stride: 1, ReadOnly: readOnly}
	if d.Size(target) > 0 || kind == Reference {
		address.Elem, address.Stride = d.describe(target), d.Layout.Stride(target)
	}
	return address
}

func isReadOnly(resource *ir.Inst) bool {
	return !slices.ContainsFunc([]string{"RW", "W", "Append", "RasterizerOrdered"}, func(prefix string) bool {
		return strings.HasPrefix(shader.KindOf(resource), prefix)
	})
}

func (d *slangDescriber) buffer(s analysis.Stored) *Type {
	buffer := d.address(Buffer, d.Size(s), d.Contents(s), isReadOnly(s.Type))
	_, buffer.CountOffset, _ = d.Field(s, shader.CountField)
	if shader.IsBytes(s.Type) {
		buffer.Elem = nil
	}
	return buffer
}

func (d *slangDescriber) texture(s analysis.Stored) *Type {
	scalar, channels := shader.Texel(s.Type)
	return &Type{Kind: Texture, Size: d.Size(s), Scalar: scalar, Len: channels, ReadOnly: isReadOnly(s.Type)}
}

func (d *slangDescriber) record(s analysis.Stored) *Type {
	if d.records[s] == nil {
		name := Identifier(cmp.Or(s.Type.Name(), "Tuple"))
		if s.Rule != analysis.Natural {
			name += "_" + s.Rule
		}
		d.records[s], d.listed = &Type{Kind: Record, Name: name, Size: d.Size(s)}, append(d.listed, s)
	}
	return d.records[s]
}

func (d *slangDescriber) fill(s analysis.Stored) *Type {
	record := d.records[s]
	if pointer, offset, ok := d.Field(s, shader.CounterField); ok { // an append or consume buffer
		elements := d.buffer(s)
		elements.Size = offset
		record.addField(Field{Name: "elements", Type: elements})
		record.addField(Field{Name: "counter", Type: d.address(Reference, d.Size(pointer), d.Layout.Pointee(pointer.Type), false), Offset: offset})
		return record
	}
	members := slices.Collect(s.Type.Children())
	for n := range analysis.PartCount(s.Type) {
		name := "_" + strconv.Itoa(n)
		if s.Type.Op == ir.Struct {
			name = members[n].Key()
		}
		if shader.ClassOf(s.Type) == shader.Sampler {
			name = strings.TrimPrefix(name, "__")
		}
		field, offset := d.Layout.Part(s, n)
		record.addField(Field{Name: name, Type: d.describe(field), Offset: offset})
	}
	return record
}
