// Package library reads the files of a standard library one declaration at a time, so that a
// compilation pays only for what it uses. ISPC and Slang share it.
//
// Declarations are found through an index, which "go generate" writes with the language's own
// parser. The comment just above a declaration is its documentation.
//
// A family of declarations is written once, and instantiated for every combination of the
// "#pragma each" lines above it:
//
//	#pragma each T: floats int
//	#pragma each NAME, OP: (plus, +) (minus, -)
//	T NAME(T a, T b) { return a OP b; }
//
// A choice is a word, the name of a set of words, or a tuple for several placeholders. A string
// that is exactly a placeholder is filled in too.
package library

import (
	"embed"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// ExtensionKind is the Kind of a Slang extension, whose Names are those of the types it extends.
const ExtensionKind protocol.SymbolKind = "extension"

// A Summary is what the index records about a declaration.
type Summary struct {
	Kind protocol.SymbolKind
	// Names are those that the instances declare.
	Names []string
	// Bases and Members are the names of those of a Slang interface or extension.
	Bases, Members []string
}

// A Declaration is one top-level declaration as written, before it is instantiated. It is immutable.
type Declaration struct {
	Summary
	// placeholder is the word that stands for the name, or "" if the name is written out.
	placeholder string
	file        *source.File
	// The declaration is file.Text[start:end]. Its comment and pragmas begin at headerStart.
	headerStart, start, end int
}

// Open returns a whole file of a library, if there is one at that path.
func Open(files embed.FS, path string) (*source.File, bool) {
	text, err := files.ReadFile(path)
	if err != nil {
		return nil, false
	}
	file := source.NewFile(path, string(text))
	file.Library = true
	return file, true
}

func (d *Declaration) getHeader() string { return d.file.Text[d.headerStart:d.start] }

// Lex returns the tokens of d as it is written, with no EOF.
func (d *Declaration) Lex() []preprocess.Token {
	return preprocess.Lex(d.file, d.file.Text[d.start:d.end], 1+strings.Count(d.file.Text[:d.start], "\n"))
}

// AppendEOF ends a list of tokens that were instantiated from d.
func (d *Declaration) AppendEOF(tokens []preprocess.Token) []preprocess.Token {
	return append(tokens, preprocess.Token{Kind: preprocess.EOF, Pos: source.Pos{File: d.file, Line: 1, Column: 1}})
}

// GetAxes returns the axes of d, limited to the instances that declare name unless that is "".
// sets maps the name of a set of words to the words.
func (d *Declaration) GetAxes(name string, sets map[string]string) (axes []Axis) {
	for line := range strings.Lines(d.getHeader()) {
		if pragma, ok := strings.CutPrefix(strings.TrimSpace(line), "#pragma each "); ok {
			a := parseAxis(pragma, sets)
			if i := slices.Index(a.Placeholders, d.placeholder); i >= 0 && name != "" {
				a.Choices = slices.DeleteFunc(a.Choices, func(choice []string) bool { return choice[i] != name })
			}
			axes = append(axes, a)
		}
	}
	return axes
}

func (d *Declaration) getDoc() (doc string) {
	for line := range strings.Lines(d.getHeader()) {
		line = strings.TrimSpace(line)
		if comment, ok := strings.CutPrefix(line, "//"); ok {
			doc = strings.TrimSpace(doc + comment)
		} else if line == "" {
			doc = ""
		}
	}
	return doc
}
