package main

// This file has the part of the run command that is for Slang.

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/playground/static"
	"github.com/lanewise/lanewise/protocol"
)

// framesPerSecond spaces the frames that lead up to --time.
const framesPerSecond = 60

type computeFlags struct {
	dispatch []int
	dump     string
	frames   int
	inputs   []string
}

func addComputeFlags(command *cobra.Command) *computeFlags {
	c, flags := &computeFlags{}, command.Flags()
	flags.IntSliceVar(&c.dispatch, "dispatch", nil, "Slang: run `X,Y,Z` thread groups")
	flags.StringVar(&c.dump, "dump-buffers", "", "Slang: print the buffers marked out, in the `FORM` words or typed")
	flags.Lookup("dump-buffers").NoOptDefVal = "words"
	flags.IntVar(&c.frames, "frames", 1, "Slang: run `N` frames, the last of them at --time")
	flags.StringArrayVar(&c.inputs, "set", nil, "Slang: set a slider, colour, key or mouse: `NAME=NUMBER,...`")
	return c
}

func (c *computeFlags) check(language protocol.Language) error {
	switch {
	case language != protocol.Slang && (c.dispatch != nil || c.dump != "" || c.frames != 1 || c.inputs != nil):
		return errors.New("--dispatch, --dump-buffers, --frames and --set are only for Slang")
	case c.dump != "" && c.dump != "words" && c.dump != "typed":
		return fmt.Errorf("--dump-buffers must be words or typed, not %q", c.dump)
	case c.frames < 1:
		return errors.New("--frames must be at least 1")
	case c.dispatch != nil && (len(c.dispatch) != 3 || slices.Min(c.dispatch) < 0 || slices.Max(c.dispatch) > math.MaxInt32):
		return fmt.Errorf("--dispatch must be three counts, X,Y,Z, each from 0 to %d", math.MaxInt32)
	}
	return nil
}

func (o *runOptions) compute(machine host.Machine, plan *protocol.RunPlan, options host.ComputeOptions) error {
	if err := o.checkComputePlan(plan); err != nil {
		return err
	}
	computation, err := host.Start(machine, plan.Compute, options)
	if err != nil {
		return wrapRunError(err)
	}
	for _, input := range o.inputs {
		if err := setInput(computation, input); err != nil {
			return err
		}
	}
	for left := o.frames - 1; left >= 0; left-- {
		time := float64(o.time)
		if err := computation.RunFrame(max(min(0, time), time-float64(left)/framesPerSecond)); err != nil {
			return wrapRunError(err)
		}
	}
	if o.dump != "" {
		if err := computation.Dump(os.Stdout, o.dump == "typed"); err != nil {
			return err
		}
	}
	if o.image == "" {
		return nil
	}
	return writePNG(o.image, computation.Picture())
}

// checkComputePlan says what is missing from the program, or what the command line leaves unseen.
func (o *runOptions) checkComputePlan(plan *protocol.RunPlan) error {
	switch {
	case plan == nil:
		return programError("nothing to run: mark a compute entry point with [playground::CALL(x, y, z)], " +
			"or supply its parameters with //TEST_INPUT: lines")
	case o.image != "" && plan.Compute.Picture == nil:
		return programError("nothing to draw: --image saves the outputTexture of \"import rendering;\"")
	case o.image == "" && plan.Compute.Picture != nil:
		fmt.Fprintln(os.Stderr, "lanewise: the program draws an image: add --image OUT.png to save it")
	case o.dump == "" && plan.Compute.Dumps != nil:
		fmt.Fprintln(os.Stderr, "lanewise: the program has buffers marked out: add --dump-buffers to see them")
	case o.dump != "" && plan.Compute.Dumps == nil:
		fmt.Fprintln(os.Stderr, "lanewise: there is nothing to dump: no //TEST_INPUT: line marks a buffer out")
	}
	return nil
}

func setInput(computation *host.Computation, assignment string) error {
	name, list, _ := strings.Cut(assignment, "=")
	var values []float64
	for text := range strings.SplitSeq(list, ",") {
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return fmt.Errorf("--set must be NAME=NUMBER,..., not %q", assignment)
		}
		values = append(values, value)
	}
	return computation.Set(name, values...)
}

// newRelativeOpener opens a program's URLs as files in its directory, or else as those that the playground serves.
func newRelativeOpener(program string) func(string) ([]byte, error) {
	return func(address string) ([]byte, error) {
		parsed, err := url.Parse(address)
		if err != nil || parsed.Scheme != "" || parsed.Host != "" {
			return nil, fmt.Errorf("run does not use the network: save %s beside the program, and name that file", address)
		}
		path := filepath.Join(filepath.Dir(program), filepath.FromSlash(parsed.Path))
		if isRegularFile(path) {
			return os.ReadFile(path)
		}
		if content, err := static.Open(parsed.Path); err == nil {
			return content, nil
		}
		return nil, fmt.Errorf("there is no readable file %s", path)
	}
}
