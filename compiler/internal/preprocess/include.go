// This file finds and enters the files that #include names.

package preprocess

import (
	"path"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// includeOverhead is charged for each #include, so that empty files cannot multiply for free.
const includeOverhead = 256

// A headerName is the "name" or <name> after #include.
type headerName struct {
	name   string
	quoted bool
}

func (p *preprocessor) include(pos source.Pos, rest []rawToken) {
	if len(rest) > 0 {
		pos = rest[0].Pos
	}
	header, ok := p.parseHeaderName(rest)
	if !ok {
		p.diags.Errorf(pos, `#include needs a file name, as "name" or <name>`)
		return
	}
	p.includedBytes += includeOverhead
	file, found := p.find(header, pos)
	p.options.Info.RecordFile(pos, file)
	switch {
	case !found:
		p.diags.Errorf(pos, "cannot find the included file %q", header.name)
	case p.includeOnce[cleanPath(file.Name)]:
	case len(p.inputs) > MaxNesting:
		p.stop(pos, "#include is nested more than %d deep; does %s include itself?", MaxNesting, file.Name)
	case p.includedBytes+len(file.Text) > MaxIncludedBytes:
		p.stop(pos, "the included files add up to more than %d MiB", MaxIncludedBytes>>20)
	default:
		p.includedBytes += len(file.Text)
		p.enter(file)
	}
}

// parseHeaderName reads "name" or <name>, or macros that expand to one of them.
func (p *preprocessor) parseHeaderName(tokens []rawToken) (headerName, bool) {
	if len(tokens) > 0 && tokens[0].Kind == Identifier {
		tokens = p.expandAll(tokens)
	}
	if len(tokens) > 0 && tokens[0].Kind == String {
		return headerName{name: strings.Trim(tokens[0].Text, `"`), quoted: true}, true
	}
	rest, opened := strings.CutPrefix(formatTokens(tokens), "<")
	name, _, closed := strings.Cut(rest, ">")
	return headerName{name: name}, opened && closed
}

// find looks beside the including file (for a quoted name), then in the include directories, then
// among the built-in headers, and last for a name in other letter case.
func (p *preprocessor) find(header headerName, pos source.Pos) (*source.File, bool) {
	name := cleanPath(header.name)
	directories := p.options.IncludeDirs
	switch {
	case path.IsAbs(name), len(name) > 2 && name[1:3] == ":/":
		directories = []string{""}
	case header.quoted:
		directories = append([]string{path.Dir(cleanPath(p.current().file.Name))}, directories...)
	}
	var paths []string
	if p.options.Open != nil {
		for _, directory := range directories {
			candidate := cleanPath(path.Join(directory, name))
			if file, ok := p.options.Open(candidate); ok {
				return file, true
			}
			paths = append(paths, candidate)
		}
	}
	if p.options.Builtin != nil {
		if file, ok := p.options.Builtin(name); ok {
			return file, true
		}
	}
	if p.options.OpenIgnoringCase == nil {
		return nil, false
	}
	file := p.options.OpenIgnoringCase(paths, pos)
	return file, file != nil
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
