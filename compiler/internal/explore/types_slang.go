package explore

// This file draws Slang's structs and interface values as bytes.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
)

type slangDrawer struct {
	*drawing
	layout *analysis.Layout
	// nested names the interfaces whose values have been met inside other types.
	nested []string
}

// SlangTypes draws the types of a module whose interfaces have become structs. sizing has the
// remarks that were made as those were sized.
func SlangTypes(m *ir.Module, sizing []rewrite.Remark) (all []protocol.TypeLayout) {
	s := &slangDrawer{layout: analysis.NewLayout(m)}
	tables, typeTags := analysis.Conformances(m), typeTags(m)
	for _, remark := range sizing {
		for t := range m.Root.Children() {
			if t.Has(ir.Existential) && t.Pos == remark.Pos && len(tables[t]) > 0 && strings.HasPrefix(remark.Message, t.Name()+":") {
				view := s.existential(t, tables[t], typeTags)
				view.Note = remark.Message
				all = append(all, view)
			}
		}
	}
	for t := range m.Root.Children() {
		if t.Op != ir.Struct || t.Has(ir.Existential) || !t.Pos.InProgram() {
			continue
		}
		view := protocol.TypeLayout{Place: t.Pos.Place(), Name: t.Name()}
		for _, rule := range []string{analysis.Natural, analysis.Std430, analysis.Std140} {
			s.drawing = newDrawing(rule, s.layout.Of(t, rule))
			s.parts(s.layout.Stored(t, rule), "", 0)
			view.Forms = append(view.Forms, protocol.Form(*s.drawing))
		}
		all = append(all, view)
	}
	return all
}

// typeTags reads each type's tag out of its record.
func typeTags(m *ir.Module) map[string]string {
	tags := map[string]string{}
	for record := range m.Root.Children() {
		if name, ok := record.Decoration[string](ir.TypeRecord); ok {
			tags[name] = strconv.FormatUint(record.Arg(1).First().Last().Arg(0).Arg(0).Bits, 10)
		}
	}
	return tags
}

func (s *slangDrawer) existential(t *ir.Inst, tables []*ir.Inst, typeTags map[string]string) protocol.TypeLayout {
	view := protocol.TypeLayout{Place: t.Pos.Place(), Name: t.Name(), Interface: true}
	s.nested, s.drawing = nil, newDrawing(t.Name(), s.layout.Of(t, analysis.Natural))
	s.tagsAndPayload(s.layout.Stored(t, analysis.Natural), "", 0)
	empty := protocol.Form(*s.drawing)
	view.Forms = append(view.Forms, empty)
	for _, table := range tables {
		inside := table.FindMember(ir.ThisKey).Arg(1)
		s.Title, s.Spans, s.Partial = rewrite.FormatType(inside), slices.Clone(empty.Spans[:2]), false
		s.Spans[0].Value = typeTags[s.Title]
		if id, ok := table.Decoration[int](ir.Conformance); ok {
			s.Spans[1].Value = strconv.Itoa(id)
		}
		if stored := s.layout.Stored(inside, analysis.Packed); inside.Op == ir.Struct {
			s.parts(stored, "", analysis.ExistentialHeader)
		} else {
			s.value(stored, "this", analysis.ExistentialHeader)
		}
		view.Forms = append(view.Forms, protocol.Form(*s.drawing))
	}
	view.Needs = s.nested
	return view
}

func (s *slangDrawer) tagsAndPayload(value analysis.Stored, name string, offset int) {
	for n, member := range slices.Collect(value.Type.Children()) {
		part, at := s.layout.Part(value, n)
		span := protocol.Span{Name: name + "." + member.Key(), Type: "tag", Offset: offset + at, Size: int(s.layout.OfStored(part).Size), Count: 1}
		if span.Tag = member != value.Type.Last(); !span.Tag {
			span.Type = "AnyValue<" + strconv.Itoa(4*part.Type.Length()) + ">"
		}
		s.add(span)
	}
}

func (s *slangDrawer) parts(whole analysis.Stored, name string, offset int) {
	member := whole.Type.First()
	for n := 0; n < analysis.PartCount(whole.Type) && !s.Partial; n++ {
		part, at := s.layout.Part(whole, n)
		if member == nil {
			s.value(part, indexed(name, n), offset+at)
		} else {
			s.value(part, name+"."+member.Key(), offset+at)
			member = member.Next()
		}
	}
}

func (s *slangDrawer) value(v analysis.Stored, name string, offset int) {
	t, count := v.Type, analysis.PartCount(v.Type)
	if t.Op == ir.Matrix {
		v = v.AsArray()
		count = analysis.PartCount(v.Type)
	}
	s.recordNestedInterfaces(t)
	switch {
	case t.Has(ir.Existential):
		s.tagsAndPayload(v, name, offset)
	case count > 0 && (t.Op == ir.Struct && !t.Has(ir.Resource) || t.Op == ir.Tuple),
		count > 0 && count <= maxOpenedElements && (t.Op == ir.Array || t.Op == ir.Matrix):
		s.parts(v, name, offset)
	default:
		if t.Op == ir.Struct {
			count = 1
		}
		s.add(protocol.Span{Name: name, Type: rewrite.FormatType(t), Offset: offset, Size: int(s.layout.OfStored(v).Size), Count: max(count, 1)})
	}
}

func (s *slangDrawer) recordNestedInterfaces(t *ir.Inst) {
	for t.Op == ir.Array {
		t = t.Arg(0)
	}
	if t.Has(ir.Existential) && !slices.Contains(s.nested, t.Name()) {
		s.nested = append(s.nested, t.Name())
	}
}
