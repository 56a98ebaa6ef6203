package lower

// This file lowers the functions that no export needs, for someone who reads their code.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
)

// KeepUnused adds the program's functions that are not in the module yet. As they will never run,
// what they refer to need not be defined.
func (l *Lowerer) KeepUnused() { l.keepUnused(func(*check.Function) bool { return true }) }

// KeepExternal adds only those that another file could call.
func (l *Lowerer) KeepExternal() { l.keepUnused(l.hasExternalLinkage) }

func (l *Lowerer) keepUnused(shouldKeep func(*check.Function) bool) {
	library := l.module.Root.First()
	for library != nil && !library.Has(ir.Library) {
		library = library.Next()
	}
	defer func(allowed bool) { l.AllowsUndefined = allowed }(l.AllowsUndefined)
	l.AllowsUndefined = true
	for _, program := range l.programs {
		unused := slices.DeleteFunc(slices.Clone(program.Functions), func(f *check.Function) bool {
			return f.Body == nil || !shouldKeep(f) || l.lowered[functionSymbol(program, f)] != nil
		})
		for _, f := range unused {
			kept := l.function(program, f, f.Pos)
			if kept.Decorate(ir.Kept); library != nil {
				kept.MoveBefore(library) // a reader meets it before the library
			}
		}
	}
	l.finish()
}

// defineAsTrap gives a body to a function that only unused code calls, and that no file defines.
func (l *Lowerer) defineAsTrap(f *ir.Inst) {
	f.Decorate(ir.NoInline)
	ir.AtEnd(f.NewBody()).Do(ir.Unreachable)
}
