package bind

// This file copies a call's arguments into the module's memory and back.

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/lanewise/lanewise/host"
)

const (
	// blockAlignment is that of the module's heap, and enough for any type.
	blockAlignment = 64
	// maxPooledFrameSize keeps one large call from pinning its memory.
	maxPooledFrameSize = 64 << 10
)

// A frame is the arguments of one call. In the module, bytes are followed by the borrowed buffers.
type frame struct {
	ctx      context.Context
	instance *host.Instance
	// bytes has the argument words, at wordOffsets, and the blocks.
	bytes        []byte
	wordOffsets  []int
	words        []uint64
	resultOffset int
	relocations  []relocation
	borrowed     []borrowedBuffer
	// err is the first error in an argument.
	err error
}

// A relocation writes the address of the frame's offset target at its offset slot.
type relocation struct{ slot, target int }

// A borrowedBuffer is Go memory that is copied to the module for the duration of a call.
type borrowedBuffer struct {
	relocation
	bytes  []byte
	access Access
}

var framePool = sync.Pool{New: func() any { return new(frame) }}

// acquireFrame is not inlined, so that NewCall can be, which keeps the Call off the heap.
//
//go:noinline
func acquireFrame(ctx context.Context, instance *host.Instance) *frame {
	f := framePool.Get().(*frame)
	f.ctx, f.instance = ctx, instance
	return f
}

func (f *frame) release() {
	if cap(f.bytes) > maxPooledFrameSize {
		return
	}
	clear(f.borrowed)
	f.ctx, f.instance, f.err = nil, nil, nil
	f.bytes, f.wordOffsets, f.relocations, f.borrowed = f.bytes[:0], f.wordOffsets[:0], f.relocations[:0], f.borrowed[:0]
	framePool.Put(f)
}

func alignUp(offset, alignment int) int { return (offset + alignment - 1) &^ (alignment - 1) }

func (f *frame) allocate(size int) Place {
	offset := alignUp(len(f.bytes), blockAlignment)
	f.bytes = append(f.bytes, make([]byte, offset+size-len(f.bytes))...)
	return Place{f, offset, offset + size}
}

// borrow writes at p the address of data. A view of the module's memory needs no copy.
func (p Place) borrow(data []byte, access Access) {
	switch address, isView, err := host.FindAddress(p.frame.instance, data); {
	case err != nil:
		p.reject(err)
	case isView:
		Put(p, address)
	default:
		p.frame.borrowed = append(p.frame.borrowed, borrowedBuffer{relocation{slot: p.offset}, data, access})
	}
}

func (f *frame) call(name string, indirectResult []byte) (word uint64, err error) {
	if f.err != nil {
		return 0, fmt.Errorf("calling %s: %w", name, f.err)
	}
	if len(f.relocations) == 0 && len(f.borrowed) == 0 {
		return f.callWords(f.instance, name)
	}
	err = host.WithScratch(f.instance, f.layOutBorrowed(), func(instance *host.Instance, base host.Pointer, memory []byte) error {
		for _, r := range f.relocations {
			f.relocate(r, base)
		}
		for _, buffer := range f.borrowed {
			f.relocate(buffer.relocation, base)
			copy(memory[buffer.target:], buffer.bytes)
		}
		copy(memory, f.bytes)
		if word, err = f.callWords(instance, name); err != nil {
			return err
		}
		for _, buffer := range f.borrowed {
			if buffer.access == ReadWrite {
				copy(buffer.bytes, memory[buffer.target:])
			}
		}
		if indirectResult != nil {
			copy(indirectResult, memory[f.resultOffset:])
		}
		return nil
	})
	return word, err
}

func (f *frame) relocate(r relocation, base host.Pointer) {
	binary.LittleEndian.PutUint32(f.bytes[r.slot:], uint32(base)+uint32(r.target))
}

func (f *frame) callWords(instance *host.Instance, name string) (uint64, error) {
	f.words = f.words[:0]
	for _, offset := range f.wordOffsets {
		f.words = append(f.words, binary.LittleEndian.Uint64(f.bytes[offset:]))
	}
	return instance.CallWordsContext(f.ctx, name, f.words...)
}

// getStart is only compared. Borrowed bytes are on Go's heap, where nothing moves.
func (b *borrowedBuffer) getStart() uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(b.bytes)))
}

// layOutBorrowed assigns each borrowed buffer's target, and returns the frame's total size. Buffers
// that overlap in Go's memory overlap in the module's.
func (f *frame) layOutBorrowed() (size int) {
	if len(f.borrowed) > 1 {
		slices.SortFunc(f.borrowed, func(a, b borrowedBuffer) int { return cmp.Compare(a.getStart(), b.getStart()) })
	}
	size = len(f.bytes)
	var end uintptr // of the buffers so far, which is at size in the frame
	for n := range f.borrowed {
		buffer := &f.borrowed[n]
		start := buffer.getStart()
		if start >= end {
			end, size = start, alignUp(size, blockAlignment)
		}
		buffer.target = size - int(end-start)
		end, size = max(end, start+uintptr(len(buffer.bytes))), max(size, buffer.target+len(buffer.bytes))
	}
	return size
}
