package debugger

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
)

func inISPC(body string) string {
	return `struct S { float a, b; bool c; }; struct Two { uniform int first[2], second[2]; };
int at(uniform int list[], int i) { return list[i]; } S same(S s) { return s; }
export void main() {
` + body + "\n}"
}

func inSlang(body string) string {
	return slangHeader + `struct S { int a, b; bool c; }; interface I { int f(); } struct T : I { int a, b; int f() { return a; } } void skip(out int x, bool set) { if (set) x = 1; } [shader("compute")] [numthreads(4, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {
` + body + "\n}"
}

// Each body starts on line 4.
func TestMistakes(t *testing.T) {
	for _, c := range [][2]string{
		{inISPC(`uniform int a[3] = {0}; a[programIndex] = 1;`), "4: out-of-bounds access in lane 3: index 3 of an array of 3"},
		{inISPC(`uniform Two t; t.first[programIndex - 1] = 1;`), "4: out-of-bounds access in lanes 0, 3: index -1 of an array of 2"},
		{inISPC(`uniform int a[3] = {0}; at(a, 2 * programIndex);`), `2: out-of-bounds read in lanes 2-3: 4 bytes at offset 16 of "a", which has 12`},
		{inISPC("uniform int * uniform p = uniform new int[3];\np[programIndex] = 1;"),
			"5: out-of-bounds write in lane 3: 4 bytes at offset 12 of memory allocated on line 4, which has 12"},
		{inISPC("uniform int * uniform p = uniform new int[3];\ndelete p; p[0] = 1;"), "5: out-of-bounds write: memory allocated on line 4 has been deleted"},
		{inISPC(`uniform int * uniform p = NULL; print("%", *p);`), "4: out-of-bounds read: the pointer is null"},
		{inISPC(`uniform int8 a[3], b[4] = {0}; memcpy(a, b, 4);`), `4: out-of-bounds write: 4 bytes at offset 0 of "a", which has 3`},
		{inISPC("int x; if (programIndex < 3) x = 1;\nx += 2;\nif (x > 0) print(\"\");"), `5: uninitialized read of "x" in lane 3: the value decides a branch on line 6`},
		{inISPC(`S s; s.a = 1; print("%", same(s).b);`), `4: uninitialized read of "s" in lanes 0-3: the value is passed to the library`},
		{inISPC(`uniform int a[4] = {0}; int i; if (programIndex != 1) i = 0; at(a, i);`), `2: uninitialized read of "i" in lane 1: the value decides an address`},
		{inISPC(`uniform int * uniform p = uniform new int[4]; p[0] = 1; if (p[programIndex]) print("");`),
			"4: uninitialized read of memory allocated on line 4 in lanes 1-3: the value decides a branch"},
		{inISPC(`for (uniform int n = 0; n < 2; n++) { uniform int v; if (n == 0) v = 1; if (v) print(""); }`), `4: uninitialized read of "v": the value decides a branch`},
		{imageHeader + "{\nfloat v; foreach (i = 0 ... 4) pixels[i] = sqrt(v); }", `2: uninitialized read of "v" in lanes 0-3: the value is written to the program's output`},
		{imageHeader + "{\npixels[width * height - 3 + programIndex] = 0; }", `2: out-of-bounds write in lane 3: 4 bytes at offset 3108 of "pixels", which has 3108`},

		{inISPC(`uniform int a[3] = {0}; if (programIndex < 3) a[programIndex] = at(a, programIndex); foreach (i = 0 ... 3) a[i]++;`), ""},
		{inISPC(`uniform int a[3] = {0}; for (uniform int * uniform p = a; p != &a[3]; p++) print("%", *p);`), ""},
		{inISPC(`S s; s.a = 1; S t = same(s); S list[40]; list[1] = t; print("%", list[1].a);`), ""},
		{inISPC(`float x; bool set = programIndex < 2; if (set) x = 1; print("%", select(set, sin(x) * 2, 0.0f)); print("%", set ? x : 0);`), ""},
		{inISPC(`float x; if (programIndex < 2) { x = 1; print("% % %", x, reduce_add(x), exp(x)); } if (programIndex < 2 && x > 0) print("");`), ""},
		{inISPC(`int x; for (uniform int n = 0; n < programCount; n++) x = insert(x, n, n); int y; if (programIndex == 0) y = 1; print("%", x + broadcast(y, 0));`), ""},

		{inSlang(`int a[3] = {0, 0, 0}; result[id] = a[id];`), "4: out-of-bounds access in lane 3: index 3 of an array of 3"},
		{inSlang(`result[id * 3] = 1;`), "4: out-of-bounds access in lane 3: index 9 of a buffer of 8; a read gives zero, and a write is dropped"},
		{inSlang("int x; if (id > 0) x = 1;\nresult[id] = x;"), `5: uninitialized read of "x" in lane 0: the value is written to the program's output`},
		{inSlang("int x; skip(x, id != 2);\nwhile (x > 5) x--;"), `5: uninitialized read of "x" in lane 2: the value decides a branch`},
		{inSlang(`int x; if (id != 1) x = 1; printf("%d", x);`), `4: uninitialized read of "x" in lane 1: the value is passed to the library`},
		{inSlang(`if (id > 0) tile[id] = 1; GroupMemoryBarrierWithGroupSync(); result[id] = tile[3 - id];`) + "groupshared int tile[4];",
			`4: uninitialized read of "tile" in lane 3: the value is written to the program's output`},

		{inSlang(`int a[3] = {0, 0, 0}; if (id < 3) result[id] = a[id]; if (id * 3 < 8) result[id * 3] = 1;`), ""},
		{inSlang(`S s; s.a = 1; S t = s; T u; u.a = 2; I i = u; float4 v; v.xy = 1; v *= 2; result[id] = t.a + i.f() + int(v.y);`), ""},
		{inSlang(`int x; skip(x, id < 2); result[id] = select(id < 2, abs(x), 0);`), ""},
	} {
		got := ""
		if u := debug(t, c[0], nil).do(Continue); u.Finding != nil {
			got = fmt.Sprintf("%d: %s", u.Finding.Place.Line, u.Finding.Text)
		}
		if got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestTheExamplesMakeNoMistakes(t *testing.T) {
	directories, _ := filepath.Glob("../playground/examples/*/*.*")
	ran := 0
	for _, path := range directories {
		if !strings.HasPrefix(filepath.Base(path), filepath.Base(filepath.Dir(path))+".") {
			continue
		}
		_, result := inspect.IR(protocol.Request{Main: path, Run: true, Instrument: protocol.Steps}, &compiler.FileSystem{Read: func(name string) (string, bool) {
			text, err := os.ReadFile(name)
			return string(text), err == nil
		}})
		if !result.OK {
			t.Fatal(path, result.Diagnostics, result.Fault)
		}
		if result.Plan == nil {
			continue
		}
		program, module, err := Load(result.Outputs.Instrumented)
		if err != nil {
			t.Fatal(path, err)
		}
		check := func(found interp.Finding) bool {
			t.Errorf("%s: %s", found.Pos, found.Message)
			return true
		}
		s := &Session{launch: Launch{Width: 5, Height: 3}}
		s.machine = NewMachine(module, result.Plan, interp.Options{Check: check, AllowsNullPage: program.IsSlang, StepLimit: 1e6})
		_ = s.follow(*result.Plan) // some are cut short, and some want files
		ran++
	}
	if ran < 10 {
		t.Errorf("only %d examples ran", ran)
	}
}
