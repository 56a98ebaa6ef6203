// This file checks what is written as a call but is not one, such as sizeof(T).

package check

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func isBuiltinFunction(name string) bool {
	switch name {
	case "sizeof", "alignof", "countof", "__getAddress", "__first", "__last", "__trimFirst", "__trimLast",
		"fwd_diff", "bwd_diff", "__fwd_diff", "__bwd_diff", "__packBranch":
		return true
	}
	return false
}

func (c *checker) builtinCall(callee *syntax.Name, nodes []syntax.Expr) *operand {
	pos, name := callee.Pos(), callee.Name
	switch {
	case name == "__packBranch":
		return c.packBranch(pos, nodes)
	case len(nodes) != 1 && (len(nodes) != 2 || name != "sizeof" && name != "alignof"):
		return c.fail(pos, "%s takes 1 argument", name)
	}
	x := c.expr(nodes[0])
	if strings.HasSuffix(name, "_diff") {
		return c.derivativeOf(pos, name, x)
	}
	switch {
	case x.kind == overloadsOperand:
		return c.fail(x.pos, "%s takes a type or a value, not %s", name, x)
	case x.kind == genericOperand:
		x = c.typeOperand(x.pos, c.asType(x))
	case x.kind == nullOperand && name != "__getAddress":
		x = c.typeOperand(x.pos, c.u.PointerTo(c.u.Void))
	case x.kind == nullOperand:
		x = c.valueOf(c.coerce(x, c.u.PointerTo(c.u.Void)))
	case x.kind != typeOperand:
		x = c.asValue(x)
	}
	switch {
	case !x.isValid():
		return x
	case name == "__getAddress":
		return c.addressOf(pos, x)
	case name == "countof":
		return c.countOf(pos, x)
	case name != "sizeof" && name != "alignof":
		return c.packQuery(pos, name, x)
	case x.typ == c.u.Void && name == "alignof":
		return c.constant(pos, c.u.IntConstant(1))
	case x.typ == c.u.Void:
		return c.constant(pos, c.u.IntConstant(0))
	}
	args := []*slang.Term{x.typ}
	if len(nodes) == 2 {
		args = append(args, c.typeOf(nodes[1]))
		if c.conform(args[1], c.libraryType(pos, "IBufferDataLayout")) == nil {
			return c.fail(nodes[1].Pos(), "%s is not a data layout", args[1])
		}
	}
	return c.constant(pos, c.u.Operate(ir.ParseOp(name), c.u.Int, args...))
}

func (c *checker) countOf(pos source.Pos, x *operand) *operand {
	switch t := c.normal(x.typ); {
	case packOf(t) != nil:
		return c.constant(pos, c.u.Count(packOf(t)))
	case t.Kind == slang.Array || t.Kind == slang.Vector:
		return c.constant(pos, t.Args[1])
	}
	return c.fail(pos, "countof takes a pack, a tuple or an array, not %s", x)
}

// addressOf returns a pointer to an lvalue.
func (c *checker) addressOf(pos source.Pos, x *operand) *operand {
	if !x.isValid() {
		return x
	}
	if x.kind == lvalueOperand {
		if layout := c.layoutOf(x.lvalue); layout != nil {
			return c.valueOf(&AddressOf{valueAt(pos, c.u.Make(slang.Pointer, x.typ, layout)), x.lvalue})
		}
	}
	return c.fail(pos, "cannot take the address of %s: it is not an lvalue in addressable memory", x)
}

// layoutOf returns the layout of the memory that an lvalue is in, or nil if it has no address.
func (c *checker) layoutOf(p LValue) *slang.Type {
	switch p := p.(type) {
	case *VariableLValue:
		return c.u.Void
	case *Deref:
		return c.normal(p.Pointer.Type()).Args[1]
	case *FieldLValue:
		return c.layoutOf(p.Base)
	case *ElementLValue:
		return c.layoutOf(p.Base)
	case *AccessorLValue:
		if p.Ref != nil && p.Ref.Result.Kind == slang.Pointer {
			return p.Ref.Result.Args[1]
		}
	}
	return nil
}
