// This file is the Go end of the bridge to TypeScript. The other end is web/page/commands.ts.

package ui

import (
	"encoding/json"

	"github.com/vugu/vugu/js"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// A Page is the TypeScript side of the playground.
type Page interface {
	// Call runs a command. The arguments are a JSON array, and the result is JSON.
	Call(command, arguments string) string
	// Attach makes the named view, which TypeScript owns, the only child of host.
	Attach(view string, host js.Value)
}

// browser gives a Page's commands their types. It is a drafts.Storage.
type browser struct{ Page }

func (b browser) send(command string, arguments ...any) string {
	encoded, err := json.Marshal(append([]any{}, arguments...))
	if err != nil {
		panic(err) // only plain data is sent
	}
	return b.Call(command, string(encoded))
}

func query[T any](b browser, command string, arguments ...any) (result T) {
	if err := json.Unmarshal([]byte(b.send(command, arguments...)), &result); err != nil {
		panic(err) // the two ends disagree about a type
	}
	return result
}

func (b browser) Keys() []string             { return query[[]string](b, "storedKeys") }
func (b browser) Get(key string) string      { return query[string](b, "readStored", key) }
func (b browser) Set(key, value string) bool { return query[bool](b, "store", key, value) }
func (b browser) Delete(key string)          { b.send("deleteStored", key) }

func (b browser) clear()                           { b.send("clear") }
func (b browser) showFile(file drafts.File)        { b.send("showFile", file) }
func (b browser) renameFile(name string)           { b.send("renameFile", name) }
func (b browser) mark(found []protocol.Diagnostic) { b.send("mark", found) }
func (b browser) reveal(place protocol.Place)      { b.send("reveal", place) }

func (b browser) compile(request protocol.Request)            { b.send("compile", request) }
func (b browser) run(plan protocol.RunPlan)                   { b.send("run", plan) }
func (b browser) stop()                                       { b.send("stop") }
func (b browser) clearOutput()                                { b.send("clearOutput") }
func (b browser) setPlaying(playing bool)                     { b.send("setPlaying", playing) }
func (b browser) rewind()                                     { b.send("rewind") }
func (b browser) resize(width, height int)                    { b.send("resize", width, height) }
func (b browser) restoreControls(values map[string][]float64) { b.send("restoreControls", values) }

func (b browser) pickFiles()     { b.send("pickFiles") }
func (b browser) pickDirectory() { b.send("pickDirectory") }
func (b browser) downloadSource(name string, f []drafts.File, flags string) {
	b.send("downloadSource", name, f, flags)
}
func (b browser) downloadModule(stem string) { b.send("downloadModule", stem) }
func (b browser) downloadBindings(stem string, r protocol.Request) {
	b.send("downloadBindings", stem, r)
}

func (b browser) remember(example, draft string) { b.send("remember", example, draft) }
func (b browser) setUnloadGuard(isOn bool)       { b.send("setUnloadGuard", isOn) }
func (b browser) focus(selector string)          { b.send("focus", selector) }
func (b browser) promptForName(current string)   { b.send("promptForName", current) }
func (b browser) toggleTheme()                   { b.send("toggleTheme") }

func (b browser) focusWithoutScrolling(selector string) { b.send("focus", selector, true) }
