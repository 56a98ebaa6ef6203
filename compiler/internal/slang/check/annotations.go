// This file diagnoses the modifiers, attributes and semantics that are unknown, or that do not apply
// where they are written. Those are warnings, since the program means the same without them.

package check

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

var entitySites = map[entityKind]site{
	fieldEntity: onField, functionEntity: onFunction, propertyEntity: onProperty, structEntity: onStruct,
	interfaceEntity: onInterface, enumEntity: onEnum, caseEntity: onEnumCase, extensionEntity: onExtension,
	aliasEntity: onTypeAlias, associatedEntity: onTypeAlias,
}

func getSite(e *entity) site {
	switch n, _ := e.node.(*syntax.VarDecl); {
	case e.kind != variableEntity:
		return entitySites[e.kind]
	case isVaryingGlobal(n):
		return onVaryingGlobal
	case storageOf(n) == Uniform:
		return onShaderParameter
	}
	return onStaticVariable
}

// checkAnnotations checks everything that annotates a declaration at site at.
func (c *checker) checkAnnotations(node syntax.Decl, at site) {
	h := node.Head()
	if h.Pos().InLibrary() {
		return
	}
	c.checkModifierSites(h.Pos(), h.Modifiers, at)
	c.checkAttributeSites(h.Attributes, at)
	c.checkSite(h.Pos(), h.Register != nil, "register", onBinding, at)
	c.checkSite(h.Pos(), h.PackOffset != "", "packoffset", onField|onShaderParameter, at)
	n, isVariable := node.(*syntax.VarDecl)
	if isVariable {
		c.checkSite(h.Pos(), n.BitWidth != nil, "a bit width", onField, at)
	}
	// Reflection reports the semantic of a shader parameter, but only an input gets a system value.
	semanticSites := onVarying
	if !isSystemSemantic(h.Semantic) {
		semanticSites |= onShaderParameter
	} else if isVariable && isStaticInput(n) {
		semanticSites |= onStaticVariable
	}
	c.checkSite(h.Pos(), h.Semantic != "", "the semantic "+h.Semantic, semanticSites, at)
}

func (c *checker) checkSite(pos source.Pos, isPresent bool, annotation string, allowed, at site) {
	if isPresent && allowed&at == 0 {
		c.warnf(pos, "%s has no effect on %s", annotation, siteNames[bits.TrailingZeros32(uint32(at))])
	}
}

func (c *checker) checkModifierSites(pos source.Pos, modifiers syntax.Modifiers, at site) {
	if at != onType { // checkModifiers and checkNotShared report these as errors
		modifiers &^= syntax.Dyn
	}
	if at&onVariable != 0 {
		modifiers &^= syntax.Ref | syntax.ConstRef | syntax.GroupShared
	}
	for _, pair := range [...]syntax.Modifiers{syntax.RowMajor | syntax.ColumnMajor, syntax.UNorm | syntax.SNorm} {
		if modifiers&pair == pair {
			keywords := pair.Keywords()
			c.warnf(pos, "%q conflicts with %q, and is ignored", keywords[0], keywords[1])
		}
	}
	for _, row := range modifierSites {
		if row.sites&at != 0 {
			modifiers &^= row.modifiers
		}
	}
	for _, keyword := range modifiers.Keywords() {
		c.checkSite(pos, true, `the modifier "`+keyword+`"`, 0, at)
	}
}

func (c *checker) checkAttributeSites(attributes []*syntax.Attribute, at site) {
	seen := map[string]bool{}
	for _, a := range attributes {
		switch group := findAttributeGroup(a.Name); {
		case a.Pos().InLibrary():
		case c.findCustomAttribute(a.Name) != nil:
			c.checkCustomAttribute(a, at)
		case group == nil:
			c.warnWithIDf(source.UnknownAttribute, a.Pos(), "unknown attribute %s is ignored%s", a, c.diags.DidYouMean(a.Name, slices.Values(AttributeNames())))
		case group.ignoredBecause != "":
			c.warnf(a.Pos(), "%s is ignored: %s", a, group.ignoredBecause)
		case group.sites&at == 0:
			c.checkSite(a.Pos(), true, a.String(), group.sites, at)
		default:
			c.checkIntegerArguments(a, group.maxIntegers)
			c.checkAttributeArguments(a)
			if seen[a.Name] && (group.maxIntegers > 0 || group.stages != 0 || a.Name == "format" || a.Name == "MaxIters") {
				c.warnf(a.Pos(), "%s is repeated, and only one takes effect", a)
			}
			seen[a.Name] = true
		}
	}
}

// checkIntegerArguments requires from 1 to maxCount non-negative integer constants, unless maxCount is 0.
func (c *checker) checkIntegerArguments(a *syntax.Attribute, maxCount int) {
	if maxCount == 0 {
		return
	}
	if len(a.Arguments) == 0 {
		c.errorf(a.Pos(), "%s needs an integer argument", a)
	}
	for i, arg := range a.Arguments {
		x := c.expr(arg)
		switch term := c.evaluateConstant(x); {
		case !x.isValid():
		case i >= maxCount:
			c.errorf(arg.Pos(), "%s has %d arguments, but takes at most %d", a, len(a.Arguments), maxCount)
		case term == nil || term.Kind != slang.Constant || !term.Type.Representation().IsInteger() || int64(term.Bits) < 0:
			c.errorf(arg.Pos(), "argument %d of %s must be a non-negative integer constant", i+1, a)
		}
	}
}

// checkStageAnnotations warns about the annotations of an entry point that belong to another stage.
func (c *checker) checkStageAnnotations(e *entity, stage ir.Stage) {
	if !ir.SupportedStages.Contains(stage) {
		return
	}
	for _, a := range e.node.Head().Attributes {
		if group := findAttributeGroup(a.Name); group != nil && group.stages != 0 && !group.stages.Contains(stage) && c.findCustomAttribute(a.Name) == nil {
			c.warnf(a.Pos(), "%s has no effect on the %s shader %q", a, stage, e.name)
		}
	}
	for _, p := range e.parameters {
		for _, keyword := range (p.node.Modifiers & getIgnoredModifiers(stage)).Keywords() {
			c.warnf(p.node.Pos(), "the modifier %q has no effect on a parameter of the %s shader %q", keyword, stage, e.name)
		}
		if p.initial != nil {
			c.warnf(p.initial.Pos(), "the default value of %q is ignored where %q is an entry point", p.variable.Name, e.name)
		}
	}
}

// checkStorageModifiers reports the modifiers of a global or a field that its type cannot have.
func (c *checker) checkStorageModifiers(e *entity) {
	n, ok := e.node.(*syntax.VarDecl)
	if !ok {
		return
	}
	if e.typ.Kind == slang.Pointer {
		for _, keyword := range (n.Modifiers & (syntax.Coherent | syntax.Volatile)).Keywords() {
			c.warnf(e.pos, "the modifier %q has no effect on the pointer %q; use atomic operations", keyword, e.name)
		}
	}
	if argument, from := c.findLayoutArgument(n.Type); argument != nil && e.kind == fieldEntity {
		if _, isKnown := c.evaluateLayout(argument, from); !isKnown {
			c.errorf(e.pos, "the matrix layout of the field %q cannot depend on a generic parameter", e.name)
		}
	}
}

// checkParameterInitializer warns about an initializer that the host's value replaces.
func (c *checker) checkParameterInitializer(e *entity) {
	n, ok := e.node.(*syntax.VarDecl)
	switch {
	case !ok || n.Value == nil:
	case e.kind == fieldEntity && e.parent.node.(*syntax.AggregateDecl).IsBufferContents:
		c.warnf(e.pos, "the initializer of %q is ignored: the host supplies the members of a cbuffer", e.name)
	case e.kind == variableEntity && e.variable.Storage == Uniform:
		c.warnf(e.pos, "the initializer of %q is ignored: a global that is not static is a shader parameter, which the host supplies", e.name)
	}
}
