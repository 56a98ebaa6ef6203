// This file reads attributes, and works out their arguments.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) attributes(nodes []*syntax.Attribute) []Attribute {
	var list []Attribute
	for _, n := range nodes {
		a := Attribute{Name: n.Name, Pos: n.Pos()}
		if !c.scope.module.isLibrary {
			found := c.lookup(n.Name+"Attribute", c.scope, true)
			a.Custom = len(found) > 0 && found[0].entity.hasAttribute(attributeUsage)
			record(c, n.Pos(), "", attributeFact{found})
			if !a.Custom && !n.Pos().InLibrary() && strings.HasPrefix(n.Name, "__") && findAttributeGroup(n.Name) == nil {
				continue // it is private to the library
			}
		}
		if strings.EqualFold(n.Name, "numthreads") {
			c.evaluateThreadCounts(&a, n.Arguments)
		} else if !namesFunction(n.Name) {
			for _, arg := range n.Arguments {
				a.Arguments = append(a.Arguments, c.attributeArgument(arg))
			}
		}
		list = append(list, a)
	}
	return list
}

// statementAttributes checks the attributes of a statement, and returns those that apply to it.
func (c *checker) statementAttributes(nodes []*syntax.Attribute, at site) []Attribute {
	c.checkAttributeSites(nodes, at)
	return slices.DeleteFunc(c.attributes(nodes), func(a Attribute) bool {
		group := findAttributeGroup(a.Name)
		return group == nil || group.sites&at == 0
	})
}

// namesFunction reports whether an attribute's argument is a function, which may not be checked yet.
func namesFunction(attribute string) bool {
	return strings.Contains(attribute, "Derivative") || strings.HasPrefix(attribute, "PrimalSubstitute")
}

// evaluateThreadCounts sets the arguments of numthreads. Unlike other attributes, it takes no bare names.
func (c *checker) evaluateThreadCounts(a *Attribute, nodes []syntax.Expr) {
	for _, n := range nodes {
		x := c.expr(n)
		count, size := c.evaluateSize(x)
		if a.Arguments, a.Sizes = append(a.Arguments, ""), append(a.Sizes, size); !x.isValid() {
			a.Arguments[len(a.Arguments)-1] = c.u.Invalid
		} else if count != nil {
			a.Arguments[len(a.Arguments)-1] = count
		}
	}
}

func (c *checker) attributeArgument(n syntax.Expr) any {
	if text, ok := n.(*syntax.StringLiteral); ok {
		return text.Value
	}
	var term *slang.Term
	if c.try(func() { term = c.evaluateConstant(c.expr(n)) }) && term != nil {
		return term
	}
	return dottedName(n)
}

// dottedName formats a name such as a.b, and gives "" for any other expression.
func dottedName(n syntax.Expr) string {
	switch n := n.(type) {
	case *syntax.Name:
		return n.Name
	case *syntax.Member:
		return dottedName(n.X) + "." + n.Name
	}
	return ""
}
