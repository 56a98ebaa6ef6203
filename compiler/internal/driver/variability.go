package driver

// This file finds out, for an editor, whether a Slang local differs between threads. The language
// does not say, so the local's values are put in notes and followed through infer-uniformity.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// variability returns a phrase about a local, or "" if no compute kernel that compiles reaches it.
func (c *compilation) variability(local *editor.Symbol) string {
	defer func(kept *source.Diagnostics) { c.diags = kept }(c.diags)
	c.diags = &source.Diagnostics{}
	u := c.readSlang()
	if c.failed() || !noteValues(u.module.Root, local) {
		return ""
	}
	for _, pass := range passes.Pipeline(true, c.request.Optimize == protocol.O2) {
		if u.module.PerThread && !c.failed() && pass.Suits(u.module) {
			pass.Run(&rewrite.Context{Module: u.module, Diagnostics: c.diags, Library: u.library.Library})
		}
	}
	if c.failed() {
		return ""
	}
	return judgeNotes(u.module)
}

// noteValues notes what a local holds at each use of it, and reports whether it is under parent.
func noteValues(parent *ir.Inst, local *editor.Symbol) (found bool) {
	for inst := range parent.Children() {
		if inst.Op != ir.Var || inst.Pos != local.Pos || inst.Name() != local.Name {
			found = noteValues(inst, local) || found
			continue
		}
		found = true
		for _, user := range inst.Users() {
			if user.Op == ir.Store {
				user = user.Next()
			}
			b := ir.Before(user)
			b.Note(ir.ValueNote, 0, b.LoadVar(inst))
		}
	}
	return found
}

func judgeNotes(m *ir.Module) string {
	seen, varies, allVary := false, false, false
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			if inst.IsNote() && inst.NoteKind() == ir.ValueNote {
				parts := inst.Args()[3:]
				some := slices.ContainsFunc(parts, (*ir.Inst).HasLanes)
				seen, varies = true, varies || some
				allVary = allVary || some && !slices.ContainsFunc(parts, func(part *ir.Inst) bool { return !part.HasLanes() })
			}
		}
	}
	switch {
	case allVary:
		return "inferred varying: one value for each lane"
	case varies:
		return "inferred partly varying: some parts have a value for each lane"
	case seen:
		return "inferred uniform: one value for the whole gang"
	}
	return ""
}
