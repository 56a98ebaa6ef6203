package gpu

// The check-entry-attributes pass warns about the attributes of an entry point that the target
// cannot express. slangc ignores these too, and a host may satisfy some through its pipeline state.

import (
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// CheckEntryAttributes is the check-entry-attributes pass.
func CheckEntryAttributes(c *rewrite.Context) {
	target := c.Module.Target
	for _, entry := range entryPointsOf(c.Module) {
		warnIf := func(isIgnored bool, attribute, advice string) {
			if isIgnored {
				c.Diagnostics.Warnf(entry.Pos, "%s cannot express [%s] on %q%s", target.Title(), attribute, entry.Name(), advice)
			}
		}
		if size, ok := entry.Decoration[int](ir.RequiredWaveSize); ok && !target.Capabilities().RequiredWaveSize {
			warnIf(analysis.DependsOnWaveSize(entry), "WaveSize("+strconv.Itoa(size)+")", "; the host must require that subgroup size when it creates the pipeline")
		}
		warnIf(entry.Has(ir.EarlyDepth) && !target.Capabilities().EarlyDepthTest, "earlydepthstencil", "; the tests may run after the shader")
		warnIf(entry.Has(ir.MaximalReconvergence) && !target.Capabilities().MaximalReconvergence, "MaximallyReconverges", "")
		warnIf(entry.Has(ir.QuadDerivatives) && !target.Capabilities().QuadControl, "QuadDerivatives", "")
		warnIf(entry.Has(ir.FullQuads) && !target.Capabilities().QuadControl, "RequireFullQuads", "")
		group, _ := entry.Decoration[string](ir.DerivativeGroup)
		size := analysis.GroupSize(entry)
		warnIf(group == "linear" && !target.Capabilities().LinearDerivatives && size[1]*size[2] > 1, "DerivativeGroupLinear", " unless its thread group is one-dimensional")
	}
}
