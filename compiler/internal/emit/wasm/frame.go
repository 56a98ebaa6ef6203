package wasm

// This file has the shadow stack, which holds the variables whose address is taken. It grows down
// towards the null page, and a function checks that there is space before it moves the pointer.

import (
	"math/bits"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	stackLimit     = ir.NullPageSize
	stackAlignment = 16
	// stackReserve is added when the program's text does not say how deep the stack can get.
	stackReserve = 8 << 20
)

// A frame is one function's part of the stack.
type frame struct {
	structure       *analysis.Structure
	offsets         map[*ir.Inst]int64 // of each Var
	size, alignment int64
	allocates       bool // it has a StackAlloc
	calls           bool
	// callsUnknown reports a call that could lead to any function: through a pointer, or to the
	// user's host code, which may call back.
	callsUnknown bool
}

// alignmentOf returns a power of two that storage of type t can be aligned to.
func alignmentOf(t *ir.Inst) int64 { return 1 << bits.Len(uint(max(t.Alignment(), 1)-1)) }

func layOutFrame(f *ir.Inst) *frame {
	fr := &frame{structure: analysis.GetStructure(f), offsets: map[*ir.Inst]int64{}, alignment: stackAlignment}
	fr.layOutConstruct(fr.structure.Body, 0)
	fr.size = layout.RoundUp(fr.size, stackAlignment)
	return fr
}

// layOutConstruct starts each arm of c at the same offset, since a variable ends with its arm.
func (fr *frame) layOutConstruct(c *analysis.Construct, start int64) {
	for _, arm := range c.Arms {
		next := start
		for _, block := range arm {
			for inst := range block.Children() {
				switch {
				case inst.Op == ir.Var && inst.IsUsed():
					next = fr.place(inst, next)
				case inst.Op == ir.StackAlloc:
					fr.allocates = true
				case inst.Op == ir.Call:
					fr.calls = true
					fr.callsUnknown = fr.callsUnknown || analysis.Callee(inst) == nil && !isSystemCall(inst.Arg(0))
				}
			}
			if inner := fr.structure.Opens(block); inner != nil {
				fr.layOutConstruct(inner, next)
			}
		}
	}
}

// place puts a variable at or after offset, and returns the offset after it.
func (fr *frame) place(variable *ir.Inst, offset int64) int64 {
	alignment := alignmentOf(variable.Arg(0))
	fr.offsets[variable] = layout.RoundUp(offset, alignment)
	end := fr.offsets[variable] + int64(max(variable.Arg(0).ByteSize(), 1))
	fr.size, fr.alignment = max(fr.size, end), max(fr.alignment, alignment)
	return end
}

func isSystemCall(callee *ir.Inst) bool {
	origin, _ := callee.Decoration[string](ir.Import)
	module, _ := splitOrigin(origin)
	return module == "wasi_snapshot_preview1" || module+"." == ir.InstructionOrigin
}

// getMaxSize returns the most stack that the frame can take, padding included.
func (fr *frame) getMaxSize() int64 { return fr.size + fr.alignment - stackAlignment }

// stackSize returns the bytes to set aside for the stack, which is 0 if no function uses it.
func stackSize(m *ir.Module, frames map[*ir.Inst]*frame) int64 {
	graph := analysis.NewCallGraph(m)
	depths := map[*ir.Inst]int64{}
	deepest, allocates, unbounded := int64(0), false, len(graph.Recursive) > 0
	for _, f := range graph.BottomUp {
		below := int64(0)
		for inst := range f.Insts() {
			if callee := analysis.Callee(inst); callee != nil {
				below = max(below, depths[callee])
			}
		}
		depths[f] = below + frames[f].getMaxSize()
		deepest = max(deepest, depths[f])
		allocates, unbounded = allocates || frames[f].allocates, unbounded || frames[f].callsUnknown
	}
	if allocates || unbounded && deepest > 0 {
		return deepest + stackReserve
	}
	return deepest
}

func (s *selector) enterFrame() {
	if s.frame.size == 0 && !s.frame.allocates {
		return
	}
	s.callerStack = s.stackPointer()
	s.callerStack.name = "caller_stack"
	if s.frame.size == 0 {
		return
	}
	if s.object != nil {
		s.checkLinkedStack(s.callerStack, s.int32(s.frame.getMaxSize()))
	} else {
		s.overflowIf(s.op(i32, "i32.lt_u", s.callerStack, s.inThreadBlock(stackLimit+s.frame.getMaxSize())))
	}
	s.frameBase = s.op(i32, "i32.sub", s.callerStack, s.int32(s.frame.size))
	if s.frame.alignment > stackAlignment {
		s.frameBase = s.op(i32, "i32.and", s.frameBase, s.int32(-s.frame.alignment))
	}
	s.frameBase.name = "frame"
	if s.movesStackPointer() {
		s.setGlobal(stackPointerGlobal, s.frameBase)
	}
}

func (s *selector) leaveFrame() {
	if s.movesStackPointer() {
		s.setGlobal(stackPointerGlobal, s.callerStack)
	}
}

// movesStackPointer is false for a leaf, which can use the memory below the pointer as it is.
func (s *selector) movesStackPointer() bool {
	return s.frame.allocates || s.frame.size > 0 && s.frame.calls
}

func (s *selector) stackAlloc(bytes *node) *node {
	top := s.stackPointer()
	if s.object != nil {
		s.checkLinkedStack(top, bytes)
	} else {
		s.overflowIf(s.op(i32, "i32.gt_u", bytes, s.op(i32, "i32.sub", top, s.inThreadBlock(stackLimit))))
	}
	storage := s.op(i32, "i32.and", s.op(i32, "i32.sub", top, bytes), s.int32(-stackAlignment))
	s.setGlobal(stackPointerGlobal, storage)
	return storage
}

func (s *selector) overflowIf(condition *node) {
	fits := &label{}
	s.control("if", fits, condition)
	if s.object == nil {
		s.setGlobal(stackOverflowGlobal, s.int32(1))
	}
	s.control("unreachable", nil)
	s.control("end", fits)
}

func (s *selector) stackPointer() *node { return s.getGlobal(stackPointerGlobal) }

func (s *selector) getGlobal(index uint64) *node {
	get := s.add(reads, i32, "global.get")
	get.value = index
	return get
}

func (s *selector) setGlobal(index uint64, value *node) {
	s.add(writes, none, "global.set", value).value = index
}
