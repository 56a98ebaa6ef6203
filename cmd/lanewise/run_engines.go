package main

// This file has the two ways to run a program: as WebAssembly, or in the IR interpreter.

import (
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/debugger"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// A program is compiled and ready to follow its plan. It lasts as long as the process.
type program interface {
	host.Machine
	RunMain(plan protocol.RunPlan) error
	DrawImage(plan protocol.RunPlan, width, height int, time float32) (*image.NRGBA, error)
}

var engines = map[string]func(request protocol.Request, cores int) (program, *protocol.RunPlan, error){
	"wasm":   loadWasm,
	"interp": loadInterpreted,
}

func loadWasm(request protocol.Request, cores int) (program, *protocol.RunPlan, error) {
	request.Emit, request.TrapLines = []protocol.Kind{protocol.Wasm}, true
	result, err := compile(request)
	if err != nil {
		return nil, nil, err
	}
	instance, err := host.Load(result.Outputs.Wasm, host.Options{Stdout: os.Stdout, Stderr: os.Stderr, Threads: cores})
	switch {
	case errors.Is(err, host.ErrMissingImport):
		return nil, nil, programError("%v", err)
	case err != nil:
		return nil, nil, newInternalError(err.Error())
	}
	return instance, result.Plan, nil
}

// loadInterpreted runs a program as the lane debugger does, and checks its accesses. IR text is run
// as the last pass leaves it.
func loadInterpreted(request protocol.Request, _ int) (program, *protocol.RunPlan, error) {
	request.Threads, request.AutoThreads = false, false
	if request.Language != protocol.LIR {
		request.Instrument = protocol.Steps
	}
	module, result := inspect.IR(request, &diskFiles)
	if err := report(result); err != nil {
		return nil, nil, err
	}
	options := interp.Options{Stdout: os.Stdout, Stderr: os.Stderr}
	if request.Instrument != "" {
		options.Check, options.AllowsNullPage = newFindingHandler(), request.Language == protocol.Slang
	}
	return debugger.NewMachine(module, result.Plan, options), result.Plan, nil
}

// newFindingHandler returns a handler that stops at undefined behavior, or warns once for each position if it is non-fatal.
func newFindingHandler() func(interp.Finding) bool {
	warned := map[source.Pos]bool{}
	return func(found interp.Finding) (stop bool) {
		if found.IsNonFatal && !warned[found.Pos] {
			warned[found.Pos] = true
			fmt.Fprintf(os.Stderr, "lanewise: %s: warning: %s\n", found.Pos, found.Message)
		}
		return !found.IsNonFatal
	}
}
