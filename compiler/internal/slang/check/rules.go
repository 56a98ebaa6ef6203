// This file checks a program's declarations against the rules that nothing else depends on: where each
// may stand, and which modifiers it may have.

package check

import (
	"math/bits"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
)

// checkRules checks a declaration whose meaning is known. The library is trusted.
func (c *checker) checkRules(e *entity) {
	if e.node == nil || e.inner == nil || e.pos.InLibrary() {
		return
	}
	c.within(context{scope: e.inner}, func() {
		c.checkModifiers(e.node)
		c.checkVisibility(e)
		c.checkAnnotations(e.node, getSite(e))
		for _, p := range e.parameters {
			if p.node != nil {
				c.checkAnnotations(p.node, onParameter)
			}
		}
		c.checkStorageModifiers(e)
		c.checkParameterInitializer(e)
		c.checkDerivativeAttributes(e)
		c.checkGenericParameters(e)
		c.checkContainedTypes(e)
		c.checkPlacement(e)
		if e.inInterface() {
			c.checkRequirement(e)
		} else {
			c.checkOverrides(e)
		}
	})
}

// checkModifiers checks those of any declaration but a parameter.
func (c *checker) checkModifiers(node syntax.Decl) {
	pos, modifiers := node.Pos(), node.Head().Modifiers
	if bits.OnesCount64(uint64(modifiers&(syntax.Public|syntax.Internal|syntax.Private))) > 1 {
		c.errorf(pos, "a declaration can be only one of public, internal and private")
	}
	mayBeDyn := false
	switch n := node.(type) {
	case *syntax.AggregateDecl:
		mayBeDyn = n.Kind == syntax.Interface
	case *syntax.VarDecl:
		mayBeDyn = true
		if modifiers.Has(syntax.Ref | syntax.ConstRef) {
			c.errorf(pos, "only a parameter can be __ref or __constref")
		}
		if modifiers.Has(syntax.GroupShared) && n.Value != nil {
			c.errorf(pos, "%q is groupshared, so it cannot have an initial value; have one thread assign it", n.Name)
		}
	}
	if modifiers.Has(syntax.Dyn) && !mayBeDyn {
		c.errorf(pos, "only an interface, a variable or a parameter can be dyn")
	}
}

// checkNotShared reports a field or a local that asks to be one for the whole thread group.
func (c *checker) checkNotShared(n *syntax.VarDecl) {
	if n.Modifiers.Has(syntax.GroupShared) && !n.Modifiers.Has(syntax.Static) {
		c.errorf(n.Pos(), "%q must be a global, or static, to be groupshared", n.Name)
	}
}

func (c *checker) checkPlacement(e *entity) {
	switch n := e.node.(type) {
	case *syntax.VarDecl:
		if e.kind == fieldEntity {
			c.checkNotShared(n)
		}
	case *syntax.FuncDecl:
		if e.hasAttribute("NoDiscard") && e.function.Result == c.u.Void {
			c.errorf(e.pos, "%q returns nothing, so it cannot be [NoDiscard]", e.name)
		}
		for i := 1; i < len(n.Params); i++ {
			if n.Params[i].Value == nil && n.Params[i-1].Value != nil {
				c.errorf(n.Params[i].Pos(), "%q needs a default value, since the parameter before it has one", n.Params[i].Name)
			}
		}
	case *syntax.AssociatedType:
		if !e.inInterface() {
			c.errorf(e.pos, "only an interface can have an associated type")
		}
	case *syntax.AggregateDecl:
		c.checkAggregate(e, n)
	}
}

func (c *checker) checkAggregate(e *entity, n *syntax.AggregateDecl) {
	switch unscoped := n.Attribute("UnscopedEnum"); {
	case e.kind == extensionEntity && e.owner() != nil:
		c.errorf(e.pos, "an extension cannot be declared inside a type or another extension")
	case n.Scoped && n.Name == "":
		c.errorf(e.pos, "an enum class needs a name, or its cases could not be named")
	case n.Scoped && unscoped != nil:
		c.errorf(unscoped.Pos(), "an enum class is scoped, so it cannot be [UnscopedEnum]")
	case e.kind == structEntity && e.scope.module.version >= 2026 && c.baseOf(e) != nil:
		c.errorf(n.Bases[0].Pos(), "from Slang 2026 on, a struct cannot inherit from a struct; make %s a field", c.baseOf(e))
	}
}
