package driver

// This file has the warnings of Request.PerformanceWarnings.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

// reportGathers runs before each pass. Gathers and scatters are counted when the optimizer has
// removed all that it can. At O0 it removes none, so a report would say nothing about the program.
func (c *compilation) reportGathers(m *ir.Module, next passes.Pass) {
	r := c.request
	if !r.PerformanceWarnings || next.Name != "expand" || r.Language != protocol.ISPC || r.Optimize == protocol.O0 || m.Lanes == 1 {
		return
	}
	for f := range m.Funcs() {
		for inst := range f.Insts() {
			if inst.Op == ir.Gather && inst.IsUsed() {
				c.diags.WarnPerformance(inst.Pos, "this load is a gather, which reads one lane at a time")
			} else if inst.Op == ir.Scatter {
				c.diags.WarnPerformance(inst.Pos, "this store is a scatter, which writes one lane at a time")
			}
		}
	}
}
