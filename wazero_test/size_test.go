package wazero_test

import (
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestSaxpyIsUnderOneKilobyte(t *testing.T) {
	const text = `export void saxpy(uniform int n, uniform float a, uniform float x[], uniform float y[]) {
		foreach (i = 0 ... n) y[i] = a * x[i] + y[i];
	}`
	result := compile(protocol.Request{Files: map[string]string{"saxpy.ispc": text}, Main: "saxpy.ispc"})
	must(t, getError(result))
	if size := len(result.Outputs.Wasm); size >= 1000 {
		t.Errorf("the module has %d bytes", size)
	}
}
