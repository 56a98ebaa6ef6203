package optimize

// The hoist pass moves what is the same in every iteration of a loop to just before it.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxWritesChecked bounds the writes in a loop that a load is compared with.
const maxWritesChecked = 64

func Hoist(_ *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, loop := range slices.Backward(s.Constructs) {
		if loop.IsLoop() {
			HoistLoop(s, loop)
		}
	}
}

// HoistLoop moves the invariant instructions of one loop, and of the constructs in it, before it.
func HoistLoop(s *analysis.Structure, loop *analysis.Construct) {
	writes := findWrites(s, loop)
	for n, block := range s.BlocksIn(loop) {
		if isInSwitch(s, loop, block) {
			continue
		}
		for inst := range block.Children() {
			if isInvariant(s, loop, inst) && canHoist(inst, writes, n == 0) {
				inst.MoveBefore(loop.HeaderTerminator)
			}
		}
	}
}

// isInSwitch reports whether block is in a case of a switch in loop. Hoisting from every case would
// do the work of all of them, where an iteration may need that of one.
func isInSwitch(s *analysis.Structure, loop *analysis.Construct, block *ir.Inst) bool {
	c := s.Enclosing(block)
	for c != loop && c.HeaderTerminator.Op != ir.Switch {
		c = c.Parent
	}
	return c != loop
}

func isInvariant(s *analysis.Structure, loop *analysis.Construct, inst *ir.Inst) bool {
	for n := range inst.NumArgs() {
		if s.Contains(loop, inst.Arg(n).Parent()) {
			return false
		}
	}
	return true
}

// canHoist allows a load that might trap only from the header, which runs whenever the loop is entered.
func canHoist(inst *ir.Inst, writes []*ir.Inst, isInHeader bool) bool {
	switch {
	case inst.Op == ir.MemorySize:
		return !slices.ContainsFunc(writes, func(w *ir.Inst) bool { return w.Op == ir.Call || w.Op == ir.MemoryGrow })
	case !analysis.CanSpeculate(inst) && (inst.Op != ir.Load || !isInHeader || inst.Module().Shared):
		return false
	case inst.Op == ir.Load:
		access := analysis.AccessOf(inst)
		return len(writes) <= maxWritesChecked &&
			!slices.ContainsFunc(writes, func(w *ir.Inst) bool { return analysis.Clobbers(w, access) })
	case inst.Op == ir.Offset:
		return inst.Arg(1).Op != ir.Const // a constant offset is free in the access that uses it
	}
	return true
}
