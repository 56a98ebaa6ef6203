package main

// This file reports errors and maps them to exit statuses.

import (
	"errors"
	"fmt"
	"os"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// The exit statuses.
const (
	statusProgramError  = 1 // the program has errors, failed an assert, trapped or timed out
	statusUsage         = 2
	statusInternalError = 3 // a bug in Lanewise
)

// A failure is an error with an exit status. Every other error is wrong usage.
type failure struct {
	status int
	// message is empty when the cause has been printed already.
	message string
}

func (f *failure) Error() string { return f.message }

func programError(format string, args ...any) error {
	return &failure{statusProgramError, fmt.Sprintf(format, args...)}
}

func newInternalError(description string) error {
	return &failure{statusInternalError, "internal error; this is a bug in Lanewise, not in your program: " + description}
}

// compile runs a request and prints its diagnostics.
func compile(request protocol.Request) (protocol.Result, error) {
	result := compiler.CompileWith(request, diskFiles)
	return result, report(result)
}

func report(result protocol.Result) error {
	for _, diagnostic := range result.Diagnostics {
		fmt.Fprintln(os.Stderr, diagnostic)
	}
	return getExitError(result)
}

// getExitError returns the error that gives a result its exit status.
func getExitError(result protocol.Result) error {
	switch {
	case result.Fault != "":
		return newInternalError(result.Fault)
	case !result.OK:
		return &failure{status: statusProgramError}
	}
	return nil
}

// wrapRunError gives the error of a running program its exit status.
func wrapRunError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, host.ErrAssertion): // it has printed its own message
		return &failure{status: statusProgramError}
	}
	return programError("%v", err)
}
