package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// TestVectorInstructionsAreSelected pins the patterns whose slower forms give the same results.
func TestVectorInstructionsAreSelected(t *testing.T) {
	for _, c := range []struct{ source, expected, unexpected string }{
		{`export void f(uniform float a[], uniform float b[]) { float x = a[programIndex], y = b[programIndex]; a[programIndex] = (programIndex & 1) == 0 ? x : y; }`,
			"i8x16.shuffle", "v128.andnot"},
		{`export uniform int f(uniform int8 a[], uniform int8 b[]) { int sum = 0; foreach (i = 0 ... 1024) sum += (int)a[i] * (int)b[i]; return reduce_add(sum); }`,
			"i32x4.dot_i16x8_s", "extmul"},
		{`export void f(uniform uint32 a[]) { a[programIndex] = (uint32)(((uint64)a[programIndex] * 0xD256D193ull) >> 32); }`,
			"i64x2.extmul_high_i32x4_u", "i64x2.mul"},
		{`export void f(uniform uint8 a[]) { foreach (i = 0 ... 1024) a[i] = (uint8)clamp(((int)a[i] * 300) >> 8, 0, 255); }`,
			"i8x16.narrow_i16x8_u", "min_s"},
	} {
		result := compiler.Compile(protocol.Request{Files: map[string]string{"f.ispc": c.source}, Main: "f.ispc", Emit: []protocol.Kind{protocol.WAT}})
		if text := result.Outputs.WAT; !strings.Contains(text, c.expected) || strings.Contains(text, c.unexpected) {
			t.Errorf("%s: expected %s and no %s, in %v\n%s", c.source, c.expected, c.unexpected, result.Diagnostics, text)
		}
	}
}
