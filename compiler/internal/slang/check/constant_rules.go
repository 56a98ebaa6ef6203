// This file checks that a global constant does not depend on what the program is run with.

package check

import "github.com/lanewise/lanewise/compiler/internal/slang/syntax"

// dependencies are what the body of a function has been seen to use.
type dependencies struct {
	callees   []*Function
	usesState *Variable // a global that is not a constant, if there is one
}

func (c *checker) noteCall(f *Function) {
	if c.body != nil && !f.Pos.InLibrary() {
		c.body.function.callees = append(c.body.function.callees, f)
	}
}

func (c *checker) noteGlobal(e *entity) {
	if c.body != nil && e.variable.Storage != ReadOnly && !e.variable.IsSpecializable() {
		c.body.function.usesState = e.variable
	}
}

// checkGlobalConstant reports a "static const" global whose value is known only when the program
// runs. One that holds a resource is only another name for it.
func (c *checker) checkGlobalConstant(e *entity) {
	if e.kind != variableEntity || e.initializer == nil || e.constant != nil || e.variable.Storage != ReadOnly || !e.modifiers().Has(syntax.Static) {
		return
	}
	seen := map[*Function]bool{e.initializer: true}
	for queue := []*Function{e.initializer}; len(queue) > 0; queue = queue[1:] {
		if v := queue[0].usesState; v != nil {
			if findNestedType(e.typ, c.getFieldTypes, isOpaque) == nil {
				c.errorf(e.pos, "the constant %q depends on %q, which is not known until the program runs", e.name, v.Name)
			}
			return
		}
		for _, callee := range queue[0].callees {
			if !seen[callee] {
				seen[callee], queue = true, append(queue, callee)
			}
		}
	}
}
