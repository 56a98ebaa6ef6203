package explore

// This file puts hand-edited IR instead of the module.

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// Edit makes the module what text says, unless that has errors. Its values keep the names that
// they have there, and its lines the source positions of those that they were edited from.
func (w *Observer) Edit(text string, diags *source.Diagnostics) {
	file := source.NewFile(protocol.EditFile, text)
	edited := ir.Parse(file, diags)
	if edited == nil {
		return
	}
	if edited.Header() != w.module.Header() {
		diags.Errorf(edited.Root.Pos, "at this step the IR must start with %q", w.module.Header())
		return
	}
	if !IsSound(edited, diags) {
		return
	}
	origins := w.originsOf(file)
	w.module.Become(edited)
	w.adoptNames(file)
	restorePositions(w.module.Root, origins)
}

// IsSound verifies IR that was written by hand, so that what is wrong is an error and not an internal error.
func IsSound(m *ir.Module, diags *source.Diagnostics) bool {
	verifyError, failed := errors.AsType[*analysis.VerifyError](analysis.Verify(m))
	if failed {
		diags.Errorf(cmp.Or(verifyError.Inst.Pos, m.Root.Pos), "%s", verifyError.Message)
	}
	return !failed
}

// IsTargetOf reports whether the module is bound for the target that a text's header names, or
// like it for none.
func (w *Observer) IsTargetOf(text string) bool {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, ";")
		if words := strings.Fields(line); len(words) > 0 {
			return slices.Contains(words, "for") == (w.module.Target != "") &&
				(w.module.Target == "" || slices.Contains(words, string(w.module.Target)))
		}
	}
	return w.module.Target == ""
}

// originsOf returns a source position for each line of an edited text.
func (w *Observer) originsOf(edited *source.File) (origins []source.Pos) {
	var whole source.Listing
	for _, text := range w.names.Print(w.names.UpdateSymbols()) {
		whole.Append(text)
	}
	trimmed := func(text string) (lines []string) {
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSpace(line))
		}
		return lines
	}
	known := whole.Positions()
	var replaced []source.Pos
	var last source.Pos
	for _, p := range align(trimmed(whole.String()), trimmed(edited.Text)) {
		switch {
		case p.after < 0:
			replaced = append(replaced, known[p.before])
			continue
		case p.before >= 0:
			last, replaced = known[p.before], nil
		case len(replaced) > 0:
			last, replaced = replaced[0], replaced[1:]
		}
		origins = append(origins, last)
	}
	return origins
}

// adoptNames gives each value the name in the text, even a number, which the parser forgets.
func (w *Observer) adoptNames(file *source.File) {
	for _, definition := range w.names.UpdateSymbols() {
		numbered := slices.DeleteFunc(ir.Locals(definition), func(i *ir.Inst) bool { return i.Name() != "" })
		for _, i := range numbered {
			line := file.Line(int(i.Pos.Line))
			rest := line[min(int(i.Pos.Column), len(line)):] // after the sigil
			i.SetName(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
		}
		w.names.UpdateLocals(definition)
		for _, i := range numbered {
			i.SetName("")
		}
	}
}

func restorePositions(parent *ir.Inst, origins []source.Pos) {
	for i := range parent.Children() {
		if i.Pos.IsValid() {
			i.Pos = origins[i.Pos.Line-1]
		}
		restorePositions(i, origins)
	}
}
