package passes

// This file runs a pass, if the module is at a stage that suits it.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/source"
)

// Suits reports whether m is at a stage where the pass has work to do.
func (p Pass) Suits(m *ir.Module) bool {
	switch p.stage {
	case perThread:
		return m.PerThread
	case beforeMask:
		return !m.PerThread && !m.Masked
	case afterMask:
		return m.Masked
	case noImplicitMask:
		return m.PerThread || m.Masked
	case forGPU:
		return m.Target != ""
	}
	return true
}

var stageNeeds = [...]string{
	perThread:      "per-thread code, as there is before infer-uniformity",
	beforeMask:     "a gang's code with an implicit mask, as there is between infer-uniformity and mask",
	afterMask:      "a masked module: run mask before it",
	noImplicitMask: "per-thread code or a masked module: run mask before it",
	forGPU:         `per-thread code for a GPU, whose first line ends with "for wgsl" or the like`,
}

// Run applies the pass, and returns its remarks.
func (p Pass) Run(c *rewrite.Context) []rewrite.Remark {
	if !p.Suits(c.Module) {
		c.Diagnostics.Errorf(source.Pos{}, "the pass %s needs %s", p.Name, stageNeeds[p.stage])
		return nil
	}
	return c.Run(p.run)
}
