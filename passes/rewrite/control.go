package rewrite

// This file has small tools for control flow.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

func IsBranch(headerTerminator *ir.Inst) bool {
	return headerTerminator != nil && (headerTerminator.Op == ir.If || headerTerminator.Op == ir.Switch)
}

// EnclosingLoop returns c if it is a loop, or else the innermost loop around it, or nil.
func EnclosingLoop(c *analysis.Construct) *analysis.Construct {
	for c != nil && !c.IsLoop() {
		c = c.Parent
	}
	return c
}

func ReplaceByJump(terminator, target *ir.Inst) {
	ir.Before(terminator).Br(target)
	terminator.Delete()
}

func UsesOutside(s *analysis.Structure, value *ir.Inst, c *analysis.Construct) (outside []*ir.Use) {
	for use := range value.Uses() {
		if !s.Contains(c, use.User().Parent()) {
			outside = append(outside, use)
		}
	}
	return outside
}

// DemoteIfLiveOut passes inst through a variable if it is used outside c, a construct around it,
// and returns the variable.
func DemoteIfLiveOut(s *analysis.Structure, inst *ir.Inst, c *analysis.Construct) *ir.Inst {
	outside, outermost := UsesOutside(s, inst, c), c
	for _, use := range outside {
		for outermost.Parent != s.Body && !s.Contains(outermost.Parent, use.User().Parent()) {
			outermost = outermost.Parent
		}
	}
	if len(outside) == 0 {
		return nil
	}
	v := ir.Before(outermost.HeaderTerminator).Var(inst.Type(), inst.Name())
	for _, use := range outside {
		use.User().SetArg(use.Index(), ir.Before(use.User()).LoadVar(v))
	}
	BuilderAfter(inst).Store(v, inst)
	return v
}

// NewForwardingBlock returns a block with the parameters of target, which passes them on to it.
func NewForwardingBlock(target *ir.Inst) *ir.Inst {
	block := target.Parent().NewBlock(target.Name())
	args := MapSlice(target.Params(), func(param *ir.Inst) *ir.Inst { return block.AddParam(param.Type(), param.Name()) })
	ir.AtEnd(block).Br(target, args...)
	return block
}

func CountInstructions(blocks []*ir.Inst) (count int) {
	for _, block := range blocks {
		for range block.Children() {
			count++
		}
	}
	return count
}
