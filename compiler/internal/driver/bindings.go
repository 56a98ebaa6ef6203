package driver

// This file makes the outputs through which other languages call the module.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/abi"
	"github.com/lanewise/lanewise/compiler/internal/emit/golang"
	"github.com/lanewise/lanewise/compiler/internal/emit/header"
	"github.com/lanewise/lanewise/compiler/internal/emit/javascript"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/compiler/internal/ispc/lower"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types"
)

// needsBinding reports whether the request needs c.abi.
func (c *compilation) needsBinding() bool {
	return slices.ContainsFunc([]protocol.Kind{protocol.JS, protocol.DTS, protocol.Go}, c.isRequested)
}

func (c *compilation) readBindingRequest() {
	r := c.request
	switch {
	case !buildconfig.HasBindings && (c.needsBinding() || c.isRequested(protocol.Header)):
		c.rejectRequest("this build of the compiler writes no headers or bindings: use compiler.wasm")
	case !buildconfig.HasDebugging && (r.Debug || r.TrapLines || r.Instrument != ""):
		c.rejectRequest("this build of the compiler writes no debug information: use compiler.wasm")
	case c.isRequested(protocol.Header) && r.Language == protocol.LIR:
		c.rejectRequest("only an ISPC or Slang program has a C header")
	case c.needsBinding() && r.Language == protocol.LIR:
		c.rejectRequest("IR has no binding, since it does not say what its pointers point to")
	case c.needsBinding() && r.Passes != nil:
		c.rejectRequest("a binding needs the usual passes")
	case buildconfig.HasBindings && r.GoPackage != "" && !golang.IsPackageName(r.GoPackage):
		c.rejectRequest("%q cannot be the name of a Go package", r.GoPackage)
	}
	c.abi.Name = abi.Identifier(strings.TrimSuffix(path.Base(r.Main), path.Ext(r.Main)))
}

// describeISPC follows lowering, which settles what is imported.
func (c *compilation) describeISPC(programs []*check.Program, lowerer *lower.Lowerer) {
	if c.failed() {
		return
	}
	program := abi.ISPC{
		Lanes: c.request.Lanes, Exports: declared(lowerer.Exports), Imports: declared(lowerer.Imports), Passing: lowerer.Passing,
	}
	if buildconfig.HasBindings && c.isRequested(protocol.Header) {
		c.result.Outputs.Header = header.Text(c.abi.Name, program, listHeaderTypes(programs)...)
	}
	if c.needsBinding() || c.isRequested(protocol.Signatures) {
		program.Describe(&c.abi)
	}
}

// listHeaderTypes returns the types that a header has although no export may use them. As in ispc,
// those of extern "C" functions are among them, for the C code that defines the functions.
func listHeaderTypes(programs []*check.Program) (list []*types.Type) {
	for _, program := range programs {
		list = append(list, program.ExportedTypes...)
		for _, f := range program.Functions {
			if signature := f.Type.Signature; signature.ExternC {
				list = append(list, signature.Result)
				for _, p := range signature.Parameters {
					list = append(list, p.Type)
				}
			}
		}
	}
	return list
}

func declared(functions []*check.Function) (list []abi.Declared) {
	for _, f := range functions {
		list = append(list, abi.Declared{Name: f.Name, Type: f.Type})
	}
	return list
}

func (c *compilation) emitBindings(module []byte) {
	c.abi.Threads = c.request.Threads
	c.stage, c.abi.Wasm = "the bindings", module
	outputs := &c.result.Outputs
	if c.isRequested(protocol.JS) {
		outputs.JS = javascript.Module(&c.abi)
	}
	if c.isRequested(protocol.DTS) {
		outputs.DTS = javascript.Declarations(&c.abi)
	}
	if c.isRequested(protocol.Go) {
		outputs.Go = golang.Text(&c.abi, cmp.Or(c.request.GoPackage, golang.PackageName(c.abi.Name)), c.diags)
	}
}
