// Tests that the list of examples and their folders agree.
package examples

import (
	"io/fs"
	"testing"
)

func TestEveryFolderIsListedWithItsMainFile(t *testing.T) {
	listed := map[string]bool{}
	for _, example := range All() {
		listed[example.Name] = true
		if example.Files[example.Main] == "" {
			t.Errorf("%s has no %s", example.Name, example.Main)
		}
	}
	entries, err := fs.ReadDir(directories, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !listed[entry.Name()] {
			t.Errorf("All leaves out the folder %s", entry.Name())
		}
	}
}
