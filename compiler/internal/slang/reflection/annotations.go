package reflection

// This file diagnoses the binding annotations that do not suit the type or the role of their parameter.

import (
	"github.com/lanewise/lanewise/compiler/internal/slang/shader"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

var bindingAttributes = []string{"vk_binding", "gl_binding", "vk_set", "register"}

func (d *describer) checkBindingAnnotations(m *member) {
	declaration, usage := m.declaration, m.Type.usage
	hasSlots := usage.slots.total() > 0
	if shader.FindAttribute(declaration, "vk_location") != nil || declaration.Has(ir.BlendIndex) {
		d.diags.Warnf(declaration.Pos, "the location or index of %q is ignored, since it is a uniform parameter", m.Name)
	}
	if shader.FindAttribute(declaration, bindingAttributes...) != nil && !hasSlots && usage.sets == 0 && usage.bytes.Size > 0 && !d.embedsDescriptors {
		d.diags.WarnWithIDf(source.BindingOfUniformData, declaration.Pos, "the binding of %q is ignored, since ordinary data shares one buffer; declare it as a ConstantBuffer", m.Name)
	}
	if !d.hasRegisters || !hasSlots {
		return
	}
	for r, first := range d.getExplicitStart(declaration).slots {
		isBufferIndex := d.hasArgumentTables && register(r) != samplerRegister && usage.slots[constantRegister] > 0
		if register(r) != descriptor && first >= 0 && usage.slots[r] == 0 && !isBufferIndex {
			d.diags.Warnf(declaration.Pos, "register(%c%d) is ignored, since %q takes no %c register", registerLetters[r], first, m.Name, registerLetters[r])
		}
	}
}

// checkAnnotations checks a varying parameter, or a field of one.
func (v *varyings) checkAnnotations(declaration *ir.Inst, name string) {
	switch {
	case !v.shouldReport():
	case shader.FindAttribute(declaration, "__uniform") != nil:
		v.diags.Errorf(declaration.Pos, "the uniform field %q of a varying parameter is not supported; make it a uniform parameter of its own", name)
	case declaration.Op == ir.Param && (shader.FindAttribute(declaration, bindingAttributes...) != nil || shader.FindAttribute(declaration, "vk_push_constant", "push_constant") != nil):
		v.diags.Warnf(declaration.Pos, "the binding of %q is ignored, since it is a varying parameter; declare it uniform", name)
	}
}
