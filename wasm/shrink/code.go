package main

// This file rewrites jumps. So that a goroutine can be resumed anywhere, Go nests one block for
// each resumption point in a function, inside a loop that starts with a br_table. Every jump sets the table's
// index and goes round that loop, though one that goes forwards could leave its block directly.

import "slices"

const (
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opI32Const     = 0x41
	opExtended     = 0xfc
	noResult       = 0x40
)

// An instruction is its encoding, and its immediates if they are numbers.
type instruction struct {
	bytes   []byte
	numbers []int
}

func (in instruction) is(op byte, numbers ...int) bool {
	return in.bytes[0] == op && (numbers == nil || slices.Equal(in.numbers, numbers))
}

func newInstruction(op byte, numbers ...int) instruction {
	in := instruction{[]byte{op}, numbers}
	for _, number := range numbers {
		in.bytes = appendNumber(in.bytes, number)
	}
	return in
}

func newI64Const(value int) instruction {
	return instruction{appendSigned([]byte{opI64Const}, value), []int{value}}
}

func (r *reader) instruction() (in instruction) {
	start, count := *r, 0
	switch op := r.take(1)[0]; {
	case op == opBrTable:
		count = r.number() + 1
	case op == opCallIndirect, 0x28 <= op && op <= 0x3e: // loads and stores
		count = 2
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opI32Const:
		count = 1
	case op == opI64Const:
		in.numbers = []int{r.signed()}
	case op == 0x43 || op == 0x44: // float constants
		r.take(4 * int(op-0x42))
	case op == opExtended:
		count = map[int]int{10: 2, 11: 1}[r.number()] // memory.copy and memory.fill name memories
	case op > 0xc4:
		panic("an unknown instruction")
	}
	for range count {
		in.numbers = append(in.numbers, r.number())
	}
	in.bytes = start[:len(start)-len(*r)]
	return in
}

func rewriteCode(r reader) []byte {
	count := r.number()
	out := appendNumber(nil, count)
	for range count {
		out = appendSized(out, rewriteFunction(r.sized()))
	}
	return out
}

func rewriteFunction(r reader) []byte {
	groupCount := r.number()
	start, localCount := r, 1 // a function with Go's ABI has one parameter
	for range groupCount {
		localCount += r.number()
		r.take(1) // their type
	}
	groups := slices.Clone(start[:len(start)-len(r)])
	var w jumpRewriter
	for len(r) > 0 {
		w.add(r.instruction())
	}
	code := w.code
	if hasGoABI := w.resumePoints != nil; hasGoABI {
		var usesBase bool
		if code, usesBase = shareReturnAddressBase(foldStackOffsets(code), localCount); usesBase {
			groupCount, groups = groupCount+1, append(groups, 1, typeI64)
		}
	}
	out := append(appendNumber(nil, groupCount), groups...)
	for _, in := range code {
		out = append(out, in.bytes...)
	}
	return out
}

type jumpRewriter struct {
	code []instruction
	// open has the opcode of each construct that is open, outermost first.
	open []byte
	// places has, for each index of the br_table, the position in open of the block that ends there.
	resumePoints []int
	// ahead is how many constructs have stayed open since the br_table.
	ahead int
}

// endsWith reports whether the code so far ends with these operations.
func (w *jumpRewriter) endsWith(ops ...byte) bool {
	tail := w.code[max(0, len(w.code)-len(ops)):]
	return slices.EqualFunc(tail, ops, func(in instruction, op byte) bool { return in.is(op) })
}

func (w *jumpRewriter) back(n int) instruction { return w.code[len(w.code)-n] }

func (w *jumpRewriter) replace(count int, with ...instruction) {
	w.code = append(w.code[:len(w.code)-count], with...)
}

func (w *jumpRewriter) add(in instruction) {
	w.code = append(w.code, in)
	innermost := len(w.open) - 1
	switch op := in.bytes[0]; {
	case op == opNop:
		w.replace(1)
	case opBlock <= op && op <= opIf:
		w.open = append(w.open, op)
	case op == opEnd && innermost >= 0:
		w.open, w.ahead = w.open[:innermost], min(w.ahead, innermost)
		if w.endsWith(opIf, opBr, opEnd) && w.back(3).is(opIf, noResult) && w.back(2).numbers[0] > 0 {
			w.replace(3, newInstruction(opBrIf, w.back(2).numbers[0]-1))
		}
	case w.resumePoints == nil:
		if w.endsWith(opLocalGet, opBrTable) && w.back(2).is(opLocalGet, 0) {
			for _, depth := range in.numbers {
				w.resumePoints = append(w.resumePoints, innermost-depth)
			}
			w.ahead = len(w.open)
		}
	case w.endsWith(opI32Const, opLocalSet, opBr) && w.back(2).is(opLocalSet, 0):
		loop, resumePoint := innermost-in.numbers[0], w.resumePoints[min(w.back(3).numbers[0], len(w.resumePoints)-1)]
		if loop < w.ahead && w.open[loop] == opLoop && resumePoint < w.ahead {
			w.replace(3, newInstruction(opBr, innermost-resumePoint))
		}
	case w.ahead > 0 && in.is(opBrIf, innermost) && (w.endsWith(opCall, opGlobalGet, opLocalSet, opBrIf) || w.endsWith(opCallIndirect, opGlobalGet, opLocalSet, opBrIf)):
		// The outermost block ends by returning 1, to unwind. Its depth is different after each
		// call, and the same bytes each time compress far better.
		w.replace(1, instruction{bytes: []byte{opIf, noResult, opI32Const, 1, opReturn, opEnd}})
	}
}
