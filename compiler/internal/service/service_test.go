package service_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// queryAt returns a query at the end of some text.
func queryAt(kind protocol.QueryKind, before string) *protocol.Query {
	line := strings.TrimPrefix(before[strings.LastIndexByte(before, '\n')+1:], "\ufeff")
	return &protocol.Query{Kind: kind, Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
}

// runQuery puts the cursor where one of the files has an @. They come as names and texts, the main one first.
func runQuery(t *testing.T, kind protocol.QueryKind, files ...string) protocol.Answer {
	t.Helper()
	request := protocol.Request{Main: files[0], Files: map[string]string{}}
	for file := range slices.Chunk(files, 2) {
		before, after, hasCursor := strings.Cut(file[1], "@")
		if request.Files[file[0]] = before + after; hasCursor {
			request.Query = queryAt(kind, before)
			request.Query.File = file[0]
		}
		if strings.HasSuffix(file[0], ".ispc") && file[0] != request.Main {
			request.Link = append(request.Link, file[0])
		}
	}
	result := compiler.Compile(request)
	if !result.OK {
		t.Fatalf("%q: %v %s", files, result.Diagnostics, result.Fault)
	}
	if result.Answer == nil {
		return protocol.Answer{}
	}
	return *result.Answer
}

const ispcPrelude = `#define TWICE(x) ((x) * 2)
#define LIMIT 10
// A point in the plane.
struct Point {
    float x; // Across.
    double y;
};
enum Mode { Fast, Exact = 5 };
/* Scales
 * a number. */
float scale(float v, uniform int by = 2) { return v * by; }
template <typename T> T same(T a) { return a; }
`

const slangPrelude = `#define LIMIT 10
interface IShape { float area(); float twice() { return 2 * area(); } }
// A disc.
struct Disc : IShape {
    float3 center; // Its middle.
    half radius;
    private int secret;
    static Disc unit() { Disc d; return d; }
    float area() { return radius * radius; }
}
extension Disc { property float width { get { return 2 * radius; } } }
struct Box<T> { T item; __init(T first) { item = first; } }
enum Mode { Fast, Exact = 5 }
namespace tools { float scale(float v, int by = 2) { return v * by; } }
cbuffer Settings { float gain; }
RWStructuredBuffer<float> results;
groupshared int counts[4];
`

// Each case is a program and what is expected of it. A program that starts with "{" is a function's body.
type cases [][2]string

func (all cases) run(t *testing.T, language string, kind protocol.QueryKind, check func(protocol.Answer, string) (string, bool)) {
	t.Helper()
	prelude, head := ispcPrelude, "void f(Point p, uniform Point * uniform q, float<3> v) "
	if language == "slang" {
		prelude, head = slangPrelude, "void f(Disc d, IShape s, inout float3 v) "
	}
	for _, c := range all {
		text := prelude + c[0]
		if c[0][0] == '{' {
			text = prelude + head + c[0]
		}
		answer := runQuery(t, kind, "main."+language, text)
		if got, ok := check(answer, c[1]); !ok {
			t.Errorf("%s\n got %s\nexpected %s", c[0], got, c[1])
		}
		saved := "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		if !reflect.DeepEqual(answer, runQuery(t, kind, "main."+language, saved)) {
			t.Errorf("%s\nhas another answer with CRLF and a byte-order mark", c[0])
		}
	}
}

func hoverIs(answer protocol.Answer, expected string) (got string, ok bool) {
	for _, s := range answer.Symbols {
		got = strings.Trim(strings.Join(slices.Concat([]string{s.Declaration}, s.Facts, []string{s.Doc}), " | "), " |")
	}
	start, isOpen := strings.CutSuffix(expected, "…")
	return got, got == expected || isOpen && strings.HasPrefix(got, start)
}

func TestHover(t *testing.T) {
	const varying, uniform = " | varying: one value for each of 8 lanes | ", " | uniform: one value for the whole gang | "
	cases{
		{"{ float a; a@ = 1; }", "varying float a" + varying + "32 bytes"},
		{"{ float a; { uniform int a = @a", "varying float a" + varying + "32 bytes"},
		{"{ /* é😀 */ uniform int8 @a[3]; }", "uniform int8 a[3]" + uniform + "3 bytes"},
		{"{ p.@x; }", "varying float x" + varying + "32 bytes | Across."},
		{"{ q->@y; }", "uniform double y" + uniform + "8 bytes"},
		{"{ q[programIndex].@y; }", "varying double y" + varying + "64 bytes"},
		{"{ @q; }", "uniform Point * uniform q | uniform: one address for the whole gang | 4 bytes"},
		{"{ v.@zx; }", "varying float<2> zx" + varying + "64 bytes"},
		{"{ @Point r; }", "struct Point | 16 bytes if uniform, 128 bytes if varying | A point in the plane."},
		{"struct S { int8 a; int @b; };", "int b | 4 bytes if uniform, 32 bytes if varying | at offset 4 in a uniform S"},
		{"soa<4> Point @all[2];", "soa<4> Point all[2] | soa<4>: each member is stored in runs of 4 | 96 bytes"},
		{"{ int i = @Exact; }", "const uniform Mode Exact = 5…"},
		{"{ const uniform float k = 0.1; @k; }", "const uniform float k = 0.1…"},
		{"{ @programIndex; }", "const varying int programIndex = {0, 1, 2, 3, 4, 5, 6, 7}" + varying + "32 bytes | Each lane's own number in the gang."},
		{"{ @scale(1); }", "varying float scale(varying float v, uniform int by) | Scales a number."},
		{"{ @sqrt(p.y); }", "varying double sqrt(varying double x) | one of 6 overloads | Returns the square root of x."},
		{"{ @same(p.x); }", "varying float same(varying float a)"},
		{"template <typename T> T @other(T a) { return a; }", "T other<T>(T a)"},
		{"template <typename T> T other(T a) { return @a; }\nvoid g(int8 i) { other(i); }", "varying int8 a…"},
		{"{ int i = @LIMIT; }", "#define LIMIT 10"},
		{"{ int i = TWICE(@p.x); }", "varying Point p…"},
		{"{ @foreach (i = 0 ... 4) {} }", "Shares a range…"},
		{"{ foreach (i = 0 ... 4) { if (@i > ", "const varying int i…"},
		{"{ int a = (1 + ;\n @a; }", "varying int a…"},
		{"{ // @p\n }", ""},
		{"{ @unknown; }", ""},
	}.run(t, "ispc", protocol.Hover, hoverIs)
	cases{
		{"{ let a = v.xy * 2; @a; }", "float2 a | 8 bytes"},
		{"{ @v; }", "inout float3 v | 12 bytes"},
		{"{ int größe = 1; grö@ße++; }", "int größe | 4 bytes"},
		{"{ d.@center; }", "float3 center | 12 bytes | Its middle."},
		{"{ d.center.@zz; }", "float2 zz | 8 bytes"},
		{"{ @Disc e; }", "struct Disc : IShape | 20 bytes | A disc."},
		{"{ @half3x2 m; }", "matrix<half, 3, 2> | 12 bytes"},
		{"{ Box<double> b; b.@item; }", "double item | 8 bytes"},
		{"{ s.@area(); }", "float area()"},
		{"{ Mode.@Exact; }", "Mode.Exact = 5"},
		{"{ tools::@scale(1); }", "float scale(float v, int by = 2)"},
		{"{ @sqrt(v); }", "float3 sqrt(float3 x) | one of 3 overloads | Returns the square root."},
		{"{ @results[0] = 1; }", "RWStructuredBuffer<float> results | uniform: a shader parameter, the same for every thread"},
		{"{ @counts; }", "int[4] counts | groupshared: one for each thread group | 16 bytes"},
		{"{ (@gain) - 1; }", "float gain | 4 bytes"},
		{"{ @gain; }", "float gain | 4 bytes"},
		{"float @total<T : IShape, let N : int>(T all[N]);", "float total<T : IShape, let N : int>(T[N] all)"},
		{"float g<T : IShape>(@T one) { return 0; }", "T : IShape | a generic parameter"},
		{"static const int size = 4 * LIMIT;\nint g() { return @size; }", "const int size = 40 | 4 bytes"},
		{"{ for (int i = 0; @i < ", "int i | 4 bytes"},
		{"{ float a = max(1, ;\n @a; }", "float a | 4 bytes"},
		{"import playground; static int @a;", "int a | static: one for each thread | 4 bytes"},
		{"import @playground;", "modules/playground.slang | The attributes that…"},
		{"import playground;\n[playground::@TIME] uniform float t;", "TIME() | The seconds since the program started."},
		{"[@numthreads(1, 1, 1)] void g() {}", "numthreads(int x, int y, int z) | The size of a thread group."},
	}.run(t, "slang", protocol.Hover, hoverIs)
}

func TestHoverInfersSlangVariability(t *testing.T) {
	const program = `RWStructuredBuffer<float> results; uniform float gain; struct Empty {}
		T same<T>(T passed) { return passed; }
		float unused(float never) { return never; }
		[shader("compute")] [numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
			float doubled = gain * 2, mine = id.x, chosen = 0;
			if (mine > 3) chosen = 1;
			float2 mixed = float2(doubled, mine);
			Empty nothing;
			for (int step = 0; step < gain; step++) results[id.x] += same(mixed).y + chosen;
		}`
	for name, expected := range map[string]string{
		"doubled": "inferred uniform", "mine": "inferred varying", "chosen": "inferred varying", "step": "inferred uniform",
		"mixed": "inferred partly varying", "passed": "inferred partly varying", "never": "4 bytes", "nothing": "0 bytes",
	} {
		facts := runQuery(t, protocol.Hover, "main.slang", strings.Replace(program, name, "@"+name, 1)).Symbols[0].Facts
		if !strings.HasPrefix(facts[0], expected) {
			t.Errorf("%s: got %q, expected %s", name, facts, expected)
		}
	}
}

// offers takes names that must be there and, after "-", names that must not. After "=" there are no others.
func offers(answer protocol.Answer, expected string) (string, bool) {
	var names []string
	for _, s := range answer.Symbols {
		names = append(names, s.Name)
	}
	got := strings.Join(names, " ")
	if all, isExact := strings.CutPrefix(expected, "="); isExact {
		return got, got == all
	}
	for word := range strings.FieldsSeq(expected) {
		if name, isAbsent := strings.CutPrefix(word, "-"); slices.Contains(names, name) == isAbsent {
			return fmt.Sprintf("%d names, against %s", len(names), word), false
		}
	}
	return got, true
}

func TestCompletion(t *testing.T) {
	cases{
		{"{ int early; { int gone; } @\n int late; }", "early p q scale Point Exact LIMIT TWICE PI reduce_add programIndex foreach uniform print -gone -late -__select -x"},
		{"{ int index; in@ }", "index int"},
		{"{ p.@", "=x y"},
		{"{ q->@\n return; }", "=x y"},
		{"{ float a = scale(1, q[0].@\n float b; }", "=x y"},
		{"{ if (p.x > 0) { for (int i = 0; i < p.@", "=x y"},
		{"{ foreach (i = 0 ... q->@", "=x y"},
		{"{ float a = p.x ? TWICE(p.@) }", "=x y"},
		{"{ print(\"%\", p.@", "=x y"},
		{"{ v.@ }", "=b g r rg rgb x xy xyz y z"},
		{"{ v.zy@ }", "zy zyx -zyw"},
		{"{ uniform @", "float Point"},
		{"Po@", "Point"},
		{"void g(uniform Po@", "Point"},
		{"{ float @", "="},
		{"{ p.x.@", "="},
		{"{ float a = 1.@", "="},
		{"{ // p@", "="},
		{"{ print(\"p@", "="},
		{"#if@", "ifdef include -float"},
		{"#if LI@", "LIMIT"},
	}.run(t, "ispc", protocol.Completion, offers)
	cases{
		{"{ int early; { int gone; } @\n int late; }\nvoid below() {}", "early d s below Disc tools gain results LIMIT lerp float3 let -gone -late -__stride -radius -scale"},
		{"{ d.@", "=area center radius twice width"},
		{"{ d.@\n v = 1; }", "=area center radius twice width"},
		{"{ float a = (gain) * d.@", "=area center radius twice width"},
		{"{ s.@ }", "=area twice"},
		{"{ Disc.@", "=unit"},
		{"{ Mode m = Mode::@", "Exact Fast"},
		{"{ tools.@", "=scale"},
		{"{ Box<Disc> b; if (b.item.center.@", "x xyz rgb -w"},
		{"{ results.@", "GetDimensions Load -__data"},
		{"{ float2x2 m; m.@", "_m00 _m11 -_m22"},
		{"{ Disc* e; e.@", "radius"},
		{"float g<T : IShape>(T one) { return one.@", "=area twice"},
		{"struct S { int count; int get() { return @", "count get this Disc"},
		{"struct S { int count; Di@ }", "Disc"},
		{"using namespace tools;\nvoid g() { sc@", "scale"},
		{"{ float @", "="},
		{"[@", "numthreads shader -float"},
		{"import playground;\n[playground::@", "ZEROS TIME -numthreads"},
	}.run(t, "slang", protocol.Completion, offers)
}

// showsCall expects the likeliest overload, with the parameter at the cursor in brackets.
func showsCall(answer protocol.Answer, expected string) (got string, ok bool) {
	if len(answer.Symbols) > 0 {
		s := answer.Symbols[answer.Overload]
		marked := slices.Clone(s.Parameters)
		if answer.Argument < len(marked) {
			marked[answer.Argument] = "[" + marked[answer.Argument] + "]"
		}
		got = strings.Replace(s.Declaration, "("+strings.Join(s.Parameters, ", ")+")", "("+strings.Join(marked, ", ")+")", 1)
	}
	return got, got == expected
}

func TestSignatureHelp(t *testing.T) {
	cases{
		{"{ scale(@", "varying float scale([varying float v], uniform int by)"},
		{"{ scale(min(1, 2), @); }", "varying float scale(varying float v, [uniform int by])"},
		{"{ scale(1, (2 + @", "varying float scale(varying float v, [uniform int by])"},
		{"{ clamp(p.y, @\n return; }", "varying double clamp(varying double x, [varying double low], varying double high)"},
		{"{ scale(min(q->x, @q->x), 2); }", "uniform float min(uniform float a, [uniform float b])"},
		{"{ same<int>(@", "varying int same([varying int a])"},
		{"{ scale(p.@)\n}", "varying float scale([varying float v], uniform int by)"},
		{"{ same(@", "T same<T>([T a])"},
		{"{ TWICE(@", "#define TWICE([x])"},
		{"{ print(\"%, %\", 1, @", "void print(format, [...])"},
		{"void g(void (* uniform call)(int n)) { call(@", "void call([varying int n])"},
		{"{ scale(1)@", ""},
		{"{ if (@", ""},
		{"void g(@", ""},
	}.run(t, "ispc", protocol.Signature, showsCall)
	cases{
		{"{ tools.scale(1, @", "float scale(float v, [int by = 2])"},
		{"{ d.area(@); }", "float area()"},
		{"{ max(v, @v); }", "float3 max(float3 a, [float3 b])"},
		{"{ max(v, @\n return; }", "vector<T, N> max<T, let N : int>(vector<T, N> a, [vector<T, N> b])"},
		{"{ float3(1, @", "float3(float x, [float y], float z)"},
		{"{ Box<int>(@", "Box<int>([int first])"},
		{"struct P { int a; float b; }\nvoid g() { P(vector<int, 2>(1, 2).x, @", "P(int a, [float b])"},
		{"import playground;\n[playground::SLIDER(1, @)] uniform float t;", "SLIDER(float initial, [float lowest], float highest)"},
		{"import playground;\n[playground::SLIDER(@)]\nvoid g() {}", "SLIDER([float initial], float lowest, float highest)"},
		{"[numthreads(1, @", "numthreads(int x, [int y], int z)"},
	}.run(t, "slang", protocol.Signature, showsCall)
}

func TestDefinition(t *testing.T) {
	const header = "#define N 4\nstruct V { float x; };\n/* é */ float dot(V a) { return a.x; }\n"
	const module = "module shapes;\n__include parts;\npublic struct Disc { public float r; }\n"
	const part = "implementing shapes;\npublic int pick(int a) { return a; }\npublic int pick(float a) { return 0; }\n"
	ispc := func(text string) []string {
		return []string{"main.ispc", text, "lib/v.isph", header, "other.ispc", "uniform int total;\nvoid work() {}\n"}
	}
	slang := func(text string) []string {
		return []string{"main.slang", text, "shapes.slang", module, "parts.slang", part}
	}
	for _, c := range []struct {
		files    []string
		expected string
	}{
		{ispc("void f(int a) { { int a;\n @a; } }"), "main.ispc:1:23"},
		{ispc("void f(int a) { { int a =\n @a + 1; } }"), "main.ispc:1:12"},
		{ispc("int g(int a);\nvoid f() { int g = @g(1); }"), "main.ispc:1:5"},
		{ispc("#include \"lib/v.isph\"\nvoid f(V v) { @dot(v); }"), "lib/v.isph:3:15"},
		{ispc("#include \"lib/v.isph\"\nvoid f(V v) { v.@x"), "lib/v.isph:2:18"},
		{ispc("#include \"lib/v.isph\"\nint a[@N];"), "lib/v.isph:1:9"},
		{ispc("#include \"li@b/v.isph\"\n"), "lib/v.isph:1:1"},
		{ispc("void g();\nvoid f() { @g(); }\nvoid g() {}"), "main.ispc:3:6"},
		{ispc("void work();\nvoid f() { @work(); }"), "other.ispc:2:6"},
		{ispc("extern uniform int total;\nvoid f() { @total++; }"), "other.ispc:1:13"},
		{ispc("void f() { @sqrt(1.0); }"), ""},
		{[]string{"main.ispc", "typedef int T;\n#include \"a.isph\"", "a.isph", "@T a;"}, "main.ispc:1:13"},
		{[]string{"main.ispc", "", "unused.isph", "int a;\nint f() { return @a; }"}, "unused.isph:1:5"},
		{slang("import sha@pes;"), "shapes.slang:1:1"},
		{slang("import shapes;\nvoid f(Disc d) { d.@r"), "shapes.slang:3:35"},
		{slang("import shapes;\nvoid f() { @pick(1.5); }"), "parts.slang:3:12"},
		{slang("void f() { @below(); }\nvoid below() {}"), "main.slang:2:6"},
	} {
		got := ""
		for _, s := range runQuery(t, protocol.Definition, c.files...).Symbols {
			got = fmt.Sprintf("%s:%d:%d", s.Place.File, s.Place.Line, s.Place.Column)
		}
		if got != c.expected {
			t.Errorf("%s\n got %s\nexpected %s", c.files[1], got, c.expected)
		}
	}
}

func TestQueriesInDeepCode(t *testing.T) {
	for _, main := range []string{"main.ispc", "main.slang"} {
		for _, piece := range []string{"(", "{", "a.", "f(", "if (a) ", "a + ", "a[", "struct S {", "a ? a : ", "(a) + ("} {
			text := "void f(int a) { @a; " + strings.Repeat(piece, 5000)
			if got, _ := hoverIs(runQuery(t, protocol.Hover, main, text), ""); !strings.Contains(got, "int a") {
				t.Errorf("%s, before many of %q: got %q", main, piece, got)
			}
		}
	}
}

func TestQueriesOutOfRange(t *testing.T) {
	for query, expected := range map[protocol.Query]string{
		{Kind: "format"}:                                        `not "format"`,
		{Kind: protocol.Hover, File: "b.ispc"}:                  `no file called "b.ispc"`,
		{Kind: protocol.Hover, Line: -5, Column: -5}:            "An integer",
		{Kind: protocol.Hover, Line: 1 << 30, Column: 1 << 30}:  "varying int a",
		{Kind: protocol.Completion, Line: 1, Column: 1<<31 - 1}: "<nil>",
	} {
		result := compiler.Compile(protocol.Request{Main: "a.ispc", Files: map[string]string{"a.ispc": "int a"}, Query: &query})
		if got := fmt.Sprint(result.Diagnostics, result.Answer, result.Fault); !strings.Contains(got, expected) {
			t.Errorf("%v: got %s, expected %s", query, got, expected)
		}
	}
}
