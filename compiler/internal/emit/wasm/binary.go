package wasm

// This file writes the binary format.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/protocol"
)

const (
	customSection    = 0
	typeSection      = 1
	importSection    = 2
	functionSection  = 3
	tableSection     = 4
	memorySection    = 5
	globalSection    = 6
	exportSection    = 7
	startSection     = 8
	elementSection   = 9
	codeSection      = 10
	dataSection      = 11
	dataCountSection = 12
)

const (
	functionKind = 0
	memoryKind   = 2
	globalKind   = 3

	functionTypeCode = 0x60
	funcrefCode      = 0x70
	endCode          = 0x0b
	i32ConstCode     = 0x41
	minimumOnly      = 0
	minimumMaximum   = 1
	sharedLimits     = 3
	mutable          = 1
	activeSegment    = 0
	passiveSegment   = 1
)

type buffer []byte

func (b *buffer) raw(bytes ...byte) { *b = append(*b, bytes...) }

func (b *buffer) unsigned(n int) { *b = binary.AppendUvarint(*b, uint64(n)) }

func unsignedSize(n int) int { return len(binary.AppendUvarint(nil, uint64(n))) }

func (b *buffer) signed(n int64) { *b = dwarf.AppendSigned(*b, n) }

func (b *buffer) sized(bytes []byte) {
	b.unsigned(len(bytes))
	b.raw(bytes...)
}

func (b *buffer) name(text string) { b.sized([]byte(text)) }

// constant writes an initializer expression.
func (b *buffer) constant(n uint32) {
	b.raw(i32ConstCode)
	b.signed(int64(int32(n)))
	b.raw(endCode)
}

// A list is a sequence of entries, which is written after its length.
type list struct {
	count   int
	entries buffer
}

// next returns where to write one more entry.
func (l *list) next() *buffer {
	l.count++
	return &l.entries
}

func (l *list) encode() buffer {
	var b buffer
	b.unsigned(l.count)
	return append(b, l.entries...)
}

// sections has the entries of each section, by id.
type sections [dataCountSection + 1]list

func (s *sections) export(name string, kind byte, index int) {
	b := s[exportSection].next()
	b.name(name)
	b.raw(kind)
	b.unsigned(index)
}

const preamble = "\x00asm\x01\x00\x00\x00"

// Binary returns the module in the binary format.
func (m *Module) Binary() []byte { return m.sections().encode(dataSection) }

// codeOffset returns where in the binary the contents of the code section start.
func (m *Module) codeOffset() int {
	s := m.sections()
	return len(s.encode(codeSection)) - len(s[codeSection].encode())
}

func (m *Module) sections() *sections {
	var s sections
	s.export(protocol.ExportMemory, memoryKind, 0)
	m.encodeMemory(&s)
	m.encodeFunctions(&s)
	m.encodeTable(&s)
	return &s
}

// encode returns the module up to the code or the data section. Those two come after the data's count.
func (s *sections) encode(last int) buffer {
	out := appendSections(buffer(preamble), 0, s[:codeSection])
	out = appendSections(out, dataCountSection, s[dataCountSection:])
	return appendSections(out, codeSection, s[codeSection:last+1])
}

func appendSections(out buffer, firstID int, byID []list) buffer {
	for n, section := range byID {
		if section.count > 0 {
			out.raw(byte(firstID + n))
			out.sized(section.encode())
		}
	}
	return out
}

func (m *Module) encodeMemory(s *sections) {
	if m.memory.shared {
		m.encodeSharedMemory(s)
	} else {
		limits := s[memorySection].next()
		limits.raw(minimumOnly)
		limits.unsigned(m.memory.pages())
	}
	for n, g := range m.globals() {
		b := s[globalSection].next()
		b.raw(byte(i32), mutable)
		b.constant(g.initial)
		if g.export != "" {
			s.export(g.export, globalKind, n)
		}
	}
	for _, segment := range m.memory.segments {
		b := s[dataSection].next()
		if m.memory.shared {
			b.raw(passiveSegment)
		} else {
			b.raw(activeSegment)
			b.constant(segment.address)
		}
		b.sized(segment.bytes)
	}
}

func (m *Module) encodeFunctions(s *sections) {
	for _, signature := range m.signatures {
		b := s[typeSection].next()
		b.raw(functionTypeCode)
		b.sized([]byte(signature.params))
		b.sized([]byte(signature.results))
	}
	for _, f := range m.functions[:m.imports] {
		b := s[importSection].next()
		b.name(f.importModule)
		b.name(f.importName)
		b.raw(functionKind)
		b.unsigned(f.signature)
	}
	for n, f := range m.functions[m.imports:] {
		s[functionSection].next().unsigned(f.signature)
		s[codeSection].next().sized(f.encoded)
		if f.export != "" {
			s.export(f.export, functionKind, m.imports+n)
		}
	}
}

func (m *Module) encodeTable(s *sections) {
	if m.hasTable {
		b := s[tableSection].next()
		b.raw(funcrefCode, minimumMaximum)
		b.unsigned(len(m.table) + 1)
		b.unsigned(len(m.table) + 1)
	}
	if len(m.table) > 0 {
		b := s[elementSection].next()
		b.raw(activeSegment)
		b.constant(1)
		b.unsigned(len(m.table))
		for _, index := range m.table {
			b.unsigned(index)
		}
	}
}

// encodeFunction makes a function's entry in the code section, less its size. It gives each
// instruction its offset.
func (m *Module) encodeFunction(f *function, locals []local) {
	code := f.code
	var groups list
	for start, n := 0, 1; n <= len(locals); n++ {
		if n == len(locals) || locals[n].typ != locals[start].typ {
			b := groups.next()
			b.unsigned(n - start)
			b.raw(byte(locals[start].typ))
			start = n
		}
	}
	e := codeEncoder{buffer: slices.Grow(groups.encode(), 3*len(code)), depths: map[*label]int{}, object: m.object}
	for n := range code {
		code[n].offset = int32(len(e.buffer))
		e.instruction(&code[n])
	}
	f.encoded, f.relocations = append(e.buffer, endCode), e.relocations
}

type codeEncoder struct {
	buffer
	depth  int
	depths map[*label]int

	object      *object
	relocations []relocation
}

func (e *codeEncoder) instruction(in *instruction) {
	if e.raw(in.op.encoding...); e.object != nil && e.encodeRelocatable(in) {
		return
	}
	switch in.op.immediate {
	case opensBlock:
		e.raw(byte(none))
		e.depth++
		e.depths[in.labels[0]] = e.depth
	case closesBlock:
		e.depth--
	case branchTable:
		e.unsigned(len(in.labels) - 1)
		fallthrough
	case branchTarget:
		for _, l := range in.labels {
			e.unsigned(e.depth - e.depths[l])
		}
	case functionIndex, localIndex, globalIndex, oneMemory:
		e.unsigned(int(in.value))
	case typeIndex, twoMemories, dataIndex:
		e.unsigned(int(in.value))
		e.raw(0) // the one table, or the one memory again
	case memoryAccess, memoryLane:
		e.unsigned(bits.TrailingZeros8(in.size))
		e.unsigned(int(in.value))
		if in.op.immediate == memoryLane {
			e.raw(in.lane)
		}
	case laneIndex:
		e.raw(in.lane)
	case i32Constant:
		e.signed(int64(int32(in.value)))
	case i64Constant:
		e.signed(int64(in.value))
	case f32Constant:
		e.buffer = binary.LittleEndian.AppendUint32(e.buffer, uint32(in.value))
	case f64Constant:
		e.buffer = binary.LittleEndian.AppendUint64(e.buffer, in.value)
	case vectorConstant, shuffleLanes:
		e.buffer = append(e.buffer, in.bytes...)
	}
}
