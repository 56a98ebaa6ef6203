package gpu

// This file lowers hull and domain shaders. HLSL calls a hull shader's patch constant function as a
// second entry point. On Vulkan the first thread calls it, once all have written their control points.

import (
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// lowerOutput makes the globals for the result of f, or for one of its out parameters.
func (l *entryLowerer) lowerOutput(f *ir.Inst, name string, declaration, t *ir.Inst) varyingAccessor {
	v := varying{name: name, isOutput: true}
	if f.Has(ir.PatchFunction) {
		v.role = ir.PatchConstantRole
	}
	if l.stage != ir.HullStage || f.Has(ir.PatchFunction) || !l.Module.Target.Capabilities().VulkanInterface {
		return l.lowerDeclaration(v, declaration, t)
	}
	count, _ := l.entry.Decoration[int](ir.OutputVertices)
	v.array = &elementArray{Role: ir.OutputPatchRole, Element: t, Length: count}
	v.array.accessor = l.lowerDeclaration(v, declaration, t)
	l.patches[ir.OutputPatchRole] = v.array
	return varyingAccessor{write: func(b *ir.Builder, value *ir.Inst) {
		v.array.selectElement(l.loadControlPointID(b)).write(b, value)
	}}
}

func (l *entryLowerer) loadControlPointID(b *ir.Builder) *ir.Inst {
	v := varying{name: "control_point_id", semantic: ir.SVOutputControlPointID.Semantic(), semanticIndex: new(0)}
	return b.LoadVar(l.systemGlobal(v, b.Type(ir.U32)))
}

// lowerPatchFunction follows the lowering of the hull shader itself.
func (l *entryLowerer) lowerPatchFunction(patchFunction *ir.Inst) {
	if !l.Module.Target.Capabilities().VulkanInterface {
		patchFunction.DecorateWith(ir.Entry, ir.HullStage)
		patchFunction.SetName(l.entry.Name() + "_" + patchFunction.Name()) // hull shaders may share a function
		newEntryLowerer(l.Context, patchFunction).lowerFunction(patchFunction)
		return
	}
	l.lowerFunction(patchFunction)
	patchFunction.OnlyUser().Delete()
	b, body := moveBodyToFunction(l.entry)
	calls := []*ir.Inst{b.Call(body)}
	b.EmitIntrinsic(intrinsic.SyncGroup, b.Type(ir.Void))
	b.If(compareBy(b, ir.Eq, l.loadControlPointID(b), unsigned(b, 0)), func() { calls = append(calls, b.Call(patchFunction)) }, nil)
	b.Do(ir.Return)
	for _, call := range calls {
		rewrite.InlineCall(call)
	}
	analysis.SortBlocks(l.entry)
}

// lowerTessellationFactors lowers SV_TessFactor or SV_InsideTessFactor, from the element that the
// semantic's index selects. Vulkan's arrays have a fixed length.
func (l *entryLowerer) lowerTessellationFactors(v varying, value ir.BuiltIn, t *ir.Inst) varyingAccessor {
	m, isVulkan, capacity := l.Module, l.Module.Target.Capabilities().VulkanInterface, 4
	if value.Value == ir.SVInsideTessFactor {
		capacity = 2
	}
	first, count, scalar := *v.semanticIndex, max(analysis.PartCount(t), 1), ir.ScalarOf(t)
	if v.role != ir.PatchConstantRole || scalar.Width() == 0 || t != scalar && t.ElementType() != scalar || first+count > capacity {
		l.Diagnostics.Errorf(v.declarations[len(v.declarations)-1].Pos, "%s must be a patch constant of at most %d floats", value.Value, capacity)
		return newNullAccessor(t)
	}
	global := l.systemGlobal(v, arrayOf(value.Type(m), first+count))
	if global.SetRole(ir.PatchConstantRole); isVulkan {
		setGlobalType(global, arrayOf(value.Type(m), capacity))
	} else {
		setGlobalType(global, arrayOf(value.Type(m), max(first+count, global.Arg(0).Length())))
	}
	factors := make([]varyingAccessor, count)
	for n := range factors {
		factors[n] = l.clampTessellationFactor(newAccessor(scalar, func(b *ir.Builder) *ir.Inst { return addressIn(b, global, b.Int32(first+n)) }))
	}
	if t == scalar {
		return factors[0]
	}
	return joinAccessors(t, factors)
}

// clampTessellationFactor applies [maxtessfactor], which Vulkan's tessellator does not have.
func (l *entryLowerer) clampTessellationFactor(factor varyingAccessor) varyingAccessor {
	if literal, ok := l.entry.Decoration[string](ir.MaxTessFactor); ok {
		limit, _ := strconv.ParseFloat(literal, 32)
		write := factor.write
		factor.write = func(b *ir.Builder, value *ir.Inst) {
			value = convertTo(b, b.Type(ir.F32), value)
			maximum := b.Float(value.Type(), limit)
			write(b, b.Select(compareBy(b, ir.Gt, value, maximum), maximum, value)) // a NaN still culls the patch
		}
	}
	return factor
}

// getSystemValueType returns the type of a system value's global. In HLSL, a domain's location has
// two coordinates unless the domain is a triangle.
func (l *entryLowerer) getSystemValueType(value ir.BuiltIn) *ir.Inst {
	m := l.Module
	if value.Value == ir.SVDomainLocation && !m.Target.Capabilities().VulkanInterface && ir.TopologyOf(l.entry, ir.InputTopology) != ir.Triangles {
		return vectorOf(m.Type(ir.F32), 2)
	}
	return value.Type(m)
}

// moveBodyToFunction copies an entry point to a new function, and returns a builder for its own, now empty, body.
func moveBodyToFunction(entry *ir.Inst) (b *ir.Builder, body *ir.Inst) {
	body = rewrite.CloneFunc(entry, ir.Mapping{})
	for _, inst := range slices.Concat(slices.Collect(entry.First().Children())[len(entry.First().Params()):], slices.Collect(entry.Children())[1:]) {
		inst.Delete()
	}
	b = ir.AtEnd(entry.First())
	b.Pos = entry.Pos
	return b, body
}
