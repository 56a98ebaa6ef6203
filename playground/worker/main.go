//go:build js && wasm

// Command worker is the Cloudflare Worker: the handler of package share, over an R2 bucket.
// Cloudflare serves the site itself, as wrangler.jsonc asks. It is not promised API.
//
// Each request starts this program afresh, so it imports as little as it can.
package main

import (
	"io/fs"
	"log"
	"syscall/js"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"

	"github.com/lanewise/lanewise/playground/share"
)

func main() {
	workers.Serve(share.Handler(bucket{cloudflare.GetBinding("SHARES")}, allow))
}

// allow queries Cloudflare's rate limiter. While that is out of order, nobody is rejected.
func allow(client string) bool {
	outcome, err := await(cloudflare.GetBinding("SHARE_LIMIT").Call("limit", map[string]any{"key": client}))
	if err != nil {
		log.Printf("rate limit: %v", err)
		return true
	}
	return outcome.Get("success").Bool()
}

// A bucket is a [share.Store]. It calls R2's binding itself, because the library's wrapper has no
// conditional write.
type bucket struct{ binding js.Value }

func (b bucket) Get(key string) ([]byte, error) {
	object, err := await(b.binding.Call("get", key))
	if err != nil {
		return nil, err
	}
	if object.IsNull() {
		return nil, fs.ErrNotExist
	}
	buffer, err := await(object.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	value := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(value, js.Global().Get("Uint8Array").New(buffer))
	return value, nil
}

func (b bucket) Create(key string, value []byte) error {
	ifAbsent := js.Global().Get("Headers").New(map[string]any{"If-None-Match": "*"})
	return b.put(key, value, map[string]any{"onlyIf": ifAbsent})
}

func (b bucket) Replace(key string, value []byte) error { return b.put(key, value, map[string]any{}) }

func (b bucket) put(key string, value []byte, options map[string]any) error {
	array := js.Global().Get("Uint8Array").New(len(value))
	js.CopyBytesToJS(array, value)
	object, err := await(b.binding.Call("put", key, array, options))
	if err == nil && object.IsNull() {
		return fs.ErrExist
	}
	return err
}

func await(promise js.Value) (result js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = js.Error{Value: args[0]}
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return result, err
}
