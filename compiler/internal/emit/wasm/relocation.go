package wasm

// This file has the symbols of an object, and the offsets in its code and data that refer to them.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/ir"
)

// linkerModule is the module of the imports that the linker resolves.
const linkerModule = "env"

type symbolKind byte

const (
	functionSymbol symbolKind = iota
	dataSymbol
	globalSymbol
	sectionSymbol
)

// The flags of a symbol.
const (
	weakSymbol      = 0x01
	localSymbol     = 0x02
	hiddenSymbol    = 0x04
	undefinedSymbol = 0x10
	explicitName    = 0x40
)

// A symbol is an entry of an object's symbol table.
type symbol struct {
	kind  symbolKind
	name  string
	flags int
	// number is the symbol's index in the table.
	number int
	// index is that of its function, data segment, global or section.
	index int
	size  int // of data
	// isFromLibrary marks a definition that other objects are likely to have too.
	isFromLibrary bool
}

type relocationKind byte

// A LEB is padded to five bytes, so that the linker can overwrite it.
const (
	functionIndexLEB  relocationKind = 0
	tableIndexSLEB    relocationKind = 1
	tableIndexI32     relocationKind = 2
	memoryAddressSLEB relocationKind = 4
	memoryAddressI32  relocationKind = 5
	typeIndexLEB      relocationKind = 6
	globalIndexLEB    relocationKind = 7
	functionOffsetI32 relocationKind = 8
	sectionOffsetI32  relocationKind = 9

	paddedLEBSize = 5
)

func (k relocationKind) hasAddend() bool {
	return k == memoryAddressSLEB || k == memoryAddressI32 || k == functionOffsetI32 || k == sectionOffsetI32
}

// A relocation tells the linker to write the value of a symbol at an offset.
type relocation struct {
	kind   relocationKind
	offset int
	// target is nil if index names a type, or a global that has no symbol yet.
	target *symbol
	index  int
	addend int
}

// objectGlobals are the globals of an object. Each thread has its own, with no help from the linker.
var objectGlobals = [...]struct {
	name  string
	flags int
}{
	stackPointerGlobal: {"__stack_pointer", undefinedSymbol},
	// The distance from object.threadBlock to this thread's copy of it.
	threadOffsetGlobal: {globalPrefix + "thread_offset", localSymbol},
	{globalPrefix + "print_buffer", weakSymbol | hiddenSymbol},
}

const (
	threadOffsetGlobal = 1
	globalPrefix       = "__lanewise_"
)

func listObjectGlobals() (globals []global) {
	for _, g := range objectGlobals {
		globals = append(globals, global{name: g.name})
	}
	return globals
}

// getSymbol returns the symbol of a global or of a function's address.
func (b *builder) getSymbol(target *ir.Inst) *symbol {
	if target.Op == ir.Global {
		return b.object.data.Get(target)
	}
	if target.Op == ir.FuncAddress {
		target = target.Arg(0)
	}
	return b.object.symbols[b.functionIndex[target]]
}

func (b *builder) fillSegment(segment *dataSegment, global *ir.Inst) {
	segment.contents = []byte(global.Arg(1).Text())
	for n := 2; n < global.NumArgs(); n += 2 {
		r := relocation{kind: tableIndexI32, offset: int(global.Arg(n).Bits), target: b.getSymbol(global.Arg(n + 1))}
		segment.contents = append(segment.contents, make([]byte, max(0, r.offset+4-len(segment.contents)))...)
		if r.target.kind == dataSymbol {
			r.kind, r.addend = memoryAddressI32, int(int32(binary.LittleEndian.Uint32(segment.contents[r.offset:])))
		}
		segment.relocations = append(segment.relocations, r)
	}
}

// selectLinkedAddress returns the value of a pointer to a global or a function.
func (s *selector) selectLinkedAddress(target *ir.Inst) *node {
	offset, isThreadLocal := s.object.threadOffsets[target]
	if !isThreadLocal {
		return s.selectAddress(s.getSymbol(target))
	}
	block := s.op(i32, "i32.add", s.getGlobal(threadOffsetGlobal), s.selectAddress(s.object.threadBlock))
	return s.op(i32, "i32.add", block, s.int32(int64(offset)))
}

// selectAddress returns the address of a symbol.
func (s *selector) selectAddress(target *symbol) *node {
	refer := func(name string, kind relocationKind) *node {
		n := s.op(i32, name)
		n.longImmediates = &longImmediates{relocation: &relocation{kind: kind, target: target}}
		return n
	}
	switch {
	case s.object.PositionIndependent:
		return refer("global.get", globalIndexLEB) // the linker makes an entry of the global offset table
	case target.kind == functionSymbol:
		s.hasTable = true
		return refer("i32.const", tableIndexSLEB)
	}
	return refer("i32.const", memoryAddressSLEB)
}

// checkLinkedStack traps if the stack, which ends at top, would grow by bytes into the static data
// below it. A stack below the data overflows out of the address space, which traps by itself.
func (s *selector) checkLinkedStack(top, bytes *node) {
	o := s.object
	if o.PositionIndependent { // a shared library cannot refer to the main program's data
		return
	}
	if o.dataEnd == nil {
		o.dataEnd = o.addSymbol(&symbol{kind: dataSymbol, name: "__data_end", flags: undefinedSymbol})
	}
	s.overflowIf(s.op(i32, "i32.lt_u", s.op(i32, "i32.sub", top, s.selectAddress(o.dataEnd)), bytes))
}

// selectLinkedInstruction selects a call that stands for an instruction that only an object has.
// ok is false for any other name.
func (s *selector) selectLinkedInstruction(call *ir.Inst, name string) (result *node, ok bool) {
	verb, noun, _ := strings.Cut(name, "_")
	index := slices.IndexFunc(listObjectGlobals(), func(g global) bool { return g.name == globalPrefix+noun || g.name == "__"+noun })
	switch {
	case index >= 0 && verb == "get":
		return s.getGlobal(uint64(index)), true
	case index >= 0 && verb == "set":
		s.setGlobal(uint64(index), s.value(call.Arg(1)))
		return nil, true
	case name == "caller_stack" && s.callerStack != nil:
		return s.callerStack, true
	case name == "caller_stack":
		return s.stackPointer(), true
	case name == "thread_size":
		return s.int32(int64(s.object.threadBlock.size)), true
	case name == "thread_block":
		return s.selectAddress(s.object.threadBlock), true
	}
	return nil, false
}

// encodeRelocatable encodes the immediates of an instruction that the linker must patch, and
// reports whether in is one.
func (e *codeEncoder) encodeRelocatable(in *instruction) bool {
	r := relocation{index: int(in.value)}
	switch {
	case in.longImmediates != nil && in.relocation != nil:
		r = *in.relocation
	case in.op.immediate == functionIndex:
		r.kind, r.target = functionIndexLEB, e.object.symbols[r.index]
	case in.op.immediate == globalIndex:
		r.kind = globalIndexLEB
	case in.op.immediate == typeIndex:
		r.kind = typeIndexLEB
	default:
		return false
	}
	r.offset = len(e.buffer)
	e.relocations = append(e.relocations, r)
	e.raw(byte(r.index)|0x80, byte(r.index>>7)|0x80, byte(r.index>>14)|0x80, byte(r.index>>21)|0x80, 0)
	if r.kind == typeIndexLEB {
		e.raw(0) // the one table
	}
	return true
}
