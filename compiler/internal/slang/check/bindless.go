// This file has the conversions and the members of descriptor handles, descriptor heaps and
// unbounded arrays of resources.

package check

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) isDescriptor(t *slang.Type) bool {
	return (isOpaque(t) || isAbstract(t)) && c.conform(t, c.libraryType(source.Pos{}, "IOpaqueDescriptor")) != nil
}

// callHandleOverride calls the getDescriptorFromHandle that the program exports, or returns nil if there is none.
func (c *checker) callHandleOverride(handle *operand) *operand {
	overrides := c.exports["getDescriptorFromHandle"]
	if len(overrides) == 0 || !isLibraryType(handle.typ, "DescriptorHandle") {
		return nil
	}
	return c.call(handle.pos, c.refer(handle.pos, []reference{{entity: overrides[0]}}, nil), []*operand{handle})
}

// getDescriptorProperty returns T.kind or T.descriptorAccess, or nil. They are no ordinary members,
// which would hide the fields of those names in a ConstantBuffer.
func (c *checker) getDescriptorProperty(pos source.Pos, t *slang.Type, name string) *operand {
	switch {
	case name == "kind" && c.isDescriptor(t):
		return c.libraryCall(pos, "__getDescriptorKind", t)
	case name == "descriptorAccess" && c.isDescriptor(t):
		return c.libraryCall(pos, "__getDescriptorAccess", t)
	}
	return nil
}

// convertBindless converts an untyped handle, a dynamic resource or an unbounded array, or returns nil.
func (c *checker) convertBindless(x *operand, to *slang.Type) Expr {
	callMethod := func(name string, argument *slang.Type) *operand {
		method := c.member(x.pos, x, name)
		method.generics = []*slang.Term{argument}
		return c.call(x.pos, method, nil)
	}
	switch isSampler := isLibraryType(x.typ, "UntypedSamplerHandle"); {
	case isLibraryType(x.typ, "__DynamicResource") && c.isDescriptor(to):
		return c.load(callMethod("asOpaqueDescriptor", to))
	case isSampler || isLibraryType(x.typ, "UntypedResourceHandle"):
		resource := to
		if isLibraryType(to, "DescriptorHandle") {
			resource = to.Args[0]
		}
		if c.isDescriptor(resource) && isSampler == (isLibraryType(resource, "SamplerState") || isLibraryType(resource, "SamplerComparisonState")) {
			return c.coerce(callMethod("__toHandle", resource), to)
		}
	case c.isUnboundedForm(x.typ, to):
		return &Concat{valueAt(x.pos, to), []Expr{c.load(x)}}
	case to.Kind == slang.OpenArray && x.typ.Kind == slang.Array && c.same(x.typ.Args[0], to.Args[0]) && isHiddenLength(x.typ.Args[1]) && containsOpaque(to):
		return &Reinterpret{valueAt(x.pos, to), c.load(x)} // it is an error after specialization, unless the array is unbounded
	}
	return nil
}

// isUnboundedForm reports whether array is open, as the argument for a parameter "T name[]" has it.
func (c *checker) isUnboundedForm(open, array *slang.Type) bool {
	return open.Kind == slang.OpenArray && array.Kind == slang.Array && array.Args[1] == c.u.IntConstant(ir.UnboundedLength) && c.same(open.Args[0], array.Args[0])
}

// isHiddenLength reports whether length is the generic parameter that hiddenLength adds.
func isHiddenLength(length *slang.Term) bool {
	parameter, isParameter := length.Decl.(*GenericParameter)
	return isParameter && strings.HasPrefix(parameter.Name, "countof(")
}

// containsOpaque reports whether t is an array of resources, with any number of dimensions.
func containsOpaque(t *slang.Type) bool {
	for t.Kind == slang.Array || t.Kind == slang.OpenArray {
		t = t.Args[0]
	}
	return isOpaque(t)
}

// unifyUnbounded infers the hidden length of a parameter from an unbounded array of resources.
func (s *inference) unifyUnbounded(pattern, actual *slang.Term) {
	if pattern.Kind == slang.Array && actual.Kind == slang.OpenArray && isHiddenLength(pattern.Args[1]) && containsOpaque(actual) {
		s.unifyAll(pattern.Args, []*slang.Term{actual.Args[0], s.u.IntConstant(ir.UnboundedLength)}, exact)
	}
}
