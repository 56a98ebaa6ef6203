// Package service responds to an editor's queries: hover, go to definition, completion, signature
// help, references, renaming, outlines and highlighting. It serves ISPC and Slang alike, and knows the grammar of neither.
//
// It picks the word that a query is about, has the real front end check the program, and looks the
// word up in the record of what that found. The parsers keep the statements that they could not
// finish, so that the checkers reach the word in half-typed code too.
package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A FrontEnd is what the service needs of the compiler.
type FrontEnd interface {
	// Resolve checks the program, in which the file of word replaces the one of that name.
	Resolve(word editor.Word) *editor.Resolution
	// ListOccurrences checks the program, in which files replace those of their names.
	ListOccurrences(files ...*source.File) (occurrences []editor.Occurrence, errorCount int)
	// Refine adds what only the stages after the last Resolve can tell about a symbol.
	Refine(s *editor.Symbol, kind protocol.QueryKind)
	// Doc describes a name in the library.
	Doc(name string) string
}

type handler struct {
	cursor
	front    FrontEnd
	glossary glossary
}

// Answer runs a query about a file. It returns nil if that finds nothing.
func Answer(query protocol.Query, file *source.File, language protocol.Language, front FrontEnd) (*protocol.Answer, error) {
	q := &handler{newCursor(file, query.Line, query.Column), front, glossaryOf(language)}
	var answer protocol.Answer
	var err error
	switch query.Kind {
	case protocol.Completion:
		answer = q.complete()
	case protocol.Signature:
		answer = q.signatures()
	case protocol.Hover, protocol.Definition:
		answer = q.meaning(query.Kind)
	case protocol.References:
		answer = q.listReferences()
	case protocol.Rename:
		answer, err = q.rename(query.NewName)
	case protocol.Outline, protocol.Names:
		answer = q.listNames(query.Kind == protocol.Outline)
	default:
		err = fmt.Errorf("a query is hover, definition, completion, signature, references, rename, outline, names or problems, not %q", query.Kind)
	}
	if len(answer.Symbols) == 0 {
		return nil, err
	}
	return &answer, nil
}

func (q *handler) meaning(kind protocol.QueryKind) (answer protocol.Answer) {
	word, ok := q.token()
	if !ok {
		return answer
	}
	r := q.front.Resolve(editor.Word{Pos: word.Pos, Text: word.Text})
	s, ok := q.glossary.find(word.Text)
	switch {
	case r.Preprocessed != nil:
		s = *r.Preprocessed
	case r.Meaning != nil:
		s = r.Meaning()
		q.front.Refine(&s, kind)
	case !ok || s.Doc == "":
		return answer
	}
	if finished := q.finish(s); kind == protocol.Hover || finished.Place.Line > 0 {
		answer.Place, answer.Symbols = getSourceRange(word.Pos, word.Text), []protocol.Symbol{finished}
	}
	return answer
}

func (q *handler) signatures() (answer protocol.Answer) {
	callee, argument, ok := q.enclosingCall()
	if !ok {
		return answer
	}
	r := q.front.Resolve(editor.Word{Pos: callee.Pos, Text: callee.Text})
	var overloads []editor.Symbol
	switch builtin, _ := q.glossary.find(callee.Text); {
	case r.Preprocessed != nil && r.Preprocessed.Parameters != nil:
		overloads = []editor.Symbol{*r.Preprocessed}
	case r.Overloads != nil:
		overloads, answer.Overload = r.Overloads()
	case builtin.Parameters != nil:
		overloads = []editor.Symbol{builtin}
	}
	for _, s := range overloads {
		answer.Symbols = append(answer.Symbols, q.finish(s))
	}
	if len(overloads) == 0 {
		return answer
	}
	// The checker has not seen an argument of which nothing is typed yet.
	takes := func(s editor.Symbol) bool { return argument < len(s.Parameters) }
	if chosen := overloads[answer.Overload].Parameters; slices.Contains(chosen, "...") {
		argument = min(argument, len(chosen)-1)
	} else if argument > 0 && argument >= len(chosen) {
		if longer := slices.IndexFunc(overloads, takes); longer >= 0 {
			answer.Overload = longer
		}
	}
	answer.Place, answer.Argument = getSourceRange(callee.Pos, callee.Text), argument
	return answer
}

// placeholder replaces the word being completed, which may be empty, a keyword or a macro.
const placeholder = "__cursor"

func (q *handler) complete() protocol.Answer {
	answer := q.completeBefore("")
	if _, end := q.wordBounds(); answer.Symbols == nil && strings.TrimSpace(q.file.Text[end:q.lineEnd]) == "" {
		// "a." and a next line "f(x);" parse as one declaration of f.
		return q.completeBefore(";")
	}
	return answer
}

// completeBefore inserts terminator after the word that is being completed.
func (q *handler) completeBefore(terminator string) (answer protocol.Answer) {
	start, end := q.wordBounds()
	text := q.file.Text
	file := &source.File{Name: q.file.Name, Text: text[:start] + placeholder + terminator + text[end:]}
	before := preprocess.Lex(file, file.Text[:start+len(placeholder)], 1)
	if len(before) == 0 || before[len(before)-1].Text != placeholder || before[len(before)-1].Pos != q.posIn(file, start) {
		return answer // in a comment, a string or a number
	}
	if terminator != "" && !isMemberOperator(textAt(before, len(before)-2)) {
		return answer
	}
	word := editor.Word{Pos: q.posIn(file, start), Text: placeholder, Typed: text[start:q.offset]}
	seen := map[string]bool{}
	for _, s := range q.candidates(word, before[:len(before)-1]) {
		if !seen[s.Name] && isOffered(s.Name) {
			seen[s.Name] = true
			finished := q.finish(s)
			finished.Place, finished.Parameters = protocol.Place{}, nil
			answer.Symbols = append(answer.Symbols, finished)
		}
	}
	slices.SortFunc(answer.Symbols, func(a, b protocol.Symbol) int { return cmp.Compare(a.Name, b.Name) })
	answer.Place = getSourceRange(q.posIn(q.file, start), word.Typed)
	return answer
}

func isMemberOperator(text string) bool { return text == "." || text == "->" || text == "::" }

// isOffered reports whether a name is one that a program can write, and is meant to.
func isOffered(name string) bool {
	isPrivate := strings.HasPrefix(name, "__") && name != "__init" && name != "__include"
	return name != "" && !isPrivate && source.LeadingWord(name) == name
}

// candidates returns what can follow some tokens. Of two with one name, the first counts.
func (q *handler) candidates(word editor.Word, before []preprocess.Token) []editor.Symbol {
	previous := textAt(before, len(before)-1)
	if previous == "#" {
		return q.glossary["directives"]
	}
	r := q.front.Resolve(word)
	if prefix, ok := attributePrefix(before, word.Pos.Line); ok && r.Names != nil {
		return q.attributes(prefix, r.Names())
	}
	followsDot := isMemberOperator(previous)
	builtin, isKnown := q.glossary.find(previous)
	switch {
	case followsDot && r.Members != nil:
		return slices.DeleteFunc(r.Members(), func(s editor.Symbol) bool { return s.Name == "__init" })
	case followsDot || r.Names == nil:
		return nil
	case r.Declares && (!isKnown || builtin.Kind != protocol.KeywordSymbol || introducesName(previous)):
		return nil // a new name is the user's to invent
	}
	return slices.Concat(r.Macros, r.Names(), q.glossary["words"])
}

// attributes returns the built-in attributes and those declared as structs, less a prefix such as "playground_".
func (q *handler) attributes(prefix string, names []editor.Symbol) (found []editor.Symbol) {
	if prefix == "" {
		found = q.glossary["attributes"]
	}
	for _, s := range names {
		name, isAttribute := strings.CutSuffix(s.Name, "Attribute")
		if name, hasPrefix := strings.CutPrefix(name, prefix); isAttribute && hasPrefix && s.Kind == protocol.TypeSymbol {
			if s.Name = name; strings.HasPrefix(name, "playground_") {
				s = editor.New(protocol.NamespaceSymbol, "playground", "", source.Pos{})
			}
			found = append(found, s)
		}
	}
	return found
}

// finish looks up a symbol's source range and comment.
func (q *handler) finish(s editor.Symbol) protocol.Symbol {
	switch {
	case !s.Pos.IsValid():
		if builtin, ok := q.glossary.find(s.Name); ok && s.Doc == "" && s.Kind != protocol.SwizzleSymbol {
			s.Doc = builtin.Doc
		}
		return s.Symbol
	case s.Kind == protocol.FileSymbol:
		s.Doc = openingComment(s.Pos.File)
	default:
		s.Doc = commentAt(s.Pos)
	}
	if s.Declaration == "" {
		s.Declaration = strings.TrimRight(strings.TrimSpace(s.Pos.File.Line(int(s.Pos.Line))), ";{ ")
	}
	if !s.Pos.InLibrary() {
		s.Place = s.Pos.Place()
	} else if s.Doc == "" && !strings.HasPrefix(s.Pos.File.Line(int(s.Pos.Line)), " ") {
		s.Doc = q.front.Doc(s.Name)
	}
	return s.Symbol
}

func getSourceRange(pos source.Pos, text string) protocol.Place {
	place := pos.Place()
	place.EndColumn = place.Column + utf8.RuneCountInString(text)
	return place
}
