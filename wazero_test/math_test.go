package wazero_test

// This file measures the math of both languages against Go's, in units in the last place. The bounds
// are read from the table in docs/accuracy.md, so that the page cannot go stale.

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

var mathSamples = flag.Int("samples", 4000, "how many inputs of each kind a math function is tried on")

// A mathCase is one function, which takes x and perhaps y. For a float, Go's result is as good as
// exact; for a double, the measured error includes Go's own.
type mathCase struct {
	call      string
	reference func(x, y float64) float64
	// only names the one language that has the function.
	only protocol.Language
}

func unary(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var mathCases = []mathCase{
	{"sqrt(x)", unary(math.Sqrt), ""},
	{"rcp(x)", func(x, _ float64) float64 { return 1 / x }, ""},
	{"rsqrt(x)", func(x, _ float64) float64 { return 1 / math.Sqrt(x) }, ""},
	{"round(x)", unary(math.RoundToEven), ""},
	{"floor(x)", unary(math.Floor), ""},
	{"ceil(x)", unary(math.Ceil), ""},
	{"trunc(x)", unary(math.Trunc), ""},
	{"fmod(x, y)", math.Mod, ""},
	{"ldexp(x, n)", func(x, y float64) float64 { return math.Ldexp(x, powerFrom(y)) }, ""},
	{"exp(x)", unary(exp), ""},
	{"log(x)", unary(log), ""},
	{"pow(x, y)", pow, ""},
	{"sin(x)", unary(sin), ""},
	{"cos(x)", unary(cos), ""},
	{"tan(x)", unary(tan), ""},
	{"asin(x)", unary(asin), ""},
	{"acos(x)", unary(acos), ""},
	{"atan(x)", unary(math.Atan), ""},
	{"atan2(x, y)", atan2, ""},
	{"sinh(x)", unary(hyperbolic(math.Sinh)), ""},
	{"cosh(x)", unary(hyperbolic(math.Cosh)), ""},
	{"tanh(x)", unary(math.Tanh), ""},
	{"cbrt(x)", unary(math.Cbrt), protocol.ISPC},
	{"expm1(x)", unary(math.Expm1), protocol.ISPC},
	{"log1p(x)", unary(math.Log1p), protocol.ISPC},
	{"erf(x)", unary(math.Erf), protocol.ISPC},
	{"erfc(x)", unary(math.Erfc), protocol.ISPC},
	{"exp2(x)", unary(math.Exp2), protocol.Slang},
	{"exp10(x)", func(x, _ float64) float64 { return pow(10, x) }, protocol.Slang},
	{"log2(x)", func(x, _ float64) float64 { return log(x) / math.Ln2 }, protocol.Slang},
	{"log10(x)", func(x, _ float64) float64 { return log(x) / math.Ln10 }, protocol.Slang},
	{"asinh(x)", unary(math.Asinh), protocol.Slang},
	{"acosh(x)", unary(math.Acosh), protocol.Slang},
	{"atanh(x)", unary(math.Atanh), protocol.Slang},
	{"sinpi(x)", unary(sinPi), protocol.Slang},
	{"cospi(x)", unary(cosPi), protocol.Slang},
	{"tanpi(x)", func(x, _ float64) float64 { return sinPi(x) / cosPi(x) }, protocol.Slang},
	{"fmin(x, y)", func(x, y float64) float64 { return either(x < y || math.IsNaN(y), x, y) }, protocol.Slang},
	{"fmax(x, y)", func(x, y float64) float64 { return either(x > y || math.IsNaN(y), x, y) }, protocol.Slang},
	{"fdim(x, y)", func(x, y float64) float64 { return either(x <= y, 0, x-y) }, protocol.Slang},
}

// powerFrom is the n of a call.
func powerFrom(y float64) int { return int(either(math.Abs(y) < 1e9, y, 0)) }

// A format is a float type. Its normal numbers are from 2^(minExponent-1) up to 2^(3-minExponent).
type format struct {
	ispc, slang            string
	precision, minExponent int
}

// formats are in the order of the table's columns.
var formats = []format{{"float16", "half", 11, -13}, {"float", "float", 24, -125}, {"double", "double", 53, -1021}}

func (f format) maxExponent() int { return 3 - f.minExponent }

// unit returns the spacing of the format's numbers at x.
func (f format) unit(x float64) float64 {
	_, exponent := math.Frexp(x)
	if x == 0 {
		exponent = f.minExponent
	}
	return math.Ldexp(1, max(exponent, f.minExponent)-f.precision)
}

func (f format) round(x float64) float64 {
	if x = math.RoundToEven(x/f.unit(x)) * f.unit(x); math.Abs(x) >= math.Ldexp(1, f.maxExponent()) {
		return x * math.Inf(1)
	}
	return x
}

// inputs returns pairs of numbers that the format represents exactly.
func (f format) inputs() (xs, ys []float64) {
	add := func(x, y float64) { xs, ys = append(xs, f.round(x)), append(ys, f.round(y)) }
	least, greatest := f.unit(0), math.Ldexp(1-math.Ldexp(1, -f.precision), f.maxExponent())
	special := []float64{0, 0.5, 1, 2, 3, math.Pi / 2, math.Pi, math.Inf(1), math.NaN(), least, math.Ldexp(1, f.minExponent-1), greatest}
	for _, x := range special {
		special = append(special, -x)
	}
	for _, x := range special {
		for _, y := range special {
			add(x, y)
		}
	}
	random := rand.New(rand.NewPCG(5, 6))
	between := func(low, high int) float64 {
		return math.Ldexp((1+random.Float64())*float64(1-2*random.IntN(2)), low+random.IntN(high-low))
	}
	anySize := func() float64 { return between(f.minExponent-f.precision, f.maxExponent()) }
	near := func(x float64) float64 { return x + x*between(-f.precision, -3) }
	// These are where results vanish or overflow, and where a function changes its method.
	edges := []float64{0.5, 1, math.Sqrt2, log(least), log(greatest), math.Log2(least), math.Log2(greatest), log(greatest) / math.Ln10}
	for range *mathSamples {
		add(anySize(), anySize())
		add(anySize(), between(-2, 12))
		add(between(-2, 2), between(-2, 2))
		add(between(-11, 11), between(-11, 11))
		add(near(edges[random.IntN(len(edges))]), between(0, f.precision))
		add(math.Round(between(0, 22))*math.Pi/2, between(-2, 2))
		add(near(math.Round(between(0, 8))/2), math.Round(between(0, 6)))
	}
	for x := least; f.precision == 11 && x <= greatest; x += f.unit(x) {
		add(x, anySize())
		add(-x, between(-2, 4))
	}
	return xs, ys
}

// ulps returns how far got is from expected. A NaN and the sign of a zero must be right. An infinity
// counts as the first power of two that is out of range.
func (f format) ulps(got, expected float64) float64 {
	switch {
	case math.IsNaN(got) && math.IsNaN(expected), math.IsInf(got, 0) && got == f.round(expected):
		return 0
	case math.IsNaN(got), math.IsNaN(expected), math.Signbit(got) != math.Signbit(expected):
		return math.Inf(1)
	case math.IsInf(got, 0):
		got = math.Copysign(math.Ldexp(1, f.maxExponent()), got)
	}
	return math.Abs(got-expected) / f.unit(expected)
}

// readDocumentedBounds reads the rows of docs/accuracy.md: names, then a bound for each format.
func readDocumentedBounds(t *testing.T) map[string][]float64 {
	page, err := os.ReadFile("../docs/accuracy.md")
	must(t, err)
	bounds := map[string][]float64{}
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(line, "|")
		if !strings.HasPrefix(line, "| `") || len(cells) < 3+len(formats) {
			continue
		}
		for n, name := range strings.Split(cells[1], "`") {
			if n%2 == 0 {
				continue
			}
			for _, cell := range cells[2:][:len(formats)] {
				bound, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(cell), "-", "0", 1), 64)
				must(t, err)
				bounds[name] = append(bounds[name], bound)
			}
		}
	}
	return bounds
}

// mathKernels returns a module with each case of a language, in a varying and a uniform form. Each
// takes a block with the addresses of its operands and its results, and their count, in 8 bytes each.
func mathKernels(t *testing.T, f format, language protocol.Language) *host.Instance {
	text := "struct Block { double *xs; int pad0; double *ys; int pad1; double *results; int pad2; int count; };\n"
	body := "V T x = (V T)b->xs[i], y = (V T)b->ys[i]; V int n = abs(b->ys[i]) < 1e9 ? (V int)b->ys[i] : 0; b->results[i] = CALL;"
	kernels := "export void varyingN(uniform Block b[], uniform int, uniform int, uniform int) { foreach (i = 0 ... b->count) { " + strings.ReplaceAll(body, "V ", "") + " } }\n" +
		"export void uniformN(uniform Block b[], uniform int, uniform int, uniform int) { for (uniform int i = 0; i < b->count; i++) { " + strings.ReplaceAll(body, "V ", "uniform ") + " } }\n"
	name := f.ispc
	if language == protocol.Slang {
		text, name = "", f.slang
		head := `[shader("compute")] [numthreads(4, 1, 1)] void FORMN(uniform double *xs, uniform double *ys, uniform double *results, uniform int count, int id : SV_GroupIndex) `
		body = "{ T x = T(xs[i]), y = T(ys[i]); int n = abs(ys[i]) < 1e9 ? int(ys[i]) : 0; results[i] = CALL; } }\n"
		kernels = strings.Replace(head, "FORM", "varying", 1) + "{ for (int i = id; i < count; i += 4) " + body +
			strings.Replace(head, "FORM", "uniform", 1) + "{ for (int i = 0; i < count; i++) " + body
	}
	for n, c := range mathCases {
		if c.isIn(language, f) {
			text += strings.NewReplacer("CALL", c.call, "N(", fmt.Sprint(n, "("), "T", name).Replace(kernels)
		}
	}
	file := "math." + string(language)
	result := compile(protocol.Request{Files: map[string]string{file: text}, Main: file, Lanes: 4})
	return instantiate(t, result, host.Options{})
}

func (c mathCase) isIn(language protocol.Language, f format) bool {
	return (c.only == "" || c.only == language) && (c.call != "cbrt(x)" || f.ispc != "float16")
}

// mathRunner returns a function that runs a kernel on all the inputs.
func mathRunner(t *testing.T, instance *host.Instance, xs, ys []float64) func(export string) []float64 {
	var block []uint64
	for _, values := range [][]float64{xs, ys, xs} {
		p, err := host.Copy(instance, values)
		must(t, err)
		block = append(block, uint64(p))
	}
	parameters, err := host.Copy(instance, append(block, uint64(len(xs))))
	must(t, err)
	return func(export string) []float64 {
		call(t, instance, export, parameters, 1, 1, 1)
		results, err := host.View[float64](instance, host.Pointer(block[2]), len(xs))
		must(t, err)
		return slices.Clone(results)
	}
}

func TestMathAccuracy(t *testing.T) {
	t.Parallel()
	bounds := readDocumentedBounds(t)
	for column, f := range formats {
		t.Run(f.slang, func(t *testing.T) {
			t.Parallel()
			xs, ys := f.inputs()
			runners := map[protocol.Language]func(string) []float64{}
			for _, language := range []protocol.Language{protocol.ISPC, protocol.Slang} {
				runners[language] = mathRunner(t, mathKernels(t, f, language), xs, ys)
			}
			for n, c := range mathCases {
				expected := make([]float64, len(xs))
				for i := range xs {
					expected[i] = c.reference(xs[i], ys[i])
				}
				for _, language := range []protocol.Language{protocol.ISPC, protocol.Slang} {
					if !c.isIn(language, f) {
						continue
					}
					varying, uniform := runners[language](fmt.Sprint("varying", n)), runners[language](fmt.Sprint("uniform", n))
					worst, at := 0.0, 0
					for i, got := range varying {
						if distance := f.ulps(got, expected[i]); !(distance <= worst) {
							worst, at = distance, i
						}
						if f.ulps(uniform[i], got) != 0 {
							t.Fatalf("%s at %v, %v is %v when uniform and %v when varying", c.call, xs[i], ys[i], uniform[i], got)
						}
					}
					name, _, _ := strings.Cut(c.call, "(")
					if t.Logf("%s %s %s: %.3f", f.slang, language, name, worst); bounds[name] == nil || !(worst <= bounds[name][column]) {
						t.Errorf("%s's %s at %v, %v is %v, which is %.3g units from %v", language, c.call, xs[at], ys[at], varying[at], worst, expected[at])
					}
				}
			}
		})
	}
}
