package debugger

import (
	"slices"
	"strings"
	"testing"
)

func TestPointersOpenIntoTheirOwnArrayOnly(t *testing.T) {
	expected := map[string]string{
		"first":    "first.* = 1",
		"second":   "second.* = 2",
		"inArray":  "inArray[0] = 4; inArray[1] = 5",
		"ofItem":   "ofItem.* = 8",
		"item":     "item[0] = ; item[1] = ",
		"onHeap":   "onHeap.* = 9",
		"heap":     "heap[0] = ; heap[1] = ",
		"inGlobal": "inGlobal.* = 11",
		"flat":     "flat[0] = 2; flat[1] = 3; flat[2] = 4",
		"ofVector": "ofVector.* = 6",
		"block":    "block[0] = 7; block[1] = ?",
	}
	u := debug(t, `struct S { float x, y; float list[3]; int id; };
uniform S global = { 10, 11 };
uniform float * uniform getMember() { return &global.y; }
export void main() {
    uniform S s = { 1, 2, { 3, 4, 5 }, 6 }, items[3] = { { 7, 8 } };
    uniform float matrix[2][2] = { { 1, 2 }, { 3, 4 } };
    uniform float<4> vector = { 5, 6, 7, 8 };
    uniform S * uniform item = &items[1], * uniform heap = uniform new uniform S[2];
    uniform float * uniform first = &s.x, * uniform second = &s.y, * uniform inArray = &s.list[1];
    uniform float * uniform ofItem = &items[0].y, * uniform onHeap = &heap->x, * uniform inGlobal = getMember();
    uniform float * uniform flat = &matrix[0][1], * uniform ofVector = &vector[1], * uniform block = uniform new uniform float[2];
    heap->x = 9; block[0] = 7;
    print("");
}`, nil)
	for name := range expected {
		u.Toggled = append(u.Toggled, name)
	}
	u.runTo(13)
	for name, rows := range expected {
		var actual []string
		for _, row := range u.Rows {
			if row.Depth == 1 && row.Path == name+row.Name {
				actual = append(actual, row.Path+" = "+strings.Join(row.Cells, ","))
			}
		}
		if strings.Join(actual, "; ") != rows {
			t.Errorf("%s opens into %q, expected %q", name, actual, rows)
		}
	}
}

func TestPointersToObjectsOfOneNameDiffer(t *testing.T) {
	u := debug(t, `export void main() {
    uniform int * own = new uniform int;
    print("");
}`, nil).runTo(3)
	if cells := u.Rows[0].Cells; len(slices.Compact(slices.Sorted(slices.Values(cells)))) != 4 {
		t.Errorf("four different pointers are shown as %q", cells)
	}
}
