package simd

// This file recognizes dot products, which multiply 16-bit lanes and add them in pairs. A pair is
// two terms of one lane's sum or, if only the sum of all the lanes is observed, two adjacent lanes.

import (
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxSummedValues bounds the search from a product to the reductions that it reaches.
const maxSummedValues = 32

// isNarrowProduct reports whether value is a 32-bit product of whole vectors of signed 16-bit lanes.
func (k *narrower) isNarrowProduct(value *ir.Inst) bool {
	t := value.Type()
	return value.Op == ir.Mul && k.width == 16 && t.Width() == 32 && t.IsInteger() && t.LaneCount()*k.width >= rewrite.VectorBits &&
		k.chooseOperation(value) == ir.Mul && k.ranges.Get(value.Arg(0)).FitsSigned(k.width) && k.ranges.Get(value.Arg(1)).FitsSigned(k.width)
}

// sumAdjacentProducts returns lanes with the same sum as those of product.
func (k *narrower) sumAdjacentProducts(product *ir.Inst) *ir.Inst {
	b := k.b
	pairs := b.LanesType(product.Type().Element(), product.Type().LaneCount()/2)
	dot := b.Apply(ir.DotPairs, b.Emit(ir.Bitcast, pairs, k.getLowBits(product.Arg(0))), b.Emit(ir.Bitcast, pairs, k.getLowBits(product.Arg(1))))
	return concatenate(b, []*ir.Inst{dot, b.Zero(pairs)})
}

// pairProducts returns a replacement for a sum whose last two terms are narrow products, or nil.
func (k *narrower) pairProducts(sum *ir.Inst) *ir.Inst {
	if !k.endsInProduct(sum) {
		return nil
	}
	b, left, rest := k.b, sum.Arg(0), k.b.Zero(sum.Type())
	var first [2]*ir.Inst
	switch {
	case k.isNarrowProduct(left):
		first = [2]*ir.Inst{k.getLowBits(left.Arg(0)), k.getLowBits(left.Arg(1))}
	case k.endsInProduct(left) && left.OnlyUser() == sum && !k.paired.Get(left):
		first, rest = k.getLastFactors(left), left.Arg(0)
	default:
		return nil
	}
	k.paired.Set(sum, true)
	second := k.getLastFactors(sum)
	for n := range first {
		lanes := shuffleLanes(b, 2*sum.Type().LaneCount(), func(lane int) (*ir.Inst, int) { return [2]*ir.Inst{first[n], second[n]}[lane%2], lane / 2 })
		first[n] = b.Emit(ir.Bitcast, sum.Type(), lanes)
	}
	return b.Apply(ir.Add, b.Apply(ir.DotPairs, first[0], first[1]), rest)
}

// endsInProduct reports whether sum adds a narrow product, or subtracts one whose factor can be negated.
func (k *narrower) endsInProduct(sum *ir.Inst) bool {
	return (sum.Op == ir.Add || sum.Op == ir.Sub) && k.isNarrowProduct(sum.Arg(1)) && (sum.Op == ir.Add || k.ranges.Get(sum.Arg(1).Arg(1)).Min > math.MinInt16)
}

func (k *narrower) getLastFactors(sum *ir.Inst) [2]*ir.Inst {
	x, y := k.getLowBits(sum.Arg(1).Arg(0)), k.getLowBits(sum.Arg(1).Arg(1))
	if sum.Op == ir.Sub {
		y = k.b.Apply(ir.Neg, y)
	}
	return [2]*ir.Inst{x, y}
}

// isOnlySummed reports whether value flows through nothing but additions to sums across all lanes.
func isOnlySummed(value *ir.Inst) bool {
	visited, count := value.Module().NewMarks(), 0
	for pending := []*ir.Inst{value}; len(pending) > 0; {
		sum := rewrite.Pop(&pending)
		if !visited.Add(sum) {
			continue
		}
		for use := range sum.Uses() {
			switch user := use.User(); {
			case count == maxSummedValues:
				return false
			case isReductionStep(user, sum, sum.Type().LaneCount()/2):
			case user.Op == ir.Add:
				pending = append(pending, user)
			case user.Op == ir.Br || user.Op == ir.Loop:
				params := user.Target().Params()
				pending = append(pending, params[use.Index()-user.NumArgs()+len(params)])
			default:
				return false
			}
			count++
		}
	}
	return true
}

// isReductionStep reports whether user is the shuffle or the addition with which reduce_add adds value
// to its own lanes at distance. The sum must go on to half of that distance, and nowhere else.
func isReductionStep(user, value *ir.Inst, distance int) bool {
	sum := user
	if user.Op == ir.Shuffle {
		sum = user.OnlyUser()
	}
	if sum == nil || sum.Op != ir.Add || sum.Arg(0) != value || !rewrite.IsConstShuffle(sum.Arg(1)) {
		return false
	}
	for n := range value.Type().LaneCount() {
		if source, lane := rewrite.ShuffleSource(sum.Arg(1), n); source != value || lane != n^distance {
			return false
		}
	}
	return distance == 1 || !slices.ContainsFunc(sum.Users(), func(next *ir.Inst) bool { return !isReductionStep(next, sum, distance/2) })
}
