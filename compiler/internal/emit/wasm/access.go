package wasm

// This file selects loads and stores, and folds constants into their offsets.

import "github.com/lanewise/lanewise/ir"

func (s *selector) load(inst *ir.Inst) *node {
	if s.freshLoads == nil {
		s.freshLoads = map[*ir.Inst]bool{}
	}
	s.freshLoads[inst] = true
	t := s.valueType(inst.Type())
	switch {
	case isNarrow(inst.Type()):
		return s.extendingLoad(t, inst, "_u")
	case t == v128 && inst.Type().ByteSize() < vectorBytes:
		return s.loadLow(inst)
	}
	return s.access(reads, t, t.String()+".load", inst.Arg(0), inst.Type())
}

// canFold reports whether v is a load that its one user can do itself, here.
func (s *selector) canFold(v *ir.Inst) bool {
	return v.Op == ir.Load && s.freshLoads[v] && v.OnlyUser() != nil
}

func (s *selector) extendingLoad(to valueType, load *ir.Inst, sign string) *node {
	return s.access(reads, to, to.String()+".load"+bitCount(load)+sign, load.Arg(0), load.Type())
}

// loadLow loads less than 128 bits into the low part of a vector.
func (s *selector) loadLow(load *ir.Inst) *node {
	fill := "_zero"
	if load.Type().ByteSize() < 4 {
		fill = "_splat"
	}
	return s.access(reads, v128, "v128.load"+bitCount(load)+fill, load.Arg(0), load.Type())
}

func (s *selector) store(address, v *ir.Inst) *node {
	t := s.valueType(v.Type())
	switch {
	case v.Op == ir.Extract && s.isPrivate(v):
		n := s.access(writes, none, "v128.store"+bitCount(v)+"_lane", address, v.Type(), s.value(v.Arg(0)))
		n.lane = s.laneOf(v)
		return n
	case isNarrow(v.Type()):
		return s.access(writes, none, "i32.store"+bitCount(v), address, v.Type(), s.lowBits(v))
	case t == v128 && v.Type().ByteSize() < vectorBytes:
		return s.access(writes, none, "v128.store"+bitCount(v)+"_lane", address, v.Type(), s.value(v))
	}
	return s.access(writes, none, t.String()+".store", address, v.Type(), s.value(v))
}

// memMove uses one load and one store if it can, since engines implement memory.copy with a call.
func (s *selector) memMove(inst *ir.Inst) *node {
	m, size := inst.Module(), inst.Arg(2)
	for _, moved := range []*ir.Inst{m.Type(ir.I32), m.Type(ir.I64), m.LanesType(m.Type(ir.I32), 4)} {
		if size.Op == ir.Const && size.Bits == uint64(moved.ByteSize()) {
			t := s.valueType(moved)
			return s.access(writes, none, t.String()+".store", inst.Arg(0), moved, s.access(reads, t, t.String()+".load", inst.Arg(1), moved))
		}
	}
	return s.add(writes, none, "memory.copy", s.operands(inst.Args())...)
}

// access appends a load or store of a value of type stored. rest follows the address on the stack.
func (s *selector) access(kind nodeKind, t valueType, name string, address, stored *ir.Inst, rest ...*node) *node {
	base, offset := s.splitAddress(address)
	n := s.add(kind, t, name, append([]*node{base}, rest...)...)
	n.value, n.size = uint64(offset), uint8(stored.ByteSize())
	return n
}

// maxFoldedOffsets bounds the work for one address, which keeps a long chain of them linear.
const maxFoldedOffsets = 8

// splitAddress returns an address as a base and an offset for the instruction to add. That sum
// does not wrap as the IR's does, so the base must not be below zero. It cannot be when the offset
// is within the null page, since every good address is above that.
func (s *selector) splitAddress(address *ir.Inst) (base *node, offset int64) {
	if base, offset = s.fromLowest(address); base != nil {
		return base, offset
	}
	for range maxFoldedOffsets {
		if address.Op != ir.Offset || address.Arg(1).Op != ir.Const {
			break
		}
		more := address.Arg(1).Signed()
		if more < 0 || offset+more >= ir.NullPageSize {
			break
		}
		address, offset = address.Arg(0), offset+more
	}
	switch {
	case address.HasLanes():
		return s.unsupported(), 0
	case s.isThreadLocal(address):
		return s.threadBlock, offset + int64(s.addressOf(address)) - stackLimit
	case address.Op == ir.Global && s.object == nil:
		return s.int32(0), offset + int64(s.addressOf(address))
	case address.Op == ir.Var:
		return s.frameBase, offset + s.frame.offsets[address]
	}
	return s.value(address), offset
}

// addressOfVar selects a Var. One that nothing uses has no slot in the frame.
func (s *selector) addressOfVar(v *ir.Inst) *node {
	offset, placed := s.frame.offsets[v]
	if !placed {
		return nil
	}
	if s.noteVariable(v); offset == 0 {
		return s.frameBase
	}
	return s.op(i32, "i32.add", s.frameBase, s.int32(offset))
}
