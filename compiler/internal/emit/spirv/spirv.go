// Package spirv writes legalized IR as SPIR-V for Vulkan: one list of instructions, from which come
// both the binary and the listing.
//
// Legalization has left only structured control flow that SPIR-V has too, variables in place of
// block parameters, and a global for each binding. What remains is instruction selection.
package spirv

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

type emitter struct {
	*Module
	ir     *ir.Module
	layout *analysis.Layout
	diags  *source.Diagnostics
	// pos is the last position in the user's program that code has come from.
	pos source.Pos

	ids map[*ir.Inst]*id
	// shared has the types, constants and the like that are declared once, by their text.
	shared   map[string]*id
	laidOut  map[storedType]*id
	names    map[string]int
	required map[string]bool
	// uses has the global variables of each function, and of those that it calls.
	uses map[*ir.Inst][]*id
	// stages has the stages whose entry points reach a function.
	stages map[*ir.Inst]ir.StageSet
	// globals has the global that each variable stands for, if one does.
	globals   map[*id]*ir.Inst
	constants map[*ir.Inst]bool
	// moduleStages are those of all the entry points.
	moduleStages     ir.StageSet
	entryCount       int
	specializedSizes map[sizeKey]*ir.Inst
	// reorderingVendor is the suffix of the extension for hit objects, once that is chosen.
	reorderingVendor string
	// debug is nil unless the module is to have debug information.
	debug *debugInfo
	assemblyState
	body
}

// Build writes a module. A lone entry point is called main, as Vulkan's hosts expect, unless it is
// to keep its name.
func Build(m *ir.Module, keepsEntryName bool, diags *source.Diagnostics) *Module {
	e := &emitter{
		Module: &Module{bound: 1, minorVersion: getMinorVersion(m)}, ir: m, layout: analysis.NewLayout(m), diags: diags,
		ids: map[*ir.Inst]*id{}, shared: map[string]*id{}, laidOut: map[storedType]*id{}, names: map[string]int{},
		required: map[string]bool{}, uses: map[*ir.Inst][]*id{}, stages: map[*ir.Inst]ir.StageSet{}, globals: map[*id]*ir.Inst{},
		constants: map[*ir.Inst]bool{}, isPresent: map[string]bool{}, isInternal: map[*id]bool{},
	}
	e.require("Shader")
	var entries []*ir.Inst
	for f := range m.Funcs() {
		if stage, isEntry := f.Decoration[ir.Stage](ir.Entry); isEntry {
			entries = append(entries, f)
			e.markReachable(f, stage)
			e.requireStage(stage)
		}
	}
	e.entryCount, e.specializedSizes = len(entries), findSpecializedSizes(entries)
	e.startDebugInfo(entries)
	for _, f := range analysis.NewCallGraph(m).BottomUp {
		if e.stages[f] != 0 {
			e.emitFunction(f)
		}
	}
	e.declareKeptGlobals(entries)
	e.describeGlobals()
	addressing := "Addressing.Logical"
	if e.required["PhysicalStorageBufferAddresses"] {
		addressing = "Addressing.PhysicalStorageBuffer64"
	}
	e.add(imports, "MemoryModel", nil, nil, addressing, "Memory.GLSL450")
	if slices.Contains(m.Options.Capabilities, "vk_mem_model") {
		diags.Warnf(e.pos, "the capability vk_mem_model is not supported, so the module uses the GLSL450 memory model")
	}
	e.addHandleAddressingMode()
	for _, f := range entries {
		name := f.Name()
		if len(entries) == 1 && !keepsEntryName {
			name = "main"
		}
		e.declareEntryPoint(f, name)
	}
	return e.Module
}

// markReachable notes that a stage can run f and all that it calls.
func (e *emitter) markReachable(f *ir.Inst, stage ir.Stage) {
	for pending := []*ir.Inst{f}; len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !e.stages[f].Contains(stage) {
			e.stages[f] |= 1 << stage
			for inst := range f.Insts() {
				if inst.Op == ir.Call {
					pending = append(pending, inst.Arg(0))
				}
			}
		}
	}
}

func (e *emitter) errorf(format string, args ...any) { e.diags.Errorf(e.pos, format, args...) }

func (e *emitter) setPosition(pos source.Pos) {
	if pos.InProgram() {
		e.pos = pos
	}
}

// newID makes an id. The listing calls it by its number if the hint is empty.
func (e *emitter) newID(hint string) *id {
	e.bound++
	name := strings.Trim(strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, hint), "_")
	if name == "" || name[0] <= '9' {
		return &id{e.bound - 1, strconv.Itoa(int(e.bound - 1))}
	}
	for base := name; e.names[name] > 0; e.names[base]++ {
		name = base + "_" + strconv.Itoa(e.names[base])
	}
	e.names[name]++
	return &id{e.bound - 1, name}
}

// named makes an id for something that the program has a name for, which the binary keeps too.
func (e *emitter) named(name string) *id {
	result := e.newID(name)
	if name != "" {
		e.add(debugNames, "Name", nil, nil, result, text(name[:min(len(name), maxNameLength)]))
	}
	return result
}

const maxNameLength = 1000

// add appends an instruction to a section, and declares the capabilities that its words need.
func (e *emitter) add(s section, op string, resultType, result *id, operands ...operand) *id {
	i := instruction{op: op, resultType: resultType, result: result, operands: operands}
	if s == functions || op == "Variable" {
		i.pos = e.pos
	}
	words := 3
	for _, o := range append(operands[:len(operands):len(operands)], "Op."+op) {
		switch words++; o := o.(type) {
		case string:
			for _, term := range termsOf(o) {
				e.require(term.needs)
			}
		case text:
			words += len(o) / 4
		}
	}
	if words > maxWords {
		e.errorf("Op%s needs %d words, which is too large for SPIR-V: the limit is %d", op, words, maxWords)
	}
	e.sections[s] = append(e.sections[s], i)
	return result
}

// require declares a capability or an extension, once.
func (e *emitter) require(name string) {
	if name == "" || e.required[name] {
		return
	}
	if e.required[name] = true; strings.HasPrefix(name, "SPV_") {
		e.add(extensions, "Extension", nil, nil, text(name))
	} else {
		e.add(capabilities, "Capability", nil, nil, "Capability."+name)
	}
}

// declareOnce declares a type or a constant unless that has been done.
func (e *emitter) declareOnce(s section, hint, op string, resultType *id, operands ...operand) *id {
	key := (&instruction{op: op, resultType: resultType, operands: operands}).String()
	if e.shared[key] == nil {
		e.shared[key] = e.add(s, op, resultType, e.newID(hint), operands...)
	}
	return e.shared[key]
}

func (e *emitter) decorate(target *id, decoration string, operands ...operand) {
	e.add(annotations, "Decorate", nil, nil, append([]operand{target, "Decoration." + decoration}, operands...)...)
}

// decorateFrom gives target a decoration with the number that one of a declaration's has, if it has that.
func (e *emitter) decorateFrom(target *id, decoration string, declaration *ir.Inst, kind ir.DecorationKind) bool {
	n, ok := declaration.Decoration[int](kind)
	if ok {
		e.decorate(target, decoration, n)
	}
	return ok
}

func (e *emitter) addExecutionMode(entry *ir.Inst, name string, operands ...operand) {
	e.add(executionModes, "ExecutionMode", nil, nil, append([]operand{e.ids[entry], "Mode." + name}, operands...)...)
}

func (e *emitter) declareEntryPoint(f *ir.Inst, name string) {
	e.setPosition(f.Pos)
	e.addStageModes(f)
	e.addDenormalModes(f)
	defer e.addInlineModes(f)
	for _, flag := range flagModes {
		if f.Has(flag.decoration) {
			e.addExecutionMode(f, flag.mode)
		}
	}
	if group, _ := f.Decoration[string](ir.DerivativeGroup); group == "quads" {
		e.addExecutionMode(f, "DerivativeGroupQuadsNV")
	} else if group == "linear" {
		e.addExecutionMode(f, "DerivativeGroupLinearNV")
	}
	operands := []operand{"Model." + executionModels[ir.StageOf(f)], e.ids[f], text(name)}
	for _, variable := range e.uses[f] {
		if global := e.globals[variable]; global != nil && ir.SpaceOf(global) == ir.OutputSpace {
			semantic, _ := global.Decoration[string](ir.Semantic)
			for _, name := range outputModes[ir.SystemValueOf(semantic)] {
				e.addExecutionMode(f, name)
			}
		}
		if e.isInInterface(variable) {
			operands = append(operands, variable)
		}
	}
	e.add(entryPoints, "EntryPoint", nil, nil, operands...)
}

// outputModes has the execution modes of a shader that writes a system value.
var outputModes = map[ir.SystemValue][]string{
	ir.SVDepth:             {"DepthReplacing"},
	ir.SVDepthGreaterEqual: {"DepthReplacing", "DepthGreater"},
	ir.SVDepthLessEqual:    {"DepthReplacing", "DepthLess"},
	ir.SVStencilRef:        {"StencilRefReplacingEXT"},
}
