package ir

// This file copies instructions within one module.

// A Mapping takes instructions to their copies, or to the values that stand in for them.
type Mapping map[*Inst]*Inst

// Get returns what stands for i: its entry, or else i with what stands for each thing it mentions.
func (m Mapping) Get(i *Inst) *Inst {
	if mapped, ok := m[i]; ok {
		return mapped
	}
	if i != nil && i.open {
		return i.Rebuild(m.Get)
	}
	return i
}

// Clone returns a copy of i and its children that is not yet anywhere in the program. References
// go through the mapping, to which each copy is added.
func (m Mapping) Clone(i *Inst) *Inst { return m.CloneAll([]*Inst{i})[0] }

// CloneAll is Clone for instructions that refer to one another. A child that is in the mapping
// already is left out: that is how a parameter is bound to a value.
func (m Mapping) CloneAll(originals []*Inst) []*Inst {
	var pairs [][2]*Inst
	var shell func(original *Inst) *Inst
	shell = func(original *Inst) *Inst {
		clone := original.module.New(original.Op, nil)
		clone.label = original.label
		clone.Pos = original.Pos
		clone.copyDecorations(original)
		m[original] = clone
		pairs = append(pairs, [2]*Inst{original, clone})
		for child := range original.Children() {
			if _, given := m[child]; !given {
				clone.Append(shell(child))
			}
		}
		return clone
	}
	// All copies exist before any reference is made, since a reference may point forwards.
	clones := make([]*Inst, len(originals))
	for n, original := range originals {
		clones[n] = shell(original)
	}
	for _, pair := range pairs {
		original, clone := pair[0], pair[1]
		clone.SetType(m.Get(original.Type()))
		for n := range clone.resetOperands(original.NumArgs()) {
			clone.SetArg(n, m.Get(original.Arg(n)))
		}
	}
	return clones
}
