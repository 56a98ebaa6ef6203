package generics

// The generate-packing pass writes the functions that pack a value into an AnyValue, unpack it
// again, or reinterpret it as any other type. They work with shifts and never touch memory, so
// a payload ends up in registers like any struct. An AnyValue is then just an array of words.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// maxReinterpretedSize is the size in bytes of the largest value that can be reinterpreted.
const maxReinterpretedSize = 1 << 16

func GeneratePacking(c *rewrite.Context) {
	m, l := c.Module, analysis.NewLayout(c.Module)
	packers := map[[2]*ir.Inst]*ir.Inst{}
	for _, f := range slices.Collect(m.Funcs()) {
		for inst := range f.Insts() {
			if inst.Op != ir.Reinterpret {
				continue
			}
			from, to := inst.Arg(0).Type(), inst.Type()
			switch pair := [2]*ir.Inst{from, to}; {
			case from == to:
				inst.Replace(inst.Arg(0))
			case rewrite.FindContainedType(from, isUnpackable) != nil:
				c.Diagnostics.Errorf(analysis.UserPos(inst), "cannot reinterpret %s, since %s is not plain old data", rewrite.FormatType(from), rewrite.FormatType(rewrite.FindContainedType(from, isUnpackable)))
			case from.Width() > 1 && from.Width() == to.Width(): // one instruction on any target
			case max(l.PackedSize(from), l.PackedSize(to)) > maxReinterpretedSize:
				c.Diagnostics.Errorf(analysis.UserPos(inst), "cannot reinterpret %s as %s: the limit is %d bytes", rewrite.FormatType(from), rewrite.FormatType(to), maxReinterpretedSize)
			default:
				if packers[pair] == nil {
					packers[pair] = makePacker(l, inst)
					c.Remark(inst.Pos, "made %s", packers[pair].Name())
				}
				inst.Replace(ir.Before(inst).Call(packers[pair], inst.Arg(0)))
			}
		}
	}
	for _, t := range m.Interned(ir.AnyValue) {
		t.ReplaceUses(rewrite.AsWords(t))
	}
}

// A packer builds a value out of the bytes of another.
type packer struct {
	*ir.Builder
	layout *analysis.Layout
	// containers has, for each byte of the source, the scalar that it is in; nil for padding.
	containers []*packedScalar
}

type packedScalar struct {
	bits   *ir.Inst // an unsigned integer
	offset int
}

func makePacker(l *analysis.Layout, inst *ir.Inst) *ir.Inst {
	m, from, to := inst.Module(), inst.Arg(0).Type(), inst.Type()
	name := "reinterpret " + rewrite.FormatType(from) + " as " + rewrite.FormatType(to)
	switch {
	case to.Op == ir.AnyValue && from.Op != ir.AnyValue:
		name = "pack " + rewrite.FormatType(from)
	case from.Op == ir.AnyValue && to.Op != ir.AnyValue:
		name = "unpack " + rewrite.FormatType(to)
	}
	f := m.NewFunc(name, m.FuncType(to, from))
	f.Decorate(ir.Inline)
	p := &packer{ir.AtEnd(f.NewBody()), l, make([]*packedScalar, l.PackedSize(from))}
	f.Pos, p.Pos = inst.Pos, inst.Pos
	p.decompose(p.Block().First(), l.Stored(from, analysis.Packed), 0)
	p.Do(ir.Return, p.build(l.Stored(to, analysis.Packed), 0))
	optimize.PruneValues(f)
	return f
}

func (p *packer) unsigned(size int) *ir.Inst { return p.Type(ir.U8 + p.IntType(8*size).Op - ir.I8) }

// recast changes the type of a scalar, by its bits if those are all there is to it.
func (p *packer) recast(x, to *ir.Inst) *ir.Inst {
	switch {
	case x.Type() == to:
		return x
	case x.Type().IsFloat() || to.IsFloat():
		return p.Emit(ir.Reinterpret, to, x)
	}
	return p.Emit(ir.Convert, to, x)
}

func (p *packer) decompose(value *ir.Inst, s analysis.Stored, offset int) {
	if rewrite.IsScalar(s.Type) {
		size := p.layout.PackedSize(s.Type)
		scalar := &packedScalar{p.recast(value, p.unsigned(size)), offset}
		for n := range size {
			p.containers[offset+n] = scalar
		}
		return
	}
	s.Type = rewrite.AsWords(s.Type)
	op := ir.Element
	if rewrite.IsRecord(s.Type) {
		op = ir.Field
	}
	for n := range analysis.PartCount(s.Type) {
		part, at := p.layout.Part(s, n)
		p.decompose(p.Emit(op, part.Type, value, p.Int32(n)), part, offset+at)
	}
}

func (p *packer) build(s analysis.Stored, offset int) *ir.Inst {
	t := s.Type
	if rewrite.IsScalar(t) {
		return p.recast(p.read(offset, p.layout.PackedSize(t)), t)
	}
	s.Type = rewrite.AsWords(t)
	parts := make([]*ir.Inst, analysis.PartCount(s.Type))
	for n := range parts {
		part, at := p.layout.Part(s, n)
		parts[n] = p.build(part, offset+at)
	}
	return p.Emit(ir.Make, t, parts...)
}

// read returns size bytes of the source as an unsigned integer.
func (p *packer) read(offset, size int) *ir.Inst {
	t := p.unsigned(size)
	shift := func(op ir.Op, x *ir.Inst, bytes int) *ir.Inst {
		if bytes <= 0 {
			return x
		}
		return p.Emit(op, x.Type(), x, p.Int32(8*bytes))
	}
	result := p.Zero(t)
	covered := p.containers[min(offset, len(p.containers)):min(offset+size, len(p.containers))]
	for _, scalar := range slices.Compact(slices.Clone(covered)) {
		if scalar == nil {
			continue
		}
		bits := shift(ir.ShiftLeft, p.recast(shift(ir.ShiftRight, scalar.bits, offset-scalar.offset), t), scalar.offset-offset)
		if !result.IsZero() {
			bits = p.Emit(ir.Or, t, result, bits)
		}
		result = bits
	}
	return result
}
