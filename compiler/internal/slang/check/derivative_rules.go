// This file checks the rules for differentiable functions and their attributes.

package check

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

func (c *checker) checkDerivativeAttributes(e *entity) {
	if e.aggregate != nil && e.kind != interfaceEntity {
		c.checkDifferentiableRequirements(e)
	}
	for _, a := range e.node.Head().Attributes {
		switch {
		case a.Name == "MaybeDifferentiable" && !e.inInterface():
			c.errorf(a.Pos(), "only a requirement of an interface can be [MaybeDifferentiable]")
		case a.Name == "TreatAsDifferentiable" && e.inInterface() && !hasDefault(e):
			c.errorf(a.Pos(), "a requirement cannot be [TreatAsDifferentiable]; mark its implementation")
		case slices.Contains(ruleAttributes[:], a.Name) && e.kind == functionEntity:
			c.describeDerivatives(e)
			c.checkSubstitute(a, e)
		}
	}
	for _, g := range c.derivativeProviders {
		if g.entity == e {
			c.attachDerivativeRule(g)
			c.checkSubstitutesFor(g)
		}
	}
}

func (c *checker) checkSubstitutesFor(g *derivativeProvider) {
	if g.kind != Substitute {
		return
	}
	if primals := c.namedFunction(g.attribute); primals != nil {
		for _, r := range primals.references {
			if d := c.described[r.entity.function]; d != nil && d.substitute == g.entity {
				c.checkSubstitute(g.attribute, r.entity)
			}
		}
	}
}

func (c *checker) checkSubstitute(a *syntax.Attribute, primal *entity) {
	substitute := c.described[primal.function].substitute
	if substitute != nil && isMarkedDifferentiable(primal) && !c.isDifferentiable(substitute, Forward) && !c.isDifferentiable(substitute, Backward) {
		c.errorf(a.Pos(), "%q is differentiable, so its substitute %q must be too", primal.name, substitute.name)
	}
}

// checkDifferentiableRequirements checks that what meets a differentiable requirement is so too.
func (c *checker) checkDifferentiableRequirements(e *entity) {
	for _, d := range c.conformances(e) {
		requirements := c.requirements(entityOf(d.Interface))
		for i, entry := range d.Entries {
			if entry.Function == nil || entry.Function.Function.entity == nil {
				continue
			}
			method, required := entry.Function.Function.entity, requirements[i].Function.entity
			if method.kind != functionEntity || !isMarkedDifferentiable(required) || hasAnyAttribute(required, "MaybeDifferentiable") {
				continue
			}
			for _, kind := range []DerivativeKind{Forward, Backward} {
				if c.isDifferentiable(required, kind) && !c.isDifferentiable(method, kind) {
					c.errorf(method.pos, "%s does not conform to %s: %s", d.Type, d.Interface, notDifferentiable(method, kind))
					c.notef(required.pos, "the requirement is here")
					break
				}
			}
		}
	}
}

// inDifferentiableBody reports whether the derivatives of the current function come from its body.
func (c *checker) inDifferentiableBody() bool {
	if c.body == nil || c.body.function.entity == nil {
		return false
	}
	e := c.body.function.entity
	return isMarkedDifferentiable(e) && c.describeDerivatives(e).Rules == [3]*Function{}
}

// checkVectorChoice is told of a "?:" whose condition is a vector or a matrix.
func (c *checker) checkVectorChoice(pos source.Pos) {
	if c.inDifferentiableBody() {
		c.errorf(pos, "in a differentiable function, the condition of \"?:\" must be a scalar; use select(...)")
	}
}

// loopBound returns the [MaxIters] of a loop, or nil. In a differentiable function, only a loop
// that is a counted loop or is to be unrolled can do without.
func (c *checker) loopBound(n *syntax.Loop) *slang.Term {
	isBounded := isCountedLoop(n) || neverRepeats(n)
	for _, a := range n.Attributes {
		if a.Name == "MaxIters" && len(a.Arguments) == 1 {
			return c.constantOf(c.expr(a.Arguments[0]), c.u.Int)
		}
		isBounded = isBounded || a.Name == "ForceUnroll" || a.Name == "unroll"
	}
	if !isBounded && c.inDifferentiableBody() {
		c.errorf(n.Pos(), "a loop in a differentiable function needs [MaxIters(n)] or [ForceUnroll], unless it steps the variable that it compares")
	}
	return nil
}

func neverRepeats(n *syntax.Loop) bool {
	if body, ok := n.Body.(*syntax.Block); ok && len(body.Stmts) > 0 {
		switch body.Stmts[len(body.Stmts)-1].(type) {
		case *syntax.Break, *syntax.Return:
			return true
		}
	}
	test, ok := n.Condition.(*syntax.BoolLiteral)
	return ok && !test.Value
}

func isCountedLoop(n *syntax.Loop) bool {
	var counter syntax.Expr
	switch step := n.Step.(type) {
	case *syntax.Unary:
		counter = step.X
	case *syntax.Assign:
		counter = step.X
	}
	condition := n.Condition
	if unresolved, ok := condition.(*syntax.Ambiguous); ok {
		condition = unresolved.Guess
	}
	test, ok := condition.(*syntax.Binary)
	name := dottedName(counter)
	return ok && name != "" && (dottedName(test.X) == name || dottedName(test.Y) == name)
}
