// This file keeps drafts in storage, each under its own key, so that none replaces another.

package drafts

import (
	"time"

	"github.com/lanewise/lanewise/protocol"
)

// formatVersion rises when an older page could misread a stored draft.
const formatVersion = 1

// A Draft is a project as the library stores it.
type Draft struct {
	// ID is empty until the first Save.
	ID      string    `json:"-"`
	Version int       `json:"version"`
	Saved   time.Time `json:"saved"`
	// FromLink marks a program that began as someone else's.
	FromLink bool `json:"fromLink,omitempty"`
	// Name is empty for a program that goes by the name of its main file.
	Name string `json:"name,omitempty"`
	Project
	Options Options `json:"options,omitzero"`
	// Skip and Edit are the changes to the pipeline, as in a protocol.Request.
	Skip []string       `json:"skip,omitempty"`
	Edit *protocol.Edit `json:"edit,omitempty"`
	// Origin is set on a trash entry that is one removed file.
	Origin *FileOrigin `json:"origin,omitempty"`
	// stored is the storage's value for ID when this draft last read or wrote it.
	stored string
}

// Options are the settings that a program's output depends on. Drafts and shares store them.
type Options struct {
	Lanes int `json:"lanes"`
	// Flags are compile flags as on the command line. They have priority over Lanes.
	Flags string `json:"flags,omitempty"`
	// Width and Height are the image's size in pixels.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Controls maps the name of each slider and color picker that the visitor has set to its value.
	Controls map[string][]float64 `json:"controls,omitempty"`
}

// A Library is all of a visitor's drafts, and the trash.
type Library struct{ drafts, trash collection }

// NewLibrary returns the library kept in storage.
func NewLibrary(storage Storage) *Library {
	// The prefixes have one length, so that a draft can move to the trash when the storage is full.
	return &Library{newCollection(storage, "lanewise.draft."), newCollection(storage, "lanewise.trash.")}
}

// List returns the drafts, newest first. An entry that this version cannot read is left as it is.
func (l *Library) List() []Draft { return l.drafts.list() }

// ListUnsaved returns the drafts whose latest version exists only in memory, newest first.
func (l *Library) ListUnsaved() []Draft { return sortNewestFirst(l.drafts.unsaved) }

// IsUnsaved reports whether the latest version of the draft with the given id exists only in memory.
func (l *Library) IsUnsaved(id string) bool {
	_, isUnsaved := l.drafts.unsaved[id]
	return isUnsaved
}

// Save stores a draft and reports whether it will outlast the page. If another tab has saved the
// same draft meanwhile, this one takes a new ID, so that both versions are kept.
func (l *Library) Save(draft *Draft, now time.Time) bool {
	if draft.ID == "" || l.drafts.read(draft.ID) != draft.stored {
		delete(l.drafts.unsaved, draft.ID)
		draft.ID, draft.stored = generateID(), ""
	}
	draft.Saved = now
	if l.drafts.put(draft) {
		return true
	}
	// A draft has priority over thumbnails and the trash. Entries that no longer fit stay in memory.
	l.deleteThumbnails()
	trash := l.EmptyTrash()
	isSaved := l.drafts.put(draft)
	l.PutInTrash(trash...)
	return isSaved
}
