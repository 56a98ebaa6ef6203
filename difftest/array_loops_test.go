package difftest

// This file tests the loop and SIMD optimizations on random array loops, which the general generator
// seldom writes: pointers that overlap, clamped indices, small tables and widened bytes. Optimized
// code must leave the same memory as unoptimized code.

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

const (
	defaultArrayLoops   = 100
	arrayLoopsPerModule = 10
	// arenaSize is the bytes that a loop's pointers point near the middle of. No index reaches its ends.
	arenaSize = 1 << 16
)

type arrayLoopGenerator struct {
	*rand.Rand
	// indexKinds is how many of the forms of index the loop may use. The first are the most regular.
	indexKinds int
	hasCounter bool
}

func (g *arrayLoopGenerator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *arrayLoopGenerator) generateIndex() string {
	offset := fmt.Sprint(g.IntN(41) - 20)
	forms := []string{
		"i", "i", "i + " + offset, "i + m", "m", "2 * i + 1", "3 * i + " + offset, "i / 2", "i ^ 3", "200 - i", "i + 40 * (m & 3)",
		"clamp(i + " + offset + ", 0, n - 1)", "(i + m) & 127", "i ^ (m & 31)", "(i + 50) % (n + 1)", "abs(i - 30)", "programIndex", "(int)a[i] & 63",
	}
	index := forms[g.IntN(min(g.indexKinds, len(forms)))]
	if g.hasCounter {
		index = "(" + index + ")" + g.pick("", " + k", " + k * 24", " + k * n", " + (k - 1) * 100")
	}
	return index
}

func (g *arrayLoopGenerator) generateValue(depth int) string {
	if depth == 0 {
		return g.pick("(int)a["+g.generateIndex()+"]", "(int)a["+g.generateIndex()+"]", "(int)b["+g.generateIndex()+"]", "x",
			g.pick("1", "3", "77", "128", "255", "-300", "32767", "-32768", "m", "i"))
	}
	x, y := g.generateValue(depth-1), g.generateValue(g.IntN(depth))
	return "(" + strings.NewReplacer("X", x, "Y", y).Replace(g.pick(
		"X + Y", "X - Y", "X * Y", "X * 29 + Y * -150", "X & Y", "X | Y", "X ^ Y", "X >> "+g.pick("1", "4", "8", "15"), "X << "+g.pick("1", "3", "8"),
		"min(X, Y)", "max(X, Y)", "abs(X)", "clamp(X, 0, 255)", "clamp(X, -128, 127)", "X < Y ? 1 : 0", "X == 3 ? 200 : Y", "(uint32)X < (uint32)Y ? 2 : 5",
		"X / 4", "X % 7", "(int)(uint8)X", "(int)(int16)X", "(int)table[X & 31]", "(int)words[X & 7]", "popcnt(X)", "count_leading_zeros(X)", "count_trailing_zeros(X)",
		"(int)(((uint64)(uint32)X * 0x9e3779b9ull) >> 32)", "(int)(((int64)X * (int64)Y) >> 32)", "shuffle(i * 77, (varying int)Y)",
	)) + ")"
}

func (g *arrayLoopGenerator) generateStatement(depth int) string {
	value := g.generateValue(g.IntN(3))
	switch kind := g.IntN(5 + 5*min(depth, 1)); {
	case kind < 2:
		return "b[(varying int)(" + g.generateIndex() + ")] = " + value + ";"
	case kind < 4:
		return "x = " + value + ";"
	case kind == 4:
		return g.pick("sum += "+value+";", "sum += (int)a[i] * (int)b[i];", "row[m & 7] += "+value+";")
	case kind == 5:
		return "if (" + value + " > 40) { " + g.generateStatement(depth-1) + " } else { " + g.generateStatement(depth-1) + " }"
	case kind == 6:
		return "if (m > 0) { " + g.generateStatement(depth-1) + " }"
	case kind == 7:
		return "for (int left = " + value + " & 7; left > 0; left--) { " + g.pick("", "", "count++; ") + g.generateStatement(depth-1) + " }"
	case kind == 8:
		return "for (uniform int j = 1; j < (n & 7); j++) row[j] = row[j - 1] + " + value + ";"
	}
	outer := g.hasCounter
	defer func() { g.hasCounter = outer }()
	g.hasCounter = true
	return "for (uniform int k = 0; k < (n & 3); k++) { " + g.generateStatement(depth-1) + " }"
}

func generateArrayLoop(seed uint64) string {
	g := &arrayLoopGenerator{Rand: rand.New(rand.NewPCG(seed, 16))}
	g.indexKinds = 3 + g.IntN(20)
	var body strings.Builder
	for range 1 + g.IntN(3) {
		fmt.Fprintf(&body, "        %s\n", g.generateStatement(g.IntN(3)))
	}
	types := []string{"uint8", "int8", "int16", "uint16", "int", "int"}
	return fmt.Sprintf(`export uniform int loop%d(uniform %s a[], uniform %s b[], uniform int n, uniform int m) {
    int sum = 0;
    foreach (i = %s ... n) {
        int x = i, row[8] = {1, 2, 3, 4, 5, 6, 7, 8};
        uniform int count = 0;
%s        b[i] = x + count%s;
    }
    return reduce_add(sum);
}
`, seed, g.pick(types...), g.pick(types...), g.pick("0", "0", "1", "m"), body.String(), g.pick("", " + row[n & 7]"))
}

const arrayLoopTables = `static const uniform uint8 table[32] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 200, 38, 46, 26, 43, 38, 32, 79, 50, 28, 84, 19, 71, 69, 39, 93};
static const uniform int words[8] = {-1, 70000, 2, 0x12345678, 255, 256, -32768, 9};
`

// runArrayLoop returns the arena after a call, followed by the call's result.
func runArrayLoop(t *testing.T, instance *host.Instance, seed uint64, arena []byte, distance, n, m int) []byte {
	t.Helper()
	start, err := host.Copy(instance, arena)
	if err != nil {
		t.Fatal(err)
	}
	middle := start + arenaSize/2
	result, callErr := instance.Call(fmt.Sprint("loop", seed), middle, host.Pointer(int(middle)+distance), n, m)
	memory, err := host.View[byte](instance, start, arenaSize)
	if callErr != nil || err != nil {
		t.Fatal(callErr, err, generateArrayLoop(seed))
	}
	return fmt.Append(bytes.Clone(memory), result)
}

func TestArrayLoops(t *testing.T) {
	t.Parallel()
	for batch := uint64(*first); batch < uint64(*first+cmp.Or(*programs, defaultArrayLoops)); batch += arrayLoopsPerModule {
		text, random := arrayLoopTables, rand.New(rand.NewPCG(batch, 17))
		for seed := batch; seed < batch+arrayLoopsPerModule; seed++ {
			text += generateArrayLoop(seed)
		}
		var instances [2]*host.Instance
		lanes := []int{8, 8, 4}[random.IntN(3)]
		for n, level := range []protocol.Level{protocol.O0, protocol.O2} {
			result := compiler.Compile(protocol.Request{Files: map[string]string{"loops.ispc": text}, Main: "loops.ispc", Lanes: lanes, Optimize: level, Emit: []protocol.Kind{protocol.Wasm}})
			var err error
			if instances[n], err = host.Load(result.Outputs.Wasm, host.Options{}); err != nil {
				t.Fatal(result.Diagnostics, result.Fault, err, text)
			}
		}
		arena := make([]byte, arenaSize)
		for n := range arena {
			arena[n] = byte(random.Uint32())
		}
		for seed := batch; seed < batch+arrayLoopsPerModule; seed++ {
			for _, distance := range []int{0, 8000, -8000, 4 * (random.IntN(41) - 20), 4 * (random.IntN(41) - 20), 4 * (random.IntN(201) - 100)} {
				n, m := 20+random.IntN(100), random.IntN(41)-20
				if !bytes.Equal(runArrayLoop(t, instances[0], seed, arena, distance, n, m), runArrayLoop(t, instances[1], seed, arena, distance, n, m)) {
					t.Errorf("-O0 and -O2 differ at %d lanes, with b %d bytes past a, n = %d and m = %d:\n%s", lanes, distance, n, m, generateArrayLoop(seed))
					break
				}
			}
		}
		for _, instance := range instances {
			if err := instance.Close(); err != nil {
				t.Error(err)
			}
		}
	}
}
