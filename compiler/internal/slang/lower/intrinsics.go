package lower

// This file lowers the library's bodiless functions, each of which is an instruction or a constant.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// instructionOf returns the attribute that makes a library function one instruction, or nil.
func instructionOf(f *check.Function) *check.Attribute {
	for n, attribute := range f.Attributes {
		if attribute.Name == "__math" || attribute.Name == "__intrinsic" || attribute.Name == "__op" {
			return &f.Attributes[n]
		}
	}
	return nil
}

// takesMessage reports whether f is an intrinsic whose last argument is text for the compiler.
func takesMessage(f *check.Function) bool {
	attribute := f.Attribute("__intrinsic")
	return attribute != nil && (firstArgument(attribute) == "static_assert" || firstArgument(attribute) == "unsupported")
}

var libraryOps = map[string]ir.Op{"reinterpret": ir.Reinterpret, "existential_from_id": ir.ExistentialFromID, "fill": ir.Fill}

// instruction emits what a function with no body stands for. Its result is of type t.
func (g *generator) instruction(f *check.Function, t *ir.Inst, args []*ir.Inst) *ir.Inst {
	attribute := instructionOf(f)
	if attribute == nil {
		g.EmitIntrinsic(intrinsic.Unsupported, g.Type(ir.Void), g.StringConst("\""+f.Name+"\" is used, but has no body"))
		return g.Poison(t)
	}
	switch name := firstArgument(attribute); {
	case attribute.Name == "__math":
		return g.math(t, ir.ParseOp(name), args...)
	case name == "zero":
		return g.ZeroValue(t)
	case name == "stage":
		return g.getStage()
	case name == "group_size":
		return g.groupSize(t)
	case name == "string_length":
		return g.Emit(ir.Field, t, args[0], g.Int32(1))
	case attribute.Name == "__op":
		return g.Emit(libraryOps[name], t, args...)
	case name == "string":
		return g.Emit(ir.Field, t, args[0], g.Int32(0))
	case takesMessage(f) && args[len(args)-1].Op != ir.String:
		g.diags.Errorf(g.Pos, "the message of %q must be a string literal", f.Name)
		return g.voidValue()
	default:
		return g.EmitIntrinsic(intrinsic.Parse(name), t, args...)
	}
}

// groupSize returns the numthreads of the entry points, as a vector of type t.
func (g *generator) groupSize(t *ir.Inst) *ir.Inst {
	var sizes [][3]int
	for _, entry := range g.program.EntryPoints {
		if ir.GroupStages.Contains(entry.Stage) {
			sizes = append(sizes, entry.NumThreads)
		}
	}
	g.readsGroupSize = true
	if sizes = slices.Compact(sizes); len(sizes) > 1 {
		return g.EmitIntrinsic(intrinsic.EntryGroupSize, t)
	}
	if len(sizes) == 0 {
		return g.Poison(t)
	}
	return g.Emit(ir.Make, t, g.Int32(sizes[0][0]), g.Int32(sizes[0][1]), g.Int32(sizes[0][2]))
}

// getStage returns the stage of the entry points, as an i32.
func (g *generator) getStage() *ir.Inst {
	stage := ir.NoStage
	for index, entry := range g.program.EntryPoints {
		if index > 0 && entry.Stage != stage {
			return g.EmitIntrinsic(intrinsic.EntryStage, g.Type(ir.I32))
		}
		stage = entry.Stage
	}
	return g.Int32(int(stage))
}
