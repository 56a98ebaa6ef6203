package ir

// This file has the module, which owns a program's instructions.

import (
	"iter"

	"github.com/lanewise/lanewise/protocol"
)

// NullPageSize is how many bytes from address 0 are unused. Inactive lanes are sent there to load
// and store, and a constant offset below this size cannot make a good address wrap around.
const NullPageSize = 1 << 16

// FirstHeapSize is how many bytes from HeapBase exist before the memory has grown.
const FirstHeapSize = 128

// A Module is a whole program.
type Module struct {
	// Lanes is the gang size.
	Lanes int
	// PerThread reports that the code describes one thread, and has yet to be given lanes.
	PerThread bool
	// ColumnMajor says how a matrix lies in memory when nothing nearer to it does.
	ColumnMajor bool
	// Target is the shading language that the code is on its way to, or "" for the CPU.
	Target Target
	// Options configure the code for a GPU. The text form omits them.
	Options protocol.ShaderOptions
	// Masked reports that the mask pass has run, so there is no implicit mask any more.
	Masked bool
	// Noted tells a front end to add notes for the debugger.
	Noted bool
	// HasDebugInfo tells a front end to add the notes from which SPIR-V's debug information is made.
	HasDebugInfo bool
	// RuntimeChecks tells a front end and the passes to add traps for undefined behavior.
	RuntimeChecks bool
	// Relaxed lets the back end use relaxed SIMD, and Fused lets it round a*b+c once.
	Relaxed, Fused bool
	// Shared reports that several threads may run the module at once, over one memory.
	Shared bool
	// Relocatable reports that the module becomes an object file, and shares its memory with C.
	Relocatable bool
	// Root contains the functions and globals.
	Root *Inst

	lastID                  uint32
	marks                   Marks
	symbolArena, localArena arena
	// deletedCount is how many instructions have been deleted since the last Compact.
	deletedCount int
	labels       pool[string]
	scalars      [Ptr + 1]*Inst
	interned     map[uint64]*internEntry
}

// NewModule returns an empty module for a gang of the given size.
func NewModule(lanes int) *Module {
	m := &Module{Lanes: lanes, interned: map[uint64]*internEntry{}}
	m.Root = m.New(Root, nil)
	for op := Void; op <= Ptr; op++ {
		m.scalars[op] = m.Intern(op, nil, 0, "")
	}
	return m
}

// New returns an instruction that is not yet anywhere in the program.
func (m *Module) New(op Op, t *Inst, args ...*Inst) *Inst {
	m.lastID++
	i := &m.getArena(op).insts.take(1)[0]
	i.Op, i.id, i.module = op, m.lastID, m
	i.SetType(t)
	i.SetArgs(args...)
	return i
}

// NewFunc adds a function with no blocks.
func (m *Module) NewFunc(name string, funcType *Inst) *Inst {
	f := m.New(Func, funcType)
	f.SetName(name)
	m.Root.Append(f)
	return f
}

// NewGlobal adds a global variable that starts as zeros. Its value is its address.
func (m *Module) NewGlobal(name string, storage *Inst) *Inst {
	g := m.New(Global, m.Type(Ptr), storage)
	g.SetName(name)
	m.Root.Append(g)
	return g
}

// Funcs yields the functions that have bodies, on the terms of Children.
func (m *Module) Funcs() iter.Seq[*Inst] {
	return func(yield func(*Inst) bool) {
		for f := range m.Root.Children() {
			if f.Op == Func && f.First() != nil && !yield(f) {
				return
			}
		}
	}
}

// Size returns how many instructions the module's functions have.
func (m *Module) Size() int {
	size := 0
	for f := range m.Funcs() {
		size += f.Size()
	}
	return size
}

// A pool allocates values in chunks, which is far cheaper than allocating each.
type pool[T any] struct {
	free       []T
	takenCount int
}

func (p *pool[T]) take(count int) []T {
	// Go aligns only allocations of over 32 KiB to a cache line.
	const minChunkLength, maxChunkLength = 64, 512
	if p.takenCount += count; count > len(p.free) {
		p.free = make([]T, max(count, minChunkLength, min(p.takenCount, maxChunkLength)))
	}
	taken := p.free[:count:count]
	p.free = p.free[count:]
	return taken
}
