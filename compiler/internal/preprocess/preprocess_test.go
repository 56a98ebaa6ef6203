package preprocess

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/source"
)

var testFiles = map[string]string{
	"src/near.h":      "near",
	"src/sub/inner.h": `#include "../near.h"` + "\n__FILE__",
	"inc/far.h":       "far",
	"inc/near.h":      "shadowed",
	"src/once.h":      "#pragma once\nonce",
	"src/self.h":      `#include "self.h"` + "\n" + `#include "self.h"`,
	"src/open.h":      "#if 1",
}

func run(text string, diags *source.Diagnostics) []Token {
	return Run(source.NewFile("src/main.ispc", text), Options{
		Open: func(path string) (*source.File, bool) {
			text, ok := testFiles[path]
			return source.NewFile(path, text), ok
		},
		Builtin: func(name string) (*source.File, bool) {
			return source.NewFile(name, "builtin"), name == "builtin.h"
		},
		IncludeDirs: []string{"inc"},
		Defines:     []string{"FLAG", "WIDTH=4", "WIDTH=8", "TWICE(x)=x x"},
	}, diags)
}

func joined(tokens []Token) string {
	var words []string
	for _, t := range tokens[:len(tokens)-1] {
		if t.Kind == Pragma {
			t.Text = "<" + t.Text + ">"
		}
		words = append(words, t.Text)
	}
	return strings.Join(words, " ")
}

func TestOutput(t *testing.T) {
	for _, c := range []struct{ name, text, expected string }{
		{"punctuation", "a>>=b...c::d->e+++f", "a >>= b ... c :: d -> e ++ + f"},
		{"numbers", "0...n 1.5e-3f 0x1p+3 0xe+1 .5d+2 2.d+x 4k", "0 ... n 1.5e-3f 0x1p+3 0xe + 1 .5d+2 2.d + x 4k"},
		{"literals", `"a\"//b" '\''`, `"a\"//b" '\''`},
		{"comments", "a/* \xe9 */b // don't\nc/**/d", "a b c d"},
		{"splices", "ab\\\ncd \\ \r\n+\\\n= // x\\\n // y\\\n\nz", "abcd += z"},
		{"saved on Windows", "\ufeff#define A 1\r\nA\r\n", "1"},
		{"predefined", "FLAG WIDTH TWICE(a)", "1 8 a a"},
		{"undef", "#undef FLAG\nFLAG", "FLAG"},
		{"space before parenthesis", "#define A (x)\nA", "( x )"},
		{"name without call", "TWICE + TWICE\n(1)", "TWICE + 1 1"},
		{"no parameters", "#define F() 1\nF()", "1"},
		{"nested commas", "TWICE((a,b))", "( a , b ) ( a , b )"},
		{"self reference", "#define A A B\n#define B A\nA TWICE(A)", "A A A A A A"},
		{"call made by rescanning", "#define G TWICE\nG(G(1))", "1 1 1 1"},
		{"call that ends outside", "#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"},
		{"frozen for good", "#define I(x) x\nI(I)(1) I(I(I))(2)", "I ( 1 ) I ( 2 )"},
		{"stringize", "#define S(x) #x\nS( a  +b \"\\n\" WIDTH) S()", `"a +b \"\\n\" WIDTH" ""`},
		{"stringize expanded", "#define S(x) #x\n#define X(x) S(x)\nX(-WIDTH)", `"-8"`},
		{"paste", "#define C(a,b) a##b\nC(x,1) C(,y) C(z,) C(,) C(WID,TH) C(FLAG,S) C(a b,c d) C(<,<=)", "x1 y z 8 FLAGS a bc d <<="},
		{"paste chain", "#define C(a,b,c) a##b##c\nC(1,,3) C(,,) C(1,.,f)", "13 1.f"},
		{"paste in object macro", "#define A x ## y\nA", "xy"},
		{"variadic", "#define V(a,...) a(__VA_ARGS__) #__VA_ARGS__\nV(f,1, 2) V(g)", `f ( 1 , 2 ) "1, 2" g ( ) ""`},
		{"named variadic", "#define V(rest...) [rest]\nV(1,2)", "[ 1 , 2 ]"},
		{"optional", "#define E\n#define V(a,...) a __VA_OPT__(,a##1) __VA_ARGS__\nV(x) V(y,2) V(z,E)", "x y , y1 2 z"},
		{"optional as operand", "#define V(...) a##__VA_OPT__(b) #__VA_OPT__(c)\nV() V(1)", `a "" ab "c"`},
		{"GNU comma", "#define V(a,...) (a, ## __VA_ARGS__)\nV(1) V(1,FLAG,3)", "( 1 ) ( 1 , 1 , 3 )"},
		{"directive in arguments", "TWICE(\n#if 0\na\n#else\nb\n#endif\n)", "b b"},
		{"branches", "#if 0\na\n#elif 0\nb\n#elifdef FLAG\nc\n#elif 1/0\n#else\nd\n#endif", "c"},
		{"skipped text", "#ifndef FLAG\nit's “odd”\n#if (\n#else\na\n#endif\n#bogus\n#else\nb\n#endif", "b"},
		{"includes", "#include \"near.h\"\n#include <near.h>\n#include \"far.h\"\n#include <builtin.h>", "near shadowed far builtin"},
		{"backslash path", `#include "sub\inner.h"`, `near "src/sub/inner.h"`},
		{"computed include", "#define H <far.h>\n#include H", "far"},
		{"once", "#include \"once.h\"\n#include \"sub/../once.h\"", "once"},
		{"line", "__LINE__\n#line 50 \"x.c\"\n__LINE__ __FILE__\n# 7 \"y\" 2\n__LINE__", `1 50 "x.c" 7`},
		{"counter and clock", "__COUNTER__ TWICE(__COUNTER__) __DATE__ __TIME__", `0 1 1 "Jan  1 1970" "00:00:00"`},
		{"pragmas", "#pragma unroll(WIDTH)\n#\n#define N _Pragma(\"nounroll\") for\nN", "<unroll(8)> <nounroll> for"},
	} {
		var diags source.Diagnostics
		if got := joined(run(c.text, &diags)); got != c.expected || len(diags.List()) > 0 {
			t.Errorf("%s: got %s, expected %s; diagnostics: %v", c.name, got, c.expected, diags.List())
		}
	}
}

func TestConditions(t *testing.T) {
	for _, condition := range []string{
		"1 + 2 * 3 == 7", "10 - 3 - 2 == 5", "-7 / 2 == -3 && -7 % 2 == -1", "-1 < 0", "-1 > 0u", "2 <= 2 && 3 >= 2 && 1 != 2",
		"-8 >> 1 == -4", "~0u >> 63 == 1", "1 << 40 == 0x10000000000LL", "(6 & 3 | 8 ^ 1) == 11", "010 == 8 && 0b11 == 3",
		"1 || 1 / 0", "!(0 && 1 % 0)", "0 ? 1 / 0 : 1", "(1 ? -1 : 0u) > 0", `'a' == 97 && '\n' == 10 && '\0' == 0`,
		"defined FLAG && defined(WIDTH) && !defined(OTHER)", "WIDTH == 8 && OTHER == 0 && true",
		`__has_include("near.h") && __has_include(<far.h>) && !__has_include(<none.h>)`, "defined __has_include",
		"(-9223372036854775807 - 1) / -1 < 0", strings.Repeat("1 + ", 10000) + "0 == 10000",
	} {
		var diags source.Diagnostics
		text := fmt.Sprintf("#if %s\nyes\n#endif\n#if !(%[1]s)\nno\n#endif", condition)
		if got := joined(run(text, &diags)); got != "yes" || len(diags.List()) > 0 {
			t.Errorf("%.60s: got %q; diagnostics: %v", condition, got, diags.List())
		}
	}
}

// doubling defines macros M1 to M40, each of which uses the one before it as body says.
func doubling(first, body string) string {
	text := "#define M0" + first + "\n"
	for i := 1; i <= 40; i++ {
		text += fmt.Sprintf("#define M%d%s\n", i, strings.ReplaceAll(body, "M", fmt.Sprint("M", i-1)))
	}
	return text
}

func TestDiagnostics(t *testing.T) {
	for _, c := range []struct{ text, place, message string }{
		{"a // C:\\dir\\\nb", "1:3", "ends with a backslash, so line 2 is part of it"},
		{"#define A \\\n a // x \\ \n // y \\\n b", "2:4", "so line 4 is part of it"},
		{"a /* b", "1:3", "comment is never closed"},
		{"a\n \"b\nc", "2:2", "string is not closed"},
		{"x = “", "1:5", "curly quote"},
		{"a\u00a0b", "1:2", "no-break space"},
		{"a\u200bb", "1:2", "invisible character U+200B"},
		{"caf\xe9", "1:4", "not UTF-8"},
		{"a\\\nb @", "2:3", "stray character @"},
		{"i\x00n\x00t\x00", "1:2", "UTF-16"},
		{"#if 1\n", "1:2", "no #endif"},
		{`#include "open.h"`, "1:2", "no #endif"},
		{"#endif", "1:2", "no #if"},
		{"#if 1\n#else\n#elif 1\n#endif", "3:2", "after this conditional's #else"},
		{"#if 1 +\n#endif", "1:2", "needs a value"},
		{"#if 1 2\n#endif", "1:7", "needs an operator"},
		{"#if 1.5\n#endif", "1:5", "not a 64-bit integer"},
		{"#if 1 / 0\n#endif", "1:7", "divides by zero"},
		{"#ifdef\n#endif", "1:2", "needs a macro name"},
		{"#error don't  go", "1:2", "#error don't"},
		{"#warning careful", "1:2", "#warning careful"},
		{"#inclde <x>", "1:2", "unknown directive #inclde"},
		{"#include <none.h>", "1:10", `cannot find the included file "none.h"`},
		{"#include none", "1:10", "needs a file name"},
		{"#line x", "1:2", "needs a line number"},
		{"#define F(a,a)", "1:10", "distinct names"},
		{"#define F(a) #b", "1:14", "followed by a parameter"},
		{"#define F a ##", "1:13", "each side"},
		{"#define F(...) __VA_OPT__", "1:16", "needs parentheses"},
		{"#define A 1\n#define A 1\n#define A 2", "3:9", "redefined"},
		{"#define C(a,b) a##b\nC(+,x)", "2:1", "do not make one token"},
		{"TWICE(1,2)", "1:1", "takes 1 argument, not 2"},
		{"TWICE(1", "1:1", "never closed"},
		{"_Pragma(1)", "1:1", "one string"},
		{`#include "self.h"`, "1:10", "nested more than 200"},
		{"#define I(x) x\n" + strings.Repeat("I(", 300) + strings.Repeat(")", 300), "2:403", "nested more than 200"},
		{"#if " + strings.Repeat("(", 5000) + "\n#endif", "1:2", "nested more than 200"},
		{doubling("", " M M") + "M40", "42:1", "more than 2000000 tokens"},
		{doubling("(x) x", "(x) M(x##x)") + "M40(a)", "42:1", "more than 2000000 tokens"},
	} {
		var diags source.Diagnostics
		run(c.text, &diags)
		list := diags.List()
		if len(list) == 0 || fmt.Sprint(list[0].Line, ":", list[0].Column) != c.place || !strings.Contains(list[0].Message, c.message) {
			t.Errorf("%.40q: got %.300s, expected %s: %s", c.text, fmt.Sprint(list), c.place, c.message)
		}
	}
}

func TestPositions(t *testing.T) {
	var got []string
	for _, token := range run("#define F(x) -x\n\tF(\n  a) /*\n*/ b\\\nc d", &source.Diagnostics{}) {
		got = append(got, fmt.Sprintf("%s@%d:%d", token.Text, token.Pos.Line, token.Pos.Column))
	}
	if expected := "-@2:2 a@3:3 bc@4:4 d@5:3 @5:4"; strings.Join(got, " ") != expected {
		t.Errorf("got %v, expected %s", got, expected)
	}
}

func TestIgnoreWarningSilencesOneLine(t *testing.T) {
	var diags source.Diagnostics
	for _, token := range run("a\n#pragma ignore warning(all)\n\n// comment\nb TWICE(c)\n#pragma ignore warning(perf)\nd", &diags) {
		if token.Kind != EOF {
			diags.Warnf(token.Pos, "%s", token.Text)
		}
	}
	if list := diags.List(); len(list) != 2 || list[0].Message != "a" || list[1].Message != "d" {
		t.Errorf("got %v, expected warnings for a and d", list)
	}
}

func TestRandomInputGivesOnlyPublicTokens(t *testing.T) {
	fragments := strings.Split("\n|\n|\n#define |\n#define F(|\n#define G(x,...) |\n#if |\n#else|\n#endif|\n#include |\n#pragma |\n#line |"+
		`F|G|G(|x| |(|)|)|,|#|##|...|__VA_ARGS__|__VA_OPT__(|defined|__has_include|_Pragma(|"a"|''|"|\|/*|1|?|:|<|>|/`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text := ""
		for range random.IntN(25) {
			text += fragments[random.IntN(len(fragments))]
		}
		tokens := run(text, &source.Diagnostics{})
		for i, token := range tokens {
			if token.Kind > Pragma || !token.Pos.IsValid() || (token.Kind == EOF) != (i == len(tokens)-1) {
				t.Fatalf("%q: token %d is %+v", text, i, token)
			}
		}
	}
}

func BenchmarkRun(b *testing.B) {
	text := "#define LERP(a, b, t) ((a) + ((b) - (a)) * (t))\n" +
		strings.Repeat("    float value = LERP(low[index], high[index], 0.5f) * scale; // blend\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		run(text, &source.Diagnostics{})
	}
}
