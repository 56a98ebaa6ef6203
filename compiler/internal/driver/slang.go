package driver

// This file drives the Slang front end.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/compiler/internal/slang/lower"
	"github.com/lanewise/lanewise/compiler/internal/slang/testinput"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

func (c *compilation) readSlang() unit {
	r := c.request
	file, _ := c.open(r.Main)
	program := c.checkSlang(file)
	if c.failed() {
		return unit{}
	}
	module := c.newModule()
	module.Shared, module.Options = r.Threads, r.Shader
	module.HasDebugInfo = r.Debug && c.frontEndTarget == ir.SPIRV
	module.ColumnMajor = c.getMatrixLayout(file, program) == protocol.ColumnMajor
	program.KeepStructs = c.needsTypes()
	lower.Program(module, program, c.diags)
	c.request.FastMath = r.FastMath && !containsPrecise(module.Root)
	c.dependsOnTarget = program.DependsOnTarget
	return unit{module, c.ispcLibrary(module)}
}

// getMatrixLayout returns the default layout. A program that supplies its own parameters is written
// to be run, and so has the same layout in a binding.
func (c *compilation) getMatrixLayout(file *source.File, program *check.Program) protocol.MatrixLayout {
	directives, isRun := c.directives, c.request.Run
	if !isRun && c.needsBinding() {
		own := testinput.Parse(file, &source.Diagnostics{})
		if isRun = len(own.Bindings) > 0 || hasPlaygroundAttributes(program); isRun {
			directives = own
		}
	}
	if isRun {
		return cmp.Or(c.request.MatrixLayout, directives.MatrixLayout, protocol.RowMajor)
	}
	return cmp.Or(c.request.MatrixLayout, protocol.ColumnMajor)
}

func hasPlaygroundAttributes(program *check.Program) bool {
	var attributes []check.Attribute
	for _, global := range program.Globals {
		attributes = append(attributes, global.Attributes...)
	}
	for _, entry := range program.EntryPoints {
		attributes = append(attributes, entry.Callee.Function.Attributes...)
	}
	return slices.ContainsFunc(attributes, func(a check.Attribute) bool { return strings.HasPrefix(a.Name, "playground_") })
}

// containsPrecise reports whether inst or anything inside it is decorated as precise.
func containsPrecise(inst *ir.Inst) bool {
	for child := range inst.Children() {
		if containsPrecise(child) {
			return true
		}
	}
	return inst.Has(ir.Precise)
}

func (c *compilation) checkSlang(file *source.File) *check.Program {
	c.directives = &testinput.Directives{}
	if c.request.Run {
		c.directives = testinput.Parse(file, c.diags)
		// The request's own settings take precedence over those of a //TEST line.
		r, flags := &c.request, c.directives.Flags
		if r.Std = cmp.Or(r.Std, flags.Std); r.Entries == nil {
			r.Entry = cmp.Or(r.Entry, flags.Entry)
		}
		if len(r.Defines) == 0 {
			r.Defines = flags.Defines
		}
	}
	return check.File(file, c.slangOptions(), c.diags)
}

// slangOptions gathers what the request and the //TEST_INPUT: lines say to the checker.
func (c *compilation) slangOptions() check.Options {
	r := c.request
	options := check.Options{
		Open: c.open, OpenIgnoringCase: c.openIgnoringCase,
		IncludeDirs: r.IncludeDirs, Defines: r.Defines, Version: r.Std, Stage: ir.ParseStage(r.Stage), Info: c.records.slang,
		Target:  string(c.frontEndTarget),
		Entries: c.listRequestedEntries(), UnscopedEnums: r.UnscopedEnums, ZeroInitialize: r.ZeroInitialize, DisableShortCircuit: r.DisableShortCircuit,
		GlobalArguments: formatTypes(c.directives.GlobalArguments), EntryArguments: formatTypes(c.directives.EntryArguments),
	}
	if r.Run && r.Stage == "" {
		options.Stage = ir.ComputeStage
	}
	if c.frontEndTarget != "" {
		options.Capabilities = r.Shader.Capabilities
	}
	if r.Stage != "" {
		options.DefaultEntry = "main"
	}
	for _, name := range r.Link {
		file, _ := c.open(name)
		options.Linked = append(options.Linked, file)
	}
	for _, linked := range r.Conformances {
		options.Conformances = append(options.Conformances, formatConformance(linked.Type, linked.Interface, linked.ID))
	}
	for _, linked := range c.directives.Conformances {
		options.Conformances = append(options.Conformances, formatConformance(linked.Type.Text, linked.Interface.Text, linked.ID))
	}
	return options
}

func formatTypes(types []testinput.Type) []string {
	texts := make([]string, len(types))
	for n, t := range types {
		texts[n] = t.Text
	}
	return texts
}

func formatConformance(t, iface string, id *int) string {
	if id == nil {
		return t + ":" + iface
	}
	return fmt.Sprintf("%s:%s=%d", t, iface, *id)
}
