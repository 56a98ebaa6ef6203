package compiler_test

import (
	"testing"

	"github.com/lanewise/lanewise/compiler/inspect"
	"github.com/lanewise/lanewise/protocol"
)

// The assignment of B is folded away only after the loop's parameter has been left an interface value.
func TestAnInterfaceValueWhoseOtherTypeIsFoldedAway(t *testing.T) {
	const text = `interface I { [mutating] uint step(); }
		struct A : I { uint x; [mutating] uint step() { return ++x; } }
		struct B : I { float y; [mutating] uint step() { return 0; } }
		[shader("compute")] [numthreads(1, 1, 1)] void main(uniform RWStructuredBuffer<uint> results, uniform int count) {
			I value = A(1);
			if (count > 0)
				for (int i = 0; i < 2; i++)
					if ((uint(1) & uint(4)) > uint(0)) value = B(1);
			results[0] = value.step();
		}`
	request := protocol.Request{Main: "a.slang", Files: map[string]string{"a.slang": text}, Emit: []protocol.Kind{protocol.Wasm}}
	if _, result := inspect.IR(request, nil); !result.OK {
		t.Errorf("%v %s", result.Diagnostics, result.Fault)
	}
}
