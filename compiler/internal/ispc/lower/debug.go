package lower

// This file describes the user's functions and variables for a debugger.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/ispc/check"
	"github.com/lanewise/lanewise/ir"
	"github.com/lanewise/lanewise/types/debuginfo"
)

type describer struct {
	// described is nil unless Describe has been called.
	described *debuginfo.Program
	// indices are those of the symbols, by *check.Function or *check.Variable.
	indices map[any]int
}

// Describe returns a program that gets a symbol for everything that is lowered from now on.
func (l *Lowerer) Describe() *debuginfo.Program {
	l.described, l.indices = debuginfo.NewProgram(l.module.Lanes), map[any]int{}
	return l.described
}

// attach ties inst to the symbol of a declaration, which may be lowered more than once.
func (l *Lowerer) attach(inst *ir.Inst, declaration any, describe func() *debuginfo.Symbol) {
	if l.described == nil || inst.Pos.InLibrary() {
		return
	}
	if _, known := l.indices[declaration]; !known {
		l.indices[declaration] = l.described.Add(describe())
	}
	inst.DecorateWith(ir.Described, l.indices[declaration])
}

func (l *Lowerer) describeFunction(inst *ir.Inst, f *check.Function) {
	l.attach(inst, f, func() *debuginfo.Symbol {
		return &debuginfo.Symbol{Name: f.Name, Pos: f.Pos, Type: l.described.Describe(f.Type), External: !f.Static}
	})
}

func (l *Lowerer) describeGlobal(inst *ir.Inst, v *check.Variable) {
	if v.Synthetic {
		return
	}
	l.attach(inst, v, func() *debuginfo.Symbol {
		return &debuginfo.Symbol{Name: v.Name, Pos: v.Pos, Type: l.described.Describe(v.DeclaredType()), External: !v.Static}
	})
}

func (g *generator) describeLocal(inst *ir.Inst, v *check.Variable) {
	if g.source.Library {
		return
	}
	g.attach(inst, v, func() *debuginfo.Symbol {
		return &debuginfo.Symbol{
			Name: v.Name, Pos: v.Pos, Type: g.described.Describe(v.DeclaredType()),
			Owner: g.described.Symbols[g.indices[g.source]], Parameter: slices.Contains(g.source.Parameters, v),
		}
	})
}
