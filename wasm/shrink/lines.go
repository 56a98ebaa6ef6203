package main

// This file erases the tables that Go's runtime reads only to print a stack trace: lines, files,
// inlined calls and arguments. A trace still names its functions, and the collector's tables stay.

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

var little = binary.LittleEndian

// tableHeader starts the runtime's function table, in the format that Go has had since 1.20.
const tableHeader = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in the runtime's record of a function, and in its record of the module.
const (
	nameAt       = 4
	stackSizesAt = 16
	filesAt      = 20 // and lines
	tableCountAt = 28
	unitAt       = 32 // and the first line
	dataCountAt  = 43
	recordSize   = 44

	functionDataAt = 344
)

// Which of a function's tables, and which of its data symbols, serve only traces.
var (
	traceTables = []int{2, 3}    // inlined calls, live arguments
	traceData   = []int{3, 5, 6} // inlined calls, arguments, live arguments
)

const noData = ^uint32(0)

func dropLineTables(memory image) {
	start := bytes.Index(memory, []byte(tableHeader))
	header := memory[start:]
	word := func(n int) int { return int(little.Uint64(header[8*n:])) }
	functions, names, tables, records := word(1), header[word(4):word(5)], header[word(7):word(8)], header[word(8):]
	clear(header[word(5):word(7)]) // the names of files

	kept := tableSet{old: bytes.Clone(tables), moved: map[uint32]uint32{0: 0}, bytes: []byte{0}}
	keptNames, isLive := []byte{0}, map[uint32]bool{}
	for n := range functions {
		record := records[little.Uint32(records[8*n+4:]):]
		name, _, _ := bytes.Cut(names[little.Uint32(record[nameAt:]):], []byte{0})
		little.PutUint32(record[nameAt:], uint32(len(keptNames)))
		keptNames = append(append(keptNames, name...), 0)
		kept.move(record[stackSizesAt:])
		clear(record[filesAt:][:8])
		clear(record[unitAt:][:8])
		count := int(little.Uint32(record[tableCountAt:]))
		for table := range count {
			if slot := record[recordSize+4*table:]; slices.Contains(traceTables, table) {
				little.PutUint32(slot, 0)
			} else {
				kept.move(slot)
			}
		}
		for data := range int(record[dataCountAt]) {
			slot, forTraces := record[recordSize+4*(count+data):], slices.Contains(traceData, data)
			isLive[little.Uint32(slot)] = isLive[little.Uint32(slot)] || !forTraces
			if forTraces {
				little.PutUint32(slot, noData)
			}
		}
	}
	overwrite(tables, kept.bytes)
	overwrite(names, keptNames)

	// The module's record starts with the addresses of the header and of the names.
	module := memory[bytes.Index(memory, little.AppendUint64(little.AppendUint64(nil, uint64(start)), uint64(start+word(4)))):]
	delete(isLive, noData)
	clearDeadData(memory[little.Uint64(module[functionDataAt:]):], isLive)
}

func overwrite(space, contents []byte) {
	clear(space[copy(space[:len(contents):len(space)], contents):])
}

// clearDeadData takes the offsets of data symbols, each of which lasts until the next.
func clearDeadData(data []byte, isLive map[uint32]bool) {
	offsets := slices.Sorted(maps.Keys(isLive))
	for n, end := range offsets[1:] {
		if !isLive[offsets[n]] {
			clear(data[offsets[n]:end])
		}
	}
}

// A tableSet packs together the tables of values by program counter that are still needed.
type tableSet struct {
	old, bytes []byte
	moved      map[uint32]uint32
}

// move keeps the table whose offset is in slot, and puts its new offset there.
func (s *tableSet) move(slot []byte) {
	from := little.Uint32(slot)
	if _, done := s.moved[from]; !done {
		// A table is pairs of steps, in value and in counter. A later step of 0 in value ends it.
		r := reader(s.old[from:])
		for first := true; r.number() != 0 || first; first = false {
			r.number()
		}
		s.moved[from] = uint32(len(s.bytes))
		s.bytes = append(s.bytes, s.old[from:len(s.old)-len(r)]...)
	}
	little.PutUint32(slot, s.moved[from])
}
