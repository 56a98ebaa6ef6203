package wazero_test

// A thread group whose indices are all in bounds runs without checks. This tries each side of that test.

import (
	"math"
	"slices"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/host/bind"
	"github.com/lanewise/lanewise/protocol"
)

func TestBoundsChecksAtEveryBufferLength(t *testing.T) {
	const groupSize, groupCount, guardLength = 16, 3, 64
	for index, getIndex := range map[string]func(id, shift int32) int32{
		"id.x + shift":     func(id, shift int32) int32 { return id + shift },
		"shift - id.x":     func(id, shift int32) int32 { return shift - id },
		"2 * id.x + shift": func(id, shift int32) int32 { return 2*id + shift },
	} {
		instance := instantiate(t, compile(protocol.Request{Main: "k.slang", Files: map[string]string{"k.slang": `
			RWStructuredBuffer<int> values;
			[shader("compute")] [numthreads(16, 1, 1)]
			void increment(uint3 id : SV_DispatchThreadID, uniform int shift, uniform int limit) {
				if (int(id.x) + shift < limit) values[` + index + `] += 1;
			}`}}), host.Options{})
		for _, shift := range []int32{0, 1, -1, -17, 40, math.MaxInt32 - 20, math.MinInt32} {
			for length := range 2 * guardLength {
				limit := int32(length*7%100 - 10)
				actual := make([]int32, guardLength+length+guardLength)
				expected := slices.Clone(actual)
				for id := range int32(groupSize * groupCount) {
					if n := int(getIndex(id, shift)); id+shift < limit && n >= 0 && n < length {
						expected[guardLength+n]++
					}
				}
				call := bind.NewCall(instance)
				parameters := call.Argument().Block(32)
				bind.PutSlice(parameters, actual[guardLength:], bind.ReadWrite)
				bind.Put(parameters.Offset(8), int32(length))
				bind.Put(parameters.Offset(16), [2]int32{shift, limit})
				bind.PutSlice(parameters.Offset(24), actual, bind.ReadWrite) // unused, but puts the lower guard in the module
				if err := call.Dispatch("increment", groupCount, 1, 1); err != nil || !slices.Equal(actual, expected) {
					t.Fatalf("values[%s] with shift %d, limit %d and length %d: got %v, %v; expected %v", index, shift, limit, length, actual, err, expected)
				}
			}
		}
	}
}
