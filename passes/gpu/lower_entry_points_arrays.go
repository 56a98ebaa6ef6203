package gpu

// This file lowers the parameters that have an element for each vertex or primitive. Each scalar or
// vector of the element becomes a global array, which is indexed by the vertex.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// An elementArray is the outer dimension of some inputs or outputs.
type elementArray struct {
	analysis.StageParameter
	accessor varyingAccessor
	// index selects the element that accessor reads or writes.
	index *ir.Inst
}

// selectElement returns the accessor of one element. It is valid until the next call.
func (a *elementArray) selectElement(index *ir.Inst) varyingAccessor {
	a.index = index
	return a.accessor
}

// readAll returns the value of the parameter, whose type t is an array or a patch.
func (a *elementArray) readAll(b *ir.Builder, t *ir.Inst) *ir.Inst {
	if t.Op == ir.Struct {
		return b.Emit(ir.Make, t, a.readAll(b, t.Last().Arg(1)))
	}
	return makeFrom(b, t, func(n int) *ir.Inst { return a.selectElement(b.Int32(n)).read(b) })
}

func (l *entryLowerer) lowerElementArray(param *ir.Inst, p analysis.StageParameter, isOutput bool) *elementArray {
	array := &elementArray{StageParameter: p}
	array.accessor = l.lowerDeclaration(varying{name: param.Name(), isOutput: isOutput, array: array}, param, p.Element)
	return array
}

// newVaryingAddress returns the function that adds the address of v, which is in global.
func newVaryingAddress(v varying, global *ir.Inst) func(b *ir.Builder) *ir.Inst {
	return func(b *ir.Builder) *ir.Inst {
		if v.array != nil {
			return addressIn(b, global, v.array.index)
		}
		return global
	}
}

// getVaryingType returns the type of the global for a v of type t.
func getVaryingType(v varying, t *ir.Inst) *ir.Inst {
	if v.array != nil {
		return arrayOf(t, v.array.Length)
	}
	return t
}

// isAtSupportedRate reports whether a system value is per vertex or per primitive where it must be.
func (l *entryLowerer) isAtSupportedRate(v varying, value ir.BuiltIn) bool {
	switch {
	case l.stage == ir.MeshStage && v.isOutput:
		return v.array != nil && value.IsPerVertex == (v.array.Role == ir.VerticesRole)
	case !value.IsPerVertex || v.array != nil || l.stage == ir.VertexStage || l.stage == ir.FragmentStage:
		return true
	}
	return v.isOutput && v.role != ir.PatchConstantRole
}

// lowerStageParameter replaces the uses of a parameter, and reports whether it has a role.
func (l *entryLowerer) lowerStageParameter(b *ir.Builder, param *ir.Inst) bool {
	switch p := analysis.ClassifyParameter(l.stage, param); {
	case p.Element == nil:
		l.Diagnostics.Errorf(param.Pos, "the parameter %q of the %s shader %q must be an array of known length", param.Name(), l.stage, l.entry.Name())
		param.ReplaceUses(b.Poison(param.Type()))
	case p.Role == ir.StreamRole:
		replaceByValue(b, param, l.lowerStream(b, param, p.Element))
	case p.Role == ir.TaskPayloadRole:
		l.lowerIncomingPayload(b, p.Role, param)
	case !p.Role.IsArrayed():
		return false
	case l.stage == ir.MeshStage && !isPointer(param):
		l.Diagnostics.Errorf(param.Pos, "the %s of the mesh shader %q must be an out parameter", p.Role, l.entry.Name())
		param.ReplaceUses(b.Poison(param.Type()))
	case l.stage == ir.MeshStage:
		l.lowerMeshOutput(param, p)
	default:
		replaceByValue(b, param, l.lowerInputVertices(param, p).readAll(b, analysis.GetValueType(param)))
	}
	return true
}

// replaceByValue replaces a parameter by value or, if it is a pointer, by the address of a copy.
func replaceByValue(b *ir.Builder, param, value *ir.Inst) {
	if isPointer(param) {
		local := b.Local(value.Type(), param.Name())
		b.Store(local, value)
		value = local
	}
	param.ReplaceUses(value)
}

// lowerInputVertices lowers a patch, or the primitive of a geometry shader. A hull shader and its
// patch constant function may share the result.
func (l *entryLowerer) lowerInputVertices(param *ir.Inst, p analysis.StageParameter) *elementArray {
	if l.stage == ir.GeometryStage {
		l.setInputTopology(param, p.Length)
	}
	array := l.patches[p.Role]
	switch {
	case array == nil && p.Role == ir.OutputPatchRole && l.stage == ir.HullStage && (!param.Func().Has(ir.PatchFunction) || l.entry != param.Func()):
		l.Diagnostics.Errorf(param.Pos, "the OutputPatch %q must be a parameter of a patch constant function, whose hull shader returns its control points", param.Name())
	case array == nil || p.Role == ir.VerticesRole:
	case array.StageParameter == p:
		return array
	default:
		l.Diagnostics.Errorf(param.Pos, "the patch %q must have %d control points of type %s, as elsewhere in the shader %q",
			param.Name(), array.Length, rewrite.FormatType(array.Element), l.entry.Name())
	}
	l.patches[p.Role] = l.lowerElementArray(param, p, false)
	return l.patches[p.Role]
}

// lowerControlPoint returns the result of a control_point intrinsic. Unlike an index into the
// parameter's value, it does not need a copy of the whole patch.
func (l *entryLowerer) lowerControlPoint(inst *ir.Inst) *ir.Inst {
	b, patch, index := ir.Before(inst), inst.Arg(1), inst.Arg(2)
	if array := l.patches[ir.RoleOf(patch.Type())]; array != nil && array.Element == inst.Type() {
		return array.selectElement(index).read(b)
	}
	return b.Emit(ir.Element, inst.Type(), rewrite.PartOf(b, patch, 0), index)
}

// needsEntryInterface reports whether inst is lowered to accesses of its entry point's inputs or outputs.
func needsEntryInterface(inst *ir.Inst) bool {
	return isIntrinsic(inst, intrinsic.ControlPoint, intrinsic.EmitVertex, intrinsic.EndPrimitive, intrinsic.DispatchMesh)
}

// lowerInterfaceOperations lowers the instructions of f for which needsEntryInterface is true.
func (l *entryLowerer) lowerInterfaceOperations(f *ir.Inst) {
	var operations, dispatches []*ir.Inst
	for inst := range f.Insts() {
		if isIntrinsic(inst, intrinsic.DispatchMesh) {
			dispatches = append(dispatches, inst)
		} else if needsEntryInterface(inst) {
			operations = append(operations, inst)
		}
	}
	for _, inst := range operations {
		if isIntrinsic(inst, intrinsic.ControlPoint) {
			inst.Replace(l.lowerControlPoint(inst))
		} else {
			l.lowerStreamOperation(inst)
		}
	}
	l.lowerMeshDispatches(dispatches)
	analysis.SortBlocks(f)
}
