package wasm

// This file lays out memory: the null page, the stack, the globals, and last the heap.

import (
	"encoding/binary"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	pageSize = 1 << 16
	// maxStaticBytes bounds the stack and the globals together, at half of the address space.
	maxStaticBytes = 1 << 31
	// segmentOverhead is about what it costs to start a data segment, so fewer zeros are kept.
	segmentOverhead = 10
)

type memoryLayout struct {
	hasStack  bool
	stackTop  uint32
	addresses map[*ir.Inst]uint32 // of each global
	heapBase  uint32
	segments  []segment
	// threadBlockEnd is where the first thread's own variables end, if the memory is shared.
	threadBlockEnd uint32
	shared         bool
}

// A segment is the first contents of some memory. All the rest starts as zeros.
type segment struct {
	address uint32
	bytes   []byte
}

func (l *memoryLayout) pages() int {
	return int(layout.RoundUp(int64(l.heapBase)+ir.FirstHeapSize, pageSize) / pageSize)
}

// place puts a global at or after next, and returns the address after it.
func (l *memoryLayout) place(global *ir.Inst, next int64) int64 {
	next = layout.RoundUp(next, alignmentOf(global.Arg(0)))
	l.addresses[global] = uint32(next)
	return next + int64(max(global.Arg(0).ByteSize(), 1))
}

func (b *builder) layOutMemory(m *ir.Module, stack int64) {
	next := stackLimit + stack
	b.memory = &memoryLayout{hasStack: stack > 0, stackTop: uint32(next), addresses: map[*ir.Inst]uint32{}}
	if m.Shared {
		next = b.layOutThreadBlock(m, next)
	}
	var initialized []*ir.Inst
	for g := range m.Root.Children() {
		if g.Op != ir.Global || b.isThreadLocal(g) {
			continue
		}
		next = b.memory.place(g, next)
		if symbol := b.symbolOf(g); symbol != nil {
			b.globalLocations[symbol] = dwarf.InMemory(b.memory.addresses[g])
		}
		if g.NumArgs() > 1 {
			initialized = append(initialized, g)
		}
	}
	if next > maxStaticBytes {
		b.failf("the program's global and local variables take %d MiB, and the limit is %d MiB",
			layout.RoundUp(next, 1<<20)>>20, maxStaticBytes>>20)
		return
	}
	b.memory.heapBase = uint32(layout.RoundUp(next, vectorBytes))
	for _, g := range initialized {
		b.memory.addData(b.memory.addresses[g], b.contentsOf(g))
	}
}

// contentsOf returns the first bytes of a global, with the addresses in it filled in.
func (b *builder) contentsOf(global *ir.Inst) []byte {
	contents := []byte(global.Arg(1).Text())
	for n := 2; n < global.NumArgs(); n += 2 {
		offset := int(global.Arg(n).Bits)
		contents = append(contents, make([]byte, max(0, offset+4-len(contents)))...)
		word := contents[offset:]
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)+b.addressOf(global.Arg(n+1)))
	}
	return contents
}

// addData adds contents at an address above all earlier ones, leaving out long runs of zeros.
func (l *memoryLayout) addData(address uint32, contents []byte) {
	for n, value := range contents {
		if value == 0 {
			continue
		}
		at := address + uint32(n)
		if len(l.segments) > 0 {
			last := &l.segments[len(l.segments)-1]
			gap := int(at-last.address) - len(last.bytes)
			if gap <= segmentOverhead || len(l.segments) == maxDataSegments {
				last.bytes = append(append(last.bytes, make([]byte, gap)...), value)
				continue
			}
		}
		l.segments = append(l.segments, segment{at, []byte{value}})
	}
}
