package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestDoctestPassesOnOurDocs(t *testing.T) {
	pages := append(must(filepath.Glob("../../docs/*.md")), must(filepath.Glob("../../*.md"))...)
	pages = append(pages, "../../public/tour.html")
	status, stdout, stderr := directory(".").lanewise(t, "doctest "+strings.Join(pages, " "))
	if status != 0 || strings.HasPrefix(stdout, "0 passed") {
		t.Errorf("status %d: %s%s", status, stdout, stderr)
	}
}

func TestDoctestCommand(t *testing.T) {
	f := newDirectoryWith(t, map[string]string{
		"good.html":  `<pre class="language-ispc">export void main() { print("a"); }</pre><pre class="language-output">a</pre>`,
		"mixed.md":   "```ispc\n//@ ignore\n?\n```\n\n```ispc\nexport void main() {\n    absent();\n}\n```\n",
		"endless.md": "```ispc\nexport void main() { while (true) print(\"again\\n\"); }\n```\n\n```ispc\nvoid f() {}\n```\n",
		"import.md":  "```ispc\nextern \"C\" void outside(); export void main() { outside(); }\n```\n",
	})
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"doctest good.html", 0, "1 passed, 0 failed, 0 ignored\n", ""},
		{"doctest mixed.md good.html", 1, "1 passed, 1 failed, 1 ignored\n", "mixed.md:6:1: error: the sample does not compile\nmixed.md:8:5: error: "},
		{"doctest endless.md --timeout 1s", 1, "1 passed, 1 failed, 0 ignored\n", "endless.md:1:1: error: the sample timed out after 1s"},
		{"doctest import.md", 1, "0 passed, 1 failed, 0 ignored\n", "error: the sample cannot run"},
		{"doctest", 2, "", "no file given"},
		{"doctest absent.md", 2, "", "absent.md"},
		{"doctest notes.txt", 2, "", "does not end in .md"},
	} {
		status, stdout, stderr := f.lanewise(t, c.line)
		if status != c.status || stdout != c.stdout || !strings.Contains(stderr, c.stderr) {
			t.Errorf("%s: status %d, printed %q and %q", c.line, status, stdout, stderr)
		}
	}
}
