package gang

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// checkWaveSize rejects an entry point whose results depend on a wave size that the CPU does not have.
func checkWaveSize(c *rewrite.Context, entry *ir.Inst) {
	if size, ok := entry.Decoration[int](ir.RequiredWaveSize); ok && size != ir.WaveSize && analysis.DependsOnWaveSize(entry) {
		c.Diagnostics.Errorf(entry.Pos, "%q uses wave operations and requires [WaveSize(%d)], but a wave has %d lanes on the CPU", entry.Name(), size, ir.WaveSize)
	}
}
