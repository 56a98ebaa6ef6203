//go:build !unix && !windows

package host

// This file takes a module's memory from Go's heap, on systems with no virtual memory.

const maxReservation = 256 << 20

func reservePages(size int) ([]byte, error) { return make([]byte, min(size, maxReservation)), nil }
func commitPages([]byte) error              { return nil }
func decommitPages([]byte) error            { return nil }
func releasePages([]byte) error             { return nil }
