// This file shows that the harness notices each way in which diagnostics can be wrong.

package checktest

import (
	"testing"

	"github.com/lanewise/lanewise/source"
)

func TestCompare(t *testing.T) {
	file := source.NewFile("a", "\na += bc /* ERROR \"unknown\" */ /* NOTE `\"b\"` */;")
	for name, test := range map[string]struct {
		column     int32
		text, note string
		mismatches int
	}{
		"right":        {6, "an unknown name", `"b"`, 0},
		"wrong column": {3, "an unknown name", `"b"`, 3},
		"wrong text":   {6, "a known name", `"b"`, 2},
		"wrong note":   {6, "an unknown name", "b", 1},
	} {
		diags, pos := &source.Diagnostics{}, source.Pos{File: file, Line: 2, Column: test.column}
		diags.Errorf(pos, "%s", test.text)
		diags.Notef(pos, "%s", test.note)
		if got := Compare(file, diags.List()); len(got) != test.mismatches {
			t.Errorf("%s: got %q, want %d mismatches", name, got, test.mismatches)
		}
	}
}
