package explore

// This file draws ISPC's structs as bytes.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// ISPCTypes draws each struct as uniform, as varying, and as soa in the widths that the program
// uses, or else that of the gang.
func ISPCTypes(structs []*types.StructDecl, widths map[*types.StructDecl][]int, lanes int) (all []protocol.TypeLayout) {
	engine := layout.New(lanes)
	for _, decl := range structs {
		view := protocol.TypeLayout{Place: decl.Pos.Place(), Name: cmp.Or(decl.Name, "struct")}
		t := types.StructOf(decl, types.Unbound)
		forms := []types.Variability{types.Uniform, types.Varying}
		if member, obstructed := t.ExplainNoSOA(); obstructed {
			view.Note = "It cannot be soa, because of its member " + member.Type.Declare(member.Name) + "."
		} else if len(widths[decl]) == 0 {
			forms = append(forms, types.SOA(lanes))
		}
		for _, width := range slices.Compact(slices.Sorted(slices.Values(widths[decl]))) {
			forms = append(forms, types.SOA(width))
		}
		for _, variability := range forms {
			form := t.WithVariability(variability)
			d := newDrawing(variability.String(), engine.Of(form))
			d.ispc(engine, form, "", 0)
			view.Forms = append(view.Forms, protocol.Form(*d))
		}
		all = append(all, view)
	}
	return all
}

func (d *drawing) ispc(engine *layout.Engine, t *types.Type, name string, offset int) {
	placed := engine.Of(t)
	switch {
	case d.Partial:
	case t.Kind == types.Struct && len(placed.Offsets) > 0:
		for n, at := range placed.Offsets {
			d.ispc(engine, t.Member(n), name+"."+t.Struct.Members[n].Name, offset+int(at))
		}
	case t.Kind == types.Vector && t.Len <= maxOpenedElements, t.Kind == types.Array && t.Len > 0 && t.Len <= maxOpenedElements:
		for n := range t.Len {
			d.ispc(engine, t.Elem, indexed(name, n), offset+n*int(engine.Size(t.Elem)))
		}
	default:
		one := engine.Size(t.Base().AsUniform())
		d.add(protocol.Span{Name: name, Type: t.String(), Offset: offset, Size: int(placed.Size), Count: int(placed.Size / max(one, 1))})
	}
}
