package main

import (
	"regexp"
	"strings"
	"testing"
)

func newOptDirectory(t *testing.T) directory {
	return newDirectoryWith(t, map[string]string{
		"k.ispc": "struct P { int8 k; float x; };\nint low(int x) {\n    if (x < 0) x = 7;\n    return x;\n}\n" +
			"export void main() { print(\"%\\n\", low(programIndex - 1)); }\nfloat unused(uniform float a[], int i) { return a[i]; }\n",
		"k.slang": "RWStructuredBuffer<float> r;\n[shader(\"compute\")] [numthreads(4, 1, 1)] void k(uint i: SV_DispatchThreadID) { r[i] = 7; }\n",
		"bad.lir": "module lanes 8 masked\nfunc",
	})
}

func TestOptShowsThePasses(t *testing.T) {
	f := newOptDirectory(t)
	for _, c := range []struct {
		line     string
		status   int
		expected string
	}{
		{"opt k.ispc --trace", 0, `(?s)\nmask#1 +[\d.]+ +\d+ +\+\d+  Turns.*\n    k\.ispc:7:\d+: remark: gather`},
		{"opt k.ispc --trace --skip coalesce", 0, `\ncoalesce#1 +0\.00 +\d+ +off `},
		{"opt k.ispc --diff mask --function low", 0, `(?s)^--- @low\tbefore mask#1\n\+\+\+ @low\tafter mask#1\n@@ -1,\d+ \+1,\d+ @@\n.*\n-  store %x\.1, 7:i32x8\n`},
		{"opt k.ispc --graph lower --function low", 0, `"\^entry" \[color=red, xlabel="divergent"\];\n  "\^entry" -> "\^then" \[label="true"\]`},
		{"opt k.ispc --types", 0, `soa<8>: size 40, alignment 4\n +0 +8  k: soa<8> int8\n +8 +32  x: soa<8> float\n`},
		{"opt k.slang --diff infer-uniformity", 0, `\n\+.*i32x8`},
		{"opt k.slang --emit wgsl --dump leave-ssa", 0, `^; after leave-ssa#1\nmodule .* for wgsl\n`},
		{"opt k.ispc --diff simplify#99", 2, `no step "simplify#99" ran`},
		{"opt k.ispc --skip mask", 2, `"mask" is not optional`},
		{"opt k.ispc --dump mask --function absent", 2, `no function @absent`},
		{"opt k.ispc --edit mask=bad.lir", 1, `^bad\.lir:2:\d+: error: `},
	} {
		if status, stdout, stderr := f.lanewise(t, c.line); status != c.status || !regexp.MustCompile(c.expected).MatchString(stdout+stderr) {
			t.Errorf("%s: status %d, printed\n%s%s", c.line, status, stdout, stderr)
		}
	}
	_, own, _ := f.lanewise(t, "opt k.ispc --diff all")
	if _, all, _ := f.lanewise(t, "opt k.ispc --diff all --library"); strings.Contains(own, "--- @lanewise_alloc") || !strings.Contains(all, "--- @lanewise_alloc") {
		t.Error("the library is not shown just when it is asked for")
	}
}

func TestADumpCanBeEditedAndRun(t *testing.T) {
	f := newOptDirectory(t)
	_, dump, _ := f.lanewise(t, "opt k.ispc --dump mask --lanes 4")
	f.write("k.lir", strings.ReplaceAll(dump, " 7:i32x4", " 42:i32x4"))
	if _, stdout, stderr := f.lanewise(t, "run k.lir"); stdout != "[42,0,1,2]\n" {
		t.Errorf("the edited dump printed %q and %q", stdout, stderr)
	}
	if _, stdout, stderr := f.lanewise(t, "opt k.ispc --lanes 4 --edit mask=k.lir --diff edit"); !regexp.MustCompile(`\n-.* 7:i32x4.*\n\+.* 42:i32x4`).MatchString(stdout) {
		t.Errorf("the edit is shown as %s%s", stdout, stderr)
	}
}
