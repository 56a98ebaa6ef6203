package optimize

// The reassociate pass regroups the integer sums and the addresses in a loop, so that their
// loop-invariant terms are added first, and before the loop. Terms that cancel disappear.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func Reassociate(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	for _, block := range s.Blocks {
		loop := rewrite.EnclosingLoop(s.Enclosing(block))
		if loop == nil {
			continue
		}
		for inst := range block.Children() {
			if isSumRoot(inst) {
				reassociateSum(c, s, loop, inst)
			}
		}
	}
}

func isSum(inst *ir.Inst) bool {
	return inst.Op.IsOneOf(ir.Add, ir.Sub, ir.Offset) && inst.Type().Width() == 32 && !inst.Type().IsFloat()
}

// isSumRoot reports whether inst is a scalar sum that is used other than as a term of a larger one.
func isSumRoot(inst *ir.Inst) bool {
	if !isSum(inst) || inst.HasLanes() {
		return false
	}
	for use := range inst.Uses() {
		if user := use.User(); !isSum(user) && (!user.Op.IsOneOf(ir.Mul, ir.Shl) || !user.Arg(1).IsSplatConst()) {
			return true
		}
	}
	return false
}

// splitByInvariance returns the terms of form that are defined outside loop, pointers first, and the rest.
func splitByInvariance(s *analysis.Structure, loop *analysis.Construct, form rewrite.LinearForm) (invariant, variant []rewrite.Term) {
	for _, term := range form.Terms {
		switch {
		case s.Contains(loop, term.Value.Parent()):
			variant = append(variant, term)
		case term.Value.Type().Op == ir.Ptr:
			invariant = slices.Insert(invariant, 0, term)
		default:
			invariant = append(invariant, term)
		}
	}
	return invariant, variant
}

// buildInvariantSum adds terms up before loop, as a value of type t. It returns nil if t is a pointer
// and the first term is not its base.
func buildInvariantSum(c *rewrite.Context, loop *analysis.Construct, t *ir.Inst, terms []rewrite.Term) *ir.Inst {
	b := ir.Before(loop.HeaderTerminator)
	b.Simplify = Simplifying(c)
	switch {
	case t.Op != ir.Ptr:
		return rewrite.BuildSum(b, b.Int32(0), terms)
	case len(terms) == 0 || terms[0].Value.Type() != t || terms[0].Scale != 1:
		return nil
	}
	return rewrite.BuildSum(b, terms[0].Value, terms[1:])
}

func reassociateSum(c *rewrite.Context, s *analysis.Structure, loop *analysis.Construct, sum *ir.Inst) {
	form := rewrite.Linearize(sum, func(value *ir.Inst) bool { return !s.Contains(loop, value.Parent()) })
	invariant, variant := splitByInvariance(s, loop, form)
	if len(invariant) < 2 || len(variant) != 1 {
		return
	}
	base := buildInvariantSum(c, loop, sum.Type(), invariant)
	if base == nil {
		return
	}
	c.Remark(sum.Pos, "%d invariant terms of a sum are now added before the loop", len(invariant))
	b := ir.Before(sum)
	b.Simplify = Simplifying(c)
	sum.Replace(rewrite.BuildSum(b, rewrite.BuildSum(b, base, variant), []rewrite.Term{{Value: b.Int32(int(form.Constant)), Scale: 1}}))
}
