package host

// This file implements a module's memory. Its address space is reserved at the start, so growth
// never moves it: views stay valid, and threads can share it.

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tetratelabs/wazero/experimental"
)

const (
	pageSize = 1 << 16
	maxPages = 1 << 16
)

type linearMemory struct {
	reserved []byte
	// size is how many bytes of reserved are accessible.
	size atomic.Int64
}

// newLinearMemory reserves less than limit if the process is short of address space.
func newLinearMemory(initialSize, limit int64) (*linearMemory, error) {
	pageCount := int64(min(maxPages, math.MaxInt/4/pageSize))
	if limit > 0 {
		pageCount = min(pageCount, limit/pageSize)
	}
	if pageCount*pageSize < initialSize {
		return nil, fmt.Errorf("%w: it needs %d bytes, and the limit is %d", ErrOutOfMemory, initialSize, pageCount*pageSize)
	}
	reserved, err := reservePages(int(pageCount * pageSize))
	for err != nil && pageCount/2*pageSize > initialSize {
		pageCount /= 2
		reserved, err = reservePages(int(pageCount * pageSize))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: cannot reserve %d bytes: %w", ErrOutOfMemory, pageCount*pageSize, err)
	}
	m := &linearMemory{reserved: reserved}
	if m.Reallocate(uint64(initialSize)) == nil {
		_ = releasePages(reserved)
		return nil, fmt.Errorf("%w: cannot commit %d bytes", ErrOutOfMemory, initialSize)
	}
	return m, nil
}

// Allocate implements experimental.MemoryAllocator.
func (m *linearMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate returns nil if the memory cannot grow to size.
func (m *linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.reserved)) {
		return nil
	}
	if current := uint64(m.size.Load()); size > current {
		if commitPages(m.reserved[current:size]) != nil {
			return nil
		}
		m.size.Store(int64(size))
	}
	return m.reserved[:size:size]
}

// Free does nothing, since wazero calls it after a failed assert, and when any one thread's instance ends.
func (m *linearMemory) Free() {}

func (m *linearMemory) getBytes() []byte {
	size := m.size.Load()
	return m.reserved[:size:size]
}

// findOffset returns the offset in region of the start of data, if it is in region.
func findOffset(region, data []byte) (offset uintptr, ok bool) {
	offset = uintptr(unsafe.Pointer(unsafe.SliceData(data))) - uintptr(unsafe.Pointer(unsafe.SliceData(region)))
	return offset, offset < uintptr(len(region))
}

// quarantine keeps the address space of the most recently closed instances that had views. A stale
// view of one is then recognized, where it could otherwise point into a newer instance.
var quarantine struct {
	sync.Mutex
	// regions is copied on write.
	regions atomic.Pointer[[][]byte]
}

const maxQuarantined = 16 * (math.MaxInt >> 62) // a 32-bit process has no address space to spare

func getQuarantinedRegions() [][]byte {
	if regions := quarantine.regions.Load(); regions != nil {
		return *regions
	}
	return nil
}

func (m *linearMemory) release(hadViews bool) error {
	if !hadViews {
		return releasePages(m.reserved)
	}
	if err := decommitPages(m.reserved); err != nil {
		return err
	}
	quarantine.Lock()
	defer quarantine.Unlock()
	regions := append(slices.Clone(getQuarantinedRegions()), m.reserved)
	if len(regions) <= maxQuarantined {
		quarantine.regions.Store(&regions)
		return nil
	}
	quarantine.regions.Store(new(regions[1:]))
	return releasePages(regions[0])
}
