package driver

// This file checks a request and fills in its defaults.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// kinds are the kinds of output apart from the shader targets.
var kinds = []protocol.Kind{
	protocol.Wasm, protocol.Object, protocol.WAT, protocol.IR, protocol.Reflect,
	protocol.Header, protocol.JS, protocol.DTS, protocol.Go, protocol.Signatures, protocol.Dependencies, protocol.Preprocessed,
}

// getFrontEnd returns nil if this build has no front end for language.
func getFrontEnd(language protocol.Language) func(*compilation) unit {
	switch {
	case language == protocol.ISPC:
		return (*compilation).readISPC
	case language == protocol.Slang && buildconfig.HasSlang:
		return (*compilation).readSlang
	case language == protocol.LIR && buildconfig.HasGPU:
		return (*compilation).readIR
	}
	return nil
}

func (c *compilation) rejectRequest(format string, args ...any) {
	c.diags.Errorf(source.Pos{}, format, args...)
}

// readRequest returns the passes that the request names.
func (c *compilation) readRequest() []passes.Pass {
	r := &c.request
	r.Lanes = cmp.Or(r.Lanes, protocol.DefaultLanes)
	r.Optimize = cmp.Or(r.Optimize, protocol.O2)
	r.Language = cmp.Or(r.Language, protocol.LanguageOf(r.Main))
	c.diags.Warnings, c.diags.WarningOverrides = r.Warnings, r.WarningOverrides
	c.checkChoices()
	c.checkSlangcOptions()
	c.readBindingRequest()
	c.readObjectRequest()
	c.readShaderRequest()
	if c.isRequested(protocol.Reflect) && r.Language != protocol.Slang {
		c.rejectRequest("only a Slang program has reflection")
	}
	for _, name := range c.sourceNames() {
		if _, ok := c.open(name); !ok {
			c.rejectRequest("there is no file called %q", name)
		}
	}
	if getFrontEnd(r.Language) == nil && !c.failed() {
		c.rejectRequest("cannot compile %q: the languages are ispc, slang and lir, named by the file's extension or by the request", r.Main)
	}
	var pipeline []passes.Pass
	for _, name := range r.Passes {
		pass, ok := passes.Lookup(name)
		if !ok {
			c.rejectRequest("there is no pass called %q", name)
		}
		pipeline = append(pipeline, pass)
	}
	return pipeline
}

// checkChoices checks the fields that take one of a few values.
func (c *compilation) checkChoices() {
	r := c.request
	if !slices.Contains([]int{1, 4, 8, 16}, r.Lanes) {
		c.rejectRequest("the gang size must be 1, 4, 8 or 16 lanes, not %d", r.Lanes)
	}
	if r.Optimize != protocol.O0 && r.Optimize != protocol.O2 {
		c.rejectRequest("the optimization level must be O0 or O2, not %q", r.Optimize)
	}
	for _, kind := range r.Emit {
		if !slices.Contains(kinds, kind) && !slices.Contains(ir.Targets, ir.Target(kind)) {
			c.rejectRequest("cannot emit %q: the kinds of output are %v, and the targets are %v", kind, kinds, ir.Targets)
		}
	}
	if r.Warnings != "" && r.Warnings != protocol.WarningsOff && r.Warnings != protocol.WarningsAreErrors {
		c.rejectRequest("warnings can be off or error, not %q", r.Warnings)
	}
	if r.MatrixLayout != "" && r.MatrixLayout != protocol.RowMajor && r.MatrixLayout != protocol.ColumnMajor {
		c.rejectRequest("the matrix layout must be row or column, not %q", r.MatrixLayout)
	}
	if r.Stage != "" && ir.ParseStage(r.Stage) == ir.NoStage {
		c.rejectRequest("the stage must be a stage such as compute, vertex or fragment, not %q", r.Stage)
	}
	if !slices.Contains([]int{0, 2025, 2026, protocol.NextStd}, r.Std) {
		c.rejectRequest("the language version must be 2025, 2026 or %d (for 202c), not %d", protocol.NextStd, r.Std)
	}
	if r.RunOn != "" && r.RunOn != protocol.OnCPU && r.RunOn != protocol.OnWebGPU {
		c.rejectRequest("a program runs on cpu or webgpu, not %q", r.RunOn)
	}
}

func (c *compilation) sourceNames() []string {
	return append([]string{c.request.Main}, c.request.Link...)
}

func (c *compilation) startOfMain() source.Pos {
	main, _ := c.open(c.request.Main)
	return source.Pos{File: main, Line: 1, Column: 1}
}
