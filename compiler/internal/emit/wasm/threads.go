package wasm

// This file has what differs in a module for threads. Each thread has an instance of its own, over
// one imported memory. A global of the instance says where the thread's room is: its stack, and
// above that its thread-local variables. The first thread's room is where the stack always is.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/types/layout"
)

const (
	maxPages = 1 << 16
	// threadBlockAlignment is the allocator's, and keeps two threads' rooms off one cache line.
	threadBlockAlignment = 64
)

// These follow the byte 0xfe.
var atomicOpcodes = []opcodeRun{
	{0x00, "memory.atomic.", "notify wait32", memoryAccess},
	{0x03, "atomic.", "fence", oneMemory},
	{0x10, "i32.atomic.", "load", memoryAccess},
	{0x1e, "", "i32.atomic.rmw.add i64.atomic.rmw.add", memoryAccess},
	{0x48, "", "i32.atomic.rmw.cmpxchg i64.atomic.rmw.cmpxchg", memoryAccess},
	{0x4a, "i32.atomic.", "rmw8.cmpxchg_u rmw16.cmpxchg_u", memoryAccess},
}

// instructionName returns the instruction that a function stands for, with underscores for its dots.
func instructionName(f *ir.Inst) (name string, ok bool) {
	origin, _ := f.Decoration[string](ir.Import)
	return strings.CutPrefix(origin, ir.InstructionOrigin)
}

func (s *selector) callInstruction(call *ir.Inst, name string) *node {
	if s.object != nil {
		if result, ok := s.selectLinkedInstruction(call, name); ok {
			return result
		}
	}
	if name == "thread_size" {
		return s.int32(int64(s.memory.threadBlockEnd - stackLimit))
	}
	t := none
	if call.Type().Op != ir.Void {
		t = s.valueType(call.Type())
	}
	name = strings.Replace(strings.ReplaceAll(name, "_", "."), "cmpxchg.u", "cmpxchg_u", 1)
	if !strings.Contains(name, "atomic.") {
		return s.unsupported()
	}
	n := s.add(writes, t, name, s.operands(call.Args()[1:])...)
	switch {
	case strings.Contains(name, "rmw8"):
		n.size = 1
	case strings.Contains(name, "rmw16"):
		n.size = 2
	case t == i64:
		n.size = 8
	default:
		n.size = 4
	}
	return n
}

// layOutThreadBlock places the first thread's own variables above its stack, and returns where they end.
func (b *builder) layOutThreadBlock(m *ir.Module, next int64) int64 {
	for g := range m.Root.Children() {
		if g.Op == ir.Global && g.Has(ir.ThreadLocal) {
			next = b.memory.place(g, next)
		}
	}
	next = layout.RoundUp(next, threadBlockAlignment)
	b.memory.shared, b.memory.hasStack, b.memory.threadBlockEnd = true, true, uint32(next)
	return next + threadBlockAlignment // which holds the flag that says that the data is in place
}

func (b *builder) isThreadLocal(v *ir.Inst) bool {
	return b.memory.shared && v.Op == ir.Global && v.Has(ir.ThreadLocal)
}

// inThreadBlock returns where this thread has what the first has at an address.
func (s *selector) inThreadBlock(address int64) *node {
	if !s.memory.shared {
		return s.int32(address)
	}
	return s.op(i32, "i32.add", s.threadBlock, s.int32(address-stackLimit))
}

// findThreadBlock starts every function. Two of the exports first have to put the stack right: a new
// thread's is yet to be moved, and that of a thread that has trapped may be full.
func (s *selector) findThreadBlock(params []*node) {
	if !s.memory.shared {
		return
	}
	export := s.function.export
	if export == protocol.ExportWork && len(params) > 0 {
		s.setGlobal(threadBlockGlobal, params[0])
	}
	s.threadBlock = s.getGlobal(threadBlockGlobal)
	s.threadBlock.name = "room"
	if export == protocol.ExportWork || export == protocol.ExportStop {
		s.setGlobal(stackPointerGlobal, s.inThreadBlock(int64(s.memory.stackTop)))
	}
	if export == protocol.ExportWork {
		s.add(writes, none, "memory.fill", s.stackPointer(), s.int32(0), s.int32(int64(s.memory.threadBlockEnd-s.memory.stackTop)))
	}
}

// addStart adds, as the last function, the one that grows the memory and copies the data in. Every
// instance runs it, and only the first finds anything to do.
func (b *builder) addStart(void *ir.Inst) {
	start := &function{name: "start", signature: b.signatureOf(void, nil), scope: &variableScope{}}
	add := func(name string, value int) {
		start.code = append(start.code, instruction{op: opcodes()[name], value: uint64(value), size: 4})
	}
	when := func(body func()) {
		add("if", 0)
		start.code[len(start.code)-1].longImmediates = &longImmediates{labels: []*label{{}}}
		body()
		add("end", 0)
	}
	missingPages := func() {
		add("i32.const", b.memory.pages())
		add("memory.size", 0)
		add("i32.sub", 0)
	}
	missingPages()
	add("i32.const", 0)
	add("i32.gt_s", 0)
	when(func() {
		missingPages()
		add("memory.grow", 0)
		add("drop", 0)
	})
	flag := int(b.memory.threadBlockEnd)
	add("i32.const", flag)
	add("i32.load", 0)
	add("i32.eqz", 0)
	when(func() {
		add("i32.const", flag)
		add("i32.const", 1)
		add("i32.store", 0)
		for n, segment := range b.memory.segments {
			add("i32.const", int(segment.address))
			add("i32.const", 0)
			add("i32.const", len(segment.bytes))
			add("memory.init", n)
		}
	})
	b.encodeFunction(start, nil)
	b.functions = append(b.functions, start)
}

func (m *Module) encodeSharedMemory(s *sections) {
	b := s[importSection].next()
	b.name(protocol.ThreadsModule)
	b.name(protocol.ExportMemory)
	b.raw(memoryKind, sharedLimits, 1)
	b.unsigned(maxPages)
	// Each of these sections is one number, as the length of an empty list would be written.
	s[startSection].count, s[dataCountSection].count = len(m.functions)-1, len(m.memory.segments)
}
