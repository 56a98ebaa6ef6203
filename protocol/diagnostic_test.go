package protocol

import "testing"

func TestCaretAlignsInTerminal(t *testing.T) {
	for _, c := range []struct {
		line        string
		column, end int
		expected    string
	}{
		{"\té = ab;", 6, 8, "\n\té = ab;\n\t    ^~"},
		{"漢😀e\u0301 ab", 6, 8, "\n漢😀e\u0301 ab\n      ^~"},
		{"a 漢字;", 3, 5, "\na 漢字;\n  ^~~~"},
		{"\x1b\xe9 a", 4, 5, "\n\ufffd\ufffd a\n   ^"},
		{"ab", 3, 4, "\nab\n  ^"},
		{"", 5000, 5001, ""},
	} {
		actual := Diagnostic{Place{"f", 1, c.column, c.end}, Error, "no\x1b", c.line}.String()
		if expected := "error: no\ufffd" + c.expected; actual[len(actual)-min(len(actual), len(expected)):] != expected {
			t.Errorf("%q gives %q", c.line, actual)
		}
	}
}
