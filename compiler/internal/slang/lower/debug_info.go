package lower

// This file adds the notes from which SPIR-V's debug information is made.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

// maxNotedScalars bounds the size of a variable that is copied for the debugger after each assignment.
const maxNotedScalars = 1024

// noteBlock notes a block that declares variables. The function that it returns is called after the
// block has been lowered, and sets its end to the last position that code has come from.
func (g *generator) noteBlock(b *check.Block) (finish func()) {
	declares := func(s check.Stmt) bool { _, ok := s.(*check.Declare); return ok }
	if !g.HasDebugInfo || g.declaration == nil || b == g.declaration.Body || !b.Pos().InProgram() || g.Terminated() || !slices.ContainsFunc(b.Statements, declares) {
		return func() {}
	}
	note := g.Note(ir.ScopeNote, 0, g.Int32(0), g.Int32(0))
	note.Pos = b.Pos()
	return func() {
		end := b.Pos()
		for inst := range note.Func().Insts() {
			if p := inst.Pos; p.File == end.File && (p.Line > end.Line || p.Line == end.Line && p.Column > end.Column) {
				end = p
			}
		}
		note.SetArg(3, g.Int32(int(end.Line)))
		note.SetArg(4, g.Int32(int(end.Column)))
	}
}

// noteAssignments notes the value of each of the program's variables after each instruction that may write it.
func (g *generator) noteAssignments(f *ir.Inst) {
	if !g.HasDebugInfo || !f.Pos.InProgram() {
		return
	}
	variables := map[*ir.Inst]*check.Variable{}
	for v, address := range g.variables {
		if v.Name == "" || !v.Pos.InProgram() || v.Mode == check.Ref || address.Type().Op != ir.PointerTo {
			continue
		}
		// An array parameter may be the output of a mesh shader, which cannot be loaded.
		if t := address.Type().Arg(0); (address.Op == ir.Var || address.Op == ir.Param && t.Op != ir.Array) && countScalars(t) <= maxNotedScalars {
			variables[address] = v
		}
	}
	note := func(address, before *ir.Inst, at *ir.Inst) {
		if v := variables[address]; v != nil {
			b := ir.Before(before)
			if b.Pos = at.Pos; b.Pos.File != v.Pos.File {
				b.Pos = v.Pos
			}
			b.Note(ir.AssignmentNote, 1+slices.Index(g.declaration.Parameters, v),
				b.Load(address.Type().Arg(0), address), b.StringConst(v.Name), b.Int32(int(v.Pos.Line)), b.Int32(int(v.Pos.Column)))
		}
	}
	for _, inst := range slices.Collect(f.Insts()) {
		if inst.Op != ir.Store && inst.Op != ir.Call && inst.Op != ir.Intrinsic {
			continue
		}
		for _, operand := range inst.Args() {
			note(ir.RootOf(operand), inst.Next(), inst)
		}
	}
	for _, param := range f.First().Params() {
		if v := variables[param]; v != nil && v.Mode != check.Out {
			note(param, f.First().BodyStart(), f)
		}
	}
}

// countScalars returns the number of scalars in t, or more than maxNotedScalars if t is generic or not ordinary data.
func countScalars(t *ir.Inst) (count int) {
	const tooMany = maxNotedScalars + 1
	switch {
	case t.IsBool() || t.IsInteger() || t.IsUnsigned() || t.IsFloat():
		return 1
	case t.Op == ir.Vector || t.Op == ir.Matrix || t.Op == ir.Array:
		count = countScalars(t.Arg(0))
		for _, length := range t.Args()[1:] {
			if length.Op != ir.Const || length.Signed() < 1 {
				return tooMany
			}
			count = min(count*int(min(length.Signed(), tooMany)), tooMany)
		}
		return count
	case t.Op != ir.Struct || !t.Pos.InProgram() || t.Has(ir.Existential) || t.First() == nil:
		return tooMany
	}
	for _, field := range t.FieldTypes() {
		if count += countScalars(field); count >= tooMany {
			break
		}
	}
	return count
}
