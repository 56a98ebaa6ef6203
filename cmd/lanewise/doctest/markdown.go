package doctest

// This file turns Markdown into HTML, so that one reader serves both, and an element can stand
// around a fenced block.

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	goldhtml "github.com/yuin/goldmark/v2/renderer/html"
)

// FromMarkdown returns the samples of a Markdown page.
func FromMarkdown(page string, content []byte) ([]*Sample, error) {
	source := normalize(content)
	renderer := goldhtml.New(goldhtml.WithUnsafe())
	var out lineAlignedHTML
	err := ast.Walk(parser.New().Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch block := node.(type) {
		case *ast.CodeBlock:
			out.writeCode(source, block)
		case *ast.HTMLBlock, *ast.Paragraph, *ast.Heading:
			var rendered bytes.Buffer
			err := renderer.Render(&rendered, source, node)
			out.writeAt(source, node.Pos(), bytes.TrimSuffix(rendered.Bytes(), []byte("\n")))
			return ast.WalkSkipChildren, err
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return nil, err
	}
	return FromHTML(page, out.html)
}

// lineAlignedHTML is HTML in which each block is on the line that it has in the Markdown.
type lineAlignedHTML struct {
	html []byte
	// offset is how far the Markdown has been counted. The HTML is short of that by missing lines.
	offset, missing int
}

func (a *lineAlignedHTML) writeAt(source []byte, offset int, block []byte) {
	newline := []byte("\n")
	a.missing += bytes.Count(source[a.offset:max(offset, a.offset)], newline)
	a.offset = max(offset, a.offset)
	a.html = append(append(a.html, bytes.Repeat(newline, max(a.missing, 0))...), block...)
	a.missing = min(a.missing, 0) - bytes.Count(block, newline)
}

func (a *lineAlignedHTML) writeCode(source []byte, block *ast.CodeBlock) {
	language, ok := block.Language(source)
	if !ok {
		a.writeAt(source, a.offset, []byte("<pre></pre>"))
		return
	}
	// Generators let options follow the language, as in ispc{2-4} or ispc:line-numbers.
	if end := strings.IndexAny(language, "{:,["); end >= 0 {
		language = language[:end]
	}
	a.writeAt(source, block.Pos(), fmt.Appendf(nil, "<pre class=\"language-%s\">\n%s</pre>",
		html.EscapeString(language), html.EscapeString(block.Value.Str(source))))
}

func normalize(content []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}
