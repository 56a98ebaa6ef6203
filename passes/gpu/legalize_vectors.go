package gpu

// The legalize-vectors pass leaves the vectors and matrices that every target has: from 2 to 4
// long, and matrices only of floats. A vector of one element becomes a scalar, and the others
// become arrays. Arithmetic on a matrix is done row by row, as to most targets * means mul.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func LegalizeVectors(c *rewrite.Context) {
	m := c.Module
	for _, inst := range rewrite.AllInsts(m) {
		if value := expandByRow(inst); value != nil {
			inst.Replace(value)
		}
	}
	for _, t := range m.Interned(ir.Matrix) {
		if t.IsUsed() && !t.IsOpen() && !isNativeMatrix(t) {
			t.ReplaceUses(m.Compound(ir.Array, t.ElementType(), t.Arg(1)))
		}
	}
	unwrapSingletons(m)
	for _, t := range slices.Concat(m.Interned(ir.Vector), slices.Collect(m.Root.Children())) {
		switch {
		case !t.IsUsed() || t.IsOpen():
		case isSingleton(t):
			t.ReplaceUses(rewrite.PartType(t, 0))
		case isLongVector(t):
			t.ReplaceUses(m.Compound(ir.Array, t.Arg(0), t.Arg(1)))
		}
	}
	for _, zero := range m.Interned(ir.ZeroValue) {
		if zero.IsUsed() && zero.Type().Width() > 0 {
			zero.ReplaceUses(m.Zero(zero.Type()))
		}
	}
	optimize.Prune(c)
}

// isLongVector also holds for one whose elements are themselves to become vectors.
func isLongVector(t *ir.Inst) bool { return t.Op == ir.Vector && (t.Length() > 4 || isPaired(t)) }

// isSingleton reports whether t is represented by its only member. To a GPU, an Atomic<T> is a T.
func isSingleton(t *ir.Inst) bool {
	return t.Op == ir.Vector && t.Arg(1).IsInt(1) || t.Op == ir.Struct && t.Has(ir.Unpackable) && strings.HasPrefix(t.Name(), "Atomic<")
}

// expandByRow returns the expansion of an operation on a matrix or a long vector into one for each row, or nil.
func expandByRow(inst *ir.Inst) *ir.Inst {
	b, t := ir.Before(inst), inst.Type()
	b.Simplify = expandByRow
	switch {
	case inst.IsElementwise() && (t.Op == ir.Matrix || isLongVector(t) || isLongVector(inst.Arg(0).Type())):
		return applyByElement(b, inst)
	case inst.Op == ir.Fill && t.Op == ir.Matrix:
		row := inst.Arg(0)
		if row.Type() != t.ElementType() {
			row = b.Emit(ir.Fill, t.ElementType(), row)
		}
		return makeFrom(b, t, func(int) *ir.Inst { return row })
	}
	return nil
}

// unwrapSingletons removes the constructors and accessors of singletons, before any types change.
func unwrapSingletons(m *ir.Module) {
	var unwrapped []*ir.Inst
	for _, inst := range rewrite.AllInsts(m) {
		switch op := inst.Op; {
		case (op == ir.Make || op == ir.Fill) && isSingleton(inst.Type()),
			(op == ir.Element || op == ir.Field) && isSingleton(inst.Arg(0).Type()),
			rewrite.IsPartAddress(inst) && isSingleton(inst.Arg(0).Type().Arg(0)):
			unwrapped = append(unwrapped, inst)
		}
	}
	for _, inst := range unwrapped {
		inst.Replace(inst.Arg(0))
	}
}
