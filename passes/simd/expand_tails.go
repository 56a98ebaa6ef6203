package simd

// This file expands masked accesses in a fraction of the usual code, where they run seldom: after
// a loop and inside none, as the tail of a foreach does. A vector that would pass the end of memory
// is worked on in the null page, to which its bytes up to the last active lane are copied.

import (
	"slices"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/rewrite"
)

// A staging is what the accesses of one type, under one mask and in one block, have in common.
type staging struct {
	last, bytes *ir.Inst
	// anyActive is false if no lane is active: a copy of no bytes still needs a good address.
	anyActive *ir.Inst
}

func stageTails(f *ir.Inst) {
	s, afterLoop := analysis.GetStructure(f), false
	var accesses []*ir.Inst
	stagings := map[*ir.Inst]staging{}
	for _, block := range s.Blocks {
		if rewrite.EnclosingLoop(s.Enclosing(block)) != nil {
			afterLoop = true
			continue
		}
		var previous *ir.Inst
		for inst := range block.Children() {
			if !afterLoop || inst.Op != ir.MaskedLoad && inst.Op != ir.MaskedStore {
				continue
			}
			if previous != nil && rewrite.AccessType(previous) == rewrite.AccessType(inst) && rewrite.MaskOf(previous) == rewrite.MaskOf(inst) {
				stagings[inst] = stagings[previous]
			} else {
				stagings[inst] = newStaging(inst)
			}
			previous, accesses = inst, append(accesses, inst)
		}
	}
	for _, inst := range slices.Backward(accesses) {
		stagings[inst].expand(inst)
	}
}

func newStaging(access *ir.Inst) staging {
	b, t := ir.Before(access), rewrite.AccessType(access)
	i32 := b.Type(ir.I32)
	lanes := b.Apply(ir.Sub, b.Int32(i32.Width()), b.Apply(ir.Clz, b.Emit(ir.Bitmask, i32, rewrite.MaskOf(access))))
	return staging{
		last:      buildLastAddress(b, t),
		bytes:     b.Apply(ir.Mul, lanes, b.Int32(t.Element().ByteSize())),
		anyActive: b.Compare(ir.Ne, lanes, b.Int32(0)),
	}
}

func (s staging) expand(access *ir.Inst) {
	address := access.Arg(0)
	ir.Expand(access, func(b *ir.Builder) *ir.Inst {
		nullPage, exists := b.Zero(address.Type()), b.Compare(ir.ULe, address, s.last)
		b.If(exists, nil, func() { b.Do(ir.MemMove, nullPage, b.Select(s.anyActive, address, nullPage), s.bytes) })
		target := b.Select(exists, address, nullPage)
		if access.Op == ir.MaskedLoad {
			return b.Load(access.Type(), target)
		}
		blend(b, target, access)
		b.If(exists, nil, func() { b.Do(ir.MemMove, b.Select(s.anyActive, address, nullPage), nullPage, s.bytes) })
		return nil
	})
}
