package lower

// This file lowers expressions, apart from operators and calls.

import (
	"fmt"
	"math/bits"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// scalar lowers an expression that has one scalar component.
func (g *generator) scalar(e check.Expr) *ir.Inst { return g.expr(e).scalars[0] }

func (g *generator) expr(e check.Expr) value {
	defer g.At(e.Pos())()
	t := e.Type()
	switch e := e.(type) {
	case *check.Const:
		return scalarized(g.ConstLanes(g.scalarType(t), func(n int) uint64 { return e.Bits[n%len(e.Bits)] }))
	case *check.Zero, *check.Aggregate:
		return g.aggregate(e)
	case *check.PerLane:
		lanes := g.Zero(g.scalarType(t))
		for n, lane := range e.Lanes {
			lanes = g.Apply(ir.Insert, lanes, g.Int32(n), g.scalar(lane))
		}
		return scalarized(lanes)
	case *check.StaticAddress:
		return g.pointerTo(t, lvalue{address: g.Offset(g.staticTarget(g.program, e), g.Int32(int(e.Offset)))})
	case *check.Load:
		return g.load(t, g.lvalue(e.LValue))
	case *check.AddressOf:
		return g.pointerTo(t, g.lvalue(e.LValue))
	case *check.Assign:
		return g.assign(e)
	case *check.Bound:
		return g.bound[e]
	case *check.Let:
		for n, name := range e.Names {
			g.bound[name] = g.expr(e.Values[n])
		}
		return g.expr(e.Body)
	case *check.Sequence:
		g.discardAll(e.Effects)
		if e.Result == nil {
			return value{}
		}
		return g.expr(e.Result)
	case *check.Convert:
		return g.convert(e)
	case *check.Broadcast:
		return g.reshape(t, g.expr(e.Operand))
	case *check.Extract:
		return g.extract(e)
	case *check.Unary:
		return g.unary(e)
	case *check.Binary:
		return g.binary(e)
	case *check.PointerAdd:
		return g.pointerAdd(e)
	case *check.PointerDifference:
		return g.pointerDifference(e)
	case *check.Logical:
		return g.logical(e)
	case *check.Conditional:
		return g.conditional(e)
	case *check.Call:
		return g.call(e)
	case *check.Launch:
		g.launch(e)
		return value{}
	case *check.Sync:
		g.sync()
		return value{}
	case *check.Alloca:
		return scalarized(g.Emit(ir.StackAlloc, g.Type(ir.Ptr), g.scalar(e.Size)))
	}
	panic(fmt.Sprintf("lower: unknown expression %T", e))
}

func (g *generator) aggregate(e check.Expr) value {
	t := e.Type()
	if !g.isScalarized(t) {
		p := g.temporary(t)
		g.initialize(p, e)
		return value{stored: &p}
	}
	var scalars []*ir.Inst
	if list, ok := e.(*check.Aggregate); ok {
		for _, element := range list.Elements {
			scalars = append(scalars, g.expr(element).scalars...)
		}
	}
	for _, rest := range g.scalarTypes(t)[len(scalars):] {
		scalars = append(scalars, g.Zero(rest))
	}
	return scalarized(scalars...)
}

// reshape gives v the type t, which differs from its own only in variability.
func (g *generator) reshape(t *types.Type, v value) value {
	if v.stored != nil {
		return g.load(t, *v.stored)
	}
	scalars := g.scalarTypes(t)
	for n, required := range scalars {
		scalars[n] = g.matchLanes(required, v.scalars[n])
	}
	return scalarized(scalars...)
}

// pointerTo returns the pointer of type t to p.
func (g *generator) pointerTo(t *types.Type, p lvalue) value {
	if p.slot == nil {
		p.slot = g.Int32(0)
	}
	return g.reshape(t, scalarized(p.address, p.slot))
}

func (g *generator) assign(e *check.Assign) value {
	p := g.lvalue(e.LValue)
	if e.Previous != nil {
		g.bound[e.Previous] = g.load(e.Previous.Type(), p)
	}
	v := g.expr(e.Value)
	g.store(p, v)
	if e.YieldsPrevious {
		return g.bound[e.Previous]
	}
	return v
}

func (g *generator) extract(e *check.Extract) value {
	aggregate, t := g.expr(e.Operand), e.Operand.Type()
	if aggregate.stored != nil {
		return g.load(e.Type(), g.componentOf(*aggregate.stored, e.Index))
	}
	start := 0
	for n := range e.Index {
		start += len(g.scalarTypes(g.component(t, n).typ))
	}
	return scalarized(aggregate.scalars[start : start+len(g.scalarTypes(e.Type()))]...)
}

func (g *generator) pointerAdd(e *check.PointerAdd) value {
	pointer, count, t := g.expr(e.Pointer).scalars, g.scalar(e.Count), e.Pointer.Type()
	p := lvalue{address: pointer[0]}
	if t.IsSlice() {
		p.slot = pointer[1]
	}
	if t.Slicing == types.Slice {
		width := t.Elem.Variability.SOAWidth()
		slots := g.Apply(ir.Add, g.Splat(count.Type(), p.slot), g.Splat(p.slot.Type(), count))
		count = g.Apply(ir.SShr, slots, g.Int32(bits.TrailingZeros(uint(width))))
		p.slot = g.Apply(ir.And, slots, g.Int(slots.Type(), width-1))
	}
	p.address = g.advance(p.address, count, g.sizeOf(t.Elem))
	return g.pointerTo(e.Type(), p)
}

func (g *generator) pointerDifference(e *check.PointerDifference) value {
	left, right, t := g.expr(e.Left).scalars, g.expr(e.Right).scalars, e.Left.Type()
	i32 := g.Type(ir.I32)
	bytes := g.Apply(ir.Sub, g.Convert(ir.Bitcast, i32, left[0]), g.Convert(ir.Bitcast, i32, right[0]))
	count := g.Apply(ir.SDiv, bytes, g.Int(bytes.Type(), max(1, g.sizeOf(t.Elem))))
	if t.IsSlice() {
		slots := g.Apply(ir.Mul, count, g.Int(count.Type(), t.Elem.Variability.SOAWidth()))
		count = g.Apply(ir.Add, slots, g.Apply(ir.Sub, left[1], right[1]))
	}
	return scalarized(count)
}
