// Command wasip1 is the compiler for any WASI runtime. It reads one JSON request a line on
// standard input, and writes one JSON response a line on standard output.
package main

import (
	"fmt"
	"os"

	"github.com/lanewise/lanewise/wasm"
)

func main() {
	wasm.TuneCollector()
	if err := wasm.Serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "lanewise:", err)
		os.Exit(1)
	}
}
