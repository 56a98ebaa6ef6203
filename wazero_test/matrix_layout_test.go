package wazero_test

import (
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

const matrixProgram = `
	StructuredBuffer<float2x2> matrices;
	[shader("compute")] [numthreads(1, 1, 1)] void main() { printf("%v2g", mul(matrices[0], float2(1, 10))); }`

const (
	matrixInput    = "//TEST_INPUT: set matrices = ubuffer(data=[1.0 2.0 3.0 4.0], stride=16)\n"
	columnTestLine = "//TEST(compute):COMPARE_COMPUTE:-cpu -xslang -matrix-layout-column-major\n"
)

func TestRunMatrixLayout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		header   string
		layout   protocol.MatrixLayout
		expected string
	}{
		{matrixInput, "", "21, 43"},
		{columnTestLine + matrixInput, "", "31, 42"},
		{columnTestLine + matrixInput, protocol.RowMajor, "21, 43"},
	} {
		request := protocol.Request{Files: map[string]string{"main.slang": c.header + matrixProgram}, Main: "main.slang", Run: true, MatrixLayout: c.layout}
		if actual := getOutput(t, request); actual != c.expected {
			t.Errorf("%q with the layout %q printed %q, expected %q", c.header, c.layout, actual, c.expected)
		}
	}
}

// A binding must equal the one that is built with the expected layout as an explicit option.
func TestBuildMatrixLayout(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		header   string
		kind     protocol.Kind
		expected protocol.MatrixLayout
	}{
		{matrixInput, protocol.JS, protocol.RowMajor},
		{matrixInput, protocol.Go, protocol.RowMajor},
		{"import playground; [playground::ZEROS(1)]", protocol.JS, protocol.RowMajor},
		{columnTestLine + matrixInput, protocol.JS, protocol.ColumnMajor},
		{"", protocol.JS, protocol.ColumnMajor},
		{matrixInput, protocol.Wasm, protocol.ColumnMajor},
	} {
		request := protocol.Request{Files: map[string]string{"main.slang": c.header + matrixProgram}, Main: "main.slang", Emit: []protocol.Kind{c.kind, protocol.Reflect}}
		implicit := compiler.Compile(request)
		must(t, getError(implicit))
		request.MatrixLayout = c.expected
		explicit := compiler.Compile(request).Outputs
		if implicit.Outputs.JS != explicit.JS || implicit.Outputs.Go != explicit.Go || !strings.Contains(implicit.Outputs.Reflect, `"matrixLayout": "`+string(c.expected)) {
			t.Errorf("%s for %q does not have the layout %q", c.kind, c.header, c.expected)
		}
	}
}
