package wasm

// This file selects operations on scalars. Wasm has no integers narrower than 32 bits, so a bool,
// i8 or i16 can be asked for in three forms: zero-extended (value), sign-extended (signed), or
// with garbage above it (lowBits). Only the forms that something uses survive.

import (
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

func isNarrow(t *ir.Inst) bool { return t.Op == ir.Bool || t.Op == ir.I8 || t.Op == ir.I16 }

// wrap zero-extends raw, whose low bits are the value of inst.
func (s *selector) wrap(inst *ir.Inst, raw *node) *node {
	if !isNarrow(inst.Type()) {
		return raw
	}
	s.unwrapped[inst] = raw
	return s.op(i32, "i32.and", raw, s.int32(1<<inst.Type().Width()-1))
}

func (s *selector) lowBits(v *ir.Inst) *node {
	if raw := s.unwrapped[v]; raw != nil {
		return raw
	}
	return s.value(v)
}

func (s *selector) signed(v *ir.Inst) *node {
	t := v.Type()
	switch {
	case !isNarrow(t):
		return s.value(v)
	case v.Op == ir.Const:
		return s.int32(v.Signed())
	case t.IsBool():
		return s.op(i32, "i32.sub", s.int32(0), s.value(v))
	case s.canFold(v):
		return s.extendingLoad(i32, v, "_s")
	case v.Op == ir.Extract:
		return s.extract(v, "_s")
	}
	return s.op(i32, "i32.extend"+strconv.Itoa(t.Width())+"_s", s.lowBits(v))
}

func (s *selector) scalar(inst *ir.Inst) *node {
	switch {
	case inst.Op == ir.Select:
		return s.choose(inst)
	case inst.Op.IsComparison():
		return s.compare(inst, true)
	case inst.Op.IsConversion():
		return s.convert(inst)
	case inst.Op.IsShift():
		return s.shift(inst)
	case inst.Op == ir.Min:
		return s.pick("lt", s.value(inst.Arg(0)), s.value(inst.Arg(1)))
	case inst.Op == ir.Max:
		return s.pick("gt", s.value(inst.Arg(0)), s.value(inst.Arg(1)))
	case inst.Type().IsFloat():
		return s.direct(pure, inst, s.value)
	}
	return s.integer(inst)
}

// apply appends an instruction whose operands and result have one scalar type.
func (s *selector) apply(mnemonic string, args ...*node) *node {
	return s.op(args[0].typ, args[0].typ.String()+"."+mnemonic, args...)
}

// direct appends the one instruction that inst stands for, with its operands in the given form.
func (s *selector) direct(kind nodeKind, inst *ir.Inst, form func(*ir.Inst) *node) *node {
	args := make([]*node, inst.NumArgs())
	for n := range args {
		args[n] = form(inst.Arg(n))
	}
	t := s.valueType(inst.Type())
	return s.add(kind, t, t.String()+"."+mnemonics[inst.Op], args...)
}

// pick returns x if the comparison holds between x and y, and otherwise y.
func (s *selector) pick(comparison string, x, y *node) *node {
	return s.op(x.typ, "select", x, y, s.relate(comparison, x, y))
}

var mirrored = strings.NewReplacer("lt", "gt", "gt", "lt", "le", "ge", "ge", "le")

// relate compares two scalars. It keeps constants on the right and "and"s on the left,
// because wazero 1.12 compiles "0 < (a & b)" as "(a & b) < 0".
func (s *selector) relate(comparison string, x, y *node) *node {
	isAnd := func(n *node) bool { return n.op != nil && strings.HasSuffix(n.op.name, ".and") }
	if x.kind == literal || isAnd(y) && !isAnd(x) {
		comparison, x, y = mirrored.Replace(comparison), y, x
	}
	return s.op(i32, x.typ.String()+"."+comparison, x, y)
}

func (s *selector) integer(inst *ir.Inst) *node {
	x, t := inst.Arg(0), s.valueType(inst.Type())
	switch inst.Op {
	case ir.Add, ir.Sub, ir.Mul:
		return s.wrap(inst, s.direct(pure, inst, s.lowBits))
	case ir.Neg:
		return s.wrap(inst, s.apply("sub", s.literal(t, 0), s.lowBits(x)))
	case ir.Abs:
		value := s.signed(x)
		return s.pick("gt_s", value, s.apply("sub", s.literal(t, 0), value))
	case ir.Not:
		if inst.Type().IsBool() {
			return s.negate(x)
		}
		return s.apply("xor", s.value(x), s.value(inst.Module().Ones(inst.Type())))
	case ir.SDiv, ir.SRem:
		return s.wrap(inst, s.direct(reads, inst, s.signed))
	case ir.UDiv, ir.URem:
		return s.direct(reads, inst, s.value)
	case ir.SMin:
		return s.wrap(inst, s.pick("lt_s", s.signed(x), s.signed(inst.Arg(1))))
	case ir.SMax:
		return s.wrap(inst, s.pick("gt_s", s.signed(x), s.signed(inst.Arg(1))))
	case ir.UMin:
		return s.pick("lt_u", s.value(x), s.value(inst.Arg(1)))
	case ir.UMax:
		return s.pick("gt_u", s.value(x), s.value(inst.Arg(1)))
	case ir.SMulHigh, ir.UMulHigh:
		extend := "i64.extend_i32" + signSuffix(inst.Op)
		product := s.apply("mul", s.op(i64, extend, s.value(x)), s.op(i64, extend, s.value(inst.Arg(1))))
		return s.op(i32, "i32.wrap_i64", s.apply("shr_u", product, s.literal(i64, 32)))
	case ir.SAddSat, ir.SSubSat, ir.UAddSat, ir.USubSat, ir.UAverage:
		return s.saturating(inst)
	}
	return s.direct(pure, inst, s.value)
}

// saturating works in 32 bits, where sums of i8s and i16s cannot overflow.
func (s *selector) saturating(inst *ir.Inst) *node {
	x, y, greatest := inst.Arg(0), inst.Arg(1), int64(1)<<inst.Type().Width()-1
	clamp := func(exact *node) *node {
		return s.wrap(inst, s.pick("gt_s", s.pick("lt_s", exact, s.int32(greatest/2)), s.int32(-greatest/2-1)))
	}
	switch inst.Op {
	case ir.SAddSat:
		return clamp(s.apply("add", s.signed(x), s.signed(y)))
	case ir.SSubSat:
		return clamp(s.apply("sub", s.signed(x), s.signed(y)))
	case ir.UAddSat:
		return s.pick("lt_u", s.apply("add", s.value(x), s.value(y)), s.int32(greatest))
	case ir.USubSat:
		return s.pick("gt_s", s.apply("sub", s.value(x), s.value(y)), s.int32(0))
	}
	return s.apply("shr_u", s.apply("add", s.apply("add", s.value(x), s.value(y)), s.int32(1)), s.int32(1))
}

func (s *selector) shift(inst *ir.Inst) *node {
	x, by := inst.Arg(0), inst.Arg(1)
	t, width := s.valueType(inst.Type()), inst.Type().Width()
	count := s.value(by)
	switch {
	case by.Op == ir.Const:
		count = s.literal(t, by.Bits%uint64(width))
	case isNarrow(inst.Type()):
		count = s.apply("and", s.lowBits(by), s.int32(int64(width-1)))
	case count.typ != t:
		count = s.op(i64, "i64.extend_i32_u", count)
	}
	switch inst.Op {
	case ir.Shl:
		return s.wrap(inst, s.apply("shl", s.lowBits(x), count))
	case ir.SShr:
		return s.wrap(inst, s.apply("shr_s", s.signed(x), count))
	}
	return s.apply("shr_u", s.value(x), count)
}

// opposites names the comparison that holds when another does not. A NaN leaves Lt and Le none.
var opposites = map[ir.Op]string{
	ir.Eq: "ne", ir.Ne: "eq", ir.SLt: "ge_s", ir.SLe: "gt_s", ir.ULt: "ge_u", ir.ULe: "gt_u",
}

// compare returns a node that is 1 if the comparison inst gives the result expected, and otherwise 0.
func (s *selector) compare(inst *ir.Inst, expected bool) *node {
	x, y := inst.Arg(0), inst.Arg(1)
	mnemonic, form := mnemonics[inst.Op], s.value
	if !expected {
		mnemonic = opposites[inst.Op]
	}
	if inst.Op == ir.SLt || inst.Op == ir.SLe {
		form = s.signed
	}
	if mnemonic == "eq" && y.IsZero() && !x.Type().IsFloat() {
		return s.op(i32, s.valueType(x.Type()).String()+".eqz", s.value(x))
	}
	return s.relate(mnemonic, form(x), form(y))
}

// isPrivate reports whether the current instruction may compute v afresh in some other way,
// without doing the work twice or taking it into a loop.
func (s *selector) isPrivate(v *ir.Inst) bool {
	return v.Parent() == s.current.Parent() && v.OnlyUser() != nil
}

func (s *selector) negate(v *ir.Inst) *node {
	if opposites[v.Op] != "" && s.isPrivate(v) {
		return s.compare(v, false)
	}
	return s.op(i32, "i32.eqz", s.value(v))
}

// stripNots returns the bool under any Nots, and whether it has the same value as v.
func stripNots(v *ir.Inst) (inner *ir.Inst, same bool) {
	for same = true; v.Op == ir.Not; same = !same {
		v = v.Arg(0)
	}
	return v, same
}

// condition returns an i32 that is other than zero just when the bool v equals expected.
func (s *selector) condition(v *ir.Inst, expected bool) *node {
	v, same := stripNots(v)
	expected = expected == same
	testsNonzero := v.Op == ir.Ne && expected || v.Op == ir.Eq && !expected
	switch {
	case testsNonzero && v.Arg(1).IsZero() && s.valueType(v.Arg(0).Type()) == i32:
		return s.value(v.Arg(0))
	case expected:
		return s.value(v)
	}
	return s.negate(v)
}

// choose selects a Select on one bool.
func (s *selector) choose(inst *ir.Inst) *node {
	condition, same := stripNots(inst.Arg(0))
	ifTrue, ifFalse := s.value(inst.Arg(1)), s.value(inst.Arg(2))
	if !same {
		ifTrue, ifFalse = ifFalse, ifTrue
	}
	return s.op(ifTrue.typ, "select", ifTrue, ifFalse, s.condition(condition, true))
}

func (s *selector) convert(inst *ir.Inst) *node {
	x := inst.Arg(0)
	from, to, sign := s.valueType(x.Type()), s.valueType(inst.Type()), signSuffix(inst.Op)
	form := s.value
	if inst.Op == ir.SExt || inst.Op == ir.SToF {
		form = s.signed
	}
	as := func(verb, suffix string) *node {
		return s.op(to, to.String()+"."+verb+"_"+from.String()+suffix, form(x))
	}
	switch {
	case inst.Op == ir.SToF, inst.Op == ir.UToF:
		return as("convert", sign)
	case inst.Op == ir.FToS, inst.Op == ir.FToU:
		return s.wrap(inst, as("trunc_sat", sign))
	case inst.Op == ir.Narrow && from == to:
		return s.wrap(inst, s.lowBits(x))
	case inst.Op == ir.Narrow:
		return s.wrap(inst, as("wrap", ""))
	case inst.Op == ir.SExt && from == to:
		return s.wrap(inst, s.signed(x))
	case from == to:
		return s.value(x)
	case inst.Op == ir.Bitcast:
		return as("reinterpret", "")
	case to == f64:
		return as("promote", "")
	case to == f32:
		return as("demote", "")
	case s.canFold(x):
		return s.extendingLoad(to, x, sign)
	}
	return as("extend", sign)
}
