package compiler_test

// This file tries small programs that would take for ever, or all memory, if nothing stopped them.

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// times repeats a text, with the count so far for @ and the next for @+.
func times(count int, text string) string {
	var all strings.Builder
	for n := range count {
		all.WriteString(strings.NewReplacer("@+", strconv.Itoa(n+1), "@", strconv.Itoa(n)).Replace(text) + "\n")
	}
	return all.String()
}

// kernel returns a request for a program whose statements make r from x.
func kernel(extension, top, statements string, emit protocol.Kind) protocol.Request {
	text := top + "\nexport void f(uniform int b[]) { int x = b[programIndex], r = 0;\n" + statements + "\nb[programIndex] = r; }"
	if extension == "slang" {
		text = top + "\nRWStructuredBuffer<int> b; [shader(\"compute\")] [numthreads(64, 1, 1)]\n" +
			"void f(uint id: SV_DispatchThreadID) { int x = b[id], r = 0;\n" + statements + "\nb[id] = r; }"
	}
	name := "main." + extension
	return protocol.Request{Files: map[string]string{name: text}, Main: name, Emit: kinds{emit}}
}

func TestLimits(t *testing.T) {
	doubling := func(start string) string {
		return start + " int g0(int x) { return x * x + 1; }\n" + times(40, start+" int g@+(int x) { return g@(g@(x)); }")
	}
	structs := "struct S0 { int a; };\n" + times(20, "struct S@+ { S@ a; S@ b; };")
	for _, c := range []struct{ name, targets, top, statements, rejection string }{
		{"source size", "ispc wasm", strings.Repeat(" ", 16<<20), "", "16 MiB"},
		{"nesting", "ispc wasm,slang wgsl", "", strings.Repeat("{", 9999), "200 deep"},
		{"macros", "ispc wasm", times(40, "#define M@+ M@ M@"), "M40", "2000000 tokens"},
		{"includes", "slang wasm", "#include __FILE__", "", "200 deep"},
		{"templates", "ispc wasm", "template <typename T> int g(T a) { return g(&a); }", "r = g(x);", "200 deep"},
		{"generics", "slang wasm", "struct W<T> { T a; } int g<T>(T a) { W<T> w = { a }; return g(w); }", "r = g(x);", "200 deep"},
		{"declarations", "slang wasm", times(200, "static const int c@ = c@+;") + "static const int c200 = 1;", "", "150 deep"},
		{"arrays", "ispc wasm,slang wasm,slang wgsl,slang spirv", "", "int a[65536][65536][65536][65536]; a[x][x][x][x] = 1; r = a[1][x][x][x];", "too large"},
		{"structs", "ispc header,slang wasm,slang js,slang glsl", structs, "S20 s[2]; s[x]" + times(21, ".a") + "= 1; r = s[1]" + times(21, ".a") + ";", "20000"},
		{"a struct in itself", "slang wasm,slang wgsl", ouroboros, "Box<K> k; r = reinterpret<int>(k);", "Box<K> contains itself"},
		{"its size", "slang wasm", ouroboros, "r = sizeof(Box<K>);", "contains itself"},
		{"inline", "ispc wasm", doubling("inline"), "r = g40(x);", ""},
		{"barriers", "slang wasm", "void g0() { GroupMemoryBarrierWithGroupSync(); }\n" + times(40, "void g@+() { g@(); g@(); }"), "g40();", "100000 instructions"},
		{"tapes", "slang wgsl", "[Differentiable] float g(float x) {" + times(3, "[MaxIters(999)] for (int i@ = 0; i@ < x; i@ += 1)") + "x = sin(x); return x; }",
			"var p = diffPair(float(x)); bwd_diff(g)(p, 1.0); r = int(p.d);", "1048576 rounds"},
		{"derivatives", "slang wasm", "[Differentiable] float g0(float x) { return sin(x) * x; }\n" +
			times(30, "[Differentiable] float g@+(float x) { return fwd_diff(g@)(diffPair(x, x)).d; }"), "r = int(g30(x));", "250000 instructions"},
		{"arms", "slang wgsl", "[Differentiable] float g(float x) { float r;" + times(2000, "if (x < @) r = x * x * @; else") + "r = x; return r; }",
			"var p = diffPair(float(x)); bwd_diff(g)(p, 1.0); r = int(p.d);", "250000 instructions"},
		{"errors", "ispc wasm,slang wasm", "", strings.Repeat("r = absent; ", 20_000), "absent"},
	} {
		for target := range strings.SplitSeq(c.targets, ",") {
			t.Run(c.name+" "+target, func(t *testing.T) {
				extension, emit, _ := strings.Cut(target, " ")
				result := compiler.Compile(kernel(extension, c.top, c.statements, protocol.Kind(emit)))
				var shown strings.Builder
				for _, d := range result.Diagnostics {
					shown.WriteString(d.String() + "\n")
				}
				first := regexp.MustCompile("error: .*").FindString(shown.String())
				if result.OK != (c.rejection == "") || !strings.Contains(first, c.rejection) || shown.Len() > 1<<20 {
					t.Errorf("got %d bytes of messages, which start with %.300s%s", shown.Len(), first, result.Fault)
				}
			})
		}
	}
}

const ouroboros = "interface I { associatedtype A; } struct Box<T : I> { T.A held[2]; } struct K : I { typealias A = Box<K>; }"
