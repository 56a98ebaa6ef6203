package source

// This file keeps track of where the lines of generated text came from.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// A Listing is generated text that knows its origins. A line belongs to the position that was in
// force when its last character was written.
type Listing struct {
	strings.Builder
	marks []mark
}

type mark struct {
	offset int
	pos    Pos
}

// From says that what is written next comes from pos, which may be invalid.
func (l *Listing) From(pos Pos) { l.marks = append(l.marks, mark{l.Len(), pos}) }

// Append writes another listing, with its origins.
func (l *Listing) Append(other *Listing) {
	l.From(Pos{})
	for _, m := range other.marks {
		l.marks = append(l.marks, mark{l.Len() + m.offset, m.pos})
	}
	l.WriteString(other.String())
	l.From(Pos{})
}

// Positions returns where each line written came from.
func (l *Listing) Positions() (positions []Pos) {
	var pos Pos
	marks, start := l.marks, 0
	for line := range strings.Lines(l.String()) {
		end := start + len(strings.TrimSuffix(line, "\n"))
		for ; len(marks) > 0 && marks[0].offset < end; marks = marks[1:] {
			pos = marks[0].pos
		}
		if positions = append(positions, pos); end == start {
			positions[len(positions)-1] = Pos{}
		}
		start += len(line)
	}
	return positions
}

// Origins returns the line of the user's code that each line written came from.
func (l *Listing) Origins() (o protocol.Origins) {
	for _, pos := range l.Positions() {
		file, number := 0, 0
		if pos.InProgram() {
			if !slices.Contains(o.Files, pos.File.Name) {
				o.Files = append(o.Files, pos.File.Name)
			}
			file, number = slices.Index(o.Files, pos.File.Name), int(pos.Line)
		}
		if last := len(o.Runs) - 3; last >= 0 && o.Runs[last+1] == file && o.Runs[last+2] == number {
			o.Runs[last]++
		} else {
			o.Runs = append(o.Runs, 1, file, number)
		}
	}
	return o
}
