// This file works out the values that are known before the program runs: constants, and addresses
// in globals.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/types"
)

func (c *checker) staticInitializer(v *Variable, e Expr) Expr {
	known := c.static(e)
	if known == nil && !isInvalid(e.Type()) {
		c.errorf(e.Pos(), "%q has static storage, so its initializer must be a constant", v.Name)
	}
	return known
}

// static returns e in the form that Variable.Initial takes, or nil if it must wait until run time.
func (c *checker) static(e Expr) Expr {
	switch e := e.(type) {
	case *Const, *Zero, *StaticAddress:
		return e
	case *Aggregate:
		components := make([]Expr, len(e.Elements))
		for i, element := range e.Elements {
			if components[i] = c.static(element); components[i] == nil {
				return nil
			}
		}
		return &Aggregate{e.value, components}
	}
	if address, ok := c.staticAddress(e); ok && e.Type().Kind == types.Pointer && !e.Type().IsSlice() {
		address.value = valueAt(e.Pos(), e.Type())
		return &address
	}
	return nil
}

// staticAddress works out a pointer, or the address of an lvalue, that lies in a global.
func (c *checker) staticAddress(node any) (StaticAddress, bool) {
	switch n := node.(type) {
	case *StaticAddress:
		return *n, true
	case *Named:
		return StaticAddress{Variable: n.Variable}, n.Variable.Global
	case *AddressOf:
		return c.staticAddress(n.LValue)
	case *Broadcast:
		return c.staticAddress(n.Operand)
	case *Convert:
		address, ok := c.staticAddress(n.Operand)
		return address, ok && n.typ.Kind == types.Pointer
	case *Dereference:
		return c.staticAddress(n.Pointer)
	case *Member:
		address, ok := c.staticAddress(n.Base)
		address.Offset += c.layout.Of(n.Base.Type()).Offsets[n.Index]
		return address, ok && address.Variable != nil
	case *Element:
		return c.staticElement(n.Base, n.Index, n.typ)
	case *PointerAdd:
		address, ok := c.staticElement(n.Pointer, n.Count, n.typ.Elem)
		return address, ok && !n.typ.IsSlice()
	}
	return StaticAddress{}, false
}

func (c *checker) staticElement(base any, index Expr, elem *types.Type) (StaticAddress, bool) {
	address, ok := c.staticAddress(base)
	k, isConst := index.(*Const)
	if !ok || !isConst || len(k.Bits) > 1 || address.Variable == nil {
		return address, false
	}
	address.Offset += k.integer() * c.layout.Size(elem)
	return address, true
}

func (c *checker) integerConstant(e syntax.Expr, what string) (*Const, bool) {
	v := c.value(e)
	k, ok := v.(*Const)
	if ok && len(k.Bits) == 1 && (k.typ.Kind.IsInteger() || k.typ.Kind == types.Bool) {
		return k, true
	}
	if !isInvalid(v.Type()) {
		c.errorf(e.Pos(), "%s must be a constant integer", what)
	}
	return nil, false
}

// integerIn evaluates an expression that must be a constant integer from low to high.
func (c *checker) integerIn(e syntax.Expr, what string, low, high int64) (int64, bool) {
	k, ok := c.integerConstant(e, what)
	if !ok {
		return 0, false
	}
	n := k.integer()
	if n < low || n > high || n < 0 && k.typ.Kind == types.Uint64 {
		c.errorf(e.Pos(), "%s must be from %d to %d, not %s", what, low, high, k.format())
		return 0, false
	}
	return n, true
}

func (c *checker) powerOfTwo(e syntax.Expr, what string, high int64) (int, bool) {
	n, ok := c.integerIn(e, what, 1, high)
	if ok && n&(n-1) != 0 {
		c.errorf(e.Pos(), "%s must be a power of two, not %d", what, n)
		return 0, false
	}
	return int(n), ok
}
