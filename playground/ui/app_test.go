// Tests of the state and the templates, with a page that records its commands.
package ui

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"
	"github.com/vugu/vugu/staticrender"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// recorder has empty storage, and keeps the arguments of every command.
type recorder map[string][]string

func (r recorder) Attach(string, js.Value) {}

func (r recorder) Call(command, arguments string) string {
	r[command] = append(r[command], arguments)
	return map[string]string{"storedKeys": "[]", "readStored": `""`, "store": "true", "captureThumbnail": `""`}[command]
}

func (r recorder) lastRequest(t *testing.T) protocol.Request {
	t.Helper()
	var arguments []protocol.Request
	if err := json.Unmarshal([]byte(r["compile"][len(r["compile"])-1]), &arguments); err != nil {
		t.Fatal(err)
	}
	return arguments[0]
}

func startApp(visit Visit) (*App, recorder) {
	page := recorder{}
	app := NewApp(page, visit)
	app.Handle(Event{Kind: "loaded"})
	return app, page
}

func finishCompile(app *App, result protocol.Result) {
	app.Handle(Event{Kind: "compiled", Compiled: compiled{Result: result}})
}

var runnable = protocol.Result{OK: true, Plan: &protocol.RunPlan{Main: "main"}}

func render(t *testing.T, app *App) string {
	t.Helper()
	builder, err := vugu.NewBuildEnv()
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	if err := staticrender.New(&html).Render(builder.RunBuild(&Root{App: app})); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestTypingIsCompiledOnceItPauses(t *testing.T) {
	app, page := startApp(Visit{})
	finishCompile(app, runnable)
	if app.Handle(Event{Kind: "edited", Files: []drafts.File{{Name: "julia.ispc", Text: "new"}}}) {
		t.Error("a keystroke requested a render")
	}
	if app.State() != "compiling" || len(page["compile"]) != 1 {
		t.Errorf("after a keystroke: state %s, %d compiles", app.State(), len(page["compile"]))
	}
	app.Handle(Event{Kind: "typingPaused"})
	if got := page.lastRequest(t).Files["julia.ispc"]; got != "new" {
		t.Errorf("compiled %q", got)
	}
}

func TestAListingIsRequestedOnlyWhileOpenAndRestartsNothing(t *testing.T) {
	app, page := startApp(Visit{})
	finishCompile(app, runnable)
	app.goToPanel("ir")
	if got := page.lastRequest(t).Emit; !slices.Equal(got, []protocol.Kind{protocol.Wasm, protocol.IR}) {
		t.Errorf("with the IR open, Emit = %v", got)
	}
	finishCompile(app, runnable)
	if len(page["run"]) != 1 {
		t.Errorf("the program was started %d times", len(page["run"]))
	}
	app.showPanel(panels[0])
	app.runAgain()
	if got := page.lastRequest(t).Emit; !slices.Equal(got, []protocol.Kind{protocol.Wasm}) {
		t.Errorf("with the output open, Emit = %v", got)
	}
}

func TestTextInTheWrongLanguageCanBeSwitched(t *testing.T) {
	app, page := startApp(Visit{})
	app.Handle(Event{Kind: "edited", Files: []drafts.File{{Name: "julia.ispc", Text: slangTemplate}}})
	app.Handle(Event{Kind: "typingPaused"})
	finishCompile(app, protocol.Result{})
	if !app.seemsMisnamed() {
		t.Fatal("no switch is offered")
	}
	app.switchLanguage()
	app.goToPanel("reflect")
	if got := page.lastRequest(t); got.Main != "julia.slang" || !got.Run || got.RunOn != protocol.OnCPU {
		t.Errorf("after the switch, the request is %+v", got)
	}
	app.openNew(languages[0])
	if got := page.lastRequest(t).RunOn; got != "" || app.panel != panels[0] {
		t.Errorf("for ISPC, RunOn = %q and the panel is %s", got, app.panel.view)
	}
}

func TestStopWhileCompilingRunsNothing(t *testing.T) {
	app, page := startApp(Visit{})
	app.stop()
	finishCompile(app, runnable)
	if len(page["run"]) != 0 || app.State() != "done" {
		t.Errorf("%d runs, state %s", len(page["run"]), app.State())
	}
}

func TestOutsideTextIsEscapedAndBounded(t *testing.T) {
	app, _ := startApp(Visit{Example: "<script>"})
	long := protocol.Diagnostic{Severity: protocol.Error, Message: "<img>" + strings.Repeat("é", 20000)}
	finishCompile(app, protocol.Result{Diagnostics: slices.Repeat([]protocol.Diagnostic{long}, maxProblems+3)})
	html := render(t, app)
	for _, expected := range []string{"no example named “&lt;script&gt;”", "&lt;img&gt;", "é…", "and 3 more", "53 errors"} {
		if !strings.Contains(html, expected) {
			t.Errorf("the page does not contain %q", expected)
		}
	}
}
