package lower

// This file has both ends of a call between ISPC functions. A small value is passed as its
// leaves. A larger one is passed as the address of a copy, and returned through an address that
// comes before the other parameters.

import (
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

func (l *Lowerer) isPassedDirectly(t *types.Type) bool {
	return l.hasAtMostScalars(t, maxDirectComponents)
}

func (l *Lowerer) passedTypes(t *types.Type) []*ir.Inst {
	if l.isPassedDirectly(t) {
		return l.scalarTypes(t)
	}
	return []*ir.Inst{l.module.Type(ir.Ptr)}
}

func (l *Lowerer) funcType(signature *types.Signature) *ir.Inst {
	m := l.module
	result, params := m.Type(ir.Void), []*ir.Inst(nil)
	switch scalars := l.passedTypes(signature.Result); {
	case !l.isPassedDirectly(signature.Result):
		params = scalars
	case len(scalars) == 1:
		result = scalars[0]
	case len(scalars) > 1:
		result = m.TupleType(scalars...)
	}
	for _, param := range signature.Parameters {
		params = append(params, l.passedTypes(param.Type)...)
	}
	if signature.Task {
		params = append(params, slices.Repeat([]*ir.Inst{m.Type(ir.I32)}, len(check.TaskParameterNames))...)
	}
	return m.FuncType(result, params...)
}

// pass returns the arguments that carry v, of type t.
func (g *generator) pass(t *types.Type, v value) []*ir.Inst {
	if g.isPassedDirectly(t) {
		return v.scalars
	}
	return []*ir.Inst{g.spill(t, v).address}
}

// receive takes a value of type t off the front of params.
func (g *generator) receive(t *types.Type, params *[]*ir.Inst) value {
	count := len(g.passedTypes(t))
	taken := (*params)[:count]
	*params = (*params)[count:]
	if g.isPassedDirectly(t) {
		return scalarized(taken...)
	}
	return g.valueAt(lvalue{typ: t, address: taken[0]})
}

// valueAt returns the value in an lvalue that nothing else will write to.
func (g *generator) valueAt(p lvalue) value {
	if g.isScalarized(p.typ) {
		return g.load(p.typ, p)
	}
	return value{stored: &p}
}

// takeResultAddress takes off params the address that a result of type t goes to, if there is one.
func (g *generator) takeResultAddress(t *types.Type, params *[]*ir.Inst) {
	if !g.isPassedDirectly(t) {
		g.result = &lvalue{typ: t, address: (*params)[0]}
		*params = (*params)[1:]
	}
}

func (g *generator) functionBody(f *check.Function, params []*ir.Inst, trapsAtEnd bool) {
	g.source = f
	signature := f.Type.Signature
	g.takeResultAddress(signature.Result, &params)
	for _, v := range slices.Concat(f.Parameters, f.TaskParameters) {
		if len(g.passedTypes(v.Type)) > 0 {
			params[0].SetName(v.Name)
		}
		received := g.receive(v.Type, &params)
		g.store(g.declare(v), received)
	}
	body := func() { g.block(f.Body) }
	if f.HasGoto {
		body = func() { g.bodyWithLabels(f.Body) }
	}
	if signature.Unmasked || signature.ExternC {
		g.unmasked(body)
	} else {
		body()
	}
	switch {
	case g.Terminated():
	case trapsAtEnd:
		g.Pos = f.Body.End
		g.Trap(fmt.Sprintf("%q reached its end without returning a value", f.Name))
	default:
		results := g.Block().Parent().Type().ResultType().Components()
		for n, t := range results {
			results[n] = g.Poison(t)
		}
		g.Do(ir.Return, results...)
	}
}

// emitReturn returns v from the function.
func (g *generator) emitReturn(v value) {
	if g.result != nil {
		g.store(*g.result, v)
		v = value{}
	}
	g.leave(0, v.scalars, func(results []*ir.Inst) { g.Do(ir.Return, results...) })
}

// A pendingCall is a call whose operands have been evaluated.
type pendingCall struct {
	signature *types.Signature
	target    *ir.Inst
	args      []*ir.Inst
}

func (g *generator) prepareCall(e *check.Call) pendingCall {
	var c pendingCall
	if e.Function != nil {
		c.signature, c.target = e.Function.Type.Signature, g.functionVariant(g.program, g.findOverride(e.Function, g.source), e.Pos(), e == g.discarded)
	} else {
		c.signature, c.target = e.Pointer.Type().Elem.Signature, g.scalar(e.Pointer)
	}
	for _, argument := range e.Arguments {
		c.args = append(c.args, g.pass(argument.Type(), g.expr(argument))...)
	}
	return c
}

// discard evaluates e for its side effects.
func (g *generator) discard(e check.Expr) {
	switch e := e.(type) {
	case *check.Sequence:
		g.discardAll(e.Effects)
		if e.Result != nil {
			g.discard(e.Result)
		}
		return
	case *check.Call:
		g.discarded = e
	}
	g.expr(e)
}

func (g *generator) discardAll(list []check.Expr) {
	for _, e := range list {
		g.discard(e)
	}
}

func (g *generator) call(e *check.Call) value {
	if f := e.Function; f != nil && f.Library {
		if ops, ok := intrinsics[f.Name]; ok {
			return g.intrinsic(ops, e)
		}
		if message, ok := trapMessages[f.Name]; ok {
			// In a region, so that whatever follows in the expression has a block to go in.
			g.Region(ir.Region, "trapped", func(*ir.Inst) { g.Trap(message) })
			return value{}
		}
	}
	return g.invoke(g.prepareCall(e), e.Type())
}

// invoke makes a call, and returns its result as a value of type t. Through a varying pointer,
// each target is called once, with the lanes that point at it.
func (g *generator) invoke(c pendingCall, t *types.Type) value {
	if c.target.HasLanes() {
		result := g.temporary(t)
		g.ForEachUnique(c.target, func(target *ir.Inst) {
			g.store(result, g.invoke(pendingCall{c.signature, target, c.args}, c.signature.Result))
		})
		return g.valueAt(result)
	}
	if c.target.Op != ir.Func && g.isSharedWithC(c.signature) {
		return g.callThroughC(c)
	}
	resultType := g.funcType(c.signature).ResultType()
	if !g.isPassedDirectly(c.signature.Result) {
		result := g.temporary(c.signature.Result)
		g.Emit(ir.Call, resultType, slices.Concat([]*ir.Inst{c.target, result.address}, c.args)...)
		return g.valueAt(result)
	}
	return g.unpackResults(g.Emit(ir.Call, resultType, slices.Concat([]*ir.Inst{c.target}, c.args)...))
}

func (g *generator) unpackResults(call *ir.Inst) value {
	resultType := call.Type()
	return mapScalars(scalarized(resultType.Components()...), func(n int, t *ir.Inst) *ir.Inst {
		if resultType.Op != ir.Tuple {
			return call
		}
		return g.Emit(ir.Field, t, call, g.Int32(n))
	})
}
