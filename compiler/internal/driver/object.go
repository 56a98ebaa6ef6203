package driver

// This file makes a relocatable object in place of a module.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/emit/header"
	"github.com/lanewise/lanewise/compiler/internal/emit/wasm"
	"github.com/lanewise/lanewise/compiler/internal/ispc/lower"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
)

// kindsWithoutModule describe a program whether it is linked into a module or not.
var kindsWithoutModule = []protocol.Kind{protocol.Object, protocol.Header, protocol.IR, protocol.Reflect, protocol.Dependencies}

func (c *compilation) readObjectRequest() {
	r := c.request
	conflict := slices.IndexFunc(r.Emit, func(kind protocol.Kind) bool { return !slices.Contains(kindsWithoutModule, kind) })
	switch {
	case !c.isRequested(protocol.Object):
	case !buildconfig.HasBindings:
		c.rejectRequest("this build of the compiler writes no object files: use compiler.wasm")
	case conflict >= 0:
		c.rejectRequest("cannot emit both %q and %q from one request", protocol.Object, r.Emit[conflict])
	case r.Language == protocol.LIR || r.Passes != nil || r.Edit != nil:
		c.rejectRequest("an object file needs an ISPC or Slang program and the usual passes")
	case r.Run || r.RuntimeChecks || r.TrapLines || r.AutoThreads || r.Instrument != "":
		c.rejectRequest("an object file cannot be run or instrumented: link it first")
	}
}

// allowsUndefined is also true for a header or a list of dependencies, which need no definitions.
func (c *compilation) allowsUndefined() bool {
	needsCode := func(kind protocol.Kind) bool { return kind != protocol.Header && kind != protocol.Dependencies }
	return c.request.AllowUndefined || len(c.request.Emit) > 0 && !slices.ContainsFunc(c.request.Emit, needsCode)
}

func (c *compilation) emitObject(u unit) {
	options := wasm.ObjectOptions{Symbols: c.symbols, PositionIndependent: c.request.PositionIndependent}
	if c.request.Debug {
		options.DebugFile = c.startOfMain().File
	}
	if lowerer, isISPC := u.library.(*lower.Lowerer); isISPC {
		options.SingleThreaded = lowerer.AssumesOneThread
	} else {
		renameKernels(u.module)
	}
	object, err := wasm.BuildObject(u.module, options)
	if !c.reportBuildError(err) {
		c.result.Outputs.Object = object
	}
}

func renameKernels(m *ir.Module) {
	for f := range m.Funcs() {
		if name, ok := f.Decoration[string](ir.Export); ok {
			f.DecorateWith(ir.Export, header.KernelSymbol(name))
		}
	}
}
