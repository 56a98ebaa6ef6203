package lower

// This file lowers operators and conversions. On a short vector, they apply to each element.

import (
	"github.com/lanewise/lanewise/compiler/internal/constant"
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

func mapScalars(v value, compute func(n int, scalar *ir.Inst) *ir.Inst) value {
	scalars := make([]*ir.Inst, len(v.scalars))
	for n, scalar := range v.scalars {
		scalars[n] = compute(n, scalar)
	}
	return scalarized(scalars...)
}

func (g *generator) unary(e *check.Unary) value {
	op, _ := e.Op.Instruction(e.Type().Base().Kind)
	return mapScalars(g.expr(e.Operand), func(_ int, x *ir.Inst) *ir.Inst { return g.Apply(op, x) })
}

func (g *generator) binary(e *check.Binary) value {
	left, right := g.expr(e.Left), g.expr(e.Right)
	op, swapped := e.Op.Instruction(e.Left.Type().Base().Kind)
	if swapped {
		left, right = right, left
	}
	return mapScalars(left, func(n int, x *ir.Inst) *ir.Inst {
		y := right.scalars[n]
		switch {
		case op.IsComparison():
			return g.Compare(op, x, y)
		case op.IsShift() && !y.HasLanes():
			y = g.Resize(ir.ZExt, g.Type(ir.I32), y)
		}
		return g.Apply(op, x, y)
	})
}

func (g *generator) convert(e *check.Convert) value {
	v, from, to := g.expr(e.Operand), e.Operand.Type(), e.Type()
	switch {
	case from.IsSlice() && to.IsSlice():
		return v
	case from.IsSlice():
		address := g.convertScalar(v.scalars[0], types.Pointer, types.Uint64)
		slot := g.convertScalar(v.scalars[1], types.Uint32, types.Uint64)
		return scalarized(g.convertScalar(g.Apply(ir.Or, g.Apply(ir.Shl, address, g.Int32(32)), slot), types.Uint64, to.Kind))
	}
	v = mapScalars(v, func(_ int, x *ir.Inst) *ir.Inst { return g.convertScalar(x, from.Base().Kind, to.Base().Kind) })
	if to.IsSlice() {
		return g.pointerTo(to, lvalue{address: v.scalars[0]})
	}
	return v
}

func (g *generator) convertScalar(x *ir.Inst, from, to types.Kind) *ir.Inst {
	return g.ConvertNumber(x, from.IsSigned(), g.Type(constant.ScalarType(to)), to.IsSigned())
}

func (g *generator) logical(e *check.Logical) value {
	left, t := g.scalar(e.Left), g.scalarType(e.Type())
	if isSpeculatable(e.Right) {
		op, _ := e.Op.Instruction(types.Bool)
		return scalarized(g.Apply(op, g.Splat(t, left), g.scalar(e.Right)))
	}
	right := func() value { return g.expr(e.Right) }
	if e.Op == check.And {
		return g.choose(left, right, func() value { return scalarized(g.Zero(t)) })
	}
	return g.choose(left, func() value { return scalarized(g.Ones(t)) }, right)
}

func (g *generator) conditional(e *check.Conditional) value {
	condition, t := g.expr(e.Condition).scalars, e.Type()
	if e.Condition.Type().Kind == types.Vector || isSpeculatable(e.Then) && isSpeculatable(e.Else) && g.isScalarized(t) {
		then, otherwise := g.expr(e.Then), g.expr(e.Else)
		if !condition[0].HasLanes() || allHaveLanes(then.scalars) {
			return mapScalars(then, func(n int, x *ir.Inst) *ir.Inst {
				return g.Select(condition[n%len(condition)], x, otherwise.scalars[n])
			})
		}
	}
	if g.isScalarized(t) {
		return g.choose(condition[0], func() value { return g.expr(e.Then) }, func() value { return g.expr(e.Else) })
	}
	result := g.temporary(t)
	g.If(condition[0], func() { g.store(result, g.expr(e.Then)) }, func() { g.store(result, g.expr(e.Else)) })
	return value{stored: &result}
}

func allHaveLanes(scalars []*ir.Inst) bool {
	for _, scalar := range scalars {
		if !scalar.HasLanes() {
			return false
		}
	}
	return true
}

// choose computes one of two scalarized values, each only in the lanes that select it.
func (g *generator) choose(condition *ir.Inst, then, otherwise func() value) value {
	return scalarized(g.Choose(condition, func() []*ir.Inst { return then().scalars }, func() []*ir.Inst { return otherwise().scalars })...)
}

// isSpeculatable reports whether e is short, and safe to compute in lanes that do not select it.
func isSpeculatable(e check.Expr) bool {
	budget := 16
	var isCheap func(e check.Expr) bool
	isCheap = func(e check.Expr) bool {
		if budget--; budget < 0 {
			return false
		}
		switch e := e.(type) {
		case *check.Const, *check.Bound:
			return true
		case *check.Load:
			return isVariableOrMember(e.LValue)
		case *check.Convert:
			return isCheap(e.Operand)
		case *check.Broadcast:
			return isCheap(e.Operand)
		case *check.Unary:
			return isCheap(e.Operand)
		case *check.Binary:
			return e.Op != check.Divide && e.Op != check.Remainder && isCheap(e.Left) && isCheap(e.Right)
		case *check.Logical:
			return isCheap(e.Left) && isCheap(e.Right)
		case *check.Conditional:
			return isCheap(e.Condition) && isCheap(e.Then) && isCheap(e.Else)
		}
		return false
	}
	return isCheap(e)
}

// isVariableOrMember reports whether p is a variable or a member of one, and so certain to exist.
func isVariableOrMember(p check.LValue) bool {
	if member, ok := p.(*check.Member); ok {
		return isVariableOrMember(member.Base)
	}
	_, named := p.(*check.Named)
	return named
}
