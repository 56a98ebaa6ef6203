package gpu

// The lay-out-buffers pass gives each buffer a type that the target, by its own rules, lays out as
// reflection says. A bool becomes an integer everywhere. WGSL knows only std430, so std140 is
// expressed there with alignment attributes. Under a rule that does not align vectors, they become arrays.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/passes/optimize"
	"github.com/lanewise/lanewise/passes/rewrite"
)

const std140Alignment = 16

type bufferPlanner struct {
	*rewrite.Context
	layout *analysis.Layout
	known  map[analysis.Stored]*storage
	global *ir.Inst
}

func LayOutBuffers(c *rewrite.Context) {
	m := c.Module
	p := &bufferPlanner{Context: c, layout: analysis.NewLayout(m), known: map[analysis.Stored]*storage{}}
	for _, p.global = range globalsOf(m) {
		if !isBufferGlobal(p.global) || ruleOf(p.global) == m.Target.Capabilities().NativeLayout {
			continue
		}
		t, rule := p.global.Arg(0), ruleOf(p.global)
		s := p.planGlobal(t, rule, p.global.Has(ir.Descriptors))
		if retype(p.global, s); s.outer() != t {
			c.Remark(p.global.Pos, "under %s, %s holds %s as %s", rule, p.global.Name(), rewrite.FormatType(t), rewrite.FormatType(s.outer()))
		}
		if storesVectorsAsArrays(m, rule) {
			p.global.DecorateWith(ir.LayoutRule, analysis.Std430)
		}
	}
	sortAllBlocks(m)
	optimize.PruneSymbols(m)
}

// ruleOf returns the rule that a buffer is laid out by. HLSL has only its own two.
func ruleOf(global *ir.Inst) string {
	switch rule, _ := global.Decoration[string](ir.LayoutRule); {
	case !global.Module().Target.Capabilities().Direct3DLayout:
		return rule
	case ir.SpaceOf(global) == ir.StorageSpace:
		return analysis.Natural
	}
	return analysis.D3D
}

// storesVectorsAsArrays reports whether rule aligns vectors less than m's target can declare.
func storesVectorsAsArrays(m *ir.Module, rule string) bool {
	return (rule == analysis.Scalar || rule == analysis.C) && !analysis.HasScalarBlockLayout(m)
}

func (p *bufferPlanner) planGlobal(t *ir.Inst, rule string, isDescriptors bool) *storage {
	switch {
	case isDescriptors:
		return aggregateStorage(t, []*storage{p.planGlobal(t.Arg(0), rule, false)}, "")
	case p.Module.Target.Capabilities().Direct3DLayout && t.Op == ir.OpenArray && (t.Arg(0).Op == ir.Array || t.Arg(0).Op == ir.Matrix):
		// Only in a struct can an element say how long it is, or how it is ordered.
		return aggregateStorage(t, []*storage{p.plan(t.Arg(0), rule).wrapped("Element")}, "")
	case p.Module.Target.Capabilities().Direct3DLayout && t.Op != ir.OpenArray && t.Op != ir.Struct && ir.SpaceOf(p.global) != ir.StorageSpace:
		return p.plan(t, rule).wrapped("Block")
	case t.Op == ir.Struct:
		return p.planStruct(t, rule, true)
	}
	return p.plan(t, rule)
}

func (p *bufferPlanner) plan(t *ir.Inst, rule string) *storage {
	key := analysis.Stored{Type: t, Rule: rule}
	if p.known[key] == nil {
		p.known[key] = p.planType(t, rule)
	}
	return p.known[key]
}

func (p *bufferPlanner) planType(t *ir.Inst, rule string) *storage {
	m, isUnaligned := p.Module, storesVectorsAsArrays(p.Module, rule)
	switch {
	case t.Op == ir.Bool && rule == analysis.C:
		return &storage{value: t, stored: m.Type(ir.U8)}
	case t.Op == ir.Bool:
		return &storage{value: t, stored: m.Type(ir.U32)}
	case t.Op == ir.Struct:
		return p.planStruct(t, rule, false)
	case !hasElements(t):
		return directStorage(t)
	}
	element := p.plan(t.ElementType(), rule)
	if t.Op == ir.Vector {
		s := &storage{value: t, stored: withScalar(t, element.stored), members: []*storage{element}}
		if isUnaligned {
			s.stored = m.Compound(ir.Array, element.stored, t.Arg(1))
		}
		s.isDirect = s.stored == t
		return s
	}
	if p.needsAlignment(element, rule) {
		element = withAlignment(element)
	}
	s := aggregateStorage(t, []*storage{element}, "")
	s.isDirect = s.isDirect && (!m.Target.Capabilities().LayoutDecorations || t.Op == ir.Matrix)
	if row := t.ElementType(); t.Op == ir.Matrix && m.Target.Capabilities().LayoutDecorations && rule == analysis.D3D && p.layout.Size(row)%std140Alignment != 0 {
		// A member may follow in the padding of the last row, which SPIR-V counts as part of a matrix.
		s.stored, s.isDirect = arrayOf(row, t.Length()), false
	}
	return s
}

// needsAlignment reports whether WGSL would put s nearer to its neighbors than std140 does.
func (p *bufferPlanner) needsAlignment(s *storage, rule string) bool {
	t := s.value
	return (t.Op == ir.Vector || rewrite.IsScalar(t)) && p.isUnderaligned(t, rule)
}

// isUnderaligned reports whether the target aligns t less than std140 aligns an array or a struct.
func (p *bufferPlanner) isUnderaligned(t *ir.Inst, rule string) bool {
	return !p.Module.Target.Capabilities().Std140Alignment && rule == analysis.Std140 && p.layout.Of(t, analysis.Std430).Align < std140Alignment
}

func withAlignment(s *storage) *storage {
	aligned := *s
	aligned.alignment = std140Alignment
	return &aligned
}

func (p *bufferPlanner) planStruct(t *ir.Inst, rule string, isOutermost bool) *storage {
	m := p.Module
	members := rewrite.MapSlice(t.FieldTypes(), func(field *ir.Inst) *storage { return p.plan(field, rule) })
	if !isOutermost && !slices.ContainsFunc(members, func(member *storage) bool { return !p.needsAlignment(member, rule) }) {
		members[0] = withAlignment(members[0]) // which also rounds up the struct's size
	}
	for n, member := range members {
		// naga does not derive a type's alignment from the @align attributes inside it.
		if !rewrite.IsScalar(member.value) && member.value.Op != ir.Vector && p.isUnderaligned(member.value, rule) {
			members[n] = withAlignment(member)
		}
	}
	s := aggregateStorage(t, members, "_"+rule)
	if !m.Target.Capabilities().LayoutDecorations && hasExplicitOffsets(t) {
		s.stored, s.isDirect = p.padToOffsets(s, rule), false
	}
	s.isDirect = s.isDirect && !m.Target.Capabilities().LayoutDecorations
	return s
}

func hasExplicitOffsets(t *ir.Inst) bool {
	return t.Op == ir.Struct && slices.ContainsFunc(slices.Collect(t.Children()), func(member *ir.Inst) bool { return member.Has(ir.MemberOffset) })
}

// sortByOffset returns the indices of a struct's fields, in the order of their offsets.
func sortByOffset(offsets []int64) []int {
	order := make([]int, len(offsets))
	for n := range order {
		order[n] = n
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(offsets[a], offsets[b]) })
	return order
}

// padToOffsets returns a struct whose fields are at their declared offsets, with words between.
func (p *bufferPlanner) padToOffsets(s *storage, rule string) *ir.Inst {
	m, offsets := p.Module, p.layout.Of(s.value, rule).Offsets
	padded := m.Declare(ir.Struct, nil, s.value.Name()+"_"+rule)
	members := slices.Collect(s.stored.Children())
	end := int64(0)
	for _, n := range sortByOffset(offsets) {
		for end = (end + 3) &^ 3; end+4 <= offsets[n]; {
			t, rows := m.Type(ir.U32), (offsets[n]-end)/std140Alignment
			name := "padding" + strconv.FormatInt(end, 10)
			if end%std140Alignment == 0 && rows > 0 {
				t = arrayOf(vectorOf(t, 4), int(rows))
			}
			padded.AddMember(name, t)
			end += p.layout.Of(t, rule).Size
		}
		rewrite.CopyMetadata(padded.AddMember(members[n].Key(), members[n].Arg(1)), members[n]).Undecorate(ir.MemberOffset)
		end = offsets[n] + p.layout.Of(s.members[n].value, rule).Size
	}
	return padded
}
