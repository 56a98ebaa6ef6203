// This file stores what the visitor has changed in the pass explorer, which web/explorer draws.

package ui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/protocol"
)

// An exploration is the Exploration of web/explorer/state.ts.
type exploration struct {
	Skip []string       `json:"skip,omitempty"`
	Edit *protocol.Edit `json:"edit,omitempty"`
	// View says what is on show. Only TypeScript reads it.
	View json.RawMessage `json:"view,omitempty"`
}

// A target is an output that has a pipeline of its own.
type target struct {
	Kind  protocol.Kind `json:"kind"`
	Title string        `json:"title"`
}

// getProgramKey identifies the program whose IR has been edited. The edit means nothing to any other.
func (a *App) getProgramKey() string {
	return fmt.Sprint(a.draft.Options.Lanes, a.getFlagsText(), a.newRequest().Files)
}

func (a *App) isEditStale() bool {
	return a.explored.Edit != nil && a.editedProgramKey != a.getProgramKey()
}

// addPipelineChanges adds to a request what the visitor has changed in the pipeline.
func (a *App) addPipelineChanges(request *protocol.Request) {
	if edit := a.explored.Edit; a.isEditStale() {
		a.explored.Edit = nil
		a.notice = newUndoNotice("The program has changed, so your edit to its IR is set aside.", func() {
			a.explore(exploration{a.explored.Skip, edit, a.explored.View})
		})
	}
	request.Skip, request.Edit, request.KeepUnused = a.explored.Skip, a.explored.Edit, a.panel.listing != ""
}

// explore handles an event from the explorer, and compiles again if the pipeline has changed.
func (a *App) explore(next exploration) {
	last := a.explored
	a.explored = next
	isSameEdit := last.Edit == next.Edit || last.Edit != nil && next.Edit != nil && *last.Edit == *next.Edit
	if !isSameEdit {
		a.editedProgramKey = a.getProgramKey()
	}
	if !isSameEdit || !slices.Equal(last.Skip, next.Skip) {
		if a.draft.ID != "" || next.Edit != nil {
			a.save()
		}
		a.runAgain()
	}
}

func (a *App) resetPipeline() {
	last := a.explored
	a.explore(exploration{View: last.View})
	a.notice = newUndoNotice("The pipeline is as usual again.", func() { a.explore(last) })
	a.page.focus(noticeActionSelector) // the button that was pressed is now hidden
}

func (a *App) isExploring() bool { return a.panel.view == "passes" || a.panel.view == "types" }

// showExplorer brings the open tab up to date, if it is the explorer's.
func (a *App) showExplorer() {
	if !a.isExploring() || !a.isRequestReady() {
		return
	}
	a.page.send("explore", a.panel.view, a.newRequest(), a.explored, a.listPipelines())
}

// A pipeline is a target for the explorer to follow, with the one entry point for it if it takes no more.
type pipeline struct {
	target
	Entry string `json:"entry,omitempty"`
}

// listPipelines starts with the one that is shown by default.
func (a *App) listPipelines() (list []pipeline) {
	for _, p := range panels {
		if p.target != "" && p.target != protocol.Reflect && a.isPanelAvailable(p) {
			list = append(list, pipeline{target{p.target, p.title}, a.getSingleEntry(p.target)})
		}
	}
	cpu := pipeline{target: target{protocol.Wasm, "WebAssembly"}}
	return slices.Insert(list, choose(a.hasOnlyGraphics(), len(list), 0), cpu)
}

func (a *App) getSingleEntry(kind protocol.Kind) string {
	if entries := a.translation.entries; kind == protocol.GLSL && len(entries) > 1 {
		return cmp.Or(a.getShownEntry(), entries[0].Name)
	}
	return ""
}

// describePipelineChanges says how the pipeline differs from the usual one, if it does.
func (a *App) describePipelineChanges() string {
	var sentences []string
	if skip := a.explored.Skip; len(skip) > 0 {
		sentences = append(sentences, "Switched off: "+truncate(strings.Join(skip, ", "), 300)+".")
	}
	if edit := a.explored.Edit; edit != nil {
		sentences = append(sentences, "The IR is edited by hand after "+truncate(edit.After, 60)+".")
	}
	return strings.Join(sentences, " ")
}
