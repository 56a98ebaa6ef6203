package wasm

// This file writes an object file: a module that imports its memory, and the custom sections that
// describe it to the linker.

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	linkingVersion = 2

	// The subsections of the linking section.
	segmentsSubsection = 5
	comdatsSubsection  = 7
	symbolsSubsection  = 8

	comdatData     = 0
	comdatFunction = 1

	tableKind = 1
)

// A relocatedSection is the relocations of the section that has some index in the file.
type relocatedSection struct {
	name        string
	index       int
	relocations []relocation
}

func (m *Module) encodeObject() []byte {
	var s sections
	m.encodeLinkedImports(&s)
	m.encodeFunctions(&s)
	s[exportSection] = list{} // the symbol table says what is visible
	codeRelocations := m.listCodeRelocations()
	dataRelocations := m.object.encodeSegments(&s[dataSection])
	m.shareLibrary()

	out, count := []byte(s.encode(dataSection)), 0
	var relocated []relocatedSection
	for id, section := range s {
		switch {
		case section.count == 0:
			continue
		case id == codeSection:
			relocated = append(relocated, relocatedSection{"CODE", count, codeRelocations})
		case id == dataSection:
			relocated = append(relocated, relocatedSection{"DATA", count, dataRelocations})
		}
		count++
	}
	if m.object.DebugFile != nil {
		debugSections := m.DWARF(m.object.DebugFile)
		for _, section := range debugSections {
			out = AppendCustomSection(out, section.Name, section.Contents)
		}
		relocated = append(relocated, m.relocateDWARF(debugSections, count)...)
	}
	out = AppendCustomSection(out, "linking", m.object.encodeLinking())
	for _, section := range relocated {
		if len(section.relocations) > 0 {
			out = AppendCustomSection(out, "reloc."+section.name, section.encode())
		}
	}
	return AppendCustomSection(out, "target_features", m.object.encodeFeatures())
}

func (m *Module) encodeLinkedImports(s *sections) {
	add := func(name string, kind byte) *buffer {
		b := s[importSection].next()
		b.name(linkerModule)
		b.name(name)
		b.raw(kind)
		return b
	}
	memory := add("__linear_memory", memoryKind)
	memory.raw(minimumOnly)
	memory.unsigned(int(layout.RoundUp(m.object.size, pageSize) / pageSize))
	if m.hasTable {
		add("__indirect_function_table", tableKind).raw(funcrefCode, minimumOnly, 0)
	}
	for _, g := range objectGlobals {
		if g.flags == undefinedSymbol {
			add(g.name, globalKind).raw(byte(i32), mutable)
		} else {
			b := s[globalSection].next()
			b.raw(byte(i32), mutable)
			b.constant(0)
		}
	}
}

// listCodeRelocations also adds a symbol for each global that the code uses.
func (m *Module) listCodeRelocations() (relocations []relocation) {
	var symbols [len(objectGlobals)]*symbol
	for _, f := range m.locateFunctions() {
		for n := range f.relocations {
			r := &f.relocations[n]
			if r.kind == globalIndexLEB && r.target == nil {
				if g := objectGlobals[r.index]; symbols[r.index] == nil {
					if m.object.PositionIndependent && g.flags != undefinedSymbol {
						g.flags = localSymbol // a shared library would import a weak one, which loaders cannot supply
					}
					symbols[r.index] = m.object.addSymbol(&symbol{kind: globalSymbol, name: g.name, flags: g.flags, index: r.index})
				}
				r.target = symbols[r.index]
			}
			moved := *r
			moved.offset += f.Low
			relocations = append(relocations, moved)
		}
	}
	return relocations
}

// encodeSegments fills the data section, and returns its relocations.
func (o *object) encodeSegments(section *list) (relocations []relocation) {
	for _, segment := range o.segments {
		b := section.next()
		b.raw(activeSegment)
		b.constant(uint32(segment.address))
		b.unsigned(segment.size)
		for _, r := range segment.relocations {
			r.offset += unsignedSize(len(o.segments)) + len(*b)
			relocations = append(relocations, r)
		}
		b.raw(segment.contents...)
		*b = append(*b, make([]byte, segment.size-len(segment.contents))...)
	}
	slices.SortFunc(relocations, func(a, b relocation) int { return cmp.Compare(a.offset, b.offset) })
	return relocations
}

// relocateDWARF finds the symbols that the debug sections refer to. The first of those sections
// has the index firstIndex in the file.
func (m *Module) relocateDWARF(sections []dwarf.Section, firstIndex int) (relocated []relocatedSection) {
	o, functions, byName := m.object, m.locateFunctions(), map[string]*symbol{}
	for n, section := range sections {
		byName[section.Name] = o.addSymbol(&symbol{kind: sectionSymbol, flags: localSymbol, index: firstIndex + n})
	}
	for n, section := range sections {
		relocations := make([]relocation, len(section.Addresses))
		for k, a := range section.Addresses {
			switch a.Space {
			case dwarf.CodeSpace:
				index, _ := slices.BinarySearchFunc(functions, a.Value, func(f locatedFunction, at int) int { return cmp.Compare(f.High, at) })
				relocations[k] = relocation{kind: functionOffsetI32, target: o.symbols[m.imports+index], addend: a.Value - functions[index].Low}
			case dwarf.DataSpace:
				index, _ := slices.BinarySearchFunc(o.segments, a.Value, func(s *dataSegment, at int) int { return cmp.Compare(int(s.address), at) })
				relocations[k] = relocation{kind: memoryAddressI32, target: o.segments[index].symbol}
			default:
				relocations[k] = relocation{kind: sectionOffsetI32, target: byName[string(a.Space)], addend: a.Value}
			}
			relocations[k].offset = a.Offset
		}
		relocated = append(relocated, relocatedSection{section.Name, firstIndex + n, relocations})
	}
	return relocated
}

func (section relocatedSection) encode() (out buffer) {
	out.unsigned(section.index)
	out.unsigned(len(section.relocations))
	for _, r := range section.relocations {
		if r.target != nil {
			r.index = r.target.number
		}
		out.raw(byte(r.kind))
		out.unsigned(r.offset)
		out.unsigned(r.index)
		if r.kind.hasAddend() {
			out.signed(int64(r.addend))
		}
	}
	return out
}

func (o *object) encodeLinking() buffer {
	var symbols, segments, comdats list
	for _, s := range o.symbols {
		s.encode(symbols.next())
		if s.flags&weakSymbol != 0 && s.kind != globalSymbol {
			s.encodeComdat(comdats.next())
		}
	}
	for _, segment := range o.segments {
		b := segments.next()
		b.name(segment.section + "." + segment.name)
		b.unsigned(bits.TrailingZeros64(uint64(segment.alignment)))
		b.raw(0) // no flags
	}
	out := appendSections(buffer{linkingVersion}, symbolsSubsection, []list{symbols})
	out = appendSections(out, segmentsSubsection, []list{segments})
	return appendSections(out, comdatsSubsection, []list{comdats})
}

func (s *symbol) encode(b *buffer) {
	b.raw(byte(s.kind))
	b.unsigned(s.flags)
	isDefined := s.flags&undefinedSymbol == 0
	if s.kind != dataSymbol {
		if b.unsigned(s.index); s.kind != sectionSymbol && (isDefined || s.flags&explicitName != 0) {
			b.name(s.name)
		}
	} else if b.name(s.name); isDefined {
		b.unsigned(s.index)
		b.unsigned(0) // the offset in its segment
		b.unsigned(s.size)
	}
}

// encodeComdat writes a group that has only s, so that the linker keeps one definition.
func (s *symbol) encodeComdat(b *buffer) {
	kind := byte(comdatFunction)
	if s.kind == dataSymbol {
		kind = comdatData
	}
	b.name(s.name)
	b.raw(0, 1, kind) // no flags, and one member
	b.unsigned(s.index)
}

func (o *object) encodeFeatures() buffer {
	var features list
	add := func(prefix byte, names ...string) {
		for _, name := range names {
			b := features.next()
			b.raw(prefix)
			b.name(name)
		}
	}
	add('+', "bulk-memory", "mutable-globals", "nontrapping-fptoint", "sign-ext", "simd128")
	if o.isRelaxed {
		add('+', "relaxed-simd")
	}
	if o.hasThreads {
		add('+', "atomics")
	} else if o.SingleThreaded {
		add('-', "shared-mem")
	}
	return features.encode()
}
