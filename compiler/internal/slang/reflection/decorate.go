package reflection

// This file writes the bindings and locations into the IR, for the passes that lead to a GPU.

import (
	"cmp"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// Bind decorates a module's parameters with the bindings and locations that its reflection gives
// them on a target, and reports those that the target could not take.
func Bind(m *shader.Module, target protocol.Kind, diags *source.Diagnostics) {
	d := newDescriber(m, target, diags)
	d.decorates = true
	if d.document(); diags.ErrorCount() > 0 {
		return
	}
	for _, p := range d.overlapping {
		diags.WarnWithIDf(source.BindingsOverlap, p.declaration.Pos, "%q has the binding of another parameter", p.Name)
	}
	for _, s := range d.scopes {
		for _, p := range s.members {
			if p.isPushed {
				p.declaration.AddBinding("", ir.Binding{Push: true, IsShaderRecord: p.isShaderRecord})
			} else if p.Type.usage.bytes.Size > 0 {
				p.declaration.AddBinding(ir.DefaultBufferPath, ir.Binding{Set: s.container.Space, Index: *cmp.Or(s.container.Index, new(0)), Push: s.isPushed, IsShaderRecord: s.isShaderRecord})
			}
			if p.separateSampler != nil {
				p.declaration.AddBinding(".sampler", ir.Binding{Set: p.at.space, Index: *p.separateSampler.Index})
			}
			d.checkBindingAnnotations(p)
			d.checkFormat(p.declaration, p.variable)
			d.decorate(p.declaration, p.Type, "", &p.at, 1)
		}
	}
	for global := range m.Root.Children() {
		if global.Has(ir.ConstantID) {
			d.decorateConstant(global)
		}
	}
}

// decorate gives their bindings to the resources in a type, which are each in an array of so many,
// and moves at past them. A count of 0 stands for an array of no stated length.
func (d *describer) decorate(declaration *ir.Inst, t *typeInfo, path string, at *start, count int) {
	if t.Kind == "parameterBlock" && t.usage.sets > t.ElementType.usage.sets {
		outer := *at
		*at = start{space: at.ownSets, ownSets: at.ownSets + 1}
		defer func() { at.space, at.slots = outer.space, outer.slots }()
	}
	for _, slot := range t.own {
		if count == 0 && d.separatesOpenArrays {
			declaration.AddBinding(path+slot.suffix, ir.Binding{Set: at.ownSets})
			at.ownSets++
			continue
		}
		declaration.AddBinding(path+slot.suffix, ir.Binding{Set: at.space, Index: at.slots[slot.register]})
		at.slots[slot.register] += d.slotsInArray(count)
	}
	for _, field := range t.Fields {
		d.checkFormat(declaration, field)
		d.decorate(declaration, field.Type, path+"."+field.Name, at, count)
	}
	switch t.Kind {
	case "array":
		if firstSet := at.ownSets; t.usage.slots.total()+t.usage.sets > 0 {
			d.decorate(declaration, t.ElementType, path, at, min(count**t.ElementCount, 1<<30))
			at.ownSets = max(at.ownSets, firstSet+t.usage.sets) // as in slangc, an array of parameter blocks uses only the first element's sets
		}
	case "constantBuffer", "parameterBlock":
		d.decorate(declaration, t.ElementType, path, at, count)
	}
}

// checkFormat reports a texture's format if no GPU has it, or if it does not match the texture's component type.
func (d *describer) checkFormat(declaration *ir.Inst, v *variable) {
	t := v.Type
	for t.Kind == "array" {
		t = t.ElementType
	}
	if v.Format == "" || v.Format == "unknown" || t.ResultType == nil {
		return
	}
	scalar := cmp.Or(t.ResultType.ElementType, t.ResultType).ScalarType
	switch format, ok := ir.FindFormat(v.Format); {
	case !ok:
		d.diags.Errorf(declaration.Pos, "%q is not a texture format: try rgba8, rg16f or r32ui", v.Format)
	case strings.HasSuffix(format.Name, "i") == strings.HasPrefix(string(scalar), "float"),
		strings.HasSuffix(format.Name, "ui") != strings.HasPrefix(string(scalar), "uint"):
		d.diags.Errorf(declaration.Pos, "the format %s does not match the %s components of %q", v.Format, scalar, v.Name)
	}
}

func (d *describer) decorateConstant(global *ir.Inst) {
	switch {
	case global.Arg(0).Width() == 0:
		d.diags.Errorf(global.Pos, "a specialization constant must be a number or a bool")
	case global.Has(ir.Fixed):
		d.diags.Warnf(global.Pos, "%q determines an array length, a thread count or another compile-time value, so it keeps its default and cannot be specialized", global.Name())
		global.Undecorate(ir.ConstantID)
	default:
		global.DecorateWith(ir.ConstantID, d.constantIDs[global])
		global.DecorateWith(ir.Space, ir.UniformSpace)
	}
}
