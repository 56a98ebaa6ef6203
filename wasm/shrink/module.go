package main

// This file takes a module apart and puts it together again.

import (
	"encoding/binary"
	"fmt"
)

const (
	preambleSize = 8
	codeSection  = 10
	dataSection  = 11
)

func shrink(module []byte) (out []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is not what Go's linker was expected to write: %v", cause)
		}
	}()
	r := reader(module)
	out = append(out, r.take(preambleSize)...)
	for len(r) > 0 {
		id, contents := r.take(1)[0], r.sized()
		switch id {
		case codeSection:
			contents = rewriteCode(contents)
		case dataSection:
			memory := loadSegments(contents)
			dropLineTables(memory)
			contents = memory.segments()
		}
		out = appendSized(append(out, id), contents)
	}
	return out, nil
}

// A reader is the bytes that are left to read. It panics at their end.
type reader []byte

func (r *reader) take(count int) reader {
	taken := (*r)[:count:len(*r)]
	*r = (*r)[count:]
	return taken
}

// number reads a LEB128 number. A signed one that is not negative reads the same.
func (r *reader) number() int {
	n, shift := 0, 0
	for more := true; more; shift += 7 {
		b := r.take(1)[0]
		n, more = n|int(b&0x7f)<<shift, b >= 0x80
	}
	return n
}

func (r *reader) sized() reader { return r.take(r.number()) }

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, contents []byte) []byte {
	return append(appendNumber(out, len(contents)), contents...)
}

// signed reads a signed LEB128 number.
func (r *reader) signed() int {
	length := len(*r)
	n := r.number()
	unusedBits := max(0, 64-7*(length-len(*r)))
	return n << unusedBits >> unusedBits
}

func appendSigned(out []byte, n int) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7f)
}
