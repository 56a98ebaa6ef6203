package ir

// This file tells whether a definition has changed, far more cheaply than by printing it.

// A Hasher takes the fingerprints of a module's definitions, until the module next changes.
type Hasher struct {
	// known has, by id, what stands for an instruction where it is an operand.
	known []uint64
	count uint64
}

// NewHasher returns a hasher for the module as it is now.
func (n *Names) NewHasher() *Hasher {
	h := &Hasher{known: make([]uint64, n.module.lastID+1)}
	for i, name := range n.symbols.names {
		h.known[i.id] = mixText(0, name)
	}
	return h
}

// Fingerprint hashes all that a definition's text says, but for the names of its values.
func (h *Hasher) Fingerprint(definition *Inst) uint64 {
	h.count = 0
	h.number(definition)
	return h.contents(definition)
}

func (h *Hasher) number(parent *Inst) {
	for i := parent.firstChild; i != nil; i = i.next {
		h.count++
		h.known[i.id] = h.count
		h.number(i)
	}
}

func (h *Hasher) contents(i *Inst) uint64 {
	sum := mix(mixText(mix(uint64(i.Op), i.Bits), i.Text()), h.operand(i.Type()))
	for _, operand := range i.operands() {
		sum = mix(sum, h.operand(operand.value))
	}
	for _, d := range i.Decorations() {
		sum = mixText(sum, d.String())
	}
	for child := i.firstChild; child != nil; child = child.next {
		sum = mix(sum, h.contents(child))
	}
	return sum
}

func (h *Hasher) operand(i *Inst) uint64 {
	if i == nil {
		return 0
	}
	if h.known[i.id] == 0 && i.Op.IsInterned() {
		h.known[i.id] = h.contents(i)
	}
	return h.known[i.id]
}

func mix(sum, value uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	sum = (sum+1)*golden ^ value
	return (sum ^ sum>>29) * golden
}

func mixText(sum uint64, text string) uint64 {
	for n := range len(text) {
		sum = mix(sum, uint64(text[n]))
	}
	return sum
}
