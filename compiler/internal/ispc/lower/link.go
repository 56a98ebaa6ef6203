package lower

// This file matches each use of a function or a global with its definition, in whichever file.

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// A symbol names a function or a global. One that only its own file can see carries that file.
type symbol struct {
	mangled string
	private *check.Program
	// resultUnused selects a second copy of a function: see functionVariant.
	resultUnused bool
}

type definition[T any] struct {
	program *check.Program
	of      T
}

type linker struct {
	functions map[symbol]definition[*check.Function]
	globals   map[symbol]definition[*check.Variable]
	lowered   map[symbol]*ir.Inst
	// undefined contains the first declaration used of each function that no file defines.
	undefined map[symbol]*check.Function
	exported  map[string]source.Pos
	imported  map[importKey]*ir.Inst
	// adapters has, for a function whose address C may get, the function at that address.
	adapters map[*ir.Inst]*ir.Inst
}

// The library is the same for every file, so its symbols are shared. They cannot meet a user's.
const libraryPrefix = "library."

func newSymbol(program *check.Program, mangled string, static bool, pos source.Pos) symbol {
	switch {
	case pos.InLibrary():
		return symbol{mangled: libraryPrefix + mangled}
	case static:
		return symbol{mangled: mangled, private: program}
	}
	return symbol{mangled: mangled}
}

func functionSymbol(program *check.Program, f *check.Function) symbol {
	return newSymbol(program, f.Mangled, f.Static, f.Pos)
}

func globalSymbol(program *check.Program, v *check.Variable) symbol {
	return newSymbol(program, v.Mangled, v.Static, v.Pos)
}

// link indexes the programs' definitions.
func (l *Lowerer) link() {
	l.linker = linker{
		functions: map[symbol]definition[*check.Function]{},
		globals:   map[symbol]definition[*check.Variable]{},
		lowered:   map[symbol]*ir.Inst{},
		undefined: map[symbol]*check.Function{},
		exported:  map[string]source.Pos{},
		imported:  map[importKey]*ir.Inst{},
		adapters:  map[*ir.Inst]*ir.Inst{},
	}
	for _, program := range l.programs {
		for _, f := range program.Functions {
			key := functionSymbol(program, f)
			if first, taken := l.functions[key]; f.Body != nil && !taken {
				l.functions[key] = definition[*check.Function]{program, f}
			} else if f.Body != nil && !f.Instance && !f.Inline {
				l.reportDuplicate(f.Name, "defined", f.Pos, first.of.Pos)
			}
		}
		for _, v := range program.Globals {
			key := globalSymbol(program, v)
			if first, taken := l.globals[key]; !v.Extern && !taken {
				l.globals[key] = definition[*check.Variable]{program, v}
			} else if !v.Extern {
				l.reportDuplicate(v.Name, "defined", v.Pos, first.of.Pos)
			}
		}
	}
	l.linkExportsAsC()
}

// linkExportsAsC lets one file declare extern "C" what another exports, since C sees them alike.
func (l *Lowerer) linkExportsAsC() {
	for _, program := range l.programs {
		for _, f := range program.Functions {
			key := symbol{mangled: f.Name}
			if _, taken := l.functions[key]; taken || f.Body == nil || !f.Type.Signature.Export {
				continue
			}
			asC, signature := *f, *f.Type.Signature
			signature.Export, signature.ExternC = false, true
			asC.Mangled, asC.Type = f.Name, types.FunctionOf(&signature)
			l.functions[key] = definition[*check.Function]{program, &asC}
		}
	}
}

func (l *Lowerer) reportDuplicate(name, what string, pos, first source.Pos) {
	l.diags.Errorf(pos, "%q is %s twice in this module", name, what)
	l.diags.Notef(first, "the other declaration is here")
}

// function returns the IR for f, which is used at pos.
func (l *Lowerer) function(program *check.Program, f *check.Function, pos source.Pos) *ir.Inst {
	return l.functionVariant(program, f, pos, false)
}

// functionVariant is function for a call that may discard the result. As in C, a missing return is
// an error only if the result is used, so such a call gets a copy of f that does not check for one.
func (l *Lowerer) functionVariant(program *check.Program, f *check.Function, pos source.Pos, resultUnused bool) *ir.Inst {
	key := functionSymbol(program, f)
	defined, ok := l.functions[key]
	if ok && !f.Library && defined.of != f {
		l.checkCompatible(f.Name, f.Pos, defined.of.Pos, l.isCompatibleSignature(f.Type.Signature, defined.of.Type.Signature))
	}
	if !ok && !f.Library {
		l.checkUndefined(key, f)
	}
	checksReturn := l.module.RuntimeChecks && ok && defined.of.MayReachEnd
	key.resultUnused = checksReturn && resultUnused
	if lowered := l.lowered[key]; lowered != nil {
		return lowered
	}
	if ok {
		program, f = defined.program, defined.of
	}
	lowered := l.module.NewFunc(f.Name, l.funcType(f.Type.Signature))
	lowered.Pos = f.Pos
	l.lowered[key] = lowered
	decorate(lowered, f)
	l.decorateFunctionLinkage(lowered, f)
	if f.Type.Signature.Task {
		l.Tasks = append(l.Tasks, lowered)
	}
	l.describeFunction(lowered, f)
	l.pending = append(l.pending, func() {
		program.Define(f)
		switch {
		case f.Body != nil:
			l.define(program, lowered, func(g *generator, params []*ir.Inst) { g.functionBody(f, params, checksReturn && !resultUnused) })
		case l.isCFunction(f):
			l.define(program, lowered, func(g *generator, params []*ir.Inst) { g.callImport(importName(f), f, params) })
		case l.module.Relocatable && !f.Library && !f.Static:
			lowered.Undecorate(ir.NoInline)
			l.define(program, lowered, func(g *generator, params []*ir.Inst) { g.callExternal(f, params) })
		case l.AllowsUndefined && !f.Library:
			l.defineAsTrap(lowered)
		case !f.Library || l.diags.ErrorCount() == 0:
			l.diags.Errorf(pos, "%q is declared but defined nowhere; if the host provides it, declare it extern \"C\"", f.Name)
			l.diags.Notef(f.Pos, "it is declared here")
		}
	})
	return lowered
}

func (l *Lowerer) checkCompatible(name string, declared, defined source.Pos, compatible bool) {
	if !compatible {
		l.diags.Errorf(declared, "this declaration of %q does not match its definition", name)
		l.diags.Notef(defined, "it is defined here")
	}
}

// checkUndefined checks that the files declare one signature for an import.
func (l *Lowerer) checkUndefined(key symbol, f *check.Function) {
	if first := l.undefined[key]; first == nil {
		l.undefined[key] = f
	} else if first != f && !l.isCompatibleSignature(f.Type.Signature, first.Type.Signature) {
		l.diags.Errorf(f.Pos, "this declaration of %q does not match that in another file", f.Name)
		l.diags.Notef(first.Pos, "the other declaration is here")
	}
}

func decorate(lowered *ir.Inst, f *check.Function) {
	if f.Library {
		lowered.Decorate(ir.Library)
	}
	if f.Inline {
		lowered.Decorate(ir.Inline)
	}
	if f.NoInline {
		lowered.Decorate(ir.NoInline)
	}
}

func importName(f *check.Function) string {
	if name, ok := strings.CutPrefix(f.Name, "__wasi_"); ok && f.Library {
		return "wasi_snapshot_preview1." + name
	}
	if name, ok := strings.CutPrefix(f.Name, "__wasm_"); ok && f.Library {
		return ir.InstructionOrigin + name
	}
	if name, ok := strings.CutPrefix(f.Name, cPrefix); ok && f.Library {
		return ir.CModule + name
	}
	return ir.CModule + f.Name
}

// global returns the address of v, which is used at pos.
func (l *Lowerer) global(program *check.Program, v *check.Variable, pos source.Pos) *ir.Inst {
	key := globalSymbol(program, v)
	if defined, ok := l.globals[key]; ok && !v.Pos.InLibrary() {
		if defined.of != v {
			l.checkCompatible(v.Name, v.Pos, defined.of.Pos, l.isCompatibleStorage(v.Type, defined.of.Type))
		}
		program, v = defined.program, defined.of
	}
	if lowered := l.lowered[key]; lowered != nil {
		return lowered
	}
	if v.Extern && !l.AllowsUndefined && !l.module.Relocatable {
		l.diags.Errorf(pos, "%q is declared extern but defined nowhere", v.Name)
		l.diags.Notef(v.Pos, "it is declared here")
	}
	lowered := l.module.NewGlobal(v.Name, l.storageType(v))
	lowered.Pos = v.Pos
	l.describeGlobal(lowered, v)
	l.lowered[key] = lowered
	if l.module.Relocatable {
		decorateGlobalLinkage(lowered, v)
	}
	if v.Type.Const {
		lowered.Decorate(ir.ReadOnly)
	}
	if v.Pos.InLibrary() && strings.HasPrefix(v.Name, "__local_") {
		lowered.Decorate(ir.ThreadLocal)
	}
	if v.Initial != nil {
		l.pending = append(l.pending, func() { l.initializeGlobal(program, lowered, v) })
	}
	return lowered
}
