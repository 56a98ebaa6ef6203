// Package preempt adds yield points to a WebAssembly module.
//
// Go cannot preempt the machine code that wazero generates, so a long call delays a garbage
// collection, and with it every goroutine. wazero's own remedy returns to Go on each loop
// iteration, which makes SIMD loops several times slower. Here loops and recursive calls instead
// subtract their instruction count from a fuel counter, and return to Go only when it is negative.
// They do so with "memory.grow 0", which wazero implements in Go. That needs no import, so no
// function index changes.
//
// The module is rewritten when it is loaded, so the compiler's output pays nothing in other engines.
package preempt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// ExportInterrupt names an i32 global of the rewritten module. While it is not 0, the next yield
// point traps. Any goroutine may set it.
const ExportInterrupt = "lanewise.interrupt"

const preamble = "\x00asm\x01\x00\x00\x00"

const (
	customSection = 0
	importSection = 2
	globalSection = 6
	exportSection = 7
	codeSection   = 10

	functionKind = 0
	tableKind    = 1
	memoryKind   = 2
	globalKind   = 3
)

// The globals that are appended to the module's own.
const (
	fuelGlobal = iota
	interruptGlobal
	// lengthGlobal saves the length operand of memory.copy or memory.fill.
	lengthGlobal
	addedGlobalCount
)

type section struct {
	id byte
	// name is set for a custom section, and is not part of contents.
	name     string
	contents []byte
}

// AddYieldPoints returns a module that computes the same as module, and periodically returns to Go.
// It does not validate module. Of any DWARF, only the line table is kept.
func AddYieldPoints(module []byte) ([]byte, error) {
	sections, err := decodeSections(module)
	if err != nil {
		return nil, err
	}
	find := func(id byte) int { return slices.IndexFunc(sections, func(s section) bool { return s.id == id }) }
	if find(exportSection) < 0 {
		return nil, errors.New("it has no exports")
	}
	if find(globalSection) < 0 {
		sections = slices.Insert(sections, find(exportSection), section{id: globalSection, contents: []byte{0}})
	}
	var imported [globalKind + 1]int
	if index := find(importSection); index >= 0 {
		if imported, err = countImports(sections[index].contents); err != nil {
			return nil, err
		}
	}
	globals, exports := &sections[find(globalSection)], &sections[find(exportSection)]
	const zeroGlobal = "\x7f\x01\x41\x00\x0b" // a mutable i32
	firstGlobal := imported[globalKind] + globals.appendEntries(addedGlobalCount, bytes.Repeat([]byte(zeroGlobal), addedGlobalCount))
	export := append(appendSized(nil, []byte(ExportInterrupt)), globalKind)
	exports.appendEntries(1, appendUnsigned(export, firstGlobal+interruptGlobal))

	if index := find(codeSection); index >= 0 {
		code := sections[index].contents
		functions, err := decodeFunctions(code)
		if err != nil {
			return nil, err
		}
		r := rewriter{code: code, functions: functions, importCount: imported[functionKind], firstGlobal: firstGlobal, lines: readLineTable(sections)}
		sections[index].contents = r.rewriteCode()
		sections = append(slices.DeleteFunc(sections, isDWARF), r.lines.encodeSections()...)
	}
	return encodeSections(sections), nil
}

// appendEntries extends a section that is a vector, and returns its previous length.
func (s *section) appendEntries(count int, entries []byte) int {
	r := reader{data: s.contents}
	previous := r.readUnsigned()
	s.contents = slices.Concat(appendUnsigned(nil, previous+count), s.contents[r.offset:], entries)
	return previous
}

func decodeSections(module []byte) (sections []section, err error) {
	if !bytes.HasPrefix(module, []byte(preamble)) {
		return nil, errors.New("it does not start with the WebAssembly magic number and version")
	}
	r := reader{data: module, offset: len(preamble)}
	for r.hasMore() {
		s := section{id: r.readByte()}
		contents := reader{data: r.readSized()}
		if s.id == customSection {
			s.name = string(contents.readSized())
		}
		s.contents = contents.data[contents.offset:]
		sections = append(sections, s)
	}
	return sections, r.err
}

func encodeSections(sections []section) []byte {
	module := []byte(preamble)
	for _, s := range sections {
		if s.id == customSection {
			s.contents = append(appendSized(nil, []byte(s.name)), s.contents...)
		}
		module = appendSized(append(module, s.id), s.contents)
	}
	return module
}

// countImports returns the number of imports of each kind.
func countImports(contents []byte) (counts [globalKind + 1]int, err error) {
	r := reader{data: contents}
	for r.readUnsigned(); r.hasMore(); {
		r.readSized()
		r.readSized()
		kind := r.readByte()
		switch kind {
		case functionKind:
			r.readUnsigned()
		case tableKind:
			r.readByte()
			fallthrough
		case memoryKind:
			hasMaximum := r.readByte() & 1
			r.skipIntegers(1 + int(hasMaximum))
		case globalKind:
			r.readBytes(2)
		default:
			return counts, errors.New("it has an import that is not a function, table, memory or global")
		}
		counts[kind]++
	}
	return counts, r.err
}

func appendUnsigned(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSigned(out []byte, value int) []byte {
	for ; value < -64 || value > 63; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}

func appendSized(out, contents []byte) []byte {
	return append(appendUnsigned(out, len(contents)), contents...)
}
