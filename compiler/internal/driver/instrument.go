package driver

// This file compiles a program for the lane debugger or the heat map.

import (
	"github.com/lanewise/lanewise/compiler/internal/instrument"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// newModule returns the module for a front end to fill.
func (c *compilation) newModule() *ir.Module {
	m := ir.NewModule(c.request.Lanes)
	m.Noted = c.request.Instrument == protocol.Steps || c.request.Instrument == protocol.Counts
	m.RuntimeChecks, m.Relocatable = c.request.RuntimeChecks, c.isRequested(protocol.Object)
	return m
}

// compileInstrumented replaces the pipeline and the back end.
func (c *compilation) compileInstrumented(u unit) *ir.Module {
	mode := c.request.Instrument
	emitsModule := mode == protocol.Counts || mode == protocol.Bounds
	if mode != protocol.Steps && mode != protocol.Gathers && !emitsModule || c.request.Language == protocol.LIR {
		c.rejectRequest("an ISPC or Slang program can be instrumented for steps, counts, gathers or bounds, and nothing else can")
		return nil
	}
	instrumenter := instrument.New(mode, u.module, c.symbols)
	if c.runInstrumented(u, instrumenter); buildconfig.HasSlang && c.failed() && instrumenter.ShowsInterfaces {
		// In memory such a variable needs a payload, which its type may not fit in.
		c.diags = &source.Diagnostics{Warnings: c.request.Warnings}
		u = c.readSlang()
		instrumenter = instrument.New(mode, u.module, nil)
		instrumenter.HideInterfaces()
		c.runInstrumented(u, instrumenter)
	}
	if c.result.Outputs.Instrumented = instrumenter.Report(); emitsModule && !c.failed() {
		c.stage = "the back end"
		c.emit(u)
	}
	return u.module
}

func (c *compilation) runInstrumented(u unit, instrumenter *instrument.Instrumenter) {
	for _, step := range passes.Pipeline(c.request.Language != protocol.ISPC, c.request.Instrument != protocol.Steps) {
		if c.stage = "instrumenting"; c.failed() || !instrumenter.Before(step.Name) {
			return
		}
		if step.Suits(u.module) && !instrumenter.Skips(step.Name) {
			c.runStep(u, step)
		}
	}
}
