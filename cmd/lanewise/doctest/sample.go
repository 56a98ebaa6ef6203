// Package doctest finds the ISPC and Slang samples of a Markdown or HTML page, and checks them. It
// is not promised API.
//
// This file reads the //@ notation of docs/embedding.md. The embed's reader of the same notation is
// playground/web/embed/sample.ts.
package doctest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// A Sample is one program on a page, and what is expected of it.
type Sample struct {
	// Page names the document, and Line is where the sample starts in it.
	Page string
	Line int

	files                []file
	lanes, width, height int
	ignore, noRun        bool
	// expectedErrors and wantTrap are substrings of the messages that the sample must fail with.
	expectedErrors []string
	expectedTrap   *string
	expectedOutput *string
	view           view
	// markupError is the first error in the sample's markup.
	markupError error
}

type file struct {
	name  string
	lines []line
}

// A line of code has its line number in the page.
type line struct {
	text   string
	number int
}

// settings are the directives that can also be attributes of the element.
var settings = []string{"lanes", "size", "autorun", "ignore", "norun", "error", "trap", "pass", "function", "graph", "types"}

func newSample(page string, start int, language string) *Sample {
	return &Sample{
		Page: page, Line: start, files: []file{{name: "main." + language}},
		lanes: protocol.DefaultLanes, width: 640, height: 400,
	}
}

// Ignored reports whether the sample has the ignore directive.
func (s *Sample) Ignored() bool { return s.ignore }

func (s *Sample) reject(format string, args ...any) {
	if s.markupError == nil {
		s.markupError = fmt.Errorf(format, args...)
	}
}

// addCode reads a block of code whose first line has that number on the page.
func (s *Sample) addCode(code string, number int) {
	for n, text := range dedent(code) {
		if directive, ok := strings.CutPrefix(strings.TrimSpace(text), "//@ "); ok {
			name, value, _ := strings.Cut(strings.TrimSpace(directive), " ")
			s.apply(name, strings.TrimSpace(value))
		} else if last := &s.files[len(s.files)-1]; last.lines != nil || text != "" {
			last.lines = append(last.lines, line{text, number + n})
		}
	}
}

func (s *Sample) apply(name, value string) {
	switch name {
	case "file":
		s.startFile(value)
	case "lanes":
		if s.lanes, _ = strconv.Atoi(value); !slices.Contains([]int{1, 4, 8, 16}, s.lanes) {
			s.reject("lanes must be 1, 4, 8 or 16, not %q", value)
		}
	case "size":
		width, height, _ := strings.Cut(value, "x")
		s.width, _ = strconv.Atoi(width)
		s.height, _ = strconv.Atoi(height)
		if min(s.width, s.height) < 1 || max(s.width, s.height) > maxSide {
			s.reject("size must be WIDTHxHEIGHT, each from 1 to %d, not %q", maxSide, value)
		}
	case "ignore":
		s.ignore = true
	case "norun":
		s.noRun = true
	case "error":
		s.expectedErrors = append(s.expectedErrors, value)
	case "trap":
		s.expectedTrap = &value
	case "pass":
		s.view.pass = value
	case "function":
		s.view.function = value
	case "types":
		s.view.showsTypes, s.view.types = true, strings.Fields(value)
	case "hide", "show", "autorun", "graph": // these matter only to a reader
	default:
		s.reject("unknown directive //@ %s", name)
	}
}

// maxSide is the embed's limit on an image's width and height.
const maxSide = 4096

func (s *Sample) startFile(name string) {
	if len(s.files) == 1 && s.files[0].lines == nil {
		s.files = nil
	}
	switch {
	case name == "":
		s.reject("a file needs a name")
	case s.project().File(name) != nil:
		s.reject("there are two files named %s", name)
	}
	s.files = append(s.files, file{name: name})
}

// dedent splits code into lines, without trailing space or the indentation that they all share.
func dedent(code string) []string {
	lines, margin := strings.Split(code, "\n"), len(code)
	for n, text := range lines {
		if lines[n] = strings.TrimRight(text, " \t\r"); lines[n] != "" {
			margin = min(margin, len(text)-len(strings.TrimLeft(text, " \t")))
		}
	}
	for n, text := range lines {
		lines[n] = text[min(margin, len(text)):]
	}
	return lines
}

func (s *Sample) project() drafts.Project {
	var project drafts.Project
	for _, f := range s.files {
		var text strings.Builder
		for _, l := range f.lines {
			text.WriteString(l.text + "\n")
		}
		project.Files = append(project.Files, drafts.File{Name: f.name, Text: text.String()})
	}
	return project
}

// getPageLine returns the page's number for a line of one of the sample's files.
func (s *Sample) getPageLine(name string, number int) (int, bool) {
	for _, f := range s.files {
		if f.name == name && number > 0 && f.lines != nil {
			return f.lines[min(number, len(f.lines))-1].number, true
		}
	}
	return 0, false
}
