package checktest

import (
	"os"
	"testing"

	"github.com/lanewise/lanewise/source"
)

// CompareIndex compares a library's index.txt with the expected text or, with update, rewrites it.
// err and diags are from formatting that text.
func CompareIndex(t *testing.T, expected string, err error, diags *source.Diagnostics, update bool) {
	t.Helper()
	if err != nil || len(diags.List()) > 0 {
		t.Fatalf("the library does not parse: %v %v", err, diags.List())
	}
	if update {
		if err := os.WriteFile("index.txt", []byte(expected), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if actual, err := os.ReadFile("index.txt"); err != nil || string(actual) != expected {
		t.Errorf(`index.txt does not match the library: run "go generate ./compiler/..." (read error: %v)`, err)
	}
}
