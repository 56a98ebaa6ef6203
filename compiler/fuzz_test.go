package compiler_test

// This file has the compiler's fuzz targets. Run one with: go test ./compiler -fuzz FuzzSlang

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/internal/driver"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// readAll returns the files that the patterns match, by their base names.
func readAll(t testing.TB, patterns ...string) (names []string, files map[string]string) {
	files = map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			names, files[filepath.Base(path)] = append(names, filepath.Base(path)), string(text)
		}
	}
	return names, files
}

const examples = "../playground/examples/*/*"

// answer fails the test unless a request gets a result or an error, with sound IR after each pass.
func answer(t testing.TB, request protocol.Request, others map[string]string) protocol.Result {
	t.Helper()
	read := func(name string) (string, bool) { text, ok := others[name]; return text, ok }
	_, result := driver.Run(request, driver.Options{Read: read, Verify: true})
	hasError := slices.ContainsFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Error })
	if result.Fault != "" || result.OK == hasError {
		t.Errorf("ok is %v, with %v and the fault %q\n%s", result.OK, result.Diagnostics, result.Fault, request.Files[request.Main])
	}
	return result
}

var wordKinds = []*regexp.Regexp{
	regexp.MustCompile(`\b(u?int\d*|float\d*|double|bool|half|[iuf](8|16|32|64))\b`),
	regexp.MustCompile(`[%@]?\b[A-Za-z_]\w*`),
	regexp.MustCompile(`\b\d[\w.]*`),
	regexp.MustCompile(` [-+*/%<>=!&|^]+ `),
	regexp.MustCompile(`(?m)^  +\S.*[^{\n]$`),
}

// swapWords puts one type, name, number, operator or line in the place of another for every four
// bytes of swaps. That gets past the parser far more often than changing bytes does.
func swapWords(text string, swaps []byte) string {
	for ; len(swaps) >= 4; swaps = swaps[4:] {
		words := wordKinds[int(swaps[0])%len(wordKinds)].FindAllStringIndex(text, -1)
		if len(words) > 0 && len(text) < 1<<16 {
			at := int(swaps[1]) + int(swaps[2])<<8
			to, from := words[at%len(words)], words[(at+int(swaps[3]))%len(words)]
			text = text[:to[0]] + text[from[0]:from[1]] + text[to[1]:]
		}
	}
	return text
}

// fuzzLanguage compiles changed programs, each with one of the requests.
func fuzzLanguage(f *testing.F, extension string, requests []protocol.Request, patterns ...string) {
	names, files := readAll(f, patterns...)
	for n, name := range names {
		if filepath.Ext(name) == extension {
			f.Add(files[name], []byte{byte(n), 0, 0, 0}, uint8(n))
		}
	}
	f.Fuzz(func(t *testing.T, text string, swaps []byte, choice uint8) {
		request := requests[int(choice)%len(requests)]
		request.Main = "main" + extension
		request.Files = map[string]string{request.Main: swapWords(text, swaps[:min(len(swaps), 16)])}
		answer(t, request, files)
	})
}

type kinds = []protocol.Kind

func FuzzISPC(f *testing.F) {
	fuzzLanguage(f, ".ispc", []protocol.Request{
		{Emit: kinds{protocol.Wasm, protocol.Header, protocol.Signatures}, Lanes: 4},
		{Emit: kinds{protocol.WAT, protocol.JS, protocol.DTS, protocol.Go}, Lanes: 1, Optimize: protocol.O0},
		{Emit: kinds{protocol.Wasm, protocol.IR}, Optimize: protocol.O0, Debug: true},
		{Emit: kinds{protocol.Wasm}, Lanes: 4, Threads: true, FastMath: true, RelaxedSIMD: true},
		{Instrument: protocol.Steps, Look: &protocol.Look{Types: true}},
	}, examples, "../wazero_test/testdata/*.isp?")
}

func FuzzSlang(f *testing.F) {
	fuzzLanguage(f, ".slang", []protocol.Request{
		{Emit: kinds{protocol.Wasm, protocol.Reflect}, Run: true, Lanes: 4},
		{Emit: kinds{protocol.WGSL}, Run: true, RunOn: protocol.OnWebGPU},
		{Emit: kinds{protocol.SPIRV, protocol.HLSL}},
		{Emit: kinds{protocol.GLSL}, Optimize: protocol.O0},
		{Emit: kinds{protocol.JS, protocol.Go}, Lanes: 1, Optimize: protocol.O0, Look: &protocol.Look{Types: true}},
	}, examples, "../wazero_test/testdata/slang/*", "../wazero_test/testdata/slang_graphics/*")
}

// FuzzIR checks that what parses prints as a text that reads back the same, and can be compiled.
func FuzzIR(f *testing.F) {
	paths, _ := filepath.Glob("../passes/testdata/*/*.lir")
	for n, path := range append(paths, "../ir/testdata/forms.lir", "../ir/testdata/per_thread.lir") {
		if _, files := readAll(f, path); !strings.Contains(path, ".want") {
			f.Add(files[filepath.Base(path)], []byte{byte(n), 0, 0, 0})
		}
	}
	f.Fuzz(func(t *testing.T, text string, swaps []byte) {
		text = swapWords(text, swaps[:min(len(swaps), 16)])
		request := protocol.Request{Main: "main.lir", Files: map[string]string{"main.lir": text}, Passes: []string{}, Emit: kinds{protocol.IR}}
		result := answer(t, request, nil)
		if !result.OK {
			return
		}
		var diags source.Diagnostics
		if again := ir.Parse(source.NewFile("printed.lir", result.Outputs.IR), &diags); again == nil || again.String() != result.Outputs.IR {
			t.Fatalf("%s\nreads back as\n%v%v", result.Outputs.IR, again, diags.List())
		}
		request.Passes, request.Emit = nil, kinds{protocol.Wasm}
		answer(t, request, nil)
	})
}

func FuzzPreprocessor(f *testing.F) {
	f.Add("#define F(a, ...) a##__VA_ARGS__ #a __VA_OPT__(,)\n#define G F(G, __LINE__)\nG F(,) _Pragma(\"once\") __COUNTER__", "X=1")
	f.Add("#if defined(X) && (X << 2) / 'a' ? 1u : -0x2 % 3\n#error no\n#elif __has_include(<a>)\n#else\n#line 7 \"b\"\n#endif", "X(a)=a")
	f.Add("#ifndef A\n#define A \\\r\n 1.e+3f\n#include \"self\"\n#undef A\n#pragma once\n#warning /* é */ R\"x(a)x\"\n#endif", "")
	_, files := readAll(f, "../wazero_test/testdata/both.isph", "../wazero_test/testdata/slang/expect.slangh")
	for _, text := range files {
		f.Add(text, "A")
	}
	f.Fuzz(func(t *testing.T, text, define string) {
		file := source.NewFile("self", text)
		open := func(path string) (*source.File, bool) { return file, path == file.Name }
		var diags source.Diagnostics
		tokens := preprocess.Run(file, preprocess.Options{Open: open, Defines: []string{define}, UnicodeNames: len(text)%2 == 0}, &diags)
		if end := slices.IndexFunc(tokens, func(t preprocess.Token) bool { return t.Kind == preprocess.EOF }); end != len(tokens)-1 {
			t.Errorf("the end is token %d of %d", end, len(tokens))
		}
		for _, d := range diags.List() {
			if d.Line < 1 || d.EndColumn <= d.Column || !strings.Contains(d.String(), d.Message) {
				t.Errorf("%+v points nowhere", d)
			}
		}
	})
}
