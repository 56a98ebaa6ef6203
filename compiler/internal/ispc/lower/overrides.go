package lower

// This file brings in the library's threads.ispc in a build for threads, and its linked.ispc in an object.

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types"
)

// findOverride returns what a call of f from caller, which may be nil, really goes to.
func (l *Lowerer) findOverride(f, caller *check.Function) *check.Function {
	if !f.Library || l.module.OwnsMemory() {
		return f
	}
	name := strings.TrimPrefix(f.Name, "__")
	var found *check.Function
	if l.module.Relocatable {
		found = l.findWithSameParameters("__linked_"+name, f)
	}
	if found == nil && l.module.Shared {
		found = l.findWithSameParameters("__shared_"+name, f)
	} else if strings.HasPrefix(name, "atomic_") && strings.HasSuffix(name, "_global") || name == "memory_barrier" {
		l.AssumesOneThread = true
	}
	if found == nil || caller != nil && caller.Library && caller.Name == found.Name {
		return f
	}
	return found
}

// findWithSameParameters returns the overload of a library function that can replace f, or nil.
func (l *Lowerer) findWithSameParameters(name string, f *check.Function) *check.Function {
	var params []*types.Type
	for _, p := range f.Type.Signature.Parameters {
		params = append(params, p.Type)
	}
	found := l.programs[0].LibraryFunction(name, params...)
	if found == nil || l.funcType(found.Type.Signature) != l.funcType(f.Type.Signature) {
		return nil
	}
	return found
}

// exportThreads adds the functions through which the host lends the module threads.
func (l *Lowerer) exportThreads() {
	library, word := l.programs[0], types.Basic(types.Uint32, types.Uniform)
	l.export(protocol.ExportNewThread, library, library.LibraryFunction("__new_thread", word))
	l.export(protocol.ExportWork, library, library.LibraryFunction("__work", word))
	l.export(protocol.ExportStop, library, library.LibraryFunction("__stop"))
}
