package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// These errors show only once the types are concrete, so the checker's tests cannot cover them.
func TestSlangLateErrors(t *testing.T) {
	t.Parallel()
	const kernel = " [numthreads(1, 1, 1)] void main() "
	for expected, text := range map[string]string{
		"order that its matrix":         "struct S { row_major float2x3 m; } RWStructuredBuffer<S> b; void f(__ref float2x3 m) { m[0][1] = 1; }" + kernel + "{ f(b[0].m); }",
		"directly on a global buffer":   "RWStructuredBuffer<uint> b[2];" + kernel + "{ b[0].IncrementCounter(); }",
		"buffer's hidden counter":       "RWStructuredBuffer<uint> b, b_counter;" + kernel + "{ b.IncrementCounter(); }",
		"needs a GPU":                   "Texture2D t; SamplerState s;" + kernel + "{ t.CalculateLevelOfDetail(s, float2(0)); }",
		"differ in stage or numthreads": "int count(int n) { return n > 0 ? count(n - 1) : WorkgroupSize().x; } [numthreads(2, 1, 1)] void other() {}" + kernel + "{ count(3); }",
		"reads the global g, in code that also changes it": "static float g = 2; RWStructuredBuffer<float> b; [Differentiable] float f(float x, int n) { g += 1; if (n == 0) return x; return g * f(x, n - 1); }" +
			kernel + "{ var x = diffPair(1.0); bwd_diff(f)(x, 3, 1.0); b[0] = x.d; }",
		"by reference": "struct S { int a; int2 b; [mutating] void add() { InterlockedAdd(b[0], 1); } } RWStructuredBuffer<S, Std430DataLayout> b;" +
			kernel + "{ b[0].add(); }",
		"k must equal": "RWStructuredBuffer<float> b; typealias C = CoopVecComponentType;" + kernel +
			"{ coopVecMatMulPacked<float, 2>(coopVecLoad<2>(b), C.Float32, 3, b, 0, C.Float32, CoopVecMatrixLayout.RowMajor, false, 8).store(b); }",
		"name ends in Packed": "RWStructuredBuffer<float> b; typealias C = CoopVecComponentType;" + kernel +
			"{ coopVecMatMul<float, 2>(coopVecLoad<2>(b), C.SignedInt8Packed, b, 0, C.Float32, CoopVecMatrixLayout.RowMajor, false, 8).store(b); }",
		"bindings are not supported": "struct S { double a; int b; } StructuredBuffer<S, ScalarDataLayout> b;" + kernel + "{}",
	} {
		request := protocol.Request{Files: map[string]string{"main.slang": text}, Main: "main.slang", Emit: []protocol.Kind{protocol.Go}}
		if err := getError(compiler.Compile(request)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s\ngot %v, expected an error with %q", text, err, expected)
		}
	}
}
