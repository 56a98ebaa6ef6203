package reflection

// This file allocates the locations through which one stage passes values to the next.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxLocations is more than any GPU has.
const maxLocations = 1024

// varyings are the inputs, or the outputs, of one entry point.
type varyings struct {
	*describer
	stage    ir.Stage
	isOutput bool
	next     int
	// isPerSample reports that some value differs between the samples of a pixel.
	isPerSample bool
	// taken has the locations that have been seen, for each source of dual-source blending.
	used [2]ranges
	// systemOutputs has the semantic that was first seen for each built-in output.
	systemOutputs map[systemOutput]string
}

// A systemOutput is a built-in, by its number in SPIR-V, with the index of its semantic if it is an array.
type systemOutput struct{ builtIn, index int }

// reserveSystemOutput reports a second output for one built-in, such as SV_Depth beside SV_DepthLessEqual.
func (v *varyings) reserveSystemOutput(declaration *ir.Inst, semantic string, value ir.BuiltIn) {
	key := systemOutput{builtIn: value.SPIRV}
	if value.IsArray && value.Value != ir.SVCoverage {
		if !declaration.Has(ir.Semantic) {
			return // the fields of a struct count on from its semantic
		}
		_, key.index = ir.SplitSemantic(semantic)
	}
	if other, isUsed := v.systemOutputs[key]; isUsed {
		v.diags.Errorf(declaration.Pos, "the output %s conflicts with the earlier output %s", semantic, other)
	}
	v.systemOutputs[key] = semantic
}

func (v *varyings) direction() string {
	if v.isOutput {
		return "Output"
	}
	return "Input"
}

// parameter describes a parameter, or the entry point's result, which is of type t.
func (v *varyings) parameter(name string, declaration, t *ir.Inst) *variable {
	return v.describeField(declaration, declaration, name, "", "", t)
}

// describeField describes what is at a path in a parameter. Its semantic may come from further out.
func (v *varyings) describeField(parameter, declaration *ir.Inst, name, path, semantic string, t *ir.Inst) *variable {
	described := newVariable(name, declaration, &typeInfo{Kind: "struct", Name: t.Name()})
	if _, index := ir.SplitSemantic(described.SemanticName); strings.HasPrefix(described.SemanticName, "SV_TARGET") {
		v.next = index
	}
	v.checkAnnotations(declaration, name)
	mode, _ := declaration.Decoration[ir.InterpolationMode](ir.Interpolation)
	v.isPerSample = v.isPerSample || mode&ir.PerSample != 0 || described.SemanticName == "SV_SAMPLEINDEX"
	if explicit := shader.FindAttribute(declaration, "vk_location"); explicit != nil {
		v.next = max(explicit.Int(0), 0)
	}
	first, end := v.next, 0
	semantic = cmp.Or(described.SemanticName, semantic)
	if t.Op == ir.Struct && !t.Has(ir.Resource) {
		if !v.countType() {
			return described
		}
		first = maxLocations
		for member := range t.Children() {
			field := v.describeField(parameter, member, member.Key(), path+"."+member.Key(), semantic, member.Arg(1))
			if b := field.Binding; b != nil {
				first, end = min(first, *b.Index), max(end, *b.Index+max(b.Count, 1))
			}
			described.Type.Fields = append(described.Type.Fields, field)
		}
		for _, field := range described.Type.Fields {
			if field.Binding != nil {
				*field.Binding.Index -= first
			}
		}
	} else if described.Type = v.describeShape(t); v.isSystemValue(declaration, semantic) {
		return described
	} else {
		v.next += locationCount(t)
		end = v.next
		v.reserve(parameter, declaration, path, first, t)
	}
	if end > first {
		described.Binding = newIndexBinding("varying"+v.direction(), 0, first, end-first)
	}
	return described
}

func (v *varyings) isSystemValue(declaration *ir.Inst, semantic string) bool {
	systemValue := ir.SystemValueOf(semantic)
	isTarget := systemValue == ir.SVTarget && v.isOutput && v.stage == ir.FragmentStage
	if isTarget || !strings.HasPrefix(semantic, "SV_") && !v.hasOnlySystemValues() {
		return false
	}
	value, exists := systemValue.FindBuiltIn(v.stage, v.isOutput)
	// Shaders share structs, so these may turn up where the system has no part in them.
	if !exists && !v.hasOnlySystemValues() && slices.Contains([]ir.SystemValue{ir.SVPosition, ir.SVInstanceID, ir.SVVertexID}, systemValue) {
		return false
	}
	switch direction := strings.ToLower(v.direction()); {
	case !v.shouldReport():
	case semantic == "":
		v.diags.Errorf(declaration.Pos, "this %s of the %s shader needs a system-value semantic", direction, v.stage)
	case !exists && !v.isUnreadable(semantic):
		v.diags.Errorf(declaration.Pos, "a %s shader has no %s called %s", v.stage, direction, semantic)
	case v.isOutput:
		v.reserveSystemOutput(declaration, semantic, value)
	}
	return true
}

// hasOnlySystemValues reports whether the stage has no locations in this direction.
func (v *varyings) hasOnlySystemValues() bool {
	return ir.GroupStages.Contains(v.stage) && (v.stage != ir.MeshStage || !v.isOutput) || ir.RayStages.Contains(v.stage)
}

// isUnreadable reports whether an input is something that the previous stage
// gives only to the system. The two often share a struct.
func (v *varyings) isUnreadable(semantic string) bool {
	_, isVertexOutput := ir.SystemValueOf(semantic).FindBuiltIn(ir.VertexStage, true)
	_, isMeshOutput := ir.SystemValueOf(semantic).FindBuiltIn(ir.MeshStage, true)
	return (isVertexOutput || isMeshOutput) && v.stage != ir.VertexStage && !v.hasOnlySystemValues() && !v.isOutput
}

// shouldReport says whether to report errors. Stages that no target has are rejected later.
func (v *varyings) shouldReport() bool {
	return v.decorates && ir.SupportedStages.Contains(v.stage)
}

func (v *varyings) reserve(parameter, declaration *ir.Inst, path string, first int, t *ir.Inst) {
	if !v.shouldReport() || v.next == first {
		return
	}
	source := 0
	if v.isOutput && v.stage == ir.FragmentStage {
		source, _ = declaration.Decoration[int](ir.BlendIndex)
	}
	switch {
	case source != 0 && source != 1:
		v.diags.Errorf(declaration.Pos, "the argument of vk::index must be 0 or 1, not %d", source)
	case v.ContainsResource(t):
		v.diags.Errorf(declaration.Pos, "a resource cannot pass between stages; make the parameter uniform")
	case rewrite.FindContainedType(t, hasSystemValueField) != nil:
		v.diags.Errorf(declaration.Pos, "a struct with a system value cannot be in an array that passes between stages")
	case v.next > maxLocations:
		v.diags.Errorf(declaration.Pos, "this needs locations past the limit of %d", maxLocations)
	case !v.used[source].reserve(first, v.next-first):
		v.diags.Errorf(declaration.Pos, "another %s has location %d already", strings.ToLower(v.direction()), first)
	}
	parameter.AddLocation(path, v.isOutput, first)
}

func hasSystemValueField(t *ir.Inst) bool {
	return t.Op == ir.Struct && slices.ContainsFunc(slices.Collect(t.Children()), func(member *ir.Inst) bool {
		semantic, _ := member.Decoration[string](ir.Semantic)
		return strings.HasPrefix(semantic, "SV_") && !strings.HasPrefix(semantic, "SV_TARGET")
	})
}

func locationCount(t *ir.Inst) (count int) {
	switch t.Op {
	case ir.Array, ir.Matrix:
		return min(t.Length()*locationCount(t.ElementType()), maxLocations+1)
	case ir.Struct:
		for _, field := range t.FieldTypes() {
			if count += locationCount(field); count > maxLocations {
				break
			}
		}
		return count
	case ir.Vector:
		return (t.Length()*t.Arg(0).Width() + 127) / 128
	}
	return 1
}
