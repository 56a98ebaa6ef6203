package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func encodeUTF16(text string, isBigEndian bool) string {
	return must(unicode.UTF16(unicode.Endianness(!isBigEndian), unicode.UseBOM).NewEncoder().String(text))
}

const printingEntryPoint = `
	[shader("compute")] [numthreads(1, 1, 1)] void computeMain() { Point p = { 7 }; printf("%d é😀\n", p.x); }
	//TEST_INPUT: set unused = out ubuffer(data=[0])
	RWStructuredBuffer<int> unused;`

func TestUTF16CompilesLikeUTF8(t *testing.T) {
	files := map[string]string{
		"a.ispc":      "#include \"point.isph\"\r\nexport void main() { uniform Point p = { 7 }; print(\"% é😀\\n\", p.x); }",
		"point.isph":  "struct Point { int x; };",
		"a.compute":   "import point;\r\n" + printingEntryPoint,
		"point.slang": "struct Point { int x; };",
	}
	for _, isBigEndian := range []bool{false, true} {
		f := newDirectoryWith(t, nil)
		for name, text := range files {
			f.write(name, encodeUTF16(text, isBigEndian))
		}
		for _, main := range []string{"a.ispc", "a.compute"} {
			if status, stdout, stderr := f.lanewise(t, "run "+main); status != 0 || stdout != "7 é😀\n" {
				t.Errorf("%s: status %d, output %q, errors %q", main, status, stdout, stderr)
			}
		}
	}
}

func TestOneFileReachedByTwoPathsIsReadOnce(t *testing.T) {
	f := newDirectoryWith(t, map[string]string{
		"a.ispc": `#include "point.isph"
			#include <point.isph>
			#include "link/point.isph"
			#include "other/point.isph"
			export void main() { uniform Point p = { 7 }; print("% %\n", p.x, OTHER); }`,
		"point.isph":       "#pragma once\n#include \"x.isph\"",
		"x.isph":           "struct Point { int x; };",
		"other/point.isph": "#pragma once\n#include \"x.isph\"", // the same name and text, but another file
		"other/x.isph":     "#define OTHER 8",
		"a.slang":          "import point;\nimport other.user;\nimport link.point;\n" + printingEntryPoint,
		"point.slang":      "struct Point { int x; };",
		"other/user.slang": "import point;",
	})
	must(0, os.Symlink(".", filepath.Join(string(f), "link")))
	for main, expected := range map[string]string{"a.ispc": "7 8\n", "a.slang": "7 é😀\n"} {
		if status, stdout, stderr := f.lanewise(t, "run "+main+" -I"+string(f)); status != 0 || stdout != expected {
			t.Errorf("%s: status %d, output %q, errors %q", main, status, stdout, stderr)
		}
	}
}

func TestIncludeInOtherLetterCaseIsFoundWithWarning(t *testing.T) {
	f := newDirectoryWith(t, map[string]string{
		"src/a.hlsl":            "#include \"..\\Shared\\POINT.hlsli\"\n#include <point.hlsli>\n" + printingEntryPoint,
		"shared/Point.HLSLI":    "#pragma once\nstruct Point { int x; };",
		"b.slang":               "import Shared.Geometry;\n" + printingEntryPoint,
		"shared/geometry.slang": "struct Point { int x; };",
	})
	if f.has("SHARED") {
		t.Skip("this file system ignores letter case itself")
	}
	for main, expected := range map[string]string{
		"src/a.hlsl": `src/a.hlsl:1:10: warning: there is no file "Shared/POINT.hlsli"; using "shared/Point.HLSLI"`,
		"b.slang":    `using "shared/geometry.slang"`,
	} {
		status, stdout, stderr := f.lanewise(t, "run -I"+filepath.Join(string(f), "shared")+" "+main)
		if status != 0 || stdout != "7 é😀\n" || !strings.Contains(stderr, expected) {
			t.Errorf("%s: status %d, output %q, errors %q", main, status, stdout, stderr)
		}
	}
	f.write("shared/GEOMETRY.slang", "")
	if status, _, stderr := f.lanewise(t, "check b.slang"); status != 1 || !strings.Contains(stderr, `both "shared/GEOMETRY.slang" and "shared/geometry.slang"`) {
		t.Errorf("an ambiguous import gave status %d, errors %q", status, stderr)
	}
}
