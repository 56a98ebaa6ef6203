package generics

// This file specializes the body of one function.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func (s *specializer) specializeFunc(f *ir.Inst) {
	s.generation, s.pos = s.generations[f], f.Pos
	if f.First() == nil {
		s.resolveOperands(f)
		return
	}
	s.keepTemplate(f)
	for s.expandFirstEach(f) {
	}
	if s.Failed() {
		return
	}
	s.promoteExistentials(f)
	shareOpenings(f)
	// A branch that is now decided must go before its dead arm is resolved: that arm may be the
	// recursion that the branch ends.
	live := s.Module.NewMarks()
	live.Add(f.First())
	for block := range f.Children() {
		if !live.Has(block) {
			continue
		}
		optimize.FoldParams(block, live)
		s.unwrapBlockParams(block)
		for inst := range block.Children() {
			s.specializeInst(inst)
		}
		optimize.FoldBranch(block.Last())
		for _, next := range block.Last().Successors() {
			live.Add(next)
		}
	}
	if s.Failed() {
		return
	}
	optimize.PruneBlocks(f)
	s.unwrapResult(f)
	s.linkExistentials(f)
	s.eraseWitnesses(f)
	optimize.PruneValues(f)
}

// shareOpenings gives each interface value one witness, however often it is opened, so that the
// types which come out of it are seen to be the same.
func shareOpenings(f *ir.Inst) {
	witnesses := map[*ir.Inst]*ir.Inst{}
	for inst := range f.Insts() {
		if inst.Op != ir.ExistentialWitness || inst.Arg(0).Func() != f {
			continue
		}
		if first := witnesses[inst.Arg(0)]; first != nil {
			rewrite.BuilderAfter(inst.Arg(0)).Insert(first)
			inst.Replace(first)
		} else {
			witnesses[inst.Arg(0)] = inst
		}
	}
}

func (s *specializer) specializeInst(inst *ir.Inst) {
	if inst.Pos.InProgram() {
		s.pos = inst.Pos
	}
	inst.SetType(s.resolve(inst.Type()))
	for n := range inst.NumArgs() {
		inst.SetArg(n, s.resolve(inst.Arg(n)))
	}
	if s.Failed() {
		return
	}
	if value := s.foldKnown(inst); value != nil {
		inst.Replace(value)
		return
	}
	switch {
	case inst.Op == ir.Call:
		s.specializeForExistentials(inst)
	case isKnownExistential(inst) && s.generation == 0: // written in the source, so the host may count on its ID
		s.addConformance(inst.Arg(1))
	case inst.Op == ir.MakeExistential:
		return // see linkExistentials
	}
	s.dispatchIfDynamic(inst)
	for n := range inst.NumArgs() {
		s.reach(inst.Arg(n))
	}
}

// foldKnown returns the value of inst, if specialization has made it known.
func (s *specializer) foldKnown(inst *ir.Inst) *ir.Inst {
	switch op := inst.Op; {
	case op.IsTyped():
		return rewrite.FoldTyped(inst)
	case op == ir.Call && inst.Arg(0).Op == ir.Poison:
		return s.Module.Poison(inst.Type())
	case op == ir.ExistentialWitness && inst.Arg(0).Op == ir.MakeExistential:
		return inst.Arg(0).Arg(1)
	case op == ir.ExistentialValue && inst.Arg(0).Op == ir.MakeExistential:
		return inst.Arg(0).Arg(0)
	case op == ir.Reinterpret && inst.Arg(0).Type() == inst.Type():
		return inst.Arg(0)
	}
	return nil
}

// expandFirstEach writes out the body of f's first Each once for each index, if there is one.
func (s *specializer) expandFirstEach(f *ir.Inst) bool {
	var each *ir.Inst
	for block := f.First(); block != nil && each == nil; block = block.Next() {
		if block.Last().Op == ir.Each {
			each = block.Last()
		}
	}
	if each == nil || s.Failed() {
		return false
	}
	count := s.resolve(each.Arg(2))
	if count.Op != ir.Const {
		s.Diagnostics.Errorf(each.Pos, "the length of this pack is not known while compiling")
		return false
	}
	structure := analysis.GetStructure(f)
	body := structure.BlocksIn(structure.Opens(each.Parent()))
	merge, index := each.Merge(), each.Target().First()
	b := ir.AtEnd(each.Parent())
	b.Pos = each.Pos
	each.Delete()
	var results []*ir.Inst
	for n := range int(count.Bits) {
		next := b.NewBlock("")
		mapping := ir.Mapping{index: b.Int(index.Type(), n), merge: next}
		copies := mapping.CloneAll(body)
		for _, block := range copies {
			f.Append(block)
		}
		b.Br(copies[0])
		for _, jump := range next.Jumps() {
			results = append(results, jump.JumpArgs()...)
			jump.SetJumpArgs()
		}
		b.SetBlock(next)
	}
	for _, block := range body {
		block.Delete()
	}
	for _, tuple := range merge.Params() {
		tuple.Replace(b.Emit(ir.Make, tuple.Type(), results...))
	}
	b.Br(merge)
	analysis.SortBlocks(f)
	return true
}
