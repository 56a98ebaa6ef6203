// This file opens whole programs. Opening one never replaces another: a changed
// program is a draft of its own in the library.

package ui

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/playground/examples"
)

func (a *App) openFirst(visit Visit) {
	for _, example := range a.examples {
		if example.Name == visit.Example {
			a.openExample(example)
			return
		}
	}
	if saved := a.library.List(); len(saved) > 0 {
		own := slices.IndexFunc(saved, func(d drafts.Draft) bool { return d.ID == visit.Draft })
		a.open(saved[max(own, 0)], "")
	} else {
		a.openExample(a.examples[0])
		a.page.remember("", "") // the front door keeps its plain address
	}
	if visit.Example != "" {
		a.notice = notice{text: fmt.Sprintf("There is no example named “%s”.", truncate(visit.Example, 40))}
	}
}

func (a *App) openExample(example examples.Example) {
	files := []drafts.File{{Name: example.Main, Text: example.Files[example.Main]}}
	for _, name := range slices.Sorted(maps.Keys(example.Files)) {
		if name != example.Main {
			files = append(files, drafts.File{Name: name, Text: example.Files[name]})
		}
	}
	a.open(drafts.Draft{Project: drafts.NewProject(files...)}, example.Name)
}

func (a *App) openNew(l language) {
	a.open(drafts.Draft{Name: "Untitled", Project: drafts.NewProject(drafts.File{Name: "main" + l.extension(), Text: l.template})}, "")
	a.page.focus(editorSelector)
}

func (a *App) openDraft(draft drafts.Draft) {
	if draft.ID != a.draft.ID {
		a.open(draft, "")
	}
}

func (a *App) open(draft drafts.Draft, example string) {
	a.openExplored(draft, example, exploration{Skip: draft.Skip, Edit: draft.Edit})
}

func (a *App) openExplored(draft drafts.Draft, example string, explored exploration) {
	if a.edited {
		a.save()
	}
	a.storeThumbnail()
	a.dismissNotice()
	if a.draft.ID != "" && draft.ID == "" {
		a.notice = notice{text: a.draft.Title() + " is kept in the Examples menu, under Your programs."}
	}
	a.draft, a.example = draft, example
	a.draft.Project = draft.Clone()
	a.renamer, a.consent, a.diffSettings = renamer{}, consent{}, nil
	// The image's pane stays until the build says whether it is needed, so that it does not blink.
	a.build, a.run = build{}, run{hasImage: a.run.hasImage}
	a.translation = translation{}
	a.page.clear()
	a.applyOptions()
	a.explored, a.editedProgramKey = explored, a.getProgramKey()
	a.page.remember(example, draft.ID)
	a.showFile(draft.Active)
	a.compileAndRun()
}

func (a *App) getTitle() string {
	for _, example := range a.examples {
		if example.Name == a.example {
			return example.Title
		}
	}
	return a.draft.Title()
}

// getFileStem returns the name of a download, without its extension.
func (a *App) getFileStem() string {
	name := path.Base(a.draft.Main())
	return strings.TrimSuffix(name, path.Ext(name))
}

// getSourceDownloadName returns the name of the only file, or of a zip file if there is more to save.
func (a *App) getSourceDownloadName() string {
	if len(a.draft.Files) == 1 && a.getFlagsText() == "" {
		return a.draft.Active
	}
	return cmp.Or(a.draft.Name, a.getFileStem()) + ".zip"
}
