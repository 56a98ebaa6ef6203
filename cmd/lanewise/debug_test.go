package main

import (
	"strings"
	"testing"
)

func TestDebugBuildHasASourceMap(t *testing.T) {
	f := newDirectory(t)
	if status, _, stderr := f.lanewise(t, "build -g hello.ispc -o lib/a#1.wasm"); status != 0 {
		t.Fatal(stderr)
	}
	if !strings.HasSuffix(f.read("lib/a#1.wasm"), "./a%231.wasm.map") || !strings.Contains(f.read("lib/a#1.wasm.map"), `"sources":["hello.ispc"]`) {
		t.Error("the module does not lead to its map")
	}
	if _, module, _ := f.lanewise(t, "build -g hello.ispc -o -"); !strings.Contains(module, "data:application/json;base64,") {
		t.Error("a module on standard output does not hold its map")
	}
}

// Each program fails on its third line, with one that could have failed on either side.
func TestFailuresNameTheirLine(t *testing.T) {
	const start = "uniform int zero, kept; uniform int * uniform far = (uniform int * uniform)0x7ffffff0; " +
		"void (* uniform nowhere)(); export void set() { zero = 1; far = &kept; nowhere = NULL; }\n"
	inMain := func(statement string) string {
		return "export void main() { kept = 7 / (zero + 1);\n" + statement + "\nkept = 9 / (zero + 3); }"
	}
	for _, c := range []struct{ name, text, reason string }{
		{"load", inMain(`print("%", *far);`), "out of bounds"},
		{"null", inMain("*(uniform int * uniform)zero = 1;"), "null pointer"},
		{"scatter", inMain("far[programIndex * programIndex] = programIndex;"), "out of bounds"},
		{"division", inMain(`print("%", 1 / zero);`), "divide by zero"},
		{"varying division", inMain(`print("%", 1 % (programIndex + zero));`), "divide by zero"},
		{"null function", inMain("nowhere();"), "function pointer"},
		{"library", inMain("memset(far, 1, 100 + zero);"), "out of bounds"},
		{"library loop", inMain("if (programIndex > zero) kept = packed_store_active(far, programIndex);"), "out of bounds"},
		{"assert", inMain("assert(zero == 1);"), "assertion failed"},
		{"alloca", inMain("far = (uniform int * uniform)alloca(100000000 + zero);"), "stack"},
		{"callee", "noinline void fail() {\nkept = 1 / zero; }\nexport void main() { fail(); }", "divide by zero"},
		{"frames", "\nvoid dive(uniform int n) { uniform int a[999]; far = a; dive(n + 1); kept = a[n]; }\nexport void main() { dive(0); }", "stack"},
		{"recursion", "\nvoid dive(uniform int n) { dive(n + 1); kept = n; }\nexport void main() { dive(0); }", "stack"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := newDirectoryWith(t, map[string]string{"fails.ispc": start + c.text})
			for _, flags := range []string{"-O0", "-O2", "-g --lanes 4"} {
				status, _, stderr := f.lanewise(t, "run fails.ispc "+flags)
				if status != 1 || !strings.Contains(stderr, "fails.ispc:3:") || !strings.Contains(stderr, c.reason) {
					t.Errorf("%s: status %d, errors %q", flags, status, stderr)
				}
			}
		})
	}
}
