package gpu

// The check-target pass reports, at its source line, each remaining construct that the target does not support.
// It runs before types are changed to suit buffers, so that it can name them as the source does.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const wideAtomics = "atomic operations on 64-bit integers"

type targetChecker struct {
	*rewrite.Context
	target              string
	unsupported, opaque *typeSearch
	layout              *analysis.Layout
	reported            map[*ir.Inst]bool // each unsupported type is reported once
}

func CheckTarget(c *rewrite.Context) {
	m := c.Module
	k := &targetChecker{Context: c, layout: analysis.NewLayout(m), target: m.Target.Title(), opaque: newTypeSearch(isOpaqueType), reported: map[*ir.Inst]bool{}}
	k.unsupported = newTypeSearch(func(t *ir.Inst) bool {
		return t.Op == ir.F64 && !m.Target.Capabilities().Doubles || t.Op == ir.OpenArray || t.Op == ir.PointerTo || hasElements(t) && t.Length() < 1
	})
	for _, global := range globalsOf(m) {
		k.checkGlobal(global)
	}
	for _, inst := range rewrite.AllInsts(m) {
		k.checkInst(inst)
	}
	for _, entry := range entryPointsOf(m) {
		k.checkEntryPoint(entry)
	}
}

func (k *targetChecker) requireType(user, t *ir.Inst) {
	if !k.unsupported.in(t) {
		if t != nil && (t.Op == ir.Array || t.Op == ir.Struct) && !k.Failed() && k.layout.Of(t, analysis.Natural).Size > rewrite.MaxObjectSize {
			k.Diagnostics.Errorf(analysis.UserPos(user), "%s is too large: the limit for one variable is %d MiB", rewrite.FormatType(t), rewrite.MaxObjectSize>>20)
		}
		return
	}
	switch t = k.unsupported.first(t); {
	case k.reported[t]:
	case analysis.GetRayObjectClass(t) != 0:
		k.Diagnostics.Errorf(analysis.UserPos(user), "%s cannot copy a %s, so one cannot be stored or selected for a later iteration; copy its properties instead", k.target, t.Arg(0).Name())
	case t.Op == ir.PointerTo:
		k.Diagnostics.Errorf(analysis.UserPos(user), "%s", variablePointerError(k.Module.Target))
	case t.Op == ir.OpenArray:
		k.Diagnostics.Errorf(analysis.UserPos(user), "in %s, the array type %s needs a length", k.target, rewrite.FormatType(t))
	default:
		k.Diagnostics.Errorf(analysis.UserPos(user), "%s does not support the type %s", k.target, rewrite.FormatType(t))
	}
	k.reported[t] = true
}

func (k *targetChecker) checkGlobal(global *ir.Inst) {
	t, space := ir.DescriptorOf(global), ir.SpaceOf(global)
	if isPaired(t) && (space == ir.SpecializationSpace || global.Has(ir.AtLocation) && t.Op == ir.Vector) {
		k.Diagnostics.Errorf(global.Pos, "%s", describeUnsupported(k.Module.Target, "inputs, outputs or specialization constants of type "+rewrite.FormatType(t), "6.0"))
	}
	if space == ir.StorageSpace && t.Op == ir.OpenArray {
		t = t.Arg(0)
	}
	if k.requireType(global, t); space != ir.ResourceSpace && k.opaque.in(t) && !k.unsupported.in(t) {
		k.Diagnostics.Errorf(global.Pos, "%s cannot keep %s in a buffer or a variable", k.target, rewrite.FormatType(k.opaque.first(t)))
	}
}

func (k *targetChecker) checkInst(inst *ir.Inst) {
	t := inst.Type()
	switch {
	case isIntrinsic(inst, intrinsic.StaticAssert):
		if inst.Arg(1).IsZero() {
			k.Diagnostics.Errorf(analysis.UserPos(inst), "static assertion failed: %s", inst.Arg(2).Text())
		}
		inst.Delete()
		return
	case isIntrinsic(inst, intrinsic.MissingReturn) && !k.Module.Target.Capabilities().MissingReturn:
		k.Diagnostics.Errorf(inst.Pos, "the function %q must return a value on all paths in %s", inst.Arg(1).Text(), k.target)
		return
	case isIntrinsic(inst, intrinsic.Require, intrinsic.MissingReturn):
		inst.Delete()
		return
	case isIntrinsic(inst, intrinsic.Unsupported):
		k.Diagnostics.Errorf(analysis.UserPos(inst), "%s", inst.Arg(1).Text())
	case isIntrinsic(inst, intrinsic.PointerAt) && !k.Module.Target.Capabilities().DevicePointers && !k.Failed():
		k.Diagnostics.Errorf(analysis.UserPos(inst), "%s has no pointers to the device's memory; use a StructuredBuffer", k.target)
	case isAtomicOperation(inst) && isWideInteger(inst.Arg(1).Type().Arg(0)) && !k.Module.Target.Capabilities().NonWordAtomics:
		k.Diagnostics.Errorf(analysis.UserPos(inst), "%s", describeUnsupported(k.Module.Target, wideAtomics, "6.6"))
	case inst.Op == ir.Var && analysis.GetRayObjectClass(t) != 0 && isResourceType(t.Arg(0)), isIntrinsic(inst, intrinsic.AccelerationStructureAt):
	case inst.Op == ir.Var || inst.Op == ir.Param && t.Op == ir.PointerTo && !isBlockParam(inst):
		k.requireValue(inst, t.Arg(0))
	case rewrite.IsPartAddress(inst) || isIntrinsic(inst, intrinsic.TexelAddress, intrinsic.PointerAt):
	case inst.Op != ir.Load || !isResourceType(t) || ir.SpaceOf(ir.RootOf(inst.Arg(0))) != ir.ResourceSpace:
		k.requireValue(inst, t)
	}
	for n, arg := range inst.Args() {
		isAddressOperand := n == 0 && !inst.Op.IsTyped() || inst.Op == ir.Intrinsic || inst.Op == ir.Call
		switch t := arg.Type(); {
		case arg.Op == ir.ConstExpr:
			k.Diagnostics.Errorf(analysis.UserPos(inst), "this constant expression cannot be evaluated: it divides by zero, or depends on a value that is unknown at compile time")
		case t == nil || arg.Op == ir.Func:
		case arg.Op.IsInterned() && isResourceType(t):
			k.Diagnostics.Errorf(analysis.UserPos(inst), "this %s is uninitialized", rewrite.FormatType(t))
		case arg.Op.IsInterned() || t.Op == ir.PointerTo && !isAddressOperand:
			k.requireValue(inst, t)
		}
	}
}

func (k *targetChecker) requireValue(inst, t *ir.Inst) {
	if k.requireType(inst, t); k.opaque.in(t) && !k.unsupported.in(t) && !k.Failed() {
		k.Diagnostics.Errorf(analysis.UserPos(inst), "%s cannot keep %s in a variable, and the resource that is used here cannot be determined statically", k.target, rewrite.FormatType(k.opaque.first(t)))
	}
}

func (k *targetChecker) checkEntryPoint(entry *ir.Inst) {
	stage := ir.StageOf(entry)
	globals := rewrite.FindNeeds(entry).Globals
	checkRayGlobals(k.Context, entry, globals)
	for n, global := range globals {
		isPush := func(other *ir.Inst) bool { return ir.SpaceOf(other) == ir.PushSpace && !other.Has(ir.InterfaceRole) }
		clashes := func(other *ir.Inst) bool {
			a, isBound := global.Decoration[ir.Binding](ir.BoundAt)
			b, isOtherBound := other.Decoration[ir.Binding](ir.BoundAt)
			return isBound && isOtherBound && a == b
		}
		resource, _ := ir.ResourceOf(global.Arg(0))
		isWritable := ir.SpaceOf(global) == ir.StorageSpace || resource.Writes
		switch capabilities := k.Module.Target.Capabilities(); {
		case isPush(global) && slices.ContainsFunc(globals[:n], isPush):
			k.Diagnostics.Errorf(global.Pos, "%s uses two blocks of push constants, and may have only one; an entry point's uniform parameters count as one", entry.Name())
		case !capabilities.SharedBindings && slices.ContainsFunc(globals[:n], clashes):
			k.Diagnostics.Errorf(global.Pos, "in %s, %q cannot share a binding with %q", k.target, global.Name(), globals[slices.IndexFunc(globals, clashes)].Name())
		case !capabilities.VertexWrites && stage == ir.VertexStage && isWritable && !global.Has(ir.ReadOnly):
			k.Diagnostics.Errorf(entry.Pos, "in %s, a vertex shader cannot print or use anything writable, and %s uses %q", k.target, entry.Name(), global.Name())
		}
	}
}
