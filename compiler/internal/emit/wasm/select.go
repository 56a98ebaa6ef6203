package wasm

// This file is the core of instruction selection. Every IR instruction becomes nodes, in order. A
// pattern that folds an operand just builds from that operand's own operands; if nothing else
// uses the operand's nodes, scheduling drops them.

import (
	"strings"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/source"
)

// A node is an instruction that names its operands, and also the value that it produces.
type node struct {
	instruction
	kind nodeKind
	typ  valueType
	args []*node
	// sets are the variables that receive what the node leaves on the stack, when that is not
	// one value of its own: a call's results, or the args themselves if there is no opcode.
	sets []*node
	name string

	placement // filled in by schedule
	liveRange // filled in by allocateLocals
}

// A nodeKind says how freely a node can move.
type nodeKind uint8

const (
	variable nodeKind = iota // not an instruction, but something that other nodes set
	literal                  // a scalar constant, which is repeated at each use
	pure
	reads // it depends on memory, or may trap
	writes
	transfers // it ends a span of straight-line code
	marks     // it opens a block, which other nodes may move into
)

// A selector turns one function into nodes.
type selector struct {
	*builder
	function *function
	frame    *frame
	// callerStack is the stack pointer on entry, and frameBase the address of the frame.
	callerStack, frameBase *node
	// threadBlock is where the thread's stack and its own variables are, if the memory is shared.
	threadBlock *node

	nodes   []*node
	current *ir.Inst
	pos     source.Pos
	values  ir.Table[*node]
	// unwrapped has, for a narrow integer, a cheaper node whose upper bits are garbage.
	unwrapped map[*ir.Inst]*node
	// freshLoads are the loads of this block that no write has followed.
	freshLoads map[*ir.Inst]bool
	lowest     ir.Table[*lowestAddress]
	targets    ir.Table[*target]
	constants  constantPool
	ranges     rewrite.Ranges
	// scope is the innermost that is open, and armScope the one that the current arm began in.
	scope, armScope *variableScope
}

// selectInstructions returns the variables that hold f's parameters, and f's nodes in order.
func selectInstructions(b *builder, f *ir.Inst, defined *function, frame *frame) (params, nodes []*node) {
	s := &selector{
		builder: b, function: defined, frame: frame, current: f, pos: f.Pos, scope: defined.scope,
		unwrapped: map[*ir.Inst]*node{},
	}
	s.values.Reserve(f.Size())
	for _, param := range f.First().Params() {
		v := s.variable(param.Type(), param.Name())
		params = append(params, v)
		s.values.Set(param, v)
		if f.Has(ir.Export) { // a host does not know how narrow integers are held
			s.values.Set(param, s.wrap(param, v))
		}
	}
	s.findThreadBlock(params)
	s.enterFrame()
	s.arm(frame.structure.Body.Arms[0], nil)
	s.keepFrameBase()
	return params, s.nodes
}

// body selects the instructions of a block, up to its terminator.
func (s *selector) body(block *ir.Inst) {
	s.freshLoads, s.lowest = nil, findLowestAddresses(block)
	for inst := block.BodyStart(); inst != block.Last(); inst = inst.Next() {
		s.current, s.pos = inst, inst.Pos
		if result := s.instruction(inst); result != nil {
			s.values.Set(inst, result)
			if result.name == "" {
				result.name = inst.Name()
			}
		}
		if inst.Op.WritesMemory() {
			s.freshLoads = nil
		}
	}
	s.current, s.pos = block.Last(), block.Last().Pos
}

func (s *selector) instruction(inst *ir.Inst) *node {
	switch inst.Op {
	case ir.Var:
		return s.addressOfVar(inst)
	case ir.Load:
		return s.load(inst)
	case ir.Store:
		return s.store(inst.Arg(0), inst.Arg(1))
	case ir.MemMove:
		return s.memMove(inst)
	case ir.MemSet:
		return s.add(writes, none, "memory.fill", s.operands(inst.Args())...)
	case ir.StackAlloc:
		return s.stackAlloc(s.value(inst.Arg(0)))
	case ir.MemorySize:
		return s.add(reads, i32, "memory.size")
	case ir.MemoryGrow:
		return s.add(writes, i32, "memory.grow", s.value(inst.Arg(0)))
	case ir.HeapBase:
		return s.int32(int64(s.memory.heapBase))
	case ir.Call:
		return s.call(inst)
	case ir.Field:
		return s.components(inst.Arg(0))[inst.Arg(1).Bits]
	case ir.ActiveMask, ir.Gather, ir.Scatter, ir.MaskedLoad, ir.MaskedStore:
		return s.unsupported()
	}
	if inst.HasLanes() || inst.Arg(0).HasLanes() {
		return s.vector(inst)
	}
	return s.scalar(inst)
}

func (s *selector) call(inst *ir.Inst) *node {
	callee, args := inst.Arg(0), inst.Args()[1:]
	if origin, _ := callee.Decoration[string](ir.Import); origin == ir.IndirectCCall {
		callee, args = args[len(args)-1], args[:len(args)-1]
	} else if name, ok := instructionName(callee); ok {
		return s.callInstruction(inst, name)
	}
	var call *node
	if callee.Op == ir.Func {
		call = s.add(writes, none, "call", s.operands(args)...)
		call.value = uint64(s.functionIndex[callee])
	} else {
		types := make([]*ir.Inst, len(args))
		for n, arg := range args {
			types[n] = arg.Type()
		}
		call = s.add(writes, none, "call_indirect", append(s.operands(args), s.value(callee))...)
		call.value, s.hasTable = uint64(s.signatureOf(inst.Type(), types)), true
	}
	switch t := inst.Type(); t.Op {
	case ir.Void:
	case ir.Tuple:
		if s.object != nil {
			return s.loadExtraResults(call, t.Components())
		}
		for _, component := range t.Components() {
			call.sets = append(call.sets, s.variable(component, ""))
		}
	default:
		call.typ = s.valueType(t)
		if callee.Has(ir.Import) {
			return s.wrap(inst, call)
		}
	}
	return call
}

// components returns the nodes that hold a value, of which a tuple has several.
func (s *selector) components(v *ir.Inst) []*node {
	if v.Type().Op != ir.Tuple {
		return []*node{s.value(v)}
	}
	if v.Op != ir.Poison {
		return s.value(v).sets
	}
	var zeros []*node
	for _, t := range v.Type().Components() {
		zeros = append(zeros, s.value(v.Module().Poison(t)))
	}
	return zeros
}

// value returns the node that holds v. A bool, i8 or i16 is zero-extended in an i32.
func (s *selector) value(v *ir.Inst) *node {
	switch v.Op {
	case ir.Const, ir.Poison:
		if v.HasLanes() {
			return s.vectorConstant(v)
		}
		return s.literal(s.valueType(v.Type()), v.Bits)
	case ir.Global, ir.Func, ir.FuncAddress:
		if s.object != nil {
			return s.selectLinkedAddress(v)
		}
		if s.isThreadLocal(v) {
			return s.inThreadBlock(int64(s.addressOf(v)))
		}
		return s.int32(int64(s.addressOf(v)))
	}
	if held := s.values.Get(v); held != nil {
		return held
	}
	return s.unsupported()
}

func (s *selector) operands(values []*ir.Inst) []*node {
	nodes := make([]*node, len(values))
	for n, v := range values {
		nodes[n] = s.value(v)
	}
	return nodes
}

func (s *selector) newNode(kind nodeKind, t valueType, name string, args []*node) *node {
	op := opcodes()[name]
	if op == nil {
		return s.unsupported()
	}
	return &node{op: op, pos: s.pos, kind: kind, typ: t, args: args}
}

// add appends the instruction called name, whose result has type t.
func (s *selector) add(kind nodeKind, t valueType, name string, args ...*node) *node {
	n := s.newNode(kind, t, name, args)
	s.nodes = append(s.nodes, n)
	return n
}

// op appends an instruction whose result depends on its operands alone.
func (s *selector) op(t valueType, name string, args ...*node) *node {
	return s.add(pure, t, name, args...)
}

func (s *selector) literal(t valueType, bits uint64) *node {
	n := s.newNode(literal, t, t.String()+".const", nil)
	n.value = bits
	return n
}

func (s *selector) int32(n int64) *node { return s.literal(i32, uint64(uint32(n))) }

func (s *selector) variable(t *ir.Inst, name string) *node {
	return &node{kind: variable, typ: s.valueType(t), name: name}
}

// unsupported reports the current instruction, and returns something to carry on with.
func (s *selector) unsupported() *node {
	if s.err == nil {
		text, _, _ := strings.Cut(s.current.String(), "\n")
		s.failf("%q %w", text, ErrNotLowered)
	}
	return &node{typ: i32}
}
