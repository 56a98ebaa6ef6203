package wazero_test

// These tests link several ISPC files into one module, and define its imports.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

func link(level protocol.Level, a, b string) protocol.Result {
	return compiler.Compile(protocol.Request{
		Files: map[string]string{"a.ispc": a, "b.ispc": b}, Main: "a.ispc", Link: []string{"b.ispc"},
		Emit: []protocol.Kind{protocol.Wasm}, Optimize: level,
	})
}

func TestLinkedProgramsRun(t *testing.T) {
	const (
		f        = "export uniform int f() "
		statics  = "static uniform int n = %d; static uniform int get() { static uniform int calls; return n + ++calls; } "
		shared   = "struct P { int x, y; }; enum E { A, B }; "
		template = "template <typename T> T twice(T x) { return x + x; } inline uniform int one() { return 1; } "
	)
	for name, c := range map[string]struct {
		a, b     string
		expected int32
	}{
		"statics": {
			fmt.Sprintf(statics, 10) + "uniform int other(); " + f + "{ return get() * 100 + other(); }",
			fmt.Sprintf(statics, 20) + "uniform int other() { return get(); }", 1121,
		},
		"a static beside a global": {
			"static uniform int g() { return 1; } uniform int h(); " + f + "{ return g() * 10 + h(); }",
			"uniform int g() { return 2; } uniform int h() { return g(); }", 12,
		},
		"a static export": {
			"export static uniform int g() { return 1; } uniform int h(); export static uniform int f() { return g() * 10 + h(); }",
			"uniform int g() { return 2; } uniform int h() { return g(); }", 12,
		},
		"globals":        {"extern uniform int t[]; " + f + "{ return t[1]; }", "uniform int t[] = {4, 5};", 5},
		"overloads":      {"uniform int g(uniform float); " + f + "{ return g(1); }", "uniform int g(uniform int x) { return 1; } uniform int g(uniform float x) { return 2; }", 2},
		"shared types":   {shared + "int g(P p, E e); " + f + "{ P p = {programIndex, 1}; return reduce_add(g(p, B)); }", shared + "int g(P p, E e) { return p.x + p.y + e; }", 44},
		"opaque types":   {"struct S; uniform S * uniform make(); uniform int g(uniform S * uniform); " + f + "{ return g(make()); }", "struct S { int x; }; uniform S s = {6}; uniform S * uniform make() { return &s; } uniform int g(uniform S * uniform p) { return p->x; }", 6},
		"masks":          {"uniform int g(); " + f + "{ uniform int n; if (programIndex < 3) n = g(); return n; }", "uniform int g() { return popcnt((uniform int)lanemask()); }", 3},
		"templates":      {template + "uniform int g(); " + f + "{ return twice<uniform int>(g()) + one(); }", template + "uniform int g() { return twice<uniform int>(one()); }", 5},
		"tasks":          {"task void t(uniform int n[]); " + f + "{ uniform int n[1] = {0}; launch[4] t(n); sync; return n[0]; }", "task void t(uniform int n[]) { n[0] += taskIndex; }", 6},
		"extern C":       {`extern "C" uniform int g(); ` + f + "{ return g(); }", `extern "C" uniform int g() { return 8; }`, 8},
		"an export as C": {`extern "C" uniform int g(uniform int x); ` + f + "{ return g(4); }", "export uniform int g(uniform int x) { return x + 5; }", 9},
		"imports": {
			`extern "C" uniform int mix(uniform int8 a, uniform double b); uniform int g(); ` + f + "{ return mix(-2, 0.5) + g(); }",
			`extern "C" uniform int mix(uniform int8 a, uniform double b); extern "C" void unused(); uniform int g() { return mix(1, 100); }`, 99,
		},
	} {
		for _, level := range []protocol.Level{protocol.O0, protocol.O2} {
			result := link(level, c.a, c.b)
			if !result.OK {
				t.Errorf("%s: %v %s", name, result.Diagnostics, result.Fault)
				break
			}
			instance, err := host.Load(result.Outputs.Wasm, host.Options{Imports: map[string]any{
				"mix": func(a int32, b float64) int32 { return int32(float64(a) * b) },
			}})
			if err != nil {
				t.Errorf("%s: %v", name, err)
				break
			}
			if got, err := instance.Call("f"); got != c.expected || instance.Close() != nil {
				t.Errorf("%s at %s: got %v (%v), not %d", name, level, got, err, c.expected)
			}
		}
	}
}

func TestLinkingErrors(t *testing.T) {
	const mismatch = "does not match its definition"
	for _, c := range []struct{ a, b, message string }{
		{"void g() {}", "void g() {}", "defined twice"},
		{"uniform int n;", "uniform int n;", "defined twice"},
		{"export void f(uniform int x) {}", "export void f(uniform float x) {}", "exported twice"},
		{"void g(); export void f() { g(); }", "static void g() {}", "defined nowhere"},
		{"void g(int); export void f() { g(1); }", "void g(float x) {}", "defined nowhere"},
		{"extern uniform int n; export void f() { n++; }", "static uniform int n;", "defined nowhere"},
		{"uniform int g(); export void f() { g(); }", "uniform float g() { return 1; }", mismatch},
		{"extern uniform int n; export void f() { n++; }", "uniform float n;", mismatch},
		{"extern uniform int n[4]; export void f() { n[0]++; }", "uniform int n[2];", mismatch},
		{`extern "C" void g(uniform int); export void f() { g(1); }`, `extern "C" void g(uniform float x) {}`, mismatch},
		{`extern "C" void g(uniform int); export void f() { g(1); }`, `export void g(uniform float x) {}`, mismatch},
		{"struct S { int x; }; void g(uniform S &); export void f() { uniform S s; g(s); }", "struct S { int x, y; }; void g(uniform S &s) { s.y = 1; }", mismatch},
		{"struct S { int x; }; extern uniform S s; export void f() { s.x++; }", "struct S { float x; }; uniform S s;", mismatch},
		{`extern "C" void g(uniform int); export void f() { g(1); }`, `extern "C" void g(uniform float); export void h() { g(1); }`, "does not match"},
	} {
		result := link(protocol.O2, c.a, c.b)
		if result.Fault != "" || !slices.ContainsFunc(result.Diagnostics, func(d protocol.Diagnostic) bool {
			return d.Severity == protocol.Error && d.Line == 1 && strings.Contains(d.Message, c.message)
		}) || result.Diagnostics[len(result.Diagnostics)-1].Severity != protocol.Note {
			t.Errorf("%s\nwith %s\nproduces %v %s", c.a, c.b, result.Diagnostics, result.Fault)
		}
	}
}
