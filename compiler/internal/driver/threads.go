package driver

// This file decides, for Request.AutoThreads, whether a program would gain from threads.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// minSharedGroups keeps a small dispatch on one thread, where its atomics come in a fixed order.
const minSharedGroups = 16

// mayChooseThreads is false for a binding, whose interface must follow from the request alone.
func (c *compilation) mayChooseThreads() bool { return c.request.AutoThreads && !c.needsBinding() }

// tasksGain reports whether an ISPC program, lowered for one thread, should be lowered for several.
func (c *compilation) tasksGain(m *ir.Module, tasks []*ir.Inst) bool {
	return c.mayChooseThreads() && !m.Shared && !c.failed() && len(tasks) > 0 && !mayPrint(m, tasks)
}

// groupsGain is the same for a Slang program, whose kernels are yet to be made. An entry point that
// prints is no hindrance if it has one group, which stays on the first thread.
func (c *compilation) groupsGain(m *ir.Module, plan *protocol.ComputePlan) bool {
	most, spread := 0.0, map[string]bool{}
	for _, d := range plan.Dispatches {
		groups := float64(d.Groups[0]) * float64(d.Groups[1]) * float64(d.Groups[2])
		if d.Cover != nil || d.Indirect != nil {
			groups = minSharedGroups
		}
		most, spread[d.Export] = max(most, groups), spread[d.Export] || groups > 1
	}
	entries := slices.DeleteFunc(slices.Collect(m.Funcs()), func(f *ir.Inst) bool { return !f.Has(ir.Entry) || !spread[f.Name()] })
	return c.mayChooseThreads() && most >= minSharedGroups && !mayPrint(m, entries)
}

// mayPrint reports whether some functions can lead to a print, whose order threads would upset.
func mayPrint(m *ir.Module, functions []*ir.Inst) bool {
	seen, followedPointers := map[*ir.Inst]bool{}, false
	for pending := slices.Clone(functions); len(pending) > 0; pending = pending[1:] {
		f := pending[0]
		if operation, _ := f.Decoration[string](ir.Operation); operation == "print" || f.Name() == "__print_flush" {
			return true
		}
		if seen[f] {
			continue
		}
		seen[f] = true
		for inst := range f.Insts() {
			switch {
			case inst.Op != ir.Call:
			case inst.Arg(0).Op == ir.Func:
				pending = append(pending, inst.Arg(0))
			case !followedPointers:
				followedPointers = true
				for _, address := range m.Interned(ir.FuncAddress) {
					pending = append(pending, address.Arg(0))
				}
			}
		}
	}
	return false
}
