package spirv

// This file declares the group sizes and array lengths that are computed from specialization constants.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// A sizeKey identifies an axis of an entry point's groups, or a dimension of a global array.
type sizeKey struct {
	symbol *ir.Inst
	index  uint64
}

// findSpecializedSizes returns the value of each size that the entry points specialize.
func findSpecializedSizes(entries []*ir.Inst) map[sizeKey]*ir.Inst {
	sizes := map[sizeKey]*ir.Inst{}
	for _, entry := range entries {
		for _, inst := range analysis.ReachedFrom(entry) {
			if kind := inst.IntrinsicKind(); kind == intrinsic.SpecializedGroupSize {
				sizes[sizeKey{entry, inst.Arg(1).Bits}] = inst.Arg(2)
			} else if kind == intrinsic.SpecializedLength {
				sizes[sizeKey{inst.Arg(1), inst.Arg(2).Bits}] = inst.Arg(3)
			}
		}
	}
	return sizes
}

// declareSharedType returns t, which is the type of a groupshared global after dimension subscripts.
func (e *emitter) declareSharedType(global, t *ir.Inst, dimension uint64) *id {
	if t.Op != ir.Array {
		return e.typeOf(t)
	}
	element := e.declareSharedType(global, t.Arg(0), dimension+1)
	if length := e.specializedSizes[sizeKey{global, dimension}]; length != nil {
		return e.declareOnce(declarations, element.name+"_array", "TypeArray", nil, element, e.declareSize(length))
	}
	if element == e.typeOf(t.Arg(0)) {
		return e.typeOf(t)
	}
	return e.arrayOf(t, element)
}

func (e *emitter) addGroupSize(entry *ir.Inst) {
	defaults, isSpecialized := analysis.GroupSize(entry), false
	for axis := range uint64(len(defaults)) {
		isSpecialized = isSpecialized || e.specializedSizes[sizeKey{entry, axis}] != nil
	}
	if !isSpecialized {
		e.addExecutionMode(entry, "LocalSize", defaults[0], defaults[1], defaults[2])
		return
	}
	u32, sizes := e.ir.Type(ir.U32), make([]operand, len(defaults))
	for axis, count := range defaults {
		if size := e.specializedSizes[sizeKey{entry, uint64(axis)}]; size != nil {
			sizes[axis] = e.convertSize(u32, size)
		} else {
			sizes[axis] = e.word(count)
		}
	}
	if e.entryCount > 1 { // this needs Vulkan 1.3, but the BuiltIn would apply to every entry point
		e.minorVersion = max(e.minorVersion, 2)
		e.add(executionModes, "ExecutionModeId", nil, nil, slices.Concat([]operand{e.ids[entry], "Mode.LocalSizeId"}, sizes)...)
		return
	}
	e.addExecutionMode(entry, "LocalSize", defaults[0], defaults[1], defaults[2])
	vector := e.typeOf(e.ir.Compound(ir.Vector, u32, e.ir.Int32(len(sizes))))
	e.decorate(e.declareOnce(declarations, "group_size", "SpecConstantComposite", vector, sizes...), "BuiltIn", "BuiltIn.WorkgroupSize")
}

// declareSize declares a value that is integer arithmetic on literals and specialization constants.
func (e *emitter) declareSize(value *ir.Inst) *id {
	switch op := value.AppliedOp(); op {
	case ir.Const:
		return e.value(value)
	case ir.Load:
		return e.global(value.Arg(0))
	case ir.Convert:
		return e.convertSize(value.Type(), value.Arg(0))
	default:
		return e.declareSizeOperation(instructionFor(op.String(), value.Type()), value.Type(), e.each(value.Args(), e.declareSize)...)
	}
}

// convertSize changes the signedness of a size by adding zero, since OpSpecConstantOp has no bitcast.
func (e *emitter) convertSize(t, value *ir.Inst) *id {
	if value.Type() == t {
		return e.declareSize(value)
	}
	return e.declareSizeOperation("IAdd", t, e.declareSize(value), e.word(0))
}

func (e *emitter) declareSizeOperation(op string, t *ir.Inst, operands ...operand) *id {
	opcode := enumerant{op, termsOf("Op." + op)[0].number}
	return e.declareOnce(declarations, "", "SpecConstantOp", e.typeOf(t), slices.Concat([]operand{opcode}, operands)...)
}
