package driver

// This file has what Request.RuntimeChecks and Request.TrapLines need of the driver: the exports
// from which a host reads the details of a trap, and listings without the checks.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
)

func (c *compilation) selectPipeline(optimize bool) []passes.Step {
	if c.request.RuntimeChecks && c.request.Language == protocol.ISPC {
		return passes.CheckedPipeline(optimize)
	}
	return passes.Pipeline(c.request.Language != protocol.ISPC, optimize)
}

// listWithoutChecks replaces the listings by those of the module that a build would ship.
func (c *compilation) listWithoutChecks() {
	if !c.request.RuntimeChecks || !c.isRequested(protocol.Wasm) || !c.isRequested(protocol.IR) && !c.isRequested(protocol.WAT) {
		return
	}
	request := c.request
	request.RuntimeChecks = false
	_, unchecked := Run(request, c.Options)
	c.result.Outputs.IR, c.result.Outputs.WAT, c.result.Origins = unchecked.Outputs.IR, unchecked.Outputs.WAT, unchecked.Origins
}

func (c *compilation) exportTrapDetails(m *ir.Module) {
	r := c.request
	if r.TrapLines {
		exportString(m, protocol.ExportLastRecursion, findRecursion(m))
	}
	if r.TrapLines || r.RuntimeChecks {
		exportString(m, protocol.ExportTrapMessage, findTrapMessages(m))
	}
}

// A stringStore says that text is recorded just before inst runs.
type stringStore struct {
	inst *ir.Inst
	text string
}

// findRecursion records the position of each function that may recurse, as wazero does not say
// where it ran out of stack.
func findRecursion(m *ir.Module) (stores []stringStore) {
	recursive := analysis.NewCallGraph(m).Recursive
	for f := range m.Funcs() {
		if (recursive[f] || m.FuncAddress(f).IsUsed()) && f.Pos.InProgram() {
			stores = append(stores, stringStore{f.First().BodyStart(), f.Pos.String()})
		}
	}
	return stores
}

func findTrapMessages(m *ir.Module) (stores []stringStore) {
	for _, inst := range rewrite.AllInsts(m) {
		if message, ok := inst.Decoration[string](ir.TrapMessage); ok {
			stores = append(stores, stringStore{inst, message})
		}
	}
	return stores
}

// exportString adds an export that returns the address of the text that this thread recorded last.
func exportString(m *ir.Module, name string, stores []stringStore) {
	if len(stores) == 0 {
		return
	}
	pointer, globals := m.Type(ir.Ptr), map[string]*ir.Inst{}
	last := m.NewGlobal(name+".last", pointer)
	last.Decorate(ir.ThreadLocal)
	for _, store := range stores {
		if globals[store.text] == nil {
			globals[store.text] = m.NewGlobal("text", m.BytesType(len(store.text)+1, 1))
			globals[store.text].AppendArgs(m.StringConst(store.text))
		}
		ir.Before(store.inst).Store(last, globals[store.text])
	}
	export := m.NewFunc(name, m.FuncType(pointer))
	export.DecorateWith(ir.Export, name)
	b := ir.AtEnd(export.NewBody())
	b.Do(ir.Return, b.Load(pointer, last))
}
