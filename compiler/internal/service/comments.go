// This file finds the comment that describes a declaration or a file.

package service

import (
	"strings"

	"github.com/lanewise/lanewise/source"
)

// commentAt returns the comment that ends the line of a declaration, or else the one above it.
// A parameter has neither.
func commentAt(pos source.Pos) string {
	line := pos.File.Line(int(pos.Line))
	split := min(int(pos.Column)-1, len(line))
	before := line[:split]
	if strings.Count(before, "(") > strings.Count(before, ")") || strings.Contains(before, "{") || strings.Count(before, "<") > strings.Count(before, ">") {
		return ""
	}
	if code, comment, ok := strings.Cut(line[split:], "//"); ok && strings.Count(code, `"`)%2 == 0 {
		return commentText(comment)
	}
	return commentAbove(pos.File, int(pos.Line))
}

func openingComment(file *source.File) string {
	line := 1
	for strings.HasPrefix(file.Line(line), "//") {
		line++
	}
	return commentAbove(file, line)
}

func commentAbove(file *source.File, line int) string {
	const longest = 40 // lines
	text, inBlock := "", false
	for n := line - 1; n >= max(1, line-longest); n-- {
		above := strings.TrimSpace(file.Line(n))
		opens, closes := strings.HasPrefix(above, "/*"), strings.HasSuffix(above, "*/")
		switch {
		case strings.HasPrefix(above, "//TEST"):
		case inBlock || strings.HasPrefix(above, "//") || closes && (opens || !strings.Contains(above, "/*")):
			inBlock = (inBlock || closes) && !strings.Contains(above, "/*")
			text = strings.TrimSpace(commentText(above) + " " + text)
		case !precedesDeclaration(above):
			return text
		}
	}
	return text
}

func commentText(comment string) string {
	return strings.ToValidUTF8(strings.TrimSpace(strings.TrimLeft(strings.TrimSuffix(comment, "*/"), "/*!<")), "\uFFFD")
}

// precedesDeclaration reports whether a line is one that may come between a declaration and its comment.
func precedesDeclaration(line string) bool {
	return strings.HasPrefix(line, "#pragma each") || strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") ||
		strings.HasPrefix(line, "template") && strings.HasSuffix(line, ">")
}
