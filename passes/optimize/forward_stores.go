package optimize

// The forward-stores pass is loop-carried load elimination. Where one iteration loads what the one
// before it stored, as a[i] = f(a[i - 1]) does, the value stays in a register. It takes rotated loops
// of one block, whose loads are certain to run.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxForwardedStores bounds the stores of a loop, each of which is compared with each load.
const maxForwardedStores = 16

func ForwardStores(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, loop := range rewrite.FindInnermostLoops(s) {
		header, writes := loop.HeaderTerminator.Target(), findWrites(s, loop)
		if loop.Latch() == nil || len(writes) == 0 || len(writes) > maxForwardedStores ||
			slices.ContainsFunc(writes, func(write *ir.Inst) bool { return write.Op != ir.Store || write.Parent() != header }) {
			continue
		}
		stores := rewrite.MapSlice(writes, func(store *ir.Inst) affineAccess { return newAffineAccess(s, loop, store) })
		storesBefore := 0
		for inst := range header.Children() {
			if inst.Op == ir.Store {
				storesBefore++
			} else if load := newAffineAccess(s, loop, inst); load.stride != 0 {
				if store := findForwardedStore(load, stores, storesBefore); store != nil {
					c.Remark(inst.Pos, "this load gets its value from the previous iteration's store")
					forwardStore(c, loop, load, store)
				}
			}
		}
	}
}

// An affineAccess is a load or a store. If its address has one term that varies, an induction variable
// with a constant step, then stride is the bytes by which it advances in each iteration.
type affineAccess struct {
	inst *ir.Inst
	rewrite.LinearForm
	invariant []rewrite.Term
	start     rewrite.Term
	stride    int
}

func newAffineAccess(s *analysis.Structure, loop *analysis.Construct, inst *ir.Inst) affineAccess {
	a := affineAccess{inst: inst}
	if inst.Op != ir.Load && inst.Op != ir.Store {
		return a
	}
	a.LinearForm = rewrite.Linearize(inst.Arg(0), nil)
	invariant, variant := splitByInvariance(s, loop, a.LinearForm)
	if len(variant) == 1 && len(invariant) > 0 && invariant[0] == (rewrite.Term{Value: analysis.Root(inst.Arg(0)), Scale: 1}) {
		if induction, ok := rewrite.MatchInduction(variant[0].Value); ok && induction.Entry == loop.HeaderTerminator && induction.Step.Op == ir.Const {
			a.invariant, a.start = invariant, rewrite.Term{Value: induction.Start, Scale: variant[0].Scale}
			a.stride = int(variant[0].Scale * int32(induction.Step.Bits))
		}
	}
	return a
}

// findForwardedStore returns the store that last wrote all of what load reads, if it is of the
// previous iteration. The first storesBefore of stores come before the load.
func findForwardedStore(load affineAccess, stores []affineAccess, storesBefore int) *ir.Inst {
	size := load.inst.Type().ByteSize()
	for n := storesBefore - 1; n >= -len(stores); n-- {
		store, distance := stores[(n+len(stores))%len(stores)], 0
		if n < 0 {
			distance = load.stride
		}
		if !rewrite.AreSameTerms(store.Terms, load.Terms) {
			if (analysis.Access{Base: store.inst.Arg(0)}).MayAlias(analysis.Access{Base: load.inst.Arg(0)}) {
				return nil
			}
			continue
		}
		offset, stored := int(store.Constant-load.Constant)-distance, store.inst.Arg(1).Type()
		if n < 0 && offset == 0 && stored == load.inst.Type() {
			return store.inst
		}
		if -stored.ByteSize() < offset && offset < size {
			return nil
		}
	}
	return nil
}

func forwardStore(c *rewrite.Context, loop *analysis.Construct, load affineAccess, store *ir.Inst) {
	b := ir.Before(loop.HeaderTerminator)
	b.Pos, b.Simplify = load.inst.Pos, Simplifying(c)
	first := rewrite.BuildSum(b, load.invariant[0].Value, append(slices.Clone(load.invariant[1:]), load.start))
	loop.HeaderTerminator.AppendArgs(b.Load(load.inst.Type(), b.Offset(first, b.Int32(int(load.Constant)))))
	loop.Latch().AppendArgs(store.Arg(1))
	load.inst.Replace(load.inst.Parent().AddParam(load.inst.Type(), ""))
}
