package ir_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lanewise/lanewise/ir"
)

func TestTableAgreesWithAMap(t *testing.T) {
	m, random := ir.NewModule(4), rand.New(rand.NewPCG(1, 2))
	var table ir.Table[int]
	expected := map[*ir.Inst]int{}
	for n := range 5000 {
		key := m.Int32(random.IntN(3000))
		if got := table.Get(key); got != expected[key] {
			t.Fatalf("step %d: got %d, want %d", n, got, expected[key])
		}
		if n%3 > 0 {
			expected[key] = n
			table.Set(key, n)
		}
	}
}

func TestNewMarksAreEmpty(t *testing.T) {
	m := ir.NewModule(4)
	first, x := m.NewMarks(), m.Int32(1)
	if first.Has(x) || !first.Add(x) || first.Add(x) || !first.Has(x) || m.NewMarks().Has(x) {
		t.Error("marks do not act as a set")
	}
}
