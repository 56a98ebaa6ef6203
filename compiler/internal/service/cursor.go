// This file reads the text around the cursor.

package service

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// A cursor is a position between two characters of a file. Offsets count bytes.
type cursor struct {
	file                       *source.File
	line                       int32
	lineStart, offset, lineEnd int
}

// newCursor takes a line and a column in code points, and moves them into the file if they are outside.
func newCursor(file *source.File, line, column int) cursor {
	c := cursor{file: file, line: 1}
	for ; int(c.line) < line; c.line++ {
		length := strings.IndexByte(file.Text[c.lineStart:], '\n')
		if length < 0 {
			column = len(file.Text) + 1
			break
		}
		c.lineStart += length + 1
	}
	text := file.Line(int(c.line))
	c.lineEnd = c.lineStart + len(text)
	c.offset = c.lineEnd
	for i := range text {
		if column <= 1 {
			c.offset = c.lineStart + i
			break
		}
		column--
	}
	return c
}

// posIn returns the position of an offset on the cursor's line, in the file or in a changed copy.
func (c cursor) posIn(file *source.File, offset int) source.Pos {
	return source.Pos{File: file, Line: c.line, Column: int32(offset - c.lineStart + 1)}
}

// wordBounds returns the offsets of the word that the cursor touches, which may be empty.
func (c cursor) wordBounds() (start, end int) {
	text := c.file.Text
	return c.lineStart + len(strings.TrimRightFunc(text[c.lineStart:c.offset], source.IsWordRune)),
		c.offset + len(source.LeadingWord(text[c.offset:]))
}

// token returns the name or the string that the cursor touches.
func (c cursor) token() (preprocess.Token, bool) {
	column := c.posIn(c.file, c.offset).Column
	for _, t := range preprocess.Lex(c.file, c.file.Text[:c.lineEnd], 1) {
		touches := t.Pos.Line == c.line && t.Pos.Column <= column && column <= t.Pos.Column+int32(len(t.Text))
		if touches && (t.Kind == preprocess.Identifier || t.Kind == preprocess.String) {
			return t, true
		}
	}
	return preprocess.Token{}, false
}

func textAt(tokens []preprocess.Token, i int) string {
	if i < 0 {
		return ""
	}
	return tokens[i].Text
}

// enclosingCall returns the name before the innermost open parenthesis that has one, and the
// number of commas that part that call's arguments so far.
func (c cursor) enclosingCall() (callee preprocess.Token, commas int, ok bool) {
	tokens := preprocess.Lex(c.file, c.file.Text[:c.offset], 1)
	depth := 0
	for i := len(tokens) - 1; i >= 0; i-- {
		switch text := tokens[i].Text; {
		case text == ")" || text == "]" || text == "}":
			depth++
		case depth > 0 && (text == "(" || text == "[" || text == "{"):
			if depth--; depth == 0 && text == "(" {
				i = beforeGenericArguments(tokens, i-1) + 1
			}
		case text == ";":
			return callee, 0, false
		case depth > 0:
		case text == ",":
			commas++
		case text == "(":
			if n := beforeGenericArguments(tokens, i-1); n >= 0 && tokens[n].Kind == preprocess.Identifier && tokens[n].Text != "return" {
				return tokens[n], commas, true
			}
			commas = 0
		case text == "{" && textAt(tokens, i-1) == ")": // a body, not a list
			return callee, 0, false
		case text == "[" || text == "{":
			commas = 0
		}
	}
	return callee, 0, false
}

// beforeGenericArguments returns the index of the name in a "name<...>" that ends at end, or else end.
func beforeGenericArguments(tokens []preprocess.Token, end int) int {
	const longest = 100
	depth := 0
	for i := end; i > max(0, end-longest); i-- {
		switch t := tokens[i]; {
		case t.Text == ">" || t.Text == ">>":
			depth += len(t.Text)
		case depth == 0:
			return end
		case t.Text == "<":
			if depth--; depth == 0 && !t.SpaceBefore {
				return i - 1
			}
		case t.Kind == preprocess.Punctuation && !strings.Contains(", . :: * [ ]", t.Text):
			return end
		}
	}
	return end
}

// attributePrefix reports whether an attribute's name follows the tokens, as in "[" or "[a::", and
// returns the part of it that they have, as "a_".
func attributePrefix(tokens []preprocess.Token, line int32) (prefix string, ok bool) {
	i := len(tokens) - 1
	for ; i > 0 && tokens[i].Text == "::"; i -= 2 {
		prefix = tokens[i-1].Text + "_" + prefix
	}
	if textAt(tokens, i) != "[" {
		return "", false
	}
	return prefix, i == 0 || tokens[i-1].Pos.Line < line || strings.Contains("; { } [", tokens[i-1].Text)
}
