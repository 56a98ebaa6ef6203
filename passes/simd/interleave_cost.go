package simd

// This file is the cost model of the interleave pass.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const (
	// maxInterleavedSize bounds the instructions of one loop, and maxInterleavedTotal those of all
	// the loops of a module, which bounds the growth in code size and compile time.
	maxInterleavedSize  = 600
	maxInterleavedTotal = 2400
	// interleavedLanes is the width of the interleaved gang. Four vectors of floats hide the latency
	// of most instructions, and more would spill.
	interleavedLanes = 16
	// maxCarriedVectors is how many loop-carried vectors an inner loop may come to have.
	maxCarriedVectors = 16
	// maxShortBody is the vector instructions up to which a reduction loop's own overhead matters.
	maxShortBody = 12
	// minLongBody is the vector instructions past which a processor cannot overlap two iterations itself.
	minLongBody = 40
	// issueWidth is how many vector instructions start in one cycle.
	issueWidth = 3
)

// countVectors returns how many 128-bit vectors a value takes.
func countVectors(value *ir.Inst) int {
	if !value.HasLanes() {
		return 0
	}
	bits := value.Type().Width()
	if value.Type().IsBool() {
		bits = maskBits
	}
	return max(1, bits*value.Type().LaneCount()/rewrite.VectorBits)
}

// estimateLatency returns about how many cycles the result of inst takes.
func estimateLatency(inst *ir.Inst) int {
	switch op := inst.Op; {
	case op == ir.Gather || op == ir.Div || op == ir.Sqrt || op.IsDivision():
		return 14
	case op == ir.Mul || op == ir.UMulHigh || op == ir.SMulHigh || op == ir.FToS || inst.Type().IsFloat() && inst.IsLanewise():
		return 3
	}
	return 1
}

// chooseFactor returns how many gangs to interleave, or why that would not pay.
func (l *gangLoop) chooseFactor() (factor int, reason string) {
	factor = interleavedLanes / l.Entry.Module().Lanes
	if factor < 2 {
		return 0, "a gang is wide enough as it is"
	}
	var doneAt ir.Table[int]
	hasInnerLoop, hasBranch, criticalPath, operations, partialOperations := false, false, 0, 0, 0
	for _, block := range l.blocks[1:] {
		hasBranch = hasBranch || rewrite.IsBranch(block.Last())
		if block.Last().Op == ir.Loop {
			if hasInnerLoop = true; factor*l.countCarriedVectors(block.Last().Target()) > maxCarriedVectors {
				return 0, "an inner loop would need too many registers"
			}
		}
		for inst := range block.Children() {
			if !inst.HasLanes() || l.kinds.Get(inst) != perGangValue || inst.Op == ir.Splat {
				continue
			}
			start := 0
			for n := range inst.NumArgs() {
				start = max(start, doneAt.Get(inst.Arg(n)))
			}
			if inst.Op == ir.Param {
				start = criticalPath
			}
			doneAt.Set(inst, start+estimateLatency(inst))
			criticalPath, operations = max(criticalPath, doneAt.Get(inst)), operations+countVectors(inst)
			if inst.Op != ir.Load && !inst.Type().IsBool() && inst.Type().ByteSize() < vectorBytes {
				partialOperations++
			}
		}
	}
	isShortReduction := operations <= maxShortBody && len(l.blocks[0].Params()) > 1
	isLatencyBound := operations >= minLongBody && (hasBranch || criticalPath*issueWidth > operations)
	if hasInnerLoop || partialOperations > 0 || isShortReduction || isLatencyBound {
		return factor, ""
	}
	return 0, "the processor can overlap them itself"
}

func (l *gangLoop) countCarriedVectors(header *ir.Inst) (count int) {
	for _, param := range header.Params() {
		if l.kinds.Get(param) != sharedValue {
			count += countVectors(param)
		}
	}
	return count
}
