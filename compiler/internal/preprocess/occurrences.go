// This file lists the macros in a program, for an editor.

package preprocess

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
)

// ListOccurrences returns each name that was a macro where it was read.
func (info *Info) ListOccurrences() (occurrences []editor.Occurrence) {
	for _, events := range info.runs {
		macros := map[string]*macro{}
		for _, e := range events {
			if e.isDirective {
				macros[e.text] = e.macro
			} else if m := macros[e.text]; m != nil {
				s := editor.New(protocol.MacroSymbol, e.text, "", m.getDeclarationPos())
				s.IsDeclaration = e.pos == m.pos
				occurrences = append(occurrences, editor.Occurrence{Pos: e.pos, Symbol: s, InOutline: s.IsDeclaration, BodyWords: m.listBodyWords(macros)})
			}
		}
	}
	return occurrences
}

// maxBodyWords bounds the work for each use of a macro. Past it, renaming is rejected.
const maxBodyWords = 256

func (m *macro) listBodyWords(macros map[string]*macro) (words []editor.Word) {
	pending := []*macro{m}
	for n := 0; n < len(pending) && len(words) < maxBodyWords; n++ {
		for _, t := range pending[n].body {
			if _, isParameter := pending[n].parameters[t.Text]; t.Kind != Identifier || isParameter {
				continue
			}
			if inner := macros[t.Text]; inner == nil {
				words = append(words, editor.Word{Pos: t.Pos, Text: t.Text})
			} else if !slices.Contains(pending, inner) {
				pending = append(pending, inner)
			}
		}
	}
	return words
}
