package ranges_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/compiler/internal/instrument"
	"github.com/lanewise/lanewise/compiler/internal/ranges"
	"github.com/lanewise/lanewise/protocol"
)

const unbounded = -1

var arguments = map[string]float64{"n": 96, "width": 40, "height": 30, "stride": 50, "mesh@0": 7}

const declarations = `struct Mesh { int count; float * uniform weights; };
static void fill(uniform float p[], uniform int count) { foreach (i = 0 ... count) p[i] = 0; }
static inline int flatten(int x, int y, uniform int pitch) { return y * pitch + x; }
static void recurse(uniform float p[], uniform int k) { if (k > 0) recurse(p + 1, k - 1); }
static void advance(uniform int &k) { k++; }
task void fillRow(uniform float p[], uniform int width) { fill(p + taskIndex * width, width); }
export void f(uniform float a[], uniform float b[], uniform uint8 bytes[], uniform Mesh * uniform mesh,
	uniform int n, uniform int width, uniform int height, uniform int stride) {`

func findAccesses(t *testing.T, body string) []ranges.Access {
	t.Helper()
	result := compiler.Compile(protocol.Request{
		Files: map[string]string{"f.ispc": declarations + body + "}"}, Main: "f.ispc", Instrument: protocol.Bounds,
	})
	var report instrument.Bounds
	if err := json.Unmarshal([]byte(result.Outputs.Instrumented), &report); err != nil {
		t.Fatal(body, err, result.Diagnostics, result.Fault)
	}
	return report.Accesses["f"]
}

func evaluate(p ranges.Polynomial) (sum float64) {
	for key, term := range p {
		for symbol := range strings.FieldsFuncSeq(key, func(r rune) bool { return r == '*' }) {
			term *= arguments[symbol]
		}
		sum += term
	}
	return sum
}

// countFloats returns the number of floats that the accesses through a pointer need.
func countFloats(accesses []ranges.Access, pointer string) (count int) {
	for _, access := range accesses {
		if access.Pointer == pointer && access.Last == nil {
			return unbounded
		}
		if access.Pointer == pointer {
			count = max(count, int(math.Floor(evaluate(access.Last)/4))+max(1, access.Size/4))
		}
	}
	return count
}

func TestElementCounts(t *testing.T) {
	const grid = "foreach (y = 0 ... height, x = 0 ... width) "
	for body, expected := range map[string]int{
		"b[0] = 1;":                                                                        0,
		"*a = 1;":                                                                          1,
		"foreach (i = 0 ... n) a[i] = 0;":                                                  96,
		"foreach (i = 1 ... n - 1) a[i + 1]++;":                                            96,
		"foreach (i = 0 ... n) a[3 * i + 2]++;":                                            288,
		"foreach (i = 0 ... n) a[n - 1 - i]++;":                                            96,
		"foreach (i = 0 ... n) a[i / 2]++;":                                                48,
		"foreach (i = 0 ... n / 2) a[i]++;":                                                48,
		"foreach (i = 0 ... n) a[i % width]++;":                                            40,
		"foreach (i = 0 ... n) a[i & 15]++;":                                               16,
		"foreach (i = 0 ... n) a[bytes[i]]++;":                                             256,
		"foreach (i = 0 ... (n + 2) * 2) a[i]++;":                                          196,
		"foreach (i = 0 ... n) a[(int)b[i]]++;":                                            unbounded,
		"foreach (i = 0 ... n) a[clamp((int)b[i], 0, width - 1)]++;":                       40,
		"foreach (i = 0 ... n) if (i + 1 < n) b[i] = a[i + 1];":                            96,
		"foreach (i = 0 ... n) b[i] = i < n - 1 ? a[i + 1] : 0;":                           96,
		"foreach (i = 0 ... n) { int j = i + 3; if (j >= n) j = n - 1; a[j]++; }":          96,
		"foreach (i = 0 ... n) { int j = i + 3; a[j < n ? j : n - 1]++; }":                 96,
		"foreach (i = 0 ... n) { int j = i + 3; if (j < 0 || j >= n) continue; a[j]++; }":  96,
		"for (uniform int i = 0; i <= n; i++) a[i]++;":                                     97,
		"for (uniform int i = n - 1; i >= 0; i--) a[i]++;":                                 96,
		"for (uniform int64 i = 0; i < n; i++) a[i]++;":                                    96,
		"for (uniform int i = 0; i < n; i += programCount) a[i + programIndex]++;":         96,
		"for (uniform int i = 0; i < n; i += programCount) a[width + i + programIndex]++;": 136,
		"for (int i = programIndex; i < n; i += programCount) a[i + 1]++;":                 97,
		"uniform int i = 0; while (true) { if (i >= n) break; a[i]++; i++; }":              96,
		"for (uniform int i = 0; i < n; i++) *a++ = 0;":                                    unbounded,
		"uniform int k = 0; for (uniform int i = 0; i < n; i++) { a[k]++; advance(k); }":   unbounded,
		grid + "a[y * width + x]++;":                                                       1200,
		grid + "a[flatten(x, y, stride)]++;":                                               1490,
		grid + "a[min(y + 1, height - 1) * width + max(x - 1, 0)]++;":                      1199,
		grid + "a[x] += b[y * width + x];":                                                 40,
		"foreach_tiled (y = 0 ... height, x = 0 ... width) a[y * width + x]++;":            1200,
		"fill(b, n); fill(a + 4, width);":                                                  44,
		"launch[height] fillRow(a, width);":                                                1200,
		"memcpy(b, a, 4 * n);":                                                             96,
		"recurse(a, n);":                                                                   unbounded,
		"(n > 0 ? a : b)[5] = 0;":                                                          unbounded,
	} {
		if actual := countFloats(findAccesses(t, body), "a"); actual != expected {
			t.Errorf("%s needs %d elements of a, expected %d", body, actual, expected)
		}
	}
}

func TestMembersAreNamedByOffset(t *testing.T) {
	accesses := findAccesses(t, "foreach (i = 0 ... mesh->count) mesh->weights[i] = 0;")
	if count := countFloats(accesses, "mesh@4"); count != 7 {
		t.Errorf("mesh->weights needs %d elements, expected 7, in %v", count, accesses)
	}
}

func TestDimensions(t *testing.T) {
	access := findAccesses(t, "for (uniform int y = 0; y < height; y++) for (uniform int x = 0; x < width; x++) a[y * stride + 3 * x] = 0;")[0]
	var actual [2][2]float64
	for n, d := range access.Dimensions {
		actual[n] = [2]float64{evaluate(d.Count), evaluate(d.Stride)}
	}
	if expected := [2][2]float64{{30, 200}, {40, 12}}; actual != expected || !access.IsWrite {
		t.Errorf("%v has the counts and strides %v, expected a write with %v", access, actual, expected)
	}
}
