package preempt

// This file moves the DWARF line table to the rewritten code. wazero reads it to locate a trap.

import (
	"cmp"
	"debug/dwarf"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
)

// A row has the source position of the code from address on. Addresses are offsets in the code section.
type row struct{ address, file, line, column int }

// A lineTable's methods do nothing if it is nil, which it is for a module without DWARF.
type lineTable struct {
	files         []string
	input, output []row
	// pending has the rows of the current function, relative to its start, and current indexes the last in input.
	pending []row
	current int
	codeEnd int
}

func isDWARF(s section) bool { return strings.HasPrefix(s.name, ".debug_") }

// readLineTable ignores malformed DWARF, as wazero does.
func readLineTable(sections []section) *lineTable {
	named := map[string][]byte{}
	for _, s := range sections {
		named[strings.TrimPrefix(s.name, ".debug_")] = s.contents
	}
	data, err := dwarf.New(named["abbrev"], nil, nil, named["info"], named["line"], nil, named["ranges"], named["str"])
	if err != nil {
		return nil
	}
	t := &lineTable{input: []row{{file: 1}}}
	fileNumbers := map[*dwarf.LineFile]int{}
	units := data.Reader()
	for unit, _ := units.Next(); unit != nil; unit, _ = units.Next() {
		units.SkipChildren()
		lines, _ := data.LineReader(unit)
		var entry dwarf.LineEntry
		for lines != nil && lines.Next(&entry) == nil {
			if entry.File == nil || entry.EndSequence {
				continue
			}
			if fileNumbers[entry.File] == 0 {
				t.files = append(t.files, entry.File.Name)
				fileNumbers[entry.File] = len(t.files)
			}
			t.input = append(t.input, row{int(entry.Address), fileNumbers[entry.File], entry.Line, entry.Column})
		}
	}
	if len(t.files) == 0 {
		return nil
	}
	slices.SortStableFunc(t.input, func(a, b row) int { return cmp.Compare(a.address, b.address) })
	return t
}

func (t *lineTable) startFunction(inputAddress int) {
	if t != nil {
		t.pending, t.current = t.pending[:0], -1
		t.mapInstruction(inputAddress, 0)
	}
}

// mapInstruction records that the code at inputAddress is now at offset in the current function.
func (t *lineTable) mapInstruction(inputAddress, offset int) {
	if t == nil {
		return
	}
	if index := sort.Search(len(t.input), func(n int) bool { return t.input[n].address > inputAddress }) - 1; index != t.current {
		moved := t.input[index]
		moved.address = offset
		t.pending, t.current = append(t.pending, moved), index
	}
}

func (t *lineTable) finishFunction(start, end int) {
	if t == nil {
		return
	}
	for _, moved := range t.pending {
		moved.address += start
		t.output = append(t.output, moved)
	}
	t.codeEnd = end
}

// encodeSections returns DWARF 4 with one compile unit, which has only a line table.
func (t *lineTable) encodeSections() []section {
	if t == nil {
		return nil
	}
	const (
		version, addressSize                           = 4, 4
		formAddress, formSectionOffset                 = 0x01, 0x17
		copyRow, advancePC, advanceLine                = 1, 2, 3
		setFile, setColumn                             = 4, 5
		endSequence                                    = "\x00\x01\x01"
		lineParameters, standardOpcodeLengths, noPaths = "\x01\x01\x01\x00\x01\x06", "\x00\x01\x01\x01\x01", "\x00"
	)
	addLength := func(contents []byte) []byte {
		return append(binary.LittleEndian.AppendUint32(nil, uint32(len(contents))), contents...)
	}
	abbreviations := []byte{
		1, byte(dwarf.TagCompileUnit), 0,
		byte(dwarf.AttrStmtList), formSectionOffset, byte(dwarf.AttrLowpc), formAddress, byte(dwarf.AttrHighpc), formAddress, 0, 0, 0,
	}
	unit := []byte{version, 0, 0, 0, 0, 0, addressSize, 1}
	for _, attribute := range []int{0, 1, t.codeEnd} { // wazero takes address 0 for deleted code
		unit = binary.LittleEndian.AppendUint32(unit, uint32(attribute))
	}

	header := []byte(lineParameters + standardOpcodeLengths + noPaths)
	for _, name := range t.files {
		header = append(header, name+"\x00\x00\x00\x00"...) // no directory, time or size
	}
	program := append([]byte{version, 0}, addLength(append(header, 0))...)
	previous := row{line: 1}
	for _, next := range t.output {
		program = appendUnsigned(append(program, advancePC), next.address-previous.address)
		program = appendSigned(append(program, advanceLine), next.line-previous.line)
		program = appendUnsigned(append(program, setFile), next.file)
		program = append(appendUnsigned(append(program, setColumn), next.column), copyRow)
		previous = next
	}
	program = append(appendUnsigned(append(program, advancePC), t.codeEnd-previous.address), endSequence...)
	return []section{
		{name: ".debug_abbrev", contents: abbreviations}, {name: ".debug_info", contents: addLength(unit)}, {name: ".debug_line", contents: addLength(program)},
	}
}
