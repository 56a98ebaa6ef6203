package ir

// This file interns types and constants, so that equal ones are identical.

import "slices"

// An internEntry lists the interned instructions that have one hash.
type internEntry struct {
	inst *Inst
	next *internEntry
}

func internHash(op Op, t *Inst, bits uint64, text string, args []*Inst) uint64 {
	const prime = 0x100000001b3
	hash := bits*prime ^ uint64(op)
	if t != nil {
		hash = hash*prime ^ uint64(t.id)
	}
	for _, arg := range args {
		hash = hash*prime ^ uint64(arg.id)
	}
	for n := range len(text) {
		hash = hash*prime ^ uint64(text[n])
	}
	return hash
}

// Hash sums up i's operation, type and operands. The order of operands that commute does not count.
func (i *Inst) Hash() uint64 {
	args := i.Args()
	if i.Op.IsCommutative() && args[0].id > args[1].id {
		args[0], args[1] = args[1], args[0]
	}
	return internHash(i.Op, i.Type(), i.Bits, i.Text(), args)
}

// find returns the instruction in the list that has these contents, or nil.
func (e *internEntry) find(op Op, t *Inst, bits uint64, text string, args []*Inst) *Inst {
	isArg := func(u Use, arg *Inst) bool { return u.value == arg }
	for ; e != nil; e = e.next {
		if i := e.inst; i.Op == op && i.Type() == t && i.Bits == bits && i.Text() == text && slices.EqualFunc(i.operands(), args, isArg) {
			return i
		}
	}
	return nil
}

func (e *internEntry) without(i *Inst) *internEntry {
	switch {
	case e == nil:
		return nil
	case e.inst == i:
		return e.next
	}
	return &internEntry{e.inst, e.next.without(i)}
}

// Intern returns the one instruction with this operation, type, payload and operands.
func (m *Module) Intern(op Op, t *Inst, bits uint64, text string, args ...*Inst) *Inst {
	if op == Array && len(args) == 2 && args[1].Op == Const && args[1].Signed() == UnboundedLength {
		op, args = OpenArray, args[:1]
	}
	hash := internHash(op, t, bits, text, args)
	alike := m.interned[hash]
	i := alike.find(op, t, bits, text, args)
	if i == nil {
		i = m.New(op, t, args...)
		i.Bits = bits
		i.setLabel(text)
		i.open = t.IsOpen() || slices.ContainsFunc(args, (*Inst).IsOpen)
		i.isPermanent = isPermanent(i)
		m.interned[hash] = &internEntry{i, alike}
	}
	return i
}

// isPermanent picks the types that every target has, and their constants. They account for most
// references, and keeping those in use lists would touch memory all over the module.
func isPermanent(i *Inst) bool {
	switch i.Op {
	case Void, Bool, I32, U32, F32, F64, Ptr:
		return true
	case Lanes:
		return i.Arg(0).isPermanent
	case Const:
		return i.Type().isPermanent
	}
	return false
}

// reintern changes one reference from an interned instruction.
func (m *Module) reintern(u *Use, value *Inst) {
	i := u.user
	hash := internHash(i.Op, i.Type(), i.Bits, i.Text(), i.Args())
	m.interned[hash] = m.interned[hash].without(i)
	u.set(value)
	args := i.Args()
	i.open = i.Type().IsOpen() || slices.ContainsFunc(args, (*Inst).IsOpen)
	hash = internHash(i.Op, i.Type(), i.Bits, i.Text(), args)
	if duplicate := m.interned[hash].find(i.Op, i.Type(), i.Bits, i.Text(), args); duplicate != nil {
		i.Replace(duplicate)
	} else {
		m.interned[hash] = &internEntry{i, m.interned[hash]}
	}
}

// IsOpen reports whether i, which may be nil, is or mentions something that only has a meaning
// inside one generic, one function or one PackExpand.
func (i *Inst) IsOpen() bool {
	switch {
	case i == nil:
		return false
	case i.Op.IsInterned():
		return i.open || i.Op == PackIndex
	}
	return i.Op == Param || i.Op == GenericParam || i.Op.IsExecutable()
}

// Rebuild returns the interned instruction i with its type and each operand passed through change.
func (i *Inst) Rebuild(change func(*Inst) *Inst) *Inst {
	t, args := i.Type(), i.Args()
	if t != nil {
		t = change(t)
	}
	for n, arg := range args {
		args[n] = change(arg)
	}
	return i.module.Intern(i.Op, t, i.Bits, i.Text(), args...)
}

// Interned returns the interned instructions of one kind, oldest first.
func (m *Module) Interned(op Op) []*Inst {
	var found []*Inst
	for _, entry := range m.interned {
		for ; entry != nil; entry = entry.next {
			if entry.inst.Op == op {
				found = append(found, entry.inst)
			}
		}
	}
	slices.SortFunc(found, byAge)
	return found
}

func byAge(a, b *Inst) int { return int(a.id) - int(b.id) }
