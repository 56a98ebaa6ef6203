package ir

// This file keeps names still while passes change a module, so that two printings can be compared.

import (
	"maps"
	"strings"

	"github.com/lanewise/lanewise/source"
)

// Names assigns a value the same name for as long as it lives, and then to the value that succeeds it.
type Names struct {
	module  *Module
	symbols nameScope
	locals  map[string]*nameScope // by symbol
}

type nameScope struct {
	names  map[*Inst]string
	owners []nameOwner
	// numbers has the next number for each sigil. None is given out twice.
	numbers [len(sigils)]int
}

const sigils = "%^@"

// A nameOwner remembers enough of a value to find its successor once it has gone.
type nameOwner struct {
	inst *Inst
	matchKey
	user    *Inst
	operand int
}

type matchKey struct {
	hint string
	op   Op
	pos  source.Pos
}

func matchKeyOf(i *Inst) matchKey {
	if i.parent.Op == Root {
		return matchKey{hint: i.Name()}
	}
	return matchKey{i.Name(), i.Op, i.Pos}
}

func sigilOf(i *Inst) string {
	switch {
	case i.parent.Op == Root:
		return "@"
	case i.Op == Block:
		return "^"
	}
	return "%"
}

// NewNames returns names for m, which has none until they are updated.
func NewNames(m *Module) *Names { return &Names{module: m, locals: map[string]*nameScope{}} }

// UpdateSymbols names the module's definitions, and returns them. It is called after each change.
func (n *Names) UpdateSymbols() (definitions []*Inst) {
	for i := range n.module.Root.Children() {
		definitions = append(definitions, i)
	}
	n.symbols.update(definitions)
	return definitions
}

// Symbol returns a definition's name, without its sigil or quotes.
func (n *Names) Symbol(definition *Inst) string { return n.symbols.names[definition][1:] }

// Block returns a block's name, with its sigil.
func (n *Names) Block(block *Inst) string { return n.locals[n.Symbol(topLevel(block))].names[block] }

// UpdateLocals names the values in a definition. It is called after each change to one that will be printed.
func (n *Names) UpdateLocals(definition *Inst) {
	symbol := n.Symbol(definition)
	if n.locals[symbol] == nil {
		n.locals[symbol] = &nameScope{}
	}
	n.locals[symbol].update(Locals(definition))
}

// Print returns the text of each definition.
func (n *Names) Print(definitions []*Inst) (texts []*source.Listing) {
	names := map[*Inst]string{}
	for i, name := range n.symbols.names {
		names[i] = quoteName("@", name[1:])
	}
	for _, i := range definitions {
		maps.Copy(names, n.locals[n.Symbol(i)].names)
		p := &printer{names: names}
		p.definition(i, names[i])
		texts = append(texts, &p.out)
	}
	return texts
}

func (s *nameScope) update(values []*Inst) {
	old, taken := s.names, make(map[string]int, len(values))
	s.names = make(map[*Inst]string, len(values))
	inherit := func(replacement, from *Inst) {
		if name, ok := old[from]; ok && taken[name] == 0 && s.names[replacement] == "" {
			s.names[replacement], taken[name] = name, 1
		}
	}
	// A value keeps its name, or has that of the one that it replaced, or of one just like it.
	present := make(map[*Inst]bool, len(values))
	for _, i := range values {
		present[i] = true
		inherit(i, i)
	}
	gone := map[matchKey][]*Inst{}
	for _, h := range s.owners {
		if replacement := h.replacement(); present[replacement] {
			inherit(replacement, h.inst)
		}
		if taken[old[h.inst]] == 0 {
			gone[h.matchKey] = append(gone[h.matchKey], h.inst)
		}
	}
	s.owners = s.owners[:0]
	for _, i := range values {
		h := nameOwner{inst: i, matchKey: matchKeyOf(i)}
		if use := i.firstUse; use != nil && i.parent.Op == Block {
			h.user, h.operand = use.user, use.Index()
		}
		s.owners = append(s.owners, h)
		if alike := gone[h.matchKey]; len(alike) > 0 && s.names[i] == "" {
			inherit(i, alike[0])
			gone[h.matchKey] = alike[1:]
		}
	}
	s.nameTheRest(values, taken)
}

// replacement returns what one user of the value now has instead, unless the source calls that
// something else.
func (h nameOwner) replacement() *Inst {
	if h.user == nil || h.operand < 0 || h.operand >= h.user.NumArgs() {
		return nil
	}
	if replacement := h.user.Arg(h.operand); replacement != nil && replacement.Op != Block && replacement.Name() == h.hint {
		return replacement
	}
	return nil
}

func (s *nameScope) nameTheRest(values []*Inst, taken map[string]int) {
	for _, i := range values {
		if s.names[i] == "" {
			sigil := sigilOf(i)
			number := &s.numbers[strings.Index(sigils, sigil)]
			taken[sigil] = *number
			s.names[i] = freshName(i, sigil, taken)
			*number = taken[sigil]
		}
	}
}

// Locals returns what has a name inside a definition: generic parameters, blocks and values.
func Locals(definition *Inst) (locals []*Inst) {
	if definition.Op == Generic {
		locals, definition = definition.GenericParams(), definition.Last()
	}
	if definition.Op != Func {
		return locals
	}
	for block := definition.firstChild; block != nil; block = block.next {
		locals = append(locals, block)
		for i := block.firstChild; i != nil; i = i.next {
			if hasResult(i) {
				locals = append(locals, i)
			}
		}
	}
	return locals
}
