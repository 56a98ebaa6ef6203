//go:build unix

package host

// This file manages virtual memory with mmap.

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const anonymous = unix.MAP_ANON | unix.MAP_PRIVATE

func reservePages(size int) ([]byte, error) { return unix.Mmap(-1, 0, size, unix.PROT_NONE, anonymous) }

func commitPages(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

func decommitPages(pages []byte) error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&pages[0]), uintptr(len(pages)), unix.PROT_NONE, anonymous|unix.MAP_FIXED)
	return err
}

func releasePages(pages []byte) error { return unix.Munmap(pages) }
