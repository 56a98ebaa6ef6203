// This file checks what the members of an interface may be, and the word "override".

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
)

func (c *checker) checkRequirement(e *entity) {
	switch {
	case e.modifiers().Has(syntax.Override):
		c.errorf(e.pos, "%q is a member of an interface, so it cannot override another", e.name)
	case e.kind == variableEntity && hasInitializer(e):
		c.errorf(e.pos, "%q is a requirement, so only a conforming type can give it a value", e.name)
	case e.name == constructorName && hasBody(e):
		c.errorf(e.pos, "a constructor in an interface cannot have a body")
	case e.kind == propertyEntity:
		if i := slices.IndexFunc(e.memberList, hasBody); i >= 0 && slices.ContainsFunc(e.memberList, hasNoBody) {
			c.errorf(e.memberList[i].pos, "in an interface, either all the accessors have bodies or none does")
		}
	}
}

func hasNoBody(e *entity) bool { return !hasBody(e) }

// checkOverrides checks that a method says "override" exactly when it replaces a default.
func (c *checker) checkOverrides(e *entity) {
	if e.kind == functionEntity && e.modifiers().Has(syntax.Override) && !c.mayOverride(e) {
		c.errorf(e.pos, "%q is marked override, but no interface of its type has such a method", e.name)
	}
	if e.aggregate == nil {
		return
	}
	for _, d := range c.conformances(e) {
		requirements := c.requirements(entityOf(d.Interface))
		for i, entry := range d.Entries {
			if entry.Function != nil && entry.Function.Function.entity != nil {
				c.checkSaysOverride(e, entry.Function.Function.entity, requirements[i].Function.entity)
			}
		}
	}
}

func (c *checker) checkSaysOverride(owner, method, required *entity) {
	if method.parent == owner && hasDefault(required) && !required.inLibrary() && !method.modifiers().Has(syntax.Override) {
		c.errorf(method.pos, "%q replaces a default implementation in %s, so it must be marked override", method.name, required.owner().name)
		c.notef(required.pos, "the default is here")
	}
}

func (c *checker) mayOverride(e *entity) bool {
	if e.owner() == nil {
		return false
	}
	return e.isAccessor() || slices.ContainsFunc(c.interfaceMembers(e.owner().typ, e.name), func(r reference) bool {
		return c.header(r.entity) && len(r.entity.parameters) == len(e.parameters)
	})
}
