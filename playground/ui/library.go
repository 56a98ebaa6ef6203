// This file saves, deletes and restores the visitor's programs, and says which are not saved.

package ui

import (
	"fmt"
	"strings"
	"time"

	"github.com/lanewise/lanewise/playground/drafts"
)

// save stores the open program after a change to its files.
func (a *App) save() {
	a.edited, a.example = false, ""
	a.storeDraft()
}

func (a *App) storeDraft() {
	a.draft.Skip, a.draft.Edit = a.explored.Skip, choose(a.isEditStale(), nil, a.explored.Edit)
	if a.draft.ID == "" {
		a.library.MakeTitleUnique(&a.draft)
	}
	a.library.Save(&a.draft, time.Now())
	a.page.remember("", a.draft.ID)
	a.guardUnload()
}

func (a *App) guardUnload() { a.page.setUnloadGuard(len(a.library.ListUnsaved()) > 0) }

// listDrafts refreshes the menu. It first retries unsaved drafts, since storage may have been freed.
func (a *App) listDrafts() {
	a.commitEdits()
	for _, draft := range a.library.ListUnsaved() {
		if draft.ID == a.draft.ID {
			a.storeDraft()
		} else {
			a.library.Save(&draft, draft.Saved)
		}
	}
	a.guardUnload()
	a.storeThumbnail()
	a.listed, a.listedTrash = a.previewDrafts(a.library.List()), a.library.ListTrash()
}

// deleteListedDraft moves the focus to the row that takes the place of the deleted one.
func (a *App) deleteListedDraft(index int) {
	a.deleteDraft(a.listed[index].Draft)
	a.page.focus(choose(len(a.listed) == 0, newProgramSelector, fmt.Sprintf("#draft-%d", min(index, len(a.listed)-1))))
}

func (a *App) deleteDraft(draft drafts.Draft) {
	a.commitEdits()
	a.library.Delete(draft.ID, time.Now())
	if draft.ID == a.draft.ID {
		a.draft.ID = ""
		a.openExample(a.examples[0])
	}
	a.listDrafts()
	a.announceDeletion(draft.Title(), draft.ID)
}

func (a *App) announceDeletion(name, trashID string) {
	a.notice = newUndoNotice("Moved "+name+" to the trash, in the Examples menu.", func() { a.restore(trashID) })
}

// restore takes an entry out of the trash, and opens the program that then has its files.
func (a *App) restore(trashID string) {
	a.commitEdits()
	draft, found := a.library.Restore(trashID, time.Now())
	switch {
	case !found:
		a.notice = notice{text: "That is no longer in the trash."}
	case draft.ID == a.draft.ID:
		// Only a file has come back, so the others keep their undo history.
		draft.Project, draft.Options = draft.Clone(), a.draft.Options
		a.draft = draft
		a.dismissNotice()
		a.filesChanged()
	default:
		a.open(draft, "")
	}
	a.guardUnload()
	a.page.focus(editorSelector)
}

func (a *App) emptyTrash() {
	entries := a.library.EmptyTrash()
	a.listDrafts()
	a.notice = newUndoNotice("The trash is empty.", func() { a.library.PutInTrash(entries...) })
	a.page.focus(newProgramSelector)
}

func (a *App) getSaveStatus() string {
	switch {
	case a.draft.ID == "":
		return ""
	case a.library.IsUnsaved(a.draft.ID):
		return "Not saved"
	}
	return "Saved in this browser"
}

func (a *App) formatUnsavedNames() string {
	var names []string
	for _, draft := range a.library.ListUnsaved() {
		names = append(names, draft.Title())
	}
	return truncate(strings.Join(names, ", "), 500)
}

const timeLayout = "2 Jan 15:04"

func (a *App) describeDraft(draft drafts.Draft) string {
	saved := choose(a.library.IsUnsaved(draft.ID), "not saved", draft.Saved.Local().Format(timeLayout))
	return formatCount(len(draft.Files), "file") + ", " + saved
}

func describeTrashEntry(entry drafts.Draft) string {
	return choose(entry.Origin != nil, "File, ", "Program, ") + entry.Saved.Local().Format(timeLayout)
}
