package gpu

// The legalize-operations pass rewrites the operations that the IR allows on any type, and shading
// languages only on some: arithmetic on bools, shifts by any integer, a choice between structs.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func LegalizeOperations(c *rewrite.Context) {
	for _, inst := range rewrite.AllInsts(c.Module) {
		if !c.Module.Target.Capabilities().ZeroValues && !ir.IsInitializer(inst.Func()) {
			expandZeroValues(inst)
		}
		b, t := ir.Before(inst), inst.Type()
		switch op := inst.Op; {
		case op == ir.Fill && isLongArray(t) && !ir.IsInitializer(inst.Func()):
			fillInLoop(inst)
		case op == ir.ElementAddress && inst.Arg(0).Has(ir.Heap): // its index may be a 64-bit handle
		case op == ir.Element || op == ir.ElementAddress:
			legalizeIndex(b, inst)
		case op == ir.Switch:
			legalizeSelector(b, inst)
		case op == ir.Select && !rewrite.IsScalar(t) && t.Op != ir.Vector:
			ir.Expand(inst, func(b *ir.Builder) *ir.Inst {
				arm := func(n int) func() []*ir.Inst { return func() []*ir.Inst { return inst.Args()[n : n+1] } }
				return b.Choose(inst.Arg(0), arm(1), arm(2))[0]
			})
		default:
			if value := legalizeOperation(inst); value != nil {
				inst.Replace(value)
			}
		}
	}
	sortAllBlocks(c.Module)
}

func isLongArray(t *ir.Inst) bool { return t.Op == ir.Array && t.Length() > maxCopiedElements }

func fillInLoop(fill *ir.Inst) (value *ir.Inst) {
	ir.Expand(fill, func(b *ir.Builder) *ir.Inst {
		filled := b.Local(fill.Type(), fill.Name())
		countTo(b, fill.Type().Arg(1), func(index *ir.Inst) { b.Store(addressIn(b, filled, index), fill.Arg(0)) })
		value = b.LoadVar(filled)
		return value
	})
	return value
}

// expandZeroValues fills long arrays with zeros, where their literals would have to list each one.
func expandZeroValues(inst *ir.Inst) {
	var zero func(t *ir.Inst) *ir.Inst
	zero = func(t *ir.Inst) *ir.Inst {
		switch b := ir.Before(inst); {
		case rewrite.FindContainedType(t, isLongArray) == nil:
			return b.ZeroValue(t)
		case t.Op == ir.Struct:
			fields := rewrite.MapSlice(t.FieldTypes(), zero)
			return ir.Before(inst).Emit(ir.Make, t, fields...)
		}
		element := zero(t.Arg(0))
		return fillInLoop(ir.Before(inst).Emit(ir.Fill, t, element))
	}
	for n, arg := range inst.Args() {
		if isUnset(arg) && !rewrite.IsScalar(arg.Type()) {
			inst.SetArg(n, zero(arg.Type()))
		}
	}
}

func legalizeIndex(b *ir.Builder, inst *ir.Inst) {
	aggregate, index := inst.Arg(0), inst.Arg(1)
	t := aggregate.Type()
	if inst.Op == ir.ElementAddress {
		t = t.Arg(0)
	}
	if index.Op == ir.Const || index.Op == ir.Poison {
		// Out of bounds, it is an error to the target even in code that never runs.
		last := 1<<31 - 1
		if t.Op != ir.OpenArray {
			last = t.Length() - 1
		}
		inst.SetArg(1, b.Int32(int(min(index.Bits, uint64(last)))))
		return
	}
	if index.Op == ir.Convert && index.Type().Width() == 32 && index.Arg(0).Type().Op == ir.I32 {
		index = index.Arg(0) // its sign makes no difference
	}
	inst.SetArg(1, convertTo(b, wordFor(index.Type()), index))
	if inst.Op == ir.Element && t.Op != ir.Vector && !b.Target.Capabilities().DynamicValueIndexing {
		copied := b.Local(t, aggregate.Name())
		b.Store(copied, aggregate)
		inst.Replace(loadFrom(b, addressIn(b, copied, inst.Arg(1))))
	}
}

// legalizeSelector makes a switch on an integer that is not 32 bits wide one on the number of the case.
func legalizeSelector(b *ir.Builder, inst *ir.Inst) {
	selector := inst.Condition()
	word, isWide := wordFor(selector.Type()), selector.Type().Width() > 32
	b.Simplify = foldValue
	number := b.Zero(word)
	for n := 3; n < inst.NumArgs(); n += 2 {
		label := convertTo(b, word, inst.Arg(n))
		if isWide {
			label = b.Int(word, n/2)
			number = b.Select(compareBy(b, ir.Eq, selector, inst.Arg(n)), label, number)
		}
		inst.SetArg(n, label)
	}
	if !isWide {
		number = convertTo(b, word, selector)
	}
	inst.SetArg(1, number)
}

// legalizeOperation returns the expansion of inst, or nil if the target supports inst.
func legalizeOperation(inst *ir.Inst) *ir.Inst {
	b, t := ir.Before(inst), inst.Type()
	b.Simplify = legalizeOperation
	switch {
	case inst.IsElementwise():
		return legalizeTyped(b, inst)
	case inst.Op == ir.Reinterpret && !t.IsFloat() && !inst.Arg(0).Type().IsFloat():
		return convertTo(b, t, inst.Arg(0))
	case isAtomicOperation(inst) && inst.Arg(1).Op != ir.Intrinsic:
		if space := ir.SpaceOf(ir.RootOf(inst.Arg(1))); space != ir.StorageSpace && space != ir.GroupSpace {
			return lowerUnsharedAtomic(b, inst)
		}
	}
	return nil
}

// lowerUnsharedAtomic does an atomic operation on memory that no other thread can write.
func lowerUnsharedAtomic(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	old := loadFrom(b, inst.Arg(1))
	if outcome := computeAtomicResult(b, inst, old); outcome != old {
		b.Store(inst.Arg(1), outcome)
	}
	return old
}

func IsOneOf(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

func legalizeTyped(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	op, t, operands := inst.Op, inst.Type(), inst.Args()
	x, capabilities := operands[0], b.Target.Capabilities()
	switch scalar := rewrite.ScalarIn(x.Type()); {
	case t.Op == ir.Vector && scalar.Op == ir.Bool && (op.IsOneOf(ir.And, ir.Or) && !capabilities.BoolVectorLogic || op == ir.Select && !capabilities.BoolVectorSelect):
		return scalarizeOperation(b, inst)
	case scalar.Op == ir.F64 && needsDoubleMathEmulation(b.Target) && op.IsOneOf(ir.Trunc, ir.Floor, ir.Ceil, ir.Round, ir.Rem):
		if t.Op == ir.Vector {
			return scalarizeOperation(b, inst)
		}
		return roundDouble(b, op, x, operands[len(operands)-1])
	case op == ir.Ne && x == operands[1] && (scalar.Op == ir.F32 || scalar.Op == ir.F16):
		return testForNaN(b, x)
	case op.IsOneOf(ir.Convert, ir.Select) || scalar.IsFloat() || scalar.Width() == 0:
	case scalar.Op == ir.Bool && op == ir.Xor:
		return b.Emit(ir.Ne, t, operands...)
	case scalar.Op == ir.Bool:
		if !op.Accepts(scalar) {
			wide := rewrite.MapSlice(operands, func(x *ir.Inst) *ir.Inst { return convertTo(b, b.Type(ir.I32), x) })
			if op.IsComparison() {
				return b.Emit(op, t, wide...)
			}
			return convertTo(b, rewrite.ScalarIn(t), compute(b, op, wide...))
		}
	case op == ir.Fma:
		return compute(b, ir.Add, compute(b, ir.Mul, x, operands[1]), operands[2])
	case op.IsShift():
		return legalizeShift(b, inst)
	case op == ir.Div || op == ir.Rem:
		return avoidZeroDivisor(b, inst)
	case op.CountsBits():
		if scalar.Width() != 32 || t != x.Type() {
			return convertTo(b, rewrite.ScalarIn(t), countInWords(b, op, x))
		}
	case op == ir.Neg && scalar.IsUnsigned():
		return compute(b, ir.Sub, b.ZeroValue(t), x)
	case op == ir.Abs && scalar.IsUnsigned(), isFloatOnly(op):
		return x // such as the floor of an integer
	}
	return nil
}

func isFloatOnly(op ir.Op) bool {
	lowered, _ := op.Lower(false, true)
	return lowered == ir.Invalid
}

// roundDouble does by way of an integer what HLSL would do only with the precision of a float.
func roundDouble(b *ir.Builder, op ir.Op, x, divisor *ir.Inst) *ir.Inst {
	t := x.Type()
	count := func(condition *ir.Inst) *ir.Inst { return convertTo(b, t, condition) }
	switch op {
	case ir.Trunc:
		hasFraction := compareBy(b, ir.Lt, compute(b, ir.Abs, x), b.Float(t, 1<<52))
		return b.Select(hasFraction, convertTo(b, t, convertTo(b, b.Type(ir.I64), x)), x)
	case ir.Floor:
		aggregate := compute(b, ir.Trunc, x)
		return compute(b, ir.Sub, aggregate, count(compareBy(b, ir.Gt, aggregate, x)))
	case ir.Ceil:
		return compute(b, ir.Neg, compute(b, ir.Floor, compute(b, ir.Neg, x)))
	case ir.Round: // a tie goes up only from an odd number
		below, half := compute(b, ir.Floor, x), b.Float(t, 0.5)
		rest, isOdd := compute(b, ir.Sub, x, below), convertTo(b, b.Type(ir.Bool), compute(b, ir.Rem, below, b.Float(t, 2)))
		return compute(b, ir.Add, below, count(b.Select(isOdd, compareBy(b, ir.Ge, rest, half), compareBy(b, ir.Gt, rest, half))))
	}
	return compute(b, ir.Sub, x, compute(b, ir.Mul, divisor, compute(b, ir.Trunc, compute(b, ir.Div, x, divisor))))
}

// testForNaN looks at the bits, as a GPU's driver may take x != x to be false.
func testForNaN(b *ir.Builder, x *ir.Inst) *ir.Inst {
	if t := x.Type(); t.Op == ir.Vector {
		return makeFrom(b, withScalar(t, b.Type(ir.Bool)), func(n int) *ir.Inst { return testForNaN(b, rewrite.PartOf(b, x, n)) })
	}
	const allButSign, infinity = 1<<31 - 1, 0x7F800000
	u32 := b.Type(ir.U32)
	bits := b.Emit(ir.Reinterpret, u32, convertTo(b, b.Type(ir.F32), x))
	return compareBy(b, ir.Gt, compute(b, ir.And, bits, b.Int(u32, allButSign)), b.Int(u32, infinity))
}

// constantComponents returns the constants that a scalar or a vector is seen to be made from.
func constantComponents(x *ir.Inst) []*ir.Inst {
	switch x.Op {
	case ir.Const, ir.ZeroValue, ir.Poison:
		return []*ir.Inst{x}
	case ir.Make, ir.Fill:
		return slices.DeleteFunc(x.Args(), func(component *ir.Inst) bool { return component.Op != ir.Const && component.Op != ir.Poison })
	}
	return nil
}

// scalarizeOperation does an operation on vectors one element at a time, so that its constants can be seen.
func scalarizeOperation(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	b.Simplify = func(component *ir.Inst) *ir.Inst {
		if component.Op == ir.Element {
			return foldValue(component)
		}
		return legalizeOperation(component)
	}
	return applyByElement(b, inst)
}

func legalizeShift(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	op, x, count := inst.Op, inst.Arg(0), inst.Arg(1)
	u32, width := b.Type(ir.U32), rewrite.ScalarIn(x.Type()).Width()
	switch {
	case !slices.ContainsFunc(constantComponents(count), func(c *ir.Inst) bool { return c.Bits >= uint64(width) }):
		b.Simplify = foldValue
		inst.SetArg(1, convertTo(b, u32, count))
		return nil
	case x.Type().Op == ir.Vector:
		return scalarizeOperation(b, inst)
	}
	return compute(b, op, compute(b, op, x, b.Int(u32, width-1)), b.Int(u32, 1)) // every bit is shifted out
}

// avoidZeroDivisor divides by one, as the CPU does, where the target would reject a constant zero.
func avoidZeroDivisor(b *ir.Builder, inst *ir.Inst) *ir.Inst {
	switch t := inst.Type(); {
	case !slices.ContainsFunc(constantComponents(inst.Arg(1)), func(c *ir.Inst) bool { return c.Bits == 0 }):
	case t.Op == ir.Vector:
		return scalarizeOperation(b, inst)
	default:
		inst.SetArg(1, b.Int(t, 1))
	}
	return nil
}

// countInWords counts the bits of an integer of any width, with operations on u32s.
func countInWords(b *ir.Builder, op ir.Op, x *ir.Inst) *ir.Inst {
	t, u32 := x.Type(), b.Type(ir.U32)
	width := rewrite.ScalarIn(t).Width()
	number := func(n int) *ir.Inst { return broadcast(b, t, b.Int(u32, n)) }
	x = convertTo(b, unsignedLike(rewrite.ScalarIn(t)), x)
	low := compute(b, op, convertTo(b, u32, x))
	switch {
	case width <= 32 && op == ir.Clz:
		return compute(b, ir.Sub, low, number(32-width))
	case width <= 32:
		return compute(b, ir.MinNum, low, number(width))
	}
	first, second := low, compute(b, op, convertTo(b, u32, compute(b, ir.ShiftRight, x, number(32))))
	if op == ir.Clz {
		first, second = second, first
	}
	if op != ir.PopCount { // the second word only counts if the first is all zeros
		second = compute(b, ir.Mul, second, compute(b, ir.ShiftRight, first, number(5)))
	}
	return compute(b, ir.Add, first, second)
}
