package explore

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAlignKeepsWhatIsTheSame(t *testing.T) {
	before, after := strings.Split("abxcxd", ""), strings.Split("aexcxfd", "")
	var got string
	for _, p := range align(before, after) {
		switch {
		case p.after < 0:
			got += "-" + before[p.before]
		case p.before < 0:
			got += "+" + after[p.after]
		default:
			got += " " + after[p.after]
		}
	}
	if expected := " a-b+e x c x+f d"; got != expected {
		t.Errorf("got %q, want %q", got, expected)
	}
}

func TestAlignLosesNoLine(t *testing.T) {
	text := rapid.SliceOf(rapid.SampledFrom(strings.Split("abcdefghijkl", "")))
	for seed := range 300 {
		before, after := text.Example(2*seed), text.Example(2*seed+1)
		var gotBefore, gotAfter []string
		for _, p := range align(before, after) {
			if p.before >= 0 {
				gotBefore = append(gotBefore, before[p.before])
			}
			if p.after >= 0 {
				gotAfter = append(gotAfter, after[p.after])
			}
			if p.before >= 0 && p.after >= 0 && before[p.before] != after[p.after] {
				t.Fatalf("%v and %v: %v pairs lines that differ", before, after, p)
			}
		}
		if !slices.Equal(gotBefore, before) || !slices.Equal(gotAfter, after) {
			t.Fatalf("%v and %v became %v and %v", before, after, gotBefore, gotAfter)
		}
	}
}
