package wazero_test

// This file makes up loops over arrays of structs, for the passes that combine their accesses.
// Each loop is written twice, with a gang and one element at a time, and the two must be equal.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/protocol"
)

func TestRandomRecords(t *testing.T) {
	t.Parallel()
	for seed := range *randomPrograms / 2 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			g := &chooser{Rand: rand.New(rand.NewPCG(uint64(seed), 3))}
			text, calls := "", ""
			for n := range 6 {
				text += g.recordLoops(n)
				calls += fmt.Sprintf("check%d(); ", n)
			}
			text += "export void main() { " + calls + "}\n"
			checkAt(t, protocol.Request{Files: map[string]string{"records.ispc": text}, Main: "records.ispc"}, []int{8, 4, 16}[seed%3])
			if t.Failed() {
				t.Log(text)
			}
		})
	}
}

func (g *chooser) recordLoops(number int) string {
	stride := 2 + g.IntN(4)
	index := g.pick("i", "i", "i", "i * 5 % 37")
	var body strings.Builder
	for _, field := range g.Perm(stride)[:max(stride-g.IntN(3), 1)] {
		fmt.Fprintf(&body, "sum = (sum * 3 + (V int)from[(%s) * %d + %d]) & 63; ", index, stride, field)
	}
	body.WriteString(g.pick("{", "{", "if (sum & 1) {"))
	for _, field := range g.Perm(stride)[:max(stride-g.IntN(4)/2, 1)] {
		fmt.Fprintf(&body, "to[i * %d + %d] = sum + %[2]d; ", stride, field)
		if g.IntN(5) == 0 {
			fmt.Fprintf(&body, "sum ^= (V int)to[i * %d + %d] & 15; ", stride, g.IntN(stride))
		}
	}
	return fmt.Sprintf(`static void check%d() {
    uniform %s from[200], arrays[2][200];
    for (uniform int n = 0; n < 200; n++) { from[n] = n * 7 %% 101; arrays[0][n] = arrays[1][n] = n %% 13; }
    uniform %[2]s *uniform to = arrays[0];
    foreach (i = 0 ... 37) { int sum = 0; %s} }
    to = arrays[1];
    for (uniform int i = 0; i < 37; i++) { uniform int sum = 0; %s} }
    for (uniform int n = 0; n < 200; n++) assert(arrays[0][n] == arrays[1][n]);
}
`, number, g.pick("uint8", "int16", "int", "float", "double"),
		strings.ReplaceAll(body.String(), "V ", ""), strings.ReplaceAll(body.String(), "V ", "uniform "))
}
