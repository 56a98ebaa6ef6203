package ir

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/source"
)

func parse(text string) (*Module, string) {
	var diags source.Diagnostics
	m := Parse(source.NewFile("test.lir", text), &diags)
	report := ""
	for _, d := range diags.List() {
		report += fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message)
	}
	return m, report
}

func mustParse(t *testing.T, text string) *Module {
	t.Helper()
	m, report := parse(text)
	if m == nil {
		t.Fatal(report)
	}
	return m
}

var formFiles = []string{"forms", "per_thread"}

func readForms(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".lir")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRoundTrip(t *testing.T) {
	for _, name := range formFiles {
		text := readForms(t, name)
		untidy := "\ufeff; caf\xe9\r\n" + strings.NewReplacer("\n", " ; note\r\n\r\n", "  ", "\t").Replace(strings.TrimSpace(text))
		for _, input := range []string{text, untidy} {
			if got := mustParse(t, input).String(); got != text {
				t.Errorf("printed as\n%s", got)
			}
		}
	}
}

func TestConstantsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	m := NewModule(4)
	b := AtEnd(m.NewFunc("f", m.FuncType(m.Type(Void))).NewBody())
	var expected []*Inst
	for kind := Bool; kind <= Ptr; kind++ {
		for range 300 {
			expected = append(expected, m.Const(m.Type(kind), random.Uint64()>>random.IntN(64)),
				m.ConstLanes(m.Varying(m.Type(kind)), func(int) uint64 { return random.Uint64() }))
		}
	}
	b.Do(Return, expected...)
	for n, got := range mustParse(t, m.String()).Root.First().First().Last().Args() {
		if got.Bits != expected[n].Bits || got.Text() != expected[n].Text() || got.Type().String() != expected[n].Type().String() {
			t.Errorf("%s came back as %s", expected[n], got)
		}
	}
}

func TestPositionsAndHints(t *testing.T) {
	m := mustParse(t, "module lanes 1\nfunc @f: (i32) -> void {\n^e(%n: i32):\n  %7: i32 = neg %n\n\n\treturn\n}")
	var got []string
	for i := range m.Root.First().Insts() {
		got = append(got, fmt.Sprintf("%s %q %s", i.Op, i.Name(), i.Pos))
	}
	expected := `param "n" test.lir:3:4, neg "" test.lir:4:3, return "" test.lir:6:2`
	if strings.Join(got, ", ") != expected {
		t.Errorf("got %v", got)
	}
}

func TestParseErrors(t *testing.T) {
	inBlock := func(line string) string { return "module lanes 4\nfunc @f: () -> void {\n^e:\n" + line + "\n}\n" }
	for text, expected := range map[string]string{
		"":                               "1:1: expected 'module', found the end of the file",
		"module lanes 3":                 "1:14: the number of lanes must be a power of two from 1 to 32",
		"module lanes 4 x":               "1:16: expected the end of the line, found 'x'",
		"module lanes 4\n\xff":           "2:1: expected a definition, such as 'func' or 'global', found '?'",
		"module lanes 4\nglobal @g %x":   "2:11: %x is not defined",
		"module lanes 4\nfunc @f: 1":     "2:10: expected a type, found '1'",
		"module lanes 4\nglobal @g \"ab": "2:11: this string is unfinished or has a bad escape",
		inBlock("br ^away"):              "4:4: ^away is not defined",
		inBlock("call @g"):               "4:6: @g is not defined",
		inBlock("^e:"):                   "4:1: ^e is defined twice; the first is on line 3",
		inBlock("jump ^e"):               "4:1: expected an operation, found 'jump'",
		inBlock("param"):                 "4:1: expected an operation, found 'param'",
		inBlock("%x: void = return"):     "4:5: a value cannot be void",
		inBlock("region ^e"):             "4:10: expected 'merge', found the end of the line",
		inBlock("return 256:i8"):         "4:8: '256' is not a value of type i8",
		inBlock("return 1e9:f16"):        "4:8: '1e9' is not a value of type f16",
		inBlock("return 1:void"):         "4:10: there are no constants of this type",
		inBlock("return {1, 2}:i8x4"):    "4:9: i8x4 needs 4 lanes, not 2",
		inBlock("return bytes<1>"):       "4:8: bytes cannot have 1 operands",
		inBlock("return fn<>"):           "4:8: expected an operand, found 'fn'",
		inBlock("return [1]"):            "4:9: expected a decoration, found '1'",

		inBlock("return " + strings.Repeat("(", 100_000)): "4:208: operands nest more than 200 deep",
	} {
		if m, got := parse(text); m != nil || got != expected {
			t.Errorf("%.80q\n got %s\nwant %s", text, got, expected)
		}
	}
}

func TestEveryPrefixParsesOrSaysWhyNot(t *testing.T) {
	for _, name := range formFiles {
		text := readForms(t, name)
		for end := range len(text) {
			if m, report := parse(text[:end]); (m == nil) == (report == "") {
				t.Fatalf("after %d bytes: module %v, report %q", end, m, report)
			}
		}
	}
}
