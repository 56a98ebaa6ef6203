package debugger

import (
	"math"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestACallHasItsPointersTranslatedAndChecked(t *testing.T) {
	const text = `struct Span { int count; int *data; };
export void show(uniform Span *uniform span, uniform float scale, uniform int *uniform absent) {
    print("% % %", span->data[1] * scale, span->count, absent == NULL);
    print("%", span->data[span->count]);
}`
	session, err := Start(Launch{Program: build(t, text, protocol.Steps).Outputs.Instrumented, Call: &Call{
		Export: "show",
		Blocks: []Block{
			{Name: "span", Address: 100, Data: []byte{2, 0, 0, 0, 200, 0, 0, 0}, Pointers: []int{4}},
			{Name: "span.data", Address: 200, Data: []byte{3, 0, 0, 0, 7, 0, 0, 0}},
		},
		Arguments: []Argument{{100, true}, {uint64(math.Float32bits(1.5)), false}, {0, true}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	u := (&user{T: t, session: session}).do(Stay).do(Continue)
	if expected := "10.500000 2 true"; u.Output != expected {
		t.Errorf("the output is %q, expected %q", u.Output, expected)
	}
	if expected := `out-of-bounds read: 4 bytes at offset 8 of "span.data", which has 8`; u.Finding == nil || u.Finding.Text != expected {
		t.Errorf("the session stopped at %+v, expected %q", u.Finding, expected)
	}
}
