// Package source contains source files, positions in them, and the diagnostics reported against them.
//
// This package is not promised API.
package source

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/lanewise/lanewise/protocol"
)

// MaxFileSize is the size in bytes of the largest source file.
const MaxFileSize = 16 << 20

// A File is the text of one source file.
type File struct {
	Name string
	Text string
	// Library marks a file of a built-in standard library.
	Library bool

	splitOnce sync.Once // concurrent compilations share the files of the libraries
	lines     []string  // Text split at newlines, made on first use
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// NewFile returns a user's file, without the byte-order mark that some editors write, and with
// every line ending made a newline.
func NewFile(name, text string) *File {
	return &File{Name: name, Text: lineEndings.Replace(strings.TrimPrefix(text, "\ufeff"))}
}

// Line returns line n, counted from 1, without its line ending.
func (f *File) Line(n int) string {
	f.splitOnce.Do(func() { f.lines = strings.Split(f.Text, "\n") })
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

// A Pos is where a token starts. Lines and columns count from 1, and columns count bytes.
// The zero Pos is no position.
type Pos struct {
	File         *File
	Line, Column int32
}

// IsValid reports whether p is a position in a file.
func (p Pos) IsValid() bool { return p.File != nil }

// InLibrary reports whether p lies in a built-in standard library.
func (p Pos) InLibrary() bool { return p.File != nil && p.File.Library }

// InProgram reports whether p lies in one of the user's files.
func (p Pos) InProgram() bool { return p.File != nil && !p.File.Library }

// String formats p as FILE:LINE:COLUMN.
func (p Pos) String() string {
	if p.File == nil {
		return "-"
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line, p.Column)
}

// Place returns the range that an editor should underline for p: the word that starts there,
// or else one character.
func (p Pos) Place() protocol.Place {
	if p.File == nil {
		return protocol.Place{}
	}
	line := p.File.Line(int(p.Line))
	offset := max(0, int(p.Column)-1)
	inLine := min(offset, len(line))
	column := utf8.RuneCountInString(line[:inLine]) + offset - inLine + 1
	width := max(1, utf8.RuneCountInString(LeadingWord(line[inLine:])))
	return protocol.Place{File: p.File.Name, Line: int(p.Line), Column: column, EndColumn: column + width}
}

// LeadingWord returns the name or number that text starts with, which may be empty.
func LeadingWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, IsWordRune))]
}

// IsWordRune reports whether r can be part of a name.
func IsWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
