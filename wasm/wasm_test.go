package wasm

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestServeAnswersEachLine(t *testing.T) {
	request := func(text string) string {
		return `{"files":{"main.ispc":"` + text + `"},"main":"main.ispc","emit":["wasm","ir"],"lanes":8,"trace":false}`
	}
	cases := []struct{ line, errorText string }{
		{request("export void main() {}"), ""},
		{`{"files":`, "bad request"},
		{`{"lanes":"eight"}`, "bad request"},
		{request("export void main() { absent(); }") + "\r", "absent"},
		{request("/*" + strings.Repeat("long ", 200_000) + "*/ export void main() {}"), ""},
	}
	var in, out bytes.Buffer
	for _, c := range cases {
		in.WriteString("\n\n" + c.line) // with blank lines, and no ending on the last
	}
	if err := Serve(&in, &out); err != nil {
		t.Fatal(err)
	}
	responses := strings.SplitAfter(out.String(), "\n")
	if len(responses) != len(cases)+1 {
		t.Fatalf("got %d lines for %d requests", len(responses)-1, len(cases))
	}
	for n, c := range cases {
		var result protocol.Result
		if err := json.Unmarshal([]byte(responses[n]), &result); err != nil {
			t.Fatal(err)
		}
		compiled := result.OK && bytes.HasPrefix(result.Outputs.Wasm, []byte("\x00asm")) && result.Outputs.IR != "" &&
			strings.HasPrefix(responses[n], `{"ok":true,"diagnostics":[],"outputs":{"wasm":"`)
		rejected := !result.OK && len(result.Diagnostics) > 0 && strings.Contains(result.Diagnostics[0].Message, c.errorText)
		if c.errorText == "" && !compiled || c.errorText != "" && !rejected {
			t.Errorf("request %d got %.300s", n, responses[n])
		}
	}
}
