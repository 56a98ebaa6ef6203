package wazero_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/playground/examples"
	"github.com/lanewise/lanewise/protocol"
)

// checkedPrelude is line 1. The export keeps the optimizer from knowing the values of the globals.
const checkedPrelude = "struct S { int first, second; }; uniform int zero, table[4]; uniform int * uniform null; " +
	"export void set(uniform int * uniform p) { zero = 1; null = p; table[1] = 1; } " +
	"noinline uniform int read(uniform int &x) { return x; }\n"

// runChecked runs declarations, on line 2, and a main whose body is on line 3, in several configurations.
func runChecked(t *testing.T, declarations, body string, check func(configuration string, o outcome)) {
	t.Parallel()
	files := map[string]string{"main.ispc": checkedPrelude + declarations + "\nexport void main() { " + body + " }"}
	for _, request := range []protocol.Request{{Lanes: 8}, {Lanes: 4, Optimize: protocol.O0}, {Lanes: 4, Threads: true}} {
		request.Files, request.Main, request.RuntimeChecks, request.TrapLines = files, "main.ispc", true, true
		check(fmt.Sprintf("%d lanes %s, threads %t", request.Lanes, request.Optimize, request.Threads), runWasm(compile(request)))
	}
}

func TestUndefinedBehaviorTraps(t *testing.T) {
	const allocate = "uniform int * uniform p = uniform new uniform int[64]; "
	for _, c := range []struct {
		name, declarations, body string
		line                     int
		message                  string
	}{
		{"failed new", "", "uniform int * uniform p = uniform new uniform int[1073741800]; p[0] = 1;", 3, "write through a null pointer"},
		{"failed varying new", "", "int * p = new int[programIndex == 2 ? 1073741800 : 1]; *p = 1;", 3, "write through a null pointer"},
		{"load", "", "zero = *null;", 3, "read through a null pointer"},
		{"constant null", "", "((uniform S * uniform)NULL)->second = 1;", 3, "write through a null pointer"},
		{"index past the null page", "", "null[16400 + zero] = 1;", 3, "write through a null pointer"},
		{"foreach", "", "foreach (i = 0 ... 100) null[i] = i;", 3, "write through a null pointer"},
		{"pointer chasing", "struct N { N * next; };", "uniform N n = {(uniform N * uniform)null}; " +
			"for (uniform N * uniform p = &n; zero < table[1] + 5; zero++) table[0] = (uniform int)(p = p->next);", 3, "read through a null pointer"},
		{"late iteration", "", `int sum = 0; foreach (i = 0 ... 64 + zero) if (i > 40) sum += null[i]; print("%", sum);`, 3, "read through a null pointer"},
		{"foreach tail", "", "foreach (i = 0 ... zero + 1) null[i] = i;", 3, "write through a null pointer"},
		{"gather", "", `print("%", null[programIndex * programIndex]);`, 3, "read through a null pointer"},
		{"one lane", "", `uniform int * p = programIndex == 3 ? null : table; print("%", *p);`, 3, "read through a null pointer"},
		{"reference to a member", "", "zero = read(((uniform S * uniform)null)->second);", 1, "read through a null pointer"},
		{"memcpy", "", "memcpy(table, null, 4 + zero);", 3, "read through a null pointer"},
		{"memset", "", "memset(null, 1, 4 + zero);", 3, "write through a null pointer"},
		{"in a task", "task void fail() { if (taskIndex == 37) *null = 1; }", "launch[64] fail();", 2, "write through a null pointer"},

		{"global array", "", "table[zero + 4] = 1;", 3, `out-of-bounds write of "table", which has 16 bytes`},
		{"negative index", "", "uniform int a[3] = {1, 2, 3}; zero = a[zero - 1];", 3, `out-of-bounds read of "a", which has 12 bytes`},
		{"unrolled loop", "", "uniform int a[2] = {1, 2}; for (uniform int i = 0; i <= 2; i++) zero += a[i];", 3, `out-of-bounds read of "a"`},
		{"vector store", "", "table[programIndex + zero + 1] = 1;", 3, `out-of-bounds write of "table"`},
		{"array gather", "", `print("%", table[programIndex * programIndex + zero]);`, 3, `out-of-bounds read of "table"`},

		{"double delete", "", allocate + "delete[] p; delete[] p;", 3, "invalid delete"},
		{"delete after merging", "", allocate + "int * uniform q = uniform new uniform int; delete[] p; delete q; delete q;", 3, "invalid delete"},
		{"delete in every lane", "", allocate + "uniform int * varying q = p; delete[] q;", 3, "invalid delete"},
		{"delete of an element", "", allocate + "delete (p + 16);", 3, "invalid delete"},
		{"delete of a global", "", "delete &table[2];", 3, "invalid delete"},

		{"no return", "uniform int f() {}", "zero = f();", 2, `"f" reached its end without returning a value`},
		{"no return in one lane", "int f(int x) { if (x != 3) return x; }", `print("%", f(programIndex));`, 2, `"f" reached its end`},
		{"no case", "enum E {A}; uniform S f(uniform E e) { uniform S s; switch (e) { case A: return s; } }",
			"zero = f((uniform E)(zero + 1)).first;", 2, `"f" reached its end`},

		{"constant divisor", "", `print("%", programIndex / zero * 0 + zero / (programIndex - 1));`, 3, "divide by zero"},
		{"int8 remainder", "", `print("%", (int8)programIndex % (int8)zero);`, 3, "divide by zero"},
	} {
		t.Run(c.name, func(t *testing.T) {
			runChecked(t, c.declarations, c.body, func(configuration string, o outcome) {
				if !errors.Is(o.err, host.ErrTrap) || !strings.HasPrefix(o.err.Error(), fmt.Sprintf("main.ispc:%d:", c.line)) ||
					!strings.Contains(o.err.Error(), c.message) {
					t.Errorf("%s: got %v, expected %q on line %d", configuration, o.err, c.message, c.line)
				}
			})
		})
	}
}

func TestValidProgramsPassRuntimeChecks(t *testing.T) {
	for _, c := range []struct{ name, declarations, body, expected string }{
		{"null in inactive lanes", "", `uniform int * p = programIndex == 1 ? table : null; if (p != NULL) *p = 5; print("%", table[0]);`, "5"},
		{"guarded by a mask", "", `int x = 1; if (programIndex < zero) x = null[programIndex]; print("%", reduce_max(x));`, "1"},
		{"empty loop", "", `foreach (i = 0 ... zero) null[i] = 1; print("ok");`, "ok"},
		{"offset of a member", "", `print("%", (uniform int)&((uniform S * uniform)null)->second);`, "4"},
		{"copy of no bytes", "", `memcpy(null, null, zero); print("ok");`, "ok"},
		{"biased pointer", "noinline uniform int get(uniform int p[], uniform int i) { return p[i]; }",
			`table[0] = 7; uniform int bias = (uniform int)&table[0] / 4 - 1; print("%", get(table - bias, bias));`, "7"},
		{"out of bounds in inactive lanes", "", `if (programIndex > 0 && programIndex < 3) table[programIndex + zero - 1] = 2; print("%", table[1]);`, "2"},
		{"delete of null", "", `delete null; print("ok");`, "ok"},
		{"reused block", "", `for (uniform int i = 0; i < 3; i++) delete new int[programIndex * 20]; print("ok");`, "ok"},
		{"unused result", `uniform int f() { print("o"); }`, `f(); (void)f(); print("k");`, "ook"},
		{"no return in inactive lanes", "int f(int x) { if (x != 3) return x; }",
			`int y = 0; if (programIndex < 3) y = f(programIndex); print("%", reduce_add(y));`, "3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			runChecked(t, c.declarations, c.body, func(configuration string, o outcome) {
				if o.err != nil || o.printed != c.expected {
					t.Errorf("%s: printed %q with error %v, expected %q", configuration, o.printed, o.err, c.expected)
				}
			})
		})
	}
}

func TestFailedNewSkipsItsInitializer(t *testing.T) {
	const text = `struct S { int x; int padding[100000]; };
		export uniform bool fails() { return uniform new uniform S(1) == NULL; }`
	request := protocol.Request{Files: map[string]string{"main.ispc": text}, Main: "main.ispc", RuntimeChecks: true}
	result, err := instantiate(t, compile(request), host.Options{MemoryLimit: 768 << 10}).Call("fails")
	if err != nil || result != int32(1) {
		t.Errorf("got %v with error %v, expected 1", result, err)
	}
}

func TestListingsHaveNoRuntimeChecks(t *testing.T) {
	request := protocol.Request{
		Files: map[string]string{"main.ispc": "export void clear(uniform int a[]) { a[programIndex] = 0; }"}, Main: "main.ispc",
		Emit: []protocol.Kind{protocol.Wasm, protocol.WAT, protocol.IR},
	}
	shipped := compiler.Compile(request).Outputs
	request.RuntimeChecks = true
	checked := compiler.Compile(request).Outputs
	if checked.WAT != shipped.WAT || checked.IR != shipped.IR || len(checked.Wasm) <= len(shipped.Wasm) {
		t.Errorf("the checked module has %d bytes and the shipped one %d; its listing is:\n%s", len(checked.Wasm), len(shipped.Wasm), checked.WAT)
	}
}

// TestRuntimeChecksChangeNoResult runs correct programs, in which a trap would be a false positive.
func TestRuntimeChecksChangeNoResult(t *testing.T) {
	t.Parallel()
	requests, corpus := map[string]protocol.Request{}, readCorpus(t)
	for name := range corpus {
		requests[name] = protocol.Request{Files: corpus, Main: name}
	}
	for _, example := range examples.All() {
		requests[example.Name] = protocol.Request{Files: example.Files, Main: example.Main}
	}
	for name, request := range requests {
		if !strings.HasSuffix(request.Main, ".ispc") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expected := runWasm(compile(request))
			request.RuntimeChecks = true
			if got := runWasm(compile(request)); !got.matches(expected) {
				t.Errorf("with checks:\n%s\nwithout:\n%s", got, expected)
			}
		})
	}
}
