package wasm

// This file writes the text format, which assembles to the same bytes that Binary gives.

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

const (
	// maxIndent keeps the text of a switch with thousands of arms linear in size.
	maxIndent        = 32
	dataBytesPerLine = 32
	localsPerLine    = 5
)

type printer struct {
	source.Listing
	*Module
	functionNames []string

	// These belong to the function being printed.
	localNames []string
	labelNames map[*label]string
	labelScope scope
	depth      int
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

// Listing returns the text format, with the source position of each line.
func (m *Module) Listing() *source.Listing {
	p := &printer{Module: m}
	functions := scope{}
	for _, f := range m.functions {
		p.functionNames = append(p.functionNames, functions.name(f.name, "func"))
	}
	p.printf("(module\n")
	p.declarations()
	for n := m.imports; n < len(m.functions); n++ {
		p.function(n)
	}
	for _, segment := range m.memory.segments {
		if p.printf("\n  (data"); !m.memory.shared {
			p.printf(" (i32.const %d)", segment.address)
		}
		for line := range slices.Chunk(segment.bytes, dataBytesPerLine) {
			p.printf("\n    %s", quote(string(line)))
		}
		p.printf(")\n")
	}
	p.printf(")\n")
	return &p.Listing
}

func (p *printer) declarations() {
	for n, s := range p.signatures {
		p.printf("  (type $type%d (func%s%s))\n", n, typeList("param", s.params), typeList("result", s.results))
	}
	memory := quote(protocol.ExportMemory)
	if p.memory.shared {
		p.printf("  (memory (export %s) (import %s %[1]s) 1 %[3]d shared)\n", memory, quote(protocol.ThreadsModule), maxPages)
	}
	for n, f := range p.functions[:p.imports] {
		p.printf("  (import %s %s (func %s (type $type%d)))\n",
			quote(f.importModule), quote(f.importName), p.functionNames[n], f.signature)
	}
	if !p.memory.shared {
		p.printf("  (memory (export %s) %d)\n", memory, p.memory.pages())
	}
	for _, g := range p.globals() {
		p.printf("  (global %s%s (mut i32) (i32.const %d))\n", g.name, exportedAs(g.export), g.initial)
	}
	if p.memory.shared {
		p.printf("  (start %s)\n", p.functionNames[len(p.functions)-1])
	}
	if p.hasTable {
		p.printf("  (table %d %[1]d funcref)\n", len(p.table)+1)
	}
	if len(p.table) > 0 {
		p.printf("  (elem (i32.const 1) func")
		for _, index := range p.table {
			p.printf(" %s", p.functionNames[index])
		}
		p.printf(")\n")
	}
}

func exportedAs(name string) string {
	if name == "" {
		return ""
	}
	return " (export " + quote(name) + ")"
}

func typeList(keyword, types string) string {
	if types == "" {
		return ""
	}
	words := []string{keyword}
	for _, t := range []byte(types) {
		words = append(words, valueType(t).String())
	}
	return " (" + strings.Join(words, " ") + ")"
}

func (p *printer) function(index int) {
	f, locals := p.functions[index], scope{}
	signature := p.signatures[f.signature]
	p.localNames, p.labelNames, p.labelScope, p.depth = nil, map[*label]string{}, scope{}, 2
	for _, l := range f.locals {
		p.localNames = append(p.localNames, locals.name(l.name, "t"))
	}
	p.From(f.pos)
	p.printf("\n  (func %s%s (type $type%d)", p.functionNames[index], exportedAs(f.export), f.signature)
	params := len(signature.params)
	p.variables("param", f.locals[:params], p.localNames)
	if signature.results != "" {
		p.printf("\n   %s", typeList("result", signature.results))
	}
	p.From(source.Pos{})
	p.variables("local", f.locals[params:], p.localNames[params:])
	for n := range f.code {
		p.instruction(&f.code[n])
	}
	p.From(source.Pos{})
	p.printf("\n  )\n")
}

func (p *printer) variables(keyword string, locals []local, names []string) {
	for n, l := range locals {
		if n%localsPerLine == 0 {
			p.printf("\n   ")
		}
		p.printf(" (%s %s %s)", keyword, names[n], l.typ)
	}
}

func (p *printer) instruction(in *instruction) {
	p.From(in.pos)
	isElse := in.op.name == "else"
	if in.op.immediate == closesBlock || isElse {
		p.depth--
	}
	p.WriteString("\n" + strings.Repeat("  ", min(p.depth, maxIndent)) + in.op.name)
	for _, word := range p.immediates(in) {
		p.WriteString(" " + word)
	}
	if in.op.immediate == opensBlock || isElse {
		p.depth++
	}
}

func (p *printer) immediates(in *instruction) (words []string) {
	switch in.op.immediate {
	case opensBlock:
		if l := in.labels[0]; l.used {
			p.labelNames[l] = p.labelScope.name(l.name, "label")
			return []string{p.labelNames[l]}
		}
	case branchTarget, branchTable:
		for _, l := range in.labels {
			words = append(words, p.labelNames[l])
		}
	case functionIndex:
		return []string{p.functionNames[in.value]}
	case typeIndex:
		return []string{fmt.Sprintf("(type $type%d)", in.value)}
	case dataIndex:
		return []string{strconv.FormatUint(in.value, 10)}
	case localIndex:
		return []string{p.localNames[in.value]}
	case globalIndex:
		return []string{p.globals()[in.value].name}
	case memoryAccess, memoryLane, laneIndex:
		if in.value != 0 {
			words = append(words, "offset="+strconv.FormatUint(in.value, 10))
		}
		if in.op.immediate != memoryAccess {
			words = append(words, strconv.Itoa(int(in.lane)))
		}
	case i32Constant, i64Constant, f32Constant, f64Constant:
		return []string{number(constantKinds[in.op.immediate], in.value)}
	case vectorConstant:
		return append([]string{shapeOf(in.element)}, lanes(in.element, in.bytes)...)
	case shuffleLanes:
		return lanes(ir.I8, in.bytes)
	}
	return words
}

var (
	constantKinds = [...]ir.Op{i32Constant: ir.I32, i64Constant: ir.I64, f32Constant: ir.F32, f64Constant: ir.F64}
	widths        = [...]int{ir.I8: 8, ir.I16: 16, ir.I32: 32, ir.I64: 64, ir.F32: 32, ir.F64: 64}
)

func lanes(element ir.Op, bytes string) (words []string) {
	for lane := range slices.Chunk([]byte(bytes), widths[element]/8) {
		var word [8]byte
		copy(word[:], lane)
		words = append(words, number(element, binary.LittleEndian.Uint64(word[:])))
	}
	return words
}

// number spells a constant so that it reads back to the same bits.
func number(kind ir.Op, bits uint64) string {
	width := widths[kind]
	if kind != ir.F32 && kind != ir.F64 {
		return strconv.FormatInt(ir.SignExtend(bits, width), 10)
	}
	x, sign, fractionBits := ir.FloatValue(kind, bits), "", 52
	if kind == ir.F32 {
		fractionBits = 23
	}
	if ir.SignExtend(bits, width) < 0 {
		sign = "-"
	}
	switch {
	case math.IsNaN(x):
		return sign + "nan:0x" + strconv.FormatUint(ir.Truncate(bits, fractionBits), 16)
	case math.IsInf(x, 0):
		return sign + "inf"
	}
	return strconv.FormatFloat(x, 'g', -1, width)
}

func quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%02x`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

// A scope hands out identifiers that differ. It counts the suffixes tried for each.
type scope map[string]int

func (taken scope) name(hint, fallback string) string {
	stem := "$" + strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' || strings.ContainsRune(`"(),;[]{}`, r) {
			return '_'
		}
		return r
	}, cmp.Or(hint, fallback))
	name := stem
	for taken[name] > 0 {
		name = stem + "." + strconv.Itoa(taken[stem])
		taken[stem]++
	}
	taken[name] = 1
	return name
}
