//go:build !unix

// This file is for systems with no process groups.

package ondemand

import "os/exec"

// stopChildrenToo has nothing to add: on Windows, Ctrl-C reaches every process of the console.
func stopChildrenToo(*exec.Cmd) {}
