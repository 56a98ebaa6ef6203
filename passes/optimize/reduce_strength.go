package optimize

// The reduce-strength pass is strength reduction of induction variables. An address that multiplies
// a loop's counter by a row's pitch becomes a pointer to which each iteration adds that pitch.

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxDerivedInductions bounds the registers that one loop spends on new pointers.
	maxDerivedInductions = 4
	// maxFreeScale is the largest power of two by which processors scale an index for nothing.
	maxFreeScale = 8
)

// A derivedInduction is a pointer that equals the sum of terms in each iteration.
type derivedInduction struct {
	terms   []rewrite.Term
	pointer *ir.Inst
}

func ReduceStrength(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	derived := map[*analysis.Construct][]derivedInduction{}
	for _, block := range s.Blocks {
		loop := rewrite.EnclosingLoop(s.Enclosing(block))
		if loop == nil {
			continue
		}
		for inst := range block.Children() {
			if inst.Op != ir.Load && inst.Op != ir.Store || !s.Contains(loop, inst.Arg(0).Parent()) {
				continue
			}
			form := rewrite.Linearize(inst.Arg(0), func(value *ir.Inst) bool { return !s.Contains(loop, value.Parent()) })
			n := slices.IndexFunc(derived[loop], func(d derivedInduction) bool { return rewrite.AreSameTerms(d.terms, form.Terms) })
			if n < 0 && len(derived[loop]) < maxDerivedInductions {
				if pointer := deriveInduction(c, s, loop, form); pointer != nil {
					c.Remark(inst.Pos, "the multiplication in this address became an addition in each iteration")
					n, derived[loop] = len(derived[loop]), append(derived[loop], derivedInduction{form.Terms, pointer})
				}
			}
			if b := ir.Before(inst); n >= 0 {
				inst.SetArg(0, b.Offset(derived[loop][n].pointer, b.Int32(int(form.Constant))))
			}
		}
	}
}

// deriveInduction returns a new parameter of loop that equals the terms of form, or nil if they are
// not affine in an induction variable or need no multiplication.
func deriveInduction(c *rewrite.Context, s *analysis.Structure, loop *analysis.Construct, form rewrite.LinearForm) *ir.Inst {
	invariant, variant := splitByInvariance(s, loop, form)
	if len(variant) != 1 {
		return nil
	}
	b := ir.Before(loop.HeaderTerminator)
	b.Simplify = Simplifying(c)
	counter, scale, pitch := variant[0].Value, variant[0].Scale, b.Int32(1)
	if counter.Op == ir.Mul {
		if counter, pitch = counter.Arg(0), counter.Arg(1); s.Contains(loop, pitch.Parent()) {
			counter, pitch = pitch, counter
		}
	} else if scale <= maxFreeScale && bits.OnesCount32(uint32(scale)) == 1 {
		return nil
	}
	induction, ok := rewrite.MatchInduction(counter)
	if !ok || induction.Entry != loop.HeaderTerminator || counter.Type().Op != ir.I32 || s.Contains(loop, pitch.Parent()) || s.Contains(loop, induction.Step.Parent()) {
		return nil
	}
	base := buildInvariantSum(c, loop, b.Type(ir.Ptr), invariant)
	if base == nil {
		return nil
	}
	pitch = b.Apply(ir.Mul, pitch, b.Int32(int(scale)))
	pointer := counter.Parent().AddParam(base.Type(), "address")
	induction.Entry.AppendArgs(b.Offset(base, b.Apply(ir.Mul, induction.Start, pitch)))
	induction.Latch.AppendArgs(ir.Before(induction.Latch).Apply(ir.Offset, pointer, b.Apply(ir.Mul, induction.Step, pitch)))
	return pointer
}
