package analysis

// This file follows calls: down to all that a function can run, and up to the user's code.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

// ReachedFrom returns the instructions that a function can run, initializers included.
func ReachedFrom(f *ir.Inst) (insts []*ir.Inst) {
	seen := map[*ir.Inst]bool{}
	pending := []*ir.Inst{f}
	enqueueOperands := func(user *ir.Inst) {
		for n := range user.NumArgs() {
			if operand := user.Arg(n); (operand.Op == ir.Func || operand.Op == ir.Global) && !seen[operand] {
				seen[operand], pending = true, append(pending, operand)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		enqueueOperands(pending[0])
		for inst := range pending[0].Insts() {
			insts = append(insts, inst)
			enqueueOperands(inst)
		}
	}
	return insts
}

// UserPos returns the position of inst or, if that is in a library, of a call that leads to it.
func UserPos(inst *ir.Inst) source.Pos {
	seen := map[*ir.Inst]bool{}
	for pending := []*ir.Inst{inst}; len(pending) > 0; pending = pending[1:] {
		if pos := pending[0].Pos; pos.InProgram() {
			return pos
		}
		if f := pending[0].Func(); f != nil && !seen[f] {
			seen[f] = true
			pending = append(pending, f.Users()...)
		}
	}
	return inst.Pos
}
