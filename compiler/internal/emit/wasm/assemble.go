package wasm

// This file turns steps, whose values now have locals, into a function's list of instructions.

import "sync"

var actionOpcodes = sync.OnceValue(func() []*opcode {
	named := opcodes()
	return []*opcode{get: named["local.get"], set: named["local.set"], tee: named["local.tee"], drop: named["drop"]}
})

func assemble(steps []step) []instruction {
	code := make([]instruction, 0, len(steps))
	for _, st := range steps {
		if st.partner == nil || st.partner.slot != st.node.slot {
			code = appendWithPeephole(code, st.instruction())
		}
	}
	if last := len(code) - 1; code[last].op.name == "return" {
		return code[:last]
	}
	return code
}

func (st step) instruction() instruction {
	in := st.node.instruction
	if st.action != run {
		in = instruction{op: actionOpcodes()[st.action]}
	}
	if in.op.immediate == localIndex {
		in.value = uint64(st.node.slot.index)
	}
	in.pos = st.owner.pos
	return in
}

// appendWithPeephole adds next to code, or merges it with the instruction before.
func appendWithPeephole(code []instruction, next instruction) []instruction {
	if len(code) == 0 {
		return append(code, next)
	}
	switch last := &code[len(code)-1]; {
	case last.op.name == "local.set" && next.op.name == "local.get" && last.value == next.value:
		last.op = actionOpcodes()[tee]
	case last.op.name == "else" && next.op.name == "end":
		*last = next
	default:
		return append(code, next)
	}
	return code
}
