package header_test

// These tests give generated headers to clang, as C and as C++.

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// compile links one file for each text.
func compile(t *testing.T, lanes int, texts ...string) protocol.Outputs {
	t.Helper()
	request := protocol.Request{
		Files: map[string]string{"k.ispc": texts[0]}, Main: "k.ispc", Lanes: lanes, Emit: []protocol.Kind{protocol.Header, protocol.Wasm},
	}
	for n, text := range texts[1:] {
		request.Link = append(request.Link, fmt.Sprint(n, ".ispc"))
		request.Files[request.Link[n]] = text
	}
	result := compiler.Compile(request)
	if !result.OK {
		t.Fatal(result.Diagnostics, result.Fault)
	}
	return result.Outputs
}

const prelude = `
#include <stddef.h>
#ifdef __cplusplus
using namespace ispc;
#else
#define static_assert _Static_assert
#endif
`

// clang compiles a header and then code, and returns the assembly for C and for C++.
func clang(t *testing.T, header, code string) (assembly []string) {
	t.Helper()
	if _, err := exec.LookPath("clang"); err != nil {
		t.Skip("clang is not installed; ./build.sh test installs it")
	}
	for _, language := range []string{"c", "c++"} {
		command := exec.CommandContext(t.Context(), "clang", "--target=wasm32", "-ffreestanding", "-Wall", "-Wextra", "-Werror",
			"-S", "-o", "-", "-x", language, "-")
		command.Stdin = strings.NewReader(header + prelude + code)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("as %s: %v\n%s", language, err, out)
		}
		assembly = append(assembly, string(out))
	}
	return assembly
}

func layouts(t *testing.T) string {
	text, err := os.ReadFile("testdata/layouts.ispc")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// assertLayouts states in C where Lanewise puts everything.
func assertLayouts(text string, lanes int) string {
	var diags source.Diagnostics
	tokens := preprocess.Run(source.NewFile("k.ispc", text), preprocess.Options{}, &diags)
	var functions []abi.Declared
	for _, f := range check.File(syntax.Parse(tokens, stdlib.IsType, &diags), check.Options{Lanes: lanes}, &diags).Functions {
		functions = append(functions, abi.Declared{Name: f.Name, Type: f.Type})
	}
	var code strings.Builder
	equal := func(expression string, value int64) {
		fmt.Fprintf(&code, "static_assert(%s == %d, \"\");\n", expression, value)
	}
	catalog, engine := abi.NewCatalog("k", lanes, functions), layout.New(lanes)
	for _, record := range catalog.Records {
		tag, placed := "struct "+catalog.Name(record), engine.Of(record)
		if record.IsComplete() {
			equal("sizeof("+tag+")", placed.Size)
			equal("__alignof__("+tag+")", placed.Align)
		}
		for n := 0; record.Kind == types.Struct && n < len(placed.Offsets); n++ {
			name := record.Struct.Members[n].Name
			equal("offsetof("+tag+", "+name+")", placed.Offsets[n])
			equal("sizeof((("+tag+" *)0)->"+name+")", engine.Size(record.Member(n)))
		}
	}
	return code.String()
}

func TestLayoutsAreClangs(t *testing.T) {
	for _, lanes := range []int{1, 4, 8, 16} {
		code := assertLayouts(layouts(t), lanes)
		for _, tag := range []string{"float3", "Later", "Vec_SOA4", "Frame_SOA8", fmt.Sprintf("v%d_varying_Inner", lanes)} {
			if !strings.Contains(code, "sizeof(struct "+tag+")") {
				t.Errorf("struct %s is not checked", tag)
			}
		}
		clang(t, compile(t, lanes, layouts(t)).Header, code+`static_assert(sizeof(enum Color) == 4 && GREEN == 5 && UNKNOWN == -1, "");`)
	}
}

func format(words []api.ValueType) string {
	var names []string
	for _, word := range words {
		names = append(names, api.ValueTypeName(word))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// checkSignatures holds that clang calls each export as the module defines it.
func checkSignatures(t *testing.T, outputs protocol.Outputs, renamed map[string]string) {
	module, err := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter()).CompileModule(t.Context(), outputs.Wasm)
	if err != nil {
		t.Fatal(err)
	}
	var code string
	var expected []string
	for name, f := range module.ExportedFunctions() {
		if name != "main" && !strings.HasPrefix(name, "lanewise_") {
			code += fmt.Sprintf("void *use_%s(void) { return (void *)%s%s; }\n", name, name, renamed[name])
			expected = append(expected, ".functype\t"+name+" "+format(f.ParamTypes())+" -> "+format(f.ResultTypes()))
		}
	}
	for _, assembly := range clang(t, outputs.Header, code) {
		for _, line := range expected {
			if !strings.Contains(assembly, line) {
				t.Errorf("Lanewise has %q, and clang %q", line, regexp.MustCompile(regexp.QuoteMeta(line[:strings.Index(line, "(")])+".*").FindString(assembly))
			}
		}
	}
}

func TestSignaturesAreClangs(t *testing.T) {
	outputs := compile(t, 8, layouts(t))
	checkSignatures(t, outputs, nil)
	if strings.Contains(outputs.Header, "main") {
		t.Error("the header declares main")
	}
}

func TestNestedSOAKeepsItsNames(t *testing.T) {
	clang(t, compile(t, 8, layouts(t)).Header, "float get(struct Frame_SOA4 *f) { return f->u.x[3] + f->v.y[0]; }")
}

func TestFunctionPointersAreTyped(t *testing.T) {
	header := compile(t, 8, `
		enum Mode { Fast };
		struct Point { float x; };
		struct Handler { uniform Point (* visit)(uniform Handler self, uniform Mode mode); };
		export void apply(void (* uniform callback)(uniform int), uniform Handler * uniform handler, float (* uniform lanes)(float)) {}`).Header
	clang(t, header, `
		void on_value(int32_t value);
		struct Point on_visit(struct Handler self, enum Mode mode);
		void use(struct Handler *handler, void *lanes) { handler->visit = on_visit; apply(on_value, handler, lanes); }`)
}

func TestKeywordsCannotBreakIt(t *testing.T) {
	outputs := compile(t, 8, `
		enum union { this, and, SIZE_MAX };
		struct class { int long, long_, char, int32_t, restrict, __VERSION__; union not; };
		export void operator_(uniform class &try, uniform int ispc) {}
		export uniform float catch(uniform class register, uniform int int32_t, uniform int other) { return 0; }`)
	checkSignatures(t, outputs, map[string]string{"catch": "_"})
	clang(t, outputs.Header, `static_assert(offsetof(struct class_, long_) == 4 && and_ == 1, "");`)
}

func TestLinkedFilesShareEqualTypes(t *testing.T) {
	const shared = "enum E { A }; struct Shared { E e; Shared * next; };"
	header := compile(t, 8,
		shared+"struct Own; export void f(uniform Shared &s, uniform Own * uniform o) {}",
		shared+"struct Own { int8 a; }; export void g(uniform Shared &s, uniform Own * uniform o) {}",
		"struct Own { double a; }; export void h(uniform Own * uniform o) {}").Header
	clang(t, header, `static_assert(sizeof(struct Own) == 1 && sizeof(struct Own2) == 8, "");`)
	if strings.Contains(header, "Shared2") || strings.Contains(header, "A2") {
		t.Errorf("a shared type is declared twice:\n%s", header)
	}
}

func TestSeveralWidthsMeet(t *testing.T) {
	const text = "struct P { float x; }; export void f(varying P * uniform p, uniform P &q) {}"
	four, eight := compile(t, 4, text).Header, compile(t, 8, text).Header
	clang(t, "#define LANEWISE_SEVERAL_WIDTHS\n"+four+eight+four,
		`static_assert(sizeof(struct v4_varying_P) == 16 && sizeof(struct v8_varying_P) == 32, "");`)
}
