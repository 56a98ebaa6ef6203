package driver

// This file extends a Slang program's run plan to WebGPU.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/runplan"
	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// planWebGPU takes a module that has just been given its bindings. It returns what finishes the
// plan, once there is WGSL.
func (c *compilation) planWebGPU(m *shader.Module) (finish func()) {
	plan := c.result.Plan
	if plan == nil || m.Target != ir.WGSL || c.isFinished() {
		return func() {}
	}
	bindingSources := runplan.FindBindingSources(m, c.directives, c.listRequestedEntries() != nil)
	return func() {
		if c.isFinished() || c.result.Outputs.WebGPU == nil {
			return
		}
		var unsupportedReason string
		if plan.WebGPU, unsupportedReason = bindingSources.For(c.result.Outputs.WebGPU); unsupportedReason != "" {
			plan.NoWebGPU = &protocol.Diagnostic{Severity: protocol.Note, Message: unsupportedReason}
		}
	}
}

func (c *compilation) choosesDevice() bool {
	r := c.request
	return r.Run && r.RunOn != "" && r.Language == protocol.Slang && r.Passes == nil
}

func (c *compilation) listEntryPoints(m *shader.Module) {
	for _, f := range m.EntryPoints() {
		if c.choosesDevice() {
			c.result.EntryPoints = append(c.result.EntryPoints, protocol.EntryPoint{Name: f.Name(), Stage: ir.StageOf(f).String()})
		}
	}
}

// needsCPU reports whether a program that has been planned for must be compiled to WebAssembly.
func (c *compilation) needsCPU(u unit) bool {
	entries := c.result.EntryPoints
	if c.result.Plan == nil {
		return len(entries) == 0 || slices.ContainsFunc(entries, func(e protocol.EntryPoint) bool { return e.Stage == ir.ComputeStage.String() })
	}
	return c.request.RunOn != protocol.OnWebGPU || c.isFinished() || !c.tryWebGPU(u)
}

// tryWebGPU reports whether the plan can run there. What WGSL lacks is then no error, but a note in the plan.
func (c *compilation) tryWebGPU(u unit) bool {
	plan, diags := c.result.Plan, c.diags
	c.diags = &source.Diagnostics{}
	defer func() { c.diags = diags }()
	c.compileCopy(u, ir.WGSL)
	found := c.diags.List()
	if n := slices.IndexFunc(found, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Error }); n >= 0 {
		plan.NoWebGPU = &found[n]
	}
	if plan.WebGPU == nil {
		c.result.Outputs.WGSL, c.result.Outputs.WebGPU = "", nil
	}
	return plan.WebGPU != nil
}
