package main

// This file has the doctest command. Each sample runs in a child process, for the reason that
// child.go gives.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lanewise/lanewise/cmd/lanewise/doctest"
)

// childFlag makes the command run the one job on its standard input.
const childFlag = "run-job"

func doctestCommand() *cobra.Command {
	command := &cobra.Command{Use: "doctest FILE...", Short: "Compile and run the samples in Markdown and HTML files"}
	timeout := command.Flags().Duration("timeout", 30*time.Second, "fail a sample that runs for this `DURATION`")
	isChild := command.Flags().Bool(childFlag, false, "")
	command.Flags().Lookup(childFlag).Hidden = true
	command.RunE = func(_ *cobra.Command, pages []string) error {
		if *timeout <= 0 {
			return errors.New("--timeout must be positive")
		}
		if *isChild {
			return runJob(*timeout)
		}
		if err := requireFiles(command, pages); err != nil {
			return err
		}
		samples, err := readSamples(pages)
		if err != nil {
			return err
		}
		return checkSamples(samples, *timeout)
	}
	return command
}

var pageReaders = map[string]func(string, []byte) ([]*doctest.Sample, error){
	".md": doctest.FromMarkdown, ".markdown": doctest.FromMarkdown, ".mdx": doctest.FromMarkdown,
	".html": doctest.FromHTML, ".htm": doctest.FromHTML,
}

func readSamples(pages []string) (samples []*doctest.Sample, err error) {
	for _, page := range pages {
		read := pageReaders[strings.ToLower(filepath.Ext(page))]
		if read == nil {
			return nil, fmt.Errorf("%s does not end in .md, .markdown, .mdx, .html or .htm", page)
		}
		content, err := os.ReadFile(page)
		if err != nil {
			return nil, err
		}
		found, err := read(page, content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", page, err)
		}
		samples = append(samples, found...)
	}
	return samples, nil
}

func checkSamples(samples []*doctest.Sample, timeout time.Duration) error {
	ctx, stopListening := newSignalContext()
	defer stopListening()
	var failed, ignored int
	status := statusProgramError
	for _, sample := range samples {
		if sample.Ignored() {
			ignored++
			continue
		}
		err := sample.Check(func(job doctest.Job) (doctest.Outcome, error) { return runInChild(ctx, job, timeout) })
		if ctx.Err() != nil {
			return programError("doctest was stopped")
		}
		if errors.Is(err, doctest.ErrInternal) {
			status = statusInternalError
		}
		if err != nil {
			failed++
			fmt.Fprintf(os.Stderr, "%s:%d:1: error: %v\n", sample.Page, sample.Line, err)
		}
	}
	fmt.Printf("%d passed, %d failed, %d ignored\n", len(samples)-failed-ignored, failed, ignored)
	if failed > 0 {
		return &failure{status: status}
	}
	return nil
}

func runInChild(ctx context.Context, job doctest.Job, timeout time.Duration) (outcome doctest.Outcome, err error) {
	self, err := os.Executable()
	if err != nil {
		return outcome, err
	}
	var jobJSON, outcomeJSON, stderr bytes.Buffer
	if err := json.NewEncoder(&jobJSON).Encode(job); err != nil {
		return outcome, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	child := exec.CommandContext(ctx, self, "doctest", "--"+childFlag, "--timeout", timeout.String())
	child.Stdin, child.Stdout, child.Stderr = &jobJSON, &outcomeJSON, &stderr
	switch err := child.Run(); {
	case err == nil:
		err = json.Unmarshal(outcomeJSON.Bytes(), &outcome)
		return outcome, err
	case ctx.Err() != nil:
		return outcome, fmt.Errorf("the sample timed out after %v", timeout)
	case child.ProcessState.ExitCode() == statusProgramError:
		return outcome, errors.New(strings.TrimSpace(strings.TrimPrefix(stderr.String(), "lanewise:")))
	default:
		return outcome, fmt.Errorf("%w: %v\n%s", doctest.ErrInternal, err, &stderr)
	}
}

func runJob(timeout time.Duration) error {
	scheduleExit(timeout)
	var job doctest.Job
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		return err
	}
	outcome, err := job.Run()
	if err != nil {
		return programError("%v", err)
	}
	return json.NewEncoder(os.Stdout).Encode(outcome)
}
