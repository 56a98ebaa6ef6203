package reflection

// This file derives bindings from HLSL's registers, as the -fvk-*-shift flags request. A register
// class that has a shift is counted separately, as in HLSL, and the shift is added afterwards.

import (
	"slices"

	"github.com/lanewise/lanewise/protocol"
)

// isShifted reports whether the parameter being described counts its registers of class r separately.
func (d *describer) isShifted(r register) bool {
	return !d.ignoresShifts && !d.hasRegisters && slices.ContainsFunc(d.Options.BindingShifts, func(s protocol.BindingShift) bool {
		return s.Register == registerLetters[r:r+1]
	})
}

// getShift returns the number that is added to the registers of class r in space.
func (d *describer) getShift(r register, space int) (shift int) {
	if !d.isShifted(r) {
		return 0
	}
	for _, s := range slices.Backward(d.Options.BindingShifts) {
		if s.Register == registerLetters[r:r+1] && s.Space != nil && *s.Space == space {
			return s.Shift
		}
	}
	for _, s := range d.Options.BindingShifts {
		if s.Register == registerLetters[r:r+1] && s.Space == nil {
			shift = s.Shift
		}
	}
	return shift
}

// applyShifts turns the register numbers of m into bindings, and records any overlap.
func (d *describer) applyShifts(m *member) {
	for r, count := range m.Type.usage.slots {
		if count > 0 && d.isShifted(register(r)) {
			m.at.slots[r] += d.getShift(register(r), m.at.space)
			if !d.getUsedSlots(m.at.space, descriptor).reserve(m.at.slots[r], count) {
				d.overlapping = append(d.overlapping, m)
			}
		}
	}
}

// bindGlobals returns the binding of the constant buffer for the ordinary data of a scope.
func (d *describer) bindGlobals(s *scope, set int) *binding {
	if d.embedsDescriptors {
		return &binding{Kind: uniformKind, Offset: new(0), Size: int(s.bytes.Size)}
	}
	r := d.register(constantRegister)
	if requested := d.getGlobalsBinding(s); requested != nil {
		return newIndexBinding(slotKinds[descriptor], requested[1], requested[0], 1)
	}
	index := d.getUsedSlots(set, r).allocate(1)
	if d.isShifted(r) {
		index += d.getShift(r, set)
		d.getUsedSlots(set, descriptor).reserve(index, 1)
	}
	return newIndexBinding(slotKinds[r], set, index, 1)
}

// getGlobalsBinding returns the binding and the set that the options request for s, or nil.
func (d *describer) getGlobalsBinding(s *scope) *[2]int {
	if s != d.scopes[0] || s.bytes.Size == 0 || d.hasRegisters {
		return nil
	}
	return d.Options.GlobalsBinding
}
