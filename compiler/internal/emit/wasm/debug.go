package wasm

// This file tells debuggers and hosts where code came from, in custom sections and tables.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// The parts of the name section.
const (
	namesOfFunctions = 1
	namesOfLocals    = 2
	namesOfGlobals   = 7
)

// AppendCustomSection adds a named section to the end of a binary module.
func AppendCustomSection(module []byte, name string, contents []byte) []byte {
	var section buffer
	section.name(name)
	out := append(buffer(module), customSection)
	out.sized(append(section, contents...))
	return out
}

// AppendSourceMapURL tells browsers where to find the source map of a binary module.
func AppendSourceMapURL(module []byte, url string) []byte {
	var contents buffer
	contents.name(url)
	return AppendCustomSection(module, "sourceMappingURL", contents)
}

// Names returns the name section. Its names are those of the text format.
func (m *Module) Names() []byte {
	var parts [namesOfGlobals + 1]list
	add := func(l *list, index int, name string) {
		b := l.next()
		b.unsigned(index)
		b.name(strings.TrimPrefix(name, "$"))
	}
	functions := scope{}
	for index, f := range m.functions {
		add(&parts[namesOfFunctions], index, functions.name(f.name, "func"))
		locals, taken := list{}, scope{}
		for n, l := range f.locals {
			add(&locals, n, taken.name(l.name, "t"))
		}
		b := parts[namesOfLocals].next()
		b.unsigned(index)
		b.raw(locals.encode()...)
	}
	for index, g := range m.globals() {
		add(&parts[namesOfGlobals], index, g.name)
	}
	return appendSections(nil, 0, parts[:])
}

// A locatedFunction is a function and its span of the code section, which DWARF counts from.
type locatedFunction struct {
	*function
	dwarf.Range
}

func (m *Module) locateFunctions() []locatedFunction {
	var placed []locatedFunction
	next := unsignedSize(len(m.functions) - m.imports)
	for _, f := range m.functions[m.imports:] {
		low := next + unsignedSize(len(f.encoded))
		next = low + len(f.encoded)
		placed = append(placed, locatedFunction{f, dwarf.Range{Low: low, High: next}})
	}
	return placed
}

// lines says where each function, and each wanted instruction, comes from. The library has no
// lines, so that a debugger steps over it and a trap in it is put down to its caller.
func (m *Module) lines(base int, required func(*instruction) bool) []dwarf.Line {
	var lines []dwarf.Line
	for _, f := range m.locateFunctions() {
		last := dwarf.Line{Address: base + f.Low}
		if f.pos.InProgram() {
			last.Pos = f.pos
		}
		lines = append(lines, last)
		for n := range f.code {
			if in := &f.code[n]; in.pos != last.Pos && in.pos.InProgram() && required(in) {
				last = dwarf.Line{Address: base + f.Low + int(in.offset), Pos: in.pos}
				lines = append(lines, last)
			}
		}
	}
	return lines
}

func everyInstruction(*instruction) bool { return true }

func mayTrap(in *instruction) bool {
	switch in.op.immediate {
	case functionIndex, typeIndex, memoryAccess, memoryLane, oneMemory, twoMemories:
		return true
	}
	return in.op.name == "unreachable" || strings.Contains(in.op.name, ".div_") || strings.Contains(in.op.name, ".rem_")
}

// TrapLines returns the table for protocol.RunPlan's Lines.
func (m *Module) TrapLines() string {
	var table strings.Builder
	for _, line := range m.lines(m.codeOffset(), mayTrap) {
		if fmt.Fprint(&table, line.Address); line.Pos.IsValid() {
			fmt.Fprint(&table, " ", line.Pos)
		}
		table.WriteByte('\n')
	}
	return table.String()
}

// DWARF returns the sections that describe the module's functions and lines, and whatever symbols
// it was built with.
func (m *Module) DWARF(main *source.File) []dwarf.Section {
	functions := m.locateFunctions()
	if len(functions) == 0 {
		return nil
	}
	sequences := []dwarf.Range{{Low: functions[0].Low, High: functions[len(functions)-1].High}}
	if m.object != nil {
		sequences = nil
		for _, f := range functions {
			sequences = append(sequences, f.Range)
		}
	}
	unit := dwarf.NewUnit(main, sequences...)
	if m.symbols != nil {
		unit.AddTypes(m.symbols.Types)
		for _, v := range m.symbols.Symbols {
			if v.Owner == nil && v.Type.Kind != debuginfo.Function {
				unit.Globals().AddVariable(v, m.globalLocations[v])
			}
		}
	}
	for _, f := range functions {
		f.describe(unit)
	}
	return unit.Sections(m.lines(0, everyInstruction))
}

func (f locatedFunction) describe(unit *dwarf.Unit) {
	symbol, frame := f.symbol, dwarf.Location(nil)
	if symbol == nil {
		symbol = &debuginfo.Symbol{Name: f.name, Pos: f.pos, External: f.export != ""}
	}
	if f.frameBase != nil {
		frame = dwarf.InLocal(f.frameBase.slot.index)
	}
	top, located := unit.AddFunction(symbol, f.Range, frame), map[string]bool{}
	f.scope.collectNames(located)
	for _, v := range symbol.Locals {
		if n := slices.IndexFunc(f.scope.variables, func(at framed) bool { return at.symbol == v }); n >= 0 {
			top.AddVariable(v, dwarf.InFrame(f.scope.variables[n].offset))
		} else if v.Parameter || !located[v.Name] {
			top.AddVariable(v, nil)
			located[v.Name] = true
		}
	}
	addresses := map[*label]int{}
	for _, in := range f.code {
		if in.op.name == "nop" {
			addresses[in.labels[0]] = f.Low + int(in.offset)
		}
	}
	f.scope.describeInner(top, addresses)
}

func (s *variableScope) collectNames(names map[string]bool) {
	for _, v := range s.variables {
		names[v.symbol.Name] = true
	}
	for _, inner := range s.inner {
		inner.collectNames(names)
	}
}

func (s *variableScope) describeInner(to dwarf.Scope, addresses map[*label]int) {
	for _, inner := range s.inner {
		block := to.AddBlock(dwarf.Range{Low: addresses[&inner.start], High: addresses[&inner.end]})
		for _, v := range inner.variables {
			block.AddVariable(v.symbol, dwarf.InFrame(v.offset))
		}
		inner.describeInner(block, addresses)
	}
}
