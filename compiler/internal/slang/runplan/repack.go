package runplan

// This file works out how to move data from the CPU's layout to a GPU's.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

const maxCopies = 1 << 16

// A packing is how a value lies on a GPU, with the copies that put it there.
type packing struct {
	layout.Layout
	copies []protocol.Copy
}

func newIdentityPacking(size, align int64) packing {
	return packing{layout.Layout{Size: size, Align: align}, []protocol.Copy{{Size: int(size)}}}
}

// include adds the copies of a part at some offsets, and joins those that touch.
func (aggregate *packing) include(part packing, from, to int) {
	for _, c := range part.copies {
		c.From, c.To = c.From+from, c.To+to
		if n := len(aggregate.copies) - 1; n >= 0 && aggregate.copies[n].From+aggregate.copies[n].Size == c.From && aggregate.copies[n].To+aggregate.copies[n].Size == c.To {
			aggregate.copies[n].Size += c.Size
		} else if n < maxCopies {
			aggregate.copies = append(aggregate.copies, c)
		}
	}
}

// A record gathers the fields of a struct, or the parameters that share a buffer.
type record struct {
	fields       []packing
	offsets      []int // on the CPU
	declarations []*ir.Inst
}

func (r *record) add(field packing, offset int, declaration *ir.Inst) {
	if field.Size > 0 {
		r.fields, r.offsets, r.declarations = append(r.fields, field), append(r.offsets, offset), append(r.declarations, declaration)
	}
}

func (r *record) packing(rule string) packing {
	var fields []layout.Layout
	for _, field := range r.fields {
		fields = append(fields, field.Layout)
	}
	aggregate := packing{Layout: analysis.Record(rule, fields, r.declarations)}
	for n, field := range r.fields {
		aggregate.include(field, r.offsets[n], int(aggregate.Offsets[n]))
	}
	return aggregate
}

// repack places the ordinary data of s under a rule. Resources have size 0.
func (p *planner) repack(s analysis.Stored, rule string) packing {
	switch t := s.Type; {
	case shader.ClassOf(t) == shader.Handle:
		return packing{Size: addressSize, Align: addressSize}
	case shader.ClassOf(t) != shader.NotResource || p.Size(s) == 0:
		return packing{}
	case t.Op == ir.Matrix:
		return p.repack(s.AsArray(), rule)
	case t.Op == ir.Struct || t.Op == ir.Tuple:
		var r record
		declarations := slices.Collect(t.Children())
		for n := range analysis.PartCount(t) {
			field, offset := p.Layout.Part(s, n)
			if t.Op == ir.Tuple {
				declarations = append(declarations, t)
			}
			r.add(p.repack(field, rule), offset, declarations[n])
		}
		return r.packing(rule)
	case t.Op == ir.Array:
		stored, stride := p.Layout.Element(s)
		element := p.repackElement(stored, rule)
		aggregate := packing{Layout: layout.Repeat(element.Layout, t.Length())}
		for n := 0; n < t.Length() && element.Size > 0 && len(aggregate.copies) <= maxCopies; n++ {
			aggregate.include(element, n*stride, n*int(element.Size))
		}
		return aggregate
	}
	s.Rule = rule
	placed := p.Layout.OfStored(s)
	return newIdentityPacking(placed.Size, placed.Align)
}

// repackElement pads s as in an array.
func (p *planner) repackElement(s analysis.Stored, rule string) packing {
	element := p.repack(s, rule)
	if element.Size > 0 {
		element.Layout = analysis.Record(rule, []layout.Layout{element.Layout}, nil)
	}
	return element
}

// repackAs places what a buffer holds. If its type names a rule, the CPU has followed that too.
func (p *planner) repackAs(s analysis.Stored, usualRule string) packing {
	switch {
	case s.Rule == analysis.Natural:
		return p.repackElement(s, usualRule)
	case p.ContainsResource(s.Type):
		return p.repackElement(s, s.Rule)
	}
	return newIdentityPacking(int64(p.Layout.Stride(s)), 1)
}

// newBufferSource supplies a buffer from the value at a location.
func newBufferSource(at protocol.Location, value packing) *protocol.Supply {
	moved := packing{copies: []protocol.Copy{}}
	moved.include(value, at.Offset, 0)
	return &protocol.Supply{Region: at.Region, Buffer: &protocol.BufferSupply{Stride: int(value.Size), Copies: moved.copies}}
}
