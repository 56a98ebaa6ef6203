package driver

// This file reads a program that is IR already.

import (
	"github.com/lanewise/lanewise/compiler/internal/explore"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

func (c *compilation) readIR() unit {
	if len(c.request.Link) > 0 {
		c.rejectRequest("IR files cannot be linked: give one file")
		return unit{}
	}
	file, _ := c.open(c.request.Main)
	module := ir.Parse(file, c.diags)
	if module == nil || !explore.IsSound(module, c.diags) {
		return unit{}
	}
	if module.Target != "" && (c.request.Passes == nil || c.isRequested(protocol.Wasm) || c.isRequested(protocol.WAT)) {
		c.diags.Errorf(c.startOfMain(), "this IR is for a GPU, and can only be given to passes by name")
		return unit{}
	}
	c.result.Plan = c.planIR(module)
	if !module.PerThread {
		c.checkEntry(exportNames(module))
	}
	return unit{module, c.ispcLibrary(module)}
}

func exportNames(m *ir.Module) (names []string) {
	for f := range m.Funcs() {
		if name, exported := f.Decoration[string](ir.Export); exported {
			names = append(names, name)
		}
	}
	return names
}

// planIR finds the exports that can be run, by the names and types that an ISPC program's have.
func (c *compilation) planIR(m *ir.Module) *protocol.RunPlan {
	var plan protocol.RunPlan
	isEntry := func(name, usual string) bool {
		return name == c.request.Entry || c.request.Entry == "" && name == usual
	}
	void, i32 := m.Type(ir.Void), m.Type(ir.I32)
	for f := range m.Funcs() {
		switch name, exported := f.Decoration[string](ir.Export); {
		case !exported:
		case isEntry(name, "main") && len(f.Type().ParamTypes()) == 0:
			plan.Main = name
		case isEntry(name, "image") && f.Type() == m.FuncType(void, i32, i32, m.Type(ir.F32), m.Type(ir.Ptr)):
			plan.Image = name
		}
	}
	if plan == (protocol.RunPlan{}) {
		return nil
	}
	return &plan
}
