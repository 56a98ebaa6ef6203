// This file records macros and included files for an editor.

package preprocess

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// An Info records what one or more runs of the preprocessor found.
type Info struct {
	// runs has the events of each run, in order.
	runs  [][]event
	files []fileReference
}

// An event is a token that was read or, with isDirective, the macro that a name has from then on.
type event struct {
	pos         source.Pos
	text        string
	isDirective bool
	macro       *macro // nil after #undef
}

type fileReference struct {
	pos  source.Pos
	file *source.File
}

// RecordFile records the file that an include or an import names at pos. info and file may be nil.
func (info *Info) RecordFile(pos source.Pos, file *source.File) {
	if info != nil && file != nil {
		info.files = append(info.files, fileReference{pos, file})
	}
}

func (info *Info) beginRun(macros map[string]*macro) {
	if info != nil {
		info.runs = append(info.runs, nil)
		for name, m := range macros {
			info.recordMacro(name, m)
		}
	}
}

func (info *Info) record(e event) {
	if info != nil {
		events := &info.runs[len(info.runs)-1]
		*events = append(*events, e)
	}
}

func (info *Info) recordMacro(name string, m *macro) {
	info.record(event{text: name, isDirective: true, macro: m})
}

func (info *Info) recordTokens(tokens ...rawToken) {
	for _, t := range tokens {
		if t.Kind == Identifier || t.Kind == String {
			info.record(event{pos: t.Pos, text: t.Text})
		}
	}
}

// Resolve adds to r the macros that are defined at word, and the macro or the file that it names.
func (info *Info) Resolve(word editor.Word, r *editor.Resolution) {
	for _, f := range info.files {
		if between, ok := word.GetTextSince(f.pos); ok && !strings.Contains(between, ";") {
			r.Preprocessed = new(editor.New(protocol.FileSymbol, f.file.Name, f.file.Name, source.Pos{File: f.file, Line: 1, Column: 1}))
		}
	}
	for _, events := range info.runs {
		macros := map[string]*macro{}
		for _, e := range events {
			switch {
			case e.macro != nil:
				macros[e.text] = e.macro
			case e.isDirective:
				delete(macros, e.text)
			case word.Matches(e.pos, e.text):
				for name, m := range macros {
					s := m.describe(name)
					if r.Macros = append(r.Macros, s); name == e.text {
						r.Preprocessed = &s
					}
				}
			}
		}
	}
}

func (m *macro) describe(name string) editor.Symbol {
	s := editor.New(protocol.MacroSymbol, name, "#define "+name, m.pos)
	if m.functionLike {
		parameters := make([]string, len(m.parameters))
		for parameter, i := range m.parameters {
			parameters[i] = parameter
		}
		if m.variadic {
			parameters[len(parameters)-1] = "..."
		}
		s = editor.Callable(name, s.Declaration, parameters, m.pos)
		s.Kind = protocol.MacroSymbol
	}
	const maxTokens = 60
	switch body := formatTokens(m.body[:min(len(m.body), maxTokens)]); {
	case len(m.body) > maxTokens:
		s.Note("stands for %s …", body)
	case body != "" && m.functionLike:
		s.Note("stands for %s", body)
	case body != "":
		s.Declaration += " " + body
	}
	s.Pos = m.getDeclarationPos()
	return s
}

// getDeclarationPos returns no position for a macro that no file defines.
func (m *macro) getDeclarationPos() source.Pos {
	if m.pos.IsValid() && m.pos.File.Name == commandLine {
		return source.Pos{}
	}
	return m.pos
}
