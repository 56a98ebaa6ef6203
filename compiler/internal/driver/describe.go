package driver

// This file tells the host about a Slang program: its reflection, and the plan for running it.

import (
	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/compiler/internal/emit/header"
	"github.com/lanewise/lanewise/compiler/internal/slang/reflection"
	"github.com/lanewise/lanewise/compiler/internal/slang/runplan"
	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// onlyReflects reports whether no code is wanted, so that it does not matter what the CPU can run.
func (c *compilation) onlyReflects() bool {
	r := c.request
	return len(r.Emit) == 1 && c.isRequested(protocol.Reflect) && (!r.Run || r.NoPlan) && !r.Trace && r.Passes == nil
}

// describe needs a module whose types are all concrete, and that still has its unused parameters.
func (c *compilation) describe(module *ir.Module) {
	m := shader.New(module)
	if c.isRequested(protocol.Reflect) {
		target := ir.SPIRV
		if targets := c.shaderTargets(); len(targets) == 1 {
			target = targets[0]
		}
		c.result.Outputs.Reflect = reflection.JSON(m, protocol.Kind(target), !c.request.ReflectOnly, c.diags)
	}
	if c.needsBinding() || c.isRequested(protocol.Header) {
		m.CheckBindable(c.diags)
		abi.DescribeSlang(&c.abi, m)
	}
	if c.isRequested(protocol.Header) && !c.failed() {
		c.result.Outputs.Header = header.SlangText(&c.abi)
	}
	if !c.request.Run || c.request.NoPlan {
		return
	}
	c.listEntryPoints(m)
	c.stage = "the run plan"
	if plan := runplan.Make(m, c.directives, c.listRequestedEntries() != nil, c.diags); plan != nil {
		for n := range plan.Dispatches {
			if d := &plan.Dispatches[n]; c.request.Dispatch != nil {
				d.Groups, d.Cover, d.Indirect = *c.request.Dispatch, nil, nil
			}
		}
		c.result.Plan = &protocol.RunPlan{Compute: plan}
		module.Shared = module.Shared || c.groupsGain(module, plan)
	}
}
