package doctest

// This file runs a compiled sample as an embed does, up to its first frame.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/playground/static"
	"github.com/lanewise/lanewise/protocol"
)

// A Job is a compiled sample. It is plain data, so that another process can run it.
type Job struct {
	Module        []byte
	Plan          protocol.RunPlan
	Width, Height int
}

// An Outcome is what a sample did.
type Outcome struct {
	Printed string
	// Trap is the message of a trap or a failed assert.
	Trap string
}

// Run runs the job in this process, for as long as it takes.
func (j Job) Run() (Outcome, error) {
	var printed, stderr boundedBuffer
	instance, err := host.Load(j.Module, host.Options{Stdout: &printed, Stderr: &stderr})
	if err != nil {
		return Outcome{}, fmt.Errorf("the sample cannot run: %w", err)
	}
	defer func() { _ = instance.Close() }() // the outcome is known by then

	var computation *host.Computation
	if j.Plan.Compute != nil {
		options := host.ComputeOptions{Width: j.Width, Height: j.Height, Open: openStatic}
		if computation, err = host.Start(instance, j.Plan.Compute, options); err != nil {
			return Outcome{}, fmt.Errorf("the sample cannot run: %w", err)
		}
		if err = computation.RunFrame(0); err == nil {
			err = computation.Dump(&printed, true)
		}
	}
	if j.Plan.Main != "" {
		err = instance.RunMain(j.Plan)
	}
	if j.Plan.Image != "" && err == nil {
		_, err = instance.DrawImage(j.Plan, j.Width, j.Height, 0)
	}
	outcome := Outcome{Printed: string(printed)}
	if errors.Is(err, host.ErrAssertion) && stderr != nil {
		outcome.Trap = strings.TrimSpace(string(stderr))
	} else if err != nil {
		outcome.Trap = err.Error()
	}
	return outcome, nil
}

// boundedBuffer keeps as much as an embed shows.
type boundedBuffer []byte

func (c *boundedBuffer) Write(text []byte) (int, error) {
	const limit = 1 << 20
	*c = append(*c, text[:min(len(text), limit-len(*c))]...)
	return len(text), nil
}

// openStatic opens the files that an embed finds at a relative URL.
func openStatic(url string) ([]byte, error) {
	content, err := static.Open(url)
	if err != nil {
		return nil, fmt.Errorf("doctest does not fetch %s: mark the sample //@ norun", url)
	}
	return content, nil
}
