package ir

// This file frees the memory of deleted instructions. They are allocated in chunks, so Go's collector
// can free none while a neighbor lives. Moving the survivors also restores their program order in
// memory, which makes walks faster.

// An arena allocates instructions and their operands.
type arena struct {
	insts pool[Inst]
	uses  pool[Use]
}

// getArena separates the instructions that Compact moves from those that it does not.
func (m *Module) getArena(op Op) *arena {
	if op.IsExecutable() || op == Block || op == Param {
		return &m.localArena
	}
	return &m.symbolArena
}

// NeedsCompaction reports whether enough memory would be freed to pay for Compact.
func (m *Module) NeedsCompaction() bool {
	const minDeletedCount = 40_000
	return m.deletedCount > minDeletedCount && 3*m.deletedCount > m.localArena.insts.takenCount
}

// Compact moves the blocks of every function, and their instructions, to new memory. A pointer to one
// of those is invalid afterwards. IDs and the order of uses do not change, so neither does any output.
func (m *Module) Compact() {
	m.localArena, m.deletedCount = arena{}, 0
	for f := range m.Funcs() {
		f.invalidateFlow()
		for block := range f.Children() {
			for inst := range m.relocate(block).Children() {
				m.relocate(inst)
			}
		}
	}
}

// relocate moves old, and updates every pointer to it.
func (m *Module) relocate(old *Inst) *Inst {
	i := &m.localArena.insts.take(1)[0]
	*i = *old
	i.relinkInTree(old)
	for u := i.firstUse; u != nil; u = u.next {
		if u.value = i; u == u.user.typeUse {
			u.user.typ = i
		}
	}
	if i.typeUse != nil {
		i.typeUse = &m.localArena.uses.take(1)[0]
		i.typeUse.moveFrom(old.typeUse, i)
	}
	if i.firstOperand = nil; i.operandCount > 0 {
		i.firstOperand = &m.localArena.uses.take(i.NumArgs())[0]
		for n := range i.operands() {
			i.operands()[n].moveFrom(&old.operands()[n], i)
		}
	}
	*old = Inst{} // a stale pointer must not keep the old graph alive
	return i
}

// moveFrom makes u take the position of old in its value's use list.
func (u *Use) moveFrom(old *Use, user *Inst) {
	*u, *old = *old, Use{}
	if u.user = user; u.value == nil || u.value.isPermanent {
		return
	}
	if u.prev != nil {
		u.prev.next = u
	} else {
		u.value.firstUse = u
	}
	if u.next != nil {
		u.next.prev = u
	}
}
