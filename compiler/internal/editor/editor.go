// Package editor has the types in which the front ends describe a word to the editor service. The
// preprocessor and each checker record what they find in an Info, which resolves a Word afterwards.
package editor

import (
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A Word is the token that a query is about.
type Word struct {
	Pos  source.Pos
	Text string
	// Typed is what the user has typed at Pos, if Text is a placeholder for it.
	Typed string
}

// A Resolution is what the front end found for a Word. Each function is nil if it found nothing.
type Resolution struct {
	// Meaning describes what the word names.
	Meaning func() Symbol
	// Declares says that the word is the name in a declaration.
	Declares bool
	// Overloads lists the ways to call the word, and returns the index of the likeliest.
	Overloads func() ([]Symbol, int)
	// Names lists what is in scope at the word, nearest first; Members, what may follow the dot before it.
	Names, Members func() []Symbol

	// Preprocessed is the macro that the word names, or the file.
	Preprocessed *Symbol
	Macros       []Symbol
}

// Matches reports whether w is the token text at pos.
func (w Word) Matches(pos source.Pos, text string) bool { return pos == w.Pos && text == w.Text }

// GetTextSince returns the text from pos up to w, if w comes later on the same line.
func (w Word) GetTextSince(pos source.Pos) (string, bool) {
	if pos.File != w.Pos.File || pos.Line != w.Pos.Line || pos.Column > w.Pos.Column {
		return "", false
	}
	return pos.File.Line(int(pos.Line))[pos.Column-1 : w.Pos.Column-1], true
}

// A Symbol is a protocol.Symbol whose source range and comment have yet to be looked up.
type Symbol struct {
	protocol.Symbol
	Pos source.Pos
	// Linkage is the mangled name of what another file is to define.
	Linkage string
	// IsLocal marks a local or a parameter whose variability only the passes can tell.
	IsLocal bool
}

// New returns a symbol that is declared at pos. With no declaration, the source line stands in.
func New(kind protocol.SymbolKind, name, declaration string, pos source.Pos) Symbol {
	return Symbol{Kind: kind, Name: name, Declaration: declaration, Pos: pos}
}

// Callable returns a function whose declaration is head and then its parameters.
func Callable(name, head string, parameters []string, pos source.Pos) Symbol {
	s := New(protocol.FunctionSymbol, name, head+"("+strings.Join(parameters, ", ")+")", pos)
	s.Parameters = parameters
	return s
}

// Note adds a fact.
func (s *Symbol) Note(format string, args ...any) {
	s.Facts = append(s.Facts, fmt.Sprintf(format, args...))
}

// NoteOverloads adds how many other functions share the name.
func (s *Symbol) NoteOverloads(total int) {
	if total > 1 {
		s.Note("one of %d overloads", total)
	}
}

// FormatBytes formats a size.
func FormatBytes(n int64) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}

// ListSwizzles returns the usual ones of a vector, and those that go on from what has been typed.
func (w Word) ListSwizzles(length int) []string {
	var names []string
	for _, letters := range []string{"xyzw"[:min(length, 4)], "rgba"[:min(length, 4)]} {
		extendsTyped := w.Typed != "" && len(w.Typed) <= 4 && strings.Trim(w.Typed, letters) == ""
		if extendsTyped {
			names = append(names, w.Typed)
		}
		for i := range letters {
			names = append(names, letters[i:i+1], letters[:i+1])
			if extendsTyped && len(w.Typed) < 4 {
				names = append(names, w.Typed+letters[i:i+1])
			}
		}
	}
	return names
}

// FindBest returns the index of the first of count overloads with the highest score.
func FindBest(count int, score func(i int) int) int {
	best := 0
	for i := range count {
		if score(i) > score(best) {
			best = i
		}
	}
	return best
}
