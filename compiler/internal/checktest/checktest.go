// Package checktest tests a front end against source files that say what is wrong with them.
//
// A comment right after a token expects a diagnostic at that token, with the quoted text in its
// message:
//
//	int x = y /* ERROR "is not declared" */;
//
// WARNING and NOTE work alike, and the text may be in back quotes. An error or a warning that no
// comment expects fails the test. A note need not be expected.
package checktest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// Run passes each file that matches the pattern to check, in a subtest.
func Run(t *testing.T, pattern string, check func(t *testing.T, file *source.File, diags *source.Diagnostics)) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			file, diags := source.NewFile(path, string(text)), &source.Diagnostics{}
			check(t, file, diags)
			for _, mismatch := range Compare(file, diags.List()) {
				t.Error(mismatch)
			}
		})
	}
}

var (
	marker    = regexp.MustCompile("/\\* (ERROR|WARNING|NOTE) (\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`) \\*/")
	lastToken = regexp.MustCompile(`("[^"]*"|'[^']*'|\d[\w.]*|\w+|<<=?|>>=?|\+\+|--|&&|\|\||->|\.\.\.|[-+*/%&|^<>=!]=|\S)\s*$`)
)

type expectation struct {
	line, column int
	severity     protocol.Severity
	text         string
}

func expectations(file *source.File) []expectation {
	var list []expectation
	for i, line := range strings.Split(file.Text, "\n") {
		column, from := 0, 0
		for _, match := range marker.FindAllStringSubmatchIndex(line, -1) {
			// Comments that follow one another are about the same token.
			if token := lastToken.FindStringIndex(line[from:match[0]]); token != nil {
				column = len([]rune(line[:from+token[0]])) + 1
			}
			from = match[1]
			text, err := strconv.Unquote(line[match[4]:match[5]])
			if err != nil {
				text = line[match[4]:match[5]] // and so fail to match, visibly
			}
			list = append(list, expectation{i + 1, column, protocol.Severity(strings.ToLower(line[match[2]:match[3]])), text})
		}
	}
	return list
}

// Compare describes each way in which the diagnostics differ from those that the file expects.
func Compare(file *source.File, diagnostics []protocol.Diagnostic) []string {
	var mismatches []string
	expected := expectations(file)
	for _, d := range diagnostics {
		i := slices.IndexFunc(expected, func(e expectation) bool {
			return d.File == file.Name && d.Line == e.line && d.Column == e.column &&
				d.Severity == e.severity && strings.Contains(d.Message, e.text)
		})
		if i >= 0 {
			expected = slices.Delete(expected, i, i+1)
		} else if d.Severity != protocol.Note {
			mismatches = append(mismatches, fmt.Sprintf("%s:%d:%d: unexpected %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message))
		}
	}
	for _, e := range expected {
		mismatches = append(mismatches, fmt.Sprintf("%s:%d:%d: missing %s: %s", file.Name, e.line, e.column, e.severity, e.text))
	}
	return mismatches
}
