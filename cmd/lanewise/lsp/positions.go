package lsp

// This file converts between the editor's positions, which count UTF-16 units from 0, and the
// compiler's, which count code points from 1 and skip a byte-order mark.

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/lanewise/lanewise/protocol"
)

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

const byteOrderMark = "\ufeff"

// lineAt returns the offset and the text of a line. One past the last is empty, at the end.
func lineAt(text string, line int) (start int, content string) {
	for ; ; line-- {
		length := strings.IndexAny(text[start:], "\r\n")
		switch {
		case length < 0 && line > 0:
			return len(text), ""
		case length < 0:
			return start, text[start:]
		case line <= 0:
			return start, text[start : start+length]
		}
		if start += length; strings.HasPrefix(text[start:], "\r\n") {
			start++
		}
		start++
	}
}

// offsetOf returns the byte at a position. One past the end of its line means that end.
func offsetOf(text string, p position) int {
	start, line := lineAt(text, p.Line)
	units := 0
	for i, r := range line {
		if units >= p.Character {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return start + len(line)
}

func columnOf(text string, p position) int {
	start, _ := lineAt(text, p.Line)
	return utf8.RuneCountInString(strings.TrimPrefix(text[start:offsetOf(text, p)], byteOrderMark)) + 1
}

func unitsIn(text string) int { return len(utf16.Encode([]rune(text))) }

// getLine returns a line of a file. It keeps the lines of the file that it read last, since the
// ranges of a response come file by file.
func (w *workspace) getLine(file string, number int) string {
	if w.linesPath != file {
		text, _ := w.read(file)
		if w.documents[file] == nil { // an editor drops the mark as it loads a file
			text = strings.TrimPrefix(text, byteOrderMark)
		}
		w.linesPath, w.lines = file, strings.Split(lineEndings.Replace(text), "\n")
	}
	if number >= len(w.lines) {
		return ""
	}
	return w.lines[number]
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (w *workspace) spanOf(r protocol.Place) span {
	number := max(r.Line-1, 0)
	line := w.getLine(r.File, number)
	line, hasMark := strings.CutPrefix(line, byteOrderMark)
	runes := []rune(line)
	at := func(column int) position {
		p := position{number, unitsIn(string(runes[:min(max(column-1, 0), len(runes))]))}
		if hasMark {
			p.Character++
		}
		return p
	}
	return span{at(r.Column), at(max(r.Column, r.EndColumn))}
}

func (w *workspace) locationOf(r protocol.Place) object {
	return object{"uri": w.uriOf(r.File), "range": w.spanOf(r)}
}
