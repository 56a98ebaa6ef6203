package optimize

// The prune pass removes what nothing needs.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Prune(c *rewrite.Context) {
	PruneSymbols(c.Module)
	for f := range c.Module.Funcs() {
		PruneBlocks(f)
		PruneValues(f)
	}
	PruneSymbols(c.Module)
}

// PruneSymbols removes the functions, globals and types that no root can markReachable.
func PruneSymbols(m *ir.Module) {
	live := m.NewMarks()
	var pending []*ir.Inst
	markReachable := func(value *ir.Inst) {
		// Only per-thread code has types and constants that mention symbols, but for FuncAddress.
		hasReferences := value != nil && (value.Parent() == m.Root || value.Op == ir.FuncAddress || m.PerThread && value.Op.IsInterned())
		if hasReferences && live.Add(value) {
			pending = append(pending, value)
		}
	}
	var scan func(inst *ir.Inst)
	scan = func(inst *ir.Inst) {
		markReachable(inst.Type())
		for n := range inst.NumArgs() {
			markReachable(inst.Arg(n))
		}
		for child := range inst.Children() {
			scan(child)
		}
	}
	for symbol := range m.Root.Children() {
		if rewrite.IsRoot(symbol) {
			markReachable(symbol)
		}
	}
	for len(pending) > 0 {
		scan(rewrite.Pop(&pending))
	}
	for symbol := range m.Root.Children() {
		if !live.Has(symbol) {
			symbol.Delete()
		}
	}
}

// PruneBlocks removes the code that cannot be reached, and returns the structure of what is left.
// A merge block must stay while its construct does, so one that nothing jumps to is only emptied.
func PruneBlocks(f *ir.Inst) *analysis.Structure {
	s := analysis.SortBlocks(f)
	reached := f.Module().NewMarks()
	reached.Add(f.First())
	changed := false
	for _, block := range s.Blocks {
		if reached.Has(block) {
			for _, next := range block.Last().Successors() {
				reached.Add(next)
			}
		} else if block.First().Op != ir.Unreachable {
			for inst := range block.Children() {
				inst.Replace(f.Module().Poison(inst.Type()))
			}
			ir.AtEnd(block).Do(ir.Unreachable)
			changed = true
		}
	}
	if changed {
		return analysis.SortBlocks(f)
	}
	return s
}

// PruneValues removes the instructions and block parameters that no effect depends on. Starting
// from the effects finds values that only keep one another alive around a loop.
func PruneValues(f *ir.Inst) {
	live := f.Module().NewMarks()
	pending := make([]*ir.Inst, 0, 64)
	markLive := func(value *ir.Inst) {
		// A type or a lookup can mention a witness that an instruction computes.
		if value.IsOpen() && live.Add(value) {
			pending = append(pending, value)
		}
	}
	var positions ir.Table[int] // of each parameter in its block
	for block := range f.Children() {
		n := 0
		for inst := block.First(); inst != nil; inst, n = inst.Next(), n+1 {
			switch {
			case inst.Op == ir.Param && n >= maxCountedParams:
				positions.Set(inst, n)
			case inst.Op == ir.Br || inst.Op == ir.Loop:
				live.Add(inst)
			case analysis.HasEffect(inst):
				markLive(inst)
			}
		}
	}
	for len(pending) > 0 {
		inst := rewrite.Pop(&pending)
		markLive(inst.Type())
		for n := range inst.NumArgs() {
			markLive(inst.Arg(n))
		}
		if inst.Op == ir.Param {
			n := getParamIndex(inst, &positions)
			for use := range inst.Parent().Uses() {
				if use.IsJumpTarget() {
					markLive(use.User().JumpArg(n))
				}
			}
		}
	}
	for block := range f.Children() {
		if block != f.First() {
			block.RemoveParams(func(param *ir.Inst) bool { return !live.Has(param) })
		}
		for inst := range block.Children() {
			if !live.Has(inst) && inst.Op != ir.Param {
				inst.Delete()
			}
		}
	}
}

// maxCountedParams is how many of a block's parameters are found sooner by counting than in a table.
const maxCountedParams = 16

func getParamIndex(param *ir.Inst, far *ir.Table[int]) int {
	n := far.Get(param)
	if n == 0 {
		for p := param.Prev(); p != nil; p = p.Prev() {
			n++
		}
	}
	return n
}
