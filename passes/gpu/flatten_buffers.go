package gpu

// The flatten-buffers pass is the last resort for a buffer that the target has no way to declare:
// one with unsupported integer types, or with a layout that it cannot express. The buffer becomes an
// array of words, and each access computes the offsets of its scalars.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/ir/intrinsic"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
	"github.com/lanewise/lanewise/types/layout"
)

type flattener struct {
	*rewrite.Context
	layout *analysis.Layout
	// unsupportedIntegers finds the integer types that the target does not support.
	unsupportedIntegers *typeSearch
	// hasNarrowAtomics marks buffers whose 8-bit or 16-bit values can only be changed atomically through the containing word.
	hasNarrowAtomics map[*ir.Inst]bool
}

// A flatLValue is a field or an element of a buffer that is being flattened.
type flatLValue struct {
	analysis.Stored
	// words is the address of the array that contains it, and start is its byte offset there.
	words, start *ir.Inst
	// outer counts the arrays that stay: one of descriptors, and one whose elements are whole words.
	outer int
}

// FlattenBuffers is the flatten-buffers pass.
func FlattenBuffers(c *rewrite.Context) {
	m := c.Module
	f := &flattener{c, analysis.NewLayout(m), newTypeSearch(func(t *ir.Inst) bool { return isNarrowInteger(t) || isWideInteger(t) }), map[*ir.Inst]bool{}}
	for _, inst := range rewrite.AllInsts(m) {
		if isAtomicOperation(inst) && inst.Arg(1).Type().Arg(0).Width() < 32 {
			f.hasNarrowAtomics[ir.RootOf(inst.Arg(1))] = true
		}
	}
	for _, global := range globalsOf(m) {
		if !isBufferGlobal(global) {
			continue
		}
		contents := f.layout.Stored(ir.DescriptorOf(global), ruleOf(global)).As(global)
		if m.Target.Capabilities().NativeLayout != "" {
			f.selectNativeRule(global, contents)
			continue
		}
		if reason := f.unsupportedReason(global, contents); reason != "" {
			c.Remark(global.Pos, "%s becomes an array of words, since %s %s", global.Name(), m.Target.Title(), reason)
			f.flatten(global, contents)
		} else if analysis.HasScalarBlockLayout(m) {
			continue
		}
		if ir.SpaceOf(global) == ir.BlockSpace {
			global.DecorateWith(ir.LayoutRule, analysis.Std140)
		}
	}
	sortAllBlocks(m)
	optimize.PruneSymbols(m)
}

// selectNativeRule finds how a language with one layout rule can declare a buffer: with its own
// types, with arrays for vectors, or else as words.
func (f *flattener) selectNativeRule(global *ir.Inst, contents analysis.Stored) {
	capabilities := f.Module.Target.Capabilities()
	switch rule := capabilities.NativeLayout; {
	case f.hasNarrowAtomics[global] && !capabilities.NonWordAtomics:
	case f.matchesRule(contents, rule):
		global.DecorateWith(ir.LayoutRule, rule)
		return
	case f.matchesRule(contents, analysis.C):
		global.DecorateWith(ir.LayoutRule, analysis.C)
		return
	case rewrite.FindContainedType(contents.Type, isDescriptorType) != nil:
		f.Diagnostics.Errorf(global.Pos, "in %s, %q contains resources, so it cannot have the layout %s", f.Module.Target.Title(), global.Name(), contents.Rule)
		return
	}
	f.Remark(global.Pos, "%s becomes an array of words, since %s cannot declare it", global.Name(), f.Module.Target.Title())
	f.flatten(global, contents)
	global.DecorateWith(ir.LayoutRule, capabilities.NativeLayout)
}

func (f *flattener) matchesRule(s analysis.Stored, rule string) bool {
	other := s
	other.Rule = rule
	return s.Rule == rule || f.haveSameLayout(s, other)
}

// unsupportedReason says why the target cannot declare a buffer, or returns "" if it can.
func (f *flattener) unsupportedReason(global *ir.Inst, s analysis.Stored) string {
	switch target := f.Module.Target; {
	case (!target.Capabilities().NarrowIntegers || !target.Capabilities().WideIntegers) && f.unsupportedIntegers.in(s.Type):
		return "has no " + rewrite.FormatType(f.unsupportedIntegers.first(s.Type))
	case !target.Capabilities().NonWordAtomics && f.hasNarrowAtomics[global]:
		return "has no atomic operations on fewer than 32 bits"
	case rewrite.FindContainedType(s.Type, func(t *ir.Inst) bool { return f.hasUnsupportedOffset(f.layout.Stored(t, s.Rule)) }) != nil:
		return "cannot put a field at the offset that its declaration names"
	case target.Capabilities().Direct3DLayout || analysis.HasScalarBlockLayout(f.Module):
	case ir.SpaceOf(global) == ir.BlockSpace && !f.matchesRule(s, analysis.Std140):
		return "lays out a constant buffer only by std140"
	case s.Rule == analysis.Scalar && !f.matchesRule(s, analysis.Natural):
		return "puts no field in the padding of another"
	case !target.Capabilities().NarrowIntegers && s.Rule == analysis.C && !f.matchesRule(s, analysis.Natural):
		return "has no bool of one byte"
	}
	return ""
}

// hasUnsupportedOffset reports whether s is a struct whose explicit offsets make fields overlap, or
// put one where the target's alignment rules and words of padding cannot.
func (f *flattener) hasUnsupportedOffset(s analysis.Stored) bool {
	if !hasExplicitOffsets(s.Type) {
		return false
	}
	offsets, hasLayoutDecorations, end := f.layout.OfStored(s).Offsets, f.Module.Target.Capabilities().LayoutDecorations, int64(0)
	for _, n := range sortByOffset(offsets) {
		field, _ := f.layout.Part(s, n)
		offset, placement := offsets[n], f.layout.OfStored(field)
		if scalarSize := int64(ir.ScalarOf(field.Type).Width() / 8); scalarSize > 0 && offset%min(scalarSize, 4) != 0 {
			f.Diagnostics.Errorf(s.Type.Pos, "the offset %d in %s is not a multiple of its scalar size, %d", offset, s.Type.Name(), scalarSize)
			return false
		}
		if isVector := field.Type.Op == ir.Vector; isVector && offset%std140Alignment != 0 && offset%std140Alignment+placement.Size > std140Alignment {
			return true
		} else if isVector && hasLayoutDecorations { // Vulkan 1.1 relaxes the alignment of vectors
			placement.Align = int64(field.Type.Arg(0).ByteSize())
		}
		isReachable := hasLayoutDecorations || offset == layout.RoundUp(end, placement.Align) || offset%4 == 0 && offset >= end+4
		if offset < end || offset%placement.Align != 0 || !isReachable {
			return true
		}
		end = offset + placement.Size
	}
	return false
}

// haveSameLayout reports whether one type has all its scalars at the same offsets under two rules.
func (f *flattener) haveSameLayout(a, b analysis.Stored) bool {
	first, end := 0, analysis.PartCount(a.Type)
	if hasElements(a.Type) {
		first, end = 1, 2 // the second element's offset is the stride
	} else if rewrite.IsScalar(a.Type) {
		return f.layout.OfStored(a).Size == f.layout.OfStored(b).Size
	}
	for n := first; n < end; n++ {
		memberOfA, offsetInA := f.layout.Part(a, n)
		memberOfB, offsetInB := f.layout.Part(b, n)
		if offsetInA != offsetInB || !f.haveSameLayout(memberOfA, memberOfB) {
			return false
		}
	}
	return true
}

func (f *flattener) flatten(global *ir.Inst, contents analysis.Stored) {
	m, users := f.Module, global.Users()
	u32, size := m.Type(ir.U32), int(f.layout.OfStored(contents).Size)
	p := flatLValue{Stored: contents, words: global, start: m.Zero(u32)}
	var t *ir.Inst
	switch space := ir.SpaceOf(global); {
	case space == ir.StorageSpace:
		t = u32
		if _, stride := f.layout.Element(contents); stride > 4 && stride%4 == 0 {
			t, p.outer = arrayOf(u32, stride/4), 1
		} else if stride != 4 && m.Target.Capabilities().Direct3DLayout {
			f.Diagnostics.Warnf(global.Pos, "in %s, %q is declared as 32-bit words, so its Direct3D view requires a stride of 4, not %d", m.Target.Title(), global.Name(), stride)
		}
		t = m.Compound(ir.OpenArray, t)
	case space == ir.PushSpace && m.Target.Capabilities().PushConstants:
		t = arrayOf(u32, (size+3)/4)
	default: // the elements of an array are 16 bytes apart here
		t = arrayOf(vectorOf(u32, 4), (size+15)/16)
	}
	if old := global.Arg(0); global.Has(ir.Descriptors) {
		p.Type, p.outer = old, p.outer+1
		t = m.Compound(old.Op, append([]*ir.Inst{t}, old.Args()[1:]...)...)
	}
	setGlobalType(global, t)
	global.DecorateWith(ir.LayoutRule, analysis.Std430)
	for _, user := range users {
		f.redirect(user, p)
	}
}

// redirect rewrites a use of the address of p.
func (f *flattener) redirect(user *ir.Inst, p flatLValue) {
	b := ir.Before(user)
	b.Simplify = foldValue
	switch {
	case rewrite.IsPartAddress(user):
		member := f.selectMember(b, p, user.Arg(1))
		for _, next := range user.Users() {
			f.redirect(next, member)
		}
		user.Delete()
	case isInlineCode(user):
		f.Diagnostics.Errorf(analysis.UserPos(user), "inline target code cannot take an address in this buffer, which %s declares as an array of words", b.Target.Title())
	case isIntrinsic(user, intrinsic.Count):
		count := b.EmitIntrinsic(intrinsic.Count, user.Type(), p.words)
		if _, stride := f.layout.Element(p.Stored); stride%4 != 0 && !b.Target.Capabilities().EmbeddedDescriptors { // such a descriptor counts elements
			count = compute(b, ir.Div, compute(b, ir.Mul, count, unsigned(b, 4)), unsigned(b, stride))
		}
		user.Replace(count)
	case f.layout.OfStored(p.Stored).Size > maxScalarizedSize:
		f.Diagnostics.Errorf(analysis.UserPos(user), "in %s, at most %d bytes of this buffer can move at once", b.Target.Title(), maxScalarizedSize)
	default:
		wordAccess{Builder: b, layout: f.layout, start: p.start, word: p.wordAddress}.replace(user, p.Stored)
	}
}

func (f *flattener) selectMember(b *ir.Builder, p flatLValue, index *ir.Inst) flatLValue {
	switch {
	case p.outer > 0:
		p.Type, p.words, p.outer = p.Type.Arg(0), addressIn(b, p.words, index), p.outer-1
	case p.Type.Op == ir.Struct:
		field, offset := f.layout.Part(p.Stored, int(index.Bits))
		p.Stored, p.start = field, compute(b, ir.Add, p.start, unsigned(b, offset))
	default:
		element, stride := f.layout.Element(p.Stored)
		p.Stored, p.start = element, compute(b, ir.Add, compute(b, ir.Mul, convertTo(b, p.start.Type(), index), unsigned(b, stride)), p.start)
	}
	return p
}

func (p flatLValue) wordAddress(b *ir.Builder, index *ir.Inst) *ir.Inst {
	if p.words.Type().Arg(0).Arg(0).Op != ir.Vector {
		return addressIn(b, p.words, index)
	}
	row := addressIn(b, p.words, compute(b, ir.ShiftRight, index, unsigned(b, 2)))
	return addressIn(b, row, compute(b, ir.And, index, unsigned(b, 3)))
}
