// This file reads the modifiers that are written in a type but are no part of it.

package check

import (
	"iter"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

// expandWrittenType yields a type expression and then, with their scopes, the expressions that it
// wraps: the element of an array, the operand of a modifier and the definition of an alias.
func (c *checker) expandWrittenType(written syntax.Expr, from *scope) iter.Seq2[syntax.Expr, *scope] {
	return func(yield func(syntax.Expr, *scope) bool) {
		for range maxDependencyDepth { // an alias may name itself
			if written == nil || from.module.isLibrary || !yield(written, from) {
				return
			}
			switch n := written.(type) {
			case *syntax.ModifiedType:
				written = n.Type
			case *syntax.Index:
				written = n.X
			default:
				e := c.findNamedEntity(written, from)
				if e == nil {
					return
				}
				alias, ok := e.node.(*syntax.TypeAlias)
				if !ok {
					return
				}
				written, from = alias.Type, e.scope
			}
		}
	}
}

// findNamedEntity returns the declaration that a qualified name, with any generic arguments, refers to, or nil.
func (c *checker) findNamedEntity(name syntax.Expr, from *scope) *entity {
	switch n := name.(type) {
	case *syntax.Specialize:
		return c.findNamedEntity(n.X, from)
	case *syntax.Member:
		if owner := c.findNamedEntity(n.X, from); owner != nil && len(owner.members[n.Name]) > 0 {
			return owner.members[n.Name][0]
		}
	case *syntax.Name:
		if c.builtinType(n.Name) != nil || isBuiltinGeneric(n.Name) {
			return nil
		}
		if found := c.lookup(n.Name, from, true); len(found) > 0 {
			return found[0].entity
		}
	}
	return nil
}

// inferNormalizedFormat gives a writable texture of unorm or snorm texels the 8-bit format that
// slangc infers, unless its declaration names a format.
func (c *checker) inferNormalizedFormat(v *Variable, n *syntax.VarDecl) {
	t := v.Type
	for t != nil && (t.Kind == slang.Array || t.Kind == slang.OpenArray) {
		t = t.Args[0]
	}
	if t == nil || !isWritableImage(t) || v.Attribute("format") != nil || v.Attribute("vk_image_format") != nil {
		return
	}
	var modifiers syntax.Modifiers
	for node, from := range c.expandWrittenType(n.Type, c.scope) {
		if generic, ok := node.(*syntax.Specialize); ok && len(generic.Arguments) > 0 {
			for texel := range c.expandWrittenType(generic.Arguments[0], from) {
				if modified, ok := texel.(*syntax.ModifiedType); ok {
					modifiers |= modified.Modifiers
				}
			}
		}
	}
	if !modifiers.Has(syntax.UNorm|syntax.SNorm) || !t.Args[0].Component().Atomic.IsFloat() {
		return
	}
	format := "r8"
	if texel := t.Args[0]; texel.Kind == slang.Vector {
		channelCount, _ := texel.Args[1].Int()
		format = [...]string{"r8", "r8", "rg8", "rgba8", "rgba8"}[channelCount]
	}
	if !modifiers.Has(syntax.UNorm) {
		format += "_snorm"
	}
	v.Attributes = append(v.Attributes, Attribute{Name: "format", Pos: v.Pos, Arguments: []any{format}})
}

func isWritableImage(t *slang.Type) bool {
	if !isOpaque(t) || isStructuredBuffer(t) || len(t.Args) == 0 {
		return false
	}
	name := entityOf(t).name
	return name[0] == 'R' || name[0] == 'W' // RW, RasterizerOrdered or W
}
