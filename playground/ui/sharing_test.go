// Tests of opening links. browser_test/links.spec.ts follows real ones.
package ui

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func linkTo(main, options string) *Link {
	files := map[string]string{"a.ispc": "", main: ""}
	return &Link{Program: sharedProgram{Files: files, Main: main, Options: json.RawMessage(options)}}
}

func TestALinkOpensItsMainFileAndStoresNothing(t *testing.T) {
	_, page := startApp(Visit{Link: linkTo("b.slang", `{"lanes":4,"width":"wide"}`)})
	if request := page.lastRequest(t); request.Main != "b.slang" || request.Lanes != 4 {
		t.Errorf("compiled %s at %d lanes", request.Main, request.Lanes)
	}
	if stored := page["store"]; stored != nil {
		t.Errorf("stored %v", stored)
	}
}

func TestALinkWithABadNameIsRejected(t *testing.T) {
	app, _ := startApp(Visit{Link: linkTo("../b.ispc", "")})
	if app.example != app.examples[0].Name || !strings.Contains(app.notice.text, "relative path") {
		t.Errorf("opened %q, with the notice %q", app.getTitle(), app.notice.text)
	}
}

// sixOrigins is a page on which every program loads from more origins than one question names.
type sixOrigins struct{ recorder }

func (s sixOrigins) Call(command, arguments string) string {
	if command == "listOtherOrigins" {
		return `["a", "b", "c", "d", "e", "f"]`
	}
	return s.recorder.Call(command, arguments)
}

func TestConsentCoversOnlyThePromptedOrigins(t *testing.T) {
	page := recorder{}
	app := NewApp(sixOrigins{page}, Visit{Link: linkTo("b.slang", "")})
	loading := protocol.Result{OK: true, Plan: &protocol.RunPlan{Compute: &protocol.ComputePlan{}}}
	for _, question := range []string{"a, b, c, d, e", "f"} {
		finishCompile(app, loading)
		if app.consent.formatPromptOrigins() != question || page["run"] != nil {
			t.Fatalf("prompted for %q after %d runs", app.consent.formatPromptOrigins(), len(page["run"]))
		}
		app.grantConsent()
	}
	finishCompile(app, loading)
	app.Handle(Event{Kind: "linked", Link: linkTo("c.slang", "")})
	finishCompile(app, loading)
	if len(page["run"]) != 1 || !app.needsConsent() {
		t.Errorf("after another link: %d runs, asking %v", len(page["run"]), app.needsConsent())
	}
}
