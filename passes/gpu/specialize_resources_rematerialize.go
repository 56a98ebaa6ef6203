package gpu

// This file describes how a resource or a pointer was derived, so that the same can be done elsewhere.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A rematerialization leads from globals and operands to some opaque values.
type rematerialization struct {
	opaque *typeSearch
	// steps are in the order they run. The operands are data values, and addresses of locals.
	steps, leafOperands []*ir.Inst
	// shape is the same for two rematerializations that differ only in their operands.
	shape   strings.Builder
	numbers map[*ir.Inst]int
	globals []string
}

func newRematerialization(opaque *typeSearch, values ...*ir.Inst) *rematerialization {
	r := &rematerialization{opaque: opaque, numbers: map[*ir.Inst]int{}}
	for _, value := range values {
		r.add(value)
	}
	return r
}

func (r *rematerialization) add(value *ir.Inst) {
	if value.Op == ir.Global && !slices.Contains(r.globals, value.Name()) {
		r.globals = append(r.globals, value.Name())
	}
	if value.Op == ir.Global || value.Op.IsInterned() {
		fmt.Fprintf(&r.shape, "%p ", value)
		return
	}
	if n, ok := r.numbers[value]; ok {
		fmt.Fprintf(&r.shape, "#%d ", n)
		return
	}
	fmt.Fprintf(&r.shape, "%p(", value.Type())
	if r.opaque.in(value.Type()) && isDerived(value) || isIntrinsic(value, intrinsic.NonUniform) {
		r.shape.WriteString(value.Op.String())
		for _, arg := range value.Args() {
			r.add(arg)
		}
		r.steps = append(r.steps, value)
	} else {
		r.leafOperands = append(r.leafOperands, value)
	}
	r.shape.WriteString(")")
	r.numbers[value] = len(r.numbers)
}

// isDerived reports whether an opaque value depends on nothing but its operands.
func isDerived(value *ir.Inst) bool {
	switch value.Op {
	case ir.Make, ir.Fill, ir.Field, ir.Element, ir.Select, ir.FieldAddress, ir.ElementAddress, ir.PointerAdd, ir.Intrinsic:
		return true
	case ir.Load:
		root := ir.RootOf(value.Arg(0))
		return ir.SpaceOf(root) == ir.UniformSpace || isIntrinsic(root, intrinsic.Contents)
	}
	return false
}

// replay adds the steps again, on other operands. The result maps each value to its copy.
func (r *rematerialization) replay(b *ir.Builder, leafOperands []*ir.Inst) ir.Mapping {
	clone := ir.Mapping{}
	for n, old := range r.leafOperands {
		clone[old] = leafOperands[n]
	}
	for _, step := range r.steps {
		clone[step] = b.Emit(step.Op, step.Type(), rewrite.MapSlice(step.Args(), clone.Get)...)
	}
	return clone
}

func (r *rematerialization) origins() string {
	return cmp.Or(strings.Join(r.globals, " and "), "the variables that it is passed")
}

// pin makes the shape tell one operand from any other.
func (r *rematerialization) pin(leafOperand *ir.Inst) { fmt.Fprintf(&r.shape, "%p ", leafOperand) }
