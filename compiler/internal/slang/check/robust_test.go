package check

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/source"
)

func checkText(text string) (*Program, *source.Diagnostics) {
	diags := &source.Diagnostics{}
	return File(source.NewFile("test.slang", text), Options{}, diags), diags
}

// numbered repeats a format for each number below n, with that number and the next.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// depthOf returns how deeply expressions, lvalues and statements are nested in a part of the tree.
func depthOf(v reflect.Value) int {
	depth := 0
	switch v.Kind() {
	case reflect.Interface:
		return 1 + depthOf(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			depth = max(depth, depthOf(v.Index(i)))
		}
	case reflect.Pointer:
		switch v.Interface().(type) {
		case Expr, LValue, Stmt:
			return depthOf(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				depth = max(depth, depthOf(v.Field(i)))
			}
		}
	}
	return depth
}

func TestLongChainsGiveShallowTrees(t *testing.T) {
	for _, body := range []string{
		"x = x" + strings.Repeat(" + x * 2", 10000) + ";",
		"x = x" + strings.Repeat(" && x", 10000) + ";",
		"x = N" + strings.Repeat(" + N", 10000) + ";",
		"x++" + strings.Repeat(", x++", 10000) + ";",
		strings.Repeat("if (x > 1) x = 2; else ", 5000) + ";",
		"S s; s = s" + strings.Repeat(" - s", 5000) + ";",
	} {
		program, diags := checkText("struct S { int a; } S operator-(S a, S b) { return a; } [numthreads(1, 1, 1)] void f<let N : int = 1>(float x) {" + body + "}")
		if diags.ErrorCount() > 0 {
			t.Fatalf("%.30s: %.200v", body, diags.List())
		}
		if depth := depthOf(reflect.ValueOf(program.EntryPoints[0].Callee.Function.Body)); depth < 3 || depth > 120 {
			t.Errorf("%.30s: the tree is %d deep", body, depth)
		}
	}
}

func TestLongRunsOfDeclarationsAreAccepted(t *testing.T) {
	for _, text := range []string{
		"enum E {" + numbered(5000, "A%[1]d_%[2]d,") + "Last } static const int n = E.Last;",
		"static const int c0 = 1;" + numbered(5000, "static const int c%[2]d = c%[1]d + 1;"),
		numbered(5000, "int f%[1]d() { return f%[2]d(); }") + "int f5000() { return 0; }",
		"struct S {" + numbered(3000, "int a%[1]d = %[2]d;") + "} int f() { S s; return s.a7; }",
	} {
		if _, diags := checkText(text); diags.ErrorCount() > 0 {
			t.Errorf("%.40s: %.200v", text, diags.List())
		}
	}
}

// Each of these would need endless or exponential work if nothing stopped it.
func TestRunawayDeclarationsAreRefused(t *testing.T) {
	for _, text := range []string{
		numbered(1000, "static const int c%[1]d = c%[2]d + 1;") + "static const int c1000 = 1;",
		numbered(1000, "typealias T%[1]d = T%[2]d;") + "typealias T1000 = int;",
		"typealias T0 = int;" + numbered(1000, "typealias T%[2]d = Tuple<T%[1]d, T%[1]d>;"),
		"struct P<A, B> {} typealias T0<X> = P<X, X>;" + numbered(60, "typealias T%[2]d<X> = T%[1]d<T%[1]d<X>>;"),
		"struct S<T> { S<S<T>> inner; }",
		"struct A : B {} struct B : A {}",
		"interface IA : IB {} interface IB : IA {}",
		"interface I<T> : I<I<T>> {}",
		"interface I { associatedtype A : I; } struct S<T> : I { typealias A = S<S<T>>.A; }",
		"interface I {} struct W<T> {} extension<T> T : I where W<T> : I {} void f<T : I>() {} void g() { f<int>(); }",
		"void f() { $for(i in Range(0, 1000)) $for(j in Range(0, 1000)) {} }",
		"int f(int x = f()) { return x; }",
		"struct S { int a; int b; } void f() { S s = " + strings.Repeat("{", 100) + "1, 2, 3" + strings.Repeat("}", 100) + "; }",
		"void f<each T>(expand each T t) { " + strings.Repeat("expand (each t, ", 60) + "nothing" + strings.Repeat(")", 60) + "; }",
	} {
		if _, diags := checkText(text); diags.ErrorCount() == 0 {
			t.Errorf("%.60s: it was accepted", text)
		}
	}
}

// Code that is being typed must never make the checker panic.
func TestPrefixesAndOmissions(t *testing.T) {
	paths, err := filepath.Glob("testdata/valid*.slang")
	if err != nil || len(paths) == 0 {
		t.Fatalf("there are no valid programs: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var words []string
		for _, token := range preprocess.Run(source.NewFile(path, string(text)), preprocess.Options{}, &source.Diagnostics{}) {
			words = append(words, token.Text)
		}
		if _, diags := checkText(strings.Join(words, " ")); diags.ErrorCount() > 0 {
			t.Fatalf("%s: %.300v", path, diags.List())
		}
		for i := range words {
			text := strings.Join(words[:i], " ")
			if i%3 > 0 {
				text += " " + strings.Join(words[i+1:], " ")
			}
			checkText(text)
		}
	}
}

func TestLibraryIsCheckedOnDemand(t *testing.T) {
	program, diags := checkText("RWStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main() { b[0] = sqrt(b[1]) + 1; }")
	if diags.ErrorCount() > 0 {
		t.Fatal(diags.List())
	}
	if names := len(program.checker.library.names); names > 25 {
		t.Errorf("%d of the library's names were read", names)
	}
}

func BenchmarkShortFile(b *testing.B) {
	for b.Loop() {
		checkText("RWStructuredBuffer<float3> b; [numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) { b[i] = normalize(lerp(b[i], sin(b[i]), 0.5)); }")
	}
}
