package gang

// This file has Slang's run-time checks. What they find has a non-fatal result on the CPU, so they
// warn and do not trap: a failed check sets a flag, and each kernel ends by printing the warnings
// whose flags are newly set. That keeps calls out of hot loops, and output on the first thread.

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// addRuntimeChecks needs a module that still has its types. A check is one instruction until
// expandRuntimeChecks, so that it hardly changes what is inlined or unrolled.
func addRuntimeChecks(m *ir.Module) {
	boolean, nullable := m.Type(ir.Bool), nullableParams{}
	for _, inst := range rewrite.AllInsts(m) {
		b := ir.Before(inst)
		check := func(condition *ir.Inst, format string, args ...any) {
			b.EmitIntrinsic(intrinsic.WarnUnless, b.Type(ir.Void), condition, b.StringConst(fmt.Sprintf(format, args...)))
		}
		if pointer := nullable.findNullablePointer(inst); pointer != nil {
			check(b.Emit(ir.Ne, boolean, pointer, b.ZeroValue(pointer.Type())), "access through a null pointer")
		}
		switch indexed := analysis.GetCheckedIndexType(inst); {
		case inst.IntrinsicKind() == intrinsic.MissingReturn:
			check(b.Zero(boolean), "the function %q ended without returning a value", inst.Arg(1).Text())
		case inst.Op.IsOneOf(ir.Div, ir.Rem) && inst.Pos.InProgram():
			if divisor := inst.Arg(1); !rewrite.ScalarIn(divisor.Type()).IsFloat() {
				check(isNonZero(b, divisor), "integer division by zero")
			}
		case m.Noted: // the interpreter checks indices itself
		case analysis.IsBufferBoundsCheck(inst):
			check(inst.Arg(0), "buffer index out of bounds: a load gives zero, and a store is dropped")
		case indexed != nil:
			u32 := b.Type(ir.U32)
			check(b.Emit(ir.Lt, boolean, b.Emit(ir.Convert, u32, inst.Arg(1)), b.Int(u32, indexed.Length())),
				"index out of bounds for %s: a load gives zero, and a store is dropped", rewrite.FormatType(indexed))
		}
	}
}

// isNonZero adds a test that no component of a scalar, a vector or a matrix is zero.
func isNonZero(b *ir.Builder, value *ir.Inst) *ir.Inst {
	boolean := b.Type(ir.Bool)
	if rewrite.IsScalar(value.Type()) {
		return b.Emit(ir.Ne, boolean, value, b.Zero(value.Type()))
	}
	result := b.Ones(boolean)
	for n := range value.Type().Length() {
		result = b.Emit(ir.And, boolean, result, isNonZero(b, rewrite.PartOf(b, value, n)))
	}
	return result
}

func isRuntimeCheck(inst *ir.Inst) bool {
	return inst.IntrinsicKind() == intrinsic.WarnUnless
}

// hasLibraryCheck reports whether f has a check that only inlining can give a position in the program.
func hasLibraryCheck(f *ir.Inst) bool {
	for inst := range f.Insts() {
		if isRuntimeCheck(inst) && !inst.Pos.InProgram() {
			return true
		}
	}
	return false
}

// expandRuntimeChecks makes each check that may fail a branch, and has each kernel print the warnings.
func expandRuntimeChecks(m *ir.Module) {
	var checks []*ir.Inst
	for _, inst := range rewrite.AllInsts(m) {
		if isRuntimeCheck(inst) && inst.Arg(1).IsOnes() {
			inst.Delete()
		} else if isRuntimeCheck(inst) {
			checks = append(checks, inst)
		}
	}
	if len(checks) == 0 {
		return
	}
	table, offsets := makeWarningTable(m, checks)
	for _, check := range slices.Backward(checks) { // so that each split of a block moves few instructions
		ir.Expand(check, func(b *ir.Builder) *ir.Inst {
			b.If(check.Arg(1), nil, func() { b.Store(b.Offset(table, b.Int32(offsets[check])), b.Const(b.Type(ir.I8), 1)) })
			return nil
		})
	}
	for f := range m.Funcs() {
		for _, block := range analysis.SortBlocks(f).Blocks {
			if last := block.Last(); f.Has(ir.Export) && last.Op == ir.Return {
				ir.Before(last).EmitIntrinsic(intrinsic.PrintWarnings, m.Type(ir.Void), table, m.Int32(table.Arg(0).ByteSize()))
			}
		}
	}
}

// makeWarningTable returns the global that __print_warnings reads, in source order, and the offset
// of each check's flag in it. Copies of one check share a flag.
func makeWarningTable(m *ir.Module, checks []*ir.Inst) (table *ir.Inst, offsets map[*ir.Inst]int) {
	var contents []byte
	offsets = map[*ir.Inst]int{}
	offsetsByText := map[string]int{}
	for _, check := range slices.SortedStableFunc(slices.Values(checks), func(a, b *ir.Inst) int { return int(a.Pos.Line - b.Pos.Line) }) {
		text := fmt.Sprintf("%s: warning: %s\n", analysis.UserPos(check), check.Arg(2).Text())
		if _, isListed := offsetsByText[text]; !isListed {
			offsetsByText[text] = len(contents)
			contents = append(binary.LittleEndian.AppendUint64(contents, uint64(len(text))<<32), text...)
			contents = append(contents, make([]byte, -len(text)&(wordSize-1))...)
		}
		offsets[check] = offsetsByText[text]
	}
	table = m.NewGlobal("warnings", m.BytesType(len(contents), wordSize))
	table.AppendArgs(m.StringConst(string(contents)))
	return table, offsets
}
