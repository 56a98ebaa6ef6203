// This file is the form that renames a file or a program.

package ui

import (
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"github.com/lanewise/lanewise/playground/drafts"
)

const maxProgramNameLength = 80

type renamer struct {
	isOpen bool
	// draftID is the program to rename, or empty for the file in the editor.
	draftID string
	error   string
}

func (a *App) startRename() {
	a.renamer = renamer{isOpen: true}
	a.page.promptForName(a.draft.Active)
}

func (a *App) startProgramRename(draft drafts.Draft) {
	a.renamer = renamer{isOpen: true, draftID: draft.ID}
	a.page.promptForName(draft.Title())
}

func (a *App) submitRename(event vugu.DOMEvent) {
	event.PreventDefault()
	name := strings.TrimSpace(event.JSEventTarget().Get("elements").Get("filename").Get("value").String())
	if a.renamer.draftID == "" {
		a.renameFile(name)
	} else {
		a.renameProgram(a.renamer.draftID, truncate(name, maxProgramNameLength))
	}
}

func (a *App) renameFile(name string) {
	if err := a.draft.RenameActive(name); err != nil {
		a.renamer.error = err.Error()
		return
	}
	a.page.renameFile(a.draft.Active)
	a.filesChanged()
	a.endRename()
}

// renameProgram makes a program go by its main file again if name is empty.
func (a *App) renameProgram(id, name string) {
	saved := a.library.List()
	if id == a.draft.ID {
		a.draft.Name = name
		a.storeDraft()
	} else if index := slices.IndexFunc(saved, func(draft drafts.Draft) bool { return draft.ID == id }); index >= 0 {
		saved[index].Name = name
		a.library.Save(&saved[index], saved[index].Saved)
		a.guardUnload()
	}
	a.endRename()
}

func (a *App) handleRenameKey(event vugu.DOMEvent) {
	if event.PropString("key") == "Escape" {
		a.endRename()
	}
}

func (a *App) endRename() {
	a.renamer = renamer{}
	a.page.focus(editorSelector)
}
