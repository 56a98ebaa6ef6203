package lower

// This file lowers what the attributes of geometry, tessellation and mesh shaders say.

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// configureStage follows defineFunction for an entry point f. A hull shader gets its own copy of its
// patch constant function, since the parameters of that become inputs and outputs too.
func (l *lowerer) configureStage(f *ir.Inst, entry *check.EntryPoint) {
	for _, decoration := range entry.Decorations {
		f.DecorateWith(decoration.Kind, decoration.Value)
	}
	if entry.PatchFunction == nil {
		return
	}
	patchFunction := l.module.Declare(ir.Func, nil, entry.PatchFunction.Name)
	describe(patchFunction, &entry.PatchFunction.Declaration)
	patchFunction.Decorate(ir.PatchFunction)
	l.defineFunction(patchFunction, entry.PatchFunction, l.newScope())
	l.enqueue(func() {
		if !l.failed() {
			ir.Before(f.First().BodyStart()).EmitIntrinsic(intrinsic.PatchConstants, l.module.Type(ir.Void), patchFunction)
		}
	})
}
