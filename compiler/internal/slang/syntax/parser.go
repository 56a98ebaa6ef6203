// Package syntax parses preprocessed Slang by recursive descent. Each function that reads a rule
// of the grammar has the rule written above it.
//
// Slang lets a name be used before it is declared, so the parser cannot ask what a name means.
// Where the grammar is ambiguous it looks at the shape of the tokens ahead (lookahead.go). The
// little that shapes leave open is in meanings.go.
package syntax

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

type parser struct {
	parse.Cursor
	version int
	closers []int32 // for each opening bracket, the index of the one that closes it, or 0
	// inAngles is set directly inside generic arguments, where ">" is not an operator.
	inAngles bool
	meanings
	anonymous int    // how many structs have had no name
	imports   []Decl // those that a directive implies
}

// Parse reads a file's tokens, which end with EOF. The version applies unless the file has a
// #language line; 0 means the legacy language.
//
//	file = { declaration }
func Parse(tokens []preprocess.Token, version int, diags *source.Diagnostics) *File {
	p := &parser{version: version}
	tokens = p.withoutPragmas(tokens, diags)
	p.Cursor, p.closers = parse.NewCursor(tokens, diags), matchBrackets(tokens)
	return &File{Decls: append(p.imports, p.declarations("")...), Version: p.version}
}

// withoutPragmas acts on #language and #version, and drops the pragmas, none of which changes a program's meaning.
func (p *parser) withoutPragmas(tokens []preprocess.Token, diags *source.Diagnostics) []preprocess.Token {
	kept := make([]preprocess.Token, 0, len(tokens))
	for _, t := range tokens {
		if t.Kind != preprocess.Pragma {
			kept = append(kept, t)
		} else if words, ok := strings.CutPrefix(t.Text, "language "); ok {
			name := strings.TrimPrefix(strings.ToLower(words), "slang ")
			if p.version, ok = versions[name]; !ok {
				diags.Errorf(t.Pos, "#language takes legacy, 2025, 2026 or latest, optionally after the word slang")
			}
		} else if strings.HasPrefix(t.Text, "version ") {
			p.imports = []Decl{&ModuleDecl{Position: t.Pos, Name: "glsl", Kind: Import}}
		} else if strings.HasPrefix(t.Text, "pack_matrix") {
			diags.Warnf(t.Pos, "#pragma pack_matrix is ignored, as in slangc; write row_major or column_major, or use --matrix-layout")
		}
	}
	return kept
}

// NextVersion stands for the version of Slang that is still in development, 202c.
const NextVersion = protocol.NextStd

var versions = map[string]int{
	"legacy": 0, "default": 0, "2018": 0, "2025": 2025, "202a": 2025, "2026": 2026, "202b": 2026,
	"latest": 2026, "202c": NextVersion, "next": NextVersion,
}

func (p *parser) here() At { return At{p.Token.Pos} }

func isName(token preprocess.Token) bool {
	return token.Kind == preprocess.Identifier && !isKeyword(token.Text)
}

// isKeyword lists the words that cannot start an expression or a type. Slang's other keywords depend
// on their position.
func isKeyword(word string) bool {
	switch word {
	case "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return",
		"struct", "class", "enum", "typedef", "true", "false", "nullptr", "static", "const":
		return true
	}
	return false
}

// name reads any word, since Slang reserves none where only a name can come.
func (p *parser) name() string {
	if p.Token.Kind != preprocess.Identifier {
		p.Expected("a name")
	}
	return p.Next().Text
}

func (p *parser) nameExpr() *Name { return &Name{At: p.here(), Name: p.name()} }

// skipBrackets passes over a bracket and its contents.
func (p *parser) skipBrackets() {
	if p.Failed || p.closers[p.Index] == 0 {
		p.Expected("a pair of brackets")
		return
	}
	p.Seek(int(p.closers[p.Index]) + 1)
}

// list reads items up to a closing bracket, inside which ">" is an operator again.
//
//	list = [ item { "," item } [ "," ] ] closer
func list[T any](p *parser, closer string, item func() T) []T {
	outer := p.inAngles
	p.inAngles = false
	var items []T
	for !p.Is(closer) && !p.AtEnd() {
		items = append(items, item())
		if !p.Accept(",") {
			break
		}
	}
	p.Expect(closer)
	p.inAngles = outer
	return items
}

// separated reads: item { "," item }
func separated[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.Accept(",") {
		items = append(items, item())
	}
	return items
}
