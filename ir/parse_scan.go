package ir

// This file cuts the text form into tokens.

import (
	"strings"
	"unicode/utf8"

	"github.com/lanewise/lanewise/source"
)

// A token is a word, a number, a name with its sigil, a quoted string or a mark. Its text is
// endOfLine or endOfFile at those positions.
type token struct {
	text string
	pos  source.Pos
}

const (
	endOfLine = "\n"
	endOfFile = ""
)

// startsWith reports whether the token's first byte is one of chars.
func (t token) startsWith(chars string) bool {
	return t.text != "" && strings.IndexByte(chars, t.text[0]) >= 0
}

func (t token) isNumber() bool { return t.text != "->" && t.startsWith("-0123456789") }

// String describes the token for a message.
func (t token) String() string {
	switch t.text {
	case endOfLine:
		return "the end of the line"
	case endOfFile:
		return "the end of the file"
	}
	return "'" + strings.ToValidUTF8(t.text, "?") + "'"
}

type scanner struct {
	file                    *source.File
	offset, line, lineStart int
}

func (s *scanner) scan() token {
	text := s.file.Text
	s.offset = len(text) - len(strings.TrimLeft(text[s.offset:], " \t\r"))
	if strings.HasPrefix(text[s.offset:], ";") {
		comment, _, _ := strings.Cut(text[s.offset:], "\n")
		s.offset += len(comment)
	}
	pos := source.Pos{File: s.file, Line: int32(s.line + 1), Column: int32(s.offset - s.lineStart + 1)}
	t := token{text[s.offset:][:tokenLength(text[s.offset:])], pos}
	s.offset += len(t.text)
	if t.text == endOfLine {
		s.line, s.lineStart = s.line+1, s.offset
	}
	return t
}

// tokenLength returns the length of the token that text starts with.
func tokenLength(text string) int {
	first, n := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, "->"):
		return 2
	case first == '"':
		return stringLength(text)
	case strings.HasPrefix(text, `@"`):
		return 1 + stringLength(text[1:])
	case isNameRune(first) || strings.ContainsRune("%^@-", first):
		isNumber := token{text: text}.isNumber()
		isExponentSign := func() bool { return isNumber && text[n-1] == 'e' && (text[n] == '+' || text[n] == '-') }
		for n < len(text) && (isNameRune(rune(text[n])) || isExponentSign()) {
			n++
		}
	}
	return n
}

// stringLength measures a quoted string up to its closing quote or the end of its line.
func stringLength(text string) int {
	escaped := false
	for n := 1; n < len(text); n++ {
		switch {
		case text[n] == '\n':
			return n
		case text[n] == '"' && !escaped:
			return n + 1
		}
		escaped = !escaped && text[n] == '\\'
	}
	return len(text)
}
