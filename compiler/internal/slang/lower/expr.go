package lower

// This file lowers expressions. A node's type is lowered after its operands, since it may mention
// the witness of a value that they compute.

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

func (g *generator) exprs(list ...check.Expr) []*ir.Inst {
	values := make([]*ir.Inst, len(list))
	for n, e := range list {
		values[n] = g.expr(e)
	}
	return values
}

func (g *generator) expr(e check.Expr) *ir.Inst {
	defer g.At(e.Pos())()
	switch e := e.(type) {
	case *check.Const:
		if value := g.term(e.Value); value.Type() != nil {
			return value
		}
		return g.ConstExpr(ir.Convert, g.term(e.Type()), g.term(e.Value)) // a lookup has no type of its own
	case *check.Text:
		t := g.stringStruct()
		bytes := g.EmitIntrinsic(intrinsic.String, t.FieldTypes()[0], g.StringConst(e.Value))
		return g.Emit(ir.Make, t, bytes, g.Int32(len(e.Value)))
	case *check.Zero:
		return g.ZeroValue(g.term(e.Type()))
	case *check.Make:
		return g.apply(ir.Make, e, e.Elements...)
	case *check.Fill:
		return g.apply(ir.Fill, e, e.Element)
	case *check.Concat:
		if len(e.Parts) == 1 {
			return g.expr(e.Parts[0])
		}
		return g.apply(ir.Concat, e, e.Parts...)
	case *check.Math:
		operands := g.exprs(e.Operands...)
		return g.math(g.term(e.Type()), e.Op, operands...)
	case *check.InlineCode:
		operands := append(g.exprs(e.Operands...), g.StringConst(e.Text))
		if result := g.EmitIntrinsic(e.Kind, g.term(e.Type()), operands...); result.Type().Op != ir.Void {
			return result
		}
		return g.voidValue()
	case *check.Reinterpret:
		return g.apply(ir.Reinterpret, e, e.Operand)
	case *check.PointerAdd:
		return g.apply(ir.PointerAdd, e, e.Pointer, e.Count)
	case *check.Conditional:
		return g.conditional(e)
	case *check.Load:
		return g.load(g.lowerLValue(e.LValue))
	case *check.AddressOf:
		return g.addressOrCopy(g.lowerLValue(e.LValue))
	case *check.Assign:
		return g.assign(e)
	case *check.Sequence:
		for _, s := range e.Before {
			g.stmt(s)
		}
		return g.expr(e.Result)
	case *check.Call:
		return g.call(e)
	case *check.MakeExistential:
		value := g.expr(e.Operand)
		return g.Emit(ir.MakeExistential, g.term(e.Type()), value, g.term(e.Witness))
	case *check.Derive:
		return g.derive(e)
	case *check.Detach:
		return g.detach(e)
	case *check.Expand:
		return g.expand(e)
	}
	panic(fmt.Sprintf("lower: unknown expression %T", e))
}

// voidValue returns the value of type void.
func (g *generator) voidValue() *ir.Inst { return g.ZeroValue(g.Type(ir.Void)) }

// apply emits the one instruction that e is.
func (g *generator) apply(op ir.Op, e check.Expr, operands ...check.Expr) *ir.Inst {
	values := g.exprs(operands...)
	return g.Emit(op, g.term(e.Type()), values...)
}

func (g *generator) math(t *ir.Inst, op ir.Op, operands ...*ir.Inst) *ir.Inst {
	if op == ir.Convert && operands[0].Type() == t {
		return operands[0]
	}
	return g.Emit(op, t, operands...)
}

func (g *generator) conditional(e *check.Conditional) *ir.Inst {
	condition := g.expr(e.Condition)
	isVoid := e.Type() == g.program.Terms.Void
	arm := func(e check.Expr) func() []*ir.Inst {
		return func() (values []*ir.Inst) {
			if g.nested(func() { values = g.exprs(e) }); isVoid {
				return nil
			}
			return values
		}
	}
	chosen := g.Choose(condition, arm(e.Then), arm(e.Else))
	if isVoid {
		return g.voidValue()
	}
	return chosen[0]
}

func (g *generator) assign(e *check.Assign) *ir.Inst {
	p := g.lowerLValue(e.LValue)
	var previous *ir.Inst
	if e.Previous != nil {
		previous = g.load(p)
		g.define(e.Previous, previous)
	}
	value := g.expr(e.Value)
	if g.store(p, value); e.YieldsPrevious {
		return previous
	}
	return value
}

func (g *generator) expand(e *check.Expand) *ir.Inst {
	body, merge := g.NewBlock("each"), g.NewBlock("endeach")
	g.Do(ir.Each, merge, body, g.count(e.Count))
	g.SetBlock(body)
	g.bound[e.Index] = body.AddParam(g.Type(ir.I32), "index")
	clear(g.open) // a deferred block comes this way more than once
	g.forgetMutableWitnesses()
	g.nested(func() { g.Br(merge, g.expr(e.Body)) })
	g.SetBlock(merge)
	if t := g.term(e.Type()); t.Op != ir.Void {
		return merge.AddParam(t, "")
	}
	merge.AddParam(g.Compound(ir.PackExpand, g.count(e.Count), g.Type(ir.Void)), "")
	return g.voidValue()
}
