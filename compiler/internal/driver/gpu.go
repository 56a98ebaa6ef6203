package driver

// This file takes a Slang program to the shading languages.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/compiler/internal/emit/shading"
	"github.com/lanewise/lanewise/compiler/internal/emit/spirv"
	"github.com/lanewise/lanewise/compiler/internal/slang/reflection"
	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
)

func (c *compilation) shaderTargets() []ir.Target {
	return slices.DeleteFunc(slices.Clone(ir.Targets), func(target ir.Target) bool { return !c.isRequested(protocol.Kind(target)) })
}

func (c *compilation) readShaderRequest() {
	if targets := c.shaderTargets(); len(targets) > 0 && (c.request.Language != protocol.Slang || c.request.Passes != nil) {
		c.rejectRequest("%s is only made from Slang, by the whole pipeline", targets[0].Title())
	} else if !buildconfig.HasGPU && (len(targets) > 0 || c.choosesDevice() && c.request.RunOn == protocol.OnWebGPU) {
		c.rejectRequest("this build of the compiler has no GPU back end: use compiler.wasm")
	}
}

func (c *compilation) needsWasm() bool {
	return c.isRequested(protocol.Wasm) || c.isRequested(protocol.WAT) || c.needsBinding()
}

// getMainTarget returns the target that keeps the front end's module, or "" for the CPU.
func (c *compilation) getMainTarget() ir.Target {
	targets := c.shaderTargets()
	if len(targets) == 0 || c.needsWasm() || c.choosesDevice() {
		return ""
	}
	return targets[len(targets)-1]
}

// needsRecompile reports whether the module has another target's cases of a __target_switch, or
// its debug information. An edit replaces the program, for every target.
func (c *compilation) needsRecompile(target ir.Target) bool {
	return (c.dependsOnTarget || c.request.Debug) && target != c.frontEndTarget && c.editedLibrary == nil
}

// recompile runs the front end and the shared passes again, for target.
func (c *compilation) recompile(target ir.Target) unit {
	other := *c
	other.frontEndTarget, other.observation, other.abi = target, observation{runs: map[string]int{}}, abi.Module{}
	other.result = protocol.Result{}
	u := other.readSlang()
	for _, step := range passes.SharedPipeline(c.request.Optimize == protocol.O2) {
		other.runStep(u, step)
	}
	return u
}

// compileShaders runs the shared passes once, and then those of each target. The WebAssembly, or
// else the last target, keeps the module itself, and is what Request.Look and the IR output show.
// It reports whether the module has yet to go to WebAssembly.
func (c *compilation) compileShaders(u unit, targets []ir.Target) (goesOn bool) {
	optimize := c.request.Optimize == protocol.O2
	shared := passes.SharedPipeline(optimize)
	for _, step := range shared {
		c.runStep(u, step)
	}
	goesOn = c.needsWasm()
	if c.choosesDevice() && !c.needsCPU(u) {
		goesOn = c.isRequested(protocol.WAT) || c.isRequested(protocol.IR) || c.needsBinding()
	}
	for n, target := range targets {
		switch {
		case c.isFinished() || c.request.ReflectOnly:
		case goesOn || n < len(targets)-1 || c.needsRecompile(target):
			c.compileCopy(u, target)
		default:
			c.compileShader(u, target)
		}
	}
	for _, step := range passes.Pipeline(true, optimize)[len(shared):] {
		if goesOn && step.Suits(u.module) {
			c.runStep(u, step)
		}
	}
	if !goesOn && c.isRequested(protocol.IR) && !c.isFinished() {
		c.result.Outputs.IR = c.listing(protocol.IR, u.module.Listing())
	}
	return goesOn
}

func (c *compilation) compileCopy(u unit, target ir.Target) {
	main := c.observation
	if !c.needsRecompile(target) {
		u.module = u.module.Copy()
	} else if u = c.recompile(target); c.failed() {
		return
	}
	c.observation = c.observeCopy(u.module)
	c.compileShader(u, target)
	c.checkEditApplied()
	c.observation = main
}

func (c *compilation) compileShader(u unit, target ir.Target) {
	if !buildconfig.HasGPU {
		return // readShaderRequest has rejected the request
	}
	m, kind, traced := shader.New(u.module), protocol.Kind(target), len(c.result.Trace)
	c.stage, m.Target = "binding", target
	c.checkShaderEntries(m)
	c.asStep(u, "bind", "Gives each parameter its place among the target's bindings, as reflection says.", func() {
		reflection.Bind(m, kind, c.diags)
	})
	defer c.planWebGPU(m)()
	for _, step := range passes.GPUPipeline(target) {
		c.runStep(u, step)
	}
	for n := range c.result.Trace[traced:] {
		c.result.Trace[traced+n].Target = kind
	}
	if c.stage = "the back end"; !c.isFinished() {
		c.emitShader(u.module)
	}
}

func (c *compilation) checkShaderEntries(m *shader.Module) {
	var names []string
	for _, entry := range m.EntryPoints() {
		names = append(names, entry.Name()+" ("+ir.StageOf(entry).String()+")")
	}
	switch {
	case len(names) == 0:
		c.diags.Errorf(c.startOfMain(), `there is no entry point: mark a function with [shader("compute")] or the like, or name one with --entry and --stage`)
	case len(names) > 1 && !m.Target.Capabilities().MultipleEntryPoints:
		c.diags.Errorf(m.EntryPoints()[1].Pos, "a %s file has one entry point: choose one of %s with --entry and --stage", m.Target.Title(), strings.Join(names, ", "))
	}
}

func (c *compilation) emitShader(m *ir.Module) {
	if m.Target.Info().IsBinary {
		if built := spirv.Build(m, c.request.KeepEntryName, c.diags); !c.failed() {
			c.result.Outputs.SPIRV, c.result.Outputs.SPIRVText = built.Binary(), c.listing(protocol.SPIRV, built.Listing())
		}
		return
	}
	listing, layout := shading.Print(m, c.diags)
	out := &c.result.Outputs
	*m.Target.Info().GetText(out), out.WebGPU = c.listing(protocol.Kind(m.Target), listing), cmp.Or(layout, out.WebGPU)
}
