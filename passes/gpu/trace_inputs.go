package gpu

// The trace-inputs pass serves the EvaluateAttribute functions and GetAttributeAtVertex. They
// look like functions of a
// value, but a GPU interpolates an input again, and so needs to know which input the value was.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

func isInterpolation(inst *ir.Inst) bool {
	return inst.IntrinsicKind().Is(intrinsic.Interpolation)
}

// TraceInputs is the trace-inputs pass.
func TraceInputs(c *rewrite.Context) {
	for _, f := range analysis.NewCallGraph(c.Module).BottomUp {
		if !slices.ContainsFunc(slices.Collect(f.Insts()), isInterpolation) {
			continue
		}
		fold(c, f)
		for _, call := range f.Users() {
			c.InlineOrReport(call, "interpolate an input")
		}
		for _, inst := range slices.Collect(f.Insts()) {
			if f.Has(ir.Entry) && isInterpolation(inst) {
				inst.Replace(reinterpolate(c, inst, inst.Arg(1)))
			}
		}
	}
	optimize.PruneSymbols(c.Module)
	expandPerVertexInputs(c.Module)
}

// reinterpolate returns value as it would be if its inputs were interpolated as inst requests.
func reinterpolate(c *rewrite.Context, inst, value *ir.Inst) *ir.Inst {
	b, t, args := ir.Before(inst), value.Type(), value.Args()
	switch value.Op {
	case ir.Field, ir.Element:
		return b.Emit(value.Op, t, reinterpolate(c, inst, args[0]), args[1])
	case ir.Make, ir.Fill:
		return b.Emit(value.Op, t, rewrite.MapSlice(args, func(member *ir.Inst) *ir.Inst { return reinterpolate(c, inst, member) })...)
	case ir.Convert:
		if isIntrinsic(inst, intrinsic.InterpolateVertex) { // a bool is passed as an integer
			return b.Emit(ir.Convert, t, reinterpolate(c, inst, args[0]))
		}
	case ir.Load:
		if isIntrinsic(inst, intrinsic.InterpolateVertex) {
			return readAtVertex(c, inst, value)
		}
		if ir.InterpolationOf(args[0])&ir.Flat != 0 {
			return value
		}
		if args[0].Has(ir.AtLocation) && rewrite.ScalarIn(t).Op == ir.F32 {
			c.Remark(inst.Pos, "this interpolates the input %s again", args[0].Name())
			return b.EmitIntrinsic(inst.IntrinsicKind(), t, slices.Replace(inst.Args()[1:], 0, 1, args[0])...)
		}
	}
	c.Diagnostics.Errorf(analysis.UserPos(inst), "only floats that come unchanged from the vertex shader can be interpolated again")
	return value
}
