package main

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// hugePageHeapSize is address space. It takes memory only as it is used.
const hugePageHeapSize = 512 << 20

// useHugePages asks for transparent huge pages under the start of the heap: with 4 KiB pages, page
// faults are a third of a build's time. Go maps its heap as it grows, so the range is allocated,
// advised and freed again.
func useHugePages() {
	debug.SetGCPercent(-1)
	_ = unix.Madvise(make([]byte, hugePageHeapSize), unix.MADV_HUGEPAGE) // a kernel without them only runs slower
	runtime.GC()
}
