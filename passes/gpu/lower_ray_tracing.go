package gpu

// The lower-ray-tracing pass gives ray queries, hit objects and payloads the storage that a GPU
// requires. A GPU cannot copy a ray query or a hit object, so each operation that starts one gets a
// variable, and the program's values become pointers to those; specialize-resources then resolves
// the pointers like any others. A payload is copied through a global that the pipeline can pass on.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

type rayLowerer struct {
	*rewrite.Context
	layout   *analysis.Layout
	payloads map[payloadKey]*ir.Inst
	wrappers ir.Table[*ir.Inst]
}

type payloadKey struct {
	role ir.Role
	t    *ir.Inst
}

// LowerRayTracing is the lower-ray-tracing pass.
func LowerRayTracing(c *rewrite.Context) {
	m := c.Module
	for _, t := range slices.Collect(m.Root.Children()) {
		if t.Op == ir.Struct && analysis.GetRayObjectClass(t) != 0 {
			t.ReplaceUses(m.PointerType(rewrite.CopyMetadata(m.Declare(ir.Struct, nil, ""), t)))
			t.Delete()
		}
	}
	l := &rayLowerer{Context: c, layout: analysis.NewLayout(m), payloads: map[payloadKey]*ir.Inst{}}
	for _, inst := range rewrite.AllInsts(m) {
		if kind := inst.IntrinsicKind(); kind.Is(intrinsic.RayTracing) && inst.NumArgs() > 1 {
			lowerObjectOperand(inst)
			if role := getPayloadRole(kind); role != ir.NoRole {
				l.lowerPayload(inst, role)
			}
		}
	}
}

// lowerObjectOperand replaces an out or inout operand by the pointer that it contains, or receives.
func lowerObjectOperand(inst *ir.Inst) {
	operand := inst.Arg(1)
	if analysis.GetRayObjectClass(operand.Type()) == 0 || operand.Type().Arg(0).Op != ir.PointerTo {
		return
	}
	b := ir.Before(inst)
	if !inst.IntrinsicKind().Is(intrinsic.Constructing) {
		inst.SetArg(1, loadFrom(b, operand))
		return
	}
	object := newRayObject(b, operand.Type().Arg(0))
	b.Store(operand, object)
	inst.SetArg(1, object)
}

// newRayObject adds a variable for a pointer of type t to refer to.
func newRayObject(b *ir.Builder, t *ir.Inst) *ir.Inst {
	if analysis.GetRayObjectClass(t) == ir.RayQuery {
		return b.Local(t.Arg(0), "query")
	}
	return b.Local(t.Arg(0), "hit")
}

// getPayloadRole returns the role of the last operand of an intrinsic, or NoRole if it is not a payload.
func getPayloadRole(kind intrinsic.Kind) ir.Role {
	switch {
	case kind.IsOneOf(intrinsic.TraceRay, intrinsic.TraceMotionRay, intrinsic.RecordTrace, intrinsic.RecordMotionTrace, intrinsic.InvokeHit):
		return ir.RayPayloadRole
	case kind == intrinsic.CallShader:
		return ir.CallableDataRole
	case kind == intrinsic.ReportHit:
		return ir.HitAttributesRole
	case kind.IsOneOf(intrinsic.RecordHit, intrinsic.RecordMotionHit, intrinsic.RecordIndexedHit, intrinsic.RecordIndexedMotionHit, intrinsic.ReadAttributes):
		return ir.HitObjectAttributesRole
	}
	return ir.NoRole
}

func (l *rayLowerer) lowerPayload(inst *ir.Inst, role ir.Role) {
	last := inst.NumArgs() - 1
	b, address := ir.Before(inst), inst.Arg(last)
	t := address.Type().Arg(0)
	if opaque := rewrite.FindContainedType(t, isOpaqueType); opaque != nil {
		l.Diagnostics.Errorf(analysis.UserPos(inst), "%s cannot be passed to another shader, since it contains %s", rewrite.FormatType(t), rewrite.FormatType(opaque))
		return
	}
	isEmpty := l.layout.Size(t) == 0
	if isEmpty {
		t = b.Type(ir.U32)
	}
	payload := l.allocatePayload(b, role, t)
	inst.SetArg(last, payload)
	if isEmpty {
		return
	}
	if payload.Type().Arg(0) != t {
		payload = addressIn(b, payload, b.Int32(0))
	}
	isResult := isIntrinsic(inst, intrinsic.ReadAttributes)
	if !isResult {
		b.Store(payload, loadFrom(b, address))
	}
	if isResult || role == ir.RayPayloadRole || role == ir.CallableDataRole {
		after := rewrite.BuilderAfter(inst)
		after.Store(address, loadFrom(after, payload))
	}
}

// allocatePayload returns the address of a t or, for HLSL, of a struct that may be a wrapper of one.
func (l *rayLowerer) allocatePayload(b *ir.Builder, role ir.Role, t *ir.Inst) *ir.Inst {
	if !b.Target.Capabilities().VulkanInterface {
		if l.wrappers.Get(t) == nil {
			l.wrappers.Set(t, wrapInStruct(t))
		}
		return b.Local(l.wrappers.Get(t), role.String())
	}
	key := payloadKey{role, t}
	if l.payloads[key] == nil {
		global := newSpaceGlobal(l.Module, role.String(), t, ir.PayloadSpace)
		global.SetRole(role)
		global.DecorateWith(ir.AtLocation, len(l.payloads))
		global.Pos, l.payloads[key] = b.Pos, global
		l.Remark(b.Pos, "%s is passed in the global %s", rewrite.FormatType(t), global.Name())
	}
	return l.payloads[key]
}

// wrapInStruct returns t if it is a struct, and otherwise a new struct with a t as its only field.
func wrapInStruct(t *ir.Inst) *ir.Inst {
	if t.Op == ir.Struct {
		return t
	}
	wrapper := t.Module().Declare(ir.Struct, nil, "Payload<"+rewrite.FormatType(t)+">")
	wrapper.AddMember("value", t)
	return wrapper
}
