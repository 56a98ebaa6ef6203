// Tests that deleting programs, a full storage and other programs' options lose no work.
package ui

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/playground/drafts"
)

// storagePage is a recorder with working storage, which rejects values that contain "too large".
type storagePage struct {
	recorder
	entries map[string]string
}

func (p storagePage) Call(command, arguments string) string {
	var key, value string
	_ = json.Unmarshal([]byte(arguments), &[]any{&key, &value}) // other commands have other types
	var result any
	switch command {
	case "storedKeys":
		result = slices.Collect(maps.Keys(p.entries))
	case "readStored":
		result = p.entries[key]
	case "deleteStored":
		delete(p.entries, key)
	case "store":
		fits := !strings.Contains(value, "too large")
		if result = fits; fits {
			p.entries[key] = value
		}
	default:
		return p.recorder.Call(command, arguments)
	}
	encoded, _ := json.Marshal(result)
	return string(encoded)
}

func newStoragePage() storagePage { return storagePage{recorder{}, map[string]string{}} }

func openListedDraft(t *testing.T, app *App, main string) {
	t.Helper()
	app.listDrafts()
	index := slices.IndexFunc(app.listed, func(draft listedDraft) bool { return draft.Main() == main })
	if index < 0 {
		t.Fatalf("no draft has the main file %q", main)
	}
	app.openDraft(app.listed[index].Draft)
}

func TestEachProgramHasItsOwnSaveStatus(t *testing.T) {
	page := newStoragePage()
	app := NewApp(page, Visit{})
	app.openFiles([]drafts.File{{Name: "large.ispc", Text: "too large"}})
	app.openFiles([]drafts.File{{Name: "small.ispc"}})
	for main, expected := range map[string]string{"large.ispc": "Not saved", "small.ispc": "Saved in this browser"} {
		if openListedDraft(t, app, main); app.getSaveStatus() != expected {
			t.Errorf("the status of %s is %q, expected %q", main, app.getSaveStatus(), expected)
		}
		if html := render(t, app); !strings.Contains(html, "not being saved: large.ispc<") {
			t.Errorf("with %s open, the alert does not name large.ispc alone", main)
		}
	}
}

func TestUndoKeepsEditsMadeAfterARemoval(t *testing.T) {
	app := NewApp(newStoragePage(), Visit{})
	app.openFiles([]drafts.File{{Name: "a.isph", Text: "a"}, {Name: "main.ispc"}})
	app.showFile("a.isph")
	app.removeFile()
	app.edit(drafts.File{Name: "main.ispc", Text: "typed"})
	app.runNoticeAction()
	app.listDrafts()
	expected := []drafts.File{{Name: "a.isph", Text: "a"}, {Name: "main.ispc", Text: "typed"}}
	if len(app.listed) != 1 || !slices.Equal(app.listed[0].Files, expected) || len(app.listedTrash) != 0 {
		t.Errorf("drafts = %v, trash = %v", app.listed, app.listedTrash)
	}
}

func TestOptionsBelongToTheProgram(t *testing.T) {
	page := newStoragePage()
	page.entries["lanewise.settings"] = `{"lanes":1,"width":160}`
	page.entries["lanewise.draft.OLD"] = `{"version":1,"files":[{"name":"old.ispc","text":""}],"active":"old.ispc"}`
	app := NewApp(page, Visit{Link: linkTo("link.slang", `{"lanes":4,"width":50,"controls":{"gain":[2.5]}}`)})
	app.edit(drafts.File{Name: "link.slang", Text: "edited"})
	app.openExample(app.examples[0])
	app.setLanes(16)
	app.openFiles([]drafts.File{{Name: "new.ispc"}})
	app.setImageSize(imageSize{320, 200})

	app = NewApp(page, Visit{})
	for main, expected := range map[string]string{
		"old.ispc":   `{"lanes":1,"width":160,"height":100}`,
		"link.slang": `{"lanes":4,"width":50,"height":32,"controls":{"gain":[2.5]}}`,
		"new.ispc":   `{"lanes":16,"width":320,"height":200}`,
	} {
		openListedDraft(t, app, main)
		if actual, _ := json.Marshal(app.draft.Options); string(actual) != expected {
			t.Errorf("the options of %s are %s, expected %s", main, actual, expected)
		}
	}
}

func TestADraftKeepsItsPipelineWhileTheEditApplies(t *testing.T) {
	page := newStoragePage()
	NewApp(page, Visit{}).explore(changedPipeline)
	app := NewApp(page, Visit{})
	if request := page.lastRequest(t); request.Edit == nil || *request.Edit != *changedPipeline.Edit || !slices.Equal(request.Skip, changedPipeline.Skip) {
		t.Errorf("after a reload, Skip = %v and Edit = %v", request.Skip, request.Edit)
	}
	app.setLanes(4)
	NewApp(page, Visit{})
	if request := page.lastRequest(t); request.Edit != nil || !slices.Equal(request.Skip, changedPipeline.Skip) {
		t.Errorf("at other lanes, Skip = %v and Edit = %v", request.Skip, request.Edit)
	}
}
