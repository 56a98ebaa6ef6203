package main

// These tests are of the flags for object files and performance warnings. Package
// wazero_test/objects links and runs objects.

import (
	"strings"
	"testing"
)

func TestObjectFlags(t *testing.T) {
	for flags, name := range map[string]string{"-o k.o": "k.o", "--emit obj": "caller.o", "--emit-obj --pic -o k.bin": "k.bin"} {
		f := newDirectory(t)
		if status, _, stderr := f.lanewise(t, "build caller.ispc "+flags); status != 0 || !strings.Contains(f.read(name), "\x07linking") {
			t.Errorf("%s: status %d, errors %q", flags, status, stderr)
		}
	}
}

func TestOnlyAModuleNeedsDefinitions(t *testing.T) {
	f := newDirectory(t)
	f.write("k.ispc", "extern uniform int base; uniform int get(); export uniform int sum() { return base + get(); }")
	for line, expected := range map[string]int{"check": 0, "build -h k.h": 0, "build -M": 0, "build": 1, "check -o k.wasm": 1} {
		if status, _, stderr := f.lanewise(t, line+" k.ispc"); status != expected || (status == 1) != strings.Contains(stderr, "defined nowhere") {
			t.Errorf("%s: status %d, expected %d; errors %q", line, status, expected, stderr)
		}
	}
}

func TestPerformanceWarnings(t *testing.T) {
	f := newDirectory(t)
	f.write("k.ispc", `export void permute(uniform float a[], uniform float b[], uniform int order[], uniform int n) {
	foreach (i = 0 ... n) {
		float x = a[order[i]];
#pragma ignore warning(perf)
		x += b[order[i] + 1];
#pragma ignore warning
		x += b[order[i] / 2];
		b[order[i]] = x;
	}
}
export void main() {}`)
	const both = "k.ispc:3:14: warning: performance: this load is a gather k.ispc:8:15: warning: performance: this store is a scatter"
	for line, expected := range map[string]string{
		"build": both, "check": both, "build -o k.o --werror": both, "build --wno-perf": "", "check --woff": "", "build -O0": "", "run": "",
	} {
		status, _, stderr := f.lanewise(t, line+" k.ispc")
		var warnings []string
		for message := range strings.Lines(stderr) {
			if start, _, ok := strings.Cut(message, ", which"); ok {
				warnings = append(warnings, start)
			}
		}
		if status != 0 || strings.Join(warnings, " ") != expected {
			t.Errorf("%s: status %d, errors %q", line, status, stderr)
		}
	}
}
