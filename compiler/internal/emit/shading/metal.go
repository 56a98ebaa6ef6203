package shading

// This file has the types, the globals and the operations of the Metal Shading Language, version 3.2.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

type metal struct{ cpp }

// metalWaveInputs are the intrinsics that read a built-in input, whose attribute is also its name.
var metalWaveInputs = [...]intrinsic.Kind{intrinsic.LaneIndex, intrinsic.LaneCount, intrinsic.WaveIndex, intrinsic.WaveCount}

func newMetalDialect(p *printer) dialect {
	p.require("#include <metal_stdlib>")
	p.define("using namespace metal;")
	d := metal{newCPP(p)}
	for _, kind := range metalWaveInputs {
		d.captureInput(kind, p.language.intrinsics[kind].text)
	}
	return d
}

func (p metal) typeName(t *ir.Inst) string { return p.formatValueType(t, "array") }

func (p metal) declaration(t *ir.Inst, name string) string {
	if t.Op == ir.PointerTo {
		return "thread " + p.formatType(t.Arg(0)) + "& " + name
	}
	element, _ := splitArrayType(t)
	resource := p.descriptors[element]
	return p.formatType(t) + " " + name + when(resource != nil && isOrdered(resource), " [[raster_order_group(0)]]")
}

func (p metal) number(t *ir.Inst, digits string) string { return p.formatNumber(t, digits, "l") }

func (metal) isPromoted(t *ir.Inst) bool { return isNarrowInteger(t) }

func (p metal) global(g *ir.Inst) {
	name, t := p.names[g], g.Arg(0)
	switch space := ir.SpaceOf(g); {
	case isEmbedded(g):
	case space == ir.ConstantSpace:
		p.linef("constant %s = %s;", p.declaration(t, name), p.initializer(g))
	case space == ir.SpecializationSpace:
		supplied := p.reserveName(name + "_supplied")
		p.checkLimit("a constant's ID", getIntDecoration(g, ir.ConstantID), 1<<16-1)
		p.linef("constant %s [[function_constant(%d)]];", p.declaration(t, supplied), getIntDecoration(g, ir.ConstantID))
		p.linef("constant %s = is_function_constant_defined(%s) ? %[2]s : %s;", p.declaration(t, name), supplied, p.initializer(g))
	case t.Op == ir.OpenArray && g.Has(ir.Descriptors):
		p.diags.Errorf(g.Pos, "in Metal, the array of resources %q needs a length", g.Name())
	case space == ir.ResourceSpace && g.Has(ir.Descriptors):
		p.captureGlobal(g, name, fmt.Sprintf("array<%s, %d> %s", p.formatResourceType(g), t.Length(), name))
	case space == ir.ResourceSpace:
		p.captureGlobal(g, name, p.formatResourceType(g)+" "+name)
	case t.Op == ir.OpenArray:
		p.captureGlobal(g, name, getMetalAddressSpace(g)+" "+p.formatType(t.Arg(0))+"* "+name)
	default:
		p.captureGlobal(g, name, getMetalAddressSpace(g)+" "+p.formatType(t)+"& "+name)
	}
}

// getMetalAddressSpace returns the qualifiers of the memory that an address starts from.
func getMetalAddressSpace(root *ir.Inst) string {
	switch space := ir.SpaceOf(root); {
	case space == ir.GroupSpace:
		return "threadgroup"
	case space == ir.BlockSpace || space == ir.PushSpace:
		return "constant"
	case space == ir.StorageSpace || root.IntrinsicKind() == intrinsic.PointerAt:
		return when(root.Has(ir.ReadOnly), "const ") + "device"
	}
	return "thread"
}

func (p metal) formatDescriptorType(t *ir.Inst) string {
	switch g := p.descriptors[t]; {
	case g == nil:
		return ""
	case ir.SpaceOf(g) == ir.ResourceSpace:
		return p.formatResourceType(g)
	default:
		return getMetalAddressSpace(g) + " " + p.formatType(getBufferElement(g)) + "*"
	}
}

func (p metal) overrideElement(inst *ir.Inst) (expr, bool) {
	switch base := inst.Arg(0); {
	case isEmbedded(base):
		return p.formatEmbeddedResource(inst), true
	case inst.Op == ir.ElementAddress && getAggregateType(inst).Op == ir.Vector && isAtomicAddress(inst): // an element of a vector has no address
		pointer := getMetalAddressSpace(ir.RootOf(base)) + " " + p.formatType(inst.Type().Arg(0)) + "*"
		return expr{text: fmt.Sprintf("((%s)&%s)[%s]", pointer, p.operand(base).within(primary), p.operand(inst.Arg(1)).text)}, true
	}
	return expr{}, false
}

func (p metal) overrideOperation(op ir.Op, t *ir.Inst) (codeTemplate, bool) {
	p.applyPrecise()
	if op.IsOneOf(ir.Tanh, ir.Atan2, ir.Rem) && ir.ScalarOf(t).Op == ir.F32 { // the fast versions are wrong for some finite operands
		return codeTemplate{asCall, "precise::" + p.language.operations[op].text}, true
	}
	return p.overrideShift(op, t)
}

// applyPrecise turns fast math off for the whole file, if the current instruction is precise.
func (p metal) applyPrecise() {
	if p.at != nil && p.at.Has(ir.Precise) {
		p.require("#pragma METAL fp math_mode(safe)")
		p.require("#pragma METAL fp contract(off)")
	}
}

func (metal) getBitcastTemplate(_, _ *ir.Inst) codeTemplate {
	return codeTemplate{asExpression, "as_type<$T>($1)"}
}

func (metal) formatHintAttribute(hint string) string {
	return cmp.Or(when(hint == "unroll", `_Pragma("unroll") `), when(hint == "loop", `_Pragma("nounroll") `))
}

func (p metal) adaptIntrinsicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	p.applyPrecise()
	kind := inst.IntrinsicKind()
	if g, r, ok := findTexture(inst); ok {
		return p.getTextureTemplate(inst, g, r)
	}
	switch {
	case kind == intrinsic.Print:
		p.require("#include <metal_logging>")
		return p.printVariadicCall("os_log_default.log", inst, "float", "l")
	case kind.IsOneOf(intrinsic.BeginOrder, intrinsic.EndOrder): // raster_order_group orders the accesses
		return codeTemplate{form: printed}
	case kind == intrinsic.PointerAt:
		return codeTemplate{asCompoundExpression, "*(device " + p.formatType(inst.Type().Arg(0)) + "*)#1"}
	case kind == intrinsic.Count:
		return p.rejectOperation("query for the length of a buffer; pass the length as a parameter")
	case kind.Is(intrinsic.Atomic):
		return p.getAtomicTemplate(inst, entry)
	case kind.Is(intrinsic.Wave) && ir.ScalarOf(inst.Type()).Width() == 64:
		return p.getWideWaveTemplate(inst, entry)
	}
	return entry
}

// getWideWaveTemplate moves a 64-bit integer between lanes as two words.
func (p metal) getWideWaveTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	isArithmetic := inst.IntrinsicKind().IsOneOf(intrinsic.WaveSum, intrinsic.WaveProduct, intrinsic.WaveMin, intrinsic.WaveMax, intrinsic.WavePrefixSum, intrinsic.WavePrefixProduct)
	if t := inst.Type(); isArithmetic || t.Op == ir.Vector {
		return p.rejectOperation(strings.ReplaceAll(inst.IntrinsicKind().String(), "_", " ") + " for " + p.formatType(t))
	}
	if entry.form == asCall {
		entry.text += "($1)"
	}
	return codeTemplate{asExpression, "as_type<$T>(" + strings.Replace(entry.text, "$1", "as_type<uint2>($1)", 1) + ")"}
}

func (p metal) getAtomicTemplate(inst *ir.Inst, entry codeTemplate) codeTemplate {
	kind, address := inst.IntrinsicKind(), inst.Arg(1)
	t := address.Type().Arg(0)
	isTexel := address.IntrinsicKind() == intrinsic.TexelAddress
	hasFloatVersion := !isTexel && kind.IsOneOf(intrinsic.AtomicLoad, intrinsic.AtomicStore, intrinsic.AtomicExchange, intrinsic.AtomicAdd, intrinsic.AtomicSub)
	if t.Width() != 32 || t.IsFloat() && !hasFloatVersion {
		return p.rejectOperation(strings.ReplaceAll(kind.String(), "_", " ") + " for " + p.formatType(t) + cmp.Or(when(isTexel, " in a texture"), " through a pointer"))
	}
	if isTexel {
		return p.getTexelAtomicTemplate(inst, entry)
	}
	pointer := fmt.Sprintf("(%s atomic_%s*)&#1", getMetalAddressSpace(ir.RootOf(address)), p.formatType(t))
	entry.text = strings.Replace(entry.text, "&#1", pointer, 1)
	return entry
}
