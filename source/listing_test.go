package source

import (
	"slices"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestAListingKnowsTheOriginOfEachLine(t *testing.T) {
	a, b, library := NewFile("a", ""), NewFile("b", ""), &File{Name: "library", Library: true}
	var whole, component Listing
	component.From(Pos{File: b, Line: 9})
	component.WriteString("nine\n")
	whole.WriteString("header\n")
	whole.From(Pos{File: a, Line: 3})
	whole.WriteString("three\nthree again")
	whole.From(Pos{File: library, Line: 5})
	whole.WriteString("\nlibrary\n\n")
	whole.Append(&component)
	whole.WriteString("end")
	got := whole.Origins()
	if expected := []int{1, 0, 0, 2, 0, 3, 2, 0, 0, 1, 1, 9, 1, 0, 0}; !slices.Equal(got.Runs, expected) {
		t.Errorf("the runs are %v, expected %v", got.Runs, expected)
	}
	for line, expected := range map[int]protocol.Place{3: {File: "a", Line: 3}, 4: {}, 6: {File: "b", Line: 9}, 99: {}} {
		if got.Of(line) != expected {
			t.Errorf("line %d is from %v, expected %v", line, got.Of(line), expected)
		}
	}
}
