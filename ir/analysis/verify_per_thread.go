package analysis

// This file checks the types of per-thread instructions, as far as they are known before
// specialization.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// threadTypes checks i and reports true, unless the rules of verify_types.go are the ones for it.
func (v *verifier) threadTypes(i *ir.Inst) bool {
	switch i.Op {
	case ir.Param:
		v.require(i.Type().Op != ir.FuncType && i.Type().Op != ir.AnyType, "a parameter needs the type of a value")
	case ir.Var, ir.Load, ir.Store:
		return v.threadMemory(i)
	case ir.FieldAddress, ir.ElementAddress, ir.PointerAdd:
		v.threadAddress(i)
	case ir.Field, ir.Make, ir.Fill, ir.Concat, ir.Element, ir.Reinterpret:
		v.aggregate(i)
	case ir.MakeExistential, ir.ExistentialFromID, ir.ExistentialWitness, ir.ExistentialValue:
		v.existential(i)
	case ir.Intrinsic:
		v.checkIntrinsic(i)
	case ir.Call:
		v.threadCall(i)
	case ir.If, ir.Switch, ir.Loop, ir.Br, ir.Return, ir.Each:
		v.threadTerminator(i)
		v.requireResultType(v.m.Type(ir.Void))
	case ir.Unmasked:
		v.fail("a per-thread module has no mask")
	default:
		if !i.Op.IsTyped() {
			return false
		}
		v.checkTypedOperation(i)
	}
	return true
}

// value returns the type of operand n. For a constant expression that has none, it returns the
// expression, which is compatible with every type.
func (v *verifier) value(n int) *ir.Inst {
	arg := v.at.Arg(n)
	if arg.Type() == nil && isPending(arg) {
		return arg
	}
	if arg.Type() == nil || arg.Op == ir.Func || arg.Type().Op == ir.AnyType {
		v.fail("operand %d is not a value", n+1)
	}
	return arg.Type()
}

func (v *verifier) requireValueType(n int, expected *ir.Inst) {
	if t := v.value(n); !areCompatible(t, expected) {
		v.fail("operand %d is %s, but must be %s", n+1, t, expected)
	}
}

// requireValueTypes checks the operands from first to the last.
func (v *verifier) requireValueTypes(first int, types ...*ir.Inst) {
	if count := v.at.NumArgs() - first; count != len(types) {
		v.fail("%s passes %d values, but must pass %d", v.at.Op, count, len(types))
	}
	for n, t := range types {
		v.requireValueType(first+n, t)
	}
}

func (v *verifier) requireResultType(expected *ir.Inst) {
	if !areCompatible(v.at.Type(), expected) {
		v.fail("the result is %s, but must be %s", v.at.Type(), expected)
	}
}

func (v *verifier) integerValue(n int) {
	if t := v.value(n); !isPending(t) && !t.IsInteger() && !t.IsUnsigned() {
		v.fail("operand %d is %s, but must be an integer", n+1, t)
	}
}

// pointee returns what a pointer type points to. A type that is pending stays so.
func (v *verifier) pointee(t *ir.Inst) *ir.Inst {
	if isPending(t) {
		return t
	}
	if t.Op != ir.PointerTo {
		v.fail("%s needs a pointer, not %s", v.at.Op, t)
	}
	return t.Arg(0)
}

func isIndexable(t *ir.Inst) bool { return ir.Vector <= t.Op && t.Op <= ir.OpenArray }

// elementOf returns the type of what operand 2 picks from a t.
func (v *verifier) elementOf(t *ir.Inst) *ir.Inst {
	v.integerValue(1)
	if isPending(t) {
		return t
	}
	if !isIndexable(t) {
		v.fail("%s has no elements", t)
	}
	return t.ElementType()
}

// fieldOf is elementOf for fields.
func (v *verifier) fieldOf(t *ir.Inst) *ir.Inst {
	index := v.at.Arg(1)
	v.require(isLength(index), "operand 2 is not a constant")
	if isPending(t) {
		return t
	}
	if t.Op != ir.Struct && t.Op != ir.Tuple {
		v.fail("%s has no fields", t)
	}
	if index.Op != ir.Const {
		return v.m.Compound(ir.PackIndex) // which field is pending, so its type is
	}
	fields := t.FieldTypes()
	v.require(int(index.Bits) < len(fields), "operand 2 is not the number of one of the fields")
	return fields[index.Bits]
}

func (v *verifier) threadMemory(i *ir.Inst) bool {
	switch {
	case i.Op == ir.Var && i.Type().Op == ir.Ptr, i.Op != ir.Var && v.value(0).Op == ir.Ptr:
		return false
	case i.Op == ir.Var:
		v.require(isDataType(i.Arg(0)), "a var needs the type of a value")
		v.requireResultType(v.m.PointerType(i.Arg(0)))
	case i.Op == ir.Load:
		v.requireResultType(v.pointee(v.value(0)))
	default:
		v.requireValueType(1, v.pointee(v.value(0)))
		v.requireResultType(v.m.Type(ir.Void))
	}
	return true
}

func (v *verifier) threadAddress(i *ir.Inst) {
	t := v.pointee(v.value(0))
	switch i.Op {
	case ir.FieldAddress:
		t = v.fieldOf(t)
	case ir.ElementAddress:
		t = v.elementOf(t)
	default:
		v.integerValue(1)
	}
	v.requireResultType(v.m.PointerType(t))
}

func (v *verifier) aggregate(i *ir.Inst) {
	for n := range i.NumArgs() {
		v.value(n)
	}
	switch t := i.Type(); {
	case i.Op == ir.Field:
		v.requireResultType(v.fieldOf(v.value(0)))
	case i.Op == ir.Element:
		v.requireResultType(v.elementOf(v.value(0)))
	case isPending(t):
	case i.Op == ir.Make:
		v.makeOperands(t)
	case i.Op == ir.Fill:
		v.require(isIndexable(t) && (areCompatible(v.value(0), t.Arg(0)) || areCompatible(v.value(0), t.ElementType())),
			"fill makes a vector, a matrix or an array of its operand")
	case i.Op == ir.Concat:
		v.require(t.Op == ir.Tuple, "concat makes a tuple")
		for n := range i.NumArgs() {
			v.require(v.value(n).Op == ir.Tuple || isPending(v.value(n)), "concat takes tuples")
		}
	}
}

func (v *verifier) makeOperands(t *ir.Inst) {
	if t.Op == ir.Struct || t.Op == ir.Tuple {
		v.requireValueTypes(0, t.FieldTypes()...)
		return
	}
	v.require(isIndexable(t) && t.Op != ir.OpenArray, "make gives a struct, a tuple, a vector, a matrix or an array")
	v.require(t.Arg(1).Op != ir.Const || t.Length() == v.at.NumArgs(), "make needs an operand for each element")
	for n := range v.at.NumArgs() {
		v.requireValueType(n, t.ElementType())
	}
}

func (v *verifier) existential(i *ir.Inst) {
	t := v.value(0)
	switch i.Op {
	case ir.MakeExistential:
		v.require(isWitness(i.Arg(1)), "operand 2 is not a witness")
		t = i.Type()
	case ir.ExistentialFromID:
		v.integerValue(0)
		v.value(1)
		t = i.Type()
	case ir.ExistentialWitness:
		v.require(i.Type().Op == ir.WitnessType, "the result is not a witness")
	}
	if t.Op != ir.Interface && !isPending(t) {
		v.fail("%s is not an interface", t)
	}
}

// scalarOf returns the type of the scalars in a scalar, vector or matrix type.
func scalarOf(t *ir.Inst) *ir.Inst {
	if t.Op == ir.Vector || t.Op == ir.Matrix {
		return t.Arg(0)
	}
	return t
}

// sameShape reports whether two types can be the same but for their scalars.
func sameShape(a, b *ir.Inst) bool {
	if isPending(a) || isPending(b) || scalarOf(a) == a && scalarOf(b) == b {
		return true
	}
	return a.Op == b.Op && areCompatible(a.Arg(1), b.Arg(1)) && (a.Op == ir.Vector || areCompatible(a.Arg(2), b.Arg(2)))
}

func (v *verifier) checkTypedOperation(i *ir.Inst) {
	t, boolean := i.Type(), v.m.Type(ir.Bool)
	for n := range i.NumArgs() {
		if operand := v.value(n); !sameShape(operand, t) && (i.Op != ir.Select || n > 0 || operand != boolean) {
			v.fail("operand %d is %s, which does not have the shape of the result", n+1, operand)
		}
	}
	switch op := i.Op; {
	case op.IsConversion() || op.CountsBits():
	case op == ir.Select:
		v.require(areCompatible(scalarOf(v.value(0)), boolean), "the condition of a select is made of bools")
		v.requireValueTypes(1, t, t)
	case op.IsComparison():
		v.require(areCompatible(scalarOf(t), boolean), "a comparison gives bools")
		v.requireValueType(1, v.value(0))
	case op.IsShift():
		v.requireValueType(0, t)
	default:
		for n := range i.NumArgs() {
			v.requireValueType(n, t)
		}
	}
}

func (v *verifier) checkIntrinsic(i *ir.Inst) {
	v.require(i.Arg(0).Op == ir.String && i.IntrinsicKind() != intrinsic.None, "operand 1 is not the name of an intrinsic")
	kind, first, last := i.IntrinsicKind(), 1, i.NumArgs()-1
	v.require(kind.Takes(last), "intrinsic has the wrong number of operands")
	switch {
	case kind == intrinsic.Note:
		return
	case kind.Is(intrinsic.Differentiation): // the differentiate pass checks the function
		first++
	case kind.EndsInString():
		v.require(i.Arg(last).Op == ir.String, "the last operand is not a string")
		last--
	}
	for n := first; n <= last; n++ {
		v.value(n)
	}
}

func (v *verifier) threadCall(i *ir.Inst) {
	callee := i.Arg(0)
	v.require(!isPartial(callee), "the generic is given too few arguments")
	if callee.Op == ir.Specialize && callee.Arg(0).Op == ir.Generic {
		callee = callee.Arg(0).Last()
	}
	if callee.Op == ir.Func {
		v.requireValueTypes(1, callee.Type().ParamTypes()...)
		v.requireResultType(callee.Type().ResultType())
		return
	}
	v.require(callee.Op == ir.Specialize || callee.Op == ir.Lookup, "operand 1 is not a function")
	for n := 1; n < i.NumArgs(); n++ {
		v.value(n)
	}
}

func (v *verifier) threadTerminator(i *ir.Inst) {
	switch i.Op {
	case ir.If:
		v.requireValueType(1, v.m.Type(ir.Bool))
	case ir.Switch:
		v.integerValue(1)
		seen := map[*ir.Inst]bool{}
		_, cases := i.Cases()
		for _, c := range cases {
			v.require(c.Value.Op == ir.Const && areCompatible(c.Value.Type(), v.value(1)) || isPending(c.Value),
				"a case is a constant of the switch's integer type")
			v.require(!seen[c.Value], "two cases have the same value")
			seen[c.Value] = true
		}
	case ir.Loop:
		v.requireValueTypes(2, paramTypes(i.Target())...)
	case ir.Br:
		v.threadBranch(i)
	case ir.Each:
		index := i.Target().Params()
		v.require(isLength(i.Arg(2)), "the count of an each is a constant")
		v.require(len(index) == 1 && index[0].Type().Op == ir.I32, "the body of an each has one parameter, an i32")
		v.require(len(i.Merge().Params()) == 1, "the merge block of an each has one parameter")
	case ir.Return:
		// A tuple is returned whole at first, and in parts once nothing is left but scalars.
		result := i.Func().Type().ResultType()
		if i.NumArgs() == 1 && areCompatible(v.value(0), result) {
			return
		}
		v.requireValueTypes(0, result.Components()...)
	}
}

func (v *verifier) threadBranch(br *ir.Inst) {
	for use := range br.Target().Uses() {
		if use.User().Op == ir.Each && use.Index() == 0 {
			v.require(br.NumArgs() == 2, "the body of an each passes one value")
			v.value(1)
			return
		}
	}
	v.requireValueTypes(1, paramTypes(br.Target())...)
}
