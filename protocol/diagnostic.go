package protocol

// This file has the messages about a program, and their form for a terminal.

import (
	"fmt"
	"strings"
	"unicode"
)

// A Severity says whether a diagnostic stops the build.
type Severity string

// The severities. A note explains the error or warning before it.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Place is a range in one source line. Lines and columns count from 1, and columns count
// Unicode code points. Line is 0 for something that has no source position, such as a bad request.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// EndColumn is the column after the last one.
	EndColumn int `json:"endColumn,omitempty"`
}

// A Diagnostic is one message about the program.
type Diagnostic struct {
	Place
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// SourceLine is the text of the line, without its line ending. It is empty for a line of over
	// 2,000 bytes.
	SourceLine string `json:"sourceLine,omitempty"`
}

// String formats d for a terminal: its position and message, then the source line and a caret.
func (d Diagnostic) String() string {
	if d.Line == 0 {
		return escapeControlCharacters(fmt.Sprintf("%s: %s", d.Severity, d.Message))
	}
	heading := escapeControlCharacters(fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message))
	if d.SourceLine == "" && d.Column > 1 {
		return heading
	}
	line := escapeControlCharacters(d.SourceLine)
	var marks strings.Builder
	for i, r := range []rune(line) {
		switch column := i + 1; {
		case column < d.Column && r == '\t':
			marks.WriteRune(r)
		case column < d.Column:
			marks.WriteString("  "[:getDisplayWidth(r)])
		case column == d.Column:
			marks.WriteString("^~"[:max(1, getDisplayWidth(r))])
		case column < d.EndColumn:
			marks.WriteString("~~"[:getDisplayWidth(r)])
		}
	}
	if !strings.Contains(marks.String(), "^") {
		marks.WriteByte('^') // at the end of the line
	}
	return heading + "\n" + line + "\n" + marks.String()
}

// escapeControlCharacters replaces the control characters that a terminal would obey.
func escapeControlCharacters(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && r != '\n' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// wideRanges has the first and last of each range of East Asian characters and emoji.
const wideRanges = "\u1100\u115f\u2e80\u303e\u3041\ua4cf\uac00\ud7a3\uf900\ufaff\ufe30\ufe6f\uff01\uff60" +
	"\U0001f300\U0001faff\U00020000\U0003fffd"

// getDisplayWidth returns how many columns of a terminal a character takes.
func getDisplayWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	for ranges := []rune(wideRanges); len(ranges) > 0; ranges = ranges[2:] {
		if ranges[0] <= r && r <= ranges[1] {
			return 2
		}
	}
	return 1
}
