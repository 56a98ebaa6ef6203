package main

// These tests drive "lanewise lsp" through its standard streams, as an editor does.

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

type object = map[string]any

type editor struct {
	*testing.T
	dir     string
	command *exec.Cmd
	in      io.WriteCloser
	out     *textproto.Reader
	lastID  int
	// marks has the diagnostics last published for each URI.
	marks map[string]string
	// methods has that of each message received.
	methods []string
}

// startEditor writes files in a directory with an awkward name, and starts a server there.
func startEditor(t *testing.T, files map[string]string, flags ...string) *editor {
	e := &editor{T: t, dir: filepath.Join(t.TempDir(), "my café #1"), marks: map[string]string{}}
	must(0, os.MkdirAll(e.dir, 0o755))
	for name, text := range files {
		e.save(name, text)
	}
	e.command = exec.CommandContext(t.Context(), must(os.Executable()), append([]string{"lsp", "--stdio"}, flags...)...)
	e.command.Dir, e.command.Env = e.dir, append(os.Environ(), actAsCommand+"=1")
	e.in, e.out = must(e.command.StdinPipe()), textproto.NewReader(bufio.NewReader(must(e.command.StdoutPipe())))
	must(0, e.command.Start())
	watchdog := time.AfterFunc(2*time.Minute, func() { _ = e.command.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = e.command.Wait() // it has been killed, unless the test has waited for it
	})
	return e
}

func (e *editor) save(name, text string) {
	must(0, os.MkdirAll(filepath.Dir(filepath.Join(e.dir, name)), 0o755))
	must(0, os.WriteFile(filepath.Join(e.dir, name), []byte(text), 0o644))
}

func (e *editor) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(e.dir, name))}).String()
}

func (e *editor) write(body string) {
	must(fmt.Fprintf(e.in, "Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s", len(body), body))
}

func (e *editor) notify(method string, params object) {
	e.write(string(must(json.Marshal(object{"jsonrpc": "2.0", "method": method, "params": params}))))
}

// receive returns the result or the error of a response, and "" for a notification.
func (e *editor) receive() string {
	header, err := e.out.ReadMIMEHeader()
	if err != nil {
		e.Fatalf("%v; the diagnostics are %v", err, e.marks)
	}
	body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
	must(io.ReadFull(e.out.R, body))
	var m struct {
		Result, Error json.RawMessage
		Method        string
		Params        struct {
			URI         string
			Diagnostics json.RawMessage
		}
	}
	must(0, json.Unmarshal(body, &m))
	e.methods = append(e.methods, m.Method)
	e.marks[m.Params.URI] = string(m.Params.Diagnostics)
	return string(m.Result) + string(m.Error)
}

func (e *editor) call(method string, params object) string {
	e.lastID++
	e.write(string(must(json.Marshal(object{"jsonrpc": "2.0", "id": e.lastID, "method": method, "params": params}))))
	for {
		if response := e.receive(); response != "" {
			return response
		}
	}
}

func (e *editor) initialize() {
	const capabilities = `{"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}, "textDocument": {
		"hover": {"contentFormat": ["markdown"]}, "publishDiagnostics": {"relatedInformation": true}, "rename": {"prepareSupport": true},
		"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}}`
	parameters := object{"capabilities": json.RawMessage(capabilities), "workspaceFolders": []object{{"uri": e.uri("")}}}
	e.expectText(e.call("initialize", parameters), `"hoverProvider":true`, `"positionEncoding":"utf-16"`)
	e.notify("initialized", object{})
}

func (e *editor) open(uri, language, text string) {
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": language, "version": 1, "text": text}})
}

func at(line, character int) object { return object{"line": line, "character": character} }

func (e *editor) replace(uri string, line, from, to int, text string) {
	change := object{"range": object{"start": at(line, from), "end": at(line, to)}, "text": text}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": uri}, "contentChanges": []object{change}})
}

func (e *editor) query(method, uri string, line, character int) string {
	return e.call("textDocument/"+method, object{"textDocument": object{"uri": uri}, "position": at(line, character)})
}

func (e *editor) expectText(got string, parts ...string) {
	e.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			e.Errorf("got %.600s\nexpected %s in it", got, part)
		}
	}
}

// awaitMarks waits until a file's diagnostics contain some text, and returns them.
func (e *editor) awaitMarks(uri, part string) string {
	for !strings.Contains(e.marks[uri], part) {
		e.receive()
	}
	return e.marks[uri]
}

func rangeText(line, from, to int) string {
	return fmt.Sprintf(`"range":{"start":{"line":%d,"character":%d},"end":{"line":%d,"character":%d}}`, line, from, line, to)
}

func TestLSPWithISPC(t *testing.T) {
	const header = "\ufeff/* 😀 */ struct Ray { float near; };\r\n// Is *twice* x.\r\nfloat twice(float x, uniform int n) { return x; }\r\n"
	e := startEditor(t, map[string]string{"lib/räy x.isph": header, "main.ispc": "what is on disk is stale"}, "-I", "lib", "--lanes", "4", "-DN=2")
	e.initialize()
	main, lib := e.uri("main.ispc"), e.uri("lib/räy x.isph")
	e.open(main, "ispc", "#include \"räy x.isph\"\r\nvoid elsewhere();\r\nexport void f() { elsewhere(); Ray r;\r\n\t/*😀é*/ twice(r.nea, N); }")
	e.expectText(e.awaitMarks(main, "no member"), rangeText(3, 17, 20), `"severity":1`, `"relatedInformation"`, lib)

	e.expectText(e.query("completion", main, 3, 20), `"label":"near"`, `"detail":"varying float near"`, rangeText(3, 17, 20))
	e.replace(main, 3, 20, 20, "r")
	e.awaitMarks(main, "[]")
	e.expectText(e.query("hover", main, 3, 18), "```ispc\\nvarying float near\\n```", "4 lanes", "16 bytes", rangeText(3, 17, 21))
	e.expectText(e.query("hover", main, 3, 9), `Is \\*twice\\* x.`)
	e.expectText(e.query("definition", main, 3, 18), lib, rangeText(0, 28, 32))
	e.expectText(e.query("signatureHelp", main, 3, 23), `"activeParameter":1`, `"label":"varying float twice(varying float x, uniform int n)"`, `{"label":[37,50]}`)
	e.expectText(e.query("hover", main, 99, 99), "null")

	// The editor spells the header's URI in its own way, and its unsaved text wins until it is closed.
	respelled := strings.Replace(lib, "%C3%A4", "%c3%a4", 1)
	e.open(respelled, "ispc", "struct Ray { float far; };\nfloat twice(float x, int n) { return y; }")
	e.awaitMarks(main, "no member")
	e.expectText(e.awaitMarks(respelled, "not declared"), rangeText(1, 37, 38))
	e.expectText(e.query("definition", main, 3, 9), respelled, rangeText(1, 6, 11))
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": respelled}})
	e.awaitMarks(main, "[]")
	e.awaitMarks(respelled, "[]")

	e.expectText(e.call("shutdown", nil), "null")
	e.notify("exit", nil)
	if err := e.command.Wait(); err != nil {
		t.Error(err)
	}
}

func TestLSPWithSlang(t *testing.T) {
	const part = "implementing shapes;\npublic float area(Disc d) { return d.r; }\n"
	const module = "module shapes;\n__include part;\npublic struct Disc { public float r; }\n"
	e := startEditor(t, map[string]string{"shapes.slang": module, "part.slang": part})
	e.initialize()
	main := e.uri("main.slang")
	e.open(main, "slang", "import shapes;\nfloat f(Disc größe) { return area(größe.")
	e.expectText(e.query("completion", main, 1, 40), `"label":"r"`)
	e.expectText(e.query("signatureHelp", main, 1, 40), `"label":"float area(Disc d)"`)
	e.expectText(e.query("definition", main, 1, 30), e.uri("part.slang"), rangeText(1, 13, 17))
	e.expectText(e.query("definition", main, 0, 8), e.uri("shapes.slang"))
	e.replace(main, 1, 39, 40, "); }")

	// A part of a module is checked through the file that brings it in.
	e.open(e.uri("part.slang"), "slang", part)
	e.expectText(e.query("hover", e.uri("part.slang"), 1, 20), "struct Disc", "4 bytes")
	e.awaitMarks(main, "[]")
	e.expectText(e.marks[e.uri("part.slang")], "[]")

	// A buffer with no file gets the errors of the passes too.
	e.open("untitled:Untitled-1", "slang", `interface I { int f(); } struct S : I { I inner; int f() { return 1; } }
		RWStructuredBuffer<int> r; StructuredBuffer<I> all;
		[shader("compute")] [numthreads(1, 1, 1)] void main() { r[0] = all[0].f(); }`)
	e.expectText(e.awaitMarks("untitled:Untitled-1", "message"), "S.inner")
}

func TestLSPWithAConfusedEditor(t *testing.T) {
	e := startEditor(t, nil)
	e.expectText(e.query("hover", e.uri("a.ispc"), 0, 0), "-32002")
	e.initialize()
	e.receive() // the registration of the file watcher
	e.write("{not json")
	e.expectText(e.receive(), "-32700")
	e.expectText(e.call("textDocument/formatting", nil), "-32601")
	e.expectText(e.call("textDocument/hover", object{"position": "here"}), "-32602")
	e.notify("$/cancelRequest", object{"id": 1})
	e.replace(e.uri("closed.ispc"), 0, 0, 0, "x")
	e.expectText(e.query("hover", e.uri("closed.ispc"), 0, 0), "null")
	e.open(e.uri("a.ispc"), "ispc", "int a;\rint b;")
	e.replace(e.uri("a.ispc"), 7, 9, -1, " int c;")
	e.expectText(e.query("hover", e.uri("a.ispc"), 1, 11), "varying int c")
	e.notify("exit", nil)
	if _ = e.command.Wait(); e.command.ProcessState.ExitCode() != 1 {
		t.Errorf("an exit with no shutdown gave %v", e.command.ProcessState)
	}
}

func TestLSPRenamesAcrossTheWorkspace(t *testing.T) {
	e := startEditor(t, map[string]string{
		"engine/math/scale.slang": "/* 😀 */ float twice(float x) { return 2 * x; }",
		"passes/closed.slang":     "import scale;\nfloat g(float half2x) { return twice(half2x); }",
		"unrelated.slang":         "int twice(int x) { return x; }",
	})
	e.initialize()
	main := e.uri("passes/main.slang")
	e.open(main, "slang", "import math.scale;\nfloat f() { return twice(sin(1.0)); }")
	e.awaitMarks(main, "[]")
	at := func(character int, more object) object {
		more["textDocument"], more["position"] = object{"uri": main}, at(1, character)
		return more
	}
	edit := func(line, from int) string { return `[{"newText":"double2x",` + rangeText(line, from, from+5) + "}]" }
	renamed := e.call("textDocument/rename", at(20, object{"newName": "double2x"}))
	e.expectText(renamed, `scale.slang":`+edit(0, 15), `closed.slang":`+edit(1, 31), `main.slang":`+edit(1, 19))
	references := e.call("textDocument/references", at(20, object{"context": object{"includeDeclaration": false}}))
	if strings.Count(renamed, "newText") != 3 || strings.Count(references, `"uri"`) != 2 {
		t.Errorf("expected 3 edits and 2 references, got %s and %s", renamed, references)
	}
	e.expectText(e.call("textDocument/rename", at(20, object{"newName": "half2x"})), "-32803", "would conflict")
	e.expectText(e.query("prepareRename", main, 1, 20), `"character":19`)
	e.expectText(e.query("prepareRename", main, 1, 26), "null")

	e.replace(main, 0, 0, 0, "import added; ")
	e.awaitMarks(main, "added")
	e.save("tools/added.slang", "")
	e.notify("workspace/didChangeWatchedFiles", object{})
	e.awaitMarks(main, "[]")
	e.expectText(strings.Join(e.methods, " "), "client/registerCapability")
}

func TestLSPWithoutClientCapabilities(t *testing.T) {
	e := startEditor(t, nil)
	e.expectText(e.call("initialize", object{}), `"renameProvider":true`)
	e.notify("initialized", object{})
	main := e.uri("main.ispc")
	e.open(main, "ispc", "struct P { int x; };\n/*😀*/ int f(uniform P p) {\n  return abs(p.x); }")
	e.expectText(e.query("hover", main, 1, 11), `"kind":"plaintext"`)
	e.expectText(e.query("signatureHelp", main, 2, 13), `{"label":"uniform int`)
	e.expectText(e.query("documentSymbol", main, 0, 0), `{"containerName":"P","kind":8,"location":{`+rangeText(0, 15, 16), `"name":"f"`)
	e.expectText(e.query("semanticTokens/full", main, 0, 0),
		`[0,7,1,3,1,0,8,1,1,1,1,11,1,2,1,0,10,1,3,0,0,2,1,0,9,1,9,3,2,4,0,4,1,0,8,0,2,1,1,8]`)
	if methods := strings.Join(e.methods, " "); strings.Contains(methods, "client/") {
		t.Errorf("the server sent %s", methods)
	}
}
