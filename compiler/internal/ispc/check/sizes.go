// This file measures types, and checks their limits.

package check

import (
	"math"

	"github.com/lanewise/lanewise/compiler/internal/parse"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types"
)

// The limits on types.
const (
	maxVectorLength   = 1024
	maxObjectSize     = math.MaxInt32
	maxAlignment      = 1 << 16
	maxTypeComponents = 10000
	maxMembers        = 20000
)

// withinLimits rejects a type that a chain of declarations has made too deep or too long to handle.
func (c *checker) withinLimits(t *types.Type, pos source.Pos) bool {
	depth, components := c.measure(t)
	if depth > parse.MaxNesting || components > maxTypeComponents {
		// This is reported even while a template is only being tried.
		c.diags.Errorf(pos, "this type is nested more than %d deep or has more than %d components", parse.MaxNesting, maxTypeComponents)
		return false
	}
	return true
}

func (c *checker) measure(t *types.Type) (depth, components int) {
	switch {
	case t.Kind == types.Struct:
		return c.depths[t.Struct], 1
	case t.Elem != nil:
		depth, components = c.measure(t.Elem)
	case t.Kind == types.Function:
		depth, components = c.measure(t.Signature.Result)
		for _, p := range t.Signature.Parameters {
			d, n := c.measure(p.Type)
			depth, components = max(depth, d), components+n
		}
	}
	return depth + 1, components + 1
}

// sizeOf returns the size of t. It reports a type that has none, or that is too large.
func (c *checker) sizeOf(t *types.Type, pos source.Pos, context string) (size int64, ok bool) {
	switch {
	case isInvalid(t):
	case !t.IsComplete():
		c.errorf(pos, "%s needs the size of %q, which has none", context, t)
		if decl := t.Base().Struct; decl != nil && !decl.Defined {
			c.notef(decl.Pos, "%s is declared here, but not defined", decl.Name)
		}
	case c.layout.Size(t) > maxObjectSize:
		c.errorf(pos, "%q is too large: the limit is 2 GiB", t)
	default:
		return c.layout.Size(t), true
	}
	return 0, false
}
