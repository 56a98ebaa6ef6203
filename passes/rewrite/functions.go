package rewrite

// This file lists, copies and inlines what is in functions.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

// maxCopied is how much one pass may copy because it must, or because the source asks. Functions
// that each call the next twice would otherwise double the program at every level.
const maxCopied = 100_000

// AllInsts lists the instructions of every function, so that the caller is free to change them.
func AllInsts(m *ir.Module) (all []*ir.Inst) {
	for f := range m.Funcs() {
		all = slices.AppendSeq(all, f.Insts())
	}
	return all
}

func AllVars(f *ir.Inst) []*ir.Inst {
	var vars []*ir.Inst
	for inst := range f.Insts() {
		if inst.Op == ir.Var {
			vars = append(vars, inst)
		}
	}
	return vars
}

// IsRoot reports whether the host may need a symbol, whatever the module does with it.
func IsRoot(symbol *ir.Inst) bool {
	space := ir.SpaceOf(symbol)
	return symbol.Has(ir.Export) || symbol.Has(ir.Symbol) || symbol.Has(ir.Kept) || symbol.Has(ir.Entry) || symbol.Has(ir.TypeRecord) || symbol.Has(ir.ConstantID) && space == ir.ConstantSpace ||
		space == ir.UniformSpace || space == ir.InputSpace || space == ir.OutputSpace || symbol.Op == ir.WitnessTable
}

// CloneFunc adds a copy of f to the module. Its recursive calls still go to f.
func CloneFunc(f *ir.Inst, given ir.Mapping) *ir.Inst {
	clone := given.Clone(f)
	clone.ReplaceUses(f)
	clone.Undecorate(ir.Export)
	clone.Undecorate(ir.Symbol)
	clone.Undecorate(ir.Weak)
	clone.Undecorate(ir.Kept)
	clone.Undecorate(ir.Entry)
	clone.MoveAfter(f)
	return clone
}

// MayCopy counts instructions that a pass copies, and reports whether that is still within bounds.
func (c *Context) MayCopy(size int) bool {
	c.copied += size
	return c.copied <= maxCopied
}

// InlineOrReport inlines a call that cannot stay, and reports whether it was within maxCopied.
func (c *Context) InlineOrReport(call *ir.Inst, why string) bool {
	if callee := call.Arg(0); callee.OnlyUser() == call && !IsRoot(callee) || c.MayCopy(callee.Size()) {
		InlineCall(call)
		return true
	}
	if !c.Failed() {
		c.Diagnostics.Errorf(analysis.UserPos(call), "calls that %s must be inlined, and these come to more than the limit of %d instructions", why, maxCopied)
	}
	return false
}

// InlineCall replaces a call by a region that contains the callee's body. After its last call, a
// callee that is no root is gone.
func InlineCall(call *ir.Inst) {
	callee := call.Arg(0)
	body := callee
	if callee.OnlyUser() != call || IsRoot(callee) {
		body = ir.Mapping{}.Clone(callee)
	}
	for n, param := range body.First().Params() {
		param.ReplaceUses(call.Arg(n + 1))
		param.Delete()
	}
	// The user wants to be told of their own line, not of one inside the library.
	if callee.Has(ir.Library) {
		for inst := range body.Insts() {
			if !inst.Pos.InProgram() { // a lambda that it has taken in keeps its own
				inst.Pos = call.Pos
			}
		}
	}
	replaceResults(call, InsertBody(call, body, call.Type().Components()))
}

// InsertBody moves the blocks of body, a function with no parameters left, into a region just before
// a call. It returns what the region gives, which are values of these types.
func InsertBody(call, body *ir.Inst, results []*ir.Inst) []*ir.Inst {
	b := ir.AtEnd(call.Parent())
	b.Pos = call.Pos
	rest := call.SplitBefore("return")
	ReturnsToJumps(body, rest, results)
	b.Do(ir.Region, rest, body.First())
	for block := range body.Children() {
		block.MoveBefore(rest)
	}
	body.Delete()
	return rest.Params()
}

// replaceResults deletes a call, and puts values in place of its results.
func replaceResults(call *ir.Inst, results []*ir.Inst) {
	if call.Type().Op == ir.Tuple {
		for _, field := range call.Users() {
			field.Replace(results[field.Arg(1).Bits])
		}
	} else if len(results) > 0 {
		call.ReplaceUses(results[0])
	}
	call.Delete()
}

// ReturnsToJumps makes each Return in f a jump to exit, which gets parameters of these types.
func ReturnsToJumps(f, exit *ir.Inst, results []*ir.Inst) {
	for _, t := range results {
		exit.AddParam(t, "result")
	}
	for block := range f.Children() {
		if last := block.Last(); last != nil && last.Op == ir.Return {
			ir.Before(last).Br(exit, last.Args()[:min(last.NumArgs(), len(results))]...) // it may still return a void
			last.Delete()
		}
	}
}
