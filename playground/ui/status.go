// This file formats the status bar and other text.

package ui

import (
	"fmt"

	"github.com/lanewise/lanewise/protocol"
)

// maxProblems keeps a list of diagnostics short enough for vugu to draw quickly.
const maxProblems = 50

func (a *App) countDiagnostics(severity protocol.Severity) (n int) {
	for _, d := range a.build.Diagnostics {
		if d.Severity == severity {
			n++
		}
	}
	return n
}

var runLabels = map[runState]string{
	notStarted: "Stopped",
	running:    "Running",
	paused:     "Paused",
	finished:   "Finished",
	stopped:    "Stopped",
	failed:     "Failed",
}

func (a *App) describeStatus() string {
	switch {
	case !a.loaded:
		return "Loading the compiler"
	case a.build.pending:
		return "Compiling"
	case a.build.Fault != "":
		return "Compiler fault"
	case a.build.failed():
		return formatCount(a.countDiagnostics(protocol.Error), "error")
	case a.build.nothingToRun():
		return "Compiled"
	case a.needsConsent():
		return "Waiting for you"
	}
	return runLabels[a.run.state]
}

func (a *App) summarizeBuild() string {
	if !a.build.OK {
		return ""
	}
	summary := fmt.Sprintf("%.1f kB of %s in %.0f ms", float64(a.build.ModuleBytes)/1000,
		choose(a.build.Plan != nil && a.build.Plan.WebGPU != nil, "WGSL", "WebAssembly"), a.build.Milliseconds)
	if a.build.ModuleBytes == 0 {
		summary = fmt.Sprintf("Checked in %.0f ms", a.build.Milliseconds)
	}
	if warnings := a.countDiagnostics(protocol.Warning); warnings > 0 {
		summary += ", " + formatCount(warnings, "warning")
	}
	return summary
}

// isOutputStale reports that the image and the output come from an earlier version of the text.
func (a *App) isOutputStale() bool {
	return a.build.failed() || a.build.nothingToRun()
}

// describeOtherTabs says what there is to see of a Slang program that does not run.
func (a *App) describeOtherTabs() string {
	if len(a.translation.entries) == 0 {
		return "With no entry point, only Passes and Types have anything to show."
	}
	return "The other tabs show what it became."
}

func formatPosition(place protocol.Place) string {
	if place.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", truncate(place.File, 100), place.Line, place.Column)
}

func formatCount(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// truncate shortens text from outside, because vugu cannot carry more than 16 KiB in one piece.
func truncate(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

// ariaBool formats a state for an ARIA attribute, which vugu would leave out if it were false.
func ariaBool(on bool) string {
	return fmt.Sprint(on)
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
