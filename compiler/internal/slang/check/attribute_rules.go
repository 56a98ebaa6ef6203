// This file checks that attributes stand where they may, with arguments that make sense.

package check

import (
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/types/slang"
)

const (
	maxAnyValueSize = 1<<15 - 1
	maxVersion      = 9999
)

// checkAttributeArguments checks the arguments of the built-in attributes that have rules of their own.
func (c *checker) checkAttributeArguments(a *syntax.Attribute) {
	switch a.Name {
	case "WaveSize":
		if n, ok := c.firstNumber(a); ok && (n < 4 || n > 128 || bits.OnesCount(uint(n)) != 1) {
			c.errorf(a.Pos(), "a wave's size is a power of two from 4 to 128, not %d", n)
		}
	case "anyValueSize":
		c.checkRange(a, 0, maxAnyValueSize)
	case "RemovedSince":
		c.checkRange(a, -1, maxVersion)
	case "instance", "maxvertexcount", "outputcontrolpoints", "MaxIters", "OverloadRank":
		c.firstNumber(a)
	case "shader", "format", "vk_image_format":
		if len(a.Arguments) != 1 {
			c.errorf(a.Pos(), "%s takes one string, not %d arguments", a, len(a.Arguments))
		}
	}
}

// firstNumber returns an attribute's first argument, which must be a constant, if it is known yet.
func (c *checker) firstNumber(a *syntax.Attribute) (int, bool) {
	if len(a.Arguments) == 0 {
		c.errorf(a.Pos(), "[%s] needs a number", a.Name)
		return 0, false
	}
	return c.constantOf(c.expr(a.Arguments[0]), c.u.Int).Int()
}

func (c *checker) checkRange(a *syntax.Attribute, least, most int) {
	if n, ok := c.firstNumber(a); ok && (n < least || n > most) {
		c.errorf(a.Pos(), "[%s] takes a number from %d to %d, not %d", a.Name, least, most, n)
	}
}

// findCustomAttribute returns the struct that defines an attribute, or nil.
func (c *checker) findCustomAttribute(name string) *entity {
	found := c.lookup(name+"Attribute", c.scope, true)
	if len(found) == 0 || found[0].entity.kind != structEntity || !found[0].entity.hasAttribute(attributeUsage) {
		return nil
	}
	return found[0].entity
}

func (c *checker) checkCustomAttribute(a *syntax.Attribute, at site) {
	definition := c.findCustomAttribute(a.Name)
	if !c.header(definition) {
		return
	}
	if !appliesTo(definition, at) {
		c.errorf(a.Pos(), "[%s] cannot be applied to this kind of declaration", a.Name)
		c.notef(definition.pos, "it is declared here")
	}
	fields := c.fields(definition)
	if len(a.Arguments) > len(fields) {
		c.errorf(a.Arguments[len(fields)].Pos(), "[%s] has no field for this argument", a.Name)
		return
	}
	for i, arg := range a.Arguments {
		c.coerce(c.expr(arg), fields[i].typ)
	}
}

// attributeUsage marks a struct that defines an attribute, and says what that may be put on.
const attributeUsage = "__AttributeUsage"

// attributeTargets has the sites for each bit of the library's _AttributeTargets.
var attributeTargets = [...]site{onStruct, onVariable, onFunction, onParameter}

func appliesTo(definition *entity, at site) bool {
	var mask uint64
	for bit, sites := range attributeTargets {
		if sites&at != 0 {
			mask |= 1 << bit
		}
	}
	return slices.ContainsFunc(definition.aggregate.decl.(*Struct).Attributes, func(a Attribute) bool {
		return a.Name == attributeUsage && slices.ContainsFunc(a.Arguments, func(arg any) bool {
			targets, ok := arg.(*slang.Term)
			return !ok || targets.Bits&mask != 0
		})
	})
}
