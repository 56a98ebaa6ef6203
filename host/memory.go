package host

// This file moves data in and out of an instance's memory.

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/lanewise/lanewise/protocol"
)

// A Pointer is an address in an instance's memory.
type Pointer uint32

// A Number is a type that Go and a module lay out alike, on a little-endian machine.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// Alloc takes bytes from the module's heap. They are aligned to 64 and are not cleared.
func (i *Instance) Alloc(bytes int) (Pointer, error) {
	p, err := i.allocate(bytes)
	if err == nil {
		i.views.addBlock(p, bytes)
	}
	return p, err
}

func (i *Instance) allocate(size int) (Pointer, error) {
	if size >= 0 && int64(size) <= math.MaxUint32 {
		if address, err := i.CallWords(protocol.ExportAlloc, uint64(size)); err != nil || Pointer(address) != 0 {
			return Pointer(address), err
		}
	}
	return 0, fmt.Errorf("%w: cannot allocate %d bytes", ErrOutOfMemory, size)
}

// Free releases what Alloc or Copy returned. Any other pointer but 0, or one that is already
// freed, traps and so stops the instance.
func (i *Instance) Free(p Pointer) error {
	return i.RunExclusive(func(i *Instance) error {
		i.views.removeBlock(p)
		return i.free(p)
	})
}

func (i *Instance) free(p Pointer) error {
	_, err := i.CallWords(protocol.ExportFree, uint64(p))
	if errors.Is(err, ErrTrap) {
		return fmt.Errorf("%w: address %#x was already freed, or never allocated", ErrTrap, p)
	}
	return err
}

// Memory returns the instance's memory at its current size, or nil after Close. Like a View, it is
// valid until Close.
func (i *Instance) Memory() []byte {
	memory := i.memory.getBytes()
	if !i.views.addView(span{0, int64(len(memory))}) {
		return nil
	}
	return memory
}

// Copy allocates a block in the instance's memory, and copies values there. T is as in View.
func Copy[T any](i *Instance, values []T) (p Pointer, err error) {
	size := len(values) * int(unsafe.Sizeof(values[0]))
	if _, _, err := FindAddress(i, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size)); err != nil {
		return 0, err
	}
	err = i.RunExclusive(func(i *Instance) error {
		if p, err = i.Alloc(max(1, size)); err != nil {
			return err
		}
		view, err := getSlice[T](i, p, len(values))
		copy(view, values)
		return err
	})
	return p, err
}

// View returns the count values at p. The slice is the instance's own memory, not a copy. The memory
// never moves, so the slice is valid until its block is freed or the instance is closed. T is a
// Number, a bool, or an array or struct of those, such as a generated binding declares.
func View[T any](i *Instance, p Pointer, count int) ([]T, error) {
	view, err := getSlice[T](i, p, count)
	if err == nil && !i.views.addView(span{int64(p), int64(p) + int64(count)*int64(unsafe.Sizeof(view[0]))}) {
		return nil, fmt.Errorf("%w: %v", ErrStopped, errClosed)
	}
	return view, err
}

func getSlice[T any](i *Instance, p Pointer, count int) ([]T, error) {
	t, memory := reflect.TypeFor[T](), i.memory.getBytes()
	available := int64(len(memory)) - int64(p)
	switch {
	case !isPOD(t):
		return nil, fmt.Errorf("a module's memory cannot store a %v", t)
	case int64(p)%int64(t.Align()) != 0:
		return nil, fmt.Errorf("address %#x is not aligned for %v", p, t)
	case count < 0 || available < 0 || int64(count) > available/max(int64(t.Size()), 1):
		return nil, fmt.Errorf("%d values of %v at %#x do not lie in the module's memory", count, t, p)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory[p:]))), count), nil
}

func isPOD(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPOD(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isPOD(field.Type) {
				return false
			}
		}
		return true
	case reflect.Int, reflect.Uint, reflect.Uintptr: // their size is Go's choice
		return false
	}
	return t.Kind() <= reflect.Float64
}
