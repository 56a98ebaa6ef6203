package wasm

// This file selects shuffles. Wasm has just one, of bytes, and engines look in its indices for the
// patterns that the processor does in one instruction. A result of less than 128 bits leaves some
// indices free, so they are chosen to complete such a pattern.

import (
	"bytes"
	"slices"

	"github.com/lanewise/lanewise/ir"
)

func (s *selector) shuffle(inst *ir.Inst) *node {
	s.valueType(inst.Type()) // reports a type that does not fit
	if inst.Arg(2).Op != ir.Const || s.err != nil {
		return s.unsupported()
	}
	x, y, indices := resolveShuffle(inst)
	if indices[0] == 0 && isConsecutive(indices) {
		return s.value(x)
	}
	if narrowed := s.selectNarrowing(inst); narrowed != nil {
		return narrowed
	}
	indices, cheap := complete(indices, x == y)
	switch {
	case cheap || isWordShuffle(indices):
		return s.shuffleBytes(s.value(x), s.value(y), indices)
	case x == y:
		return s.swizzle(x, indices, 0)
	}
	return s.op(v128, "v128.or", s.swizzle(x, indices, 0), s.swizzle(y, indices, vectorBytes))
}

// resolveShuffle returns the operands of a shuffle, the same twice if it needs one, and its byte indices.
func resolveShuffle(inst *ir.Inst) (x, y *ir.Inst, indices []byte) {
	indices, x, y = shuffledBytes(inst), inst.Arg(0), inst.Arg(1)
	switch {
	case slices.Max(indices) < vectorBytes || y.Op == ir.Poison:
		y = x
	case slices.Min(indices) >= vectorBytes || x.Op == ir.Poison:
		x = y
	}
	if x == y {
		indices = foldIndices(indices)
	}
	return x, y, indices
}

// swizzle picks the bytes of x, which start at index first, and leaves zeros for the rest. V8
// builds a shuffle's indices on the stack each time it runs, but a swizzle's can stay in a register.
func (s *selector) swizzle(x *ir.Inst, indices []byte, first byte) *node {
	const nothing = 0x80
	m := x.Module()
	return s.op(v128, "i8x16.swizzle", s.value(x), s.value(m.ConstLanes(m.LanesType(m.Type(ir.I8), vectorBytes), func(n int) uint64 {
		if index := indices[n] - first; index < vectorBytes {
			return uint64(index)
		}
		return nothing
	})))
}

func (s *selector) shuffleBytes(x, y *node, indices []byte) *node {
	n := s.op(v128, "i8x16.shuffle", x, y)
	n.longImmediates = &longImmediates{bytes: string(indices)}
	return n
}

// shuffledBytes returns where each byte of a Shuffle's result is, in two whole v128s.
func shuffledBytes(inst *ir.Inst) []byte {
	count, size := inst.Arg(0).Type().LaneCount(), inst.Type().Element().ByteSize()
	indices := make([]byte, inst.Type().ByteSize())
	for n := range indices {
		lane := int(inst.Arg(2).Lane(n/size) % uint64(2*count))
		indices[n] = byte(lane/count*vectorBytes + lane%count*size + n%size)
	}
	return indices
}

func isConsecutive(indices []byte) bool {
	for n, index := range indices {
		if index != indices[0]+byte(n) {
			return false
		}
	}
	return true
}

// foldIndices returns the indices that do the same when both operands are the first.
func foldIndices(indices []byte) []byte {
	folded := make([]byte, len(indices))
	for n, index := range indices {
		folded[n] = index % vectorBytes
	}
	return folded
}

// complete returns 16 indices that start with those given, and whether they are a cheap pattern.
func complete(indices []byte, oneVector bool) (all []byte, isCheap bool) {
	// Any arrangement of one vector's 32-bit lanes is cheap as it is.
	if !oneVector || !isWordShuffle(indices) {
		for _, cheap := range listCheapPatterns(int(indices[0])) {
			if oneVector {
				cheap = foldIndices(cheap)
			}
			if bytes.HasPrefix(cheap, indices) {
				return cheap, true
			}
		}
	}
	return bytes.Repeat(indices, vectorBytes)[:vectorBytes], false
}

func isWordShuffle(indices []byte) bool {
	for word := range slices.Chunk(indices, 4) {
		if word[0]%4 != 0 || !isConsecutive(word) {
			return false
		}
	}
	return true
}

// listCheapPatterns returns shuffles that take one or two instructions on x86 and Arm alike.
func listCheapPatterns(first int) [][]byte {
	patterns := [][]byte{pattern(1, func(n int) int { return (first + n) % (2 * vectorBytes) })}
	for size := 8; size > 0; size /= 2 {
		patterns = append(patterns, interleaved(size, 0), interleaved(size, 1), everyOther(size, 0), everyOther(size, 1))
	}
	return patterns
}

// pattern returns the indices that put lane source(n) in lane n, for lanes of size bytes.
func pattern(size int, source func(n int) int) []byte {
	indices := make([]byte, vectorBytes)
	for n := range indices {
		indices[n] = byte(source(n/size)*size + n%size)
	}
	return indices
}

// interleaved alternates the lanes of the two vectors' low (0) or high (1) halves.
func interleaved(size, half int) []byte {
	count := vectorBytes / size
	return pattern(size, func(n int) int { return half*count/2 + n/2 + n%2*count })
}

// everyOther takes the even (0) or odd (1) lanes of the two vectors.
func everyOther(size, first int) []byte {
	return pattern(size, func(n int) int { return first + 2*n })
}
