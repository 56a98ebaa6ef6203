package lower

// This file connects the globals that are inputs or outputs of a stage to the entry points. Each
// stays a private variable, and an entry point that uses it gets a parameter to copy it from or to.

import (
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/slang/check"
	"github.com/lanewise/lanewise/ir"
)

func (l *lowerer) connectVaryingGlobals() {
	if len(l.varyings) == 0 || l.failed() {
		return
	}
	slices.SortStableFunc(l.varyings, func(a, b *check.Variable) int {
		return slices.Index(l.program.Globals, a) - slices.Index(l.program.Globals, b)
	})
	var initializers, witnessTables, entries []*ir.Inst
	for symbol := range l.module.Root.Children() {
		switch {
		case symbol.Op == ir.Global:
			initializers = append(initializers, symbol.Args()[1:]...)
		case symbol.Has(ir.Conformance): // a dynamic call may reach it
			witnessTables = append(witnessTables, symbol)
		case symbol.Has(ir.Entry):
			entries = append(entries, symbol)
		}
	}
	reachedByInitializers := findReachable(initializers)
	for _, entry := range entries {
		reached := findReachable(append(slices.Clip(witnessTables), entry))
		stage := ir.StageOf(entry)
		for _, v := range l.varyings {
			_, isSystemInput := ir.SystemValueOf(v.Semantic).FindBuiltIn(stage, false)
			switch global := l.declared[v]; {
			case !reached[global]:
			case v.IsStaticInput && !isSystemInput:
				l.diags.Warnf(v.Pos, "a %s shader has no input %s, so the semantic has no effect on %q", stage, v.Semantic, v.Name)
			case reachedByInitializers[global] || global.Op != ir.Global:
				l.diags.Errorf(v.Pos, "the stage variable %q cannot be generic, or be used by the initializer of a global", v.Name)
			default:
				connectVarying(entry, global, v)
			}
		}
	}
}

// findReachable returns the instructions that roots contain or refer to, transitively.
func findReachable(roots []*ir.Inst) map[*ir.Inst]bool {
	reached := map[*ir.Inst]bool{}
	for worklist := roots; len(worklist) > 0; worklist = worklist[1:] {
		if inst := worklist[0]; !reached[inst] {
			reached[inst] = true
			worklist = slices.AppendSeq(append(worklist, inst.Args()...), inst.Children())
		}
	}
	return reached
}

func connectVarying(entry, global *ir.Inst, v *check.Variable) {
	m, valueType, paramType := entry.Module(), global.Arg(0), global.Arg(0)
	if v.Mode != check.In {
		paramType = m.PointerType(valueType)
	}
	param := entry.First().AddParam(paramType, v.Name)
	if describeVariable(param, v); v.Pos.InLibrary() {
		param.Pos = entry.Pos
	}
	var paramTypes []*ir.Inst
	for _, p := range entry.First().Params() {
		paramTypes = append(paramTypes, p.Type())
	}
	entry.SetType(m.FuncType(entry.Type().ResultType(), paramTypes...))
	b := ir.Before(entry.First().BodyStart())
	switch b.Pos = v.Pos; v.Mode {
	case check.In:
		b.Store(global, param)
		return
	case check.InOut:
		b.Store(global, b.Load(valueType, param))
	}
	for _, exit := range slices.Collect(entry.Insts()) {
		if exit.Op == ir.Return {
			b.SetBefore(exit)
			b.Store(param, b.Load(valueType, global))
		}
	}
}
