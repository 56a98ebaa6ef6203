// This file has what tells drafts apart: their IDs, names and thumbnails.

package drafts

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
)

// thumbnailPrefix keeps thumbnails out of drafts, where a new one would look like an edit to another tab.
const thumbnailPrefix = "lanewise.thumbnail."

// maxThumbnailBytes is within what vugu can put in an attribute.
const maxThumbnailBytes = 8000

// generateID returns 128 random bits. An ID is no secret, and crypto/rand would enlarge the page's download.
func generateID() string { return fmt.Sprintf("%016X%016X", rand.Uint64(), rand.Uint64()) }

// Title returns the draft's name, or else that of its main file.
func (d Draft) Title() string { return cmp.Or(d.Name, d.Main()) }

// MakeTitleUnique numbers the title of a new draft if another draft has it.
func (l *Library) MakeTitleUnique(draft *Draft) {
	isTaken := map[string]bool{}
	for _, other := range l.List() {
		isTaken[other.Title()] = true
	}
	for base, number := draft.Title(), 2; isTaken[draft.Title()]; number++ {
		draft.Name = fmt.Sprintf("%s (%d)", base, number)
	}
}

// GetThumbnail returns the data URL of the image that the draft with the given id drew last, or "".
func (l *Library) GetThumbnail(id string) string { return l.drafts.storage.Get(thumbnailPrefix + id) }

// SetThumbnail stores dataURL if there is space for it. An empty one deletes the thumbnail.
func (l *Library) SetThumbnail(id, dataURL string) {
	if dataURL == "" || len(dataURL) > maxThumbnailBytes {
		l.drafts.storage.Delete(thumbnailPrefix + id)
	} else {
		l.drafts.storage.Set(thumbnailPrefix+id, dataURL)
	}
}

func (l *Library) deleteThumbnails() {
	for _, key := range l.drafts.storage.Keys() {
		if strings.HasPrefix(key, thumbnailPrefix) {
			l.drafts.storage.Delete(key)
		}
	}
}
