// This file works out the types that names stand for: the built-in ones, aliases, and generics.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
	"github.com/lanewise/lanewise/types/slang"
)

var scalarKinds = map[string]types.Kind{
	"bool": types.Bool, "int8_t": types.Int8, "uint8_t": types.Uint8, "int16_t": types.Int16, "uint16_t": types.Uint16,
	"int": types.Int32, "int32_t": types.Int32, "uint": types.Uint32, "uint32_t": types.Uint32, "dword": types.Uint32,
	"int64_t": types.Int64, "uint64_t": types.Uint64, "intptr_t": types.Int64, "uintptr_t": types.Uint64,
	"size_t": types.Uint64, "usize_t": types.Uint64, "ssize_t": types.Int64,
	"half": types.Float16, "float16_t": types.Float16, "float": types.Float, "float32_t": types.Float,
	"double": types.Double, "float64_t": types.Double,
	"min16float": types.Float16, "min16int": types.Int16, "min16uint": types.Uint16,
}

// builtinType returns the type of a name such as float, float3 or float3x4, or nil.
func (c *checker) builtinType(name string) *slang.Type {
	switch name {
	case "void":
		return c.u.Void
	case "String", "string":
		return c.u.String
	}
	if kind, ok := scalarKinds[name]; ok {
		return c.u.Scalar(kind)
	}
	dimension := func(text string) (string, *slang.Term) {
		if n := len(text) - 1; n > 0 && '1' <= text[n] && text[n] <= '4' {
			return text[:n], c.u.IntConstant(int(text[n] - '0'))
		}
		return "", nil
	}
	stem, last := dimension(name)
	if kind, ok := scalarKinds[stem]; ok {
		return c.u.Make(slang.Vector, c.u.Scalar(kind), last)
	}
	if front, isMatrix := strings.CutSuffix(stem, "x"); isMatrix {
		stem, rows := dimension(front)
		if kind, ok := scalarKinds[stem]; ok {
			return c.u.Make(slang.Matrix, c.u.Scalar(kind), rows, last)
		}
	}
	return nil
}

func isBuiltinGeneric(name string) bool {
	return name == "vector" || name == "matrix" || name == "Array" || name == "Ptr" || name == "Tuple"
}

// builtinGeneric returns a vector, matrix, array, pointer or tuple type.
func (c *checker) builtinGeneric(pos source.Pos, name string, args []*slang.Term) *slang.Type {
	if name == "Tuple" {
		if args == nil {
			return c.fail(pos, "Tuple needs its element types; the one with none is Tuple<>").typ
		}
		return c.u.Make(slang.Tuple, c.u.Concat(args...))
	}
	if len(args) == 0 && (name == "vector" || name == "matrix") {
		args = []*slang.Term{c.u.Float}
	}
	if len(args) == 0 || args[0].IsValue() {
		return c.fail(pos, "the first argument of %s must be a type", name).typ
	}
	switch element, rest := args[0], args[1:]; {
	case name == "vector" && len(rest) <= 1:
		return c.u.Make(slang.Vector, element, c.dimension(pos, rest, 0))
	case name == "matrix" && len(rest) <= 3: // matrixOrder reads the last, which is its layout
		markErased(rest[min(2, len(rest)):])
		return c.u.Make(slang.Matrix, element, c.dimension(pos, rest, 0), c.dimension(pos, rest, 1))
	case name == "Array" && len(rest) == 0:
		return c.u.Make(slang.OpenArray, element)
	case name == "Array" && len(rest) == 1:
		return c.arrayOf(pos, element, rest[0])
	case name == "Ptr":
		return c.createPointerType(element, rest)
	}
	return c.fail(pos, "%s cannot take %d generic arguments", name, len(args)).typ
}

// createPointerType returns Ptr<pointee, args...>, whose arguments are an Access, an AddressSpace and a layout.
func (c *checker) createPointerType(pointee *slang.Type, args []*slang.Term) *slang.Type {
	markErased(args)
	layout, access := c.u.Void, slang.ReadWrite
	for _, arg := range args {
		if !arg.IsValue() {
			layout = arg
		} else if arg.Kind == slang.Constant && isLibraryType(arg.Type, "Access") {
			access = slang.Access(arg.Bits)
		}
	}
	return c.u.QualifiedPointerTo(pointee, layout, access)
}

func markErased(args []*slang.Term) {
	for _, arg := range args {
		if p, isParameter := arg.Decl.(*GenericParameter); isParameter && arg.IsValue() {
			p.isErased = true
		}
	}
}

// checkHasElements reports a value of a vector or matrix type with a length of 0, which can only be a generic argument.
func (c *checker) checkHasElements(pos source.Pos, t *slang.Type) *slang.Type {
	element := t
	for element != nil && (element.Kind == slang.Array || element.Kind == slang.OpenArray) {
		element = element.Args[0]
	}
	if element != nil && element != element.Component() && slices.Contains(element.Args[1:], c.u.IntConstant(0)) {
		return c.fail(pos, "a value cannot have the type %s: a vector or matrix has from 1 to 4 elements in each dimension", element).typ
	}
	return t
}

// dimension returns one of the lengths of a vector or matrix, which is 4 if it is left out.
func (c *checker) dimension(pos source.Pos, lengths []*slang.Term, i int) *slang.Term {
	if i >= len(lengths) {
		return c.u.IntConstant(4)
	}
	length := c.length(pos, lengths[i])
	if n, known := length.Int(); known && (n < 0 || n > 4) { // see checkHasElements
		return c.fail(pos, "a vector or matrix has from 1 to 4 elements in each dimension, not %d", n).typ
	}
	return length
}

// length returns a constant as an int.
func (c *checker) length(pos source.Pos, n *slang.Term) *slang.Term {
	switch {
	case n == c.u.Invalid:
		return n
	case !n.IsValue() || n.Type.Atomic.IsFloat():
		return c.fail(pos, "a length must be an integer, not %s", n).typ
	case n.Kind == slang.Constant && int64(n.Bits) > maxArrayLength:
		return c.fail(pos, "an array can have at most %d elements", maxArrayLength).typ
	}
	return c.u.Operate(ir.Convert, c.u.Int, n)
}

func (c *checker) arrayOf(pos source.Pos, element *slang.Type, length *slang.Term) *slang.Type {
	length = c.length(pos, length)
	if n, known := length.Int(); known && n < 0 {
		return c.fail(pos, "an array cannot have %d elements", n).typ
	}
	if element == c.u.Void {
		return c.fail(pos, "an array cannot contain void").typ
	}
	return c.u.Make(slang.Array, element, length)
}

// typeOf returns the type that an expression names.
func (c *checker) typeOf(n syntax.Expr) *slang.Type { return c.asType(c.typeExpr(n)) }

// typeExpr is expr where a type is expected, so that a variable does not hide one of the same name.
func (c *checker) typeExpr(n syntax.Expr) *operand {
	switch n := n.(type) {
	case *syntax.Name:
		return c.name(n, true)
	case *syntax.Index:
		return c.indexExpr(n, c.typeExpr(n.X))
	}
	return c.expr(n)
}

func (c *checker) asType(x *operand) *slang.Type {
	switch x.kind {
	case typeOperand, invalidOperand:
		return x.typ
	case genericOperand:
		return c.specializeGeneric(x, nil).typ
	}
	return c.fail(x.pos, "expected a type, found %s", x).typ
}

// termOf returns the type, constant or pack that an expression stands for.
func (c *checker) termOf(n syntax.Expr) *slang.Term { return c.asTerm(c.expr(n)) }

func (c *checker) asTerm(x *operand) *slang.Term {
	switch known := c.evaluateConstant(x); {
	case known != nil:
		return known
	case x.isValue():
		return c.fail(x.pos, "expected a compile-time constant, found %s that is known only at run time", x).typ
	}
	return c.asType(x)
}

// constantOf returns an operand as a constant of type t.
func (c *checker) constantOf(x *operand, t *slang.Type) *slang.Term {
	return c.asTerm(c.valueOf(c.coerce(x, t)))
}

// knownInt returns the value of an integer that does not depend on a generic parameter.
func (c *checker) knownInt(n syntax.Expr) (int, bool) {
	term := c.constantOf(c.expr(n), c.u.Int)
	if term != c.u.Invalid && term.Kind != slang.Constant {
		c.errorf(n.Pos(), "the constant %s cannot depend on a generic parameter here", term)
	}
	return term.Int()
}

// specializeGeneric gives a generic type its arguments.
func (c *checker) specializeGeneric(x *operand, args []*slang.Term) *operand {
	if x.references == nil {
		return c.typeOperand(x.pos, c.builtinGeneric(x.pos, x.name, args))
	}
	return c.typeOperand(x.pos, c.specializeType(x.pos, x.references[0], args))
}

// specializeType returns a struct, enum, interface or alias, given the arguments that are written.
func (c *checker) specializeType(pos source.Pos, r reference, written []*slang.Term) *slang.Type {
	e := r.entity
	if !c.requireHeader(e, pos) || slices.Contains(written, c.u.Invalid) {
		return c.u.Invalid
	}
	g := e.ownGenerics()
	if g == nil {
		return c.seenFrom(r, e.typ)
	}
	s := c.newInference(g, r.outer)
	if problem := s.solveExplicit(written); problem != "" {
		c.errorf(pos, "invalid generic arguments for %q: %s", e.name, problem)
		c.notef(e.pos, "it is declared here")
		return c.u.Invalid
	}
	return c.substitute(e.typ, g.params, s.args)
}

// aliased returns the type that an alias, a link-time type or a global generic parameter stands for.
func (c *checker) aliased(e *entity) *slang.Type {
	switch n := e.node.(type) {
	case *syntax.TypeAlias:
		return c.typeOf(n.Type)
	case *syntax.TypeParam:
		if e.slot.index >= len(c.GlobalArguments) {
			return c.deferError(e.pos, "no type has been given for the global generic parameter %q", e.name).typ
		}
		return c.parseOptionTerm(c.GlobalArguments[e.slot.index], e.pos)
	case *syntax.AggregateDecl:
		if definition := c.definitionOf(e); definition != e {
			return c.specializeType(e.pos, reference{entity: definition}, e.inner.env.terms()[:len(e.inner.env.written)])
		}
		if n.Alias != nil {
			return c.typeOf(n.Alias)
		}
	}
	return c.deferError(e.pos, "no module exports a definition of %q", e.name).typ
}

// functionType returns "functype(P) -> R", which is the same as IFunc<R, P>.
func (c *checker) functionType(n *syntax.FuncType) *slang.Type {
	args := []*slang.Term{c.u.Void}
	if n.Result != nil {
		args[0] = c.typeOf(n.Result)
	}
	for _, param := range n.Params {
		args = append(args, c.typeOf(param))
	}
	return c.libraryType(n.Pos(), functionInterface, args...)
}
