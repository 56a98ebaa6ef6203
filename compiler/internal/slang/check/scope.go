// This file finds what a name means where it stands alone.

package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// A scope is a block, a list of generic parameters, a type, a namespace or a module.
type scope struct {
	parent *scope
	module *module
	env    *generics // the generic parameters in force
	owner  *entity   // the innermost type or extension, if any

	names        map[string][]*entity
	namespace    *entity // if names are its members
	showsMembers bool    // whether the members of the owner's type are named here
	usings       []*using
	tested       []*slang.Term // the optional witnesses that "is" has asked about
}

// A using makes the names in a namespace visible.
type using struct {
	target    syntax.Expr
	scope     *scope
	progress  progress
	namespace *entity
}

func (s *scope) child() *scope {
	return &scope{parent: s, module: s.module, env: s.env, owner: s.owner}
}

func (c *checker) openScope()  { c.scope = c.scope.child() }
func (c *checker) closeScope() { c.scope = c.scope.parent }

// declare gives a name its meaning in the current scope.
func (c *checker) declare(e *entity) {
	if c.scope.names == nil {
		c.scope.names = map[string][]*entity{}
	}
	c.enter(c.scope.names, e)
}

// A reference is an entity as it is seen from somewhere.
type reference struct {
	entity *entity
	// outer has the generic arguments of what encloses the entity. For a member of an interface they
	// end with the conforming type and its witness.
	outer []*slang.Term
	// owner is the type that a member was found in: the one searched, or a base of it.
	owner *slang.Type
	// distance grows with each scope, base and extension passed. The nearer of two overloads wins a tie.
	distance int
}

// witness returns that through which a member of an interface is seen.
func (r reference) witness() *slang.Term { return r.outer[len(r.outer)-1] }

// scopeDistance is more than any distance among the members of one type.
const scopeDistance = 1000

// lookup returns the nearest declarations of a name. Functions do not hide one another. With
// expectsType, variables and functions are passed over.
func (c *checker) lookup(name string, from *scope, expectsType bool) []reference {
	var found []reference
	distance := 0
	for s := from; s != nil; s = s.parent {
		for _, r := range c.lookupIn(s, name) {
			e := r.entity
			switch {
			case expectsType && !e.isType() && e.kind != namespaceEntity:
			case expectsType && e.kind == aliasEntity && e.header == inProgress: // "typedef T T;" means an outer T
			case len(found) == 0 || e.overloads() && found[0].entity.overloads():
				r.distance += distance
				found = append(found, r)
			}
		}
		if len(found) > 0 && !found[0].entity.overloads() {
			break
		}
		distance += scopeDistance
	}
	return found
}

func (c *checker) lookupIn(s *scope, name string) []reference {
	switch {
	case s == c.library:
		return c.visible(c.libraryEntities(name))
	case s.showsMembers && s.owner.kind != propertyEntity && s.owner.typ != nil:
		if own := s.owner.members[name]; len(own) > 0 && !own[0].overloads() {
			return []reference{{entity: own[0], outer: s.env.terms(), owner: selfType(s.owner)}}
		}
		return c.members(selfType(s.owner), name)
	case s.namespace != nil && s.namespace != c.root:
		return c.appendUsed(c.visible(s.names[name]), s.namespace.usings, name)
	}
	return c.appendUsed(c.visible(s.names[name]), s.usings, name)
}

// appendUsed adds the declarations of a name in namespaces that are used. Those in an inner
// namespace count as farther.
func (c *checker) appendUsed(found []reference, usings []*using, name string) []reference {
	for _, namespace := range c.usedNamespaces(usings) {
		for _, r := range c.visible(namespace.members[name]) {
			r.distance += baseDistance * strings.Count(namespace.qualifiedName(), ".")
			if !slices.ContainsFunc(found, func(old reference) bool { return old.entity == r.entity }) {
				found = append(found, r)
			}
		}
	}
	return found
}

// visible refers to those of the entities that the current module can see, its own first.
func (c *checker) visible(entities []*entity) []reference {
	var own, imported []reference
	for _, e := range entities {
		r := reference{entity: e, outer: e.scope.env.terms()}
		if m := e.scope.module; m == c.scope.module || m.isLibrary || e.kind == namespaceEntity {
			own = append(own, r)
		} else if c.scope.module.sees[m] && e.visibility == public {
			r.distance = 1
			imported = append(imported, r)
		}
	}
	return append(own, imported...)
}

// usedNamespaces returns those that some usings name, and those that they use in turn.
func (c *checker) usedNamespaces(usings []*using) []*entity {
	var namespaces []*entity
	for i := 0; i < len(usings); i++ {
		u := usings[i]
		c.once(&u.progress, u.scope, u.target.Pos(), func() {
			if x := c.expr(u.target); x.kind == namespaceOperand {
				u.namespace = x.references[0].entity
			} else if x.isValid() {
				c.errorf(x.pos, "only a namespace can follow \"using\", not %s", x)
			}
		})
		if u.namespace != nil && !slices.Contains(namespaces, u.namespace) {
			namespaces, usings = append(namespaces, u.namespace), slices.Concat(usings, u.namespace.usings)
		}
	}
	return namespaces
}

// libraryEntities returns the library's declarations of a name, which are read on first use.
func (c *checker) libraryEntities(name string) []*entity {
	entities, isRead := c.library.names[name]
	if !isRead && stdlib.Has(name) {
		c.library.names[name] = nil
		c.within(context{scope: c.library}, func() { c.declareAll(stdlib.Declarations(name), c.library, &declarationGroup{}) })
		return c.library.names[name]
	}
	return entities
}

// libraryType returns one of the library's types, given its generic arguments.
func (c *checker) libraryType(pos source.Pos, name string, args ...*slang.Term) *slang.Type {
	entities := c.libraryEntities(name)
	if len(entities) == 0 {
		return c.fail(pos, "the library has no %s", name).typ
	}
	return c.specializeType(pos, reference{entity: entities[0]}, args)
}

// isLibraryType reports whether t is an instance of the library's struct or interface of that name.
func isLibraryType(t *slang.Type, name string) bool {
	e := entityOf(t)
	return e != nil && e.name == name && e.inLibrary()
}

// selfType returns what "This" means among the members of a type or extension.
func selfType(owner *entity) *slang.Type {
	if d, ok := owner.aggregate.decl.(*Interface); ok {
		return d.This.Term
	}
	return owner.typ
}

// foreignNames pairs some of GLSL's and C++'s names with Slang's, which they are not similar to.
const foreignNames = `vec2:float2 vec3:float3 vec4:float4 ivec2:int2 ivec3:int3 ivec4:int4 uvec2:uint2 uvec3:uint3 uvec4:uint4
	mat2:float2x2 mat3:float3x3 mat4:float4x4 mix:lerp inversesqrt:rsqrt dFdx:ddx dFdy:ddy
	auto:var char:int8_t short:int16_t long:int64_t`

// undeclared reports a name that means nothing.
func (c *checker) undeclared(pos source.Pos, name string) *operand {
	for _, e := range c.root.members[name] {
		if c.scope.module.sees[e.scope.module] {
			c.errorf(pos, "%q is not public in the module that declares it", name)
			c.notef(e.pos, "it is declared here")
			return c.invalid(pos)
		}
	}
	if feature := stdlib.MissingFeature(name); feature != "" {
		return c.deferError(pos, "%q is not supported: it belongs to %s", name, feature)
	}
	for pair := range strings.FieldsSeq(foreignNames) {
		if own, ok := strings.CutPrefix(pair, name+":"); ok {
			return c.fail(pos, "%q is not declared; Slang calls it %q", name, own)
		}
	}
	if c.failed != nil {
		return c.fail(pos, "%q is not declared", name)
	}
	return c.fail(pos, "%q is not declared%s", name, c.diags.DidYouMean(name, c.visibleNames))
}

// visibleNames does its work only if it is read, which it is not once there are too many errors.
func (c *checker) visibleNames(yield func(string) bool) {
	names := slices.Concat(stdlib.Names(), slices.Collect(maps.Keys(scalarKinds)))
	for s := c.scope; s != c.library; s = s.parent {
		names = slices.AppendSeq(names, maps.Keys(s.names))
		if s.showsMembers {
			names = slices.AppendSeq(names, maps.Keys(s.owner.members))
		}
	}
	for _, name := range names {
		if !strings.HasPrefix(name, "__") && !strings.HasPrefix(name, "$") && !yield(name) {
			return
		}
	}
}

// canAccess reports whether a member may be named in the current scope.
func (c *checker) canAccess(e *entity) bool {
	switch {
	case e.visibility == public || e.owner() == nil:
		return true
	case e.visibility == internal:
		return e.scope.module == c.scope.module
	}
	home := e.owner().typ
	for owner := c.scope.owner; owner != nil; owner = owner.scope.owner {
		if t := owner.typ; owner == e.owner() || t != nil && t.Kind == home.Kind && t.Decl == home.Decl {
			return true
		}
	}
	return false
}
