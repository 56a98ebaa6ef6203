//go:build unix

// This file stops a build's whole tree of processes.

package ondemand

import (
	"os/exec"
	"syscall"
)

// stopChildrenToo keeps npm from working on in a directory that has been removed.
func stopChildrenToo(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
