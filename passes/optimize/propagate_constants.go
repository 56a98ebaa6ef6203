package optimize

// The propagate-constants pass is sparse conditional constant propagation, after Wegman and Zadeck.
// It assumes that a block is unreachable, and that a value is constant, until it finds otherwise. So
// it finds what simplify cannot: a loop's parameter that only dead code would change.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type constantPropagator struct {
	// lattice has nil for a value that nothing has defined yet, a constant, or else the value itself.
	lattice ir.Table[*ir.Inst]
	// executable has the blocks and the jumps that can run.
	executable ir.Marks
	worklist   []*ir.Inst
}

func PropagateConstants(c *rewrite.Context, f *ir.Inst) {
	if !hasConstantLoopArgument(f) {
		return
	}
	p := &constantPropagator{executable: f.Module().NewMarks()}
	p.lattice.Reserve(f.Size())
	for _, param := range f.First().Params() {
		p.lattice.Set(param, param)
	}
	p.markExecutable(f.First())
	for len(p.worklist) > 0 {
		if inst := rewrite.Pop(&p.worklist); inst.Op != ir.Block {
			p.visit(inst)
		} else {
			for child := range inst.Children() {
				p.visit(child)
			}
		}
	}
	changed := false
	for inst := range f.Insts() {
		if value := p.lattice.Get(inst); value != nil && value != inst && inst.IsUsed() {
			if inst.Op == ir.Param && inst.Name() != "" {
				c.Remark(inst.Parent().Last().Pos, "%s is constant on every path that can run", inst.Name())
			}
			inst.ReplaceUses(value)
			changed = true
		}
	}
	if changed {
		Simplify(c, f)
	}
}

// hasConstantLoopArgument reports whether a loop's parameter starts as a constant and is no induction
// variable, or a loop's first test is decided. Simplify leaves no other constant to find.
func hasConstantLoopArgument(f *ir.Inst) bool {
	for block := range f.Children() {
		entry := block.Last()
		if entry.Op != ir.Loop {
			continue
		}
		known := ir.Mapping{}
		for n, param := range entry.Target().Params() {
			known[param] = entry.JumpArg(n)
			if _, isInduction := rewrite.MatchInduction(param); !isInduction && known[param].IsSplatConst() {
				return true
			}
		}
		if test := entry.Target().Last(); test.Op == ir.If {
			if condition := evaluateWith(known, test.Condition(), 0); condition != nil && condition.IsZero() {
				return true
			}
		}
	}
	return false
}

func (p *constantPropagator) markExecutable(block *ir.Inst) {
	if p.executable.Add(block) {
		p.worklist = append(p.worklist, block)
	}
}

// get returns the lattice value of an operand. An address or a poison is its own, like any unknown.
func (p *constantPropagator) get(value *ir.Inst) *ir.Inst {
	if value.Parent() == nil || value.Parent().Op != ir.Block {
		return value
	}
	return p.lattice.Get(value)
}

// meet lowers the lattice value of inst to include value.
func (p *constantPropagator) meet(inst, value *ir.Inst) {
	old := p.lattice.Get(inst)
	if value == nil || old == inst || old == value {
		return
	}
	if old != nil || value.Op != ir.Const {
		value = inst
	}
	p.lattice.Set(inst, value)
	for use := range inst.Uses() {
		if user := use.User(); p.executable.Has(user) && p.lattice.Get(user) != user {
			p.worklist = append(p.worklist, user)
		}
	}
}

func (p *constantPropagator) visit(inst *ir.Inst) {
	p.executable.Add(inst)
	switch {
	case inst.Op == ir.Param:
	case inst.Op == ir.Br || inst.Op == ir.Loop:
		for n, param := 0, inst.Target().First(); param.Op == ir.Param; n, param = n+1, param.Next() {
			p.meet(param, p.get(inst.JumpArg(n)))
		}
		p.markExecutable(inst.Target())
	case rewrite.IsBranch(inst) && p.get(inst.Condition()) == nil:
	case rewrite.IsBranch(inst) && p.get(inst.Condition()).Op == ir.Const:
		p.markExecutable(findTakenArm(inst, p.get(inst.Condition())))
	case inst.Op.IsTerminator():
		for _, block := range inst.Successors() {
			p.markExecutable(block)
		}
	case p.lattice.Get(inst) != inst:
		p.meet(inst, p.evaluate(inst))
	}
}

func (p *constantPropagator) evaluate(inst *ir.Inst) *ir.Inst {
	if !inst.IsLanewise() {
		return inst
	}
	if inst.Op == ir.Select {
		if condition := p.get(inst.Arg(0)); condition != nil && condition.IsSplatConst() {
			return p.get(inst.Arg(2 - int(condition.Bits&1)))
		}
	}
	var args [3]*ir.Inst
	for n := range inst.NumArgs() {
		if args[n] = p.get(inst.Arg(n)); args[n] == nil || args[n].Op != ir.Const {
			return args[n]
		}
	}
	if value := foldOperation(inst, args[:inst.NumArgs()]); value != nil {
		return value
	}
	return inst
}
