package host

// This file recognizes the slices that are views of an instance's memory, and those that are stale.

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// A span is the addresses from start up to, but not including, end.
type span struct{ start, end int64 }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// maxFreedSpans limits how many freed blocks are remembered.
const maxFreedSpans = 16

// A viewTracker has its own lock, since View and Memory do not need exclusive use of the instance.
type viewTracker struct {
	mutex             sync.Mutex
	wasUsed, isClosed bool
	// sizes has the size of each block that Alloc has returned and Free has not been passed.
	sizes map[Pointer]int
	// freed has the most recently freed blocks that have not been allocated or viewed since.
	freed    []span
	hasFreed atomic.Bool
}

func (t *viewTracker) removeFreed(reused span) {
	t.freed = slices.DeleteFunc(t.freed, reused.overlaps)
	t.hasFreed.Store(len(t.freed) > 0)
}

// addView returns false if the instance is closed.
func (t *viewTracker) addView(viewed span) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isClosed {
		return false
	}
	t.wasUsed = true
	t.removeFreed(viewed) // the program may have allocated it
	return true
}

func (t *viewTracker) addBlock(p Pointer, size int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.sizes == nil {
		t.sizes = map[Pointer]int{}
	}
	t.sizes[p] = size
	t.removeFreed(span{int64(p), int64(p) + int64(size)})
}

func (t *viewTracker) removeBlock(p Pointer) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if size := t.sizes[p]; size > 0 && t.wasUsed {
		t.freed = append(t.freed[max(0, len(t.freed)+1-maxFreedSpans):], span{int64(p), int64(p) + int64(size)})
		t.hasFreed.Store(true)
	}
	delete(t.sizes, p)
}

func (t *viewTracker) isFreed(address int64) bool {
	if !t.hasFreed.Load() {
		return false
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.ContainsFunc(t.freed, span{address, address + 1}.overlaps)
}

func (t *viewTracker) close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.isClosed = true
}

// FindAddress reports whether data is a view of the instance's memory, and if so returns its
// address. It returns ErrStaleView for a view of a recently freed block or recently closed instance.
func FindAddress(i *Instance, data []byte) (address Pointer, isView bool, err error) {
	if offset, ok := findOffset(i.memory.reserved, data); ok {
		if len(data) > 0 && i.views.isFreed(int64(offset)) {
			return 0, false, fmt.Errorf("%w: the block at address %#x was freed", ErrStaleView, offset)
		}
		return Pointer(offset), true, nil
	}
	for _, region := range getQuarantinedRegions() {
		if _, ok := findOffset(region, data); ok {
			return 0, false, fmt.Errorf("%w: its instance was closed", ErrStaleView)
		}
	}
	return 0, false, nil
}
