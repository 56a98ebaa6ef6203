package main

// This file enforces time limits. Go cannot preempt wazero's machine code, so an endless loop would
// stall the garbage collector, and with it every timer in the process. The command therefore runs
// itself again as a child, which can be killed.

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// childMarker is in the environment of the child.
const childMarker = "LANEWISE_TIMED_CHILD"

// withTimeout runs work, which must be the entire command. A zero timeout disables it.
func withTimeout(timeout time.Duration, work func() error) error {
	switch {
	case timeout == 0:
		return work()
	case os.Getenv(childMarker) == "":
		return superviseChild(timeout)
	}
	scheduleExit(timeout)
	return work()
}

// scheduleExit ends a child whose parent has been killed outright.
func scheduleExit(timeout time.Duration) {
	time.AfterFunc(timeout, func() {
		time.Sleep(5 * time.Second)
		os.Exit(statusProgramError)
	})
}

// newSignalContext returns a context that a signal ends, so that a parent takes its child with it.
func newSignalContext() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func superviseChild(timeout time.Duration) error {
	self, err := os.Executable()
	if err != nil {
		return newInternalError(err.Error())
	}
	ctx, stopListening := newSignalContext()
	defer stopListening()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	child := exec.CommandContext(ctx, self, os.Args[1:]...)
	child.Env = append(os.Environ(), childMarker+"=1")
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	err = child.Run()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case ran && exit.Exited():
		return &failure{status: exit.ExitCode()}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return programError("the program timed out after %v", timeout)
	case ran || ctx.Err() != nil:
		return programError("the program was stopped (%v)", err)
	}
	return newInternalError(err.Error())
}
