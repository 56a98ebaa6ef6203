// Package wazero_test contains the end-to-end tests: what the compiler emits runs in wazero and must
// do what the interpreter does with the IR before any pass. This file has the two ways to run.
package wazero_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/debugger"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/ir/interp"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/playground/static"
	"github.com/lanewise/lanewise/protocol"
)

// The image is small, and its rows end partway through a gang.
const (
	imageWidth, imageHeight = 27, 14
	imageTime               = 1.5
)

// An outcome is all that a program's run shows.
type outcome struct {
	printed string
	pixels  []byte
	err     error
}

func (o outcome) String() string {
	return fmt.Sprintf("error: %v\npixels: %x\nprinted:\n%s", o.err, o.pixels, o.printed)
}

// matches reports whether o ended well and is the same as expected.
func (o outcome) matches(expected outcome) bool {
	return o.err == nil && removeInactiveLanes(o.printed) == removeInactiveLanes(expected.printed) && bytes.Equal(o.pixels, expected.pixels)
}

// removeInactiveLanes leaves out what print shows of inactive lanes, whose values are unspecified.
func removeInactiveLanes(printed string) string {
	segments := strings.Split(printed, "((")
	for n := 1; n < len(segments); n++ {
		_, segments[n], _ = strings.Cut(segments[n], "))")
	}
	return strings.Join(segments, "_")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func getError(result protocol.Result) error {
	if result.OK {
		return nil
	}
	return fmt.Errorf("the program does not compile: %v %s", result.Diagnostics, result.Fault)
}

func compile(request protocol.Request) protocol.Result {
	request.Emit = []protocol.Kind{protocol.Wasm}
	return compiler.Compile(request)
}

// instantiate loads what must have compiled, until the end of the test.
func instantiate(t *testing.T, result protocol.Result, options host.Options) *host.Instance {
	t.Helper()
	must(t, getError(result))
	instance, err := host.Load(result.Outputs.Wasm, options)
	must(t, err)
	t.Cleanup(func() { must(t, instance.Close()) })
	return instance
}

// A program is loaded into wazero or into the interpreter.
type program interface {
	host.Machine
	RunMain(plan protocol.RunPlan) error
	DrawImage(plan protocol.RunPlan, width, height int, time float32) (*image.NRGBA, error)
}

// runPlan runs every entry point of a plan.
func runPlan(p program, plan *protocol.RunPlan, printed *strings.Builder) (o outcome) {
	if plan.Main != "" {
		o.err = p.RunMain(*plan)
	}
	if plan.Image != "" && o.err == nil {
		var rendered *image.NRGBA
		if rendered, o.err = p.DrawImage(*plan, imageWidth, imageHeight, imageTime); o.err == nil {
			o.pixels = rendered.Pix
		}
	}
	if plan.Compute != nil {
		o.pixels, o.err = compute(p, plan.Compute, printed)
	}
	o.printed = printed.String()
	return o
}

func runWasm(result protocol.Result) outcome {
	if !result.OK {
		return outcome{err: getError(result)}
	}
	var printed strings.Builder
	instance, err := host.Load(result.Outputs.Wasm, host.Options{Stdout: &printed, Stderr: &printed})
	if err != nil {
		return outcome{err: err}
	}
	o := runPlan(instance, result.Plan, &printed)
	o.err = errors.Join(o.err, instance.Close())
	return o
}

// compute runs one frame of a Slang program, and prints its buffers.
func compute(machine host.Machine, plan *protocol.ComputePlan, printed io.Writer) (pixels []byte, err error) {
	computation, err := host.Start(machine, plan, host.ComputeOptions{Width: imageWidth, Height: imageHeight, Open: static.Open})
	if err != nil {
		return nil, err
	}
	if err := computation.RunFrame(imageTime); err != nil {
		return nil, err
	}
	if rendered := computation.Picture(); rendered != nil {
		pixels = rendered.Pix
	}
	return pixels, computation.Dump(printed, true)
}

// interpret runs the IR that the given passes leave.
func interpret(request protocol.Request, passes ...string) outcome {
	request.Passes = append([]string{}, passes...)
	m, result := inspect.IR(request, nil)
	if !result.OK {
		return outcome{err: getError(result)}
	}
	var printed strings.Builder
	options := interp.Options{Stdout: &printed, Stderr: &printed, StepLimit: 1e8}
	return runPlan(debugger.NewMachine(m, result.Plan, options), result.Plan, &printed)
}

// reference returns what the program does before any pass has touched it.
func reference(t *testing.T, request protocol.Request) outcome {
	t.Helper()
	expected := interpret(request)
	if expected.err != nil {
		t.Fatalf("before any pass:\n%s", expected)
	}
	return expected
}

// findFailingPass names the first pass after which the program no longer does what it should.
func findFailingPass(request protocol.Request, expected outcome) string {
	var names []string
	for _, pass := range passes.Pipeline(strings.HasSuffix(request.Main, ".slang"), request.Optimize != protocol.O0) {
		if names = append(names, pass.Name); !interpret(request, names...).matches(expected) {
			return "the last of the passes " + strings.Join(names, ",")
		}
	}
	return "the emitter or the engine"
}

func requireSame(t *testing.T, request protocol.Request, got, expected outcome) {
	t.Helper()
	if !got.matches(expected) {
		t.Errorf("suspect %s\nin wazero:\n%s\nin the interpreter:\n%s", findFailingPass(request, expected), got, expected)
	}
}

// checkAt compares the program at both optimization levels with the interpreter, at each gang size.
func checkAt(t *testing.T, request protocol.Request, gangSizes ...int) {
	for _, lanes := range gangSizes {
		t.Run(fmt.Sprint(lanes), func(t *testing.T) {
			t.Parallel()
			request := request
			request.Lanes = lanes
			expected := reference(t, request)
			for _, request.Optimize = range []protocol.Level{protocol.O0, protocol.O2} {
				t.Run(string(request.Optimize), func(t *testing.T) {
					requireSame(t, request, runWasm(compile(request)), expected)
				})
			}
		})
	}
}
