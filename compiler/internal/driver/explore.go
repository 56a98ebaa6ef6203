package driver

// This file runs between the passes. It traces them, takes snapshots, and applies an edit.

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/lanewise/lanewise/compiler/internal/explore"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
)

type observation struct {
	// observer is nil unless the request asks for something that needs one.
	observer *explore.Observer
	look     protocol.Look
	// runs counts the steps of each name.
	runs map[string]int
	// awaited has the look's steps that are still to come.
	awaited []string
	// sizing has the remarks of the pass that sizes interfaces.
	sizing []rewrite.Remark
	// editedLibrary takes the front end's place once an edit has replaced all that it made.
	editedLibrary library
}

// observeFrontEnd is called with the module that the front end has made.
func (c *compilation) observeFrontEnd(u unit, start time.Time) {
	r := c.request
	c.runs = map[string]int{}
	c.look = *cmp.Or(r.Look, &protocol.Look{})
	if r.Trace || r.Look != nil || r.Edit != nil {
		c.observer = explore.NewObserver(u.module, c.look, r.Edit != nil)
	}
	c.awaited = slices.Clone(c.look.Steps)
	c.look.Types = c.look.Types && r.Language == protocol.Slang // ISPC's are known already
	run := c.beginStep(passes.Step{Name: protocol.LowerStep,
		Summary: "Reads and checks the source, and turns it into IR in the plainest way."})
	c.endStep(u, run, time.Since(start), nil)
}

func (c *compilation) needsTypes() bool { return c.request.Look != nil && c.request.Look.Types }

// observeCopy returns what watches a copy of the module on its own way to a shading language.
func (c *compilation) observeCopy(m *ir.Module) observation {
	copied := observation{runs: maps.Clone(c.runs), editedLibrary: c.editedLibrary}
	if c.request.Trace || c.request.Edit != nil {
		copied.observer = explore.NewObserver(m, protocol.Look{}, c.request.Edit != nil)
		copied.observer.End("")
	}
	return copied
}

// isLookComplete reports that the request's look has all that it asked for.
func (c *compilation) isLookComplete() bool {
	return c.look.Stop && len(c.awaited) == 0 && !c.look.Types && !c.request.Trace
}

// isFinished reports that no more passes are to run.
func (c *compilation) isFinished() bool {
	return c.failed() || c.isLookComplete() && !c.observer.Undecided()
}

func (c *compilation) beginStep(step passes.Step) protocol.PassRun {
	c.runs[step.Name]++
	run := protocol.PassRun{Name: step.Name, Step: explore.StepName(step.Name, c.runs[step.Name]), Summary: step.Summary, Optional: step.Optional}
	// Once a look is answered, passes only run to find out which branches diverge, and an optional
	// one could remove some.
	run.Skipped = step.Optional && (c.isLookComplete() || explore.Matches(run.Step, c.request.Skip...))
	if c.observer != nil && !c.isLookComplete() {
		c.observer.Begin(run.Step)
	}
	return run
}

func (c *compilation) endStep(u unit, run protocol.PassRun, took time.Duration, remarks []rewrite.Remark) {
	if c.observer == nil {
		return
	}
	if !c.isLookComplete() {
		run.Microseconds, run.Instructions, run.Remarks = took.Microseconds(), u.module.Size(), distinct(remarks)
		c.record(run)
		c.noteSlangTypes(u.module, run.Name, remarks)
	}
	if c.observer.Undecided() && !u.module.PerThread {
		c.observer.DecideBranches()
	}
	if edit := c.request.Edit; c.awaitsEdit() && !c.isLookComplete() && explore.Matches(run.Step, edit.After) {
		c.applyEdit(u, edit.Text)
	}
}

func (c *compilation) record(run protocol.PassRun) {
	changes, snapshot := c.observer.End(run.Step)
	if snapshot != nil {
		c.result.Snapshots = append(c.result.Snapshots, *snapshot)
	}
	c.awaited = slices.DeleteFunc(c.awaited, func(name string) bool { return name != protocol.AllSteps && explore.Matches(run.Step, name) })
	switch run.Changes = changes; {
	case !c.request.Trace:
	case run.Name == protocol.LowerStep:
		c.result.FrontEnd = &run
	default:
		c.result.Trace = append(c.result.Trace, run)
	}
}

// distinct drops repeats, as inlining and foreach bring one line past a pass many times.
func distinct(remarks []rewrite.Remark) (list []protocol.Remark) {
	seen := map[rewrite.Remark]bool{}
	for _, remark := range remarks {
		if !seen[remark] {
			seen[remark] = true
			list = append(list, protocol.Remark{Place: remark.Pos.Place(), Message: remark.Message})
		}
	}
	return list
}

func (c *compilation) noteISPCTypes(programs []*check.Program) {
	for _, program := range programs {
		if c.needsTypes() {
			c.result.Types = append(c.result.Types, explore.ISPCTypes(program.Structs, program.SOAWidths, c.request.Lanes)...)
		}
	}
}

func (c *compilation) noteSlangTypes(m *ir.Module, pass string, remarks []rewrite.Remark) {
	switch {
	case pass == passes.SizingPass:
		c.sizing = remarks
	case buildconfig.HasSlang && pass == passes.LastGenericPass && c.look.Types:
		c.result.Types, c.look.Types = explore.SlangTypes(m, c.sizing), false
	}
}

// awaitsEdit reports whether the request has an edit for this module that is yet to be applied.
func (c *compilation) awaitsEdit() bool {
	return c.request.Edit != nil && c.editedLibrary == nil && c.observer.IsTargetOf(c.request.Edit.Text)
}

func (c *compilation) applyEdit(u unit, text string) {
	c.asStep(u, protocol.EditStep, "Replaces the IR by text that was edited by hand.", func() {
		if c.observer.Edit(text, c.diags); !c.failed() {
			c.editedLibrary = c.ispcLibrary(u.module)
		}
	})
}

// asStep makes a change that is no pass, in such a way that it can be watched like one.
func (c *compilation) asStep(u unit, name, summary string, change func()) {
	run, start := c.beginStep(passes.Step{Name: name, Summary: summary}), time.Now()
	if change(); !c.failed() {
		c.endStep(u, run, time.Since(start), nil)
	}
}

func (c *compilation) libraryOf(u unit) library {
	if c.editedLibrary != nil {
		return c.editedLibrary
	}
	return u.library
}

// checkEditApplied refuses to pass off the program as it was for the edited one.
func (c *compilation) checkEditApplied() {
	if edit := c.request.Edit; c.awaitsEdit() && !c.isFinished() {
		c.rejectRequest("the IR was edited after %q, but no such step ran", edit.After)
	}
}

// reportInvalidEdit turns a panic into an error if the IR has been edited. The verifier cannot hold
// hand-written IR to all that a pass expects of the one before it.
func (c *compilation) reportInvalidEdit(cause any) bool {
	if c.editedLibrary != nil {
		c.rejectRequest("the edited IR is not what %s expects: %v", c.stage, cause)
	}
	return c.editedLibrary != nil
}
