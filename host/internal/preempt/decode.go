package preempt

// This file splits function bodies into instructions: those of WebAssembly 2.0, and atomics.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opTypedSelect  = 0x1c
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32LtS       = 0x48
	opI32Sub       = 0x6b
	opI32ShrU      = 0x76
	prefixMisc     = 0xfc
	prefixSIMD     = 0xfd
	prefixAtomic   = 0xfe

	// These follow prefixMisc.
	miscMemoryCopy = 10
	miscMemoryFill = 11

	emptyBlockType = 0x40
)

// A reader keeps its first error, after which it is at the end of its data.
type reader struct {
	data   []byte
	offset int
	err    error
}

var errTruncated = errors.New("it is truncated, or has a malformed integer")

func (r *reader) fail(err error) {
	if r.offset = len(r.data); r.err == nil {
		r.err = err
	}
}

func (r *reader) hasMore() bool { return r.offset < len(r.data) }

func (r *reader) readBytes(count int) []byte {
	if count > len(r.data)-r.offset {
		r.fail(errTruncated)
		return nil
	}
	r.offset += count
	return r.data[r.offset-count : r.offset]
}

func (r *reader) readByte() byte {
	if data := r.readBytes(1); data != nil {
		return data[0]
	}
	return 0
}

func (r *reader) readUnsigned() int {
	value, size := binary.Uvarint(r.data[r.offset:])
	if size <= 0 || value > math.MaxInt32 {
		r.fail(errTruncated)
		return 0
	}
	r.offset += size
	return int(value)
}

func (r *reader) readSized() []byte { return r.readBytes(r.readUnsigned()) }

// skipIntegers skips count LEB128 integers, signed or not.
func (r *reader) skipIntegers(count int) {
	for count > 0 && r.err == nil {
		if r.readByte() < 0x80 {
			count--
		}
	}
}

type instruction struct {
	// start and end are offsets in the code section.
	start, end int
	opcode     byte
	// operand is the callee of a call, or the opcode after a prefix. For a block, loop or if, it is
	// the index of the matching end.
	operand int
	// isCharged marks a call that has a yield point before it.
	isCharged bool
}

type function struct {
	// start is the offset in the code section of locals, the encoded declarations.
	start  int
	locals []byte
	body   []instruction
	// cost is the number of instructions in one call that no yield point inside it accounts for.
	cost                  int
	isVisited, isFinished bool
}

func decodeFunctions(code []byte) (functions []function, err error) {
	r := reader{data: code}
	for r.readUnsigned(); r.hasMore(); {
		size := len(r.readSized())
		body := reader{data: code[:r.offset], offset: r.offset - size}
		if functions = append(functions, body.readFunction()); body.err != nil {
			return nil, fmt.Errorf("function body %d: %w", len(functions)-1, body.err)
		}
	}
	return functions, r.err
}

func (r *reader) readFunction() function {
	f := function{start: r.offset}
	for groupCount := r.readUnsigned(); groupCount > 0 && r.hasMore(); groupCount-- {
		r.skipIntegers(2)
	}
	f.locals = r.data[f.start:r.offset]
	f.body = make([]instruction, 0, (len(r.data)-r.offset)/2)
	var open []int
	for r.hasMore() {
		next := r.readInstruction()
		switch next.opcode {
		case opBlock, opLoop, opIf:
			open = append(open, len(f.body))
		case opEnd:
			if len(open) == 0 && !r.hasMore() {
				f.body = append(f.body, next)
				return f
			}
			if len(open) == 0 {
				r.fail(errors.New("it continues after its final end"))
				return f
			}
			f.body[open[len(open)-1]].operand, open = len(f.body), open[:len(open)-1]
		}
		f.body = append(f.body, next)
	}
	r.fail(errTruncated)
	return f
}

func (r *reader) readInstruction() instruction {
	next := instruction{start: r.offset}
	next.opcode = r.readByte()
	switch op := next.opcode; op {
	case opCall:
		next.operand = r.readUnsigned()
	case opBrTable:
		r.skipIntegers(r.readUnsigned())
		r.skipIntegers(1)
	case opTypedSelect:
		r.readSized()
	case opF32Const:
		r.readBytes(4)
	case opF64Const:
		r.readBytes(8)
	case prefixMisc, prefixSIMD, prefixAtomic:
		next.operand = r.readUnsigned()
		integerCount, byteCount := getPrefixedImmediates(op, next.operand)
		r.skipIntegers(integerCount)
		r.readBytes(byteCount)
	default:
		count, isKnown := getImmediateCount(op)
		if !isKnown {
			r.fail(fmt.Errorf("opcode %#x is not in WebAssembly 2.0", op))
		}
		r.skipIntegers(count)
	}
	next.end = r.offset
	return next
}

// getImmediateCount returns the number of LEB128 integers after a one-byte opcode.
func getImmediateCount(op byte) (count int, isKnown bool) {
	switch {
	case op == opCallIndirect, 0x28 <= op && op <= 0x3e: // loads and stores
		return 2, true
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf,
		0x20 <= op && op <= 0x26, // locals, globals and tables
		0x3f <= op && op <= 0x42, // memory.size, memory.grow and integer constants
		op == 0xd0, op == 0xd2:   // ref.null, ref.func
		return 1, true
	}
	isNumeric := 0x45 <= op && op <= 0xc4
	// unreachable, nop, else, end, return, drop, select, ref.is_null
	return 0, isNumeric || op <= 0x01 || op == 0x05 || op == opEnd || op == 0x0f || op == opDrop || op == 0x1b || op == 0xd1
}

// getPrefixedImmediates returns how many LEB128 integers, and then bytes, follow a prefixed opcode.
func getPrefixedImmediates(prefix byte, op int) (integerCount, byteCount int) {
	switch {
	case prefix == prefixAtomic && op == 0x03: // atomic.fence
		return 0, 1
	case prefix == prefixAtomic:
		return 2, 0
	case prefix == prefixMisc && op < 8: // saturating conversions
		return 0, 0
	case prefix == prefixMisc && op <= 14 && op%2 == 0: // memory.init, memory.copy, table.init, table.copy
		return 2, 0
	case prefix == prefixMisc:
		return 1, 0
	case op <= 0x0b, op == 0x5c, op == 0x5d: // vector loads and stores
		return 2, 0
	case op <= 0x0d: // v128.const, i8x16.shuffle
		return 0, 16
	case 0x15 <= op && op <= 0x22: // extract_lane, replace_lane
		return 0, 1
	case 0x54 <= op && op <= 0x5b: // load_lane, store_lane
		return 2, 1
	}
	return 0, 0
}
