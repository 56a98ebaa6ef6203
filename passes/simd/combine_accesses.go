package simd

// The combine-accesses pass serves arrays of structs. Gathers of neighbouring fields become whole
// vector loads and shuffles if the structs are consecutive, and otherwise fewer, wider gathers.
// Scatters go the same way.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxOpenGroups bounds the groups that each access is compared with.
const maxOpenGroups = 16

// A record says where a gang's structs are, and how their fields are accessed.
type record struct {
	op ir.Op
	// base has a pointer for each lane if stride is 0. Otherwise it is that of the first lane.
	base, mask   *ir.Inst
	stride, size int
}

// A field is one gather or scatter, at an offset from its record's base.
type field struct {
	inst   *ir.Inst
	offset int
}

// A fieldGroup is accesses to one record that can be moved together: gathers up to the first of
// them, and scatters down to the last.
type fieldGroup struct {
	record
	fields []field
}

func CombineAccesses(c *rewrite.Context, f *ir.Inst) {
	for block := range f.Children() {
		var open, closed []*fieldGroup
		for inst := range block.Children() {
			if !inst.Op.ReadsMemory() && !inst.Op.WritesMemory() {
				continue
			}
			r, at, isField := recordOf(inst)
			open = slices.DeleteFunc(open, func(g *fieldGroup) bool { return g.isBlockedBy(inst) })
			if !isField {
				continue
			}
			n := slices.IndexFunc(open, func(g *fieldGroup) bool { return g.record == r && g.canAddField(at.offset) })
			if n < 0 {
				open = append(open[max(0, len(open)-maxOpenGroups):], &fieldGroup{record: r})
				n = len(open) - 1
				closed = append(closed, open[n])
			}
			open[n].fields = append(open[n].fields, at)
		}
		// Backwards, because the base of one group may be a gather that an earlier group replaces.
		for _, g := range slices.Backward(closed) {
			g.combine(c)
		}
	}
}

func recordOf(inst *ir.Inst) (r record, at field, ok bool) {
	if inst.Op != ir.Gather && inst.Op != ir.Scatter {
		return r, at, false
	}
	t, address := rewrite.AccessType(inst), inst.Arg(0)
	r = record{op: inst.Op, mask: rewrite.MaskOf(inst), size: t.Element().ByteSize()}
	if t.LaneCount() > 1 && rewrite.WithConst(address, ir.Offset) && address.Arg(0).Op == ir.Splat {
		if stride := int(int32(address.Arg(1).Lane(1))); stride > 0 && address.Arg(1) == inst.Module().Ramp(t.LaneCount(), 0, stride) {
			r.stride, address = stride, address.Arg(0).Arg(0)
		}
	}
	at.inst = inst
	r.base, at.offset = analysis.WithoutConstantOffset(address)
	// The structs of a scatter must be known to lie apart, or the order of the writes would matter.
	return r, at, t.LaneCount() > 1 && !t.IsBool() && (r.op == ir.Gather || r.stride > 0)
}

// canAddField reports whether a field at offset is in the same struct as g's, and overlaps none.
func (g *fieldGroup) canAddField(offset int) bool {
	const widestStruct = 64
	return !slices.ContainsFunc(g.fields, func(f field) bool {
		apart := max(f.offset-offset, offset-f.offset)
		return apart == 0 || apart%g.size != 0 || apart+g.size > cmp.Or(g.stride, widestStruct)
	})
}

// isBlockedBy reports whether g's accesses must not be moved past inst.
func (g *fieldGroup) isBlockedBy(inst *ir.Inst) bool {
	if g.op == ir.Gather && !inst.Op.WritesMemory() {
		return false
	}
	if r, at, ok := recordOf(inst); ok && r.stride > 0 && r.base == g.base && r.stride == g.stride && r.size == g.size {
		// A gather that has yet to join might be of the very field that inst writes.
		return g.op == ir.Gather || !g.canAddField(at.offset)
	}
	return !rewrite.IsAccess(inst) || analysis.AccessOf(inst).MayAlias(analysis.Access{Base: g.base})
}

func (g *fieldGroup) combine(c *rewrite.Context) {
	anchor := g.fields[0].inst
	if g.op == ir.Scatter {
		anchor = g.fields[len(g.fields)-1].inst
	}
	b := ir.Before(anchor)
	slices.SortFunc(g.fields, func(x, y field) int { return x.offset - y.offset })
	var done []field
	if g.isDense() {
		done = g.fields
		g.moveRows(b)
		c.Remark(anchor.Pos, "%ss %d bytes apart became whole vectors and shuffles", g.op, g.stride)
	} else if done = g.widen(b); len(done) > 0 {
		c.Remark(anchor.Pos, "%d %ss of neighbouring fields became wider ones", len(done), g.op)
	}
	for _, f := range done {
		f.inst.Delete()
	}
}

func (g *fieldGroup) lanes() int { return g.mask.Type().LaneCount() }

// fieldType returns the integer lanes that stand for count fields side by side.
func (g *fieldGroup) fieldType(count int) *ir.Inst {
	m := g.mask.Module()
	return m.LanesType(m.IntType(8*g.size*count), g.lanes())
}

// stored returns the bits that a scatter writes.
func (g *fieldGroup) stored(b *ir.Builder, f field) *ir.Inst {
	return b.Convert(ir.Bitcast, g.fieldType(1).Element(), f.inst.Arg(1))
}

// replaceGather gives the users of a gather their value.
func replaceGather(b *ir.Builder, f field, bits *ir.Inst) {
	value := b.Convert(ir.Bitcast, f.inst.Type().Element(), bits)
	value.SetName(f.inst.Name())
	f.inst.ReplaceUses(value)
}

// span returns the bytes from the first that the gang touches to the last.
func (g *fieldGroup) span() int {
	return (g.lanes()-1)*g.stride + g.fields[len(g.fields)-1].offset - g.fields[0].offset + g.size
}

// isDense reports whether the structs are so dense that it pays to move all of their bytes.
func (g *fieldGroup) isDense() bool {
	const maxFields = 4
	slots := g.stride / g.size
	switch {
	case slots < 2 || slots > maxFields || g.stride%g.size != 0 || g.stride > rewrite.VectorBits/8 || !g.mask.IsOnes() || g.span() < rewrite.VectorBits/8:
		return false
	case len(g.fields) == slots:
		return g.stride != 2 && g.stride != 4 // those fit in one lane, where shifts part them
	}
	return g.op == ir.Gather && (g.size < 4 || 2*len(g.fields) >= slots)
}

// moveRows loads or stores the span as vectors. The last may overlap the one before it.
func (g *fieldGroup) moveRows(b *ir.Builder) {
	perRow, slots, count := rewrite.VectorBits/8/g.size, g.stride/g.size, g.span()/g.size
	rowType, first := b.LanesType(g.fieldType(1).Element(), perRow), g.fields[0].offset
	rowStart := func(row int) int { return min(row*perRow, count-perRow) }
	address := func(row int) *ir.Inst { return b.Offset(g.base, b.Int32(first+rowStart(row)*g.size)) }
	rows := make([]*ir.Inst, (count+perRow-1)/perRow)
	if g.op == ir.Scatter {
		values := rewrite.MapSlice(g.fields, func(f field) *ir.Inst { return g.stored(b, f) })
		for row := range slices.Backward(rows) {
			b.Store(address(row), shuffleLanes(b, perRow, func(n int) (*ir.Inst, int) {
				at := rowStart(row) + n
				return values[at%slots], at / slots
			}))
		}
		return
	}
	for row := range rows {
		rows[row] = b.Load(rowType, address(row))
	}
	for _, f := range g.fields {
		replaceGather(b, f, shuffleLanes(b, g.lanes(), func(n int) (*ir.Inst, int) {
			at := n*slots + (f.offset-first)/g.size
			return rows[at/perRow], at - rowStart(at/perRow)
		}))
	}
}

// widen makes one access of each run of fields that fits in a lane, and returns those fields.
func (g *fieldGroup) widen(b *ir.Builder) (done []field) {
	for rest := g.fields; len(rest) > 0 && g.size < 8; {
		count := max(2, 4/g.size)
		for count > len(rest) || rest[count-1].offset != rest[0].offset+(count-1)*g.size {
			count /= 2
		}
		if count > 1 {
			g.moveRun(b, rest[:count])
			done = append(done, rest[:count]...)
		}
		rest = rest[count:]
	}
	return done
}

func (g *fieldGroup) moveRun(b *ir.Builder, run []field) {
	wide, lanes := g.fieldType(len(run)), g.lanes()
	address, read, write := b.Offset(g.base, b.Int32(run[0].offset)), ir.Gather, ir.Scatter
	if g.stride == wide.Element().ByteSize() {
		read, write = ir.MaskedLoad, ir.MaskedStore
	} else if g.stride > 0 {
		address = b.Offset(address, b.Ramp(lanes, 0, g.stride))
	}
	shift := func(n int) *ir.Inst { return b.Int32(8 * g.size * n) }
	switch {
	case g.op == ir.Gather:
		packed := b.Emit(read, wide, address, g.mask)
		for n, f := range run {
			if g.size == 4 {
				words := b.Emit(ir.Bitcast, b.LanesType(b.Type(ir.I32), 2*lanes), packed)
				replaceGather(b, f, b.Shuffle(words, words, b.Ramp(lanes, n, 2)))
			} else {
				replaceGather(b, f, b.Convert(ir.Narrow, g.fieldType(1).Element(), b.Apply(ir.UShr, packed, shift(n))))
			}
		}
	case g.size == 4:
		values := []*ir.Inst{g.stored(b, run[0]), g.stored(b, run[1])}
		words := shuffleLanes(b, 2*lanes, func(n int) (*ir.Inst, int) { return values[n%2], n / 2 })
		b.Do(write, address, b.Emit(ir.Bitcast, wide, words), g.mask)
	default:
		packed := b.Zero(wide)
		for n, f := range run {
			packed = b.Apply(ir.Or, b.Apply(ir.Shl, b.Convert(ir.ZExt, wide.Element(), g.stored(b, f)), shift(n)), packed)
		}
		b.Do(write, address, packed, g.mask)
	}
}
