package simd

// The narrow-integers pass computes in 8, 16 or 32 bits what a program has widened from that many,
// so that a vector has more lanes. That is exact if the operation's low bits depend only on its
// operands' low bits, or if the range analysis shows that the operands fit.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type narrower struct {
	*rewrite.Context
	b       *ir.Builder
	element *ir.Inst
	width   int
	ranges  rewrite.Ranges
	// lowBits has, for a wider value, an instruction that computes its low bits from narrow operands.
	lowBits ir.Table[*ir.Inst]
	// paired has the sums whose last product is already part of a dot product.
	paired ir.Table[bool]
	// savings has how many instructions are saved if only a value's low bits are computed.
	savings ir.Table[int]
}

// extensionCost is the instructions that it takes to extend one vector to two.
const extensionCost = 3

func NarrowIntegers(c *rewrite.Context, f *ir.Inst) {
	extended := 0 // the widths that some lanes are extended from, which are distinct bits
	for inst := range f.Insts() {
		if isExtension(inst) && inst.HasLanes() {
			extended |= inst.Arg(0).Type().Width()
		}
	}
	for width := 8; width <= 32; width *= 2 {
		if extended&width != 0 || width == 16 && extended&8 != 0 {
			k := &narrower{Context: c, b: ir.AtEnd(f.First()), element: c.Module.IntType(width), width: width}
			k.b.Simplify = optimize.Simplifying(c)
			k.run(f)
		}
	}
}

func isExtension(value *ir.Inst) bool { return value.Op == ir.SExt || value.Op == ir.ZExt }

func (k *narrower) run(f *ir.Inst) {
	var replaced, replacements []*ir.Inst
	for inst := range f.Insts() {
		if !inst.HasLanes() || !inst.IsLanewise() {
			continue
		}
		k.b.SetBefore(inst)
		if value := k.narrow(inst); value != nil {
			replaced, replacements = append(replaced, inst), append(replacements, value)
		}
	}
	// Until now the wide instructions have stayed, since their ranges are the more precise.
	for n, inst := range replaced {
		inst.ReplaceUses(replacements[n])
	}
	optimize.Simplify(k.Context, f)
	for n, inst := range replaced {
		if replacements[n].IsUsed() {
			k.Remark(replacements[n].Pos, "this %s is computed in %d bits", inst.Op, k.width)
		}
	}
}

// narrow records the low bits of inst if it can, and returns a value to replace inst, or nil.
func (k *narrower) narrow(inst *ir.Inst) *ir.Inst {
	b, t := k.b, inst.Type()
	switch x := inst.Arg(0); {
	case inst.Op == ir.Narrow && t.Width() <= k.width:
		if low := k.getDemandedBits(x, t.Width()); low != nil {
			return b.Convert(ir.Narrow, t.Element(), low)
		}
	case inst.Op.IsComparison():
		if op := k.chooseOperation(inst); op != ir.Invalid {
			return b.Compare(op, k.getLowBits(x), k.getLowBits(inst.Arg(1)))
		}
	case !t.IsInteger() || t.Width() <= k.width:
	case isExtension(inst) && x.Type().Width() <= k.width:
		if !x.Type().IsBool() {
			k.lowBits.Set(inst, b.Convert(inst.Op, k.element, x))
			k.savings.Set(inst, extensionCost)
		}
	case isExtension(inst) || inst.Op == ir.Narrow:
		k.lowBits.Set(inst, k.lowBits.Get(x))
	case (inst.Op == ir.SShr || inst.Op == ir.UShr) && k.width == 32 && inst.Arg(1).IsInt(32) && x.Op == ir.Mul && k.lowBits.Get(x) != nil:
		return k.narrowHighProduct(inst)
	default:
		if value := k.narrowOperation(inst); value != nil {
			return value
		}
		return k.pairProducts(inst)
	}
	return nil
}

func (k *narrower) narrowOperation(inst *ir.Inst) *ir.Inst {
	op := k.chooseOperation(inst)
	if op == ir.Invalid {
		return nil
	}
	args, savings := inst.Args(), 1
	for n, arg := range args {
		if arg.OnlyUser() != nil {
			savings += k.savings.Get(arg)
		}
		if op.IsShift() && n == 1 {
			args[n] = k.b.Int32(int(arg.Bits))
		} else if op != ir.Select || n > 0 {
			args[n] = k.getLowBits(arg)
		}
	}
	low := k.b.Emit(op, inst.Type().WithElement(k.element), args...)
	if k.isNarrowProduct(inst) && isOnlySummed(inst) {
		return k.sumAdjacentProducts(inst)
	}
	k.lowBits.Set(inst, low)
	k.savings.Set(inst, savings)
	switch r := k.ranges.Get(inst); {
	case savings < extensionCost:
	case r.FitsUnsigned(k.width):
		return k.b.Convert(ir.ZExt, inst.Type().Element(), low)
	case r.FitsSigned(k.width):
		return k.b.Convert(ir.SExt, inst.Type().Element(), low)
	}
	return nil
}

// narrowHighProduct handles a shift that keeps the upper half of a product of 32-bit integers.
func (k *narrower) narrowHighProduct(shift *ir.Inst) *ir.Inst {
	factors, op, extend := shift.Arg(0).Args(), ir.UMulHigh, ir.ZExt
	x, y := k.ranges.Get(factors[0]), k.ranges.Get(factors[1])
	if x.FitsSigned(k.width) && y.FitsSigned(k.width) {
		op = ir.SMulHigh
	} else if !x.FitsUnsigned(k.width) || !y.FitsUnsigned(k.width) {
		return nil
	}
	if shift.Op == ir.SShr {
		extend = ir.SExt
	}
	k.lowBits.Set(shift, k.b.Apply(op, k.getLowBits(factors[0]), k.getLowBits(factors[1])))
	return k.b.Convert(extend, shift.Type().Element(), k.lowBits.Get(shift))
}

// isFree reports whether the low bits of a value cost no more than the value does.
func isFree(value *ir.Inst) bool {
	return value.Op == ir.Const || value.Op == ir.Splat || isExtension(value) && value.Arg(0).Type().IsBool()
}

func (k *narrower) getLowBits(value *ir.Inst) *ir.Inst {
	if low := k.lowBits.Get(value); low != nil {
		return low
	}
	return k.b.Convert(ir.Narrow, k.element, value)
}

// getDemandedBits returns a narrow value whose low count bits are those of value, or nil.
func (k *narrower) getDemandedBits(value *ir.Inst, count int) *ir.Inst {
	if low := k.lowBits.Get(value); low != nil || value.Op != ir.SShr && value.Op != ir.UShr {
		return low
	}
	if low, shift := k.lowBits.Get(value.Arg(0)), value.Arg(1); low != nil && shift.IsSplatConst() && shift.Bits <= uint64(k.width-count) {
		return k.b.Apply(ir.UShr, low, k.b.Int32(int(shift.Bits)))
	}
	return nil
}

var unsignedOperations = [ir.OpCount]ir.Op{
	ir.SShr: ir.UShr, ir.UShr: ir.UShr, ir.SMin: ir.UMin, ir.UMin: ir.UMin, ir.SMax: ir.UMax, ir.UMax: ir.UMax,
	ir.SLt: ir.ULt, ir.ULt: ir.ULt, ir.SLe: ir.ULe, ir.ULe: ir.ULe, ir.Eq: ir.Eq, ir.Ne: ir.Ne,
}

// chooseOperation returns the operation on narrow operands that gives the low bits of inst, or Invalid.
func (k *narrower) chooseOperation(inst *ir.Inst) ir.Op {
	op, operands := inst.Op, inst.Args()
	switch {
	case op == ir.Select:
		operands = operands[1:]
	case op.IsShift() && (!operands[1].IsSplatConst() || operands[1].Bits >= uint64(k.width)):
		return ir.Invalid
	case op.IsShift():
		operands = operands[:1]
	}
	hasNarrowOperand := false
	for _, operand := range operands {
		if k.lowBits.Get(operand) != nil {
			hasNarrowOperand = true
		} else if !isFree(operand) {
			return ir.Invalid
		}
	}
	if !hasNarrowOperand || op == ir.Mul && k.width == 8 {
		return ir.Invalid
	}
	if op.IsOneOf(ir.Add, ir.Sub, ir.Mul, ir.Neg, ir.And, ir.Or, ir.Xor, ir.Not, ir.Shl, ir.Select) {
		return op
	}
	x, y := k.ranges.Get(operands[0]), k.ranges.Get(operands[len(operands)-1])
	switch {
	case x.FitsSigned(k.width) && y.FitsSigned(k.width) && op != ir.UShr && (op == ir.Abs || unsignedOperations[op] != ir.Invalid):
		return op
	case x.FitsUnsigned(k.width) && y.FitsUnsigned(k.width):
		return unsignedOperations[op]
	}
	return ir.Invalid
}
