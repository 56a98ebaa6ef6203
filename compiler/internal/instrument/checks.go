package instrument

// This file sees to the notes by which the interpreter checks indices and groupshared memory.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// keepAccessedIndices drops ISPC's notes of elements that only have their address taken.
func (t *Instrumenter) keepAccessedIndices() {
	for _, note := range t.notes() {
		if note.NoteKind() == ir.IndexNote && !isAccessed(note.NoteValue(1)) {
			note.Delete()
		}
	}
}

func isAccessed(address *ir.Inst) bool {
	for pending := []*ir.Inst{address}; len(pending) > 0; pending = pending[1:] {
		for use := range pending[0].Uses() {
			switch user := use.User(); {
			case use.Index() != 0:
			case user.Op >= ir.Load && user.Op <= ir.MaskedStore:
				return true
			case user.Op == ir.Offset || user.Op == ir.Splat:
				pending = append(pending, user)
			}
		}
	}
	return false
}

// noteIndices notes Slang's indices before scalarize clamps them. Textures are left out:
// programs read past their edges on purpose.
func (t *Instrumenter) noteIndices() {
	for _, i := range t.find(analysis.IsBufferBoundsCheck) {
		ir.Before(i).Note(ir.BufferNote, 0, i.Arg(0).Arg(0), i.Arg(0).Arg(1))
	}
	for _, i := range t.find(func(i *ir.Inst) bool { return analysis.GetCheckedIndexType(i) != nil }) {
		ir.Before(i).Note(ir.IndexNote, analysis.GetCheckedIndexType(i).Length(), i.Arg(1))
	}
}

func (t *Instrumenter) findGroupshared() {
	for global := range t.module.Root.Children() {
		if ir.SpaceOf(global) == ir.GroupSpace && global.Pos.InProgram() {
			t.groupshared = append(t.groupshared, global)
		}
	}
}

// noteGroupshared marks the start of each group, inside a kernel's loops over z, y and x.
func (t *Instrumenter) noteGroupshared() {
	for f := range t.module.Funcs() {
		if !f.Has(ir.Export) {
			continue
		}
		for _, c := range analysis.GetStructure(f).Constructs {
			start, _ := findIterationBounds(c)
			for _, global := range t.groupshared {
				if start != nil && c.Depth == 3 && global.Parent() != nil {
					ir.Before(start).Note(ir.UnsetNote, 0, global)
				}
			}
		}
	}
}
