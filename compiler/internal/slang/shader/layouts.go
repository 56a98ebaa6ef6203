package shader

// This file rejects the bindings that a named data layout would make wrong.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/analysis"
	"github.com/lanewise/lanewise/source"
)

// CheckBindable reports a parameter with a struct that lacks its last padding, which no host
// language's struct can.
func (m *Module) CheckBindable(diags *source.Diagnostics) {
	omitsTailPadding := func(s analysis.Stored) bool {
		return s.Rule == analysis.Scalar && m.Size(s) != m.Layout.Stride(s)
	}
	for _, entry := range m.EntryPoints() {
		parameters, _ := analysis.ParameterBlock(m.Layout, entry)
		for _, p := range parameters {
			if m.reaches(p.Stored, omitsTailPadding) {
				diags.Errorf(p.Inst.Pos, "bindings are not supported for %q: in ScalarDataLayout, one of its structs is not a multiple of its alignment; pad it", p.Inst.Name())
				return
			}
		}
	}
}

// contains reports whether s or a member of it matches. It skips the types in seen, and adds to them.
func (m *Module) contains(s analysis.Stored, matches func(analysis.Stored) bool, seen map[analysis.Stored]bool) bool {
	if seen[s] {
		return false
	}
	seen[s] = true
	memberCount := analysis.PartCount(s.Type)
	if s.Type.Op != ir.Struct && s.Type.Op != ir.Tuple {
		memberCount = min(memberCount, 1)
	}
	for n := range memberCount {
		if member, _ := m.Layout.Part(s, n); m.contains(member, matches, seen) {
			return true
		}
	}
	return matches(s)
}

// reaches is contains, and also follows pointers.
func (m *Module) reaches(s analysis.Stored, matches func(analysis.Stored) bool) bool {
	seen := map[analysis.Stored]bool{}
	var follow func(analysis.Stored) bool
	follow = func(s analysis.Stored) bool {
		return matches(s) || s.Type.Op == ir.PointerTo && m.contains(m.Layout.Pointee(s.Type), follow, seen)
	}
	return m.contains(s, follow, seen)
}
