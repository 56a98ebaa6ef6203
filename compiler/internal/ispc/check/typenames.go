// This file turns specifiers and declarators into types.

package check

import (
	"math"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

const (
	functionQualifiers = syntax.Export | syntax.Task | syntax.Inline | syntax.NoInline | syntax.Unmasked | syntax.ExternC
	storageQualifiers  = syntax.Static | syntax.Extern | syntax.Typedef
)

// forbid reports any of those qualifiers on what is being declared.
func (c *checker) forbid(s *syntax.Specifiers, qualifiers syntax.Qualifiers, what string) {
	if found := s.Qualifiers & qualifiers; found != 0 {
		c.errorf(s.Pos, "%s cannot be %s", what, found)
	}
}

// typeName returns the type in a cast, sizeof or new. It may be unbound.
func (c *checker) typeName(n *syntax.TypeName) *types.Type {
	c.forbid(n.Specifiers, functionQualifiers|storageQualifiers, "a type")
	c.attributes(n.Specifiers.Attributes, onTypeName, nil)
	return c.derive(c.baseType(n.Specifiers, ""), n.Declarator)
}

// baseType returns the type that specifiers state. An anonymous struct or enum is named alias.
func (c *checker) baseType(s *syntax.Specifiers, alias string) *types.Type {
	t := types.Basic(s.Basic, types.Unbound)
	switch {
	case s.Named != nil:
		t = c.namedType(s.Named)
	case s.Struct != nil:
		t = c.structType(s.Struct, alias)
	case s.Enum != nil:
		t = c.enumType(s.Enum, alias)
	}
	c.recordTag(s, t)
	if s.VectorLength != nil {
		t = c.vectorType(t, s.VectorLength)
	}
	if isInvalid(t) {
		return t
	}
	if s.Qualifiers.Has(syntax.Signed | syntax.Unsigned) {
		t = c.withSign(t, s)
	}
	if s.SOAWidth != nil {
		t = c.soaType(t, s)
	}
	return c.qualify(t, s.Qualifiers, s.Pos)
}

func (c *checker) namedType(n *syntax.Name) *types.Type {
	c.recordUse(n)
	switch s := c.lookup(n.Name); {
	case s != nil && s.typ != nil:
		return s.typ
	case s != nil:
		c.errorf(n.Pos(), "%q is not a type", n.Name)
		c.notef(s.pos, "it is declared here")
	case equivalentsOfCTypes[n.Name] != "":
		c.errorf(n.Pos(), "ISPC has no type %q; use %s", n.Name, equivalentsOfCTypes[n.Name])
	default:
		names := slices.AppendSeq([]string{"float", "double", "bool", "void", "int", "uniform", "varying"},
			c.visibleNames(func(s *symbol) bool { return s.typ != nil }))
		c.errorf(n.Pos(), "there is no type named %q%s", n.Name, c.diags.DidYouMean(n.Name, slices.Values(names)))
	}
	return invalid()
}

// instead has ISPC's names for C's types.
var equivalentsOfCTypes = map[string]string{
	"char": "int8", "short": "int16", "long": "int64", "half": "float16", "union": "a struct",
	"int8_t": "int8", "int16_t": "int16", "int32_t": "int32", "int64_t": "int64",
	"uint8_t": "uint8", "uint16_t": "uint16", "uint32_t": "uint32", "uint64_t": "uint64",
}

func (c *checker) vectorType(elem *types.Type, length syntax.Expr) *types.Type {
	n, ok := c.integerIn(length, "the length of a short vector", 1, maxVectorLength)
	if !ok || isInvalid(elem) {
		return invalid()
	}
	if !elem.Kind.IsAtomic() {
		c.errorf(length.Pos(), "the elements of a short vector must be numbers or bools, not %q", elem)
		return invalid()
	}
	return types.VectorOf(elem, int(n))
}

func (c *checker) withSign(t *types.Type, s *syntax.Specifiers) *types.Type {
	signed, unsigned := s.Qualifiers.Has(syntax.Signed), s.Qualifiers.Has(syntax.Unsigned)
	switch kind := t.Base().Kind; {
	case signed && (unsigned || kind.IsUnsigned()):
		c.errorf(s.Pos, "a type cannot be both signed and unsigned")
	case !kind.IsInteger() || kind == types.Enum:
		c.errorf(s.Pos, "only an integer can be %s, not %q", s.Qualifiers&(syntax.Signed|syntax.Unsigned), t)
	case unsigned:
		return t.AsUnsigned()
	}
	return t
}

func (c *checker) soaType(t *types.Type, s *syntax.Specifiers) *types.Type {
	width, ok := c.powerOfTwo(s.SOAWidth, "a soa width", maxVectorLength)
	member, isPrevented := t.ExplainNoSOA()
	switch {
	case !ok:
	case t.Kind != types.Struct:
		c.errorf(s.Pos, "only a struct can be soa, not %q", t)
	case s.Qualifiers.Has(syntax.Uniform | syntax.Varying):
		c.errorf(s.Pos, "a type cannot be both soa and %s", s.Qualifiers&(syntax.Uniform|syntax.Varying))
	case isPrevented:
		c.errorf(member.Pos, "the member %q keeps %q from being soa: it must not be a reference or name its own variability",
			member.Type.Declare(member.Name), t)
		c.notef(s.Pos, "soa<%d> is requested here", width)
	default:
		if c.program.SOAWidths == nil {
			c.program.SOAWidths = map[*types.StructDecl][]int{}
		}
		c.program.SOAWidths[t.Struct] = append(c.program.SOAWidths[t.Struct], width)
		return t.AsSOA(width)
	}
	return invalid()
}

// qualify applies const, uniform and varying.
func (c *checker) qualify(t *types.Type, q syntax.Qualifiers, pos source.Pos) *types.Type {
	switch rate := q & (syntax.Uniform | syntax.Varying); {
	case rate == 0:
	case rate == syntax.Uniform|syntax.Varying:
		c.errorf(pos, "a type cannot be both uniform and varying")
	case t.Kind == types.Void:
		c.errorf(pos, "void cannot be %s", rate)
	default:
		t = t.WithVariability(variabilityOf(rate == syntax.Varying))
	}
	if q.Has(syntax.Const) {
		return t.AsConst()
	}
	return t
}

// derive builds a declarator's type on a base type.
func (c *checker) derive(t *types.Type, d *syntax.Declarator) *types.Type {
	for i, step := range d.Derivations {
		if i > parse.MaxNesting {
			break // and be rejected below
		}
		switch {
		case isInvalid(t):
			return t
		case step.Kind == types.Function:
			t = c.functionType(t, step)
		case t.Kind == types.Reference && step.Kind != types.Reference:
			c.errorf(step.Pos, "there are no %ss of references", step.Kind)
			return invalid()
		case step.Kind == types.Pointer:
			t = c.qualify(types.PointerTo(t.Resolve(types.Uniform), types.Unbound), step.Qualifiers, step.Pos)
		case step.Kind == types.Array:
			t = c.arrayType(t, step)
		case t.Kind == types.Void, t.Kind == types.Function:
			c.errorf(step.Pos, "there is no reference to %q", t)
			return invalid()
		default:
			t = types.ReferenceTo(t.Referent())
		}
	}
	if !c.withinLimits(t, d.Pos) {
		return invalid()
	}
	return t
}

func (c *checker) arrayType(elem *types.Type, step syntax.Derivation) *types.Type {
	if !elem.Base().IsComplete() {
		c.errorf(step.Pos, "an array cannot contain %q, which has no size", elem.Base())
		return invalid()
	}
	if step.Length == nil {
		return types.ArrayOf(elem, types.Unsized)
	}
	length, ok := c.integerIn(step.Length, "the length of an array", 0, math.MaxInt32)
	if !ok {
		return invalid()
	}
	return types.ArrayOf(elem, int(length))
}

func (c *checker) functionType(result *types.Type, step syntax.Derivation) *types.Type {
	signature := &types.Signature{Result: result.Resolve(types.Varying)}
	valid := result.Kind != types.Array && result.Kind != types.Function && !result.IsSOA()
	if !valid {
		c.errorf(step.Pos, "a function cannot return %q; return a pointer to it", result)
	}
	for _, p := range step.Parameters {
		t := c.parameterType(p)
		valid = valid && !isInvalid(t)
		c.addParameter(signature, p, t)
	}
	if !valid {
		return invalid()
	}
	return types.FunctionOf(signature)
}

func (c *checker) parameterType(p *syntax.TypeName) *types.Type {
	c.forbid(p.Specifiers, functionQualifiers|storageQualifiers, "a parameter")
	t := c.derive(c.baseType(p.Specifiers, ""), p.Declarator).Resolve(types.Varying)
	switch pos := p.Declarator.Pos; {
	case t.Kind == types.Void:
		c.errorf(pos, "a parameter cannot be void")
		return invalid()
	case t.Kind == types.Array && !t.Elem.IsComplete():
		c.errorf(pos, "only the first dimension of an array parameter may be left unsized")
		return invalid()
	case t.Kind == types.Array:
		t = types.PointerTo(t.Elem, types.Uniform)
	case t.Kind == types.Function:
		t = types.PointerTo(t, types.Varying)
	case t.IsSOA() && t.Kind != types.Reference:
		c.errorf(pos, "%q cannot be passed by value; pass an array or a pointer", t)
		return invalid()
	}
	c.attributes(p.Specifiers.Attributes, onParameter, t)
	c.recordParameter(p.Declarator, t)
	return t
}
