package main

// This file has the run command.

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

type runOptions struct {
	*compileFlags
	*computeFlags
	image, size, engine string
	time                float32
	timeout             time.Duration
	cores               int
}

const maxCores = 256

func runCommand() *cobra.Command {
	command := &cobra.Command{Use: "run FILE...", Short: "Compile a program and run it", Args: requireFiles}
	options, flags := &runOptions{compileFlags: addCompileFlags(command), computeFlags: addComputeFlags(command)}, command.Flags()
	flags.StringVar(&options.image, "image", "", "draw the program's image, and write it to `OUT.png`")
	flags.StringVar(&options.size, "size", "512x512", "the image's size in pixels, `WxH`")
	flags.Float32Var(&options.time, "time", 0, "the time to draw, in `SECONDS`")
	flags.DurationVar(&options.timeout, "timeout", 0, "stop after a `DURATION` such as 5s")
	flags.StringVar(&options.engine, "engine", "wasm", "run on `ENGINE`: wasm, or interp for the IR interpreter")
	flags.IntVar(&options.cores, "cores", min(runtime.GOMAXPROCS(0), maxCores), "use at most `N` threads")
	flags.BoolVar(&options.Request.RuntimeChecks, "runtime-checks", true, "trap on undefined behavior, such as a null dereference")
	command.RunE = func(_ *cobra.Command, files []string) error {
		if options.timeout < 0 {
			return errors.New("--timeout must not be negative")
		}
		if options.cores < 1 || options.cores > maxCores {
			return fmt.Errorf("--cores must be from 1 to %d", maxCores)
		}
		options.Request.AutoThreads = options.cores > 1 && !flags.Changed("threads")
		return withTimeout(options.timeout, func() error { return options.run(files) })
	}
	return command
}

func (o *runOptions) run(files []string) error {
	load := engines[o.engine]
	if load == nil {
		return fmt.Errorf("--engine must be wasm or interp, not %q", o.engine)
	}
	width, height, err := parseSize(o.size)
	if err != nil {
		return err
	}
	if err := rejectOverwrite(o.image, files); err != nil {
		return err
	}
	request, err := o.newRequest(files)
	if err != nil {
		return err
	}
	if err := o.check(request.Language); err != nil {
		return err
	}
	request.Run = true
	if o.dispatch != nil {
		request.Dispatch = (*[3]int)(o.dispatch)
	}
	program, plan, err := load(request, o.cores)
	if err != nil {
		return err
	}
	if request.Language == protocol.Slang {
		return o.compute(program, plan, host.ComputeOptions{Width: width, Height: height, Open: newRelativeOpener(files[0])})
	}
	if err := o.checkPlan(plan); err != nil {
		return err
	}
	if o.image == "" {
		return wrapRunError(program.RunMain(*plan))
	}
	rendered, err := program.DrawImage(*plan, width, height, o.time)
	if err != nil {
		return wrapRunError(err)
	}
	return writePNG(o.image, rendered)
}

func parseSize(size string) (width, height int, err error) {
	w, h, _ := strings.Cut(size, "x")
	width, widthErr := strconv.Atoi(w)
	height, heightErr := strconv.Atoi(h)
	if widthErr != nil || heightErr != nil || min(width, height) < 1 || max(width, height) > host.MaxImageSide {
		return 0, 0, fmt.Errorf("--size must be WIDTHxHEIGHT, each from 1 to %d, not %q", host.MaxImageSide, size)
	}
	return width, height, nil
}

// checkPlan says what is missing if the program cannot do what the command line asks.
func (o *runOptions) checkPlan(plan *protocol.RunPlan) error {
	switch {
	case o.image != "" && (plan == nil || plan.Image == ""):
		return programError("nothing to draw: --image calls\n" +
			"  export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[])")
	case plan == nil:
		return programError("nothing to run: write export void main(), or name another function with --entry")
	case o.image == "" && plan.Main == "":
		return programError("the program only draws an image: run it with --image OUT.png")
	}
	return nil
}

func writePNG(path string, rendered image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, rendered); err != nil {
		return newInternalError(err.Error())
	}
	return writeOutput(path, encoded.Bytes())
}
