package gpu

// The pair-integers pass computes a 64-bit integer as a vector of two words, the low one first, for
// the targets that have only words. What takes more than an operation on each word becomes a
// function, which pair_integers_arithmetic.go writes.
//
// An operation may be put in terms of simpler ones on 64 bits, which are rewritten in their turn. So
// values keep their types, and with those their signs, until the very end.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func isWideInteger(t *ir.Inst) bool { return t != nil && (t.Op == ir.I64 || t.Op == ir.U64) }

// isPaired reports whether t is an integer, or a vector of them, that this pass will make pairs of.
func isPaired(t *ir.Inst) bool {
	return isWideInteger(rewrite.ScalarIn(t)) && !t.Module().Target.Capabilities().WideIntegers
}

// A pairer adds the operations on words that stand for those on 64 bits.
type pairBuilder struct {
	*ir.Builder
	context   *rewrite.Context
	functions map[string]*ir.Inst
}

// PairIntegers is the pair-integers pass.
func PairIntegers(c *rewrite.Context) {
	m := c.Module
	p := pairBuilder{context: c, functions: map[string]*ir.Inst{}}
	for _, inst := range rewrite.AllInsts(m) {
		if value := p.rewrite(inst); value != nil {
			c.Remark(inst.Pos, "a 64-bit integer is computed as two words")
			inst.Replace(value)
		}
	}
	for f := range m.Funcs() {
		optimize.PruneValues(f)
	}
	for _, inst := range rewrite.AllInsts(m) {
		for n, arg := range inst.Args() {
			if arg.Op == ir.Const && isWideInteger(arg.Type()) {
				p.Builder = ir.Before(inst)
				inst.SetArg(n, p.join(arg.Type(), p.low(arg), p.high(arg)))
			}
		}
	}
	m.Type(ir.I64).ReplaceUses(vectorOf(m.Type(ir.U32), 2))
	m.Type(ir.U64).ReplaceUses(vectorOf(m.Type(ir.U32), 2))
	optimize.PruneSymbols(m)
}

// withBuilder returns p with a builder that rewrites what it adds.
func (p pairBuilder) withBuilder(b *ir.Builder) pairBuilder {
	p.Builder, b.Simplify = b, func(inst *ir.Inst) *ir.Inst {
		if value := foldValue(inst); value != nil {
			return value
		}
		return p.rewrite(inst)
	}
	return p
}

// rewrite returns the expansion of inst, or nil if it does nothing with 64 bits but move them.
func (p pairBuilder) rewrite(inst *ir.Inst) *ir.Inst {
	isWide := func(x *ir.Inst) bool { return isWideInteger(x.Type()) }
	if !inst.IsElementwise() && inst.Op != ir.Intrinsic || !isWide(inst) && !slices.ContainsFunc(inst.Args(), isWide) {
		return nil
	}
	p = p.withBuilder(ir.Before(inst))
	op, t, operands := inst.Op, inst.Type(), inst.Args()
	x, y := operands[0], operands[len(operands)-1]
	switch {
	case inst.Op == ir.Intrinsic:
		return p.rewriteIntrinsic(inst)
	case op.IsOneOf(ir.And, ir.Or, ir.Xor, ir.Not):
		return p.join(t, p.do(op, rewrite.MapSlice(operands, p.low)...), p.do(op, rewrite.MapSlice(operands, p.high)...))
	case op == ir.Eq:
		return p.do(ir.And, p.test(op, p.low(x), p.low(y)), p.test(op, p.high(x), p.high(y)))
	case op == ir.Ne:
		return p.do(ir.Or, p.test(op, p.low(x), p.low(y)), p.test(op, p.high(x), p.high(y)))
	case op == ir.Gt:
		return p.test(ir.Lt, y, x)
	case op == ir.Ge:
		return p.do(ir.Not, p.test(ir.Lt, x, y))
	case op == ir.Le:
		return p.do(ir.Not, p.test(ir.Lt, y, x))
	case op == ir.Neg:
		return p.do(ir.Sub, p.Zero(t), x)
	case op == ir.Convert && !t.IsFloat() && !x.Type().IsFloat():
		return p.resize(t, x)
	case op.IsShift() && y.Op == ir.Const && t.IsUnsigned():
		return p.shift(op, x, y)
	}
	return p.Call(p.getFunction(op, t, rewrite.MapSlice(operands, (*ir.Inst).Type)), operands...)
}

// getFunction returns the function that implements op.
func (p pairBuilder) getFunction(op ir.Op, result *ir.Inst, params []*ir.Inst) *ir.Inst {
	title := op.String() + " " + rewrite.FormatType(params[0])
	if op == ir.Convert {
		title = rewrite.FormatType(result) + " from " + rewrite.FormatType(params[0])
	}
	if p.functions[title] == nil {
		f := p.NewFunc(title, p.FuncType(result, params...))
		f.Decorate(ir.Library)
		p.functions[title], p = f, p.withBuilder(ir.AtEnd(f.NewBody()))
		operands := f.First().Params()
		operands[len(operands)-1].SetName("y")
		operands[0].SetName("x")
		p.Do(ir.Return, p.buildArithmetic(op, result, operands[0], operands[len(operands)-1]))
		analysis.SortBlocks(f)
	}
	return p.functions[title]
}

func (p pairBuilder) word(x *ir.Inst, n int) *ir.Inst {
	if x.Op == ir.Const {
		return p.Const(p.Type(ir.U32), x.Bits>>(32*n))
	}
	return p.Emit(ir.Element, p.Type(ir.U32), x, p.Int32(n))
}

func (p pairBuilder) low(x *ir.Inst) *ir.Inst  { return p.word(x, 0) }
func (p pairBuilder) high(x *ir.Inst) *ir.Inst { return p.word(x, 1) }

// top returns the high word with the signedness of x.
func (p pairBuilder) top(x *ir.Inst) *ir.Inst { return p.as(wordFor(x.Type()).Op, p.high(x)) }

func (p pairBuilder) join(t, low, high *ir.Inst) *ir.Inst {
	return p.Emit(ir.Make, t, p.as(ir.U32, low), p.as(ir.U32, high))
}

func (p pairBuilder) number(n int) *ir.Inst { return unsigned(p.Builder, n) }
func (p pairBuilder) as(scalar ir.Op, x *ir.Inst) *ir.Inst {
	return convertTo(p.Builder, p.Type(scalar), x)
}

func (p pairBuilder) do(op ir.Op, operands ...*ir.Inst) *ir.Inst {
	return compute(p.Builder, op, operands...)
}

func (p pairBuilder) test(op ir.Op, x, y *ir.Inst) *ir.Inst { return compareBy(p.Builder, op, x, y) }

// resize converts between an integer of 64 bits and another integer or a bool.
func (p pairBuilder) resize(t, x *ir.Inst) *ir.Inst {
	switch from := x.Type(); {
	case t.IsBool():
		return p.test(ir.Ne, x, p.Zero(from))
	case !isWideInteger(t):
		return p.as(t.Op, p.low(x))
	case isWideInteger(from):
		return p.join(t, p.low(x), p.high(x))
	case from.IsInteger():
		return p.join(t, x, p.do(ir.ShiftRight, x, p.number(31)))
	}
	return p.join(t, x, p.number(0))
}

// rewriteIntrinsic returns nil for an intrinsic that applies to each word separately, such as read_lane.
func (p pairBuilder) rewriteIntrinsic(inst *ir.Inst) *ir.Inst {
	kind, t, x := inst.IntrinsicKind(), inst.Type(), inst.Arg(1)
	across := func(word *ir.Inst) *ir.Inst { return p.EmitIntrinsic(kind, word.Type(), word) }
	switch {
	case kind == intrinsic.Print:
		for n, arg := range inst.Args() {
			if isWideInteger(arg.Type()) {
				inst.SetArg(n, p.EmitIntrinsic(intrinsic.Wide, arg.Type(), arg))
			}
		}
	case kind.IsOneOf(intrinsic.WaveSum, intrinsic.WavePrefixSum): // 16-bit halves leave bits for the carries
		lowest := p.join(t, across(p.do(ir.And, p.low(x), p.number(0xFFFF))), across(p.high(x)))
		middle := across(p.do(ir.ShiftRight, p.low(x), p.number(16)))
		return p.do(ir.Add, lowest, p.join(t, p.do(ir.ShiftLeft, middle, p.number(16)), p.do(ir.ShiftRight, middle, p.number(16))))
	case kind == intrinsic.WaveMin || kind == intrinsic.WaveMax:
		top, identity := across(p.top(x)), p.number(0)
		if kind == intrinsic.WaveMin {
			identity = p.number(-1)
		}
		return p.join(t, across(p.Select(p.test(ir.Eq, p.top(x), top), p.low(x), identity)), top)
	case kind.IsOneOf(intrinsic.WaveProduct, intrinsic.WavePrefixProduct):
		p.context.Diagnostics.Errorf(analysis.UserPos(inst), "%s", describeUnsupported(p.Target, "products of 64-bit integers across a wave", "6.0"))
	}
	return nil
}
