package wazero_test

// This file has Slang programs that wazero's register allocator miscompiles unless the emitter
// guards against it. testdata/spill_operands.ispc, in the corpus, is a scalar one.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func checkDumpedBuffers(t *testing.T, file, expected string) {
	files := readFiles(t, "testdata/"+file)
	for _, lanes := range []int{4, 8, 16} {
		actual := runWasm(compile(protocol.Request{Files: files, Main: file, Lanes: lanes, Run: true}))
		if !actual.matches(outcome{printed: expected}) {
			t.Errorf("at %d lanes:\n%s\nexpected:\n%s", lanes, actual, expected)
		}
	}
}

func TestMatrixProductBetweenBarriers(t *testing.T) {
	t.Parallel()
	const waveSize = 32
	var product [100]int
	var waveSums [4]int
	for n := range product {
		for k := range 10 {
			product[n] += (n/10*10 + k) * 37 % 101 * ((k*10 + n%10) * 37 % 101)
		}
		waveSums[n/waveSize] += product[n]
	}
	expected := "type: int32_t\n"
	for n, element := range product {
		expected += fmt.Sprintln(element + waveSums[n/waveSize])
	}
	checkDumpedBuffers(t, "spill_matrix_product.slang", expected)
}

func TestRingRotationBetweenBarriers(t *testing.T) {
	t.Parallel()
	checkDumpedBuffers(t, "spill_ring.slang", "type: uint32_t\n"+strings.Repeat("0\n2\n", 19))
}
