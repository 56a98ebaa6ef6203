// Package reflection describes a Slang program's parameters and entry points as JSON, in the manner
// of slangc's -reflection-json, and gives a GPU's passes the same bindings.
// Keys called "cpu" describe the WebAssembly module.
package reflection

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

type document struct {
	Version              string                `json:"version"`
	Target               ir.Target             `json:"target"`
	MatrixLayout         protocol.MatrixLayout `json:"matrixLayout"`
	Parameters           []*variable           `json:"parameters"`
	GlobalScope          scopeInfo             `json:"globalScope"`
	GlobalConstantBuffer *binding              `json:"globalConstantBuffer,omitempty"`
	BindlessSpaceIndex   *int                  `json:"bindlessSpaceIndex,omitempty"`
	EntryPoints          []entryPoint          `json:"entryPoints"`
	Interfaces           []interfaceType       `json:"interfaces,omitempty"`
}

// A variable is a parameter, a field or a result.
type variable struct {
	Name          string             `json:"name,omitempty"`
	SemanticName  string             `json:"semanticName,omitempty"`
	SemanticIndex int                `json:"semanticIndex,omitempty"`
	Stage         string             `json:"stage,omitempty"`
	IsShared      bool               `json:"shared,omitempty"`
	Format        string             `json:"format,omitempty"`
	Attributes    []shader.Attribute `json:"userAttribs,omitempty"`
	// Binding is set if there is just one, and otherwise Bindings.
	Binding  *binding   `json:"binding,omitempty"`
	Bindings []*binding `json:"bindings,omitempty"`
	CPU      *cpuRange  `json:"cpu,omitempty"`
	Type     *typeInfo  `json:"type,omitempty"`
}

type cpuRange struct {
	Name   string `json:"name,omitempty"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
}

type entryPoint struct {
	Name            string             `json:"name"`
	Stage           string             `json:"stage"`
	ThreadGroupSize [3]int             `json:"threadGroupSize,omitzero"`
	WaveSize        int                `json:"waveSize,omitempty"`
	Attributes      []shader.Attribute `json:"userAttribs,omitempty"`
	Parameters      []*variable        `json:"parameters"`
	Scope           scopeInfo          `json:"scope"`
	// Globals has the bindings of the global parameters, and whether the entry point uses each.
	Globals        []*variable    `json:"bindings,omitempty"`
	IsPerSample    bool           `json:"usesAnySampleRateInput,omitempty"`
	PushConstants  *binding       `json:"pushConstantBuffer,omitempty"`
	ShaderRecord   *binding       `json:"shaderRecord,omitempty"`
	ConstantBuffer *binding       `json:"constantBuffer,omitempty"`
	Result         *variable      `json:"result,omitempty"`
	PatchFunction  *patchFunction `json:"patchConstantFunction,omitempty"`
	stageSettings
	CPU *cpuLayout `json:"cpu,omitempty"`
}

type interfaceType struct {
	Name         string        `json:"name"`
	AnyValueSize int           `json:"anyValueSize"`
	Conformances []conformance `json:"conformances"`
}

type conformance struct {
	Type string `json:"type"`
	ID   int    `json:"id"`
	Size int    `json:"size"`
}

type describer struct {
	*shader.Module
	binder
	bindingRules
	// pushLayout is the rule of push constants.
	pushLayout string
	// ignoresShifts is set while describing a parameter that does not take its bindings from registers.
	ignoresShifts bool
	diags         *source.Diagnostics
	target        ir.Target
	// decorates says that the IR is to get the locations, so they must be ones that a GPU can take.
	decorates   bool
	scopes      []*scope
	overlapping []*member
	constantIDs map[*ir.Inst]int
	// pos is the parameter being described, and depth and types bound the work that it takes.
	pos          source.Pos
	depth, types int
}

func newDescriber(m *shader.Module, target protocol.Kind, diags *source.Diagnostics) *describer {
	d := &describer{Module: m, target: ir.Target(target), diags: diags, constantIDs: map[*ir.Inst]int{}}
	d.bindingRules = bindingModels[d.target.Info().BindingModel]
	d.pushLayout = analysis.GetDefaultRule(m.Module, d.target, ir.PushSpace)
	if analysis.GetBufferLayout(m.Module, d.target) != "" {
		d.blockLayout = analysis.GetDefaultRule(m.Module, d.target, ir.BlockSpace)
		d.bufferLayout = analysis.GetDefaultRule(m.Module, d.target, ir.StorageSpace)
	}
	d.used = map[int]*[len(slotKinds)]ranges{}
	return d
}

func (d *describer) document() document {
	doc := document{Target: d.target, MatrixLayout: matrixLayout(d.ColumnMajor), EntryPoints: []entryPoint{}, Interfaces: d.interfaces()}
	block, _ := analysis.ParameterBlock(d.Layout, nil)
	globals := d.scope(block, false)
	d.scopes = []*scope{globals}
	for _, entry := range d.EntryPoints() {
		own, _ := analysis.ParameterBlock(d.Layout, entry)
		uniforms := d.scope(own[len(block):], true)
		uniforms.isShaderRecord = uniforms.isPushed && ir.RayStages.Contains(ir.StageOf(entry))
		d.scopes = append(d.scopes, uniforms)
	}
	d.bind(d.scopes)
	doc.BindlessSpaceIndex = d.bindHandles()
	doc.Parameters, doc.GlobalConstantBuffer = append(globals.variables(), d.specializationConstants(globals)...), globals.container
	for n, entry := range d.EntryPoints() {
		doc.EntryPoints = append(doc.EntryPoints, d.entryPoint(entry, d.scopes[n+1]))
	}
	return doc
}

// JSON describes a module, with the bindings that it has on a target. If listsUsage is set, each
// entry point lists the global parameters that it uses.
func JSON(m *shader.Module, target protocol.Kind, listsUsage bool, diags *source.Diagnostics) string {
	d := newDescriber(m, target, diags)
	doc := d.document()
	if diags.ErrorCount() > 0 {
		return ""
	}
	d.addSlangcKeys(&doc, listsUsage)
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(doc); err != nil {
		panic(err) // it is all ordinary data
	}
	return text.String()
}

func matrixLayout(columnMajor bool) protocol.MatrixLayout {
	if columnMajor {
		return protocol.ColumnMajor
	}
	return protocol.RowMajor
}

// newVariable describes what a declaration says of itself, apart from where it is.
func newVariable(name string, declaration *ir.Inst, t *typeInfo) *variable {
	v := &variable{Name: name, Type: t, Attributes: userAttributes(declaration)}
	v.SemanticName, _ = declaration.Decoration[string](ir.Semantic)
	v.Format, _ = declaration.Decoration[string](ir.Format)
	v.IsShared = shader.FindAttribute(declaration, "__shared") != nil
	return v
}

func userAttributes(declaration *ir.Inst) []shader.Attribute {
	return slices.DeleteFunc(shader.Attributes(declaration), func(a shader.Attribute) bool {
		return strings.HasPrefix(a.Name, "vk_") || strings.HasPrefix(a.Name, "gl_") || a.Name == "register" || a.Name == "__uniform" || a.Name == "__shared"
	})
}

func (d *describer) entryPoint(f *ir.Inst, uniforms *scope) entryPoint {
	e := entryPoint{Name: f.Name(), Attributes: userAttributes(f), Parameters: []*variable{}}
	if uniforms.isShaderRecord {
		e.ShaderRecord = uniforms.container
	} else if uniforms.isPushed {
		e.PushConstants = uniforms.container
	} else {
		e.ConstantBuffer = uniforms.container
	}
	stage := ir.StageOf(f)
	if e.Stage = stage.String(); stage == ir.ComputeStage {
		_, size := analysis.ParameterBlock(d.Layout, f)
		e.CPU = &cpuLayout{Size: size}
		e.WaveSize, _ = f.Decoration[int](ir.RequiredWaveSize)
	}
	if ir.GroupStages.Contains(stage) {
		e.ThreadGroupSize = analysis.GroupSize(f)
	}
	findUniform := func(param *ir.Inst) int {
		return slices.IndexFunc(uniforms.members, func(m *member) bool { return m.declaration == param })
	}
	stageInterface := d.newStageInterface(stage)
	varying := stageInterface.describeParameters(slices.DeleteFunc(f.First().Params(), func(param *ir.Inst) bool { return findUniform(param) >= 0 }))
	for _, param := range f.First().Params() {
		if n := findUniform(param); n >= 0 {
			e.Parameters = append(e.Parameters, uniforms.members[n].variable)
		} else {
			e.Parameters, varying = append(e.Parameters, varying[0]), varying[1:]
		}
	}
	e.Result, e.stageSettings = stageInterface.describeResult(f), getStageSettings(f)
	e.IsPerSample = stage == ir.FragmentStage && stageInterface.inputs.isPerSample
	e.PatchFunction = stageInterface.describePatchFunction(f)
	return e
}

func (d *describer) interfaces() []interfaceType {
	var all []interfaceType
	for t := range d.Root.Children() {
		if !t.Has(ir.Existential) || t.Pos.InLibrary() {
			continue
		}
		described := interfaceType{t.Name(), d.Layout.Size(t) - analysis.ExistentialHeader, []conformance{}}
		for _, c := range d.Conformances(t) {
			name := cmp.Or(c.Type.Name(), string(shader.ScalarOf(c.Type)))
			described.Conformances = append(described.Conformances, conformance{name, c.ID, d.Layout.Size(c.Type)})
		}
		all = append(all, described)
	}
	return all
}
