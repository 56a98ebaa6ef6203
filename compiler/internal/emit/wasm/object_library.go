package wasm

// This file lets the linker keep one copy of the library's functions and tables. Their code depends
// on the options and on what the optimizer knew of their callers, so each is named by its contents.

import (
	"fmt"
	"hash/fnv"
	"strings"
)

// shareLibrary turns the library's local symbols into weak ones.
func (m *Module) shareLibrary() {
	names := map[*symbol]string{}
	for _, s := range m.object.symbols {
		if !s.isFromLibrary || m.object.PositionIndependent && m.passesVectors(s) {
			continue
		}
		if digest, ok := m.hashDefinition(s); ok {
			names[s] = fmt.Sprintf("__lanewise.%s.%016x", s.name, digest)
		}
	}
	taken := map[string]bool{}
	for _, s := range m.object.symbols {
		if name := names[s]; name != "" && !taken[name] {
			s.name, s.flags, taken[name] = name, s.flags&^localSymbol|weakSymbol|hiddenSymbol, true
		}
	}
}

// passesVectors reports whether s is a function that JavaScript cannot call. In a shared library, a
// call of a weak function may go through the loader's JavaScript.
func (m *Module) passesVectors(s *symbol) bool {
	if s.kind != functionSymbol {
		return false
	}
	signature := m.signatures[m.functions[s.index].signature]
	return strings.IndexByte(signature.params+signature.results, byte(v128)) >= 0
}

// hashDefinition hashes the definition of root, and of each local symbol that it leads to. ok is
// false if one of those is the program's own, which another object cannot have.
func (m *Module) hashDefinition(root *symbol) (digest uint64, ok bool) {
	description, pending, order := &strings.Builder{}, []*symbol{root}, map[*symbol]int{root: 0}
	for n := 0; n < len(pending); n++ {
		s := pending[n]
		if !s.isFromLibrary {
			return 0, false
		}
		contents, relocations, start := []byte(nil), []relocation(nil), 0
		if s.kind == functionSymbol {
			f := m.functions[s.index]
			contents, relocations = f.encoded, f.relocations
			fmt.Fprintf(description, "%q", m.signatures[f.signature])
		} else {
			segment := m.object.segments[s.index]
			contents, relocations = segment.contents, segment.relocations
			fmt.Fprint(description, s.name, segment.section, s.size, segment.alignment)
		}
		for _, r := range relocations {
			fmt.Fprintf(description, "%x %d %d ", contents[start:r.offset], r.kind, r.addend)
			if start = r.offset; s.kind == functionSymbol {
				start += paddedLEBSize
			}
			switch _, isKnown := order[r.target]; {
			case r.kind == typeIndexLEB:
				fmt.Fprintf(description, "%q", m.signatures[r.index])
			case r.target.flags&localSymbol == 0:
				fmt.Fprintf(description, "%q", r.target.name)
			case !isKnown:
				order[r.target], pending = len(pending), append(pending, r.target)
			default:
				fmt.Fprint(description, order[r.target])
			}
		}
		fmt.Fprintf(description, "%x;", contents[start:])
	}
	hash := fnv.New64a()
	hash.Write([]byte(description.String()))
	return hash.Sum64(), true
}
