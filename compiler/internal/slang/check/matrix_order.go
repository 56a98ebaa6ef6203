// This file follows row_major and column_major. They are no part of a type, so they are given to
// the variable that has the type, or to the layout of the buffer that holds it.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// orderIn returns "row", "column" or "".
func orderIn(modifiers syntax.Modifiers) string {
	switch {
	case modifiers.Has(syntax.RowMajor):
		return "row"
	case modifiers.Has(syntax.ColumnMajor):
		return "column"
	}
	return ""
}

// matrixOrder returns the order that a type is written with, there or in an alias that it names.
func (c *checker) matrixOrder(written syntax.Expr) string {
	for node := range c.expandWrittenType(written, c.scope) {
		if n, ok := node.(*syntax.ModifiedType); ok && orderIn(n.Modifiers) != "" {
			return orderIn(n.Modifiers)
		}
	}
	argument, from := c.findLayoutArgument(written)
	if argument == nil {
		return ""
	}
	layout, _ := c.evaluateLayout(argument, from)
	return map[int]string{1: "row", 2: "column"}[layout]
}

// findLayoutArgument returns the L of a type that is written matrix<T, R, C, L>, and its scope; or nil.
func (c *checker) findLayoutArgument(written syntax.Expr) (syntax.Expr, *scope) {
	for node, from := range c.expandWrittenType(written, c.scope) {
		if n, ok := node.(*syntax.Specialize); ok && len(n.Arguments) == 4 && dottedName(n.X) == "matrix" {
			return n.Arguments[3], from
		}
	}
	return nil, nil
}

// evaluateLayout returns the value of a matrix's layout argument, unless that depends on a generic parameter.
func (c *checker) evaluateLayout(argument syntax.Expr, from *scope) (layout int, isKnown bool) {
	c.within(context{scope: from}, func() { c.try(func() { layout, isKnown = c.termOf(argument).Int() }) })
	return layout, isKnown
}

// withMatrixOrder turns the modifier in ConstantBuffer<row_major M> into the buffer's layout argument.
func (c *checker) withMatrixOrder(n *syntax.Specialize, generic *operand, args []*slang.Term) []*slang.Term {
	for _, written := range n.Arguments {
		order := c.matrixOrder(written)
		if order == "" || generic.name == "DifferentialPair" && c.body != nil { // a local has no layout
			continue
		}
		if layout := layoutName(args); layout != "" && takesLayout(generic) {
			return []*slang.Term{args[0], c.libraryType(n.Pos(), "__"+order+layout)}
		}
		c.deferError(written.Pos(), "%s_major is not supported in this generic argument; give it to a field of a struct instead", order)
	}
	return args
}

// layoutName returns the name of the library's layout that a buffer's arguments choose, or "".
func layoutName(args []*slang.Term) string {
	if len(args) == 1 {
		return "DefaultDataLayout"
	}
	if len(args) == 2 && args[1].Kind == slang.Struct {
		if e := entityOf(args[1]); e.inLibrary() && e.hasAttribute("__layout_rule") && !e.hasAttribute("__matrix_layout") {
			return e.name
		}
	}
	return ""
}

func takesLayout(generic *operand) bool {
	if generic.references == nil {
		return generic.name == "Ptr"
	}
	e := generic.references[0].entity
	return e.inLibrary() && e.hasAttribute("__resource") && strings.HasSuffix(e.name, "Buffer") && len(e.node.Head().Generic.Params) == 2
}

func containsMatrices(t *slang.Type) bool {
	for t != nil && (t.Kind == slang.Array || t.Kind == slang.OpenArray) {
		t = t.Args[0]
	}
	return t != nil && t.Kind == slang.Matrix
}
