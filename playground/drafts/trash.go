// This file keeps deleted drafts and removed files, so that they can be restored.

package drafts

import (
	"path"
	"slices"
	"time"
)

// A FileOrigin is the draft that a file was removed from, and the index that its tab had.
type FileOrigin struct {
	DraftID string `json:"draft"`
	Index   int    `json:"index"`
}

// ListTrash returns the trash's entries, newest first. An entry's Saved is the time of its deletion.
func (l *Library) ListTrash() []Draft { return l.trash.list() }

// Delete moves the draft with the given id to the trash, where it keeps that id.
func (l *Library) Delete(id string, now time.Time) {
	if draft, found := l.drafts.find(id); found {
		l.drafts.remove(id)
		l.drafts.storage.Delete(thumbnailPrefix + id)
		draft.Saved = now
		l.trash.put(&draft)
	}
}

// TrashFile puts a file that has been removed from owner at index in the trash, and returns the entry's ID.
func (l *Library) TrashFile(owner Draft, file File, index int, now time.Time) string {
	entry := Draft{
		ID: generateID(), Saved: now, FromLink: owner.FromLink, Options: owner.Options,
		Project: NewProject(file), Origin: &FileOrigin{owner.ID, index},
	}
	l.trash.put(&entry)
	return entry.ID
}

// Restore takes the entry with the given id out of the trash, and returns the saved draft that has
// its files. A removed file goes back to its draft, or becomes a draft if that no longer exists.
func (l *Library) Restore(id string, now time.Time) (Draft, bool) {
	draft, found := l.trash.find(id)
	if !found {
		return Draft{}, false
	}
	l.trash.remove(id)
	origin := draft.Origin
	draft.Origin, draft.stored = nil, ""
	if origin != nil {
		l.Restore(origin.DraftID, now)
		if owner, exists := l.drafts.find(origin.DraftID); exists {
			owner.insertFile(draft.Files[0], origin.Index)
			draft = owner
			draft.Edit = nil // edited IR is for the files that it was made from
		}
	}
	l.Save(&draft, now)
	return draft, true
}

// insertFile adds file at index and shows it. It is renamed if another file has its name.
func (p *Project) insertFile(file File, index int) {
	for p.File(file.Name) != nil {
		directory, base := path.Split(file.Name)
		file.Name = directory + "old-" + base
	}
	p.Files = slices.Insert(slices.Clone(p.Files), min(index, len(p.Files)), file)
	p.Active = file.Name
}

// EmptyTrash removes all entries of the trash, and returns them.
func (l *Library) EmptyTrash() []Draft {
	entries := l.trash.list()
	for _, entry := range entries {
		l.trash.remove(entry.ID)
	}
	return entries
}

// PutInTrash reverses EmptyTrash.
func (l *Library) PutInTrash(entries ...Draft) {
	for _, entry := range entries {
		l.trash.put(&entry)
	}
}
