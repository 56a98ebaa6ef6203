package host

// This file explains the calls that do not return: why, and at which source line.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/sys"

	"github.com/lanewise/lanewise/protocol"
)

// explainFailure converts wazero's error for a failed call to this package's.
func (i *Instance) explainFailure(err error) error {
	if _, exited := errors.AsType[*sys.ExitError](err); exited { // only an assert exits
		return fmt.Errorf("%w: %s", ErrAssertion, strings.TrimSpace(string(i.stderr.kept)))
	}
	if failure := i.workers.failure.Load(); failure != nil {
		return *failure
	}
	return explainTrap(i.module, err)
}

func explainTrap(module api.Module, err error) error {
	reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "wasm error: "), "\n")
	flag := module.ExportedGlobal(protocol.ExportStackOverflow)
	if reason == "stack overflow" || flag != nil && flag.Get() != 0 {
		return addPosition(module, ErrStackOverflow, err)
	}
	reason = cmp.Or(readExportedString(module, protocol.ExportTrapMessage), trapReasons[reason], reason)
	return addPosition(module, fmt.Errorf("%w: %s", ErrTrap, reason), err)
}

// trapReasons rewords the traps that wazero names after WebAssembly's own machinery.
var trapReasons = map[string]string{
	"unreachable":                 "it reached code that must never run",
	"invalid table access":        "it called a null or bad function pointer",
	"indirect call type mismatch": "it called a function through a pointer of another type",
}

// sourceFramePattern matches a frame of wazero's stack trace that has a line. The library's have none.
var sourceFramePattern = regexp.MustCompile(`(?m)^\t\t0x[0-9a-f]+: (.+:\d+:\d+)$`)

// addPosition puts "FILE:LINE:COLUMN: " before the explanation of a trap, if the module says where it was.
func addPosition(module api.Module, explanation, cause error) error {
	if frame := sourceFramePattern.FindStringSubmatch(cause.Error()); frame != nil {
		return fmt.Errorf("%s: %w", frame[1], explanation)
	}
	if position := readExportedString(module, protocol.ExportLastRecursion); position != "" && explanation == ErrStackOverflow {
		return fmt.Errorf("%s: %w", position, explanation)
	}
	return explanation
}

// readExportedString returns the zero-terminated text whose address an optional export returns, or "".
func readExportedString(module api.Module, name string) string {
	export := module.ExportedFunction(name)
	if export == nil {
		return ""
	}
	results, err := export.Call(context.Background())
	if err != nil || results[0] == 0 || results[0] >= uint64(len(getMemory(module))) {
		return ""
	}
	text, _, _ := bytes.Cut(getMemory(module)[results[0]:], []byte{0})
	return string(text)
}

func getMemory(module api.Module) []byte {
	memory := module.Memory()
	pageCount, _ := memory.Grow(0) // its Size wraps at 4 GiB
	contents, _ := memory.Read(0, uint32(min(int64(pageCount)*pageSize, math.MaxUint32)))
	return contents
}

// A recorder passes on what is written to it, and keeps the start of it for an error message.
type recorder struct {
	next io.Writer
	kept []byte
}

const maxRecorded = 4096

func (r *recorder) Write(text []byte) (int, error) {
	r.kept = append(r.kept, text[:min(len(text), maxRecorded-len(r.kept))]...)
	if r.next == nil {
		return len(text), nil
	}
	return r.next.Write(text)
}
