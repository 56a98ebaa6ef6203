package main

// This file rewrites two instruction sequences that Go emits at every call and stack access. Each
// replacement computes the same values, and compresses better.

import "slices"

const (
	opGlobalSet     = 0x24
	opFirstLoad     = 0x28
	opLastLoad      = 0x35
	opI64Store      = 0x37
	opLastStore     = 0x3e
	opI64Const      = 0x42
	opF64Const      = 0x44
	opI64Add        = 0x7c
	opI32WrapI64    = 0xa7
	opI64ExtendI32U = 0xad
	typeI64         = 0x7e

	// stackPointerLocal caches the goroutine's stack pointer in every function with Go's ABI.
	stackPointerLocal = 1
)

func startsWith(code []instruction, ops ...byte) bool {
	return slices.EqualFunc(code[:min(len(ops), len(code))], ops, func(in instruction, op byte) bool { return in.is(op) })
}

// foldStackOffsets moves the N of wrap(extend(SP) + N) into the load or store that uses the address.
func foldStackOffsets(code []instruction) (folded []instruction) {
	for i := 0; i < len(code); i++ {
		folded = append(folded, code[i])
		if !code[i].is(opLocalGet, stackPointerLocal) || !startsWith(code[i+1:], opI64ExtendI32U, opI64Const, opI64Add, opI32WrapI64) {
			continue
		}
		if offset, access := code[i+2].numbers[0], findAccess(code[i+5:]); access != nil && offset >= 0 {
			alignment := access.numbers[0]
			*access = newInstruction(access.bytes[0], alignment, access.numbers[1]+offset)
			i += 4
		}
	}
	return folded
}

// findAccess returns the load or store whose address is on top of the operand stack before code, or
// nil if anything but straight-line arithmetic comes first.
func findAccess(code []instruction) *instruction {
	depth := 0 // of the operands above the address
	for i, in := range code {
		switch op := in.bytes[0]; {
		case opFirstLoad <= op && op <= opLastLoad && depth == 0, opLastLoad < op && op <= opLastStore && depth == 1:
			return &code[i]
		case op == opLocalGet, op == opGlobalGet, opI32Const <= op && op <= opF64Const:
			depth++
		case depth > 0 && (opFirstLoad <= op && op <= opLastLoad || op == opI32WrapI64 || op == opI64ExtendI32U):
		case depth > 1 && op == opI64Add:
			depth--
		default:
			return nil
		}
	}
	return nil
}

// shareReturnAddressBase rewrites each return address, which is the function's index shifted left by
// 16 plus a resume point, as the sum of baseLocal and that resume point. Calls then have the same
// bytes in every function. It reports whether it used baseLocal.
func shareReturnAddressBase(code []instruction, baseLocal int) (shared []instruction, usesBase bool) {
	var base int
	for i, in := range code {
		if i < 2 || !startsWith(code[i-2:], opGlobalSet, opLocalGet, opI64Const, opI64Store, opI32Const) {
			shared = append(shared, in)
			continue
		}
		if !usesBase {
			base, usesBase = in.numbers[0]&^0xffff, true
		}
		shared = append(shared, newInstruction(opLocalGet, baseLocal), newI64Const(in.numbers[0]-base), newInstruction(opI64Add))
	}
	if !usesBase {
		return code, false
	}
	return append([]instruction{newI64Const(base), newInstruction(opLocalSet, baseLocal)}, shared...), true
}
