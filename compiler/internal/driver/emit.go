package driver

// This file makes the outputs that come from a module on its way to WebAssembly.

import (
	"cmp"
	"errors"

	"github.com/lanewise/lanewise/compiler/internal/emit/wasm"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

func (c *compilation) emit(u unit) {
	if c.isRequested(protocol.IR) {
		c.result.Outputs.IR = c.listing(protocol.IR, u.module.Listing())
	}
	if c.request.Passes != nil {
		if !c.isRequested(protocol.Wasm) && !c.isRequested(protocol.WAT) {
			return
		}
		// The passes asked for may have stopped short of what the back end takes.
		if c.runPipeline(u, false); c.failed() {
			return
		}
	}
	withUnused := c.dropUnused(u.module)
	c.exportTrapDetails(u.module)
	u.module.Relaxed, u.module.Fused = c.request.RelaxedSIMD, c.request.FastMath
	if buildconfig.HasBindings && c.isRequested(protocol.Object) {
		c.emitObject(u)
		return
	}
	built, err := wasm.Build(u.module, c.symbols)
	if c.reportBuildError(err) {
		return
	}
	if c.isRequested(protocol.Wasm) {
		c.result.Outputs.Wasm = c.binary(built)
	}
	if c.isRequested(protocol.WAT) {
		c.result.Outputs.WAT = c.listing(protocol.WAT, cmp.Or(withUnused, built).Listing())
	}
	c.listWithoutChecks()
	if c.isRequested(protocol.Signatures) {
		c.result.Outputs.Signatures = c.abi.Signatures(built.TrapLines())
	}
	if buildconfig.HasBindings && c.needsBinding() {
		c.emitBindings(c.binary(built))
	}
}

// reportBuildError reports an error of the back end, and returns whether there was one.
func (c *compilation) reportBuildError(err error) bool {
	if errors.Is(err, wasm.ErrNotLowered) && c.request.Language != protocol.LIR {
		panic(err) // only hand-written IR can be at fault itself
	}
	if err != nil {
		c.diags.Errorf(c.startOfMain(), "%v", err)
	}
	return err != nil
}

// listing returns the text of an output, and notes its origins if those are asked for.
func (c *compilation) listing(kind protocol.Kind, text *source.Listing) string {
	if c.request.Origins {
		if c.result.Origins == nil {
			c.result.Origins = map[protocol.Kind]protocol.Origins{}
		}
		c.result.Origins[kind] = text.Origins()
	}
	return text.String()
}

// dropUnused takes out the functions that were only kept to be looked at. It returns the module as
// it was built with them, if there were any and its text is wanted.
func (c *compilation) dropUnused(m *ir.Module) (withUnused *wasm.Module) {
	anyKept := false
	for symbol := range m.Root.Children() {
		anyKept = anyKept || symbol.Has(ir.Kept)
		symbol.Undecorate(ir.Kept)
	}
	if !anyKept {
		return nil
	}
	if c.isRequested(protocol.WAT) {
		withUnused, _ = wasm.Build(m, c.symbols) // what cannot be built is left out of the listing
	}
	prune, _ := passes.Lookup("prune")
	prune.Run(&rewrite.Context{Module: m, Diagnostics: c.diags})
	return withUnused
}
