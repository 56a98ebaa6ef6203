package lower

// This file lowers lvalues: variables, fields, elements, swizzles, bit-fields and accessors.

import (
	"fmt"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

// An lvalue has been evaluated, and can be read and written any number of times. It has an address,
// or else a way to read it and, unless what is written to it is lost, a way to write it.
type lvalue struct {
	typ     *ir.Inst
	address *ir.Inst
	read    func() *ir.Inst
	write   func(value *ir.Inst)
	// variable is set if the lvalue is an entire variable.
	variable *check.Variable
}

func memory(address, t *ir.Inst) lvalue { return lvalue{typ: t, address: address} }

func temporary(value, t *ir.Inst) lvalue {
	return lvalue{typ: t, read: func() *ir.Inst { return value }}
}

func (g *generator) load(p lvalue) *ir.Inst {
	if p.address != nil {
		return g.Load(p.typ, p.address)
	}
	return p.read()
}

func (g *generator) store(p lvalue, value *ir.Inst) {
	if p.address != nil {
		g.Store(p.address, value)
		g.forgetWitness(p.variable)
	} else if p.write != nil {
		p.write(value)
	}
}

// copyToLocal returns a new variable that has the value of p.
func (g *generator) copyToLocal(p lvalue) lvalue {
	value := g.load(p)
	copied := memory(g.Local(p.typ, ""), p.typ)
	g.store(copied, value)
	return copied
}

func (g *generator) addressOrCopy(p lvalue) *ir.Inst {
	if p.address == nil {
		p = g.copyToLocal(p)
	}
	return p.address
}

// modify lets change work on p in memory, by way of a copy if p has no address.
func (g *generator) modify(p lvalue, change func(inMemory lvalue)) {
	if p.address != nil {
		change(p)
		return
	}
	copied := g.copyToLocal(p)
	change(copied)
	g.store(p, g.load(copied))
}

func (g *generator) lowerLValue(p check.LValue) lvalue {
	defer g.At(p.Pos())()
	switch p := p.(type) {
	case *check.VariableLValue:
		address := g.address(p.Variable)
		if len(p.Arguments) > 0 {
			return memory(g.specialize(address, p.Arguments), g.term(p.Type()))
		}
		return lvalue{typ: address.Type().Arg(0), address: address, variable: p.Variable}
	case *check.Temporary:
		value := g.expr(p.Value)
		return temporary(value, g.term(p.Type()))
	case *check.Deref:
		pointer := g.expr(p.Pointer)
		return memory(pointer, g.term(p.Type()))
	case *check.FieldLValue:
		base := g.lowerLValue(p.Base)
		return g.selectElement(base, ir.Field, g.count(p.Index), g.term(p.Type()))
	case *check.ElementLValue:
		base, index := g.lowerLValue(p.Base), g.expr(p.Index)
		return g.selectElement(base, ir.Element, index, g.term(p.Type()))
	case *check.SwizzleLValue:
		return g.swizzle(p)
	case *check.BitsLValue:
		return g.bitField(p)
	case *check.AccessorLValue:
		return g.accessor(p)
	case *check.OpenedLValue:
		return g.lowerOpenedLValue(p)
	case *check.ConvertedLValue:
		base := g.lowerLValue(p.Base)
		t := g.term(p.Type())
		return lvalue{
			typ:   t,
			read:  func() *ir.Inst { return g.math(t, ir.Convert, g.load(base)) },
			write: func(value *ir.Inst) { g.store(base, g.math(base.typ, ir.Convert, value)) },
		}
	case *check.PackLValue:
		return g.lowerPackLValue(p)
	}
	panic(fmt.Sprintf("lower: unknown lvalue %T", p))
}

// selectElement returns the Field or Element of base, of type t, that index picks.
func (g *generator) selectElement(base lvalue, op ir.Op, index, t *ir.Inst) lvalue {
	if base.address != nil {
		addressOp, layout := ir.FieldAddress, g.Type(ir.Void)
		if op == ir.Element {
			addressOp = ir.ElementAddress
		}
		if pointer := base.address.Type(); pointer != nil && pointer.Op == ir.PointerTo {
			layout = pointer.Arg(1)
		}
		return memory(g.Emit(addressOp, g.Compound(ir.PointerTo, t, layout), base.address, index), t)
	}
	p := lvalue{typ: t, read: func() *ir.Inst { return g.Emit(op, t, g.load(base), index) }}
	if base.write != nil {
		p.write = func(value *ir.Inst) {
			g.modify(base, func(aggregate lvalue) { g.store(g.selectElement(aggregate, op, index, t), value) })
		}
	}
	return p
}

// selectNth returns element n of a vector, matrix or tuple.
func (g *generator) selectNth(aggregate lvalue, n int) lvalue {
	switch t := aggregate.typ; t.Op {
	case ir.Vector, ir.Matrix:
		return g.selectElement(aggregate, ir.Element, g.Int32(n), t.ElementType())
	case ir.Tuple:
		return g.selectElement(aggregate, ir.Field, g.Int32(n), t.Arg(n))
	}
	return g.selectElement(aggregate, ir.Field, g.Int32(n), g.Compound(ir.PackElement, aggregate.typ, g.Int32(n)))
}

// swizzle writes only the elements that it names, so that threads can share a vector in a buffer.
func (g *generator) swizzle(p *check.SwizzleLValue) lvalue {
	base := g.lowerLValue(p.Base)
	base.typ = g.term(p.Base.Type())
	t := g.term(p.Type())
	follow := func(from lvalue, path []int) lvalue {
		for _, n := range path {
			from = g.selectNth(from, n)
		}
		return from
	}
	read := func() *ir.Inst {
		aggregate := temporary(g.load(base), base.typ)
		elements := make([]*ir.Inst, len(p.Paths))
		for n, path := range p.Paths {
			elements[n] = g.load(follow(aggregate, path))
		}
		return g.Emit(ir.Make, t, elements...)
	}
	write := func(value *ir.Inst) {
		source := temporary(value, t)
		g.modify(base, func(aggregate lvalue) {
			for n, path := range p.Paths {
				g.store(follow(aggregate, path), g.load(g.selectNth(source, n)))
			}
		})
	}
	return lvalue{typ: t, read: read, write: write}
}

func (g *generator) bitField(p *check.BitsLValue) lvalue {
	base := g.lowerLValue(p.Base)
	t, word := g.term(p.Type()), base.typ
	mask := ir.Truncate(^uint64(0), p.Width) << p.Offset
	read := func() *ir.Inst {
		bits := g.math(word, ir.And, g.load(base), g.Const(word, mask))
		value := g.math(t, ir.Convert, g.math(word, ir.ShiftRight, bits, g.Int(word, p.Offset)))
		if !t.IsInteger() {
			return value
		}
		unusedBitCount := g.Int(t, t.Width()-p.Width) // shifting up and down again extends the sign
		return g.math(t, ir.ShiftRight, g.math(t, ir.ShiftLeft, value, unusedBitCount), unusedBitCount)
	}
	write := func(value *ir.Inst) {
		bits := g.math(word, ir.ShiftLeft, g.math(word, ir.Convert, value), g.Int(word, p.Offset))
		others := g.math(word, ir.And, g.load(base), g.Const(word, ^mask))
		g.store(base, g.math(word, ir.Or, others, g.math(word, ir.And, bits, g.Const(word, mask))))
	}
	return lvalue{typ: t, read: read, write: write}
}

func (g *generator) accessor(p *check.AccessorLValue) lvalue {
	var receiver lvalue
	if p.Receiver != nil {
		receiver = g.lowerLValue(p.Receiver)
	}
	indices := g.exprs(p.Indices...)
	t := g.term(p.Type())
	call := func(accessor *check.Callee, this lvalue, last ...*ir.Inst) *ir.Inst {
		defer g.At(p.Pos())()
		var args arguments
		if p.Receiver != nil {
			mode := accessor.Function.Parameters[0].Mode
			// A ref accessor's result may point into "this", which must then not be a copy.
			if mode == check.InOut && (accessor == p.Ref || accessor.Function.Parameters[0].NeedsAddress || isUnaliased(p.Receiver, nil)) {
				mode = check.Ref
			}
			g.pass(&args, this, mode)
		}
		args.values = append(append(args.values, indices...), last...)
		return g.invoke(accessor, args, nil)
	}
	switch {
	case p.Ref == nil:
		accessed := lvalue{typ: t, read: func() *ir.Inst { return call(p.Get, receiver) }}
		if p.Set != nil {
			accessed.write = func(value *ir.Inst) { call(p.Set, receiver, value) }
		}
		return accessed
	case receiver.write == nil || p.Ref.Function.Parameters[0].Mode == check.In:
		return memory(call(p.Ref, receiver), t)
	}
	return lvalue{
		typ:   t,
		read:  func() *ir.Inst { return g.Load(t, call(p.Ref, g.copyToLocal(receiver))) },
		write: func(value *ir.Inst) { g.modify(receiver, func(this lvalue) { g.Store(call(p.Ref, this), value) }) },
	}
}

func (g *generator) lowerOpenedLValue(p *check.OpenedLValue) lvalue {
	base := g.lowerLValue(p.Base)
	current := base
	if base.variable != p.Owner {
		existential := g.load(base)
		g.define(p.Owner, existential)
		g.opened[p.Owner] = opening{g.Emit(ir.ExistentialWitness, g.witnessType(p.Owner.Type), existential), true}
		current = temporary(existential, base.typ)
	}
	witness, t := g.term(p.Witness), g.term(p.Type())
	return lvalue{
		typ:   t,
		read:  func() *ir.Inst { return g.Emit(ir.ExistentialValue, t, g.load(current)) },
		write: func(value *ir.Inst) { g.store(base, g.Emit(ir.MakeExistential, base.typ, value, witness)) },
	}
}

func (g *generator) lowerPackLValue(p *check.PackLValue) lvalue {
	elements := make([]lvalue, len(p.Elements))
	for n, element := range p.Elements {
		elements[n] = g.lowerLValue(element)
	}
	t := g.term(p.Type())
	read := func() *ir.Inst {
		values := make([]*ir.Inst, len(elements))
		for n, element := range elements {
			values[n] = g.load(element)
		}
		return g.Emit(ir.Make, t, values...)
	}
	write := func(pack *ir.Inst) {
		for n, element := range elements {
			g.store(element, g.Emit(ir.Field, element.typ, pack, g.Int32(n)))
		}
	}
	return lvalue{typ: t, read: read, write: write}
}
