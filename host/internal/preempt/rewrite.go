package preempt

// This file chooses the yield points, and writes the function bodies with them.

import "slices"

// The costs and sizes count WebAssembly instructions.
const (
	// fuelPerYield takes tens of microseconds to use up, and a few milliseconds if every load misses the cache.
	fuelPerYield = 1 << 18
	// maxCharge limits a yield point's charge. Costs count every branch, so a large one is usually
	// an overestimate that would cause needless yields.
	maxCharge = 1 << 10
	// maxInheritedCost is the greatest cost of a callee that is added to the cost of its caller.
	maxInheritedCost = 1 << 12
	// minUnrolledSize is the size up to which an innermost loop is unrolled, so that its yield point
	// is a small fraction of it.
	minUnrolledSize = 384
	maxUnrollFactor = 12
)

// log2BytesPerFuel sets the charge for memory.copy and memory.fill.
const log2BytesPerFuel = 2

type rewriter struct {
	code        []byte
	functions   []function
	importCount int
	firstGlobal int
	lines       *lineTable

	// out is the body being written, and depth is the number of labels open in it.
	out   []byte
	depth int
	// labelDepths has the output depth of each label that is open in the input.
	labelDepths []int
}

func (r *rewriter) rewriteCode() []byte {
	for index := range r.functions {
		r.computeCost(&r.functions[index])
	}
	code := appendUnsigned(make([]byte, 0, 2*len(r.code)), len(r.functions))
	for _, f := range r.functions {
		r.lines.startFunction(f.start)
		r.out, r.depth, r.labelDepths = append(r.out[:0], f.locals...), 0, append(r.labelDepths[:0], 0)
		r.copyRange(f.body, 0, len(f.body)-1)
		r.emit(opEnd)
		code = appendSized(code, r.out)
		r.lines.finishFunction(len(code)-len(r.out), len(code))
	}
	return code
}

// getCallee returns nil unless call is a direct call of a function that the module defines.
func (r *rewriter) getCallee(call instruction) *function {
	if index := call.operand - r.importCount; call.opcode == opCall && index >= 0 && index < len(r.functions) {
		return &r.functions[index]
	}
	return nil
}

// computeCost searches the call graph depth first. It charges the back edges, so that every cycle
// has a yield point, and the calls of costly functions, since costs can double at each level.
func (r *rewriter) computeCost(f *function) {
	if f.isVisited {
		return
	}
	f.isVisited = true
	for index, call := range f.body {
		if callee := r.getCallee(call); callee != nil {
			r.computeCost(callee)
			f.body[index].isCharged = !callee.isFinished || callee.cost > maxInheritedCost
		}
	}
	f.cost, f.isFinished = r.sumCosts(f.body), true
}

func (r *rewriter) sumCosts(body []instruction) int {
	cost := len(body)
	for _, call := range body {
		if callee := r.getCallee(call); callee != nil && !call.isCharged {
			cost += callee.cost
		}
	}
	return cost
}

func (r *rewriter) emit(bytes ...byte) { r.out = append(r.out, bytes...) }

func (r *rewriter) emitConstant(value int) { r.out = appendSigned(append(r.out, opI32Const), value) }

func (r *rewriter) emitGlobal(opcode byte, global int) {
	r.out = appendUnsigned(append(r.out, opcode), r.firstGlobal+global)
}

func (r *rewriter) copyRange(body []instruction, first, end int) {
	for index := first; index < end; index++ {
		next := body[index]
		r.lines.mapInstruction(next.start, len(r.out))
		encoded := r.code[next.start:next.end]
		switch next.opcode {
		case opBr, opBrIf, opBrTable:
			r.copyBranch(encoded)
			continue
		case opLoop:
			if encoded[1] == emptyBlockType {
				r.copyLoop(body, index+1, next.operand)
				index = next.operand
				continue
			}
			fallthrough
		case opBlock, opIf:
			r.depth++
			r.labelDepths = append(r.labelDepths, r.depth)
		case opEnd:
			r.depth--
			r.labelDepths = r.labelDepths[:len(r.labelDepths)-1]
		case opCall:
			if next.isCharged {
				r.emitYieldPoint(r.getCallee(next).cost)
			}
		case opCallIndirect:
			r.emitYieldPoint(maxCharge)
		case prefixMisc:
			if next.operand == miscMemoryCopy || next.operand == miscMemoryFill {
				r.chargeForLength(body[max(index-1, 0)])
			}
		}
		r.emit(encoded...)
		if next.opcode == opLoop { // it has parameters or results, which Lanewise's loops never do
			r.emitYieldPoint(next.operand - index)
		}
	}
}

func (r *rewriter) copyBranch(encoded []byte) {
	r.emit(encoded[0])
	operands := reader{data: encoded, offset: 1}
	if encoded[0] == opBrTable {
		r.out = appendUnsigned(r.out, operands.readUnsigned())
	}
	for operands.hasMore() {
		label := r.depth + 1 // invalid, if it is in the input
		if index := len(r.labelDepths) - 1 - operands.readUnsigned(); index >= 0 {
			label = r.depth - r.labelDepths[index]
		}
		r.out = appendUnsigned(r.out, label)
	}
}

// copyLoop writes the loop whose body is body[first:end] as follows. The yield point is on the back
// edge, so a loop that exits within its first copies never reaches it.
//
//	block $exit
//	  loop $head
//	    block $continue  BODY  br $exit  end   ;; once for each copy
//	    YIELD POINT
//	    br $head
//	  end
//	end
func (r *rewriter) copyLoop(body []instruction, first, end int) {
	copyCount := 1
	if size := end - first; size < minUnrolledSize && !slices.ContainsFunc(body[first:end], isLoop) {
		copyCount = min(minUnrolledSize/max(size, 1)+1, maxUnrollFactor)
	}
	r.emit(opBlock, emptyBlockType, opLoop, emptyBlockType)
	r.depth += 3
	r.labelDepths = append(r.labelDepths, r.depth)
	for range copyCount {
		r.emit(opBlock, emptyBlockType)
		r.copyRange(body, first, end)
		r.emit(opBr, 2, opEnd)
	}
	r.depth -= 3
	r.labelDepths = r.labelDepths[:len(r.labelDepths)-1]
	r.emitCharge(copyCount * (1 + r.sumCosts(body[first:min(end, first+maxCharge)])))
	// A second back edge keeps the reloads that follow a yield off the common path.
	r.emitYield(opBr, 1)
	r.emit(opBr, 0, opEnd, opEnd)
}

func isLoop(i instruction) bool { return i.opcode == opLoop }

// chargeForLength precedes memory.copy or memory.fill, whose length is on top of the stack.
func (r *rewriter) chargeForLength(previous instruction) {
	const maxShortConstantSize = 3 // with the opcode, so under 8 KiB
	if previous.opcode == opI32Const && previous.end-previous.start <= maxShortConstantSize {
		return
	}
	r.emitGlobal(opGlobalSet, lengthGlobal)
	r.emitGlobal(opGlobalGet, fuelGlobal)
	r.emitGlobal(opGlobalGet, lengthGlobal)
	r.emit(opI32Const, log2BytesPerFuel, opI32ShrU, opI32Sub)
	r.emitGlobal(opGlobalSet, fuelGlobal)
	r.emitYield()
	r.emitGlobal(opGlobalGet, lengthGlobal)
}

func (r *rewriter) emitYieldPoint(cost int) {
	r.emitCharge(cost)
	r.emitYield()
}

func (r *rewriter) emitCharge(cost int) {
	r.emitGlobal(opGlobalGet, fuelGlobal)
	r.emitConstant(min(cost, maxCharge))
	r.emit(opI32Sub)
	r.emitGlobal(opGlobalSet, fuelGlobal)
}

// emitYield returns to Go if the fuel is negative, and then runs the encoded instructions of suffix.
func (r *rewriter) emitYield(suffix ...byte) {
	r.emitGlobal(opGlobalGet, fuelGlobal)
	r.emit(opI32Const, 0, opI32LtS, opIf, emptyBlockType)
	r.emit(opI32Const, 0, opMemoryGrow, 0, opDrop)
	r.emitConstant(fuelPerYield)
	r.emitGlobal(opGlobalSet, fuelGlobal)
	r.emitGlobal(opGlobalGet, interruptGlobal)
	r.emit(opIf, emptyBlockType, opUnreachable, opEnd)
	r.emit(suffix...)
	r.emit(opEnd)
}
