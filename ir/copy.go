package ir

// This file copies one whole module to another.

// Copy returns a module that is the same as m and shares nothing with it.
func (m *Module) Copy() *Module {
	to := NewModule(m.Lanes)
	to.Target, to.Options, to.HasDebugInfo = m.Target, m.Options, m.HasDebugInfo
	for n, flag := range m.flags() {
		*to.flags()[n].value = *flag.value
	}
	copies := Mapping{m.Root: to.Root}
	var originals []*Inst
	var shell func(original *Inst)
	shell = func(original *Inst) {
		for child := range original.Children() {
			made := to.New(child.Op, nil)
			made.label = child.label
			made.Pos = child.Pos
			made.copyDecorations(child)
			copies[child], originals = made, append(originals, child)
			copies[original].Append(made)
			shell(child)
		}
	}
	shell(m.Root)
	var get func(i *Inst) *Inst
	getArgs := func(i *Inst) []*Inst {
		args := i.Args()
		for n, arg := range args {
			args[n] = get(arg)
		}
		return args
	}
	get = func(i *Inst) *Inst {
		if i != nil && copies[i] == nil {
			copies[i] = to.Intern(i.Op, get(i.Type()), i.Bits, i.Text(), getArgs(i)...)
		}
		return copies[i]
	}
	for _, original := range originals {
		copies[original].SetType(get(original.Type()))
		copies[original].SetArgs(getArgs(original)...)
	}
	return to
}

// Become makes m the program that other is. Nothing may use other afterwards.
func (m *Module) Become(other *Module) {
	other.Options, other.HasDebugInfo = m.Options, m.HasDebugInfo
	*m = *other
	var adopt func(i *Inst)
	adopt = func(i *Inst) {
		i.module = m
		for child := range i.Children() {
			adopt(child)
		}
	}
	adopt(m.Root)
	for _, entry := range m.interned {
		for ; entry != nil; entry = entry.next {
			entry.inst.module = m
		}
	}
}
