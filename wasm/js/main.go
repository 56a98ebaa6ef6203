//go:build js

// Command js is the compiler for a browser. As soon as it starts it defines
//
//	globalThis.lanewiseCompile(requestJSON: string): string
//
// and it stays alive to serve requests.
package main

import (
	"runtime"
	"syscall/js"
	"time"

	"github.com/lanewise/lanewise/wasm"
	_ "github.com/lanewise/lanewise/wasm/shrink/selftest"
)

func main() {
	wasm.TuneCollector()
	// Collecting between two requests usually saves doing it during one.
	collection := time.AfterFunc(0, runtime.GC)
	js.Global().Set("lanewiseCompile", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := ""
		if len(args) > 0 {
			request = args[0].String()
		}
		defer collection.Reset(time.Millisecond)
		return string(wasm.Respond([]byte(request)))
	}))
	select {}
}
