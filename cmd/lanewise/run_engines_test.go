package main

import "testing"

func TestInterpreterFindsUndefinedBehavior(t *testing.T) {
	const kernel = "//TEST_INPUT: ubuffer(data=[0 0], stride=4), name=b\nRWStructuredBuffer<int> b;\n" +
		"[shader(\"compute\")] [numthreads(3, 1, 1)] void computeMain(uint id: SV_DispatchThreadID) {\n"
	for _, c := range []struct {
		name, text string
		status     int
		stderr     string
	}{
		{"past.ispc", "export void main() {\nuniform int a[7];\na[programIndex] = 1; }", 1,
			"lanewise: past.ispc:3:2: out-of-bounds access in lane 7: index 7 of an array of 7\n"},
		// The compiler assumes that a loop assigns x, so it does not warn.
		{"unset.slang", kernel + "int x; for (uint i = 1; i != id; i = id) x = 0;\nif (x > 0) b[0] = 1; }", 1,
			"lanewise: unset.slang:5:7: uninitialized read of \"x\" in lane 1: the value decides a branch\n"},
		{"past.slang", kernel + "b[id] = 1; }", 0,
			"lanewise: past.slang:4:2: warning: out-of-bounds access in lane 2: index 2 of a buffer of 2; a read gives zero, and a write is dropped\n"},
	} {
		f := newDirectoryWith(t, map[string]string{c.name: c.text})
		if status, _, stderr := f.lanewise(t, "run --engine interp "+c.name); status != c.status || stderr != c.stderr {
			t.Errorf("%s: status %d, errors %q", c.name, status, stderr)
		}
	}
}
