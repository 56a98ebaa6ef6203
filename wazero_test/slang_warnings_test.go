package wazero_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// Only the last group has undefined behavior. Each "// warns: " comment starts the expected warning.
const undefinedSlang = `//TEST_INPUT: set data = ubuffer(stride=4, count=639)
	//TEST_INPUT: set bytes = ubuffer(stride=4, count=639)
	RWStructuredBuffer<int> data;
	ByteAddressBuffer bytes;
	groupshared int counts[10];
	int getUnlessLast(int id) { if (id != 639) return id; } // warns: the function "getUnlessLast" ended
	int readSecond(int* pair) { return pair[1]; } // warns: access through a null pointer
	void increment(inout int x) { x++; }
	[numthreads(10, 1, 1)] void computeMain(int id : SV_DispatchThreadID, int thread : SV_GroupIndex) {
		int isLast = int(id == 639), local[2] = { 1, 2 };
		int sum = getUnlessLast(id);
		sum += local[isLast + 1]; // warns: index out of bounds for int[2]
		counts[thread + isLast] = 1; // warns: index out of bounds for int[10]
		sum += (int2(8, 9) % int2(2, 1 - isLast)).y; // warns: integer division by zero
		sum += bytes.Load(4 * id); // warns: buffer index out of bounds
		int* pointer = isLast == 1 ? nullptr : &local[0];
		sum += readSecond(pointer);
		*pointer = 3; // warns: access through a null pointer
		increment(sum);
		if (isLast == 0)
			sum += data[id] / (1 - isLast) + local[isLast + 1] + bytes.Load(4 * id);
		data[id] = sum; // warns: buffer index out of bounds
	}`

// collectWarnings runs two frames, and returns the lines of standard error without their columns.
func collectWarnings(t *testing.T, request protocol.Request) []string {
	var stderr strings.Builder
	result := compile(request)
	instance := instantiate(t, result, host.Options{Stderr: &stderr, Threads: 2})
	computation, err := host.Start(instance, result.Plan.Compute, host.ComputeOptions{Width: imageWidth, Height: imageHeight})
	must(t, err)
	must(t, computation.RunFrame(0))
	must(t, computation.RunFrame(1))
	return slices.Collect(strings.Lines(regexp.MustCompile(`:\d+: `).ReplaceAllString(stderr.String(), ": ")))
}

func TestSlangRuntimeWarnings(t *testing.T) {
	t.Parallel()
	var expected []string
	for index, line := range strings.Split(undefinedSlang, "\n") {
		if _, message, found := strings.Cut(line, "// warns: "); found {
			expected = append(expected, fmt.Sprintf("main.slang:%d: warning: %s", index+1, message))
		}
	}
	request := protocol.Request{Files: map[string]string{"main.slang": undefinedSlang}, Main: "main.slang", Run: true, Dispatch: &[3]int{64, 1, 1}}
	if actual := collectWarnings(t, request); actual != nil {
		t.Errorf("without RuntimeChecks: got %q, expected no warning", actual)
	}
	request.RuntimeChecks = true
	for _, request.Optimize = range []protocol.Level{protocol.O0, protocol.O2} {
		for _, request.Threads = range []bool{false, true} {
			if actual := collectWarnings(t, request); !slices.EqualFunc(actual, expected, strings.HasPrefix) {
				t.Errorf("%s, threads %t: got %q, expected %q", request.Optimize, request.Threads, actual, expected)
			}
		}
	}
}
