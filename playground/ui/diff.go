// This file drives the Diff tab, which web/diff draws.

package ui

import (
	"cmp"

	"github.com/lanewise/lanewise/protocol"
)

// showDiff brings the Diff tab up to date, if it is open. Each side may have flags that fix the
// program's errors, so it does not wait for a successful build.
func (a *App) showDiff() {
	if a.panel.view != "diff" || !a.isRequestReady() {
		return
	}
	var outputs []pipeline
	for _, p := range a.listCodePanels() {
		kind := cmp.Or(p.listing, p.target)
		outputs = append(outputs, pipeline{target{kind, p.title}, a.getSingleEntry(kind)})
	}
	sources := a.newRequest()
	program := protocol.Request{Files: sources.Files, Main: sources.Main, Link: sources.Link, Lanes: a.draft.Options.Lanes, Run: true, Skip: a.explored.Skip}
	a.page.send("diff", program, a.getFlagsText(), outputs, a.diffSettings)
}
