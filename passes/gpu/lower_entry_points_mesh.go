package gpu

// This file lowers mesh and amplification shaders. The threads of a group write a mesh's outputs
// together, so each access goes straight to the globals, and no thread has a copy.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// inlineMeshOutputUsers leaves the addresses of the outputs in no function but the entry point.
func (l *entryLowerer) inlineMeshOutputUsers() {
	isOutput := func(value *ir.Inst) bool {
		root := ir.RootOf(value)
		return root.Op == ir.Param && !isBlockParam(root) && analysis.ClassifyParameter(l.stage, root).Role.IsArrayed()
	}
	for again := true; again && !l.Failed(); {
		again = false
		fold(l.Context, l.entry)
		for _, call := range slices.Backward(slices.Collect(l.entry.Insts())) {
			if call.Op == ir.Call && slices.ContainsFunc(call.Args(), isOutput) {
				again = l.InlineOrReport(call, "access the outputs of a mesh shader") || again
			}
		}
	}
}

func (l *entryLowerer) lowerMeshOutput(param *ir.Inst, p analysis.StageParameter) {
	count := ir.OutputPrimitives
	if p.Role == ir.VerticesRole {
		count = ir.OutputVertices
	}
	if length, ok := l.entry.Decoration[int](count); l.patches[p.Role] != nil {
		l.Diagnostics.Errorf(param.Pos, "the mesh shader %q already has a parameter for its %s", l.entry.Name(), p.Role)
	} else if ok && length != p.Length {
		l.Diagnostics.Errorf(param.Pos, "%q has %d elements, but the indices and the primitives must both have %d", param.Name(), p.Length, length)
	}
	l.entry.DecorateWith(count, p.Length)
	if p.Role == ir.IndicesRole {
		l.patches[p.Role] = l.lowerMeshIndices(param, p)
	} else {
		l.patches[p.Role] = l.lowerElementArray(param, p, true)
	}
	l.redirectMeshAccesses(l.patches[p.Role], param, nil)
}

func (l *entryLowerer) lowerMeshIndices(param *ir.Inst, p analysis.StageParameter) *elementArray {
	array := &elementArray{StageParameter: p, accessor: newNullAccessor(p.Element)}
	scalar, length := componentsOf(p.Element)
	topology := ir.TopologyOf(l.entry, ir.OutputTopology)
	if topology == ir.NoTopology {
		topology = ir.Topology(min(max(length, 1), ir.Triangles.VertexCount()))
		l.entry.DecorateWith(ir.OutputTopology, topology.String())
	}
	stored := vectorOf(l.Module.Type(ir.U32), topology.VertexCount())
	if p.Element.Op == ir.Matrix || !scalar.IsInteger() && !scalar.IsUnsigned() || length != topology.VertexCount() {
		l.Diagnostics.Errorf(param.Pos, "the indices of a %s must be of type %s, not %s", topology, rewrite.FormatType(stored), rewrite.FormatType(p.Element))
		return array
	}
	v := varying{declarations: []*ir.Inst{param}, name: param.Name(), isOutput: true, array: array}
	array.accessor = newAccessor(p.Element, newVaryingAddress(v, l.newGlobal(v, stored)))
	return array
}

// redirectMeshAccesses rewrites the uses of address, to which path leads from the array.
func (l *entryLowerer) redirectMeshAccesses(array *elementArray, address *ir.Inst, path []*ir.Inst) {
	for _, user := range address.Users() {
		switch {
		case user.Op == ir.FieldAddress && len(path) == 0: // the field of an OutputVertices
			l.redirectMeshAccesses(array, user, nil)
			user.Delete()
		case rewrite.IsPartAddress(user):
			l.redirectMeshAccesses(array, user, append(slices.Clip(path), user.Arg(1)))
			user.Delete()
		case user.Op == ir.Load && len(path) > 0:
			user.Replace(array.selectElement(path[0]).readMember(ir.Before(user), path[1:]))
		case user.Op == ir.Store && user.Arg(0) == address && len(path) > 0:
			ir.Expand(user, func(b *ir.Builder) *ir.Inst {
				array.selectElement(path[0]).writeMember(b, path[1:], user.Arg(1))
				return nil
			})
		default:
			l.Diagnostics.Errorf(analysis.UserPos(user), "the %s of a mesh shader can only be accessed one element at a time, or passed by reference", array.Role)
			replaceOperand(user, address, l.Module.Poison(address.Type()))
		}
	}
}

// readMember returns the field or element that the indices in path select.
func (a varyingAccessor) readMember(b *ir.Builder, path []*ir.Inst) *ir.Inst {
	if len(path) > 0 && a.members != nil && path[0].Op == ir.Const {
		return a.members[min(path[0].Bits, uint64(len(a.members)-1))].readMember(b, path[1:])
	}
	value := a.read(b)
	for _, index := range path {
		if t := value.Type(); t.Op == ir.Struct {
			value = rewrite.PartOf(b, value, int(index.Bits))
		} else {
			value = b.Emit(ir.Element, t.ElementType(), value, index)
		}
	}
	return value
}

// writeMember writes only the field or element that the indices in path select.
func (a varyingAccessor) writeMember(b *ir.Builder, path []*ir.Inst, value *ir.Inst) {
	switch {
	case len(path) == 0:
		a.write(b, value)
	case a.address != nil:
		address := a.address(b)
		if address.Type().Arg(0).Op == ir.Vector {
			address = addressIn(b, address, path[0])
		}
		b.Store(address, convertTo(b, address.Type().Arg(0), value))
	default:
		for n, member := range a.members {
			if write := func() { member.writeMember(b, path[1:], value) }; path[0].IsInt(n) {
				write()
			} else if path[0].Op != ir.Const {
				b.If(compareBy(b, ir.Eq, path[0], b.Int(path[0].Type(), n)), write, nil)
			}
		}
	}
}

// finishMeshShader follows the lowering of the parameters.
func (l *entryLowerer) finishMeshShader() {
	for _, role := range [...]ir.Role{ir.VerticesRole, ir.IndicesRole} {
		if l.patches[role] == nil && !l.Failed() {
			l.Diagnostics.Errorf(l.entry.Pos, "the mesh shader %q needs an \"out %s\" parameter", l.entry.Name(), role)
		}
	}
}

// lowerMeshDispatches gives all the dispatch_mesh intrinsics of an entry point one payload variable.
// That is the groupshared variable that they pass, if it can be, and otherwise a copy.
func (l *entryLowerer) lowerMeshDispatches(dispatches []*ir.Inst) {
	const payloadOperand = 4
	var payload *ir.Inst
	for _, dispatch := range dispatches {
		b := ir.Before(dispatch)
		if dispatch.NumArgs() == payloadOperand || isUnset(dispatch.Arg(payloadOperand)) { // its struct was empty
			dispatch.SetArgs(dispatch.Args()[:payloadOperand]...)
			if b.Target.Capabilities().VulkanInterface {
				continue
			}
			dispatch.AppendArgs(b.Local(b.Type(ir.U32), ""))
		}
		source := dispatch.Arg(payloadOperand)
		t := source.Type().Arg(0)
		if payload == nil {
			payload = l.chooseTaskPayload(source, dispatches)
		}
		destination := payload
		if payload.Arg(0) != t && !b.Target.Capabilities().VulkanInterface && t.Op != ir.Struct {
			destination = addressIn(b, payload, b.Int32(0))
		}
		if destination.Type().Arg(0) != t {
			l.Diagnostics.Errorf(analysis.UserPos(dispatch), "each DispatchMesh of %q must pass a payload of type %s, not %s",
				l.entry.Name(), rewrite.FormatType(payload.Arg(0)), rewrite.FormatType(t))
		} else if source != payload {
			if ir.SpaceOf(ir.RootOf(source)) == ir.GroupSpace {
				b.EmitIntrinsic(intrinsic.SyncGroup, b.Type(ir.Void))
			}
			b.Store(destination, loadFrom(b, source))
		}
		dispatch.SetArg(payloadOperand, payload)
	}
}

func (l *entryLowerer) chooseTaskPayload(source *ir.Inst, dispatches []*ir.Inst) *ir.Inst {
	t := source.Type().Arg(0)
	if !l.Module.Target.Capabilities().VulkanInterface {
		t = wrapInStruct(t)
	}
	passesOther := func(dispatch *ir.Inst) bool { return dispatch.Arg(dispatch.NumArgs()-1) != source }
	sharesSource := func(entry *ir.Inst) bool {
		return entry != l.entry && slices.Contains(rewrite.FindNeeds(entry).Globals, source)
	}
	payload := source
	if ir.SpaceOf(source) != ir.GroupSpace || source.Arg(0) != t || slices.ContainsFunc(dispatches, passesOther) || slices.ContainsFunc(entryPointsOf(l.Module), sharesSource) {
		payload = newSpaceGlobal(l.Module, "task_payload", t, ir.GroupSpace)
		payload.Pos = dispatches[0].Pos
	}
	payload.SetRole(ir.TaskPayloadRole)
	return payload
}

// findPrimitiveTypes returns the per-primitive outputs of the module's mesh shaders, if only those
// can precede its fragment shaders. Vulkan requires the matching inputs to be per-primitive too.
func findPrimitiveTypes(entries []*ir.Inst) (types []*ir.Inst) {
	for _, entry := range entries {
		stage := ir.StageOf(entry)
		if stage == ir.VertexStage || stage == ir.DomainStage || stage == ir.GeometryStage {
			return nil
		}
		for _, param := range entry.First().Params() {
			if p := analysis.ClassifyParameter(stage, param); p.Role == ir.PrimitivesRole && p.Element != nil && p.Element.Op == ir.Struct {
				types = append(types, p.Element)
			}
		}
	}
	return types
}
