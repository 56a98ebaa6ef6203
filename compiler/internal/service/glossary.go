// This file reads the glossaries, which explain the words that no declaration does.

package service

import (
	_ "embed"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A glossary has lines of the form "SECTION KIND NAME...", with " | " and a sentence after them
// if there is one. A function has its declaration in place of the names.
type glossary map[string][]editor.Symbol

var (
	//go:embed ispc.txt
	ispcGlossary string
	//go:embed slang.txt
	slangGlossary string
)

const directives = "directives keyword define elif else endif error if ifdef ifndef include line pragma undef warning\n"

func glossaryOf(language protocol.Language) glossary {
	text, g := ispcGlossary, glossary{}
	if language == protocol.Slang {
		text = slangGlossary
	}
	for line := range strings.Lines(directives + text) {
		head, doc, _ := strings.Cut(strings.TrimSpace(line), " | ")
		parts := strings.SplitN(head, " ", 3)
		for _, s := range symbolsOf(protocol.SymbolKind(parts[1]), parts[2]) {
			s.Doc = doc
			g[parts[0]] = append(g[parts[0]], s)
		}
	}
	return g
}

func symbolsOf(kind protocol.SymbolKind, text string) (symbols []editor.Symbol) {
	if head, parameters, ok := strings.Cut(strings.TrimSuffix(text, ")"), "("); ok {
		name := head[strings.LastIndexAny(head, " *")+1:]
		return []editor.Symbol{editor.Callable(name, head, strings.Split(parameters, ", "), source.Pos{})}
	}
	for name := range strings.FieldsSeq(text) {
		symbols = append(symbols, editor.New(kind, name, "", source.Pos{}))
	}
	return symbols
}

func (g glossary) find(name string) (editor.Symbol, bool) {
	for _, section := range []string{"words", "attributes", "notes"} {
		for _, s := range g[section] {
			if s.Name == name {
				return s, true
			}
		}
	}
	return editor.Symbol{}, false
}

// introducesName reports whether a keyword is followed by a new name, and never by a type.
func introducesName(keyword string) bool {
	return strings.Contains(" struct enum interface let var typealias associatedtype namespace func ", " "+keyword+" ")
}
