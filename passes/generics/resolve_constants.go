package generics

// The resolve-constants pass inlines the functions that need a constant which only their callers
// have: the stage or the group size of the entry point, or an argument that decides a static_assert.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// ResolveConstants is the resolve-constants pass.
func ResolveConstants(c *rewrite.Context) {
	graph, isCaller, hasWork := analysis.NewCallGraph(c.Module), c.Module.NewMarks(), false
	for _, f := range graph.BottomUp {
		if isCaller.Has(f) {
			foldConstants(f)
		}
		var readsEntry, hasAssertion bool
		for inst := range f.Insts() {
			readsEntry = readsEntry || isEntryConstant(inst)
			hasAssertion = hasAssertion || inst.IntrinsicKind() == intrinsic.StaticAssert && (inst.Arg(1).Op != ir.Const || inst.Arg(1).IsZero())
		}
		if hasWork = hasWork || readsEntry || hasAssertion; !readsEntry && !hasAssertion || graph.Recursive[f] {
			continue
		}
		analysis.SortBlocks(f)
		for _, call := range f.Users() {
			if call.Op == ir.Call && (readsEntry || f.Has(ir.Inline) || slices.ContainsFunc(call.Args(), func(arg *ir.Inst) bool { return arg.Op == ir.Const })) {
				isCaller.Add(call.Func())
				c.InlineOrReport(call, "need a constant of their caller")
			}
		}
		if f.Has(ir.Entry) {
			replaceEntryConstants(f)
		}
	}
	if !hasWork {
		return
	}
	optimize.PruneSymbols(c.Module)
	for f := range c.Module.Funcs() {
		analysis.SortBlocks(f)
	}
	for _, inst := range rewrite.AllInsts(c.Module) {
		if isEntryConstant(inst) && !c.Failed() {
			c.Diagnostics.Errorf(analysis.UserPos(inst), "the entry points differ in stage or numthreads, so a recursive function or the initializer of a global cannot depend on those; compile one at a time")
		}
	}
}

func isEntryConstant(inst *ir.Inst) bool {
	return inst.IntrinsicKind().IsOneOf(intrinsic.EntryStage, intrinsic.EntryGroupSize)
}

func replaceEntryConstants(entry *ir.Inst) {
	size := analysis.GroupSize(entry)
	for _, inst := range slices.Collect(entry.Insts()) {
		if b := ir.Before(inst); inst.IntrinsicKind() == intrinsic.EntryStage {
			inst.Replace(b.Int32(int(ir.StageOf(entry))))
		} else if inst.IntrinsicKind() == intrinsic.EntryGroupSize {
			inst.Replace(b.Emit(ir.Make, inst.Type(), rewrite.MapSlice(size[:], b.Int32)...))
		}
	}
	foldConstants(entry)
}

// foldConstants removes the arms that constants rule out, before a later pass reports what is in them.
func foldConstants(f *ir.Inst) {
	analysis.SortBlocks(f)
	isStored := f.Module().NewMarks()
	for _, inst := range slices.Collect(f.Insts()) {
		if inst.Parent() == nil {
			continue // it is a load that has been forwarded
		}
		if inst.Op == ir.Store && inst.Arg(0).Op == ir.Var && !isStored.Has(inst.Arg(0)) {
			isStored.Add(inst.Arg(0))
			forwardConstantStore(inst)
		} else if value := rewrite.FoldTyped(inst); value != nil {
			inst.Replace(value)
		}
	}
	for _, block := range slices.Collect(f.Children()) {
		if block.Parent() == f {
			optimize.FoldBranch(block.Last())
		}
	}
	optimize.PruneBlocks(f)
}

// forwardConstantStore replaces the loads of a variable whose only write is store, if that stores a
// constant. The parameters of an inlined function are such variables.
func forwardConstantStore(store *ir.Inst) {
	users := store.Arg(0).Users()
	mayWrite := func(user *ir.Inst) bool { return user != store && user.Op != ir.Load && !user.IsNote() }
	if store.Arg(1).Op != ir.Const || slices.ContainsFunc(users, mayWrite) {
		return
	}
	for _, user := range users {
		if user.Op == ir.Load {
			user.Replace(store.Arg(1))
		}
	}
}
