package compiler_test

// This file compiles files as people really save them.

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

var cleanPrograms = map[string]map[string]string{
	"dir/main.ispc": {
		"dir/main.ispc":       "// a note\n#include \"sub/número.isph\"\nexport void main() {\n    print(\"é 漢 %\\n\", N); // a note\n}\n",
		"dir/sub/número.isph": "#pragma once\n#define N \\\n    7 // a note\n",
	},
	"dir/main.slang": {
		"dir/main.slang": "//TEST_INPUT: ubuffer(data=[1 2], stride=4):out, name=b\n#include \"sub/número.slangh\"\nimport \"sub/模块\";\n" +
			"RWStructuredBuffer<int> b; // a note\n[shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid computeMain() {\n" +
			"    printf(R\"(two\nlines é %d)\", N + größe());\n    b[0] = N;\n}\n",
		"dir/sub/número.slangh": "#define N \\\n    7\n",
		"dir/sub/模块.slang":      "#language slang 2025\nmodule 模块; // a note\npublic int größe() { return 1; }\n",
	},
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

var waysToSave = map[string]func(string) string{
	"CRLF":             replacing("\n", "\r\n"),
	"CR":               replacing("\n", "\r"),
	"byte-order mark":  func(text string) string { return "\ufeff" + text },
	"tabs":             replacing("    ", "\t", ", ", ",\t"),
	"no final newline": strings.TrimSpace,
	"indented":         replacing("//", "  //", "#", "\t#"),
	"trailing blanks":  replacing("\\\n", "\\ \n", ";\n", "; \t\n", "=b\n", "=b \n"),
	"other scripts":    replacing("a note", "заметка 注 😀 “ ’\u00a0"),
	"Latin-1":          replacing("a note", "caf\xe9 \xff"),
	"backslashes":      replacing(`#include "sub/`, `#include "..\dir\sub\`, `import "sub/`, `import "sub\\`),
}

func TestUntidyFilesGiveTheSameProgram(t *testing.T) {
	for main, clean := range cleanPrograms {
		request := protocol.Request{Files: clean, Main: main, Emit: kinds{protocol.Wasm}, Run: true, Optimize: protocol.O0}
		want := compiler.Compile(request)
		if !want.OK || want.Plan == nil {
			t.Fatal(want.Diagnostics, want.Fault)
		}
		for way, save := range waysToSave {
			request.Files = map[string]string{}
			for name, text := range clean {
				request.Files[name] = save(text)
			}
			got := compiler.Compile(request)
			if got.Plan != nil {
				got.Plan.Lines = want.Plan.Lines // whose columns may move
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %s differs: %v%s", main, way, got.Diagnostics, got.Fault)
			}
		}
	}
}

func TestMessagesNameTheCauseAndItsColumn(t *testing.T) {
	for _, c := range []struct {
		text, message string
		column        int
	}{
		{"\ufeffint a = absent;", "absent", 9},
		{"\t/* é 漢 😀 */ int a = absent;\r\n", "absent", 22},
		{"/* \xe9\xe8 */ int a = absent;", "absent", 18},
		{"\xff\xfei\x00n\x00t\x00", "not UTF-8", 1},
		{"i\x00n\x00t\x00", "UTF-16", 2},
		{"int\u00a0a;", "no-break space", 4},
		{"int\xa0a;", "not UTF-8", 4},
		{"int a\u200b;", "invisible", 6},
		{"int a = 2 – 1;", "dash", 11},
		{"int a = ‘a’;", "curly quote", 9},
		{"#include “a.h”", "curly quote", 10},
		{"#include\u00a0\"a.h\"", "no-break space", 9},
		{"#\u00a0define A", "no-break space", 2},
		{"#define\u00a0A 1", "no-break space", 8},
		{"#if\u00a01\n#endif", "no-break space", 4},
		{"#if 0\n#elif 2\u00a0+ 1\n#endif", "no-break space", 8},
		{"#ifdef\u00a0A\n#endif", "no-break space", 7},
	} {
		for _, name := range []string{"a.ispc", "a.slang"} {
			got := compiler.Compile(protocol.Request{Files: map[string]string{name: c.text}, Main: name}).Diagnostics
			if len(got) == 0 || !strings.Contains(got[0].Message, c.message) || got[0].Column != c.column {
				t.Errorf("%q in %s gives %v", c.text, name, got)
			}
		}
	}
}

func TestRequestFileInOtherLetterCaseIsFoundWithWarning(t *testing.T) {
	result := compiler.Compile(protocol.Request{Main: "a.ispc", Files: map[string]string{
		"a.ispc": "#include \"lib/n.isph\"\nuniform int n = N;", "Lib/N.isph": "#define N 1",
	}})
	if !result.OK || len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, `using "Lib/N.isph"`) {
		t.Errorf("got the diagnostics %v", result.Diagnostics)
	}
}
