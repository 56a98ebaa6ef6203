// This file tests diagnostics, the values and types that the checker works out, and its limits.

package check

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/checktest"
	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/library"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

const testLanes = 4

func tokenize(file *source.File, diags *source.Diagnostics) []preprocess.Token {
	options := preprocess.Options{
		Open:    func(string) (*source.File, bool) { return nil, false },
		Builtin: stdlib.Header, Defines: stdlib.Defines(testLanes),
	}
	return preprocess.Run(file, options, diags)
}

func checkTokens(tokens []preprocess.Token, diags *source.Diagnostics) *Program {
	return File(syntax.Parse(tokens, stdlib.IsType, diags), Options{Lanes: testLanes}, diags)
}

func checkText(text string) (*Program, *source.Diagnostics) {
	diags := &source.Diagnostics{}
	return checkTokens(tokenize(source.NewFile("test.ispc", text), diags), diags), diags
}

func mustCheck(t *testing.T, text string) *Program {
	t.Helper()
	program, diags := checkText(text)
	if diags.ErrorCount() > 0 {
		t.Fatalf("%.200s: %.400v", text, diags.List())
	}
	return program
}

func TestTestdata(t *testing.T) {
	checktest.Run(t, "testdata/*.ispc", func(t *testing.T, file *source.File, diags *source.Diagnostics) {
		if program := checkTokens(tokenize(file, diags), diags); diags.ErrorCount() == 0 {
			verify(t, program, program.Functions)
		}
	})
}

func readAll(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func TestEveryLibraryOverloadChecks(t *testing.T) {
	words := map[string]bool{}
	for _, word := range regexp.MustCompile(`\w+`).FindAllString(strings.Join(readAll(t, "../stdlib/library/*.ispc"), " "), -1) {
		words[word] = true
	}
	for _, lanes := range []int{1, 8, 32} {
		diags := &source.Diagnostics{}
		program := File(&syntax.File{}, Options{Lanes: lanes}, diags)
		byMangled := map[string]*Function{}
		for _, word := range slices.Sorted(maps.Keys(words)) {
			for _, f := range program.checker.libraryOverloads(word).functions {
				if other := byMangled[f.Mangled]; other != nil {
					t.Errorf("%v: %s is also declared at %v", f.Pos, f.format(), other.Pos)
				}
				byMangled[f.Mangled] = f
				program.Define(f)
			}
		}
		for _, d := range diags.List() {
			t.Errorf("%d lanes: %s:%d:%d: %s", lanes, d.File, d.Line, d.Column, d.Message)
		}
		if len(byMangled) < 1000 {
			t.Errorf("found only %d overloads", len(byMangled))
		}
		if !t.Failed() {
			verify(t, program, slices.Collect(maps.Values(byMangled)))
		}
	}
}

func TestLibraryIsCheckedOnDemand(t *testing.T) {
	sharedLibraries = library.Cache[Options, *sharedLibrary]{}
	program := mustCheck(t, "float f(float x) { return exp(x); }")
	called := program.Functions[0].Body.Statements[0].(*Return).Value.(*Call).Function
	if called.Body != nil || program.checker.shared.checker.loaded["log"] {
		t.Error("more of the library was checked than the program's call needs")
	}
	if f := program.LibraryFunction("exp", types.Basic(types.Float, types.Varying)); f != called || f.Body == nil {
		t.Error("LibraryFunction did not define the overload that the program calls")
	}
	if other := mustCheck(t, ""); other.LibraryFunction("exp", types.Basic(types.Float, types.Varying)) != called {
		t.Error("a second program has its own copy of a library function")
	}
	if program.LibraryFunction("exp") != nil {
		t.Error("LibraryFunction found an overload that takes no arguments")
	}
}

func formatConst(k *Const) string {
	var lanes []string
	for _, bits := range k.Bits {
		if kind := k.typ.Kind; kind.IsFloat() {
			lanes = append(lanes, fmt.Sprint(ir.FloatValue(constant.ScalarType(kind), bits)))
		} else {
			lanes = append(lanes, newConst(k.pos, k.typ, bits).format())
		}
	}
	return strings.Join(lanes, ",")
}

// describe gives the type of an expression, and its value or the function that it calls.
func describe(t *testing.T, declarations, expression string) string {
	t.Helper()
	program := mustCheck(t, declarations+"\nvoid probe() { (0, "+expression+"); }")
	verify(t, program, program.Functions)
	probe := program.Functions[slices.IndexFunc(program.Functions, func(f *Function) bool { return f.Name == "probe" })]
	switch e := probe.Body.Statements[0].(*Evaluate).Expr.(*Sequence).Result.(type) {
	case *Const:
		return e.typ.String() + " = " + formatConst(e)
	case *Call:
		if e.Function.Instance {
			return e.Function.instanceName()
		}
		return e.Function.format()
	default:
		return e.Type().String()
	}
}

func expectAll(t *testing.T, declarations string, tests map[string]string) {
	t.Helper()
	for expression, expected := range tests {
		if got := describe(t, declarations, expression); got != expected {
			t.Errorf("%s: got %q, expected %q", expression, got, expected)
		}
	}
}

func TestConstants(t *testing.T) {
	expectAll(t, `
		enum Suit { CLUBS = 3, HEARTS };
		const uniform int k = 6;
		const int lanes = { 1, 2, 3, k };
		const uniform float<2> pair = { 1, 2 };
		struct Padded { int8 tag; double value; };`,
		map[string]string{
			"-7 / 2":                        "uniform int = -3",
			"-7 % 2":                        "uniform int = -1",
			"-7 / 2u":                       "uniform uint = 2147483644",
			"-8 >> 1":                       "uniform int = -4",
			"1 << 3ll":                      "uniform int = 8",
			"(int8)100 + (int8)100":         "uniform int8 = -56",
			"1.5 + 1ll":                     "uniform int64 = 2",
			"-1 < 0u":                       "uniform bool = 0",
			"2 > 1 && !0.5":                 "uniform bool = 0",
			"(int)1e20":                     "uniform int = 2147483647",
			"(uint8)-1.5":                   "uniform uint8 = 255",
			"(float16)2049":                 "uniform float16 = 2048",
			"0.1 == 0.1d":                   "uniform bool = 0",
			"HEARTS + 1":                    "uniform int = 5",
			"lanes * k":                     "varying int = 6,12,18,36",
			"programIndex & 1 ? 5 : -lanes": "varying int = -1,5,-3,5",
			"programIndex / programCount":   "varying int = 0",
			"(pair * 3).y":                  "uniform float = 6",
			"sizeof(uniform Padded)":        "uniform uint = 16",
			"sizeof(float)":                 "uniform uint = 16",
			"1 / (k - 6 + programIndex)":    "varying int",
		})
}

func TestTypesOfExpressions(t *testing.T) {
	expectAll(t, `
		struct Mixed { uniform int shared; float each[2]; };
		Mixed m; uniform Mixed ms[4]; uniform float table[3][5]; int i; uniform int8 small; uniform float<3> v;
		struct Point { float x, more[2]; }; soa<8> Point points[2];`,
		map[string]string{
			"m.shared":                "uniform int",
			"ms[i].shared":            "varying int",
			"m.each":                  "varying float * uniform",
			"table":                   "uniform float (* uniform)[5]",
			"table[i]":                "uniform float * varying",
			"(double)small":           "uniform double",
			"small << i":              "varying int8",
			"small++":                 "uniform int8",
			"v.zx < i":                "varying bool<2>",
			"v[i]":                    "varying float",
			"i ? table[0] : NULL":     "uniform float * varying",
			"&table[1][1] - table[0]": "uniform int",
			"new Point":               "uniform Point * varying",
			"points + i":              "soa<8> Point * varying",
			"points[3].more[1]":       "uniform float",
			"points[i]":               "varying Point",
		})
}

func TestOverloads(t *testing.T) {
	expectAll(t, `
		void f(uniform int); void f(int); void f(float); void f(uniform double);
		void g(float, float); void g(int, int);
		void r(float &); void r(const float &);
		void p(float *); void p(const float *); void p(void *);
		float abs(float); void d(int, int = 2);
		template <typename T> void t(T); template <typename T> void t(T *); void t(double);
		template <typename T> void two(T, T);
		template <typename T> void flip(uniform T);
		template <typename T, int N> void vec(const T<N> &);
		uniform int8 small; int i; float x; const float c = 1; uniform float a[2]; const float * cp; double dd; uniform int<3> v;`,
		map[string]string{
			"f(1)":        "void f(uniform int)",
			"f(i)":        "void f(varying int)",
			"f(a[0])":     "void f(uniform double)",
			"g(x, 0)":     "void g(varying float, varying float)",
			"g(i, 0.5)":   "void g(varying int, varying int)",
			"r(x)":        "void r(varying float &)",
			"r(c)":        "void r(const varying float &)",
			"p(a)":        "void p(uniform float * varying)",
			"p(cp)":       "void p(const uniform float * varying)",
			"p(&small)":   "void p(void * varying)",
			"abs(x)":      "varying float abs(varying float)",
			"abs(i)":      "varying int abs(varying int x)",
			"d(1)":        "void d(varying int, varying int)",
			"t(dd)":       "void t(varying double)",
			"t(c)":        "t<varying float>",
			"t(cp)":       "t<const uniform float>",
			"t<int>(1)":   "t<varying int>",
			"two(1, i)":   "two<varying int>",
			"flip(small)": "flip<varying int8>",
			"vec(v)":      "vec<uniform int, 3>",
		})
}

func TestStaticAddresses(t *testing.T) {
	program := mustCheck(t, `struct S { int8 a; int b[3]; }; uniform S s[2]; int * p = &s[1].b[1] + 1;`)
	address := program.Globals[1].Initial.(*StaticAddress)
	if address.Variable != program.Globals[0] || address.Offset != 28 {
		t.Errorf("got %s+%d, expected s+28", address.Variable.Name, address.Offset)
	}
}

func TestAssertQuotesItsCondition(t *testing.T) {
	program := mustCheck(t, "void f(int n) {\n  assert(n  > (1+2));\n}")
	var text []byte
	for _, character := range program.Globals[0].Initial.(*Aggregate).Elements {
		text = append(text, byte(character.(*Const).Bits[0]))
	}
	if expected := "test.ispc:2:3: assertion failed: n > (1+2)\n"; string(text) != expected {
		t.Errorf("got %q, expected %q", text, expected)
	}
}

func TestLongChainsGiveShallowTrees(t *testing.T) {
	for _, body := range []string{
		"x = x" + strings.Repeat(" + x * 2", 10000) + ";",
		"x = x" + strings.Repeat(" && x", 10000) + ";",
		"x++" + strings.Repeat(", x++", 10000) + ";",
		strings.Repeat("if (x > 1) x = 2; else ", 5000) + ";",
		"S s; s = s" + strings.Repeat(" - s", 5000) + ";",
	} {
		program := mustCheck(t, "struct S { int a; }; S operator-(S, S); void f(float x) {"+body+"}")
		if depth := verify(t, program, program.Functions); depth > 50 {
			t.Errorf("%.30s: the tree is %d deep", body, depth)
		}
	}
}

func TestSignatureThatNeedsItselfEnds(t *testing.T) {
	_, diags := checkText("template <int N> int f(int a[sizeof(f<N + 1>(NULL))]); int g() { return f<1>(NULL); }")
	if diags.ErrorCount() == 0 {
		t.Error("the call was accepted")
	}
}

func TestLimits(t *testing.T) {
	const n = 5000
	chain := func(format string) string {
		var text strings.Builder
		for i := range 300 {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	for _, text := range []string{
		"int x = " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n) + ";",
		"int x = " + strings.Repeat("- ", n) + "1;",
		"int x = " + strings.Repeat("1 ? 1 : ", n) + "1;",
		"int x = " + strings.Repeat("{", n) + "1" + strings.Repeat("}", n) + ";",
		"int " + strings.Repeat("*", n) + "x;",
		"void f(int *x) { x" + strings.Repeat("[0]", n) + "; }",
		"void f() " + strings.Repeat("{", n) + strings.Repeat("}", n),
		"void f() {" + strings.Repeat("while (1) ", n) + "; }",
		"struct S0 { int a; };" + chain("struct S%[2]d { S%[1]d a; };"),
		"typedef int F0;" + chain("typedef void (*F%[2]d)(F%[1]d, F%[1]d);"),
		"template <int N> void f() { f<N + 1>(); } void g() { f<0>(); }",
		"template <int N> void f() { f<2 * N>(); f<2 * N + 1>(); } void g() { f<1>(); }",
	} {
		_, diags := checkText(text)
		if list := diags.List(); len(list) == 0 || !strings.Contains(list[0].Message, "more than 200 deep") {
			t.Errorf("%.40s: got %.100v", text, list)
		}
	}
}

// Code that is being typed must get an error or a sound tree, and never a panic.
func TestEveryPrefixAndOmission(t *testing.T) {
	for _, text := range readAll(t, "testdata/valid*.ispc") {
		tokens := tokenize(source.NewFile("test.ispc", text), &source.Diagnostics{})
		end := len(tokens) - 1
		for i := range end {
			for _, rest := range [][]preprocess.Token{tokens[end:], tokens[i+1:]} {
				diags := &source.Diagnostics{}
				if program := checkTokens(slices.Concat(tokens[:i], rest), diags); diags.ErrorCount() == 0 {
					verify(t, program, program.Functions)
				}
			}
		}
	}
}

func BenchmarkParseAndCheck(b *testing.B) {
	text, err := os.ReadFile("testdata/valid_data.ispc")
	if err != nil {
		b.Fatal(err)
	}
	tokens := tokenize(source.NewFile("test.ispc", string(text)), &source.Diagnostics{})
	for b.Loop() {
		checkTokens(tokens, &source.Diagnostics{})
	}
}
