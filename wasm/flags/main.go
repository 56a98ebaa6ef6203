//go:build js

// Command flags parses compile flags for a browser, which fetches it only for a program that has
// some. As soon as it starts it defines
//
//	globalThis.lanewiseParseFlags(text: string): string
//
// The result is {"request": REQUEST} or {"error": "..."}.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/lanewise/lanewise/compileflags"
	_ "github.com/lanewise/lanewise/wasm/shrink/selftest"
)

func main() {
	js.Global().Set("lanewiseParseFlags", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request, err := compileflags.Parse(args[0].String())
		response := map[string]any{"request": request}
		if err != nil {
			response = map[string]any{"error": err.Error()}
		}
		encoded, _ := json.Marshal(response) // POD always encodes
		return string(encoded)
	}))
	select {}
}
