// Package dwarf writes DWARF 4 for a module with 32-bit addresses, as one compilation unit.
// This file has the unit, and the encoding of its tree of entries.
//
// This package is not promised API.
package dwarf

import (
	"encoding/binary"

	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
)

const (
	version     = 4
	addressSize = 4
	// languageCPlusPlus is the nearest language that debuggers know: it has references and overloads.
	languageCPlusPlus = 4
)

// A Range is the code from Low up to High.
type Range struct{ Low, High int }

// A Unit is the debugging information of a module.
type Unit struct {
	root *entry
	// sequences are the ranges of code that keep their layout when the module is linked.
	sequences []Range
	files     FileTable
	types     map[*debuginfo.Type]*entry
}

// NewUnit starts the unit for a main source file. sequences has all of the code: one range for a
// module, and for an object one for each function, since the linker moves them independently.
func NewUnit(main *source.File, sequences ...Range) *Unit {
	u := &Unit{root: &entry{tag: tagCompileUnit}, sequences: sequences, types: map[*debuginfo.Type]*entry{}}
	u.root.text(atProducer, "Lanewise").number(atLanguage, languageCPlusPlus).text(atName, main.Name).
		address(atStmtList, formSectionOffset, lineSection, 0)
	if len(sequences) == 1 {
		u.root.covers(sequences[0])
	} else {
		u.root.word(atLowPC, formAddress, 0).address(atRanges, formSectionOffset, rangesSection, 0)
	}
	u.files.Index(main)
	return u
}

// A Section is one of the named sections that DWARF is stored in.
type Section struct {
	Name     string
	Contents []byte
	// Addresses are the words of Contents that a linker must relocate, in order.
	Addresses []Address
}

// An Address says that the 32-bit word at Offset has a Value that counts from the start of a Space.
type Address struct {
	Offset int
	Space  Space
	Value  int
}

// A Space is the code section, the memory, or the name of a Section.
type Space string

// The spaces.
const (
	CodeSpace Space = "code"
	DataSpace Space = "data"

	abbreviationSection Space = ".debug_abbrev"
	infoSection         Space = ".debug_info"
	lineSection         Space = ".debug_line"
	rangesSection       Space = ".debug_ranges"
)

func (s *Section) appendCodeAddress(address int) {
	s.Addresses = append(s.Addresses, Address{len(s.Contents), CodeSpace, address})
	s.Contents = binary.LittleEndian.AppendUint32(s.Contents, uint32(address))
}

// Sections finishes the unit with its lines, which are in order of address.
func (u *Unit) Sections(lines []Line) []Section {
	e := encoder{codes: map[string]int{}, addresses: []Address{{Offset: 6, Space: abbreviationSection}}}
	e.info = append(e.info, 0, 0, 0, 0, version, 0, 0, 0, 0, 0, addressSize) // length, version, abbreviations
	e.entry(u.root)
	binary.LittleEndian.PutUint32(e.info, uint32(len(e.info)-4))
	for _, r := range e.references {
		binary.LittleEndian.PutUint32(e.info[r.at:], uint32(r.target.offset))
	}
	sections := []Section{
		{Name: string(abbreviationSection), Contents: append(e.abbreviations, 0)},
		{string(infoSection), e.info, e.addresses},
		u.encodeLines(lines),
	}
	if len(u.sequences) > 1 {
		sections = append(sections, u.encodeRanges())
	}
	return sections
}

func (u *Unit) encodeRanges() Section {
	s := Section{Name: string(rangesSection)}
	for _, r := range u.sequences {
		s.appendCodeAddress(r.Low)
		s.appendCodeAddress(r.High)
	}
	s.Contents = append(s.Contents, make([]byte, 2*addressSize)...)
	return s
}

type (
	tag       uint8
	attribute uint16
	form      uint8
)

const (
	tagArray          tag = 0x01
	tagEnumeration    tag = 0x04
	tagParameter      tag = 0x05
	tagLexicalBlock   tag = 0x0b
	tagMember         tag = 0x0d
	tagPointer        tag = 0x0f
	tagReference      tag = 0x10
	tagCompileUnit    tag = 0x11
	tagStructure      tag = 0x13
	tagSubroutineType tag = 0x15
	tagTypedef        tag = 0x16
	tagSubrange       tag = 0x21
	tagBase           tag = 0x24
	tagConst          tag = 0x26
	tagEnumerator     tag = 0x28
	tagSubprogram     tag = 0x2e
	tagVariable       tag = 0x34

	atLocation       attribute = 0x02
	atName           attribute = 0x03
	atByteSize       attribute = 0x0b
	atStmtList       attribute = 0x10
	atLowPC          attribute = 0x11
	atHighPC         attribute = 0x12
	atLanguage       attribute = 0x13
	atConstValue     attribute = 0x1c
	atProducer       attribute = 0x25
	atArtificial     attribute = 0x34
	atCount          attribute = 0x37
	atMemberLocation attribute = 0x38
	atDeclFile       attribute = 0x3a
	atDeclLine       attribute = 0x3b
	atDeclaration    attribute = 0x3c
	atEncoding       attribute = 0x3e
	atExternal       attribute = 0x3f
	atFrameBase      attribute = 0x40
	atType           attribute = 0x49
	atRanges         attribute = 0x55
	atGNUVector      attribute = 0x2107

	formAddress       form = 0x01
	formData4         form = 0x06
	formString        form = 0x08
	formUnsigned      form = 0x0f
	formReference     form = 0x13
	formSectionOffset form = 0x17
	formExpression    form = 0x18
	formPresent       form = 0x19
)

// An entry is a node of the tree. Its attributes are encoded as they are added.
type entry struct {
	tag tag
	// shape lists the attributes and their forms, and values has what they hold.
	shape, values []byte
	addresses     []Address // in values
	typ           *entry
	children      []*entry
	offset        int
}

func (e *entry) child(t tag) *entry {
	e.children = append(e.children, &entry{tag: t})
	return e.children[len(e.children)-1]
}

func (e *entry) with(name attribute, f form, value ...byte) *entry {
	e.shape, e.values = append(appendUnsigned(e.shape, name), byte(f)), append(e.values, value...)
	return e
}

func (e *entry) number(name attribute, n int64) *entry {
	return e.with(name, formUnsigned, appendUnsigned(nil, n)...)
}

func (e *entry) word(name attribute, f form, n int) *entry {
	return e.with(name, f, binary.LittleEndian.AppendUint32(nil, uint32(n))...)
}

func (e *entry) address(name attribute, f form, space Space, value int) *entry {
	e.addresses = append(e.addresses, Address{len(e.values), space, value})
	return e.word(name, f, value)
}

// text leaves out an empty string, as flag does a false one and expression an empty one.
func (e *entry) text(name attribute, text string) *entry {
	if text == "" {
		return e
	}
	return e.with(name, formString, append([]byte(text), 0)...)
}

func (e *entry) flag(name attribute, set bool) *entry {
	if !set {
		return e
	}
	return e.with(name, formPresent)
}

func (e *entry) expression(name attribute, l Location) *entry {
	if l == nil {
		return e
	}
	e.with(name, formExpression, append(appendUnsigned(nil, len(l)), l...)...)
	if l[0] == opAddress {
		e.addresses = append(e.addresses, Address{len(e.values) - addressSize, DataSpace, int(binary.LittleEndian.Uint32(l[1:]))})
	}
	return e
}

func (e *entry) covers(r Range) *entry {
	return e.address(atLowPC, formAddress, CodeSpace, r.Low).word(atHighPC, formData4, r.High-r.Low)
}

// declared gives e a name and, if it is the user's, a position.
func (u *Unit) declared(e *entry, name string, pos source.Pos) *entry {
	if e.text(atName, name); pos.InProgram() {
		e.number(atDeclFile, int64(u.fileNumber(pos.File))).number(atDeclLine, int64(pos.Line))
	}
	return e
}

type encoder struct {
	info, abbreviations []byte
	codes               map[string]int // by abbreviation
	references          []reference
	addresses           []Address
}

type reference struct {
	at     int
	target *entry
}

func (w *encoder) entry(e *entry) {
	e.offset = len(w.info)
	if e.typ != nil {
		e.word(atType, formReference, 0)
	}
	w.info = append(appendUnsigned(w.info, w.code(e)), e.values...)
	for _, a := range e.addresses {
		a.Offset += len(w.info) - len(e.values)
		w.addresses = append(w.addresses, a)
	}
	if e.typ != nil {
		w.references = append(w.references, reference{len(w.info) - 4, e.typ})
	}
	for _, child := range e.children {
		w.entry(child)
	}
	if len(e.children) > 0 {
		w.info = append(w.info, 0)
	}
}

// code returns the number of the abbreviation for entries of e's shape.
func (w *encoder) code(e *entry) int {
	abbreviation := string([]byte{byte(e.tag), byte(min(len(e.children), 1))}) + string(e.shape) + "\x00\x00"
	if w.codes[abbreviation] == 0 {
		code := len(w.codes) + 1
		w.codes[abbreviation], w.abbreviations = code, append(appendUnsigned(w.abbreviations, code), abbreviation...)
	}
	return w.codes[abbreviation]
}

func appendUnsigned[N ~int | ~int32 | ~int64 | ~uint16](b []byte, n N) []byte {
	return binary.AppendUvarint(b, uint64(n))
}

// AppendSigned appends n as signed LEB128, which WebAssembly took from DWARF.
func AppendSigned(b []byte, n int64) []byte {
	for ; n < -64 || n >= 64; n >>= 7 {
		b = append(b, byte(n)|0x80)
	}
	return append(b, byte(n)&0x7f)
}
