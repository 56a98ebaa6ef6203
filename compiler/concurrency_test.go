package compiler_test

import (
	"reflect"
	"sync"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

// Compilations share the libraries' syntax trees. Under -race, a write to one fails this test.
func TestCompilationsAreIndependent(t *testing.T) {
	files := map[string]string{
		"a.ispc": `export void f(uniform float a[]) { a[programIndex] = sin(a[0]) + reduce_add(a[programIndex]); print("%\n", a[1]); }`,
		"a.slang": `RWStructuredBuffer<float3> b; Texture2D t; SamplerState s;
[numthreads(4, 1, 1)] void computeMain() { b[0] = lerp(sin(b[1]), t.SampleLevel(s, b[2].xy, 0).xyz, 0.5); printf("%f", b[0].x); }`,
		"b.slang": `RWStructuredBuffer<float> b; extension float { float twice() { return 2 * this; } }
float lerp(float x) { return x; }
[numthreads(4, 1, 1)] void computeMain() { b[0] = lerp(sin(b[1])).twice(); }`,
	}
	var requests []protocol.Request
	for name := range files {
		for _, lanes := range []int{4, 16} {
			requests = append(requests, protocol.Request{Files: files, Main: name, Lanes: lanes, Emit: []protocol.Kind{protocol.Wasm}})
		}
	}
	results := make([]protocol.Result, 2*len(requests))
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = compiler.Compile(requests[i%len(requests)]) })
	}
	group.Wait()
	for i, request := range requests {
		expected := compiler.Compile(request)
		if !expected.OK {
			t.Fatal(request.Main, expected.Diagnostics, expected.Fault)
		}
		if !reflect.DeepEqual(results[i], expected) || !reflect.DeepEqual(results[i+len(requests)], expected) {
			t.Errorf("%s at %d lanes: a concurrent compilation has a different result", request.Main, request.Lanes)
		}
	}
}
