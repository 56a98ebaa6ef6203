// This file writes a library's index. Only "go generate" and tests run it.

package library

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

// FormatIndex returns the index of the files that match pattern. summarize parses every instance
// of a declaration, and may repeat names.
func FormatIndex(files embed.FS, pattern string, sets map[string]string, summarize func(*Declaration) Summary) (string, error) {
	paths, err := fs.Glob(files, pattern)
	if err != nil {
		return "", err
	}
	var index strings.Builder
	for _, path := range paths {
		file, _ := Open(files, path)
		declarations, err := Split(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(&index, path)
		for _, d := range declarations {
			s := summarize(d)
			fmt.Fprintf(&index, "%d %d %s %s;%s;%s;%s\n", d.start-d.headerStart, d.end-d.start, s.Kind,
				findPlaceholder(d.GetAxes("", sets), s.Names), joinDistinct(s.Names), joinDistinct(s.Bases), joinDistinct(s.Members))
		}
	}
	return index.String(), nil
}

func joinDistinct(names []string) string {
	var distinct []string
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return strings.Join(distinct, " ")
}

// findPlaceholder returns the placeholder whose choices are names, or "" if there is none.
func findPlaceholder(axes []Axis, names []string) string {
	for _, a := range axes {
		for i, placeholder := range a.Placeholders {
			var choices []string
			for _, choice := range a.Choices {
				choices = append(choices, choice[i])
			}
			if joinDistinct(choices) == joinDistinct(names) {
				return placeholder
			}
		}
	}
	return ""
}

// Split returns the declarations of file, with no summaries. Each ends at a semicolon or a closing
// brace outside any braces, and takes up whole lines.
func Split(file *source.File) (declarations []*Declaration, err error) {
	lineStarts := []int{0}
	for line := range strings.Lines(file.Text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	tokens := slices.DeleteFunc(preprocess.Lex(file, file.Text, 1), func(t preprocess.Token) bool {
		return strings.HasPrefix(strings.TrimSpace(file.Line(int(t.Pos.Line))), "#pragma each ")
	})
	first, depth, previousEnd := 0, 0, 0
	for i, t := range tokens {
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth > 0 || t.Text != ";" && t.Text != "}" || i+1 < len(tokens) && tokens[i+1].Text == ";" {
			continue
		}
		d := &Declaration{file: file, headerStart: previousEnd, start: lineStarts[tokens[first].Pos.Line-1], end: lineStarts[t.Pos.Line]}
		if d.start < previousEnd {
			return nil, fmt.Errorf("%s: a declaration starts on the line where another ends", tokens[first].Pos)
		}
		declarations, first, previousEnd = append(declarations, d), i+1, d.end
	}
	if first < len(tokens) {
		return nil, fmt.Errorf("%s: a declaration does not end", tokens[first].Pos)
	}
	return declarations, nil
}
