package spirv

// This file represents instructions, and writes one list of them both as words and as text.

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
)

const (
	magicNumber = 0x07230203
	// defaultMinorVersion is that of 1.3, which Vulkan has taken since 1.1.
	defaultMinorVersion = 3
	// maxWords is the length of the longest instruction.
	maxWords = 1<<16 - 1
)

// An id stands for a type, a value, a label or an instruction set.
type id struct {
	number uint32
	// name is what the listing calls it.
	name string
}

// An operand is an *id, an int, an enumerant, a text, a number, or a string: the names in grammar.go of
// enumerants, such as "Decoration.Block", or of a mask's bits, such as "Operands.Lod|Offset".
type operand = any

// A text is a literal string.
type text string

// A number is the literal value of a constant.
type number struct{ constant *ir.Inst }

type instruction struct {
	op string
	// resultType and result are nil if it has none.
	resultType, result *id
	operands           []operand
	pos                source.Pos
}

// A Module is a list of instructions.
type Module struct {
	sections     [sectionCount][]instruction
	bound        uint32
	minorVersion int
}

// A section is a logical section of a module. They come in this order.
type section int

const (
	capabilities section = iota
	extensions
	imports
	entryPoints
	executionModes
	debugStrings
	debugNames
	annotations
	declarations
	functions
	sectionCount
)

var headings = [sectionCount]string{
	entryPoints: "Entry points", debugNames: "Names", annotations: "Bindings and layouts",
	declarations: "Types, constants and variables",
}

func (i *instruction) appendWords(words []uint32) []uint32 {
	start := len(words)
	words = append(words, 0)
	for _, component := range [...]*id{i.resultType, i.result} {
		if component != nil {
			words = append(words, component.number)
		}
	}
	for _, o := range i.operands {
		switch o := o.(type) {
		case *id:
			words = append(words, o.number)
		case enumerant:
			words = append(words, o.number)
		case int:
			words = append(words, uint32(o))
		case string:
			bits := uint32(0)
			for _, term := range termsOf(o) {
				bits |= term.number
			}
			words = append(words, bits)
		case text:
			for bytes := []byte(o + "\x00\x00\x00\x00"); len(bytes) >= 4; bytes = bytes[4:] {
				words = append(words, binary.LittleEndian.Uint32(bytes))
			}
		case number:
			bits := o.constant.Bits
			if o.constant.Type().IsInteger() {
				bits = uint64(o.constant.Signed())
			}
			if words = append(words, uint32(bits)); o.constant.Type().Width() == 64 {
				words = append(words, uint32(bits>>32))
			}
		}
	}
	words[start] = uint32(len(words)-start)<<16 | termsOf("Op." + i.op)[0].number
	return words
}

// Binary returns the module as Vulkan takes it.
func (m *Module) Binary() []byte {
	words := []uint32{magicNumber, 1<<16 | uint32(m.minorVersion)<<8, 0, m.bound, 0}
	for _, list := range m.sections {
		for n := range list {
			words = list[n].appendWords(words)
		}
	}
	bytes := make([]byte, 0, 4*len(words))
	for _, word := range words {
		bytes = binary.LittleEndian.AppendUint32(bytes, word)
	}
	return bytes
}

// Listing returns the module in the assembly language of the SPIR-V tools.
func (m *Module) Listing() *source.Listing {
	l := &source.Listing{}
	l.WriteString("; SPIR-V\n; Version: 1." + strconv.Itoa(m.minorVersion) + "\n")
	for s, list := range m.sections {
		if headings[s] != "" && len(list) > 0 {
			l.WriteString("\n; " + headings[s] + "\n")
		}
		for _, i := range list {
			indent := ""
			if i.op == "Function" {
				l.From(source.Pos{})
				l.WriteString("\n")
			} else if section(s) == functions && i.op != "Label" && i.op != "FunctionEnd" {
				indent = "    "
			}
			l.From(i.pos)
			l.WriteString(indent + i.String() + "\n")
		}
	}
	return l
}

func (i *instruction) String() string {
	line := "Op" + i.op
	if i.result != nil {
		line = "%" + i.result.name + " = " + line
	}
	if i.resultType != nil {
		line += " %" + i.resultType.name
	}
	words := []string{line}
	for _, o := range i.operands {
		words = append(words, formatOperand(o))
	}
	return strings.Join(words, " ")
}

func formatOperand(o operand) string {
	switch o := o.(type) {
	case *id:
		return "%" + o.name
	case enumerant:
		return o.name
	case entryPointOperand:
		return "__entryPoint"
	case int:
		return strconv.Itoa(o)
	case text:
		return `"` + strings.ReplaceAll(strings.ReplaceAll(string(o), `\`, `\\`), `"`, `\"`) + `"`
	case number:
		return formatNumber(o.constant)
	}
	_, name, _ := strings.Cut(o.(string), ".")
	return name
}

func formatNumber(constant *ir.Inst) string {
	t := constant.Type()
	if t.IsUnsigned() {
		return strconv.FormatUint(constant.Bits, 10)
	}
	if !t.IsFloat() {
		return strconv.FormatInt(constant.Signed(), 10)
	}
	x := ir.FloatValue(t.Op, constant.Bits)
	if math.IsInf(x, 0) || math.IsNaN(x) { // these have the exponent after the largest
		digits := "0x1p+"
		if math.IsNaN(x) {
			digits = "0x1.8p+"
		}
		return strings.Repeat("-", int(constant.Bits>>(t.Width()-1))) + digits + [...]string{"16", "128", "1024"}[t.Op-ir.F16]
	}
	if t.Op == ir.F16 { // the tools cut a decimal short, and so need all its digits
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, t.Width())
}
