package main

// This file runs a module in Node before it is accepted. The rewriting depends on the runtime's
// private tables, and a change in those gives a module that validates but crashes.

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/lanewise/lanewise/wasm/shrink/selftest"
)

//go:embed verify.ts
var verifyScript string

// verifyTimeout ends a module whose broken tables have sent the runtime into a loop.
const verifyTimeout = 5 * time.Minute

func verifyModule(module []byte, tags ...string) error {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), verifyTimeout)
	defer cancel()
	loader := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js")
	node := exec.CommandContext(ctx, "node", "--input-type=module-typescript", "--eval", verifyScript, "--", loader, selftest.Argument, strings.Join(tags, ","))
	node.Stdin = bytes.NewReader(module)
	output, err := node.CombinedOutput()
	if err != nil || !bytes.Contains(output, []byte(selftest.Passed)) {
		return fmt.Errorf("the shrunk module failed its self-test (exit error: %v):\n%.2000s", err, output)
	}
	return nil
}
