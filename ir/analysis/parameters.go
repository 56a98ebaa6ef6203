package analysis

// This file describes what the host and the system hand to a per-thread program.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/layout"
)

// A Parameter is one entry of the block that the host passes to a kernel.
type Parameter struct {
	// Inst is a uniform Global, or a Param of the entry point.
	Inst *ir.Inst
	Stored
	Offset int
}

// ParameterBlock returns the module's uniform globals and then the uniform parameters of entry,
// which may be nil, and the size of them all.
func ParameterBlock(l *Layout, entry *ir.Inst) (parameters []Parameter, size int) {
	add := func(inst, t *ir.Inst) {
		parameters = append(parameters, Parameter{Inst: inst, Stored: l.Stored(t, Natural).As(inst)})
	}
	for global := range l.module.Root.Children() {
		if ir.SpaceOf(global) == ir.UniformSpace {
			add(global, global.Arg(0))
		}
	}
	if entry != nil {
		for _, param := range entry.First().Params() {
			if IsUniformParameter(entry, param) {
				add(param, param.Type())
			}
		}
	}
	var members []layout.Layout
	for _, p := range parameters {
		members = append(members, l.OfStored(p.Stored))
	}
	block := layout.Record(members, 1)
	for n := range parameters {
		parameters[n].Offset = int(block.Offsets[n])
	}
	return parameters, int(block.Size)
}

// IsUniformParameter reports whether the host supplies a parameter of an entry point. In a compute
// shader that is any with no semantic. In other stages it must be marked so, or be a resource.
func IsUniformParameter(entry, param *ir.Inst) bool {
	t := param.Type()
	if ir.StageOf(entry) == ir.ComputeStage {
		return !HasSemantic(param, t)
	}
	for t.Op == ir.Array || t.Op == ir.OpenArray {
		t = t.Arg(0)
	}
	return param.Has(ir.Space) || t.Has(ir.Resource)
}

// HasSemantic reports whether the system supplies a parameter or member of type t, or part of it.
func HasSemantic(declaration, t *ir.Inst) bool {
	return declaration.Has(ir.Semantic) || t.Op == ir.Struct &&
		slices.ContainsFunc(slices.Collect(t.Children()), func(member *ir.Inst) bool { return HasSemantic(member, member.Arg(1)) })
}

// GroupSize returns the threads along each axis of an entry point's groups.
func GroupSize(entry *ir.Inst) [3]int {
	size, _ := entry.Decoration[[3]int](ir.NumThreads)
	return [3]int{max(size[0], 1), max(size[1], 1), max(size[2], 1)}
}
