// This file tests that no qualifier, attribute or pragma is dropped silently. Each is tried in
// every position, where it must change the output, be listed as having no effect, or be diagnosed.

package check_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/protocol"
)

// A position is a declaration with an @ for the modifier, and the statements that use it.
type position struct{ name, declaration, use string }

// Each declares "x". T is the base type, which a modifier may replace.
var declarationPositions = []position{
	{"function", "@ void x(uniform int a) {}", "x(1);"},
	{"result", "@ T x() { for (;;) {} }", "x(); keep(x);"},
	{"prototype", "@ void x(uniform int a); void x(uniform int a) {}", "x(1);"},
	{"template", "template <typename U> @ void x(U a) {}", "x(programIndex);"},
	{"specialization", "template <typename U> void x(U a) {} template <> @ void x<int>(int a) {}", "x(programIndex);"},
	{"instantiation", "template <typename U> void x(U a) {} template @ void x<int>(int a);", "x(programIndex);"},
	{"global", "@ T x;", "keep(&x);"},
	{"local", "void f() { @ T x; keep(&x); }", "f();"},
	{"for", "void f() { for (@ T x;;) keep(&x); }", "f();"},
	{"function-pointer", "@ void (* uniform x)();", "keep(x);"},
	{"parameter", "void f(@ T * uniform x) { keep(x); }", "f(NULL);"},
	{"member", "struct S { @ T x; }; uniform S s; varying S v;", "keep(&s.x); keep(&v.x);"},
	{"typedef", "typedef @ T X; X x;", "keep(&x);"},
	{"struct-keyword", "struct @ S { T x; }; S x;", "keep(&x);"},
	{"struct-brace", "struct S { T x; } @; S x;", "keep(&x);"},
	{"struct-name", "struct S { T x; }; struct @ S x;", "keep(&x);"},
	{"no-declarator", "@ struct S { T x; }; S x;", "keep(&x);"},
	{"pointer", "T * @ x;", "keep(&x);"},
	{"cast", "void f() { keep((@ T * uniform)NULL); }", "f();"},
	{"new", "void f() { keep(uniform new @ T); }", "f();"},
	{"sizeof", "uniform int x = sizeof(@ T);", "keep(&x);"},
	{"template-parameter", "template <@ int N> void x() { print(\"%\", N); }", "x<-1>();"},
	{"template-argument", "template <typename U> void f() { U x; keep(&x); } void g() { f<@ T>(); }", "g();"},
	{"after-declarator", "T x @;", "keep(&x);"},
}

var statementPositions = []position{
	{"for-loop", "void f() { @ for (uniform int i = 0; i < 9; i++) keep(NULL); }", "f();"},
	{"while-loop", "void f() { @ while (true) keep(NULL); }", "f();"},
	{"do-loop", "void f() { @ do keep(NULL); while (true); }", "f();"},
	{"foreach", "void f() { @ foreach (i = 0 ... 99) keep(NULL); }", "f();"},
	{"foreach_tiled", "void f() { @ foreach_tiled (i = 0 ... 9, j = 0 ... 9) keep(NULL); }", "f();"},
	{"foreach_active", "void f() { @ foreach_active (i) keep(NULL); }", "f();"},
	{"foreach_unique", "void f() { @ foreach_unique (i in programIndex) keep(NULL); }", "f();"},
	{"block", "void f() { @ { for (;;) keep(NULL); } }", "f();"},
	{"if", "void f() { @ if (true) keep(NULL); }", "f();"},
	{"end-of-block", "void f() { @ }", "f();"},
}

// Groups of positions.
const (
	functions = "function result prototype template specialization instantiation"
	variables = "global local for"
	loops     = "for-loop while-loop do-loop foreach foreach_tiled"
	// These two declare only a struct, so a qualifier has nothing to apply to.
	structOnly = "struct-brace no-declarator"
)

// A modifier is diagnosed in each position that its row does not list.
type modifier struct {
	name, text, baseType string
	honored, noEffect    string
}

var modifiers = []modifier{
	// A type qualifier has no effect where it states the default, or where nothing can be modified.
	{
		name: "const", honored: "result " + variables + " function-pointer parameter member typedef pointer cast new template-argument",
		noEffect: "function prototype template specialization instantiation sizeof template-parameter " + structOnly,
	},
	{
		name: "uniform", honored: "result " + variables + " member typedef pointer sizeof template-argument",
		noEffect: "parameter cast new template-parameter " + structOnly,
	},
	{
		name: "varying", honored: "parameter member cast new",
		noEffect: "result " + variables + " typedef pointer sizeof template-argument " + structOnly,
	},
	{name: "signed", noEffect: "result " + variables + " parameter member typedef cast new sizeof template-parameter template-argument"},
	{name: "unsigned", honored: "result " + variables + " parameter member typedef cast new template-parameter template-argument", noEffect: "sizeof"},
	{name: "soa", text: "soa<2>", baseType: "Pair", honored: variables + " parameter member typedef cast new sizeof template-argument", noEffect: structOnly},
	{name: "soa", text: "soa<2> soa<4>", baseType: "Pair"},

	// Several files may define an instance of a template in any case, and a function is extern by default.
	{name: "static", honored: "function result prototype " + variables + " function-pointer", noEffect: "template " + structOnly},
	{name: "extern", honored: "global function-pointer", noEffect: "function result prototype template " + structOnly},
	{name: "typedef", honored: "global function-pointer", noEffect: "typedef " + structOnly},
	{name: `extern "C"`, honored: "function result prototype", noEffect: structOnly},
	{name: "export", honored: "function prototype function-pointer", noEffect: structOnly},
	{name: "task", honored: "function function-pointer", noEffect: structOnly},
	{name: "inline", honored: functions, noEffect: structOnly},
	{name: "noinline", honored: functions, noEffect: structOnly},
	{name: "unmasked", honored: "function result template function-pointer", noEffect: structOnly},
	{name: "__vectorcall"},
	{name: "__regcall"},

	{name: "__attribute__", text: "__attribute__((packed))"},
	{name: "aligned", text: "__attribute__((aligned(256), aligned(4)))", honored: variables + " function-pointer struct-keyword struct-brace"},
	{name: "unmangled", text: "__attribute__((unmangled))", honored: "function result prototype"},
	{name: "unmangled", text: "__attribute__((unmangled(1)))"},
	{name: "external_only", text: "__attribute__((external_only))"},
	{name: "external_only", text: "export __attribute__((external_only))", honored: "function prototype"},
	{name: "deprecated", text: `__attribute__((deprecated("why")))`, honored: functions},
	{name: "deprecated", text: `__attribute__((deprecated(1)))`},

	// These are hints and promises, or choose among things of which WebAssembly has one.
	{name: "__declspec", text: "__declspec(safe, cost4)", noEffect: functions},
	{name: "__declspec", text: "__declspec(safe(1))"},
	{name: "__declspec", text: "__declspec(aligned(256))"},
	{name: "cdecl", text: "__attribute__((cdecl))", noEffect: functions},
	{name: "memory", text: `__attribute__((memory("none")))`, noEffect: functions},
	{name: "noescape", text: "__attribute__((noescape))", noEffect: "parameter"},
	{name: "address_space", text: "__attribute__((address_space(1)))", noEffect: "parameter"},

	{name: "unroll", text: `_Pragma("unroll")`, honored: loops},
	{name: "unroll", text: `_Pragma("unroll(4)")`, honored: loops},
	{name: "nounroll", text: `_Pragma("nounroll")`, honored: loops},
	{name: "pack", text: `_Pragma("pack(1)")`},
}

func TestEveryModifierHasARow(t *testing.T) {
	for _, name := range slices.Concat(syntax.ModifierKeywords, check.AttributeNames, syntax.LoopPragmas) {
		if !slices.ContainsFunc(modifiers, func(m modifier) bool { return m.name == name }) {
			t.Errorf("the compiler accepts %q, which has no row", name)
		}
	}
}

// Each variant is a definition of keep, and a file to link with. The second makes an error that
// names the type of keep's argument. The others conflict with "x" unless its linkage has changed.
var variants = [][2]string{
	{keepAnything, ""},
	{"void keep(Pair p);", ""},
	{keepAnything, "int x;"},
	{keepAnything, "void x(uniform int a) {} int x() { return 0; }"},
	{keepAnything, "__attribute__((unmangled)) void x(double a) {}"},
}

const keepAnything = `template <typename P> void keep(P p) {}`

// observe returns whether the declaration, on line 2, has a diagnostic, and otherwise all that the
// compiler makes of the program.
func observe(t *testing.T, p position, text, baseType string) (diagnosed bool, observed string) {
	for n, variant := range variants {
		main := fmt.Sprintf("struct Pair { int a, b; }; %s\n%s\nexport void main() { %s }", variant[0], strings.Replace(p.declaration, "@", text, 1), p.use)
		result := compiler.Compile(protocol.Request{
			Files: map[string]string{"main.ispc": main, "linked.ispc": variant[1]}, Main: "main.ispc", Link: []string{"linked.ispc"},
			Defines: []string{"T=" + cmp.Or(baseType, "int")}, Passes: []string{}, Emit: []protocol.Kind{protocol.IR},
		})
		if result.Fault != "" {
			t.Fatal(result.Fault)
		}
		for _, d := range result.Diagnostics {
			if n == 0 && d.Line == 2 && d.Severity != protocol.Note {
				return true, d.Message
			}
			observed += d.Message
		}
		observed += result.Outputs.IR
	}
	return false, observed
}

func TestModifiersAreHonoredOrDiagnosed(t *testing.T) {
	baselines := map[[2]string]string{}
	for _, m := range modifiers {
		text, positions := cmp.Or(m.text, m.name), declarationPositions
		if strings.HasPrefix(text, "_Pragma") {
			positions = slices.Concat(positions, statementPositions)
		}
		var honored, noEffect []string
		for _, p := range positions {
			key := [2]string{p.name, m.baseType}
			if baselines[key] == "" {
				var diagnosed bool
				if diagnosed, baselines[key] = observe(t, p, "", m.baseType); diagnosed {
					t.Fatalf("%s, with no modifier: %s", p.name, baselines[key])
				}
			}
			switch diagnosed, observed := observe(t, p, text, m.baseType); {
			case diagnosed:
			case observed == baselines[key]:
				noEffect = append(noEffect, p.name)
			default:
				honored = append(honored, p.name)
			}
		}
		if !isSameSet(honored, m.honored) || !isSameSet(noEffect, m.noEffect) {
			t.Errorf("%s is honored in %v and has no effect in %v; expected [%s] and [%s]", text, honored, noEffect, m.honored, m.noEffect)
		}
	}
}

func isSameSet(names []string, expected string) bool {
	return slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(strings.FieldsSeq(expected)))
}
