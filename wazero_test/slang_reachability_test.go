package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func TestSlangRejectsOnlyReachedDeclarations(t *testing.T) {
	t.Parallel()
	const declarations = `
		extern static const int linkedCount;
		RWStructuredBuffer<int> output;
		interface ISource { int read(); }
		struct Device : ISource { int read() { return cudaThreadIdx().x; } }
		struct Constant : ISource { int read() { return 1; } }
		struct Tensor { TensorView<float> view; int rank; }
		struct Linked { int count = linkedCount; }
		enum Size { First = linkedCount, Second }
		static const int doubledCount = 2 * linkedCount;
		int readSource<T : ISource>(T source) { return source.read(); }
		int readIndirectly() { return readSource(Device()); }
		int getRank(Tensor tensor) { return tensor.rank; }
		int select(int x) { return x; }
		int select(TensorView<float> x) { return 0; }
		TensorView<float> select(float x);
		int addDefault(int x = linkedCount) { return x; }
	`
	for body, expected := range map[string]string{
		"output[0] = readSource(Constant()) + select(1) + addDefault(1);": "",
		"output[0] = readIndirectly();":                                   `"cudaThreadIdx" is not supported`,
		"Tensor tensor; output[0] = getRank(tensor);":                     `"TensorView" is not supported`,
		"select(1.0);":                  `"TensorView" is not supported`,
		"output[0] = doubledCount;":     `no module exports a value for "linkedCount"`,
		"output[0] = Linked().count;":   `no module exports a value for "linkedCount"`,
		"output[0] = int(Size.Second);": `no module exports a value for "linkedCount"`,
		"output[0] = addDefault();":     `no module exports a value for "linkedCount"`,
	} {
		for _, kind := range []protocol.Kind{protocol.Wasm, protocol.SPIRV, protocol.JS} {
			files := map[string]string{"main.slang": declarations + "[numthreads(1, 1, 1)] void main() { " + body + " }"}
			err := getError(compiler.Compile(protocol.Request{Files: files, Main: "main.slang", Emit: []protocol.Kind{kind}}))
			if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
				t.Errorf("%s as %s: got the error %v, expected %q", body, kind, err, expected)
			}
		}
	}
}
