package source

import "testing"

func TestEveryLineEndingEndsALine(t *testing.T) {
	f := NewFile("f", "\ufeffone\rtwo\r\nthree\nfour")
	if got := [...]string{f.Line(1), f.Line(2), f.Line(3), f.Line(4)}; got != [...]string{"one", "two", "three", "four"} {
		t.Errorf("got the lines %q", got)
	}
}
