package simd

// This file moves a null check out of a loop. If the pointer is loop-invariant and the first
// iteration is certain to use it, it is enough to check that iteration's access, before the loop.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// maxRematerialized bounds the instructions that are copied out of a loop for one check.
const maxRematerialized = 24

// hoistCheck returns the use as the first iteration of the loop around it makes it, if that is
// known before the loop. Otherwise it returns use. hasCall has the blocks with a call before use.
func hoistCheck(s *analysis.Structure, use pointerUse, hasCall map[*ir.Inst]bool) pointerUse {
	block := use.inst.Parent()
	loop := s.Enclosing(block)
	// Only a masked load can have been made unconditional, and so have no lane active in that iteration.
	if !loop.IsLoop() || s.Contains(loop, use.root.Parent()) || use.inst.Op == ir.MaskedLoad {
		return use
	}
	header := loop.HeaderTerminator.Target()
	test := header.Last()
	if test.Op != ir.If || test.Merge() != block || hasCall[header] || hasCall[block] {
		return use // a call might print, or never return
	}
	continues := func(arm *ir.Inst) bool { return arm.First().Op == ir.Br && arm.First().Target() == block }
	if len(block.Jumps()) != 1 || !continues(test.Arg(2)) && !continues(test.Arg(3)) {
		return use
	}

	atEntry, budget := ir.Mapping{}, maxRematerialized
	for n, param := range header.Params() {
		atEntry[param] = loop.HeaderTerminator.JumpArg(n)
	}
	var copied []*ir.Inst
	var visit func(value *ir.Inst) bool
	visit = func(value *ir.Inst) bool {
		if value == nil || atEntry[value] != nil || !s.Contains(loop, value.Parent()) || slices.Contains(copied, value) {
			return true
		}
		if budget--; budget < 0 || !analysis.IsPure(value) || !analysis.CanSpeculate(value) {
			return false
		}
		ok := !slices.ContainsFunc(value.Args(), func(arg *ir.Inst) bool { return !visit(arg) })
		copied = append(copied, value)
		return ok
	}
	if !visit(test.Condition()) || !visit(use.address) || !visit(use.mask) {
		return use
	}
	b := ir.Before(loop.HeaderTerminator)
	for _, clone := range atEntry.CloneAll(copied) {
		b.Insert(clone)
	}
	use.checkBefore, use.address, use.mask = loop.HeaderTerminator, atEntry.Get(use.address), atEntry.Get(use.mask)
	if use.executes = atEntry.Get(test.Condition()); !continues(test.Arg(2)) {
		use.executes = b.Apply(ir.Not, use.executes)
	}
	return use
}
