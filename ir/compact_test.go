package ir_test

import (
	"testing"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

func TestCompactMovesInstructionsAndKeepsTheProgram(t *testing.T) {
	m := ir.NewModule(4)
	i32 := m.Type(ir.I32)
	entry := m.NewFunc("f", m.FuncType(i32, i32)).NewBody()
	b, sum := ir.AtEnd(entry), entry.First()
	for !m.NeedsCompaction() {
		b.Apply(ir.Mul, sum, sum).Delete()
		b.Apply(ir.Sub, sum, sum).Delete()
		sum = b.Apply(ir.Add, sum, entry.First())
	}
	b.Do(ir.Return, sum)
	expected := m.Listing().String()
	m.Compact()
	if err := analysis.Verify(m); err != nil || m.Listing().String() != expected {
		t.Errorf("the module has changed: %v", err)
	}
	if m.NeedsCompaction() || m.Root.First().First() == entry {
		t.Error("the entry block has not moved")
	}
}
