package gpu

// This file handles the interpolation modifiers that are more than a qualifier on a location:
// those on system values, and pervertex.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const baryCoordNoPersp = 5287 // the number of SPIR-V's BuiltIn
// isLinearBarycentrics reports whether v is the barycentric coordinates without perspective
// correction, which are a different system value from those with it.
func isLinearBarycentrics(v varying) bool {
	return v.systemValue() == ir.SVBarycentrics && slices.ContainsFunc(v.declarations, func(declaration *ir.Inst) bool {
		return ir.InterpolationOf(declaration)&ir.NoPerspective != 0
	})
}

// restrictInterpolation keeps the interpolation modifiers of a system value only if they affect it.
func (l *entryLowerer) restrictInterpolation(global *ir.Inst, v varying) {
	target, systemValue, mode := l.Module.Target, v.systemValue(), ir.InterpolationOf(global)&^ir.Flat
	global.Undecorate(ir.Interpolation)
	global.Undecorate(ir.PerVertex)
	if v.isOutput || systemValue != ir.SVPosition && systemValue != ir.SVBarycentrics {
		return
	}
	if !target.Capabilities().LinearPosition && systemValue != ir.SVBarycentrics {
		mode &^= ir.NoPerspective
	}
	if sampling := mode & (ir.PerSample | ir.Centroid); sampling != 0 && !target.Capabilities().PositionSampling {
		l.Diagnostics.Warnf(global.Pos, "%s cannot apply the modifier %q to %s", target.Title(), sampling, v.semantic)
		mode &^= sampling
	}
	if mode != 0 {
		global.DecorateWith(ir.Interpolation, mode)
	}
}

// expandPerVertexInputs turns each pervertex input of a fragment shader into an array with an
// element for each vertex. An ordinary load takes the first, like a read of a flat input. The other
// targets declare the input flat.
func expandPerVertexInputs(m *ir.Module) {
	const verticesPerPrimitive = 3
	for _, global := range globalsOf(m) {
		isFragmentInput := ir.SpaceOf(global) == ir.InputSpace && global.Has(ir.Interpolation)
		if !global.Has(ir.PerVertex) || !isFragmentInput || !m.Target.Capabilities().PerVertexInputs {
			global.Undecorate(ir.PerVertex)
			continue
		}
		global.Undecorate(ir.Interpolation)
		users := global.Users()
		setGlobalType(global, arrayOf(global.Arg(0), verticesPerPrimitive))
		for _, user := range users {
			b := ir.Before(user)
			if isIntrinsic(user, intrinsic.InterpolateVertex) {
				user.Replace(loadFrom(b, addressIn(b, global, user.Arg(2))))
			} else {
				replaceOperand(user, global, addressIn(b, global, b.Int32(0)))
			}
		}
	}
}

// readAtVertex returns the value that an input has at the vertex that the intrinsic inst selects.
func readAtVertex(c *rewrite.Context, inst, load *ir.Inst) *ir.Inst {
	input := load.Arg(0)
	switch {
	case !c.Module.Target.Capabilities().PerVertexInputs:
		c.Diagnostics.Errorf(analysis.UserPos(inst), "%s", describeUnsupported(c.Module.Target, "GetAttributeAtVertex", "6.1"))
	case !input.Has(ir.AtLocation) || ir.InterpolationOf(input)&ir.Flat == 0:
		c.Diagnostics.Errorf(analysis.UserPos(inst), "GetAttributeAtVertex needs an input that is declared pervertex or nointerpolation")
	default:
		input.Decorate(ir.PerVertex)
		return ir.Before(inst).EmitIntrinsic(inst.IntrinsicKind(), load.Type(), input, inst.Arg(2))
	}
	return load
}
