package main

// This file writes a trace, dumps, diffs, graphs and types for a terminal.

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// contextLines is how many unchanged lines a diff has on either side of a change.
const contextLines = 3

type optPrinter struct {
	strings.Builder
	*optFlags
	// hidden has the library's symbols, unless they are requested.
	hidden  map[string]bool
	colored bool
}

func newOptPrinter(o *optFlags, runs []protocol.PassRun) *optPrinter {
	info, err := os.Stdout.Stat()
	p := &optPrinter{optFlags: o, hidden: map[string]bool{}}
	p.colored = err == nil && info.Mode()&os.ModeCharDevice != 0 && os.Getenv("NO_COLOR") == ""
	for _, run := range runs {
		for _, change := range run.Changes {
			p.hidden[change.Symbol] = change.Library && !o.library && o.functions == nil
		}
	}
	return p
}

func (p *optPrinter) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *optPrinter) trace(runs []protocol.PassRun) {
	const row = "%-28s %9s %7s %7s  %s\n"
	p.printf(row, "step", "ms", "size", "change", "what it does")
	size := 0
	for _, run := range runs {
		growth, change := 0, "none"
		for _, c := range run.Changes {
			if !c.Library || p.library {
				growth += max(c.After, 0) - max(c.Before, 0)
				change = fmt.Sprintf("%+d", growth)
			}
		}
		if size += growth; run.Skipped {
			change = "off"
		}
		p.printf(row, run.Step, fmt.Sprintf("%.2f", float64(run.Microseconds)/1000), fmt.Sprint(size), change, run.Summary)
		for _, remark := range run.Remarks {
			if p.printf("    "); remark.Line > 0 {
				p.printf("%s:%d:%d: ", remark.File, remark.Line, remark.Column)
			}
			p.printf("remark: %s\n", remark.Message)
		}
	}
}

func (p *optPrinter) snapshots(snapshots []protocol.Snapshot) {
	for _, snapshot := range snapshots {
		if isStep(snapshot.Step, p.dump...) {
			p.printDump(snapshot)
		}
		for _, d := range snapshot.Definitions {
			if isStep(snapshot.Step, p.diff...) && d.Changed && !p.hidden[d.Symbol] {
				p.printDiff(snapshot.Step, d)
			}
			if isStep(snapshot.Step, p.graph...) && d.After != nil && !p.hidden[d.Symbol] {
				p.printGraph(snapshot.Step, d)
			}
		}
	}
}

// printDump keeps the library in, so that the text can be compiled again.
func (p *optPrinter) printDump(snapshot protocol.Snapshot) {
	p.printf("; after %s\n%s\n\n", snapshot.Step, snapshot.Header)
	for _, d := range snapshot.Definitions {
		length := p.Len()
		for line := range strings.Lines(d.Diff) {
			if line[0] != '-' {
				p.WriteString(line[1:])
			}
		}
		if p.Len() > length {
			p.WriteString("\n")
		}
	}
}

// printDiff writes the unified format.
func (p *optPrinter) printDiff(step string, d protocol.SymbolDiff) {
	p.printf("--- @%s\tbefore %s\n+++ @%[1]s\tafter %[2]s\n", d.Symbol, step)
	lines := slices.Collect(strings.Lines(d.Diff))
	isShown := func(n int) bool {
		near := lines[max(n-contextLines, 0):min(n+contextLines+1, len(lines))]
		return slices.ContainsFunc(near, func(line string) bool { return line[0] != ' ' })
	}
	var before, after hunkSide
	for start, end := 0, 0; start < len(lines); start = end {
		for end = start; end < len(lines) && isShown(end) == isShown(start); {
			end++
		}
		before, after = before.next(lines[start:end], '+'), after.next(lines[start:end], '-')
		if isShown(start) {
			p.printf("@@ -%s +%s @@\n", before, after)
			p.printHunk(lines[start:end])
		}
	}
}

// A hunkSide is the lines that a range of a diff has of one text.
type hunkSide struct{ earlier, count int }

func (h hunkSide) next(lines []string, otherSign byte) hunkSide {
	next := hunkSide{earlier: h.earlier + h.count}
	for _, line := range lines {
		if line[0] != otherSign {
			next.count++
		}
	}
	return next
}

func (h hunkSide) String() string { return fmt.Sprintf("%d,%d", h.earlier+min(h.count, 1), h.count) }

func (p *optPrinter) printHunk(lines []string) {
	colors := map[byte]string{'-': "\x1b[31m", '+': "\x1b[32m"}
	for _, line := range lines {
		if color := colors[line[0]]; p.colored && color != "" {
			line = color + strings.TrimSuffix(line, "\n") + "\x1b[0m\n"
		}
		p.WriteString(line)
	}
}

func (p *optPrinter) printGraph(step string, d protocol.SymbolDiff) {
	styles := map[protocol.Branch]string{
		protocol.DivergentBranch: ` [color=red, xlabel="divergent"]`, protocol.MaskBranch: ` [style=dashed, xlabel="mask test"]`,
	}
	p.printf("digraph %q {\n  node [shape=box];\n", d.Symbol+" after "+step)
	for _, block := range d.After {
		p.printf("  %q%s;\n", block.Name, styles[block.Branch])
		for _, edge := range block.Edges {
			p.printf("  %q -> %q [label=%q];\n", block.Name, d.After[edge.To].Name, edge.Label)
		}
	}
	p.printf("}\n")
}

func (p *optPrinter) types(all []protocol.TypeLayout) {
	for _, t := range all {
		p.printf("%s (%s:%d)\n", t.Name, t.File, t.Line)
		if t.Note != "" {
			p.printf("  %s\n", t.Note)
		}
		for _, form := range t.Forms {
			p.form(form)
		}
		p.printf("\n")
	}
}

func (p *optPrinter) form(form protocol.Form) {
	p.printf("  %s: size %d, alignment %d\n", form.Title, form.Size, form.Align)
	end := 0
	padTo := func(offset int) {
		if offset > end {
			p.printf("    %6d %6d  (unused)\n", end, offset-end)
		}
	}
	for _, span := range form.Spans {
		padTo(span.Offset)
		if p.printf("    %6d %6d  %s: %s", span.Offset, span.Size, span.Name, span.Type); span.Value != "" {
			p.printf(" = %s", span.Value)
		}
		p.printf("\n")
		end = span.Offset + span.Size
	}
	if form.Partial {
		p.printf("    %6d %6d  (more fields)\n", end, form.Size-end)
	} else {
		padTo(form.Size)
	}
}
