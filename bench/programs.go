package main

// This file writes the programs whose compile time is measured.

import (
	"fmt"
	"strings"
)

// A program is one source file.
type program struct{ name, file, text string }

// A dialect is how a language spells what the generated programs need.
type dialect struct {
	extension string
	// helper is the qualifier of a function that is private to the file.
	helper string
	// entry is a format for the entry point, around a body that turns x and n into the result x.
	entry string
	// runner runs the entry point or its like, and prints the value of edit().
	runner string
}

var (
	ispcDialect = dialect{".ispc", "static ", `export void kernel(uniform int count, uniform float data[]) {
    foreach (i = 0 ... count) {
        float x = data[i];
        int n = i;
%s        data[i] = x;
    }
}
`, `uniform int edit();
export void main() {
    uniform float data[20] = {1, 2, 3};
    kernel(20, data);
    print("edit % gives %\n", edit(), data[2]);
}
uniform int edit() {
`}
	slangDialect = dialect{".slang", "", `RWStructuredBuffer<float> data;
[shader("compute")] [numthreads(64, 1, 1)]
void kernel(uint3 thread : SV_DispatchThreadID) {
    float x = data[thread.x];
    int n = thread.x;
%s    data[thread.x] = x;
}
`, `[shader("compute")] [numthreads(1, 1, 1)] [playground::CALL(1, 1, 1)]
void report() {
    printf("edit %d gives %f\n", edit(), data[2]);
}
int edit() {
`}
)

// statements returns ten lines that work on x and n. No two numbers give the same lines.
func statements(number int) string {
	return strings.ReplaceAll(`    float a# = x * #.5f + n, b# = sqrt(abs(x) + #.25f);
    if (a# > b#) {
        x = min(a# - b#, 9#.0f);
        n += #;
    } else
        x = x * b# - floor(a#);
    for (int k = 0; k < (n & 3); k++) {
        x = x * 0.5f + a# * k;
        if (x > 1#.0f) break;
    }
`, "#", fmt.Sprint(number+1))
}

func (d dialect) program(name, helpers, body string) program {
	return program{name, "main" + d.extension, helpers + fmt.Sprintf(d.entry, body)}
}

func (d dialect) short() program { return d.program("short", "", statements(0)) }

// oneFunction returns a program of about this many lines, all in its entry point.
func (d dialect) oneFunction(lines int) program {
	var body strings.Builder
	for n := range lines / 10 {
		body.WriteString(statements(n))
	}
	return d.program("one function", "", body.String())
}

// manyFunctions returns a program of about this many lines, in functions of 23.
func (d dialect) manyFunctions(lines int) program {
	var helpers, body strings.Builder
	for n := range lines / 24 {
		fmt.Fprintf(&helpers, "%sfloat step%d(float x, int n) {\n%s%s    return x + n;\n}\n", d.helper, n, statements(2*n), statements(2*n+1))
		fmt.Fprintf(&body, "    x = step%d(x, n);\n", n)
	}
	return d.program("many functions", helpers.String(), body.String())
}

// toEdit returns 300 lines for page.ts. The line before the last ends with a digit that they print.
func toEdit(file string) string {
	d, text := ispcDialect, ispcDialect.manyFunctions(290).text
	if strings.HasSuffix(file, slangDialect.extension) {
		d = slangDialect
		text = "import playground;\nimport printing;\n" + strings.NewReplacer(
			"RWStructuredBuffer", "[playground::ZEROS(64)] RWStructuredBuffer",
			"[numthreads", "[playground::CALL(64, 1, 1)] [numthreads").Replace(d.manyFunctions(290).text)
	}
	return text + d.runner + "    return 0\n;}"
}
