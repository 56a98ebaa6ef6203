// This file defers the errors that matter only if an entry point reaches them: a use of valid Slang
// that is not supported, or of an extern declaration that no module defines.
//
// Such an error becomes the cause of the checking step in progress, which reports nothing more, and
// of each step that uses that one's result. Propagation ends at a function's body, which is replaced
// by a Diagnostic statement.

package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

type deferredErrors struct {
	cause  *Diagnostic               // of the step in progress, or nil
	causes map[*progress]*Diagnostic // of the finished steps that have one
}

// deferError is fail for an error that is reported only if an entry point reaches it.
func (c *checker) deferError(pos source.Pos, format string, args ...any) *operand {
	c.program.HasDeferredErrors = true
	c.propagate(&Diagnostic{statement: statement{pos}, Message: fmt.Sprintf(format, args...)})
	return c.invalid(pos)
}

// propagate makes cause, unless it is nil, that of the step in progress.
func (c *checker) propagate(cause *Diagnostic) {
	if cause == nil {
		return
	}
	if c.failed != nil {
		*c.failed = true
	}
	if c.trial != nil {
		c.markUnsupported(cause.Message)
	} else {
		c.cause = cmp.Or(c.cause, cause)
	}
}

// isolate runs a step, and returns its cause in place of propagating it.
func (c *checker) isolate(step func()) *Diagnostic {
	outer := c.cause
	c.cause = nil
	step()
	cause := c.cause
	c.cause = outer
	return cause
}

func (c *checker) reportCause(cause *Diagnostic) {
	if cause != nil {
		c.diags.Errorf(cause.Pos(), "%s", cause.Message)
	}
}

// findTypeCause returns the cause of any struct that a value of type t contains or refers to, or nil.
func (c *checker) findTypeCause(t *slang.Type) *Diagnostic {
	if !c.program.HasDeferredErrors {
		return nil
	}
	getNestedTypes := func(t *slang.Type) []*slang.Type { return slices.Concat(t.Args, c.getFieldTypes(t)) }
	return c.isolate(func() {
		findNestedType(t, getNestedTypes, func(*slang.Type) bool { return c.cause != nil })
	})
}

// isSupportedParameter reports whether a shader parameter can be laid out, and warns if it cannot.
func (c *checker) isSupportedParameter(e *entity) bool {
	cause := cmp.Or(c.causes[&e.header], c.causes[&e.definition], c.findTypeCause(e.typ))
	if cause != nil && e.variable.Storage == Uniform {
		c.warnf(e.pos, "the shader parameter %q is omitted, and has no binding: %s", e.name, cause.Message)
	}
	return cause == nil
}
