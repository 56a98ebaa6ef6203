// Package wasm is the JSON protocol of the compiler's own WebAssembly builds: a protocol.Request
// goes in and a protocol.Result comes out. The directories js and wasip1 have the two entry points.
//
// This package is not promised API.
package wasm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// TuneCollector trades memory for speed. A compilation's garbage is small and dies all at once,
// and WebAssembly has no second thread to collect it on.
func TuneCollector() {
	debug.SetGCPercent(1600)
	debug.SetMemoryLimit(1 << 30)
}

// Respond responds to one request with one line of JSON, without its line ending. A request that
// cannot be read gets a result that is not ok, like any other error.
func Respond(requestJSON []byte) []byte {
	var request protocol.Request
	var result protocol.Result
	if err := json.Unmarshal(requestJSON, &request); err != nil {
		result.Diagnostics = []protocol.Diagnostic{{Severity: protocol.Error, Message: "bad request: " + err.Error()}}
	} else {
		result = compiler.Compile(request)
	}
	// A Result is POD with no floats, so encoding it cannot fail.
	response, _ := json.Marshal(result)
	return response
}

// Serve responds to each line of in with a line on out, until in ends. It skips blank lines.
func Serve(in io.Reader, out io.Writer) error {
	lines := bufio.NewReaderSize(in, 1<<16)
	for {
		line, readErr := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			if _, err := out.Write(append(Respond(line), '\n')); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}
