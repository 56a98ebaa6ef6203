// Package wasm turns masked, split IR into a WebAssembly 2.0 module with 128-bit SIMD.
//
// Memory is laid out first (frame.go, memory.go). Each function then goes through three steps:
//
//	select     IR becomes nodes: Wasm instructions that name their operands (select.go)
//	schedule   the nodes are ordered so that values stay on the operand stack (schedule.go)
//	allocate   the values that could not stay there share locals by live range (locals.go)
//
// After workarounds for wazero (wazero.go), the result is one list of instructions (assemble.go),
// which binary.go encodes and text.go prints.
// The object files make a relocatable object in place of a module (object.go).
// The debug files say which line each instruction came from, and where the variables are.
//
// This package is not promised API.
package wasm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
)

// ErrNotLowered is wrapped by the error for IR that earlier passes should have replaced.
var ErrNotLowered = errors.New("cannot be expressed in WebAssembly")

// The limits that browsers put on a module.
const (
	maxFunctionBytes = 7_654_321
	maxLocals        = 50_000
	maxSignature     = 1_000 // parameters, and results
	maxTableTargets  = 65_520
	maxDataSegments  = 100_000
	maxExports       = 100_000
)

// A Module is a finished WebAssembly module.
type Module struct {
	// symbols is nil unless the module is built for a debugger.
	symbols         *debuginfo.Program
	globalLocations map[*debuginfo.Symbol]dwarf.Location

	signatures []signature
	functions  []*function // the imports come first
	imports    int
	hasTable   bool
	table      []int // the functions whose address is taken, from slot 1 on
	memory     *memoryLayout
	object     *object // nil unless the module is relocatable
}

// A global is one of WebAssembly's own, and always a mutable i32. The program's are in memory.
type global struct {
	name, export string
	initial      uint32
}

// The indices of the globals of a module that has a stack.
const (
	stackPointerGlobal = iota
	stackOverflowGlobal
	threadBlockGlobal // only in a module for threads
)

func (m *Module) globals() (globals []global) {
	if m.object != nil {
		return listObjectGlobals()
	}
	if m.memory.hasStack {
		globals = append(globals, global{"$stack_pointer", "", m.memory.stackTop}, global{"$stack_overflow", protocol.ExportStackOverflow, 0})
	}
	if m.memory.shared {
		globals = append(globals, global{"$thread_room", "", stackLimit})
	}
	return globals
}

// A signature is a function type. Each byte of its strings is a valueType.
type signature struct{ params, results string }

type function struct {
	name      string
	signature int
	export    string
	// importModule and importName are set for a function that the host supplies.
	importModule, importName string

	locals      []local // the parameters come first
	code        []instruction
	encoded     []byte
	relocations []relocation // of encoded, in an object

	pos    source.Pos
	symbol *debuginfo.Symbol
	// scope has the parameters that are in the frame, and frameBase the address of that.
	scope     *variableScope
	frameBase *node
}

type local struct {
	name string
	typ  valueType
}

// An instruction is one Wasm instruction. Its opcode says which other fields count.
type instruction struct {
	op *opcode
	// value is the bits of a constant, the offset of a memory access, or an index.
	value uint64
	*longImmediates
	lane uint8
	// size is how many bytes a memory access touches.
	size uint8
	// element says how to print the lanes of a vector constant.
	element ir.Op
	// offset is where in its function's encoding the instruction lies.
	offset int32
	pos    source.Pos
}

// longImmediates are out of line, because few instructions have any.
type longImmediates struct {
	// bytes are the 16 of a vector constant or a shuffle.
	bytes string
	// labels are where a branch goes, or else the one that a block defines.
	labels []*label
	// relocation makes the instruction's immediate the address of a symbol.
	relocation *relocation
}

// A label is a place to branch to: the end of a block or an if, or the start of a loop.
type label struct {
	name string
	used bool
}

// A builder holds what the functions of a module share while it is built.
type builder struct {
	*Module
	functionIndex  map[*ir.Inst]int
	signatureIndex map[signature]int
	tableSlot      map[*ir.Inst]int
	err            error
	// scheduled and guarded are buffers that each function reuses.
	scheduled, guarded []step
}

func newBuilder(symbols *debuginfo.Program) *builder {
	return &builder{
		Module:         &Module{symbols: symbols, globalLocations: map[*debuginfo.Symbol]dwarf.Location{}},
		functionIndex:  map[*ir.Inst]int{},
		signatureIndex: map[signature]int{},
		tableSlot:      map[*ir.Inst]int{},
	}
}

// Build translates m. It fails if the program is past one of WebAssembly's limits, or with
// ErrNotLowered if m has an operation or a type that WebAssembly lacks. symbols are what m's
// Described decorations refer to, and may be nil.
func Build(m *ir.Module, symbols *debuginfo.Program) (*Module, error) {
	b := newBuilder(symbols)
	b.declareFunctions(m)
	frames := map[*ir.Inst]*frame{}
	for f := range m.Funcs() {
		frames[f] = layOutFrame(f)
	}
	b.layOutMemory(m, stackSize(m, frames))
	for f := range m.Funcs() {
		if b.err == nil {
			b.define(f, frames[f])
		}
	}
	if b.err != nil {
		return nil, b.err
	}
	if m.Shared {
		b.addStart(m.Type(ir.Void))
	}
	return b.Module, nil
}

// failf records the first error. Building goes on, but its result is thrown away.
func (b *builder) failf(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func (b *builder) declareFunctions(m *ir.Module) {
	for f := range m.Root.Children() {
		if _, isInstruction := instructionName(f); isInstruction || f.Op != ir.Func || f.First() != nil || !f.IsUsed() {
			continue
		}
		origin, ok := f.Decoration[string](ir.Import)
		if !ok {
			b.failf("function %q is used but never defined", f.Name())
		}
		imported := b.declare(f)
		imported.importModule, imported.importName = splitOrigin(origin)
		b.imports++
	}
	exported := map[string]bool{protocol.ExportMemory: true, protocol.ExportStackOverflow: true}
	for f := range m.Funcs() {
		defined := b.declare(f)
		if name, ok := f.Decoration[string](ir.Export); ok {
			if exported[name] {
				b.failf("cannot export a function as %q: the module already has an export of that name", name)
			}
			defined.export, exported[name] = name, true
		}
	}
	if len(exported) > maxExports {
		b.failf("the program exports more than the %d functions that WebAssembly allows", maxExports)
	}
}

// splitOrigin takes an Import decoration apart.
func splitOrigin(origin string) (module, name string) {
	module, name, _ = strings.Cut(origin, ".")
	return module, name
}

func (b *builder) declare(f *ir.Inst) *function {
	declared := &function{name: f.Name(), signature: b.signatureOf(f.Type().ResultType(), f.Type().ParamTypes())}
	declared.pos, declared.symbol, declared.scope = f.Pos, b.symbolOf(f), &variableScope{}
	b.functionIndex[f] = len(b.functions)
	b.functions = append(b.functions, declared)
	return declared
}

// signatureOf returns the index of a function type, adding it if it is new.
func (b *builder) signatureOf(result *ir.Inst, params []*ir.Inst) int {
	list := func(types []*ir.Inst) string {
		if len(types) > maxSignature {
			b.failf("a function takes or returns %d values, and WebAssembly allows %d", len(types), maxSignature)
		}
		codes := make([]byte, len(types))
		for n, t := range types {
			codes[n] = byte(b.valueType(t))
		}
		return string(codes)
	}
	key := signature{list(params), list(result.Components())}
	if b.object != nil { // see object_results.go
		key.results = key.results[:min(len(key.results), 1)]
	}
	index, ok := b.signatureIndex[key]
	if !ok {
		index = len(b.signatures)
		b.signatureIndex[key], b.signatures = index, append(b.signatures, key)
	}
	return index
}

// valueType returns the Wasm type that holds a value of type t.
func (b *builder) valueType(t *ir.Inst) valueType {
	switch t.Op {
	case ir.Bool, ir.I8, ir.I16, ir.I32, ir.Ptr:
		return i32
	case ir.I64:
		return i64
	case ir.F32:
		return f32
	case ir.F64:
		return f64
	}
	if t.Op != ir.Lanes || t.ByteSize() > vectorBytes || shapeOf(t.Element().Op) == "" {
		b.failf("type %s %w", t, ErrNotLowered)
	}
	return v128
}

// addressOf returns the value of a pointer to a global or a function.
func (b *builder) addressOf(target *ir.Inst) uint32 {
	switch target.Op {
	case ir.Global:
		return b.memory.addresses[target]
	case ir.FuncAddress:
		target = target.Arg(0)
	}
	if b.tableSlot[target] == 0 {
		b.hasTable, b.table = true, append(b.table, b.functionIndex[target])
		b.tableSlot[target] = len(b.table)
	}
	return uint32(b.tableSlot[target])
}

func (b *builder) define(f *ir.Inst, frame *frame) {
	defined := b.functions[b.functionIndex[f]]
	params, nodes := selectInstructions(b, f, defined, frame)
	if b.err != nil {
		return
	}
	b.scheduled = schedule(b.scheduled[:0], loadFarthestFirst(scheduleSpans(dropUnused(nodes))))
	defined.locals = allocateLocals(params, b.scheduled)
	b.guarded = guardHazards(b.guarded[:0], b.scheduled)
	defined.code = assemble(b.guarded)
	b.encodeFunction(defined, defined.locals[len(params):])
	if count := len(defined.locals); count > maxLocals {
		b.failf("function %q keeps %d values at once, and WebAssembly allows %d", f.Name(), count, maxLocals)
	}
	if size := len(defined.encoded); size > maxFunctionBytes {
		b.failf("function %q compiles to %d bytes, and WebAssembly allows %d", f.Name(), size, maxFunctionBytes)
	}
}
