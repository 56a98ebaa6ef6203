// This file collects the errors, warnings and notes of a compilation.

package source

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/protocol"
)

// MaxDiagnostics is how many errors, and how many warnings, one compilation reports.
const MaxDiagnostics = 100

// maxQuotedLine keeps a generated file of one long line from being repeated in each message.
const maxQuotedLine = 2000

// Diagnostics collects the messages of one compilation. The zero value is ready to use.
type Diagnostics struct {
	// Warnings says what Warnf does.
	Warnings protocol.Warnings
	// WarningOverrides is protocol.Request's.
	WarningOverrides map[string]protocol.Warnings
	// Unread says that nobody will read the messages. A parser then keeps what it could not finish,
	// which otherwise would only bring more errors.
	Unread bool

	reports  []report
	seen     map[message]bool
	counts   map[protocol.Severity]int // of reports
	errors   int                       // repeats included
	silenced map[Pos]Silence           // keyed by file and line
	dropped  bool                      // whether the last error or warning was left out, and so its notes too
}

type message struct {
	pos      Pos
	severity protocol.Severity
	text     string
}

type report struct {
	message
	notes []message
}

// Errorf reports an error at pos.
func (d *Diagnostics) Errorf(pos Pos, format string, args ...any) {
	d.add(message{pos, protocol.Error, fmt.Sprintf(format, args...)})
}

// Warnf reports a warning at pos, unless its line is silenced.
func (d *Diagnostics) Warnf(pos Pos, format string, args ...any) {
	d.warn(d.Warnings, pos, format, args...)
}

func (d *Diagnostics) warn(mode protocol.Warnings, pos Pos, format string, args ...any) {
	switch {
	case mode == protocol.WarningsOff || pos.InLibrary() || d.getSilence(pos) == SilenceAll:
		d.dropped = true
	case mode == protocol.WarningsAreErrors:
		d.Errorf(pos, format, args...)
	default:
		d.add(message{pos, protocol.Warning, fmt.Sprintf(format, args...)})
	}
}

// Notef adds a note to the error or warning reported last.
func (d *Diagnostics) Notef(pos Pos, format string, args ...any) {
	if d.dropped || len(d.reports) == 0 {
		return
	}
	last := &d.reports[len(d.reports)-1]
	last.notes = append(last.notes, message{pos, protocol.Note, fmt.Sprintf(format, args...)})
}

// WarnPerformance reports a warning about slow code at pos, unless its line is silenced. It never
// becomes an error.
func (d *Diagnostics) WarnPerformance(pos Pos, text string) {
	if d.Warnings != protocol.WarningsOff && pos.InProgram() && d.getSilence(pos) == 0 {
		d.add(message{pos: pos, severity: protocol.Warning, text: "performance: " + text})
	}
}

// A Silence says which warnings a line does not get. The zero value allows all of them.
type Silence uint8

// The silences, of which the later includes the earlier.
const (
	SilencePerformance Silence = 1 + iota
	SilenceAll
)

func (d *Diagnostics) getSilence(pos Pos) Silence {
	return d.silenced[Pos{File: pos.File, Line: pos.Line}]
}

// Silence turns warnings off for the line that pos is on.
func (d *Diagnostics) Silence(pos Pos, silence Silence) {
	if d.silenced == nil {
		d.silenced = map[Pos]Silence{}
	}
	d.silenced[Pos{File: pos.File, Line: pos.Line}] = max(silence, d.getSilence(pos))
}

func (d *Diagnostics) add(m message) {
	if d.seen == nil {
		d.seen, d.counts = map[message]bool{}, map[protocol.Severity]int{}
	}
	if m.severity == protocol.Error {
		d.errors++
	}
	// Templates and macros bring the same text past the checker many times.
	d.dropped = d.seen[m] || d.counts[m.severity] == MaxDiagnostics
	if !d.dropped {
		d.counts[m.severity]++
		d.seen[m] = true
		d.reports = append(d.reports, report{message: m})
	}
}

// ErrorCount returns how many errors have been reported, repeats included.
func (d *Diagnostics) ErrorCount() int { return d.errors }

// List returns the messages in reading order, each followed by its notes. Files come in the
// order of their first message.
func (d *Diagnostics) List() []protocol.Diagnostic {
	rank := map[*File]int{}
	for i, r := range slices.Backward(d.reports) {
		rank[r.pos.File] = i
	}
	sorted := slices.SortedStableFunc(slices.Values(d.reports), func(a, b report) int {
		return cmp.Or(cmp.Compare(rank[a.pos.File], rank[b.pos.File]), cmp.Compare(a.pos.Line, b.pos.Line))
	})
	list := []protocol.Diagnostic{}
	for _, r := range sorted {
		list = append(list, r.diagnostic())
		for _, note := range r.notes {
			list = append(list, note.diagnostic())
		}
	}
	return list
}

func (m message) diagnostic() protocol.Diagnostic {
	d := protocol.Diagnostic{Place: m.pos.Place(), Severity: m.severity, Message: m.text}
	if m.pos.IsValid() && len(m.pos.File.Line(int(m.pos.Line))) <= maxQuotedLine {
		d.SourceLine = m.pos.File.Line(int(m.pos.Line))
	}
	return d
}
