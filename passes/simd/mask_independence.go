package simd

// This file finds the loops whose results do not depend on which lanes share a gang. Only the mask
// pass can tell: afterwards, its own tests for an empty mask look like a program's call of any().

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// slowPathTest is the library function with which a math function skips a slow path that no lane needs.
const slowPathTest = "__anywhere"

// markIndependentLoops decorates as LaneIndependent each uniform loop that has a test for an empty
// mask and cannot observe the gang. It adds the function to independent, which must have its callees
// already, if no part of it can observe the gang.
func (a *blendAnalysis) markIndependentLoops(f *ir.Inst, independent map[*ir.Inst]bool) {
	observes, hasTest := map[*analysis.Construct]bool{}, map[*analysis.Construct]bool{}
	for _, block := range a.Blocks {
		c := a.Enclosing(block)
		for inst := range block.Children() {
			if a.observesGang(inst, independent) {
				observes[c] = true
			} else if inst.Op == ir.Call {
				hasTest[c] = true
			}
		}
	}
	for _, c := range slices.Backward(a.Constructs) {
		if c.IsLoop() && !a.Divergent[c] && hasTest[c] && !observes[c] {
			c.HeaderTerminator.Decorate(ir.LaneIndependent)
		}
		observes[c.Parent] = observes[c.Parent] || observes[c]
		hasTest[c.Parent] = hasTest[c.Parent] || hasTest[c] || a.Divergent[c]
	}
	independent[f] = !observes[a.Body] || f.Has(ir.Library) && strings.HasPrefix(f.Name(), slowPathTest)
}

// observesGang reports whether inst combines lanes, or has an effect that one lane can cause and another see.
func (a *blendAnalysis) observesGang(inst *ir.Inst, independent map[*ir.Inst]bool) bool {
	if inst.Op == ir.Call {
		return !independent[inst.Arg(0)]
	}
	return inst.Op == ir.Store && !inst.Arg(1).HasLanes() && a.mustBlend(inst) ||
		inst.Op.IsOneOf(ir.Any, ir.All, ir.Bitmask, ir.Extract, ir.Insert, ir.Shuffle, ir.Unmasked, ir.MemMove, ir.MemSet)
}
