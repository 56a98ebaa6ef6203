package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBuildAcceptsOnlyModuleThatRuns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "empty.wasm")
	if err := build(path, "./testdata/empty"); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	corrupt := bytes.Replace(module, []byte(tableHeader), []byte("\xf0"+tableHeader[1:]), 1)
	if err := verifyModule(corrupt); err == nil || !strings.Contains(err.Error(), "invalid function symbol table") {
		t.Errorf("a module with a corrupt function table gave %v", err)
	}
}

func TestUnknownInstructionIsRejected(t *testing.T) {
	if _, err := shrink([]byte("\x00asm\x01\x00\x00\x00\x0a\x05\x01\x03\x00\xfd\x00")); err == nil {
		t.Error("an unknown instruction was accepted")
	}
}

func TestSignedNumbersRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		expected := rapid.Int().Draw(t, "number")
		r := reader(appendSigned(nil, expected))
		if actual := r.signed(); actual != expected || len(r) > 0 {
			t.Fatalf("read %d, with %d bytes left", actual, len(r))
		}
	})
}
