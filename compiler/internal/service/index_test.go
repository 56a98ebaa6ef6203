package service_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// Each case marks the occurrences of one declaration with "$". The query runs from each of them.
var referenceCases = [][]string{
	{"a.ispc", "int $n; int f(int n) { return n; } int g() { return $n + /* n */ $n; }"},
	{"a.ispc", "static float $f(float a); int f(int a) { return a; } float g() { return $f(1.5f) + f(1); } static float $f(float a) { return a; }"},
	{"a.ispc", "struct A { int $x; }; struct B { int x; }; int f(A a, B b, A *p) { return a.$x + b.x + p->$x; }"},
	{"a.ispc", "struct $A { int x; }; typedef $A B; $A f(struct $A a) { return ($A)a; }"},
	{"a.ispc", "enum Mode { $Fast, Slow }; int f(Mode m) { switch (m) { case $Fast: return 1; } return $Fast; }"},
	{"a.ispc", "#define $N 4\n#if $N > 1\n#define M ($N + 1)\n#endif\nuniform int a[$N + M];"},
	{"a.ispc", "int $scale;\n#define GET(x) (x * $scale)\nint f() { return GET($scale); }"},
	{"a.ispc", "#define TWO int $first; int second;\nTWO\nint f() { return $first + second; }"},
	{"a.ispc", "struct A { int $x; }; struct B { int $x; }; template <typename T> int get(T t) { return t.$x; } int f(A a, B b) { return get(a) + get(b); }"},
	{"a.ispc", "template <typename T> T $same(T a) { return a; } int f() { return $same(1) + $same<float>(2); }"},
	{"a.ispc", "void f(uniform int n, uniform int a[]) { foreach ($i = 0 ... n) a[$i] = $i; foreach (i = 0 ... n) a[i] = 1; }"},
	{"a.ispc", "#include \"h.isph\"\nexport void main() { $f(); }", "h.isph", "void $f();", "b.ispc", "static void g() {} void $f() { g(); }"},
	{"a.ispc", "extern uniform int $n; static void g() {} export void main() { $n++; }", "b.ispc", "uniform int $n; /* é😀 */ void f() { $n = 1; }"},
	{"a.slang", "static int $n; int f(int n) { return n; } int g() { return $n; }"},
	{"a.slang", "float $f(float a) { return a; } int f(int a) { return a; } float g() { return $f(1.5) + f(1); }"},
	{"a.slang", "interface I { float $area(); } struct A : I { float $area() { return 1; } } struct B { float area() { return 2; } } struct C {}\n" +
		"extension C : I { float $area() { return 3; } } float f(I i, A a, B b) { return i.$area() + a.$area() + b.area(); }"},
	{"a.slang", "struct $P { float x; __init(float v) { x = v; } } extension $P { $P get() { return $P(1); } } StructuredBuffer<$P> items;"},
	{"a.slang", "struct P { float $x; float get() { return $x + this.$x; } } float f(P p, float2 v) { return p.$x + v.x; }"},
	{"a.slang", "$T pick<$T>($T a) { return a; } T other<T>(T a) { return a; }"},
	{"a.slang", "enum Mode { $Fast } namespace n { int Fast() { return int(Mode.$Fast) + int(Mode::$Fast); } }"},
	{"a.slang", "namespace $n { int one() { return 1; } } namespace $n { int two() { return 2; } } using namespace $n; int f() { return $n::one() + $n.two(); }"},
	{"a.slang", "cbuffer Block { float $gain; } float f() { return $gain; }"},
	{"a.slang", "import m; float g() { return $twice(1); }", "m.slang", "float $twice(float x) { return 2 * x; }"},
}

func formatRanges(ranges []protocol.Place) (texts []string) {
	for _, r := range ranges {
		texts = append(texts, fmt.Sprintf("%s:%d:%d", r.File, r.Line, r.Column))
	}
	slices.Sort(texts)
	return texts
}

func TestReferencesAndRenameFindEveryOccurrence(t *testing.T) {
	for _, files := range referenceCases {
		request := protocol.Request{Main: files[0], Files: map[string]string{}}
		var expected []protocol.Place
		for file := range slices.Chunk(files, 2) {
			for n, part := range strings.Split(file[1], "$") {
				if at := queryAt("", request.Files[file[0]]); n > 0 {
					expected = append(expected, protocol.Place{File: file[0], Line: at.Line, Column: at.Column})
				}
				request.Files[file[0]] += part
			}
			if strings.HasSuffix(file[0], ".ispc") && file[0] != request.Main {
				request.Link = append(request.Link, file[0])
			}
		}
		for _, at := range expected {
			for _, kind := range []protocol.QueryKind{protocol.References, protocol.Rename} {
				request.Query = &protocol.Query{Kind: kind, File: at.File, Line: at.Line, Column: at.Column, NewName: "renamed"}
				result := compiler.Compile(request)
				var found []protocol.Place
				if result.Answer != nil {
					for _, s := range result.Answer.Symbols {
						found = append(found, s.Place)
					}
				}
				if !slices.Equal(formatRanges(found), formatRanges(expected)) {
					t.Errorf("%s from %v in %q:\n     got %v %v %s\nexpected %v", kind, at, files[1], formatRanges(found), result.Diagnostics, result.Fault, formatRanges(expected))
				}
			}
		}
	}
}

func TestRenameRejectsAChangeOfMeaning(t *testing.T) {
	for _, c := range []struct{ name, text, newName, message string }{
		{"a.ispc", "int total; int f(int @a) { return a + total; }", "total", "would conflict"},
		{"a.ispc", "void f() { int @a; int b; }", "b", "would conflict"},
		{"a.ispc", "float @f(float x) { return x; } float g(float x) { return sin(x); }", "sin", "would conflict"},
		{"a.ispc", "#define N 1\nint @a;", "N", "would conflict"},
		{"a.ispc", "float f(float x) { return @sin(x); }", "g", "its library declares"},
		{"a.ispc", "int @a;", "foreach", "the keyword"},
		{"a.ispc", "int @a;", "b; int c", "not an identifier"},
		{"a.ispc", "int @a;", "", "not an identifier"},
		{"a.ispc", "int a = @1;", "b", "not on a name"},
		{"a.slang", "struct S { int x; int f(int @a) { return a + x; } }", "x", "would conflict"},
		{"a.slang", "struct S : IDifferentiable { static S @dzero() { return {}; } }", "zero", "its library declares"},
	} {
		before, after, _ := strings.Cut(c.text, "@")
		query := queryAt(protocol.Rename, before)
		query.NewName = c.newName
		result := compiler.Compile(protocol.Request{Main: c.name, Files: map[string]string{c.name: before + after}, Query: query})
		if result.Answer != nil || len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, c.message) {
			t.Errorf("%q to %q: got %v %v %s, expected %q", c.text, c.newName, result.Answer, result.Diagnostics, result.Fault, c.message)
		}
	}
}

func formatSymbols(answer protocol.Answer) string {
	var words []string
	for _, s := range answer.Symbols {
		word := strings.TrimPrefix(s.Container+"."+s.Name, ".") + ":" + string(s.Kind)
		if s.IsUniform {
			word += "+uniform"
		}
		if s.IsLibrary {
			word += "+library"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestOutlinesAndNames(t *testing.T) {
	const ispc = "@#define N 1\nstruct P { float x; };\nuniform int count;\nfloat f(P p) { float y = sin(p.x); return y * count * N; }"
	const slang = "@namespace n { struct P { float x; float f<T>(T a) { float y = sin(x); return y; } } }"
	for _, c := range []struct {
		kind                 protocol.QueryKind
		name, text, expected string
	}{
		{protocol.Outline, "a.ispc", ispc, "N:macro P:type P.x:member count:variable+uniform f:function"},
		{protocol.Names, "a.ispc", ispc, "N:macro P:type P.x:member count:variable+uniform f:function P:type p:variable y:variable " +
			"sin:function+library p:variable x:member y:variable count:variable+uniform N:macro"},
		{protocol.Outline, "a.slang", slang, "n:namespace n.P:type P.x:member P.f:function"},
	} {
		if got := formatSymbols(runQuery(t, c.kind, c.name, c.text)); got != c.expected {
			t.Errorf("%s of %s:\n     got %s\nexpected %s", c.kind, c.name, got, c.expected)
		}
	}
}

func TestMembersAreListedAboveACall(t *testing.T) {
	const text = "struct P { int first; }; void g(int a) {} void f(P pixel) {\n    pixel.@\n    g(1);\n}"
	for _, name := range []string{"a.ispc", "a.slang"} {
		if answer := runQuery(t, protocol.Completion, name, text); !strings.Contains(formatSymbols(answer), "first:member") {
			t.Errorf("%s: got %q, expected the member first", name, formatSymbols(answer))
		}
	}
}
