// Package lower turns a checked Slang program into per-thread IR.
//
// Generics stay generic, and every variable is in memory: the passes do the rest. What the IR does
// not have goes away here: swizzles, properties, enums, copying in and out, defer and throw.
// A declaration is lowered only once something refers to it, so most of the library never is.
package lower

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

type lowerer struct {
	module  *ir.Module
	program *check.Program
	diags   *source.Diagnostics

	// declared has what each function, struct, interface, conformance and global has become.
	declared   map[slang.Decl]*ir.Inst
	closed     map[*slang.Term]*ir.Inst // the terms that mean the same everywhere
	interfaces map[*check.Interface]*interfaceUse
	stringType *ir.Inst
	pending    []func()
	varyings   []*check.Variable // the globals that are inputs or outputs of a stage

	sizedSymbols   []sizedSymbol
	readsGroupSize bool
}

// Program adds to module the entry points of a program that has no errors, its parameters, the
// conformances that dynamic dispatch may need, and all that those refer to.
func Program(module *ir.Module, program *check.Program, diags *source.Diagnostics) {
	module.PerThread = true
	l := &lowerer{
		module: module, program: program, diags: diags, declared: map[slang.Decl]*ir.Inst{},
		closed: map[*slang.Term]*ir.Inst{}, interfaces: map[*check.Interface]*interfaceUse{},
	}
	for _, linked := range program.Conformances {
		if linked.Requested {
			l.link(linked)
		}
	}
	for index, v := range program.Parameters {
		if global := l.global(v); global.Has(ir.ConstantID) {
			global.DecorateWith(ir.ParameterIndex, index)
		}
	}
	for _, entry := range program.EntryPoints {
		l.entryPoint(entry)
	}
	for _, d := range program.Structs {
		if program.KeepStructs {
			l.structure(d).Decorate(ir.Kept)
		}
	}
	if len(program.EntryPoints) == 0 && !program.HasDeferredErrors {
		l.keepAll()
	}
	for n := 0; n < len(l.pending) && !l.failed(); n++ {
		l.pending[n]()
	}
	l.lowerSpecializedSizes()
	l.connectVaryingGlobals()
	l.orderGlobals()
}

// keepAll lowers what no entry point uses, so that the passes can find its errors.
func (l *lowerer) keepAll() {
	for _, d := range l.program.Structs {
		l.structure(d)
	}
	for n, d := range l.program.Functions {
		l.function(d).DecorateWith(ir.Export, fmt.Sprintf("%s.%d", d.Name, n)) // overloads share a name
	}
}

func (l *lowerer) failed() bool { return l.diags.ErrorCount() > 0 }

// enqueue defers work, so that a chain of references does not become a chain of calls.
func (l *lowerer) enqueue(work func()) { l.pending = append(l.pending, work) }

// whenComplete defers work that needs all of a declaration.
func (l *lowerer) whenComplete(declaration slang.Decl, work func()) {
	l.enqueue(func() {
		if l.program.Complete(declaration); !l.failed() {
			work()
		}
	})
}

// entryPoint lowers a copy of the function that nothing calls, with any generic arguments put in.
func (l *lowerer) entryPoint(entry *check.EntryPoint) {
	function := entry.Callee.Function
	f := l.module.Declare(ir.Func, nil, entry.Name)
	describe(f, &function.Declaration)
	f.DecorateWith(ir.Entry, entry.Stage)
	if size := entry.NumThreads; size != [3]int{} {
		f.DecorateWith(ir.NumThreads, size)
	}
	describeEntryPoint(f, entry)
	l.addSizedSymbol(f, entry.ThreadCounts[:])
	l.defineFunction(f, function, l.instance(function.Generics, entry.Callee.Arguments))
	l.configureStage(f, entry)
}
