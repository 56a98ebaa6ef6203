// Package instrument makes of a program what the lane debugger and the heat map need. It works on
// the module between passes, in one of four ways:
//
//   - Steps stops before the mask pass, and describes the variables that the front end noted.
//   - Counts turns the notes into counters, and lets the compilation go on.
//   - Gathers changes nothing, and explains the gathers and scatters that the optimizer left.
//   - Bounds estimates which elements each export accesses, and adds bounds checks for the Call tab.
package instrument

import (
	"encoding/json"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/noted"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// An Instrumenter follows one module through the pipeline.
type Instrumenter struct {
	// ShowsInterfaces reports that some variable of an interface type is noted.
	ShowsInterfaces bool

	mode    protocol.Instrument
	module  *ir.Module
	program noted.Program
	// groupshared has the variables that each thread group finds unset.
	groupshared []*ir.Inst
	loops       int // how many have been marked
	tiles       map[source.Pos]diagnosis
	// report is the response, once there is one.
	report any
}

// New starts on a module as its front end left it. symbols describe an ISPC program.
func New(mode protocol.Instrument, m *ir.Module, symbols *debuginfo.Program) *Instrumenter {
	t := &Instrumenter{mode: mode, module: m, program: noted.Program{IsSlang: m.PerThread}}
	if mode == protocol.Counts {
		for _, note := range t.notes() {
			if !note.NoteKind().IsStatement() || note.NoteKind() == ir.EndNote {
				note.Delete()
			}
		}
	}
	if mode == protocol.Steps && !m.PerThread {
		t.keepAccessedIndices()
		t.describeISPC(symbols)
	}
	if mode == protocol.Bounds && !m.PerThread {
		t.report = t.addBoundsChecks()
	}
	t.ShowsInterfaces = m.PerThread && len(t.find(notesInterface)) > 0
	if m.Noted && !m.PerThread {
		t.markLoops(func(f *ir.Inst) bool { return !f.Pos.InLibrary() })
	}
	return t
}

func notesInterface(i *ir.Inst) bool {
	if !i.IsNote() || i.NoteKind() != ir.VariableNote {
		return false
	}
	t := i.NoteValue(0).Type().Arg(0)
	if t.Op == ir.Specialize && t.Arg(0).Op == ir.Generic {
		t = t.Arg(0).Last()
	}
	return t.Op == ir.Interface
}

// HideInterfaces leaves those variables to the passes, and so out of the debugger's sight.
func (t *Instrumenter) HideInterfaces() {
	for _, note := range t.find(notesInterface) {
		note.Delete()
	}
}

// Before does what is due before a pass. It reports whether the pipeline is to go on.
func (t *Instrumenter) Before(pass string) bool {
	switch {
	case pass == "make-tables" && t.mode == protocol.Steps:
		t.noteIndices()
		t.describeSlang()
		t.findGroupshared()
	case pass == "scalarize" && t.module.Noted:
		t.noteGroupshared()
		t.markLoops(func(f *ir.Inst) bool { return f.Has(ir.Export) })
	case pass == "mask" && t.mode == protocol.Steps:
		t.program.SetModule(t.module)
		t.report = &t.program
		return false
	case pass == "mask" && t.mode == protocol.Counts:
		t.report = t.addCounters()
	case pass == "widen-half" && t.mode == protocol.Gathers:
		t.findTiles()
	case pass == "expand" && t.mode == protocol.Gathers:
		t.report = t.explainGathers()
		return false
	}
	return true
}

// Report returns the JSON for Outputs.Instrumented.
func (t *Instrumenter) Report() string {
	text, _ := json.Marshal(t.report) // POD always encodes
	return string(text)
}

// find returns the instructions that pass a test, those of generic functions included.
func (t *Instrumenter) find(test func(*ir.Inst) bool) (found []*ir.Inst) {
	for f := range t.module.Root.Children() {
		if f.Op == ir.Generic {
			f = f.Last()
		}
		if f.Op == ir.Func {
			found = append(found, slices.DeleteFunc(slices.Collect(f.Insts()), func(i *ir.Inst) bool { return !test(i) })...)
		}
	}
	return found
}

func (t *Instrumenter) sortBlocks() {
	for f := range t.module.Funcs() {
		if f.First() != nil {
			analysis.SortBlocks(f)
		}
	}
}

func (t *Instrumenter) notes() []*ir.Inst { return t.find((*ir.Inst).IsNote) }

// Skips reports whether to omit a pass that would hide the addresses that the source computes.
func (t *Instrumenter) Skips(pass string) bool {
	return t.mode == protocol.Gathers && (pass == "interleave" || pass == "speculate-contiguous")
}
