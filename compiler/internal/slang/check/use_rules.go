// This file checks the limits that a declaration puts on its uses: [RemovedSince], [deprecated],
// [NoDiscard] and "where optional".

package check

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/slang"
)

// legacyVersion is the year of the language that has no number.
const legacyVersion = 2018

// checkUse checks a mention of a declaration.
func (c *checker) checkUse(pos source.Pos, r reference) {
	e := r.entity
	if e.node == nil || pos.InLibrary() {
		return
	}
	if e.inInterface() && len(r.outer) > 0 {
		c.checkTested(pos, r.witness())
	}
	head := e.node.Head()
	if a := head.Attribute("RemovedSince"); a != nil && c.hasTakenEffect(e, a) {
		c.errorf(pos, "%q has been removed from this version of the language%s", e.name, getDeprecationMessage(a))
	} else if a := head.Attribute("deprecated"); a != nil {
		c.warnWithIDf(source.DeprecatedUsage, pos, "%q is deprecated%s", e.name, getDeprecationMessage(a))
	}
}

// hasTakenEffect reports whether the current module's version is at least the one in an attribute of e.
func (c *checker) hasTakenEffect(e *entity, a *syntax.Attribute) bool {
	since, isKnown := 0, false
	c.once(new(progress), e.scope, a.Pos(), func() { c.try(func() { since, isKnown = c.firstNumber(a) }) })
	return isKnown && since <= cmp.Or(c.scope.module.version, legacyVersion)
}

// getDeprecationMessage returns the text that an attribute ends with, to be added to a message.
func getDeprecationMessage(a *syntax.Attribute) string {
	for _, arg := range a.Arguments {
		if text, ok := arg.(*syntax.StringLiteral); ok {
			return ": " + text.Value
		}
	}
	return ""
}

// checkCall checks the overload that a call has chosen.
func (c *checker) checkCall(pos source.Pos, k *candidate) {
	e := k.entity
	if pos.InLibrary() {
		return
	}
	c.checkUse(pos, k.reference)
	if g := e.ownGenerics(); g != nil {
		for _, required := range g.constraints {
			if required.kind == syntax.Conforms && !required.isOptional {
				c.checkTested(pos, c.substitute(required.witness, g.params, k.generics))
			}
		}
	}
	if e.inLibrary() {
		if e.name == "bit_cast" && k.generics[0].Kind == slang.Interface {
			c.errorf(pos, "bit_cast cannot make a value of the interface %s; use createDynamicObject", k.generics[0])
		}
		return
	}
	for _, arg := range k.arguments {
		if p, ok := arg.LValue.(*ConvertedLValue); ok && (p.Type().Component().Atomic.IsFloat() || p.Base.Type().Component().Atomic.IsFloat()) {
			c.errorf(p.Pos(), "%q assigns %s to this, which must have that type and not %s", e.name, p.Type(), p.Base.Type())
		}
	}
}

// checkTested reports a witness that comes from "where optional", unless "is" has vouched for it.
func (c *checker) checkTested(pos source.Pos, w *slang.Term) {
	if w = rootWitness(w); !c.assumes(func(k constraint) bool { return k.isOptional && k.witness == w }) {
		return
	}
	for s := c.scope; s != nil; s = s.parent {
		if slices.Contains(s.tested, w) {
			return
		}
	}
	c.errorf(pos, "%s may not conform to %s; put this inside \"if (%s is %s)\"", w.Subject, w.Type, w.Subject, w.Type)
}

// checkDiscarded checks an expression whose value is not used.
func (c *checker) checkDiscarded(n syntax.Expr) Expr {
	for work := []syntax.Expr{n}; len(work) > 0; work = work[1:] {
		c.isDiscarded[work[0]] = true
		switch n := work[0].(type) {
		case *syntax.Paren:
			work = append(work, n.X)
		case *syntax.Conditional:
			work = append(work, n.Then, n.Else)
		case *syntax.Binary:
			switch n.Op {
			case ",":
				work = append(work, n.X, n.Y)
			case "&&", "||":
				work = append(work, n.Y)
			}
		}
	}
	return c.load(c.expr(n))
}

// checkNoDiscard reports a call or an operator whose result is dropped though it must not be.
func (c *checker) checkNoDiscard(n syntax.Expr, result *operand) {
	if call, ok := result.expr.(*Call); ok && call.Callee.Function.Attribute("NoDiscard") != nil && c.isDiscarded[n] && call.Type() != c.u.Void {
		c.errorf(n.Pos(), "%q is [NoDiscard], so its result must be used", call.Callee.Function.Name)
	}
}
