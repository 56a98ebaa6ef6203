package reflection

// This file adds the keys of slangc's format that follow from the rest of a document.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
)

const formatVersion = "1.1"

// A scopeInfo lists the parameters of a scope, with the binding of the buffer for their ordinary data.
type scopeInfo struct {
	Kind       string      `json:"kind"`
	Binding    *binding    `json:"binding,omitempty"`
	Parameters []*variable `json:"parameters"`
}

func newScopeInfo(container *binding, parameters []*variable) scopeInfo {
	if container == nil {
		return scopeInfo{"none", nil, parameters}
	}
	return scopeInfo{"constantBuffer", container, parameters}
}

func (d *describer) addSlangcKeys(doc *document, listsUsage bool) {
	doc.Version, doc.GlobalScope = formatVersion, newScopeInfo(doc.GlobalConstantBuffer, doc.Parameters)
	if doc.BindlessSpaceIndex == nil && d.hasDescriptorHeaps {
		doc.BindlessSpaceIndex = new(d.sets.allocateFrom(d.Options.BindlessSpace, 1))
	}
	for _, v := range doc.Parameters {
		v.complete()
	}
	for n, f := range d.EntryPoints() {
		e := &doc.EntryPoints[n]
		e.Scope = newScopeInfo(d.scopes[n+1].container, e.Parameters)
		variables := append(slices.Clone(e.Parameters), e.Result)
		if patch := e.PatchFunction; patch != nil {
			variables = slices.Concat(variables, patch.Parameters, []*variable{patch.Result})
		}
		for _, v := range variables {
			if v == nil {
				continue
			}
			if v.complete(); v.Type.CPU == nil {
				v.completeVarying(e.Stage, nil)
			}
		}
		if listsUsage {
			e.Globals = d.describeUsage(f)
		}
	}
}

func (v *variable) getBindings() []*binding {
	if v.Binding != nil {
		return []*binding{v.Binding}
	}
	return v.Bindings
}

func (v *variable) setBindings(bindings []*binding) {
	if v.Binding, v.Bindings = nil, bindings; len(bindings) == 1 {
		v.Binding, v.Bindings = bindings[0], nil
	}
}

// describeUsage returns the global parameters' bindings, marked with whether code reachable from entry refers to each.
func (d *describer) describeUsage(entry *ir.Inst) (globals []*variable) {
	used := map[*ir.Inst]int{}
	for _, f := range []*ir.Inst{entry, cmp.Or(analysis.FindPatchFunction(entry), entry)} {
		for _, inst := range analysis.ReachedFrom(f) {
			for n := range inst.NumArgs() {
				used[inst.Arg(n)] = 1
			}
		}
	}
	for _, m := range d.scopes[0].members {
		var bindings []*binding
		for _, b := range m.getBindings() {
			if b = new(*b); b.Kind != uniformKind {
				b.Used = new(used[m.declaration])
			}
			bindings = append(bindings, b)
		}
		v := &variable{Name: m.Name, Format: m.Format}
		v.setBindings(bindings)
		globals = append(globals, v)
	}
	return globals
}

// complete adds the keys of v and of all that it contains.
func (v *variable) complete() {
	v.SemanticName, v.SemanticIndex = ir.SplitSemantic(v.SemanticName)
	v.Format = cmp.Or(v.Format, v.Type.inferFormat())
	v.Type.complete()
}

func (t *typeInfo) complete() {
	for _, field := range t.Fields {
		field.complete()
	}
	for _, part := range []*typeInfo{t.ElementType, t.ResultType} {
		if part != nil {
			part.complete()
		}
	}
	switch t.Kind {
	case "struct":
		if t.Fields == nil && t.CPU != nil {
			t.Fields = []*variable{}
		}
		if strings.HasPrefix(t.Name, "$") { // the compiler named it
			t.Name = ""
		}
	case "constantBuffer", "parameterBlock":
		t.addBlockLayouts()
	case "resource":
		if t.BaseShape == "textureBuffer" && t.ResultType != nil {
			t.ResultType.Sizes = nil // a texel has no layout
		}
	}
}

// addBlockLayouts divides the bindings of a block between its container and its contents.
func (t *typeInfo) addBlockLayouts() {
	var container []*binding
	var contents start
	for _, own := range t.own {
		container = append(container, newIndexBinding(slotKinds[own.register], 0, 0, 1))
		contents.slots[own.register]++
	}
	if t.usage.sets > t.ElementType.usage.sets {
		container, contents.ownSets = append(container, newIndexBinding(setKind, 0, 0, 1)), 1
	}
	if len(t.Sizes) > 0 && t.Sizes[0].Kind == pushKind {
		container = append(container, newIndexBinding(pushKind, 0, 0, 1))
	}
	t.ContainerLayout, t.ElementLayout = &variable{}, &variable{Type: t.ElementType}
	t.ContainerLayout.setBindings(container)
	t.ElementLayout.assignBindings(0, contents)
}

// getElementStride returns the bytes between the elements of an array or a vector, and otherwise 0.
func (t *typeInfo) getElementStride() int {
	if t.Kind == "vector" && *t.ElementCount > 0 {
		return int(t.usage.bytes.Size) / *t.ElementCount
	}
	if t.Kind == "array" {
		return t.UniformStride
	}
	return 0
}

// inferFormat returns the format of a texture of 32-bit integers, and otherwise "".
func (t *typeInfo) inferFormat() string {
	if !strings.HasPrefix(t.BaseShape, "texture") || t.ResultType == nil {
		return ""
	}
	channels, scalar := "r", t.ResultType
	if scalar.Kind == "vector" {
		channels, scalar = "rgba"[:min(*scalar.ElementCount, 4)], scalar.ElementType
	}
	switch {
	case channels == "rgb":
	case scalar.ScalarType == "int32":
		return channels + "32i"
	case scalar.ScalarType == "uint32":
		return channels + "32ui"
	}
	return ""
}

// A semanticCounter is the semantic that a struct gives its next field.
type semanticCounter struct {
	name  string
	index int
}

// completeVarying adds the stage and the sizes of a varying, and the semantics that its fields inherit.
func (v *variable) completeVarying(stage string, inherited *semanticCounter) {
	if inherited != nil {
		v.SemanticName, v.SemanticIndex = inherited.name, inherited.index
	} else if v.SemanticName != "" {
		inherited = &semanticCounter{v.SemanticName, v.SemanticIndex}
	}
	v.Type.Sizes = []size{}
	count := 1
	for _, b := range v.getBindings() {
		count = max(b.Count, 1)
		v.Stage, v.Type.Sizes = stage, append(v.Type.Sizes, size{Kind: b.Kind, Value: count})
	}
	t := v.Type
	for t.Kind == "array" || t.Kind == "outputStream" {
		t = t.ElementType
	}
	for _, field := range t.Fields {
		field.completeVarying(stage, inherited)
	}
	if inherited != nil && len(t.Fields) == 0 {
		inherited.index += count
	}
}
