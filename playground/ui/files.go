// This file edits, adds and removes the files of the open program.

package ui

import (
	"slices"
	"time"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// These are the elements that take the focus when a control disappears.
const (
	editorSelector        = "#editor .cm-content"
	activeFileTabSelector = `.source .tab[aria-current="true"]`
	newProgramSelector    = "#drafts .new"
	noticeActionSelector  = ".notice .link"
)

func (a *App) edit(file drafts.File) {
	a.draft.Put(file)
	a.edited = true
}

// rewriteFile applies a rename to a file that is not in view, unless that has changed since the query.
func (a *App) rewriteFile(original, edited drafts.File) {
	file := a.draft.File(original.Name)
	if file == nil || file.Text != original.Text {
		a.notice = notice{text: original.Name + " has changed since it was compiled, so nothing in it was renamed."}
		return
	}
	file.Text, a.edited = edited.Text, true
}

// commitEdits saves and compiles what has been typed.
func (a *App) commitEdits() {
	if !a.edited {
		return
	}
	if a.notice.action == nil {
		a.dismissNotice()
	}
	a.save()
	a.compileAndRun()
}

func (a *App) filesChanged() {
	a.showFile(a.draft.Active)
	a.save()
	a.compileAndRun()
}

func (a *App) showFile(name string) {
	a.draft.Active, a.renamer = name, renamer{}
	a.page.showFile(*a.draft.File(name))
}

func (a *App) addFile() {
	a.draft.AddHeader()
	a.filesChanged()
	a.startRename()
}

func (a *App) removeFile() {
	removed := *a.draft.File(a.draft.Active)
	index := slices.Index(a.draft.Files, removed)
	a.draft.RemoveActive()
	a.filesChanged()
	a.announceDeletion(removed.Name, a.library.TrashFile(a.draft, removed, index, time.Now()))
	a.page.focus(activeFileTabSelector) // on the button, a repeated Enter would remove the next file too
}

func (a *App) getFileTabClass(name string) string {
	return "tab" + choose(a.hasErrors(name), " broken", "") + choose(a.isIgnored(name), " ignored", "")
}

func (a *App) hasErrors(name string) bool {
	return slices.ContainsFunc(a.build.Diagnostics, func(d protocol.Diagnostic) bool {
		return d.File == name && d.Severity == protocol.Error
	})
}

// reveal moves the editor's cursor to a diagnostic, if it is in one of the program's own files.
func (a *App) reveal(place protocol.Place) {
	if a.draft.File(place.File) != nil {
		a.showFile(place.File)
		a.page.reveal(place)
	}
}
