// This file checks the rules about what a value may have inside it: resources and interface values.

package check

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// getFieldTypes returns the types of the values that a value is made of. A resource has none.
func (c *checker) getFieldTypes(t *slang.Type) []*slang.Type {
	switch {
	case t.Kind == slang.Array || t.Kind == slang.OpenArray || t.Kind == slang.Tuple || isOptional(t):
		return t.Args[:1]
	case t.Kind == slang.Pack:
		return t.Args
	case t.Kind != slang.Struct || entityOf(t).inLibrary():
		return nil
	}
	d := t.Decl.(*Struct)
	c.fields(d.entity)
	parts := make([]*slang.Type, len(d.Fields))
	for i, f := range d.Fields {
		parts[i] = c.substitute(f.Type, d.Generics, t.Args)
	}
	return parts
}

// findNestedType returns the first type that matches among t, its parts, their parts and so on; or nil.
func findNestedType(t *slang.Type, parts func(*slang.Type) []*slang.Type, matches func(*slang.Type) bool) *slang.Type {
	seen := map[*slang.Type]int{t: 1} // with how many levels down it is
	for queue := []*slang.Type{t}; len(queue) > 0 && len(seen) < maxTypesVisited; queue = queue[1:] {
		if matches(queue[0]) {
			return queue[0]
		}
		for _, part := range parts(queue[0]) {
			if seen[part] == 0 && seen[queue[0]] <= parse.MaxNesting && part.Depth() < maxTermDepth/2 {
				seen[part], queue = seen[queue[0]]+1, append(queue, part)
			}
		}
	}
	return nil
}

// isOpaque reports whether t is a resource that a GPU cannot treat as plain data.
func isOpaque(t *slang.Type) bool {
	return t.Kind == slang.Struct && entityOf(t).hasAttribute("__resource") && !isLibraryType(t, "DescriptorHandle")
}

func isStructuredBuffer(t *slang.Type) bool {
	return isOpaque(t) && strings.HasSuffix(entityOf(t).name, "StructuredBuffer")
}

// isPacked reports whether t is an interface whose values are packed for dynamic dispatch.
func isPacked(t *slang.Type) bool {
	return t.Kind == slang.Interface && !entityOf(t).inLibrary() && !entityOf(t).hasAttribute("COM")
}

func (c *checker) checkContainedTypes(e *entity) {
	switch e.kind {
	case functionEntity:
		for _, p := range e.parameters {
			c.checkReferenceParameter(p.variable)
		}
	case fieldEntity:
		c.checkBlockArrays(e)
		c.checkBufferCycle(e)
	case variableEntity:
		c.checkBlockArrays(e)
		if e.variable.Storage == Private && e.owner() == nil {
			if contained := findNestedType(e.typ, c.getFieldTypes, isOpaque); contained != nil {
				c.errorf(e.pos, "a static variable cannot contain %s; make %q static const", contained, e.name)
			}
		}
	}
}

func (c *checker) checkReferenceParameter(v *Variable) {
	if v.Mode != Ref && v.Mode != ConstRef {
		return
	}
	if contained := findNestedType(v.Type, c.getFieldTypes, isPacked); contained != nil {
		c.errorf(v.Pos, "%q cannot be passed by reference, as a value of %s is unpacked to be used; make it in or inout", v.Name, contained)
	}
}

func (c *checker) checkBlockArrays(e *entity) {
	isBlock := func(t *slang.Type) bool { return isLibraryType(t, "ParameterBlock") }
	if (e.typ.Kind == slang.Array || e.typ.Kind == slang.OpenArray) && !containsOpaque(e.typ) && findNestedType(e.typ, c.getFieldTypes, isBlock) != nil {
		c.errorf(e.pos, "the structs in an array cannot contain a ParameterBlock")
	}
}

// checkBufferCycle reports a field that is a buffer whose elements lead back to the field's struct.
func (c *checker) checkBufferCycle(field *entity) {
	throughBuffers := func(t *slang.Type) []*slang.Type {
		if isStructuredBuffer(t) {
			return t.Args[:1]
		}
		return c.getFieldTypes(t)
	}
	owner := field.parent.typ
	if findNestedType(field.typ, c.getFieldTypes, isStructuredBuffer) != nil && findNestedType(field.typ, throughBuffers, func(t *slang.Type) bool { return t == owner }) != nil {
		c.errorf(field.pos, "%s contains a structured buffer of itself, through %q; use a pointer or an index", owner, field.name)
	}
}

// checkHasDefault checks "{}" as a value of type t.
func (c *checker) checkHasDefault(pos source.Pos, t *slang.Type) {
	if pos.InLibrary() {
		return
	}
	isInterface := func(t *slang.Type) bool { return t.Kind == slang.Interface }
	switch {
	case isOpaque(t):
		c.errorf(pos, "%s has no default value: a resource comes only from the host", t)
	case c.scope.module.version >= 2026:
		if contained := findNestedType(t, c.getDefaultedFieldTypes, isInterface); contained != nil {
			c.errorf(pos, "from Slang 2026 on, %s has no default value; give it one of a conforming type, or use an Optional", contained)
		}
	case isInterface(t):
		c.warnf(pos, "this value of %s contains no conforming type, which Slang 2026 does not allow", t)
	}
}

// getDefaultedFieldTypes returns the parts of a value that "{}" leaves to their own types' defaults.
func (c *checker) getDefaultedFieldTypes(t *slang.Type) []*slang.Type {
	switch {
	case t.Kind != slang.Struct:
		return c.getFieldTypes(t)
	case hasConstructors(t) || entityOf(t).inLibrary():
		return nil
	}
	var parts []*slang.Type
	for _, l := range slices.DeleteFunc(c.flattenedFields(t), func(l flatField) bool { return hasInitializer(l.field) }) {
		parts = append(parts, c.getFieldType(l))
	}
	return parts
}
