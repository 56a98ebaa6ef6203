package rewrite

// This file writes an index or an address as a sum of scaled terms.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
)

// A Term is Value times Scale.
type Term struct {
	Value *ir.Inst
	Scale int32
}

// A LinearForm is the sum of Constant and Terms, modulo 2^32. No two terms have the same Value.
type LinearForm struct {
	Terms    []Term
	Constant int32
}

// maxLinearSteps bounds the instructions that Linearize looks through.
const maxLinearSteps = 24

// Linearize decomposes a 32-bit integer or a pointer, which may have lanes, through additions,
// splats and multiplications by constants. It does not decompose a value for which isLeaf, which may
// be nil, is true.
func Linearize(value *ir.Inst, isLeaf func(*ir.Inst) bool) (form LinearForm) {
	steps := maxLinearSteps
	var add func(value *ir.Inst, scale int32)
	add = func(value *ir.Inst, scale int32) {
		steps--
		switch op := value.Op; {
		case value.IsSplatConst():
			form.Constant += scale * int32(value.Bits)
		case steps < 0 || isLeaf != nil && isLeaf(value):
			form.addTerm(value, scale)
		case op == ir.Add || op == ir.Offset:
			add(value.Arg(0), scale)
			add(value.Arg(1), scale)
		case op == ir.Sub:
			add(value.Arg(0), scale)
			add(value.Arg(1), -scale)
		case op == ir.Neg:
			add(value.Arg(0), -scale)
		case op == ir.Splat:
			add(value.Arg(0), scale)
		case op == ir.Mul && value.Arg(1).IsSplatConst():
			add(value.Arg(0), scale*int32(value.Arg(1).Bits))
		case op == ir.Shl && value.Arg(1).IsSplatConst():
			add(value.Arg(0), scale<<(value.Arg(1).Bits%32))
		default:
			form.addTerm(value, scale)
		}
	}
	add(value, 1)
	form.Terms = slices.DeleteFunc(form.Terms, func(t Term) bool { return t.Scale == 0 })
	return form
}

func (f *LinearForm) addTerm(value *ir.Inst, scale int32) {
	if n := slices.IndexFunc(f.Terms, func(t Term) bool { return t.Value == value }); n >= 0 {
		f.Terms[n].Scale += scale
	} else {
		f.Terms = append(f.Terms, Term{value, scale})
	}
}

// AreSameTerms reports whether x and y have the same terms, in any order.
func AreSameTerms(x, y []Term) bool {
	return len(x) == len(y) && !slices.ContainsFunc(x, func(t Term) bool { return !slices.Contains(y, t) })
}

// BuildSum adds scalar terms to sum, an i32 or a pointer. A pointer among them is added as an integer.
func BuildSum(b *ir.Builder, sum *ir.Inst, terms []Term) *ir.Inst {
	add := ir.Add
	if sum.Type().Op == ir.Ptr {
		add = ir.Offset
	}
	for _, t := range terms {
		value := b.Convert(ir.Bitcast, b.Type(ir.I32), t.Value)
		sum = b.Apply(add, sum, b.Apply(ir.Mul, value, b.Int32(int(t.Scale))))
	}
	return sum
}
