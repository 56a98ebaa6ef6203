package wazero_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// legacyResults is what testdata/legacy_ir/operations.slang computes.
var legacyResults = []int32{-31, 15, -4, 15, -28, -4, 3, -8, 5, -14, 128, -15, 32, 30, 23, 18}

// readLegacyEdits returns a request for each stored edit of a pipeline. The source is changed, so
// that only the edit can produce legacyResults.
func readLegacyEdits(t *testing.T, pipeline string) (requests []protocol.Request) {
	files := readFiles(t, "testdata/legacy_ir/*.slang")
	files["operations.slang"] = strings.Replace(files["operations.slang"], "- 7;", "- 100;", 1)
	for name, text := range readFiles(t, "testdata/legacy_ir/"+pipeline+".*.lir") {
		edit := &protocol.Edit{After: strings.Split(name, ".")[1] + "#1", Text: text}
		requests = append(requests, protocol.Request{Files: files, Main: "operations.slang", Entry: "computeMain", Edit: edit})
	}
	if len(requests) == 0 {
		t.Fatalf("there are no edits for the pipeline %q", pipeline)
	}
	return requests
}

func TestLegacyEditsRunOnCPU(t *testing.T) {
	t.Parallel()
	for _, request := range readLegacyEdits(t, "cpu") {
		request.Run = true
		result := compile(request)
		computation, err := host.Start(instantiate(t, result, host.Options{}), result.Plan.Compute, host.ComputeOptions{Width: 1, Height: 1})
		must(t, err)
		must(t, computation.RunFrame(0))
		actual := make([]int32, len(legacyResults))
		_, err = binary.Decode(computation.Bytes(result.Plan.Compute.Dumps[0].Region), binary.LittleEndian, actual)
		if must(t, err); !slices.Equal(actual, legacyResults) {
			t.Errorf("the edit after %s computes %v, expected %v", request.Edit.After, actual, legacyResults)
		}
	}
}

func TestLegacyEditsRunOnGPU(t *testing.T) {
	t.Parallel()
	requests := readLegacyEdits(t, "wgsl")
	for n, buffers := range runOnGPU(t, 1, requests, getInitialContents) {
		actual := make([]int32, len(legacyResults))
		for index := range actual {
			actual[index] = int32(buffers["results"][index])
		}
		if !slices.Equal(actual, legacyResults) {
			t.Errorf("the edit after %s computes %v, expected %v", requests[n].Edit.After, actual, legacyResults)
		}
	}
}
