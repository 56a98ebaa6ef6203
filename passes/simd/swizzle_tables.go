package simd

// The swizzle-tables pass does a gather from a small table, or a shuffle by indices that are not
// constant, in registers: with one byte swizzle for each 16 bytes of the table.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const vectorBytes = rewrite.VectorBits / 8

// getMaxTableSize returns the bytes up to which swizzles cost less than loading each lane of t.
func getMaxTableSize(t *ir.Inst) int {
	switch {
	case t.IsBool() || t.LaneCount() < 4 || t.Width() == 64:
		return 0
	case t.Width() == 32:
		return 2 * vectorBytes
	}
	return 4 * vectorBytes
}

func SwizzleTables(c *rewrite.Context, f *ir.Inst) {
	for inst := range f.Insts() {
		if inst.Op != ir.Gather && (inst.Op != ir.Shuffle || rewrite.IsConstShuffle(inst)) {
			continue
		}
		b := ir.Before(inst)
		b.Simplify = optimize.Simplifying(c)
		findTable := findGatherTable
		if inst.Op == ir.Shuffle {
			findTable = findShuffleTable
		}
		if table, offsets := findTable(b, inst); table != nil {
			c.Remark(inst.Pos, "this %s from %d bytes became byte swizzles", inst.Op, len(table)*vectorBytes)
			inst.Replace(lookUpElements(b, inst.Type(), table, offsets))
		}
	}
}

func getByteVectorType(m *ir.Module) *ir.Inst { return m.LanesType(m.Type(ir.I8), vectorBytes) }

// findGatherTable returns the vectors of the variable that a gather reads, and each lane's offset in it.
func findGatherTable(b *ir.Builder, gather *ir.Inst) (table []*ir.Inst, offsets *ir.Inst) {
	variable := analysis.Root(gather.Arg(0))
	isPrivate := variable.Op == ir.Var || variable.Op == ir.Global && variable.Has(ir.ReadOnly) && variable.NumArgs() == 2
	if !isPrivate || variable.Arg(0).ByteSize() > getMaxTableSize(gather.Type()) {
		return nil, nil
	}
	for start := 0; start < variable.Arg(0).ByteSize(); start += vectorBytes {
		if storage := variable.Arg(0); storage.ByteSize() < start+vectorBytes {
			variable.SetArg(0, b.BytesType(start+vectorBytes, storage.Alignment()))
		}
		table = append(table, b.Load(getByteVectorType(b.Module), b.Offset(variable, b.Int32(start))))
	}
	offsets = b.Zero(gather.Type().WithElement(b.Type(ir.I32)))
	for address := gather.Arg(0); address != variable; address = address.Arg(0) {
		if address.Op == ir.Offset {
			offsets = b.Apply(ir.Add, b.Splat(offsets.Type(), address.Arg(1)), offsets)
		}
	}
	return table, offsets
}

// findShuffleTable returns the vectors of a shuffle's operands, and each lane's offset in them.
func findShuffleTable(b *ir.Builder, shuffle *ir.Inst) (table []*ir.Inst, offsets *ir.Inst) {
	sources, t := shuffle.Args()[:2], shuffle.Arg(0).Type()
	if sources[0] == sources[1] {
		sources = sources[:1]
	}
	if t.ByteSize()%vectorBytes != 0 || len(sources)*t.ByteSize() > getMaxTableSize(shuffle.Type()) {
		return nil, nil
	}
	for _, source := range sources {
		table = append(table, sliceByteVectors(b, source)...)
	}
	indices := b.Apply(ir.And, shuffle.Arg(2), b.Int(shuffle.Arg(2).Type(), len(sources)*t.LaneCount()-1))
	return table, b.Apply(ir.Mul, indices, b.Int(indices.Type(), t.Element().ByteSize()))
}

// sliceByteVectors returns the bytes of value, 16 at a time. Fewer than that are repeated.
func sliceByteVectors(b *ir.Builder, value *ir.Inst) (vectors []*ir.Inst) {
	bytes := b.Emit(ir.Bitcast, b.LanesType(b.Type(ir.I8), value.Type().ByteSize()), value)
	for start := 0; start < value.Type().ByteSize(); start += vectorBytes {
		vectors = append(vectors, b.Shuffle(bytes, bytes, b.Ramp(vectorBytes, start, 1)))
	}
	return vectors
}

// lookUpElements returns lanes of type t from the given byte offsets in table.
func lookUpElements(b *ir.Builder, t *ir.Inst, table []*ir.Inst, offsets *ir.Inst) *ir.Inst {
	// Each byte of a lane gets the lane's offset, plus its own index in the lane.
	indices := b.Convert(ir.Narrow, b.IntType(t.Width()), offsets)
	indices = b.Apply(ir.Add, b.Apply(ir.Mul, indices, b.Const(indices.Type(), 0x01010101)), b.Const(indices.Type(), 0x03020100))
	results := rewrite.MapSlice(sliceByteVectors(b, indices), func(indices *ir.Inst) *ir.Inst {
		result := b.Zero(indices.Type())
		for n, vector := range table {
			result = b.Apply(ir.Or, b.Apply(ir.Swizzle, vector, b.Apply(ir.Sub, indices, b.Int(indices.Type(), n*vectorBytes))), result)
		}
		return result
	})
	bytes := concatenate(b, results)
	return b.Emit(ir.Bitcast, t, b.Shuffle(bytes, bytes, b.Ramp(t.ByteSize(), 0, 1)))
}
