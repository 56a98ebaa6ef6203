package instrument_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/instrument"
	"github.com/lanewise/lanewise/protocol"
)

// makeISPC returns a program in which the statements are on line 2.
func makeISPC(declarations, statements string) string {
	return "struct P { float x, y, z, w, u; }; " + declarations +
		"export void f(uniform float a[], uniform float b[], uniform int to[], uniform int n) {\n" + statements + "\n}"
}

func makeForeach(declarations, body string) string {
	return makeISPC(declarations, "foreach (i = 0 ... n) { "+body+" }")
}

// makeSlang returns a program in which the body is on line 2.
func makeSlang(declarations, groupSize, body string) string {
	return "struct P { float x, y, z, w, u; }; RWStructuredBuffer<float> a, b; RWStructuredBuffer<int> to; uniform uint n; " + declarations +
		`[shader("compute")] [numthreads(` + groupSize + `, 1)] void f(uint2 id: SV_DispatchThreadID) { uint i = id.x;` + "\n" + body + "\n}"
}

func findGathers(t *testing.T, text string, lanes int) (gathers []instrument.Gather) {
	t.Helper()
	name := "f.ispc"
	if strings.Contains(text, "numthreads") {
		name = "f.slang"
	}
	result := compiler.Compile(protocol.Request{Files: map[string]string{name: text}, Main: name, Lanes: lanes, Instrument: protocol.Gathers})
	if err := json.Unmarshal([]byte(result.Outputs.Instrumented), &gathers); err != nil {
		t.Fatal(err, result.Diagnostics, result.Fault)
	}
	return gathers
}

// Each case has a program with a gather or scatter, and the same program with the advice followed.
func TestFollowingTheAdviceRemovesTheAccess(t *testing.T) {
	ispc := func(body string) string { return makeForeach("", body) }
	slang := func(body string) string { return makeSlang("", "64, 1", body) }
	const texture, calls = "RWTexture2D<float> t; ", "a[i] = get(i) + get(i + 1);"
	const useArray = "t[40]; for (uint k = 0; k < n; k++) t[k] = b[i]; a[i] = float(t[n / 2]);"
	const passArray = "float t[40]; set(t, n); set(t, n + 1); a[i] = t[n / 2];"
	// This makes a function too large to be inlined twice unless that is requested.
	arithmetic := strings.Repeat("x = x * x + 3; ", 500)
	large := "{ float x = b[i]; " + arithmetic + "return x; }"
	for _, c := range []struct {
		lanes                    int
		before, why, cure, after string
	}{
		{8, makeForeach("uniform P p[99];", "a[i] = p[i].y;"), "gather: Neighbouring lanes are 20 bytes apart, not 4", "an array of its own", ispc("a[i] = b[i];")},
		{4, makeForeach("uniform P p[99];", "p[i].y = a[i];"), "scatter: Neighbouring", "soa<4>", makeForeach("soa<4> P p[25];", "p[i].y = a[i];")},
		{8, makeForeach("uniform P p[99];", "p[i].y += a[i];"), "Neighbouring", "soa<8>", makeForeach("soa<8> P p[13];", "p[i].y += a[i];")},
		{16, makeForeach("uniform P p[99];", "a[i] = p[i].y;"), "Neighbouring", "soa<16>", makeForeach("soa<16> P p[7];", "a[i] = p[i].y;")},
		{8, makeForeach("soa<2> P p[99];", "a[i] = p[i].y;"), "a fixed pattern", "soa<8>", makeForeach("soa<8> P p[25];", "a[i] = p[i].y;")},
		{8, ispc("a[i] = b[i / 2 * 2 + 1 - i % 2];"), "a division", "plus a value that all lanes share", ispc("a[i] = b[i + 1];")},
		{8, ispc("a[i] = b[programIndex ^ 1];"), "a fixed pattern", "neighbouring elements", ispc("a[i] = shuffle(b[programIndex], programIndex ^ 1);")},
		{
			8, makeISPC("soa<8> P p[9];", "foreach (i = to[0] ... n) a[i] = p[i].y;"), "a soa block", "Start the foreach at 0",
			makeISPC("soa<8> P p[9];", "foreach (i = 0 ... n) if (i >= to[0]) a[i] = p[i].y;"),
		},
		{8, ispc("a[0 * i] = b[i];"), "scatter: All lanes use the same address", "reduce_max", ispc("a[0] = reduce_max(b[i]);")},
		{8, ispc("a[n - 1 - i] = n - 1 - i;"), "backwards", "rise with the foreach index", ispc("a[i] = i;")},
		{8, ispc("a[i] = b[to[i]];"), "comes from memory", "in the order that it is used", ispc("a[i] = b[i];")},
		{8, ispc("a[i] = b[(int)a[i]];"), "is converted", "computing the value", ispc("a[i] = exp(floor(a[i]));")},
		{
			8, makeISPC("", "foreach (x = 0 ... n, y = 0 ... n) a[y * n + x] = 1;"), "scatter: The index is multiplied", "Walk along rows",
			makeISPC("", "foreach (y = 0 ... n, x = 0 ... n) a[y * n + x] = 1;"),
		},
		{
			8, makeISPC("", "foreach (i = 0 ... n * n) a[i] = b[i % n];"), "a division", "A foreach over two dimensions",
			makeISPC("", "foreach (y = 0 ... n, x = 0 ... n) a[y * n + x] = b[x];"),
		},
		{8, ispc("a[i] = b[i * to[0] + 1];"), "is multiplied", "give each an array of its own", ispc("a[i] = b[i];")},
		{8, ispc("a[i] = b[min(i + 1, n - 1)];"), "is clamped", "Handle the edges apart", makeISPC("", "foreach (i = 0 ... n - 1) a[i] = b[i + 1]; a[n - 1] = b[n - 1];")},
		{
			8, ispc("float t[40]; for (uniform int k = 0; k < n; k++) t[k] = a[k]; a[i] = t[to[i]];"), "A local array", "a uniform loop counter",
			ispc("float t[40]; for (uniform int k = 0; k < n; k++) t[k] = a[k]; for (uniform int k = 0; k < n; k++) a[i] = select(to[i] == k, t[k], a[i]);"),
		},
		{
			8, ispc("int j = i; while (b[j] > 0) j += n; to[i] = j;"), "is carried through a loop", "Compute it afresh",
			ispc("int j = i; for (uniform int k = 0; b[i + k * n] > 0; k++) j += n; to[i] = j;"),
		},
		{
			8, makeForeach("uniform float b[99];\nfloat get(int i)"+large, calls), "is a parameter", "Make the function inline",
			makeForeach("uniform float b[99]; inline float get(int i)"+large, calls),
		},
		{
			8, makeISPC("", "foreach_tiled (y = 0 ... n, x = 0 ... n) a[y * n + x] = 1;"), "foreach_tiled", "Use foreach,",
			makeISPC("", "foreach (y = 0 ... n, x = 0 ... n) a[y * n + x] = 1;"),
		},
		{
			4, makeISPC("", "foreach_tiled (y = 0 ... n, x = 0 ... 640) a[y * 640 + x] = 1;"), "foreach_tiled", "Use foreach,",
			makeISPC("", "foreach (y = 0 ... n, x = 0 ... 640) a[y * 640 + x] = 1;"),
		},

		{16, makeSlang("", "8, 8", "a[id.y * n + i] = 1;"), "has 8 threads, so a gang of 16", "[numthreads(16, 4, 1)]", makeSlang("", "16, 4", "a[id.y * n + i] = 1;")},
		{16, makeSlang(texture, "8, 8", "t[id] += 1;"), "has 8 threads", "[numthreads(16, 4, 1)]", makeSlang(texture, "16, 4", "t[id] += 1;")},
		{8, makeSlang("", "10, 10", "a[id.y * 640 + i] = 1;"), "has 10 threads", "[numthreads(8, 12, 1)]", makeSlang("", "8, 12", "a[id.y * 640 + i] = 1;")},
		{8, makeSlang("", "2, 4", "a[id.y * 640 + i] = 1;"), "has 2 threads", "[numthreads(8, 1, 1)]", makeSlang("", "8, 1", "a[id.y * 640 + i] = 1;")},
		{8, makeSlang(texture, "8, 8", "a[i] = t[id.yx];"), "is multiplied", "Walk along rows", makeSlang(texture, "8, 8", "a[i] = t[id];")},
		{8, makeSlang("RWStructuredBuffer<P> p;", "64, 1", "a[i] = p[i].y;"), "20 bytes apart", "a buffer of its own", slang("a[i] = b[i];")},
		{8, slang("a[to[i]] = 1;"), "scatter: The index or pointer comes from memory", "in the order that it is used", slang("a[i] = 1;")},
		{8, slang("a[i] = b[i % n];"), "a division", "A dispatch in two dimensions", makeSlang("", "64, 2", "a[id.y * n + i] = b[i];")},
		{8, slang("a[i] = b[min(i + 1, n)];"), "is clamped", "pad the data", slang("a[i] = b[i + 1];")},
		{8, slang("a[n - i] = n - i;"), "backwards", "rise with the thread's x", slang("a[i] = i;")},
		{8, slang("to[0] = i;"), "the same address", "use an atomic", slang("InterlockedMax(to[0], int(i));")},
		{
			8, slang("float t[40]; for (int k = 0; k < 40; k++) t[k] = a[k]; a[i] = t[to[i]];"), "A local array", "a loop with a fixed count",
			slang("float t[40]; for (int k = 0; k < 40; k++) t[k] = a[k]; for (int k = 0; k < 40; k++) a[i] = select(to[i] == k, t[k], a[i]);"),
		},
		{
			8, slang("uint j = i; while (b[j] > 0) j += n; to[i] = j;"), "is carried through a loop", "Compute it afresh",
			slang("uint j = i; for (uint k = 0; b[i + k * n] > 0; k++) j += n; to[i] = j;"),
		},
		{
			8, makeSlang("\nfloat get(uint i)"+large, "64, 1", calls), "is a parameter", "[ForceInline]",
			makeSlang("[ForceInline] float get(uint i)"+large, "64, 1", calls),
		},
		{
			8, makeSlang("void set(inout float t[40], uint k) { float x = b[k];"+arithmetic+"t[k] = x; }", "64, 1", passArray), "its own copy", "[ForceInline]",
			makeSlang("[ForceInline] void set(inout float t[40], uint k) { float x = b[k];"+arithmetic+"t[k] = x; }", "64, 1", passArray),
		},
		{8, slang("double " + useArray), "its own copy", "only 32-bit types", slang("float " + useArray)},
	} {
		t.Run(c.why, func(t *testing.T) {
			gathers := slices.DeleteFunc(findGathers(t, c.before, c.lanes), func(g instrument.Gather) bool { return g.Line != 2 })
			if len(gathers) == 0 {
				t.Errorf("%s\nhas no gather or scatter on line 2", c.before)
			}
			for _, g := range gathers {
				if !strings.Contains(g.Kind+": "+g.Why, c.why) || !strings.Contains(g.Cure, c.cure) {
					t.Errorf("%s\nhas %v, expected %q and %q", c.before, g, c.why, c.cure)
				}
			}
			if remaining := findGathers(t, c.after, c.lanes); len(remaining) > 0 {
				t.Errorf("%s\nstill has %v", c.after, remaining)
			}
		})
	}
}

func TestSOAAccessesAreVectorsAtEveryWidth(t *testing.T) {
	for _, lanes := range []int{4, 8, 16} {
		for _, width := range []int{4, 8, 16} {
			for _, loop := range []string{"foreach (i = 0 ... n)", "for (int i = programIndex; i < n; i += programCount)"} {
				text := makeISPC(fmt.Sprintf("soa<%d> P ps[9];", width), loop+" ps[i].x += ps[i].y;")
				if gathers := findGathers(t, text, lanes); len(gathers) > 0 {
					t.Errorf("at %d lanes, %s\nhas %v", lanes, text, gathers)
				}
			}
		}
	}
}
