package drafts

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestDeletedDraftsAndFilesSurviveAReload(t *testing.T) {
	storage := &memory{entries: map[string]string{}}
	library, now := NewLibrary(storage), time.Unix(1, 0)
	draft := Draft{Project: NewProject(File{"main.ispc", "main"}, File{"lib/a.isph", "new"}), Options: Options{Lanes: 4}}
	library.Save(&draft, now)
	fileID := library.TrashFile(draft, File{"lib/a.isph", "old"}, 1, now)
	library.Delete(draft.ID, now)
	expectTexts(t, library)

	library = NewLibrary(storage)
	restored, _ := library.Restore(fileID, now)
	expected := []File{{"main.ispc", "main"}, {"lib/old-a.isph", "old"}, {"lib/a.isph", "new"}}
	if !slices.Equal(restored.Files, expected) || restored.ID != draft.ID || restored.Options.Lanes != 4 {
		t.Errorf("restored %+v", restored)
	}
	if _, found := library.Restore(fileID, now); found || len(storage.entries) != 1 {
		t.Errorf("after the restore, the keys are %q", storage.Keys())
	}
}

func TestAFileWithoutItsDraftBecomesADraft(t *testing.T) {
	library, now := NewLibrary(&memory{entries: map[string]string{}}), time.Unix(1, 0)
	library.Restore(library.TrashFile(Draft{ID: "absent"}, File{"a.isph", "a"}, 3, now), now)
	expectTexts(t, library, "a")
}

// limitedMemory is a storage whose values have at most limit bytes in all.
type limitedMemory struct {
	*memory
	limit int
}

func (m limitedMemory) Set(key, value string) bool {
	size := len(value) - len(m.entries[key])
	for _, stored := range m.entries {
		size += len(stored)
	}
	return size <= m.limit && m.memory.Set(key, value)
}

func TestTheTrashYieldsOnlyTheStorageThatADraftNeeds(t *testing.T) {
	storage := limitedMemory{&memory{entries: map[string]string{}}, 2500}
	library := NewLibrary(storage)
	for second, letter := range []string{"a", "b"} {
		var draft Draft
		saveText(library, &draft, strings.Repeat(letter, 1000), 0)
		library.Delete(draft.ID, time.Unix(int64(second), 0))
	}
	var draft Draft
	for _, step := range []struct {
		length      int
		isSaved     bool
		storedTrash string
	}{{3000, false, "ba"}, {1000, true, "b"}} {
		isSaved := saveText(library, &draft, strings.Repeat("c", step.length), 2)
		storedTrash := ""
		for _, entry := range NewLibrary(storage).ListTrash() {
			storedTrash += entry.Files[0].Text[:1]
		}
		if isSaved != step.isSaved || storedTrash != step.storedTrash || len(library.ListTrash()) != 2 {
			t.Errorf("%d bytes: saved %v, with %q in the stored trash", step.length, isSaved, storedTrash)
		}
	}
}
