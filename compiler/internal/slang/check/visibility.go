// This file checks that no declaration is visible where what it is made of is not.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

func (v visibility) String() string {
	return [...]string{private: "private", internal: "internal", public: "public"}[v]
}

// isUnnamed reports whether a type has only the name that it was given by the parser.
func isUnnamed(e *entity) bool {
	return e.node == nil || e.name == "" || strings.HasPrefix(e.name, "$")
}

func (c *checker) checkVisibility(e *entity) {
	switch owner := e.owner(); {
	case owner == nil && e.visibility == private:
		c.errorf(e.pos, "%q is not a member of a type, so it cannot be private", e.name)
	case owner != nil && owner.kind != extensionEntity && !isUnnamed(owner) && e.visibility > owner.visibility &&
		e.modifiers().Has(syntax.Public):
		c.errorf(e.pos, "%q cannot be public, as %s is %s", e.name, owner.name, owner.visibility)
	case e.parent != nil && !e.isAccessor():
		c.checkExposure(e)
	}
}

// checkExposure reports a type in a signature that some of those who see the signature cannot.
func (c *checker) checkExposure(e *entity) {
	reach := e.visibility
	for owner := e.owner(); owner != nil; owner = owner.owner() {
		reach = min(reach, owner.visibility)
	}
	var hidden *entity
	isHidden := func(t *slang.Term) bool {
		hidden = entityOf(t)
		return hidden != nil && !isUnnamed(hidden) && hidden.visibility < reach
	}
	for _, t := range signatureTypes(e) {
		if t != nil && t.Mentions(isHidden) {
			c.errorf(e.pos, "%q is %s, so it cannot mention %s, which is %s", e.name, reach, hidden.name, hidden.visibility)
			return
		}
	}
}

// signatureTypes returns the types that the users of a declaration meet. Some may be nil.
func signatureTypes(e *entity) []*slang.Type {
	var list []*slang.Type
	switch e.kind {
	case variableEntity, fieldEntity, propertyEntity, aliasEntity:
		list = append(list, e.typ)
	case functionEntity:
		list = append(list, e.function.Result, e.function.Throws)
	}
	for _, p := range e.parameters {
		list = append(list, p.variable.Type)
	}
	return list
}
