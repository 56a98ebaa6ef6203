package objects_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

// Each directory of testdata is a program whose driver prints a line for each wrong result.
func TestPrograms(t *testing.T) {
	expected := map[string]string{"runtime": "hello1.500000 2.000000 done\n"}
	entries, _ := os.ReadDir("testdata")
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		for _, c := range []struct {
			language string
			request  protocol.Request
		}{
			{"c", protocol.Request{Lanes: 8}},
			{"c++", protocol.Request{Lanes: 4, Optimize: protocol.O0, Debug: true}},
			{"c", protocol.Request{Lanes: 16, Threads: true, PositionIndependent: true}},
			{"c", protocol.Request{Lanes: 1}},
		} {
			t.Run(fmt.Sprintf("%s/%d", entry.Name(), c.request.Lanes), func(t *testing.T) {
				t.Parallel()
				p := newProject(t)
				driver := p.addDirectory(entry.Name(), c.request)
				p.runTool("wasm-validate", "--enable-threads", p.objects[0])
				p.expectOutput(p.link(driver, c.language, c.request.Lanes), cmp.Or(expected[entry.Name()], "done\n"))
			})
		}
	}
}

func TestFailedAssertionAborts(t *testing.T) {
	p := newProject(t)
	output, err := p.run(p.link(p.addDirectory("runtime", protocol.Request{}), "c", 8), "fail")
	if err == nil || !strings.Contains(output, "a.ispc:4:47: assertion failed: x > 0\n") {
		t.Errorf("printed %q with error %v", output, err)
	}
}

func TestStackOverflowTrapsBeforeStaticData(t *testing.T) {
	p := newProject(t)
	p.addSource("k.ispc", `export uniform int sum(uniform int n) {
		uniform int large[20000];
		for (uniform int i = 0; i < n; i++) large[i] = i;
		return large[n / 2];
	}`, protocol.Request{})
	driver := p.writeFile("main.c", "#include \"k.h\"\nchar data[100000] = {1};\nint main(int n, char **v) { return sum(20000) - 10000 + data[n]; }")
	if _, err := p.run(p.link(driver, "c", 8)); err == nil || !strings.Contains(err.Error(), "unreachable") {
		t.Errorf("with a stack of 64 KiB, the error is %v", err)
	}
	p.expectOutput(p.link(driver, "c", 8, "-Wl,-z,stack-size=1048576"), "")
}

func TestLibraryFunctionsAreLinkedOnce(t *testing.T) {
	p := newProject(t)
	driver := p.addDirectory("runtime", protocol.Request{})
	listing := p.runTool("wasm-objdump", "-x", "-j", "Code", p.link(driver, "c", 8))
	if copies := regexp.MustCompile(`<__lanewise\.__print_digits.*>`).FindAllString(listing, -1); len(copies) != 1 {
		t.Errorf("the program has %q, expected one function", copies)
	}
}

func TestGangSizesLinkTogether(t *testing.T) {
	p := newProject(t)
	for _, lanes := range []int{4, 8} {
		text := fmt.Sprintf("noinline int get_one() { return 1; }\nexport uniform int count%d() { return reduce_add(get_one()); }", lanes)
		p.addSource(fmt.Sprintf("k%d.ispc", lanes), text, protocol.Request{Lanes: lanes})
	}
	driver := p.writeFile("main.c", "#include \"k4.h\"\n#include \"k8.h\"\nint main(void) { return count4() + count8() - 12; }")
	p.expectOutput(p.link(driver, "c", 0), "")
}

func TestSharedMemoryNeedsThreadsOnlyForAtomics(t *testing.T) {
	const atomic = "export void f(uniform int *uniform p) { atomic_add_global(p, 1); }"
	for _, c := range []struct {
		text              string
		threads, isLinked bool
	}{
		{"export void f(uniform int p[]) { p[programIndex] = 1; }", false, true},
		{atomic, false, false},
		{atomic, true, true},
	} {
		p := newProject(t)
		p.addSource("k.ispc", c.text, protocol.Request{Threads: c.threads})
		output, err := exec.Command("wasm-ld", "--no-entry", "--export=f", "--shared-memory", "--max-memory=1048576",
			"--features=atomics,bulk-memory,mutable-globals,nontrapping-fptoint,sign-ext,simd128", "-o", p.objects[0]+".wasm", p.objects[0]).CombinedOutput()
		if (err == nil) != c.isLinked || err != nil && !strings.Contains(string(output), "--shared-memory is disallowed") {
			t.Errorf("%s with threads %v: %v\n%s", c.text, c.threads, err, output)
		}
	}
}
