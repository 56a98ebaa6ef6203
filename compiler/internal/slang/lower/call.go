package lower

// This file lowers calls: passing arguments, copying them back, and passing on what is thrown.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// arguments are those of a call that is being put together.
type arguments struct {
	values []*ir.Inst
	// copyOut has what must be done once the call has returned.
	copyOut []func()
}

func (g *generator) call(e *check.Call) *ir.Inst {
	function := e.Callee.Function
	var args arguments
	for n, argument := range e.Arguments {
		text, isText := argument.Value.(*check.Text)
		switch mode := function.Parameters[n].Mode; {
		case isText && takesMessage(function):
			args.values = append(args.values, g.StringConst(text.Value))
		case argument.Value != nil:
			args.values = append(args.values, g.expr(argument.Value))
		case function.Parameters[n].NeedsAddress || isUnaliased(argument.LValue, e.Arguments):
			g.pass(&args, g.lowerLValue(argument.LValue), check.Ref)
		default:
			g.pass(&args, g.lowerLValue(argument.LValue), mode)
		}
	}
	return g.invoke(e.Callee, args, e.Handler)
}

// isUnaliased reports whether p is a local that a callee can reach through no other of its arguments,
// and so need not be copied.
func isUnaliased(p check.LValue, all []check.Argument) bool {
	variable, ok := p.(*check.VariableLValue)
	if !ok || variable.Variable.Storage != check.Local || variable.Variable.Mode == check.Ref || variable.Variable.NeedsAddress {
		return false
	}
	return !slices.ContainsFunc(all, func(other check.Argument) bool {
		root := check.RootVariable(other.LValue)
		return other.LValue != nil && other.LValue != p && (root == nil || root == variable.Variable)
	})
}

// pass adds an lvalue to the arguments, in the way that mode calls for.
func (g *generator) pass(args *arguments, p lvalue, mode check.Mode) {
	switch {
	case mode == check.In:
		args.values = append(args.values, g.load(p))
	case mode == check.ConstRef && hasExplicitLayout(p):
		args.values = append(args.values, g.copyToLocal(p).address)
	case mode == check.ConstRef:
		args.values = append(args.values, g.addressOrCopy(p))
	case mode == check.Ref && p.address != nil:
		g.requireNaturalLayout(p)
		args.values = append(args.values, p.address)
		args.copyOut = append(args.copyOut, func() { g.forgetWitness(p.variable) })
	default:
		var copied lvalue
		if mode == check.Out {
			copied = memory(g.Local(p.typ, ""), p.typ)
		} else {
			copied = g.copyToLocal(p)
		}
		args.values = append(args.values, copied.address)
		args.copyOut = append(args.copyOut, func() { g.store(p, g.load(copied)) })
	}
}

// hasExplicitLayout reports whether p may be laid out otherwise than a parameter's pointer expects.
func hasExplicitLayout(p lvalue) bool {
	if p.address == nil || p.address.Type() == nil || p.address.Type().Op != ir.PointerTo {
		return false
	}
	layout := p.address.Type().Arg(1)
	rule, _ := layout.Decoration[string](ir.LayoutRule)
	return layout.Op != ir.Void && (rule != analysis.Natural || layout.Has(ir.MatrixLayout))
}

// requireNaturalLayout rejects passing the address of an lvalue whose layout changes its field offsets.
func (g *generator) requireNaturalLayout(p lvalue) {
	if !hasExplicitLayout(p) {
		return
	}
	size := func(layout *ir.Inst) *ir.Inst { return g.ConstExpr(ir.SizeOf, g.Type(ir.I32), p.typ, layout) }
	same := g.ConstExpr(ir.Eq, g.Type(ir.Bool), size(p.address.Type().Arg(1)), size(g.Type(ir.Void)))
	g.EmitIntrinsic(intrinsic.StaticAssert, g.Type(ir.Void), same,
		g.StringConst("cannot pass this value by reference, because the data layout of its buffer differs from the natural layout; pass one of its members"))
}

func (g *generator) invoke(callee *check.Callee, args arguments, handler *check.Catch) *ir.Inst {
	t := g.outcomeType(callee.Result, callee.Throws)
	var result *ir.Inst
	if callee.Witness == nil && instructionOf(callee.Function) != nil {
		result = g.instruction(callee.Function, t, args.values)
	} else {
		result = g.describeCall(g.Emit(ir.Call, t, append([]*ir.Inst{g.callee(callee)}, args.values...)...))
	}
	for _, copyOut := range args.copyOut {
		copyOut()
	}
	if callee.Throws != nil {
		element := func(n int) *ir.Inst { return g.Emit(ir.Field, t.Arg(n), result, g.Int32(n)) }
		g.If(element(outcomeFailed), func() { g.nested(func() { g.throw(element(outcomeError), handler) }) }, nil)
		if t.Arg(outcomeResult).Op == ir.Void {
			return g.voidValue()
		}
		return element(outcomeResult)
	}
	if t.Op == ir.Void {
		return g.voidValue()
	}
	return result
}
