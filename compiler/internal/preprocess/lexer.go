// This file cuts text into tokens. It knows nothing of directives or macros.

package preprocess

import (
	"strings"
	"unicode/utf8"

	"github.com/lanewise/lanewise/source"
)

// A rawToken is a token with what the preprocessor needs to remember about it.
type rawToken struct {
	Token
	startsLine bool
	// frozen marks a macro's name that was met inside its own expansion, and so never expands.
	frozen bool
}

func (t Token) is(punctuation string) bool { return t.Kind == Punctuation && t.Text == punctuation }

type lexer struct {
	file  *source.File
	diags *source.Diagnostics

	text       string // without its line splices
	offset     int
	lineStarts []int // where in text the current physical line and all later ones begin
	line       int32
	startsLine bool

	unicodeNames bool
}

// Lex returns the tokens of a range of file that starts on the given line, whatever is wrong with
// them, without acting on directives or macros and without a final EOF.
func Lex(file *source.File, text string, line int) []Token {
	l := newLexer(file, text, &source.Diagnostics{})
	l.line, l.unicodeNames = int32(line), true
	var tokens []Token
	for t := l.next(); t.Kind != EOF; t = l.next() {
		tokens = append(tokens, t.Token)
	}
	return tokens
}

func newLexer(file *source.File, text string, diags *source.Diagnostics) *lexer {
	l := &lexer{file: file, diags: diags, line: 1, startsLine: true}
	l.text, l.lineStarts = spliceLines(text)
	return l
}

// spliceLines joins each line that ends in a backslash to the next one. It also returns where
// each physical line starts in the result, so that positions stay true.
func spliceLines(text string) (string, []int) {
	starts := make([]int, 1, strings.Count(text, "\n")+1)
	var joined strings.Builder
	joined.Grow(len(text))
	for line := range strings.Lines(text) {
		kept, spliced := strings.CutSuffix(strings.TrimRight(line, " \t\n"), `\`)
		if !spliced {
			kept = line
		}
		joined.WriteString(kept)
		if strings.HasSuffix(line, "\n") {
			starts = append(starts, joined.Len())
		}
	}
	return joined.String(), starts
}

func (l *lexer) pos() source.Pos {
	for len(l.lineStarts) > 1 && l.lineStarts[1] <= l.offset {
		l.lineStarts = l.lineStarts[1:]
		l.line++
	}
	return source.Pos{File: l.file, Line: l.line, Column: int32(l.offset - l.lineStarts[0] + 1)}
}

// next returns the next token, or EOF for ever after the last.
func (l *lexer) next() rawToken {
	start := l.offset
	l.skipSpace()
	t := rawToken{Pos: l.pos(), SpaceBefore: l.offset > start, startsLine: l.startsLine}
	if rest := l.text[l.offset:]; rest != "" {
		var length int
		t.Kind, length = scan(rest)
		if l.unicodeNames && (t.Kind == Identifier || t.Kind == Invalid) {
			if n := len(source.LeadingWord(rest)); n >= length {
				t.Kind, length = Identifier, n
			}
		}
		t.Text = rest[:length]
		l.offset += length
		l.startsLine = false
	}
	return t
}

// restOfLine returns the tokens up to the end of the current logical line.
func (l *lexer) restOfLine() []rawToken {
	var tokens []rawToken
	for {
		start := l.offset
		l.skipSpace()
		if l.startsLine || l.offset == len(l.text) {
			return tokens
		}
		spaced := l.offset > start
		t := l.next()
		t.SpaceBefore = spaced
		tokens = append(tokens, t)
	}
}

func (l *lexer) skipSpace() {
	for l.offset < len(l.text) {
		switch rest := l.text[l.offset:]; rest[0] {
		case '\n':
			l.startsLine = true
			l.offset++
		case ' ', '\t', '\r', '\f', '\v':
			l.offset++
		case '/':
			if !l.skipComment(rest) {
				return
			}
		default:
			return
		}
	}
}

func (l *lexer) skipComment(rest string) bool {
	switch {
	case strings.HasPrefix(rest, "//"):
		comment, _, _ := strings.Cut(rest, "\n")
		l.warnIfContinued(comment)
		l.offset += len(comment)
	case strings.HasPrefix(rest, "/*"):
		_, after, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			l.diags.Errorf(l.pos(), "this comment is never closed with */")
		}
		l.offset = len(l.text) - len(after)
	default:
		return false
	}
	return true
}

// warnIfContinued reports a // comment, at the current offset, that a backslash extends over code.
func (l *lexer) warnIfContinued(comment string) {
	pos := l.pos()
	for n := 1; n < len(l.lineStarts) && l.lineStarts[n] < l.offset+len(comment); n++ {
		line := strings.TrimSpace(comment[l.lineStarts[n]-l.offset:])
		if line != "" && !strings.HasPrefix(line, "//") {
			l.diags.Warnf(pos, "this comment ends with a backslash, so line %d is part of it", int(pos.Line)+n)
			return
		}
	}
}

// scan returns the kind and length of the token that text starts with.
func scan(text string) (Kind, int) {
	switch c := text[0]; {
	case c == 'R' && rawStringLength(text) > 0:
		return String, rawStringLength(text)
	case isLetter(c), c == '$' && strings.HasPrefix(text, "$for") && (len(text) == len("$for") || !isLetter(text[4]) && !isDigit(text[4])): // Slang's compile-time loop
		n := 1
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
			n++
		}
		return Identifier, n
	case isDigit(c), c == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, numberLength(text)
	case c == '"':
		return scanQuoted(text, String)
	case c == '\'':
		return scanQuoted(text, Character)
	}
	if n := punctuationLength(text); n > 0 {
		return Punctuation, n
	}
	_, n := utf8.DecodeRuneInString(text)
	return Invalid, n
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func numberLength(text string) int {
	exponentLetters := "eEdD" // 1d+3 is a double in ISPC
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponentLetters = "pP"
	}
	for n := 1; n < len(text); n++ {
		switch c := text[n]; {
		case isLetter(c), isDigit(c):
		case c == '.' && !strings.HasPrefix(text[n:], "..."):
		case (c == '+' || c == '-') && strings.IndexByte(exponentLetters, text[n-1]) >= 0 &&
			n+1 < len(text) && isDigit(text[n+1]):
		default:
			return n
		}
	}
	return len(text)
}

// rawStringLength returns the length of the R"end(...)end" that text starts with, or 0.
func rawStringLength(text string) int {
	if !strings.HasPrefix(text, `R"`) {
		return 0
	}
	open := 2 + strings.IndexAny(text[2:], "\"() \t\n")
	if text[open] != '(' {
		return 0
	}
	closing := ")" + text[2:open] + `"`
	if n := strings.Index(text[open:], closing); n >= 0 {
		return open + n + len(closing)
	}
	return 0
}

// scanQuoted reads a literal up to its closing quote. Without one, the rest of the line is invalid.
func scanQuoted(text string, kind Kind) (Kind, int) {
	n := 1
	for ; n < len(text) && text[n] != '\n'; n++ {
		switch {
		case text[n] == text[0]:
			return kind, n + 1
		case text[n] == '\\' && n+1 < len(text) && text[n+1] != '\n':
			n++
		}
	}
	return Invalid, n
}

func punctuationLength(text string) int {
	switch text[:min(3, len(text))] {
	case "<<=", ">>=", "...":
		return 3
	}
	switch text[:min(2, len(text))] {
	case "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::", "##":
		return 2
	}
	if strings.IndexByte("()[]{};,.:?~!<>=+-*/%&|^#", text[0]) >= 0 {
		return 1
	}
	return 0
}

// formatTokens turns tokens back into text, with one space wherever there was any.
func formatTokens(tokens []rawToken) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.SpaceBefore {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}
