package main

// This file runs WebAssembly, in V8 and in wazero.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lanewise/lanewise/host"
)

func v8Engine(name, scratch string, compile wasmCompiler, nodeFlags ...string) engine {
	return engine{name, func(k kernel, input []byte) (instance, error) {
		compiled, err := compile(k)
		if err != nil {
			return nil, err
		}
		driver, _, err := unpackDriver(scratch, "v8.mjs")
		if err != nil {
			return nil, err
		}
		path := filepath.Join(scratch, name+".wasm")
		if err := os.WriteFile(path, compiled.module, 0o644); err != nil {
			return nil, err
		}
		return startProcess(input, "node", append(nodeFlags, driver, path, compiled.groups)...)
	}}
}

type wazeroInstance struct {
	*host.Instance
	results host.Pointer
	args    []any
}

func wazeroEngine(name string, compile wasmCompiler) engine {
	return engine{name, func(k kernel, input []byte) (instance, error) {
		compiled, err := compile(k)
		if err != nil {
			return nil, err
		}
		w := &wazeroInstance{}
		if w.Instance, err = host.Load(compiled.module, host.Options{}); err != nil {
			return nil, err
		}
		if err := w.bindBuffers(input, compiled.groups); err != nil {
			return nil, errors.Join(err, w.close())
		}
		return w, nil
	}}
}

// bindBuffers puts the buffers in the module's memory, and chooses the kernel's arguments.
func (w *wazeroInstance) bindBuffers(input []byte, groups string) error {
	from, inputErr := host.Copy(w.Instance, input)
	to, outputErr := host.Copy(w.Instance, make([]byte, bufferSize))
	w.results, w.args = to, []any{from, to}
	if err := errors.Join(inputErr, outputErr); err != nil || groups == "" {
		return err
	}
	var x, y int
	if _, err := fmt.Sscanf(groups, "%d,%d", &x, &y); err != nil {
		return fmt.Errorf("groups=%s: %w", groups, err)
	}
	// A Slang kernel takes a block with each buffer's address and its count of words.
	block, err := host.Copy(w.Instance, []uint64{uint64(from), bufferSize / 4, uint64(to), bufferSize / 4})
	w.args = []any{block, x, y, 1}
	return err
}

func (w *wazeroInstance) run() (time.Duration, error) {
	runtime.LockOSThread() // the clock is the thread's, which keeps Go's collector out of the figure
	defer runtime.UnlockOSThread()
	var start, end unix.Timespec
	startErr := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &start)
	_, err := w.Call("kernel", w.args...)
	endErr := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &end)
	return time.Duration(end.Nano() - start.Nano()), errors.Join(startErr, err, endErr)
}

func (w *wazeroInstance) output() ([]byte, error) {
	return host.View[byte](w.Instance, w.results, bufferSize)
}

func (w *wazeroInstance) close() error { return w.Close() }
