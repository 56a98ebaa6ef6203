package doctest

import (
	"fmt"
	"strings"
	"testing"
)

const (
	hello   = `export void main() { print("hello\n"); }`
	divides = "uniform int zero; export void set() { zero = 1; }\n"
	image   = "export void image(uniform int width, uniform int height, uniform float time, uniform uint32 pixels[])"
)

func fence(language string, lines ...string) string {
	return "```" + language + "\n" + strings.Join(lines, "\n") + "\n```\n"
}

// checkPage returns a line or more for each sample of a page.
func checkPage(t *testing.T, read func(string, []byte) ([]*Sample, error), page string) string {
	t.Helper()
	samples, err := read("page", []byte(page))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, sample := range samples {
		getExitError := "ok"
		if sample.Ignored() {
			getExitError = "ignored"
		} else if err := sample.Check(Job.Run); err != nil {
			getExitError = err.Error()
		}
		all = append(all, fmt.Sprintf("%d %s", sample.Line, getExitError))
	}
	return strings.Join(all, "\n")
}

// matches takes "…" in want for any text.
func matches(actual, expected string) bool {
	start, rest, hasGap := strings.Cut(expected, "…")
	actual, ok := strings.CutPrefix(actual, start)
	if !ok || !hasGap {
		return ok && actual == ""
	}
	for n := range len(actual) + 1 {
		if matches(actual[n:], rest) {
			return true
		}
	}
	return false
}

func TestMarkdown(t *testing.T) {
	for name, c := range map[string]struct{ page, expected string }{
		"output":         {fence("ispc", hello) + "It prints:\n" + fence("output", "", "hello  "), "1 ok"},
		"pass":           {fence("ispc", "//@ pass mask", "//@ function f", "int f(int x) { return x; }"), "1 ok"},
		"idle pass":      {fence("ispc", "//@ pass unroll", "int f(int x) { return x; }"), "1 no pass called unroll changes…"},
		"absent type":    {fence("ispc", "//@ types P Q", "struct P { int x; };"), "1 the sample has no type called Q"},
		"wrong output":   {fence("ispc", hello) + fence("output", "bye"), `1 the output differs at its line 1…"bye"…"hello"`},
		"short output":   {fence("ispc", hello) + fence("output", "hello", "more"), "1 the output differs at its line 2…no such line"},
		"empty output":   {fence("ispc", hello) + "```output\n```\n", "1 the output differs…"},
		"other output":   {fence("ispc", hello) + fence("", "ls") + fence("output", "bye"), "1 ok"},
		"nothing runs":   {fence("ispc", "void f() {}") + fence("output", "a"), "1 …nothing to run"},
		"error":          {fence("ispc", "//@ error absent", "void f() { absent(); }"), "1 ok"},
		"other error":    {fence("ispc", "//@ error present", "void f() { absent(); }"), "1 no error says \"present\"\npage:3:12: …"},
		"no error":       {fence("ispc", "//@ error", hello), "1 the sample must not compile, but it does"},
		"trap":           {fence("ispc", divides+`export void main() { print("%", 1 / zero); }`), "1 the sample fails when it runs\n…page:3:…"},
		"wanted trap":    {fence("ispc", "//@ trap divi", divides+`export void main() { print("%", 1 / zero); }`), "1 ok"},
		"other trap":     {fence("ispc", "//@ trap divi", "export void main() { assert(programIndex < 1); }"), "1 the failure does not say…page:3:…"},
		"no trap":        {fence("ispc", "//@ trap", hello), "1 the sample must fail when it runs, but it does not"},
		"no run":         {fence("ispc", "//@ norun", "export void main() { while (true) {} }"), "1 ok"},
		"picture":        {fence("ispc", "//@ size 3x2", image+` { print("% %", width, height); }`) + fence("output", "3 2"), "1 ok"},
		"linked files":   {fence("ispc", "//@ file a.ispc", "void f() { absent(); }", "//@ file b.ispc", "", "void g() { gone(); }"), "1 …page:3:12: …page:6:12: …"},
		"same name":      {fence("ispc", hello, "//@ file main.ispc"), "1 there are two files named main.ispc"},
		"misspelt":       {fence("ispc", "//@ hdie", hello), "1 unknown directive //@ hdie"},
		"bad lanes":      {fence("ispc", "//@ lanes 3"), "1 lanes must be…"},
		"bad size":       {fence("ispc", "//@ size 3"), "1 size must be…"},
		"not a sample":   {"````md\n" + fence("ispc", "?") + "````\n\n    ```ispc\n\n`<lanewise-playground>`\n\n<!--\n" + fence("ispc", "?") + "-->", ""},
		"options":        {"# A\n" + fence("ispc{1} title=a", hello) + "~~~ISPC\n" + hello, "2 ok\n5 ok"},
		"nested":         {"- a\n  b\n\n  > ```ispc\n  > void f() {\n  > absent(); }\n  > ```\n", "4 …page:6:1: …"},
		"as saved":       {"\ufeff" + strings.ReplaceAll(fence("ispc", "// caf\xe9", hello)+fence("output", "hello"), "\n", "\r\n"), "1 ok"},
		"in an element":  {"<lanewise-playground lanes=4>\n\n" + fence("ispc", `export void main() { print("%", programCount); }`) + "\n</lanewise-playground>\n\n" + fence("output", "4"), "1 ok"},
		"in a paragraph": {"<lanewise-playground><pre>void f() {}</pre></lanewise-playground>", "1 the element contains no <pre> block…"},
		"buffers": {fence("slang", "//@ lanes 4", "//TEST_INPUT: set result = out ubuffer(data=[0])", "RWStructuredBuffer<int> result;",
			"[numthreads(1, 1, 1)] void computeMain() { result[0] = 7; }") + fence("output", "type: int32_t", "7"), "1 ok"},
		"URL": {fence("slang", `import playground; [playground::DATA("data:,four")] StructuredBuffer<int> words;`,
			`[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)] void f() { printf("%d", words[0]); }`), "1 …does not fetch data:,four…"},
	} {
		if actual := checkPage(t, FromMarkdown, c.page); !matches(actual, c.expected) {
			t.Errorf("%s: got\n%s\nexpected\n%s", name, actual, c.expected)
		}
	}
}

func TestHTML(t *testing.T) {
	for name, c := range map[string]struct{ page, expected string }{
		"element": {`<lanewise-playground language="ispc">
			<pre hidden>#include "n.isph"
export void main() {</pre>
			<pre><code>print("%", 1 &lt; N);</code></pre> <pre hidden>}</pre>
			<pre data-file="n.isph">#define N 2</pre>
			</lanewise-playground> <pre><code class="language-output">true</code></pre>`, "1 ok"},
		"lines":       {"<div>\n<lanewise-playground\n>\n<pre>\n\nvoid f() { absent(); }</pre></lanewise-playground>", "3 …page:6:12: …"},
		"attribute":   {`<lanewise-playground error="absent"><pre>void f() { absent(); }</pre></lanewise-playground>`, "1 ok"},
		"share":       {`<lanewise-playground share="a"></lanewise-playground>`, "1 ignored"},
		"empty":       {`<lanewise-playground></lanewise-playground>`, "1 the element contains no <pre> block…"},
		"language":    {`<lanewise-playground language="c"><pre>a</pre></lanewise-playground>`, "1 language must be…"},
		"wrapped":     {`<div class="language-ispc x"><div><pre><code><b>//@ error</b><br>?</code></pre></div></div>`, "1 ok"},
		"line by div": {`<pre data-language="ispc"><code><div>//@ error</div><div>?</div></code></pre>`, "1 ok"},
		"not samples": {`<script>"<pre class=language-ispc>?</pre>"</script><!-- <lanewise-playground> --><pre class="language-c">?</pre>`, ""},
	} {
		if actual := checkPage(t, FromHTML, c.page); !matches(actual, c.expected) {
			t.Errorf("%s: got\n%s\nexpected\n%s", name, actual, c.expected)
		}
	}
}
