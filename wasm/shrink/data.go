package main

// This file rewrites the data section. Go's linker cuts it into 100,000 segments to leave out short
// runs of zeros, but their addresses compress far worse than the zeros would.

import (
	"bytes"
	"slices"
)

// An image is the first contents of memory.
type image []byte

func loadSegments(r reader) (memory image) {
	for range r.number() {
		if !bytes.Equal(r.take(2), []byte{0, opI32Const}) {
			panic("a segment with no plain address")
		}
		address := r.number()
		r.take(1)
		contents := r.sized()
		memory = append(memory, make([]byte, max(0, address+len(contents)-len(memory)))...)
		copy(memory[address:], contents)
	}
	return memory
}

func (memory image) segments() []byte {
	gap := make([]byte, 256) // the fewest zeros that are worth leaving out
	var out []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		out = appendSigned(append(out, 0, opI32Const), len(memory)-len(rest))
		var contents []byte
		contents, rest, _ = bytes.Cut(rest, gap)
		out, rest = appendSized(append(out, opEnd), contents), bytes.TrimLeft(rest, "\x00")
	}
	return slices.Concat(appendNumber(nil, count), out)
}
