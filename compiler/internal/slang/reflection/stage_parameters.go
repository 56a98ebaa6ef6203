package reflection

// This file describes the varying parameters of geometry, tessellation, mesh and ray-tracing shaders.

import (
	"cmp"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

var shaderRecordAttributes = []string{"vk_shader_record", "shader_record", "vk_shaderRecordEXT", "vk_shaderRecordNV"}

func newShaderRecordBinding() *binding { return newIndexBinding("shaderRecord", 0, 0, 1) }

// stageSettings are the attributes that configure the fixed-function steps around an entry point.
type stageSettings struct {
	InputTopology    string `json:"inputTopology,omitempty"`
	OutputTopology   string `json:"outputTopology,omitempty"`
	Partitioning     string `json:"partitioning,omitempty"`
	OutputVertices   int    `json:"outputVertexCount,omitempty"`
	OutputPrimitives int    `json:"outputPrimitiveCount,omitempty"`
	Invocations      int    `json:"instanceCount,omitempty"`
}

func getStageSettings(entry *ir.Inst) (s stageSettings) {
	s.InputTopology, _ = entry.Decoration[string](ir.InputTopology)
	s.OutputTopology, _ = entry.Decoration[string](ir.OutputTopology)
	s.Partitioning, _ = entry.Decoration[string](ir.Partitioning)
	s.OutputVertices, _ = entry.Decoration[int](ir.OutputVertices)
	s.Invocations, _ = entry.Decoration[int](ir.Invocations)
	for _, param := range entry.First().Params() {
		switch p, stage := analysis.ClassifyParameter(ir.StageOf(entry), param), ir.StageOf(entry); {
		case stage == ir.MeshStage && p.Role == ir.VerticesRole:
			s.OutputVertices = p.Length
		case p.Role == ir.IndicesRole:
			s.OutputPrimitives = p.Length
		case p.Role == ir.VerticesRole:
			s.InputTopology = cmp.Or(s.InputTopology, ir.TopologyOf(param, ir.InputTopology).String())
		case p.Role == ir.StreamRole:
			s.OutputTopology = ir.TopologyOf(analysis.GetValueType(param), ir.OutputTopology).String()
		}
	}
	return s
}

// A stageInterface allocates the locations of one entry point.
type stageInterface struct{ inputs, outputs *varyings }

func (d *describer) newStageInterface(stage ir.Stage) stageInterface {
	return stageInterface{
		&varyings{describer: d, stage: stage},
		&varyings{describer: d, stage: stage, isOutput: true, systemOutputs: map[systemOutput]string{}},
	}
}

// describeParameters returns a variable for each of params, which are not uniform. The control points
// take their locations first, so that hull and domain shaders match whatever their parameters' order.
func (s stageInterface) describeParameters(params []*ir.Inst) []*variable {
	variables := make([]*variable, len(params))
	for _, isPatch := range [...]bool{true, false} {
		for n, param := range params {
			p := analysis.ClassifyParameter(s.inputs.stage, param)
			if isPatch == (p.Role == ir.InputPatchRole || p.Role == ir.OutputPatchRole) {
				s.inputs.pos = param.Pos
				variables[n] = s.describeParameter(param, p)
			}
		}
	}
	return variables
}

// payloadKinds has the kind of binding for each role that is in no location.
var payloadKinds = [...]string{
	ir.IncomingRayPayloadRole: "rayPayload", ir.IncomingCallableDataRole: "callablePayload", ir.HitAttributesRole: "hitAttributes",
}

func (s stageInterface) describeParameter(param *ir.Inst, p analysis.StageParameter) *variable {
	d := s.inputs.describer
	switch {
	case p.Element == nil:
		return newVariable(param.Name(), param, d.describeShape(analysis.GetValueType(param)))
	case payloadKinds[p.Role] != "" || p.Role == ir.TaskPayloadRole:
		v := newVariable(param.Name(), param, d.describe(d.Layout.Stored(p.Element, analysis.Natural), analysis.Natural))
		if p.Role != ir.TaskPayloadRole {
			v.Binding = newIndexBinding(payloadKinds[p.Role], 0, 0, 1)
		}
		return v
	case p.Role == ir.StreamRole:
		clear(s.outputs.systemOutputs) // each stream has its own
		v := s.outputs.parameter(param.Name(), param, p.Element)
		v.Type = &typeInfo{Kind: "outputStream", ElementType: v.Type}
		return v
	case p.Role.IsArrayed():
		var v *variable
		switch {
		case p.Role == ir.IndicesRole:
			v = newVariable(param.Name(), param, d.describeShape(p.Element))
		case s.inputs.stage == ir.MeshStage:
			v = s.outputs.parameter(param.Name(), param, p.Element)
		default:
			v = s.inputs.parameter(param.Name(), param, p.Element)
		}
		v.Type = &typeInfo{Kind: "array", ElementCount: &p.Length, ElementType: v.Type}
		return v
	case param.Type().Op != ir.PointerTo || param.Has(ir.ByReference):
		return s.inputs.parameter(param.Name(), param, p.Element)
	}
	v := s.outputs.parameter(param.Name(), param, p.Element)
	if !param.Has(ir.Output) {
		if in := s.inputs.parameter(param.Name(), param, p.Element); in.Binding != nil && v.Binding != nil {
			v.Binding, v.Bindings = nil, []*binding{in.Binding, v.Binding}
		}
	}
	return v
}

// describeResult returns the variable for the result of f, or nil if it has none.
func (s stageInterface) describeResult(f *ir.Inst) *variable {
	t := f.Type().ResultType()
	if t.Op == ir.Void {
		return nil
	}
	result := s.outputs.parameter("", f, t)
	result.Attributes = nil // they are the function's
	return result
}

type patchFunction struct {
	Name       string      `json:"name"`
	Parameters []*variable `json:"parameters"`
	Result     *variable   `json:"result,omitempty"`
}

// describePatchFunction gives the patch constants of a hull shader the locations after its control points.
func (s stageInterface) describePatchFunction(hull *ir.Inst) *patchFunction {
	f := analysis.FindPatchFunction(hull)
	if f == nil {
		return nil
	}
	described := &patchFunction{Name: f.Name(), Parameters: []*variable{}}
	for _, param := range f.First().Params() {
		s.inputs = s.inputs.newStageInterface(ir.HullStage).inputs // each patch starts at location 0
		described.Parameters = append(described.Parameters, s.describeParameters([]*ir.Inst{param})...)
	}
	described.Result = s.describeResult(f)
	return described
}
