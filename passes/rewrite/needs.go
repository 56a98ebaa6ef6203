package rewrite

// This file finds what an entry point needs, through every function that it calls.

import (
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/ir/intrinsic"
)

// EntryNeeds is what an entry point uses, however indirectly.
type EntryNeeds struct {
	Entry *ir.Inst
	// Globals has each after those that its first value depends on.
	Globals         []*ir.Inst
	Waves, Barriers bool
	// Serial says that it calls a function that runs for one thread at a time, such as an atomic operation.
	Serial bool
}

func FindNeeds(entry *ir.Inst) *EntryNeeds {
	needs := &EntryNeeds{Entry: entry}
	for _, param := range entry.First().Params() {
		needs.Waves = needs.Waves || hasWaveSemantic(param, param.Type())
	}
	seen := map[*ir.Inst]bool{}
	var visit func(f *ir.Inst)
	visit = func(f *ir.Inst) {
		for pending, called := []*ir.Inst{f}, map[*ir.Inst]bool{f: true}; len(pending) > 0; {
			for inst := range Pop(&pending).Insts() {
				if inst.Op == ir.Intrinsic {
					needs.Waves = needs.Waves || inst.IntrinsicKind().IsOneOf(intrinsic.LaneIndex, intrinsic.WaveIndex, intrinsic.WaveCount, intrinsic.Ballot, intrinsic.ReadLane)
					needs.Barriers = needs.Barriers || inst.IntrinsicKind() == intrinsic.Barrier
				}
				for _, arg := range inst.Args() {
					if arg.Op == ir.Func && !called[arg] {
						called[arg], needs.Serial = true, needs.Serial || arg.Has(ir.Serial)
						pending = append(pending, arg)
					} else if arg.Op == ir.Global && !seen[arg] {
						if seen[arg] = true; arg.NumArgs() > 1 {
							visit(arg.Arg(1))
						}
						needs.Globals = append(needs.Globals, arg)
					}
				}
			}
		}
	}
	visit(entry)
	return needs
}

// hasWaveSemantic reports whether a parameter or member of type t, or a field of it, is a system value of waves.
func hasWaveSemantic(declaration, t *ir.Inst) bool {
	semantic, _ := declaration.Decoration[string](ir.Semantic)
	value, _ := ir.SystemValueOf(semantic).FindBuiltIn(ir.ComputeStage, false)
	found := value.Intrinsic.Is(intrinsic.Wave)
	for member := range t.Children() {
		found = found || t.Op == ir.Struct && hasWaveSemantic(member, member.Arg(1))
	}
	return found
}
