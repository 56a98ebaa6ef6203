package gpu

// The resolve-memory-qualifiers pass leaves the Coherent and Volatile decorations on exactly those
// globals that an emitter must qualify, and warns where the target has no such qualifier.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// ResolveMemoryQualifiers is the resolve-memory-qualifiers pass.
func ResolveMemoryQualifiers(c *rewrite.Context) {
	target := c.Module.Target
	for _, kind := range [...]ir.DecorationKind{ir.Coherent, ir.Volatile} {
		qualifiedFields := newTypeSearch(func(t *ir.Inst) bool {
			for member := range t.Children() {
				if member.Has(kind) {
					return true
				}
			}
			return false
		})
		for _, global := range globalsOf(c.Module) {
			if !global.Has(kind) && !qualifiedFields.in(global.Arg(0)) {
				continue
			}
			global.Undecorate(kind)
			resource, _ := ir.ResourceOf(ir.DescriptorOf(global))
			isWritable := resource.Writes || ir.SpaceOf(global) == ir.StorageSpace && !global.Has(ir.ReadOnly)
			isVolatileShared := kind == ir.Volatile && ir.SpaceOf(global) == ir.GroupSpace
			switch {
			case isWritable && target.Capabilities().MemoryQualifiers, isVolatileShared && target.Capabilities().VolatileGroupMemory:
				global.Decorate(kind)
			case isWritable && kind == ir.Coherent:
				c.Diagnostics.Warnf(global.Pos, "%s cannot make %q coherent or volatile; only atomic operations see the writes of other thread groups", target.Title(), global.Name())
			case isVolatileShared:
				c.Diagnostics.Warnf(global.Pos, "%s cannot make the groupshared variable %q volatile; use a barrier or atomic operations", target.Title(), global.Name())
			}
		}
	}
}
