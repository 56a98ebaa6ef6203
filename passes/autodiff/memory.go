package autodiff

// This file finds which non-local memory code accesses, to tell whether running it again yields the
// same values. Memory goes by its description in a message. All buffers count as one, since any two
// may alias.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// anyMemory is what other threads may change at a barrier.
const anyMemory = "any memory"

// findCallees lists the functions that f refers to, directly or not.
func findCallees(f *ir.Inst) []*ir.Inst {
	funcs, seen := []*ir.Inst{f}, map[*ir.Inst]bool{}
	for n := 0; n < len(funcs); n++ {
		for inst := range funcs[n].Insts() {
			for _, arg := range inst.Args() {
				if arg.Op == ir.Func && !seen[arg] {
					seen[arg], funcs = true, append(funcs, arg)
				}
			}
		}
	}
	return funcs[1:]
}

// findAccessedMemory lists the memory that f and its callees access in some way.
func (d *differentiator) findAccessedMemory(f *ir.Inst, how access) (accessed []string) {
	for _, reached := range append(findCallees(f), f) {
		for inst := range reached.Insts() {
			accessed = d.appendAccessedMemory(accessed, inst, how)
		}
	}
	return accessed
}

// appendAccessedMemory adds the memory that inst accesses through its own operands.
func (d *differentiator) appendAccessedMemory(accessed []string, inst *ir.Inst, how access) []string {
	add := func(memory string) {
		if !slices.Contains(accessed, memory) {
			accessed = append(accessed, memory)
		}
	}
	switch {
	case inst.IsNote():
		return accessed
	case how != isWritten || inst.Op != ir.Intrinsic:
	case inst.IntrinsicKind() == intrinsic.Write:
		add("standard output")
	case inst.IntrinsicKind() == intrinsic.Barrier:
		add(anyMemory)
	}
	for n, arg := range inst.Args() {
		switch {
		case !isAddress(arg) || isLocal(arg) || isImmutable(arg) || d.accessBy(inst, n)&how == 0:
		case ir.RootOf(arg).Op == ir.Global:
			add("the global " + ir.RootOf(arg).Name())
		default:
			add("a buffer")
		}
	}
	return accessed
}

// findConflict returns memory that is in both lists, or "".
func findConflict(read, written []string) string {
	for _, memory := range read {
		if slices.Contains(written, memory) || slices.Contains(written, anyMemory) {
			return memory
		}
	}
	return ""
}
