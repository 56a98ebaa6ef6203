// Package syntax parses preprocessed ISPC by recursive descent. Each function that reads a rule
// of the grammar has the rule written above it.
package syntax

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// A meaning is what the grammar must know about a name: "a * b;" and "f<3>(x)" depend on it.
type meaning uint8

const (
	ordinaryName meaning = iota
	typeName
	templateName
)

type parser struct {
	parse.Cursor

	scopes        []map[string]meaning
	isLibraryType func(string) bool
}

// Parse reads tokens, which end with an EOF. isLibraryType says which undeclared names are types.
//
//	file = { ";" | declaration | exported-types | linkage-block }
func Parse(tokens []preprocess.Token, isLibraryType func(name string) bool, diags *source.Diagnostics) *File {
	p := &parser{Cursor: parse.NewCursor(withoutUnknownPragmas(tokens, diags), diags), isLibraryType: isLibraryType}
	p.openScope()
	file := &File{}
	p.UpTo("", func() {
		switch {
		case p.Is("export") && p.Peek(1).Text == "{":
			file.ExportedTypes = append(file.ExportedTypes, p.exportedTypes()...)
		case p.Is("extern") && p.Peek(1).Text == `"C"` && p.Peek(2).Text == "{":
			file.Declarations = append(file.Declarations, p.linkageBlock()...)
		default:
			file.Declarations = p.appendDeclaration(file.Declarations)
		}
	})
	return file
}

func (p *parser) appendDeclaration(list []*Declaration) []*Declaration {
	if p.Accept(";") {
		return list
	}
	if declaration := p.topLevelDeclaration(); declaration != nil {
		return append(list, declaration)
	}
	return list
}

func (p *parser) here() at { return at{p.Token.Pos} }

func isName(token preprocess.Token) bool {
	return token.Kind == preprocess.Identifier && !isKeyword(token.Text)
}

func (p *parser) name() string {
	if !isName(p.Token) {
		p.Expected("a name")
	}
	return p.Next().Text
}

func isKeyword(word string) bool {
	switch word {
	case "break", "case", "cdo", "cfor", "cif", "continue", "cwhile", "default", "delete", "do", "else",
		"false", "for", "foreach", "foreach_active", "foreach_tiled", "foreach_unique", "goto", "if",
		"launch", "new", "NULL", "return", "sizeof", "switch", "sync", "template", "true", "typename", "while":
		return true
	}
	return isSpecifierKeyword(word)
}

// Names

func (p *parser) openScope()  { p.scopes = append(p.scopes, nil) }
func (p *parser) closeScope() { p.scopes = p.scopes[:len(p.scopes)-1] }

func (p *parser) declare(name string, m meaning) {
	scope := &p.scopes[len(p.scopes)-1]
	if *scope == nil {
		*scope = map[string]meaning{}
	}
	// A non-template function may overload a template.
	if name != "" && ((*scope)[name] != templateName || m != ordinaryName) {
		(*scope)[name] = m
	}
}

func (p *parser) meaningOf(name string) meaning {
	for _, v := range slices.Backward(p.scopes) {
		if m, ok := v[name]; ok {
			return m
		}
	}
	if p.isLibraryType(name) {
		return typeName
	}
	return ordinaryName
}

func (p *parser) isTypeName(token preprocess.Token) bool {
	return token.Kind == preprocess.Identifier && p.meaningOf(token.Text) == typeName
}
