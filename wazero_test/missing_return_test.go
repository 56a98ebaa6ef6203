package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// A missing return is an error only for some targets, and only if it survives specialization.
func TestMissingReturnDependsOnTarget(t *testing.T) {
	t.Parallel()
	const functions = `RWStructuredBuffer<int> data;
		int getSign(int x) { if (x > 0) return 1; }
		int getPositive<let N : int>() { if (N > 0) return N; }
		int runUntilReturn(int x) { bool isRunning = true; while (isRunning) if (x++ > 9) return x; }
		int returnInLastIteration(int x) { [ForceUnroll] for (int i = 0; i < 3; i++) if (i == 2) return x; }`
	for call, isReachable := range map[string]bool{
		"getSign(data[1])": true, "getPositive<0>()": true,
		"getPositive<1>()": false, "runUntilReturn(data[1])": false, "returnInLastIteration(data[1])": false,
	} {
		files := map[string]string{"main.slang": functions + "[numthreads(1, 1, 1)] void main() { data[0] = " + call + "; }"}
		for _, kind := range []protocol.Kind{protocol.WGSL, protocol.SPIRV, protocol.GLSL, protocol.HLSL, protocol.Wasm} {
			result := compiler.Compile(protocol.Request{Files: files, Main: "main.slang", Emit: []protocol.Kind{kind}})
			expectsError := isReachable && kind != protocol.HLSL && kind != protocol.Wasm
			if result.OK == expectsError || expectsError && !strings.Contains(getError(result).Error(), "must return a value on all paths") {
				t.Errorf("%s for %s: got %v %s, expected an error: %t", call, kind, result.Diagnostics, result.Fault, expectsError)
			}
		}
	}
}
