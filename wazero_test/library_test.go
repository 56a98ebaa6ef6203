package wazero_test

// This file runs the allocator and print, as the compiler builds them from the ISPC library.

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

// load compiles a program for 4 lanes.
func load(t *testing.T, text string, options host.Options) *host.Instance {
	t.Helper()
	result := compile(protocol.Request{Files: map[string]string{"test.ispc": text}, Main: "test.ispc", Lanes: 4})
	return instantiate(t, result, options)
}

func call(t *testing.T, instance *host.Instance, export string, args ...any) any {
	t.Helper()
	result, err := instance.Call(export, args...)
	must(t, err)
	return result
}

// TestAllocatorUnderStress fills each block with its own byte, which an overlap would spoil. The
// memory is small enough to run out now and then.
func TestAllocatorUnderStress(t *testing.T) {
	t.Parallel()
	const limit = 4 << 20
	type block struct {
		at       host.Pointer
		contents []byte
	}
	instance, random := load(t, "", host.Options{MemoryLimit: limit}), rand.New(rand.NewPCG(1, 2))
	var live []block
	release := func(n int) {
		if b := live[n]; !bytes.Equal(instance.Memory()[b.at:][:len(b.contents)], b.contents) {
			t.Fatalf("the %d bytes at %#x have been overwritten", len(b.contents), b.at)
		}
		must(t, instance.Free(live[n].at))
		live = slices.Delete(live, n, n+1)
	}
	first, err := instance.Alloc(0)
	must(t, errors.Join(err, instance.Free(first), instance.Free(0)))
	failures := 0
	for step := range 20000 {
		if len(live) > 0 && random.IntN(100) < 45 {
			release(random.IntN(len(live)))
			continue
		}
		contents := bytes.Repeat([]byte{byte(step)}, random.IntN(1<<random.IntN(18)))
		switch at, err := instance.Alloc(len(contents)); {
		case errors.Is(err, host.ErrOutOfMemory):
			failures++
		case err != nil || at%64 != 0:
			t.Fatalf("got the address %#x and the error %v", at, err)
		default:
			copy(instance.Memory()[at:], contents)
			live = append(live, block{at, contents})
		}
	}
	for len(live) > 0 {
		release(random.IntN(len(live)))
	}
	for _, size := range []int{limit, math.MaxInt32, math.MaxUint32 - 64, math.MaxUint32} {
		if at, err := instance.Alloc(size); !errors.Is(err, host.ErrOutOfMemory) {
			t.Errorf("%d bytes: got %#x, %v", size, at, err)
		}
	}
	if all, err := instance.Alloc(limit - int(first) - 128); all != first || failures == 0 {
		t.Errorf("after %d failures the free blocks have not merged: got %#x, %v, expected %#x", failures, all, err, first)
	}
}

func TestNewAllocatesPerActiveLane(t *testing.T) {
	t.Parallel()
	instance := load(t, `
		export uniform int sum(uniform int iterations) {
			int total = 0;
			for (uniform int iteration = 0; iteration < iterations; iteration++)
				if (programIndex != iteration % 4) {
					int count = 1000 * (programIndex + 1);
					uniform int * varying items = new uniform int[count];
					for (int i = 0; i < count; i++) items[i] = programIndex;
					total += items[0] + items[count - 1];
					delete[] items;
				}
			return reduce_add(total);
		}`, host.Options{MemoryLimit: 256 << 10}) // too little, if delete leaks
	if got := call(t, instance, "sum", 400); got != int32(300*2*(0+1+2+3)) {
		t.Errorf("got %v", got)
	}
}

func TestPrintFormats(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("long é ", 200)
	cases := [][2]string{
		{`print("% % % %", (uniform int8)-128, (uniform uint8)255, (uniform int16)-32768, (uniform uint16)65535);`, "-128 255 -32768 65535"},
		{`print("% % % %", INT32_MIN, UINT32_MAX, INT64_MIN, UINT64_MAX);`, "-2147483648 4294967295 -9223372036854775808 18446744073709551615"},
		{`print("%,%,%", true, false, SECOND);`, "true,false,5"},
		{`print("% % % %", 0.1f, -0.0d, 1.5f16, 16777216.0f);`, "0.100000 -0.000000 1.500000 16777216.000000"},
		{`print("% % %", 1 / 0.0, -1 / 0.0, floatbits(0x7fc00000));`, "inf -inf nan"},
		{`print("% %", NULL, (uniform int * uniform)0xabc0);`, "(nil) 0xabc0"},
		{`print("% %", programIndex - 1, programIndex * 0.5);`, "[-1,0,1,2] [0.000000,0.500000,1.000000,1.500000]"},
		{`int x = programIndex; if (x & 1) print("% %", x, x == 1);`, "[((0)),1,((2)),3] [_________,true,_________,false]"},
		{`if (programIndex > 9) print("never");`, ""},
		{`print("tab\t\"\\\x41\n");`, "tab\t\"\\A\n"},
		{`print("` + long + `%", 1);`, long + "1"},
	}
	text := "enum E { FIRST, SECOND = 5 };\nexport void show(uniform double x) { print(\"%\", x); }\n"
	for n, c := range cases {
		text += fmt.Sprintf("export void case%d() { %s }\n", n, c[0])
	}
	var printed strings.Builder
	instance := load(t, text, host.Options{Stdout: &printed})
	expect := func(expected, export string, args ...any) {
		printed.Reset()
		if call(t, instance, export, args...); printed.String() != expected {
			t.Errorf("%s%v prints %q, expected %q", export, args, printed.String(), expected)
		}
	}
	for n, c := range cases {
		expect(c[1], fmt.Sprint("case", n))
	}
	// Doubles are rounded as exact arithmetic would: try all sizes, and near ties.
	random, doubles := rand.New(rand.NewPCG(3, 4)), []float64{math.MaxFloat64, math.SmallestNonzeroFloat64, 0.9999995, 0.0078125, 1e18}
	for range 1000 {
		doubles = append(doubles, math.Ldexp(random.Float64()-0.5, random.IntN(1100)-80), random.NormFloat64(), (float64(random.IntN(1e7))+0.5)/1e6)
	}
	for _, x := range doubles {
		expect(strconv.FormatFloat(x, 'f', 6, 64), "show", x)
	}
}
