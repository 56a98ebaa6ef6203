// This file reads the attributes of geometry, tessellation and mesh shaders.

package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/slang"
)

// stageAttributes has the attributes that become decorations of an entry point.
var stageAttributes = [...]struct {
	name       string
	decoration ir.DecorationKind
	stages     ir.StageSet
	// requiredIn are the stages that must have the attribute.
	requiredIn ir.StageSet
	// keywords are the valid strings. If there are none, the argument is a number from 1 to limit.
	keywords string
	limit    float64
}{
	{"maxvertexcount", ir.OutputVertices, 1 << ir.GeometryStage, 1 << ir.GeometryStage, "", 1024},
	{"instance", ir.Invocations, 1 << ir.GeometryStage, 0, "", 127},
	{"outputcontrolpoints", ir.OutputVertices, 1 << ir.HullStage, 1 << ir.HullStage, "", 32},
	{"maxtessfactor", ir.MaxTessFactor, 1 << ir.HullStage, 0, "", 64},
	{"domain", ir.InputTopology, tessellationStages, 1 << ir.DomainStage, "tri quad isoline", 0},
	{"partitioning", ir.Partitioning, tessellationStages, 0, "integer pow2 fractional_even fractional_odd", 0},
	{"outputtopology", ir.OutputTopology, tessellationStages, 0, "point line triangle_cw triangle_ccw", 0},
	{"outputtopology", ir.OutputTopology, 1 << ir.MeshStage, 0, "point line triangle", 0},
}

const tessellationStages = 1<<ir.HullStage | 1<<ir.DomainStage

func (c *checker) readStageAttributes(entry *EntryPoint, e *entity) {
	for _, row := range stageAttributes {
		a := findAttribute(e.function, row.name)
		var value any
		switch {
		case a == nil && row.requiredIn.Contains(entry.Stage):
			c.errorf(e.pos, "the %s shader %q needs the attribute [%s]", entry.Stage, e.name, row.name)
		case a == nil || !row.stages.Contains(entry.Stage):
		case row.keywords != "":
			value = c.readKeyword(a, strings.Fields(row.keywords))
		default:
			value = c.readCount(entry, a, row.limit, row.decoration.ValueType())
		}
		if value != nil {
			entry.Decorations = append(entry.Decorations, ir.Decoration{Kind: row.decoration, Value: value})
		}
	}
	if entry.Stage == ir.HullStage {
		entry.PatchFunction = c.findPatchFunction(e)
	}
}

// readKeyword returns the string argument of a, or nil after an error.
func (c *checker) readKeyword(a *Attribute, keywords []string) any {
	switch keyword := getStageName(a); {
	case !slices.Contains(keywords, keyword):
		c.errorf(a.Pos, "the argument of [%s] must be one of the strings %s, not %q", a.Name, strings.Join(keywords, ", "), keyword)
		return nil
	case keyword == "tri":
		return ir.Triangles.String()
	default:
		return keyword
	}
}

// readCount returns the numeric argument of a as a value of valueType, or nil after an error.
func (c *checker) readCount(entry *EntryPoint, a *Attribute, limit float64, valueType ir.ValueType) any {
	var number float64
	if len(a.Arguments) == 1 {
		if term, ok := a.Arguments[0].(*slang.Term); ok {
			term = c.substitute(term, entry.Callee.Function.Generics, entry.Callee.Arguments)
			count, _ := term.Int()
			if number = float64(count); term.Kind == slang.Constant && term.Type.Atomic.IsFloat() {
				number = term.Float()
			}
		}
	}
	switch {
	case !(1 <= number && number <= limit):
		c.errorf(a.Pos, "the argument of [%s] must be a constant from 1 to %v", a.Name, limit)
		return nil
	case valueType == ir.StringValue:
		return strconv.FormatFloat(number, 'f', -1, 32)
	}
	return int(number)
}

// findPatchFunction returns the function that the [patchconstantfunc] of a hull shader names, or nil after an error.
func (c *checker) findPatchFunction(hull *entity) *Function {
	a := findAttribute(hull.function, "patchconstantfunc")
	if a == nil {
		c.errorf(hull.pos, "the hull shader %q needs the attribute [patchconstantfunc]", hull.name)
		return nil
	}
	name := getStageName(a)
	found := slices.DeleteFunc(c.lookup(name, hull.scope, false), func(r reference) bool {
		return r.entity.kind != functionEntity || !hasBody(r.entity)
	})
	switch {
	case len(found) != 1:
		c.errorf(a.Pos, "[patchconstantfunc] must name one function with a body, but %d are called %q", len(found), name)
	case !c.header(found[0].entity):
	case len(found[0].entity.function.Generics) > 0:
		c.errorf(a.Pos, "the patch constant function %q cannot be generic", name)
	default:
		return found[0].entity.function
	}
	return nil
}
