package simd

// The speculate-contiguous pass versions a gather or scatter whose lanes are consecutive except at a
// boundary, as when an index is clamped, wrapped or divided into a row and a column. It tests the
// index at run time, and uses one vector access if the test passes.

import (
	"cmp"
	"math"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxSlopeSteps bounds the instructions that are visited for one address.
	maxSlopeSteps = 64
	// maxSpeculatedAccesses bounds the growth of one function.
	maxSpeculatedAccesses = 64
)

func SpeculateContiguous(c *rewrite.Context, f *ir.Inst) {
	s := analysis.GetStructure(f)
	var accesses []*ir.Inst
	for _, block := range s.Blocks {
		if rewrite.EnclosingLoop(s.Enclosing(block)) == nil {
			continue
		}
		for inst := range block.Children() {
			if (inst.Op == ir.Gather || inst.Op == ir.Scatter) && len(accesses) < maxSpeculatedAccesses && isLikelyContiguous(inst) {
				accesses = append(accesses, inst)
			}
		}
	}
	for _, access := range slices.Backward(accesses) {
		c.Remark(access.Pos, "this %s is one vector access whenever its lanes turn out to be consecutive", access.Op)
		versionAccess(c, access)
	}
	analysis.SortBlocks(f)
}

func isLikelyContiguous(access *ir.Inst) bool {
	t := rewrite.AccessType(access)
	return t.LaneCount() >= 4 && !t.IsBool() && estimateSlope(access.Arg(0)) == float64(t.Element().ByteSize())
}

// estimateSlope returns by how much each lane of value usually exceeds the one before it, or NaN.
func estimateSlope(value *ir.Inst) float64 {
	steps := maxSlopeSteps
	return estimateSlopeWithin(value, &steps)
}

func estimateSlopeWithin(value *ir.Inst, steps *int) float64 {
	op, count := value.Op, float64(value.Type().LaneCount())
	switch *steps--; {
	case rewrite.IsUniform(value):
		return 0
	case *steps < 0 || value.Type().Width() != 32 || value.Type().IsFloat():
		return math.NaN()
	case op == ir.Const:
		if step := int(int32(value.Lane(1) - value.Lane(0))); value == value.Module().Ramp(int(count), int(value.Lane(0)), step) {
			return float64(step)
		}
		return math.NaN()
	case !value.IsLanewise() || op.IsConversion():
		return math.NaN()
	case op == ir.Abs:
		return estimateSlopeWithin(value.Arg(0), steps)
	case value.NumArgs() == 1:
		return -estimateSlopeWithin(value.Arg(0), steps)
	}
	last := value.Arg(value.NumArgs() - 1)
	x, y := estimateSlopeWithin(value.Arg(value.NumArgs()-2), steps), estimateSlopeWithin(last, steps)
	// scale multiplies x by a factor below 1. A quotient that seldom changes within a gang has slope 0.
	scale := func(factor float64) float64 {
		if math.Abs(x*factor)*count <= 0.25 {
			return 0
		}
		return x * factor
	}
	switch constant := float64(int32(last.Bits)); {
	case op == ir.Add || op == ir.Offset:
		return x + y
	case op == ir.Sub:
		return x - y
	case x == 0 && y == 0:
		return 0
	case op.IsOneOf(ir.Select, ir.SMin, ir.SMax, ir.UMin, ir.UMax) && x == y:
		return x
	case op.IsOneOf(ir.Select, ir.SMin, ir.SMax, ir.UMin, ir.UMax) && (x == 0 || y == 0):
		return x + y
	case y != 0:
	case op == ir.URem || op == ir.SRem, (op == ir.And || op == ir.Xor) && !last.IsSplatConst():
		return x
	case op.IsDivision():
		return scale(0)
	case !last.IsSplatConst():
	case op == ir.Mul:
		return x * constant
	case op == ir.Shl:
		return x * math.Exp2(constant)
	case op.IsShift():
		return scale(1 / math.Exp2(constant))
	case op == ir.UMulHigh:
		return x * float64(last.Bits) / (1 << 32)
	case op == ir.SMulHigh:
		return x * constant / (1 << 32)
	case op == ir.And && last.Bits&(last.Bits+1) == 0 && float64(last.Bits+1) >= 4*count*x:
		return x
	case op == ir.And && float64(last.Bits&-last.Bits) >= 4*count*math.Abs(x):
		return 0
	}
	return math.NaN()
}

// findVaryingOperand returns the one operand of an affine operation that is not uniform, or nil.
func findVaryingOperand(value *ir.Inst) *ir.Inst {
	switch op := value.Op; {
	case op.IsOneOf(ir.Add, ir.Offset) && rewrite.IsUniform(value.Arg(0)):
		return value.Arg(1)
	case op.IsOneOf(ir.Add, ir.Offset, ir.Sub) && rewrite.IsUniform(value.Arg(1)), op.IsOneOf(ir.Mul, ir.Shl) && value.Arg(1).IsSplatConst():
		return value.Arg(0)
	}
	return nil
}

// versionAccess tests the index under the affine operations of the address, so that the accesses
// with one index share their test. Each arm computes only the addresses that it needs.
func versionAccess(c *rewrite.Context, access *ir.Inst) {
	var chain []*ir.Inst
	index := access.Arg(0)
	for operand := findVaryingOperand(index); operand != nil && estimateSlope(operand) >= 1 && math.Mod(estimateSlope(operand), 1) == 0; operand = findVaryingOperand(index) {
		chain, index = slices.Insert(chain, 0, index), operand
	}
	ir.Expand(access, func(b *ir.Builder) *ir.Inst {
		first := b.Extract(index, b.Int32(0))
		ramp, add := b.Ramp(index.Type().LaneCount(), 0, int(estimateSlope(index))), ir.Add
		if first.Type().Op == ir.Ptr {
			add = ir.Offset
		}
		isContiguous := b.Emit(ir.All, b.Type(ir.Bool), b.Compare(ir.Eq, index, b.Apply(add, b.Splat(ramp.Type(), first), ramp)))
		results := b.Choose(isContiguous, func() []*ir.Inst {
			b.Simplify = optimize.Simplifying(c)
			defer func() { b.Simplify = nil }()
			address, op := first, ir.MaskedLoad
			for _, step := range chain {
				address = b.Emit(step.Op, step.Type().Element(), rewrite.MapSlice(step.Args(), func(arg *ir.Inst) *ir.Inst {
					return cmp.Or(rewrite.ScalarOf(arg), address)
				})...)
			}
			if access.Op == ir.Scatter {
				op = ir.MaskedStore
			}
			return rewrite.ResultsOf(b, b.Emit(op, access.Type(), slices.Concat([]*ir.Inst{address}, access.Args()[1:])...))
		}, func() []*ir.Inst {
			copies := ir.Mapping{}.CloneAll(append(chain, access))
			for _, inst := range copies {
				b.Insert(inst)
			}
			return rewrite.ResultsOf(b, copies[len(chain)])
		})
		return append(results, nil)[0]
	})
}
