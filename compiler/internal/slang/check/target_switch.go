// This file checks a __target_switch, of which only the case for Options.Target is compiled.

package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// getTargetLabels returns the labels that a target matches, from the best match to the worst.
func getTargetLabels(target string) []string {
	if slices.Contains(ir.Targets, ir.Target(target)) {
		return ir.Target(target).Info().SwitchLabels
	}
	return []string{"cpp"}
}

// otherTargetLabels are the labels of targets and versions that are never generated.
var otherTargetLabels = []string{"c", "llvm", "spirv_1_6"}

// A caseTrial records why a case of a __target_switch does not compile.
type caseTrial struct {
	failed bool
	reason string
	// isUnsupported reports that the case is valid Slang, and so is an error only where it is reached.
	isUnsupported bool
}

func (c *checker) targetSwitch(n *syntax.TargetSwitch, label string) Stmt {
	if n.IsByStage {
		return c.stageSwitch(n, label)
	}
	c.program.DependsOnTarget = true
	c.checkTargetLabels(n)
	target := cmp.Or(c.Target, "cpp")
	fallback := n.FindCase("")
	selected := fallback
	for _, name := range slices.Backward(slices.Concat(c.Capabilities, getTargetLabels(target))) {
		selected = cmp.Or(n.FindCase(name), selected)
	}
	if selected == nil {
		return c.reportMissingCase(n, strconv.Quote(target))
	}
	s, trial := c.tryTargetCase(selected, label)
	switch {
	case trial.failed && fallback != nil && fallback != selected:
		message := fmt.Sprintf("the default case is compiled in place of the case for %q: %s", target, trial.reason)
		warning := &Diagnostic{statement{selected.Pos()}, message, true}
		if s, trial = c.tryTargetCase(fallback, label); !trial.isUnsupported {
			return c.block(n.Pos(), warning, c.commitTargetCase(fallback, label, s, trial))
		}
	case !trial.isUnsupported:
		return c.commitTargetCase(selected, label, s, trial)
	}
	return c.unsupported(selected.Pos(), fmt.Sprintf("this __target_switch cannot be compiled for %q: %s", target, trial.reason))
}

// reportMissingCase returns the statement for a switch that selects nothing. That is an error if a
// case computes the function's result, and otherwise a warning.
func (c *checker) reportMissingCase(n *syntax.TargetSwitch, selector string) Stmt {
	message := fmt.Sprintf("this switch has no case for %s, and no default", selector)
	isReturn := func(s syntax.Stmt) bool {
		_, isReturn := s.(*syntax.Return)
		_, isInlineCode := s.(*syntax.TargetCode)
		return isReturn || isInlineCode
	}
	if slices.ContainsFunc(n.Cases, func(arm *syntax.TargetCase) bool { return slices.ContainsFunc(arm.Stmts, isReturn) }) {
		return c.unsupported(n.Pos(), message)
	}
	return &Diagnostic{statement{n.Pos()}, message + ", so it does nothing", true}
}

func (c *checker) checkTargetLabels(n *syntax.TargetSwitch) {
	seen := map[string]bool{}
	for _, arm := range n.Cases {
		for _, label := range arm.Labels {
			target, _, _ := strings.Cut(label.Name, "_")
			switch {
			case seen[label.Name]:
				c.errorf(label.Pos(), "this __target_switch already has the label %q", cmp.Or(label.Name, "default"))
			case label.Name != "" && !slices.Contains(getTargetLabels(target), label.Name) && !slices.Contains(otherTargetLabels, label.Name) && !slices.Contains(c.Capabilities, label.Name):
				c.warnf(label.Pos(), "the label %q is never selected: it is neither a target nor a requested capability", label.Name)
			}
			seen[label.Name] = true
		}
	}
}

// checkTargetCase returns a switch with one case, so that a break inside leaves it.
func (c *checker) checkTargetCase(arm *syntax.TargetCase, label string) Stmt {
	body := &syntax.Block{At: arm.At, Stmts: append([]syntax.Stmt{&syntax.Case{At: arm.At}}, arm.Stmts...)}
	return c.switchStmt(&syntax.Switch{At: arm.At, Value: &syntax.IntLiteral{At: arm.At, Type: "int"}, Body: body}, label)
}

// tryTargetCase checks a case without reporting diagnostics.
func (c *checker) tryTargetCase(arm *syntax.TargetCase, label string) (Stmt, *caseTrial) {
	trial, outerTrial, outerFailed := &caseTrial{}, c.trial, c.failed
	c.trial, c.failed = trial, &trial.failed
	s := c.checkTargetCase(arm, label)
	c.trial, c.failed = outerTrial, outerFailed
	return s, trial
}

// commitTargetCase checks a case again, to report its diagnostics. Inside another trial it reuses
// the result s, since nested switches would otherwise take exponential time.
func (c *checker) commitTargetCase(arm *syntax.TargetCase, label string, s Stmt, trial *caseTrial) Stmt {
	if c.failed == nil {
		return c.checkTargetCase(arm, label)
	}
	if trial.failed {
		c.errorf(arm.Pos(), "%s", trial.reason)
	}
	return s
}

// markUnsupported fails the enclosing trial, if there is one, with a reason that is no error in Slang.
func (c *checker) markUnsupported(reason string) {
	if c.trial != nil && !c.trial.isUnsupported {
		*c.trial = caseTrial{failed: true, reason: reason, isUnsupported: true}
	}
}

// unsupported returns a statement that is an error if an entry point reaches it.
func (c *checker) unsupported(pos source.Pos, message string) Stmt {
	c.markUnsupported(message)
	return &Diagnostic{statement{pos}, message, false}
}
