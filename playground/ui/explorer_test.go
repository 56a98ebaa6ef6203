package ui

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

var changedPipeline = exploration{Skip: []string{"inline#1"}, Edit: &protocol.Edit{After: "mask#1", Text: "module"}, View: json.RawMessage(`{"step":"mask#1"}`)}

func TestASourceChangeDiscardsAnIREdit(t *testing.T) {
	app, page := startApp(Visit{})
	app.Handle(Event{Kind: "explored", Explored: changedPipeline})
	app.Handle(Event{Kind: "explored", Explored: exploration{changedPipeline.Skip, new(*changedPipeline.Edit), nil}})
	if got := page.lastRequest(t); len(page["compile"]) != 2 || got.Edit == nil || !slices.Equal(got.Skip, changedPipeline.Skip) {
		t.Fatalf("%d compiles, the last with %v and %v", len(page["compile"]), got.Skip, got.Edit)
	}
	app.Handle(Event{Kind: "edited", Files: []drafts.File{{Name: "julia.ispc", Text: "new"}}})
	app.Handle(Event{Kind: "typingPaused"})
	if got := page.lastRequest(t); got.Edit != nil || got.Skip == nil {
		t.Errorf("after typing, the request has %v and %v", got.Skip, got.Edit)
	}
	if app.runNoticeAction(); page.lastRequest(t).Edit == nil {
		t.Error("undo did not bring the edit back")
	}
	if app.openNew(languages[0]); app.describePipelineChanges() != "" {
		t.Errorf("another program has %q", app.describePipelineChanges())
	}
}

func TestALinkCarriesTheExploration(t *testing.T) {
	app, page := startApp(Visit{})
	app.explore(changedPipeline)
	app.panel = panels[slices.IndexFunc(panels, func(p panel) bool { return p.view == "passes" })]
	app.share()
	var shared []sharedProgram
	if err := json.Unmarshal([]byte(page["share"][0]), &shared); err != nil {
		t.Fatal(err)
	}
	app, page = startApp(Visit{Link: &Link{Program: shared[0]}})
	finishCompile(app, runnable)
	if got := page.lastRequest(t); got.Edit == nil || *got.Edit != *changedPipeline.Edit || !slices.Equal(got.Skip, changedPipeline.Skip) {
		t.Errorf("the link is compiled with %v and %v", got.Skip, got.Edit)
	}
	if shown := page["explore"]; len(shown) != 1 || !strings.Contains(shown[0], `"view":{"step":"mask#1"}`) {
		t.Errorf("the explorer was told %v", shown)
	}
}
