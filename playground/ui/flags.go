// This file applies the options box. Its text is parsed by package compileflags, which is too large
// for this module and so runs in web/flags.

package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// parsedFlags is the result of parsing Text: a request with no files, or an error.
type parsedFlags struct {
	Text    string           `json:"text"`
	Request protocol.Request `json:"request"`
	Error   string           `json:"error"`
}

func (a *App) getFlagsText() string { return strings.TrimSpace(a.draft.Options.Flags) }

func (a *App) editFlags(text string) {
	a.draft.Options.Flags, a.edited = text, true
}

// isRequestReady reports whether newRequest has the current flags, and the program's own compile is done.
func (a *App) isRequestReady() bool { return !a.build.pending && a.flags.Text == a.getFlagsText() }

// prepareFlags reports whether a.flags is current. If not, finishParsingFlags will resume the compile.
func (a *App) prepareFlags() bool {
	text := a.getFlagsText()
	if text == "" {
		a.flags = parsedFlags{}
	}
	if text != a.flags.Text {
		a.page.send("parseFlags", text)
	}
	return text == a.flags.Text
}

func (a *App) finishParsingFlags(parsed parsedFlags) {
	if parsed.Text != a.getFlagsText() || parsed.Text == a.flags.Text {
		return
	}
	targets := parsed.Request.Emit
	if len(targets) > 0 && !a.isSlang() {
		parsed.Error = fmt.Sprintf("--target %s is only for Slang", targets[0])
	}
	if parsed.Error != "" {
		a.flags = parsedFlags{}
		a.finishBuild(compiled{Result: protocol.Result{
			Diagnostics: []protocol.Diagnostic{{Severity: protocol.Error, Message: "Options: " + parsed.Error}},
		}})
		return
	}
	if len(targets) > 0 && !slices.Equal(targets, a.flags.Request.Emit) && (a.build.hasResult || a.panel == panels[0]) {
		if index := slices.IndexFunc(panels, func(p panel) bool { return p.target == targets[0] }); index >= 0 {
			a.selectPanel(panels[index])
		}
	}
	a.flags = parsed
	a.compile()
}
