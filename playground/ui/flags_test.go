package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func typeFlags(app *App, text string) {
	app.Handle(Event{Kind: "flagsEdited", Message: text})
	app.Handle(Event{Kind: "typingPaused"})
}

func TestACompileWaitsForTheLatestFlags(t *testing.T) {
	app, page := startApp(Visit{})
	typeFlags(app, "-DOLD")
	typeFlags(app, " -DNEW ")
	app.Handle(Event{Kind: "flagsParsed", Flags: parsedFlags{Text: "-DOLD", Request: protocol.Request{Defines: []string{"OLD"}}}})
	if compileCount := len(page["compile"]); compileCount != 1 || app.State() != "compiling" {
		t.Fatalf("before the latest flags are parsed: %d compiles, state %s", compileCount, app.State())
	}
	app.Handle(Event{Kind: "flagsParsed", Flags: parsedFlags{Text: "-DNEW", Request: protocol.Request{Defines: []string{"NEW"}, Lanes: 4}}})
	if request := page.lastRequest(t); !slices.Equal(request.Defines, []string{"NEW"}) || request.Lanes != 4 {
		t.Errorf("Defines = %v and Lanes = %d", request.Defines, request.Lanes)
	}
	app.openNew(languages[0])
	if request := page.lastRequest(t); request.Defines != nil || request.Lanes != protocol.DefaultLanes {
		t.Errorf("another program has Defines = %v and Lanes = %d", request.Defines, request.Lanes)
	}
}

func TestAShaderTargetIsAnErrorInISPC(t *testing.T) {
	app, _ := startApp(Visit{})
	typeFlags(app, "-target wgsl")
	app.Handle(Event{Kind: "flagsParsed", Flags: parsedFlags{Text: "-target wgsl", Request: protocol.Request{Emit: []protocol.Kind{protocol.WGSL}}}})
	if !strings.Contains(render(t, app), "--target wgsl is only for Slang") || app.State() != "error" {
		t.Errorf("the state is %s, with the diagnostics %v", app.State(), app.build.Diagnostics)
	}
}

func TestNewFlagsDiscardAnIREdit(t *testing.T) {
	app, page := startApp(Visit{})
	app.explore(changedPipeline)
	typeFlags(app, "-O0")
	app.Handle(Event{Kind: "flagsParsed", Flags: parsedFlags{Text: "-O0", Request: protocol.Request{Optimize: protocol.O0}}})
	if request := page.lastRequest(t); request.Edit != nil || request.Optimize != protocol.O0 {
		t.Errorf("Edit = %v and Optimize = %q", request.Edit, request.Optimize)
	}
}
