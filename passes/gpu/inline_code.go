package gpu

// This file prepares the operands of inline target code.

import (
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

func isInlineCode(inst *ir.Inst) bool { return inst.IntrinsicKind().Is(intrinsic.Inline) }

// requiresCallSite reports whether inst is inline code that needs its function's arguments, which may
// have to be constants or particular variables.
func requiresCallSite(inst *ir.Inst) bool {
	if !isInlineCode(inst) || isIntrinsic(inst, intrinsic.Prelude) {
		return false
	}
	hasImmediate := strings.Contains(inst.Arg(inst.NumArgs()-1).Text(), "!#")
	return isIntrinsic(inst, intrinsic.InlineText) || hasImmediate || inst.Func().Has(ir.Inline) || slices.ContainsFunc(inst.Args(), isPointer)
}

// redirectInlineOperand passes a texture or a sampler to inline code as a value, and a buffer as its address.
func (s *parameterSplitter) redirectInlineOperand(user, old *ir.Inst, p parameterPath) {
	b := ir.Before(user)
	switch r, isResource := ir.ResourceOf(p.t); {
	case !isResource || r.Class == ir.ParameterBlock || r.Class == ir.ConstantBlock && s.resources.in(r.Element):
		s.Diagnostics.Errorf(user.Pos, "an operand of inline target code cannot contain resources; pass each resource itself")
		replaceOperand(user, old, b.Poison(old.Type()))
	case r.Class == ir.ConstantBlock:
		replaceOperand(user, old, s.emitBindingAddress(b, p, "", r.Element, ir.BlockSpace))
	case r.Class == ir.StructuredBuffer || r.Class == ir.ByteBuffer:
		replaceOperand(user, old, s.emitBindingAddress(b, p, "", s.Module.Compound(ir.OpenArray, r.Element), ir.StorageSpace))
	default:
		address := s.emitBindingAddress(b, p, "", p.t, ir.ResourceSpace)
		recordAccess(ir.RootOf(address), intrinsic.TexelAddress) // the code may read and write it
		if !isPointer(old) {
			address = loadFrom(b, address)
		}
		replaceOperand(user, old, address)
	}
}

// lowerInlineOperands gives inline code a typed pointer for each address in the device's memory.
func (p *pointerLowering) lowerInlineOperands(inst *ir.Inst) {
	for index, arg := range inst.Args() {
		if isDeviceAddress(arg) && !isUnset(arg) {
			inst.SetArg(index, p.at(ir.Before(inst), arg.Type().Arg(0), arg, 0))
		}
	}
}
