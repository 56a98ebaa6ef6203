package simd

// This file works out which assignments must keep the old values of inactive lanes.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A blendAnalysis says which assignments must leave the inactive lanes of their target alone.
type blendAnalysis struct {
	*rewrite.Divergence
	inactiveLaneReaders map[*ir.Inst]bool
	readsInactiveLanes  map[*analysis.Construct]bool
	lastRead            map[*ir.Inst]int
}

// newBlendAnalysis takes the module's inactiveLaneReaders, or nil to blend wherever an inactive lane is in scope.
func newBlendAnalysis(d *rewrite.Divergence, inactiveLaneReaders map[*ir.Inst]bool) *blendAnalysis {
	a := &blendAnalysis{d, inactiveLaneReaders, map[*analysis.Construct]bool{}, map[*ir.Inst]int{}}
	for _, block := range d.Blocks {
		for inst := range block.Children() {
			if inactiveLaneReaders == nil || mayReadInactiveLanes(inst, inactiveLaneReaders) {
				for c := d.Enclosing(block); c != nil && !a.readsInactiveLanes[c]; c = c.Parent {
					a.readsInactiveLanes[c] = true
				}
			}
			if inst.Op == ir.Var {
				a.lastRead[inst] = a.lastReadThrough(inst)
			}
		}
	}
	return a
}

// lastReadThrough returns the index of the last block that reads through pointer, or one past all
// blocks if the pointer goes somewhere that cannot be followed.
func (a *blendAnalysis) lastReadThrough(pointer *ir.Inst) int {
	last := 0
	for use := range pointer.Uses() {
		switch user := use.User(); {
		case user.Op == ir.Load:
			last = max(last, a.Index(user.Parent()))
		case user.Op == ir.Offset && !user.HasLanes():
			last = max(last, a.lastReadThrough(user))
		case user.Op != ir.Store || use.Index() != 0:
			return len(a.Blocks)
		}
	}
	return last
}

// mustBlend reports whether a lane that is inactive at store could later miss its old value.
func (a *blendAnalysis) mustBlend(store *ir.Inst) bool {
	v := analysis.Root(store.Arg(0))
	if v.Op != ir.Var {
		return true
	}
	c := a.Around(store.Parent())
	if c == nil || a.Contains(c, v.Parent()) {
		return false // every inactive lane was inactive when v was made, or has left its scope
	}
	// Inactive lanes take up again after this arm. They do not care about a variable that is not read
	// from there on, such as the counter of a loop, unless a loop around brings them back.
	if a.readsInactiveLanes[c] || a.lastRead[v] > a.armEnd(c, store.Parent()) {
		return true
	}
	for outer := c.Parent; outer != nil && !a.Contains(outer, v.Parent()); outer = outer.Parent {
		if outer.IsLoop() {
			return true
		}
	}
	return false
}

// armEnd returns the index of the last block in the arm of c that contains block.
func (a *blendAnalysis) armEnd(c *analysis.Construct, block *ir.Inst) int {
	for _, arm := range c.Arms {
		if end := a.Index(arm[len(arm)-1]); end >= a.Index(block) {
			return end
		}
	}
	panic("simd: block is outside its construct")
}

// findInactiveLaneReaders returns the functions that can see the values of inactive lanes.
func findInactiveLaneReaders(m *ir.Module) map[*ir.Inst]bool {
	calls := analysis.NewCallGraph(m)
	inactiveLaneReaders := calls.Recursive
	for _, f := range calls.BottomUp {
		for inst := range f.Insts() {
			if mayReadInactiveLanes(inst, inactiveLaneReaders) {
				inactiveLaneReaders[f] = true
				break
			}
		}
	}
	return inactiveLaneReaders
}

func mayReadInactiveLanes(inst *ir.Inst, inactiveLaneReaders map[*ir.Inst]bool) bool {
	switch inst.Op {
	case ir.Extract, ir.Shuffle, ir.Unmasked:
		return true
	case ir.Call:
		return inst.Arg(0).Op != ir.Func || inactiveLaneReaders[inst.Arg(0)]
	case ir.Var:
		return isReadAcrossLanes(inst)
	}
	return false
}

// isReadAcrossLanes reports whether the variable v may be read as something other than it is,
// as when a varying value is viewed as an array through a cast pointer.
func isReadAcrossLanes(v *ir.Inst) bool {
	return v.Arg(0).Op == ir.Lanes && !isAccessedAsUnit(v)
}

// isAccessedAsUnit reports whether v is only ever loaded and stored whole.
func isAccessedAsUnit(v *ir.Inst) bool {
	for use := range v.Uses() {
		user := use.User()
		loaded := user.Op == ir.Load && user.Type() == v.Arg(0)
		stored := user.Op == ir.Store && use.Index() == 0 && user.Arg(1).Type() == v.Arg(0)
		if !loaded && !stored {
			return false
		}
	}
	return true
}
