package host

// This file manages virtual memory with VirtualAlloc.

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func getAddress(pages []byte) uintptr { return uintptr(unsafe.Pointer(&pages[0])) }

func reservePages(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}

func commitPages(pages []byte) error {
	_, err := windows.VirtualAlloc(getAddress(pages), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func decommitPages(pages []byte) error {
	return windows.VirtualFree(getAddress(pages), uintptr(len(pages)), windows.MEM_DECOMMIT)
}

func releasePages(pages []byte) error {
	return windows.VirtualFree(getAddress(pages), 0, windows.MEM_RELEASE)
}
