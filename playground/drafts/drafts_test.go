// Tests that projects choose the right files and that the library loses no work.
package drafts

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

type memory struct {
	entries map[string]string
	full    bool
}

func (m *memory) Keys() []string        { return slices.Collect(maps.Keys(m.entries)) }
func (m *memory) Get(key string) string { return m.entries[key] }
func (m *memory) Delete(key string)     { delete(m.entries, key) }
func (m *memory) Set(key, value string) bool {
	if !m.full {
		m.entries[key] = value
	}
	return !m.full
}

func saveText(library *Library, draft *Draft, text string, second int64) bool {
	draft.Put(File{"main.ispc", text})
	return library.Save(draft, time.Unix(second, 0))
}

func expectTexts(t *testing.T, library *Library, expected ...string) {
	t.Helper()
	var got []string
	for _, draft := range library.List() {
		got = append(got, draft.Files[0].Text)
	}
	if !slices.Equal(got, expected) {
		t.Errorf("the library contains %q, expected %q", got, expected)
	}
}

func TestDraftsAreListedNewestFirst(t *testing.T) {
	storage := &memory{entries: map[string]string{}}
	library := NewLibrary(storage)
	var a, b Draft
	saveText(library, &a, "a1", 1)
	saveText(library, &b, "b", 2)
	saveText(library, &a, "a2", 3)
	expectTexts(t, NewLibrary(storage), "a2", "b")
	library.Delete(a.ID, time.Unix(4, 0))
	expectTexts(t, library, "b")
}

func TestTwoTabsKeepBothVersions(t *testing.T) {
	storage := &memory{entries: map[string]string{}}
	left, right := NewLibrary(storage), NewLibrary(storage)
	var mine Draft
	saveText(left, &mine, "shared", 1)
	theirs := right.List()[0]
	saveText(left, &mine, "left", 2)
	saveText(right, &theirs, "right", 3)
	saveText(right, &theirs, "right again", 4)
	expectTexts(t, left, "right again", "left")
}

func TestFullStorageKeepsTheDraftInMemory(t *testing.T) {
	storage := &memory{entries: map[string]string{}, full: true}
	library := NewLibrary(storage)
	var draft Draft
	if saveText(library, &draft, "one", 1) || saveText(library, &draft, "two", 2) {
		t.Error("Save reported success")
	}
	expectTexts(t, library, "two")
	storage.full = false
	saveText(library, &draft, "three", 3)
	expectTexts(t, library, "three")
	expectTexts(t, NewLibrary(storage), "three")
}

func TestStoredFormat(t *testing.T) {
	storage := &memory{entries: map[string]string{
		"lanewise.draft.good":   `{"version":1,"files":[{"name":"a.ispc","text":"good"}],"active":"a.ispc"}`,
		"lanewise.draft.future": `{"version":2,"files":[{"name":"a.ispc","text":"new"}],"active":"a.ispc"}`,
		"lanewise.draft.empty":  `{"version":1,"files":[]}`,
		"lanewise.draft.torn":   `{"version":1,"fi`,
	}}
	expectTexts(t, NewLibrary(storage), "good")
	if len(storage.entries) != 4 {
		t.Errorf("unreadable drafts were removed: %v", storage.Keys())
	}
}

func TestSources(t *testing.T) {
	for _, c := range []struct {
		files    []File
		expected string
	}{
		{[]File{{"a.isph", ""}, {"b.ispc", ""}, {"c.ispc", ""}}, "b.ispc c.ispc"},
		{[]File{{"lib/a.ispc", ""}, {"b.ispc", " # include \"lib/a.ispc\" // why"}}, "b.ispc"},
		{[]File{{"a.ispc", "// #include \"b.ispc\"\n#include"}, {"b.ispc", ""}}, "a.ispc b.ispc"},
		{[]File{{"a.isph", ""}, {"b.isph", ""}}, "a.isph"},
		{[]File{{"lib/a-b.slang", ""}, {"c.slang", "public import lib.a_b; // why"}, {"d.slang", ""}}, "c.slang"},
		{[]File{{"a.slang", ""}, {"b.slang", "__include \"a.slang\";"}}, "b.slang"},
		{[]File{{"a.slang", ""}, {"b.slang", "import playground; import a; // import b;"}}, "b.slang"},
		{[]File{{"a.ispc", ""}, {"b.ispc", `#include ".\a.ispc"`}}, "b.ispc"},
		{[]File{{"a.ispc", ""}, {"b.slang", ""}, {"c.ispc", ""}}, "a.ispc c.ispc"},
		{[]File{{"a.hlsli", ""}, {"b.fxh", ""}, {"c.slangh", ""}, {"d.FX", ""}}, "d.FX"},
		{[]File{{"a.compute", ""}, {"b.compute", `#include "a.compute"`}}, "b.compute"},
	} {
		if got := strings.Join(NewProject(c.files...).Sources(), " "); got != c.expected {
			t.Errorf("Sources of %q = %s, expected %s", c.files, got, c.expected)
		}
	}
}

func TestFileOperations(t *testing.T) {
	project := NewProject(File{Name: "main.ispc"})
	project.AddHeader()
	project.AddHeader()
	for _, bad := range []string{"", "main.ispc", "../x", "/x", `a\b`, "a\nb", strings.Repeat("x", 256)} {
		if project.RenameActive(bad) == nil {
			t.Errorf("the name %q was accepted", bad)
		}
	}
	if err := project.RenameActive("lib/é.isph"); err != nil {
		t.Fatal(err)
	}
	expected := []File{{Name: "main.ispc"}, {Name: "header.isph"}, {Name: "lib/é.isph"}}
	if !slices.Equal(project.Files, expected) {
		t.Errorf("files = %q", project.Files)
	}
	for range 3 {
		project.RemoveActive()
	}
	if len(project.Files) != 1 || project.Active != "main.ispc" {
		t.Errorf("after removing all: %+v", project)
	}
}
