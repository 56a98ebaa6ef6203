// Package lower turns checked ISPC programs into one IR module.
//
// Lowering is deliberately naive. Every variable is in memory, every access through a varying
// address is a gather or a scatter, and branches are on whatever the source branched on. Masks,
// registers and vector loads are the business of the passes.
package lower

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/layout"
)

// A Lowerer builds a module. It lowers a function only once something refers to it.
type Lowerer struct {
	// Exports and Imports are the program's own functions that cross the module's edge so far.
	Exports, Imports []*check.Function
	// Tasks are the functions so far that can be launched.
	Tasks []*ir.Inst
	// AssumesOneThread reports that an object uses global atomics, and is not built for threads.
	AssumesOneThread bool
	// AllowsUndefined makes an undefined function a trap, and an undefined variable zero.
	AllowsUndefined bool

	module   *ir.Module
	layout   *layout.Engine
	diags    *source.Diagnostics
	programs []*check.Program

	linker
	describer
	pending []func()
}

// New returns a lowerer that adds to module from programs, of which there is at least one.
func New(module *ir.Module, programs []*check.Program, diags *source.Diagnostics) *Lowerer {
	l := &Lowerer{module: module, layout: layout.New(module.Lanes), diags: diags, programs: programs}
	l.link()
	return l
}

// LowerExports adds the programs' exported functions, the allocator or an object's other symbols,
// and all that they need.
func (l *Lowerer) LowerExports() {
	for _, program := range l.programs {
		for _, f := range program.Functions {
			if signature := f.Type.Signature; f.Body != nil && (signature.Export || l.isCFunction(f)) {
				l.export(f.Name, program, f)
			}
		}
	}
	if l.module.Relocatable {
		l.lowerExternalDefinitions()
	}
	l.ExportAllocator()
}

// ExportAllocator adds the two functions through which the host gets memory. An object has C's.
func (l *Lowerer) ExportAllocator() {
	defer l.finish()
	if l.module.Relocatable {
		return
	}
	library, size := l.programs[0], types.Basic(types.Uint32, types.Uniform)
	l.export(protocol.ExportAlloc, library, library.LibraryFunction("__alloc", size))
	l.export(protocol.ExportFree, library, library.LibraryFunction("__free", size))
	if l.module.Shared {
		l.exportThreads()
	}
}

// Library adds the overload of a library function that takes these types, and returns it, or
// nil if there is none. Integers are taken to be unsigned, and pointers to point at bytes.
func (l *Lowerer) Library(name string, params ...*ir.Inst) *ir.Inst {
	defer l.finish()
	return l.libraryFunction(name, params)
}

func (l *Lowerer) libraryFunction(name string, params []*ir.Inst) *ir.Inst {
	kinds := map[ir.Op]types.Kind{
		ir.Bool: types.Bool, ir.I8: types.Uint8, ir.I16: types.Uint16, ir.I32: types.Uint32, ir.I64: types.Uint64,
		ir.F16: types.Float16, ir.F32: types.Float, ir.F64: types.Double,
	}
	arguments := make([]*types.Type, len(params))
	for n, t := range params {
		arguments[n] = types.Basic(kinds[t.Element().Op], types.Uniform)
		if t.Op == ir.Ptr {
			arguments[n] = types.PointerTo(types.Basic(types.Uint8, types.Uniform), types.Uniform)
		}
		if t.Op == ir.Lanes {
			arguments[n] = arguments[n].AsVarying()
		}
	}
	found := l.programs[0].LibraryFunction(name, arguments...)
	if found == nil {
		return nil
	}
	return l.function(l.programs[0], l.findOverride(found, nil), source.Pos{})
}

// finish lowers the bodies of the functions referred to so far, and of those that they refer to.
func (l *Lowerer) finish() {
	for len(l.pending) > 0 {
		next := l.pending[0]
		l.pending = l.pending[1:]
		next()
	}
}

// define fills in the body of f.
func (l *Lowerer) define(program *check.Program, f *ir.Inst, fill func(g *generator, params []*ir.Inst)) {
	entry := f.NewBody()
	g := &generator{
		Lowerer: l, Builder: ir.AtEnd(entry), program: program,
		variables: map[*check.Variable]*ir.Inst{}, hoisted: map[*check.Variable]bool{}, bound: map[*check.Bound]value{},
	}
	g.Pos = f.Pos
	fill(g, entry.Params())
	g.syncBeforeReturns(f)
	analysis.SortBlocks(f)
}

// A generator emits the body of one function.
type generator struct {
	*Lowerer
	*ir.Builder
	program *check.Program
	source  *check.Function // nil in a function that only adapts a call

	variables map[*check.Variable]*ir.Inst
	// hoisted contains the variables whose storage is made ahead of their declarations, because
	// control can jump past those.
	hoisted map[*check.Variable]bool
	bound   map[*check.Bound]value

	// discarded is the latest call whose result is not used.
	discarded *check.Call
	// result is where the function's value goes, if it is returned through memory.
	result *lvalue
	// jobs is nil unless the function launches tasks that may run on other threads.
	jobs *ir.Inst
	exits
	labels *labelIndex // nil in a function with no goto
}
