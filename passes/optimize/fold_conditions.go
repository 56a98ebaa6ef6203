package optimize

// The fold-conditions pass replaces a condition by its value wherever a dominating branch has
// already tested it, or a comparison of the same operands that implies it.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxFacts bounds the branches that one condition is compared with.
const maxFacts = 16

// A fact is the value of a scalar bool in the blocks that some branch's arm dominates.
type fact struct {
	condition *ir.Inst
	isTrue    bool
}

type conditionFolder struct {
	*rewrite.Context
	*analysis.Structure
	facts   []fact
	changed bool
}

func FoldConditions(c *rewrite.Context, f *ir.Inst) {
	k := &conditionFolder{Context: c, Structure: analysis.GetStructure(f)}
	if k.walkArm(k.Body.Arms[0]); k.changed {
		Simplify(c, f)
	}
}

func (k *conditionFolder) walkArm(blocks []*ir.Inst) {
	defer func(count int) { k.facts = k.facts[:count] }(len(k.facts))
	for _, block := range blocks {
		if len(k.facts) > 0 {
			k.foldBlock(block)
		}
		c := k.Opens(block)
		if c == nil {
			continue
		}
		branch, count := c.HeaderTerminator, len(k.facts)
		for n, arm := range c.Arms {
			if branch.Op == ir.If {
				k.assume(branch.Condition(), n == 0)
			}
			k.walkArm(arm)
			k.facts = k.facts[:count]
		}
		// If only one arm reaches the merge block, as after a conditional break, it dominates that too.
		if jumps := branch.Merge().Jumps(); branch.Op == ir.If && len(jumps) == 1 {
			k.assume(branch.Condition(), k.Index(jumps[0].Parent()) < k.Index(branch.Arg(3)))
		}
	}
}

func (k *conditionFolder) assume(condition *ir.Inst, isTrue bool) {
	k.facts = append(k.facts, fact{condition, isTrue})
	if condition.Op == ir.And && isTrue || condition.Op == ir.Or && !isTrue {
		k.facts = append(k.facts, fact{condition.Arg(0), isTrue}, fact{condition.Arg(1), isTrue})
	}
}

func (k *conditionFolder) foldBlock(block *ir.Inst) {
	for inst := range block.Children() {
		if inst.Op != ir.If && (inst.Op != ir.Select || inst.Arg(0).HasLanes()) {
			continue
		}
		index := getConditionIndex(inst)
		condition := inst.Arg(index)
		for _, known := range k.facts[max(0, len(k.facts)-maxFacts):] {
			if isTrue, isDecided := known.decide(condition); isDecided {
				k.Remark(inst.Pos, "an earlier branch has shown this condition to be %t", isTrue)
				value := k.Module.Zero(condition.Type())
				if isTrue {
					value = k.Module.Ones(condition.Type())
				}
				inst.SetArg(index, value)
				k.changed = true
				break
			}
		}
	}
}

// An ordering is a set of the relations that two integers may have.
type ordering uint8

const (
	less ordering = 1 << iota
	equal
	greater
	anyOrdering = less | equal | greater
)

var orderings = [ir.OpCount]ordering{ir.Eq: equal, ir.Ne: less | greater, ir.SLt: less, ir.ULt: less, ir.SLe: less | equal, ir.ULe: less | equal}

// decide returns the value of condition, if the fact implies one.
func (f fact) decide(condition *ir.Inst) (isTrue, isDecided bool) {
	known := f.condition
	if known == condition {
		return f.isTrue, condition.Op != ir.Const && condition.Op != ir.Poison
	}
	possible, required := orderings[known.Op], orderings[condition.Op]
	isSigned, isUnsigned := func(x *ir.Inst) bool { return x.Op == ir.SLt || x.Op == ir.SLe }, func(x *ir.Inst) bool { return x.Op == ir.ULt || x.Op == ir.ULe }
	if possible == 0 || required == 0 || known.Arg(0).Type().IsFloat() || isSigned(known) && isUnsigned(condition) || isUnsigned(known) && isSigned(condition) {
		return false, false
	}
	if !f.isTrue {
		possible ^= anyOrdering
	}
	if known.Arg(0) == condition.Arg(1) && known.Arg(1) == condition.Arg(0) {
		possible = possible&equal | possible&less<<2 | possible&greater>>2
	} else if known.Arg(0) != condition.Arg(0) || known.Arg(1) != condition.Arg(1) {
		return false, false
	}
	return possible&required != 0, possible&required == 0 || possible&^required == 0
}
