package wazero_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/debugger"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

// TestSlangCorpus runs each program in testdata/slang, whose threads compare what they compute with
// known values. It does so in the interpreter as soon as the IR has lanes, and then as WebAssembly.
func TestSlangCorpus(t *testing.T) {
	t.Parallel()
	files := readFiles(t, "testdata/slang/*")
	for file := range files {
		name, isProgram := strings.CutSuffix(file, ".slang")
		if !isProgram {
			continue
		}
		for _, lanes := range []int{1, 4, 8, 16} {
			t.Run(fmt.Sprintf("%s/%d", name, lanes), func(t *testing.T) {
				t.Parallel()
				request := protocol.Request{Files: files, Main: file, Lanes: lanes, Run: true}
				expected := interpretSlang(t, request)
				for _, request.Optimize = range []protocol.Level{protocol.O0, protocol.O2} {
					t.Run(string(request.Optimize), func(t *testing.T) {
						if got := runSlang(t, request); !bytes.Equal(got, expected) {
							t.Errorf("the counters are\n%x in wazero, but\n%x in the interpreter", got, expected)
						}
					})
				}
			})
		}
	}
}

func runSlang(t *testing.T, request protocol.Request) []byte {
	result := compile(request)
	instance := instantiate(t, result, host.Options{})
	return runCounters(t, instance, result.Plan.Compute)
}

// interpretSlang runs as few passes as the interpreter needs: with barriers, those are more.
func interpretSlang(t *testing.T, request protocol.Request) []byte {
	last := "link-library"
	if strings.Contains(request.Files[request.Main], "GroupSync") {
		last = "split-barriers"
	}
	for _, pass := range passes.Pipeline(true, false) {
		if !slices.Contains(request.Passes, last) {
			request.Passes = append(request.Passes, pass.Name)
		}
	}
	m, result := inspect.IR(request, nil)
	must(t, getError(result))
	return runCounters(t, debugger.NewMachine(m, result.Plan, interp.Options{StepLimit: 1e8}), result.Plan.Compute)
}

// runCounters runs two thread groups, and returns the buffer that expect.slangh describes.
func runCounters(t *testing.T, machine host.Machine, plan *protocol.ComputePlan) []byte {
	plan.Dispatches[0].Groups[0] = 2
	computation, err := host.Start(machine, plan, host.ComputeOptions{Width: 1, Height: 1})
	must(t, err)
	must(t, computation.RunFrame(0))
	counters := bytes.Clone(computation.Bytes(plan.Dumps[0].Region))
	for thread, counter := range slices.Collect(slices.Chunk(counters, 8)) {
		if met, line := binary.LittleEndian.Uint32(counter), binary.LittleEndian.Uint32(counter[4:]); met == 0 || line != 0 {
			t.Fatalf("thread %d met %d expectations, and failed the one on line %d", thread, met, line)
		}
	}
	return counters
}
