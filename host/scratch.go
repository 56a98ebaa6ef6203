package host

// This file provides temporary memory for the arguments of a call.

import (
	"cmp"
	"math/bits"
)

// maxScratchSize is the largest block that an instance keeps between calls.
const maxScratchSize = 256 << 10

type scratchBlock struct {
	address Pointer
	size    int
	isInUse bool
}

// WithScratch runs action, as RunExclusive does, with size bytes of the instance's heap. They are
// aligned to 64 and are not cleared. A small block is reused, which is faster than Alloc and Free.
func WithScratch(i *Instance, size int, action func(i *Instance, address Pointer, bytes []byte) error) error {
	return i.RunExclusive(func(i *Instance) (err error) {
		if err := i.checkRunning(); err != nil {
			return err
		}
		scratch := &i.scratch
		if size < 1 || size > maxScratchSize || scratch.isInUse {
			address, err := i.allocate(size)
			if err != nil {
				return err
			}
			if err = action(i, address, i.memory.getBytes()[address:][:size]); i.stopped != nil {
				return err
			}
			return cmp.Or(i.free(address), err)
		}
		if size > scratch.size {
			if err := i.free(scratch.address); err != nil {
				return err
			}
			*scratch = scratchBlock{}
			capacity := 1 << bits.Len(uint(size-1))
			if scratch.address, err = i.allocate(capacity); err != nil {
				return err
			}
			scratch.size = capacity
		}
		scratch.isInUse = true
		defer func() { scratch.isInUse = false }()
		return action(i, scratch.address, i.memory.getBytes()[scratch.address:][:size])
	})
}
