package wasm

// This file keeps wazero 1.12 from miscompiling a function. What it inserts changes no value, and
// V8 compiles it to nothing.
//
// wazero lowers many instructions to sequences that update a temporary in place, but its register
// allocator stores a spilled value only once, after its last full definition. A temporary that is
// evicted in mid-sequence is therefore reloaded with the wrong contents. The allocator normally
// evicts the value whose last use is farthest away, which is never a temporary. It departs from
// that rule in two cases:
//
//  1. Values that are live in a loop count as live in every basic block that the loop dominates.
//     In the last such block they keep a stale last use, so they are never evicted, and can leave
//     only temporaries to choose from. So the last block is made an empty one.
//  2. An operand has a preferred register if its block passes it to a call, returns it, or jumps
//     to a block that is already allocated. Reloading it evicts whatever is in that register. So an
//     instruction that may reload an operand in mid-sequence gets a basic block of its own.
//
// "block end" starts a new basic block, because wazero never merges blocks.

import "slices"

// A hazard is a way in which wazero's lowering of an instruction depends on register allocation.
type hazard uint8

const (
	// reloadsOperand means that a float or vector operand may be reloaded in mid-sequence.
	reloadsOperand hazard = 1 << iota
	// reloadsContext means the same of wazero's own context pointer, which a trap needs.
	reloadsContext
	// branchesOnOperand means that the sequence branches, and would reload an operand that
	// outlives it on one path only.
	branchesOnOperand
	// redefinesResult means that the result is itself a temporary, so its last use must be near.
	redefinesResult
)

// getHazards covers every instruction of opcode.go, from wazero's backend/isa/amd64 and arm64.
func getHazards(op *opcode) hazard {
	switch op.name {
	case "select", "v128.bitselect", "i8x16.popcnt", "f32x4.convert_i32x4_u", "f64x2.convert_low_i32x4_u",
		"f32x4.min", "f32x4.max", "f64x2.min", "f64x2.max", // amd64
		"i64x2.mul", "f64x2.replace_lane", // both
		"f32x4.replace_lane", "i8x16.narrow_i16x8_s", "i8x16.narrow_i16x8_u", "i16x8.narrow_i32x4_s", "i16x8.narrow_i32x4_u": // arm64
		return reloadsOperand
	case "f32.convert_i64_u", "f64.convert_i64_u", // amd64
		"i32.clz", "i32.ctz", "i64.clz", "i64.ctz": // amd64 without LZCNT and TZCNT
		return branchesOnOperand
	case "i32.rem_s", "i32.rem_u", "i64.rem_s", "i64.rem_u": // arm64
		return reloadsContext | redefinesResult
	case "i64x2.bitmask": // arm64
		return redefinesResult
	}
	return 0
}

// A hazardGuard copies a function's steps, and inserts those that wazero needs.
type hazardGuard struct {
	steps []step
	// hasCode reports that the current basic block computes something.
	hasCode bool
	// loopCount is the number of loops so far, and loopCountAt its value where each label's
	// construct was opened.
	loopCount   int
	loopCountAt map[*label]int
}

func guardHazards(buffer, steps []step) []step {
	g := &hazardGuard{steps: slices.Grow(buffer, len(steps)+len(steps)/8), loopCountAt: map[*label]int{}}
	for _, st := range steps {
		switch {
		case st.action != run || st.node.kind == literal:
			g.steps = append(g.steps, st)
		case st.node.kind >= transfers:
			g.appendControl(st)
		default:
			g.appendOperation(st)
		}
	}
	return g.steps
}

// appendControl handles the first case. A jump leaves the blocks that a loop dominates only if that
// loop is inside the construct that it targets. A conditional branch always has a successor that stays.
func (g *hazardGuard) appendControl(st step) {
	switch n := st.node; n.op.name {
	case "loop":
		g.loopCount++
		g.loopCountAt[n.labels[0]], g.hasCode = g.loopCount, false
	case "if":
		g.loopCountAt[n.labels[0]], g.hasCode = g.loopCount, false
	case "block":
		g.loopCountAt[n.labels[0]] = g.loopCount
	case "br", "else", "end":
		if g.loopCount > g.loopCountAt[n.labels[0]] {
			g.splitBlock(st.owner)
		}
		g.hasCode = false
	case "return", "unreachable":
		if g.loopCount > 0 {
			g.splitBlock(st.owner)
		}
		g.hasCode = false
	case "br_if", "br_table":
		g.hasCode = false
	}
	g.steps = append(g.steps, st)
}

func (g *hazardGuard) appendOperation(st step) {
	n, hazards := st.node, getHazards(st.node.op)
	// An operand that is used only here, and computed nearby, has no preferred register.
	mayHavePreference := func(operand *node) bool {
		isTemporary := operand.kind == literal || operand.kind != variable && operand.uses == 1 && operand.span == n.span
		return operand.typ != i32 && operand.typ != i64 && !isTemporary
	}
	isolate := hazards&reloadsContext != 0 || hazards&reloadsOperand != 0 && slices.ContainsFunc(n.args, mayHavePreference)
	if isolate {
		g.splitBlock(st.owner)
	}
	if hazards&branchesOnOperand != 0 {
		g.copyInteger(n.args[0].typ, st.owner)
	}
	g.steps, g.hasCode = append(g.steps, st), true
	if hazards&redefinesResult != 0 {
		g.copyInteger(n.typ, st.owner)
	}
	if isolate {
		g.splitBlock(st.owner)
	}
	if n.op.name == "memory.fill" { // wazero lowers it to a loop
		g.loopCount++
	}
}

// splitBlock starts a new basic block, unless the current one is empty.
func (g *hazardGuard) splitBlock(owner *node) {
	if g.hasCode {
		empty := &label{}
		g.insert("block", owner, empty)
		g.insert("end", owner, empty)
		g.hasCode = false
	}
}

// copyInteger replaces the integer on top of the stack with an equal one, which is a new value to wazero.
func (g *hazardGuard) copyInteger(t valueType, owner *node) {
	g.insert(t.String()+".const", owner)
	g.insert(t.String()+".or", owner)
}

func (g *hazardGuard) insert(name string, owner *node, labels ...*label) {
	g.steps = append(g.steps, step{action: run, node: &node{op: opcodes()[name], longImmediates: &longImmediates{labels: labels}}, owner: owner})
}
