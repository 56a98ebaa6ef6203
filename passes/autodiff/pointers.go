package autodiff

// This file finds the shadows of values that refer to memory. Such a shadow says where the
// derivative of that memory is, so in both modes it travels forwards, with the value itself.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// refersToMemory reports whether t is a DifferentiablePointer, or an array of them.
func refersToMemory(t *ir.Inst) bool {
	for t.Op == ir.Array {
		t = t.Arg(0)
	}
	return t.Has(ir.DifferentiablePointer)
}

// shadowValue adds the shadow of a value that refers to memory, which is made as the value itself was.
// primal returns any other value as it is at that point.
func (a *activity) shadowValue(b *ir.Builder, value *ir.Inst, primal func(*ir.Inst) *ir.Inst) *ir.Inst {
	switch op := value.Op; {
	case !refersToMemory(value.Type()):
		return primal(value)
	case a.shadows[value] != nil:
		return a.shadows[value]
	case (op == ir.Field || op == ir.Element) && refersToMemory(value.Arg(0).Type()),
		(op == ir.Make || op == ir.Fill) && value.Type().Op == ir.Array:
		return b.Emit(op, value.Type(), rewrite.MapSlice(value.Args(), func(arg *ir.Inst) *ir.Inst { return a.shadowValue(b, arg, primal) })...)
	case op == ir.Call && a.rules[forwards][value.Arg(0)] != nil && !value.Arg(0).Has(ir.NoDiffResult):
		return a.shadowByRule(b, value, primal)
	}
	if !a.Failed() {
		a.Diagnostics.Errorf(b.Pos, "differentiating this is not supported: a value of %s must come straight from a parameter, or from a function with a [ForwardDerivative]", rewrite.FormatType(value.Type()))
	}
	return value
}

func (a *activity) shadowByRule(b *ir.Builder, call *ir.Inst, primal func(*ir.Inst) *ir.Inst) *ir.Inst {
	callee, args := call.Arg(0), call.Args()[1:]
	values, shadows := rewrite.MapSlice(args, primal), declaredShadows(callee)
	for n, arg := range args {
		switch t := arg.Type(); {
		case shadows[n] == noShadow:
		case refersToMemory(t):
			values = append(values, a.shadowValue(b, arg, primal))
		case t.Op == ir.PointerTo:
			values = append(values, zeroed(b, t.Arg(0), ""))
		default:
			values = append(values, b.ZeroValue(t))
		}
	}
	result := b.Local(call.Type(), shadowName(call))
	b.Call(a.rules[forwards][callee], append(values, result)...)
	return b.LoadVar(result)
}
