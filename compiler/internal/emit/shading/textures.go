package shading

// This file has the texture helpers that the languages share.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// findTexture returns the global and the type of the texture that an operation is on, if it is on one.
func findTexture(inst *ir.Inst) (g *ir.Inst, r ir.ResourceType, ok bool) {
	if inst.NumArgs() < 2 || inst.Arg(1).Op != ir.Load {
		return nil, r, false
	}
	r, ok = ir.ResourceOf(inst.Arg(1).Type())
	return ir.RootOf(inst.Arg(1).Arg(0)), r, ok
}

// getAxisSwizzle returns the swizzle for a coordinate without its layer.
func getAxisSwizzle(r ir.ResourceType) string {
	switch r.Shape {
	case "1D":
		return ".x"
	case "2D":
		return ".xy"
	}
	return ".xyz"
}

// formatOffset returns the template for the offset of a sampling, after a comma, or "" if it has none.
func (p *printer) formatOffset(inst *ir.Inst) string {
	offset := inst.Arg(inst.NumArgs() - 1)
	steps, ok := ir.ConstantInts(offset)
	switch {
	case ir.IsZeroOffset(offset):
		return ""
	case !ok && (!p.target.Capabilities().DynamicGatherOffsets || !inst.IntrinsicKind().Is(intrinsic.Gathering)):
		return p.reportUnsupported("texture offsets but constants")
	case !ok:
		return fmt.Sprintf(", $%d", inst.NumArgs()-1)
	case !inst.IntrinsicKind().Is(intrinsic.Gathering) || !p.target.Capabilities().DynamicGatherOffsets:
		if slices.Min(steps) < -8 || slices.Max(steps) > 7 {
			return p.reportUnsupported("texture offsets but from -8 to 7")
		}
	}
	return ", " + p.formatType(offset.Type()) + "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(steps), "[]"), " ", ", ") + ")"
}

// isFormatCompatible reports whether a format has the scalar kind of a texture's type.
func isFormatCompatible(format ir.ImageFormat, r ir.ResourceType) bool {
	isInteger, isUnsigned := strings.HasSuffix(format.Name, "i"), strings.HasSuffix(format.Name, "ui")
	return isInteger != r.Sampled().IsFloat() && isUnsigned == r.Sampled().IsUnsigned()
}
