package driver

// This file checks and applies the fields of a request that correspond to slangc's flags.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// maxBindingNumber keeps the sum of a shift and a register number within 32 bits.
const maxBindingNumber = 1 << 30

func (c *compilation) checkSlangcOptions() {
	r, options := c.request, c.request.Shader
	if r.Language != protocol.Slang && (r.Entries != nil || c.isRequested(protocol.Preprocessed)) {
		c.rejectRequest("several entry points, generic arguments and preprocessed output are only for Slang")
	}
	for _, entry := range r.Entries {
		if entry.Stage != "" && ir.ParseStage(entry.Stage) == ir.NoStage {
			c.rejectRequest("the entry point %q has the unknown stage %q", entry.Name, entry.Stage)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(r.WarningOverrides)) {
		checkChoice(c, "the override of the warning "+id, r.WarningOverrides[id], protocol.WarningsOff, protocol.WarningsAreErrors)
	}
	checkChoice(c, "spirvVersion", options.SPIRVVersion, "1.3", "1.4", "1.5", "1.6")
	checkChoice(c, "bufferLayout", options.BufferLayout, protocol.ScalarLayout, protocol.CLayout, protocol.Direct3DLayout, protocol.GLLayout)
	for _, mode := range options.DenormalModes {
		checkChoice(c, "a denormal mode", mode, protocol.PreserveDenormals, protocol.FlushDenormals)
	}
	numbers := []int{options.BindlessSpace, options.ResourceHeapStride, options.SamplerHeapStride}
	if options.GlobalsBinding != nil {
		numbers = append(numbers, options.GlobalsBinding[:]...)
	}
	for _, shift := range options.BindingShifts {
		checkChoice(c, "the register of a binding shift", cmp.Or(shift.Register, "?"), "b", "t", "u", "s")
		numbers = append(numbers, shift.Shift)
	}
	for _, number := range numbers {
		if number < 0 || number > maxBindingNumber {
			c.rejectRequest("a binding, a shift, a space or a heap stride must be from 0 to %d, not %d", maxBindingNumber, number)
		}
	}
}

// checkChoice rejects a value that is neither empty nor among choices.
func checkChoice[T ~string](c *compilation, subject string, value T, choices ...T) {
	if value != "" && !slices.Contains(choices, value) {
		c.rejectRequest("%s must be one of %v, not %q", subject, choices, value)
	}
}

// listRequestedEntries returns Request.Entry and Request.Entries.
func (c *compilation) listRequestedEntries() (entries []check.EntryRequest) {
	if c.request.Entry != "" {
		entries = append(entries, check.EntryRequest{Name: c.request.Entry})
	}
	for _, entry := range c.request.Entries {
		entries = append(entries, check.EntryRequest{Name: entry.Name, Stage: ir.ParseStage(entry.Stage), Arguments: entry.Arguments})
	}
	return entries
}

// emitPreprocessed sets Outputs.Preprocessed if it is requested, and reports whether nothing else is.
func (c *compilation) emitPreprocessed() (isComplete bool) {
	if !buildconfig.HasSlang || !c.isRequested(protocol.Preprocessed) {
		return false
	}
	for _, name := range c.sourceNames() {
		file, _ := c.open(name)
		options := check.Options{Open: c.open, OpenIgnoringCase: c.openIgnoringCase, IncludeDirs: c.request.IncludeDirs, Defines: c.request.Defines}
		c.result.Outputs.Preprocessed += preprocess.FormatTokens(options.Preprocess(file, nil, c.diags))
	}
	return !slices.ContainsFunc(c.request.Emit, func(kind protocol.Kind) bool { return kind != protocol.Preprocessed && kind != protocol.Dependencies })
}
