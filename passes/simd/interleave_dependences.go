package simd

// This file is the dependence analysis of the interleave pass. Interleaving reorders the accesses of
// different gangs, so no gang may access memory that a neighbouring one writes. What cannot be
// proved here is checked at run time, once before the loop.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxAliasChecks bounds the pairs of footprints that are compared at run time.
const maxAliasChecks = 16

// A footprint is the memory that a gang accesses: the bytes from low to high, past the sum of base,
// irregular, and the loop's counter times counterScale.
type footprint struct {
	root *ir.Inst
	// base has the loop-invariant scalars, and irregular the terms that vary in any other way.
	base, irregular []rewrite.Term
	counterScale    int
	low, high       int
	// block contains the access.
	block                  *ir.Inst
	isWrite, isScalarWrite bool
}

type aliasChecker struct {
	*gangLoop
	b      *ir.Builder
	ranges rewrite.Ranges
}

// buildAliasCheck returns a bool that is true if the accesses can be reordered.
func (l *gangLoop) buildAliasCheck(c *rewrite.Context) *ir.Inst {
	k := &aliasChecker{gangLoop: l, b: ir.Before(l.Entry)}
	k.b.Simplify = optimize.Simplifying(c)
	isSafe, never := k.b.Ones(k.b.Type(ir.Bool)), k.b.Zero(k.b.Type(ir.Bool))
	var groups [][]footprint // each differs only in constant offsets
	for _, x := range k.findFootprints() {
		if n := slices.IndexFunc(groups, func(group []footprint) bool { return group[0].hasSameTerms(x) }); n >= 0 {
			groups[n] = append(groups[n], x)
		} else {
			groups = append(groups, []footprint{x})
		}
	}
	hulls, checkCount := rewrite.MapSlice(groups, mergeFootprints), 0
	for n, x := range hulls {
		if x.isWrite && k.mayConflict(x, x) {
			isSafe = k.b.Apply(ir.And, isSafe, k.checkGroup(groups[n], x))
		}
		for _, y := range hulls[:n] {
			if (x.isWrite || y.isWrite) && k.mayConflict(x, y) {
				if checkCount++; checkCount > maxAliasChecks || isSafe == never {
					return never
				}
				isSafe = k.b.Apply(ir.And, isSafe, k.checkPair(x, y))
			}
		}
	}
	return isSafe
}

// findFootprints leaves out the variables that each gang has its own copy of. An address that may
// point into one is irregular, and has no bounds.
func (k *aliasChecker) findFootprints() (footprints []footprint) {
	for _, block := range k.blocks {
		for inst := range block.Children() {
			if !rewrite.IsAccess(inst) {
				continue
			}
			if root := analysis.Root(inst.Arg(0)); root.Op != ir.Var || !k.isInside(root) {
				footprints = append(footprints, k.newFootprint(inst, root))
			}
		}
	}
	return footprints
}

func (k *aliasChecker) newFootprint(access, root *ir.Inst) footprint {
	form, t := rewrite.Linearize(access.Arg(0), nil), rewrite.AccessType(access)
	if access.Arg(0).HasLanes() {
		t = t.Element()
	}
	x := footprint{root: root, low: int(form.Constant), high: int(form.Constant) + t.ByteSize(), block: access.Parent(), isWrite: access.Op.WritesMemory()}
	x.isScalarWrite = x.isWrite && !access.Arg(1).HasLanes()
	for _, term := range form.Terms {
		switch scale := int(term.Scale); {
		case term.Value == k.Param:
			x.counterScale = scale
		case term.Value.Op == ir.Const && term.Value.Type().IsInteger():
			r := k.ranges.Get(term.Value)
			first, last := int(r.Min)*scale, int(r.Max)*scale
			x.low, x.high = x.low+min(first, last), x.high+max(first, last)
		case !k.isInside(term.Value) && !term.Value.HasLanes():
			x.base = append(x.base, term)
		default:
			x.irregular = append(x.irregular, term)
		}
	}
	return x
}

func (x footprint) hasSameBase(y footprint) bool {
	return x.counterScale == y.counterScale && rewrite.AreSameTerms(x.base, y.base)
}

// hasSameTerms requires irregular terms to be used in one block, since their bounds depend on that.
func (x footprint) hasSameTerms(y footprint) bool {
	return x.hasSameBase(y) && rewrite.AreSameTerms(x.irregular, y.irregular) && (len(x.irregular) == 0 || x.block == y.block)
}

func mergeFootprints(group []footprint) footprint {
	hull := group[0]
	for _, x := range group[1:] {
		hull.low, hull.high = min(hull.low, x.low), max(hull.high, x.high)
		hull.isWrite, hull.isScalarWrite = hull.isWrite || x.isWrite, hull.isScalarWrite || x.isScalarWrite
	}
	return hull
}

// mayConflict is false for distinct variables, and for the buffers of threads that have no order.
// Two kinds of write keep their order even then: those to static variables, of which the gangs share
// one copy, and scalar ones, which may be the second half of an atomic operation.
func (k *aliasChecker) mayConflict(x, y footprint) bool {
	isOrdered := func(x footprint) bool { return x.isScalarWrite || x.isWrite && analysis.IsObject(x.root) }
	if k.Entry.Has(ir.Unordered) && !isOrdered(x) && !isOrdered(y) {
		return false
	}
	return analysis.Access{Base: x.root}.MayAlias(analysis.Access{Base: y.root})
}

// getStride returns how many bytes x advances from one gang to the next.
func (k *aliasChecker) getStride(x footprint) int { return x.counterScale * int(k.Step.Bits) }

// checkGroup compares the members of one group, one by one where their hull would be too coarse.
func (k *aliasChecker) checkGroup(group []footprint, hull footprint) *ir.Inst {
	if len(group) == 1 && rewrite.EnclosingLoop(k.Enclosing(hull.block)) == k.construct {
		return k.b.Ones(k.b.Type(ir.Bool)) // the gangs do a lone store in order
	}
	if len(hull.irregular) > 0 {
		return k.checkColumns(hull, hull)
	}
	for _, x := range group {
		for _, y := range group {
			for gang := 1 - k.factor; x.isWrite && gang < k.factor; gang++ {
				if shift := gang * k.getStride(x); gang != 0 && x.low < y.high+shift && y.low+shift < x.high {
					return k.b.Zero(k.b.Type(ir.Bool))
				}
			}
		}
	}
	return k.b.Ones(k.b.Type(ir.Bool))
}

func (k *aliasChecker) checkPair(x, y footprint) *ir.Inst {
	if x.counterScale == y.counterScale && len(x.irregular)+len(y.irregular) == 0 {
		return k.checkDistance(x, y)
	}
	if x.hasSameBase(y) {
		if isSafe := k.checkColumns(x, y); !isSafe.IsZero() {
			return isSafe
		}
	}
	first, firstOK := k.boundFootprint(x)
	second, secondOK := k.boundFootprint(y)
	if !firstOK || !secondOK {
		return k.b.Zero(k.b.Type(ir.Bool))
	}
	return k.b.Apply(ir.And, k.isOutside(first.low, second), k.isOutside(second.low, first))
}

// checkDistance compares two footprints that advance together, so that their distance is invariant.
func (k *aliasChecker) checkDistance(x, y footprint) *ir.Inst {
	b := k.b
	distance := b.Apply(ir.Sub, rewrite.BuildSum(b, b.Int32(y.high-1), y.base), rewrite.BuildSum(b, b.Int32(x.low), x.base))
	isSafe, window := b.Ones(b.Type(ir.Bool)), b.Int32(x.high-x.low+y.high-y.low-1)
	for gang := 1 - k.factor; gang < k.factor; gang++ {
		if gang != 0 {
			isSafe = b.Apply(ir.And, isSafe, b.Compare(ir.ULe, window, b.Apply(ir.Add, distance, b.Int32(gang*k.getStride(x)))))
		}
	}
	return isSafe
}

// checkColumns handles gangs that each keep to their own columns of one array, as in a[row * pitch + i].
// The rows do not matter if the pitch is at least as wide as the interleaved gangs.
func (k *aliasChecker) checkColumns(x, y footprint) *ir.Inst {
	b, stride := k.b, k.getStride(x)
	var pitch *ir.Inst
	for _, term := range slices.Concat(x.irregular, y.irregular) {
		factor := b.Int32(int(term.Scale))
		if _, invariant := k.splitProduct(term.Value); invariant != nil {
			factor = b.Apply(ir.Mul, invariant, factor)
		}
		if pitch == nil {
			pitch = factor
		} else if factor != pitch && (factor.Op != pitch.Op || factor.Op == ir.Const || !slices.Equal(factor.Args(), pitch.Args()) || factor.NumArgs() == 0) {
			return b.Zero(b.Type(ir.Bool))
		}
	}
	if pitch == nil || max(x.high, y.high)-min(x.low, y.low) > stride {
		return b.Zero(b.Type(ir.Bool))
	}
	return b.Compare(ir.SLe, b.Int32(k.factor*stride), pitch)
}

// splitProduct returns the operands of a product of some value and an invariant scalar, or nil.
func (k *aliasChecker) splitProduct(value *ir.Inst) (other, invariant *ir.Inst) {
	for n := 0; value.Op == ir.Mul && n < 2; n++ {
		if scalar := k.getInvariant(value.Arg(n)); scalar != nil {
			return value.Arg(1 - n), scalar
		}
	}
	return nil, nil
}

// getInvariant returns the scalar that value is in every lane and iteration, or nil.
func (k *aliasChecker) getInvariant(value *ir.Inst) *ir.Inst {
	if scalar := rewrite.ScalarOf(value); scalar != nil && !k.isInside(scalar) {
		return scalar
	}
	return nil
}
