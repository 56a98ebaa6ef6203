//go:build js

// Command debugger is the lane debugger for a browser, which fetches it when it is first used. As
// soon as it starts it defines
//
//	globalThis.lanewiseDebug(orderJSON: string): string
//
// An order is a debugger.Command, with a debugger.Launch in "launch" to start a session first. The
// response is a debugger.View, or {"error": "..."}.
package main

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"github.com/lanewise/lanewise/debugger"
	_ "github.com/lanewise/lanewise/wasm/shrink/selftest"
)

type server struct{ session *debugger.Session }

func (s *server) obey(text string) (answer any) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = map[string]string{"error": fmt.Sprint(cause)}
		}
	}()
	var order struct {
		debugger.Command
		Launch *debugger.Launch `json:"launch"`
	}
	err := json.Unmarshal([]byte(text), &order)
	if err == nil && order.Launch != nil {
		if s.session != nil {
			s.session.Close()
		}
		s.session, err = debugger.Start(*order.Launch)
	}
	if err != nil {
		panic(err)
	}
	return s.session.Do(order.Command)
}

func main() {
	debug.SetGCPercent(200)
	s := &server{}
	js.Global().Set("lanewiseDebug", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, _ := json.Marshal(s.obey(args[0].String())) // a view has no floats, so it always encodes
		return string(answer)
	}))
	select {}
}
