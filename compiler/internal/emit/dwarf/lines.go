package dwarf

// This file writes the line table.

import (
	"encoding/binary"

	"github.com/lanewise/lanewise/source"
)

// A Line says where the code from Address on comes from. With no Pos, it is not the user's.
type Line struct {
	Address int
	Pos     source.Pos
}

// A FileTable numbers source files in the order that they are met.
type FileTable struct {
	Files   []*source.File
	indices map[string]int
}

// Index returns where in Files a file is, adding it if it is new.
func (t *FileTable) Index(file *source.File) int {
	index, known := t.indices[file.Name]
	if !known {
		if t.indices == nil {
			t.indices = map[string]int{}
		}
		index = len(t.Files)
		t.indices[file.Name], t.Files = index, append(t.Files, file)
	}
	return index
}

func (u *Unit) fileNumber(file *source.File) int { return u.files.Index(file) + 1 }

// The instructions of the line program.
const (
	lineExtended    = 0
	lineCopy        = 1
	lineAdvancePC   = 2
	lineAdvanceLine = 3
	lineSetFile     = 4
	lineSetColumn   = 5

	lineEndSequence = 1 // these two are extended
	lineSetAddress  = 2
)

// lineParameters are the fixed part of the header: an instruction's least length, its operations,
// is_stmt, and then what only special opcodes need, which are not used.
const lineParameters = "\x01\x01\x01" + "\xfb\x0e\x0d" + "\x00\x01\x01\x01\x01\x00\x00\x00\x01\x00\x00\x01"

func (u *Unit) encodeLines(lines []Line) Section {
	s := Section{Name: string(lineSection)}
	for _, sequence := range u.sequences {
		count := 0
		for count < len(lines) && lines[count].Address < sequence.High {
			count++
		}
		u.appendSequence(&s, sequence, lines[:count])
		lines = lines[count:]
	}
	header := append([]byte(lineParameters), 0) // no directories
	for _, file := range u.files.Files {
		header = append(append(header, file.Name...), 0, 0, 0, 0) // no directory, time or size
	}
	header = append(header, 0)
	table := binary.LittleEndian.AppendUint32(nil, uint32(2+4+len(header)+len(s.Contents)))
	table = append(binary.LittleEndian.AppendUint32(append(table, version, 0), uint32(len(header))), header...)
	for n := range s.Addresses {
		s.Addresses[n].Offset += len(table)
	}
	s.Contents = append(table, s.Contents...)
	return s
}

// appendSequence appends the line program for one range of code.
func (u *Unit) appendSequence(s *Section, code Range, lines []Line) {
	s.Contents = append(s.Contents, lineExtended, 1+addressSize, lineSetAddress)
	s.appendCodeAddress(code.Low)
	program, last := s.Contents, Line{code.Low, source.Pos{Line: 1}}
	for _, next := range lines {
		if next.Pos.IsValid() && next.Pos.File != last.Pos.File {
			program = appendUnsigned(append(program, lineSetFile), u.fileNumber(next.Pos.File))
		}
		if next.Pos.Line != last.Pos.Line {
			program = AppendSigned(append(program, lineAdvanceLine), int64(next.Pos.Line-last.Pos.Line))
		}
		program = appendUnsigned(append(program, lineSetColumn), next.Pos.Column)
		program = append(appendUnsigned(append(program, lineAdvancePC), next.Address-last.Address), lineCopy)
		last = next
	}
	program = appendUnsigned(append(program, lineAdvancePC), code.High-last.Address)
	s.Contents = append(program, lineExtended, 1, lineEndSequence)
}
