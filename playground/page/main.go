//go:build js && wasm

// Command page is the playground's user interface, built for the browser. web/page/main.ts loads it.
// It is not promised API.
package main

import (
	"encoding/json"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"
	"github.com/vugu/vugu/js"

	"github.com/lanewise/lanewise/playground/ui"
	_ "github.com/lanewise/lanewise/wasm/shrink/selftest"
)

// page is the Bridge of web/page/main.ts.
type page struct{ bridge js.Value }

func (p page) Call(command, arguments string) string {
	return p.bridge.Call("call", command, arguments).String()
}

func (p page) Attach(view string, host js.Value) {
	p.bridge.Call("attach", view, host)
}

func main() {
	bridge := js.Global().Get("lanewiseBridge")
	renderer, err := domrender.New("#app")
	check(err)
	events := renderer.EventEnv()
	builder, err := vugu.NewBuildEnv(events)
	check(err)

	app := ui.NewApp(page{bridge}, decode[ui.Visit](bridge.Get("visit")))
	publishState := func() { bridge.Call("setState", app.State()) }

	// TypeScript never sends an event from inside a call from Go, so the lock is always free.
	bridge.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		events.Lock()
		if app.Handle(decode[ui.Event](args[0])) {
			events.UnlockRender()
		} else {
			events.UnlockOnly()
			publishState()
		}
		return nil
	}))

	root := &ui.Root{App: app}
	for open := true; open; open = renderer.EventWait() {
		check(renderer.Render(builder.RunBuild(root)))
		publishState()
	}
}

func decode[T any](text js.Value) (value T) {
	check(json.Unmarshal([]byte(text.String()), &value))
	return value
}

// check ends the program on an error that only a bug can cause. The page then says so.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
