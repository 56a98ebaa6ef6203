package wasm

// This file builds a relocatable object, as WebAssembly's linking conventions define one. It has
// the same code as a module, but the linker chooses every index and address: see relocation.go.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/emit/dwarf"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/source"
	"github.com/lanewise/lanewise/types/debuginfo"
	"github.com/lanewise/lanewise/types/layout"
)

// ObjectOptions are the choices for an object that its IR does not state.
type ObjectOptions struct {
	// Symbols are what the module's Described decorations refer to, and may be nil.
	Symbols *debuginfo.Program
	// DebugFile, if set, names the compilation unit of the DWARF sections to write.
	DebugFile *source.File
	// PositionIndependent makes code that can be linked into a shared library.
	PositionIndependent bool
	// SingleThreaded makes the linker reject the object in a program with shared memory.
	SingleThreaded bool
}

// An object is what a Module has in place of a memory layout when it is relocatable.
type object struct {
	ObjectOptions
	hasThreads, isRelaxed bool

	// symbols starts with those of the functions, in the order of their indices.
	symbols []*symbol
	data    ir.Table[*symbol]
	// segments has one entry for each global that is defined, so that the linker can drop it.
	segments []*dataSegment
	size     int64 // of the segments
	// threadBlock has the thread-local globals, at threadOffsets. A task makes a copy for itself.
	threadBlock   *symbol
	threadOffsets map[*ir.Inst]uint32
	// dataEnd is the linker's symbol for the end of static data, once some function refers to it.
	dataEnd *symbol
}

type dataSegment struct {
	*symbol
	section   string
	alignment int64
	// address is where the segment would be if nothing else were linked.
	address int64
	// contents may be shorter than the symbol's size. The rest is zeros.
	contents    []byte
	relocations []relocation
}

// BuildObject translates a Relocatable module. It fails as Build does.
func BuildObject(m *ir.Module, options ObjectOptions) ([]byte, error) {
	b := newBuilder(options.Symbols)
	b.memory, b.object = &memoryLayout{}, &object{ObjectOptions: options, hasThreads: m.Shared, isRelaxed: m.Relaxed}
	b.declareLinkedFunctions(m)
	b.declareData(m)
	for f := range m.Funcs() {
		if b.err == nil {
			b.define(f, layOutFrame(f))
		}
	}
	if b.err != nil {
		return nil, b.err
	}
	return b.encodeObject(), nil
}

// getLinkName returns the name by which other objects know a definition, or "" if they do not.
func getLinkName(definition *ir.Inst) string {
	exported, _ := definition.Decoration[string](ir.Export)
	linked, _ := definition.Decoration[string](ir.Symbol)
	return cmp.Or(exported, linked)
}

// addDefinedSymbol adds the symbol of a function or a global that the object defines.
func (o *object) addDefinedSymbol(kind symbolKind, definition *ir.Inst) *symbol {
	s := &symbol{kind: kind, name: getLinkName(definition)}
	switch {
	case s.name == "":
		s.name, s.flags = cmp.Or(definition.Name(), "unnamed"), localSymbol
	case definition.Has(ir.Weak):
		s.flags = weakSymbol
	}
	return o.addSymbol(s)
}

func (o *object) addSymbol(s *symbol) *symbol {
	s.number, o.symbols = len(o.symbols), append(o.symbols, s)
	return s
}

// declareLinkedFunctions gives one symbol to the imports and the definition that share a name.
func (b *builder) declareLinkedFunctions(m *ir.Module) {
	byOrigin := map[string]*ir.Inst{}
	for f := range m.Funcs() {
		byOrigin[ir.CModule+getLinkName(f)] = f
	}
	var aliases [][2]*ir.Inst
	for f := range m.Root.Children() {
		origin, isImport := f.Decoration[string](ir.Import)
		switch _, isInstruction := instructionName(f); {
		case f.Op != ir.Func || f.First() != nil || isInstruction || !f.IsUsed():
		case !isImport:
			b.failf("function %q is used but never defined", f.Name())
		case byOrigin[origin] != nil:
			aliases = append(aliases, [2]*ir.Inst{f, byOrigin[origin]})
		default:
			byOrigin[origin] = f
			b.declareImport(f, origin)
		}
	}
	for f := range m.Funcs() {
		defined := b.declare(f)
		defined.export, _ = f.Decoration[string](ir.Export)
		s := b.object.addDefinedSymbol(functionSymbol, f)
		s.index, s.isFromLibrary = b.functionIndex[f], s.flags == localSymbol && f.Has(ir.Library)
	}
	for _, pair := range aliases {
		alias, index := pair[0], b.functionIndex[pair[1]]
		if b.signatureOf(alias.Type().ResultType(), alias.Type().ParamTypes()) != b.functions[index].signature {
			b.failf("the C function %q has two different signatures", b.object.symbols[index].name)
		}
		b.functionIndex[alias] = index
	}
}

func (b *builder) declareImport(f *ir.Inst, origin string) {
	imported := b.declare(f)
	imported.importModule, imported.importName = splitOrigin(origin)
	s := b.object.addSymbol(&symbol{kind: functionSymbol, name: imported.importName, flags: undefinedSymbol, index: b.imports})
	if imported.importModule != linkerModule {
		s.name, s.flags = "__imported_"+imported.importModule+"_"+imported.importName, undefinedSymbol|explicitName
	}
	b.imports++
}

func (b *builder) declareData(m *ir.Module) {
	o := b.object
	globals := slices.DeleteFunc(slices.Collect(m.Root.Children()), func(g *ir.Inst) bool { return g.Op != ir.Global })
	threadLocals := &memoryLayout{addresses: map[*ir.Inst]uint32{}}
	var threadBlockSize int64
	for _, g := range globals {
		if origin, isImport := g.Decoration[string](ir.Import); isImport {
			_, name := splitOrigin(origin)
			o.data.Set(g, o.addSymbol(&symbol{kind: dataSymbol, name: name, flags: undefinedSymbol}))
		} else if g.Has(ir.ThreadLocal) {
			threadBlockSize = threadLocals.place(g, threadBlockSize)
		} else {
			b.defineGlobal(g)
		}
	}
	if o.threadOffsets = threadLocals.addresses; m.Shared {
		o.threadBlock = o.addSymbol(&symbol{kind: dataSymbol, name: "thread_block", flags: localSymbol, size: max(int(threadBlockSize), 1)})
		o.addSegment(o.threadBlock, ".bss", threadBlockAlignment)
	}
	if o.size > maxStaticBytes {
		b.failf("the program's global variables take more than the limit of %d MiB", maxStaticBytes>>20)
		return
	}
	for _, g := range globals {
		if g.NumArgs() > 1 {
			b.fillSegment(o.segments[o.data.Get(g).index], g)
		}
	}
}

func (b *builder) defineGlobal(g *ir.Inst) {
	s, section := b.object.addDefinedSymbol(dataSymbol, g), ".data"
	if g.NumArgs() == 1 || g.NumArgs() == 2 && g.Arg(1).Text() == "" {
		section = ".bss"
	} else if g.Has(ir.ReadOnly) {
		section, s.isFromLibrary = ".rodata", g.Pos.InLibrary()
	}
	s.size = max(g.Arg(0).ByteSize(), 1)
	b.object.data.Set(g, s)
	address := b.object.addSegment(s, section, alignmentOf(g.Arg(0)))
	if described := b.symbolOf(g); described != nil {
		b.globalLocations[described] = dwarf.InMemory(uint32(address))
	}
}

// addSegment adds the segment that s names, and returns its address.
func (o *object) addSegment(s *symbol, section string, alignment int64) int64 {
	address := layout.RoundUp(o.size, alignment)
	s.index, o.size = len(o.segments), address+int64(s.size)
	o.segments = append(o.segments, &dataSegment{symbol: s, section: section, alignment: alignment, address: address})
	return address
}
