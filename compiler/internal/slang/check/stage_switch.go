// This file checks a __stage_switch, which is a switch on a constant that lowering supplies.

package check

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/syntax"
	"github.com/lanewise/lanewise/ir"
)

func (c *checker) stageSwitch(n *syntax.TargetSwitch, label string) Stmt {
	body := &syntax.Block{At: n.At}
	for _, arm := range n.Cases {
		for _, name := range arm.Labels {
			caseLabel := &syntax.Case{At: name.At}
			if stage := ir.ParseStage(name.Name); stage != ir.NoStage {
				caseLabel.Value = &syntax.IntLiteral{At: name.At, Value: uint64(stage), Type: "int"}
			} else if name.Name != "" {
				c.errorf(name.Pos(), "the label %q of a __stage_switch is not a stage", name.Name)
				continue
			}
			body.Stmts = append(body.Stmts, caseLabel)
		}
		body.Stmts = append(body.Stmts, &syntax.Block{At: arm.At, Stmts: arm.Stmts}, &syntax.Break{At: arm.At})
	}
	stage := &syntax.Call{At: n.At, Callee: &syntax.Name{At: n.At, Name: "__getStage"}}
	s := c.switchStmt(&syntax.Switch{At: n.At, Value: stage, Body: body}, label).(*Switch)
	if n.FindCase("") == nil {
		s.Cases = append(s.Cases, Case{IsDefault: true, Body: c.block(n.Pos(), c.reportMissingCase(n, "the entry point's stage"))})
	}
	return s
}
