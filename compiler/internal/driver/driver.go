// Package driver takes one request through the compiler: front end, passes and back end.
package driver

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/compiler/internal/explore"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// Options are the parts of a compilation that are not plain data.
type Options struct {
	FileSystem
	// Verify checks the IR after every pass.
	Verify bool
}

type compilation struct {
	Options
	observation
	request protocol.Request
	diags   *source.Diagnostics
	files   map[string]*source.File
	result  protocol.Result
	// directives are the //TEST_INPUT: lines of a Slang program that is to be run.
	directives *testinput.Directives
	// frontEndTarget selects the case of each __target_switch, and is "" for the CPU.
	frontEndTarget ir.Target
	// dependsOnTarget reports that the front end's result is only valid for frontEndTarget.
	dependsOnTarget bool
	// symbols describe an ISPC program's variables and types, if the request is for a debugger.
	symbols *debuginfo.Program
	// abi is what the bindings are written from, if the request is for any.
	abi abi.Module
	// records has nil fields unless the front end works for an editor.
	records frontEndRecords
	// stage names what the compiler is doing, for the report of a fault.
	stage string
}

// A unit is what a front end makes of a program.
type unit struct {
	module  *ir.Module
	library library
}

// A library adds functions of ISPC's library to a module.
type library interface {
	Library(name string, params ...*ir.Inst) *ir.Inst
	ExportAllocator()
}

// Run answers a request. It also returns the final IR, or nil if the result is not OK.
func Run(request protocol.Request, options Options) (module *ir.Module, result protocol.Result) {
	c := &compilation{Options: options, request: request, diags: &source.Diagnostics{}, files: map[string]*source.File{}}
	defer func() {
		if cause := recover(); cause != nil && !c.reportInvalidEdit(cause) {
			c.result = protocol.Result{Fault: fmt.Sprintf("in %s: %v\n%s", c.stage, cause, debug.Stack())}
		}
		result = c.result
		result.Diagnostics = c.diags.List()
		if result.OK = result.Fault == "" && !c.failed(); !result.OK {
			module, result.Plan, result.Outputs = nil, nil, protocol.Outputs{}
		}
	}()
	return c.compile(), protocol.Result{}
}

func (c *compilation) failed() bool { return c.diags.ErrorCount() > 0 }

func (c *compilation) compile() *ir.Module {
	named := c.readRequest()
	if c.failed() || c.request.Query != nil && c.runQuery() || c.emitPreprocessed() {
		return nil
	}
	c.stage, c.frontEndTarget = "the front end", c.getMainTarget()
	start := time.Now()
	u := getFrontEnd(c.request.Language)(c)
	if c.failed() {
		return nil
	}
	c.verify(u.module)
	c.observeFrontEnd(u, start)
	if buildconfig.HasDebugging && c.request.Instrument != "" {
		return c.compileInstrumented(u)
	}
	if targets := c.shaderTargets(); buildconfig.HasSlang && (len(targets) > 0 || c.onlyReflects() || c.choosesDevice()) {
		if !c.compileShaders(u, targets) {
			c.checkEditApplied()
			return u.module
		}
	} else if c.request.Passes == nil {
		c.runPipeline(u, c.request.Optimize == protocol.O2)
	}
	for _, pass := range named {
		c.runStep(u, passes.Step{Pass: pass})
	}
	if c.checkEditApplied(); c.failed() || c.look.Stop {
		return nil
	}
	c.stage = "the back end"
	c.emit(u)
	return u.module
}

// compact frees deleted instructions, unless something keeps pointers to instructions between passes.
// Tests, which set Verify, compact after every pass.
func (c *compilation) compact(m *ir.Module) {
	if c.observer == nil && c.request.Instrument == "" && m.Target == "" && (c.Verify || m.NeedsCompaction()) {
		m.Compact()
	}
}

func (c *compilation) verify(m *ir.Module) {
	if c.Verify {
		if err := analysis.Verify(m); err != nil {
			panic(err)
		}
	}
}

// runPipeline takes a module from whatever stage it is at to the one that the back end wants.
func (c *compilation) runPipeline(u unit, optimize bool) {
	for _, step := range c.selectPipeline(optimize) {
		if step.Suits(u.module) {
			c.runStep(u, step)
		}
	}
}

func (c *compilation) runStep(u unit, step passes.Step) {
	if c.isFinished() {
		return
	}
	pass, run := step.Pass, c.beginStep(step)
	if run.Skipped {
		c.endStep(u, run, 0, nil)
		return
	}
	c.reportGathers(u.module, pass)
	c.stage = "the pass " + pass.Name
	start, wasPerThread := time.Now(), u.module.PerThread
	remarks := pass.Run(&rewrite.Context{Module: u.module, Diagnostics: c.diags, Library: c.libraryOf(u).Library, FastMath: c.request.FastMath})
	// A type that is not resolved is compatible with anything, so only now can a hand-written one be verified.
	isHandWritten := c.request.Language == protocol.LIR || c.editedLibrary != nil
	if c.failed() || isHandWritten && pass.ResolvesTypes() && !explore.IsSound(u.module, c.diags) {
		return
	}
	if wasPerThread && !u.module.PerThread && (c.request.Language == protocol.Slang || c.request.Passes == nil) {
		c.libraryOf(u).ExportAllocator() // it is written in ISPC, and so for a gang
	}
	if c.endStep(u, run, time.Since(start), remarks); c.isFinished() {
		return
	}
	c.compact(u.module)
	c.verify(u.module)
	if buildconfig.HasSlang && pass.Name == passes.LastGenericPass && c.request.Language == protocol.Slang {
		c.stage = "reflection"
		c.describe(u.module)
	}
}

func (c *compilation) isRequested(kind protocol.Kind) bool {
	return slices.Contains(c.request.Emit, kind)
}
