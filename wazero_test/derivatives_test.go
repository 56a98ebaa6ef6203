package wazero_test

// This file checks both modes of differentiation against finite differences, in doubles. Only
// integers decide the branches of its random programs, so that what they compute is smooth.

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

const derivativePrelude = `
struct State : IDifferentiable {
	double2 v; int turns; double table[3];
	[mutating] [Differentiable] void stir(double by) { v = sin(v.yx * by) + table[turns++ % 3]; }
}
interface ICurve { [Differentiable] double at(double x); }
struct Wave : ICurve { int k; [Differentiable] double at(double x) { return sin(x * k); } }
struct Bell : ICurve { [Differentiable] double at(double x) { return 1 / (1 + x * x); } }
[Differentiable] T blend<T : IFloat>(T a, T b) { return (a + b) * (a - b) / (a * a + b * b + T(1)); }
static int effects;
`

// Each thread prints pairs of numbers that must be equal: f's slopes by both modes beside finite
// differences, and then those of its slope.
const derivativeChecks = `
[Differentiable] double f(double a, double b, int n) {
	State s = { double2(a, b), 0, { a * b, 0.5, b } };
	double extra, y = f1(a, b, n, s, extra);
	return y + extra + dot(s.v, double2(1, 2)) + s.table[n % 3];
}
[Differentiable] double slope(double a, double b, int n) { return fwd_diff(f)(diffPair(a, 1.0l), diffPair(b, 0.5l), n).d; }
#define AFRESH(call) (effects = n, call)
#define CHECK(g) { \
	double byA = (AFRESH(g(a + h, b, n)) - AFRESH(g(a - h, b, n))) / (2 * h); \
	double byB = (AFRESH(g(a, b + h, n)) - AFRESH(g(a, b - h, n))) / (2 * h); \
	double y = AFRESH(g(a, b, n)); \
	var da = diffPair(a); var db = diffPair(b); \
	AFRESH(bwd_diff(g)(da, db, n, 1)); \
	let forward = AFRESH(fwd_diff(g)(diffPair(a, 2.0l), diffPair(b, -1.0l), n)); \
	printf("%.9g %.9g\n%.9g %.9g\n%.9g %.9g\n%.9g %.9g\n", da.d, byA, db.d, byB, forward.d, 2 * byA - byB, forward.p, y); }
[shader("compute")] [numthreads(6, 1, 1)]
void computeMain(int n : SV_GroupIndex) {
	double a = 0.31l + 0.13l * n, b = 0.83l - 0.29l * n, h = 1e-6l;
	CHECK(f)
#if SECOND
	CHECK(slope)
#endif
}`

type smoothProgram struct {
	chooser
	strings.Builder
	functions, counters int
	calls               int  // that the current function may still make
	overruns            bool // whether loops run for more iterations than their [MaxIters]
}

func (p *smoothProgram) integer() string {
	return fmt.Sprintf("(%s + %d)", p.pick("n", "n", "k", "k + n", "s.turns", "effects"), p.IntN(4))
}

func (p *smoothProgram) generateLvalue() string {
	return p.pick("a", "b", "u", "u", "w", "s.v.x", "s.v["+p.integer()+" % 2]", "s.table["+p.integer()+" % 3]", "m[1].x")
}

func (p *smoothProgram) number(depth int) string {
	if depth == 0 {
		return p.pick(p.generateLvalue(), p.generateLvalue(), p.generateLvalue(), "0.7l", "(0.1l * "+p.integer()+")")
	}
	form := p.pick("(X + Y)", "(X - Y)", "sin(X * Y)", "(X / (2 + cos(Y)))", "atan(X)", "blend(X, Y)", "curve.at(X)",
		"length(double3(X, Y, 1))", "mul(m, double2(X, 0.5)).y * 0.3l", "("+p.test()+" ? X : Y)")
	return strings.NewReplacer("X", p.number(depth-1), "Y", p.number(depth-1)).Replace(form)
}

func (p *smoothProgram) test() string {
	return fmt.Sprintf("%s %% 3 %s 1", p.integer(), p.pick("==", "!=", "<"))
}

func (p *smoothProgram) statements(depth int, inLoop bool) string {
	var text strings.Builder
	for range 1 + p.IntN(3) {
		text.WriteString(p.step(depth, inLoop) + "\n")
	}
	return "{\n" + text.String() + "}"
}

func (p *smoothProgram) step(depth int, inLoop bool) string {
	inner := func() string { return p.statements(depth-1, inLoop) }
	switch kind := p.IntN(16); {
	case kind < 2 && depth > 0:
		return fmt.Sprintf("if (%s) %s else %s", p.test(), inner(), inner())
	case kind < 5 && depth > 0:
		p.counters++
		form := p.pick("for (int # = 0; # < 2; #++) { k += #; BODY }", "[MaxIters(3)] for (int # = n % 3; # >= 0; #--) { BODY k += #; }",
			"{ int # = 0; [MaxIters(3)] do { #++; BODY } while (# <= k % 3); }")
		if p.overruns {
			form = strings.Replace(form, "MaxIters(3)", p.pick("MaxIters(0)", "MaxIters(1)"), 1)
		}
		return strings.NewReplacer("#", fmt.Sprint("i", p.counters), "BODY", p.statements(depth-1, true)).Replace(form)
	case kind == 5 && depth > 0:
		return fmt.Sprintf("switch (%s %% 3) { case 0: %s break; case 1: %s default: %s }", p.integer(), inner(), inner(), inner())
	case kind < 8 && inLoop:
		return fmt.Sprintf("if (%s) %s;", p.test(), p.pick("break", "continue"))
	case kind == 8:
		return fmt.Sprintf("if (%s) return %s;", p.test(), p.number(1))
	case kind < 11 && p.calls > 0:
		p.calls--
		return fmt.Sprintf("u = sin(f%d(%s, %s, %s, s, w));", p.IntN(p.functions), p.number(0), p.number(0), p.integer())
	case kind == 11:
		return p.pick("s.stir(u);", "curve = Bell();", "effects++;", "s.v.yx = double2(a, u);", "m = transpose(m);", "{ double t = a; a = b; b = t; }")
	}
	return fmt.Sprintf("%s = %s;", p.generateLvalue(), p.number(1+p.IntN(2)))
}

func randomSmoothSlang(seed uint64) string {
	p := &smoothProgram{Rand: rand.New(rand.NewPCG(seed, 12)), overruns: seed%5 < 2}
	fmt.Fprintf(&p.Builder, "#define SECOND %d\n%s", seed%3/2, derivativePrelude)
	for ; p.functions < 2; p.functions++ {
		p.calls = 2 * p.functions
		fmt.Fprintf(&p.Builder, `[Differentiable] double f%d(double a, double b, int n, inout State s, out double extra) {
			double u = a * b, w = 1; int k = 0; double2x2 m = double2x2(a, 1, 0.5, b); ICurve curve = Wave(n %% 2 + 1);
			extra = b;
			%s
			extra = u;
			%s
			return u + w + %s; }
			`, p.functions, p.statements(2, false), p.statements(2, false), p.number(1))
	}
	if p.overruns { // a loop is only replayed if the globals that it reads do not change
		return strings.ReplaceAll(p.String(), "effects++;", "") + derivativeChecks
	}
	return p.String() + derivativeChecks
}

// requireEqualPairs runs a program that prints two numbers a line.
func requireEqualPairs(t *testing.T, text string, lanes int, level protocol.Level, tolerance float64) {
	t.Helper()
	printed := getOutput(t, protocol.Request{Files: map[string]string{"main.slang": text}, Main: "main.slang", Run: true, Lanes: lanes, Optimize: level})
	for n, line := range strings.Split(strings.TrimSpace(printed), "\n") {
		var got, expected float64
		if _, err := fmt.Sscan(line, &got, &expected); err != nil || !(math.Abs(got-expected) <= tolerance*(1+math.Abs(expected))) {
			t.Fatalf("line %d of the output is %q, whose numbers should be equal, in\n%s", n+1, line, text)
		}
	}
}

func TestRandomDerivatives(t *testing.T) {
	for seed := range uint64(*randomPrograms) / 2 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			requireEqualPairs(t, randomSmoothSlang(seed), 4, []protocol.Level{protocol.O0, protocol.O2}[seed%2], 1e-4)
		})
	}
}

func TestLibraryDerivatives(t *testing.T) {
	t.Parallel()
	var text, calls strings.Builder
	const formulas = `sqrt(a); rsqrt(a); rcp(b); sin(a); cos(a); tan(a); asin(a); acos(a); atan(b); atan2(a, b)
		sinh(a); cosh(a); tanh(a); asinh(b); acosh(a + 1); atanh(a); exp(a); exp2(a); exp10(a); log(a); log2(a); log10(a)
		pow(a, b); pow(b, 3.0l); fmod(a * 9, b); frac(a * 9); floor(a * 9) * b; abs(b); min(a, b); max(a, b); copysign(a, b)
		clamp(a, b, 0.5l); saturate(a * 2); smoothstep(b, 2.0l, a); lerp(a, b, a); mad(a, b, a); radians(a); degrees(b); ldexp(a, b)
		sinpi(a); cospi(b); tanpi(b / 4); ldexp(a, 3); fmin(a, b); fmax(a, b); fdim(a, b)
		dot(v, v.yzx); cross(v, v.zzx).x; length(v); distance(v, v.zyy); normalize(v).y; reflect(v, v.zxy).x; refract(v, v.zxy, a).z
		determinant(m); mul(m, v).y; mul(v, m).z; mul(m, transpose(m))[1][2]; sin(m * b)[2][0]; select(v > 0.5l, v * v, v.yzx).x`
	for n, formula := range strings.Split(strings.ReplaceAll(formulas, "\n", ";"), ";") {
		fmt.Fprintf(&text, `[Differentiable] double f%d(double a, double b, int n) {
				double3 v = double3(a, b, a * b); double3x3 m = double3x3(v, v.yzx * a, double3(1, b, 2)); return %s; }
				`, n, formula)
		fmt.Fprintf(&calls, "CHECK(f%d)\n", n)
	}
	checks := "static int effects;\n" + derivativeChecks[strings.Index(derivativeChecks, "#define AFRESH"):]
	requireEqualPairs(t, text.String()+strings.Replace(checks, "CHECK(f)", calls.String(), 1), 4, protocol.O0, 1e-5)
}

// These errors show only when a derivative is made.
func TestDerivativeErrors(t *testing.T) {
	t.Parallel()
	const prelude = `RWStructuredBuffer<float> buffer; float plain(float x) { return x; }
		struct Half : IDifferentiable { float kept; no_diff float lost; }
		interface IValue : IDifferentiable { [Differentiable] float get(); }
		struct Wide : IValue { double d; [Differentiable] float get() { return float(d); } }
		[Differentiable] IValue wrap(float x) { IValue values[2] = { Wide(x), Wide(1) }; return values[int(x)]; }
		static float gain = 1; static int calls;
		[Differentiable] float weighed(float x, int n) { return n == 0 ? x : weighed(x * no_diff buffer[n] * gain, n - 1); }
		[Differentiable] float stored(float x, int n) { buffer[0] = n; return n == 0 ? x : stored(x * x, n - 1); }
		[Differentiable] float printed(float x, int n) { printf("%d", n); return n == 0 ? x : printed(x * x, n - 1); }
		[Differentiable] float counted(float x) { calls++; return weighed(x, 2); }
		[Differentiable] float square(float x) { return x * x; }`
	for body, expected := range map[string]string{
		"return plain(x);":                                               "cannot go through plain",
		"return WaveActiveSum(x);":                                       "cannot go through WaveActiveSum",
		"buffer[0] = x; return x;":                                       "write detach",
		"Half h; h.lost = x; return h.lost;":                             "write detach",
		"float* p[1] = { &x }; return *p[int(x)];":                       "pointer to a variable",
		"return wrap(x).get();":                                          "holds a half or a double",
		"var p = diffPair(x); bwd_diff(square)(p, 1); return p.d;":       "cannot differentiate code that calls bwd_diff",
		"return fwd_diff(f)(diffPair(x, 1.0)).d;":                        "in terms of itself",
		"for (int i = 0; i < buffer[0]; i++) x *= x; return x;":          "put [MaxIters(n)] before it",
		"[MaxIters(5000000)] while (x < 9) x *= x; return x;":            "more than 1048576 rounds",
		"x = weighed(x, 2); buffer[1] = 0; return x;":                    "recursion that reads a buffer",
		"x = weighed(x, 2); gain = 0; return x;":                         "recursion that reads the global gain",
		"return stored(x, 2);":                                           "recursion that writes to a buffer",
		"return printed(x, 2);":                                          "recursion that writes to standard output",
		"return counted(x);":                                             "",
		"return weighed(x, 2);":                                          "",
		"return plain(x) > 0 ? x : no_diff plain(x) + plain(buffer[0]);": "",
		"for (int i = 0; i < buffer[0]; i++) x += square(i); return x;":  "",
	} {
		text := prelude + "[Differentiable] float f(float x) { " + body + ` }
			[numthreads(1, 1, 1)] void main() { var p = diffPair(2.0); bwd_diff(f)(p, 1); buffer[0] = p.d; }`
		err := getError(compiler.Compile(protocol.Request{Files: map[string]string{"main.slang": text}, Main: "main.slang"}))
		if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
			t.Errorf("%s\ngot %v, expected %q", body, err, expected)
		}
	}
}

// The loop reads the global that it changes, so it cannot be replayed.
const unreplayableLoop = `RWStructuredBuffer<float> results;
	static float scale = 1;
	[BackwardDerivative(accumulateGradient)] float loadWeight(int id) { return 1; }
	void accumulateGradient(int id, float d) { results[4 + id] += d; }
	[Differentiable] float power(float x, int n, int id) {
		float y = 1;
		[MaxIters(4)] for (int i = 0; i < n; i++) { y *= x * scale * loadWeight(id); scale = -scale; }
		return y;
	}
	[shader("compute")] [numthreads(2, 1, 1)] void main(int id : SV_GroupIndex) {
		var x = diffPair(2.0);
		bwd_diff(power)(x, COUNT - 3 * id, id, 1);
		results[id] = x.d;
	}
	//TEST_INPUT: set results = out ubuffer(stride=4, count=8)`

func TestUnreplayableOverrunTraps(t *testing.T) {
	t.Parallel()
	request := protocol.Request{Files: map[string]string{"main.slang": unreplayableLoop}, Main: "main.slang", Run: true, TrapLines: true}
	request.Defines = []string{"COUNT=4"}
	must(t, runWasm(compile(request)).err)
	request.Defines = []string{"COUNT=5"}
	err := runWasm(compile(request)).err
	if !errors.Is(err, host.ErrTrap) || !strings.Contains(err.Error(), "main.slang:7:") || !strings.Contains(err.Error(), "[MaxIters(4)]") {
		t.Errorf("got %v, expected a trap on line 7 that names [MaxIters(4)]", err)
	}
}

func TestUnreplayableOverrunIsNaNOnGPU(t *testing.T) {
	t.Parallel()
	request := protocol.Request{Files: map[string]string{"main.slang": unreplayableLoop}, Main: "main.slang", Defines: []string{"COUNT=7"}}
	results := runOnGPU(t, 1, []protocol.Request{request}, getInitialContents)[0]["results"]
	getFloat := func(index int) float32 { return math.Float32frombits(results[index]) }
	// Thread 0 overruns, and thread 1 does not.
	if actual := fmt.Sprint(getFloat(0), getFloat(4), getFloat(1), getFloat(5)); actual != "NaN NaN 32 64" {
		t.Errorf("got %s, expected NaN NaN 32 64", actual)
	}
}
