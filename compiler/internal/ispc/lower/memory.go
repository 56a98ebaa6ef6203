package lower

// This file moves values to and from memory, a scalar at a time.

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types"
)

// A value is the result of an expression: its scalar components or, if it is large, a private copy in memory.
type value struct {
	scalars []*ir.Inst
	stored  *lvalue
}

func scalarized(scalars ...*ir.Inst) value { return value{scalars: scalars} }

// A lvalue is an object in memory. Its address, and its slot if it is in soa data, may have lanes.
type lvalue struct {
	typ           *types.Type
	address, slot *ir.Inst
}

func (g *generator) lvalue(p check.LValue) lvalue {
	defer g.At(p.Pos())()
	switch p := p.(type) {
	case *check.Named:
		if p.Variable.Global {
			return lvalue{typ: p.Type(), address: g.global(g.program, p.Variable, p.Pos())}
		}
		return lvalue{typ: p.Type(), address: g.variables[p.Variable]}
	case *check.Dereference:
		pointer := g.expr(p.Pointer).scalars
		if len(pointer) == 2 {
			return lvalue{p.Type(), pointer[0], pointer[1]}
		}
		return lvalue{typ: p.Type(), address: pointer[0]}
	case *check.Member:
		return g.componentOf(g.lvalue(p.Base), p.Index)
	case *check.Element:
		base, index := g.lvalue(p.Base), g.scalar(p.Index)
		element := g.elementOf(base, index)
		g.noteIndex(base, index, element)
		return element
	}
	return g.spill(p.Type(), g.expr(p.(*check.Temporary).Value))
}

func (g *generator) componentOf(aggregate lvalue, n int) lvalue {
	component := g.component(aggregate.typ, n)
	return lvalue{component.typ, g.Offset(aggregate.address, g.Int32(component.offset)), aggregate.slot}
}

func (g *generator) elementOf(array lvalue, index *ir.Inst) lvalue {
	return lvalue{array.typ.Elem, g.advance(array.address, index, g.sizeOf(array.typ.Elem)), array.slot}
}

// advance moves an address by count things of the given size.
func (g *generator) advance(address, count *ir.Inst, size int) *ir.Inst {
	if count.IsSplatConst() {
		return g.Offset(address, g.Int(count.Type(), int(count.Signed())*size))
	}
	return g.Offset(address, g.Apply(ir.Mul, count, g.Int(count.Type(), size)))
}

// scalarAddress returns the address, or the addresses, of what the gang accesses in a scalar.
func (g *generator) scalarAddress(p lvalue) *ir.Inst {
	t := g.scalarType(p.typ)
	size := t.Element().ByteSize()
	switch {
	case p.slot != nil && p.typ.IsSOA():
		return g.advance(p.address, p.slot, size)
	case p.address.HasLanes() && t.Op == ir.Lanes:
		return g.Offset(p.address, g.Ramp(g.Lanes, 0, size)) // each lane's own lane of its own object
	}
	return p.address
}

func (g *generator) loadScalars(p lvalue) []*ir.Inst {
	if !isScalar(p.typ) {
		var scalars []*ir.Inst
		for n := range componentCount(p.typ) {
			scalars = append(scalars, g.loadScalars(g.componentOf(p, n))...)
		}
		return scalars
	}
	t, address := g.scalarType(p.typ), g.scalarAddress(p)
	if address.HasLanes() {
		return []*ir.Inst{g.Emit(ir.Gather, g.Varying(t.Element()), address, g.ActiveMask())}
	}
	return []*ir.Inst{g.Load(t, address)}
}

// storeScalars stores as many scalar components as p has, and returns the rest.
func (g *generator) storeScalars(p lvalue, scalars []*ir.Inst) []*ir.Inst {
	if !isScalar(p.typ) {
		for n := range componentCount(p.typ) {
			scalars = g.storeScalars(g.componentOf(p, n), scalars)
		}
		return scalars
	}
	if address := g.scalarAddress(p); address.HasLanes() {
		g.Do(ir.Scatter, address, g.Vary(scalars[0]), g.ActiveMask())
	} else {
		g.Store(address, g.matchLanes(g.scalarType(p.typ), scalars[0]))
	}
	return scalars[1:]
}

// matchLanes gives a scalar the lanes that t has. A member declared uniform has none even when it is read
// through a varying address, and then takes the value of the first active lane.
func (g *generator) matchLanes(t, scalar *ir.Inst) *ir.Inst {
	if scalar.HasLanes() && t.Op != ir.Lanes {
		return g.Extract(scalar, g.FirstActive(g.ActiveMask()))
	}
	return g.Splat(t, scalar)
}

// load reads p as a value of type t.
func (g *generator) load(t *types.Type, p lvalue) value {
	switch {
	case g.isScalarized(t) && p.address.HasLanes():
		return g.reshape(t, scalarized(g.loadScalars(p)...))
	case g.isScalarized(t):
		return scalarized(g.loadScalars(p)...)
	}
	copied := g.temporary(t)
	g.copy(copied, p)
	return value{stored: &copied}
}

func (g *generator) store(p lvalue, v value) {
	if v.stored != nil {
		g.copy(p, *v.stored)
	} else {
		g.storeScalars(p, v.scalars)
	}
}

// copy assigns one object to another of the same shape. Their variability may differ.
func (g *generator) copy(to, from lvalue) {
	switch {
	case g.isScalarized(to.typ):
		g.storeScalars(to, g.loadScalars(from))
	case isContiguousUniform(to) && isContiguousUniform(from):
		g.Do(ir.MemMove, to.address, from.address, g.Int32(g.sizeOf(to.typ)))
	case to.typ.Kind == types.Array:
		g.CountedLoop(g.Int32(0), g.Int32(to.typ.Len), g.Int32(1), func(index *ir.Inst) {
			g.copy(g.elementOf(to, index), g.elementOf(from, index))
		})
	default:
		for n := range componentCount(to.typ) {
			g.copy(g.componentOf(to, n), g.componentOf(from, n))
		}
	}
}

// isContiguousUniform reports whether p is one run of bytes that no mask applies to.
func isContiguousUniform(p lvalue) bool {
	_, hasLanes := p.typ.FindMember(func(m types.Member) bool { return m.Type.IsVarying() || m.Type.IsSOA() })
	return !p.address.HasLanes() && p.slot == nil && p.typ.IsUniform() && !hasLanes
}

func (g *generator) temporary(t *types.Type) lvalue {
	v := &check.Variable{Name: "temporary", Type: t, Pos: g.Pos}
	return lvalue{typ: t, address: g.Var(g.storageType(v), "")}
}

// spill returns an lvalue that stores v and nothing else refers to.
func (g *generator) spill(t *types.Type, v value) lvalue {
	if v.stored != nil {
		return *v.stored
	}
	p := g.temporary(t)
	g.store(p, v)
	return p
}

// initialize gives a new object its first value, with no copy made on the way.
func (g *generator) initialize(p lvalue, e check.Expr) {
	if g.isScalarized(p.typ) && !p.typ.IsSOA() {
		g.store(p, g.expr(e))
		return
	}
	switch e := e.(type) {
	case *check.Zero:
		g.clear(p.address, g.sizeOf(p.typ))
	case *check.Aggregate:
		if count := len(e.Elements); count < componentCount(p.typ) {
			g.clear(g.componentOf(p, count).address, g.sizeOf(p.typ)-g.component(p.typ, count).offset)
		}
		for n, element := range e.Elements {
			g.initialize(g.componentOf(p, n), element)
		}
	case *check.Load:
		g.copy(p, g.lvalue(e.LValue))
	default:
		g.store(p, g.expr(e))
	}
}

func (g *generator) clear(address *ir.Inst, size int) {
	g.Do(ir.MemSet, address, g.Zero(g.Type(ir.I8)), g.Int32(size))
}
