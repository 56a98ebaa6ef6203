package gpu

// The unify-barriers pass is for WGSL, which rejects a barrier unless it can prove that control flow
// is uniform there. It cannot if a branch depends on memory that threads write, even when
// they all read the same word. Such a condition is sent through workgroupUniformLoad. One that
// depends on the thread's ID is an error.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A divergence says how far a value may differ between the threads of a group.
type divergence uint8

const (
	uniform divergence = iota
	uniformInMemory
	divergent
)

type barrierProver struct {
	*rewrite.Context
	reachesBarrier map[*ir.Inst]bool
	// divergence is that of a value, of a variable's contents, of what a function reads, or of the control flow at a block.
	divergence map[*ir.Inst]divergence
}

func UnifyBarriers(c *rewrite.Context) {
	p := &barrierProver{c, map[*ir.Inst]bool{}, map[*ir.Inst]divergence{}}
	for _, f := range analysis.NewCallGraph(c.Module).BottomUp {
		inlined := false
		for _, inst := range slices.Backward(slices.Collect(f.Insts())) {
			p.reachesBarrier[f] = p.reachesBarrier[f] || p.isBarrier(inst)
			// WGSL could follow a condition into a function, but not one field of a struct.
			if callee := analysis.Callee(inst); p.reachesBarrier[callee] && len(p.findControllingBranches(callee, analysis.GetStructure(callee))) > 0 {
				c.Remark(inst.Pos, "inlined %s, to analyze the uniformity of its barriers", callee.Name())
				if !c.InlineOrReport(inst, "reach a barrier") {
					return
				}
				inlined = true
			}
		}
		if inlined {
			fold(c, f)
		}
		if !f.Has(ir.Entry) {
			p.summarize(f)
		} else if p.reachesBarrier[f] {
			p.prove(f)
		}
	}
	optimize.PruneSymbols(c.Module)
}

func (p *barrierProver) isBarrier(inst *ir.Inst) bool {
	if kind := inst.IntrinsicKind(); kind.Is(intrinsic.Fence | intrinsic.Sync) {
		return kind != intrinsic.SyncWave
	}
	return p.reachesBarrier[analysis.Callee(inst)]
}

// getIntrinsicDivergence returns the divergence of inst regardless of its operands.
func (p *barrierProver) getIntrinsicDivergence(inst *ir.Inst) divergence {
	switch {
	case inst.Op == ir.Call:
		return p.divergence[inst.Arg(0)]
	case inst.Op == ir.Load, isIntrinsic(inst, intrinsic.AtomicLoad):
		return p.getMemoryDivergence(ir.RootOf(inst.Arg(inst.NumArgs() - 1)))
	case isIntrinsic(inst, intrinsic.TexelLoad):
		return uniformInMemory
	case inst.IntrinsicKind().Is(intrinsic.Atomic | intrinsic.Wave):
		return divergent
	}
	return uniform
}

func (p *barrierProver) getMemoryDivergence(root *ir.Inst) divergence {
	semantic, _ := root.Decoration[string](ir.Semantic)
	switch space := ir.SpaceOf(root); {
	case space == ir.InputSpace && ir.SystemValueOf(semantic) != ir.SVGroupID && ir.SystemValueOf(semantic) != ir.SVWorkgroupCount:
		return divergent
	case space == ir.PrivateSpace:
		return max(uniformInMemory, p.divergence[root])
	case space == ir.GroupSpace, space == ir.StorageSpace && !root.Has(ir.ReadOnly):
		return uniformInMemory
	case root.Op == ir.Var:
		return p.divergence[root]
	}
	return uniform
}

func (p *barrierProver) summarize(f *ir.Inst) {
	for inst := range f.Insts() {
		p.divergence[f] = max(p.divergence[f], p.getIntrinsicDivergence(inst))
		if inst.Op == ir.Store && ir.SpaceOf(ir.RootOf(inst.Arg(0))) == ir.PrivateSpace {
			p.divergence[ir.RootOf(inst.Arg(0))] = divergent
		}
	}
}

// findUniformityPredecessors returns, for each block, those that WGSL takes the threads there to have come through.
// Threads are together again after a construct that can only be left by its end.
func findUniformityPredecessors(s *analysis.Structure) map[*ir.Inst][]*ir.Inst {
	predecessors, isLeft := map[*ir.Inst][]*ir.Inst{}, map[*analysis.Construct]bool{}
	for _, block := range s.Blocks {
		for _, next := range block.Last().Successors() {
			predecessors[next] = append(predecessors[next], block)
		}
		if left := s.Leaves(block.Last()); left != nil {
			for c := s.Enclosing(block); c != left; c = c.Parent {
				isLeft[c] = true
			}
		}
	}
	for _, c := range s.Constructs {
		if !isLeft[c] && (c.HeaderTerminator.Op != ir.Region || !isLoopBody(c)) {
			predecessors[c.HeaderTerminator.Merge()] = []*ir.Inst{c.HeaderTerminator.Parent()}
		}
	}
	return predecessors
}

// findControllingBranches returns the branches that WGSL takes a barrier to depend on.
func (p *barrierProver) findControllingBranches(f *ir.Inst, s *analysis.Structure) (branches []*ir.Inst) {
	predecessors, seen := findUniformityPredecessors(s), map[*ir.Inst]bool{}
	pending := rewrite.MapSlice(slices.DeleteFunc(slices.Collect(f.Insts()), func(inst *ir.Inst) bool { return !p.isBarrier(inst) }), (*ir.Inst).Parent)
	for len(pending) > 0 {
		block := rewrite.Pop(&pending)
		if seen[block] {
			continue
		}
		seen[block], pending = true, append(pending, predecessors[block]...)
		if branch := branchTo(block, predecessors); branch != nil && !seen[branch] {
			seen[branch], branches = true, append(branches, branch)
		}
	}
	return branches
}

// branchTo returns the If or Switch that a block starts an arm of, or nil.
func branchTo(block *ir.Inst, predecessors map[*ir.Inst][]*ir.Inst) *ir.Inst {
	if from := predecessors[block]; len(from) == 1 && rewrite.IsBranch(from[0].Last()) && from[0].Last().Merge() != block {
		return from[0].Last()
	}
	return nil
}

func (p *barrierProver) prove(entry *ir.Inst) {
	s := analysis.GetStructure(entry)
	controlling := p.findControllingBranches(entry, s)
	for predecessors := findUniformityPredecessors(s); len(controlling) > 0 && p.propagate(entry, predecessors, controlling); {
	}
	var shared *ir.Inst
	for _, branch := range controlling {
		switch b, condition := ir.Before(branch), branch.Condition(); p.divergence[condition] {
		case divergent:
			p.Diagnostics.Errorf(analysis.UserPos(branch), "in WGSL, every thread of a group must reach a barrier, and whether they do depends on this condition, which can differ between them")
		case uniformInMemory:
			p.Remark(branch.Pos, "a barrier depends on this condition, so it is made uniform")
			if shared == nil {
				shared = newSpaceGlobal(p.Module, "uniform_condition", b.Type(ir.U32), ir.GroupSpace)
			}
			b.Store(shared, convertTo(b, shared.Arg(0), condition))
			branch.SetArg(1, convertTo(b, condition.Type(), b.EmitIntrinsic(intrinsic.UniformLoad, shared.Arg(0), shared)))
		}
	}
}

// propagate reports whether any divergence has increased. It assumes that the controlling branches are uniform.
func (p *barrierProver) propagate(f *ir.Inst, predecessors map[*ir.Inst][]*ir.Inst, controlling []*ir.Inst) (changed bool) {
	raise := func(inst *ir.Inst, to divergence) {
		if to > p.divergence[inst] {
			p.divergence[inst], changed = to, true
		}
	}
	for block := range f.Children() {
		for _, from := range predecessors[block] {
			raise(block, p.divergence[from])
		}
		if branch := branchTo(block, predecessors); branch != nil && !slices.Contains(controlling, branch) {
			raise(block, p.divergence[branch.Condition()])
		}
		for inst := block.BodyStart(); inst != block.Last(); inst = inst.Next() {
			v := max(p.divergence[block], p.getIntrinsicDivergence(inst))
			for _, arg := range inst.Args() {
				if arg.Op != ir.Global && (arg.Op != ir.Var || inst.Op == ir.Call) {
					v = max(v, p.divergence[arg])
				}
			}
			raise(inst, v)
			for _, arg := range inst.Args() {
				if inst.Op == ir.Store && arg == inst.Arg(0) || inst.Op == ir.Call && arg.Op == ir.Var {
					raise(ir.RootOf(arg), v)
				}
			}
		}
		if jump := block.Last(); jump.Op == ir.Br || jump.Op == ir.Loop {
			for n, param := range jump.Target().Params() {
				raise(param, max(p.divergence[block], p.divergence[jump.JumpArg(n)]))
			}
		}
	}
	return changed
}
