// This file reads and writes the drafts under one prefix of the storage's keys.

package drafts

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Storage is the browser's local storage, which every tab of the site shares.
type Storage interface {
	Keys() []string
	// Get returns "" for a key that is not there.
	Get(key string) string
	// Set reports false when the storage is full or switched off.
	Set(key, value string) bool
	Delete(key string)
}

type collection struct {
	storage   Storage
	keyPrefix string
	// unsaved has the drafts that the storage rejected, by ID, for as long as the page is open.
	unsaved map[string]Draft
}

func newCollection(storage Storage, keyPrefix string) collection {
	return collection{storage, keyPrefix, map[string]Draft{}}
}

func (c collection) read(id string) string { return c.storage.Get(c.keyPrefix + id) }

func (c collection) find(id string) (Draft, bool) {
	if draft, isUnsaved := c.unsaved[id]; isUnsaved {
		return draft, true
	}
	draft := Draft{ID: id, stored: c.read(id)}
	err := json.Unmarshal([]byte(draft.stored), &draft)
	return draft, err == nil && draft.Version == formatVersion && draft.File(draft.Active) != nil
}

func (c collection) list() []Draft {
	all := maps.Clone(c.unsaved)
	for _, key := range c.storage.Keys() {
		if id, hasPrefix := strings.CutPrefix(key, c.keyPrefix); hasPrefix {
			if draft, ok := c.find(id); ok {
				all[id] = draft
			}
		}
	}
	return sortNewestFirst(all)
}

func sortNewestFirst(drafts map[string]Draft) []Draft {
	return slices.SortedFunc(maps.Values(drafts), func(a, b Draft) int {
		return cmp.Or(b.Saved.Compare(a.Saved), cmp.Compare(a.ID, b.ID))
	})
}

// put reports whether the storage accepted draft. If not, a copy is kept in memory.
func (c collection) put(draft *Draft) bool {
	draft.Version = formatVersion
	encoded, _ := json.Marshal(draft) // strings, finite numbers and the present time always encode
	if !c.storage.Set(c.keyPrefix+draft.ID, string(encoded)) {
		unsaved := *draft
		unsaved.Project = draft.Clone()
		c.unsaved[draft.ID] = unsaved
		return false
	}
	delete(c.unsaved, draft.ID)
	draft.stored = string(encoded)
	return true
}

func (c collection) remove(id string) {
	delete(c.unsaved, id)
	c.storage.Delete(c.keyPrefix + id)
}
