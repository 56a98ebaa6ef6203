package main

import (
	"os"
	"strings"
	"testing"
)

func TestUnknownFlagsAreNamedInFull(t *testing.T) {
	f := newDirectory(t)
	f.write("two.slang", twoStages)
	fileCount := len(must(os.ReadDir(string(f))))
	for flag := range strings.FieldsSeq(`-obfuscate -output-includes -heterogeneous -gdwarf -gM -Mg
		-fvk-x-shift -ffunction-sections -dM --obfuscate`) {
		status, _, stderr := f.lanewise(t, "build two.slang -entry paint -stage pixel -target spirv "+flag+" -o k.spv")
		if status != statusUsage || !strings.Contains(stderr, "unknown flag "+flag+" ") {
			t.Errorf("%s: status %d, errors %q", flag, status, stderr)
		}
	}
	if entries := must(os.ReadDir(string(f))); len(entries) != fileCount {
		t.Errorf("a rejected command line wrote a file: %v", entries)
	}
}

func TestCommandLineSyntax(t *testing.T) {
	f := newDirectory(t)
	f.write("my lib/far.isph", "#define FAR 60")
	f.write("quoted", "-I \"my lib\"\r\n'-DSUM=1 + 2' @nested\r\n")
	f.write("nested", encodeUTF16("-DONE=\"4\"", false))
	f.write("cycle", "@cycle")
	f.write("unclosed", `-I "my lib`)
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"run macros.ispc -I absent" + string(os.PathListSeparator) + "lib -DONE -DSUM=2", 0, "5 6 1 2\n", ""},
		{"run macros.ispc @quoted", 0, "5 60 4 3\n", ""},
		{"run hello.ispc -woff -wno-perf -lanes=4", 0, "4 lanes\n", ""},
		{"build hello.ispc -o -obfuscate", 0, "", ""},
		{"build hello.ispc @cycle", 2, "", "cycle includes itself"},
		{"build hello.ispc @unclosed", 2, "", "unclosed has a quote"},
		{"build test.slang -target spirv -target wgsl -o a.wgsl", 2, "", "each -target needs an -o"},
		{"build test.slang -o k.dxil", 2, "", "implies dxil output"},
		{"build hello.ispc -o k.spv", 2, "", "only for Slang"},
	} {
		status, stdout, stderr := f.lanewise(t, c.line)
		if status != c.status || stdout != c.stdout || !strings.Contains(stderr, c.stderr) || c.stderr == "" && stderr != "" {
			t.Errorf("%s: status %d, output %q, errors %q", c.line, status, stdout, stderr)
		}
	}
	if !f.has("-obfuscate") {
		t.Error("the value of -o was read as a flag")
	}
}

func TestOutputExtensionImpliesKind(t *testing.T) {
	f := newDirectory(t)
	for arguments, expected := range map[string]string{
		"k.wat": "(module", "k.lir": "module lanes 8", "k.h": "void other(", "k.mjs": "export ", "k.d.ts": "export ", "k.go": "package ",
		"k.bin": "\x00asm", "binary.wat --emit wasm": "\x00asm",
	} {
		status, _, stderr := f.lanewise(t, "build hello.ispc -o "+arguments)
		if status != 0 {
			t.Fatalf("-o %s: %s", arguments, stderr)
		}
		content := f.read(strings.Fields(arguments)[0])
		if !strings.Contains(content, expected) || strings.HasPrefix(content, "\x00asm") != (expected == "\x00asm") {
			t.Errorf("-o %s wrote %.40q, expected %q", arguments, content, expected)
		}
	}
}
