// This file reads __attribute__ and __declspec.

package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/ispc/syntax"
	"github.com/lanewise/lanewise/types"
)

// An attributeTarget is the kind of thing that an attribute is written on.
type attributeTarget string

const (
	onFunction          attributeTarget = "function"
	onVariable          attributeTarget = "variable"
	onParameter         attributeTarget = "parameter"
	onStruct            attributeTarget = "struct definition"
	onStructReference   attributeTarget = "struct name without a definition"
	onMember            attributeTarget = "struct member"
	onTypedef           attributeTarget = "typedef"
	onTypeName          attributeTarget = "type name"
	onTemplateParameter attributeTarget = "template parameter"
	onEmptyDeclaration  attributeTarget = "declaration without a declarator"
)

// knownAttributes has the subjects of each __attribute__, and how many arguments it takes.
var knownAttributes = map[string]struct {
	targets                    []attributeTarget
	minArguments, maxArguments int
}{
	"aligned":       {[]attributeTarget{onVariable, onStruct}, 1, 1},
	"unmangled":     {[]attributeTarget{onFunction}, 0, 0},
	"external_only": {[]attributeTarget{onFunction}, 0, 0},
	"deprecated":    {[]attributeTarget{onFunction}, 0, 1},
	// The rest change no result. WebAssembly has one calling convention and one address space, and
	// the passes find for themselves what a function does with memory.
	"cdecl":         {[]attributeTarget{onFunction}, 0, 0},
	"memory":        {[]attributeTarget{onFunction}, 1, 1},
	"noescape":      {[]attributeTarget{onParameter}, 0, 0},
	"address_space": {[]attributeTarget{onParameter}, 1, 1},
}

type attributes struct {
	align                   int
	unmangled, externalOnly bool
	deprecated              bool
	deprecation             string
}

// attributes reads those of one declaration, whose type is t if it is a parameter.
func (c *checker) attributes(list []syntax.Attribute, on attributeTarget, t *types.Type) attributes {
	var found attributes
	for _, a := range list {
		switch known := knownAttributes[a.Name]; {
		case a.Declspec && on == onFunction:
			c.declspec(a)
		case a.Declspec:
			c.warnf(a.Pos, "ignoring __declspec(%s), which applies to a function, not to a %s", a.Name, on)
		case !slices.Contains(known.targets, on):
			c.warnf(a.Pos, "ignoring %q, which is not an attribute of a %s", a.Name, on)
		case len(a.Arguments) < known.minArguments || len(a.Arguments) > known.maxArguments:
			c.errorf(a.Pos, "%q takes %s, but the call passes %d", a.Name, plural(known.maxArguments, "argument"), len(a.Arguments))
		default:
			c.applyAttribute(&found, a, t)
		}
	}
	return found
}

func (c *checker) applyAttribute(found *attributes, a syntax.Attribute, t *types.Type) {
	switch a.Name {
	case "aligned":
		align, _ := c.powerOfTwo(a.Arguments[0], "an alignment", maxAlignment)
		found.align = max(found.align, align)
	case "unmangled":
		found.unmangled = true
	case "external_only":
		found.externalOnly = true
	case "deprecated":
		if found.deprecated = true; len(a.Arguments) == 0 {
			break
		}
		if text, ok := a.Arguments[0].(*syntax.String); ok {
			found.deprecation = ": " + text.Text
		} else {
			c.errorf(a.Pos, `the argument of "deprecated" must be a string`)
		}
	case "memory":
		if text, ok := a.Arguments[0].(*syntax.String); !ok || text.Text != "none" && text.Text != "read" {
			c.errorf(a.Pos, `the argument of "memory" must be "none" or "read"`)
		}
	case "address_space":
		c.integerIn(a.Arguments[0], "an address space", 0, math.MaxInt32)
		fallthrough
	case "noescape":
		if storedType := stored(t); !isInvalid(t) && (storedType.Kind != types.Pointer || !storedType.IsUniform()) {
			c.errorf(a.Pos, "%s applies to a uniform pointer or a reference, not to %q", a.Name, t)
		}
	}
}

// declspec checks a hint for ispc's cost model. The passes here weigh a function's code for themselves.
func (c *checker) declspec(a syntax.Attribute) {
	digits, isCost := strings.CutPrefix(a.Name, "cost")
	if _, err := strconv.Atoi(digits); a.Name != "safe" && (!isCost || err != nil) {
		c.errorf(a.Pos, "__declspec takes safe or a cost such as cost4, not %q", a.Name)
	} else if len(a.Arguments) > 0 {
		c.errorf(a.Pos, "__declspec(%s) takes no arguments", a.Name)
	}
}
