package gpu

// This file lowers the payloads and hit attributes that a shader receives. Each is one global, which
// the shader accesses in place: an any-hit shader can end at any call, and must keep what it wrote.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// getIncomingRoles returns the roles that the varying parameters of a ray-tracing stage may have.
func getIncomingRoles(stage ir.Stage) []ir.Role {
	switch {
	case hitStages.Contains(stage):
		return []ir.Role{ir.IncomingRayPayloadRole, ir.HitAttributesRole}
	case stage == ir.MissStage:
		return []ir.Role{ir.IncomingRayPayloadRole}
	case stage == ir.CallableStage:
		return []ir.Role{ir.IncomingCallableDataRole}
	}
	return nil
}

// lowerRayParameters removes the varying parameters of a ray-tracing shader.
func (l *entryLowerer) lowerRayParameters() {
	b := atStart(l.entry)
	params := slices.DeleteFunc(l.entry.First().Params(), func(param *ir.Inst) bool { return analysis.IsUniformParameter(l.entry, param) })
	remaining := slices.Clone(params)
	for _, role := range getIncomingRoles(l.stage) {
		hasRole := func(param *ir.Inst) bool { return analysis.ClassifyParameter(l.stage, param).Role == role }
		l.lowerIncomingPayload(b, role, slices.DeleteFunc(slices.Clone(params), func(param *ir.Inst) bool { return !hasRole(param) })...)
		remaining = slices.DeleteFunc(remaining, hasRole)
	}
	for _, param := range remaining {
		direction := "input"
		if isPointer(param) {
			direction = "output"
		}
		l.Diagnostics.Errorf(param.Pos, "the %s shader %q cannot have the %s %q; a parameter that the host supplies must be uniform", l.stage, l.entry.Name(), direction, param.Name())
		param.ReplaceUses(b.Poison(param.Type()))
	}
	for _, param := range params {
		param.Delete()
	}
}

// lowerIncomingPayload replaces the uses of params by one global. Several are the fields of a struct.
// HLSL requires a struct in any case, even if the shader ignores it.
func (l *entryLowerer) lowerIncomingPayload(b *ir.Builder, role ir.Role, params ...*ir.Inst) {
	m, isVulkan := l.Module, l.Module.Target.Capabilities().VulkanInterface
	if len(params) == 0 && isVulkan {
		return
	}
	name, pos, t := role.String(), l.entry.Pos, m.Type(ir.U32)
	if len(params) > 0 {
		name, pos, t = params[0].Name(), params[0].Pos, analysis.GetValueType(params[0])
	} else if role == ir.HitAttributesRole {
		t = vectorOf(m.Type(ir.F32), 2)
	}
	if len(params) > 1 {
		t = m.Declare(ir.Struct, nil, l.entry.Name()+"_"+role.String())
		for _, param := range params {
			t.AddMember(param.Name(), analysis.GetValueType(param))
		}
	} else if !isVulkan {
		t = wrapInStruct(t)
	}
	if opaque := rewrite.FindContainedType(t, isOpaqueType); opaque != nil {
		l.Diagnostics.Errorf(pos, "%q cannot be passed between shaders, since it contains %s", name, rewrite.FormatType(opaque))
	}
	global := newSpaceGlobal(m, name, t, ir.PayloadSpace)
	if role == ir.TaskPayloadRole {
		global.DecorateWith(ir.Space, ir.GroupSpace)
	}
	global.Pos = pos
	global.SetRole(role)
	if !isVulkan {
		global.Decorate(ir.Kept)
	}
	global.DecorateWith(ir.OfEntry, ir.EntryKeyOf(l.entry))
	for n, param := range params {
		value := global
		if t != analysis.GetValueType(param) {
			value = addressIn(b, global, b.Int32(n))
		}
		if !isPointer(param) {
			value = loadFrom(b, value)
		}
		param.ReplaceUses(value)
	}
}
